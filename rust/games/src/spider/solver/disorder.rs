//! Spider as a puzzle. Its heuristic is a weighted count of the disorder in the columns.

use cardcore::cards::Card;
use cardcore::game::{Move, Rules, Silent};
use cardcore_search::puzzle::{Puzzle, Successor};

use crate::patience::{KING, PLAYER, TURN_MORE, height};
use crate::spider::{COLUMNS, Columns, RUN, Shift, Spider, State, each_shift, is_linked, top_run};

/// What each kind of disorder costs.
#[derive(Clone, Copy, Debug)]
pub struct Costs(pub [i32; 15]);

const OFF_SUIT: usize = 0;
const BREAK: usize = 1;
/// A break with the higher card on top.
const BLOCK: usize = 2;
const KING_ON_TOP: usize = 3;
const FACE_DOWN: usize = 4;
/// A column's first face-down card, over and above the others.
const ANY_FACE_DOWN: usize = 5;
/// A column whose first card is a king, which can stay there.
const KING_BELOW: usize = 6;
const FINISHED_RUN: usize = 7;
const DEAL: usize = 8;
/// For every four moves made.
const MOVES: usize = 9;
/// From here on: what a column of no runs gains, of one run, of two, and so on.
const FEW_RUNS: usize = 10;

/// The costs for a search that sees every card. `rust/train/src/bin/tune_spider.rs` tunes them.
pub const FOR_SOLVING: Costs = Costs([58, 42, 45, 35, 27, 12, -3, -15, 0, 60, 72, 26, 20, 12, 12]);
/// The costs for the search for any progress, which sees what the player does.
pub const FOR_PROGRESS: Costs = Costs([40, 60, 62, 65, 60, 10, 10, 30, 40, 2, 80, 30, 15, 6, 2]);

/// The puzzle of winning, or of reaching the next new card.
#[derive(Clone, Copy)]
pub struct Disorder<'a> {
    /// The rules.
    pub game: &'a Spider,
    /// The weights of the heuristic.
    pub costs: &'a Costs,
    /// Whether the face-down cards are known. If so, each deal from the stock ends a stage. If not,
    /// each step that shows a new card does.
    pub sees_all: bool,
    /// Whether the key ignores the order of the columns even while there is a stock. That merges
    /// different positions, so the search cannot prove a loss.
    pub is_approximate: bool,
}

/// A column's cost, before the bonus for having few runs, and its number of runs.
#[derive(Clone, Copy, Default)]
struct Tally {
    cost: i32,
    runs: i32,
}

impl Disorder<'_> {
    /// What `card` adds to a column by lying on `under`.
    #[inline(always)]
    fn joint(&self, under: Option<Card>, card: Card) -> Tally {
        let costs = &self.costs.0;
        let cost = match under {
            None if height(card) == KING => -costs[KING_BELOW],
            None => 0,
            Some(under) if is_linked(under, card) => return Tally::default(),
            Some(under) if height(under) == height(card) + 1 => costs[OFF_SUIT],
            Some(_) if height(card) == KING => costs[KING_ON_TOP],
            Some(under) => costs[if height(under) < height(card) { BLOCK } else { BREAK }],
        };
        Tally { cost, runs: 1 }
    }

    /// What the card at `place` in a column adds to it.
    #[inline(always)]
    fn joint_at(&self, tableau: &Columns, column: usize, place: usize) -> Tally {
        let cards = tableau.column(column);
        let down = tableau.face_down(column);
        if !self.sees_all && down > 0 && place <= down {
            return Tally { cost: if place > 0 { self.costs.0[BREAK] } else { 0 }, runs: 1 };
        }
        self.joint(place.checked_sub(1).map(|under| cards[under]), cards[place])
    }

    #[inline(always)]
    fn face_down_cost(&self, face_down: usize) -> i32 {
        face_down as i32 * self.costs.0[FACE_DOWN]
            + i32::from(face_down > 0) * self.costs.0[ANY_FACE_DOWN]
    }

    #[inline(always)]
    fn tally(&self, tableau: &Columns, column: usize) -> Tally {
        let joints =
            (0..tableau.column(column).len()).map(|place| self.joint_at(tableau, column, place));
        let start = Tally { cost: self.face_down_cost(tableau.face_down(column)), runs: 0 };
        joints.fold(start, |sum, joint| Tally {
            cost: sum.cost + joint.cost,
            runs: sum.runs + joint.runs,
        })
    }

    #[inline(always)]
    fn column_score(&self, Tally { cost, runs }: Tally) -> i32 {
        self.costs.0.get(FEW_RUNS + runs as usize).copied().unwrap_or(0) - cost
    }

    #[inline(always)]
    fn base_score(&self, state: &State, tallies: &[Tally; COLUMNS]) -> i32 {
        let runs_to_make = (state.tableau.len() + state.stock().len()) / RUN;
        tallies.iter().map(|&tally| self.column_score(tally)).sum::<i32>()
            - runs_to_make as i32 * self.costs.0[FINISHED_RUN]
            - (state.moves_made as i32).saturating_mul(self.costs.0[MOVES]) / 4
    }

    #[inline(always)]
    fn tallies(&self, state: &State) -> [Tally; COLUMNS] {
        std::array::from_fn(|column| self.tally(&state.tableau, column))
    }

    fn score(&self, state: &State) -> i32 {
        self.base_score(state, &self.tallies(state))
    }

    /// What a column gains by losing its top `count` cards, and whether that turns one up.
    #[inline(always)]
    fn without(&self, tableau: &Columns, column: usize, tally: Tally, count: usize) -> (i32, bool) {
        let place = tableau.column(column).len() - count;
        let down = tableau.face_down(column);
        let joint = self.joint_at(tableau, column, place);
        let turns_up = down > 0 && place == down;
        let unhidden =
            if turns_up { self.face_down_cost(down) - self.face_down_cost(down - 1) } else { 0 };
        let left =
            Tally { cost: tally.cost - joint.cost - unhidden, runs: tally.runs - joint.runs };
        (self.column_score(left) - self.column_score(tally), turns_up)
    }

    #[inline(always)]
    fn gain(&self, tableau: &Columns, tallies: &[Tally; COLUMNS], shift: Shift) -> (i32, bool) {
        let from = usize::from(shift.from);
        let to = usize::from(shift.to);
        let count = shift.count(tableau);
        let (gain, turns_up) = self.without(tableau, from, tallies[from], count);
        let joint = self.joint(tableau.top(to), shift.card);
        let tally = tallies[to];
        if joint.runs == 0
            && usize::from(height(shift.card)) + 1 == count
            && top_run(tableau, to).len() + count == RUN
        {
            let (more, also_turns_up) = self.without(tableau, to, tally, RUN - count);
            return (gain + more + self.costs.0[FINISHED_RUN], turns_up || also_turns_up);
        }
        let joined = Tally { cost: tally.cost + joint.cost, runs: tally.runs + joint.runs };
        (gain + self.column_score(joined) - self.column_score(tally), turns_up)
    }
}

#[inline(always)]
fn mix(word: u128) -> u128 {
    let word = (word ^ word >> 64).wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645);
    (word ^ word >> 64).wrapping_mul(0xda94_2042_e4dd_58b5_9e37_79b9_7f4a_7c15)
}

impl Puzzle for Disorder<'_> {
    type Node = State;
    type Step = Move;

    const DEPTH_FIRST_PERCENT: u64 = 10;

    /// A hash of 120 bits. Once the stock is gone, the order of the columns is no part of it.
    #[inline(always)]
    fn key(&self, state: &State) -> u128 {
        let column = |column: usize| {
            let place =
                if state.stock().is_empty() || self.is_approximate { 0 } else { column + 1 };
            let start = (1 << 16 | place << 8 | state.tableau.face_down(column)) as u128;
            state.tableau.column(column).chunks(16).fold(start, |hash, cards| {
                let packed =
                    cards.iter().fold(1, |packed, card| packed << 6 | card.index() as u128);
                mix(hash ^ packed << 24)
            })
        };
        let sum = (0..COLUMNS).map(column).fold(state.stock().len() as u128, u128::wrapping_add);
        mix(sum) >> 8
    }

    #[inline(always)]
    fn is_won(&self, state: &State) -> bool {
        state.tableau.is_empty() && state.stock().is_empty()
    }

    #[inline(always)]
    fn steps(&self, state: &State, mut visit: impl FnMut(Successor<Move>)) {
        let tableau = &state.tableau;
        let tallies = self.tallies(state);
        let base_score = self.base_score(state, &tallies);
        let first_space = (0..COLUMNS).find(|&column| tableau.top(column).is_none());
        // While there is a stock, each column will get cards of its own, so spaces are not alike.
        let are_spaces_alike = state.stock().is_empty() || self.is_approximate;
        each_shift(tableau, |shift| {
            let is_whole = || shift.count(tableau) == tableau.column(shift.from.into()).len();
            let is_space = tableau.top(shift.to.into()).is_none();
            if is_space && are_spaces_alike && (first_space != Some(shift.to.into()) || is_whole())
            {
                return;
            }
            let (gain, turns_up) = self.gain(tableau, &tallies, shift);
            visit(Successor {
                step: shift.to_move(),
                score: base_score + gain,
                advance: (turns_up && !self.sees_all).into(),
            });
        });
        if !state.stock().is_empty() && self.game.allows_deal(tableau) {
            let score =
                if self.sees_all { self.score(&self.after(state, TURN_MORE)) } else { base_score };
            visit(Successor { step: TURN_MORE, score: score - self.costs.0[DEAL], advance: 1 });
        }
    }

    #[inline(always)]
    fn after(&self, state: &State, step: Move) -> State {
        let mut state = *state;
        self.game.play(&mut state, PLAYER, step, &mut Silent);
        state
    }
}
