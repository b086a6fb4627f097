//! What Spider's value network sees of a position in which a card is about to be turned up, or a
//! row dealt.

use super::piles::{Joint, PileId, Piles, Tops};
use crate::patience::network::{Inputs, Shape, Table};
use crate::patience::{KING, height};
use crate::spider::{COLUMNS, RUN, Spider, State};

// Each table is named after what it describes. Its axes are plain from where it is used.
const PHASE: Table<3> = Table::first([3, 6, 2]);
const SPACES: Table<3> = PHASE.then([6, 2, 5]);
const FACE_DOWN: Table<1> = SPACES.then([45]);
const CLEARED: Table<2> = FACE_DOWN.then([6, 8]);
const RUN_SPAN: Table<3> = CLEARED.then([RUN, RUN, 3]);
const JOINT: Table<3> = RUN_SPAN.then([5, RUN, 4]);
const COLUMN: Table<4> = JOINT.then([6, 7, 4, 2]);
const DIGGING: Table<4> = COLUMN.then([4, 5, 3, 2]);
const BARED: Table<2> = DIGGING.then([6, 6]);
const RANK: Table<3> = BARED.then([RUN, 3, 3]);
const BALANCE: Table<2> = RANK.then([RUN, 7]);
const SUIT: Table<2> = BALANCE.then([5, 6]);
const SUIT_DEPTH: Table<2> = SUIT.then([3, 16]);
const CARRIERS: Table<2> = SUIT_DEPTH.then([2, 11]);
const WORKABLE: Table<3> = CARRIERS.then([2, 4, 5]);

const JOINT_KIND: Table<2> = WORKABLE.then([5, 2]);
const PROSPECT: Table<4> = JOINT_KIND.then([5, 3, 4, 4]);
const SUPPLY: Table<3> = PROSPECT.then([5, 2, 7]);

const WIDE_PHASE: Table<4> = Table::first([3, 6, 2, 5]);
const WIDE_COLUMN: Table<5> = WIDE_PHASE.then([6, 2, 6, 6, 5]);
const WIDE_JOINT: Table<3> = WIDE_COLUMN.then([3, RUN, RUN]);

/// The shape of Spider's network.
pub const SHAPE: Shape = Shape { wide: WIDE_JOINT.end(), deep: SUPPLY.end(), phases: 3 * 6 * 2 };

/// What stays the same until the next new card.
#[derive(Default)]
pub struct Context {
    /// 0, 1 or 2, for one, two or four suits.
    suits: usize,
    /// The rows that are left in the stock.
    pub deals: usize,
    /// By rank, the cards that are face down or in the stock.
    unseen: [usize; RUN],
}

impl Context {
    pub fn of(game: &Spider, state: &State) -> Self {
        let tableau = &state.tableau;
        let mut unseen = [(tableau.len() + state.stock().len()) / RUN; RUN];
        for &card in (0..COLUMNS).flat_map(|column| tableau.face_up(column)) {
            unseen[usize::from(height(card))] -= 1;
        }
        Self { suits: usize::from(game.suits / 2), deals: state.stock().len() / COLUMNS, unseen }
    }
}

/// Fills `inputs`. Unless a column is bared, the position is taken to be dealt on.
#[inline(always)]
pub fn describe(piles: &Piles, tops: &Tops, context: &Context, inputs: &mut Inputs) {
    let Context { suits, deals, ref unseen } = *context;
    let columns = tops.map(|id| &piles[id]);
    let turns = usize::from(columns.iter().any(|pile| pile.is_bared()));
    let spaces = columns.iter().filter(|pile| pile.is_space()).count();
    let Inputs { wide, deep, phase } = inputs;
    *phase = (suits * 6 + deals.min(5)) * 2 + turns;
    wide.clear();
    deep.clear();

    // By rank, the uncovered cards that could carry it, and the top runs that lack a carrier.
    let mut carriers = [0u8; RUN + 1];
    let mut homeless = [0u8; RUN];
    for pile in columns.iter().filter(|pile| pile.runs > 0) {
        carriers[carried_by(pile.run.low)] += 1;
        homeless[usize::from(pile.run.high)] += u8::from(pile.joint != Joint::OffSuit);
    }

    // By suit, and last for any suit: the ranks that the end of a run could carry, if it lies under
    // no more than 0, 1 or any number of runs.
    let mut ends = [[0u16; 3]; 5];
    for (depth, pile) in tops.iter().flat_map(|&id| piles.downwards(id).enumerate()) {
        let carried = 1 << pile.run.low >> 1;
        let by_depth =
            [if depth == 0 { carried } else { 0 }, if depth <= 1 { carried } else { 0 }, carried];
        for suit in [usize::from(pile.run.suit), 4] {
            (0..3).for_each(|depth| ends[suit][depth] |= by_depth[depth]);
        }
    }
    let nearness =
        |suit: usize, rank| ends[suit].iter().map(|it| usize::from(it >> rank & 1u16)).sum();

    // By suit, the ranks that lie under no more than 0, 1, 2 and any number of runs.
    let mut ranks = [[0u16; 4]; 4];
    let mut can_empty = 0;
    let mut can_turn = 0;
    for (&id, column) in tops.iter().zip(columns) {
        let face_down = usize::from(column.face_down);
        if column.runs == 0 {
            if column.is_bared() {
                deep.push(BARED.at([face_down - 1, spaces]));
            }
            continue;
        }
        let mut breaks = 0;
        let mut has_king = 0;
        for (depth, pile) in piles.downwards(id).enumerate() {
            let high = usize::from(pile.run.high);
            let low = usize::from(pile.run.low);
            deep.push(RUN_SPAN.at([high, low, depth]));
            deep.push(JOINT.at([pile.joint as usize, high, depth]));
            deep.push(JOINT_KIND.at([pile.joint as usize, face_down]));
            if high < RUN - 1 {
                let joint = pile.joint as usize;
                let own_suit = nearness(pile.run.suit.into(), high);
                deep.push(PROSPECT.at([joint, depth, own_suit, nearness(4, high)]));
                deep.push(SUPPLY.at([joint, depth, unseen[high + 1]]));
            }
            if matches!(pile.joint, Joint::OnHigher | Joint::OnLower) {
                breaks += 1;
                wide.push(WIDE_JOINT.at([depth, high, piles[pile.below].run.low.into()]));
            }
            has_king |= usize::from(pile.run.high == KING);
            ranks[usize::from(pile.run.suit)][depth.min(3)] |= (2 << high) - (1 << low);
        }
        let needed = spaces_to_clear(piles, id, carriers);
        can_empty += usize::from(face_down == 0 && needed == 0);
        can_turn += usize::from(face_down > 0 && needed <= spaces);
        let runs = usize::from(column.runs) - 1;
        deep.push(COLUMN.at([face_down, runs, breaks, has_king]));
        deep.push(DIGGING.at([face_down, needed, runs, turns]));
        wide.push(WIDE_COLUMN.at([deals, turns, face_down, runs, needed]));
    }

    let mut fitting = 0;
    for rank in 0..RUN {
        deep.push(RANK.at([rank, carriers[rank].into(), homeless[rank].into()]));
        // A rank that outnumbers the next one up cannot all be built on it.
        let above = unseen.get(rank + 1).copied();
        let surplus = above.map_or(unseen[rank], |above| (above + 3).saturating_sub(unseen[rank]));
        deep.push(BALANCE.at([rank, surplus]));
        fitting += if carriers[rank] > 0 { unseen[rank] } else { 0 };
    }
    for mut by_depth in ranks.into_iter().filter(|by_depth| *by_depth != [0; 4]) {
        (1..4).for_each(|depth| by_depth[depth] |= by_depth[depth - 1]);
        let missing = by_depth.map(|ranks| RUN - ranks.count_ones() as usize);
        deep.push(SUIT.at([missing[3], missing[0]]));
        deep.push(
            SUIT_DEPTH.at([missing[3], missing[0] + missing[1] + missing[2] - 3 * missing[3]]),
        );
    }

    let cards: usize = columns.iter().map(|pile| usize::from(pile.cards)).sum();
    deep.push(PHASE.at([suits, deals, turns]));
    deep.push(SPACES.at([deals, turns, spaces]));
    deep.push(FACE_DOWN.at([columns.iter().map(|pile| usize::from(pile.face_down)).sum()]));
    deep.push(CLEARED.at([deals, 8 - (cards + deals * COLUMNS) / RUN]));
    deep.push(CARRIERS.at([turns, 10 * fitting / unseen.iter().sum::<usize>().max(1)]));
    deep.push(WORKABLE.at([turns, can_empty + spaces, can_turn]));
    wide.push(WIDE_PHASE.at([suits, deals, turns, spaces]));
}

/// The rank that a card carries. Aces carry none, so they get a place of their own at the end.
#[inline(always)]
fn carried_by(rank: u8) -> usize {
    usize::from(rank).checked_sub(1).unwrap_or(RUN)
}

/// About how many spaces it takes to move all of a column's runs away, one by one.
#[inline(always)]
fn spaces_to_clear(piles: &Piles, id: PileId, mut carriers: [u8; RUN + 1]) -> usize {
    carriers[carried_by(piles[id].run.low)] -= 1;
    // The heads of the runs that wait in spaces, a bit for each rank.
    let mut parked = 0u16;
    let mut used = 0;
    let mut most = 0;
    for pile in piles.downwards(id) {
        let high = usize::from(pile.run.high);
        if carriers[high] > 0 {
            carriers[high] -= 1;
        } else {
            used += 1;
            most = most.max(used);
            parked |= 1 << high;
        }
        let carried = carried_by(pile.run.low);
        if parked >> carried & 1 != 0 {
            parked ^= 1 << carried;
            used -= 1;
        } else {
            carriers[carried] += 1;
        }
    }
    most
}
