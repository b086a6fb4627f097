use crate::cards::{Card, CardList, CardSet};
use crate::game::{Cause, Seat, Sink, Zone};

/// A face-down stock with the turned card beneath it.
#[derive(Clone, Copy, Debug)]
pub struct Stock {
    /// Bottom first, so the turned card is at 0.
    cards: [Card; 64],
    len: u8,
}

impl Stock {
    pub const EMPTY: Self = Self { cards: [Card::BLACK_JOKER; 64], len: 0 };

    #[inline(always)]
    pub fn new(face_down: &[Card], turned: Card) -> Self {
        let mut stock = Self { cards: [turned; 64], len: face_down.len() as u8 + 1 };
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
        self.cards[..self.len()].first().copied()
    }

    /// Top first.
    pub fn face_down(&self) -> CardList {
        self.cards[..self.len()].iter().skip(1).rev().copied().collect()
    }

    /// Takes as many cards as lie face down, top first.
    #[inline(always)]
    pub fn replace_face_down(&mut self, cards: &[Card]) {
        for (place, card) in self.cards[1..].iter_mut().zip(cards.iter().rev()) {
            *place = *card;
        }
    }

    /// Draws until `hand` holds `size` cards or none is left.
    #[inline(always)]
    pub fn refill(&mut self, seat: Seat, hand: &mut CardSet, size: usize, sink: &mut impl Sink) {
        let rest = self.len().saturating_sub(size.saturating_sub(hand.len()));
        let drawn = CardSet::from(&self.cards[rest..self.len()]);
        let turned = drawn & CardSet::only(self.cards[0]);
        sink.cards(Cause::Draw, Zone::Stock, Zone::Hand(seat), drawn - turned);
        sink.cards(Cause::Draw, Zone::Turned, Zone::Hand(seat), turned);
        *hand |= drawn;
        self.len = rest as u8;
    }
}
