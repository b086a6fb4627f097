//! Translates the solver's steps into the game's moves.

use cardcore::cards::Card;
use cardcore::game::{Move, Rules, Silent};

use super::node::{Bit, Node, UNKNOWN, bits, card_at, home_of};
use super::step::Step;
use crate::klondike::{COLUMNS, Klondike, State, builds_on, to_column, to_foundation};
use crate::patience::{PLAYER, TURN_MORE};

/// Plays steps on a copy of the state, and records the moves that they take.
pub struct MoveBuilder<'a> {
    game: &'a Klondike,
    state: State,
    pub moves: Vec<Move>,
}

impl<'a> MoveBuilder<'a> {
    pub fn new(game: &'a Klondike, state: &State, steps: &[Step]) -> Self {
        let mut builder = Self { game, state: *state, moves: Vec::new() };
        steps.iter().for_each(|&step| builder.take(step));
        builder
    }

    /// The moves, followed by the shuttles that send home every card that could come back.
    pub fn finish(self) -> Vec<Move> {
        let home = Node::of(&self.state, 0).canonical().home;
        self.shuttled_to(home)
    }

    /// The moves, followed by the shuttles that leave exactly `home` on the foundations.
    pub fn shuttled_to(mut self, home: u64) -> Vec<Move> {
        self.shuttle_to(home);
        self.moves
    }

    fn take(&mut self, step: Step) {
        self.shuttle_to(step.home);
        if step.card == UNKNOWN {
            return self.make(TURN_MORE);
        }
        let card = card_at(step.card);
        let is_in_talon = self.state.talon.cards().contains(&card);
        while is_in_talon && self.state.talon.waste().last() != Some(&card) {
            self.make(TURN_MORE);
        }
        if step.to_home { self.send_home(card) } else { self.place(card) }
    }

    fn shuttle_to(&mut self, home: u64) {
        if home == home_of(&self.state) {
            return;
        }
        let mut node = Node::of(&self.state, 0);
        // Direct moves come first: near the end, a search of dozens of shuttles would be long.
        while let Some(card) = bits(node.shuttles() & (node.home ^ home)).next() {
            self.shuttle(&mut node, card);
        }
        if node.home == home {
            return;
        }
        // A card has to move away from its goal, to let another by.
        // Breadth-first search backwards from the goal: each state, and the card to move from it.
        let mut found = vec![(home, UNKNOWN)];
        let next = |found: &[(u64, Bit)], home| found.iter().find(|it| it.0 == home).map(|it| it.1);
        let mut searched = 0;
        while let Some(&(later, _)) = found.get(searched)
            && next(&found, node.home).is_none()
        {
            for card in bits(node.with_home(later).shuttles()) {
                if next(&found, later ^ 1 << card).is_none() {
                    found.push((later ^ 1 << card, card));
                }
            }
            searched += 1;
        }
        while let Some(card) = next(&found, node.home).filter(|&card| card != UNKNOWN) {
            self.shuttle(&mut node, card);
        }
    }

    fn shuttle(&mut self, node: &mut Node, card: Bit) {
        if node.home >> card & 1 == 0 {
            self.send_home(card_at(card))
        } else {
            self.place(card_at(card))
        }
        *node = node.with_home(node.home ^ 1 << card);
    }

    fn make(&mut self, mv: Move) {
        self.game.play(&mut self.state, PLAYER, mv, &mut Silent);
        self.moves.push(mv);
    }

    fn place(&mut self, card: Card) {
        let room =
            (0..COLUMNS).find(|&column| builds_on(self.state.tableau.top(column)).contains(card));
        self.make(to_column(card, room.expect("a step is offered only where there is room")));
    }

    /// Moves a card to its foundation. Any run on it first crosses to the card's neighbour.
    fn send_home(&mut self, card: Card) {
        if let Some((column, count @ 2..)) = self.state.run_of(card) {
            let run = self.state.tableau.face_up(column);
            self.place(run[run.len() + 1 - count]);
        }
        self.make(to_foundation(card));
    }
}
