//! The games: one folder a family, one file a game.

pub mod beating;
pub mod common;
pub mod family;
pub mod ladders;
pub mod luck;
pub mod patience;
pub mod piles;
pub mod tricks;

use crate::error::Refusal;
use crate::game::Seat;

/// The card is not named: it may lie in a hand that is hidden from this seat.
fn not_held(seat: Seat) -> Refusal {
    Refusal::new("not_held", format!("Seat {seat} does not hold that card."))
}

fn must_lead(seat: Seat) -> Refusal {
    Refusal::new("must_lead", format!("Seat {seat} must lead a card."))
}
