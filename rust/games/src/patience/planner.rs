//! Chooses a move by making a plan and following it, though a bot keeps no state.
//!
//! A plan may pass through positions that look worse, so a bot that planned anew at every move
//! could wander. This one recomputes the plan from an earlier position, an *anchor*, and follows it
//! for as long as the view's moves have. The first anchor is the position at the last new card.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Instant;

use cardcore::error::Result;
use cardcore::game::{Move, Zone};
use cardcore::table::View;
use cardcore::threads::Stop;
use cardcore_search::{Limits, NodeBudget};

use super::solver::{Patience, Plan};
use super::{RESIGN, TURN_MORE};

/// A position with nothing hidden is solved only once, so it gets this many nodes a simulation.
pub const SOLVING_FACTOR: u64 = 10;

/// When no plan is found, the nodes of the search for any progress, and the most moves of cards
/// that its line may have. A longer one comes from a depth-first search that has strayed.
const LAST_RESORT_NODES: u64 = 60_000;
const LAST_RESORT_MOVES: usize = 48;

/// Once play has left the first plan, there is a new anchor after every so many moves.
const ANCHOR_SPACING: usize = 16;

/// The most positions since the last new card that a plan avoids.
const MAX_TRAIL: usize = 4000;

/// A card move that has been made this often from one position is taken to be a cycle.
const MAX_TRIES: usize = 3;

/// One plan for each anchor, and one for the present position.
const CACHED_PLANS: usize = 3;

/// The play since the last new card.
pub struct Trail<G: Patience> {
    /// The position before each of the moves.
    pub states: Vec<G::State>,
    moves: Vec<Move>,
    pub now: G::State,
}

impl<G: Patience> Trail<G> {
    pub fn of(game: &G, view: &View) -> Result<Self> {
        let unseen = game.unseen(G::state(&*view.position().board));
        let mut states = Vec::new();
        let mut moves = Vec::new();
        let board = view.retrace(&mut |board, mv| {
            if states.len() == MAX_TRAIL {
                states.drain(..MAX_TRAIL / 2);
                moves.drain(..MAX_TRAIL / 2);
            }
            if game.unseen(G::state(board)) == unseen {
                states.push(*G::state(board));
                moves.push(mv);
            }
        })?;
        Ok(Self { states, moves, now: *G::state(&*board) })
    }
}

/// A plan of at least one move, and the nodes that it took.
#[derive(Clone)]
pub struct Planned {
    pub plan: Plan,
    pub nodes: u64,
}

thread_local! {
    /// The plans that were last used, each with a hash of its inputs. It saves time, and never
    /// changes a result.
    static CACHE: RefCell<VecDeque<(u64, Planned)>> = const { RefCell::new(VecDeque::new()) };
}

pub struct Planner<'a, G> {
    pub game: &'a G,
    pub zones: &'a [Zone],
    pub limits: Limits,
    pub deadline: Option<Instant>,
    pub stop: Stop<'a>,
}

impl<G: Patience> Planner<'_, G> {
    /// The next move, and the plan that it is part of.
    pub fn next_move(&mut self, trail: &Trail<G>) -> Result<(Move, Planned)> {
        let Trail { states, moves, now } = trail;
        let latest = if G::CAN_GO_BACK { moves.len() / ANCHOR_SPACING * ANCHOR_SPACING } else { 0 };
        for anchor in [0, latest].into_iter().filter(|&anchor| anchor < moves.len()) {
            // Half the time is kept, in case play has left this plan and another is needed.
            let planned = self.cached_plan(&states[anchor], &states[..anchor], 0.5)?;
            if let Some(&[next, ..]) = planned.plan.moves.strip_prefix(&moves[anchor..]) {
                return Ok((next, planned));
            }
        }
        let mut anew = self.cached_plan(now, states, 1.0)?;
        let is_here = |old: &G::State| self.game.is_same(self.zones, old, now);
        let visits: Vec<usize> = (0..states.len()).filter(|&at| is_here(&states[at])).collect();
        // The only way on may lead back through a position that a person has already played through.
        if anew.plan.moves[0] == RESIGN && !states.is_empty() && visits.is_empty() {
            anew = self.plan(now, &[], 1.0)?;
        }
        // With a small budget, the plans from two positions can each lead to the other.
        let mv = anew.plan.moves[0];
        let tries = visits.iter().filter(|&&at| moves[at] == mv).count();
        Ok((if mv != TURN_MORE && tries >= MAX_TRIES { RESIGN } else { mv }, anew))
    }

    fn cached_plan(&mut self, state: &G::State, avoid: &[G::State], share: f32) -> Result<Planned> {
        let mut hasher = DefaultHasher::new();
        (self.game, state, avoid, self.limits.simulations, self.limits.time).hash(&mut hasher);
        let key = hasher.finish();
        let cached = CACHE.with_borrow_mut(|cache| {
            cache.iter().position(|&(old, _)| old == key).and_then(|place| cache.remove(place))
        });
        let planned = match cached {
            Some((_, planned)) => planned,
            None => self.plan(state, avoid, share)?,
        };
        CACHE.with_borrow_mut(|cache| {
            cache.push_front((key, planned.clone()));
            cache.truncate(CACHED_PLANS);
        });
        Ok(planned)
    }

    /// A plan that takes at most `share` of the time that is left.
    pub fn plan(&mut self, state: &G::State, avoid: &[G::State], share: f32) -> Result<Planned> {
        let game = self.game;
        let count = self.limits.simulations;
        let mut budget = NodeBudget::new(u64::MAX, self.deadline, self.stop);
        let found = budget.part(u64::MAX, share, |budget| {
            let solve = |budget: &mut NodeBudget| game.winning_line(state, avoid, budget);
            let win = (game.unseen(state) == 0)
                .then(|| budget.part(SOLVING_FACTOR * count, 0.8, solve))
                .flatten();
            let explore = |budget: &mut NodeBudget| game.explore(state, avoid, budget);
            win.map(|moves| Plan { moves, value: 1.0 })
                .or_else(|| budget.part(game.nodes_per_simulation() * count, 1.0, explore))
        });
        let nodes = budget.finish(budget.spent().max(1))?;
        if let Some(plan) = found.filter(|plan| !plan.moves.is_empty()) {
            return Ok(Planned { plan, nodes });
        }
        // Running out of time is no reason to resign.
        let mut budget = NodeBudget::new(LAST_RESORT_NODES, None, self.stop);
        let is_direct = |moves: &Vec<Move>| {
            let of_cards = moves.iter().filter(|&&mv| mv != TURN_MORE).count();
            !moves.is_empty() && of_cards <= LAST_RESORT_MOVES
        };
        let moves = game.progress(state, avoid, &mut budget).line().filter(is_direct);
        budget.finish(Planned {
            plan: Plan { moves: moves.unwrap_or(vec![RESIGN]), value: 0.0 },
            nodes,
        })
    }
}
