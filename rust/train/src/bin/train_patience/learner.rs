//! TD(λ) with experience replay, on the cross-entropy. Where a deal tried a rival exit, the
//! difference between the two is learned too: it is what decides a move, and much of the luck cancels
//! out of it.
//!
//! Sutton, "Learning to Predict by the Methods of Temporal Differences", 1988. Bertsekas,
//! "Differential Training of Rollout Policies", 1997.

use cardcore::cards::{Random, Rng};
use cardcore::cpu::Cpu;
use cardcore_games::patience_network::{Inputs, Network, sigmoid};
use cardcore_learn::gradient::Gradient;
use cardcore_model::network::sparse::Hidden;
use cardcore_search::learned::features;

use crate::checkpoint::Checkpoint;
use crate::episode::{Choice, Episode};

/// The share of a target that comes from beyond the next estimate.
const LAMBDA: f32 = 0.35;

/// The most examples that are kept for replay, and the fewest that are worth drawing from.
const MEMORY: usize = 1 << 16;
const MIN_MEMORY: usize = 1 << 12;
/// The times that an example is replayed, on average.
const REPLAYS: usize = 3;
/// The examples of one step of Adam.
const BATCH: usize = 256;

/// The first learning rates: Adam's for the deep part, and plain descent's for the wide.
const DEEP_RATE: f32 = 0.0015;
const WIDE_RATE: f32 = 0.0005;

/// The weight of the error in a difference, beside that of the error in a value.
const DIFFERENCE_WEIGHT: f32 = 2.5;

struct Example {
    inputs: Inputs,
    /// The λ-return.
    target: f32,
    /// A rival, and by how much `inputs` led it one step later.
    rival: Option<(Inputs, f32)>,
}

/// The examples of one round, and what learns from them.
pub struct Learner<'a> {
    checkpoint: &'a mut Checkpoint,
    gradient: Gradient,
    memory: Vec<Example>,
    examples: usize,
    replays: usize,
}

impl<'a> Learner<'a> {
    pub fn new(checkpoint: &'a mut Checkpoint) -> Self {
        let gradient = Gradient::new(&checkpoint.network.deep);
        Self { checkpoint, gradient, memory: Vec::new(), examples: 0, replays: 0 }
    }

    pub fn network(&self) -> &Network {
        &self.checkpoint.network
    }

    /// `pace` is the share of the first learning rates to use.
    pub fn learn(&mut self, episode: Episode, pace: f32, rng: &mut Rng) {
        self.remember(episode);
        let cpu = Cpu::detect();
        while self.examples >= MIN_MEMORY && self.replays + BATCH <= REPLAYS * self.examples {
            for _ in 0..BATCH {
                self.replay(rng.below(self.memory.len()), pace, cpu);
            }
            self.replays += BATCH;
            let Checkpoint { network, moments, .. } = self.checkpoint;
            self.gradient.step(&mut network.deep, moments.each_mut(), pace * DEEP_RATE, cpu);
        }
    }

    fn remember(&mut self, episode: Episode) {
        let mut target = if episode.is_won { 1.0 } else { episode.consolation };
        let mut next = target;
        for Choice { inputs, log_odds, rival } in episode.choices.into_iter().rev() {
            let rival = rival.map(|(inputs, value)| (inputs, next - value));
            let example = Example { inputs, target, rival };
            match self.memory.get_mut(self.examples % MEMORY) {
                Some(oldest) => *oldest = example,
                None => self.memory.push(example),
            }
            self.examples += 1;
            next = sigmoid(log_odds) as f32;
            target = LAMBDA * target + (1.0 - LAMBDA) * next;
        }
    }

    fn replay(&mut self, index: usize, pace: f32, cpu: Cpu) {
        let Example { inputs, target, rival } = &self.memory[index];
        let network = &mut self.checkpoint.network;
        let mut ascend = |network: &mut Network, inputs: &Inputs, hidden: Hidden, slope: f32| {
            for &feature in &inputs.wide {
                network.wide[feature as usize] += pace * WIDE_RATE * slope;
            }
            let list = features::Inputs { ones: inputs.deep.clone(), starts: vec![0], width: 0 };
            let mut slopes = vec![0.0; inputs.phase + 1];
            slopes[inputs.phase] = slope;
            self.gradient.add(&network.deep, &list, &[hidden], &slopes, cpu);
        };
        let (chance, hidden) = estimate(network, inputs, cpu);
        let mut error = target - chance;
        if let Some((inputs, lead)) = rival {
            let (rival_chance, hidden) = estimate(network, inputs, cpu);
            let lead_error = DIFFERENCE_WEIGHT * (lead - (chance - rival_chance));
            ascend(network, inputs, hidden, -lead_error);
            error += lead_error;
        }
        ascend(network, inputs, hidden, error);
    }
}

/// The chance of winning, and the units that led to it.
fn estimate(network: &Network, inputs: &Inputs, cpu: Cpu) -> (f32, Hidden) {
    let mut hidden = Hidden::BLANK;
    let log_odds = cpu.run_vectorized(
        #[inline(always)]
        |vectors| network.log_odds(inputs, &mut hidden, vectors),
    );
    (sigmoid(log_odds) as f32, hidden)
}
