//! Games in which a card must be covered or taken.

pub mod durak;
mod stock;

pub use stock::Stock;

use crate::cards::{Card, CardSet};

/// A card is covered by a higher card of its suit, and a plain card by any trump.
#[inline(always)]
pub fn covers_of(card: Card, trumps: CardSet) -> CardSet {
    CardSet::above(card) | (trumps - CardSet::suit_of(card))
}
