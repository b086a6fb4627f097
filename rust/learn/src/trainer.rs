//! A run of training: its schedule, and all that it needs to go on after a stop.

use cardcore::cards::{Random, Rng};
use cardcore::cpu::Cpu;
use cardcore::error::{Error, Result};
use cardcore::threads::{Stop, check};
use cardcore_model::network::file::{self, Label};
use cardcore_search::Engine;
use cardcore_search::learned::{NETWORKS, Weights, widths};

use crate::gradient::{blank, initial};
use crate::self_play::{SelfPlay, Settings};

/// The deals of one step.
const BATCH: u64 = 32;

/// Adam's rate at first. It falls evenly to the end.
const RATE: f32 = 1e-3;

/// The weight of the entropy bonus at the start and at the end.
const FIRST_ENTROPY: f32 = 0.08;
const LAST_ENTROPY: f32 = 0.012;

/// The names that Adam's two moments have in a checkpoint.
const MOMENTS: [&str; 2] = ["mean.", "square."];

/// A run of self-play. Its weights depend only on its games, seed and number of deals: not on the
/// processor, nor on where it was stopped.
pub struct Trainer {
    engines: Vec<Engine>,
    seed: u64,
    deals: u64,
    /// The deals played so far.
    pub done: u64,
    /// What has been learned so far.
    pub weights: Weights,
    moments: [Weights; 2],
}

impl Trainer {
    /// Each deal is of one of the engines, at random. They must have the same features.
    pub fn new(engines: Vec<Engine>, mut label: Label, seed: u64, deals: u64) -> Result<Self> {
        let first =
            engines.first().ok_or_else(|| Error::Option("There is no game to train.".into()))?;
        let abstraction = first.strategy.abstraction();
        let inputs = widths(abstraction, &first.table)?;
        label.signature = abstraction.name().into();
        let mut rng = Rng::new(seed);
        let gathered = |[policy, value, belief]: [_; 3]| Weights {
            policy,
            value,
            belief,
            label: label.clone(),
        };
        let weights = gathered([0, 1, 2].map(|it| initial(inputs[it], NETWORKS[it].1, &mut rng)));
        let moments =
            MOMENTS.map(|_| gathered([0, 1, 2].map(|it| blank(inputs[it], NETWORKS[it].1))));
        if engines.iter().any(|it| weights.check(it.strategy.abstraction(), &it.table).is_err()) {
            return Err(Error::Option(
                "These options differ too much to be learned together.".into(),
            ));
        }
        Ok(Self { engines, seed, deals, done: 0, weights, moments })
    }

    /// Trains until at least so many deals are done, or all are. An interrupted batch is played again.
    pub fn run_to(&mut self, deals: u64, stop: Stop) -> Result<()> {
        let cpu = Cpu::detect();
        let mut self_play = SelfPlay::new(&self.weights, cpu);
        while self.done < deals.min(self.deals) {
            let progress = self.done as f32 / self.deals as f32;
            let left = 1.0 - progress;
            let settings = Settings {
                entropy: LAST_ENTROPY + (FIRST_ENTROPY - LAST_ENTROPY) * left * left,
                learns_belief: progress > 0.7,
                is_early: progress < 0.1,
            };
            let end = self.deals.min(self.done + BATCH);
            for deal in self.done..end {
                check(stop)?;
                let mut rng = Rng::new(self.seed).stream(deal);
                let engine = &self.engines[rng.below(self.engines.len())];
                self_play.play(engine, &self.weights, settings, &mut rng);
            }
            // Adam's means start at 0, which would make its first steps too long.
            let warm_up = (end as f32 / (100.0 * BATCH as f32)).min(1.0);
            let rate = RATE * warm_up * left.max(0.02);
            let [means, squares] = &mut self.moments;
            let [policy, value, belief] = &mut self_play.gradients;
            policy.step(
                &mut self.weights.policy,
                [&mut means.policy, &mut squares.policy],
                rate,
                cpu,
            );
            value.step(&mut self.weights.value, [&mut means.value, &mut squares.value], rate, cpu);
            belief.step(
                &mut self.weights.belief,
                [&mut means.belief, &mut squares.belief],
                3.0 * rate,
                cpu,
            );
            self.done = end;
        }
        Ok(())
    }

    /// The bytes of a file that [`Trainer::resume`] reads.
    pub fn checkpoint(&self) -> Vec<u8> {
        let mut arrays = self.weights.to_arrays("");
        arrays.extend(self.moments.iter().zip(MOMENTS).flat_map(|(it, name)| it.to_arrays(name)));
        let done = self.done.to_le_bytes().map(f32::from);
        arrays.push(("done".into(), vec![done.len()], done.into()));
        file::write(&self.weights.label, &arrays)
    }

    /// Goes on from a checkpoint of the same run. Any other is an error, and changes nothing.
    pub fn resume(&mut self, bytes: &[u8]) -> Result<()> {
        let (label, arrays) = file::read(bytes)?;
        let done = arrays
            .iter()
            .find(|it| it.0 == "done")
            .and_then(|it| <[f32; 8]>::try_from(&it.2[..]).ok());
        let Some(done) = done.filter(|_| label == self.weights.label) else {
            return Err(Error::Option(format!(
                "It is of another run: {}",
                label.recipe.escape_debug()
            )));
        };
        let read = |prefix| {
            let weights = Weights::from_arrays(label.clone(), &arrays, prefix)?;
            weights
                .check(self.engines[0].strategy.abstraction(), &self.engines[0].table)
                .map(|()| weights)
        };
        (self.weights, self.moments) = (read("")?, [read(MOMENTS[0])?, read(MOMENTS[1])?]);
        self.done = u64::from_le_bytes(done.map(|byte| byte as u8));
        Ok(())
    }

    /// The bytes of the weights' own file.
    pub fn result(&self) -> Vec<u8> {
        file::write_rounded(&self.weights.label, self.weights.to_arrays(""))
    }
}
