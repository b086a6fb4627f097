//! A bout, from the lead to the draw.

use cardcore::cards::{Card, CardSet};
use cardcore::game::{Seat, SeatSet, Sink};

use super::{Durak, Phase, SEATS, State, Throwers};

impl Durak {
    /// The attack falls to `seat`, or to the one who stands in for him if he is out.
    #[inline(always)]
    pub(super) fn start_bout(&self, state: &mut State, seat: Seat) {
        let attacker = (state.held.playing & self.heirs[seat.index() % SEATS]).first_from(seat);
        state.table = CardSet::EMPTY;
        state.open = CardSet::EMPTY;
        state.ranks = CardSet::ALL;
        state.trump_shown = false;
        state.holding = state.held.playing;
        self.take_the_lead(state, attacker);
    }

    #[inline(always)]
    fn take_the_lead(&self, state: &mut State, attacker: Seat) {
        let defender = self.next_opponent(state, attacker);
        state.attacker = attacker;
        state.defender = defender;
        state.phase = Phase::Lead;
        state.turn = attacker;
        state.room = (self.limit(state, defender) - state.open.len()) as u8;
        state.throwers = self.opponents(state, defender)
            & match self.options.throwers {
                Throwers::All => state.held.playing,
                Throwers::Neighbours => SeatSet::only(attacker)
                    .with(state.held.playing.left_of(defender))
                    .with(state.held.playing.right_of(defender)),
                Throwers::Attacker => SeatSet::only(attacker),
                Throwers::None => SeatSet::EMPTY,
            };
    }

    #[inline(always)]
    fn opponents(&self, state: &State, seat: Seat) -> SeatSet {
        state.held.playing - self.side(seat)
    }

    #[inline(always)]
    pub(super) fn next_opponent(&self, state: &State, seat: Seat) -> Seat {
        self.opponents(state, seat).left_of(seat)
    }

    #[inline(always)]
    pub(super) fn cap(&self, state: &State) -> usize {
        self.caps[usize::from(state.held.discard.is_empty())]
    }

    /// The most attack cards that `defender` could be made to face.
    #[inline(always)]
    pub(super) fn limit(&self, state: &State, defender: Seat) -> usize {
        self.cap(state).min(state.held.hand(defender).len())
    }

    #[inline(always)]
    pub(super) fn lay(&self, state: &mut State, seat: Seat, card: Card, sink: &mut impl Sink) {
        state.put_down(seat, card, sink);
        state.open = state.open.with(card);
        state.room -= 1;
        if state.phase == Phase::Lead {
            state.ranks = CardSet::rank_of(card);
            state.close_lead_if_spent();
        } else {
            state.threw = state.threw.with(seat);
            state.asked = state.asked & state.holding;
            state.turn = seat;
            self.ask_on(state, sink);
        }
    }

    #[inline(always)]
    pub(super) fn pass(&self, state: &mut State, seat: Seat, sink: &mut impl Sink) {
        if state.phase == Phase::Lead {
            state.defend();
        } else {
            state.asked = state.asked.without(seat);
            self.ask_on(state, sink);
        }
    }

    #[inline(always)]
    pub(super) fn cover(&self, state: &mut State, card: Card, target: Card, sink: &mut impl Sink) {
        state.put_down(state.defender, card, sink);
        state.open = state.open.without(target);
        state.ranks |= CardSet::rank_of(card) & self.joins_ranks;
        if state.open.is_empty() {
            self.ask(state, Phase::Throw, state.throwers, sink);
        }
    }

    #[inline(always)]
    pub(super) fn take(&self, state: &mut State, sink: &mut impl Sink) {
        let throwers = if self.options.throw_after_take { state.throwers } else { SeatSet::EMPTY };
        self.ask(state, Phase::Take, throwers, sink);
    }

    #[inline(always)]
    pub(super) fn transfer(&self, state: &mut State, card: Card, sink: &mut impl Sink) {
        state.put_down(state.defender, card, sink);
        state.open = state.open.with(card);
        self.take_the_lead(state, state.defender);
        state.close_lead_if_spent();
    }

    #[inline(always)]
    pub(super) fn show(&self, state: &mut State, card: Card, sink: &mut impl Sink) {
        sink.shown(state.defender, card);
        state.trump_shown = true;
        self.take_the_lead(state, state.defender);
        state.close_lead_if_spent();
    }

    /// Starts a round in which each thrower is asked to throw in or pass.
    #[inline(always)]
    fn ask(&self, state: &mut State, phase: Phase, throwers: SeatSet, sink: &mut impl Sink) {
        state.phase = phase;
        state.asked = throwers & state.holding;
        state.threw = SeatSet::EMPTY;
        self.ask_on(state, sink);
    }

    /// Gives the turn to the next attacker to be asked, or ends the asking.
    #[inline(always)]
    fn ask_on(&self, state: &mut State, sink: &mut impl Sink) {
        let throwing = state.asked & state.threw;
        let answer_due = state.phase == Phase::Throw && !state.open.is_empty();
        let next = if throwing.is_empty() && !answer_due { state.asked } else { throwing };
        if state.room > 0 && !next.is_empty() {
            if !throwing.contains(state.turn) {
                state.turn = next.first_from(state.attacker);
            }
        } else if answer_due {
            state.defend();
        } else {
            self.end_bout(state, sink);
        }
    }

    #[inline(always)]
    fn end_bout(&self, state: &mut State, sink: &mut impl Sink) {
        let defender = state.defender;
        let (taken, next) = match state.phase {
            Phase::Take => (state.table, self.everyone.left_of(defender)),
            _ => (CardSet::EMPTY, defender),
        };
        state.held.clear(state.table, defender, taken, sink);
        state.bars_transfer = false;
        state.held.refill_all(state.attacker, defender, self.options.full_hand(), sink);
        state.held.let_out(state.held.playing - state.holding, sink);
        self.go_on(state, next);
    }

    /// Ends the deal if it is decided. Otherwise `next` attacks.
    #[inline(always)]
    pub(super) fn go_on(&self, state: &mut State, next: Seat) {
        if self.is_decided(state.held.playing) {
            state.phase = Phase::Over;
            state.table = CardSet::EMPTY;
            state.open = CardSet::EMPTY;
        } else {
            self.start_bout(state, next);
        }
    }

    /// Whether those still in are all of one side.
    #[inline(always)]
    pub(super) fn is_decided(&self, playing: SeatSet) -> bool {
        (playing - self.side(playing.first_from(Seat::at(0)))).is_empty()
    }
}

impl State {
    #[inline(always)]
    fn put_down(&mut self, seat: Seat, card: Card, sink: &mut impl Sink) {
        self.held.put_down(seat, card, sink);
        self.holding = self.holding.without_if(self.held.hand(seat).is_empty(), seat);
        self.table = self.table.with(card);
    }

    #[inline(always)]
    fn close_lead_if_spent(&mut self) {
        if self.room == 0 || !self.holding.contains(self.attacker) {
            self.defend();
        }
    }

    #[inline(always)]
    fn defend(&mut self) {
        self.phase = Phase::Defend;
        self.turn = self.defender;
    }
}
