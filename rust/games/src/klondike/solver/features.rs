//! What Klondike's value network sees of a node in which a card is about to be turned up or drawn:
//! where each card and its carriers lie, how deep each base is, and what the stock reaches.

use super::node::{ALL, Node, Stock, bits, neighbours};
use super::outlook::Outlook;
use crate::klondike::COLUMNS;
use crate::patience::network::{Inputs, Shape, Table};

// Each table is named after what it describes. Its axes are plain from where it is used.
const CARD: Table<3> = Table::first([13, STATUSES, 3]);
const PAIR: Table<3> = CARD.then([3, 10, 10]);
const BASE: Table<3> = PAIR.then([7, 13, 3]);
const DRAWN_CARD: Table<2> = BASE.then([24, 6]);
const DRAWN_RANK: Table<3> = DRAWN_CARD.then([4, 3, 13]);
const FACE_DOWN: Table<1> = DRAWN_RANK.then([22]);
const TALON: Table<1> = FACE_DOWN.then([25]);
const BARED: Table<2> = TALON.then([7, 3]);
const LUCK: Table<2> = BARED.then([2, 11]);
const OPENINGS: Table<2> = LUCK.then([4, 4]);
const STOCK_MOVES: Table<2> = OPENINGS.then([4, 10]);
const PASS: Table<3> = STOCK_MOVES.then([4, 3, 9]);

const WIDE_PAIRS: Table<3> = Table::first([13, 28, 28]);
const WIDE_CHAIN: Table<4> = WIDE_PAIRS.then([13, 10, 10, 10]);
const WIDE_SUIT: Table<5> = WIDE_CHAIN.then([4, 13, 7, 7, 5]);
const WIDE_BASE: Table<4> = WIDE_SUIT.then([7, 13, 28, 4]);
const WIDE_DRAWN: Table<5> = WIDE_BASE.then([8, 3, 6, 6, 6]);
const WIDE_NEEDS: Table<5> = WIDE_DRAWN.then([4, 3, 6, 6, 6]);
const WIDE_OPTIONS: Table<4> = WIDE_NEEDS.then([4, 3, 13, 7]);

/// The shape of Klondike's networks.
pub const SHAPE: Shape = Shape { wide: WIDE_OPTIONS.end(), deep: PASS.end(), phases: 4 * 2 * 6 };

/// A card's status says where it lies and what the outlook has for it:
///
/// | Status | |
/// |---|---|
/// | 0 | On its foundation |
/// | 1 to 3 | Unknown. It would fit now, later or never. |
/// | 4, 5 | Built on a column. It can go home later, or cannot. |
/// | 6, 7 | A base on face-down cards. It can move, or cannot. |
/// | 8, 9 | The same for a base on nothing |
/// | 10, 11 | In the stock. It can move now, or later. |
/// | 12, 13 | In the stock, with nowhere to go. It is reached now, or later. |
/// | 14, 15 | In the stock, out of reach. It would fit, or would not. |
const STATUSES: usize = 16;
const FIRST_IN_STOCK: usize = 10;

/// By status, where a card lies: home, unknown, built, a base of either kind, and in the stock
/// within reach or beyond it.
const PLACE: [u8; STATUSES] = [0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 5, 6, 6];
/// The same, more roughly: home, unknown, in a column or able to get there, and held in the stock.
const ROUGH_PLACE: [u8; STATUSES] = [0, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3];

/// The index of an unordered pair.
#[inline(always)]
fn unordered(one: u8, other: u8) -> usize {
    let low = usize::from(one.min(other));
    let high = usize::from(one.max(other));
    high * (high + 1) / 2 + low
}

#[inline(always)]
fn count(cards: u64) -> usize {
    cards.count_ones() as usize
}

/// Fills `inputs`. Unless a column is bared, new cards are taken to be drawn next.
#[inline(always)]
pub fn describe(node: &Node, stock: &Stock, inputs: &mut Inputs) {
    let mut order = [0; 52];
    for (card, place) in order.iter_mut().zip(bits(node.talon)) {
        *card = stock.cards[usize::from(place)];
    }
    let order = &order[..count(node.talon) - usize::from(node.unseen)];
    let outlook = Outlook::of(node, stock, order);
    let in_stock = order.iter().fold(0, |set, &card| set | 1 << card);
    let unknown = ALL & !node.home & !node.up & !in_stock;
    let with_bases = || (0..COLUMNS).filter(|&column| node.bases >> node.base[column] & 1 != 0);
    let on_cards = with_bases()
        .filter(|&column| node.depths[column] > 1)
        .fold(0, |set, column| set | 1 << node.base[column]);
    let statuses = statuses(node, &outlook, on_cards, in_stock);
    let status = |card: usize| usize::from(statuses[card]) % STATUSES;
    let place = |card: usize| usize::from(PLACE[status(card)]);

    let face_down = node.face_down();
    let spaces = node.spaces();
    let bared = node.bared().map_or(0, |column| usize::from(node.depths[column]));
    let by_ones = usize::from(stock.draw == 1);
    let Inputs { wide, deep, phase } = inputs;
    // Only with a limit on passes has it learned to play before the whole stock has been seen.
    let is_limited = usize::from(stock.passes > 0 || node.unseen > 0);
    *phase =
        ((is_limited * 2 + by_ones) * 2 + usize::from(bared == 0)) * 6 + (face_down / 4).min(5);
    wide.clear();
    deep.clear();

    // A king's carriers are the spaces.
    let mut pairs = [spaces; 30];
    let mut rough_pairs = [spaces; 30];
    for pair in 0..26 {
        let [one, other] = [status(2 * pair), status(2 * pair + 1)];
        pairs[pair] = unordered(PLACE[one], PLACE[other]);
        rough_pairs[pair] = unordered(ROUGH_PLACE[one], ROUGH_PLACE[other]);
    }
    for pair in (0..26).filter(|&pair| pairs[pair] != 0) {
        let rank = pair / 2;
        let [own, above, next] = [0, 2, 4].map(|up| rough_pairs[pair + up]);
        wide.push(WIDE_PAIRS.at([rank, pairs[pair], pairs[pair + 2]]));
        wide.push(WIDE_CHAIN.at([rank, own, above, next]));
        deep.push(PAIR.at([usize::from(rank > 3) + usize::from(rank == 12), own, above]));
    }

    // By card, how many unknown cards of its suit must go home before it.
    let mut missing = [0; 52];
    for card in 4..52 {
        let lower = (card - 4) ^ 2;
        missing[card] = missing[lower] + (unknown >> lower & 1) as usize;
    }
    // The usual game is draw 3 with no limit on passes, and its stock is seen before any choice.
    let has_options = stock.passes > 0 || by_ones > 0 || node.unseen > 0;
    let passes = usize::from(stock.passes != 1) + 2 * by_ones;
    let redeals = usize::from(node.redeals);
    for card in bits(ALL & !node.home).map(usize::from) {
        let rank = card / 4;
        let before = card.checked_sub(4).map_or(0, |lower| place(lower ^ 2));
        deep.push(CARD.at([rank, status(card), missing[card]]));
        wide.push(WIDE_SUIT.at([(face_down + 1) / 5, rank, place(card), before, missing[card]]));
        if has_options {
            wide.push(WIDE_OPTIONS.at([passes, redeals, rank, place(card)]));
        }
    }
    for column in with_bases() {
        let base = usize::from(node.base[column]);
        let depth = usize::from(node.depths[column]) - 1;
        let moves = count((outlook.move_now & 1 << base) << 1 | outlook.move_later & 1 << base);
        deep.push(BASE.at([depth, base / 4, moves]));
        wide.push(WIDE_BASE.at([depth, base / 4, pairs[base / 2 + 2], missing[base]]));
    }

    let in_turn =
        |nth: usize| order.get(nth).map_or(5, |&card| status(card.into()) - FIRST_IN_STOCK);
    // A card's `need` says what it is to a stuck base: 3 a carrier, 2 a carrier's carrier, and 1 its
    // neighbour, which could take its place.
    let stuck = on_cards & !outlook.move_now;
    let rivals = stuck | neighbours(stuck);
    for (nth, &card) in order.iter().enumerate() {
        let rank = usize::from(card / 4);
        let own = in_turn(nth);
        let need = match (rivals << 4 >> card & 1, rivals << 8 >> card & 1, rivals >> card & 1) {
            (1, _, _) => 3,
            (_, 1, _) => 2,
            (_, _, rival) => rival as usize,
        };
        deep.push(DRAWN_CARD.at([nth, own]));
        deep.push(DRAWN_RANK.at([nth / 6, nth % 3, rank]));
        let [last, next, after] = [nth.wrapping_sub(1), nth + 1, nth + 2].map(in_turn);
        wide.push(WIDE_DRAWN.at([nth / 3, nth % 3, last, own, next]));
        wide.push(WIDE_NEEDS.at([need, nth % 3, own, next, after]));
    }

    let tenths = |cards| 10 * count(unknown & cards) / count(unknown).max(1);
    let to_come = count(node.talon) - usize::from(node.drawn);
    let opens_now = outlook.move_now & on_cards;
    let takes_now = outlook.move_now & in_stock;
    deep.push(FACE_DOWN.at([face_down]));
    deep.push(TALON.at([count(node.talon)]));
    deep.push(BARED.at([bared, spaces]));
    deep.push(LUCK.at([0, tenths(outlook.fit_now)]));
    deep.push(LUCK.at([1, tenths(outlook.fit_later)]));
    deep.push(OPENINGS.at([count(opens_now), count(outlook.move_later & on_cards & !opens_now)]));
    deep.push(
        STOCK_MOVES.at([count(takes_now), count(outlook.move_later & in_stock & !takes_now)]),
    );
    if has_options {
        deep.push(PASS.at([passes, redeals, to_come.div_ceil(3)]));
    }
}

/// Each card's status. `on_cards` are the bases that lie on face-down cards.
#[inline(always)]
fn statuses(node: &Node, outlook: &Outlook, on_cards: u64, in_stock: u64) -> [u8; 64] {
    let unknown = ALL & !node.home & !node.up & !in_stock;
    let on_nothing = node.bases & !on_cards;
    let held = in_stock & !outlook.move_later;
    // A later set overrides an earlier one.
    let sets = [
        (3, unknown),
        (2, unknown & outlook.fit_later),
        (1, unknown & outlook.fit_now),
        (5, node.up),
        (4, node.up & outlook.home_later),
        (7, on_cards),
        (6, on_cards & outlook.move_later),
        (9, on_nothing),
        (8, on_nothing & outlook.move_later),
        (11, in_stock),
        (10, in_stock & outlook.move_now),
        (15, held),
        (14, held & outlook.fit_later),
        (13, held & outlook.reached_later),
        (12, held & outlook.reached_now),
    ];
    // One bit of every status at a time, since a loop over each set's cards would branch too much.
    let planes: [u64; 4] = std::array::from_fn(|bit| {
        let paint = |plane: u64, &(status, cards): &(u8, u64)| {
            if status >> bit & 1 != 0 { plane | cards } else { plane & !cards }
        };
        sets.iter().fold(0, paint)
    });
    std::array::from_fn(|card| {
        (0..4).map(|bit| (planes[bit] >> card & 1) << bit).sum::<u64>() as u8
    })
}
