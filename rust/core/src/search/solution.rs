use crate::game::Move;

/// What best play comes to with every card known, for the seat to act.
pub struct Solution {
    /// `None` if it was not found in time.
    pub value: Option<f64>,
    /// A line that comes to that. A patience that is lost has none.
    pub moves: Vec<Move>,
    pub positions: u64,
}
