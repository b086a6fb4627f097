//! The rules of bridge that scoring and files need. Seats, strains, calls and cards cross as their
//! indices, and a hand as a bit mask.

use cardcore::cards::{Card, CardSet};
use cardcore::game::Seat;
use cardcore_bridge::record::Replay;
use cardcore_bridge::scoring::Points;
use cardcore_bridge::{Auction, Bid, Call, Contract, PLAYERS, Risk, Strain, TRICKS, scoring};
use pyo3::prelude::*;

use crate::errors::{OptionError, in_english};

/// A level, a strain, and 0, 1 or 2 for undoubled, doubled or redoubled.
pub type Terms = (usize, usize, usize);

/// A contract and its declarer.
type Declared = (Terms, usize);

/// The place of a call or card that is wrong, and why.
type Fault = Option<(usize, String)>;

fn out_of_range() -> PyErr {
    OptionError::new_err("A bridge term is out of range.")
}

pub fn seat(index: usize) -> Seat {
    Seat::at(index % PLAYERS)
}

pub fn strain(index: usize) -> PyResult<Strain> {
    Strain::all().nth(index).ok_or_else(out_of_range)
}

pub fn card(index: usize) -> PyResult<Card> {
    (index < PLAYERS * TRICKS).then(|| Card::at(index)).ok_or_else(out_of_range)
}

pub fn hand(bits: u64) -> CardSet {
    CardSet::from(bits) - CardSet::JOKERS
}

pub fn call(index: usize) -> PyResult<Call> {
    Call::all().nth(index).ok_or_else(out_of_range)
}

pub fn terms(Contract { bid, risk, .. }: Contract) -> Terms {
    (bid.level(), bid.strain().index(), risk as usize)
}

fn bid_and_risk((level, index, risk): Terms, tricks: usize) -> PyResult<(Bid, Risk)> {
    let risk = Risk::ALL.get(risk).copied().filter(|_| tricks <= TRICKS);
    Bid::new(level, strain(index)?).zip(risk).ok_or_else(out_of_range)
}

#[pyfunction]
pub fn read_call(text: &str) -> Option<(usize, String)> {
    Call::read(text).map(|call| (call.index(), call.to_string()))
}

#[pyfunction]
pub fn read_strain(text: &str) -> Option<usize> {
    Strain::read(text).map(Strain::index)
}

#[pyfunction]
pub fn read_contract(text: &str) -> Option<Terms> {
    Contract::read(text, seat(0)).map(terms)
}

#[pyfunction]
pub fn duplicate_score(contract: Terms, tricks: usize, vulnerable: bool) -> PyResult<i32> {
    let (bid, risk) = bid_and_risk(contract, tricks)?;
    Ok(scoring::duplicate(bid, risk, tricks, vulnerable))
}

#[pyfunction]
pub fn imps(difference: i32) -> i32 {
    scoring::imps(difference)
}

/// The points for the contract, overtricks, the insult and a slam; and the defenders' penalty.
#[pyfunction]
pub fn rubber_points(contract: Terms, tricks: usize, vulnerable: bool) -> PyResult<[i32; 5]> {
    let (bid, risk) = bid_and_risk(contract, tricks)?;
    let Points { contract, overtricks, insult, slam, penalty } =
        Points::of(bid, risk, tricks, vulnerable);
    Ok([contract, overtricks, insult, slam, penalty])
}

#[pyfunction]
pub fn game_bonus(vulnerable: bool) -> i32 {
    scoring::game_bonus(vulnerable)
}

#[pyfunction]
pub fn honours(cards: u64, trumps: usize) -> PyResult<i32> {
    Ok(scoring::honours(hand(cards), strain(trumps)?))
}

/// Whether the auction is over, its contract and declarer so far, and its first fault.
#[pyfunction]
pub fn check_auction(
    py: Python,
    dealer: usize,
    calls: Vec<usize>,
) -> PyResult<(bool, Option<Declared>, Fault)> {
    let mut auction = Auction::new(seat(dealer));
    let mut fault = None;
    for (place, index) in calls.into_iter().enumerate() {
        if !auction.allows(call(index)?) {
            fault = Some((place, in_english(py, &auction.why_not(call(index)?).phrase)?));
            break;
        }
        auction.make(call(index)?);
    }
    let contract = auction.contract.map(|contract| (terms(contract), contract.declarer.index()));
    Ok((auction.is_over(), contract, fault))
}

/// The places in `cards` in the order played, up to the first that is unknown; the tricks of the
/// leader's side; and the first fault. With `in_columns`, each four cards are by seat, from the
/// opening leader's.
#[pyfunction]
pub fn check_play(
    hands: [Option<u64>; PLAYERS],
    trumps: usize,
    leader: usize,
    cards: Vec<Option<usize>>,
    in_columns: bool,
) -> PyResult<(Vec<usize>, usize, Fault)> {
    let mut replay = Replay::new(hands.map(|bits| bits.map(hand)), strain(trumps)?, seat(leader));
    let mut order = Vec::new();
    let mut fault = None;
    loop {
        let column = (replay.turn.index() + PLAYERS - leader % PLAYERS) % PLAYERS;
        let place = if in_columns { order.len() / PLAYERS * PLAYERS + column } else { order.len() };
        let Some(index) = cards.get(place).copied().flatten() else { break };
        if let Err(why) = replay.play(card(index)?) {
            fault = Some((place, why));
            break;
        }
        order.push(place);
    }
    Ok((order, replay.tricks[leader % 2], fault))
}

/// For each card of a sound play, how many places its player sits to the left of the opening leader.
#[pyfunction]
pub fn seats_of_play(trumps: usize, cards: Vec<usize>) -> PyResult<Vec<usize>> {
    let mut replay = Replay::new([None; PLAYERS], strain(trumps)?, seat(0));
    let player = |index| {
        let turn = replay.turn.index();
        replay.play(card(index)?).map(|()| turn).map_err(OptionError::new_err)
    };
    cards.into_iter().map(player).collect()
}
