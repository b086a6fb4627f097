//! A vectorized environment for reinforcement learning: many deals, stepped together. Each has its
//! own random stream, so its deals depend on neither the threads nor the number of environments.

mod env;
mod step;

use std::sync::{Arc, Mutex};

use cardcore::cards::Rng;
use cardcore::cpu::Cpu;
use cardcore::error::{Error, Result};
use cardcore::table::Deal;
use cardcore::threads::{Stop, check, parallel_map};
use cardcore_model::Encoder;
use env::{Action, Env, Scratch, Shared};
pub use env::{Episodes, Matches, Next};
pub use step::Step;

use crate::Engine;
use crate::bot::Bot;

/// The most environments in one [`VectorEnv`].
pub const MAX_ENVS: usize = 1 << 18;

/// Threads take this many environments at a time when no bot searches.
const QUICK_CHUNK: usize = 256;

/// The same, when a network plays.
const NETWORK_CHUNK: usize = 64;

/// Rows are cleared in blocks of this many, which still fit the cache.
const BLOCK: usize = 32;

/// Environments of one game. Each deals again by itself when its deal ends.
pub struct VectorEnv {
    shared: Shared,
    envs: Vec<Env>,
    threads: usize,
    /// False before the first reset, and after a step that was cut short.
    is_ready: bool,
}

impl VectorEnv {
    /// The caller plays each seat that is `None` in `lineup`; there must be at least one.
    pub fn new(
        engine: Engine,
        encoder: Arc<Encoder>,
        lineup: Vec<Option<Bot>>,
        episodes: Episodes,
        envs: usize,
        threads: usize,
    ) -> Result<Self> {
        if lineup.len() != engine.table.rules.spec.players || lineup.iter().all(Option::is_some) {
            return Err(Error::Option("At least one seat must be left without a bot.".into()));
        }
        let shared = Shared { engine, encoder, lineup, episodes };
        let envs = (0..envs.clamp(1, MAX_ENVS)).map(|index| Env::new(&shared, index)).collect();
        Ok(Self { shared, envs, threads, is_ready: false })
    }

    /// Starts the series of deals that this seed gives. A reset must follow.
    pub fn seed(&mut self, seed: u64) {
        for (env, index) in self.envs.iter_mut().zip(0..) {
            env.series = Rng::new(seed).stream(index);
        }
        self.is_ready = false;
    }

    /// Starts a new deal in each environment.
    pub fn reset(&mut self, step: Step, stop: Stop) -> Result<()> {
        self.check_rows(&step)?;
        self.advance(&vec![Action::Restart; self.envs.len()], step, stop)
    }

    /// Makes a move in each environment, except those that are `idle`. Of those, any with a negative
    /// id start a new episode.
    pub fn step(&mut self, ids: &[i64], idle: &[bool], step: Step, stop: Stop) -> Result<()> {
        self.check_ready()?;
        self.check_rows(&step)?;
        if ids.len() != self.envs.len() {
            return Err(Error::Option("Each environment needs one action.".into()));
        }
        let mut actions = Vec::with_capacity(ids.len());
        for (index, (env, &id)) in self.envs.iter().zip(ids).enumerate() {
            self.envs.get(index + 4).into_iter().for_each(Env::prefetch_board);
            let blame = || format!("Action {id} is illegal in environment {index}.");
            actions.push(match idle.get(index) {
                Some(true) if id < 0 => Action::Restart,
                Some(true) => Action::Wait,
                _ => Action::Play(env.check(&self.shared, id).map_err(|it| it.prefixed(&blame()))?),
            });
        }
        self.advance(&actions, step, stop)
    }

    /// The deal under way in one environment.
    pub fn deal(&self, index: usize) -> Result<Deal> {
        self.env(index)?.replay(&self.shared)
    }

    /// Which of [`Episodes::Positions`] it started from.
    pub fn position(&self, index: usize) -> Result<usize> {
        Ok(self.env(index)?.position)
    }

    fn env(&self, index: usize) -> Result<&Env> {
        self.check_ready()?;
        let missing = || Error::Option(format!("There is no environment {index}."));
        self.envs.get(index).ok_or_else(missing)
    }

    fn check_ready(&self) -> Result<()> {
        let advice = "Call reset() first, and again after a call that was interrupted.";
        if self.is_ready { Ok(()) } else { Err(Error::Unable(advice.into())) }
    }

    fn check_rows(&self, step: &Step) -> Result<()> {
        let Step { observation, legal, seat, reward, done, truncated, last } = step;
        let given = [
            observation.room(),
            legal.len(),
            seat.len(),
            reward.len(),
            done.len(),
            truncated.len(),
        ];
        let Shared { encoder, lineup, .. } = &self.shared;
        let widths = [encoder.size, encoder.num_moves, 1, lineup.len(), 1, 1];
        let is_last_wrong = last.as_ref().is_some_and(|last| last.room() != observation.room());
        if given != widths.map(|width| width * self.envs.len()) || is_last_wrong {
            return Err(Error::Option("The arrays need a row for each environment.".into()));
        }
        Ok(())
    }

    fn advance(&mut self, actions: &[Action], mut step: Step, stop: Stop) -> Result<()> {
        self.is_ready = false;
        let shared = &self.shared;
        let searches = shared.lineup.iter().flatten().any(Bot::searches);
        let size = match shared.lineup.iter().flatten().find_map(Bot::network) {
            _ if searches => 1,
            Some(_) => NETWORK_CHUNK,
            None => QUICK_CHUNK,
        };
        let threads = self.threads.min(self.envs.len() / size);
        let chunks = self.envs.chunks_mut(size).zip(actions.chunks(size));
        let chunks = Mutex::new(chunks.map(|(envs, actions)| (envs, actions, step.take(size))));
        let next_chunk = || chunks.lock().ok()?.next();
        let cpu = Cpu::detect();
        parallel_map(threads, stop, |_, stop| {
            let mut scratch = Scratch::new(shared, cpu);
            while let Some((envs, actions, mut rows)) = next_chunk() {
                check(stop)?;
                for first in (0..envs.len()).step_by(BLOCK) {
                    let mut rows = rows.take(BLOCK);
                    rows.observation.clear();
                    rows.last.iter_mut().for_each(|last| last.clear());
                    rows.legal.fill(false);
                    rows.reward.fill(0.0);
                    for (row, index) in (first..envs.len()).take(BLOCK).enumerate() {
                        envs.get(index + 2).into_iter().for_each(Env::prefetch);
                        envs[index].step(&mut scratch, actions[index], &mut rows, row, stop)?;
                    }
                }
            }
            Ok(())
        })?;
        self.is_ready = true;
        Ok(())
    }
}
