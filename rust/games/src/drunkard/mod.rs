//! Drunkard: everyone flips, and the highest rank takes the trick.

use cardcore::cards::{Card, CardList, CardSet, Rank, Rng, deck_of};
use cardcore::error::{Error, Refusal, Result, refusal};
use cardcore::game::{
    Details, EventLog, Features, GivenPosition, Layout, Move, MoveBits, MoveName, MoveSet,
    Notation, Outcome, Planes, Rules, Sampling, Seat, SeatSet, Setup, Sink, Spec, Zone,
    one_at_a_time,
};
use cardcore_search::{Heuristic, Strategy, Tuning};
use serde::Deserialize;
use serde_json::json;

use crate::common::flipping::{FLIP, Flipping, Goal, foresee_cycle};
use crate::common::{SEATS, check_players, flipping, go_out, out};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Ties {
    Again,
    Standing,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Options {
    players: usize,
    deck: usize,
    goal: Goal,
    ties: Ties,
    low_beats_ace: bool,
    max_moves: usize,
}

pub struct Drunkard {
    options: Options,
    deck: CardSet,
    /// The cards that beat an ace.
    ace_beaters: CardSet,
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct State {
    table: Flipping<SEATS, 64>,
    /// Each seat's last card.
    flipped: [Card; SEATS],
    /// Of those, the ones that are being compared.
    compared: CardSet,
    /// The seats whose cards they are, or will be.
    contest: SeatSet,
    to_flip: SeatSet,
    playing: SeatSet,
    is_tie: bool,
}

impl State {
    #[inline(always)]
    fn card_of(&self, seat: Seat) -> Card {
        self.flipped[seat.index() % SEATS]
    }

    #[inline(always)]
    fn with_cards(&self, seats: SeatSet) -> SeatSet {
        seats.iter().fold(seats, |able, seat| able.without_if(!self.table.has_cards(seat), seat))
    }
}

impl Drunkard {
    pub fn new(options: Options) -> Result<Self> {
        let deck = deck_of(options.deck)? - CardSet::JOKERS;
        check_players(options.players, deck, SEATS)?;
        let ace_beaters = if options.low_beats_ace { deck.lowest_rank() } else { CardSet::EMPTY };
        Ok(Self { options, deck, ace_beaters })
    }

    /// Once all in the contest have flipped: the trick is won, or some flip again.
    #[inline(always)]
    fn judge(&self, state: &mut State, sink: &mut impl Sink) {
        let highest = state.compared.highest_rank();
        let has_ace = highest.meets(CardSet::rank(Rank::ACE));
        let best = if has_ace {
            (state.compared & self.ace_beaters).or_if_empty(highest)
        } else {
            highest
        };
        let seats = state.contest;
        let tied = seats
            .iter()
            .fold(seats, |tied, seat| tied.without_if(!best.contains(state.card_of(seat)), seat));
        let earliest = tied.first_from(state.table.leader);
        if !has_ace && tied.len() > 1 {
            let stands = self.options.ties == Ties::Standing;
            let able = state.with_cards(tied.without_if(stands, earliest));
            if !able.is_empty() {
                state.to_flip = able;
                state.contest = able;
                state.compared = CardSet::EMPTY;
                state.is_tie = true;
                if stands {
                    state.contest = able.with(earliest);
                    state.compared = CardSet::only(state.card_of(earliest));
                }
                return;
            }
        }
        state.table.collect(earliest, sink);
        let emptied = state.playing - state.with_cards(state.playing);
        if self.options.goal == Goal::Shed && !emptied.is_empty() {
            state.table.winners = Some(emptied);
        } else {
            emptied.iter().for_each(|seat| go_out(&mut state.playing, seat, sink));
            if state.playing.len() == 1 {
                state.table.winners = Some(state.playing);
            }
        }
        state.to_flip = state.playing;
        state.contest = state.playing;
        state.compared = CardSet::EMPTY;
        state.is_tie = false;
    }
}

impl Rules for Drunkard {
    type State = State;
    type Moves = MoveBits;

    fn spec(&self) -> Spec {
        Spec {
            sampling: Sampling::ShuffleUnseen,
            foresees: true,
            ..Spec::new(self.options.players, self.deck, flipping::zones(self.options.players))
        }
    }

    #[inline(always)]
    fn begin(&self, layout: &Layout, _: &mut impl Sink) -> State {
        let everyone = SeatSet::all(self.options.players);
        let mut state = State {
            table: Flipping::new(layout, layout.first.unwrap_or(layout.dealer)),
            flipped: [Card::BLACK_JOKER; SEATS],
            compared: CardSet::EMPTY,
            contest: everyone,
            to_flip: everyone,
            playing: everyone,
            is_tie: false,
        };
        foresee_cycle(
            self,
            &mut state,
            self.options.max_moves,
            |state| &mut state.table,
            |card| card.rank().index() as u8,
        );
        state
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> Option<Seat> {
        state.table.winners.is_none().then(|| state.to_flip.first_from(state.table.leader))
    }

    #[inline(always)]
    fn legal(&self, _: &State, _: Seat) -> MoveBits {
        MoveBits::only(FLIP)
    }

    #[inline(always)]
    fn play(&self, state: &mut State, seat: Seat, _: Move, sink: &mut impl Sink) {
        let card = state.table.flip(seat, sink);
        state.flipped[seat.index() % SEATS] = card;
        state.compared = state.compared.with(card);
        state.to_flip = state.to_flip.without(seat);
        if state.to_flip.is_empty() {
            self.judge(state, sink);
        }
    }

    #[inline(always)]
    fn outcome(&self, state: &State) -> Outcome {
        state.table.outcome(self.options.players)
    }

    fn cards_in(&self, state: &State, zone: Zone) -> CardList {
        state.table.cards_in(zone)
    }

    #[inline(always)]
    fn put(&self, state: &mut State, zone: Zone, cards: &[Card]) {
        state.table.put(zone, cards);
    }
}

impl Setup for Drunkard {
    fn deal_order(&self, dealer: Seat) -> Vec<Zone> {
        let dealt = self.deck.len() / self.options.players * self.options.players;
        let mut order: Vec<Zone> =
            one_at_a_time(dealt, self.options.players, dealer).map(Zone::Pile).collect();
        order.resize(self.deck.len(), Zone::Stock);
        order
    }

    fn lay_out(&self, position: &GivenPosition, dealer: Seat) -> Result<Layout> {
        let layout = flipping::lay_out(&self.spec(), position, dealer)?;
        match position.hands.iter().position(Vec::is_empty) {
            Some(seat) => {
                Err(Error::Option(format!("Every seat needs a card, and seat {seat} has none.")))
            }
            None => Ok(layout),
        }
    }
}

impl Notation for Drunkard {
    fn vocabulary(&self) -> Vec<MoveName> {
        flipping::vocabulary()
    }

    fn why_not(&self, _: &State, _: Seat, _: Move) -> Refusal {
        refusal!("unknown_move.flip")
    }

    fn phase(&self, state: &State) -> &'static str {
        if state.is_tie { "tie" } else { "flip" }
    }

    fn details(&self, state: &State, _: &EventLog) -> Details {
        let seats = (state.contest - state.to_flip).clockwise_from(state.table.leader);
        let contest =
            seats.map(|seat| json!({"seat": seat, "card": state.card_of(seat).to_string()}));
        vec![("contest", contest.collect()), out(state.playing, self.options.players)]
    }
}

impl Features for Drunkard {
    fn features(&self, state: &State, planes: &mut Planes) {
        planes.seats("playing", state.playing);
        planes.cards("compared", state.compared);
        planes.seats("to_flip", state.to_flip);
    }
}

impl Heuristic for Drunkard {
    fn suggest(&self, state: &State, seat: Seat, _: &mut Rng) -> Move {
        self.legal(state, seat).first()
    }

    fn is_blind(&self, _: &State) -> bool {
        true
    }
}

impl Strategy for Drunkard {
    fn tuning(&self) -> Tuning {
        Tuning::WIN_OR_LOSE
    }
}
