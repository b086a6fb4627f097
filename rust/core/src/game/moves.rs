use serde::{Deserialize, Serialize};

use crate::cards::{Card, CardSet, Random};

/// A move in its game's own encoding, chosen for speed. Users see its place in the game's
/// [`Vocabulary`](super::Vocabulary) instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Move(pub u16);

impl Move {
    /// In every game, the first 54 codes are the bare cards.
    #[inline(always)]
    pub const fn of(card: Card) -> Self {
        Self(card.index() as u16)
    }

    /// The card of a move that was made from one, whatever multiple of 64 was added.
    #[inline(always)]
    pub const fn card(self) -> Card {
        Card::at(self.0 as usize % 64)
    }
}

/// The moves open to a seat, held with no heap.
pub trait MoveSet {
    fn count(&self) -> usize;

    fn has(&self, mv: Move) -> bool;

    /// Visits the moves in ascending order.
    fn for_each(&self, visit: impl FnMut(Move));

    /// One move, each as likely as the next. The set must not be empty.
    fn pick(&self, rng: &mut impl Random) -> Move;

    fn to_vec(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(self.count());
        self.for_each(|mv| moves.push(mv));
        moves
    }
}

impl MoveSet for CardSet {
    #[inline(always)]
    fn count(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn has(&self, mv: Move) -> bool {
        mv.0 < 64 && self.bits() >> mv.0 & 1 != 0
    }

    #[inline(always)]
    fn for_each(&self, visit: impl FnMut(Move)) {
        self.into_iter().map(Move::of).for_each(visit);
    }

    #[inline(always)]
    fn pick(&self, rng: &mut impl Random) -> Move {
        Move::of(CardSet::pick(*self, rng))
    }
}
