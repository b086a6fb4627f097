//! Checks a claim with the double-dummy solver.

use std::any::Any;
use std::sync::Arc;

use cardcore::cards::Rng;
use cardcore::error::{Error, Result, refusal};
use cardcore::game::{Concession, Event, GameBoard, Seat};
use cardcore::table::Deal;
use cardcore::threads::Stop;

use super::cards::situation;
use crate::rules::{Bridge, State};
use crate::side_of;
use crate::solver::{DEFAULT_BYTES, Solver};

/// A claim must hold in so many deals that the claimer cannot tell from the real one.
const LAYOUTS: u64 = 100;

/// What comes of a seat's claim to so many of the tricks that are left, or to all.
///
/// A refusal rests only on what the seat has seen, so it gives nothing away. If the claim passes
/// that test and yet fails as the cards lie, the seat gets the tricks that it can really take.
pub fn claim(deal: &Deal, seat: Seat, tricks: Option<usize>, stop: Stop) -> Result<Concession> {
    deal.position().actor(None)?;
    let left = state_of(deal)?.tricks_left();
    let tricks = tricks.unwrap_or(left);
    if tricks > left {
        return Err(refusal!("bad_claim.left", count = left).into());
    }
    let view = Arc::new(deal.view(Some(seat))?);
    let mut solver = Solver::new(DEFAULT_BYTES);
    for layout in 0..LAYOUTS {
        let world = view.sample(Rng::new(layout).stream(view.fingerprint()))?;
        if sure_tricks(&mut solver, &world, view.events(), seat, tricks, stop)? < tricks {
            return Err(refusal!("bad_claim.unsure", count = tricks).into());
        }
    }
    Ok(Concession::AllBut(sure_tricks(&mut solver, deal, view.events(), seat, tricks, stop)? as u8))
}

/// An error if a deal that was read from a file ends in a claim that does not hold.
pub fn check_claim(deal: &Deal, stop: Stop) -> Result<()> {
    let Some((seat, Concession::AllBut(tricks))) = deal.position().conceded else { return Ok(()) };
    let tricks = usize::from(tricks);
    let solver = &mut Solver::new(DEFAULT_BYTES);
    if tricks > state_of(deal)?.tricks_left()
        || sure_tricks(solver, deal, deal.view(None)?.events(), seat, tricks, stop)? < tricks
    {
        return Err(Error::Parse(format!("Its claim of {tricks} does not hold.")));
    }
    Ok(())
}

fn state_of(deal: &Deal) -> Result<&State> {
    let board: Option<&GameBoard<Bridge>> = (&*deal.position().board as &dyn Any).downcast_ref();
    Ok(&board.ok_or_else(|| refusal!("bad_claim.game"))?.state)
}

/// The tricks that the seat's side can take, up to those `claimed`.
fn sure_tricks(
    solver: &mut Solver,
    deal: &Deal,
    events: &[Event],
    seat: Seat,
    claimed: usize,
    stop: Stop,
) -> Result<usize> {
    let state = state_of(deal)?;
    let contract = state.contract().ok_or_else(|| refusal!("bad_claim.auction"))?;
    let now = situation(state, contract, events);
    solver.clear();
    Ok(solver.tricks(&now, side_of(seat), Some(claimed), stop)?.min(claimed))
}
