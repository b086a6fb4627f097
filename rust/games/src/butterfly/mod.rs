//! Butterfly: capture from the table with all three cards, and take the box.

mod strategy;

use cardcore::cards::{Card, CardList, CardSet, Rank, deck_of};
use cardcore::error::{Error, Refusal, Result, refusal};
use cardcore::game::{
    Cause, Details, Ending, EventLog, Features, GivenPosition, Layout, Move, MoveBits, MoveName,
    Notation, Outcome, Planes, Rules, Seat, SeatSet, Setup, Sink, Spec, Zone,
};
use serde::Deserialize;
use serde_json::json;

use crate::common::{Dealing, Holdings, listed, not_held};

const SEATS: usize = 4;
const HAND: usize = 3;

/// The most cards in one sum.
const MAX_TAKEN: usize = 3;

/// The highest value that may be made as a sum. Court cards are worth more, so they only match.
const HIGHEST_SUM: usize = 10;

pub const PAY: Move = Move(63);
pub const TAKES: u16 = 64;

/// The cards of each value, from the ace at 1.
static WORTH: [CardSet; 16] = {
    let mut sets = [CardSet::EMPTY; 16];
    let mut value = 1;
    while value <= 13 {
        sets[value] = CardSet::rank(Card::at((value + 11) % 13).rank());
        value += 1;
    }
    sets
};

#[inline(always)]
pub fn value(card: Card) -> usize {
    if card.rank() == Rank::ACE { 1 } else { card.rank().index() + 2 }
}

/// The cards of `table` that belong to some set of at most `most` cards worth `sum` in all.
#[inline(always)]
fn parts_of(sum: usize, most: usize, table: CardSet) -> CardSet {
    let worth = |value: usize| table & WORTH[value % 16];
    let mut parts = worth(sum);
    if sum > HIGHEST_SUM {
        return parts;
    }
    // The values are tried in rising order, with 0 for no card.
    for low in 0..=if most == MAX_TAKEN { sum / 3 } else { 0 } {
        if most > 1 && (low == 0 || !worth(low).is_empty()) {
            for middle in low.max(1)..=(sum - low) / 2 {
                let high = sum - low - middle;
                let cards = worth(low) | worth(middle) | worth(high);
                let is_there = (worth(middle).len() > usize::from(middle == low))
                    & (worth(high).len() > usize::from(high == middle) + usize::from(high == low));
                parts |= std::hint::select_unpredictable(is_there, cards, CardSet::EMPTY);
            }
        }
    }
    parts
}

/// The table cards that a card could take, alone or with others.
#[inline(always)]
pub fn prey_of(card: Card, table: CardSet) -> CardSet {
    parts_of(value(card), MAX_TAKEN, table)
}

#[inline(always)]
pub fn captures(card: Card, table: CardSet) -> bool {
    table.meets(CardSet::rank_of(card)) || !prey_of(card, table).is_empty()
}

#[derive(Clone, Debug, Deserialize)]
pub struct Options {
    players: usize,
    /// What each seat left in the box in earlier deals.
    carried: Option<Vec<u16>>,
    /// Whether a box that no one takes goes on to another deal.
    carry: bool,
}

pub struct Butterfly {
    dealing: Dealing,
    carried: [i32; SEATS],
    carry: bool,
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct State {
    pub held: Holdings<SEATS>,
    /// Without the cards of a capture under way.
    pub table: CardSet,
    /// The card that is capturing, and what it has taken so far.
    pub capture: Option<(Card, CardSet)>,
    paid: [u8; SEATS],
    first: Seat,
    eldest: Seat,
    turn: Option<Seat>,
    winner: Option<Seat>,
}

impl State {
    /// What a capture under way may take next.
    #[inline(always)]
    pub fn next_takes(&self, (card, taken): (Card, CardSet)) -> CardSet {
        parts_of(still_needed(card, taken), MAX_TAKEN - taken.len(), self.table)
    }

    #[inline(always)]
    pub fn captors(&self, seat: Seat) -> CardSet {
        self.held.hand(seat).into_iter().filter(|&card| captures(card, self.table)).collect()
    }
}

#[inline(always)]
fn still_needed(card: Card, taken: CardSet) -> usize {
    value(card) - taken.into_iter().map(value).sum::<usize>()
}

impl Butterfly {
    pub fn new(options: Options) -> Result<Self> {
        let dealing = Dealing::new(deck_of(52)?, options.players, SEATS, Some(HAND), false)?;
        let given = options.carried.unwrap_or_else(|| vec![0; options.players]);
        if given.len() != options.players {
            return Err(Error::Option(format!(
                "carried needs a number for each of the {} seats.",
                options.players
            )));
        }
        let carried = std::array::from_fn(|seat| given.get(seat).map_or(0, |&chips| chips.into()));
        Ok(Self { dealing, carried, carry: options.carry })
    }

    /// The cards that are dealt to the table.
    #[inline(always)]
    fn face_up(&self) -> usize {
        if self.dealing.players == SEATS { 4 } else { 7 }
    }

    #[inline(always)]
    fn in_box(&self, state: &State) -> i32 {
        self.carried.iter().zip(state.paid).map(|(carried, paid)| carried + i32::from(paid)).sum()
    }

    /// Passes the turn to the next seat with cards, dealing more if there is none.
    #[inline(always)]
    fn pass_turn(&self, state: &mut State, seat: Seat, sink: &mut impl Sink) {
        let everyone = SeatSet::all(self.dealing.players);
        state.turn = if !state.held.playing.is_empty() {
            Some(state.held.playing.left_of(seat))
        } else if state.held.stock.len() >= HAND * self.dealing.players {
            for size in 1..=HAND {
                everyone
                    .clockwise_from(state.eldest)
                    .for_each(|seat| state.held.refill(seat, size, sink));
            }
            state.held.playing = everyone;
            Some(state.first)
        } else {
            None
        };
    }
}

impl Rules for Butterfly {
    type State = State;
    type Moves = MoveBits;

    fn spec(&self) -> Spec {
        Spec::new(self.dealing.players, self.dealing.deck, self.dealing.zones())
    }

    #[inline(always)]
    fn begin(&self, layout: &Layout, sink: &mut impl Sink) -> State {
        let mut held: Holdings<SEATS> = self.dealing.open(layout, sink);
        let table =
            (0..self.face_up()).filter_map(|_| held.stock.draw()).map(|(card, _)| card).collect();
        sink.cards(Cause::Deal, Zone::Stock, Zone::Table, table);
        let first = layout.first_or_eldest(self.dealing.players);
        let eldest = held.playing.left_of(layout.dealer);
        let paid = std::array::from_fn(|seat| u8::from(seat < self.dealing.players));
        State { held, table, capture: None, paid, first, eldest, turn: Some(first), winner: None }
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> Option<Seat> {
        state.turn
    }

    #[inline(always)]
    fn legal(&self, state: &State, seat: Seat) -> MoveBits {
        if let Some(capture) = state.capture {
            return MoveBits::new(TAKES, state.next_takes(capture).bits());
        }
        let captors = state.captors(seat);
        MoveBits::from(captors).with_if(captors.is_empty(), PAY)
    }

    #[inline(always)]
    fn play(&self, state: &mut State, seat: Seat, mv: Move, sink: &mut impl Sink) {
        let hand = state.held.hand(seat);
        match state.capture.take() {
            None if mv == PAY => {
                state.held.lose(seat, hand, Cause::Play, Zone::Table, sink);
                state.table |= hand;
                state.paid[seat.index() % SEATS] += hand.len() as u8;
                state.held.playing = state.held.playing.without(seat);
                self.pass_turn(state, seat, sink);
            }
            None => {
                state.held.put_down(seat, mv.card(), sink);
                state.capture = Some((mv.card(), CardSet::EMPTY));
            }
            Some((card, taken)) => {
                let taken = taken.with(mv.card());
                state.table -= taken;
                if still_needed(card, taken) > 0 {
                    state.capture = Some((card, taken));
                    return;
                }
                state.held.clear(taken.with(card), seat, CardSet::EMPTY, sink);
                if hand.is_empty() {
                    state.winner = Some(seat);
                    state.turn = None;
                } else {
                    self.pass_turn(state, seat, sink);
                }
            }
        }
    }

    #[inline(always)]
    fn outcome(&self, state: &State) -> Outcome {
        let mut chips = state.paid.map(|paid| -i32::from(paid));
        match (state.turn, state.winner) {
            (Some(_), _) => return Outcome::so_far(&chips[..self.dealing.players]),
            (None, Some(winner)) => chips[winner.index() % SEATS] += self.in_box(state),
            (None, None) if !self.carry => chips = self.carried,
            (None, None) => {}
        }
        let chips = &chips[..self.dealing.players];
        let is_level = chips.iter().all(|&own| own == chips[0]);
        Outcome {
            ending: Some(if is_level { Ending::Draw } else { Ending::PlayedOut }),
            ..Outcome::of_points(chips)
        }
    }

    /// He pays as if for every card that he could be dealt, and the others share the box.
    fn conceded(&self, state: &State, seat: Seat, _: u8) -> Option<Outcome> {
        let players = self.dealing.players;
        let mut state = *state;
        state.paid[seat.index() % SEATS] = 1 + ((52 - self.face_up()) / players) as u8;
        let in_box = self.in_box(&state);
        let mut chips = state.paid.map(|paid| -i32::from(paid));
        let others = players as i32 - 1;
        // The odd chips go to those on his left.
        for place in 1..=others {
            chips[seat.plus(place as usize, players).index()] += (in_box + others - place) / others;
        }
        Some(Outcome::of_points(&chips[..players]))
    }

    fn cards_in(&self, state: &State, zone: Zone) -> CardList {
        let capture = state.capture.map_or(CardSet::EMPTY, |(card, taken)| taken.with(card));
        state.held.cards_in(zone, state.table | capture)
    }

    #[inline(always)]
    fn put(&self, state: &mut State, zone: Zone, cards: &[Card]) {
        state.held.put(zone, cards);
    }
}

impl Setup for Butterfly {
    fn deal_order(&self, dealer: Seat) -> Vec<Zone> {
        self.dealing.order(dealer)
    }

    fn lay_out(&self, position: &GivenPosition, dealer: Seat) -> Result<Layout> {
        position.require_hands_of(HAND)?;
        self.dealing.lay_out(position, dealer, &|_| false)
    }
}

impl Notation for Butterfly {
    fn vocabulary(&self) -> Vec<MoveName> {
        let take = |card| MoveName::word_and_card(Move::of(card).plus(TAKES), "take", card);
        let takes = self.dealing.deck.into_iter().map(take);
        MoveName::cards(self.dealing.deck)
            .chain([MoveName::word(PAY, "pay")])
            .chain(takes)
            .collect()
    }

    fn why_not(&self, state: &State, seat: Seat, mv: Move) -> Refusal {
        match state.capture {
            None if mv == PAY => refusal!("must_capture.seat", seat),
            None if mv > PAY => refusal!("must_play.seat", seat),
            None if !state.held.hand(seat).contains(mv.card()) => not_held(seat),
            None => refusal!("captures_nothing.card", card = mv.card()),
            Some((card, _)) if mv <= PAY => refusal!("must_take.card", seat, card),
            Some(_) if !state.table.contains(mv.card()) => refusal!("not_on_table"),
            Some((card, _)) => refusal!("does_not_add_up.card", card, target = mv.card()),
        }
    }

    fn phase(&self, state: &State) -> &'static str {
        if state.capture.is_some() { "take" } else { "play" }
    }

    fn details(&self, state: &State, _: &EventLog) -> Details {
        let capture = state
            .capture
            .map(|(card, taken)| json!({"card": card.to_string(), "taken": listed(taken)}));
        let is_emptied = state.turn.is_none() && (state.winner.is_some() || !self.carry);
        vec![
            ("box", json!(if is_emptied { 0 } else { self.in_box(state) })),
            ("paid", json!(state.paid[..self.dealing.players])),
            ("capture", json!(capture)),
        ]
    }
}

impl Features for Butterfly {
    fn features(&self, state: &State, planes: &mut Planes) {
        planes.cards("captor", state.capture.map(|(card, _)| card).into_iter().collect());
        planes.cards("captured", state.capture.map_or(CardSet::EMPTY, |(_, taken)| taken));
        planes.numbers("paid", |seat| state.paid[seat].into());
        planes.numbers("carried", |seat| self.carried[seat]);
    }
}
