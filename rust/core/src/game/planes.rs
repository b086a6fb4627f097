//! A tensor being written: named planes, one after another, with seats counted from the viewer.

use super::{Cell, Seat, SeatSet};
use crate::cards::{Card, CardSet};

/// The number that [`squashed`] maps to one half.
const HALF: f32 = 10.0;

/// The name and shape of one part of a tensor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plane {
    /// The name that users look it up by.
    pub name: &'static str,
    /// Its dimensions, outermost first.
    pub shape: Vec<usize>,
}

/// The two axes that most planes have.
pub struct Axes {
    /// The length of the axis of seats.
    pub players: usize,
    /// The length of the axis of cards. With several decks, each copy of a card has a column.
    pub cards: usize,
    /// By card, the column of its first copy.
    columns: [u8; 64],
    /// The different cards.
    pub deck: CardSet,
    /// Each run of consecutive cards in the deck, and the shift that takes its bits to its columns.
    runs: Vec<(u64, usize)>,
    /// For each viewer and seat, how many places to the left it is.
    rows: [[u8; 16]; 16],
}

impl Axes {
    /// The axes of a game. `cards` is one sorted deck after another.
    pub fn new(players: usize, cards: &[Card]) -> Self {
        let deck = CardSet::from(cards);
        let mut columns = [0; 64];
        deck.into_iter().zip(0..).for_each(|(card, column)| columns[card.index()] = column);
        let mut runs: Vec<(u64, usize)> = Vec::new();
        for (column, card) in deck.into_iter().enumerate() {
            match runs.last_mut() {
                Some((run, shift)) if *shift == card.index() - column => *run |= 1 << card.index(),
                _ => runs.push((1 << card.index(), card.index() - column)),
            }
        }
        let left = |viewer: usize, seat| ((seat + players - viewer % players) % players) as u8;
        let rows = std::array::from_fn(|viewer| std::array::from_fn(|seat| left(viewer, seat)));
        Self { players, cards: cards.len(), columns, deck, runs, rows }
    }

    /// The column of a card's first copy.
    #[inline]
    pub fn column(&self, card: Card) -> usize {
        self.columns[card.index() & 63].into()
    }

    /// Writes `value` in the columns of `cards`, and 0 in the others.
    #[inline(always)]
    pub fn mark<T: Cell>(&self, row: &mut [T], cards: CardSet, value: f32) {
        let shifted = |&(run, shift): &(u64, usize)| (cards.bits() & run) >> shift;
        let columns = match self.runs[..] {
            [ref whole] => shifted(whole),
            ref runs => runs.iter().map(shifted).fold(0, |all, run| all | run),
        };
        T::mark(&mut row[..self.cards], columns, value);
    }
}

/// Writes a tensor, plane by plane. Every value is from -1 to 1. A game must write the same planes
/// in every position, and in every deal of a match.
pub struct Planes<'a, T = f32> {
    /// The seats and cards that planes run over.
    pub axes: &'a Axes,
    /// The row of each seat.
    rows: &'a [u8; 16],
    /// What is still to be written, all zeros.
    rest: &'a mut [T],
    listed: Option<&'a mut Vec<Plane>>,
}

impl<'a, T: Cell> Planes<'a, T> {
    /// Starts to write into `tensor`, which must be all zeros. Each plane is also added to
    /// `listed`.
    #[inline]
    pub fn new(
        axes: &'a Axes,
        viewer: Seat,
        tensor: &'a mut [T],
        listed: Option<&'a mut Vec<Plane>>,
    ) -> Self {
        Self { axes, rows: &axes.rows[viewer.index()], rest: tensor, listed }
    }

    /// The next plane, to be filled in by the caller.
    #[inline]
    pub fn blank(&mut self, name: &'static str, shape: &[usize]) -> &'a mut [T] {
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
        self.rows[seat.index() % 16].into()
    }

    /// A plane with a 1 for each of these cards.
    #[inline]
    pub fn cards(&mut self, name: &'static str, cards: CardSet) {
        let plane = self.blank(name, &[self.axes.cards]);
        if !cards.is_empty() {
            self.axes.mark(plane, cards, 1.0);
        }
    }

    /// A plane with a row of cards for each seat.
    pub fn cards_by_seat(&mut self, name: &'static str, cards: &[CardSet]) {
        let Axes { players, cards: width, .. } = *self.axes;
        let plane = self.blank(name, &[players, width]);
        for (seat, &cards) in Seat::all(players).zip(cards) {
            self.axes.mark(&mut plane[self.row(seat) * width..], cards, 1.0);
        }
    }

    /// A plane with a 1 for each of these seats.
    #[inline]
    pub fn seats(&mut self, name: &'static str, seats: SeatSet) {
        let plane = self.blank(name, &[self.axes.players]);
        seats.iter().for_each(|seat| plane[self.row(seat)] = T::of(1.0));
    }

    /// A one-hot seat, or all zeros for `None`.
    #[inline]
    pub fn seat(&mut self, name: &'static str, seat: Option<Seat>) {
        self.choice(name, seat.map_or(usize::MAX, |seat| self.row(seat)), self.axes.players);
    }

    /// A one-hot choice, or all zeros if `chosen` is out of range.
    #[inline]
    pub fn choice(&mut self, name: &'static str, chosen: usize, choices: usize) {
        if let Some(value) = self.blank(name, &[choices]).get_mut(chosen) {
            *value = T::of(1.0);
        }
    }

    /// One value, 1 or 0.
    #[inline]
    pub fn flag(&mut self, name: &'static str, is_set: bool) {
        self.blank(name, &[1])[0] = T::of(is_set.into());
    }

    /// One number, [`squashed`].
    #[inline]
    pub fn number(&mut self, name: &'static str, number: usize) {
        self.blank(name, &[1])[0] = T::of(squashed(number as f32));
    }

    /// A number for each seat, [`squashed`].
    #[inline]
    pub fn numbers(&mut self, name: &'static str, number: impl Fn(usize) -> i32) {
        let plane = self.blank(name, &[self.axes.players]);
        for seat in Seat::all(self.axes.players) {
            plane[self.row(seat)] = T::of(squashed(number(seat.index()) as f32));
        }
    }
}

#[cold]
fn note(listed: &mut Vec<Plane>, name: &'static str, shape: &[usize]) {
    listed.push(Plane { name, shape: shape.into() });
}

/// Softsign: maps any number to between -1 and 1, and keeps small ones well apart.
#[inline]
pub fn squashed(number: f32) -> f32 {
    number / (number.abs() + HALF)
}
