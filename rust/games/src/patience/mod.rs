//! What the patiences share. Each is a game for one seat: a win pays 1, and every other ending 0.

pub mod columns;
mod comparison;
pub mod heuristic;
pub mod key_map;
pub mod moves;
pub mod network;
pub mod pairs;
mod planner;
pub mod solver;
mod strategy;
mod tableau;
mod talon;
pub mod typed;
pub mod winnable;

#[cfg(test)]
mod tests;

pub use columns::MAX_FACE_DOWN;
pub use moves::{MoveList, RESIGN, TURN_MORE};
pub use pairs::Places;
pub use strategy::engine;
pub use tableau::Tableau;
pub use talon::Talon;

use cardcore::cards::{Card, CardSet};
use cardcore::game::{Cause, Ending, Outcome, Seat, Sink, Zone};

pub const PLAYER: Seat = Seat::at(0);

pub const KING: u8 = 12;

/// 0 for the ace, up to 12 for the king.
#[inline(always)]
pub const fn height(card: Card) -> u8 {
    (card.index() as u8 + 1) % 13
}

/// The card of this height in the suit with this number.
#[inline(always)]
pub const fn card_of(suit: usize, height: u8) -> Card {
    Card::at(suit * 13 + (height as usize + 12) % 13)
}

#[inline(always)]
pub const fn is_red(card: Card) -> bool {
    card.index().wrapping_sub(13) < 26
}

/// How a deal stands once a move is complete.
#[inline(always)]
pub fn ending(is_won: bool, can_move: impl FnOnce() -> bool) -> Option<Ending> {
    if is_won { Some(Ending::PlayedOut) } else { (!can_move()).then_some(Ending::Stuck) }
}

#[inline(always)]
pub fn outcome(ending: Option<Ending>, score: i32) -> Outcome {
    let mut outcome = Outcome { ending, ..Outcome::so_far(&[score]) };
    outcome.payoffs[0] = f64::from(ending == Some(Ending::PlayedOut));
    outcome
}

/// Reports one card's move. An event holds a set, which would lose order and duplicates.
#[inline(always)]
pub fn report(sink: &mut impl Sink, cause: Cause, from: Zone, to: Zone, card: Card) {
    sink.cards(cause, from, to, CardSet::only(card));
}

pub const fn stock_zone(open: bool) -> Zone {
    if open { Zone::OpenStock } else { Zone::Stock }
}
