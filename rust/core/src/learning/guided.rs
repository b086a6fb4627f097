//! Search in which the caller's evaluator stands in for rollouts, and judges many leaves at once.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::Encoder;
use super::guided_tree::{ROOT, Tree};
use super::memory::Memory;
use crate::cards::{Random, Rng};
use crate::cpu::Cpu;
use crate::engine::{AnyBoard, AnyView, Scene};
use crate::error::{Error, Result};
use crate::game::{Event, Luck, MAX_SEATS, Move, Seat, SeatSet, Zone};
use crate::knowledge::Sampler;
use crate::search::{Analysis, Verdict};
use crate::threads::{Stop, check};

pub const MAX_BATCH: usize = 1 << 14;

/// The memory of all of one call's trees together.
const TREE_BYTES: usize = 96 << 20;

/// A simulation that meets no new choice in so many moves counts as a draw.
const LONGEST_DESCENT: usize = 2000;

/// A search has at least so many batches, or no value would come back in time to steer it.
const FEWEST_BATCHES: u64 = 4;

/// The weight of the priors, in units of the game's own exploration.
const PRIOR_WEIGHT: f32 = 2.0;

/// Positions to be judged, each as its acting seat sees it.
pub struct Leaves {
    pub count: usize,
    /// A row a leaf.
    pub observations: Vec<f32>,
    pub legal: Vec<bool>,
    /// The row and the column of each legal move.
    pub rows: Vec<i64>,
    pub ids: Vec<i64>,
}

/// All of its numbers are finite.
pub struct Evaluation {
    /// A weight of 0 or more for each legal move, in the order of [`Leaves::ids`].
    pub priors: Vec<f32>,
    /// For each leaf the acting seat's payoff, or else every seat's, clockwise from it.
    pub values: Vec<f32>,
}

pub type Evaluator<'a> = &'a mut dyn FnMut(Leaves) -> Result<Evaluation>;

/// A search, which ends at the first of its limits.
#[derive(Clone, Copy, Debug)]
pub struct Guided {
    pub simulations: u64,
    pub time: Option<Duration>,
    pub batch: usize,
    /// The share of the root's priors that is replaced at random, so that self-play explores.
    pub noise: f32,
    pub seed: u64,
}

impl Guided {
    /// Searches each of some views of one game, and puts the leaves of all into the same batches.
    pub fn analyse(
        &self,
        encoder: &Encoder,
        views: &[&dyn AnyView],
        evaluator: Evaluator,
        stop: Stop,
    ) -> Result<Vec<Analysis>> {
        let started = Instant::now();
        let deadline = self.time.and_then(|time| started.checked_add(time));
        let begin = |view: &&dyn AnyView| Search::new(self, encoder, *view, views.len());
        let mut searches = views.iter().map(begin).collect::<Result<Vec<_>>>()?;
        let mut batch = Batch::new(encoder);
        loop {
            let busy = searches.iter().filter(|search| search.left > 0).count();
            if busy == 0 {
                break;
            }
            let most = self.simulations.div_ceil(FEWEST_BATCHES) as usize;
            let share = (self.batch / busy).clamp(1, most.max(1));
            batch.clear(share * busy);
            for (index, search) in searches.iter_mut().enumerate() {
                search.gather(index, share, &mut batch, deadline, stop)?;
            }
            if !batch.waiting.is_empty() {
                let evaluation = evaluator(batch.take_leaves())?;
                batch.settle(&mut searches, evaluation, self.noise)?;
            }
        }
        Ok(searches.iter().map(|search| search.analysis(started.elapsed())).collect())
    }
}

/// A move that a simulation made from a node, and the seat that made it.
type Passage = (usize, Move, Seat);

/// A simulation that waits for its leaf to be judged.
struct Waiting {
    search: usize,
    seat: Seat,
    /// `None` where the tree has ended.
    node: Option<usize>,
    path: Range<usize>,
    legal: Range<usize>,
}

struct Batch<'a> {
    encoder: &'a Encoder,
    room: usize,
    observations: Vec<f32>,
    waiting: Vec<Waiting>,
    paths: Vec<Passage>,
    legal: Vec<Move>,
    ids: Vec<i64>,
}

impl<'a> Batch<'a> {
    fn new(encoder: &'a Encoder) -> Self {
        let (observations, waiting, paths, legal, ids) = Default::default();
        Self { encoder, room: 0, observations, waiting, paths, legal, ids }
    }

    fn clear(&mut self, room: usize) {
        self.room = room;
        self.waiting.clear();
        self.paths.clear();
        self.legal.clear();
    }

    /// The evaluator may keep its arrays, so each batch has new ones.
    fn next_observation(&mut self) -> &mut [f32] {
        let (start, size) = (self.observations.len(), self.encoder.size());
        self.observations.reserve_exact(self.room * size - start);
        self.observations.resize(start + size, 0.0);
        &mut self.observations[start..]
    }

    fn take_leaves(&mut self) -> Leaves {
        let (count, width) = (self.waiting.len(), self.encoder.num_moves);
        let ids = std::mem::take(&mut self.ids);
        let (mut legal, mut rows) = (vec![false; count * width], vec![0; ids.len()]);
        for (row, leaf) in self.waiting.iter().enumerate() {
            rows[leaf.legal.clone()].fill(row as i64);
            for &id in &ids[leaf.legal.clone()] {
                legal[row * width + id as usize] = true;
            }
        }
        Leaves { count, observations: std::mem::take(&mut self.observations), legal, rows, ids }
    }

    fn settle(&self, searches: &mut [Search], evaluation: Evaluation, noise: f32) -> Result<()> {
        let Evaluation { mut priors, values } = evaluation;
        let (count, players) = (self.waiting.len(), self.encoder.axes.players);
        if priors.len() != self.legal.len() || ![count, count * players].contains(&values.len()) {
            return Err(Error::Option("The evaluator's answer does not fit its batch.".into()));
        }
        for (leaf, values) in self.waiting.iter().zip(values.chunks(values.len() / count)) {
            let (search, priors) = (&mut searches[leaf.search], &mut priors[leaf.legal.clone()]);
            normalise(priors);
            if leaf.path.is_empty() && noise > 0.0 {
                add_noise(priors, noise, &mut search.rng);
            }
            if let Some(node) = leaf.node {
                search.tree.advise(node, &self.legal[leaf.legal.clone()], priors);
            }
            let payoffs =
                payoffs(values, leaf.seat, self.encoder.sides[leaf.seat.index()], players);
            search.credit(&self.paths[leaf.path.clone()], &payoffs);
        }
        Ok(())
    }
}

/// Makes the weights add up to 1. If all are 0, they become equal.
fn normalise(weights: &mut [f32]) {
    let (total, count) = (weights.iter().map(|&w| f64::from(w)).sum::<f64>(), weights.len() as f32);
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

/// Every seat's payoff. One value alone is that of the seat's side, and the others pay it.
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
struct Search<'a> {
    encoder: &'a Encoder,
    seat: Seat,
    root: Box<dyn AnyBoard>,
    board: Box<dyn AnyBoard>,
    sampler: Sampler,
    remembered: Memory,
    memory: Memory,
    /// What this simulation has added to the root's events.
    events: Vec<Event>,
    legal: Vec<Move>,
    tree: Tree,
    /// The simulations not yet begun.
    left: u64,
    rng: Rng,
    cpu: Cpu,
}

impl<'a> Search<'a> {
    fn new(plan: &Guided, encoder: &'a Encoder, view: &dyn AnyView, trees: usize) -> Result<Self> {
        let (seat, Scene { board: root, events }) = (view.seat_to_act()?, view.scene());
        let mut remembered = encoder.blank.clone();
        remembered.learn(events);
        Ok(Self {
            encoder,
            seat,
            board: root.copy(),
            sampler: view.sampler()?,
            remembered,
            memory: encoder.blank.clone(),
            events: Vec::new(),
            legal: Vec::new(),
            tree: Tree::new(TREE_BYTES / trees),
            left: if root.is_blind() { 0 } else { plan.simulations },
            rng: Rng::new(plan.seed).stream(view.fingerprint()),
            cpu: Cpu::detect(),
            root,
        })
    }

    /// Runs simulations until `share` of them wait in the batch.
    fn gather(
        &mut self,
        index: usize,
        share: usize,
        batch: &mut Batch,
        deadline: Option<Instant>,
        stop: Stop,
    ) -> Result<()> {
        let full = batch.waiting.len() + share;
        while self.left > 0 && batch.waiting.len() < full {
            check(stop)?;
            let start = batch.paths.len();
            if let Some((seat, node)) = self.descend(&mut batch.paths) {
                self.observe(seat, batch.next_observation());
                let (path, first) = (start..batch.paths.len(), batch.legal.len());
                let (is_root, legal) = (path.is_empty(), first..first + self.legal.len());
                let vocabulary = self.board.engine().vocabulary();
                batch.ids.extend(self.legal.iter().map(|&mv| vocabulary.id(mv) as i64));
                batch.legal.extend(&self.legal);
                batch.waiting.push(Waiting { search: index, seat, node, path, legal });
                if is_root {
                    // Nothing can be tried until the root has its priors.
                    break;
                }
            } else {
                self.credit(&batch.paths[start..], &self.board.outcome().payoffs.map(|p| p as f32));
                batch.paths.truncate(start);
            }
            let is_late = deadline.is_some_and(|deadline| Instant::now() >= deadline);
            self.left = if is_late { 0 } else { self.left - 1 };
        }
        Ok(())
    }

    /// Draws a world and walks down the tree, to the end of the deal or else to a choice that the
    /// evaluator must judge. Then it returns whose choice that is, and its node.
    fn descend(&mut self, path: &mut Vec<Passage>) -> Option<(Seat, Option<usize>)> {
        let Self { board, sampler, rng, tree, legal, events, .. } = self;
        self.cpu.run(
            #[inline(always)]
            || sampler.draw(rng),
        );
        board.imagine(&*self.root, sampler, Luck::seeded(rng));
        events.clear();
        let (traits, mut node) = (&self.encoder.traits, Some(ROOT));
        // A patience is searched flat for the sake of its rollouts, and here there are none.
        let grows = !traits.is_searched_flat || self.encoder.axes.players == 1;
        for made in 0..LONGEST_DESCENT {
            let (turn, secret) = (board.turn()?, board.secret_actors());
            let is_ours = made == 0 || secret.contains(self.seat);
            let seat = if is_ours { self.seat } else { turn };
            if !is_ours && !secret.is_empty() || board.is_blind() {
                // Branching on a secret would let our later moves depend on what we never saw.
                let mv = board.suggest(seat, rng);
                board.play(seat, mv, events);
                continue;
            }
            board.legal(seat, legal);
            let chosen = match legal[..] {
                [only] => Some(only),
                _ => node.and_then(|at| tree.select(at, legal, PRIOR_WEIGHT * traits.exploration)),
            };
            let Some(mv) = chosen else { return Some((seat, node)) };
            path.extend(node.map(|at| (at, mv, seat)));
            node = node.and_then(|at| tree.pass(at, mv, legal.len() == 1, grows));
            board.play(seat, mv, events);
        }
        None
    }

    fn observe(&mut self, seat: Seat, tensor: &mut [f32]) {
        self.memory.copy_from(&self.remembered);
        self.memory.learn(&self.events);
        if let Memory::Hands(hands) = &mut self.memory
            && seat != self.seat
        {
            // The searcher's events do not say what another seat holds, but this world does.
            for zone in [Zone::Hand(seat), Zone::Passed(seat), Zone::Buried(seat)] {
                if hands.count(zone) > 0 {
                    hands.see(SeatSet::only(seat), zone, self.board.cards_in(zone)[..].into());
                }
            }
        }
        self.encoder.write(&*self.board, &self.memory, seat, tensor);
    }

    fn credit(&mut self, path: &[Passage], payoffs: &[f32; MAX_SEATS]) {
        for &(node, mv, seat) in path {
            self.tree.credit(node, mv, payoffs[seat.index()]);
        }
    }

    fn analysis(&self, time: Duration) -> Analysis {
        let mut legal = Vec::new();
        self.root.legal(self.seat, &mut legal);
        let verdict = |mv| {
            let edge = self.tree.find(ROOT, mv);
            let (value, visits) = edge.map_or((0.0, 0), |edge| (edge.value, edge.visits));
            Verdict { mv, value: value.into(), visits: visits.into() }
        };
        let mut moves: Vec<Verdict> = legal.into_iter().map(verdict).collect();
        Verdict::sort(&mut moves);
        Analysis { simulations: moves.iter().map(|verdict| verdict.visits).sum(), moves, time }
    }
}
