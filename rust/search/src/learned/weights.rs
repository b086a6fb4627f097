//! The three networks that a game learns, and how they are run.

use std::path::PathBuf;
use std::sync::OnceLock;

use cardcore::cards::Card;
use cardcore::cpu::Cpu;
use cardcore::error::{Error, Result};
use cardcore::game::{Board, Move, Seat};
use cardcore::table::Table;
use cardcore_model::network::file::{self, Arrays, Label};
use cardcore_model::network::mlp::Mlp;
use cardcore_model::network::sparse::{Hidden, SparseMlp};

use super::abstraction::{Abstraction, Counting, Scene};
use super::features::{Inputs, category};
use super::recall::{AGES, CLUES, Clues, Recall, SEATS};

/// The names of the networks in a file, and their numbers of outputs.
pub const NETWORKS: [(&str, usize); 3] = [("policy", 1), ("value", SEATS), ("belief", 1)];

/// What has been learned of a game.
#[derive(Clone)]
pub struct Weights {
    /// The logit of one move.
    pub policy: SparseMlp,
    /// With every card known, what each seat has yet to gain, clockwise from the one on turn. The
    /// unit is the game's exploration constant.
    pub value: SparseMlp,
    /// The log of the factor by which a world is likelier if a seat holds a card.
    pub belief: SparseMlp,
    /// What its file says of it. The signature is the name of the features.
    pub label: Label,
}

impl Weights {
    /// Reads a file's bytes.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let (label, arrays) = file::read(bytes)?;
        Self::from_arrays(label, &arrays, "")
    }

    /// The networks whose names start with `prefix`.
    pub fn from_arrays(label: Label, arrays: &Arrays, prefix: &str) -> Result<Self> {
        let [policy, value, belief] = NETWORKS.map(|(name, outputs)| {
            SparseMlp::new(Mlp::from_arrays(arrays, &format!("{prefix}{name}"))?, outputs)
        });
        Ok(Self { policy: policy?, value: value?, belief: belief?, label })
    }

    /// The arrays that [`Weights::from_arrays`] reads.
    pub fn to_arrays(&self, prefix: &str) -> Arrays {
        let named = NETWORKS.iter().zip([&self.policy, &self.value, &self.belief]);
        named
            .flat_map(|((name, _), network)| network.0.to_arrays(&format!("{prefix}{name}")))
            .collect()
    }

    /// An error unless the networks take this game's features.
    pub fn check(&self, abstraction: &dyn Abstraction, table: &Table) -> Result<()> {
        let inputs = [&self.policy, &self.value, &self.belief].map(SparseMlp::inputs);
        if self.label.signature != abstraction.name() || inputs != widths(abstraction, table)? {
            let advice = "They were trained for other features; train them again.";
            return Err(Error::Option(format!("The weights do not fit this game. {advice}")));
        }
        Ok(())
    }
}

/// A file of weights, which is read once, when they are first needed.
pub struct WeightsFile {
    path: PathBuf,
    read: OnceLock<Result<Weights>>,
}

impl WeightsFile {
    /// It reads nothing yet.
    pub fn new(path: PathBuf) -> Self {
        Self { path, read: OnceLock::new() }
    }

    /// What it holds.
    pub fn weights(&self) -> Result<&Weights> {
        // No lock is held meanwhile, since another thread may fork.
        let read = self.read.get().unwrap_or_else(|| {
            let bytes = std::fs::read(&self.path).map_err(|cause| Error::Unable(cause.to_string()));
            let weights = bytes.and_then(|bytes| Weights::read(&bytes));
            self.read.get_or_init(|| weights)
        });
        read.as_ref().map_err(|cause| {
            Error::Unable(format!(
                "Cannot read {}, so install cardcore again. {cause}",
                self.path.display()
            ))
        })
    }
}

/// The number of inputs of each network; an error for a game that cannot be learned.
pub fn widths(abstraction: &dyn Abstraction, table: &Table) -> Result<[usize; 3]> {
    let spec = &table.rules.spec;
    if !(2..=SEATS).contains(&spec.players) || spec.cards.len() != spec.deck.len() {
        return Err(Error::Option(format!(
            "Weights are for games of 2 to {SEATS} players and one deck."
        )));
    }
    let board = &*table.rules.prototype;
    let seat = Seat::at(0);
    let recall = &Recall::default();
    let scene = Scene { table, board, recall, seat, counting: Counting::Fully, cpu: Cpu::detect() };
    let mut inputs: [Inputs; 3] = Default::default();
    abstraction.describe_choice(&scene, &[], &mut inputs[0]);
    abstraction.describe_world(&scene, &mut inputs[1]);
    describe_holding(abstraction, &scene, &Clues::default(), seat, spec.cards[0], &mut inputs[2]);
    Ok(inputs.map(|inputs| inputs.width))
}

fn describe_holding(
    abstraction: &dyn Abstraction,
    scene: &Scene,
    clues: &Clues,
    holder: Seat,
    card: Card,
    inputs: &mut Inputs,
) {
    abstraction.describe_holding(scene, holder, card, inputs);
    let ages = clues.of(scene.recall, holder);
    let latest =
        |kind: usize| Some((kind, ages.iter().position(|sets| sets[kind].contains(card))?));
    inputs.add_each((0..CLUES).filter_map(latest), (0, 0), |(kind, age)| {
        [category(kind, CLUES) * category(age, AGES)]
    });
}

/// Runs the networks on one thread. It keeps the inputs and units of the last run, for training.
#[derive(Default)]
pub struct Runner {
    /// The inputs that were set.
    pub inputs: Inputs,
    /// The hidden units: for the policy, those of each move.
    pub hidden: Vec<Hidden>,
    /// The outputs.
    pub outputs: Vec<f32>,
}

impl Runner {
    /// The logit of each move.
    pub fn logits(
        &mut self,
        weights: &Weights,
        abstraction: &dyn Abstraction,
        scene: &Scene,
        moves: &[Move],
    ) -> &mut [f32] {
        self.inputs.clear();
        abstraction.describe_choice(scene, moves, &mut self.inputs);
        self.run(&weights.policy, moves.len(), 1, scene.cpu);
        &mut self.outputs
    }

    /// The value's outputs, clockwise from the scene's seat.
    pub fn values(
        &mut self,
        weights: &Weights,
        abstraction: &dyn Abstraction,
        scene: &Scene,
    ) -> &[f32] {
        self.inputs.clear();
        abstraction.describe_world(scene, &mut self.inputs);
        self.inputs.starts.push(self.inputs.ones.len());
        self.run(&weights.value, 1, scene.table.rules.spec.players, scene.cpu);
        &self.outputs
    }

    /// The belief's output.
    pub fn affinity(
        &mut self,
        weights: &Weights,
        abstraction: &dyn Abstraction,
        scene: &Scene,
        clues: &Clues,
        holder: Seat,
        card: Card,
    ) -> f32 {
        self.inputs.clear();
        describe_holding(abstraction, scene, clues, holder, card, &mut self.inputs);
        self.inputs.starts.push(self.inputs.ones.len());
        self.run(&weights.belief, 1, 1, scene.cpu);
        self.outputs[0]
    }

    /// Runs any network on `inputs`, which has so many lists of moves.
    pub fn run(&mut self, network: &SparseMlp, lists: usize, outputs: usize, cpu: Cpu) {
        if self.hidden.len() < lists {
            self.hidden.resize(lists, Hidden::BLANK);
        }
        self.outputs.resize(lists * outputs, 0.0);
        let Self { inputs, hidden, outputs } = self;
        network.run(
            inputs.shared(),
            &|list| inputs.of_move(list),
            &mut hidden[..lists],
            outputs,
            cpu,
        );
    }
}

/// What a seat would be paid if the points taken so far were all. The value learns only the rest.
pub fn banked(table: &Table, board: &dyn Board) -> [f32; SEATS] {
    let spec = &table.rules.spec;
    let scores = board.outcome().scores;
    let mean =
        scores[..spec.players].iter().map(|&it| it as f32).sum::<f32>() / spec.players as f32;
    let sign = if spec.lowest_wins { -1.0 } else { 1.0 };
    // In a game that is won or lost, points are in another unit than payoffs.
    let sign = if spec.has_tricks { sign } else { 0.0 };
    std::array::from_fn(|seat| sign * (scores[seat] as f32 - mean))
}
