//! Compares the moves of a patience: by the solver once nothing is hidden, and before that by a quick
//! player who does not peek.

use cardcore::cards::Rng;
use cardcore::error::Result;
use cardcore::game::{Chance, Move, Silent};
use cardcore::threads::Stop;
use cardcore_search::comparison::{Comparison, MAX_LINE, Trial};
use cardcore_search::puzzle::Verdict;
use cardcore_search::{Limits, NodeBudget, SearchRequest, UniformBelief, World};

use super::PLAYER;
use super::planner::Planner;
use super::solver::Patience;

/// The simulations of each plan that the quick player makes.
const SIMULATIONS: u64 = 60;

/// The nodes that the proof of one move may take.
const PROOF_NODES: u64 = 2_000_000;

pub fn compare<G: Patience>(game: &G, request: &SearchRequest, stop: Stop) -> Result<Comparison> {
    let moves = request.choices();
    let now = G::state(&*request.position().board);
    if game.unseen(now) == 0 {
        let proofs = moves.iter().map(|&mv| prove(game, *now, mv, stop));
        return proofs.collect::<Result<_>>().map(Comparison::Proved);
    }
    let mut try_all = |world: &dyn World, rng: &Rng, stop: Stop| {
        let start = *G::state(world);
        moves.iter().map(|&mv| play_out(game, request, start, mv, &mut rng.clone(), stop)).collect()
    };
    Comparison::in_worlds(request, &UniformBelief::new(request)?, &mut try_all, stop)
}

fn prove<G: Patience>(game: &G, mut state: G::State, mv: Move, stop: Stop) -> Result<Option<f64>> {
    game.play(&mut state, PLAYER, mv, &mut Silent);
    if game.chance(&state).is_some() {
        return Ok(None);
    } else if game.turn(&state).is_none() {
        return Ok(Some(game.outcome(&state).payoffs[0]));
    }
    let mut budget = NodeBudget::new(PROOF_NODES, None, stop);
    let value = match game.solve(&state, None, &[], &mut budget) {
        Verdict::Won(_) => Some(1.0),
        Verdict::Lost => Some(0.0),
        Verdict::Unknown => None,
    };
    budget.finish(value)
}

fn play_out<G: Patience>(
    game: &G,
    request: &SearchRequest,
    mut state: G::State,
    first: Move,
    rng: &mut Rng,
    stop: Stop,
) -> Result<Trial> {
    let position = request.position();
    let limits = Limits { simulations: SIMULATIONS, ..request.limits };
    let mut planner = Planner { game, zones: &position.spec().zones, limits, deadline: None, stop };
    let mut line = Vec::new();
    // The positions since the last new card. The first move may be taken back.
    let mut trail = Vec::new();
    let mut plan = vec![first];
    while game.turn(&state).is_some() && line.len() < position.moves_left().min(MAX_LINE) {
        if plan.is_empty() {
            plan = planner.plan(&state, &trail, 1.0)?.plan.moves;
            plan.reverse();
        }
        let Some(mv) = plan.pop() else { break };
        let unseen = game.unseen(&state);
        trail.extend((!line.is_empty()).then_some(state));
        line.push((PLAYER, mv));
        game.advance(&mut state, PLAYER, mv, |_, chance: Chance| chance.pick(rng), &mut Silent);
        if game.unseen(&state) != unseen {
            trail.clear();
            plan.clear();
        }
    }
    let value = game.outcome(&state).payoffs[0];
    Ok(Trial { value, measures: vec![("wins", value)], line })
}
