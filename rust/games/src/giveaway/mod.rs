//! Giveaway and Beggar-my-neighbour: flip in turn, and pay for each honour.

use std::collections::BTreeMap;

use cardcore::cards::{AnyRandom, Card, CardList, CardSet, Random, Rng, deck_of, read_rank};
use cardcore::error::{Error, Refusal, Result, refusal};
use cardcore::game::{
    Details, Event, EventLog, Fact, Features, GivenPosition, Layout, Move, MoveBits, MoveName,
    MoveSet, Notation, Origin, Outcome, Planes, Rules, Sampling, Seat, SeatSet, Setup, Sink, Spec,
    Zone, one_at_a_time,
};
use cardcore::sort::insertion_sort;
use cardcore_search::{Heuristic, Strategy, Tuning};
use serde::Deserialize;
use serde_json::json;

use crate::common::flipping;
use crate::common::flipping::{FLIP, Flipping, Goal, foresee_cycle};

#[derive(Clone, Debug, Deserialize)]
pub struct Options {
    deck: usize,
    decks: usize,
    goal: Goal,
    penalties: BTreeMap<String, u8>,
    /// Whether an honour flipped in payment stops it.
    counter: bool,
    max_moves: usize,
}

pub struct Giveaway {
    options: Options,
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
    pub fn new(options: Options) -> Result<Self> {
        if !(1..=2).contains(&options.decks) {
            return Err(Error::Option("decks must be 1 or 2.".into()));
        }
        let mut penalties = [0; 64];
        for (rank, &cards) in &options.penalties {
            CardSet::rank(read_rank(rank)?)
                .into_iter()
                .for_each(|card| penalties[card.index()] = cards);
        }
        Ok(Self { deck: deck_of(options.deck)?, options, penalties })
    }

    #[inline(always)]
    fn penalty(&self, card: Card) -> u8 {
        self.penalties[card.index() % 64]
    }

    #[inline(always)]
    fn end_if_empty(&self, state: &mut State, seat: Seat) {
        if !state.table.has_cards(seat) {
            let winner = if self.options.goal == Goal::Shed { seat } else { other(seat) };
            state.table.winners = Some(SeatSet::only(winner));
        }
    }
}

impl Rules for Giveaway {
    type State = State;
    type Moves = MoveBits;

    fn spec(&self) -> Spec {
        Spec {
            sampling: Sampling::ShuffleUnseen,
            foresees: true,
            ..Spec::new(2, self.deck, flipping::zones(2)).with_decks(self.options.decks)
        }
    }

    #[inline(always)]
    fn begin(&self, layout: &Layout, sink: &mut impl Sink) -> State {
        if self.options.decks == 2 && layout.origin == Origin::Shuffle {
            Seat::all(2)
                .for_each(|seat| sink.record(Event::Known(Zone::Pile(seat), Fact::WholeDeck)));
        }
        let turn = layout.first.unwrap_or_default();
        let mut state = State { table: Flipping::new(layout, turn), turn, owed: 0 };
        self.end_if_empty(&mut state, turn);
        foresee_cycle(
            self,
            &mut state,
            self.options.max_moves,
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

    #[inline(always)]
    fn play(&self, state: &mut State, seat: Seat, _: Move, sink: &mut impl Sink) {
        let penalty = self.penalty(state.table.flip(seat, sink));
        if state.owed == 0 || self.options.counter && penalty > 0 {
            state.owed = penalty;
            state.turn = other(seat);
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
        state.table.outcome(2)
    }

    fn cards_in(&self, state: &State, zone: Zone) -> CardList {
        state.table.cards_in(zone)
    }

    #[inline(always)]
    fn put(&self, state: &mut State, zone: Zone, cards: &[Card]) {
        state.table.put(zone, cards);
    }
}

impl Setup for Giveaway {
    fn deal_order(&self, dealer: Seat) -> Vec<Zone> {
        let mut seats: Vec<Seat> = one_at_a_time(self.spec().cards.len(), 2, dealer).collect();
        if self.options.decks == 2 {
            insertion_sort(&mut seats, |&seat| seat == dealer);
        }
        seats.into_iter().map(Zone::Pile).collect()
    }

    fn fix_shuffle(&self, layout: &mut Layout, rng: &mut AnyRandom) {
        if self.options.decks == 2 {
            for pile in layout.cards_mut().chunks_mut(self.deck.len()) {
                pile.iter_mut().zip(self.deck).for_each(|(place, card)| *place = card);
                rng.shuffle(pile);
            }
        }
    }

    fn accepts_deal(&self, layout: &Layout) -> bool {
        self.options.decks == 1 || layout.zones().all(|(_, pile)| CardSet::from(pile) == self.deck)
    }

    fn lay_out(&self, position: &GivenPosition, dealer: Seat) -> Result<Layout> {
        flipping::lay_out(&self.spec(), position, dealer)
    }
}

impl Notation for Giveaway {
    fn vocabulary(&self) -> Vec<MoveName> {
        flipping::vocabulary()
    }

    fn why_not(&self, _: &State, _: Seat, _: Move) -> Refusal {
        refusal!("unknown_move.flip")
    }

    fn phase(&self, state: &State) -> &'static str {
        if state.owed == 0 { "flip" } else { "pay" }
    }

    fn details(&self, state: &State, _: &EventLog) -> Details {
        vec![("owed", json!(state.owed))]
    }
}

impl Features for Giveaway {
    fn features(&self, state: &State, planes: &mut Planes) {
        planes.number("owed", state.owed.into());
    }
}

impl Heuristic for Giveaway {
    fn suggest(&self, state: &State, seat: Seat, _: &mut Rng) -> Move {
        self.legal(state, seat).first()
    }

    fn is_blind(&self, _: &State) -> bool {
        true
    }
}

impl Strategy for Giveaway {
    fn tuning(&self) -> Tuning {
        Tuning::WIN_OR_LOSE
    }
}
