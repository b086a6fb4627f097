//! The scores of a deal that a side concedes.

use cardcore::cards::CardSet;
use cardcore::game::{Outcome, Seat, SeatSet};

use super::{Scoring, State, TrickGame};

impl TrickGame {
    /// The side gets the worst score that the deal allows. The others keep what they have taken,
    /// share all else that is worth having, and get the best that their bids still can.
    pub(super) fn forfeit(&self, state: &State, seat: Seat) -> Outcome {
        let players = self.options.players;
        let good = if self.options.scoring == Scoring::Fewest { -1 } else { 1 };
        let others: SeatSet =
            Seat::all(players).filter(|&it| !self.side(seat).contains(it)).collect();
        let left = self.tricks_left(state);
        let all = left + state.play.tricks.iter().sum::<u8>();
        // What these cards and tricks are worth, counting only those that are, or are not, wanted.
        let worth = |cards: CardSet, tricks: u8, is_wanted: bool| -> i32 {
            let points = cards.into_iter().map(|card| self.card_points[card.index()]);
            (points.chain([i32::from(self.options.trick_points) * i32::from(tricks)]))
                .filter(|points| (good * points > 0) == is_wanted)
                .sum()
        };
        let taken: CardSet = others.iter().flat_map(|it| state.play.taken[it.index()]).collect();
        let spare = worth(self.deck - taken, left + self.tricks_of_side(state, seat), true);
        let sides = if self.options.teams { 1 } else { players as i32 - 1 };
        let score = |other: Seat| {
            if !others.contains(other) {
                let for_bids = self.worst_for_bids(all, good);
                return worth(self.deck, all, false) + for_bids;
            }
            let for_bids = self.best_for_bids(state, other, left, good);
            self.points_of_side(state, other) + spare / sides + for_bids
        };
        Outcome::forfeited(Seat::all(players).map(score).collect(), self.side(seat), good < 0)
    }

    /// The trick on the table is one of them.
    fn tricks_left(&self, state: &State) -> u8 {
        let held = state.playing.iter().map(|seat| state.play.hand(seat).len());
        // The dealer may hold one more, until he discards.
        let in_hand = held.max().unwrap_or(0).min(self.options.hand.into());
        in_hand as u8 + state.parts_left * self.options.hand
    }

    fn worst_for_bids(&self, tricks: u8, good: i32) -> i32 {
        let points = &self.options.bid_points;
        let score = |bid, taken| points.for_contract(bid, taken) + points.for_nil(bid, taken);
        let scores = (0..=tricks).flat_map(|bid| (0..=tricks).map(move |taken| score(bid, taken)));
        scores.filter(|_| self.has_bids()).min_by_key(|score| good * score).unwrap_or(0)
    }

    /// Bags are left as they were, and a seat that has not bid adds nothing.
    fn best_for_bids(&self, state: &State, seat: Seat, left: u8, good: i32) -> i32 {
        let points = &self.options.bid_points;
        let side = self.side(seat);
        let bids = || side.iter().filter_map(|it| Some((state.bids.of(it)?, it)));
        let nils: i32 =
            bids().map(|(bid, it)| points.for_nil(bid, state.play.tricks[it.index()])).sum();
        let contract = state.bids.contract(side);
        let taken = self.tricks_of_side(state, seat);
        let reachable = taken..=contract.clamp(taken, taken + left);
        let scores = reachable.map(|taken| points.for_contract(contract, taken) + nils);
        scores.filter(|_| bids().count() > 0).max_by_key(|score| good * score).unwrap_or(0)
    }
}
