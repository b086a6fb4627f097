//! The double-dummy solver: how many tricks each side takes when all see every card and play best.
//!
//! It runs null-window searches, stepping from a guess as MTD(f) does. It uses partition search:
//! each search reports which top cards won by rank, and the transposition table stores only those,
//! so one entry answers many positions.
//!
//! Partition search is in Ginsberg, "GIB: Imperfect Information in a Computationally Challenging
//! Game", 2001. See also Haglund, "Search Algorithms for a Bridge Double Dummy Solver", 2008.

mod ordering;
mod position;
mod quick_tricks;
mod search;
mod tables;
mod transposition_table;

#[cfg(test)]
mod tests;

use arrayvec::ArrayVec;
use cardcore::cards::{Card, CardSet};
use cardcore::cpu::Cpu;
use cardcore::error::{Error, Result};
use cardcore::game::Seat;
use cardcore::threads::Stop;
use position::{Cards, Position, TOPS, count, lane};
use search::{Caches, Search};

use crate::{PLAYERS, Strain, side_of};

pub(crate) use search::TRICKS_BETWEEN_CHECKS;
pub use tables::{TrickTable, tables};

/// The default memory for the transposition tables of one call.
pub(crate) const DEFAULT_BYTES: usize = 256 << 20;

/// A position to solve, at any point of the play.
#[derive(Clone, Debug)]
pub struct Situation {
    /// The hands as they were when this trick began, so all of one size.
    pub hands: [CardSet; PLAYERS],
    /// The trumps.
    pub strain: Strain,
    /// Who leads this trick.
    pub leader: Seat,
    /// Its cards so far, all legal.
    pub trick: ArrayVec<Card, PLAYERS>,
}

impl Situation {
    /// A position at the start of a trick.
    pub fn new(hands: [CardSet; PLAYERS], strain: Strain, leader: Seat) -> Self {
        Self { hands, strain, leader, trick: ArrayVec::new() }
    }

    /// The hand that plays next.
    pub fn turn(&self) -> Seat {
        self.leader.plus(self.trick.len(), PLAYERS)
    }

    /// The tricks still to be won, including the one under way.
    pub(crate) fn tricks_left(&self) -> usize {
        self.hands[0].len()
    }

    /// The cards that the hand on turn may play.
    pub fn legal(&self) -> CardSet {
        let hand = self.hands[self.turn().index()];
        self.trick.first().map_or(hand, |&led| (hand & CardSet::suit_of(led)).or_if_empty(hand))
    }

    /// The lowest card of the hand on turn that is equivalent to `card`: no other hand's lies
    /// between.
    pub(crate) fn lowest_equal(&self, card: Card) -> Card {
        let own = self.hands[self.turn().index()];
        let others = self.hands.iter().fold(CardSet::EMPTY, |all, &hand| all | hand) - own;
        let floor =
            (others & CardSet::below(card)).last().map_or(CardSet::suit_of(card), CardSet::above);
        (own & floor).first().unwrap_or(card)
    }

    /// The position in relative ranks, and each card's bit in it.
    fn relative(&self) -> (Position, [Cards; 64]) {
        let leader = self.leader.index();
        let tricks = self.tricks_left() as i32;
        let mut position = Position { leader, tricks, ..Position::default() };
        let mut places = [0; 64];
        for card in (0..52).rev().map(Card::at) {
            if let Some(seat) = self.hands.iter().position(|hand| hand.contains(card)) {
                places[card.index()] = position.add(seat, card.suit() as usize);
            }
        }
        (position, places)
    }
}

/// A double-dummy solver. Its transposition table lasts from call to call.
///
/// ```
/// # use cardcore::cards::{CardSet, read_cards};
/// # use cardcore::game::Seat;
/// # use cardcore_bridge::Strain;
/// # use cardcore_bridge::solver::{Situation, Solver};
/// // South leads towards North's ace-queen, and West's king is finessed.
/// let hands = ["AS QS", "2H 3H", "2S 3S", "KS 4S"];
/// let hands = hands.map(|text| CardSet::from(&read_cards(text).unwrap()[..]));
/// let situation = Situation::new(hands, Strain::NO_TRUMP, Seat::at(2));
/// let north_south = 0;
/// assert_eq!(Solver::new(1 << 20).tricks(&situation, north_south, None, &mut || false)?, 2);
/// # Ok::<(), cardcore::error::Error>(())
/// ```
pub struct Solver {
    caches: Caches,
    /// The strain that the table's entries hold for.
    strain: Strain,
    cpu: Cpu,
}

impl Solver {
    /// A solver whose table may grow to `max_bytes`.
    pub fn new(max_bytes: usize) -> Self {
        Self { caches: Caches::new(max_bytes), strain: Strain::NO_TRUMP, cpu: Cpu::detect() }
    }

    /// The tricks searched so far.
    pub(crate) fn nodes(&self) -> u64 {
        self.caches.nodes
    }

    /// Empties the table. Its entries would stay true for another deal, but would seldom be hit.
    pub(crate) fn clear(&mut self) {
        self.caches.table.clear();
    }

    /// The tricks still to come for `side`, including the one under way. A close `guess` saves
    /// searches.
    pub fn tricks(
        &mut self,
        situation: &Situation,
        side: usize,
        guess: Option<usize>,
        stop: Stop,
    ) -> Result<usize> {
        let flip = |tricks: usize| match side_of(situation.leader) == side {
            true => tricks,
            false => situation.tricks_left().saturating_sub(tricks),
        };
        self.leaders_tricks(situation, guess.map(flip), (0, situation.tricks_left()), stop)
            .map(flip)
    }

    /// For each legal card, the tricks still to come for the side that plays it.
    pub fn each_card(
        &mut self,
        situation: &Situation,
        guess: Option<usize>,
        stop: Stop,
    ) -> Result<Vec<(Card, usize)>> {
        let side = side_of(situation.turn());
        let left = situation.tricks_left();
        let best = self.tricks(situation, side, guess, stop)?;
        let leads = side == side_of(situation.leader);
        let flip = |tricks: usize| if leads { tricks } else { left - tricks };
        let bounds = if leads { (0, best) } else { (left - best, left) };
        let mut values: Vec<(Card, usize)> = Vec::new();
        for card in situation.legal() {
            let last = values.last().filter(|(last, _)| last.suit() == card.suit());
            let value = match last {
                Some(&(_, value)) if situation.lowest_equal(card) != card => value,
                _ => {
                    let mut next = situation.clone();
                    next.trick.push(card);
                    let guess = flip(last.map_or(best, |&(_, value)| value));
                    flip(self.leaders_tricks(&next, Some(guess), bounds, stop)?)
                }
            };
            values.push((card, value));
        }
        Ok(values)
    }

    fn leaders_tricks(
        &mut self,
        situation: &Situation,
        guess: Option<usize>,
        bounds: (usize, usize),
        stop: Stop,
    ) -> Result<usize> {
        if std::mem::replace(&mut self.strain, situation.strain) != situation.strain {
            self.clear();
        }
        let (position, places) = situation.relative();
        let allowed =
            [0, 1, 2, 3].map(|at| situation.trick.get(at).map_or(!0, |card| places[card.index()]));
        let trumps = situation.strain.suit().map_or(0, |suit| lane(suit as usize));
        let mut search =
            Search { caches: &mut self.caches, trumps, cpu: self.cpu, stop, is_stopped: false };
        let (mut lower, mut upper) = (bounds.0 as i32, bounds.1 as i32);
        let mut target = guess.map_or_else(|| estimate(&position, trumps), |guess| guess as i32);
        while lower < upper {
            target = target.clamp(lower + 1, upper);
            if search.trick(&position, target, &allowed).0 {
                lower = target
            } else {
                upper = target - 1
            }
            if search.is_stopped {
                return Err(Error::Interrupted);
            }
        }
        Ok(lower as usize)
    }
}

/// A first guess at the leader's tricks, from high cards and trumps.
fn estimate(position: &Position, trumps: Cards) -> i32 {
    let [own, left, partner, right] = position.hands();
    let lead = |cards: Cards| count((own | partner) & cards) - count((left | right) & cards);
    let points: i32 = (0..4).map(|depth| (4 - depth) * lead(TOPS << depth)).sum();
    (20 * position.tricks + (8 * points + 15 * lead(trumps)) * position.tricks / 13 + 20) / 40
}
