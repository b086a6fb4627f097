use serde_json::{Value, json};

use super::Stock;
use crate::cards::{Card, CardList, CardSet, Suit};
use crate::game::{Cause, Event, Seat, SeatSet, Sink, Zone};

pub const SEATS: usize = 8;

/// Every card that is not on the table, and who is still in.
#[derive(Clone, Copy, Debug)]
pub struct Holdings {
    pub(super) hands: [CardSet; SEATS],
    pub stock: Stock,
    pub trumps: CardSet,
    pub discard: CardSet,
    pub playing: SeatSet,
    /// How often cards have been picked up. No rule reads it; it tells a bot that play has stalled.
    pub takes: u32,
}

impl Holdings {
    #[inline(always)]
    pub fn hand(&self, seat: Seat) -> CardSet {
        self.hands[seat.index() % SEATS]
    }

    pub fn trump(&self) -> Option<Suit> {
        self.trumps.first().map(Card::suit)
    }

    /// Takes a card from its hand. The caller adds it to the table.
    #[inline(always)]
    pub fn put_down(&mut self, seat: Seat, card: Card, sink: &mut impl Sink) {
        self.hands[seat.index() % SEATS] -= CardSet::only(card);
        sink.played(seat, card);
    }

    /// Empties the table: `seat` picks up `taken`, and the rest is discarded.
    #[inline(always)]
    pub fn clear(&mut self, table: CardSet, seat: Seat, taken: CardSet, sink: &mut impl Sink) {
        sink.cards(Cause::Discard, Zone::Table, Zone::Discard, table - taken);
        sink.cards(Cause::Take, Zone::Table, Zone::Hand(seat), taken);
        self.discard |= table - taken;
        self.takes += u32::from(!taken.is_empty());
        self.hands[seat.index() % SEATS] |= taken;
    }

    #[inline(always)]
    pub fn refill(&mut self, seat: Seat, size: usize, sink: &mut impl Sink) {
        self.stock.refill(seat, &mut self.hands[seat.index() % SEATS], size, sink);
    }

    /// After a bout the first attacker draws, then the others clockwise, and the defender last.
    #[inline(always)]
    pub fn refill_all(
        &mut self,
        attacker: Seat,
        defender: Seat,
        size: usize,
        sink: &mut impl Sink,
    ) {
        if !self.stock.is_empty() {
            for seat in self.playing.without(defender).clockwise_from(attacker) {
                self.refill(seat, size, sink);
            }
            self.refill(defender, size, sink);
        }
    }

    /// Those of `seats` who have no cards, after any draw, are out.
    #[inline(always)]
    pub fn let_out(&mut self, seats: SeatSet, sink: &mut impl Sink) {
        for seat in seats.iter() {
            if self.hand(seat).is_empty() {
                self.playing = self.playing.without(seat);
                sink.record(Event::Out(seat));
            }
        }
    }

    pub fn cards_in(&self, zone: Zone, table: CardSet) -> CardList {
        let cards = match zone {
            Zone::Stock => return self.stock.face_down(),
            Zone::Hand(seat) => self.hand(seat),
            Zone::Turned => self.stock.turned().into_iter().collect(),
            Zone::Table => table,
            Zone::Discard => self.discard,
            _ => CardSet::EMPTY,
        };
        cards.into_iter().collect()
    }

    #[inline(always)]
    pub fn put(&mut self, zone: Zone, cards: &[Card]) {
        match zone {
            Zone::Hand(seat) => self.hands[seat.index()] = cards.into(),
            Zone::Stock => self.stock.replace_face_down(cards),
            _ => {}
        }
    }

    /// A view's list of the seats that are out.
    pub fn out(&self, players: usize) -> (&'static str, Value) {
        ("out", json!((SeatSet::all(players) - self.playing).iter().collect::<Vec<_>>()))
    }
}
