//! The solver's steps: the moves of Klondike that cannot be taken back. A base moves, or a card
//! leaves the stock.
//!
//! Any other card can *shuttle* to its foundation and back. A shuttle that a step does not need can
//! just as well be made after it, so a step includes only the shuttles that make it possible.

use super::node::{Bit, Node, Stock, UNKNOWN, bits, matching};

#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The foundations as the shuttles leave them.
    pub home: u64,
    /// The card that moves, or [`UNKNOWN`] to draw cards that were never seen.
    pub card: Bit,
    pub to_home: bool,
}

/// The foundations after some shuttles, and the steps that were possible with one shuttle fewer.
#[derive(Clone, Copy)]
struct Shuttled {
    home: u64,
    offered: [u64; 2],
}

impl Node {
    #[inline(always)]
    pub(crate) fn column_of(&self, base: Bit) -> Option<usize> {
        if self.bases >> base & 1 == 0 {
            None
        } else {
            Some(matching(self.base, base).trailing_zeros() as usize / 8)
        }
    }

    /// Visits every step that can matter. If one is provably safe, it is the only one.
    #[inline(always)]
    pub(crate) fn steps(&self, stock: &Stock, mut visit: impl FnMut(Step)) {
        let drawable = stock.within_reach(self);
        // Taking a card from the stock changes what later draws reach, unless all are reached.
        let harmless = if stock.draw == 1 && stock.passes == 0 { drawable } else { 0 };
        if let Some(card) =
            bits((self.bases & self.free() | harmless) & self.wanted() & self.unneeded()).next()
        {
            return visit(Step { home: self.home, card, to_home: true });
        }
        let mut others = Vec::<Shuttled>::new();
        let mut next = 0;
        let mut now = Shuttled { home: self.home, offered: [0; 2] };
        loop {
            let node = self.with_home(now.home);
            let homeward = (self.bases & node.free() | drawable) & node.wanted();
            let possible = [
                (self.bases | drawable) & node.placeable() & !(homeward & node.unneeded()),
                homeward,
            ];
            for (to_home, way) in [(true, 1), (false, 0)] {
                for card in bits(possible[way] & !now.offered[way]) {
                    visit(Step { home: now.home, card, to_home });
                }
            }
            for card in bits(node.shuttles() & !(node.home & node.unneeded())) {
                let home = now.home ^ 1 << card;
                match others.iter_mut().rev().find(|other| other.home == home) {
                    Some(other) => {
                        other.offered = [0, 1].map(|way| other.offered[way] | possible[way])
                    }
                    None if home != self.home => others.push(Shuttled { home, offered: possible }),
                    None => {}
                }
            }
            let Some(&other) = others.get(next) else { break };
            now = other;
            next += 1;
        }
        if self.unseen > 0 {
            visit(Step { home: self.home, card: UNKNOWN, to_home: false });
        }
    }

    /// The node after a draw of cards that were never seen.
    #[inline(always)]
    pub fn after_drawing(self, stock: &Stock) -> Self {
        let count = self.unseen.min(stock.draw);
        Self { drawn: self.drawn + count, unseen: self.unseen - count, ..self }
    }

    /// The node after a step. If a base left, the caller must turn up the card beneath it.
    #[inline(always)]
    pub(crate) fn after(self, stock: &Stock, Step { home, card, to_home }: Step) -> Self {
        let mut node = Self { steps_made: self.steps_made + 1, ..self.with_home(home) };
        if card == UNKNOWN {
            return node.after_drawing(stock);
        }
        if let Some(column) = node.column_of(card) {
            node.bases &= !(1 << card);
            node.base[column] = UNKNOWN;
            node.depths[column] -= 1;
        } else {
            let place = stock.places[usize::from(card)];
            let nth = (node.talon & ((1 << place) - 1)).count_ones() as u8;
            if stock.passes > 0 && stock.reach(&node)[0] >> nth & 1 == 0 {
                node.redeals -= 1;
            }
            node.drawn = nth;
            node.talon &= !(1 << place);
            node.up |= 1 << card;
        }
        if to_home { node.with_home(home | 1 << card) } else { node }
    }
}
