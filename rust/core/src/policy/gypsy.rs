//! Gypsy by rule of thumb: cover whenever you can, and cheaply.

use super::Judgement;
use super::beating::cheapest;
use crate::cards::Rng;
use crate::game::{Game, Move, MoveSet, Seat};
use crate::games::common::TAKE;
use crate::games::piles::gypsy::{Gypsy, Phase, State};

impl Judgement for Gypsy {
    fn exploration(&self) -> f32 {
        0.7
    }

    fn points_are_bad(&self) -> bool {
        true
    }

    #[inline(always)]
    fn is_blind(&self, state: &State) -> bool {
        state.phase != Phase::Cover
    }

    #[inline(always)]
    fn is_searched_flat(&self) -> bool {
        true
    }

    fn trust(&self) -> f32 {
        0.05
    }

    #[inline(always)]
    fn suggest(&self, state: &State, seat: Seat, _: &mut Rng) -> Move {
        if self.is_blind(state) {
            return self.legal(state, seat).first();
        }
        cheapest(state.held.hand(seat) & state.covers(), state.held.trumps).map_or(TAKE, Move::of)
    }
}
