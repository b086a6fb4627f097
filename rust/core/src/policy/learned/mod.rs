//! Policies learned by self-play. A move's merit is the sum of the weights of the patterns that it
//! shows, and each [`UNIT`] of merit doubles its odds. `examples/tune_policy.rs` makes the weights.

mod duel;
mod hearts;

use std::ops::Mul;

use crate::cards::CardSet;
use crate::game::{Cause, Event, Fact, Game, Move, Seat, Sink, Zone};

pub const PATTERNS: usize = 1 << 15;
pub const UNIT: i32 = 128;

/// Little-endian.
pub type Weights = [[u8; 2]; PATTERNS];

/// More than a position has candidates.
const MOST_CANDIDATES: usize = 64;

pub trait Learned: Game {
    /// The payoff that the weights were made to give up for each unit of merit.
    const WORTH_OF_A_UNIT: f64;

    /// A search takes each world from so many, by how well it explains the others' play.
    const AUDITIONS: usize;

    fn weights(&self) -> &Weights;

    /// Visits each move that is worth weighing, with its patterns. Like a rule of thumb, it never
    /// reads where a hidden card lies.
    fn describe(
        &self,
        state: &Self::State,
        notes: &Notes,
        seat: Seat,
        visit: impl FnMut(Move, &[usize]),
    );

    /// The move that is weighed in place of this one.
    #[inline(always)]
    fn equal_of(&self, _state: &Self::State, _seat: Seat, mv: Move) -> Move {
        mv
    }

    fn hand_mut(state: &mut Self::State, seat: Seat) -> &mut CardSet;
}

/// What the whole table remembers.
#[derive(Clone, Copy, Default)]
pub struct Notes {
    /// The cards that have been seen in any hand.
    pub seen: CardSet,
    /// What each of the first four seats has been proved to lack.
    lacks: [CardSet; 4],
}

impl Sink for Notes {
    #[inline(always)]
    fn record(&mut self, event: Event) {
        match event {
            Event::Shown { cards, .. }
            | Event::Cards { cause: Cause::Take, cards, .. }
            | Event::Cards { from: Zone::Turned, cards, .. } => self.seen |= cards,
            Event::Known(Zone::Hand(seat), Fact::Lacks(cards)) => {
                self.lacks[seat.index() % 4] |= cards;
            }
            _ => {}
        }
    }
}

/// The candidates of one position, with their merits.
pub struct Merits {
    moves: [(i32, Move); MOST_CANDIDATES],
    len: usize,
}

impl Default for Merits {
    fn default() -> Self {
        Self { moves: [(0, Move(0)); MOST_CANDIDATES], len: 0 }
    }
}

impl Merits {
    #[inline(always)]
    pub fn weigh<G: Learned>(&mut self, game: &G, state: &G::State, notes: &Notes, seat: Seat) {
        let (weights, mut len) = (game.weights(), 0);
        game.describe(
            state,
            notes,
            seat,
            #[inline(always)]
            |mv, patterns| {
                self.moves[len % MOST_CANDIDATES] = (merit(weights, patterns), mv);
                len += 1;
            },
        );
        self.len = len;
    }

    #[inline(always)]
    pub fn moves(&self) -> &[(i32, Move)] {
        &self.moves[..self.len]
    }

    /// The odds of each candidate against the best one.
    #[inline(always)]
    pub fn odds(&self) -> impl Iterator<Item = (Move, f32)> {
        let top = self.moves().iter().fold(i32::MIN, |top, &(merit, _)| top.max(merit));
        self.moves().iter().map(move |&(merit, mv)| (mv, odds(merit - top)))
    }

    #[inline(always)]
    pub fn best(&self) -> Move {
        self.moves().iter().fold((i32::MIN, Move(0)), |best, &other| best.max(other)).1
    }
}

#[inline(always)]
pub fn merit(weights: &Weights, patterns: &[usize]) -> i32 {
    patterns.iter().map(|&at| i32::from(i16::from_le_bytes(weights[at % PATTERNS]))).sum()
}

/// Near 2 to the power of so many units, from the float's bits, so the same on every platform.
#[inline(always)]
pub fn odds(merit: i32) -> f32 {
    f32::from_bits((merit.clamp(-40 * UNIT, 0) * ((1 << 23) / UNIT) + (127 << 23)) as u32)
}

const fn weights_from(bytes: &'static [u8; 2 * PATTERNS]) -> &'static Weights {
    bytes.as_chunks().0.first_chunk().expect("there are two bytes for each pattern")
}

/// One of so many cases. The product of two tells both.
#[derive(Clone, Copy)]
struct Case {
    which: usize,
    of: usize,
}

/// The last case stands for all that are higher.
#[inline(always)]
fn case(which: usize, of: usize) -> Case {
    Case { which: which.min(of - 1), of }
}

#[inline(always)]
fn flag(holds: bool) -> Case {
    Case { which: holds.into(), of: 2 }
}

#[inline(always)]
fn count(cards: CardSet, of: usize) -> Case {
    case(cards.len(), of)
}

/// How many of the `steps` a number has reached.
#[inline(always)]
fn band<const N: usize>(number: usize, steps: [usize; N]) -> Case {
    Case { which: steps.iter().map(|&step| usize::from(number >= step)).sum(), of: N + 1 }
}

impl Mul for Case {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self { which: self.which * other.of + other.which, of: self.of * other.of }
    }
}

/// Gives each kind of case a stretch of the weights.
#[inline(always)]
fn patterns<const N: usize>(cases: [Case; N]) -> [usize; N] {
    let (mut patterns, mut first) = ([0; N], 0);
    for (pattern, case) in patterns.iter_mut().zip(&cases) {
        *pattern = first + case.which;
        first += case.of;
    }
    debug_assert!(first <= PATTERNS);
    patterns
}
