//! Hand evaluation: high-card points and shape.

use cardcore::cards::{CardSet, Rank, Suit};

/// The length of each suit, from clubs.
pub type Shape = [u8; 4];

/// The most high-card points that a hand can have.
pub(crate) const MAX_POINTS: u8 = 37;

/// High-card points, by the 4-3-2-1 count.
#[inline(always)]
pub(crate) fn points(cards: CardSet) -> u8 {
    let held = |rank| (cards & CardSet::rank(rank)).len() as u8;
    4 * held(Rank::ACE) + 3 * held(Rank::KING) + 2 * held(Rank::QUEEN) + held(Rank::JACK)
}

#[inline(always)]
pub(crate) fn shape(cards: CardSet) -> Shape {
    Suit::ALL.map(|suit| cards.in_suit(suit).len() as u8)
}

/// Whether the shape is 4333, 4432 or 5332.
pub(crate) fn is_balanced(shape: Shape) -> bool {
    shape.iter().map(|&length| 3u8.saturating_sub(length)).sum::<u8>() <= 1
}

/// All 560 shapes of thirteen cards.
pub(crate) fn shapes() -> impl Iterator<Item = Shape> {
    (0..=13).flat_map(|c| {
        (0..=13 - c).flat_map(move |d| (0..=13 - c - d).map(move |h| [c, d, h, 13 - c - d - h]))
    })
}

/// A hand, as a bidder weighs it. Suits are numbered from clubs.
#[derive(Clone, Copy, Debug)]
pub struct Holding {
    /// Each suit's cards, with the ace at bit 12.
    ranks: [u16; 4],
    pub(crate) shape: Shape,
    pub(crate) hcp: u8,
}

impl From<CardSet> for Holding {
    fn from(cards: CardSet) -> Self {
        let ranks = [0, 1, 2, 3].map(|suit| (cards.bits() >> (13 * suit)) as u16 & 0x1fff);
        Self { ranks, shape: shape(cards), hcp: points(cards) }
    }
}

impl Holding {
    /// Its high-card points.
    pub fn hcp(&self) -> u8 {
        self.hcp
    }

    /// A bit for each of a suit's `count` highest cards. The ace's is the highest bit.
    pub(crate) fn top(&self, suit: usize, count: usize) -> u16 {
        self.ranks[suit] >> (13 - count)
    }

    /// How many of a suit's `count` highest cards it has.
    pub(crate) fn of_top(&self, suit: usize, count: usize) -> u8 {
        self.top(suit, count).count_ones() as u8
    }

    pub(crate) fn aces(&self) -> u8 {
        (0..4).map(|suit| self.of_top(suit, 1)).sum()
    }

    pub(crate) fn kings(&self) -> u8 {
        (0..4).map(|suit| self.of_top(suit, 2)).sum::<u8>() - self.aces()
    }

    pub(crate) fn hcp_in(&self, suit: usize) -> u8 {
        (1..=4).map(|count| self.of_top(suit, count)).sum()
    }

    /// High cards, and a point for each card after a suit's fourth, up to three.
    pub(crate) fn length_points(&self) -> u8 {
        self.hcp + self.shape.iter().map(|length| length.saturating_sub(4)).sum::<u8>().min(3)
    }

    /// High cards and short suits, in support of these trumps. A bare honour is not counted twice.
    pub(crate) fn dummy_points(&self, trumps: usize) -> u8 {
        let by_length = match self.shape[trumps] {
            0..=2 => [0; 3],
            3 => [3, 2, 1],
            _ => [5, 3, 1],
        };
        let short = |suit: usize| {
            let worth: u8 = by_length.get(usize::from(self.shape[suit])).copied().unwrap_or(0);
            let is_guarded = self.shape[suit] == 0 || self.stops(suit);
            if is_guarded { worth } else { worth.saturating_sub(self.hcp_in(suit)) }
        };
        self.hcp + (0..4).filter(|&suit| suit != trumps).map(short).sum::<u8>()
    }

    /// Whether it has the ace, or a lower honour with enough cards to guard it.
    pub(crate) fn stops(&self, suit: usize) -> bool {
        (1..=4).any(|count| self.of_top(suit, count) > 0 && usize::from(self.shape[suit]) >= count)
    }

    /// Two of the top three cards, or three of the top five.
    pub(crate) fn is_good(&self, suit: usize) -> bool {
        self.of_top(suit, 3) >= 2 || self.of_top(suit, 5) >= 3
    }

    /// The losing-trick count: in each suit, the top three cards that it lacks, up to its length.
    pub(crate) fn losers(&self) -> u8 {
        let of_suit = |suit: usize| {
            let counted = self.shape[suit].min(3);
            counted - self.of_top(suit, counted.into())
        };
        (0..4).map(of_suit).sum()
    }

    /// The Rule of Twenty's count: high cards and the lengths of the two longest suits.
    pub(crate) fn opening_count(&self) -> u8 {
        let mut lengths = self.shape;
        lengths.sort_unstable();
        self.hcp + lengths[2] + lengths[3]
    }
}
