//! Backward sampling: from a sampled present to a whole history that leads to it.

use smallvec::SmallVec;

use super::knowledge::Knowledge;
use super::{Piles, contradiction};
use crate::cards::{Card, CardSet, Random};
use crate::error::Result;
use crate::game::{Event, Seat, Zone};

/// What is needed to trace any world of one view back to the deal.
pub struct Tracer {
    viewer: Option<Seat>,
    /// For each card that moved unseen, in order.
    steps: Vec<Step>,
}

struct Step {
    /// What was known just before.
    knowledge: Knowledge,
    /// The sets of cards that it does not tell apart.
    classes: Vec<CardSet>,
}

impl Tracer {
    pub fn new(deck: CardSet, viewer: Option<Seat>, events: &[Event]) -> Result<Self> {
        let is_unseen = |event: &Event| matches!(*event, Event::Cards { from, cards, .. } if cards.is_empty() && from != Zone::Deck);
        let needed = events.iter().rposition(is_unseen).map_or(0, |last| last + 1);
        let mut knowledge = Knowledge::new(deck, viewer);
        let mut steps = Vec::new();
        for event in &events[..needed] {
            match *event {
                Event::Cards { from, to, count, .. } if is_unseen(event) => {
                    for _ in 0..count {
                        let classes = knowledge.classes([from, to]);
                        steps.push(Step { knowledge: knowledge.clone(), classes });
                        knowledge.move_unseen(from, to, 1)?;
                    }
                }
                _ => knowledge.learn(*event)?,
            }
        }
        Ok(Self { viewer, steps })
    }

    /// Fills in the cards of every event that the viewer saw face down, and returns each zone as it
    /// was dealt, bottom first. `hidden` is the present, each zone top first, and must fit the events.
    ///
    /// The events are undone last to first. Each unseen card is weighted by the number of histories
    /// that it leaves possible, so all histories that lead to the present are equally likely.
    pub fn trace_back<'a>(
        &self,
        events: &mut [Event],
        hidden: impl Iterator<Item = (Zone, &'a [Card])>,
        rng: &mut impl Random,
    ) -> Result<Piles> {
        let mut places = Places::default();
        for (zone, cards) in hidden {
            cards.iter().rev().for_each(|&card| places.stack(zone, card));
        }
        let mut steps = self.steps.iter().rev();
        let mut dealt = Piles::new();
        for event in events.iter_mut().rev() {
            let Event::Cards { from, to, ref mut cards, count, .. } = *event else { continue };
            if from == Zone::Deck {
                if cards.is_empty() {
                    *cards = places.cards_in(to);
                    dealt.insert(to, places.pile(to));
                } else {
                    dealt.entry(to).or_default().extend(*cards);
                }
            } else if cards.is_empty() {
                for _ in 0..count {
                    let step = steps.next().ok_or_else(contradiction)?;
                    let card = step.choose(&places, from, to, rng)?;
                    *places.set_mut(to) -= CardSet::only(card);
                    places.stack(from, card);
                    *cards = cards.with(card);
                }
            } else {
                if !to.is_open_to(self.viewer) {
                    *places.set_mut(to) -= *cards;
                }
                if !from.is_open_to(self.viewer) {
                    // An event does not say in what order its cards came off a stock.
                    let mut order: SmallVec<[Card; 16]> = cards.into_iter().collect();
                    rng.shuffle(&mut order);
                    order.into_iter().for_each(|card| places.stack(from, card));
                }
            }
        }
        Ok(dealt)
    }
}

impl Step {
    /// Samples which card of `to` is the one that came from `from`.
    fn choose(&self, places: &Places, from: Zone, to: Zone, rng: &mut impl Random) -> Result<Card> {
        let candidates = places.cards_in(to);
        let mut chosen = CardSet::EMPTY;
        let mut total = 0.0;
        for class in self.classes.iter().map(|&class| class & candidates) {
            let Some(card) = class.first() else { continue };
            if class == candidates {
                return Ok(class.pick(rng));
            }
            let before = |zone| {
                let cards = places.cards_in(zone).without(card);
                if zone == from { cards.with(card) } else { cards }
            };
            let weight = class.len() as f64 * self.knowledge.weight(&before, [from, to]);
            total += weight;
            if rng.fraction() * total < weight {
                chosen = class;
            }
        }
        if chosen.is_empty() { Err(contradiction()) } else { Ok(chosen.pick(rng)) }
    }
}

/// Where the hidden cards lie.
struct Places {
    zones: SmallVec<[(Zone, CardSet); 12]>,
    /// By card, when it last came to its zone. Later cards lie on top.
    arrivals: [u32; 64],
    clock: u32,
}

impl Default for Places {
    fn default() -> Self {
        Self { zones: SmallVec::new(), arrivals: [0; 64], clock: 0 }
    }
}

impl Places {
    fn cards_in(&self, zone: Zone) -> CardSet {
        self.zones.iter().find(|it| it.0 == zone).map_or(CardSet::EMPTY, |it| it.1)
    }

    fn set_mut(&mut self, zone: Zone) -> &mut CardSet {
        let place = self.zones.iter().position(|it| it.0 == zone).unwrap_or_else(|| {
            self.zones.push((zone, CardSet::EMPTY));
            self.zones.len() - 1
        });
        &mut self.zones[place].1
    }

    fn stack(&mut self, zone: Zone, card: Card) {
        *self.set_mut(zone) |= CardSet::only(card);
        self.clock += 1;
        self.arrivals[card.index()] = self.clock;
    }

    /// Bottom first.
    fn pile(&self, zone: Zone) -> Vec<Card> {
        let mut cards = Vec::from_iter(self.cards_in(zone));
        if zone.is_ordered() {
            crate::sort::insertion_sort(&mut cards, |card| self.arrivals[card.index()]);
        }
        cards
    }
}
