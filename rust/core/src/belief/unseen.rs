//! Sampling by a plain shuffle, for games in which everyone sees each card that is turned.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::Piles;
use crate::cards::{Card, CardList, CardSet, Random, Rng};
use crate::game::{Event, Fact, Seat, Zone};

/// Which cards have been turned from each pile, kept up to date event by event.
#[derive(Clone, Default)]
pub(crate) struct Turned {
    /// How many cards of each hidden zone nobody has seen.
    unseen: BTreeMap<Zone, usize>,
    /// What has been seen of each zone as it was dealt, top first.
    cards: BTreeMap<Zone, Vec<Card>>,
    /// The zones that were dealt one whole deck of several.
    whole_decks: Vec<Zone>,
}

impl Turned {
    /// Whether an event would change it.
    pub fn heeds(&self, event: Event) -> bool {
        match event {
            Event::Cards { from, .. } => from == Zone::Deck || self.unseen_in(from) > 0,
            _ => matches!(event, Event::Known(_, Fact::WholeDeck)),
        }
    }

    pub fn learn(&mut self, viewer: Option<Seat>, event: Event) {
        match event {
            Event::Cards { from: Zone::Deck, to, cards, .. } if to.is_open_to(viewer) => {
                self.cards.entry(to).or_default().splice(..0, cards);
            }
            Event::Cards { from: Zone::Deck, to, count, .. } => {
                *self.unseen.entry(to).or_default() += usize::from(count)
            }
            Event::Cards { from, cards, .. } => {
                if let Some(unseen) = self.unseen.get_mut(&from).filter(|unseen| **unseen > 0) {
                    *unseen -= 1;
                    self.cards.entry(from).or_default().extend(cards);
                }
            }
            Event::Known(zone, Fact::WholeDeck) => self.whole_decks.push(zone),
            _ => {}
        }
    }

    pub fn unseen_in(&self, zone: Zone) -> usize {
        self.unseen.get(&zone).copied().unwrap_or(0)
    }
}

/// The cards that have never been turned, sorted until the first draw. They are always the top of
/// their pile, since such piles are drawn from the top and get cards only at the bottom.
#[derive(Clone)]
pub struct UnseenCards {
    pub(super) zones: Vec<(Zone, Range<usize>)>,
    pub(super) cards: CardList,
    /// The runs of `cards` that were shuffled together.
    pub(super) shuffles: Vec<Range<usize>>,
    turned: Arc<Turned>,
}

impl UnseenCards {
    pub(super) fn from_events(all: &[Card], viewer: Option<Seat>, events: &[Event]) -> Self {
        let mut turned = Turned::default();
        events.iter().for_each(|&event| turned.learn(viewer, event));
        Self::new(all, Arc::new(turned))
    }

    pub(crate) fn new(all: &[Card], shared: Arc<Turned>) -> Self {
        let Turned { unseen: left, cards: turned, whole_decks } = &*shared;
        let mut cards = CardList::new();
        for zone in left.keys().filter(|zone| whole_decks.contains(zone)) {
            cards.extend(
                CardSet::from(all) - turned.get(zone).map_or(&[][..], Vec::as_slice).into(),
            );
        }
        if whole_decks.is_empty() {
            let mut copies = [0u8; 64];
            turned.values().flatten().for_each(|card| copies[card.index()] += 1);
            for &card in all {
                match &mut copies[card.index()] {
                    0 => cards.push(card),
                    seen => *seen -= 1,
                }
            }
        }
        let mut end = 0;
        let span = |(&zone, &count): (_, &usize)| {
            let start = end;
            end = cards.len().min(start + count);
            (zone, start..end)
        };
        let zones: Vec<_> = left.iter().map(span).collect();
        let shuffles = match whole_decks[..] {
            [] => std::iter::once(0..end).collect(),
            _ => zones.iter().map(|(_, span)| span.clone()).collect(),
        };
        Self { zones, cards, shuffles, turned: shared }
    }

    pub(crate) fn cards_in(&self, zone: Zone) -> &[Card] {
        let found = self.zones.iter().find(|(hidden, _)| *hidden == zone);
        found.map_or(&[], |(_, span)| &self.cards[span.clone()])
    }

    pub(super) fn draw(&mut self, rng: &mut Rng) {
        self.shuffles.iter().for_each(|run| rng.shuffle(&mut self.cards[run.clone()]));
    }

    pub(super) fn past(&self, mut unturned: Piles) -> Piles {
        for (&zone, cards) in &self.turned.cards {
            unturned.entry(zone).or_default().extend(cards.iter().rev());
        }
        unturned
    }
}
