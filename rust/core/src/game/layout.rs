//! How a deal starts.

use std::ops::Range;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Cause, MAX_SEATS, Seat, Sink, Zone};
use crate::cards::{Card, CardList, CardSet, Suit};
use crate::error::{Error, Result};

/// Where a layout came from, which decides what the players may infer about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// A fair shuffle that has passed the game's redeal rules.
    Shuffle,
    /// A given order of the whole deck.
    Deck,
    /// A given position.
    Position,
}

/// The cards as they lie before the first move, zone by zone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub origin: Origin,
    pub dealer: Seat,
    /// Trumps, where no card shows them.
    pub trump: Option<Suit>,
    /// The seat that starts, where it was chosen and not left to the rules.
    pub first: Option<Seat>,
    cards: CardList,
    zones: ArrayVec<(Zone, Range<u8>), { 2 * MAX_SEATS }>,
}

impl Layout {
    pub fn new(origin: Origin, dealer: Seat) -> Self {
        let (cards, zones) = Default::default();
        Self { origin, dealer, trump: None, first: None, cards, zones }
    }

    /// Deals `deck`, top card first, with each card going where `order` says.
    pub fn dealt(origin: Origin, dealer: Seat, deck: &[Card], order: &[Zone]) -> Self {
        let mut layout = Self::new(origin, dealer);
        for &zone in order {
            if !layout.zones.iter().any(|(filled, _)| *filled == zone) {
                let share = deck.iter().zip(order).filter(|(_, to)| **to == zone);
                layout.add(zone, share.map(|(card, _)| *card));
            }
        }
        layout
    }

    /// Fills one more zone; an empty one is left out.
    pub fn add(&mut self, zone: Zone, cards: impl IntoIterator<Item = Card>) {
        let start = self.cards.len();
        self.cards.extend(cards);
        if self.cards.len() > start {
            self.zones.push((zone, start as u8..self.cards.len() as u8));
        }
    }

    #[inline(always)]
    pub fn zones(&self) -> impl Iterator<Item = (Zone, &[Card])> {
        let cards = |span: &Range<u8>| &self.cards[span.start as usize..span.end as usize];
        self.zones.iter().map(move |(zone, span)| (*zone, cards(span)))
    }

    #[inline(always)]
    pub fn cards_in(&self, zone: Zone) -> &[Card] {
        self.zones().find(|(filled, _)| *filled == zone).map_or(&[], |(_, cards)| cards)
    }

    /// Every card, zone after zone.
    #[inline(always)]
    pub fn cards_mut(&mut self) -> &mut [Card] {
        &mut self.cards
    }

    /// The places of a zone's cards within [`Layout::cards_mut`].
    #[inline(always)]
    pub fn span(&self, zone: Zone) -> Range<usize> {
        let found = self.zones.iter().find(|(filled, _)| *filled == zone);
        found.map_or(0..0, |(_, span)| span.start as usize..span.end as usize)
    }

    /// The same start with no cards, which is the part of it that everyone knows.
    pub fn without_cards(&self) -> Self {
        Self { trump: self.trump, first: self.first, ..Self::new(self.origin, self.dealer) }
    }

    pub fn report(&self, sink: &mut impl Sink) {
        for (zone, cards) in self.zones() {
            sink.cards(Cause::Deal, Zone::Deck, zone, cards.into());
        }
    }
}

/// Who gets each of `count` cards when they are dealt one at a time, from eldest.
pub fn one_at_a_time(count: usize, players: usize, dealer: Seat) -> impl Iterator<Item = Seat> {
    (1..=count).map(move |places| dealer.plus(places, players))
}

/// A start as a user gives it. Each game takes the parts that apply to it.
#[derive(Clone, Debug, Default)]
pub struct Position {
    pub hands: Vec<Vec<Card>>,
    pub stock: Option<Vec<Card>>,
    pub trump: Option<Suit>,
}

impl Position {
    /// Checks that there is a hand a player, and that the cards are distinct cards of `deck`.
    /// The layout holds the hands; the set is the cards that were not named.
    pub fn lay_out_hands(
        &self,
        deck: CardSet,
        players: usize,
        dealer: Seat,
        zone: fn(Seat) -> Zone,
    ) -> Result<(Layout, CardSet)> {
        if self.hands.len() != players {
            return Err(Error::Option(format!(
                "The game has {players} players, so it needs {players} hands, not {}.",
                self.hands.len()
            )));
        }
        let unnamed = Self::rest_of(deck, self.hands.iter().chain(&self.stock).flatten())?;
        let mut layout = Layout::new(Origin::Position, dealer);
        for seat in one_at_a_time(players, players, dealer) {
            layout.add(zone(seat), self.hands[seat.index()].iter().copied());
        }
        Ok((layout, unnamed))
    }

    /// What is left of `deck` once each of `cards` is taken from it.
    pub fn rest_of<'a>(
        deck: CardSet,
        cards: impl IntoIterator<Item = &'a Card>,
    ) -> Result<CardSet> {
        cards.into_iter().try_fold(deck, |rest, &card| {
            if rest.contains(card) {
                Ok(rest.without(card))
            } else if deck.contains(card) {
                Err(Error::Option(format!("{card} is dealt twice.")))
            } else {
                Err(Error::Option(format!("{card} is not in the deck of {} cards.", deck.len())))
            }
        })
    }
}
