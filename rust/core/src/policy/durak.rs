//! Durak by rule of thumb: shed low plain cards, lead pairs, keep trumps until the stock is gone.

use super::{Judgement, best_by};
use crate::cards::{Card, CardSet, Rank, Rng};
use crate::game::{Game, Move, Seat};
use crate::games::beating::covers_of;
use crate::games::beating::durak::moves::{self, Moves, PASS, TAKE};
use crate::games::beating::durak::{Durak, Phase, State};

/// What it costs to part with a trump, in ranks: more than any plain card.
const TRUMP_COST: i32 = 13;
/// What each further card of the rank adds to a lead, before and in the endgame of two players.
const PAIR_WORTH: [i32; 2] = [3, 6];
/// What a cover saves when it brings no new rank to the table.
const OLD_RANK_WORTH: i32 = 2;
/// With no stock and one opponent, trumps are thrown in once so few other cards are left.
const NEARLY_OUT: usize = 4;
/// While the stock is longer than this, a high trump is worth more than a small bout.
const LONG_STOCK: usize = 4;
const SMALL_BOUT: usize = 3;

impl Judgement for Durak {
    fn exploration(&self) -> f32 {
        0.7
    }

    fn points_are_bad(&self) -> bool {
        true
    }

    #[inline(always)]
    fn suggest(&self, state: &State, seat: Seat, _rng: &mut Rng) -> Move {
        let hand = state.hand(seat);
        if state.phase == Phase::Defend {
            let passed_on = pass_it_on(state, &self.legal(state, seat));
            passed_on.or_else(|| cover(state, hand)).unwrap_or(TAKE)
        } else if state.table.is_empty() {
            Move::of(lead(state, hand, self.deck() - hand - state.discard))
        } else {
            throw_in(state, hand).map_or(PASS, Move::of)
        }
    }
}

#[inline(always)]
fn cheapest(cards: CardSet, trumps: CardSet) -> Option<Card> {
    (cards - trumps).or_if_empty(cards).lowest_rank().first()
}

#[inline(always)]
fn cost(card: Card, trumps: CardSet) -> i32 {
    card.rank().index() as i32 + TRUMP_COST * i32::from(trumps.contains(card))
}

/// `elsewhere` is every card still in play that is not in the hand.
#[inline(always)]
fn lead(state: &State, hand: CardSet, elsewhere: CardSet) -> Card {
    let (trumps, endgame) = (state.trumps, state.stock.is_empty() && state.playing.len() == 2);
    let mut choices = hand;
    if endgame {
        // If one rank alone can be covered, lead the rest first and go out with that one.
        let weak: CardSet =
            hand.into_iter().filter(|&card| elsewhere.meets(covers_of(card, trumps))).collect();
        if weak == weak.lowest_rank() {
            choices = (hand - weak).or_if_empty(hand);
        }
    }
    let price = |card| {
        let mates = (hand & CardSet::rank_of(card)).without(card) - trumps;
        cost(card, trumps) - PAIR_WORTH[usize::from(endgame)] * mates.len() as i32
    };
    best_by(choices, |card| -price(card))
}

#[inline(always)]
fn throw_in(state: &State, hand: CardSet) -> Option<Card> {
    let nearly_out = if state.playing.len() == 2 { NEARLY_OUT } else { 1 };
    let spare = match (state.stock.is_empty(), state.phase) {
        (true, Phase::Take) if !(hand - state.ranks).is_empty() => hand - state.trumps,
        (true, _) if (hand - state.ranks).len() <= nearly_out => hand,
        // High cards are no burden to the one who picks them up.
        (false, Phase::Take) => {
            hand - state.trumps - CardSet::rank(Rank::KING) - CardSet::rank(Rank::ACE)
        }
        _ => hand - state.trumps,
    };
    cheapest(spare & state.ranks, state.trumps)
}

/// Shows a trump for nothing, or transfers with a plain card; with a trump only at the end.
#[inline(always)]
fn pass_it_on(state: &State, legal: &Moves) -> Option<Move> {
    let spare =
        if state.stock.is_empty() { legal.transfers } else { legal.transfers - state.trumps };
    legal.shows.first().map(moves::show).or(cheapest(spare, state.trumps).map(moves::transfer))
}

/// The first cover of a plan that covers everything, hardest card first, if it is worth it.
#[inline(always)]
fn cover(state: &State, hand: CardSet) -> Option<Move> {
    let trumps = state.trumps;
    let (mut left, mut open, mut first) = (hand, state.open, None);
    while let Some(target) = (open & trumps).or_if_empty(open).highest_rank().first() {
        let price =
            |card| cost(card, trumps) - OLD_RANK_WORTH * i32::from(state.ranks.contains(card));
        let covers = Some(left & covers_of(target, trumps)).filter(|covers| !covers.is_empty())?;
        let card = best_by(covers, |card| -price(card));
        first = first.or(Some(moves::cover(card, target)));
        (left, open) = (left.without(card), open.without(target));
    }
    let spends_high_trump =
        ((hand - left) & trumps).last().is_some_and(|card| card.rank() >= Rank::TEN);
    let cheap_to_take = state.stock.len() > LONG_STOCK && state.table.len() <= SMALL_BOUT;
    first.filter(|_| !(spends_high_trump && cheap_to_take))
}
