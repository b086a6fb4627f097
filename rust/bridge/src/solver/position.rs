//! A position between tricks, in relative ranks: only the order of the remaining cards is kept.
//!
//! A set of cards has a lane of sixteen bits for each suit. Bit 0 of a lane is the best card still
//! in play, bit 1 the next, and so on. So a *lower* bit is a *higher* card.

pub type Cards = u64;

/// The best card of every suit.
pub const TOPS: Cards = 0x0001_0001_0001_0001;

#[inline(always)]
pub fn lane(suit: usize) -> Cards {
    0xffff << (16 * suit)
}

#[inline(always)]
pub fn suit_of(card: Cards) -> usize {
    card.trailing_zeros() as usize / 16 % 4
}

#[inline(always)]
pub fn count(cards: Cards) -> i32 {
    cards.count_ones() as i32
}

/// The highest of some cards of one suit, or 0 if there are none.
#[inline(always)]
pub fn highest(cards: Cards) -> Cards {
    cards & cards.wrapping_neg()
}

#[inline(always)]
pub fn lowest(cards: Cards) -> Cards {
    cards & 1 << (cards | 1).ilog2()
}

/// A card, and those above it in its suit.
#[inline(always)]
pub fn down_to(card: Cards) -> Cards {
    (card | card.wrapping_sub(1)) & lane(suit_of(card))
}

/// The cards of each suit from the best down, as far as none is missing.
#[inline(always)]
pub fn top_run(cards: Cards) -> Cards {
    cards & !(cards + TOPS)
}

/// The whole lane of each suit that has one of these cards.
#[inline(always)]
pub fn lanes_of(cards: Cards) -> Cards {
    let marks = (cards + 0x7fff * TOPS) & (TOPS << 15);
    marks - (marks >> 15)
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Position {
    pub all: Cards,
    /// The seat that holds each card, as two bit planes.
    pub owners: [Cards; 2],
    /// Four bits for the length of each suit in each hand.
    pub shape: u64,
    /// The same, each as so many top cards, clockwise from the leader's.
    pub lengths: [Cards; 4],
    pub leader: usize,
    pub tricks: i32,
}

impl Position {
    #[inline(always)]
    pub fn hand(&self, seat: usize) -> Cards {
        let flip = |bit: usize| (bit as u64 & 1).wrapping_sub(1);
        self.all & (self.owners[0] ^ flip(seat)) & (self.owners[1] ^ flip(seat >> 1))
    }

    /// Clockwise from the leader's.
    #[inline(always)]
    pub fn hands(&self) -> [Cards; 4] {
        [0, 1, 2, 3].map(|place| self.hand(self.leader + place))
    }

    /// Adds a card below all others of its suit, and returns it.
    pub fn add(&mut self, seat: usize, suit: usize) -> Cards {
        let card = (self.all & lane(suit)) + (TOPS & lane(suit));
        self.all |= card;
        self.owners[0] |= card * (seat as u64 & 1);
        self.owners[1] |= card * (seat as u64 >> 1);
        self.shape += 1 << (16 * seat + 4 * suit);
        let lengths = &mut self.lengths[(seat + 4 - self.leader) % 4];
        *lengths |= (*lengths + TOPS) & lane(suit);
        card
    }

    /// The position after a trick, whose cards are listed from the leader's. `order` is the same
    /// cards from the last bit to the first, so that taking one out does not move the next.
    #[inline(always)]
    pub fn after(&self, played: [Cards; 4], order: [Cards; 4], winner: usize) -> Self {
        let mut next =
            Self { leader: (self.leader + winner) % 4, tricks: self.tricks - 1, ..*self };
        let mut lengths = self.lengths;
        for (place, card) in played.into_iter().enumerate() {
            let shortened = |cards: Cards| cards & (cards >> 1 | !lane(suit_of(card)));
            lengths[place] = shortened(lengths[place]);
            next.all = shortened(next.all);
            next.shape -= 1 << (16 * ((self.leader + place) % 4) + 4 * suit_of(card));
        }
        next.lengths = [0, 1, 2, 3].map(|place| lengths[(winner + place) % 4]);
        for card in order {
            let moving = lane(suit_of(card)) & !(card - 1);
            let closed = |cards: Cards| cards & !moving | (cards & moving & !card) >> 1;
            next.owners = next.owners.map(closed);
        }
        next
    }
}

/// Sorts four cards from the last bit to the first, with a sorting network.
#[inline(always)]
pub fn in_order([a, b, c, d]: [Cards; 4]) -> [Cards; 4] {
    let sorted = |one: Cards, other: Cards| (one.max(other), one.min(other));
    let (a, b) = sorted(a, b);
    let (c, d) = sorted(c, d);
    let (a, c) = sorted(a, c);
    let (b, d) = sorted(b, d);
    let (b, c) = sorted(b, c);
    [a, b, c, d]
}

/// Translates top cards from the ranks after a trick to the ranks before it.
#[inline(always)]
pub fn before(mut tops: Cards, order: [Cards; 4]) -> Cards {
    for card in order.into_iter().rev() {
        let longer = tops | (tops & lane(suit_of(card))) << 1;
        tops = std::hint::select_unpredictable(tops & card != 0, longer, tops);
    }
    tops
}
