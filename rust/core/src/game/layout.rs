//! How a deal starts.

use std::ops::Range;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Cause, Event, Seat, SeatSet, Sink, Zone};
use crate::cards::{Card, CardList, CardSet, MAX_CARDS, Suit, read_cards};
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
    /// Where the cards' order came from.
    pub origin: Origin,
    /// The seat that dealt.
    pub dealer: Seat,
    /// Trumps, where no card shows them.
    pub trump: Option<Suit>,
    /// The seat that starts, where it was chosen and not left to the rules.
    pub first: Option<Seat>,
    cards: CardList,
    zones: ArrayVec<(Zone, Range<u8>), MAX_CARDS>,
}

impl Layout {
    /// A layout with no cards yet.
    pub fn new(origin: Origin, dealer: Seat) -> Self {
        let cards = CardList::new();
        Self { origin, dealer, trump: None, first: None, cards, zones: ArrayVec::new() }
    }

    /// Deals `deck`, top card first, with each card going where `order` says.
    pub fn dealt(origin: Origin, dealer: Seat, deck: &[Card], order: &[Zone]) -> Self {
        let mut layout = Self::new(origin, dealer);
        for &zone in order {
            if !layout.zones.iter().any(|(filled, _)| *filled == zone) {
                let share = deck.iter().zip(order).filter(|(_, to)| **to == zone);
                layout.add(zone, share.map(|(card, _)| *card));
                if zone.is_dealt_upwards() {
                    let span = layout.span(zone);
                    layout.cards[span].reverse();
                }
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

    /// Each zone that has cards, in the order in which they were added.
    #[inline(always)]
    pub fn zones(&self) -> impl Iterator<Item = (Zone, &[Card])> {
        let cards = |span: &Range<u8>| &self.cards[span.start as usize..span.end as usize];
        self.zones.iter().map(move |(zone, span)| (*zone, cards(span)))
    }

    /// The cards of one zone, top first if it is ordered.
    #[inline(always)]
    pub fn cards_in(&self, zone: Zone) -> &[Card] {
        &self.cards[self.span(zone)]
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

    /// The seat that was chosen to start, or else the dealer's left-hand neighbour.
    #[inline(always)]
    pub fn first_or_eldest(&self, players: usize) -> Seat {
        self.first.unwrap_or(SeatSet::all(players).left_of(self.dealer))
    }

    /// The same start with no cards, which is the part of it that everyone knows.
    pub(crate) fn without_cards(&self) -> Self {
        Self { trump: self.trump, first: self.first, ..Self::new(self.origin, self.dealer) }
    }

    /// Reports the deal as events.
    pub fn report(&self, sink: &mut impl Sink) {
        for (zone, cards) in self.zones() {
            // An event's cards have no order, so a visible pile gets one event a card, bottom
            // first.
            let at_once = if zone.is_ordered() && zone.is_open_to(None) { 1 } else { cards.len() };
            for cards in cards.rchunks(at_once) {
                // With several decks, the count is more than the set shows.
                let cause = Cause::Deal;
                let count = cards.len() as u8;
                let cards = cards.into();
                sink.record(Event::Cards { cause, from: Zone::Deck, to: zone, cards, count });
            }
        }
    }
}

/// Who gets each of `count` cards when they are dealt one at a time, from eldest.
pub fn one_at_a_time(count: usize, players: usize, dealer: Seat) -> impl Iterator<Item = Seat> {
    (1..=count).map(move |places| dealer.plus(places, players))
}

/// A start as a user gives it. Each game takes the parts that apply to it.
#[derive(Clone, Debug, Default)]
pub struct GivenPosition {
    /// A hand for each seat, or none in a patience.
    pub hands: Vec<Vec<Card>>,
    /// The stock, top first, if it was given.
    pub stock: Option<Vec<Card>>,
    /// Trumps, if they were given.
    pub trump: Option<Suit>,
    /// The columns of a patience.
    pub columns: Vec<Column>,
    /// The waste of a patience, top first.
    pub waste: Vec<Card>,
    /// For a scripted game, any zones by name, each top first.
    pub zones: Vec<(String, Vec<Card>)>,
}

/// A column of a patience, bottom first.
#[derive(Clone, Debug, Default)]
pub struct Column {
    /// The cards beneath.
    pub face_down: Vec<Card>,
    /// The cards on them.
    pub face_up: Vec<Card>,
}

impl Column {
    /// A column of which only the last card lies face up.
    pub fn of(mut cards: Vec<Card>) -> Self {
        let face_up = cards.pop().into_iter().collect();
        Self { face_down: cards, face_up }
    }

    /// Parses cards, bottom first. Those after a `|` lie face up; with no `|`, only the last does.
    pub fn read(text: &str) -> Result<Self> {
        Ok(match text.split_once('|') {
            Some((down, up)) => Self { face_down: read_cards(down)?, face_up: read_cards(up)? },
            None => Self::of(read_cards(text)?),
        })
    }
}

impl GivenPosition {
    /// Lays out the hands, and returns the cards of `deck` that the position does not name. It is
    /// an error unless each player has a hand, and the cards are distinct cards of `deck`.
    pub fn lay_out_hands(
        &self,
        deck: CardSet,
        players: usize,
        dealer: Seat,
        zone: fn(Seat) -> Zone,
    ) -> Result<(Layout, CardSet)> {
        let cards: CardList = deck.into_iter().collect();
        let (layout, unnamed) = self.lay_out_from(&cards, players, dealer, zone)?;
        Ok((layout, unnamed[..].into()))
    }

    /// The same, where `cards` may be several decks.
    pub fn lay_out_from(
        &self,
        cards: &[Card],
        players: usize,
        dealer: Seat,
        zone: fn(Seat) -> Zone,
    ) -> Result<(Layout, CardList)> {
        if self.hands.len() != players {
            return Err(Error::Option(format!(
                "The game has {players} players, so it needs {players} hands, not {}.",
                self.hands.len()
            )));
        }
        let unnamed = Self::rest_of(cards, self.hands.iter().chain(&self.stock).flatten())?;
        let mut layout = Layout::new(Origin::Position, dealer);
        for seat in one_at_a_time(players, players, dealer) {
            layout.add(zone(seat), self.hands[seat.index()].iter().copied());
        }
        Ok((layout, unnamed))
    }

    /// What is left of `deck` once each of `cards` is taken from it.
    pub fn rest_of<'a>(
        deck: &[Card],
        cards: impl IntoIterator<Item = &'a Card>,
    ) -> Result<CardList> {
        let mut rest: CardList = deck.iter().copied().collect();
        for card in cards {
            let refusal = || match deck.iter().filter(|&other| other == card).count() {
                0 => format!("{card} is not in the deck of {} cards.", deck.len()),
                1 => format!("{card} is dealt twice."),
                copies => format!("{card} is dealt more than {copies} times."),
            };
            let place = rest.iter().position(|other| other == card);
            rest.remove(place.ok_or_else(|| Error::Option(refusal()))?);
        }
        Ok(rest)
    }

    /// The given stock, top first.
    pub fn stock(&self) -> impl Iterator<Item = Card> {
        self.stock.iter().flatten().copied()
    }

    /// An error if trumps were given, for a game that cannot take them.
    pub fn refuse_trump(&self) -> Result<()> {
        self.trump.map_or(Ok(()), |_| Err(Error::Option("This game takes no trump=.".into())))
    }

    /// An error unless every hand has `size` cards.
    pub fn require_hands_of(&self, size: usize) -> Result<()> {
        self.hands.iter().position(|hand| hand.len() != size).map_or(Ok(()), |seat| {
            let held = self.hands[seat].len();
            Err(Error::Option(format!("Each hand needs {size} cards, and seat {seat} has {held}.")))
        })
    }
}
