//! Worlds that are likely, given the choices that the other seats have made.

use crate::cards::{CardSet, Random, Rng};
use crate::error::Result;
use crate::game::{Event, Move, Seat, Sink, Zone};
use crate::knowledge::Sampler;
use crate::policy::learned::{Learned, Merits, Notes};
use crate::table::View;

/// Only so many of the latest choices are weighed.
const CHOICES: usize = 18;

/// The share of moves that a player is taken to make for reasons that the policy does not know.
const WHIMS: f32 = 0.15;

#[derive(Clone)]
struct Choice<S> {
    seat: Seat,
    mv: Move,
    /// What it took from the hand.
    cards: CardSet,
    /// Right but for the hidden cards.
    state: S,
    notes: Notes,
}

pub struct Evidence<G: Learned> {
    /// Those made since cards last came to a hand, in order.
    choices: Vec<Choice<G::State>>,
    /// As they stand now.
    pub notes: Notes,
}

impl<G: Learned> Clone for Evidence<G> {
    fn clone(&self) -> Self {
        Self { choices: self.choices.clone(), notes: self.notes }
    }
}

impl<G: Learned> Evidence<G> {
    pub fn of(view: &View<G>) -> Result<Self> {
        let mut states = Vec::new();
        if G::AUDITIONS > 1 {
            view.retrace(|state, _| states.push(*state))?;
        }
        let (mut states, mut choices, mut notes) =
            (states.into_iter(), Vec::new(), Notes::default());
        for &event in view.events() {
            match event {
                Event::Move { seat, mv, .. } => {
                    if let (Some(state), Some(mv)) = (states.next(), mv)
                        && Some(seat) != view.seat()
                    {
                        choices.push(Choice { seat, mv, cards: CardSet::EMPTY, state, notes });
                    }
                }
                Event::Cards { to: Zone::Hand(_), .. } => choices.clear(),
                Event::Cards { from: Zone::Hand(seat), cards, .. } => {
                    if let Some(choice) = choices.last_mut().filter(|choice| choice.seat == seat) {
                        choice.cards |= cards;
                    }
                }
                _ => {}
            }
            notes.record(event);
        }
        choices.drain(..choices.len().saturating_sub(CHOICES));
        Ok(Self { choices, notes })
    }

    /// One of several worlds that fit the view, each with odds by its likelihood.
    #[inline(always)]
    pub fn draw(
        &mut self,
        view: &View<G>,
        sampler: &mut Sampler,
        merits: &mut Merits,
        rng: &mut Rng,
    ) -> G::State {
        let (mut chosen, mut total) = (*view.now().state, 0.0);
        for _ in 0..if self.choices.is_empty() { 1 } else { G::AUDITIONS } {
            let world = view.draw(sampler, rng);
            let likelihood = self.likelihood(&view.rules().game, world, merits);
            total += likelihood;
            if rng.fraction() as f32 * total <= likelihood {
                chosen = world;
            }
        }
        chosen
    }

    /// The chance that players who held the cards of `world` would have chosen as they did.
    #[inline(always)]
    fn likelihood(&mut self, game: &G, mut world: G::State, merits: &mut Merits) -> f32 {
        let mut likelihood = 1.0;
        for Choice { seat, mv, cards, state, notes } in self.choices.iter_mut().rev() {
            *G::hand_mut(&mut world, *seat) |= *cards;
            *G::hand_mut(state, *seat) = *G::hand_mut(&mut world, *seat);
            merits.weigh(game, state, notes, *seat);
            let made = game.equal_of(state, *seat, *mv);
            let (own, all) = merits.odds().fold((0.0, 0.0), |(own, all), (mv, odds)| {
                (if mv == made { odds } else { own }, all + odds)
            });
            likelihood *= (1.0 - WHIMS) * own / all + WHIMS / merits.moves().len() as f32;
        }
        likelihood
    }
}
