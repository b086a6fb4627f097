//! Suits, ranks and single cards.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A suit, in bridge order from the lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Suit {
    /// ♣, written `C`.
    #[serde(rename = "C")]
    Clubs,
    /// ♦, written `D`.
    #[serde(rename = "D")]
    Diamonds,
    /// ♥, written `H`.
    #[serde(rename = "H")]
    Hearts,
    /// ♠, written `S`.
    #[serde(rename = "S")]
    Spades,
}

impl Suit {
    /// The suits in order, so that `suit as usize` indexes it.
    pub const ALL: [Self; 4] = [Self::Clubs, Self::Diamonds, Self::Hearts, Self::Spades];

    /// The English plural, in lower case.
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
    /// The lowest rank.
    pub const TWO: Self = Self(0);
    /// Written `T`.
    pub const TEN: Self = Self(8);
    /// Written `J`.
    pub const JACK: Self = Self(9);
    /// Written `Q`.
    pub const QUEEN: Self = Self(10);
    /// Written `K`.
    pub const KING: Self = Self(11);
    /// The highest rank. A game in which it is low must see to that itself.
    pub const ACE: Self = Self(12);

    /// The thirteen ranks, from the two up.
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
///
/// ```
/// # use cardcore::cards::{Card, Rank, Suit, read_card};
/// let queen = Card::new(Rank::QUEEN, Suit::Spades);
/// assert_eq!(queen.to_string(), "QS");
/// assert_eq!(read_card("queen of spades")?, queen);
/// # Ok::<(), cardcore::error::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Card(u8);

impl Card {
    /// The number of different cards, jokers included.
    pub const COUNT: usize = 54;
    /// Written `BJ`.
    pub const BLACK_JOKER: Self = Self(52);
    /// Written `RJ`.
    pub const RED_JOKER: Self = Self(53);

    /// The card of this rank and suit.
    pub const fn new(rank: Rank, suit: Suit) -> Self {
        Self(suit as u8 * 13 + rank.0)
    }

    /// The card at `index`, which must be below [`Card::COUNT`].
    #[inline(always)]
    pub const fn at(index: usize) -> Self {
        debug_assert!(index < Self::COUNT);
        Self(index as u8)
    }

    /// Thirteen times its suit plus its rank; 52 and 53 for the jokers.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether it is either joker, and so has no rank or suit.
    #[inline(always)]
    pub const fn is_joker(self) -> bool {
        self.0 >= Self::BLACK_JOKER.0
    }

    /// Its rank, which is meaningless for a joker.
    #[inline(always)]
    pub const fn rank(self) -> Rank {
        Rank(self.0 % 13)
    }

    /// Its suit, which is meaningless for a joker.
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
