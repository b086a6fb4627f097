//! One deal of Joker: each bids for tricks, and the two jokers beat everything.

pub mod features;
mod moves;
mod options;
mod strategy;
mod turns;

use cardcore::cards::{Card, CardList, CardSet, Suit};
use cardcore::error::{Error, Refusal, Result, refusal};
use cardcore::game::{
    Details, EventLog, Features, GivenPosition, Layout, Move, MoveBits, MoveName, Notation, Origin,
    Outcome, Planes, Rules, Seat, SeatSet, Setup, Sink, Spec, Zone, one_at_a_time,
};
use cardcore::tricks::{Bids, Duty, Play, Ranking, Rankings, Undealt, check_even, lay_out_rest};

use crate::common::not_held;
use moves::Action;
pub use options::{Jokers, Options, Round};

const SEATS: usize = 8;

pub struct Joker {
    pub options: Options,
    everyone: SeatSet,
    rankings: Rankings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Bid,
    Play,
    Over,
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct State {
    /// In the dark, its hands lie face down until the bids are made.
    pub play: Play<SEATS>,
    pub undealt: Undealt,
    pub bids: Bids<SEATS>,
    pub stage: Stage,
    /// Whether a joker has been led with a call for each player's highest card.
    owes_highest: bool,
    trump: Option<Suit>,
    /// False in a position, whose trumps are given.
    turns_in_the_dark: bool,
    duty: Duty,
    turn: Seat,
    dealer: Seat,
    first: Seat,
}

impl Joker {
    pub fn new(options: Options) -> Result<Self> {
        let Options { players, cards, .. } = options;
        if !(2..=SEATS).contains(&players) {
            return Err(Error::Option(format!("Joker is not played by {players}.")));
        }
        let most = Card::COUNT / players;
        if !(1..=most).contains(&cards.into()) {
            return Err(Error::Option(format!(
                "{players} players can have 1 to {most} cards, not {cards}."
            )));
        }
        Ok(Self {
            options,
            everyone: SeatSet::all(players),
            rankings: Rankings::new(Ranking::usual),
        })
    }

    #[inline(always)]
    pub fn ranking(&self, state: &State) -> &Ranking {
        self.rankings.with(state.trump)
    }

    #[inline(always)]
    pub fn is_dark(&self, state: &State) -> bool {
        self.options.round == Round::Dark && state.stage == Stage::Bid
    }

    fn dealt_to(&self) -> fn(Seat) -> Zone {
        if self.options.round == Round::Dark { Zone::FaceDown } else { Zone::Hand }
    }

    /// The zone as [`Play`] knows it, or `None` if it is empty for now.
    #[inline(always)]
    fn in_play(&self, state: &State, zone: Zone) -> Option<Zone> {
        match zone {
            Zone::FaceDown(seat) => self.is_dark(state).then_some(Zone::Hand(seat)),
            Zone::Hand(_) if self.is_dark(state) => None,
            _ => Some(zone),
        }
    }
}

impl Rules for Joker {
    type State = State;
    type Moves = MoveBits;

    fn spec(&self) -> Spec {
        let face_down =
            self.everyone.iter().map(Zone::FaceDown).filter(|_| self.options.round == Round::Dark);
        let zones = Play::<SEATS>::zones(self.options.players)
            .into_iter()
            .chain(Undealt::ZONES)
            .chain(face_down)
            .collect();
        Spec {
            has_tricks: true,
            is_trackable: true,
            ..Spec::new(self.options.players, CardSet::ALL, zones)
        }
    }

    #[inline(always)]
    fn begin(&self, layout: &Layout, sink: &mut impl Sink) -> State {
        let eldest = self.everyone.left_of(layout.dealer);
        let first = layout.first.unwrap_or(eldest);
        let (stage, turn) =
            if self.options.round.has_bids() { (Stage::Bid, eldest) } else { (Stage::Play, first) };
        let mut state = State {
            play: Play::new(),
            undealt: Undealt::of(layout),
            bids: Bids::NONE,
            stage,
            owes_highest: false,
            trump: layout.trump,
            turns_in_the_dark: layout.origin != Origin::Position,
            duty: Duty::NONE,
            turn,
            dealer: layout.dealer,
            first,
        };
        for (zone, cards) in layout.zones() {
            self.put(&mut state, zone, cards);
        }
        state.bids.tricks = state.play.hand(eldest).len() as u8;
        if !self.is_dark(&state) {
            state.set_trumps(sink);
        }
        state
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> Option<Seat> {
        (state.stage != Stage::Over).then_some(state.turn)
    }

    #[inline(always)]
    fn legal(&self, state: &State, seat: Seat) -> MoveBits {
        match state.stage {
            Stage::Bid => self.bids(state, seat),
            _ => self.plays(state, state.play.hand(seat)),
        }
    }

    #[inline(always)]
    fn play(&self, state: &mut State, seat: Seat, mv: Move, sink: &mut impl Sink) {
        self.make(state, seat, mv, sink);
    }

    #[inline(always)]
    fn outcome(&self, state: &State) -> Outcome {
        if state.stage != Stage::Over {
            return Outcome::default();
        }
        let Options { players, round, .. } = self.options;
        let mut points = [0; SEATS];
        for (seat, points) in points[..players].iter_mut().enumerate() {
            let bid = state.bids.of(Seat::at(seat)).unwrap_or(0);
            *points = self.options.points.score(round, bid, state.play.tricks[seat]);
        }
        Outcome::of_points(&points[..players])
    }

    /// He gets the lowest score that the deal allows. Each of the others gets the best that his
    /// bid still can, and one who has not bid is taken to bid nothing.
    fn conceded(&self, state: &State, seat: Seat, _: u8) -> Option<Outcome> {
        let Options { players, round, points, .. } = &self.options;
        let tricks = &state.play.tricks;
        let left = state.play.hands.iter().map(|hand| hand.len() as u8).max().unwrap_or(0);
        let all = left + tricks.iter().sum::<u8>();
        let score = |other: Seat| {
            if other == seat {
                let of_bid = |bid| (0..=all).map(move |taken| points.score(*round, bid, taken));
                return (0..=all).flat_map(of_bid).min();
            }
            let bid = state.bids.of(other).unwrap_or(0);
            (0..=left).map(|more| points.score(*round, bid, tricks[other.index()] + more)).max()
        };
        let scores = Seat::all(*players).filter_map(score).collect();
        Some(Outcome::forfeited(scores, SeatSet::only(seat), false))
    }

    fn cards_in(&self, state: &State, zone: Zone) -> CardList {
        let in_play =
            self.in_play(state, zone).into_iter().flat_map(|zone| state.play.cards_in(zone));
        state.undealt.cards_in(zone).unwrap_or_else(|| in_play.collect())
    }

    #[inline(always)]
    fn put(&self, state: &mut State, zone: Zone, cards: &[Card]) {
        match self.in_play(state, zone) {
            Some(Zone::Stock) => state.undealt.replace_stock(cards),
            Some(zone) => state.play.put(zone, cards),
            None => {}
        }
    }

    fn trump(&self, state: &State) -> Option<Suit> {
        state.trump.filter(|_| !self.is_dark(state))
    }
}

impl Setup for Joker {
    fn deal_order(&self, dealer: Seat) -> Vec<Zone> {
        let count = usize::from(self.options.cards) * self.options.players;
        let mut order: Vec<Zone> =
            one_at_a_time(count, self.options.players, dealer).map(self.dealt_to()).collect();
        if !matches!(self.options.round, Round::Dark | Round::NoTrump) {
            order.push(Zone::Turned);
        }
        order.resize(Card::COUNT, Zone::Stock);
        order
    }

    fn lay_out(&self, position: &GivenPosition, dealer: Seat) -> Result<Layout> {
        let players = self.options.players;
        let (mut layout, unnamed) =
            position.lay_out_hands(CardSet::ALL, players, dealer, self.dealt_to())?;
        check_even(position.hands.iter().map(Vec::len))?;
        if self.options.round == Round::NoTrump && position.trump.is_some() {
            return Err(Error::Option("A no_trump round takes no trump=.".into()));
        }
        layout.trump = position.trump;
        lay_out_rest(&mut layout, position, unnamed, true);
        Ok(layout)
    }
}

impl Notation for Joker {
    fn vocabulary(&self) -> Vec<MoveName> {
        moves::names()
    }

    fn why_not(&self, state: &State, seat: Seat, mv: Move) -> Refusal {
        let hand = state.play.hand(seat);
        let ranking = self.ranking(state);
        match (state.stage, mv.into()) {
            (Stage::Bid, Action::Bid(bid)) => state.bids.refusal(seat, SeatSet::only(seat), bid),
            (Stage::Bid, _) => refusal!("wrong_phase.bid", seat),
            (_, Action::Bid(_)) => refusal!("wrong_phase.play", seat),
            (
                _,
                Action::Card(card)
                | Action::Highest(card)
                | Action::Low(card)
                | Action::LowLead(card, _),
            ) if !hand.contains(card) => not_held(seat),
            _ if state.owes_highest => {
                refusal!("must_play_highest.cards", seat, cards = ranking.highest_of(hand))
            }
            (_, Action::Card(card)) => state.duty.refusal(seat, hand, card, ranking),
            (_, Action::Low(_) | Action::LowLead(..)) if self.options.jokers == Jokers::High => {
                refusal!("no_low_jokers")
            }
            (_, Action::Low(card)) => refusal!("must_name_suit.card", seat, card),
            _ => refusal!("not_leading.seat", seat),
        }
    }

    fn phase(&self, state: &State) -> &'static str {
        if state.stage == Stage::Bid { "bid" } else { "play" }
    }

    fn details(&self, state: &State, _: &EventLog) -> Details {
        let mut details = state.play.details(self.options.players);
        details.push(state.bids.detail(self.options.players));
        details
    }
}

impl Features for Joker {
    fn features(&self, state: &State, planes: &mut Planes) {
        state.play.features(planes);
        planes.choice("phase", state.stage as usize, 2);
        planes.choice("round", self.options.round as usize, 5);
        state.bids.features(&state.play.tricks, planes);
        planes.flag("owes_highest", state.owes_highest);
        planes.flag("led_low", state.is_led_low());
    }
}
