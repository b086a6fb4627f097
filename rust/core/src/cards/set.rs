//! Sets of cards as bitboards.

use std::hint::select_unpredictable;
use std::{fmt, iter, ops};

use serde::{Deserialize, Serialize};

use super::{Card, Ones, Random, Rank, Suit, nth_one, write_cards};

const ONE_SUIT: u64 = (1 << 13) - 1;
const EVERY_TWO: u64 = 1 | 1 << 13 | 1 << 26 | 1 << 39;

/// Builds a table with a set for each card, since a lookup is quicker than a division by 13.
macro_rules! by_card {
    (|$index:ident| $bits:expr) => {{
        let mut sets = [CardSet::EMPTY; 64];
        let mut $index = 0;
        while $index < 52 {
            sets[$index] = CardSet($bits);
            $index += 1;
        }
        sets
    }};
}

static SUIT_OF: [CardSet; 64] = by_card!(|index| ONE_SUIT << (index / 13 * 13));
static RANK_OF: [CardSet; 64] = by_card!(|index| EVERY_TWO << (index % 13));
static RANK_AFTER: [CardSet; 64] = by_card!(|index| EVERY_TWO << ((index + 1) % 13));

/// A set of cards, one bit each. It has the operators `&`, `|`, `-` and `!`.
///
/// ```
/// # use cardcore::cards::{CardSet, Suit, read_card, read_cards};
/// let hand = CardSet::from(&read_cards("2C 9H KH QS")?[..]);
/// assert_eq!(hand.in_suit(Suit::Hearts).len(), 2);
/// let winners = hand & CardSet::above(read_card("TH")?);
/// assert_eq!(winners.first(), Some(read_card("KH")?));
/// # Ok::<(), cardcore::error::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "u64")]
pub struct CardSet(u64);

impl CardSet {
    /// No cards.
    pub const EMPTY: Self = Self(0);
    /// The 52 cards and both jokers.
    pub const ALL: Self = Self((1 << Card::COUNT) - 1);
    /// Both jokers.
    pub const JOKERS: Self = Self::only(Card::BLACK_JOKER).with(Card::RED_JOKER);

    /// The set of one card.
    #[inline(always)]
    pub const fn only(card: Card) -> Self {
        Self(1 << card.index())
    }

    /// The thirteen cards of a suit.
    #[inline(always)]
    pub const fn suit(suit: Suit) -> Self {
        Self(ONE_SUIT << (13 * suit as u32))
    }

    /// The four cards of a rank.
    #[inline(always)]
    pub const fn rank(rank: Rank) -> Self {
        Self(EVERY_TWO << rank.index())
    }

    /// Every card of this card's suit; none for a joker.
    #[inline(always)]
    pub fn suit_of(card: Card) -> Self {
        SUIT_OF[card.index() & 63]
    }

    /// Every card of this card's rank; none for a joker.
    #[inline(always)]
    pub fn rank_of(card: Card) -> Self {
        RANK_OF[card.index() & 63]
    }

    /// Every card one rank higher, with the twos after an ace.
    #[inline(always)]
    pub fn rank_after(card: Card) -> Self {
        RANK_AFTER[card.index() & 63]
    }

    /// The higher cards of this card's suit.
    #[inline(always)]
    pub fn above(card: Card) -> Self {
        Self(Self::suit_of(card).0 & (!1 << card.index()))
    }

    /// The lower cards of this card's suit.
    #[inline(always)]
    pub fn below(card: Card) -> Self {
        Self(Self::suit_of(card).0 & ((1 << card.index()) - 1))
    }

    /// The set as a word, with the bit at each card's [`Card::index`].
    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// A copy that has the card.
    #[inline(always)]
    pub const fn with(self, card: Card) -> Self {
        Self(self.0 | 1 << card.index())
    }

    /// A copy that lacks the card.
    #[inline(always)]
    pub const fn without(self, card: Card) -> Self {
        Self(self.0 & !(1 << card.index()))
    }

    /// The number of cards.
    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it has no cards.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it has the card.
    #[inline(always)]
    pub const fn contains(self, card: Card) -> bool {
        self.0 >> card.index() & 1 != 0
    }

    /// Whether the two sets share a card.
    #[inline(always)]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Its cards of one suit.
    #[inline(always)]
    pub const fn in_suit(self, suit: Suit) -> Self {
        Self(self.0 & Self::suit(suit).0)
    }

    /// This set, or `other` if this one is empty. It does not branch.
    #[inline(always)]
    pub fn or_if_empty(self, other: Self) -> Self {
        select_unpredictable(self.is_empty(), other, self)
    }

    /// The first card in suit order: the lowest, if the set is of one suit.
    #[inline(always)]
    pub fn first(self) -> Option<Card> {
        self.into_iter().next()
    }

    /// The last card in suit order: the highest, if the set is of one suit.
    #[inline(always)]
    pub fn last(self) -> Option<Card> {
        self.0.checked_ilog2().map(|index| Card::at(index as usize))
    }

    /// The cards of the lowest rank present.
    #[inline(always)]
    pub fn lowest_rank(self) -> Self {
        let ranks = self.ranks();
        Self(self.0 & ((ranks & ranks.wrapping_neg()) * EVERY_TWO))
    }

    /// The cards of the highest rank present.
    #[inline(always)]
    pub fn highest_rank(self) -> Self {
        Self(self.0 & (EVERY_TWO << (self.ranks() | 1).ilog2()))
    }

    /// How many ranks are present.
    #[inline(always)]
    pub fn rank_count(self) -> usize {
        self.ranks().count_ones() as usize
    }

    #[inline(always)]
    fn ranks(self) -> u64 {
        let suited = self.0 & (ONE_SUIT * EVERY_TWO);
        let halves = suited | suited >> 26;
        (halves | halves >> 13) & ONE_SUIT
    }

    /// One card at random. The set must not be empty.
    #[inline(always)]
    pub fn pick(self, rng: &mut impl Random) -> Card {
        Card::at(nth_one(self.0, rng.below(self.len())))
    }

    /// The set of the card that [`CardSet::pick`] would give.
    #[inline(always)]
    pub fn pick_only(self, rng: &mut impl Random) -> Self {
        let n = rng.below(self.len());
        Self(crate::cpu::deposit(1 << n, self.0).unwrap_or_else(|| 1 << nth_one(self.0, n)))
    }
}

/// The cards that beat `card`: the higher ones of its suit and, unless it is one, any trump.
#[inline(always)]
pub fn covers_of(card: Card, trumps: CardSet) -> CardSet {
    CardSet::above(card) | (trumps - CardSet::suit_of(card))
}

impl From<u64> for CardSet {
    #[inline(always)]
    fn from(bits: u64) -> Self {
        Self(bits & Self::ALL.0)
    }
}

impl IntoIterator for CardSet {
    type Item = Card;
    type IntoIter = iter::Map<Ones, fn(usize) -> Card>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        Ones(self.0).map(Card::at)
    }
}

impl FromIterator<Card> for CardSet {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl From<&[Card]> for CardSet {
    #[inline(always)]
    fn from(cards: &[Card]) -> Self {
        cards.iter().copied().collect()
    }
}

macro_rules! operator {
    ($Op:ident::$op:ident, $Assign:ident::$assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl ops::$Op for CardSet {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                let $a = self.0;
                let $b = other.0;
                Self($bits)
            }
        }

        impl ops::$Assign for CardSet {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = ops::$Op::$op(*self, other);
            }
        }
    };
}

operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

impl ops::Not for CardSet {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::ALL - self
    }
}

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{{{}}}", write_cards(*self))
    }
}

/// The card with the highest score; of equals, the first. The set must not be empty.
#[inline(always)]
pub fn best_by(cards: CardSet, score: impl Fn(Card) -> i32) -> Card {
    let mut best = i64::MIN;
    for card in cards {
        best = best.max((i64::from(score(card)) << 6) | (63 - card.index() as i64));
    }
    Card::at(!best as usize & 63)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::{read_card, read_cards};

    fn set(text: &str) -> CardSet {
        read_cards(text).unwrap().into_iter().collect()
    }

    #[test]
    fn above_and_below_stay_in_the_suit() {
        assert_eq!(CardSet::above(read_card("QD").unwrap()), set("KD AD"));
        assert_eq!(CardSet::below(read_card("4D").unwrap()), set("2D 3D"));
        assert_eq!(CardSet::above(Card::BLACK_JOKER), CardSet::EMPTY);
    }

    #[test]
    fn extreme_ranks_are_found_across_suits() {
        let hand = set("9C KC 7H 7S KD");
        assert_eq!(hand.lowest_rank(), set("7H 7S"));
        assert_eq!(hand.highest_rank(), set("KC KD"));
        assert_eq!(CardSet::EMPTY.lowest_rank(), CardSet::EMPTY);
        assert_eq!(CardSet::EMPTY.highest_rank(), CardSet::EMPTY);
    }
}
