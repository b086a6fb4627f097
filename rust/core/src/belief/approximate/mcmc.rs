//! Markov chain Monte Carlo over the histories that fit a segment.
//!
//! In the basic move, two cards swap routes between two moments at which they share a zone. That
//! cannot reach every history, since three or more cards may have to move at once. So the chain
//! also makes *excursions*: a few *wild* cards may violate constraints, and swaps go on until all
//! are met again. Both moves are symmetric, so the stationary distribution is uniform.
//!
//! Excursions follow Prokof'ev and Svistunov, "Worm Algorithms for Classical Statistical Models",
//! 2001, and the chain on near-perfect matchings in Broder, "How hard is it to marry at random?",
//! 1986.

use std::sync::Arc;

use super::first_history::find_history;
use super::timeline::{Constraint, Segment};
use crate::cards::{Card, CardSet, Random, Rng};

/// The sweeps before the first draw.
const BURN_IN: usize = 40;

/// An excursion is undone if it needs more swaps than this for each movable card and wild card.
const EXCURSION_SWAPS: usize = 2;

#[derive(Clone)]
pub struct Chain {
    segment: Arc<Segment>,
    /// The cards of each step.
    history: Vec<CardSet>,
    /// The history as it was before the excursion.
    saved: Vec<CardSet>,
    /// The cards that have a choice of routes.
    movable: CardSet,
    is_burnt_in: bool,
}

impl Chain {
    /// `None` if no history fits.
    pub fn new(segment: Arc<Segment>) -> Option<Self> {
        let history = find_history(&segment, &mut Rng::new(0))?;
        let steps = segment.steps.iter().zip(&segment.support().choices);
        let unseen = steps.filter(|(step, _)| matches!(step.constraint, Constraint::Count(_)));
        let movable = unseen.flat_map(|(_, &(going, staying))| going & staying).collect();
        Some(Self { segment, history, saved: Vec::new(), movable, is_burnt_in: false })
    }

    /// The cards that each zone ends with.
    pub fn ends(&self) -> &[CardSet] {
        &self.history[self.history.len() - self.segment.sizes.len()..]
    }

    /// The cards of each unseen move, in order.
    pub fn unseen_moves(&self) -> impl Iterator<Item = CardSet> {
        let steps = self.segment.steps.iter().zip(&self.history);
        steps
            .filter(|(step, _)| matches!(step.constraint, Constraint::Count(_)))
            .map(|(_, cards)| *cards)
    }

    /// About how many steps one draw reads.
    pub fn cost(&self) -> usize {
        (self.history.len() + 20) * (self.movable.len() + 1)
    }

    /// Makes one sweep. The new history is correlated with the last.
    pub fn advance(&mut self, rng: &mut Rng) {
        if self.movable.len() < 2 {
            return;
        }
        if !std::mem::replace(&mut self.is_burnt_in, true) {
            // Each chain gets its own start, so that poor mixing shows as disagreement.
            find_history(&self.segment, rng).into_iter().for_each(|own| self.history = own);
            (0..BURN_IN).for_each(|_| self.advance(rng));
        }
        for _ in 0..self.movable.len().div_ceil(2) {
            self.swap(self.movable.pick(rng), CardSet::EMPTY, rng);
            self.excursion(rng);
        }
    }

    fn excursion(&mut self, rng: &mut Rng) {
        let mut wild = CardSet::only(self.movable.pick(rng));
        // Their number is unbounded, since with every card wild any history can be reached.
        while rng.below(4) == 0 {
            wild = wild.with(self.movable.pick(rng));
        }
        self.saved.clone_from(&self.history);
        let mut unmet = 0;
        for _ in 0..EXCURSION_SWAPS * self.movable.len() * wild.len() {
            let among = if rng.below(2) == 0 { wild } else { self.movable };
            unmet += self.swap(among.pick(rng), wild, rng);
            if unmet == 0 {
                return;
            }
        }
        std::mem::swap(&mut self.history, &mut self.saved);
    }

    /// Picks a second card. Each stretch that the two spend apart is swapped with probability one
    /// half, if the constraints allow it. Returns the change in the number of violated constraints.
    fn swap(&mut self, one: Card, wild: CardSet, rng: &mut Rng) -> i32 {
        let other = self.movable.without(one).pick(rng);
        let both = CardSet::only(one).with(other);
        let swapped = |cards: CardSet| (cards - both) | (both - cards);
        // They are in no zone until the segment's last steps place them.
        let mut zones = [usize::MAX, usize::MAX - 1];
        let mut stretch_end = self.history.len();
        let mut is_allowed = true;
        let mut stretch_change = 0;
        let mut change = 0;
        for (index, step) in self.segment.steps.iter().enumerate().rev() {
            let cards = self.history[index];
            let here = cards & both;
            if here.is_empty() {
                continue;
            }
            for (zone, card) in zones.iter_mut().zip([one, other]) {
                *zone = if here.contains(card) { step.from } else { *zone };
            }
            if is_allowed && here != both {
                is_allowed = step.constraint.is_met(swapped(cards), wild);
                if !wild.is_empty() {
                    let is_met = |cards| i32::from(step.constraint.is_met(cards, CardSet::EMPTY));
                    stretch_change += is_met(cards) - is_met(swapped(cards));
                }
            }
            if zones[0] == zones[1] {
                if is_allowed && here != both && rng.word() & 1 == 0 {
                    let stretch = self.history[index..stretch_end].iter_mut();
                    stretch
                        .filter(|cards| cards.contains(one) != cards.contains(other))
                        .for_each(|cards| *cards = swapped(*cards));
                    change += stretch_change;
                }
                stretch_end = index;
                is_allowed = true;
                stretch_change = 0;
            }
        }
        change
    }
}
