//! The solver's abstraction of a Klondike position, which forgets how the face-up cards are
//! arranged.
//!
//! A card has two *carriers*: the cards that it may be built on. A run can always cross from one to
//! the other, so it does not matter which holds it. A node keeps only which cards are face up, and
//! which of those are *bases*: cards that lie on a face-down card, or at the bottom of a column
//! without being kings. One of two carriers is free exactly when they outnumber the runs on them.

use cardcore::cards::{Card, Ones, nth_one};

use crate::klondike::{COLUMNS, Klondike, State};
use crate::patience::{card_of, height, is_red};

/// A card's index in the solver's sets, which have four bits a rank. Its *neighbour*, the other
/// card of its rank and colour, is in the same pair of bits, and its carriers are the pair four
/// bits higher.
pub type Bit = u8;

/// The set of all 52 cards.
pub const ALL: u64 = (1 << 52) - 1;
pub const KINGS: u64 = 0xf << 48;
const ACES: u64 = 0xf;
pub const SUITS: [u64; 4] = [0x41 * BYTES, 0x82 * BYTES, 0x14 * BYTES, 0x28 * BYTES];
const BYTES: u64 = 0x0101_0101_0101_0101;
pub const FIRST_OF_PAIRS: u64 = 0x5555_5555_5555_5555;

/// Stands for a base that has yet to be turned up, or a card of the stock that was never seen.
pub const UNKNOWN: Bit = 63;

/// A card's index in the solver's sets.
pub const fn bit_of(card: Card) -> Bit {
    4 * height(card) + 2 * ((height(card) + is_red(card) as u8) % 2) + card.suit() as u8 / 2
}

pub fn card_at(bit: Bit) -> Card {
    let suit = [[0, 3], [1, 2]][usize::from((bit / 4 + bit / 2) % 2)][usize::from(bit % 2)];
    card_of(suit, bit / 4)
}

#[inline(always)]
pub const fn other_colour(cards: u64) -> u64 {
    (cards & 0x3333_3333_3333_3333) << 2 | cards >> 2 & 0x3333_3333_3333_3333
}

#[inline(always)]
pub const fn neighbours(cards: u64) -> u64 {
    (cards & FIRST_OF_PAIRS) << 1 | cards >> 1 & FIRST_OF_PAIRS
}

/// The aces, and the card that follows each of these on a foundation.
#[inline(always)]
pub const fn next_in_suit(cards: u64) -> u64 {
    (other_colour(cards) << 4 | ACES) & ALL
}

#[inline(always)]
pub fn bits(cards: u64) -> impl Iterator<Item = Bit> {
    Ones(cards).map(|bit| bit as Bit)
}

/// The top bit of a byte for each column that has this `value`. All values must be below 128.
#[inline(always)]
pub fn matching([a, b, c, d, e, f, g]: [u8; COLUMNS], value: u8) -> u64 {
    let differences = u64::from_le_bytes([a, b, c, d, e, f, g, 0]) ^ (u64::from(value) * BYTES);
    !(differences + 0x7f * BYTES) & (0x80 * BYTES) >> 8
}

/// The cards on the foundations.
pub fn home_of(state: &State) -> u64 {
    let pile = |(suit, &count): (usize, &u8)| {
        let ace = 1 << bit_of(card_of(suit, 0));
        SUITS.into_iter().find(|it| it & ace != 0).unwrap_or(0) & ((1 << (4 * count)) - 1)
    };
    state.home.iter().enumerate().map(pile).sum()
}

/// A position, as sets of cards.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// The face-up cards of the columns.
    pub up: u64,
    /// Those of them that are bases.
    pub bases: u64,
    /// The cards on the foundations.
    pub home: u64,
    /// Which places of [`Stock::cards`] still hold their card.
    pub talon: u64,
    /// For each column, the number of its face-down cards, plus one for its base.
    pub depths: [u8; COLUMNS],
    /// Each column's base.
    pub base: [Bit; COLUMNS],
    /// The number of cards in the waste.
    pub drawn: u8,
    /// The number of cards in the stock that have never been seen.
    pub unseen: u8,
    /// The redeals left. With no limit, it stays 1.
    pub redeals: u8,
    /// The steps from the root.
    pub steps_made: u8,
}

/// The stock and the waste as they were at the root, and how they are drawn.
#[derive(Clone, Copy)]
pub struct Stock {
    /// The cards, in the order of drawing.
    pub cards: [Bit; 52],
    /// For each card, its index in `cards`.
    pub places: [u8; 52],
    /// How many cards are turned at a time.
    pub draw: u8,
    /// The limit on passes through the stock, or 0 for none.
    pub passes: u8,
}

impl Stock {
    /// The stock and the waste of a state.
    pub fn of(game: &Klondike, state: &State) -> Self {
        let mut cards = [UNKNOWN; 52];
        let mut places = [0; 52];
        for (place, &card) in state.talon.cards().iter().enumerate() {
            cards[place] = bit_of(card);
            places[usize::from(bit_of(card))] = place as u8;
        }
        Self { cards, places, draw: game.draw, passes: game.passes.unwrap_or(0) }
    }

    /// The cards that drawing reaches in this pass, and those that it reaches only in the next. Bit
    /// `n` is the `n`th card that is left.
    #[inline(always)]
    pub(crate) fn reach(&self, node: &Node) -> [u64; 2] {
        let all = (1u64 << node.talon.count_ones()) - 1;
        let last = all ^ all >> 1;
        let seen = all >> node.unseen;
        let stride = if self.draw == 1 { u64::MAX } else { 0x9249_2492_4924_9249 };
        let this_pass = ((stride << node.drawn) >> 1 | last) & seen;
        let next_pass = ((stride << self.draw) >> 1 | last) & all;
        [this_pass, if node.redeals > 0 && node.unseen == 0 { next_pass & !this_pass } else { 0 }]
    }

    /// The cards that drawing reaches, of those that have been seen.
    #[inline(always)]
    pub(crate) fn within_reach(&self, node: &Node) -> u64 {
        let [this_pass, next_pass] = self.reach(node);
        let mut cards = 0;
        for nth in Ones(this_pass | next_pass) {
            cards |= 1 << self.cards[nth_one(node.talon, nth)];
        }
        cards
    }

    /// Whether drawing reaches the same cards as from a fresh pass, so that the key can ignore
    /// `drawn`.
    #[inline(always)]
    fn is_as_at_the_start(&self, node: &Node) -> bool {
        let is_aligned = (self.draw == 1) | node.drawn.is_multiple_of(3)
            || u32::from(node.drawn) == node.talon.count_ones();
        self.passes == 0 && node.unseen == 0 && is_aligned
    }
}

impl Node {
    /// The node of a state. The last `unseen` cards of the stock count as unknown.
    pub fn of(state: &State, unseen: usize) -> Self {
        let mut node = Self {
            up: 0,
            bases: 0,
            home: home_of(state),
            talon: (1 << state.talon.cards().len()) - 1,
            depths: [0; COLUMNS],
            base: [UNKNOWN; COLUMNS],
            drawn: state.talon.waste().len() as u8,
            unseen: unseen as u8,
            redeals: state.talon.redeals.unwrap_or(1),
            steps_made: 0,
        };
        for column in 0..COLUMNS {
            let up = state.tableau.face_up(column);
            up.iter().for_each(|&card| node.up |= 1 << bit_of(card));
            if let Some(&base) = up.first() {
                node.depths[column] = state.tableau.face_down(column) as u8 + 1;
                node.turn_up(column, bit_of(base));
            }
        }
        node
    }

    #[inline(always)]
    pub(crate) fn key(&self, stock: &Stock) -> u128 {
        let home = SUITS
            .iter()
            .fold(0, |code, suit| code << 4 | u64::from((self.home & suit).count_ones()));
        let depths = self.depths.iter().fold(home, |code, &depth| code << 5 | u64::from(depth));
        let drawn = if stock.is_as_at_the_start(self) { 0 } else { self.drawn };
        u128::from(depths) << 64
            | u128::from(self.talon | u64::from(drawn) << 52 | u64::from(self.unseen) << 58)
    }

    /// Makes `card` the base of a column that has none.
    #[inline(always)]
    pub fn turn_up(&mut self, column: usize, card: Bit) {
        self.up |= 1 << card;
        if self.depths[column] == 1 && KINGS >> card & 1 != 0 {
            self.depths[column] = 0;
        } else {
            self.bases |= 1 << card;
            self.base[column] = card;
        }
    }

    /// The column whose base has left, and whose next card is still to be turned up.
    #[inline(always)]
    pub fn bared(&self) -> Option<usize> {
        Ones(matching(self.base, UNKNOWN) & !matching(self.depths, 0)).next().map(|bit| bit / 8)
    }

    /// The number of face-down cards in the columns.
    #[inline(always)]
    pub fn face_down(&self) -> usize {
        self.depths.iter().map(|&depth| usize::from(depth)).sum::<usize>()
            - self.bases.count_ones() as usize
    }

    #[inline(always)]
    pub(crate) fn spaces(&self) -> usize {
        (matching(self.depths, 0).count_ones() - (self.up & !self.bases & KINGS).count_ones())
            as usize
    }

    /// Both cards of each pair of neighbours of which one has nothing on it.
    #[inline(always)]
    pub(crate) fn free(&self) -> u64 {
        let carriers = self.up;
        let carried = (self.up & !self.bases) << 4;
        let one_more = (carriers | carriers >> 1) & !(carried | carried >> 1);
        let two_more = carriers & carriers >> 1 & !(carried & carried >> 1);
        ((one_more | two_more) & FIRST_OF_PAIRS) * 3
    }

    /// The cards for which some column has room.
    #[inline(always)]
    pub(crate) fn placeable(&self) -> u64 {
        self.free() >> 4 | if self.spaces() > 0 { KINGS } else { 0 }
    }

    /// The cards that the foundations want next.
    #[inline(always)]
    pub(crate) fn wanted(&self) -> u64 {
        next_in_suit(self.home) & !self.home
    }

    /// The cards that are safe to send home, even when cards may come back: at most two ranks above
    /// both foundations of the other colour, and three above the other of their own. The first
    /// condition alone is not enough, as a card that came back might need a carrier.
    #[inline(always)]
    pub(crate) fn unneeded(&self) -> u64 {
        let both = self.home & neighbours(self.home);
        (other_colour(both) << 8 | 0xff) & (other_colour(neighbours(self.home)) << 12 | 0xfff)
    }

    /// The cards that can go to or from the foundations in a way that can be taken back.
    #[inline(always)]
    pub(crate) fn shuttles(&self) -> u64 {
        let tops = self.home & !(other_colour(self.home) >> 4);
        self.wanted() & self.free() & self.up & !self.bases | tops & self.placeable()
    }

    /// The same node with just these cards on the foundations, and the difference in the columns.
    #[inline(always)]
    pub(crate) fn with_home(self, home: u64) -> Self {
        Self { up: self.up ^ self.home ^ home, home, ..self }
    }

    /// The most that shuttles alone can put on the foundations. One may have to come back first.
    pub(crate) fn fullest_home(&self) -> u64 {
        let mut homes = vec![self.home];
        let mut next = 0;
        while let Some(node) = homes.get(next).map(|&home| self.with_home(home)) {
            let others = bits(node.shuttles() & !(node.home & node.unneeded()))
                .map(|card| node.home ^ 1 << card);
            homes.extend(others.filter(|home| !homes.contains(home)).collect::<Vec<_>>());
            next += 1;
        }
        // Ties must go the same way from every start, or a player would go to and fro between them.
        homes.into_iter().max_by_key(|&home| (home.count_ones(), home)).unwrap_or(self.home)
    }

    /// The canonical form: every card that could come back is sent home. Most nodes that differ
    /// only by shuttles then share a key.
    #[inline(always)]
    pub fn canonical(mut self) -> Self {
        loop {
            let homeward = self.wanted() & self.free() & self.up & !self.bases;
            if homeward == 0 {
                return self;
            }
            self = self.with_home(self.home | homeward & homeward.wrapping_neg());
        }
    }
}
