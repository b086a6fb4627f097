//! What the networks see of Hearts.

use arrayvec::ArrayVec;
use cardcore::cards::{Card, CardSet, Suit};
use cardcore::game::{Board, Game, Move, MoveVec, Rules, Seat};
use cardcore_search::learned::features::{Inputs, bucket};
use cardcore_search::learned::{Abstraction, CLUES, Scene};

use super::{HEARTS, Hearts, JACK, PENALTIES, PLAYERS, Phase, QUEEN, State, penalty};
use crate::common::trick_features::{Choice, NAME, Task, TrickTable, moves_of};

impl Hearts {
    /// The jack of diamonds, where it counts.
    #[inline(always)]
    pub(super) fn prize(&self) -> CardSet {
        if self.jack_of_diamonds { CardSet::only(JACK) } else { CardSet::EMPTY }
    }

    #[inline(always)]
    fn distinct(&self, state: &State, seat: Seat) -> CardSet {
        let legal = self.legal(state, seat);
        if state.phase == Phase::Passing {
            return legal;
        }
        let out = (state.play.held() - state.play.hand(seat)) | state.play.trick.cards;
        TrickTable::distinct(legal, out, self.prize().with(QUEEN))
    }

    pub(super) fn table<'a>(&'a self, board: &'a dyn Board, seat: Seat) -> TrickTable<'a> {
        let state = Self::state(board);
        let play = &state.play;
        let diamonds =
            if self.jack_of_diamonds { CardSet::suit(Suit::Diamonds) } else { CardSet::EMPTY };
        let scorers = play.taken.iter().filter(|taken| taken.meets(PENALTIES)).count();
        let pot = play.trick.cards;
        let mut standing = [0; 8];
        for (to, &taken) in standing.iter_mut().zip(&play.taken) {
            *to = bucket(penalty(taken) as usize, [1, 3, 6, 13, 15, 18, 22]).value as u8;
        }
        TrickTable {
            roles: [HEARTS | diamonds, CardSet::suit(Suit::Spades) | diamonds],
            counters: PENALTIES | self.prize(),
            task: if state.phase == Phase::Passing { Task::Part } else { Task::Play },
            first: seat,
            pot: (pot & HEARTS).len()
                + 4 * usize::from(pot.contains(QUEEN))
                + 8 * usize::from(pot.meets(self.prize())),
            standing,
            facts: [
                if state.phase == Phase::Passing { self.passing as usize } else { 0 },
                self.moon as usize,
                // Who can still shoot the moon: anyone, one seat, or no one.
                scorers.min(2) + 3 * usize::from(self.jack_of_diamonds),
                usize::from(state.unbroken.is_empty()) + 2 * usize::from(self.queen_breaks_hearts),
                usize::from(state.phase == Phase::FirstTrick && self.clean_first_trick),
                state.passed[seat.index() % PLAYERS].len(),
            ],
            ..TrickTable::new(play, PLAYERS, CardSet::ALL - CardSet::JOKERS, &self.ranking, None)
        }
    }
}

impl Abstraction for Hearts {
    fn name(&self) -> &'static str {
        NAME
    }

    fn candidates(&self, board: &dyn Board, seat: Seat) -> MoveVec {
        moves_of(self.distinct(Self::state(board), seat))
    }

    fn representative(&self, board: &dyn Board, seat: Seat, mv: Move) -> Move {
        let cards = self.distinct(Self::state(board), seat);
        (cards & CardSet::below(mv.card()).with(mv.card())).last().map_or(mv, Move::of)
    }

    fn describe_choice(&self, scene: &Scene, moves: &[Move], inputs: &mut Inputs) {
        let choices: ArrayVec<_, { Card::COUNT }> =
            moves.iter().map(|mv| Choice::Card(mv.card(), 0)).collect();
        self.table(scene.board, scene.seat).describe_choice(scene, &choices, inputs);
    }

    /// During the pass, the cards that are on their way count as already there.
    fn describe_world(&self, scene: &Scene, inputs: &mut Inputs) {
        let state = Self::state(scene.board);
        let mut hands = state.play.hands;
        for giver in Seat::all(PLAYERS) {
            hands[giver.plus(self.passing as usize, PLAYERS).index()] |=
                state.passed[giver.index()];
        }
        let mut table = TrickTable { hands: &hands, ..self.table(scene.board, scene.seat) };
        table.first = if state.phase == Phase::Passing { state.eldest } else { table.first };
        table.describe_world(scene, inputs);
    }

    fn describe_holding(&self, scene: &Scene, holder: Seat, card: Card, inputs: &mut Inputs) {
        self.table(scene.board, scene.seat).describe_holding(scene, holder, card, inputs);
    }

    fn take_back_secrets(&self, board: &mut dyn Board, seat: Seat) -> bool {
        let state = Self::state_mut(board);
        for other in Seat::all(PLAYERS).filter(|&other| other != seat) {
            *state.play.hand_mut(other) |= std::mem::take(&mut state.passed[other.index()]);
        }
        state.phase == Phase::Passing
    }

    fn clues(&self, board: &dyn Board, seat: Seat, mv: Move) -> [CardSet; CLUES] {
        self.table(board, seat).clues(mv.card())
    }
}
