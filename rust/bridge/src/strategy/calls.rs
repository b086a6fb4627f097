//! Chooses a call by simulation: in each sampled deal every seat bids on by its system, and the
//! contract's tricks are estimated.

use cardcore::cards::Rng;
use cardcore::error::Result;
use cardcore::game::{Game, Move};
use cardcore::sort::insertion_sort;
use cardcore::threads::Stop;
use cardcore_search::learned::Runner;
use cardcore_search::pimc::{self, Trials};
use cardcore_search::{Analysis, Evaluator, Limits, SearchRequest, World};

use super::AuctionBelief;
use super::stakes::Stakes;
use crate::Call;
use crate::bidding::Bidding;
use crate::estimate::{OUTCOMES, Outlook};
use crate::networks::NETWORKS;
use crate::rules::{Bridge, call_of, move_of};

/// So many deals are estimated in place of one that a search of the cards would solve.
const DEALS_PER_SAMPLE: u64 = 10;
const MAX_DEALS: u64 = 100_000;

/// All the calls that a request names are weighed, if there are no more than this.
const FEW_CALLS: usize = 5;

/// The bidder's own call stands unless another gains this much, and this many standard errors.
const LEAST_GAIN: f64 = 0.4;
const STANDARD_ERRORS: f64 = 1.0;

/// With fewer deals than this, it always stands.
const FEWEST_DEALS: usize = 50;

impl Bridge {
    pub(super) fn search_calls(&self, request: &SearchRequest, stop: Stop) -> Result<Analysis> {
        let state = Self::state(&*request.position().board);
        let bidding = self.bidding(state);
        let cards = state.play.hand(request.seat);
        let hand = &cards.into();
        let own = bidding.call_for(cards, &NETWORKS.calls, &mut Runner::default());
        // Once the hand has been described, a later line of the system will do if it is true.
        let has_spoken = state.calls().iter().rev().skip(3).step_by(4).any(|&it| it != Call::PASS);
        let is_honest = |&call: &Call| bidding.meaning_of(call).promise.distance(hand) == 0;
        let others =
            bidding.choices(hand, has_spoken).into_iter().map(|it| it.call).filter(is_honest);
        let mut moves: Vec<Move> = Vec::new();
        for mv in [own].into_iter().chain(others).map(move_of).filter(|&mv| request.allows(mv)) {
            moves.extend((!moves.contains(&mv)).then_some(mv));
        }
        let is_own_first = moves.first() == Some(&move_of(own));
        let named = request.among.filter(|among| among.len() <= FEW_CALLS || moves.is_empty());
        for &mv in named.unwrap_or_default() {
            moves.extend((!moves.contains(&mv)).then_some(mv));
        }
        if moves.len() == 1 && request.is_for_choosing {
            return Ok(Trials::default().analysis(request, &moves, &[0.0]));
        }
        let stakes = Stakes::new(self, request);
        let samples = request.limits.samples.saturating_mul(DEALS_PER_SAMPLE).min(MAX_DEALS);
        let limits = Limits { samples, caps_work: false, ..request.limits };
        let request = &SearchRequest { limits, ..*request };
        let belief = AuctionBelief::new(request.view, request.rng)?;
        let evaluator =
            || Box::new(BidOn { bidding: &bidding, stakes, runner: Runner::default() }) as _;
        let trials = pimc::search(request, &moves, &&belief, &evaluator, stop)?;

        // A deal's values are each call's points, outcome by outcome.
        let gain = |place: usize, values: &[f64]| {
            let pairs = values[place * OUTCOMES..].iter().zip(&values[..OUTCOMES]);
            pairs.map(|(own, first)| stakes.gain(own - first)).sum::<f64>() / OUTCOMES as f64
        };
        let merit = |place: usize| match trials.mean_and_error(|values| gain(place, values)) {
            (mean, _) if !is_own_first || place == 0 => mean,
            _ if trials.len() < FEWEST_DEALS => f64::MIN,
            (mean, error) => mean - STANDARD_ERRORS * error - LEAST_GAIN,
        };
        let points = |place: usize| {
            let of_call =
                |values: &[f64]| values[place * OUTCOMES..][..OUTCOMES].iter().sum::<f64>();
            trials.mean_and_error(of_call).0 / OUTCOMES as f64
        };
        let mut order: Vec<_> = (0..moves.len()).map(|place| (merit(place), place)).collect();
        insertion_sort(&mut order, |&(merit, _)| -merit);
        let (moves, values): (Vec<_>, Vec<_>) =
            order.iter().map(|&(_, place)| (moves[place], points(place))).unzip();
        Ok(trials.analysis(request, &moves, &values))
    }
}

struct BidOn<'a> {
    bidding: &'a Bidding<'a>,
    stakes: Stakes,
    runner: Runner,
}

impl Evaluator for BidOn<'_> {
    fn evaluate(
        &mut self,
        world: &dyn World,
        moves: &[Move],
        _: &mut Rng,
        _: Stop,
    ) -> Result<Vec<f64>> {
        let hands = Bridge::state(world).play.hands;
        let mut outlook = Outlook::new(hands, &NETWORKS.tricks);
        let mut values = Vec::new();
        for call in moves.iter().filter_map(|&mv| call_of(mv)) {
            let mut bidding = self.bidding.clone();
            bidding.hear(call);
            bidding.finish(&hands, &NETWORKS.calls, &mut self.runner);
            let results = outlook.results(bidding.course.auction.contract, &mut self.runner);
            values.extend(results.map(|result| self.stakes.points(result)));
        }
        Ok(values)
    }
}
