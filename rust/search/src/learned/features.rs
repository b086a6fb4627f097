//! Categorical features, and lists of the inputs that they set.

use std::ops::Mul;

use cardcore::cards::CardSet;

/// One of a few values. The product of two features is their conjunction.
#[derive(Clone, Copy)]
pub struct Feature {
    /// Its value, from 0.
    pub value: usize,
    /// The number of values that it can take.
    size: usize,
}

/// A feature with `size` values. Any larger value counts as the last.
#[inline(always)]
pub fn category(value: usize, size: usize) -> Feature {
    Feature { value: value.min(size - 1), size }
}

/// A feature with two values.
#[inline(always)]
pub fn flag(holds: bool) -> Feature {
    Feature { value: holds.into(), size: 2 }
}

/// The number of cards, as a feature with `size` values.
#[inline(always)]
pub fn count(cards: CardSet, size: usize) -> Feature {
    category(cards.len(), size)
}

/// A number that is kept from `least` to `most`.
#[inline(always)]
pub fn within(number: i32, least: i32, most: i32) -> Feature {
    category((number.max(least) - least) as usize, (most - least + 1) as usize)
}

/// A feature that buckets a number by how many of the `steps` it has reached.
#[inline(always)]
pub fn bucket<const N: usize>(number: usize, steps: [usize; N]) -> Feature {
    Feature { value: steps.iter().map(|&step| usize::from(number >= step)).sum(), size: N + 1 }
}

impl Feature {
    /// The same with one more value, for when it does not apply.
    #[inline(always)]
    pub fn when(self, applies: bool) -> Self {
        Self { value: if applies { self.value } else { self.size }, size: self.size + 1 }
    }
}

impl Mul for Feature {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self { value: self.value * other.size + other.value, size: self.size * other.size }
    }
}

/// The inputs of a network that are 1: first those of a position, and then a list for each move.
///
/// Each feature takes the next range of inputs, so the same calls must be made in every position.
#[derive(Default)]
pub struct Inputs {
    /// One list after another.
    pub ones: Vec<u32>,
    /// Where each move's list starts.
    pub starts: Vec<usize>,
    /// The number of inputs that features have taken.
    pub width: usize,
}

impl Inputs {
    /// Starts again.
    pub fn clear(&mut self) {
        self.ones.clear();
        self.starts.clear();
        self.width = 0;
    }

    /// The position's inputs.
    #[inline(always)]
    pub fn shared(&self) -> &[u32] {
        &self.ones[..self.starts.first().copied().unwrap_or(self.ones.len())]
    }

    /// Those of one move.
    #[inline(always)]
    pub fn of_move(&self, index: usize) -> &[u32] {
        &self.ones
            [self.starts[index]..self.starts.get(index + 1).copied().unwrap_or(self.ones.len())]
    }

    /// Adds features of the position.
    #[inline(always)]
    pub fn add<const N: usize>(&mut self, features: [Feature; N]) {
        self.width = self.set(features);
    }

    /// Adds the same features for each of several items, whose order is lost. `any` is some item,
    /// which gives the features' sizes when there are none.
    #[inline(always)]
    pub fn add_each<T, const N: usize>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        any: T,
        features: impl Fn(T) -> [Feature; N],
    ) {
        for item in items {
            self.set(features(item));
        }
        self.skip(features(any));
    }

    /// The same, with a list for each move.
    #[inline(always)]
    pub fn add_moves<T, const N: usize>(
        &mut self,
        moves: impl IntoIterator<Item = T>,
        any: T,
        features: impl Fn(T) -> [Feature; N],
    ) {
        for each in moves {
            self.starts.push(self.ones.len());
            self.set(features(each));
        }
        self.skip(features(any));
    }

    #[inline(always)]
    fn skip<const N: usize>(&mut self, features: [Feature; N]) {
        self.width += features.iter().map(|feature| feature.size).sum::<usize>();
    }

    /// Returns the first input after those of these features.
    #[inline(always)]
    fn set<const N: usize>(&mut self, features: [Feature; N]) -> usize {
        let mut next = self.width;
        let mut ones = [0; N];
        for (one, feature) in ones.iter_mut().zip(&features) {
            *one = (next + feature.value) as u32;
            next += feature.size;
        }
        self.ones.extend_from_slice(&ones);
        next
    }
}
