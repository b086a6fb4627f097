//! Alpha-beta for a seat that has to choose: as PIMC's evaluator, or to prove moves won or lost
//! once the seat knows every card.

use std::collections::HashSet;

use cardcore::cards::{Random, Rng};
use cardcore::error::Result;
use cardcore::game::{Key, Luck, Move, Zone};
use cardcore::sort::insertion_sort;
use cardcore::threads::Stop;

use crate::alpha_beta::{AlphaBeta, Node, best_first, is_two_sided};
use crate::{
    Analysis, Evaluator, Limits, MoveValue, NodeBudget, SearchRequest, UniformBelief, Utility,
    World, pimc,
};

/// The nodes that one sampled world may take. If they run out, a heuristic rollout gives its value.
const NODES_PER_WORLD: u64 = 50_000;
/// The same when the root is already in the endgame, where an exact value matters more.
const NODES_PER_ENDGAME: u64 = 2_000_000;

/// With so few cards in the hands, a world takes microseconds to solve.
const SHORT_ENDGAME: usize = 12;

/// The sizes of the hidden zones that hold cards, if two sides are in a trick game's endgame.
fn hidden_sizes(request: &SearchRequest) -> Option<Vec<usize>> {
    let position = request.position();
    let spec = position.spec();
    let is_endgame =
        spec.has_tricks && spec.sides() == 2 && request.tools.hints.is_endgame(&*position.board);
    let hidden = spec.zones.iter().filter(|zone| !zone.is_open_to(Some(request.seat)));
    let sizes = hidden.map(|&zone| position.board.cards_in(zone).len());
    is_endgame.then(|| sizes.filter(|&size| size > 0).collect())
}

/// Whether two sides are playing their last few tricks.
pub(crate) fn is_short(request: &SearchRequest) -> bool {
    let position = request.position();
    let held = || position.board.cards_in(Zone::Hand(request.seat)).len() * position.spec().players;
    hidden_sizes(request).is_some() && held() <= SHORT_ENDGAME
}

/// Solves the endgame of a trick game between two sides, if that is the best that can be done: when
/// the seat knows every card, or in the last few tricks of a game that has not been learned.
pub fn of_tricks(request: &SearchRequest, stop: Stop) -> Result<Option<Analysis>> {
    let knows_all = hidden_sizes(request).is_some_and(|sizes| sizes.len() == 1);
    let is_best = knows_all || request.weights.is_none() && is_short(request);
    let samples = if knows_all { 1 } else { (request.limits.simulations / 8).clamp(1, 500) };
    let request = SearchRequest { limits: Limits { samples, ..request.limits }, ..*request };
    let solved = is_best.then(|| pimc(&request, stop)).transpose()?;
    Ok(solved.filter(|analysis| analysis.simulations > 0))
}

/// If a seat of two sides knows every card of an endgame, the value of each of its choices, as far
/// as that can be proved.
pub(crate) fn prove_each(request: &SearchRequest, stop: Stop) -> Result<Option<Vec<Option<f64>>>> {
    let &SearchRequest { tools, seat, .. } = request;
    let position = request.position();
    let is_hidden =
        |zone: &&Zone| !zone.is_open_to(Some(seat)) && !position.board.cards_in(**zone).is_empty();
    if !is_two_sided(tools, position)
        || !tools.hints.is_endgame(&*position.board)
        || position.spec().has_luck
        || position.spec().zones.iter().filter(is_hidden).count() > 1
    {
        return Ok(None);
    }
    let root = Node { world: request.world(), moves_made: position.moves_made };
    let utility = Utility::payoffs(&position.table);
    let prove = |mv| {
        let mut budget = NodeBudget::new(NODES_PER_ENDGAME, None, stop);
        let mut solver = AlphaBeta::new(tools, position, seat, utility, Luck::NONE, &mut budget);
        let next = solver.after(&root, seat, mv);
        let value = solver.value(&next);
        budget.finish(value)
    };
    request.choices().into_iter().map(prove).collect::<Result<_>>().map(Some)
}

/// PIMC for a game of two sides. After each move the heuristic plays on to the endgame, which
/// alpha-beta then solves.
pub fn pimc(request: &SearchRequest, stop: Stop) -> Result<Analysis> {
    if !is_two_sided(request.tools, request.position()) {
        return Err(pimc::no_solver());
    }
    let suggested = request.world().suggest(request.seat, &mut request.rng.clone());
    let mut moves = request.choices();
    insertion_sort(&mut moves, |&mv| mv != suggested);
    let solver = || Box::new(EndgameSolver::new(request)) as _;
    let trials = pimc::search(request, &moves, &UniformBelief::new(request)?, &solver, stop)?;
    Ok(trials.ranked(request, &moves))
}

/// Values each move by the heuristic's play as far as the endgame, and by best play from there.
pub(crate) struct EndgameSolver<'a> {
    request: &'a SearchRequest<'a>,
    /// The last world and its values. Where nothing is hidden, every world is the same.
    last: Option<(Key, Vec<f64>)>,
}

impl<'a> EndgameSolver<'a> {
    pub fn new(request: &'a SearchRequest<'a>) -> Self {
        Self { request, last: None }
    }
}

impl Evaluator for EndgameSolver<'_> {
    fn evaluate(
        &mut self,
        world: &dyn World,
        moves: &[Move],
        rng: &mut Rng,
        stop: Stop,
    ) -> Result<Vec<f64>> {
        if let Some((_, values)) = self.last.as_ref().filter(|(last, _)| *last == world.key()) {
            return Ok(values.clone());
        }
        let &SearchRequest { tools, seat, .. } = self.request;
        let position = self.request.position();
        let hints = tools.hints;
        let utility = self.request.utility();
        let nodes = if hints.is_endgame(world) { NODES_PER_ENDGAME } else { NODES_PER_WORLD };
        let mut budget = NodeBudget::new(nodes, None, stop);
        let luck = if position.spec().has_luck { Luck::seeded(rng) } else { Luck::NONE };
        let mut solver = AlphaBeta::new(tools, position, seat, utility, luck, &mut budget);
        let root = Node { world: world.fork(), moves_made: position.moves_made };
        let value = |&mv: &Move| {
            let mut node = solver.after(&root, seat, mv);
            let mut solved = None;
            for to_the_end in [false, true] {
                while let Some(turn) = solver.turn(&node)
                    && (to_the_end || !hints.is_endgame(&*node.world))
                {
                    let mv = node.world.suggest(turn, rng);
                    solver.play(&mut node, turn, mv);
                }
                solved = solved.or_else(|| solver.value(&node));
            }
            solved.unwrap_or_else(|| utility.of(&node.world.outcome())[seat.index()])
        };
        let values: Vec<f64> = moves.iter().map(value).collect();
        self.last = Some((world.key(), budget.finish(values.clone())?));
        Ok(values)
    }
}

/// What is proved of the moves of a seat that knows where every card is, in a game that is won,
/// drawn or lost.
#[derive(Default)]
pub struct Proofs {
    /// A move that wins by force.
    pub winning: Option<MoveValue>,
    losing: Vec<Move>,
    drawing: Vec<Move>,
    /// Whether every move worth trying loses.
    is_lost: bool,
}

impl Proofs {
    /// Proves what the budget allows, and stops at the first win.
    pub fn find(request: &SearchRequest, budget: &mut NodeBudget) -> Result<Self> {
        let &SearchRequest { tools, seat, cpu, .. } = request;
        let position = request.position();
        let hints = tools.hints;
        let mut visited = HashSet::new();
        let mut has_repeated = false;
        let board = request.view.retrace(&mut |board, _| {
            has_repeated |= hints.transposition_key(board).is_some_and(|key| !visited.insert(key));
        })?;
        let root = Node { world: tools.world(&*board), moves_made: position.moves_made };
        let mut candidates = Vec::new();
        hints.order_moves(&*root.world, seat, cpu, &mut candidates);
        best_first(&mut candidates, None);
        candidates.retain(|&(_, mv)| request.allows(mv));
        // The hints leave out a move where another is as good, but that other may be barred.
        for &mv in request.among.unwrap_or_default() {
            let is_new = candidates.iter().all(|&(_, other)| other != mv);
            candidates.extend(is_new.then_some((0, mv)));
        }
        if has_repeated {
            // The deal has repeated, so the first winning move may lead in a circle. Vary the
            // order.
            request.rng.clone().shuffle(&mut candidates);
        }
        let (_, best) = hints.payoff_bounds(&*board, seat);
        let utility = Utility::payoffs(&position.table);
        let mut solver = AlphaBeta::new(tools, position, seat, utility, Luck::NONE, budget);
        let mut proofs = Self::default();
        let mut may_win = Vec::new();
        for &(_, mv) in &candidates {
            let next = solver.after(&root, seat, mv);
            match solver.wins(&next) {
                Some(true) => {
                    proofs.winning = Some(MoveValue { mv, value: best, visits: 1 });
                    return budget.finish(proofs);
                }
                Some(false) => {}
                None => may_win.push(mv),
            }
        }
        for &(_, mv) in &candidates {
            let next = solver.after(&root, seat, mv);
            match solver.loses(&next) {
                Some(true) => proofs.losing.push(mv),
                Some(false) if !may_win.contains(&mv) => proofs.drawing.push(mv),
                _ => {}
            }
        }
        proofs.is_lost = proofs.losing.len() == candidates.len();
        budget.finish(proofs)
    }

    /// The moves that are proved to lose. Empty if all do, since the opponent may still go wrong.
    pub fn excluded(&self) -> &[Move] {
        if self.is_lost { &[] } else { &self.losing }
    }

    /// Replaces the rollouts' estimates with the proved values.
    pub fn correct(&self, mut analysis: Analysis) -> Analysis {
        for tried in &mut analysis.moves {
            if self.is_lost || self.losing.contains(&tried.mv) {
                tried.value = -1.0;
            } else if self.drawing.contains(&tried.mv) {
                tried.value = 0.0;
            }
        }
        analysis
    }
}
