//! Information-set Monte-Carlo tree search: one tree over moves, a fresh world for each simulation.

use std::time::{Duration, Instant};

use super::tree::{ROOT, Tree};
use crate::cards::{Random, Rng};
use crate::cpu::Cpu;
use crate::error::Result;
use crate::game::{Game, MAX_SEATS, Move, MoveSet, Outcome, Seat, Silent};
use crate::policy::{Heuristic, Judgement, Policy, Uniform, play_out};
use crate::table::{Rules, View};
use crate::threads::{Stop, check, spread};

/// Visit counts are 32 bits wide.
pub const MAX_SIMULATIONS: u64 = 2_000_000_000;

/// The memory of all of one search's trees together.
const TREE_BYTES: usize = 96 << 20;

/// A rollout that runs longer than this is going round in circles, and counts as a draw.
const LONGEST_ROLLOUT: usize = 2000;

/// The clock is read after about this many moves: some tens of microseconds.
const MOVES_BETWEEN_CHECKS: usize = 2000;

/// What winning the match is worth beside the payoffs of the deal, in units of exploration.
const MATCH_PRIZE: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rollout {
    Random,
    Heuristic,
}

/// A search, which ends at the first of its limits.
#[derive(Clone, Copy, Debug)]
pub struct Ismcts {
    pub simulations: u64,
    pub time: Option<Duration>,
    /// The moves that each thread may simulate: a measure of time that is the same on any machine.
    pub work: u64,
    /// Each thread grows a tree of its own, and their roots are added up.
    pub threads: usize,
    pub rollout: Rollout,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    pub mv: Move,
    /// The mean payoff, or 0 for a move that was never tried.
    pub value: f64,
    pub visits: u64,
}

impl Verdict {
    /// The most visited first.
    pub fn sort(moves: &mut [Self]) {
        moves.sort_by(|a, b| b.visits.cmp(&a.visits).then(b.value.total_cmp(&a.value)));
    }

    pub fn untried(mv: Move) -> Self {
        Self { mv, value: 0.0, visits: 0 }
    }
}

pub struct Analysis {
    /// Every legal move, best first.
    pub moves: Vec<Verdict>,
    pub simulations: u64,
    pub time: Duration,
}

impl Ismcts {
    /// `seat` is the view's own, and one of the actors.
    pub fn analyse<G: Judgement>(
        &self,
        view: &View<G>,
        seat: Seat,
        rng: &Rng,
        cpu: Cpu,
        stop: Stop,
    ) -> Result<Analysis> {
        let started = Instant::now();
        let now = view.now();
        let legal = now.rules.game.legal(now.state, seat).to_vec();
        if now.rules.game.is_blind(now.state) {
            let moves = legal.into_iter().map(Verdict::untried).collect();
            return Ok(Analysis { moves, simulations: 0, time: started.elapsed() });
        }
        let threads = self.simulations.min(self.threads as u64);
        let trust = if self.rollout == Rollout::Heuristic { now.rules.game.trust() } else { 0.0 };
        let favoured = (now.rules.game.suggest(now.state, seat, &mut rng.clone()), trust);
        let roots = spread(threads as usize, stop, |index, stop| {
            let search = Search {
                view,
                seat,
                simulations: (self.simulations + index as u64) / threads,
                work: self.work,
                deadline: self.time.and_then(|time| started.checked_add(time)),
                exploration: view.now().rules.game.exploration(),
                favoured,
                tree: Tree::new(TREE_BYTES / threads as usize),
                path: Vec::new(),
            };
            let rng = rng.stream(index as u64);
            match self.rollout {
                Rollout::Random => cpu.run(
                    #[inline(always)]
                    || search.run(Uniform, rng, stop),
                ),
                Rollout::Heuristic => cpu.run(
                    #[inline(always)]
                    || search.run(Heuristic, rng, stop),
                ),
            }
        })?;
        let mut moves: Vec<Verdict> = legal.into_iter().map(|mv| pooled(mv, &roots)).collect();
        Verdict::sort(&mut moves);
        let simulations = moves.iter().map(|verdict| verdict.visits).sum();
        Ok(Analysis { moves, simulations, time: started.elapsed() })
    }
}

/// The payoffs, and what the match makes of them.
#[inline(always)]
pub(super) fn worth<G: Judgement>(rules: &Rules<G>, outcome: &Outcome) -> [f64; MAX_SEATS] {
    rules.stakes.as_ref().map_or(outcome.payoffs, |stakes| {
        let prize = MATCH_PRIZE * f64::from(rules.game.exploration());
        stakes.worth(outcome, prize, rules.game.points_are_bad())
    })
}

/// What all the threads found of one move.
fn pooled(mv: Move, roots: &[Vec<Verdict>]) -> Verdict {
    let found = || roots.iter().flatten().filter(|verdict| verdict.mv == mv);
    let visits: u64 = found().map(|verdict| verdict.visits).sum();
    let total = found().fold(0.0, |total, verdict| total + verdict.value * verdict.visits as f64);
    Verdict { mv, value: total / visits.max(1) as f64, visits }
}

/// One thread's share.
struct Search<'a, G: Game> {
    view: &'a View<G>,
    seat: Seat,
    simulations: u64,
    work: u64,
    deadline: Option<Instant>,
    exploration: f32,
    /// A move at the root, and what is added to its value in choosing.
    favoured: (Move, f32),
    tree: Tree,
    /// The nodes that this simulation has passed, each with the seat that chose it.
    path: Vec<(usize, Seat)>,
}

impl<G: Judgement> Search<'_, G> {
    #[inline(always)]
    fn run(mut self, mut policy: impl Policy<G>, mut rng: Rng, stop: Stop) -> Result<Vec<Verdict>> {
        let (now, mut sampler) = (self.view.now(), self.view.sampler()?);
        let (game, most_moves) = (&now.rules.game, now.moves_left().min(LONGEST_ROLLOUT));
        let mut unchecked_moves = 0;
        for _ in 0..self.simulations {
            let mut state = self.view.draw(&mut sampler, &mut rng);
            let mut made = self.descend(game, &mut state, most_moves, &mut policy, &mut rng);
            made += play_out(game, &mut state, most_moves - made, &mut policy, &mut rng);
            let payoffs = worth(now.rules, &game.outcome(&state));
            for (node, seat) in self.path.drain(..) {
                self.tree.credit(node, payoffs[seat.index()] as f32);
            }
            unchecked_moves += made + 10;
            if unchecked_moves >= MOVES_BETWEEN_CHECKS {
                self.work = self.work.saturating_sub(std::mem::take(&mut unchecked_moves) as u64);
                check(stop)?;
                if self.work == 0
                    || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
                {
                    break;
                }
            }
        }
        let root = self.tree.children(ROOT).iter();
        Ok(root
            .map(|n| Verdict { mv: n.mv, value: n.value.into(), visits: n.visits.into() })
            .collect())
    }

    /// Walks down the tree, adds one node, and returns the number of moves made.
    #[inline(always)]
    fn descend(
        &mut self,
        game: &G,
        state: &mut G::State,
        most_moves: usize,
        policy: &mut impl Policy<G>,
        rng: &mut Rng,
    ) -> usize {
        let mut node = ROOT;
        for made in 0..most_moves {
            let Some(turn) = game.turn(state) else { return made };
            let secret = game.is_secret(state);
            let ours = made == 0 || secret && game.actors(state).contains(self.seat);
            let seat = if ours { self.seat } else { turn };
            if made > 0 && game.is_searched_flat() {
                return made;
            }
            // Branching on a secret would let our later moves depend on what we never saw.
            let branches = !(secret && !ours || game.is_blind(state));
            let legal = game.worth_trying(state, seat);
            let favoured = if made == 0 { self.favoured } else { (Move(0), 0.0) };
            let (best, tried) = if branches {
                self.tree.select(node, &legal, self.exploration, favoured)
            } else {
                (node, 0)
            };
            let is_new = tried < legal.count();
            let mut mv = if is_new {
                policy.choose(game, state, seat, rng)
            } else {
                self.tree.move_to(best)
            };
            if !is_new {
                node = best;
                self.path.push((node, seat));
            } else if branches {
                mv = self.untried(node, &legal, legal.count() - tried, mv, rng);
                self.path.extend(self.tree.grow(node, mv).map(|leaf| (leaf, seat)));
            }
            game.advance(state, (seat, mv), |_, chance| chance.pick(rng), &mut Silent);
            if is_new && branches {
                return made + 1;
            }
        }
        most_moves
    }

    /// One of the `count` legal moves that `node` has no child for: `liked`, if it is among them.
    #[inline(always)]
    fn untried(
        &self,
        node: usize,
        legal: &G::Moves,
        count: usize,
        liked: Move,
        rng: &mut Rng,
    ) -> Move {
        let children = self.tree.children(node);
        let is_new = |mv: Move| !children.iter().fold(false, |seen, child| seen | (child.mv == mv));
        if is_new(liked) && legal.has(liked) {
            return liked;
        }
        let (mut skip, mut chosen) = (rng.below(count), liked);
        legal.for_each(|mv| {
            let new = is_new(mv);
            chosen = std::hint::select_unpredictable(new && skip == 0, mv, chosen);
            skip = skip.wrapping_sub(new.into());
        });
        chosen
    }
}
