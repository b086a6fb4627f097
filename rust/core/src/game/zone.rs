use std::fmt;

use serde::{Deserialize, Serialize};

use super::Seat;

/// A place where cards lie. Its kind alone decides who sees them, so no game can leak by
/// forgetting to hide something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Zone {
    /// Where every card is before the deal.
    Deck,
    Hand(Seat),
    /// A hand that its owner has not yet been allowed to look at.
    FaceDown(Seat),
    /// What a seat has discarded face down.
    Buried(Seat),
    /// The cards that a seat has chosen to pass.
    Passed(Seat),
    /// The cards of the tricks that a seat has taken.
    Taken(Seat),
    Stock,
    /// The card turned for trumps.
    Turned,
    Table,
    Discard,
    /// A seat's face-down pile, which it draws from.
    Pile(Seat),
    /// A seat's face-up pile.
    Shop(Seat),
    /// A face-up pile that is nobody's.
    Centre,
    /// A hand that lies face up.
    Dummy(Seat),
}

/// Who sees a zone's cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Nobody,
    Owner(Seat),
    Everybody,
}

impl Zone {
    /// Where the hand that a seat looks at may lie.
    pub const fn hands_of(seat: Seat) -> [Self; 2] {
        [Self::Hand(seat), Self::Dummy(seat)]
    }

    /// The zones whose cards a seat has yet to play, in the order in which the referee lists them.
    pub const fn held_by(seat: Seat) -> [Self; 5] {
        [
            Self::Hand(seat),
            Self::Dummy(seat),
            Self::FaceDown(seat),
            Self::Shop(seat),
            Self::Pile(seat),
        ]
    }

    pub const fn audience(self) -> Audience {
        match self {
            Self::Deck | Self::Stock | Self::FaceDown(_) | Self::Pile(_) => Audience::Nobody,
            Self::Hand(seat) | Self::Passed(seat) | Self::Buried(seat) => Audience::Owner(seat),
            Self::Taken(_)
            | Self::Turned
            | Self::Table
            | Self::Discard
            | Self::Shop(_)
            | Self::Centre
            | Self::Dummy(_) => Audience::Everybody,
        }
    }

    /// Whether `viewer` sees these cards; `None` is a spectator.
    pub fn is_open_to(self, viewer: Option<Seat>) -> bool {
        match self.audience() {
            Audience::Nobody => false,
            Audience::Owner(seat) => viewer == Some(seat),
            Audience::Everybody => true,
        }
    }

    /// Whether the order of the cards matters. Such zones list them top first.
    pub const fn is_ordered(self) -> bool {
        matches!(self, Self::Deck | Self::Stock | Self::Pile(_) | Self::Shop(_) | Self::Centre)
    }

    pub const fn owner(self) -> Option<Seat> {
        match self {
            Self::Hand(seat)
            | Self::Passed(seat)
            | Self::Taken(seat)
            | Self::FaceDown(seat)
            | Self::Pile(seat)
            | Self::Shop(seat)
            | Self::Dummy(seat)
            | Self::Buried(seat) => Some(seat),
            _ => None,
        }
    }

    pub const fn kind(self) -> &'static str {
        match self {
            Self::Deck => "deck",
            Self::Hand(_) => "hand",
            Self::FaceDown(_) => "face down",
            Self::Buried(_) => "buried",
            Self::Passed(_) => "passed",
            Self::Taken(_) => "taken",
            Self::Stock => "stock",
            Self::Turned => "turned",
            Self::Table => "table",
            Self::Discard => "discard",
            Self::Pile(_) => "pile",
            Self::Shop(_) => "shop",
            Self::Centre => "centre",
            Self::Dummy(_) => "dummy",
        }
    }
}

/// The zone's name in views, events and saved games: `stock`, `hand 2`.
impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.kind())?;
        self.owner().map_or(Ok(()), |seat| write!(f, " {seat}"))
    }
}
