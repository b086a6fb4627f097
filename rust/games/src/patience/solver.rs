//! What a patience's own solver and player must offer.

use std::hash::Hash;

use cardcore::game::{Game, Luck, Move, Zone};
use cardcore_search::NodeBudget;
use cardcore_search::puzzle::Verdict;

/// Moves that end when a new card shows or the deal does.
#[derive(Clone, Debug)]
pub struct Plan {
    pub moves: Vec<Move>,
    /// The chance of winning, or 0 where there is no estimate.
    pub value: f64,
}

/// The seed of a deal's future chance, and the move number that it has reached.
#[derive(Clone, Copy)]
pub struct FutureLuck {
    pub luck: Luck,
    pub moves_made: usize,
}

/// The searches of one patience. Only `solve` may look at a card that was never seen.
///
/// No line may pass through a position in `avoid`: those that play has visited since the last new
/// card.
pub trait Patience: Game<State: Hash> + Hash {
    /// Whether some moves can be taken back, so that play could wander.
    const CAN_GO_BACK: bool = false;

    /// The nodes that `explore` gets for each simulation that a bot is allowed.
    fn nodes_per_simulation(&self) -> u64 {
        1
    }

    /// A count that changes exactly when a move shows something new, and is 0 once nothing is
    /// hidden.
    fn unseen(&self, state: &Self::State) -> usize;

    /// Whether the cards lie alike, whatever the score.
    fn is_same(&self, zones: &[Zone], one: &Self::State, other: &Self::State) -> bool {
        zones.iter().all(|&zone| self.cards_in(one, zone) == self.cards_in(other, zone))
    }

    /// Searches for a win with every card known. With no `future`, it stops at a move of chance.
    fn solve(
        &self,
        state: &Self::State,
        future: Option<FutureLuck>,
        avoid: &[Self::State],
        budget: &mut NodeBudget,
    ) -> Verdict<Move>;

    /// A win for a bot to play, once nothing is hidden.
    fn winning_line(
        &self,
        state: &Self::State,
        avoid: &[Self::State],
        budget: &mut NodeBudget,
    ) -> Option<Vec<Move>> {
        self.solve(state, None, avoid, budget).line()
    }

    /// The best line to the next new card, if one is found.
    fn explore(
        &self,
        state: &Self::State,
        avoid: &[Self::State],
        budget: &mut NodeBudget,
    ) -> Option<Plan>;

    /// Any line that turns up a card, or leaves more cards cleared than now.
    fn progress(
        &self,
        state: &Self::State,
        avoid: &[Self::State],
        budget: &mut NodeBudget,
    ) -> Verdict<Move>;

    /// A move that clears cards, and cannot turn a win into a loss.
    fn safe_move(&self, state: &Self::State) -> Option<Move>;
}
