//! Bridge: bidding by the system, card play by rule of thumb, and both by solving sampled worlds.

mod open;
mod solving;
mod worlds;

pub use worlds::Worlds;

use super::tricks::Sight;
use super::{Judgement, Question};
use crate::bridge::bidding::Bidding;
use crate::bridge::{PLAYERS, partner_of, side_of};
use crate::cards::{Card, Rng};
use crate::error::Result;
use crate::game::{Move, Seat};
use crate::games::tricks::bridge::{Bridge, State, move_of};
use crate::search::{Analysis, Effort, Solution};
use crate::table::Deal;
use crate::threads::Stop;

impl Judgement for Bridge {
    const NEEDS_SOLVER: bool = true;

    fn exploration(&self) -> f32 {
        300.0
    }

    #[inline(always)]
    fn suggest(&self, state: &State, seat: Seat, _: &mut Rng) -> Move {
        if state.auction.is_over() {
            return Move::of(self.card_to_play(state));
        }
        move_of(Bidding::after(state.opener, state.calls()).call_for(state.play.hand(seat), 0))
    }

    fn solve_openly(&self, deal: &Deal<Self>, effort: &mut Effort) -> Result<Solution> {
        self.play_double_dummy(deal, effort)
    }

    fn weigh_worlds(&self, question: &Question<Self>, stop: Stop) -> Option<Result<Analysis>> {
        Some(if question.view.now().state.auction.is_over() {
            self.weigh_cards(question, stop)
        } else {
            self.weigh_calls(question, stop)
        })
    }
}

impl Bridge {
    #[inline(always)]
    fn card_to_play(&self, state: &State) -> Card {
        let (seat, trick) = (state.hand_to_play, &state.play.trick);
        let hand = state.play.hand(seat);
        let declares = state.dummy.is_some_and(|dummy| side_of(dummy) == side_of(seat));
        let ours = if declares { hand | state.play.hand(partner_of(seat)) } else { hand };
        let sight = Sight {
            ranking: self.ranking(state),
            card_points: &[0; 64],
            trick,
            hand,
            legal: self.playable(state),
            unseen: !(ours | state.play.gone()),
            behind: (PLAYERS - trick.played()) / 2,
        };
        if trick.played() > 0 && trick.winner() == partner_of(seat) {
            sight.play_under_partner()
        } else {
            sight.play_to_win()
        }
    }
}
