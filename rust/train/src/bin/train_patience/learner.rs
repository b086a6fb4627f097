//! TD(λ) with experience replay, by stochastic gradient descent on the cross-entropy. Where a deal
//! tried a rival exit, the difference between the two is learned too: it is what decides a move, and
//! much of the luck cancels out of it.
//!
//! Sutton, "Learning to Predict by the Methods of Temporal Differences", 1988. Bertsekas,
//! "Differential Training of Rollout Policies", 1997.

use cardcore::cards::{Random, Rng};
use cardcore_games::patience_network::{FLOORS, HIDDEN, Inputs, Network, Row, Shape, sigmoid};

use crate::episode::{Choice, Episode};

/// The share of a target that comes from beyond the next estimate.
const LAMBDA: f32 = 0.5;

/// The examples that are kept for replay.
const MEMORY: usize = 1 << 15;
/// The steps of descent for each new example.
const REPLAYS: usize = 2;

/// The weight of the error in a difference, beside that of the error in a value.
const DIFFERENCE_WEIGHT: f32 = 4.0;

/// The learning rates of the wide weights and of the heads, as shares of the embeddings'.
const WIDE_SHARE: f32 = 0.5;
const HEAD_SHARE: f32 = 0.3;

pub struct Learner {
    pub network: Network,
    memory: Vec<Example>,
    examples: usize,
}

/// A network that has learned nothing.
pub fn untrained(shape: Shape, rng: &mut Rng) -> Network {
    let mut row =
        |size: f32| -> Row { std::array::from_fn(|_| size * (2.0 * rng.fraction() as f32 - 1.0)) };
    Network {
        wide: vec![0.0; shape.wide],
        deep: (0..shape.deep).map(|_| row(0.05)).collect(),
        // The heads start alike, so that they agree on what a unit is for.
        heads: vec![row(0.4); shape.heads],
    }
}

impl Learner {
    pub fn new(network: Network) -> Self {
        Self { network, memory: Vec::new(), examples: 0 }
    }

    pub fn learn(&mut self, episode: Episode, rate: f32, rng: &mut Rng) {
        let mut target = if episode.is_won { 1.0 } else { episode.consolation };
        let mut next = target;
        let steps = REPLAYS * episode.choices.len();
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
        let network = &mut self.network;
        for _ in 0..steps {
            let Example { inputs, target, rival } = &self.memory[rng.below(self.memory.len())];
            let hidden = network.hidden(inputs);
            let estimate = sigmoid(network.output(inputs, &hidden)) as f32;
            let mut error = target - estimate;
            if let Some((inputs, lead)) = rival {
                let hidden = network.hidden(inputs);
                let estimated_lead = estimate - sigmoid(network.output(inputs, &hidden)) as f32;
                let lead_error = DIFFERENCE_WEIGHT * (lead - estimated_lead);
                descend(network, inputs, &hidden, -rate * lead_error);
                error += lead_error;
            }
            descend(network, inputs, &hidden, rate * error);
        }
    }
}

struct Example {
    inputs: Inputs,
    /// The λ-return.
    target: f32,
    /// A rival, and by how much `inputs` led it one step later.
    rival: Option<(Inputs, f32)>,
}

/// Raises the log-odds of `inputs` by `step` times their gradient.
fn descend(network: &mut Network, inputs: &Inputs, hidden: &Row, step: f32) {
    for &feature in &inputs.wide {
        network.wide[usize::from(feature)] += WIDE_SHARE * step;
    }
    let head = &mut network.heads[inputs.head];
    let change: Row =
        std::array::from_fn(
            |unit| if hidden[unit] > FLOORS[unit] { step * head[unit] } else { 0.0 },
        );
    (0..HIDDEN).for_each(|unit| head[unit] += HEAD_SHARE * step * hidden[unit]);
    for &feature in &inputs.deep {
        let row = &mut network.deep[usize::from(feature)];
        (0..HIDDEN).for_each(|unit| row[unit] += change[unit]);
    }
}
