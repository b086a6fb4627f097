//! The arrays that a step fills.

use cardcore_model::Tensors;

/// Where a step's results go: a row an environment.
pub struct Step<'a> {
    /// The tensor of the seat to act.
    pub observation: Tensors<'a>,
    /// A mask of its legal move ids.
    pub legal: &'a mut [bool],
    /// The seat to act.
    pub seat: &'a mut [i64],
    /// Each seat's payoff if a deal has just ended, and otherwise zeros.
    pub reward: &'a mut [f32],
    /// Whether a deal has just ended. The observation is then of the next deal.
    pub done: &'a mut [bool],
    /// Whether it ended at the move limit.
    pub truncated: &'a mut [bool],
    /// Where a deal has just ended, the last tensor of the seat that moved. Other rows are zeros.
    pub last: Option<Tensors<'a>>,
}

impl<'a> Step<'a> {
    /// Splits off the first `rows` rows, or all that are left.
    pub(super) fn take(&mut self, rows: usize) -> Self {
        fn front<'a, T>(column: &mut &'a mut [T], rows: usize, of: usize) -> &'a mut [T] {
            let length = column.len() / of * rows;
            column.split_off_mut(..length).unwrap_or_default()
        }
        let rows = rows.min(self.seat.len());
        let of = self.seat.len().max(1);
        let width = self.observation.room() / of;
        Self {
            observation: self.observation.take(width * rows),
            last: self.last.as_mut().map(|last| last.take(width * rows)),
            legal: front(&mut self.legal, rows, of),
            seat: front(&mut self.seat, rows, of),
            reward: front(&mut self.reward, rows, of),
            done: front(&mut self.done, rows, of),
            truncated: front(&mut self.truncated, rows, of),
        }
    }
}
