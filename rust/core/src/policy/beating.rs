//! What all the covering games' rules of thumb share: low plain cards go first.

use super::best_by;
use crate::cards::{Card, CardSet, Random, Rng};
use crate::game::Move;
use crate::games::beating::moves;
use crate::games::common::{Holdings, covers_of};

/// What it costs to part with a trump, in ranks: more than any plain card.
const TRUMP_COST: i32 = 13;
/// What a cover saves when it brings no new rank to the table.
const OLD_RANK_WORTH: i32 = 2;

/// After so many takes, the players are probably passing the same cards round and round.
const STALLED: u32 = 40;

/// In a stalled deal, now and then any card. It depends on the position alone, as the rest does.
#[inline(always)]
pub fn change_of_plan<const N: usize>(held: &Holdings<N>, hand: CardSet) -> Option<Card> {
    if held.takes < STALLED {
        return None;
    }
    let mut rng = Rng::new(hand.bits()).stream(held.takes.into());
    (rng.below(4) == 0).then(|| hand.pick(&mut rng))
}

#[inline(always)]
pub fn cheapest(cards: CardSet, trumps: CardSet) -> Option<Card> {
    (cards - trumps).or_if_empty(cards).lowest_rank().first()
}

/// The card that is hardest to cover.
#[inline(always)]
pub fn hardest(cards: CardSet, trumps: CardSet) -> Option<Card> {
    (cards & trumps).or_if_empty(cards).highest_rank().first()
}

#[inline(always)]
pub fn cost(card: Card, trumps: CardSet) -> i32 {
    card.rank().index() as i32 + TRUMP_COST * i32::from(trumps.contains(card))
}

/// The cheapest lead, less `mate_worth` for each plain card that could go with it.
#[inline(always)]
pub fn lead_with_mates(
    choices: CardSet,
    hand: CardSet,
    trumps: CardSet,
    mates_of: impl Fn(Card) -> CardSet,
    mate_worth: i32,
) -> Card {
    best_by(choices, |card| {
        mate_worth * ((hand & mates_of(card)).without(card) - trumps).len() as i32
            - cost(card, trumps)
    })
}

/// Covers everything, hardest card first: the first move, and all the cards that it will take.
/// `old_ranks` are the cards that would bring no new rank to the table.
#[inline(always)]
pub fn cover_all(
    hand: CardSet,
    mut open: CardSet,
    trumps: CardSet,
    old_ranks: CardSet,
) -> Option<(Move, CardSet)> {
    let (mut left, mut first) = (hand, None);
    while let Some(target) = hardest(open, trumps) {
        let covers = Some(left & covers_of(target, trumps)).filter(|covers| !covers.is_empty())?;
        let card = best_by(covers, |card| {
            OLD_RANK_WORTH * i32::from(old_ranks.contains(card)) - cost(card, trumps)
        });
        first = first.or(Some(moves::cover(card, target)));
        (left, open) = (left.without(card), open.without(target));
    }
    Some((first?, hand - left))
}
