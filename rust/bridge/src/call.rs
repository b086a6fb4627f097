//! The vocabulary of the auction: strains, bids and calls.

use std::fmt;

use cardcore::cards::{Card, CardSet, Suit, read_suit};

/// A suit, or no trump. They are numbered as they rank, from clubs at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Strain(u8);

impl Strain {
    /// The highest strain.
    pub const NO_TRUMP: Self = Self(4);

    /// The five strains, from clubs up.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..5).map(Self)
    }

    /// 0 for clubs, up to 4 for no trump.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The trump suit, or `None` for no trump.
    #[inline(always)]
    pub fn suit(self) -> Option<Suit> {
        Suit::ALL.get(self.index()).copied()
    }

    /// The lowest level at which it scores a game, undoubled.
    pub fn game_level(self) -> usize {
        [5, 5, 4, 4, 3][self.index()]
    }

    /// The cards that are trumps.
    #[inline(always)]
    pub fn trumps(self) -> CardSet {
        self.suit().map_or(CardSet::EMPTY, CardSet::suit)
    }

    /// Parses a strain as people type it, in English or Russian.
    pub fn read(text: &str) -> Option<Self> {
        match text.trim().to_lowercase().as_str() {
            "n" | "nt" | "notrump" | "no trump" | "no trumps" | "бк" | "без козыря" => {
                Some(Self::NO_TRUMP)
            }
            suit => read_suit(suit).ok().map(Self::from),
        }
    }
}

impl From<Suit> for Strain {
    #[inline(always)]
    fn from(suit: Suit) -> Self {
        Self(suit as u8)
    }
}

impl fmt::Display for Strain {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.suit() {
            Some(suit) => suit.fmt(f),
            None => f.write_str("NT"),
        }
    }
}

/// A level and a strain. They are numbered as they rank, from 1C at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bid(u8);

impl Bid {
    /// The number of different bids.
    pub const COUNT: usize = 35;
    /// One club.
    pub const LOWEST: Self = Self(0);

    /// `None` unless the level is from 1 to 7.
    #[inline(always)]
    pub fn new(level: usize, strain: Strain) -> Option<Self> {
        (1..=7).contains(&level).then(|| Self(5 * (level as u8 - 1) + strain.0))
    }

    /// Every bid, from 1C up.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    /// 0 for 1C, up to 34 for 7NT.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// From 1 to 7.
    #[inline(always)]
    pub const fn level(self) -> usize {
        self.index() / 5 + 1
    }

    /// What it names as trumps.
    #[inline(always)]
    pub const fn strain(self) -> Strain {
        Strain(self.0 % 5)
    }

    /// The lowest bid in a strain that outranks another, if there is one.
    pub fn cheapest(strain: Strain, over: Option<Self>) -> Option<Self> {
        Self::new(
            over.map_or(1, |over| over.level() + usize::from(strain <= over.strain())),
            strain,
        )
    }

    /// Whether it scores a game, undoubled.
    pub fn is_game(self) -> bool {
        self.level() >= self.strain().game_level()
    }

    /// The tricks that it undertakes to win.
    #[inline(always)]
    pub const fn tricks(self) -> usize {
        self.level() + 6
    }

    /// The card that is written the same way, such as the two of clubs for 2C.
    pub fn namesake(self) -> Option<Card> {
        Some(Card::at(13 * self.strain().suit()? as usize + self.level().checked_sub(2)?))
    }
}

impl fmt::Display for Bid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.level(), self.strain())
    }
}

/// Whether a contract is doubled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Risk {
    /// No double stands.
    #[default]
    Undoubled,
    /// An opponent has doubled it.
    Doubled,
    /// The declaring side has redoubled.
    Redoubled,
}

impl Risk {
    /// The three in order, so that `risk as usize` indexes it.
    pub const ALL: [Self; 3] = [Self::Undoubled, Self::Doubled, Self::Redoubled];

    /// What is written after the contract: nothing, `X` or `XX`.
    pub const fn sign(self) -> &'static str {
        ["", "X", "XX"][self as usize]
    }
}

/// Pass, double, redouble and then the bids, numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Call(u8);

impl Call {
    /// Written `pass`.
    pub const PASS: Self = Self(0);
    /// Written `X`.
    pub const DOUBLE: Self = Self(1);
    /// Written `XX`.
    pub const REDOUBLE: Self = Self(2);
    /// The number of different calls.
    pub const COUNT: usize = 3 + Bid::COUNT;

    /// Every call, in the order of their indices.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The call at `index`, which must be below [`Call::COUNT`].
    #[inline(always)]
    pub const fn at(index: usize) -> Self {
        Self(index as u8)
    }

    /// 0 for pass, up to 37 for 7NT.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The bid that it makes, if it is one.
    #[inline(always)]
    pub fn bid(self) -> Option<Bid> {
        self.0.checked_sub(3).map(Bid)
    }

    /// A call as people type it, in English or Russian.
    pub fn read(text: &str) -> Option<Self> {
        let text = text.trim().chars().take(20).collect::<String>().to_lowercase();
        match text.as_str() {
            "p" | "pass" | "no bid" | "пас" => Some(Self::PASS),
            "x" | "х" | "d" | "db" | "dbl" | "double" | "контра" => Some(Self::DOUBLE),
            "xx" | "хх" | "r" | "rd" | "rdbl" | "redbl" | "redouble" | "реконтра" => {
                Some(Self::REDOUBLE)
            }
            bid => {
                let (level, strain) = bid.split_at_checked(1)?;
                Bid::new(level.parse().ok()?, Strain::read(strain)?).map(Self::from)
            }
        }
    }
}

impl From<Bid> for Call {
    #[inline(always)]
    fn from(bid: Bid) -> Self {
        Self(bid.0 + 3)
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.bid() {
            Some(bid) => bid.fmt(f),
            None => f.write_str(["pass", "X", "XX"][self.index()]),
        }
    }
}
