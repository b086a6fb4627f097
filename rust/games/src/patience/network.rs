//! The value network of Klondike and Spider: from the patterns that a position shows to the log-odds
//! of winning it.
//!
//! It is a "wide and deep" model over one-hot features. A wide feature adds one weight to the
//! log-odds. A deep one adds its embedding to a hidden layer, which one of several heads reads.
//! It uses only IEEE arithmetic in a fixed order, so it is the same on every platform.

use arrayvec::ArrayVec;
use safetensors::{Dtype, SafeTensors};

/// The width of the hidden layer.
pub const HIDDEN: usize = 32;

/// A file holds 16-bit integers, and this one stands for a weight of 1.
pub const UNIT: f32 = 4096.0;

/// A number for each hidden unit.
pub type Row = [f32; HIDDEN];

/// Each unit's least output. The first is linear, and the others are ReLUs.
pub const FLOORS: Row = {
    let mut floors = [0.0; HIDDEN];
    floors[0] = f32::MIN;
    floors
};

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
        assert!(self.start + size <= 1 << u16::BITS);
        self.start + size
    }

    /// The feature for these numbers. One that is too large counts as the largest.
    #[inline(always)]
    pub fn at(self, numbers: [usize; N]) -> u16 {
        let mut index = 0;
        for (number, size) in numbers.into_iter().zip(self.sizes) {
            index = index * size + number.min(size - 1);
        }
        (self.start + index) as u16
    }
}

/// What a network is told of a position.
#[derive(Clone, Default)]
pub struct Inputs {
    /// The wide features that are present.
    pub wide: ArrayVec<u16, 288>,
    /// The deep features that are present. One may be there several times.
    pub deep: ArrayVec<u16, 640>,
    /// The head to read.
    pub head: usize,
}

/// How many inputs of each kind a game has.
#[derive(Clone, Copy)]
pub struct Shape {
    /// Its wide features.
    pub wide: usize,
    /// Its deep features.
    pub deep: usize,
    /// Its heads.
    pub heads: usize,
}

/// The weights. `rust/train/src/bin/train_patience` learns them.
pub struct Network {
    /// A weight for each wide feature.
    pub wide: Vec<f32>,
    /// An embedding for each deep feature.
    pub deep: Vec<Row>,
    /// The output weights of each head.
    pub heads: Vec<Row>,
}

impl Network {
    /// Reads a safetensors file. `None` unless it holds a network of this shape.
    pub fn read(file: &[u8], shape: Shape) -> Option<Self> {
        let tensors = SafeTensors::deserialize(file).ok()?;
        let numbers = |name: &str, shape: &[usize]| {
            let tensor = tensors.tensor(name).ok()?;
            let weight = |&bytes: &[u8; 2]| f32::from(i16::from_le_bytes(bytes)) / UNIT;
            (tensor.dtype() == Dtype::I16 && tensor.shape() == shape)
                .then(|| tensor.data().as_chunks().0.iter().map(weight).collect::<Vec<_>>())
        };
        let rows = |name, count| Some(numbers(name, &[count, HIDDEN])?.as_chunks().0.to_vec());
        Some(Self {
            wide: numbers("wide", &[shape.wide])?,
            deep: rows("deep", shape.deep)?,
            heads: rows("heads", shape.heads)?,
        })
    }

    /// Reads a file that is compiled in.
    pub(crate) fn built_in(file: &[u8], shape: Shape) -> Self {
        Self::read(file, shape).expect("the weights were trained for today's features")
    }

    /// The outputs of the hidden layer.
    #[inline]
    pub fn hidden(&self, inputs: &Inputs) -> Row {
        let mut sums = [0.0; HIDDEN];
        for &feature in &inputs.deep {
            let row = &self.deep[usize::from(feature)];
            for unit in 0..HIDDEN {
                sums[unit] += row[unit];
            }
        }
        for unit in 0..HIDDEN {
            sums[unit] = if sums[unit] > FLOORS[unit] { sums[unit] } else { FLOORS[unit] };
        }
        sums
    }

    /// The log-odds of winning, given the outputs of the hidden layer.
    #[inline]
    pub fn output(&self, inputs: &Inputs, hidden: &Row) -> f32 {
        // Four sums side by side, since one would wait for each addition in turn.
        let mut sums = [0.0; 4];
        let head = self.heads[inputs.head].as_chunks::<4>().0;
        for (weights, units) in head.iter().zip(hidden.as_chunks::<4>().0) {
            (0..4).for_each(|lane| sums[lane] += weights[lane] * units[lane]);
        }
        let (fours, rest) = inputs.wide.as_chunks::<4>();
        for features in fours {
            (0..4).for_each(|lane| sums[lane] += self.wide[usize::from(features[lane])]);
        }
        rest.iter().map(|&feature| self.wide[usize::from(feature)]).chain(sums).sum()
    }

    /// The log-odds of winning.
    pub fn log_odds(&self, inputs: &Inputs) -> f32 {
        self.output(inputs, &self.hidden(inputs))
    }
}

/// The logistic function, without `exp`, whose last digit depends on the platform.
pub fn sigmoid(log_odds: f32) -> f64 {
    let base = 1.0 - f64::from(log_odds).clamp(-30.0, 30.0) / 1024.0;
    1.0 / (1.0 + (0..10).fold(base, |power, _| power * power))
}
