//! The hidden cards that a belief may move.

use std::ops::Range;

use cardcore::cards::{CardList, CardSet};
use cardcore::game::Zone;

use super::abstraction::Scene;

/// The cards that a seat cannot place, where they lie in one world.
#[derive(Clone, Default)]
pub struct Unplaced {
    /// Each hidden zone, its part of `cards`, and the cards that it is known to lack.
    pub zones: Vec<(Zone, Range<usize>, CardSet)>,
    /// The cards of those zones, one after another.
    pub cards: CardList,
    /// The places in `cards` of those that the seat cannot place, each with its zone's index.
    pub movable: Vec<(u8, u8)>,
}

impl Unplaced {
    /// Lists those of the scene's board.
    pub fn find(&mut self, Scene { table, board, recall, seat, .. }: &Scene) {
        let placed = recall.known.iter().fold(recall.given[seat.index()], |all, &it| all | it);
        self.zones.clear();
        self.cards.clear();
        self.movable.clear();
        for &zone in table.rules.spec.zones.iter().filter(|zone| !zone.is_open_to(Some(*seat))) {
            let start = self.cards.len();
            self.cards.extend(board.cards_in(zone));
            let span = start..self.cards.len();
            let movable = span.clone().filter(|&at| !placed.contains(self.cards[at]));
            self.movable.extend(movable.map(|at| (at as u8, self.zones.len() as u8)));
            let lacks = match zone {
                Zone::Hand(holder) => recall.lacks[holder.index()],
                _ => CardSet::EMPTY,
            };
            self.zones.extend((!span.is_empty()).then_some((zone, span, lacks)));
        }
    }
}
