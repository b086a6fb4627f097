//! Chooses a card by PIMC: each sampled deal is solved double dummy.

use std::time::Instant;

use cardcore::cards::{Card, CardSet, Rng};
use cardcore::error::{Error, Result};
use cardcore::game::{Cause, Event, Game, Move};
use cardcore::sort::insertion_sort;
use cardcore::threads::Stop;
use cardcore_search::pimc::{self, Trials};
use cardcore_search::{Analysis, Evaluator, Limits, SearchRequest, World};

use super::AuctionBelief;
use super::lookahead::{Line, Lookahead};
use super::stakes::Stakes;
use crate::rules::{Bridge, State};
use crate::solver::{DEFAULT_BYTES, Situation, Solver};
use crate::{Contract, PLAYERS, side_of};

/// A defender keeps to the agreements after the opening lead, unless that costs more than this.
const COSTS_NOTHING: f64 = 0.05;

/// Declarer looks ahead with this many tricks left or fewer, and for this many tricks.
const LOOKS_FROM: usize = 9;
const LOOKS_FOR: usize = 3;

/// He does so for up to so many cards, within this gain of the best, in so many deals.
const CLOSE_CARDS: usize = 4;
const CLOSE: f64 = 3.0;
const LOOKAHEAD_DEALS: std::ops::RangeInclusive<usize> = 16..=100;

/// It is given up after so many polls of `stop`, about a third of a second.
const LOOKAHEAD_CHECKS: usize = 80;

/// The solver's form of a state. The events tell the order of the cards on the table.
pub(super) fn situation(state: &State, contract: Contract, events: &[Event]) -> Situation {
    let on_the_table = |event: &Event| match *event {
        Event::Cards { cause: Cause::Play, cards, .. } => (cards & state.play.trick.cards).first(),
        _ => None,
    };
    let leader = state.hand_to_play.plus(PLAYERS - state.play.trick.played(), PLAYERS);
    let mut situation = Situation::new(state.play.hands, contract.bid.strain(), leader);
    for (place, card) in events.iter().filter_map(on_the_table).enumerate() {
        situation.hands[leader.plus(place, PLAYERS).index()] |= CardSet::only(card);
        situation.trick.push(card);
    }
    situation
}

impl Bridge {
    pub(super) fn search_cards(
        &self,
        request: &SearchRequest,
        contract: Contract,
        stop: Stop,
    ) -> Result<Analysis> {
        let state = Self::state(&*request.position().board);
        let hand = state.play.hand(state.hand_to_play);
        // Of cards that do equally well, the rule of thumb's goes first, and then the lowest.
        let suggested = self.card_to_play(state);
        let mut cards: Vec<Card> = request.choices().into_iter().map(Move::card).collect();
        insertion_sort(&mut cards, |&card| (card != suggested, card.rank()));
        let moves: Vec<Move> = cards.iter().copied().map(Move::of).collect();
        // Which cards are equals does not depend on where the hidden ones lie.
        let any = situation(state, contract, request.view.events());
        let are_equals = |one: Card, other: Card| any.lowest_equal(one) == any.lowest_equal(other);
        let occasion = self.occasion(state);
        if request.is_for_choosing && cards.iter().all(|&card| are_equals(card, cards[0])) {
            let agreed = occasion.map(|it| Move::of(it.agreed(hand, cards[0])));
            let chosen = agreed.filter(|&mv| request.allows(mv)).unwrap_or(moves[0]);
            return Ok(Trials::default().analysis(request, &[chosen], &[0.0]));
        }
        let looks_ahead = occasion.is_none() && any.tricks_left() <= LOOKS_FROM;
        let time = request.limits.time.map(|time| if looks_ahead { time / 2 } else { time });
        let hurried = SearchRequest { limits: Limits { time, ..request.limits }, ..*request };
        let belief = AuctionBelief::new(request.view, request.rng)?;
        let evaluator = || Box::new(DoubleDummy::new(request, contract)) as _;
        let trials = pimc::search(&hurried, &moves, &&belief, &evaluator, stop)?;

        // A deal's values are declarer's tricks after each card. The other table is taken to find
        // the best card.
        let stakes = Stakes::new(self, request);
        let points = |tricks: f64| stakes.points(Some((contract, tricks as usize)));
        let best_points =
            |values: &[f64]| values.iter().map(|&it| points(it)).fold(f64::MIN, f64::max);
        let worth = |values: &[f64], tricks: f64| stakes.gain(points(tricks) - best_points(values));
        let merit = |place: usize| trials.mean_and_error(|values| worth(values, values[place])).0;
        let mut order: Vec<_> = (0..cards.len()).map(|place| (merit(place), place)).collect();
        insertion_sort(&mut order, |&(merit, _)| -merit);
        let best = order[0].0;
        let mut first = 0;
        if let Some(occasion) = occasion {
            let place_of = |card: Card| order.iter().position(|&(_, place)| cards[place] == card);
            let is_free =
                |&place: &usize| state.dummy.is_none() || order[place].0 >= best - COSTS_NOTHING;
            let agreed = |&(_, place): &(f64, usize)| place_of(occasion.agreed(hand, cards[place]));
            // On the opening lead the suits are compared by their agreed cards.
            let weighed = if state.dummy.is_none() { &order[..] } else { &order[..1] };
            first = weighed.iter().filter_map(agreed).filter(is_free).min().unwrap_or(0);
        } else if looks_ahead && trials.len() >= *LOOKAHEAD_DEALS.start() {
            let mut close: Vec<usize> = Vec::new();
            for (rank, &(merit, place)) in order.iter().enumerate() {
                let is_new = close.iter().all(|&it| !are_equals(cards[order[it].1], cards[place]));
                close.extend((is_new && merit >= best - CLOSE).then_some(rank));
            }
            close.truncate(CLOSE_CARDS);
            let worlds = trials.worlds(request, &&belief, *LOOKAHEAD_DEALS.end());
            let worth = |world: usize, tricks: usize| worth(worlds[world].1, tricks as f64);
            let lines = |place: usize| {
                let line = |(world, (board, tricks)): (usize, &(Box<dyn World>, &[f64]))| Line {
                    world,
                    situation: situation(Self::state(&**board), contract, request.view.events()),
                    won: state.declarers_tricks(contract.declarer),
                    tricks: tricks[place] as usize,
                };
                (cards[place], worlds.iter().enumerate().map(line).collect())
            };
            let starts = close.iter().map(|&rank| lines(order[rank].1)).collect();
            first = close[best_without_fusion(request, starts, &worth, stop)?];
        }
        order[..=first].rotate_right(1);
        let value = |place: usize| trials.mean_and_error(|values| points(values[place])).0;
        let (moves, values): (Vec<_>, Vec<_>) =
            order.iter().map(|&(_, place)| (moves[place], value(place))).unzip();
        Ok(trials.analysis(request, &moves, &values))
    }
}

/// The place of the card that does best by [`Lookahead`], of those that there is time for.
fn best_without_fusion(
    request: &SearchRequest,
    starts: Vec<(Card, Vec<Line>)>,
    worth: &dyn Fn(usize, usize) -> f64,
    stop: Stop,
) -> Result<usize> {
    let mut best = (f64::MIN, 0);
    if starts.len() == 1 {
        return Ok(0);
    }
    let deadline = request.deadline(1.0);
    let mut checks = 0;
    let mut is_stopped = false;
    let mut must_end = || {
        is_stopped = is_stopped || stop();
        checks += 1;
        is_stopped || checks > LOOKAHEAD_CHECKS || deadline.is_some_and(|end| Instant::now() >= end)
    };
    let mut lookahead = Lookahead {
        solver: &mut Solver::new(DEFAULT_BYTES),
        declaring: side_of(request.seat),
        worth,
        horizon: starts[0].1[0].situation.tricks_left().saturating_sub(LOOKS_FOR).max(1),
        stop: &mut must_end,
    };
    for (place, (card, lines)) in starts.into_iter().enumerate() {
        match lookahead.worth_of(card, lines) {
            Ok(total) if total > best.0 => best = (total, place),
            Ok(_) => {}
            Err(_) => break,
        }
    }
    if is_stopped { Err(Error::Interrupted) } else { Ok(best.1) }
}

pub(super) struct DoubleDummy<'a> {
    request: &'a SearchRequest<'a>,
    contract: Contract,
    solver: Solver,
    /// The tricks of the last world, which are a good first guess for the next.
    guess: Option<usize>,
}

impl<'a> DoubleDummy<'a> {
    pub fn new(request: &'a SearchRequest<'a>, contract: Contract) -> Self {
        let solver = Solver::new(DEFAULT_BYTES / request.limits.threads);
        Self { request, contract, solver, guess: None }
    }
}

impl Evaluator for DoubleDummy<'_> {
    /// Declarer's tricks in all, after each card.
    fn evaluate(
        &mut self,
        world: &dyn World,
        moves: &[Move],
        _: &mut Rng,
        stop: Stop,
    ) -> Result<Vec<f64>> {
        let state = Bridge::state(world);
        let declarer = self.contract.declarer;
        let situation = situation(state, self.contract, self.request.view.events());
        self.solver.clear();
        let solved = self.solver.each_card(&situation, self.guess, stop)?;
        self.guess = solved.iter().map(|&(_, tricks)| tricks).max();
        let declares = side_of(self.request.seat) == side_of(declarer);
        let tricks = |mv: &Move| {
            let ours = solved.iter().find(|(card, _)| *card == mv.card()).map_or(0, |it| it.1);
            let to_come = if declares { ours } else { situation.tricks_left() - ours };
            (state.declarers_tricks(declarer) + to_come) as f64
        };
        Ok(moves.iter().map(tricks).collect())
    }
}
