//! Finds one history that fits a segment, for the Markov chain to start from.
//!
//! It is a local search by negotiated congestion. Each card in turn takes its cheapest route
//! through the steps, given the routes of the others. A step whose constraint stays violated costs
//! more in each sweep, until some card gives way.
//!
//! That seldom settles everywhere at once in a long deal. Then the history grows a *window* of steps
//! at a time, and each search may also change the window before. One that fails goes further back.
//!
//! McMurchie and Ebeling, "PathFinder: A Negotiation-Based Performance-Driven Router for FPGAs",
//! 1995.

use std::ops::Range;

use super::timeline::{Constraint, Segment, Step};
use crate::cards::{Card, CardList, CardSet, Random, Rng};

/// The first cost of a violation, and what each sweep adds. Routes also get noise, to break ties.
const PENALTY: i64 = 64;

/// The cost of a violation that no other card could repair.
const FORBIDDEN: i64 = 1 << 36;

/// Real events need far fewer steps. The bound stops impossible ones from hanging the search.
const MAX_STEPS: usize = 1 << 30;

/// A search gives up after this many sweeps. The number doubles whenever one from the start fails.
const FIRST_RESTART: usize = 256;

const WINDOW: usize = 48;

/// Up to this many steps, one search of them all is quicker, and is tried first.
const FEW_STEPS: usize = 1000;

/// The zone of each card.
type Zones = [usize; Card::COUNT];

/// The cards of each step, or `None` if the search gives up.
pub fn find_history(segment: &Segment, rng: &mut Rng) -> Option<Vec<CardSet>> {
    let mut cards: CardList = segment.deck.into_iter().collect();
    let steps = segment.steps.len();
    if steps <= FEW_STEPS {
        let search = Search::new(segment, [segment.start; Card::COUNT], 0..steps);
        if let Some(history) = search.run(&mut cards, FIRST_RESTART, rng) {
            return Some(history);
        }
    }
    by_windows(segment, &mut cards, rng)
}

fn by_windows(segment: &Segment, cards: &mut [Card], rng: &mut Rng) -> Option<Vec<CardSet>> {
    // Where the cards are as each window begins.
    let mut starts = vec![[segment.start; Card::COUNT]];
    let mut history = Vec::new();
    let (mut back, mut sweeps, mut wasted) = (1, FIRST_RESTART, 0);
    while history.len() < segment.steps.len() {
        let first = (starts.len() - 1).saturating_sub(back);
        let span = first * WINDOW..segment.steps.len().min(starts.len() * WINDOW);
        let steps = &segment.steps[span.clone()];
        let search = Search::new(segment, starts[first], span.clone());
        let Some(sets) = search.run(cards, sweeps, rng) else {
            wasted += sweeps * steps.len() * cards.len();
            if wasted > MAX_STEPS {
                return None;
            }
            if first == 0 {
                sweeps *= 2
            } else {
                back *= 2
            }
            continue;
        };
        history.truncate(span.start);
        history.extend(&sets);
        starts.truncate(first + 1);
        let mut zones = starts[first];
        for (steps, sets) in steps.chunks(WINDOW).zip(sets.chunks(WINDOW)) {
            for (step, &set) in steps.iter().zip(sets) {
                set.into_iter().for_each(|card| zones[card.index()] = step.to);
            }
            starts.push(zones);
        }
        (back, sweeps) = (1, FIRST_RESTART);
    }
    Some(history)
}

struct Search<'a> {
    start: Zones,
    steps: &'a [Step],
    /// From [`Segment::support`], which also knows what the steps after these will need.
    choices: &'a [(CardSet, CardSet)],
    sets: Vec<CardSet>,
    /// What a violation costs at each step.
    penalties: Vec<i64>,
    /// What any card pays to take each step. It rises where too many do, and falls where too few.
    biases: Vec<i64>,
    /// The cheapest way into each zone so far, for the card being routed.
    costs: Vec<i64>,
    /// For each step, whether it was the cheapest way into its target zone when it was reached.
    moved: Vec<bool>,
}

impl<'a> Search<'a> {
    fn new(segment: &'a Segment, start: Zones, span: Range<usize>) -> Self {
        let steps = &segment.steps[span.clone()];
        let penalty = |step: &Step| {
            if let Constraint::Count(_) = step.constraint { PENALTY } else { 2 * PENALTY }
        };
        Self {
            start,
            steps,
            choices: &segment.support().choices[span],
            sets: vec![CardSet::EMPTY; steps.len()],
            penalties: steps.iter().map(penalty).collect(),
            biases: vec![0; steps.len()],
            costs: vec![0; segment.sizes.len()],
            moved: vec![false; steps.len()],
        }
    }

    fn run(mut self, cards: &mut [Card], sweeps: usize, rng: &mut Rng) -> Option<Vec<CardSet>> {
        for _ in 0..sweeps {
            rng.shuffle(cards);
            cards.iter().for_each(|&card| self.route(card, rng));
            if !self.raise_penalties() {
                return Some(self.sets);
            }
        }
        None
    }

    /// Puts the card on its shortest path: one pass forwards for the costs, and one back for the
    /// path.
    fn route(&mut self, card: Card, rng: &mut Rng) {
        self.costs.fill(i64::MAX / 2);
        self.costs[self.start[card.index()]] = 0;
        for (index, step) in self.steps.iter().enumerate() {
            let Step { from, to, .. } = *step;
            let step_cost = match step.constraint {
                Constraint::Cards(all, _) if all.contains(card) => -FORBIDDEN,
                _ if !self.choices[index].0.contains(card) => FORBIDDEN,
                Constraint::Cards(..) => 0,
                constraint => {
                    let violations = |cards| constraint.violations(cards) as i64;
                    let added = violations(self.sets[index].with(card))
                        - violations(self.sets[index].without(card));
                    added * self.penalties[index] + self.biases[index] + (rng.word() >> 61) as i64
                        - 4
                }
            };
            let cost = self.costs[from] + step_cost;
            self.moved[index] = from == to || cost < self.costs[to];
            if self.moved[index] {
                self.costs[to] = cost;
            }
        }
        let mut zone = (0..self.costs.len()).min_by_key(|&zone| self.costs[zone]).unwrap_or(0);
        for (index, step) in self.steps.iter().enumerate().rev() {
            self.sets[index] = self.sets[index].without(card);
            if step.to == zone && self.moved[index] {
                self.sets[index] = self.sets[index].with(card);
                zone = step.from;
            }
        }
    }

    /// Returns whether any constraint is unmet.
    fn raise_penalties(&mut self) -> bool {
        let mut unmet = false;
        for (index, (step, &cards)) in self.steps.iter().zip(&self.sets).enumerate() {
            if step.constraint.violations(cards) > 0 {
                unmet = true;
                match step.constraint {
                    Constraint::Count(count) if cards.len() > count.into() => {
                        self.biases[index] += PENALTY
                    }
                    Constraint::Count(_) => self.biases[index] -= PENALTY,
                    _ => self.penalties[index] += PENALTY,
                }
            }
        }
        unmet
    }
}
