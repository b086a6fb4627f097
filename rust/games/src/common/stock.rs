//! The stock that hands are refilled from.

use std::hash::{Hash, Hasher};

use cardcore::cards::{Card, CardList, CardSet};
use cardcore::game::{Cause, Seat, Sink, Zone};

/// A face-down stock, with the turned card beneath it if the game has one.
#[derive(Clone, Copy, Debug)]
pub struct Stock {
    /// Bottom first.
    cards: [Card; 64],
    len: u8,
    has_turned: bool,
}

impl Hash for Stock {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.cards[..self.len()].hash(hasher);
    }
}

impl Stock {
    pub const EMPTY: Self = Self { cards: [Card::BLACK_JOKER; 64], len: 0, has_turned: false };

    #[inline(always)]
    pub fn new(face_down: &[Card], turned: Option<Card>) -> Self {
        let has_turned = turned.is_some();
        let cards = [turned.unwrap_or(Card::BLACK_JOKER); 64];
        let mut stock =
            Self { cards, len: face_down.len() as u8 + u8::from(has_turned), has_turned };
        stock.replace_face_down(face_down);
        stock
    }

    /// The number of cards left to draw, the turned one included.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len.into()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn turned(&self) -> Option<Card> {
        self.cards[..self.len()].first().copied().filter(|_| self.has_turned)
    }

    /// Top first.
    pub fn face_down(&self) -> CardList {
        self.cards[..self.len()].iter().skip(self.has_turned.into()).rev().copied().collect()
    }

    /// Takes as many cards as lie face down, top first.
    #[inline(always)]
    pub fn replace_face_down(&mut self, cards: &[Card]) {
        for (place, card) in self.cards[self.has_turned.into()..].iter_mut().zip(cards.iter().rev())
        {
            *place = *card;
        }
    }

    /// The top card, and the zone that it leaves.
    #[inline(always)]
    pub fn draw(&mut self) -> Option<(Card, Zone)> {
        self.len = self.len.checked_sub(1)?;
        let zone = if self.has_turned && self.is_empty() { Zone::Turned } else { Zone::Stock };
        Some((self.cards[self.len() % 64], zone))
    }

    /// For each number of cards that may be left, those cards.
    #[inline(always)]
    pub fn by_depth(&self) -> [CardSet; 64] {
        let mut left = [CardSet::EMPTY; 64];
        let mut cards = CardSet::EMPTY;
        for (left, &card) in left[1..].iter_mut().zip(&self.cards[..self.len()]) {
            cards = cards.with(card);
            *left = cards;
        }
        left
    }

    /// Takes cards off the top until `len` are left.
    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = len as u8;
    }

    /// Draws until `hand` holds `size` cards or none is left.
    #[inline(always)]
    pub fn refill(&mut self, seat: Seat, hand: &mut CardSet, size: usize, sink: &mut impl Sink) {
        let rest = self.len().saturating_sub(size.saturating_sub(hand.len()));
        let drawn = CardSet::from(&self.cards[rest..self.len()]);
        let turned = drawn & self.turned().into_iter().collect();
        sink.cards(Cause::Draw, Zone::Stock, Zone::Hand(seat), drawn - turned);
        sink.cards(Cause::Draw, Zone::Turned, Zone::Hand(seat), turned);
        *hand |= drawn;
        self.len = rest as u8;
    }
}
