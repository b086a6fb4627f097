//! Games for one seat. A win pays 1, and every other ending 0.

mod columns;
pub mod klondike;
pub mod mahjong;
mod moves;
mod pairs;
pub mod pyramid;
pub mod spider;
mod tableau;
mod talon;
mod typed;

pub use columns::MOST_FACE_DOWN;
pub use moves::{MoveList, RESIGN, TURN_MORE};
pub use pairs::{Free, Places};
pub use tableau::Tableau;
pub use talon::Talon;

use crate::cards::{Card, CardSet};
use crate::game::{Cause, Ending, Outcome, Seat, Sink, Zone};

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
fn ending(is_won: bool, can_move: impl FnOnce() -> bool) -> Option<Ending> {
    if is_won { Some(Ending::PlayedOut) } else { (!can_move()).then_some(Ending::Stuck) }
}

#[inline(always)]
fn outcome(ending: Option<Ending>, score: i32) -> Outcome {
    let mut outcome = Outcome { ending, ..Outcome::so_far(&[score]) };
    outcome.payoffs[0] = f64::from(ending == Some(Ending::PlayedOut));
    outcome
}

/// An event holds a set, with no order and no twins, so each card has one of its own.
#[inline(always)]
fn report(sink: &mut impl Sink, cause: Cause, from: Zone, to: Zone, card: Card) {
    sink.cards(cause, from, to, CardSet::only(card));
}

const fn stock_zone(open: bool) -> Zone {
    if open { Zone::OpenStock } else { Zone::Stock }
}
