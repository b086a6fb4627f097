//! Compares cards double dummy, and calls by bidding on, in deals that fit the auction and the play.

use cardcore::cards::Rng;
use cardcore::error::Result;
use cardcore::game::{Game, Move};
use cardcore::threads::Stop;
use cardcore_search::comparison::{Comparison, Trial};
use cardcore_search::learned::Runner;
use cardcore_search::{Evaluator, SearchRequest, World};

use super::AuctionBelief;
use super::cards::DoubleDummy;
use super::stakes::Stakes;
use crate::estimate::{OUTCOMES, Outlook};
use crate::networks::NETWORKS;
use crate::rules::{Bridge, call_of, move_of};
use crate::{Contract, PLAYERS, TRICKS, side_of};

impl Bridge {
    pub(super) fn compare_cards(
        &self,
        request: &SearchRequest,
        contract: Contract,
        stop: Stop,
    ) -> Result<Comparison> {
        let moves = request.choices();
        let stakes = Stakes::new(self, request);
        let declares = side_of(request.seat) == side_of(contract.declarer);
        let trial = |(&mv, tricks): (&Move, f64)| {
            let result = Some((contract, tricks as usize));
            let is_plus = f64::from(self.outcome_of(result).scores[request.seat.index()] > 0);
            let measures = match declares {
                true => vec![("makes_contract", is_plus), ("tricks", tricks)],
                false => vec![("defeats", is_plus), ("tricks", TRICKS as f64 - tricks)],
            };
            Trial { value: stakes.points(result), measures, line: vec![(request.seat, mv)] }
        };
        let mut solver = DoubleDummy::new(request, contract);
        let mut try_all = |world: &dyn World, rng: &Rng, stop: Stop| {
            let tricks = solver.evaluate(world, &moves, &mut rng.clone(), stop)?;
            Ok(moves.iter().zip(tricks).map(trial).collect())
        };
        let belief = AuctionBelief::new(request.view, request.rng)?;
        Comparison::in_worlds(request, &&belief, &mut try_all, stop)
    }

    pub(super) fn compare_calls(&self, request: &SearchRequest, stop: Stop) -> Result<Comparison> {
        let so_far = self.bidding(Self::state(&*request.position().board));
        let stakes = Stakes::new(self, request);
        let calls = Vec::from_iter(request.choices().into_iter().filter_map(call_of));
        let runner = &mut Runner::default();
        let mut try_all = |world: &dyn World, _: &Rng, _: Stop| {
            let hands = Self::state(world).play.hands;
            let mut outlook = Outlook::new(hands, &NETWORKS.tricks);
            let trial = |call| {
                let mut bidding = so_far.clone();
                bidding.hear(call);
                bidding.finish(&hands, &NETWORKS.calls, runner);
                let made = bidding.course.meanings[so_far.course.meanings.len()..].iter().zip(0..);
                let line = made
                    .map(|(it, after)| {
                        (request.seat.plus(after % PLAYERS, PLAYERS), move_of(it.call))
                    })
                    .collect();
                let results = outlook.results(bidding.course.auction.contract, runner);
                let score =
                    |result| f64::from(self.outcome_of(result).scores[request.seat.index()]);
                let mean = |each: [f64; OUTCOMES]| each.iter().sum::<f64>() / OUTCOMES as f64;
                let value = mean(results.map(|result| stakes.points(result)));
                Trial { value, measures: vec![("estimate", mean(results.map(score)))], line }
            };
            Ok(calls.iter().copied().map(trial).collect())
        };
        let belief = AuctionBelief::new(request.view, request.rng)?;
        Comparison::in_worlds(request, &&belief, &mut try_all, stop)
    }
}
