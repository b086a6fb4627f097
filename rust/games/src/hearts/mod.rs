//! Hearts: four players pass three cards each, then try to take no hearts and no queen of spades.

mod features;
mod playout;
mod strategy;

use cardcore::cards::{Card, CardList, CardSet, Rank, Suit};
use cardcore::error::{Error, Refusal, Result, refusal};
use cardcore::game::{
    Cause, Details, EventLog, Features, GivenPosition, Layout, Move, MoveName, Notation, Outcome,
    Planes, Rules, Seat, SeatSet, Setup, Sink, Spec, Zone, one_at_a_time,
};
use cardcore::tricks::{Play, Ranking, check_even, lay_out_rest};
use serde::Deserialize;

use crate::common::not_held;

const PLAYERS: usize = 4;
const HAND: usize = 13;
const PASS: usize = 3;
const MOON: i32 = 26;

const TWO_OF_CLUBS: Card = Card::new(Rank::TWO, Suit::Clubs);
const QUEEN: Card = Card::new(Rank::QUEEN, Suit::Spades);
const JACK: Card = Card::new(Rank::JACK, Suit::Diamonds);
const HEARTS: CardSet = CardSet::suit(Suit::Hearts);
const PENALTIES: CardSet = HEARTS.with(QUEEN);

/// The value is the number of places to the left that cards travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Passing {
    None = 0,
    Left = 1,
    Across = 2,
    Right = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Moon {
    Add,
    Subtract,
    Off,
}

/// Hearts, with its options fixed. It is read from them directly.
#[derive(Clone, Debug, Deserialize)]
pub struct Hearts {
    passing: Passing,
    moon: Moon,
    queen_breaks_hearts: bool,
    must_break_hearts: bool,
    clean_first_trick: bool,
    jack_of_diamonds: bool,
    #[serde(skip, default = "no_trumps")]
    ranking: Ranking,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    Passing,
    FirstTrick,
    Tricks,
    Over,
}

/// A position: the hands, the passed cards and the tricks.
#[derive(Clone, Copy, Debug, Hash)]
pub struct State {
    play: Play<PLAYERS>,
    passed: [CardSet; PLAYERS],
    /// What the player on turn must play if he can.
    called: CardSet,
    /// What he may play only if he has no other choice.
    barred: CardSet,
    /// The hearts, until they are broken.
    unbroken: CardSet,
    phase: Phase,
    turn: Seat,
    eldest: Seat,
    first: Option<Seat>,
}

impl State {
    #[inline(always)]
    fn still_passing(&self) -> SeatSet {
        Seat::all(PLAYERS).filter(|seat| self.passed[seat.index()].len() < PASS).collect()
    }
}

fn no_trumps() -> Ranking {
    Ranking::usual(None)
}

/// A heart costs 1 and the queen of spades 13.
#[inline(always)]
fn penalty(cards: CardSet) -> i32 {
    (cards & HEARTS).len() as i32 + 13 * i32::from(cards.contains(QUEEN))
}

/// A player follows with a `called` card if he can, and plays a `barred` one only if he must.
#[inline(always)]
fn playable(hand: CardSet, called: CardSet, barred: CardSet) -> CardSet {
    let following = (hand & called).or_if_empty(hand);
    (following - barred).or_if_empty(following)
}

impl Hearts {
    #[inline(always)]
    fn pass(&self, state: &mut State, seat: Seat, card: Card, sink: &mut impl Sink) {
        *state.play.hand_mut(seat) -= CardSet::only(card);
        sink.cards(Cause::Pass, Zone::Hand(seat), Zone::Passed(seat), CardSet::only(card));
        let passed = &mut state.passed[seat.index() % PLAYERS];
        *passed = passed.with(card);
        if passed.len() < PASS {
            return;
        }
        let waiting = state.still_passing();
        if !waiting.is_empty() {
            state.turn = waiting.first_from(state.eldest);
            return;
        }
        self.exchange(state, sink);
    }

    #[inline(always)]
    fn exchange(&self, state: &mut State, sink: &mut impl Sink) {
        for giver in Seat::all(PLAYERS) {
            let receiver = giver.plus(self.passing as usize, PLAYERS);
            let cards = std::mem::take(&mut state.passed[giver.index()]);
            state.play.hands[receiver.index()] |= cards;
            sink.cards(Cause::Pass, Zone::Passed(giver), Zone::Hand(receiver), cards);
        }
        self.open_play(state, sink);
    }

    #[inline(always)]
    fn open_play(&self, state: &mut State, sink: &mut impl Sink) {
        let two = CardSet::only(TWO_OF_CLUBS);
        let holders: SeatSet = Seat::all(PLAYERS).fold(SeatSet::all(PLAYERS), |all, seat| {
            all.without_if(!state.play.hand(seat).meets(two), seat)
        });
        state.turn = state.first.unwrap_or(state.eldest);
        state.barred = state.unbroken;
        state.phase = Phase::Tricks;
        if holders.is_empty() {
            return;
        }
        if state.first.is_none() {
            state.turn = holders.first_from(state.eldest);
            // The turn gives away who holds it.
            Seat::all(PLAYERS)
                .filter(|&seat| seat != state.turn)
                .for_each(|seat| sink.lacks(seat, two));
        }
        state.phase = Phase::FirstTrick;
        state.called = two;
        state.barred |= self.barred_on_first_trick();
    }

    #[inline(always)]
    fn barred_on_first_trick(&self) -> CardSet {
        if self.clean_first_trick { PENALTIES } else { CardSet::EMPTY }
    }

    /// The cards that break hearts.
    #[inline(always)]
    fn breakers(&self) -> CardSet {
        if self.queen_breaks_hearts { PENALTIES } else { HEARTS }
    }

    #[inline(always)]
    fn add_to_trick(&self, state: &mut State, seat: Seat, card: Card, sink: &mut impl Sink) {
        state.play.put_down(seat, card, sink);
        let follows = state.called.contains(card);
        if !follows {
            sink.lacks(seat, state.called);
        }
        if state.barred.contains(card) {
            sink.lacks(seat, if follows { state.called } else { CardSet::ALL } - state.barred);
        }
        state.play.trick.add(&self.ranking, seat, card);
        if state.play.trick.played() == PLAYERS {
            return self.gather_trick(state, sink);
        }
        state.turn = seat.plus(1, PLAYERS);
        state.called = state.play.trick.led;
        state.barred = match state.phase {
            Phase::FirstTrick => self.barred_on_first_trick(),
            _ => CardSet::EMPTY,
        };
    }

    #[inline(always)]
    fn gather_trick(&self, state: &mut State, sink: &mut impl Sink) {
        let cards = state.play.trick.cards;
        let winner = state.play.gather(sink);
        state.unbroken = std::hint::select_unpredictable(
            cards.meets(self.breakers()),
            CardSet::EMPTY,
            state.unbroken,
        );
        state.turn = winner;
        state.called = CardSet::EMPTY;
        state.barred = state.unbroken;
        state.phase = if state.play.hands[0].is_empty() { Phase::Over } else { Phase::Tricks };
    }
}

impl Rules for Hearts {
    type State = State;
    type Moves = CardSet;

    fn spec(&self) -> Spec {
        let zones = Play::<PLAYERS>::zones(PLAYERS)
            .into_iter()
            .chain(Seat::all(PLAYERS).map(Zone::Passed))
            .collect();
        Spec {
            has_tricks: true,
            is_trackable: true,
            lowest_wins: true,
            ..Spec::new(PLAYERS, CardSet::ALL - CardSet::JOKERS, zones)
        }
    }

    #[inline(always)]
    fn begin(&self, layout: &Layout, sink: &mut impl Sink) -> State {
        let eldest = layout.dealer.plus(1, PLAYERS);
        let mut state = State {
            play: Play::new(),
            passed: Default::default(),
            called: CardSet::EMPTY,
            barred: CardSet::EMPTY,
            unbroken: if self.must_break_hearts { HEARTS } else { CardSet::EMPTY },
            phase: Phase::Passing,
            turn: eldest,
            eldest,
            first: layout.first,
        };
        for (zone, cards) in layout.zones() {
            self.put(&mut state, zone, cards);
        }
        if self.passing == Passing::None || !state.play.aside.is_empty() {
            self.open_play(&mut state, sink);
        }
        state
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> Option<Seat> {
        (state.phase != Phase::Over).then_some(state.turn)
    }

    #[inline(always)]
    fn actors(&self, state: &State) -> SeatSet {
        match state.phase {
            Phase::Passing => state.still_passing(),
            Phase::Over => SeatSet::EMPTY,
            _ => SeatSet::only(state.turn),
        }
    }

    #[inline(always)]
    fn legal(&self, state: &State, seat: Seat) -> CardSet {
        playable(state.play.hand(seat), state.called, state.barred)
    }

    #[inline(always)]
    fn play(&self, state: &mut State, seat: Seat, mv: Move, sink: &mut impl Sink) {
        let card = mv.card();
        match state.phase {
            Phase::Passing => self.pass(state, seat, card, sink),
            _ => self.add_to_trick(state, seat, card, sink),
        }
    }

    #[inline(always)]
    fn is_secret(&self, state: &State) -> bool {
        state.phase == Phase::Passing
    }

    #[inline(always)]
    fn outcome(&self, state: &State) -> Outcome {
        let mut points = [0; PLAYERS];
        for (points, taken) in points.iter_mut().zip(state.play.taken) {
            *points = penalty(taken);
        }
        if state.phase == Phase::Over && points.contains(&MOON) {
            points = match self.moon {
                Moon::Add => points.map(|own| MOON - own),
                Moon::Subtract => points.map(|own| -own),
                Moon::Off => points,
            };
        }
        if self.jack_of_diamonds {
            for (points, taken) in points.iter_mut().zip(state.play.taken) {
                *points -= 10 * i32::from(taken.contains(JACK));
            }
        }
        match state.phase {
            Phase::Over => Outcome::of_penalties(&points),
            _ => Outcome::so_far(&points),
        }
    }

    /// He is charged every point. The others keep theirs, and the jack is never his.
    fn conceded(&self, state: &State, seat: Seat, _: u8) -> Option<Outcome> {
        let mut points = [0; PLAYERS];
        points.copy_from_slice(&self.outcome(state).scores[..PLAYERS]);
        points[seat.index()] = MOON;
        Some(Outcome::of_penalties(&points))
    }

    fn cards_in(&self, state: &State, zone: Zone) -> CardList {
        let cards = match zone {
            Zone::Passed(seat) => state.passed[seat.index()],
            _ => state.play.cards_in(zone),
        };
        cards.into_iter().collect()
    }

    #[inline(always)]
    fn put(&self, state: &mut State, zone: Zone, cards: &[Card]) {
        match zone {
            Zone::Passed(seat) => state.passed[seat.index()] = cards.into(),
            _ => state.play.put(zone, cards),
        }
    }
}

impl Setup for Hearts {
    fn deal_order(&self, dealer: Seat) -> Vec<Zone> {
        one_at_a_time(HAND * PLAYERS, PLAYERS, dealer).map(Zone::Hand).collect()
    }

    fn lay_out(&self, position: &GivenPosition, dealer: Seat) -> Result<Layout> {
        if position.stock().next().is_some() || position.trump.is_some() {
            return Err(Error::Option("Hearts has no stock and no trumps.".into()));
        }
        let (mut layout, unnamed) =
            position.lay_out_hands(!CardSet::JOKERS, PLAYERS, dealer, Zone::Hand)?;
        check_even(position.hands.iter().map(Vec::len))?;
        lay_out_rest(&mut layout, position, unnamed, false);
        Ok(layout)
    }
}

impl Notation for Hearts {
    fn vocabulary(&self) -> Vec<MoveName> {
        MoveName::cards(!CardSet::JOKERS).collect()
    }

    fn why_not(&self, state: &State, seat: Seat, mv: Move) -> Refusal {
        let hand = state.play.hand(seat);
        if !hand.contains(mv.card()) {
            return not_held(seat);
        }
        let cards = self.legal(state, seat);
        let is_clean_trick = state.phase == Phase::FirstTrick && self.clean_first_trick;
        match (hand & state.called).first().filter(|_| !state.called.contains(mv.card())) {
            Some(_) if state.play.trick.played() == 0 => {
                refusal!("must_lead_two_of_clubs.cards", seat, cards)
            }
            Some(held) => refusal!("must_follow.suit", seat, suit = held.suit(), cards),
            None if is_clean_trick => refusal!("points_on_first_trick.cards", seat, cards),
            None => refusal!("hearts_not_broken.cards", seat, cards),
        }
    }

    fn phase(&self, state: &State) -> &'static str {
        if state.phase == Phase::Passing { "pass" } else { "play" }
    }

    fn details(&self, state: &State, _: &EventLog) -> Details {
        let mut details = state.play.details(PLAYERS);
        let played = state.play.gone() - state.play.aside;
        details.push(("hearts_broken", played.meets(self.breakers()).into()));
        details
    }
}

impl Features for Hearts {
    fn features(&self, state: &State, planes: &mut Planes) {
        state.play.features(planes);
        planes.choice("phase", state.phase as usize, 3);
        planes.choice("passing", self.passing as usize, 4);
        planes.flag("hearts_broken", state.unbroken.is_empty());
        planes.numbers("penalties", |seat| penalty(state.play.taken[seat]));
    }
}
