//! What could be done without turning up a card, by a delete relaxation: no move uses up a carrier
//! or puts a card of the stock out of reach.
//!
//! Hoffmann and Nebel, "The FF Planning System", 2001.

use super::node::{Bit, KINGS, Node, Stock, bits, neighbours, next_in_suit, other_colour};
use crate::klondike::COLUMNS;

const EVERY_THIRD: u64 = 0x9249_2492_4924_9249;

/// Sets of cards, now and once the relaxation has made every move that it can.
pub struct Outlook {
    /// The cards for which a column or a foundation has room now.
    pub fit_now: u64,
    pub fit_later: u64,
    /// The cards of the stock that drawing reaches now.
    pub reached_now: u64,
    pub reached_later: u64,
    /// The bases and cards of the stock that can move now.
    pub move_now: u64,
    pub move_later: u64,
    /// The foundations at their fullest.
    pub home_later: u64,
}

impl Outlook {
    /// `order` holds the cards of the stock that are left and have been seen, in the order of drawing.
    #[inline(always)]
    pub fn of(node: &Node, stock: &Stock, order: &[Bit]) -> Self {
        let mut nth = [0u8; 64];
        let mut in_stock = 0u64;
        for (place, &card) in order.iter().enumerate() {
            nth[usize::from(card)] = place as u8;
            in_stock |= 1 << card;
        }
        let seen = (1u64 << order.len()) - 1;
        let cards_at =
            |places| bits(places).fold(0u64, |set, at| set | 1 << order[usize::from(at)]);
        let last_bases = (0..COLUMNS)
            .filter(|&column| node.depths[column] == 1)
            .fold(0u64, |set, column| set | 1 << node.base[column]);
        let both = |cards: u64| cards | neighbours(cards);
        let home_tops = node.home & !(other_colour(node.home) >> 4);

        let [this_pass, next_pass] = stock.reach(node);
        let mut places = this_pass | next_pass;
        let mut taken = 0u64;
        let mut free = node.free();
        let mut placeable = node.placeable();
        let mut it = Self {
            fit_now: placeable | node.wanted(),
            fit_later: 0,
            reached_now: cards_at(places),
            reached_later: 0,
            move_now: 0,
            move_later: 0,
            home_later: node.home,
        };
        it.reached_later = it.reached_now;
        it.move_now = (it.reached_now | node.bases) & placeable
            | (it.reached_now | node.bases & free) & node.wanted();
        loop {
            let wanted = next_in_suit(it.home_later) & !it.home_later;
            it.fit_later = placeable | wanted | it.home_later & !node.home;
            let homeward = wanted & (it.reached_later | node.up & free);
            let placed = placeable & (it.reached_later | node.bases | home_tops);
            let moved = (homeward | placed) & (in_stock | node.bases) & !it.move_later;
            let before = placeable;
            // A card that goes home uncovers its carrier, or a space.
            let lifted = homeward & node.up & !node.bases;
            free |= both(lifted) << 4;
            placeable |= both(lifted) | both(placed & !node.bases) >> 4;
            if moved & last_bases != 0 {
                placeable |= KINGS;
            }
            if homeward | moved == 0 && placeable == before {
                return it;
            }
            it.home_later |= homeward;
            it.move_later |= moved;

            let known = places;
            for card in bits(moved & in_stock) {
                taken |= 1 << nth[usize::from(card)];
                places |= EVERY_THIRD << nth[usize::from(card)];
            }
            places |= taken >> 1;
            if node.redeals > 0 {
                // Each card that is taken brings those after it one place forward in the next pass.
                let from_first = |places: u64| places | places.wrapping_neg();
                places |= EVERY_THIRD & from_first(taken);
                places |= from_first(taken & taken.wrapping_sub(1));
            }
            places &= seen;
            it.reached_later |= cards_at(places & !known);
        }
    }
}
