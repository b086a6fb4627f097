//! Which search suits a game.

use cardcore::cards::Rng;
use cardcore::error::{Error, Result};
use cardcore::game::{Board, Event, Move, Seat};
use cardcore::table::{Deal, View};
use cardcore::threads::Stop;

use crate::comparison::{self, Comparison, Measures};
use crate::learned::{Abstraction, ByZones};
use crate::learned_play::{self, Effort};
use crate::tools::NoHints;
use crate::{
    Analysis, ExactHints, GameTools, HeuristicPolicy, NodeBudget, Policy, SearchRequest, Solution,
    Tuning, alpha_beta, endgame, ismcts, levels,
};

/// Picks and tunes the searches that play one game.
pub trait Strategy: Send + Sync {
    /// The constants of its searches.
    fn tuning(&self) -> Tuning;

    /// The search of the levels below `Expert`; and of `Expert`, where nothing has been learned.
    fn level(&self, request: &SearchRequest, rollout: &dyn Policy, stop: Stop) -> Result<Analysis> {
        match request.level {
            Some(level) => {
                let board = &*request.position().board;
                let beginners =
                    || self.beginners_move(board, request.seat, &mut request.rng.clone());
                let is_foolish = |mv| self.looks_foolish(board, request.seat, mv);
                levels::search(request, level, &beginners, &is_foolish, stop)
            }
            None => ismcts::search_uniformly(request, rollout, stop),
        }
    }

    /// A beginner's move: it has a purpose, but no plan. `None` leaves it to a general rule.
    fn beginners_move(&self, _board: &dyn Board, _seat: Seat, _rng: &mut Rng) -> Option<Move> {
        None
    }

    /// Whether a club player would laugh at a legal move. A level makes one only if it has no other.
    fn looks_foolish(&self, _board: &dyn Board, _seat: Seat, _mv: Move) -> bool {
        false
    }

    /// The strongest search.
    fn expert(&self, request: &SearchRequest, stop: Stop) -> Result<Analysis> {
        match (endgame::of_tricks(request, stop)?, request.weights) {
            (Some(solved), _) => Ok(solved),
            (_, Some(weights)) => {
                learned_play::search(request, weights, Effort::full(request), &[], stop)
            }
            (_, None) => self.unlearned(request, stop),
        }
    }

    /// The strongest search that needs no weights.
    fn unlearned(&self, request: &SearchRequest, stop: Stop) -> Result<Analysis> {
        self.level(request, &HeuristicPolicy, stop)
    }

    /// Tries the request's choices side by side, for reasons and reviews.
    fn compare(&self, request: &SearchRequest, stop: Stop) -> Result<Comparison> {
        let measurer =
            |boards: [&dyn Board; 2], events: &[Event], seat| self.measure(boards, events, seat);
        comparison::by_playouts(request, &measurer, stop)
    }

    /// What a coach would point to in a deal that was played out, besides its result. It is given
    /// the boards before and after, and the events between.
    fn measure(&self, _boards: [&dyn Board; 2], _events: &[Event], _seat: Seat) -> Measures {
        Measures::new()
    }

    /// What its networks see.
    fn abstraction(&self) -> &dyn Abstraction {
        &ByZones
    }

    /// Perfect-information Monte Carlo, for a game that can solve its worlds.
    fn pimc(&self, _request: &SearchRequest, _stop: Stop) -> Result<Analysis> {
        Err(crate::pimc::no_solver())
    }

    /// Best play with every card known, in a deal that is not over.
    fn solve(&self, tools: GameTools, deal: &Deal, budget: &mut NodeBudget) -> Result<Solution> {
        alpha_beta::solve(tools, deal, budget)
    }

    /// What speeds up alpha-beta.
    fn exact_hints(&self) -> &dyn ExactHints {
        &NoHints
    }

    /// The solver of a patience. For any other game, an error that names what was `asked` for.
    fn patience(&self, asked: &str) -> Result<&dyn PatienceSolver> {
        Err(Error::Option(format!("{asked} is only for the patiences.")))
    }
}

/// What a patience offers beyond its rules and its bots.
pub trait PatienceSolver {
    /// Moves that clear cards and cannot turn a win into a loss, up to the next new card.
    fn safe_moves(&self, view: &View) -> Vec<Move>;

    /// Whether any moves turn up or clear a card; `None` if a short search could prove neither.
    fn has_useful_move(&self, view: &View, stop: Stop) -> Result<Option<bool>>;

    /// Whether the frozen test for winnable deals finds a win from this start.
    fn is_winnable(&self, start: &dyn Board, max_moves: usize, budget: &mut NodeBudget) -> bool;
}
