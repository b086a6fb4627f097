//! The search of a game that has been learned: sequential halving over rollouts by its policy, which
//! its value cuts short.

mod belief;
mod rollouts;

use belief::LearnedBelief;
use cardcore::error::Result;
use cardcore::game::{Move, Sampling};
use cardcore::threads::Stop;
pub use rollouts::MAX_ROLLOUT_MOVES;
use rollouts::Rollouts;

use crate::learned::{Recall, Runner, Weights};
use crate::{Analysis, Belief, MoveValue, SearchRequest, UniformBelief, sequential_halving};

/// The choices of `Expert`'s first rollouts: in a trick game, and in any other, where one choice
/// settles less.
const HORIZONS: [usize; 2] = [20, 36];

/// How hard a player thinks.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The choices that a rollout makes before it last asks the value.
    pub horizon: usize,
    /// Whether worlds are weighted by the others' play.
    pub infers: bool,
    /// The head start that a logit of 1 gives a move, as a multiple of the exploration constant.
    pub prior: f64,
}

impl Effort {
    /// Enough for a level to say what its moves are worth.
    pub const SHALLOW: Self = Self { horizon: 1, infers: false, prior: 1.44 };

    /// That of `Expert`.
    pub fn full(request: &SearchRequest) -> Self {
        let horizon = HORIZONS[usize::from(!request.position().spec().has_tricks)];
        Self { horizon, infers: true, prior: 0.4 }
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
    let rollouts = || Box::new(Rollouts::new(request, weights, scene, effort)) as _;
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
