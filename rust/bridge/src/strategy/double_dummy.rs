//! The rest of a deal, played double dummy.

use cardcore::cards::Card;
use cardcore::error::{Error, Result};
use cardcore::game::{Game, Move};
use cardcore::table::Deal;
use cardcore::threads::Stop;
use cardcore_search::{NodeBudget, Solution};

use super::cards::situation;
use crate::rules::Bridge;
use crate::side_of;
use crate::solver::{DEFAULT_BYTES, Situation, Solver, TRICKS_BETWEEN_CHECKS};

pub(super) fn play_out(deal: &Deal, budget: &mut NodeBudget) -> Result<Solution> {
    let seat = deal.position().actor(None)?;
    let contract = Bridge::state(&*deal.position().board).contract().ok_or_else(|| {
        Error::Option(
            "solve needs the auction to be over. For the best contract, see bridge.par.".into(),
        )
    })?;
    let mut rest = deal.clone();
    let mut solver = Solver::new(DEFAULT_BYTES);
    while rest.position().turn().is_some() {
        let now =
            situation(Bridge::state(&*rest.position().board), contract, rest.view(None)?.events());
        let mut must_stop = || !budget.spend_many(TRICKS_BETWEEN_CHECKS);
        let Some(card) = best_card(&mut solver, &now, &mut must_stop) else {
            return Ok(Solution { value: None, moves: Vec::new() });
        };
        rest.play(None, Move::of(card))?;
    }
    // The solver reports its work in whole batches, so the last part is still to be counted.
    budget.spend_many(solver.nodes().saturating_sub(budget.spent()));
    Ok(Solution {
        value: Some(rest.position().outcome().payoffs[seat.index()]),
        moves: rest.history()[deal.history().len()..].iter().map(|&(_, mv)| mv).collect(),
    })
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
