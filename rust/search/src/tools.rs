//! All that a search knows of the game that it plays.

use cardcore::cards::Rng;
use cardcore::cpu::Cpu;
use cardcore::game::{Board, Key, Move, Seat};

use crate::World;
use crate::learned::Abstraction;

/// The parts of an [`Engine`](crate::Engine) that a search uses.
#[derive(Clone, Copy)]
pub struct GameTools<'a> {
    /// Some position of the game. New worlds are copies of it.
    pub prototype: &'a dyn World,
    /// The constants of its searches.
    pub tuning: Tuning,
    /// What speeds up alpha-beta.
    pub hints: &'a dyn ExactHints,
    /// What its networks see.
    pub abstraction: &'a dyn Abstraction,
}

impl GameTools<'_> {
    /// A copy of a board of this game, for a search to play on.
    pub fn world(&self, board: &dyn Board) -> Box<dyn World> {
        let mut world = self.prototype.fork();
        world.copy_from(board);
        world
    }
}

/// The constants of the searches, for one game.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The exploration constant of UCB1, in the units of the game's payoffs.
    pub exploration: f32,
    /// Whether to use flat Monte Carlo, with no tree below the root. That suits a game in which the
    /// same move means something else in each world.
    pub is_flat: bool,
    /// By how much a move must beat the heuristic's to be preferred. Where moves differ by less
    /// than the noise, this keeps a search from doing worse than no search.
    pub prior_margin: f32,
    /// The most that either of two sides can win or lose. Alpha-beta looks no further.
    pub max_payoff: f64,
    /// The work of one move, where a move in Rust is 1.
    pub move_cost: usize,
}

impl Tuning {
    /// For a game that is won or lost, and pays at most 1 between two sides.
    pub const WIN_OR_LOSE: Self = Self { max_payoff: 1.0, ..Self::exploring(0.7) };

    /// A full tree, with no margin and no bound on the payoffs.
    pub const fn exploring(exploration: f32) -> Self {
        Self {
            exploration,
            is_flat: false,
            prior_margin: 0.0,
            max_payoff: f64::INFINITY,
            move_cost: 1,
        }
    }
}

/// Move order, payoff bounds and the transposition key. The defaults are right for any game.
pub trait ExactHints: Sync {
    /// Whether only two sides are left, at a table that began with more.
    fn has_two_sides_left(&self, _board: &dyn Board) -> bool {
        false
    }

    /// Whether so little is left that solving it is quick.
    fn is_endgame(&self, _board: &dyn Board) -> bool {
        false
    }

    /// The least and the most that a seat can still be paid.
    fn payoff_bounds(&self, _board: &dyn Board, _seat: Seat) -> (f64, f64) {
        (f64::NEG_INFINITY, f64::INFINITY)
    }

    /// A hash of all that decides the final scores, or `None` for a position not worth storing.
    fn transposition_key(&self, board: &dyn Board) -> Option<Key> {
        Some(board.key())
    }

    /// Appends the moves that must be tried, each with its priority. It may read every card.
    fn order_moves(&self, world: &dyn World, seat: Seat, _cpu: Cpu, moves: &mut Vec<(i32, Move)>) {
        let suggested = world.suggest(seat, &mut Rng::new(0));
        moves
            .extend(world.legal_moves(seat).into_iter().map(|mv| (i32::from(mv == suggested), mv)));
    }
}

/// The hints of a game that gives none.
pub(crate) struct NoHints;

impl ExactHints for NoHints {}
