//! Eroshki by rule of thumb: keep your longest suit, and try one partner after another.

use super::{Judgement, best_by};
use crate::cards::{CardSet, Rng};
use crate::game::{Game, Move, MoveSet, Seat};
use crate::games::family::eroshki::{Eroshki, Phase, State};

impl Judgement for Eroshki {
    fn exploration(&self) -> f32 {
        0.7
    }

    fn points_are_bad(&self) -> bool {
        true
    }

    #[inline(always)]
    fn is_searched_flat(&self) -> bool {
        true
    }

    fn trust(&self) -> f32 {
        0.1
    }

    #[inline(always)]
    fn suggest(&self, state: &State, seat: Seat, _: &mut Rng) -> Move {
        let hand = state.held.hand(seat);
        if state.phase == Phase::Choose {
            // It depends on the position alone, and differs from one turn to the next.
            return self
                .legal(state, seat)
                .pick(&mut Rng::new(hand.bits()).stream(state.idle.into()));
        }
        Move::of(best_by(hand, |card| {
            // Of suits held alike, give up the one of which most has been shown.
            let suit = CardSet::suit_of(card);
            (suit & state.held.discard).len() as i32 - 20 * (suit & hand).len() as i32
        }))
    }
}
