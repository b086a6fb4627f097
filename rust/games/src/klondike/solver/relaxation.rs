//! A relaxation of Klondike, for pruning: if it cannot be won, neither can the position.
//!
//! In it, every card of the stock is at hand and may go back there, and a card may come back from
//! the middle of a foundation. Only the depth of each column then matters. A base may move if all
//! the cards that must lie in the columns can find carriers.

use std::cell::Cell;

use super::node::{ALL, Bit, FIRST_OF_PAIRS, KINGS, Node, SUITS};
use crate::klondike::COLUMNS;
use crate::patience::MAX_FACE_DOWN;

pub type Depths = [u8; COLUMNS];

pub struct Relaxation {
    /// Each column's face-down cards and its base, bottom first.
    pub columns: [[Bit; MAX_FACE_DOWN + 1]; COLUMNS],
    /// For each column and depth, the cards that lie so deep.
    locked: [[u64; MAX_FACE_DOWN + 2]; COLUMNS],
    stock: u64,
    /// The stride of each column's depth in the index of `memo`.
    strides: [usize; COLUMNS],
    memo: Vec<Cell<Option<bool>>>,
}

impl Relaxation {
    pub fn new(columns: [[Bit; MAX_FACE_DOWN + 1]; COLUMNS], root: &Node, stock: u64) -> Self {
        let mut strides = [0; COLUMNS];
        let mut count = 1;
        for (stride, depth) in strides.iter_mut().zip(root.depths) {
            *stride = count;
            count *= usize::from(depth) + 1;
        }
        let mut locked = [[0; MAX_FACE_DOWN + 2]; COLUMNS];
        for column in 0..COLUMNS {
            for depth in 0..root.depths[column].into() {
                locked[column][depth + 1] = locked[column][depth] | 1 << columns[column][depth];
            }
        }
        Self { columns, locked, stock, strides, memo: vec![Cell::new(None); count] }
    }

    /// Whether the relaxation can be won from these depths.
    #[inline(always)]
    pub fn is_winnable(&self, depths: Depths) -> bool {
        let place = |(depth, stride): (u8, usize)| usize::from(depth) * stride;
        let index = depths.into_iter().zip(self.strides).map(place).sum::<usize>();
        self.memo[index].get().unwrap_or_else(|| self.can_be_cleared(depths, index))
    }

    fn can_be_cleared(&self, depths: Depths, index: usize) -> bool {
        let (mut loose, mut bases, mut spaces) = (ALL, [0; COLUMNS], 0);
        for (column, depth) in depths.into_iter().map(usize::from).enumerate() {
            loose -= self.locked[column][depth];
            bases[column] = self.locked[column][depth] - self.locked[column][depth.max(1) - 1];
            spaces += usize::from(depth == 0);
        }
        let all: u64 = bases.iter().sum();
        let clears = |column: usize| {
            let base = bases[column];
            let next = index - self.strides[column];
            let keeps_its_column = depths[column] == 1 && base & KINGS != 0;
            let mut after = depths;
            after[column] -= 1;
            self.memo[next].get() != Some(false)
                && self.have_carriers(
                    loose | base,
                    all - base,
                    spaces + usize::from(keeps_its_column),
                )
                && (self.memo[next].get().is_some() || self.can_be_cleared(after, next))
        };
        let can_win = index == 0 || (0..COLUMNS).rev().filter(|&it| depths[it] > 0).any(clears);
        self.memo[index].set(Some(can_win));
        can_win
    }

    /// A pair of neighbours carries the runs of the pair below it, less those that bases carry.
    /// Each count is kept as the pairs that have at least one, and those that have two.
    #[inline(always)]
    fn have_carriers(&self, loose: u64, bases: u64, spaces: usize) -> bool {
        let run = |suit: u64| suit & loose & (suit & !loose).wrapping_sub(1);
        let home = SUITS.into_iter().fold(0, |home, suit| home | run(suit));
        let counts = |cards: u64| {
            [(cards | cards >> 1) & FIRST_OF_PAIRS, cards & cards >> 1 & FIRST_OF_PAIRS]
        };
        let [bound, bases, loose] = [loose & !home & !self.stock, bases, loose].map(counts);
        let upwards = |mut carried: u64| {
            let mut open = !bases[0] & ALL;
            for ranks in [4, 8, 16, 32] {
                carried |= carried << ranks & open;
                open &= open << ranks;
            }
            carried
        };
        let two = upwards(bound[1]);
        let one = upwards(bound[0] | two << 4 & !bases[1] & ALL);
        let kings = [one, two].map(|carried| (carried >> 48 & 1) + (carried >> 50 & 1));
        (one & !loose[0] | two & !loose[1] == 0) & (kings[0] + kings[1] <= spaces as u64)
    }
}
