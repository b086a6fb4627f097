//! Solving Spider, and its part of the patiences' strategy.

mod disorder;
mod relaxation;

use cardcore::game::Move;
use cardcore_search::puzzle::{Beam, Puzzle, Successor, Verdict};
use cardcore_search::{NodeBudget, puzzle};
use disorder::FOR_PROGRESS;
use relaxation::{is_stuck, moves_a_head};

use super::{COLUMNS, Spider, State, player};
use crate::patience::TURN_MORE;
use crate::patience::solver::{FutureLuck, Patience, Plan};
use crate::spider::Shift;

pub use disorder::{Costs, Disorder, FOR_SOLVING};

impl Patience for Spider {
    const CAN_GO_BACK: bool = true;

    /// One suit is nearly always won, so more work has little to gain.
    fn nodes_per_simulation(&self) -> u64 {
        if self.suits == 1 { 1 } else { 4 }
    }

    fn unseen(&self, state: &State) -> usize {
        if self.open { 0 } else { state.tableau.all_face_down() + state.stock().len() }
    }

    fn solve(
        &self,
        state: &State,
        _future: Option<FutureLuck>,
        avoid: &[State],
        budget: &mut NodeBudget,
    ) -> Verdict<Move> {
        let exact =
            Disorder { game: self, costs: &FOR_SOLVING, sees_all: true, is_approximate: false };
        puzzle::solve(&Disorder { is_approximate: true, ..exact }, &exact, state, avoid, budget)
    }

    /// Beam searches alone, since a depth-first search wins by thousands of aimless moves. Unless
    /// cards are shown that the player would not see, its own search finds the win.
    fn winning_line(
        &self,
        state: &State,
        avoid: &[State],
        budget: &mut NodeBudget,
    ) -> Option<Vec<Move>> {
        if state.tableau.all_face_down() + state.stock().len() == 0 {
            return None;
        }
        let puzzle =
            Disorder { game: self, costs: &FOR_SOLVING, sees_all: true, is_approximate: true };
        for round in 0.. {
            let width = 64 << round.min(12);
            match Beam::new(&puzzle, state, avoid, round, budget.cpu).run(width, budget) {
                Verdict::Unknown if !budget.is_spent() => {}
                verdict => return verdict.line(),
            }
        }
        None
    }

    fn explore(&self, state: &State, avoid: &[State], budget: &mut NodeBudget) -> Option<Plan> {
        player::best_plan(self, state, avoid, budget)
    }

    fn progress(&self, state: &State, avoid: &[State], budget: &mut NodeBudget) -> Verdict<Move> {
        let may_deal =
            !state.stock().is_empty() && (self.relaxed || state.tableau.len() >= COLUMNS);
        if !may_deal && is_stuck(&state.tableau, budget) {
            return Verdict::Lost;
        }
        let disorder =
            Disorder { game: self, costs: &FOR_PROGRESS, sees_all: false, is_approximate: true };
        let tidy = AnyProgress { disorder, to_do: to_do(state), is_direct: false };
        // Ordering by disorder finds a run to finish, but wanders if things must first get worse.
        let direct = AnyProgress { is_direct: true, ..tidy };
        let half = budget.left() / 2;
        match budget.part(half, 0.5, |budget| puzzle::solve(&direct, &tidy, state, avoid, budget)) {
            Verdict::Unknown => puzzle::solve(&tidy, &direct, state, avoid, budget),
            found => found,
        }
    }

    /// A finished run leaves by itself.
    fn safe_move(&self, _state: &State) -> Option<Move> {
        None
    }
}

/// A count that falls with each card that is turned up or dealt, and each run that leaves.
fn to_do(state: &State) -> usize {
    state.tableau.all_face_down() + state.tableau.len() + 2 * state.stock().len()
}

/// The puzzle of making any progress: getting below this `to_do`.
#[derive(Clone, Copy)]
struct AnyProgress<'a> {
    disorder: Disorder<'a>,
    to_do: usize,
    /// Whether to search breadth first, with a new stage for each move that cannot be taken back.
    is_direct: bool,
}

impl Puzzle for AnyProgress<'_> {
    type Node = State;
    type Step = Move;

    fn key(&self, state: &State) -> u128 {
        self.disorder.key(state)
    }

    fn is_won(&self, state: &State) -> bool {
        to_do(state) < self.to_do
    }

    fn steps(&self, state: &State, mut visit: impl FnMut(Successor<Move>)) {
        if self.is_won(state) {
            return;
        }
        self.disorder.steps(state, |mut tidy| {
            // Dealing is progress too, and it is possible wherever this is.
            if tidy.step != TURN_MORE
                && self.disorder.game.would_strand(state, Shift::of(tidy.step))
            {
                return;
            }
            if self.is_direct {
                tidy.score = tidy.score / 16 - 50 * state.moves_made as i32;
                tidy.advance = (tidy.step == TURN_MORE
                    || moves_a_head(&state.tableau, Shift::of(tidy.step)))
                .into();
            }
            visit(tidy);
        });
    }

    fn after(&self, state: &State, step: Move) -> State {
        self.disorder.after(state, step)
    }
}
