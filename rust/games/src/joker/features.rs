//! What the networks see of Joker.

use arrayvec::ArrayVec;
use cardcore::cards::{Card, CardSet};
use cardcore::game::{Board, Game, Move, MoveSet, MoveVec, Rules, Seat};
use cardcore_search::learned::features::Inputs;
use cardcore_search::learned::{Abstraction, CLUES, Scene};

use super::moves::Action;
use super::{Joker, Round, Stage, State};
use crate::common::trick_features::{Choice, NAME, Task, TrickTable};

impl Joker {
    /// The cards of the hand that touch a lower one, and so need no weighing.
    fn duplicates(&self, state: &State, seat: Seat) -> CardSet {
        if state.stage != Stage::Play || state.owes_highest {
            return CardSet::EMPTY;
        }
        let hand = state.play.hand(seat);
        let turned: CardSet = state.undealt.turned.into_iter().collect();
        let out = (CardSet::ALL - hand - turned - state.play.gone()) | state.play.trick.cards;
        let legal = CardSet::from(self.legal(state, seat).bits()) & hand;
        legal - TrickTable::distinct(legal, out, CardSet::JOKERS)
    }

    pub(super) fn table<'a>(&'a self, board: &'a dyn Board, sees_all: bool) -> TrickTable<'a> {
        let state = Self::state(board);
        let is_dark = self.is_dark(state) && !sees_all;
        let trump = state.trump.filter(|_| !is_dark);
        let round = self.options.round;
        TrickTable {
            turned: state.undealt.turned.into_iter().filter(|_| !is_dark).collect(),
            task: match state.stage {
                Stage::Bid if self.is_dark(state) => Task::BidBlind,
                Stage::Bid => Task::Bid,
                _ => Task::Play,
            },
            bids: round.has_bids().then_some(&state.bids),
            // With no bids, only the first trick differs from the next.
            counters: if round == Round::Misere { CardSet::JOKERS } else { CardSet::EMPTY },
            standing: state.play.tricks.map(|tricks| tricks.min(1)),
            first: state.first,
            facts: [
                round as usize,
                self.options.jokers as usize,
                state.owes_highest.into(),
                state.is_led_low().into(),
                0,
                0,
            ],
            ..TrickTable::new(
                &state.play,
                self.options.players,
                CardSet::ALL,
                self.rankings.with(trump),
                trump,
            )
        }
    }
}

impl Abstraction for Joker {
    fn name(&self) -> &'static str {
        NAME
    }

    fn candidates(&self, board: &dyn Board, seat: Seat) -> MoveVec {
        let duplicates = self.duplicates(Self::state(board), seat);
        let mut moves = board.legal_moves(seat);
        moves.retain(|mv| !duplicates.has(*mv));
        moves
    }

    fn representative(&self, board: &dyn Board, seat: Seat, mv: Move) -> Move {
        let state = Self::state(board);
        let duplicates = self.duplicates(state, seat);
        let lower = (state.play.hand(seat) - duplicates) & CardSet::below(mv.card());
        lower.last().filter(|_| duplicates.has(mv)).map_or(mv, Move::of)
    }

    fn describe_choice(&self, scene: &Scene, moves: &[Move], inputs: &mut Inputs) {
        let table = self.table(scene.board, false);
        let choice = |&mv: &Move| match mv.into() {
            Action::Card(card) => Choice::Card(card, 0),
            Action::Highest(joker) => Choice::Card(joker, 1),
            Action::Low(joker) => Choice::Card(joker, 2),
            Action::LowLead(joker, suit) => {
                let suit = CardSet::suit(suit);
                let out = (suit - table.gone - table.hands[scene.seat.index()]).len();
                Choice::Card(joker, if suit == table.ranking.trumps { 3 } else { 4 + out / 4 })
            }
            Action::Bid(bid) => Choice::Bid(bid),
        };
        let choices: ArrayVec<_, 64> = moves.iter().map(choice).collect();
        table.describe_choice(scene, &choices, inputs);
    }

    fn describe_world(&self, scene: &Scene, inputs: &mut Inputs) {
        self.table(scene.board, true).describe_world(scene, inputs);
    }

    fn describe_holding(&self, scene: &Scene, holder: Seat, card: Card, inputs: &mut Inputs) {
        self.table(scene.board, false).describe_holding(scene, holder, card, inputs);
    }

    fn clues(&self, board: &dyn Board, _: Seat, mv: Move) -> [CardSet; CLUES] {
        match mv.into() {
            Action::Card(card) if !Self::state(board).owes_highest => {
                self.table(board, false).clues(card)
            }
            _ => [CardSet::EMPTY; CLUES],
        }
    }
}
