//! Deals to order: conditions on each hand and on each side, with alternatives.
//!
//! A [`Dealer`] draws uniformly from a superset of the deals that are wanted, and rejection sampling
//! does the rest. That cannot tell a rare request from an impossible one, so when it is slow,
//! simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983) looks for any one deal that fits.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use cardcore::cards::{Card, CardSet, Random, Rng};
use cardcore::error::{Error, Result};
use cardcore::threads::{Stop, check};

use crate::dealing::{Dealer, HandConstraint};
use crate::hand::{Shape, points, shape};
use crate::{PLAYERS, TRICKS};

type Hands = [CardSet; PLAYERS];

/// The four seats, and then North-South and East-West.
pub const PARTIES: usize = PLAYERS + 2;

const LENGTHS: usize = TRICKS + 1;
/// The subsets of a suit's ace, king, queen, jack and ten.
const HONOUR_SETS: usize = 32;

/// After so many misses with no deal yet, the request is suspected of being impossible.
const TRIES_BEFORE_DOUBT: usize = 5_000;
/// A request is given up if so many tries in a row miss it.
const MAX_TRIES: usize = 20_000_000;
const COOLINGS: usize = 16;
const SWAPS_IN_A_COOLING: usize = 20_000;

/// A bound on a count that is summed over suits, such as losers or controls.
pub struct Limit {
    /// The count of one holding: by suit from clubs, by length, and by its top five cards as bits.
    pub counts: [u8; 4 * LENGTHS * HONOUR_SETS],
    /// The totals that are allowed.
    pub allowed: RangeInclusive<u8>,
}

/// What is wanted of one hand, or of a side's two hands together.
pub struct Condition {
    outline: HandConstraint,
    /// For each shape, how many cards must change suit to make it an allowed one.
    shape_distances: Vec<u8>,
    limits: Vec<Limit>,
    choices: Vec<Vec<Condition>>,
}

/// The number of cards is known, so three lengths are enough.
fn index_of(shape: Shape) -> usize {
    shape[..3].iter().fold(0, |index, &length| index * LENGTHS + usize::from(length))
}

fn distance_to(allowed: &RangeInclusive<u8>, value: usize) -> usize {
    usize::from(*allowed.start()).saturating_sub(value)
        + value.saturating_sub(usize::from(*allowed.end()))
}

impl Limit {
    fn count(&self, hand: CardSet) -> usize {
        let of_suit = |suit: usize| {
            let ranks = (hand.bits() >> (TRICKS * suit)) as usize & 0x1fff;
            let row = suit * LENGTHS + ranks.count_ones() as usize;
            usize::from(self.counts[row * HONOUR_SETS + (ranks >> 8)])
        };
        (0..4).map(of_suit).sum()
    }
}

impl Condition {
    /// All of `outline` and `limits` must hold, and one alternative of each of `choices`.
    pub fn new(outline: HandConstraint, limits: Vec<Limit>, choices: Vec<Vec<Self>>) -> Self {
        // A breadth-first search from the allowed shapes.
        let mut shape_distances = vec![u8::MAX; LENGTHS.pow(3)];
        let mut queue: VecDeque<_> = outline.shapes.iter().map(|&shape| (shape, 0)).collect();
        queue.retain(|(shape, _)| shape.iter().all(|&length| usize::from(length) <= TRICKS));
        queue.iter().for_each(|&(shape, _)| shape_distances[index_of(shape)] = 0);
        while let Some((shape, distance)) = queue.pop_front() {
            for (from, to) in (0..16).map(|pair| (pair / 4, pair % 4)) {
                if shape[from] > 0 && usize::from(shape[to]) < TRICKS {
                    let mut next = shape;
                    next[from] -= 1;
                    next[to] += 1;
                    if shape_distances[index_of(next)] == u8::MAX {
                        shape_distances[index_of(next)] = distance + 1;
                        queue.push_back((next, distance + 1));
                    }
                }
            }
        }
        Self { outline, shape_distances, limits, choices }
    }

    fn shape_distance(&self, shape: Shape) -> usize {
        self.shape_distances[index_of(shape)].into()
    }

    /// How far a hand is from meeting it, together with its partner's or with an empty one.
    fn distance(&self, hand: CardSet, partner: CardSet) -> usize {
        let cards = hand | partner;
        let mut distance = distance_to(&self.outline.points, points(cards).into())
            + self.shape_distance(shape(cards))
            + (self.outline.cards - cards).len();
        for limit in &self.limits {
            distance += distance_to(&limit.allowed, limit.count(hand) + limit.count(partner));
        }
        for choice in &self.choices {
            distance += choice.iter().map(|each| each.distance(hand, partner)).min().unwrap_or(1);
        }
        distance
    }
}

/// Conditions on a whole deal.
pub struct Request {
    conditions: [Condition; PARTIES],
    dealer: Dealer,
}

impl Request {
    /// If it is plain that no deal can meet the conditions, the error says why.
    pub fn new(conditions: [Condition; PARTIES]) -> Result<Self> {
        /// The shapes of twenty-six cards.
        const SIDE_SHAPES: usize = 1834;
        let [.., north_south, east_west] = &conditions;
        let fits = |lengths: Shape| {
            let others = lengths.map(|length| TRICKS as u8 - length);
            north_south.shape_distance(lengths) + east_west.shape_distance(others) == 0
        };
        let asks_for_fit =
            [north_south, east_west].iter().any(|side| side.outline.shapes.len() < SIDE_SHAPES);
        let outlines = std::array::from_fn(|seat| conditions[seat].outline.clone());
        let dealer = Dealer::with_fit(outlines, asks_for_fit.then_some(&fits))?;
        Ok(Self { conditions, dealer })
    }

    fn distance(&self, hands: &Hands) -> usize {
        let of_party = |(party, condition): (usize, &Condition)| match party.checked_sub(PLAYERS) {
            None => condition.distance(hands[party], CardSet::EMPTY),
            Some(side) => condition.distance(hands[side], hands[side + 2]),
        };
        self.conditions.iter().enumerate().map(of_party).sum()
    }

    /// Whether annealing finds a deal that fits. It has its own generator, so a seed's deals do not
    /// depend on it.
    fn has_witness(&self, stop: Stop) -> Result<bool> {
        let mut rng = Rng::new(0);
        let mut deck: Vec<Card> = (!CardSet::JOKERS).into_iter().collect();
        for _ in 0..COOLINGS {
            rng.shuffle(&mut deck);
            let mut hands: Hands = std::array::from_fn(|seat| {
                deck[TRICKS * seat..][..TRICKS].iter().copied().collect()
            });
            let mut distance = self.distance(&hands);
            for swap in 0..SWAPS_IN_A_COOLING {
                let [one, step] = rng.below_each([PLAYERS, PLAYERS - 1]);
                let other = (one + 1 + step) % PLAYERS;
                let given = hands[one].pick(&mut rng);
                let taken = hands[other].pick(&mut rng);
                let mut next = hands;
                next[one] = hands[one].without(given).with(taken);
                next[other] = hands[other].without(taken).with(given);
                let next_distance = self.distance(&next);
                if next_distance == 0 {
                    return Ok(true);
                }
                let coldness = 1.0 + 7.0 * swap as f64 / SWAPS_IN_A_COOLING as f64;
                let rise = next_distance as f64 - distance as f64;
                if rng.fraction() < (-coldness * rise).exp() {
                    hands = next;
                    distance = next_distance;
                }
            }
            check(stop)?;
        }
        Ok(false)
    }

    /// Gives `take` one deal after another, each drawn uniformly, for as long as it returns true.
    pub fn deal(
        &self,
        rng: &mut impl Random,
        stop: Stop,
        take: &mut dyn FnMut(Hands) -> bool,
    ) -> Result<()> {
        let mut misses = 0;
        for tries in 1usize.. {
            match self.dealer.try_deal(rng).filter(|hands| self.distance(hands) == 0) {
                Some(hands) if take(hands) => misses = 0,
                Some(_) => break,
                None => misses += 1,
            }
            if misses == tries && tries == TRIES_BEFORE_DOUBT && !self.has_witness(stop)? {
                return Err(Error::Option(
                    "No deal can meet that: a search found none with all of it together.".into(),
                ));
            } else if misses > MAX_TRIES {
                return Err(Error::Option(format!(
                    "No deal met that in {MAX_TRIES} tries: it is possible, but too rare. \
                     Name some of the cards, or give each hand's points and lengths."
                )));
            } else if tries.is_multiple_of(1000) {
                check(stop)?;
            }
        }
        Ok(())
    }
}
