//! Values a move by one rollout, in which every seat makes the policy's best move.

use cardcore::cards::Rng;
use cardcore::error::Result;
use cardcore::game::{Move, Seat};
use cardcore::threads::Stop;
use cardcore_model::softmax;

use super::Effort;
use crate::endgame::{self, EndgameSolver};
use crate::learned::{Recall, Runner, Scene, Weights, banked};
use crate::{Evaluator, SearchRequest, World};

/// A rollout that runs longer than this is going round in circles, and counts as a draw.
pub const MAX_ROLLOUT_MOVES: usize = 400;

/// The horizon doubles after each of these numbers of worlds. Short rollouts are less noisy, but
/// the value's own errors do not average out.
const DEEPENS_AFTER: [usize; 2] = [200, 800];

pub struct Rollouts<'a> {
    request: &'a SearchRequest<'a>,
    weights: &'a Weights,
    /// At the root.
    scene: Scene<'a>,
    effort: Effort,
    worlds: usize,
    /// The world that each move is tried in, and the copy that is played on.
    start: Box<dyn World>,
    world: Box<dyn World>,
    runner: Runner,
    /// For the last tricks of two sides.
    solver: Option<EndgameSolver<'a>>,
}

impl<'a> Rollouts<'a> {
    pub fn new(
        request: &'a SearchRequest<'a>,
        weights: &'a Weights,
        scene: Scene<'a>,
        effort: Effort,
    ) -> Self {
        Self {
            request,
            weights,
            scene,
            effort,
            worlds: 0,
            start: request.world(),
            world: request.world(),
            runner: Runner::default(),
            solver: (effort.infers && endgame::is_short(request))
                .then(|| EndgameSolver::new(request)),
        }
    }

    fn horizon(&self) -> usize {
        // The value knows nothing of the match, so a deal that may decide it is played to its end.
        if self.request.utility().prize > 0.0 {
            return usize::MAX;
        }
        self.effort.horizon << DEEPENS_AFTER.iter().filter(|&&it| self.worlds > it).count()
    }

    fn best_move(&mut self, recall: &Recall, seat: Seat, moves: &[Move]) -> Move {
        let scene = Scene { board: &*self.world, recall, seat, ..self.scene };
        let abstraction = self.request.tools.abstraction;
        moves[softmax::best(self.runner.logits(self.weights, abstraction, &scene, moves))]
    }

    /// The searcher's payoff, as the value expects it while `seat` is on turn.
    fn expected(&mut self, recall: &Recall, seat: Seat) -> f64 {
        let SearchRequest { tools, seat: own, .. } = *self.request;
        let scene = Scene { board: &*self.world, recall, seat, ..self.scene };
        let values = self.runner.values(self.weights, tools.abstraction, &scene);
        let to_come = values[scene.places_to(own)] * tools.tuning.exploration;
        f64::from(banked(scene.table, scene.board)[own.index()] + to_come)
    }

    /// A sampled world has random cards where the others have chosen in secret, so the policy
    /// chooses them again.
    fn redo_secrets(&mut self, recall: &mut Recall, rng: &mut Rng) {
        let SearchRequest { tools, seat, .. } = *self.request;
        if !tools.abstraction.take_back_secrets(&mut *self.world, seat) {
            return;
        }
        while let Some(other) = self.world.actors().without(seat).iter().next() {
            let moves = tools.abstraction.candidates(&*self.world, other);
            let mv = self.best_move(recall, other, &moves);
            self.world.play_reported(other, mv, &mut |_, chance| chance.pick(rng), recall);
        }
    }

    /// The mean of what is expected at a quarter of the horizon, at half of it and at all of it.
    fn value(&mut self, first: Move, mut recall: Recall, horizon: usize, rng: &mut Rng) -> f64 {
        let request = self.request;
        let abstraction = request.tools.abstraction;
        let mut stops = [4, 2, 1].map(|part| horizon.div_ceil(part)).into_iter().peekable();
        let share = 1.0 / stops.len() as f64;
        let mut mean = 0.0;
        let mut seat = request.seat;
        let mut mv = first;
        let mut choices = 0;
        for _ in 0..request.position().moves_left().min(MAX_ROLLOUT_MOVES) {
            self.world.play_reported(seat, mv, &mut |_, chance| chance.pick(rng), &mut recall);
            let Some(turn) = self.world.turn() else { break };
            seat = turn;
            let candidates = abstraction.candidates(&*self.world, seat);
            if let [only] = candidates[..] {
                mv = only;
                continue;
            }
            let reached = std::iter::from_fn(|| stops.next_if_eq(&choices)).count();
            if reached > 0 {
                mean += share * reached as f64 * self.expected(&recall, seat);
            }
            if stops.len() == 0 {
                return mean;
            }
            choices += 1;
            mv = self.best_move(&recall, seat, &candidates);
        }
        let payoff = request.utility().of(&self.world.outcome())[request.seat.index()]
            + abstraction.carried_worth(self.scene.table, &*self.world, request.seat);
        mean + share * stops.len() as f64 * payoff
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
        self.worlds += 1;
        let horizon = self.horizon();
        let mut recall = *self.scene.recall;
        self.world.copy_from(world);
        self.redo_secrets(&mut recall, rng);
        self.start.copy_from(&*self.world);
        let value = |&mv: &Move| {
            self.world.copy_from(&*self.start);
            self.value(mv, recall, horizon, rng)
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
