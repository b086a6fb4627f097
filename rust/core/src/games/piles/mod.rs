//! Games in which one card at a time is covered or taken.

pub mod gypsy;
pub mod heap;
pub mod millers;

use crate::cards::{Card, CardSet};
use crate::game::{Event, Zone};

/// The cards of a heap on the table, in the order in which they were last laid there.
pub fn laid_last(heap: CardSet, events: &[Event]) -> Vec<Card> {
    let laid = |card| {
        let lays_it = |event: &Event| matches!(event, Event::Cards { to: Zone::Table, cards, .. } if cards.contains(card));
        events.iter().rposition(lays_it)
    };
    let mut cards: Vec<Card> = heap.into_iter().collect();
    cards.sort_by_cached_key(|&card| laid(card));
    cards
}
