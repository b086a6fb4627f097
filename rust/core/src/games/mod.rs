//! The games: one folder a family, one file a game.

pub mod beating;
pub mod tricks;

use crate::error::Refusal;
use crate::game::Seat;

/// The card is not named: it may lie in a hand that is hidden from this seat.
fn not_held(seat: Seat) -> Refusal {
    Refusal::new("not_held", format!("Seat {seat} does not hold that card."))
}
