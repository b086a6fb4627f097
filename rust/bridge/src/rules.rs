//! Bridge: the auction, and the play with dummy on the table.

use std::sync::Arc;

use cardcore::cards::{Card, CardList, CardSet, Suit};
use cardcore::error::{Error, Refusal, Result, quoted, refusal};
use cardcore::game::{
    Cause, Details, Event, EventLog, Features, GivenPosition, Layout, Move, MoveBits, MoveName,
    Notation, Outcome, Planes, Rules, Seat, Setup, Sink, Spec, Zone, one_at_a_time,
};
use cardcore::tricks::{Duty, Follow, Play, Ranking, Rankings, check_even, lay_out_rest};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::bidding::System;
use crate::{Auction, Bid, Call, Contract, PLAYERS, TRICKS, left_of, partner_of, scoring, side_of};

const CALLS: u16 = 64;

#[inline(always)]
pub fn move_of(call: Call) -> Move {
    Move(CALLS + call.index() as u16)
}

#[inline(always)]
pub fn call_of(mv: Move) -> Option<Call> {
    mv.0.checked_sub(CALLS).map(|index| Call::at(index.into()))
}

/// What may vary from board to board, apart from the cards and the dealer.
#[derive(Clone, Debug, Deserialize)]
pub struct Options {
    /// By side.
    vulnerable_sides: [bool; 2],
    /// With a contract, there is no auction.
    contract: Option<String>,
    declarer_seat: i64,
    /// By side, the name or the text of its bidding system.
    #[serde(default)]
    systems: [Option<String>; 2],
    #[serde(default)]
    played_for: PlayedFor,
}

/// What the bots try to win.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PlayedFor {
    #[default]
    Imps,
    Matchpoints,
    Points,
}

pub struct Bridge {
    pub vulnerable: [bool; 2],
    pub systems: [Arc<System>; 2],
    pub played_for: PlayedFor,
    contract: Option<Contract>,
    rankings: Rankings,
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct State {
    pub play: Play<PLAYERS>,
    pub auction: Auction,
    calls: [Call; Auction::LONGEST],
    calls_made: u16,
    /// Who made the first call.
    pub opener: Seat,
    /// Dummy's seat, once his hand is on the table.
    pub dummy: Option<Seat>,
    /// The hand that plays next, which may be dummy's.
    pub hand_to_play: Seat,
    /// The contract's trumps, copied here for speed.
    trump: Option<Suit>,
    /// The seat that chooses the next move.
    turn: Option<Seat>,
}

impl State {
    #[inline(always)]
    pub fn calls(&self) -> &[Call] {
        &self.calls[..self.calls_made.into()]
    }

    /// The final contract; `None` during the auction, or after a pass-out.
    #[inline(always)]
    pub fn contract(&self) -> Option<Contract> {
        self.auction.contract.filter(|_| self.auction.is_over())
    }

    /// In an ending, the tricks that were gone before it began are counted too.
    #[inline(always)]
    pub fn declarers_tricks(&self, declarer: Seat) -> usize {
        let won = |seat: Seat| usize::from(self.play.tricks[seat.index() % PLAYERS]);
        won(declarer) + won(partner_of(declarer)) + self.play.aside.len() / PLAYERS
    }

    /// The trick on the table is one of them.
    pub fn tricks_left(&self) -> usize {
        self.play.hand(self.hand_to_play).len()
    }

    #[inline(always)]
    fn zone_of(&self, seat: Seat) -> Zone {
        if self.dummy == Some(seat) { Zone::Dummy(seat) } else { Zone::Hand(seat) }
    }

    #[inline(always)]
    fn give_turn_to(&mut self, hand: Seat, declarer: Seat) {
        self.hand_to_play = hand;
        self.turn =
            Some(std::hint::select_unpredictable(hand == partner_of(declarer), declarer, hand));
    }

    #[inline(always)]
    fn show_dummy(&mut self, declarer: Seat, sink: &mut impl Sink) {
        let dummy = *self.dummy.insert(partner_of(declarer));
        sink.cards(Cause::Spread, Zone::Hand(dummy), Zone::Dummy(dummy), self.play.hand(dummy));
    }

    #[inline(always)]
    fn open_play(&mut self, leader: Option<Seat>, sink: &mut impl Sink) {
        let Some(Contract { bid, declarer, .. }) = self.auction.contract else {
            self.turn = None;
            return;
        };
        self.trump = bid.strain().suit();
        self.trump.into_iter().for_each(|suit| sink.record(Event::Trump(suit)));
        self.give_turn_to(leader.unwrap_or(left_of(declarer)), declarer);
        if !self.play.aside.is_empty() || self.hand_to_play == partner_of(declarer) {
            self.show_dummy(declarer, sink);
        }
    }
}

impl Bridge {
    pub fn new(options: Options) -> Result<Self> {
        let declarer = Seat::checked(options.declarer_seat, PLAYERS, "declarer")?;
        let read = |text: &String| {
            Contract::read(text, declarer)
                .ok_or_else(|| Error::Option(format!("{} is not a contract.", quoted(text))))
        };
        let contract = options.contract.as_ref().map(read).transpose()?;
        let [ours, theirs] = options.systems.map(|system| System::of(system.as_deref()));
        Ok(Self {
            systems: [ours?, theirs?],
            played_for: options.played_for,
            vulnerable: options.vulnerable_sides,
            contract,
            rankings: Rankings::new(Ranking::usual),
        })
    }

    #[inline(always)]
    pub fn ranking(&self, state: &State) -> &Ranking {
        self.rankings.with(state.trump)
    }

    #[inline(always)]
    fn duty(&self, state: &State) -> Duty {
        Duty::facing(&state.play.trick, Follow::Suit, self.ranking(state))
    }

    #[inline(always)]
    pub fn playable(&self, state: &State) -> CardSet {
        self.duty(state).playable(state.play.hand(state.hand_to_play))
    }

    /// The duplicate score of a contract in which declarer took so many tricks, or of a pass-out.
    #[inline(always)]
    pub fn outcome_of(&self, result: Option<(Contract, usize)>) -> Outcome {
        let north_south = result.map_or(0, |(Contract { bid, risk, declarer }, tricks)| {
            let score = scoring::duplicate(bid, risk, tricks, self.vulnerable[side_of(declarer)]);
            if side_of(declarer) == 0 { score } else { -score }
        });
        Outcome::of_points(&[north_south, -north_south, north_south, -north_south])
    }

    #[inline(always)]
    fn play_card(&self, state: &mut State, card: Card, declarer: Seat, sink: &mut impl Sink) {
        let hand = state.hand_to_play;
        *state.play.hand_mut(hand) -= CardSet::only(card);
        sink.cards(Cause::Play, state.zone_of(hand), Zone::Table, CardSet::only(card));
        if state.dummy != Some(hand) {
            self.duty(state).report(hand, card, sink);
        }
        state.play.trick.add(self.ranking(state), hand, card);
        if state.dummy.is_none() {
            state.show_dummy(declarer, sink);
        }
        let next = if state.play.trick.played() == PLAYERS {
            state.play.gather(sink)
        } else {
            left_of(hand)
        };
        state.give_turn_to(next, declarer);
        if state.play.hand(next).is_empty() {
            state.turn = None;
        }
    }
}

impl Rules for Bridge {
    type State = State;
    type Moves = MoveBits;

    fn spec(&self) -> Spec {
        let zones =
            [Play::<PLAYERS>::zones(PLAYERS), Seat::all(PLAYERS).map(Zone::Dummy).collect()]
                .concat();
        Spec {
            has_teams: true,
            has_tricks: true,
            is_trackable: true,
            ..Spec::new(PLAYERS, !CardSet::JOKERS, zones)
        }
    }

    #[inline(always)]
    fn begin(&self, layout: &Layout, sink: &mut impl Sink) -> State {
        let opener = layout.first.unwrap_or(layout.dealer);
        let mut state = State {
            play: Play::new(),
            auction: self.contract.map_or(Auction::new(opener), Auction::ended_in),
            calls: [Call::PASS; Auction::LONGEST],
            calls_made: 0,
            opener,
            dummy: None,
            hand_to_play: opener,
            trump: None,
            turn: Some(opener),
        };
        layout.zones().for_each(|(zone, cards)| state.play.put(zone, cards));
        if state.auction.is_over() {
            state.open_play(layout.first, sink);
        }
        state
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> Option<Seat> {
        state.turn
    }

    #[inline(always)]
    fn legal(&self, state: &State, _: Seat) -> MoveBits {
        if state.auction.is_over() {
            self.playable(state).into()
        } else {
            MoveBits::new(CALLS, state.auction.legal())
        }
    }

    #[inline(always)]
    fn play(&self, state: &mut State, _: Seat, mv: Move, sink: &mut impl Sink) {
        if let Some(call) = call_of(mv) {
            state.auction.make(call);
            state.calls[usize::from(state.calls_made)] = call;
            state.calls_made += 1;
            state.turn = Some(state.auction.turn);
            if state.auction.is_over() {
                state.open_play(None, sink);
            }
        } else if let Some(contract) = state.auction.contract {
            self.play_card(state, mv.card(), contract.declarer, sink);
        }
    }

    #[inline(always)]
    fn outcome(&self, state: &State) -> Outcome {
        if state.turn.is_some() {
            return Outcome::default();
        }
        let contract = state.auction.contract;
        self.outcome_of(
            contract.map(|contract| (contract, state.declarers_tricks(contract.declarer))),
        )
    }

    /// In the play, the others get the tricks that are not claimed. In the auction, they score as
    /// for a grand slam in no trump.
    fn conceded(&self, state: &State, seat: Seat, claimed: u8) -> Option<Outcome> {
        let Some(contract) = state.contract() else {
            return Some(self.outcome_of(Some((Contract::read("7NT", left_of(seat))?, TRICKS))));
        };
        let left = state.tricks_left();
        let claimed = usize::from(claimed).min(left);
        let declares = side_of(seat) == side_of(contract.declarer);
        let more = if declares { claimed } else { left - claimed };
        Some(self.outcome_of(Some((contract, state.declarers_tricks(contract.declarer) + more))))
    }

    fn cards_in(&self, state: &State, zone: Zone) -> CardList {
        let cards = match zone {
            Zone::Hand(seat) | Zone::Dummy(seat) if zone == state.zone_of(seat) => {
                state.play.hand(seat)
            }
            Zone::Hand(_) => CardSet::EMPTY,
            _ => state.play.cards_in(zone),
        };
        cards.into_iter().collect()
    }

    #[inline(always)]
    fn put(&self, state: &mut State, zone: Zone, cards: &[Card]) {
        if zone.owner() != state.dummy {
            state.play.put(zone, cards);
        }
    }

    fn trump(&self, state: &State) -> Option<Suit> {
        state.trump
    }
}

impl Setup for Bridge {
    fn deal_order(&self, dealer: Seat) -> Vec<Zone> {
        one_at_a_time(TRICKS * PLAYERS, PLAYERS, dealer).map(Zone::Hand).collect()
    }

    fn lay_out(&self, position: &GivenPosition, dealer: Seat) -> Result<Layout> {
        if position.stock().next().is_some() || position.trump.is_some() {
            return Err(Error::Option("Bridge has no stock, and its contract sets trumps.".into()));
        }
        let (mut layout, unnamed) =
            position.lay_out_hands(self.spec().deck, PLAYERS, dealer, Zone::Hand)?;
        if self.contract.is_none() {
            position.require_hands_of(TRICKS)?;
        }
        check_even(position.hands.iter().map(Vec::len))?;
        lay_out_rest(&mut layout, position, unnamed, false);
        Ok(layout)
    }
}

impl Notation for Bridge {
    fn vocabulary(&self) -> Vec<MoveName> {
        let name = |call: Call| {
            let kind = ["pass", "double", "redouble"].get(call.index()).unwrap_or(&"bid");
            MoveName { text: call.to_string(), ..MoveName::word(move_of(call), kind) }
        };
        MoveName::cards(self.spec().deck).chain(Call::all().map(name)).collect()
    }

    fn read_move(text: &str) -> Option<Move> {
        Call::read(text).map(move_of)
    }

    fn disambiguate(&self, state: &State, mv: Move) -> Move {
        let namesake = |bid: &Bid| bid.namesake().map(Move::of) == Some(mv);
        let bid = (!state.auction.is_over()).then(|| Bid::all().find(namesake)).flatten();
        bid.map_or(mv, |bid| move_of(bid.into()))
    }

    fn why_not(&self, state: &State, _: Seat, mv: Move) -> Refusal {
        let seat = state.hand_to_play;
        let hand = state.play.hand(seat);
        match call_of(mv) {
            Some(call) => state.auction.why_not(call),
            None if !state.auction.is_over() => refusal!("must_call"),
            None if !hand.contains(mv.card()) => refusal!("not_held.bridge", seat),
            None => self.duty(state).refusal(seat, hand, mv.card(), self.ranking(state)),
        }
    }

    fn phase(&self, state: &State) -> &'static str {
        if state.auction.is_over() { "play" } else { "auction" }
    }

    fn details(&self, state: &State, _: &EventLog) -> Details {
        let call = |(made, call): (usize, &Call)| {
            let seat = state.opener.plus(made, PLAYERS);
            json!({"seat": seat, "call": call.to_string()})
        };
        let contract = state.contract();
        let own = [
            ("auction", state.calls().iter().enumerate().map(call).collect::<Value>()),
            ("contract", json!(contract.map(|contract| contract.to_string()))),
            ("declarer", json!(contract.map(|contract| contract.declarer))),
            ("dummy", json!(contract.map(|contract| partner_of(contract.declarer)))),
            ("hand_to_play", json!(contract.and(state.turn).map(|_| state.hand_to_play))),
            (
                "declarer_tricks",
                json!(contract.map(|contract| state.declarers_tricks(contract.declarer))),
            ),
        ];
        state.play.details(PLAYERS).into_iter().chain(own).collect()
    }
}

impl Features for Bridge {
    fn features(&self, state: &State, planes: &mut Planes) {
        state.play.features(planes);
        planes.choice("phase", state.auction.is_over().into(), 2);
        planes.seats(
            "vulnerable",
            Seat::all(PLAYERS).filter(|&seat| self.vulnerable[side_of(seat)]).collect(),
        );
        planes.seat("hand_to_play", state.contract().and(state.turn).map(|_| state.hand_to_play));
        state.auction.features(state.opener, state.calls(), planes);
    }
}
