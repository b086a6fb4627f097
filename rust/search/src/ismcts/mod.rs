//! Single-observer information set Monte Carlo tree search (SO-ISMCTS): one tree over moves, and a
//! fresh determinization for each simulation. Threads use root parallelization.
//!
//! Cowling, Powley and Whitehouse, "Information Set Monte Carlo Tree Search", 2012.

mod tree;

use std::time::Instant;

use cardcore::cards::{Random, Rng};
use cardcore::error::Result;
use cardcore::game::{Luck, Move, Seat};
use cardcore::threads::{Stop, check, parallel_map};
use tree::{Bias, ROOT, Tree};

use crate::{
    Analysis, Belief, Decision, MoveMask, MoveValue, Player, Playout, Policy, SearchRequest,
    UniformBelief, World,
};

/// The memory of all of one search's trees together.
pub(crate) const TREE_BYTES: usize = 96 << 20;

/// A simulation that runs longer than this is going round in circles, and counts as a draw.
pub(crate) const MAX_SIMULATION_MOVES: usize = 2000;

/// The clock is read after about this many moves: some tens of microseconds.
const MOVES_BETWEEN_CHECKS: usize = 2000;

/// [`search`] with a [`UniformBelief`].
pub fn search_uniformly(
    request: &SearchRequest,
    rollout: &dyn Policy,
    stop: Stop,
) -> Result<Analysis> {
    if request.world().is_blind() {
        return Ok(request.analysis(Vec::new(), 0));
    }
    search(request, rollout, &UniformBelief::new(request)?, stop)
}

/// Searches the worlds of `belief`, and values each new leaf by a `rollout`.
pub fn search(
    request: &SearchRequest,
    rollout: &dyn Policy,
    belief: &dyn Belief,
    stop: Stop,
) -> Result<Analysis> {
    let threads = request.limits.simulations.min(request.limits.threads as u64);
    let suggested = request.world().suggest(request.seat, &mut request.rng.clone());
    let margin = if rollout.is_informed() { request.tools.tuning.prior_margin } else { 0.0 };
    let roots = parallel_map(threads as usize, stop, |index, stop| {
        let search = Search {
            request,
            player: rollout.player(request),
            move_cost: request.tools.tuning.move_cost * rollout.cost(),
            bias: Bias { mv: suggested, bonus: margin },
            world: request.world(),
            moves: MoveMask::default(),
            tree: Tree::new(TREE_BYTES / threads as usize),
            path: Vec::new(),
            rng: request.rng.stream(index as u64),
        };
        let simulations = (request.limits.simulations + index as u64) / threads;
        request.cpu.run(
            #[inline(always)]
            || search.run(&mut *belief.fork(), simulations, stop),
        )
    })?;
    Ok(request.merge(&roots))
}

/// One thread's share.
struct Search<'a> {
    request: &'a SearchRequest<'a>,
    player: Box<dyn Player + 'a>,
    move_cost: usize,
    /// The heuristic's move at the root, and the bonus that selection adds to its value.
    bias: Bias,
    world: Box<dyn World>,
    moves: MoveMask,
    tree: Tree,
    /// The nodes that this simulation has passed, each with the seat that chose it.
    path: Vec<(usize, Seat)>,
    rng: Rng,
}

impl Search<'_> {
    #[inline(always)]
    fn run(
        mut self,
        belief: &mut dyn Belief,
        simulations: u64,
        stop: Stop,
    ) -> Result<Vec<MoveValue>> {
        let request = self.request;
        let max_moves = request.position().moves_left().min(MAX_SIMULATION_MOVES);
        let has_luck = request.position().spec().has_luck;
        let utility = request.utility();
        let deadline = request.deadline(1.0);
        let mut work = request.limits.work();
        let mut unchecked_moves = 0;
        for _ in 0..simulations {
            belief.draw(&mut *self.world, &mut self.rng);
            self.player.enter(&*self.world, 0, &[]);
            let depth = self.descend(max_moves);
            let luck = if has_luck { Luck::seeded(&mut self.rng) } else { Luck::NONE };
            let playout = Playout { max_moves: max_moves - depth, luck, cpu: request.cpu };
            let length = self.player.rollout(&mut *self.world, &playout, &mut self.rng);
            let values = utility.of(&self.world.outcome());
            for (node, seat) in self.path.drain(..) {
                self.tree.back_up(node, values[seat.index()] as f32);
            }
            unchecked_moves += (depth + length) * self.move_cost + 10;
            if unchecked_moves >= MOVES_BETWEEN_CHECKS {
                work = work.saturating_sub(std::mem::take(&mut unchecked_moves) as u64);
                check(stop)?;
                if work == 0 || deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                    break;
                }
            }
        }
        let root = self.tree.children(ROOT).iter();
        Ok(root
            .map(|it| MoveValue { mv: it.mv, value: it.value.into(), visits: it.visits.into() })
            .collect())
    }

    /// Selection and expansion: walks down the tree, adds one node, and returns the moves made.
    #[inline(always)]
    fn descend(&mut self, max_moves: usize) -> usize {
        let tuning = self.request.tools.tuning;
        let max_depth = if tuning.is_flat { 1 } else { max_moves };
        let mut node = ROOT;
        for depth in 0..max_depth {
            let decision = self.world.decision(self.request.seat, depth == 0, &mut self.moves);
            let Some(Decision { seat, branches }) = decision else { return depth };
            if depth == 0
                && let Some(among) = self.request.among
            {
                self.moves.narrow(among);
            }
            let bias = if depth == 0 { self.bias } else { Bias::NONE };
            let selected = if branches {
                self.tree.select(node, &self.moves, tuning.exploration, bias)
            } else {
                None
            };
            let mut mv = match selected {
                Some(child) => self.tree.move_to(child),
                None => self.player.choose(&*self.world, seat, &mut self.rng),
            };
            let expands = branches && selected.is_none();
            if let Some(child) = selected {
                node = child;
                self.path.push((node, seat));
            } else if expands {
                mv = self.untried(node, mv);
                self.path.extend(self.tree.expand(node, mv).map(|leaf| (leaf, seat)));
            }
            self.player.play(&mut *self.world, seat, mv, &mut self.rng);
            if expands {
                return depth + 1;
            }
        }
        max_depth
    }

    /// A move that `node` has no child for: `suggested` if it is one, and otherwise any.
    #[inline(always)]
    fn untried(&mut self, node: usize, suggested: Move) -> Move {
        self.tree.children(node).iter().for_each(|child| self.moves.remove(child.mv));
        if self.moves.has(suggested) {
            return suggested;
        }
        self.moves.nth(self.rng.below(self.moves.count())).unwrap_or(suggested)
    }
}
