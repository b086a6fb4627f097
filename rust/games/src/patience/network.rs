//! The value network of Klondike and Spider: from the patterns that a position shows to the log-odds
//! of winning it.
//!
//! It is a "wide and deep" model over one-hot features. A wide feature adds one weight to the
//! log-odds. The deep ones are the inputs of a [`SparseMlp`], which has an output for each phase of
//! the game.
//!
//! Cheng and others, "Wide & Deep Learning for Recommender Systems", 2016.

use cardcore::cpu::Vectors;
use cardcore::error::{Error, Result};
use cardcore_model::network::file::{self, Arrays};
use cardcore_model::network::mlp::Mlp;
use cardcore_model::network::sparse::{Hidden, SparseMlp};
use cardcore_model::softmax::exp;

/// A block of features, one for each combination of `N` small numbers.
#[derive(Clone, Copy)]
pub(crate) struct Table<const N: usize> {
    start: usize,
    sizes: [usize; N],
}

impl<const N: usize> Table<N> {
    pub const fn first(sizes: [usize; N]) -> Self {
        Self { start: 0, sizes }
    }

    /// The table that follows this one.
    pub const fn then<const M: usize>(self, sizes: [usize; M]) -> Table<M> {
        Table { start: self.end(), sizes }
    }

    /// The number of features in this table and those before it.
    pub const fn end(self) -> usize {
        let mut size = 1;
        let mut axis = 0;
        while axis < N {
            size *= self.sizes[axis];
            axis += 1;
        }
        self.start + size
    }

    /// The feature for these numbers. One that is too large counts as the largest.
    #[inline(always)]
    pub fn at(self, numbers: [usize; N]) -> u32 {
        let mut index = 0;
        for (number, size) in numbers.into_iter().zip(self.sizes) {
            index = index * size + number.min(size - 1);
        }
        (self.start + index) as u32
    }
}

/// What a network is told of a position.
#[derive(Clone, Default)]
pub struct Inputs {
    /// The wide features that are present.
    pub wide: Vec<u32>,
    /// The deep features that are present. One may be there several times.
    pub deep: Vec<u32>,
    /// The output to read.
    pub phase: usize,
}

/// How many inputs of each kind a game has.
#[derive(Clone, Copy)]
pub struct Shape {
    /// Its wide features.
    pub wide: usize,
    /// Its deep features.
    pub deep: usize,
    /// Its phases.
    pub phases: usize,
}

/// The weights. `rust/train/src/bin/train_patience` learns them.
pub struct Network {
    /// A weight for each wide feature.
    pub wide: Vec<f32>,
    /// What reads the deep features.
    pub deep: SparseMlp,
}

impl Network {
    /// Reads a file that is compiled in.
    pub(crate) fn built_in(bytes: &[u8], shape: Shape) -> Self {
        file::read(bytes)
            .and_then(|(_, arrays)| Self::from_arrays(&arrays, shape))
            .expect("the weights were trained for today's features")
    }

    /// The network that [`Network::to_arrays`] wrote. It is an error unless it has this shape.
    pub fn from_arrays(arrays: &Arrays, shape: Shape) -> Result<Self> {
        let deep = SparseMlp::new(Mlp::from_arrays(arrays, "deep")?, shape.phases)?;
        match arrays.iter().find(|(name, ..)| name == "wide") {
            Some((.., wide)) if wide.len() == shape.wide && deep.inputs() == shape.deep => {
                Ok(Self { wide: wide.clone(), deep })
            }
            _ => Err(Error::Parse("The weights are for other features.".into())),
        }
    }

    /// The arrays of its file.
    pub fn to_arrays(&self) -> Arrays {
        let mut arrays = self.deep.0.to_arrays("deep");
        arrays.push(("wide".into(), vec![self.wide.len()], self.wide.clone()));
        arrays
    }

    /// The log-odds of winning. The units that led to them are left in `hidden`.
    #[inline(always)]
    pub fn log_odds(&self, inputs: &Inputs, hidden: &mut Hidden, vectors: Vectors) -> f32 {
        self.deep.forward(self.deep.bias(), &inputs.deep, hidden, vectors);
        // Four sums side by side, since one would wait for each addition in turn.
        let mut sums = [self.deep.output(hidden, inputs.phase, vectors), 0.0, 0.0, 0.0];
        let (fours, rest) = inputs.wide.as_chunks::<4>();
        for features in fours {
            (0..4).for_each(|lane| sums[lane] += self.wide[features[lane] as usize]);
        }
        rest.iter().map(|&feature| self.wide[feature as usize]).chain(sums).sum()
    }
}

/// The logistic function, with the same bits on every platform.
pub fn sigmoid(log_odds: f32) -> f64 {
    let odds = f64::from(exp(-log_odds.abs()));
    (if log_odds < 0.0 { odds } else { 1.0 }) / (1.0 + odds)
}
