//! How a search values a world: by a policy's rollout, or by an evaluator.

use cardcore::cards::Rng;
use cardcore::error::Result;
use cardcore::game::{Event, MAX_SEATS, Move, Seat, SeatSet};
use cardcore::threads::Stop;

use crate::{Playout, SearchRequest, World};

/// A quick way to choose moves, for rollouts.
pub trait Policy: Send + Sync {
    /// What plays by it on one thread of a search.
    fn player<'a>(&'a self, request: &SearchRequest<'a>) -> Box<dyn Player + 'a>;

    /// Whether its choices say anything about which move is best.
    fn is_informed(&self) -> bool {
        true
    }

    /// The work of one of its moves, where one by rules of thumb is 1.
    fn cost(&self) -> usize {
        1
    }
}

/// Plays one simulation after another. It may remember each, so it must make all of its moves.
pub trait Player {
    /// Takes up a world that lies so many `moves` from the root, which caused these `events`.
    fn enter(&mut self, _world: &dyn World, _moves: usize, _events: &[Event]) {}

    /// A legal move for one of the actors.
    fn choose(&mut self, world: &dyn World, seat: Seat, rng: &mut Rng) -> Move;

    /// Makes a move.
    fn play(&mut self, world: &mut dyn World, seat: Seat, mv: Move, rng: &mut Rng) {
        world.play(seat, mv, &mut |_, chance| chance.pick(rng));
    }

    /// Plays every seat to the end. Returns the number of moves made.
    fn rollout(&mut self, world: &mut dyn World, playout: &Playout, rng: &mut Rng) -> usize;
}

/// Any legal move, each as likely as the next.
pub struct UniformPolicy;

impl Policy for UniformPolicy {
    fn player<'a>(&'a self, _: &SearchRequest<'a>) -> Box<dyn Player + 'a> {
        Box::new(Self)
    }

    fn is_informed(&self) -> bool {
        false
    }
}

impl Player for UniformPolicy {
    fn choose(&mut self, world: &dyn World, seat: Seat, rng: &mut Rng) -> Move {
        world.random_move(seat, rng)
    }

    fn rollout(&mut self, world: &mut dyn World, playout: &Playout, rng: &mut Rng) -> usize {
        world.play_randomly(playout, rng)
    }
}

/// The game's own [`Heuristic`](crate::Heuristic).
pub struct HeuristicPolicy;

impl Policy for HeuristicPolicy {
    fn player<'a>(&'a self, _: &SearchRequest<'a>) -> Box<dyn Player + 'a> {
        Box::new(Self)
    }
}

impl Player for HeuristicPolicy {
    fn choose(&mut self, world: &dyn World, seat: Seat, rng: &mut Rng) -> Move {
        world.suggest(seat, rng)
    }

    fn rollout(&mut self, world: &mut dyn World, playout: &Playout, rng: &mut Rng) -> usize {
        world.play_by_heuristic(playout, SeatSet::all(MAX_SEATS), std::slice::from_mut(rng))
    }
}

/// Values the searcher's moves in one world. Each thread has its own.
pub trait Evaluator {
    /// The searcher's [`Utility`](crate::Utility) after each of `moves`.
    fn evaluate(
        &mut self,
        world: &dyn World,
        moves: &[Move],
        rng: &mut Rng,
        stop: Stop,
    ) -> Result<Vec<f64>>;
}

/// Makes the evaluator of one thread.
pub type NewEvaluator<'a> = &'a (dyn Fn() -> Box<dyn Evaluator + 'a> + Sync);
