//! Events: all that a game reports, and all that a seat can know.

use serde::{Deserialize, Serialize};

use super::{Concession, Ending, Move, Seat, Zone};
use crate::cards::{Card, CardSet, Suit};

/// Why cards changed places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Cause {
    /// The deal, before the first move.
    Deal,
    /// A seat played them.
    Play,
    /// They were passed face down between seats.
    Pass,
    /// A seat gave them away.
    Give,
    /// They were drawn from a stock, a pile or another hand.
    Draw,
    /// A seat picked them up.
    Take,
    /// They went to the winner of a trick.
    Trick,
    /// They were put out of play.
    Discard,
    /// They were turned face up.
    Flip,
    /// A pile was turned over, to be drawn from again.
    TurnOver,
    /// They were shuffled into a new place.
    Shuffle,
    /// They were laid out face up, as dummy's hand is.
    Spread,
}

impl Cause {
    /// Its name in views and events.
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
            Self::Flip => "flip",
            Self::TurnOver => "turn over",
            Self::Shuffle => "shuffle",
            Self::Spread => "spread",
        }
    }
}

/// Something that happened. A seat's events are all that it knows.
///
/// ```
/// # use cardcore::cards::{Card, CardSet};
/// # use cardcore::game::{Cause, Event, Seat, Zone};
/// let seat = Seat::at(0);
/// let cards = CardSet::only(Card::RED_JOKER);
/// let to = Zone::Hand(seat);
/// let draw = Event::Cards { cause: Cause::Draw, from: Zone::Stock, to, cards, count: 1 };
/// assert_eq!(draw.seen_by(Some(seat)), draw);
/// let hidden = draw.seen_by(Some(Seat::at(1)));
/// assert!(matches!(hidden, Event::Cards { cards: CardSet::EMPTY, count: 1, .. }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Event {
    /// A seat made a move. The events that it caused follow.
    Move {
        /// Who moved.
        seat: Seat,
        /// `None` to the other seats, if it is secret.
        mv: Option<Move>,
        /// Whether only the mover sees it.
        secret: bool,
    },
    /// Cards changed places.
    Cards {
        /// Why they moved.
        cause: Cause,
        /// The zone that they left.
        from: Zone,
        /// The zone that they entered.
        to: Zone,
        /// Empty to a seat that sees neither zone.
        cards: CardSet,
        /// How many moved, which everyone sees.
        count: u8,
    },
    /// Cards were shown to all, and stay where they are.
    Shown {
        /// Where they lie.
        zone: Zone,
        /// The cards shown.
        cards: CardSet,
    },
    /// This suit became trumps.
    Trump(Suit),
    /// A seat has left the deal.
    Out(Seat),
    /// The deal ended.
    Over(Ending),
    /// The play so far proves this of the cards now in the zone, and everyone knows it.
    Known(Zone, Fact),
    /// A seat conceded or claimed. Only the end follows.
    Conceded(Seat, Concession),
}

/// What play gives away about hidden cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Fact {
    /// The zone holds none of these.
    Lacks(CardSet),
    /// It holds at least one of these. Exact sampling supports this only for a hand just dealt.
    HoldsOneOf(CardSet),
    /// It holds at most this many of any suit. Exact sampling supports this only for a hand just
    /// dealt.
    SuitLimit(u8),
    /// It holds no two cards of one rank. Exact sampling does not support this.
    NoPairs,
    /// It holds one whole deck, in a game of several.
    WholeDeck,
}

impl Event {
    /// Whether it is one of the last events, which the table adds to those of the rules.
    pub(crate) fn is_closing(self) -> bool {
        matches!(self, Self::Conceded(..) | Self::Over(_))
    }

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
    /// Takes one event, with nothing hidden.
    fn record(&mut self, event: Event);

    /// Reports that cards moved, unless there are none.
    #[inline(always)]
    fn cards(&mut self, cause: Cause, from: Zone, to: Zone, cards: CardSet)
    where
        Self: Sized,
    {
        if !cards.is_empty() {
            self.record(Event::Cards { cause, from, to, cards, count: cards.len() as u8 });
        }
    }

    /// Reports that a seat showed a card of its hand.
    #[inline(always)]
    fn shown(&mut self, seat: Seat, card: Card)
    where
        Self: Sized,
    {
        self.record(Event::Shown { zone: Zone::Hand(seat), cards: CardSet::only(card) });
    }

    /// Reports that a hand holds none of these cards, unless there are none.
    #[inline(always)]
    fn lacks(&mut self, seat: Seat, cards: CardSet)
    where
        Self: Sized,
    {
        if !cards.is_empty() {
            self.known(seat, Fact::Lacks(cards));
        }
    }

    /// Reports a fact about a hand.
    #[inline(always)]
    fn known(&mut self, seat: Seat, fact: Fact)
    where
        Self: Sized,
    {
        self.record(Event::Known(Zone::Hand(seat), fact));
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

impl Sink for &mut dyn Sink {
    #[inline]
    fn record(&mut self, event: Event) {
        (**self).record(event);
    }
}

impl Sink for Option<&mut dyn Sink> {
    #[inline]
    fn record(&mut self, event: Event) {
        self.iter_mut().for_each(|sink| sink.record(event));
    }
}
