//! Chukhny by rule of thumb. Suits never matter, so the one choice is the lead: a low card, since
//! those are the hardest to be rid of.

use super::{Judgement, best_by};
use crate::cards::Rng;
use crate::game::{Game, Move, MoveSet, Seat};
use crate::games::ladders::chukhny::{Chukhny, State};

impl Judgement for Chukhny {
    fn exploration(&self) -> f32 {
        0.7
    }

    fn points_are_bad(&self) -> bool {
        true
    }

    #[inline(always)]
    fn is_blind(&self, state: &State) -> bool {
        !state.heap.is_empty()
    }

    #[inline(always)]
    fn suggest(&self, state: &State, seat: Seat, _: &mut Rng) -> Move {
        if self.is_blind(state) {
            return self.legal(state, seat).first();
        }
        Move::of(best_by(state.held.hand(seat), |card| -(card.rank().index() as i32)))
    }
}
