use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Suit {
    #[serde(rename = "C")]
    Clubs,
    #[serde(rename = "D")]
    Diamonds,
    #[serde(rename = "H")]
    Hearts,
    #[serde(rename = "S")]
    Spades,
}

impl Suit {
    pub const ALL: [Self; 4] = [Self::Clubs, Self::Diamonds, Self::Hearts, Self::Spades];

    pub const fn name(self) -> &'static str {
        ["clubs", "diamonds", "hearts", "spades"][self as usize]
    }
}

impl fmt::Display for Suit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["C", "D", "H", "S"][*self as usize])
    }
}

/// A rank, from the two up to the ace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rank(u8);

impl Rank {
    pub const TWO: Self = Self(0);
    pub const TEN: Self = Self(8);
    pub const JACK: Self = Self(9);
    pub const QUEEN: Self = Self(10);
    pub const KING: Self = Self(11);
    pub const ACE: Self = Self(12);

    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        (0..13).map(Self)
    }

    /// 0 for the two, up to 12 for the ace.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&"23456789TJQKA"[self.index()..=self.index()])
    }
}

/// One of 54 cards, ordered by suit and then by rank, with the jokers last.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Card(u8);

impl Card {
    pub const COUNT: usize = 54;
    pub const BLACK_JOKER: Self = Self(52);
    pub const RED_JOKER: Self = Self(53);

    pub const fn new(rank: Rank, suit: Suit) -> Self {
        Self(suit as u8 * 13 + rank.0)
    }

    /// The card at `index`, which must be below [`Card::COUNT`].
    #[inline(always)]
    pub const fn at(index: usize) -> Self {
        debug_assert!(index < Self::COUNT);
        Self(index as u8)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn is_joker(self) -> bool {
        self.0 >= Self::BLACK_JOKER.0
    }

    /// Meaningless for a joker.
    #[inline(always)]
    pub const fn rank(self) -> Rank {
        Rank(self.0 % 13)
    }

    /// Meaningless for a joker.
    #[inline(always)]
    pub const fn suit(self) -> Suit {
        Suit::ALL[(self.0 / 13) as usize & 3]
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::BLACK_JOKER => f.write_str("BJ"),
            Self::RED_JOKER => f.write_str("RJ"),
            _ => write!(f, "{}{}", self.rank(), self.suit()),
        }
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
