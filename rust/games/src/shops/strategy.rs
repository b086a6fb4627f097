//! Pig and Onlookers by rule of thumb: never keep a card that can go elsewhere.

use cardcore::cards::{Random, Rng};
use cardcore::game::{Board, Game, Move, MoveSet, Rules, Seat};
use cardcore_search::{Heuristic, Strategy, Tuning};

use super::{CENTRE, HOME, SHOPS, Shops, State};

impl Heuristic for Shops {
    #[inline(always)]
    fn suggest(&self, state: &State, seat: Seat, _: &mut Rng) -> Move {
        // A card hurts most the one who is nearest to winning at Pig, or to losing at Onlookers.
        let sign = if self.is_pig() { -1 } else { 1 };
        let mut best = (i32::MIN, CENTRE);
        self.legal(state, seat).for_each(|mv| {
            let score = match mv.0.checked_sub(SHOPS.0) {
                Some(owner) => 100 + sign * state.owned[usize::from(owner)].len() as i32,
                None => i32::from(mv == CENTRE),
            };
            best = best.max((score, mv));
        });
        best.1
    }
}

impl Strategy for Shops {
    fn tuning(&self) -> Tuning {
        Tuning::WIN_OR_LOSE
    }

    /// He watches the centre, but at times overlooks a card that would go on another's shop.
    fn beginners_move(&self, board: &dyn Board, seat: Seat, rng: &mut Rng) -> Option<Move> {
        let suggested = self.suggest(Self::state(board), seat, rng);
        let overlooks = suggested >= SHOPS && board.allows(seat, HOME) && rng.below(6) == 0;
        Some(if overlooks { HOME } else { suggested })
    }
}
