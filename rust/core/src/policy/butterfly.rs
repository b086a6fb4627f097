//! Butterfly by rule of thumb: play low cards first, as they are the hardest to place, and leave
//! on the table what the rest of the hand needs.

use super::{Judgement, best_by};
use crate::cards::Rng;
use crate::game::{Move, Seat};
use crate::games::family::butterfly::{Butterfly, PAY, State, TAKES, captures, prey_of, value};

impl Judgement for Butterfly {
    fn exploration(&self) -> f32 {
        5.0
    }

    fn prospects(&self, _: &State, _: Seat) -> (f64, f64) {
        (f64::NEG_INFINITY, f64::INFINITY)
    }

    #[inline(always)]
    fn suggest(&self, state: &State, seat: Seat, _: &mut Rng) -> Move {
        let Some(capture) = state.capture else {
            let captors = state.captors(seat);
            if captors.is_empty() {
                return PAY;
            }
            return Move::of(best_by(captors, |card| {
                prey_of(card, state.table).len() as i32 - 5 * value(card) as i32
            }));
        };
        let hand = state.held.hand(seat);
        let take = best_by(state.next_takes(capture), |prey| {
            let placed = hand.into_iter().filter(|&card| captures(card, state.table.without(prey)));
            20 * placed.count() as i32 - value(prey) as i32
        });
        Move::of(take).plus(TAKES)
    }
}
