//! Rules of thumb where there are bids: bid what the hand is worth, and play to take just that. A
//! nil comes before a contract: duck for one's own, cover partner's, and set an opponent's.

use cardcore::cards::{Card, CardSet, best_by};
use cardcore::game::{Move, MoveSet, Seat, SeatSet};
use cardcore::tricks::tactics::TrickContext;

use super::appraisal::Appraiser;
use crate::trick_game::{BIDS, SEATS, Scoring, State, TrickGame};

/// The opponents are worth trying to set if they can spare no more tricks than this.
const FEW_TO_SPARE: i32 = 2;

/// Of the tricks by which earlier bids fall short of a fair share, a hand expects this part.
const SHARE_OF_UNCLAIMED: f32 = 0.2;

impl TrickGame {
    pub(super) fn suggest_bid(&self, state: &State, seat: Seat) -> Move {
        let mut best = (Move(BIDS), f32::NEG_INFINITY);
        self.weigh_bids(state, seat, |mv, worth| {
            if worth > best.1 {
                best = (mv, worth);
            }
        });
        best.0
    }

    /// Visits each legal bid with its expected score, if the hand's tricks fall about their estimate.
    pub(super) fn weigh_bids(&self, state: &State, seat: Seat, mut visit: impl FnMut(Move, f32)) {
        let appraiser = Appraiser::new(self, state);
        let hand = state.play.hand(seat);
        let tricks = f32::from(state.bids.tricks);
        let fair = tricks / state.playing.len() as f32;
        let earlier = state.playing.iter().filter_map(|other| state.bids.of(other));
        let unclaimed: f32 = earlier.map(|bid| fair - f32::from(bid)).sum();
        // A side bids low for safety, so that promises nothing. If it did, a search would learn to
        // underbid and tempt the others.
        let unclaimed = if self.options.teams { unclaimed.min(0.0) } else { unclaimed };
        let estimate = (appraiser.tricks(hand) + SHARE_OF_UNCLAIMED * unclaimed).clamp(0.0, tricks);
        // One partner's spare trick makes up for the other's lost one.
        let variance = (0.1 + 0.06 * tricks) / self.side(seat).len() as f32;
        let odds = |taken: u8| bell((f32::from(taken) - estimate).powi(2) / variance);
        let nearest = estimate as u8;
        let likely = nearest.saturating_sub(2)..=(nearest + 3).min(state.bids.tricks);
        let total: f32 = likely.clone().map(odds).sum();
        let points = &self.options.bid_points;
        let is_partner_nil = self.side(seat).iter().any(|other| state.bids.of(other) == Some(0));
        let worth = |bid: u8| {
            if bid == 0 && self.plays_for_nil() {
                // Two partners cannot both be covered.
                let chance = appraiser.nil_chance(hand) * if is_partner_nil { 0.5 } else { 1.0 };
                let scores = |taken| self.worth_of(0, taken) + self.gain(points.for_nil(0, taken));
                return chance * scores(0) + (1.0 - chance) * scores(nearest.max(1));
            }
            likely.clone().map(|taken| odds(taken) * self.worth_of(bid, taken)).sum::<f32>() / total
        };
        self.legal_bids(state, seat).for_each(|mv| visit(mv, worth((mv.0 - BIDS) as u8)));
    }

    /// A card for the seat on turn, who has a choice.
    #[inline(always)]
    pub(super) fn play_for_contract(
        &self,
        state: &State,
        seat: Seat,
        context: &TrickContext,
    ) -> Card {
        let trick = context.trick;
        let side = self.side(seat);
        let nils = self.live_nils(state);
        let to_play = state.playing.len() - 1 - trick.played();
        if nils.contains(seat) {
            return TrickContext { opponents_left: to_play, ..*context }.play_to_lose();
        }
        let winner = (trick.played() > 0).then(|| trick.winner());
        if !nils.is_empty() {
            let behind: SeatSet = state.playing.clockwise_from(seat).take(to_play + 1).collect();
            let in_danger = nils & (behind | winner.into_iter().collect());
            if !(in_danger & side).is_empty() {
                return cover(context, !(nils & side & behind).is_empty());
            }
            let has_tricks_to_spare = 2 * self.needed(state, seat) <= context.hand.len() as i32;
            let is_nil_winning = winner.is_some_and(|winner| nils.contains(winner));
            if is_nil_winning || !in_danger.is_empty() && has_tricks_to_spare {
                return context.play_to_lose();
            }
        }
        if !self.wants_trick(state, seat, context) {
            context.play_to_lose()
        } else if winner.is_some_and(|winner| side.contains(winner)) {
            context.play_under_partner()
        } else {
            context.play_to_win()
        }
    }

    /// Whether a bid of nothing has a reward or a penalty of its own, worth more than a trick.
    #[inline(always)]
    pub(super) fn plays_for_nil(&self) -> bool {
        let points = &self.options.bid_points;
        self.gain(i32::from(points.nil) - i32::from(points.failed_nil))
            > self.gain(points.made.into()).max(0.0)
    }

    /// The seats that have bid nil and have yet to take a trick.
    #[inline(always)]
    fn live_nils(&self, state: &State) -> SeatSet {
        if !self.plays_for_nil() {
            return SeatSet::EMPTY;
        }
        let is_clean = |seat: &Seat| state.play.tricks[seat.index() % SEATS] == 0;
        state
            .playing
            .iter()
            .filter(|&seat| state.bids.of(seat) == Some(0))
            .filter(is_clean)
            .collect()
    }

    /// The tricks by which a seat's side is still short of its contract; negative if it is over.
    #[inline(always)]
    fn needed(&self, state: &State, seat: Seat) -> i32 {
        i32::from(state.bids.contract(self.side(seat)))
            - i32::from(self.tricks_of_side(state, seat))
    }

    #[inline(always)]
    fn wants_trick(&self, state: &State, seat: Seat, context: &TrickContext) -> bool {
        let contract = state.bids.contract(self.side(seat));
        let is_top = |&card: &Card| !context.unseen.meets(context.ranking.above(card));
        let sure = (context.hand & context.ranking.trumps).into_iter().filter(is_top).count() as u8;
        // The top trumps will take their tricks in any case.
        let taken = self.tricks_of_side(state, seat) + sure;
        let left = context.hand.len() as i32;
        let aim = if taken < contract { contract } else { taken + 1 };
        let rivals_need = self.needed(state, state.after(seat));
        let may_set = self.options.teams
            && self.options.bid_points.set != 0
            && rivals_need > 0
            && (0..=FEW_TO_SPARE).contains(&(left - rivals_need));
        may_set || self.worth_of(contract, aim) > self.worth_of(contract, taken)
    }

    /// What so many tricks are worth. In a match, each bag bears its share of the penalty.
    #[inline(always)]
    pub(super) fn worth_of(&self, contract: u8, taken: u8) -> f32 {
        let points = &self.options.bid_points;
        let for_tricks = i32::from(self.options.trick_points) * i32::from(taken);
        let bags = f32::from(taken.saturating_sub(contract));
        self.gain(points.for_contract(contract, taken) + for_tricks) + bags * self.worth_of_a_bag()
    }

    /// Nothing in a single deal, where bags are not carried on.
    #[inline(always)]
    pub fn worth_of_a_bag(&self) -> f32 {
        let points = &self.options.bid_points;
        match self.options.carried {
            Some(_) => self.gain(points.bag_penalty.into()) / f32::from(points.bag_limit),
            None => 0.0,
        }
    }

    /// Points, with the sign that makes more of them better.
    #[inline(always)]
    fn gain(&self, points: i32) -> f32 {
        (if self.options.scoring == Scoring::Fewest { -points } else { points }) as f32
    }
}

/// About `exp(-squared / 2)`, by arithmetic that gives the same bits on every machine.
pub(super) fn bell(squared: f32) -> f32 {
    let root = 1.0 + squared / 16.0;
    let fourth = (root * root) * (root * root);
    1.0 / (fourth * fourth)
}

/// Keeps partner from taking the trick: high if he `is_behind`, and otherwise just over his card.
#[inline(always)]
fn cover(context: &TrickContext, is_behind: bool) -> Card {
    let plain = |cards: CardSet| (cards - context.ranking.trumps).or_if_empty(cards);
    let fewest_above = |card| -((context.unseen & context.ranking.above(card)).len() as i32);
    if context.trick.played() == 0 {
        return best_by(plain(context.legal), fewest_above);
    }
    let winners = context.winners();
    if is_behind && winners.meets(context.trick.led) {
        best_by(winners & context.trick.led, fewest_above)
    } else {
        context.cheapest(winners.or_if_empty(context.legal))
    }
}
