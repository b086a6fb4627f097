//! Games of pure luck: any move will do.

use super::Judgement;
use crate::cards::Rng;
use crate::game::{Game, Move, MoveSet, Seat};
use crate::games::luck::drunkard::Drunkard;
use crate::games::luck::fofany::Fofany;
use crate::games::luck::giveaway::Giveaway;

trait PureLuck: Game {}

impl PureLuck for Drunkard {}
impl PureLuck for Fofany {}
impl PureLuck for Giveaway {}

impl<G: PureLuck> Judgement for G {
    fn exploration(&self) -> f32 {
        1.0
    }

    #[inline(always)]
    fn is_blind(&self, _: &Self::State) -> bool {
        true
    }

    #[inline(always)]
    fn suggest(&self, state: &Self::State, seat: Seat, _: &mut Rng) -> Move {
        self.legal(state, seat).first()
    }
}
