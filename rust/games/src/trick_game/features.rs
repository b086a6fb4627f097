//! What the networks see of a trick game.

use arrayvec::ArrayVec;
use cardcore::cards::{Card, CardSet};
use cardcore::game::{Board, Game, Move, MoveVec, Seat};
use cardcore::table::{MatchContext, Table};
use cardcore::tricks::tactics::has_equal;
use cardcore_search::learned::features::Inputs;
use cardcore_search::learned::{Abstraction, CLUES, Scene};

use super::{BIDS, PASS, Scoring, Stage, State, TrickGame};
use crate::common::trick_features::{Choice, NAME, Task, TrickTable};

impl TrickGame {
    /// Whether a higher card of the hand does just as well as this one.
    fn has_equal(&self, state: &State, seat: Seat, card: Card) -> bool {
        let hand = state.play.hand(seat);
        let turned: CardSet = state.undealt.turned.into_iter().collect();
        let in_play = (self.deck - turned - state.play.gone()) | state.play.trick.cards;
        has_equal(card, hand, in_play, self.ranking(state), &self.card_points)
    }

    pub(super) fn table<'a>(&'a self, board: &'a dyn Board, sees_all: bool) -> TrickTable<'a> {
        let state = Self::state(board);
        let options = &self.options;
        let players = options.players;
        let to_deal =
            if state.parts_left > 0 && sees_all { usize::from(options.hand) * players } else { 0 };
        let mut standing = [0; 8];
        if !self.counters.is_empty() {
            // Where a payoff is the points, those already taken change no choice.
            for seat in Seat::all(players).filter(|_| options.scoring == Scoring::Winner) {
                standing[seat.index()] =
                    (8 * self.points_of_seat(state, seat).abs() / self.all_points) as u8;
            }
        }
        TrickTable {
            turned: state.undealt.turned.into_iter().collect(),
            counters: self.counters,
            task: match state.stage {
                Stage::Bid => Task::Bid,
                Stage::Play | Stage::Over => Task::Play,
                _ => Task::Part,
            },
            bids: self.has_bids().then_some(&state.bids),
            has_teams: options.teams,
            first: if to_deal > 0 { state.eldest } else { state.first },
            pot: ((40 * self.points_of(state.play.trick.cards).abs() + self.all_points - 1)
                / self.all_points) as usize,
            standing,
            facts: [
                state.parts_left.into(),
                state.unbroken.is_empty().into(),
                options.halves_apart.into(),
                state.trump_leads_left.into(),
                state.playing.len() - 1,
                usize::from(matches!(state.stage, Stage::Return))
                    + 2 * usize::from(matches!(state.stage, Stage::Exchange)),
            ],
            to_deal: &state.undealt.stock()[..to_deal.min(state.undealt.stock().len())],
            ..TrickTable::new(&state.play, players, self.deck, self.ranking(state), state.trump)
        }
    }
}

impl Abstraction for TrickGame {
    fn name(&self) -> &'static str {
        NAME
    }

    fn candidates(&self, board: &dyn Board, seat: Seat) -> MoveVec {
        let mut moves = board.legal_moves(seat);
        let state = Self::state(board);
        moves.retain(|mv| state.stage != Stage::Play || !self.has_equal(state, seat, mv.card()));
        moves
    }

    fn representative(&self, board: &dyn Board, seat: Seat, mv: Move) -> Move {
        let state = Self::state(board);
        if state.stage != Stage::Play || !self.has_equal(state, seat, mv.card()) {
            return mv;
        }
        let ranking = self.ranking(state);
        let higher = (state.play.hand(seat) & ranking.above(mv.card())).into_iter();
        let next = higher.min_by_key(|&card| ranking.strength(card));
        next.map_or(mv, |card| self.representative(board, seat, Move::of(card)))
    }

    fn describe_choice(&self, scene: &Scene, moves: &[Move], inputs: &mut Inputs) {
        let is_bidding = Self::state(scene.board).stage == Stage::Bid;
        let choice = |&mv: &Move| match mv {
            _ if is_bidding => Choice::Bid((mv.0 - BIDS) as u8),
            PASS => Choice::Card(Card::BLACK_JOKER, 1),
            _ => Choice::Card(mv.card(), 0),
        };
        let choices: ArrayVec<_, 64> = moves.iter().map(choice).collect();
        self.table(scene.board, false).describe_choice(scene, &choices, inputs);
    }

    fn describe_world(&self, scene: &Scene, inputs: &mut Inputs) {
        self.table(scene.board, true).describe_world(scene, inputs);
    }

    fn describe_holding(&self, scene: &Scene, holder: Seat, card: Card, inputs: &mut Inputs) {
        self.table(scene.board, false).describe_holding(scene, holder, card, inputs);
    }

    fn clues(&self, board: &dyn Board, _: Seat, mv: Move) -> [CardSet; CLUES] {
        match Self::state(board).stage {
            Stage::Play => self.table(board, false).clues(mv.card()),
            _ => [CardSet::EMPTY; CLUES],
        }
    }

    fn starts_by_imitation(&self) -> bool {
        self.has_bids()
    }

    /// What the bags that are carried on will cost, against the table's mean.
    fn carried_worth(&self, table: &Table, board: &dyn Board, seat: Seat) -> f64 {
        let state = Self::state(board);
        let ends_match = |context: &MatchContext| {
            !context.winners(&table.rules.spec, &board.outcome().scores).is_empty()
        };
        if self.worth_of_a_bag() == 0.0
            || self.options.scoring == Scoring::Winner
            || table.context.as_deref().is_some_and(ends_match)
        {
            return 0.0;
        }
        let added = |seat| f64::from(self.bags(state, seat).1) - f64::from(self.carried(seat));
        let mean = state.playing.iter().map(added).sum::<f64>() / state.playing.len() as f64;
        f64::from(self.worth_of_a_bag()) * (added(seat) - mean)
    }
}
