use crate::cards::{Card, CardSet};
use crate::error::{Refusal, one_of};

/// A card is covered by a higher card of its suit, and a plain card by any trump.
#[inline(always)]
pub fn covers_of(card: Card, trumps: CardSet) -> CardSet {
    CardSet::above(card) | (trumps - CardSet::suit_of(card))
}

/// The top of a heap in which each card covers the one beneath.
#[inline(always)]
pub fn top_of(heap: CardSet, trumps: CardSet) -> Option<Card> {
    (heap & trumps).or_if_empty(heap).last()
}

pub fn does_not_cover(card: Card, targets: CardSet) -> Refusal {
    let rule = "that takes a higher card of the suit, or a trump on a plain card";
    Refusal::new("does_not_cover", format!("{card} does not cover {}: {rule}.", one_of(targets)))
}
