//! How well a world explains the choices that the other seats have made.

use crate::cards::{CardSet, Rng};
use crate::error::Result;
use crate::game::{Event, Move, Seat, Sink, Zone};
use crate::policy::learned::{Learned, Merits, Notes};
use crate::table::View;

/// Only so many of the latest choices are weighed.
const CHOICES: usize = 18;

/// The share of moves that a player is taken to make for reasons that the policy does not know.
const WHIMS: f32 = 0.15;

/// One step back through the deal.
#[derive(Clone)]
enum Step<S> {
    /// The state is right but for the hidden cards.
    Chose { seat: Seat, mv: Move, state: S, notes: Notes },
    Lost(Seat, CardSet),
    Gained(Seat, CardSet),
    /// So many unseen cards, so none of those that had been `seen`.
    Drew { seat: Seat, count: u8, seen: CardSet },
}

pub struct Evidence<G: Learned> {
    /// Latest first.
    steps: Vec<Step<G::State>>,
    /// As they stand now.
    pub notes: Notes,
}

impl<G: Learned> Clone for Evidence<G> {
    fn clone(&self) -> Self {
        Self { steps: self.steps.clone(), notes: self.notes }
    }
}

impl<G: Learned> Evidence<G> {
    pub fn of(view: &View<G>) -> Result<Self> {
        let mut states = Vec::new();
        view.retrace(|state, _| states.push(*state))?;
        let mut states = states.into_iter();
        let (mut steps, mut notes) = (Vec::new(), Notes::default());
        for &event in view.events() {
            let is_other = |seat: Seat| Some(seat) != view.seat();
            match event {
                Event::Move { secret: true, .. } => {
                    // What was passed unseen cannot be taken back.
                    states.next();
                    steps.clear();
                }
                Event::Move { seat, mv, .. } => {
                    if let (Some(state), Some(mv), true) = (states.next(), mv, is_other(seat)) {
                        steps.push(Step::Chose { seat, mv, state, notes });
                    }
                }
                Event::Cards { from: Zone::Hand(seat), cards, .. } if is_other(seat) => {
                    steps.push(Step::Lost(seat, cards));
                }
                Event::Cards { to: Zone::Hand(seat), cards, count, .. } if is_other(seat) => {
                    steps.push(match cards {
                        CardSet::EMPTY => Step::Drew { seat, count, seen: notes.seen },
                        _ => Step::Gained(seat, cards),
                    });
                }
                _ => {}
            }
            notes.record(event);
        }
        steps.reverse();
        let choices = steps.iter().enumerate().filter(|(_, step)| matches!(step, Step::Chose { .. }));
        steps.truncate(choices.take(super::knob(3) as usize).last().map_or(0, |(place, _)| place + 1));
        Ok(Self { steps, notes })
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// The chance that players who held the cards of `world` would have chosen as they did.
    #[inline(always)]
    pub fn likelihood(
        &mut self,
        game: &G,
        mut world: G::State,
        merits: &mut Merits,
        rng: &mut Rng,
    ) -> f32 {
        let mut likelihood = 1.0;
        for step in &mut self.steps {
            match *step {
                Step::Lost(seat, cards) => *G::hand_mut(&mut world, seat) |= cards,
                Step::Gained(seat, cards) => *G::hand_mut(&mut world, seat) -= cards,
                Step::Drew { seat, count, seen } => {
                    let hand = G::hand_mut(&mut world, seat);
                    for _ in 0..usize::from(count).min((*hand - seen).len()) {
                        *hand = hand.without((*hand - seen).pick(rng));
                    }
                }
                Step::Chose { seat, mv, ref mut state, ref notes } => {
                    *G::hand_mut(state, seat) = *G::hand_mut(&mut world, seat);
                    merits.weigh(game, state, notes, seat);
                    let made = game.equal_of(state, seat, mv);
                    let (own, all) = merits.odds().fold((0.0, 0.0), |(own, all), (mv, odds)| {
                        (if mv == made { odds } else { own }, all + odds)
                    });
                    likelihood *= (1.0 - super::knob(4)) * own / all + super::knob(4) / merits.moves().len() as f32;
                }
            }
        }
        likelihood
    }
}
