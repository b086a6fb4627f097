//! The search of a game that has been learned: sequential halving over rollouts by its policy, which
//! its value cuts short.

mod belief;

use belief::LearnedBelief;
use cardcore::cards::Rng;
use cardcore::error::Result;
use cardcore::game::{Move, Sampling};
use cardcore::threads::Stop;
use cardcore_model::softmax;

use crate::endgame::{self, EndgameSolver};
use crate::learned::{Recall, Runner, Scene, Weights, banked};
use crate::{
    Analysis, Belief, Evaluator, MoveValue, SearchRequest, UniformBelief, World, sequential_halving,
};

/// A rollout that runs longer than this is going round in circles, and counts as a draw.
pub const MAX_ROLLOUT_MOVES: usize = 400;

/// The choices of `Expert`'s rollouts in a game with no tricks, whose deals can be long.
const HORIZON: usize = 20;

/// How hard a player thinks.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The choices that a rollout makes before it asks the value.
    pub horizon: usize,
    /// Whether worlds are weighted by the others' play.
    pub infers: bool,
    /// The payoff that a logit of 1 stands for, as a share of the exploration constant.
    pub prior: f64,
}

impl Effort {
    /// Enough for a level to say what its moves are worth.
    pub const SHALLOW: Self = Self { horizon: 1, infers: false, prior: 0.012 };

    /// That of `Expert`. At equal time, a few long rollouts choose better than many short ones.
    pub fn full(request: &SearchRequest) -> Self {
        let horizon = if request.position().spec().has_tricks { usize::MAX } else { HORIZON };
        Self { horizon, infers: true, prior: 0.01 }
    }
}

/// One of each set of equivalent moves that may be chosen, less the `excluded` ones.
pub fn candidates(request: &SearchRequest, excluded: &[Move]) -> Vec<Move> {
    let abstraction = request.tools.abstraction;
    let board = &*request.position().board;
    let listed = || abstraction.candidates(board, request.seat).into_vec();
    let mut moves = request.among.map_or_else(listed, Vec::from);
    let mut kept = Vec::new();
    moves.retain(|&mv| {
        let representative = abstraction.representative(board, request.seat, mv);
        let is_new = !excluded.contains(&mv) && !kept.contains(&representative);
        kept.extend(is_new.then_some(representative));
        is_new
    });
    moves
}

/// The learned belief, if there are weights and the game is sampled so that it can be used.
pub(crate) fn belief<'a>(
    request: &SearchRequest<'a>,
    learned: Option<(&Weights, &'a Recall)>,
) -> Result<Box<dyn Belief + 'a>> {
    let spec = request.position().spec();
    Ok(match learned.filter(|_| spec.sampling == Sampling::Exact && !spec.is_scripted) {
        Some((weights, recall)) => {
            Box::new(LearnedBelief::new(request, request.tools.abstraction, weights, recall)?)
        }
        None => Box::new(UniformBelief::new(request)?),
    })
}

/// Ranks the [`candidates`]; there must be one.
pub fn search(
    request: &SearchRequest,
    weights: &Weights,
    effort: Effort,
    excluded: &[Move],
    stop: Stop,
) -> Result<Analysis> {
    let abstraction = request.tools.abstraction;
    let recall = &request.view.log().fold(&Recall::default());
    let scene = request.scene(recall);
    let representative = |mv| abstraction.representative(scene.board, request.seat, mv);
    let choices = request.choices();
    let moves = candidates(request, excluded);
    if request.is_for_choosing && moves.len() == 1 {
        return Ok(request.analysis(vec![MoveValue::untried(moves[0])], 0));
    }
    let mut runner = Runner::default();
    let logits = runner.logits(weights, abstraction, &scene, &moves);
    let unit = effort.prior * f64::from(request.tools.tuning.exploration);
    let priors: Vec<_> =
        moves.iter().zip(logits).map(|(&mv, logit)| (mv, unit * f64::from(*logit))).collect();
    let belief = belief(request, effort.infers.then_some((weights, recall)))?;
    // The value knows nothing of the match, so a deal that may decide it is played to its end.
    let horizon = if request.utility().prize > 0.0 { usize::MAX } else { effort.horizon };
    let rollouts = || {
        Box::new(Rollouts {
            request,
            weights,
            scene,
            horizon,
            world: request.world(),
            runner: Runner::default(),
            solver: (effort.infers && endgame::is_short(request))
                .then(|| EndgameSolver::new(request)),
        }) as _
    };
    let ranked = sequential_halving::search(request, &priors, &*belief, &rollouts, stop)?;
    // A move that was not searched takes the value of the equivalent move that was.
    let with_equals = |&tried: &MoveValue| {
        let is_equal =
            move |mv: &&Move| **mv != tried.mv && representative(**mv) == representative(tried.mv);
        let equals =
            choices.iter().filter(is_equal).map(move |&mv| MoveValue { mv, visits: 0, ..tried });
        std::iter::once(tried).chain(equals)
    };
    let simulations = ranked.iter().map(|tried| tried.visits).sum();
    Ok(request.analysis(ranked.iter().flat_map(with_equals).collect(), simulations))
}

/// Values a move by one rollout, in which every seat makes the policy's best move.
struct Rollouts<'a> {
    request: &'a SearchRequest<'a>,
    weights: &'a Weights,
    /// At the root.
    scene: Scene<'a>,
    horizon: usize,
    world: Box<dyn World>,
    runner: Runner,
    /// For the last tricks of two sides.
    solver: Option<EndgameSolver<'a>>,
}

impl Rollouts<'_> {
    fn value(&mut self, first: Move, rng: &mut Rng) -> f64 {
        let Self { request, weights, ref mut world, ref mut runner, .. } = *self;
        let abstraction = request.tools.abstraction;
        let table = self.scene.table;
        let mut recall = *self.scene.recall;
        let mut seat = request.seat;
        let mut mv = first;
        let mut choices = 0;
        for _ in 0..request.position().moves_left().min(MAX_ROLLOUT_MOVES) {
            world.play_reported(seat, mv, &mut |_, chance| chance.pick(rng), &mut recall);
            let Some(turn) = world.turn() else { break };
            seat = turn;
            let candidates = abstraction.candidates(&**world, seat);
            let scene = Scene { board: &**world, recall: &recall, seat, ..self.scene };
            mv = match candidates[..] {
                [only] => only,
                _ if choices == self.horizon => {
                    let to_come =
                        runner.values(weights, abstraction, &scene)[scene.places_to(request.seat)];
                    let so_far = banked(table, &**world)[request.seat.index()];
                    return f64::from(so_far + to_come * request.tools.tuning.exploration);
                }
                _ => {
                    choices += 1;
                    candidates
                        [softmax::best(runner.logits(weights, abstraction, &scene, &candidates))]
                }
            };
        }
        request.utility().of(&world.outcome())[request.seat.index()]
            + abstraction.carried_worth(table, &**world, request.seat)
    }
}

impl Evaluator for Rollouts<'_> {
    fn evaluate(
        &mut self,
        world: &dyn World,
        moves: &[Move],
        rng: &mut Rng,
        stop: Stop,
    ) -> Result<Vec<f64>> {
        let value = |&mv: &Move| {
            self.world.copy_from(world);
            self.value(mv, rng)
        };
        let mut values: Vec<_> = moves.iter().map(value).collect();
        if let Some(solver) = &mut self.solver {
            // The solver sees every card and the policy may err, so the truth lies between them.
            let solved = solver.evaluate(world, moves, rng, stop)?;
            values
                .iter_mut()
                .zip(solved)
                .for_each(|(value, solved)| *value = value.midpoint(solved));
        }
        Ok(values)
    }
}
