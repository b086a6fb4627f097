//! Samples uniformly from the deals that meet a constraint on each hand.
//!
//! The four shapes are drawn in proportion to the exact number of deals that have them. So are the
//! points of the most constrained hand. The other hands' points are met by rejection sampling.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use cardcore::cards::{CardSet, Random, Rank, Suit};
use cardcore::error::{Error, Result};
use cardcore::sort::insertion_sort;

use crate::hand::{Shape, points, shape};
use crate::{PLAYERS, SEAT_NAMES, TRICKS};

const ALL_POINTS: usize = 40;

/// The constraint on one hand.
#[derive(Clone, Debug)]
pub struct HandConstraint {
    /// Its high-card points.
    pub points: RangeInclusive<u8>,
    /// The shapes that it may have.
    pub shapes: Vec<Shape>,
    /// Cards that the hand must hold.
    pub cards: CardSet,
}

/// The ways to reach each number of points.
type ByPoints = [f64; ALL_POINTS + 1];

/// Whether North and South may have these lengths between them.
pub type Fit<'a> = &'a dyn Fn(Shape) -> bool;

/// The cards of one suit that no constraint names.
struct FreeSuit {
    spots: CardSet,
    /// Every subset of its ace, king, queen and jack.
    honours: Vec<CardSet>,
    /// For each length, the number of holdings with each number of points.
    ways: [ByPoints; TRICKS + 1],
}

/// The shapes of free cards that one hand may take, given what the earlier hands have left.
struct Choices {
    /// For each shape: the cumulative number of deals, the shape, and the index of the next hand's
    /// choices.
    entries: Vec<(f64, Shape, usize)>,
}

/// Deals hands that meet four constraints.
pub struct Dealer {
    constraints: [HandConstraint; PLAYERS],
    /// The seats in the order dealt.
    order: [usize; PLAYERS],
    free: [FreeSuit; 4],
    /// The choices of every hand. The first hand's are last.
    choices: Vec<Choices>,
    /// The [`tails`] of each shape that the first hand may take.
    tails: Vec<[ByPoints; 5]>,
}

fn binomial(n: usize, k: usize) -> f64 {
    if k > n { 0.0 } else { (0..k).fold(1.0, |ways, i| ways * (n - i) as f64 / (i + 1) as f64) }
}

impl FreeSuit {
    fn new(cards: CardSet) -> Self {
        let spots: CardSet = cards.into_iter().filter(|card| card.rank() < Rank::JACK).collect();
        let mut honours = vec![CardSet::EMPTY];
        for card in cards - spots {
            honours.extend(honours.clone().into_iter().map(|set| set.with(card)));
        }
        let mut ways = [[0.0; ALL_POINTS + 1]; TRICKS + 1];
        for (&set, low) in
            honours.iter().flat_map(|set| (0..=spots.len()).map(move |low| (set, low)))
        {
            ways[set.len() + low][usize::from(points(set))] += binomial(spots.len(), low);
        }
        Self { spots, honours, ways }
    }
}

/// A table whose entry `[suit][points]` counts the holdings in `suit` and the later suits that take
/// a hand with `points` so far into `wanted`.
fn tails(free: &[FreeSuit; 4], lengths: Shape, wanted: &RangeInclusive<u8>) -> [ByPoints; 5] {
    let mut tails = [[0.0; ALL_POINTS + 1]; 5];
    tails[4] = std::array::from_fn(|total| f64::from(wanted.contains(&(total as u8))));
    for suit in (0..4).rev() {
        let (earlier, later) = tails.split_at_mut(suit + 1);
        for (more, &ways) in free[suit].ways[usize::from(lengths[suit])]
            .iter()
            .enumerate()
            .filter(|(_, ways)| **ways > 0.0)
        {
            earlier[suit]
                .iter_mut()
                .zip(&later[0][more..])
                .for_each(|(sum, completions)| *sum += ways * completions);
        }
    }
    tails
}

fn subtract(whole: Shape, part: Shape) -> Option<Shape> {
    (0..4)
        .all(|suit| part[suit] <= whole[suit])
        .then(|| std::array::from_fn(|suit| whole[suit] - part[suit]))
}

fn ways_to_take(lengths: Shape, from: Shape) -> f64 {
    static BINOMIAL: std::sync::LazyLock<[[f64; 14]; 14]> = std::sync::LazyLock::new(|| {
        std::array::from_fn(|n| std::array::from_fn(|k| binomial(n, k)))
    });
    (0..4).map(|suit| BINOMIAL[usize::from(from[suit])][usize::from(lengths[suit])]).product()
}

impl Dealer {
    /// Counts the deals. If there can be none, the error says why.
    pub fn new(constraints: [HandConstraint; PLAYERS]) -> Result<Self> {
        Self::with_fit(constraints, None)
    }

    /// As [`Self::new`], for the deals in which the sides' lengths pass a test too.
    pub fn with_fit(constraints: [HandConstraint; PLAYERS], fit: Option<Fit>) -> Result<Self> {
        let impossible = |why: String| Err(Error::Option(format!("No deal can meet that: {why}.")));
        let mut unnamed = !CardSet::JOKERS;
        for constraint in &constraints {
            if let Some(card) = (constraint.cards - unnamed).first() {
                return impossible(format!("{card} is wanted in two hands"));
            }
            unnamed -= constraint.cards;
        }
        let free = Suit::ALL.map(|suit| FreeSuit::new(unnamed.in_suit(suit)));
        let all = shape(unnamed);
        // For each seat, the shapes of free cards that it may take, with the ways to its points.
        let mut open: [Vec<(Shape, f64)>; PLAYERS] = Default::default();
        let mut chances = [0.0; PLAYERS];
        let mut least = 0;
        let mut most = 0;
        for (seat, constraint) in constraints.iter().enumerate() {
            let lengths = constraint
                .shapes
                .iter()
                .filter_map(|&whole| subtract(whole, shape(constraint.cards)));
            let lengths: Vec<Shape> =
                lengths.filter(|&lengths| subtract(all, lengths).is_some()).collect();
            let given = usize::from(points(constraint.cards));
            let ways = |lengths, wanted: &RangeInclusive<u8>| match (wanted.start(), wanted.end()) {
                (0, 37..) => ways_to_take(lengths, all),
                _ => tails(&free, lengths, wanted)[0][given],
            };
            open[seat] = lengths
                .iter()
                .map(|&l| (l, ways(l, &constraint.points)))
                .filter(|(_, ways)| *ways > 0.0)
                .collect();
            if open[seat].is_empty() {
                let lacks =
                    if lengths.is_empty() { "that shape" } else { "those points and that shape" };
                return impossible(format!(
                    "no hand for {} has {lacks}, with the cards that are named",
                    SEAT_NAMES[seat]
                ));
            }
            chances[seat] = open[seat].iter().map(|&(_, ways)| ways).sum::<f64>()
                / open[seat].iter().map(|&(l, _)| ways_to_take(l, all)).sum::<f64>();
            let extreme = |lengths: Shape, best: fn(&ByPoints) -> Option<usize>| {
                given
                    + (0..4)
                        .filter_map(|suit| best(&free[suit].ways[usize::from(lengths[suit])]))
                        .sum::<usize>()
            };
            let lowest = open[seat]
                .iter()
                .map(|&(l, _)| extreme(l, |ways| ways.iter().position(|&w| w > 0.0)))
                .min();
            let highest = open[seat]
                .iter()
                .map(|&(l, _)| extreme(l, |ways| ways.iter().rposition(|&w| w > 0.0)))
                .max();
            least += lowest.unwrap_or(0).max((*constraint.points.start()).into());
            most += highest.unwrap_or(0).min((*constraint.points.end()).into());
        }
        if !(least..=most).contains(&ALL_POINTS) {
            return impossible(format!(
                "the hands would have from {least} to {most} points, and the deck has {ALL_POINTS}"
            ));
        }
        let mut order = [0, 1, 2, 3];
        insertion_sort(&mut order, |&seat| chances[seat]);
        if fit.is_some() {
            // With one side dealt first, the lengths that are left settle both sides' fits.
            let side = order[0] % 2;
            insertion_sort(&mut order, |&seat| seat % 2 != side);
        }
        let mut dealer = Self { constraints, order, free, choices: Vec::new(), tails: Vec::new() };
        if dealer.count_deals(&open, fit, 0, all, &mut HashMap::new()).1 == 0.0 {
            return impossible(
                "the shapes do not fit together, with thirteen cards in each suit".into(),
            );
        }
        let firsts = dealer.choices.last().into_iter().flat_map(|choices| &choices.entries);
        dealer.tails = firsts
            .map(|&(_, lengths, _)| {
                tails(&dealer.free, lengths, &dealer.constraints[order[0]].points)
            })
            .collect();
        Ok(dealer)
    }

    /// Builds the choices of the hand at `turn`. Returns their index and their number of deals.
    fn count_deals(
        &mut self,
        open: &[Vec<(Shape, f64)>; PLAYERS],
        fit: Option<Fit>,
        turn: usize,
        left: Shape,
        memo: &mut HashMap<(usize, Shape), (usize, f64)>,
    ) -> (usize, f64) {
        if turn == PLAYERS {
            return (0, 1.0);
        } else if let Some(&known) = memo.get(&(turn, left)) {
            return known;
        } else if turn == 2 && fit.is_some_and(|fit| !fit(self.north_south_lengths(left))) {
            return (0, 0.0);
        }
        let mut entries = Vec::new();
        let mut total = 0.0;
        for &(lengths, ways) in &open[self.order[turn]] {
            if let Some(rest) = subtract(left, lengths) {
                let (next, completions) = self.count_deals(open, fit, turn + 1, rest, memo);
                total += completions * if turn == 0 { ways } else { ways_to_take(lengths, left) };
                entries.extend((completions > 0.0).then_some((total, lengths, next)));
            }
        }
        self.choices.push(Choices { entries });
        *memo.entry((turn, left)).or_insert((self.choices.len() - 1, total))
    }

    /// North-South's lengths, given the free cards that are `left` for the side that is dealt last.
    fn north_south_lengths(&self, left: Shape) -> Shape {
        let [.., third, fourth] = self.order;
        let named = shape(self.constraints[third].cards | self.constraints[fourth].cards);
        let last: Shape = std::array::from_fn(|suit| left[suit] + named[suit]);
        if third % 2 == 0 { last } else { last.map(|length| TRICKS as u8 - length) }
    }

    /// One attempt of rejection sampling. It fails if a hand after the first has the wrong points.
    pub fn try_deal(&self, rng: &mut impl Random) -> Option<[CardSet; PLAYERS]> {
        let mut hands = [0, 1, 2, 3].map(|seat| self.constraints[seat].cards);
        let mut left = hands.iter().fold(!CardSet::JOKERS, |left, &hand| left - hand);
        let mut choices = self.choices.last()?;
        for (turn, &seat) in self.order.iter().enumerate() {
            let drawn = rng.fraction() * choices.entries.last()?.0;
            let place = choices.entries.partition_point(|entry| entry.0 <= drawn);
            let &(_, lengths, next) = choices.entries.get(place)?;
            for (index, suit) in Suit::ALL.into_iter().enumerate() {
                let mut length = usize::from(lengths[index]);
                let mut from = left.in_suit(suit);
                if turn == 0 {
                    let tail = &self.tails[place][index + 1][points(hands[seat]).into()..];
                    let honours = self.free[index].draw_honours(length, tail, rng);
                    length -= honours.len();
                    from = self.free[index].spots;
                    hands[seat] |= honours;
                }
                hands[seat] |= random_subset(from, length, rng);
            }
            if !self.constraints[seat].points.contains(&points(hands[seat])) {
                return None;
            }
            left -= hands[seat];
            choices = &self.choices[next];
        }
        Some(hands)
    }
}

impl FreeSuit {
    /// Samples the honours of a holding. `tail` counts the ways to finish the hand, by the points
    /// that this suit adds.
    fn draw_honours(&self, length: usize, tail: &[f64], rng: &mut impl Random) -> CardSet {
        let ways = |set: CardSet| {
            let low =
                length.checked_sub(set.len()).map_or(0.0, |low| binomial(self.spots.len(), low));
            low * tail.get(usize::from(points(set))).unwrap_or(&0.0)
        };
        let mut chosen = CardSet::EMPTY;
        let mut total = 0.0;
        for &set in &self.honours {
            let ways = ways(set);
            total += ways;
            if ways > 0.0 && rng.fraction() * total < ways {
                chosen = set;
            }
        }
        chosen
    }
}

fn random_subset(cards: CardSet, count: usize, rng: &mut impl Random) -> CardSet {
    let mut rest = cards;
    let fewer = count.min(cards.len() - count);
    (0..fewer).for_each(|_| rest = rest.without(rest.pick(rng)));
    if fewer == count { cards - rest } else { rest }
}
