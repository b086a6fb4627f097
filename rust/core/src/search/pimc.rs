//! Perfect-information Monte Carlo: solve world after world exactly, and take the best mean.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::{Analysis, Verdict};
use crate::cards::Rng;
use crate::error::{Error, Result};
use crate::game::Move;
use crate::threads::{Stop, spread};

pub const MAX_SAMPLES: u64 = 100_000;

/// A search, which ends at the first of its limits.
#[derive(Clone, Copy, Debug)]
pub struct Pimc {
    pub samples: u64,
    pub time: Option<Duration>,
    /// How often a thread's solver may ask whether to stop: a measure of time that is the same on
    /// any machine.
    pub checks: u64,
    pub threads: usize,
}

/// The value of each move in each world that was solved, in the order drawn.
pub struct Trials {
    pub values: Vec<Vec<f64>>,
    started: Instant,
}

impl Pimc {
    /// Each thread gets a `worker`, which draws a world and gives every move's value in it. A
    /// world has a stream of its own, so the threads change nothing but the time.
    pub fn run<W: FnMut(&mut Rng, Stop) -> Result<Vec<f64>>>(
        &self,
        started: Instant,
        rng: &Rng,
        stop: Stop,
        worker: impl Fn() -> W + Sync,
    ) -> Result<Trials> {
        let deadline = self.time.and_then(|time| started.checked_add(time));
        let is_late = || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        let next = AtomicU64::new(0);
        let shares = spread(self.threads.min(self.samples as usize), stop, |_, stop| {
            let (mut solve, mut solved, mut is_stopped) = (worker(), Vec::new(), false);
            let mut checks = 0;
            loop {
                let index = next.fetch_add(1, Relaxed);
                let mut must_end = || {
                    is_stopped = is_stopped || stop();
                    checks += 1;
                    is_stopped || checks > self.checks || is_late()
                };
                if index >= self.samples || must_end() {
                    break;
                }
                match solve(&mut rng.stream(index), &mut must_end) {
                    Ok(values) => solved.push((index, values)),
                    Err(Error::Interrupted) => break,
                    Err(error) => return Err(error),
                }
            }
            if is_stopped { Err(Error::Interrupted) } else { Ok(solved) }
        })?;
        let mut solved: Vec<_> = shares.into_iter().flatten().collect();
        solved.sort_by_key(|(index, _)| *index);
        Ok(Trials { values: solved.into_iter().map(|(_, values)| values).collect(), started })
    }
}

impl Trials {
    pub fn none(started: Instant) -> Self {
        Self { values: Vec::new(), started }
    }

    fn mean(&self, value: impl Fn(&[f64]) -> f64) -> f64 {
        self.values.iter().fold(0.0, |sum, values| sum + value(values))
            / self.values.len().max(1) as f64
    }

    /// Whether one move beats another by more than its standard error, world for world.
    pub fn clearly_beats(&self, one: usize, other: usize) -> bool {
        let gain = self.mean(|values| values[one] - values[other]);
        let spread = self.mean(|values| (values[one] - values[other] - gain).powi(2));
        self.values.len() >= 8 && gain > (spread / self.values.len() as f64).sqrt()
    }

    /// The `tried` moves by their means, with ties in the order given; then the other `legal` ones.
    pub fn analysis(&self, tried: &[Move], legal: &[Move]) -> Analysis {
        let visits = self.values.len() as u64;
        let verdict = |(place, &mv): (usize, &Move)| Verdict {
            mv,
            value: self.mean(|values| values[place]),
            visits,
        };
        let mut moves: Vec<Verdict> = tried.iter().enumerate().map(verdict).collect();
        moves.sort_by(|a, b| b.value.total_cmp(&a.value));
        moves.extend(legal.iter().filter(|mv| !tried.contains(mv)).copied().map(Verdict::untried));
        Analysis { moves, simulations: visits, time: self.started.elapsed() }
    }
}
