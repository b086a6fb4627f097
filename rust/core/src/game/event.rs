use serde::{Deserialize, Serialize};

use super::{Ending, Move, Seat, Zone};
use crate::cards::{Card, CardSet, Suit};

/// Why cards changed places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Cause {
    Deal,
    Play,
    Pass,
    Give,
    Draw,
    Take,
    Trick,
    Discard,
}

impl Cause {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Deal => "deal",
            Self::Play => "play",
            Self::Pass => "pass",
            Self::Give => "give",
            Self::Draw => "draw",
            Self::Take => "take",
            Self::Trick => "trick",
            Self::Discard => "discard",
        }
    }
}

/// Something that happened. A seat's events are all that it knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Event {
    /// A seat made a move; its consequences follow. Others see a secret move as `None`.
    Move {
        seat: Seat,
        mv: Option<Move>,
        secret: bool,
    },
    /// Cards changed places. To a seat that sees neither zone, `cards` is empty.
    Cards {
        cause: Cause,
        from: Zone,
        to: Zone,
        cards: CardSet,
        count: u8,
    },
    /// Cards were shown to all, and stay where they are.
    Shown {
        zone: Zone,
        cards: CardSet,
    },
    Trump(Suit),
    /// A seat has left the deal.
    Out(Seat),
    Over(Ending),
    /// The rules prove to all that the zone now holds none of these cards.
    Lacks {
        zone: Zone,
        cards: CardSet,
    },
    /// The rules prove to all that a hand, just dealt, holds at least one of these cards.
    HoldsOneOf {
        zone: Zone,
        cards: CardSet,
    },
    /// The rules prove to all that a hand, just dealt, holds at most so many of any suit.
    SuitLimit {
        zone: Zone,
        most: u8,
    },
}

impl Event {
    /// The event as `viewer` sees it; `None` is a spectator.
    pub fn seen_by(self, viewer: Option<Seat>) -> Self {
        match self {
            Self::Move { seat, secret: true, .. } if viewer != Some(seat) => {
                Self::Move { seat, mv: None, secret: true }
            }
            Self::Cards { cause, from, to, count, .. }
                if !from.is_open_to(viewer) && !to.is_open_to(viewer) =>
            {
                Self::Cards { cause, from, to, cards: CardSet::EMPTY, count }
            }
            open => open,
        }
    }
}

/// Where a game reports what happens.
pub trait Sink {
    fn record(&mut self, event: Event);

    #[inline(always)]
    fn cards(&mut self, cause: Cause, from: Zone, to: Zone, cards: CardSet) {
        if !cards.is_empty() {
            self.record(Event::Cards { cause, from, to, cards, count: cards.len() as u8 });
        }
    }

    #[inline(always)]
    fn played(&mut self, seat: Seat, card: Card) {
        self.cards(Cause::Play, Zone::Hand(seat), Zone::Table, CardSet::only(card));
    }

    #[inline(always)]
    fn shown(&mut self, seat: Seat, card: Card) {
        self.record(Event::Shown { zone: Zone::Hand(seat), cards: CardSet::only(card) });
    }

    #[inline(always)]
    fn lacks(&mut self, seat: Seat, cards: CardSet) {
        if !cards.is_empty() {
            self.record(Event::Lacks { zone: Zone::Hand(seat), cards });
        }
    }
}

/// The sink of playouts, which compiles to nothing.
pub struct Silent;

impl Sink for Silent {
    #[inline(always)]
    fn record(&mut self, _: Event) {}
}

impl Sink for Vec<Event> {
    fn record(&mut self, event: Event) {
        self.push(event);
    }
}
