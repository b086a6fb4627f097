//! The solver, par, dealing and the bidder, in the terms of `bridge.rs`.

use cardcore::cards::{CardSet, Entropy, Rng};
use cardcore::threads::{MAX_THREADS, Stop, check};
use cardcore_bridge::bidding::{Bidding, Force, SYSTEMS, System};
use cardcore_bridge::dealing::HandConstraint;
use cardcore_bridge::hand::Shape;
use cardcore_bridge::record::Replay;
use cardcore_bridge::request::{Condition, Limit, PARTIES, Request};
use cardcore_bridge::solver::{Situation, Solver, TrickTable};
use cardcore_bridge::{AuctionBelief, PLAYERS, TRICKS, par, solver};
use pyo3::prelude::*;

use crate::bridge::{Terms, call, card, hand, seat, strain, terms};
use crate::errors::{OptionError, Raise, in_english};
use crate::signals::interruptible;
use crate::table::View;

type Hands = [u64; PLAYERS];

fn checked(bits: Hands) -> PyResult<[CardSet; PLAYERS]> {
    let hands = bits.map(hand);
    let all = hands.iter().fold(CardSet::EMPTY, |all, &hand| all | hand);
    let is_sound = hands.iter().all(|hand| PLAYERS * hand.len() == all.len());
    is_sound.then_some(hands).ok_or_else(|| OptionError::new_err("The hands are not of one size."))
}

/// The situation before the first card and after each, with the leader's side's tricks by then.
fn situations(
    bits: Hands,
    trumps: usize,
    leader: usize,
    played: &[usize],
) -> PyResult<Vec<(Situation, usize)>> {
    let mut now = Situation::new(checked(bits)?, strain(trumps)?, seat(leader));
    let mut replay = Replay::new(now.hands.map(Some), now.strain, now.leader);
    let mut all = vec![(now.clone(), 0)];
    for &index in played {
        replay.play(card(index)?).map_err(OptionError::new_err)?;
        now.trick.push(card(index)?);
        if now.trick.is_full() {
            now = Situation::new(replay.hands(), now.strain, replay.turn);
        }
        all.push((now.clone(), replay.tricks[leader % 2]));
    }
    Ok(all)
}

/// The leader's side's tricks in all, before the first card and after each.
#[pyfunction]
pub fn dd_trace(
    py: Python,
    hands: Hands,
    trumps: usize,
    leader: usize,
    played: Vec<usize>,
    max_bytes: usize,
) -> PyResult<Vec<usize>> {
    let all = situations(hands, trumps, leader, &played)?;
    interruptible(py, |stop| {
        let mut solver = Solver::new(max_bytes);
        let mut total = None;
        let solve = |(situation, won): &(Situation, usize)| {
            let guess = total.map(|total: usize| total.saturating_sub(*won));
            Ok(*total.insert(won + solver.tricks(situation, leader % 2, guess, stop)?))
        };
        all.iter().map(solve).collect()
    })
}

/// Each legal card after those played, with the tricks still to come for its side.
#[pyfunction]
pub fn dd_cards(
    py: Python,
    hands: Hands,
    trumps: usize,
    leader: usize,
    played: Vec<usize>,
    max_bytes: usize,
) -> PyResult<Vec<(usize, usize)>> {
    let all = situations(hands, trumps, leader, &played)?;
    let solved = interruptible(py, |stop| {
        Solver::new(max_bytes).each_card(&all[played.len()].0, None, stop)
    })?;
    Ok(solved.into_iter().map(|(card, tricks)| (card.index(), tricks)).collect())
}

/// Twenty bytes for each deal, by strain and then by declarer; and the tricks that were searched.
#[pyfunction]
pub fn dd_tables(
    py: Python,
    deals: Vec<Hands>,
    threads: usize,
    max_bytes: usize,
) -> PyResult<(Vec<u8>, u64)> {
    let deals = deals.into_iter().map(checked).collect::<PyResult<Vec<_>>>()?;
    let (tables, nodes) = interruptible(py, |stop| {
        solver::tables(&deals, threads.min(MAX_THREADS), max_bytes, stop)
    })?;
    Ok((tables.as_flattened().as_flattened().to_vec(), nodes))
}

/// North-South's score, and each contract with its declarer.
#[pyfunction]
pub fn dd_par(
    tricks: [u8; 20],
    dealer: usize,
    vulnerable: [bool; 2],
) -> (i32, Vec<(Terms, usize)>) {
    let table: TrickTable = std::array::from_fn(|strain| {
        std::array::from_fn(|seat| tricks[4 * strain + seat].min(TRICKS as u8))
    });
    let par = par::par(&table, seat(dealer), vulnerable);
    let contracts = par.contracts.into_iter().map(|it| (terms(it), it.declarer.index()));
    (par.score, contracts.collect())
}

/// The least and most points, the shapes from clubs, the cards, the limits and the choices.
#[derive(FromPyObject)]
pub struct Wish(u8, u8, Vec<Shape>, u64, Vec<(Vec<u8>, u8, u8)>, Vec<Vec<Wish>>);

impl Wish {
    /// The condition on so many cards: a hand's, or a side's.
    fn condition(self, size: usize) -> Condition {
        let Self(least, most, mut shapes, cards, limits, choices) = self;
        shapes
            .retain(|shape| shape.iter().map(|&length| usize::from(length)).sum::<usize>() == size);
        let limit = |(counts, least, most): (Vec<u8>, u8, u8)| {
            Some(Limit { counts: counts.try_into().ok()?, allowed: least..=most })
        };
        let choice = |wishes: Vec<Self>| wishes.into_iter().map(|it| it.condition(size)).collect();
        Condition::new(
            HandConstraint { points: least..=most, shapes, cards: hand(cards) },
            limits.into_iter().filter_map(limit).collect(),
            choices.into_iter().map(choice).collect(),
        )
    }
}

/// There is a wish for each seat, and then for each side. `accept` is asked about each deal.
#[pyfunction]
pub fn wished_deals(
    py: Python,
    wishes: [Wish; PARTIES],
    count: usize,
    seed: Option<u64>,
    accept: Option<Py<PyAny>>,
) -> PyResult<Vec<Hands>> {
    let mut deals = Vec::new();
    let mut raised = None;
    let mut take = |hands: [CardSet; PLAYERS]| {
        let bits = hands.map(CardSet::bits);
        let ask =
            |accept: &Py<PyAny>| Python::attach(|py| accept.call1(py, (bits,))?.is_truthy(py));
        match accept.as_ref().map_or(Ok(true), ask) {
            Ok(is_accepted) => deals.extend(is_accepted.then_some(bits)),
            Err(error) => raised = Some(error),
        }
        raised.is_none() && deals.len() < count
    };
    interruptible(py, |stop| {
        let mut party = 0;
        let request = Request::new(wishes.map(|wish| {
            party += 1;
            wish.condition(if party <= PLAYERS { TRICKS } else { 2 * TRICKS })
        }))?;
        match seed {
            _ if count == 0 => Ok(()),
            Some(seed) => request.deal(&mut Rng::new(seed), stop, &mut take),
            None => request.deal(&mut Entropy::new()?, stop, &mut take),
        }
    })?;
    raised.map_or(Ok(deals), Err)
}

/// The points, the lengths from clubs, and whether it is balanced.
type Shown = ((u8, u8), [(u8, u8); 4], bool);

/// The name and the text of each built-in system.
#[pyfunction]
pub fn bidding_systems() -> [(&'static str, &'static str); SYSTEMS.len()] {
    SYSTEMS
}

#[pyfunction]
pub fn check_system(text: &str) -> PyResult<()> {
    System::read(text).map(drop).raise()
}

/// For each call of a legal auction: what it shows, what it asks of partner, and its meaning. Each
/// side's system is a name or a text.
#[pyfunction]
pub fn explain_calls(
    py: Python,
    dealer: usize,
    vulnerable: [bool; 2],
    systems: [String; 2],
    calls: Vec<usize>,
) -> PyResult<Vec<(Shown, &'static str, String)>> {
    let [ours, theirs] = systems.map(|system| System::of(Some(&system)).raise());
    let systems = [ours?, theirs?];
    let mut bidding = Bidding::new(seat(dealer), vulnerable, [&systems[0], &systems[1]]);
    for index in calls {
        if !bidding.course.auction.allows(call(index)?) {
            let refusal = bidding.course.auction.why_not(call(index)?);
            return Err(OptionError::new_err(in_english(py, &refusal.phrase)?));
        }
        bidding.hear(call(index)?);
    }
    let told = bidding.course.meanings.iter().map(|meaning| {
        let promise = meaning.promise;
        let force = match meaning.force {
            Force::None | Force::Takeout => "",
            Force::Invites => "invitational",
            Force::OneRound => "forcing",
            Force::ToGame => "game forcing",
            Force::SignsOff => "sign-off",
        };
        ((promise.hcp(), promise.lengths(), promise.balanced), force, meaning.words())
    });
    Ok(told.collect())
}

/// Whole deals that fit the play and the bidding, as a view of bridge has them.
#[pyfunction]
pub fn bid_worlds(py: Python, view: &View, count: usize, seed: u64) -> PyResult<Vec<Hands>> {
    let mut rng = Rng::new(seed).stream(u64::MAX);
    let belief = AuctionBelief::new(&view.core, &rng).raise()?;
    let mut draw = |stop: Stop| check(stop).map(|()| belief.hands(&mut rng).map(CardSet::bits));
    interruptible(py, |stop| (0..count).map(|_| draw(stop)).collect())
}
