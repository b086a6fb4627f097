//! Bridge: bidding by the system, card play by rule of thumb, and both by solving sampled worlds.

mod belief;
mod calls;
mod card_play;
mod carding;
mod cards;
mod claim;
mod comparison;
mod double_dummy;
mod evidence;
mod lookahead;
mod stakes;

pub use belief::AuctionBelief;
use cardcore::cards::Rng;
use cardcore::error::Result;
use cardcore::game::{Game, Move, Seat};
use cardcore::table::Deal;
use cardcore::threads::Stop;
use cardcore_search::comparison::Comparison;
use cardcore_search::learned::Runner;
use cardcore_search::{
    Analysis, GameTools, Heuristic, NodeBudget, Policy, SearchRequest, Solution, Strategy, Tuning,
};
pub use claim::{check_claim, claim};

use crate::bidding::Bidding;
use crate::networks::NETWORKS;
use crate::rules::{Bridge, State, move_of};

impl Heuristic for Bridge {
    const PLAYS_IN_LOCKSTEP: bool = true;

    fn suggest(&self, state: &State, seat: Seat, _: &mut Rng) -> Move {
        if state.auction.is_over() {
            return Move::of(self.card_to_play(state));
        }
        let hand = state.play.hand(seat);
        move_of(self.bidding(state).call_for(hand, &NETWORKS.calls, &mut Runner::default()))
    }
}

impl Strategy for Bridge {
    fn tuning(&self) -> Tuning {
        Tuning::exploring(300.0)
    }

    /// A small tree bids nonsense, so every level solves worlds.
    fn level(&self, request: &SearchRequest, _: &dyn Policy, stop: Stop) -> Result<Analysis> {
        self.pimc(request, stop)
    }

    fn pimc(&self, request: &SearchRequest, stop: Stop) -> Result<Analysis> {
        match Self::state(&*request.position().board).contract() {
            Some(contract) => self.search_cards(request, contract, stop),
            None => self.search_calls(request, stop),
        }
    }

    fn compare(&self, request: &SearchRequest, stop: Stop) -> Result<Comparison> {
        match Self::state(&*request.position().board).contract() {
            Some(contract) => self.compare_cards(request, contract, stop),
            None => self.compare_calls(request, stop),
        }
    }

    fn solve(&self, _: GameTools, deal: &Deal, budget: &mut NodeBudget) -> Result<Solution> {
        double_dummy::play_out(deal, budget)
    }
}

impl Bridge {
    fn bidding_from(&self, dealer: Seat) -> Bidding<'_> {
        Bidding::new(dealer, self.vulnerable, self.systems.each_ref().map(|system| &**system))
    }

    /// The auction so far, as each side's system understands it.
    fn bidding(&self, state: &State) -> Bidding<'_> {
        let mut bidding = self.bidding_from(state.opener);
        state.calls().iter().for_each(|&call| bidding.hear(call));
        bidding
    }
}
