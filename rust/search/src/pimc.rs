//! Perfect-information Monte Carlo (PIMC): solve many determinizations, and choose the move with
//! the best mean value.
//!
//! Ginsberg, "GIB: Imperfect Information in a Computationally Challenging Game", 2001.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use cardcore::error::{Error, Result};
use cardcore::game::Move;
use cardcore::sort::insertion_sort;
use cardcore::threads::{Stop, parallel_map};

use crate::{Analysis, Belief, MoveValue, NewEvaluator, SearchRequest, World};

/// With capped work, the search ends after this many polls of `stop`: about half a second. Solvers
/// poll by node count, so the cap does not depend on the clock.
const CAPPED_CHECKS: u64 = 130;

/// Each world that was solved, in the order drawn: its random stream, and its values.
#[derive(Default)]
pub struct Trials(Vec<(u64, Vec<f64>)>);

pub(crate) fn no_solver() -> Error {
    Error::Option(
        "PIMC needs an exact solver: it plays only Bridge, and Durak or a trick game with two \
         sides. Use ISMCTS or Expert."
            .into(),
    )
}

/// Values `moves` in the worlds of `belief`, with an evaluator for each thread. Each world has its
/// own random stream, so the number of threads changes only the time.
pub fn search(
    request: &SearchRequest,
    moves: &[Move],
    belief: &dyn Belief,
    evaluator: NewEvaluator,
    stop: Stop,
) -> Result<Trials> {
    let limits = request.limits;
    let deadline = request.deadline(1.0);
    // Threads take worlds as they become free, so with several the cap would depend on timing.
    let max_checks = if limits.caps_work && limits.threads == 1 { CAPPED_CHECKS } else { u64::MAX };
    let next = AtomicU64::new(0);
    let shares = parallel_map(limits.threads.min(limits.samples as usize), stop, |_, stop| {
        let mut evaluator = evaluator();
        let mut world = request.world();
        let mut solved = Vec::new();
        let mut is_stopped = false;
        let mut checks = 0;
        loop {
            let index = next.fetch_add(1, Relaxed);
            let mut must_end = || {
                is_stopped = is_stopped || stop();
                checks += 1;
                is_stopped
                    || checks > max_checks
                    || deadline.is_some_and(|end| Instant::now() >= end)
            };
            if index >= limits.samples || must_end() {
                break;
            }
            let mut rng = request.rng.stream(index);
            belief.fork().draw(&mut *world, &mut rng);
            match evaluator.evaluate(&*world, moves, &mut rng, &mut must_end) {
                Ok(values) => solved.push((index, values)),
                Err(Error::Interrupted) => break,
                Err(error) => return Err(error),
            }
        }
        if is_stopped { Err(Error::Interrupted) } else { Ok(solved) }
    })?;
    let mut solved: Vec<_> = shares.into_iter().flatten().collect();
    solved.sort_unstable_by_key(|(index, _)| *index);
    Ok(Trials(solved))
}

impl Trials {
    /// The number of worlds.
    #[expect(clippy::len_without_is_empty, reason = "nothing asks that")]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The mean of something that is worked out from each world's values, and its standard error.
    pub fn mean_and_error(&self, of: impl Fn(&[f64]) -> f64) -> (f64, f64) {
        let count = self.0.len().max(1) as f64;
        let [sum, squares] = self.0.iter().fold([0.0; 2], |[sum, squares], (_, values)| {
            let value = of(values);
            [sum + value, squares + value * value]
        });
        (sum / count, (squares - sum * sum / count).max(0.0).sqrt() / count)
    }

    /// Up to `most` of the worlds, drawn again, each with its values.
    pub fn worlds(
        &self,
        request: &SearchRequest,
        belief: &dyn Belief,
        most: usize,
    ) -> Vec<(Box<dyn World>, &[f64])> {
        let again = |index| {
            let mut world = request.world();
            belief.fork().draw(&mut *world, &mut request.rng.stream(index));
            world
        };
        self.0.iter().take(most).map(|(index, values)| (again(*index), &values[..])).collect()
    }

    /// An analysis of these moves in this order, with these values.
    pub fn analysis(&self, request: &SearchRequest, moves: &[Move], values: &[f64]) -> Analysis {
        let visits = self.0.len() as u64;
        let valued = |(&mv, &value)| MoveValue { mv, value, visits };
        request.analysis(moves.iter().zip(values).map(valued).collect(), visits)
    }

    /// The moves, best mean first. Ties keep the order given.
    pub fn ranked(&self, request: &SearchRequest, moves: &[Move]) -> Analysis {
        let mean = |place| self.mean_and_error(|values| values[place]).0;
        let mut analysis =
            self.analysis(request, moves, &Vec::from_iter((0..moves.len()).map(mean)));
        insertion_sort(&mut analysis.moves[..moves.len()], |tried| -tried.value);
        analysis
    }
}
