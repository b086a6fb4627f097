//! Durak by rule of thumb: shed low plain cards, lead pairs, keep trumps until the stock is gone.

use super::Judgement;
use super::beating::{change_of_plan, cheapest, cover_all, lead_with_mates};
use crate::cards::{Card, CardSet, Rank, Rng};
use crate::game::{Game, Move, Seat};
use crate::games::beating::durak::{Durak, Phase, State};
use crate::games::beating::moves::{self, Moves, PASS};
use crate::games::common::{TAKE, covers_of};

/// What each further card of the rank adds to a lead, before and in the endgame of two players.
const PAIR_WORTH: [i32; 2] = [3, 6];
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
        let hand = state.held.hand(seat);
        if state.phase == Phase::Defend {
            let passed_on = pass_it_on(state, &self.legal(state, seat));
            passed_on.or_else(|| cover(state, hand)).unwrap_or(TAKE)
        } else if state.table.is_empty() {
            let usual = || lead(state, hand, self.deck() - hand - state.held.discard);
            Move::of(change_of_plan(&state.held, hand).unwrap_or_else(usual))
        } else {
            throw_in(state, hand).map_or(PASS, Move::of)
        }
    }
}

/// `elsewhere` is every card still in play that is not in the hand.
#[inline(always)]
fn lead(state: &State, hand: CardSet, elsewhere: CardSet) -> Card {
    let (trumps, endgame) =
        (state.held.trumps, state.held.stock.is_empty() && state.held.playing.len() == 2);
    let mut choices = hand;
    if endgame {
        // If one rank alone can be covered, lead the rest first and go out with that one.
        let weak: CardSet =
            hand.into_iter().filter(|&card| elsewhere.meets(covers_of(card, trumps))).collect();
        if weak == weak.lowest_rank() {
            choices = (hand - weak).or_if_empty(hand);
        }
    }
    lead_with_mates(choices, hand, trumps, CardSet::rank_of, PAIR_WORTH[usize::from(endgame)])
}

#[inline(always)]
fn throw_in(state: &State, hand: CardSet) -> Option<Card> {
    let nearly_out = if state.held.playing.len() == 2 { NEARLY_OUT } else { 1 };
    let spare = match (state.held.stock.is_empty(), state.phase) {
        (true, Phase::Take) if !(hand - state.ranks).is_empty() => hand - state.held.trumps,
        (true, _) if (hand - state.ranks).len() <= nearly_out => hand,
        // High cards are no burden to the one who picks them up.
        (false, Phase::Take) => {
            hand - state.held.trumps - CardSet::rank(Rank::KING) - CardSet::rank(Rank::ACE)
        }
        _ => hand - state.held.trumps,
    };
    cheapest(spare & state.ranks, state.held.trumps)
}

/// Shows a trump for nothing, or transfers with a plain card; with a trump only at the end.
#[inline(always)]
fn pass_it_on(state: &State, legal: &Moves) -> Option<Move> {
    let spare = if state.held.stock.is_empty() {
        legal.transfers
    } else {
        legal.transfers - state.held.trumps
    };
    legal.shows.first().map(moves::show).or(cheapest(spare, state.held.trumps).map(moves::transfer))
}

/// The first cover of a plan that covers everything, hardest card first, if it is worth it.
#[inline(always)]
fn cover(state: &State, hand: CardSet) -> Option<Move> {
    let trumps = state.held.trumps;
    let (first, spent) = cover_all(hand, state.open, trumps, state.ranks)?;
    let spends_high_trump = (spent & trumps).last().is_some_and(|card| card.rank() >= Rank::TEN);
    let cheap_to_take = state.held.stock.len() > LONG_STOCK && state.table.len() <= SMALL_BOUT;
    (!(spends_high_trump && cheap_to_take)).then_some(first)
}
