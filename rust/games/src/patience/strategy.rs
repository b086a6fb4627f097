//! The strategy of every patience: it plans a line to the next new card, and follows the plan.

use std::sync::Arc;

use cardcore::error::Result;
use cardcore::game::{Board, Move, Silent};
use cardcore::table::{Deal, View};
use cardcore::threads::Stop;
use cardcore_search::comparison::Comparison;
use cardcore_search::puzzle::Verdict;
use cardcore_search::{
    Analysis, Engine, GameTools, Heuristic, MoveValue, NodeBudget, PatienceSolver, Policy,
    SearchRequest, Solution, Strategy, Tuning, ismcts,
};

use super::PLAYER;
use super::comparison;
use super::planner::{Planned, Planner, SOLVING_FACTOR, Trail};
use super::solver::{FutureLuck, Patience};
use super::winnable::Winnable;

/// The nodes that a search for any progress may take. It seldom needs a thousand.
const PROGRESS_NODES: u64 = 300_000;

/// The engine of a patience.
pub fn engine<G: Patience + Winnable + Heuristic>(game: G, max_moves: usize) -> Result<Engine> {
    let game = Arc::new(game);
    Engine::with_strategy(game.clone(), Arc::new(PatienceStrategy(game)), max_moves)
}

struct PatienceStrategy<G>(Arc<G>);

impl<G: Patience + Winnable> Strategy for PatienceStrategy<G> {
    fn tuning(&self) -> Tuning {
        Tuning { is_flat: true, prior_margin: 0.02, ..Tuning::exploring(0.3) }
    }

    fn solve(&self, _: GameTools, deal: &Deal, budget: &mut NodeBudget) -> Result<Solution> {
        let position = deal.position();
        let future = FutureLuck { luck: deal.luck(), moves_made: position.moves_made };
        let (value, moves) =
            match self.0.solve(G::state(&*position.board), Some(future), &[], budget) {
                Verdict::Won(moves) if moves.len() <= position.moves_left() => (Some(1.0), moves),
                Verdict::Lost => (Some(0.0), Vec::new()),
                // A line that the move limit would cut short proves nothing either way.
                _ => (None, Vec::new()),
            };
        Ok(Solution { value, moves })
    }

    fn patience(&self, _: &str) -> Result<&dyn PatienceSolver> {
        Ok(self)
    }

    fn compare(&self, request: &SearchRequest, stop: Stop) -> Result<Comparison> {
        comparison::compare(&*self.0, request, stop)
    }

    /// The next move of the best plan. The simulations that are allowed set the nodes of a plan.
    fn level(&self, request: &SearchRequest, rollout: &dyn Policy, stop: Stop) -> Result<Analysis> {
        let game = &*self.0;
        let mut trail = Trail::of(game, request.view)?;
        let zones = &request.position().spec().zones;
        // Time is kept for a second search, in case the plan starts with a barred move.
        let deadline = request.deadline(if request.among.is_some() { 0.5 } else { 1.0 });
        let mut planner = Planner { game, zones, limits: request.limits, deadline, stop };
        let (mv, Planned { plan, nodes }) = planner.next_move(&trail)?;
        if !request.allows(mv) {
            trail.states.push(trail.now);
            return self.without_the_plan(request, &trail.now, &trail.states, rollout, stop);
        }
        Ok(request.analysis(vec![MoveValue { mv, value: plan.value, visits: nodes }], nodes))
    }
}

impl<G: Patience> PatienceStrategy<G> {
    /// For when the best plan is barred: a win after one of the choices, if nothing is hidden, or
    /// else the best by rollouts. Moves that lead back to the `trail` are the last resort.
    fn without_the_plan(
        &self,
        request: &SearchRequest,
        state: &G::State,
        trail: &[G::State],
        rollout: &dyn Policy,
        stop: Stop,
    ) -> Result<Analysis> {
        let game = &*self.0;
        let zones = &request.position().spec().zones;
        let after = |mv| {
            let mut next = *state;
            game.play(&mut next, PLAYER, mv, &mut Silent);
            next
        };
        let is_plain = |next: &G::State| game.turn(next).is_some() && game.chance(next).is_none();
        let mut onward = request.choices();
        onward.retain(|&mv| {
            let next = after(mv);
            !(is_plain(&next) && trail.iter().any(|old| game.is_same(zones, old, &next)))
        });
        if game.unseen(state) == 0 {
            let nodes = SOLVING_FACTOR * request.limits.simulations;
            let mut budget = NodeBudget::new(nodes, request.deadline(0.8), stop);
            let mut open = onward.iter().zip((1..=onward.len()).rev());
            let winning = open.find(|&(&mv, left)| {
                let next = after(mv);
                let solve = |budget: &mut NodeBudget| game.solve(&next, None, trail, budget).line();
                let share = budget.left() / left as u64;
                is_plain(&next) && budget.part(share, 1.0 / left as f32, solve).is_some()
            });
            let visits = budget.finish(budget.spent().max(1))?;
            if let Some((&mv, _)) = winning {
                return Ok(request.analysis(vec![MoveValue { mv, value: 1.0, visits }], visits));
            }
        }
        let among = if onward.is_empty() { request.among } else { Some(&onward[..]) };
        let found = ismcts::search_uniformly(&SearchRequest { among, ..*request }, rollout, stop)?;
        Ok(request.analysis(found.moves, found.simulations))
    }
}

impl<G: Patience + Winnable> PatienceSolver for PatienceStrategy<G> {
    fn safe_moves(&self, view: &View) -> Vec<Move> {
        let game = &*self.0;
        let mut state = *G::state(&*view.position().board);
        let unseen = game.unseen(&state);
        let next = || {
            let goes_on = game.turn(&state).is_some() && game.unseen(&state) == unseen;
            let mv = goes_on.then(|| game.safe_move(&state))??;
            game.play(&mut state, PLAYER, mv, &mut Silent);
            Some(mv)
        };
        std::iter::from_fn(next).take(view.position().moves_left()).collect()
    }

    fn has_useful_move(&self, view: &View, stop: Stop) -> Result<Option<bool>> {
        let state = G::state(&*view.position().board);
        let mut budget = NodeBudget::new(PROGRESS_NODES, None, stop);
        let answer = match view.position().turn().map(|_| self.0.progress(state, &[], &mut budget))
        {
            Some(Verdict::Won(_)) => Some(true),
            Some(Verdict::Unknown) => None,
            Some(Verdict::Lost) | None => Some(false),
        };
        budget.finish(answer)
    }

    fn is_winnable(&self, start: &dyn Board, max_moves: usize, budget: &mut NodeBudget) -> bool {
        self.0.is_winnable(G::state(start), max_moves, budget)
    }
}
