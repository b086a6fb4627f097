//! What many games share: dealing, drawing, covering, going out, piles and blind draws.

mod covering;
mod dealing;
mod fan;
pub mod flipping;
mod holdings;
mod pile;
mod stock;
pub mod tactics;
pub mod trick_features;

use cardcore::cards::{Card, CardSet};
use cardcore::error::{Refusal, refusal};
use cardcore::game::{Event, EventLog, Move, Seat, Zone};
use cardcore::sort::insertion_sort;
use serde_json::Value;

pub use covering::{does_not_cover, top_of};
pub use dealing::{Dealing, check_players};
pub use fan::Fan;
pub use holdings::{Holdings, MANY_SEATS, SEATS, go_out, out};
pub use pile::Pile;
pub use stock::Stock;

pub use cardcore::cards::covers_of;

pub const DRAW: Move = Move(61);
pub const TAKE: Move = Move(62);

/// Cards as a view lists them.
pub fn listed(cards: impl IntoIterator<Item = Card>) -> Value {
    cards.into_iter().map(|card| card.to_string()).collect()
}

/// The cards of a heap on the table, in the order in which they were last laid there.
pub fn laid_last(heap: CardSet, events: &EventLog) -> Vec<Card> {
    let age = |card| {
        let lays_it = |event| matches!(event, Event::Cards { to: Zone::Table, cards, .. } if cards.contains(card));
        events.latest_first().position(lays_it)
    };
    let mut cards: Vec<_> = heap.into_iter().map(|card| (age(card), card)).collect();
    insertion_sort(&mut cards, |&(age, _)| std::cmp::Reverse(age));
    cards.into_iter().map(|(_, card)| card).collect()
}

/// The card is not named: it may lie in a hand that is hidden from this seat.
pub fn not_held(seat: Seat) -> Refusal {
    refusal!("not_held.seat", seat)
}

pub fn must_lead(seat: Seat) -> Refusal {
    refusal!("must_lead.seat", seat)
}
