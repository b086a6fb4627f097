//! Cards and calls, weighed by the double-dummy solver on sampled worlds.

use std::time::Instant;

use super::Worlds;
use crate::bridge::bidding::Bidding;
use crate::bridge::solver::{Situation, Solver, USUAL_BYTES};
use crate::bridge::{Call, Contract, PLAYERS, left_of, side_of};
use crate::cards::{Card, CardSet, Rng};
use crate::error::Result;
use crate::game::{Cause, Event, Game, Move, MoveSet, Seat};
use crate::games::tricks::bridge::{Bridge, State, move_of};
use crate::policy::Question;
use crate::search::{Analysis, Trials};
use crate::threads::Stop;

/// A call is a close decision if the system would make it with so many points more or fewer.
const NEAR: [i8; 5] = [0, 1, -1, 2, -2];

/// The trick under way, with no cards in the hands.
pub(super) fn situation(state: &State, contract: Contract, events: &[Event]) -> Situation {
    let on_the_table = |event: &Event| match *event {
        Event::Cards { cause: Cause::Play, cards, .. } => (cards & state.play.trick.cards).first(),
        _ => None,
    };
    Situation {
        hands: [CardSet::EMPTY; PLAYERS],
        strain: contract.bid.strain(),
        leader: state.hand_to_play.plus(PLAYERS - state.play.trick.played(), PLAYERS),
        trick: events.iter().filter_map(on_the_table).collect(),
    }
}

impl Bridge {
    fn score_for(&self, seat: Seat, contract: Contract, tricks: usize) -> f64 {
        let sign = if side_of(seat) == side_of(contract.declarer) { 1 } else { -1 };
        (sign * self.score(contract, tricks)).into()
    }

    pub(super) fn weigh_cards(&self, question: &Question<Self>, stop: Stop) -> Result<Analysis> {
        let (started, &Question { view, seat, search, .. }) = (Instant::now(), question);
        let state = view.now().state;
        // Of cards that do equally well, the rule of thumb's goes first, and then the lowest.
        let (liked, legal) = (self.card_to_play(state), self.playable(state));
        let mut cards: Vec<Card> = legal.into_iter().collect();
        cards.sort_by_key(|&card| (card != liked, card.rank()));
        let moves: Vec<Move> = cards.iter().copied().map(Move::of).collect();
        let Some(contract) = state.contract() else {
            return Ok(Trials::none(started).analysis(&moves, &[]));
        };

        let known = situation(state, contract, view.events());
        let worlds = Worlds::new(state, view.events(), Some(seat), question.rng)?;
        let any =
            Situation { hands: worlds.draw_unplayed(&mut question.rng.clone()), ..known.clone() };
        if question.is_for_choosing
            && cards.iter().all(|&card| any.lowest_equal(card) == any.lowest_equal(liked))
        {
            return Ok(Trials::none(started).analysis(&moves, &[]));
        }
        let (won, declares) = (
            state.declarers_tricks(contract.declarer),
            side_of(seat) == side_of(contract.declarer),
        );
        let trials = search.run(started, question.rng, stop, || {
            let (mut solver, mut guess) = (Solver::new(USUAL_BYTES / search.threads), None);
            let (worlds, known, cards) = (&worlds, &known, &cards);
            move |rng: &mut Rng, stop: Stop| {
                let situation = Situation { hands: worlds.draw_unplayed(rng), ..known.clone() };
                solver.forget();
                let solved = solver.each_card(&situation, guess, stop)?;
                guess = solved.iter().map(|&(_, tricks)| tricks).max();
                let value = |&card: &Card| {
                    let tricks = solved
                        .iter()
                        .find(|(other, _)| *other == card)
                        .map_or(0, |&(_, tricks)| tricks);
                    self.score_for(
                        seat,
                        contract,
                        won + if declares { tricks } else { situation.tricks_left() - tricks },
                    )
                };
                Ok(cards.iter().map(value).collect())
            }
        })?;
        Ok(trials.analysis(&moves, &[]))
    }

    /// Each close call is followed by the system's bidding in every seat, and the contract solved.
    pub(super) fn weigh_calls(&self, question: &Question<Self>, stop: Stop) -> Result<Analysis> {
        let (started, &Question { view, seat, search, .. }) = (Instant::now(), question);
        let state = view.now().state;
        let bidding = Bidding::after(state.opener, state.calls());
        let mut calls: Vec<Call> = Vec::new();
        // A first call describes the hand, and stretching it would mislead partner.
        let has_described =
            state.calls().iter().rev().skip(1).step_by(2).any(|&call| call != Call::PASS);
        for extra in NEAR.into_iter().filter(|&extra| extra == 0 || has_described) {
            let call = bidding.call_for(state.play.hand(seat), extra);
            calls.extend((!calls.contains(&call)).then_some(call));
        }
        let (moves, legal) = (
            calls.iter().copied().map(move_of).collect::<Vec<_>>(),
            self.legal(state, seat).to_vec(),
        );
        if question.is_for_choosing && calls.len() == 1 {
            return Ok(Trials::none(started).analysis(&moves, &legal));
        }
        let worlds = Worlds::new(state, view.events(), Some(seat), question.rng)?;
        let trials = search.run(started, question.rng, stop, || {
            let mut solver = Solver::new(USUAL_BYTES / search.threads);
            let (worlds, bidding, calls) = (&worlds, &bidding, &calls);
            move |rng: &mut Rng, stop: Stop| {
                let hands = worlds.draw(rng);
                solver.forget();
                let value = |&call: &Call| {
                    let mut rest = bidding.clone();
                    rest.hear(call);
                    while !rest.auction.is_over() {
                        rest.hear(rest.call_for(hands[rest.auction.turn.index()], 0));
                    }
                    let Some(contract) = rest.auction.contract else { return Ok(0.0) };
                    let situation =
                        Situation::new(hands, contract.bid.strain(), left_of(contract.declarer));
                    Ok(self.score_for(
                        seat,
                        contract,
                        solver.tricks(&situation, side_of(contract.declarer), None, stop)?,
                    ))
                };
                calls.iter().map(value).collect()
            }
        })?;
        let mut analysis = trials.analysis(&moves, &legal);
        let best = moves.iter().position(|&mv| mv == analysis.moves[0].mv).unwrap_or(0);
        if !trials.clearly_beats(best, 0) {
            analysis.moves.sort_by_key(|verdict| verdict.mv != moves[0]);
        }
        Ok(analysis)
    }
}
