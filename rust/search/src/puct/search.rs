//! The simulations of one view, and the batch in which their leaves wait.

use std::ops::Range;
use std::time::Instant;

use cardcore::cards::{Random, Rng};
use cardcore::error::{Error, Result};
use cardcore::game::{Event, Luck, MAX_SEATS, Move, MoveVec, Seat, SeatSet, Sink};
use cardcore::threads::{Stop, check};
use cardcore_model::{Encoder, Watcher};

use super::tree::{ROOT, Tree};
use crate::ismcts::MAX_SIMULATION_MOVES;
use crate::{
    Belief, Decision, MoveMask, MoveValue, Player, Playout, Policy, SearchRequest, UniformBelief,
    World,
};

/// The constant `c_puct`, as a multiple of the game's exploration constant.
const PRIOR_WEIGHT: f32 = 2.0;

/// A batch of positions to evaluate, each as its acting seat sees it.
#[derive(Default)]
pub struct Leaves {
    /// Their tensors, a row a leaf. The evaluator may take them.
    pub observations: Vec<f32>,
    /// The ids of the legal moves of one leaf after another.
    pub ids: Vec<u32>,
    /// For each leaf, where its ids are.
    pub spans: Vec<Range<usize>>,
}

/// The evaluator's answer for a batch. Every number must be finite.
#[derive(Default)]
pub struct Evaluation {
    /// A weight of 0 or more for each legal move, in the order of [`Leaves::ids`].
    pub priors: Vec<f32>,
    /// For each leaf the acting seat's payoff, or else every seat's, clockwise from it. With none,
    /// leaves are played out.
    pub values: Vec<f32>,
}

/// A move that a simulation made from a node.
struct PathStep {
    node: usize,
    mv: Move,
    seat: Seat,
}

/// A simulation that waits for its leaf to be evaluated.
struct PendingLeaf {
    search: usize,
    seat: Seat,
    /// `None` if the leaf lies below the tree, which could not grow.
    node: Option<usize>,
    path: Range<usize>,
    /// The payoffs of a rollout from it.
    played_out: Option<[f32; MAX_SEATS]>,
}

#[derive(Default)]
pub struct Batch {
    pub leaves: Leaves,
    pub evaluation: Evaluation,
    pending: Vec<PendingLeaf>,
    paths: Vec<PathStep>,
    /// The moves that [`Leaves::ids`] stand for.
    legal: Vec<Move>,
    /// Whether the evaluator has been seen to give no values.
    plays_out: bool,
}

impl Batch {
    pub fn clear(&mut self, floats: usize) {
        self.leaves.observations.clear();
        self.leaves.observations.reserve_exact(floats);
        self.leaves.ids.clear();
        self.leaves.spans.clear();
        self.evaluation.priors.clear();
        self.evaluation.values.clear();
        self.pending.clear();
        self.paths.clear();
        self.legal.clear();
    }

    /// Gives each waiting leaf its priors, and backs up its value.
    pub fn apply(&mut self, searches: &mut [Search], noise: f32) -> Result<()> {
        let Evaluation { priors, values } = &mut self.evaluation;
        let count = self.pending.len();
        let players = searches[0].encoder.axes.players;
        if priors.len() != self.legal.len() || ![0, count, count * players].contains(&values.len())
        {
            return Err(Error::Option("The evaluator's answer does not fit its batch.".into()));
        }
        self.plays_out |= values.is_empty();
        let width = values.len() / count;
        for (row, (leaf, span)) in self.pending.iter().zip(&self.leaves.spans).enumerate() {
            let search = &mut searches[leaf.search];
            let priors = &mut priors[span.clone()];
            normalise(priors);
            if leaf.path.is_empty() && noise > 0.0 {
                add_noise(priors, noise, &mut search.rng);
            }
            if let Some(node) = leaf.node {
                search.tree.add_priors(node, &self.legal[span.clone()], priors);
            }
            let path = &self.paths[leaf.path.clone()];
            match (&values[row * width..][..width], leaf.played_out) {
                ([], Some(payoffs)) => search.back_up(path, &payoffs),
                ([], None) => path.iter().for_each(|step| search.tree.abandon(step.node, step.mv)),
                (values, _) => {
                    let side = search.request.position().spec().side(leaf.seat);
                    search.back_up(path, &payoffs(values, leaf.seat, side, players));
                }
            }
        }
        Ok(())
    }
}

/// Makes the weights add up to 1. If all are 0, they become equal.
fn normalise(weights: &mut [f32]) {
    let total: f64 = weights.iter().map(|&w| f64::from(w)).sum();
    let count = weights.len() as f32;
    for weight in weights {
        *weight = if total > 0.0 { (f64::from(*weight) / total) as f32 } else { 1.0 / count };
    }
}

/// Mixes in a draw from the flat Dirichlet distribution.
fn add_noise(priors: &mut [f32], share: f32, rng: &mut Rng) {
    let mut noise: Vec<f32> = priors.iter().map(|_| -(1.0 - rng.fraction()).ln() as f32).collect();
    normalise(&mut noise);
    priors.iter_mut().zip(noise).for_each(|(prior, noise)| *prior += share * (noise - *prior));
}

/// Every seat's payoff. A single value is that of `seat`'s side, and the others share the opposite.
fn payoffs(values: &[f32], seat: Seat, side: SeatSet, players: usize) -> [f32; MAX_SEATS] {
    let mut payoffs = [0.0; MAX_SEATS];
    if let [own] = *values {
        payoffs.fill(-own * side.len() as f32 / (players - side.len()).max(1) as f32);
        side.iter().for_each(|member| payoffs[member.index()] = own);
    } else {
        payoffs[..players].copy_from_slice(values);
        payoffs[..players].rotate_right(seat.index());
    }
    payoffs
}

/// The search of one view.
pub struct Search<'a> {
    encoder: &'a Encoder,
    request: &'a SearchRequest<'a>,
    belief: UniformBelief<'a>,
    player: Box<dyn Player + 'a>,
    world: Box<dyn World>,
    /// The moves that this simulation has made.
    depth: usize,
    moves: MoveMask,
    /// What is known at the root, which each simulation starts from.
    root_watcher: Watcher,
    watcher: Watcher,
    /// What this simulation has added to the root's events.
    events: Vec<Event>,
    legal: MoveVec,
    tree: Tree,
    /// The simulations not yet begun.
    pub left: u64,
    rng: Rng,
}

impl<'a> Search<'a> {
    pub fn new(
        request: &'a SearchRequest<'a>,
        encoder: &'a Encoder,
        rollout: &'a dyn Policy,
        max_bytes: usize,
    ) -> Result<Self> {
        let world = request.world();
        Ok(Self {
            encoder,
            request,
            belief: UniformBelief::new(request)?,
            player: rollout.player(request),
            depth: 0,
            moves: MoveMask::default(),
            root_watcher: Watcher::of_view(&encoder.blank, request.view),
            watcher: Watcher::new(&encoder.blank),
            events: Vec::new(),
            legal: MoveVec::new(),
            tree: Tree::new(max_bytes),
            left: if world.is_blind() { 0 } else { request.limits.simulations },
            rng: request.rng.stream(request.view.fingerprint()),
            world,
        })
    }

    /// Runs simulations until `share` of them wait in the batch.
    pub fn gather(
        &mut self,
        index: usize,
        share: usize,
        batch: &mut Batch,
        stop: Stop,
    ) -> Result<()> {
        let deadline = self.request.deadline(1.0);
        let full = batch.pending.len() + share;
        while self.left > 0 && batch.pending.len() < full {
            check(stop)?;
            let start = batch.paths.len();
            if let Some((seat, node)) = self.descend(&mut batch.paths) {
                self.observe(seat, &mut batch.leaves.observations);
                let path = start..batch.paths.len();
                let first = batch.legal.len();
                let is_root = path.is_empty();
                batch.leaves.spans.push(first..first + self.legal.len());
                let vocabulary = &self.request.position().table.rules.vocabulary;
                batch.leaves.ids.extend(self.legal.iter().map(|&mv| vocabulary.id(mv) as u32));
                batch.legal.extend(&self.legal);
                let played_out = (batch.plays_out && !is_root).then(|| self.play_out());
                batch.pending.push(PendingLeaf { search: index, seat, node, path, played_out });
                if is_root {
                    // Nothing can be tried until the root has its priors.
                    break;
                }
            } else {
                self.back_up(&batch.paths[start..], &self.utility());
                batch.paths.truncate(start);
            }
            let is_late = deadline.is_some_and(|deadline| Instant::now() >= deadline);
            self.left = if is_late { 0 } else { self.left - 1 };
        }
        Ok(())
    }

    /// Draws a world and walks down the tree to a leaf. Returns the seat to act there and the
    /// leaf's node, or `None` if the deal ended first.
    fn descend(&mut self, path: &mut Vec<PathStep>) -> Option<(Seat, Option<usize>)> {
        let Self { request, world, rng, tree, legal, events, .. } = self;
        self.belief.draw(&mut **world, rng);
        events.clear();
        let tuning = request.tools.tuning;
        // A patience is flat only because of its rollouts. PUCT has none, so its tree may grow.
        let grows = !tuning.is_flat || self.encoder.axes.players == 1;
        let mut node = Some(ROOT);
        for depth in 0..request.position().moves_left().min(MAX_SIMULATION_MOVES) {
            self.depth = depth;
            let Decision { seat, branches } =
                world.decision(request.seat, depth == 0, &mut self.moves)?;
            let mv = if branches {
                *legal = match request.among {
                    Some(among) if depth == 0 => among.into(),
                    _ => world.legal_moves(seat),
                };
                let chosen = match legal[..] {
                    [only] => Some(only),
                    _ => node
                        .and_then(|at| tree.select(at, legal, PRIOR_WEIGHT * tuning.exploration)),
                };
                let Some(mv) = chosen else { return Some((seat, node)) };
                path.extend(node.map(|at| PathStep { node: at, mv, seat }));
                node = node.and_then(|at| tree.traverse(at, mv, legal.len() == 1, grows));
                mv
            } else {
                world.suggest(seat, rng)
            };
            world.play_reported(seat, mv, &mut |_, chance| chance.pick(rng), events);
        }
        None
    }

    /// Appends the seat's tensor.
    fn observe(&mut self, seat: Seat, tensors: &mut Vec<f32>) {
        self.watcher.copy_from(&self.root_watcher);
        self.watcher.moves_made += self.depth;
        self.events.iter().for_each(|&event| self.watcher.memory.record(event));
        if seat != self.request.seat {
            // The searcher's events do not say what another seat holds, but this world does.
            self.watcher.memory.see_own_cards(seat, &*self.world);
        }
        let start = tensors.len();
        tensors.resize(start + self.encoder.size, 0.0);
        let table = &self.request.position().table;
        self.encoder.write(&self.watcher, table, &*self.world, seat, &mut tensors[start..]);
    }

    fn play_out(&mut self) -> [f32; MAX_SEATS] {
        let max_moves = self.request.position().moves_left().min(MAX_SIMULATION_MOVES) - self.depth;
        let playout =
            Playout { max_moves, luck: Luck::seeded(&mut self.rng), cpu: self.request.cpu };
        self.player.enter(&*self.world, self.depth, &self.events);
        self.player.rollout(&mut *self.world, &playout, &mut self.rng);
        self.utility()
    }

    fn utility(&self) -> [f32; MAX_SEATS] {
        self.request.utility().of(&self.world.outcome()).map(|value| value as f32)
    }

    fn back_up(&mut self, path: &[PathStep], payoffs: &[f32; MAX_SEATS]) {
        for &PathStep { node, mv, seat } in path {
            self.tree.back_up(node, mv, payoffs[seat.index()]);
        }
    }

    pub fn root(&self) -> Vec<MoveValue> {
        let valued = |mv| match self.tree.find(ROOT, mv) {
            Some(edge) => MoveValue { mv, value: edge.value.into(), visits: edge.visits.into() },
            None => MoveValue::untried(mv),
        };
        self.request.choices().into_iter().map(valued).collect()
    }
}
