//! Bulk and Your Trumps by rule of thumb: cover cheaply, pile low from a short suit, and save what
//! the neighbour cannot cover for a big heap.

use super::beating::{change_of_plan, cheapest, cost};
use super::{Judgement, best_by};
use crate::cards::{CardSet, Rng};
use crate::game::{Game, Move, Seat};
use crate::games::common::{TAKE, covers_of};
use crate::games::piles::heap::{Heap, Phase, State};

/// A heap of so many cards is worth a good card to make the neighbour take it.
const BIG_HEAP: usize = 4;

impl Judgement for Heap {
    fn exploration(&self) -> f32 {
        0.7
    }

    fn points_are_bad(&self) -> bool {
        !self.rules.first_out_wins
    }

    #[inline(always)]
    fn suggest(&self, state: &State, seat: Seat, _rng: &mut Rng) -> Move {
        let (hand, trumps) = (state.held.hand(seat), self.trumps_of(state, seat));
        if state.phase == Phase::Answer {
            return cheapest(hand & covers_of(state.top, trumps), trumps).map_or(TAKE, Move::of);
        }
        if let Some(card) = change_of_plan(&state.held, hand) {
            return Move::of(card);
        }
        let theirs = self.trumps_of(state, state.held.playing.left_of(seat));
        let elsewhere = self.deck() - hand - state.heap - state.held.discard;
        let is_big = state.heap.len() >= BIG_HEAP && !self.rules.takes_top_only;
        Move::of(best_by(hand, |card| {
            let stops_him = is_big && !elsewhere.meets(covers_of(card, theirs));
            let length = (hand & CardSet::suit_of(card)).len() as i32;
            40 * i32::from(stops_him) - 2 * cost(card, trumps) - length
        }))
    }
}
