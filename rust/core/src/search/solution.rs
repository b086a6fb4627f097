use crate::game::{Game, Move};
use crate::table::Deal;

/// What best play comes to with every card known, for the seat to act.
pub struct Solution {
    /// `None` if it was not found in time.
    pub value: Option<f64>,
    /// A line that comes to that. A patience that is lost has none.
    pub moves: Vec<Move>,
    pub positions: u64,
}

impl Solution {
    /// No seat is to act, so the value is the first seat's.
    pub fn of_finished<G: Game>(deal: &Deal<G>) -> Self {
        Self { value: Some(deal.now().outcome().payoffs[0]), moves: Vec::new(), positions: 0 }
    }
}
