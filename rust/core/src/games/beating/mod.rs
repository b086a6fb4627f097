//! Games in which a card must be covered or taken. All of them deal, draw and go out through
//! [`Dealing`] and [`Holdings`].

mod dealing;
pub mod durak;
pub mod heap;
mod holdings;
pub mod moves;
mod stock;
pub mod volley;
mod words;

pub use dealing::Dealing;
pub use holdings::{Holdings, SEATS};
pub use stock::Stock;

use crate::cards::{Card, CardSet};

/// A card is covered by a higher card of its suit, and a plain card by any trump.
#[inline(always)]
pub fn covers_of(card: Card, trumps: CardSet) -> CardSet {
    CardSet::above(card) | (trumps - CardSet::suit_of(card))
}
