//! The rest of a deal, played double dummy.

use super::solving::situation;
use crate::bridge::solver::{Situation, Solver, TRICKS_BETWEEN_CHECKS, USUAL_BYTES};
use crate::bridge::{Contract, PLAYERS, side_of};
use crate::cards::Card;
use crate::error::{Error, Result};
use crate::game::Move;
use crate::games::tricks::bridge::Bridge;
use crate::search::{Effort, Solution};
use crate::table::Deal;
use crate::threads::Stop;

impl Bridge {
    pub(super) fn play_double_dummy(
        &self,
        deal: &Deal<Self>,
        effort: &mut Effort,
    ) -> Result<Solution> {
        let Some(seat) = deal.now().turn() else { return Ok(Solution::of_finished(deal)) };
        let contract = deal.now().state.contract().ok_or_else(|| {
            Error::Option(
                "solve needs the auction to be over. For the best contract, see bridge.par.".into(),
            )
        })?;
        let (mut rest, mut solver) = (deal.clone(), Solver::new(USUAL_BYTES));
        while rest.now().turn().is_some() {
            let mut must_stop = || !effort.spend_many(TRICKS_BETWEEN_CHECKS);
            let Some(card) = best_card(&mut solver, &as_it_lies(&rest, contract)?, &mut must_stop)
            else {
                return effort.finish(Solution {
                    value: None,
                    moves: Vec::new(),
                    positions: effort.spent(),
                });
            };
            rest.play(None, Move::of(card))?;
        }
        Ok(Solution {
            value: Some(rest.now().outcome().payoffs[seat.index()]),
            moves: rest.history()[deal.history().len()..].iter().map(|&(_, mv)| mv).collect(),
            positions: solver.nodes(),
        })
    }
}

fn as_it_lies(deal: &Deal<Bridge>, contract: Contract) -> Result<Situation> {
    let state = deal.now().state;
    let mut situation = situation(state, contract, deal.view(None)?.events());
    situation.hands = state.play.hands;
    for (place, &card) in situation.trick.iter().enumerate() {
        let hand = &mut situation.hands[situation.leader.plus(place, PLAYERS).index()];
        *hand = hand.with(card);
    }
    Ok(situation)
}

/// `None` if it was stopped.
fn best_card(solver: &mut Solver, situation: &Situation, stop: Stop) -> Option<Card> {
    let side = side_of(situation.turn());
    let best = solver.tricks(situation, side, None, stop).ok()?;
    for card in situation.legal() {
        let mut next = situation.clone();
        next.trick.push(card);
        if solver.tricks(&next, side, Some(best), stop).ok()? == best {
            return Some(card);
        }
    }
    None
}
