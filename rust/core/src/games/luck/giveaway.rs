//! Giveaway and Beggar-my-neighbour: flip in turn, and pay for each honour.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::json;

use super::flipping::{self, FLIP, Flipping, Goal, foresee_cycle};
use crate::cards::{Card, CardList, CardSet, Random, deck_of, read_rank};
use crate::error::{Error, Refusal, Result};
use crate::game::{
    Details, Event, Fact, Game, Layout, Move, MoveBits, MoveName, Origin, Outcome, Planes,
    Position, Sampling, Seat, SeatSet, Sink, Zone, one_at_a_time,
};

#[derive(Clone, Debug, Deserialize)]
pub struct Rules {
    deck: usize,
    decks: usize,
    goal: Goal,
    penalties: BTreeMap<String, u8>,
    /// Whether an honour flipped in payment stops it.
    counter: bool,
    max_moves: usize,
}

pub struct Giveaway {
    rules: Rules,
    deck: CardSet,
    /// By card.
    penalties: [u8; 64],
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct State {
    table: Flipping<2, 128>,
    turn: Seat,
    owed: u8,
}

#[inline(always)]
fn other(seat: Seat) -> Seat {
    seat.plus(1, 2)
}

impl Giveaway {
    pub fn new(rules: Rules) -> Result<Self> {
        if !(1..=2).contains(&rules.decks) {
            return Err(Error::Option("decks must be 1 or 2.".into()));
        }
        let mut penalties = [0; 64];
        for (rank, &cards) in &rules.penalties {
            CardSet::rank(read_rank(rank)?)
                .into_iter()
                .for_each(|card| penalties[card.index()] = cards);
        }
        Ok(Self { deck: deck_of(rules.deck)?, rules, penalties })
    }

    #[inline(always)]
    fn penalty(&self, card: Card) -> u8 {
        self.penalties[card.index() % 64]
    }

    #[inline(always)]
    fn end_if_empty(&self, state: &mut State, seat: Seat) {
        if !state.table.has_cards(seat) {
            let winner = if self.rules.goal == Goal::Shed { seat } else { other(seat) };
            state.table.winners = Some(SeatSet::only(winner));
        }
    }
}

impl Game for Giveaway {
    type State = State;
    type Moves = MoveBits;

    #[inline(always)]
    fn players(&self) -> usize {
        2
    }

    fn deck(&self) -> CardSet {
        self.deck
    }

    fn decks(&self) -> usize {
        self.rules.decks
    }

    fn sampling(&self) -> Sampling {
        Sampling::Unturned
    }

    fn zones(&self) -> Vec<Zone> {
        flipping::zones(self.players())
    }

    fn vocabulary(&self) -> Vec<MoveName> {
        flipping::vocabulary()
    }

    fn deal_order(&self, dealer: Seat) -> Vec<Zone> {
        let mut seats: Vec<Seat> = one_at_a_time(self.cards().len(), 2, dealer).collect();
        if self.decks() == 2 {
            seats.sort_by_key(|&seat| seat == dealer);
        }
        seats.into_iter().map(Zone::Pile).collect()
    }

    #[inline(always)]
    fn settle(&self, layout: &mut Layout, rng: &mut impl Random) {
        if self.decks() == 2 {
            for pile in layout.cards_mut().chunks_mut(self.deck.len()) {
                pile.iter_mut().zip(self.deck).for_each(|(place, card)| *place = card);
                rng.shuffle(pile);
            }
        }
    }

    #[inline(always)]
    fn stands(&self, layout: &Layout) -> bool {
        self.decks() == 1 || layout.zones().all(|(_, pile)| CardSet::from(pile) == self.deck)
    }

    fn lay_out(&self, position: &Position, dealer: Seat) -> Result<Layout> {
        flipping::lay_out(self, position, dealer)
    }

    #[inline(always)]
    fn begin(&self, layout: &Layout, sink: &mut impl Sink) -> State {
        if self.decks() == 2 && layout.origin == Origin::Shuffle {
            Seat::all(2)
                .for_each(|seat| sink.record(Event::Known(Zone::Pile(seat), Fact::WholeDeck)));
        }
        let turn = layout.first.unwrap_or_default();
        let mut state = State { table: Flipping::new(layout, turn), turn, owed: 0 };
        self.end_if_empty(&mut state, turn);
        foresee_cycle(
            self,
            &mut state,
            self.rules.max_moves,
            |state| &mut state.table,
            |card| self.penalty(card),
        );
        state
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> Option<Seat> {
        state.table.winners.is_none().then_some(state.turn)
    }

    #[inline(always)]
    fn legal(&self, _: &State, _: Seat) -> MoveBits {
        MoveBits::only(FLIP)
    }

    fn why_not(&self, _: &State, _: Seat, _: Move) -> Refusal {
        Refusal::new("unknown_move", "The only move is flip.")
    }

    #[inline(always)]
    fn play(&self, state: &mut State, seat: Seat, _: Move, sink: &mut impl Sink) {
        let penalty = self.penalty(state.table.flip(seat, sink));
        if state.owed == 0 || self.rules.counter && penalty > 0 {
            (state.owed, state.turn) = (penalty, other(seat));
        } else {
            state.owed -= 1;
            if state.owed == 0 {
                state.turn = other(seat);
                state.table.collect(state.turn, sink);
                self.end_if_empty(state, seat);
            }
        }
        self.end_if_empty(state, state.turn);
    }

    #[inline(always)]
    fn outcome(&self, state: &State) -> Outcome {
        state.table.outcome(self.players())
    }

    fn cards_in(&self, state: &State, zone: Zone) -> CardList {
        state.table.cards_in(zone)
    }

    #[inline(always)]
    fn put(&self, state: &mut State, zone: Zone, cards: &[Card]) {
        state.table.put(zone, cards);
    }

    fn phase(&self, state: &State) -> &'static str {
        if state.owed == 0 { "flip" } else { "pay" }
    }

    fn details(&self, state: &State, _: &[Event]) -> Details {
        vec![("owed", json!(state.owed))]
    }

    fn features(&self, state: &State, planes: &mut Planes) {
        planes.number("owed", state.owed.into());
    }
}
