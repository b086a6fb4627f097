//! A tensor being written: named planes, one after another, with seats counted from the viewer.

use super::{Seat, SeatSet};
use crate::cards::{Card, CardSet};

/// The number that is written as one half.
const HALF: f32 = 10.0;

/// The bits of each number below 16, lowest first.
const FOUR_BITS: [[f32; 4]; 16] = {
    let (mut table, mut place) = ([[0.0; 4]; 16], 0);
    while place < 64 {
        table[place / 4][place % 4] = ((place / 4) >> (place % 4) & 1) as f32;
        place += 1;
    }
    table
};

/// A part of a tensor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plane {
    pub name: &'static str,
    pub shape: Vec<usize>,
}

/// The two axes that most planes have.
pub struct Axes {
    pub players: usize,
    /// With several decks, each copy of a card has a column.
    pub cards: usize,
    /// By card, the column of its first copy.
    columns: [u8; 64],
    deck: CardSet,
    /// Each run of the deck's cards, and how far down it shifts to reach its columns.
    runs: Vec<(u64, usize)>,
}

impl Axes {
    /// `cards` is one sorted deck after another.
    pub fn new(players: usize, cards: &[Card]) -> Self {
        let (deck, mut columns) = (CardSet::from(cards), [0; 64]);
        deck.into_iter().zip(0..).for_each(|(card, column)| columns[card.index()] = column);
        let mut runs: Vec<(u64, usize)> = Vec::new();
        for (column, card) in deck.into_iter().enumerate() {
            match runs.last_mut() {
                Some((run, shift)) if *shift == card.index() - column => *run |= 1 << card.index(),
                _ => runs.push((1 << card.index(), card.index() - column)),
            }
        }
        Self { players, cards: cards.len(), columns, deck, runs }
    }

    pub fn deck(&self) -> CardSet {
        self.deck
    }

    #[inline]
    pub fn column(&self, card: Card) -> usize {
        self.columns[card.index() & 63].into()
    }

    /// Adds `value` for each of `cards` to the row of cards that starts here. It goes four columns
    /// at a time, so that no branch depends on the cards.
    #[inline]
    pub fn mark(&self, row: &mut [f32], cards: CardSet, value: f32) {
        let shifted = |&(run, shift): &(u64, usize)| (cards.bits() & run) >> shift;
        let mut columns = self.runs.iter().map(shifted).fold(0, |all, run| all | run);
        let (fours, rest) = row[..self.cards].as_chunks_mut::<4>();
        for four in fours {
            let marks = &FOUR_BITS[columns as usize % 16];
            *four = std::array::from_fn(|bit| four[bit] + marks[bit] * value);
            columns >>= 4;
        }
        rest.iter_mut()
            .zip(FOUR_BITS[columns as usize % 16])
            .for_each(|(to, bit)| *to += bit * value);
    }
}

/// Every value is from -1 to 1. A game must write the same planes in every position, and in every
/// deal of a match.
pub struct Planes<'a> {
    pub axes: &'a Axes,
    viewer: Seat,
    /// What is still to be written, all zeros.
    rest: &'a mut [f32],
    listed: Option<&'a mut Vec<Plane>>,
}

impl<'a> Planes<'a> {
    /// Each plane is also noted in `listed`, if that is given.
    pub fn new(
        axes: &'a Axes,
        viewer: Seat,
        tensor: &'a mut [f32],
        listed: Option<&'a mut Vec<Plane>>,
    ) -> Self {
        tensor.fill(0.0);
        Self { axes, viewer, rest: tensor, listed }
    }

    /// The next plane, to be filled in by the caller.
    #[inline]
    pub fn blank(&mut self, name: &'static str, shape: &[usize]) -> &'a mut [f32] {
        if let Some(listed) = &mut self.listed {
            note(listed, name, shape);
        }
        let (plane, rest) = std::mem::take(&mut self.rest).split_at_mut(shape.iter().product());
        self.rest = rest;
        plane
    }

    /// How many places to the viewer's left a seat is.
    #[inline]
    pub fn row(&self, seat: Seat) -> usize {
        let wraps = usize::from(seat < self.viewer);
        seat.index() + wraps * self.axes.players - self.viewer.index()
    }

    pub fn cards(&mut self, name: &'static str, cards: CardSet) {
        let plane = self.blank(name, &[self.axes.cards]);
        if !cards.is_empty() {
            self.axes.mark(plane, cards, 1.0);
        }
    }

    pub fn cards_by_seat(&mut self, name: &'static str, cards: &[CardSet]) {
        let Axes { players, cards: width, .. } = *self.axes;
        let plane = self.blank(name, &[players, width]);
        for (seat, &cards) in Seat::all(players).zip(cards) {
            self.axes.mark(&mut plane[self.row(seat) * width..], cards, 1.0);
        }
    }

    pub fn seats(&mut self, name: &'static str, seats: SeatSet) {
        let plane = self.blank(name, &[self.axes.players]);
        seats.iter().for_each(|seat| plane[self.row(seat)] = 1.0);
    }

    pub fn seat(&mut self, name: &'static str, seat: Option<Seat>) {
        self.choice(name, seat.map_or(usize::MAX, |seat| self.row(seat)), self.axes.players);
    }

    /// One of so many choices. Any past the last, such as a phase that means "over", is left blank.
    pub fn choice(&mut self, name: &'static str, chosen: usize, choices: usize) {
        if let Some(value) = self.blank(name, &[choices]).get_mut(chosen) {
            *value = 1.0;
        }
    }

    pub fn flag(&mut self, name: &'static str, is_set: bool) {
        self.blank(name, &[1])[0] = is_set.into();
    }

    pub fn number(&mut self, name: &'static str, number: usize) {
        self.blank(name, &[1])[0] = squashed(number as f32);
    }

    /// A number for each seat.
    #[inline]
    pub fn numbers(&mut self, name: &'static str, number: impl Fn(usize) -> i32) {
        let plane = self.blank(name, &[self.axes.players]);
        for seat in Seat::all(self.axes.players) {
            plane[self.row(seat)] = squashed(number(seat.index()) as f32);
        }
    }
}

#[cold]
fn note(listed: &mut Vec<Plane>, name: &'static str, shape: &[usize]) {
    listed.push(Plane { name, shape: shape.into() });
}

/// Any number as one between -1 and 1, with the small ones kept well apart.
#[inline]
pub fn squashed(number: f32) -> f32 {
    number / (number.abs() + HALF)
}
