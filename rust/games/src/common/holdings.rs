//! The hands, the stock and the discards of a game that has no tricks.

use std::hash::{Hash, Hasher};

use cardcore::cards::{Card, CardList, CardSet, Suit};
use cardcore::game::{Cause, Event, Planes, Seat, SeatSet, Sink, Zone};
use serde_json::{Value, json};

use super::Stock;

/// The most seats that a state holds. Search copies states, so only big tables use `MANY_SEATS`.
pub const SEATS: usize = 8;
pub const MANY_SEATS: usize = 16;

/// Every card that is not on the table, and who is still in.
#[derive(Clone, Copy, Debug)]
pub struct Holdings<const N: usize = SEATS> {
    pub hands: [CardSet; N],
    pub stock: Stock,
    pub trumps: CardSet,
    pub discard: CardSet,
    pub playing: SeatSet,
    /// How often cards have been picked up. No rule reads it; it tells a bot that play has stalled.
    pub takes: u32,
}

/// It leaves out `takes`, so that a repeated position has the same hash.
impl<const N: usize> Hash for Holdings<N> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.hands, &self.stock, self.trumps, self.discard, self.playing).hash(hasher);
    }
}

impl<const N: usize> Holdings<N> {
    #[inline(always)]
    pub fn hand(&self, seat: Seat) -> CardSet {
        self.hands[seat.index() % N]
    }

    pub fn trump(&self) -> Option<Suit> {
        self.trumps.first().map(Card::suit)
    }

    /// Takes a card from its hand. The caller adds it to the table.
    #[inline(always)]
    pub fn put_down(&mut self, seat: Seat, card: Card, sink: &mut impl Sink) {
        self.lose(seat, CardSet::only(card), Cause::Play, Zone::Table, sink);
    }

    /// Empties the table: `seat` picks up `taken`, and the rest is discarded.
    #[inline(always)]
    pub fn clear(&mut self, table: CardSet, seat: Seat, taken: CardSet, sink: &mut impl Sink) {
        sink.cards(Cause::Discard, Zone::Table, Zone::Discard, table - taken);
        self.gain(seat, taken, Cause::Take, Zone::Table, sink);
        self.discard |= table - taken;
        self.takes += u32::from(!taken.is_empty());
    }

    #[inline(always)]
    pub fn refill(&mut self, seat: Seat, size: usize, sink: &mut impl Sink) {
        self.stock.refill(seat, &mut self.hands[seat.index() % N], size, sink);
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
                go_out(&mut self.playing, seat, sink);
            }
        }
    }

    /// Each seat picks up the pile that it has won; those with no cards then are out.
    #[inline(always)]
    pub fn pick_up(&mut self, piles: &mut [CardSet; N], players: usize, sink: &mut impl Sink) {
        self.playing = SeatSet::all(players);
        for seat in self.playing.iter() {
            let pile = std::mem::take(&mut piles[seat.index() % N]);
            self.gain(seat, pile, Cause::Take, Zone::Taken(seat), sink);
        }
        self.let_out(self.playing, sink);
    }

    /// Adds cards to a hand. The caller has taken them from where they were.
    #[inline(always)]
    pub fn gain(
        &mut self,
        seat: Seat,
        cards: CardSet,
        cause: Cause,
        from: Zone,
        sink: &mut impl Sink,
    ) {
        self.hands[seat.index() % N] |= cards;
        sink.cards(cause, from, Zone::Hand(seat), cards);
    }

    /// Takes cards from a hand. The caller puts them where they go.
    #[inline(always)]
    pub fn lose(
        &mut self,
        seat: Seat,
        cards: CardSet,
        cause: Cause,
        to: Zone,
        sink: &mut impl Sink,
    ) {
        self.hands[seat.index() % N] -= cards;
        sink.cards(cause, Zone::Hand(seat), to, cards);
    }

    /// Moves cards from one hand to another.
    #[inline(always)]
    pub fn hand_over(
        &mut self,
        from: Seat,
        to: Seat,
        cards: CardSet,
        cause: Cause,
        sink: &mut impl Sink,
    ) {
        self.hands[from.index() % N] -= cards;
        self.gain(to, cards, cause, Zone::Hand(from), sink);
    }

    #[inline(always)]
    pub fn discard_from(&mut self, seat: Seat, cards: CardSet, sink: &mut impl Sink) {
        self.lose(seat, cards, Cause::Discard, Zone::Discard, sink);
        self.discard |= cards;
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

    pub fn features(&self, planes: &mut Planes) {
        planes.cards("trumps", self.trumps);
        planes.seats("playing", self.playing);
    }

    pub fn out(&self, players: usize) -> (&'static str, Value) {
        out(self.playing, players)
    }
}

#[inline(always)]
pub fn go_out(playing: &mut SeatSet, seat: Seat, sink: &mut impl Sink) {
    *playing = playing.without(seat);
    sink.record(Event::Out(seat));
}

/// A view's list of the seats that are out.
pub fn out(playing: SeatSet, players: usize) -> (&'static str, Value) {
    ("out", json!((SeatSet::all(players) - playing).iter().collect::<Vec<_>>()))
}
