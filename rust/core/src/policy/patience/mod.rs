//! Rules of thumb for the patiences. Each gives a merit to the moves that get somewhere, and to no
//! others, so that play by them always ends: with a win, or by resigning.

mod aide;
mod klondike;
mod pairs;
mod spider;

pub use aide::Aide;

use super::Judgement;
use crate::cards::Rng;
use crate::error::Result;
use crate::game::{Game, Move, Seat};
use crate::games::patience::klondike::Klondike;
use crate::games::patience::mahjong::Mahjong;
use crate::games::patience::pyramid::Pyramid;
use crate::games::patience::spider::Spider;
use crate::games::patience::{MoveList, PLAYER, RESIGN};
use crate::search::{Effort, Solution};
use crate::table::Deal;

trait Merits: Game<Moves = MoveList> {
    fn merits(&self, state: &Self::State) -> impl Fn(Move) -> Option<i32>;

    #[inline(always)]
    fn each_useful(&self, state: &Self::State, mut visit: impl FnMut(Move, i32)) {
        let merit = self.merits(state);
        for &mv in self.legal(state, PLAYER).plays() {
            merit(mv).into_iter().for_each(|merit| visit(mv, merit));
        }
    }
}

macro_rules! judged_by_merit {
    ($($game:ty),+) => {$(
        impl Judgement for $game {
            fn exploration(&self) -> f32 {
                0.3
            }

            fn is_searched_flat(&self) -> bool {
                true
            }

            fn trust(&self) -> f32 {
                0.02
            }

            fn worth_trying(&self, state: &Self::State, _seat: Seat) -> MoveList {
                let mut moves = MoveList::default();
                self.each_useful(state, |mv, _| moves.0.push(mv));
                moves.0.extend(moves.0.is_empty().then_some(RESIGN));
                moves
            }

            #[inline(always)]
            fn suggest(&self, state: &Self::State, _seat: Seat, _rng: &mut Rng) -> Move {
                let mut best = (RESIGN, i32::MIN);
                self.each_useful(state, |mv, merit| best = if merit > best.1 { (mv, merit) } else { best });
                best.0
            }

            fn solve_openly(&self, deal: &Deal<Self>, effort: &mut Effort) -> Result<Solution> {
                self.solve_deal(deal, effort)
            }

            fn aide(&self) -> Option<&dyn Aide<Self>> {
                Some(self)
            }
        }
    )+};
}

judged_by_merit!(Klondike, Spider, Pyramid, Mahjong);
