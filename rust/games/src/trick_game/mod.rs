//! The trick games that options alone define: Spades, Oh Hell, Goat, Kings, Socks, Three Leaves,
//! and users' own.

mod before_play;
mod bidding;
mod conceding;
mod features;
mod leaving;
mod options;
mod setup;
mod strategy;

pub use before_play::{DISCARDS, EXCHANGES, GIVES, PASS};
pub use bidding::BIDS;
use cardcore::cards::{Card, CardList, CardSet, Suit, deck_of};
use cardcore::error::{Error, Refusal, Result, refusal};
use cardcore::game::{
    Cause, Details, EventLog, Features, Layout, Move, MoveBits, MoveName, Notation, Outcome,
    Planes, Rules, Seat, SeatSet, Silent, Sink, Spec, Zone,
};
use cardcore::tricks::{Bids, Duty, Play, Ranking, Rankings, Undealt};

use crate::common::{not_held, out};

pub use options::{Bidding, MustBreak, Options, Scoring, Trumps};

const SEATS: usize = 8;

pub struct TrickGame {
    pub options: Options,
    deck: CardSet,
    rankings: Rankings,
    pub card_points: [i32; 64],
    /// The cards that are worth anything.
    pub counters: CardSet,
    /// All that the cards are worth, each counted as a gain; at least 1.
    all_points: i32,
    /// The seats that have not already left.
    dealt_in: SeatSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// The dealer has taken the turned card.
    Discard,
    /// The peasant owes his best card.
    Tribute {
        to: Seat,
    },
    /// The one who was paid gives a card back.
    Return,
    /// The peasant may swap a card for the turned one.
    Exchange,
    /// Each says how many tricks he will take.
    Bid,
    Play,
    Over,
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct State {
    pub play: Play<SEATS>,
    pub undealt: Undealt,
    /// The card discarded face down, and whose it is.
    pub buried: (Seat, CardSet),
    pub trump: Option<Suit>,
    pub playing: SeatSet,
    pub stage: Stage,
    bids: Bids<SEATS>,
    /// The cards of the suit that must be broken, until it is.
    unbroken: CardSet,
    duty: Duty,
    /// Who plays after each seat.
    next: [Seat; SEATS],
    turn: Seat,
    eldest: Seat,
    /// Who makes the first lead.
    first: Seat,
    /// The cards that were gone when the last part was dealt.
    first_half: CardSet,
    pub parts_left: u8,
    pub trump_leads_left: u8,
}

impl TrickGame {
    pub fn new(options: Options) -> Result<Self> {
        let deck = deck_of(options.deck)?;
        options.check(deck)?;
        let rankings = options.rankings(deck)?;
        let card_points = options.card_points(deck)?;
        let counters = deck.into_iter().filter(|card| card_points[card.index()] != 0).collect();
        let everyone = SeatSet::all(options.players);
        let all_points = card_points.iter().map(|points| points.abs()).sum::<i32>().max(1);
        let mut game =
            Self { options, deck, rankings, card_points, counters, all_points, dealt_in: everyone };
        game.dealt_in = game.still_in(everyone, &[0; SEATS], Seat::at(0), &mut Silent);
        if game.dealt_in.len() < 2 {
            return Err(Error::Option(
                "With those tricks carried, only one player is left.".into(),
            ));
        }
        Ok(game)
    }

    #[inline(always)]
    pub fn ranking(&self, state: &State) -> &Ranking {
        self.rankings.with(state.trump)
    }

    #[inline(always)]
    pub fn points_of(&self, cards: CardSet) -> i32 {
        (cards & self.counters).into_iter().map(|card| self.card_points[card.index() & 63]).sum()
    }

    #[inline(always)]
    fn points_of_seat(&self, state: &State, seat: Seat) -> i32 {
        self.points_of(state.play.taken[seat.index()])
            + i32::from(self.options.trick_points) * i32::from(state.play.tricks[seat.index()])
    }

    pub fn points_of_side(&self, state: &State, seat: Seat) -> i32 {
        if self.options.halves_apart {
            return self.points_of_half(state, seat);
        }
        self.side(seat).iter().map(|member| self.points_of_seat(state, member)).sum()
    }

    /// What a seat brings from earlier deals: tricks towards a goal, or bags.
    #[inline(always)]
    fn carried(&self, seat: Seat) -> u8 {
        self.options.carried.as_ref().map_or(0, |carried| carried[seat.index()])
    }

    /// The card points of a side's better half.
    #[inline(always)]
    fn points_of_half(&self, state: &State, seat: Seat) -> i32 {
        let taken: CardSet =
            self.side(seat).iter().flat_map(|member| state.play.taken[member.index()]).collect();
        self.points_of(taken & state.first_half).max(self.points_of(taken - state.first_half))
    }

    #[inline(always)]
    fn add_to_trick(&self, state: &mut State, seat: Seat, card: Card, sink: &mut impl Sink) {
        let ranking = self.ranking(state);
        state.play.put_down(seat, card, sink);
        state.duty.report(seat, card, sink);
        state.play.trick.add(ranking, seat, card);
        if state.play.trick.played() < state.playing.len() {
            state.duty = Duty::facing(&state.play.trick, self.options.follow, ranking);
            state.turn = state.after(seat);
            return;
        }
        let breaks = self.options.breakable & state.play.trick.cards.meets(state.unbroken);
        state.unbroken = std::hint::select_unpredictable(breaks, CardSet::EMPTY, state.unbroken);
        let mut leader = state.play.gather(sink);
        if !self.options.goals.is_empty() {
            self.let_players_leave(state, sink);
        }
        if state.play.hand(seat).is_empty() {
            if !self.deal_next_part(state, sink) {
                state.stage = Stage::Over;
                return;
            }
            leader = state.eldest;
        }
        if state.stage == Stage::Play {
            self.give_lead(state, leader);
        }
    }

    /// The lead falls to `seat`, unless he has left or there are titles.
    #[inline(always)]
    fn give_lead(&self, state: &mut State, seat: Seat) {
        state.turn = match &self.options.seniority {
            Some(_) => self.senior(state.playing),
            None => state.playing.first_from(seat),
        };
        state.stage = Stage::Play;
        state.duty = Duty::to_lead(self.deck - state.unbroken);
        if state.trump_leads_left > 0 {
            state.trump_leads_left -= 1;
            state.duty = Duty::to_trump(self.ranking(state).trumps);
        }
    }

    #[inline(always)]
    fn deal_next_part(&self, state: &mut State, sink: &mut impl Sink) -> bool {
        let cards = usize::from(self.options.hand) * state.playing.len();
        if state.parts_left == 0 || state.undealt.stock().len() < cards {
            return false;
        }
        state.parts_left -= 1;
        state.first_half = state.play.gone();
        let mut seat = state.playing.first_from(state.eldest);
        for _ in 0..cards {
            let card = state.undealt.draw().into_iter().collect();
            *state.play.hand_mut(seat) |= card;
            sink.cards(Cause::Deal, Zone::Stock, Zone::Hand(seat), card);
            seat = state.after(seat);
        }
        true
    }

    #[inline(always)]
    pub fn side(&self, seat: Seat) -> SeatSet {
        if self.options.teams {
            SeatSet::alternate(seat, self.options.players)
        } else {
            SeatSet::only(seat)
        }
    }
}

impl Rules for TrickGame {
    type State = State;
    type Moves = MoveBits;

    fn spec(&self) -> Spec {
        let buries = self.options.tribute || self.options.trumps == Trumps::Exchange;
        let buried = Seat::all(self.options.players).map(Zone::Buried).filter(|_| buries);
        let zones = Play::<SEATS>::zones(self.options.players)
            .into_iter()
            .chain(Undealt::ZONES)
            .chain(buried)
            .collect();
        Spec {
            has_teams: self.options.teams,
            dealer: self.by_seniority(self.dealt_in).last(),
            has_tricks: true,
            is_trackable: true,
            lowest_wins: self.options.scoring == Scoring::Fewest,
            ..Spec::new(self.options.players, self.deck, zones)
        }
    }

    #[inline(always)]
    fn begin(&self, layout: &Layout, sink: &mut impl Sink) -> State {
        self.open_deal(layout, sink)
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> Option<Seat> {
        (state.stage != Stage::Over).then_some(state.turn)
    }

    #[inline(always)]
    fn legal(&self, state: &State, seat: Seat) -> MoveBits {
        let hand = state.play.hand(seat);
        match state.stage {
            Stage::Play => state.duty.playable(hand).into(),
            _ => self.choices_before_play(state, hand),
        }
    }

    #[inline(always)]
    fn play(&self, state: &mut State, seat: Seat, mv: Move, sink: &mut impl Sink) {
        match state.stage {
            Stage::Play => self.add_to_trick(state, seat, mv.card(), sink),
            _ => self.move_before_play(state, seat, mv, sink),
        }
    }

    #[inline(always)]
    fn is_secret(&self, state: &State) -> bool {
        matches!(state.stage, Stage::Discard | Stage::Return | Stage::Exchange)
    }

    #[inline(always)]
    fn outcome(&self, state: &State) -> Outcome {
        if self.has_bids() && state.stage != Stage::Over {
            return Outcome::default();
        }
        let sides = if self.options.teams { 2 } else { self.options.players };
        let mut points = [0; SEATS];
        for seat in Seat::all(self.options.players) {
            if self.options.halves_apart {
                points[seat.index()] = self.points_of_half(state, seat);
                continue;
            }
            let mut own = self.points_of_seat(state, seat);
            if self.has_bids() && seat.index() < sides {
                own += self.points_for_bids(state, seat);
            }
            self.side(seat).iter().for_each(|member| points[member.index() % SEATS] += own);
        }
        let points = &points[..self.options.players];
        match (self.options.scoring, state.stage) {
            (Scoring::Most, Stage::Over) => Outcome::of_points(points),
            (Scoring::Fewest, Stage::Over) => Outcome::of_penalties(points),
            (Scoring::Winner, Stage::Over) => Outcome::won_by_top(points, self.options.teams),
            (Scoring::Winner, _) => Outcome::default(),
            _ => Outcome::so_far(points),
        }
    }

    fn conceded(&self, state: &State, seat: Seat, _: u8) -> Option<Outcome> {
        (self.options.scoring != Scoring::Winner).then(|| self.forfeit(state, seat))
    }

    fn cards_in(&self, state: &State, zone: Zone) -> CardList {
        let (burier, buried) = state.buried;
        let cards = if zone == Zone::Buried(burier) { buried } else { state.play.cards_in(zone) };
        state.undealt.cards_in(zone).unwrap_or_else(|| cards.into_iter().collect())
    }

    #[inline(always)]
    fn put(&self, state: &mut State, zone: Zone, cards: &[Card]) {
        match zone {
            Zone::Stock => state.undealt.replace_stock(cards),
            Zone::Buried(seat) if seat == state.buried.0 => state.buried.1 = cards.into(),
            _ => state.play.put(zone, cards),
        }
    }

    fn trump(&self, state: &State) -> Option<Suit> {
        state.trump
    }
}

impl Notation for TrickGame {
    fn vocabulary(&self) -> Vec<MoveName> {
        MoveName::cards(self.deck).chain(self.moves_before_play()).collect()
    }

    fn why_not(&self, state: &State, seat: Seat, mv: Move) -> Refusal {
        let hand = state.play.hand(seat);
        if mv.0 < PASS.0 && state.stage != Stage::Bid && !hand.contains(mv.card()) {
            not_held(seat)
        } else if state.stage != Stage::Play || mv.0 >= GIVES {
            self.refusal_before_play(state, seat, mv)
        } else if state.play.trick.played() > 0 || !state.unbroken.contains(mv.card()) {
            state.duty.refusal(seat, hand, mv.card(), self.ranking(state))
        } else if self.options.breakable {
            refusal!("not_broken.cards", seat, cards = state.duty.playable(hand))
        } else {
            refusal!("must_lead_other_suit.cards", seat, cards = state.duty.playable(hand))
        }
    }

    fn hand_order(&self, state: &State, _holder: Option<Seat>, card: Card) -> [u64; 3] {
        let ranking = self.ranking(state);
        [
            ranking.trumps.contains(card).into(),
            ranking.suit_of(card).bits(),
            ranking.strength(card).into(),
        ]
    }

    fn phase(&self, state: &State) -> &'static str {
        match state.stage {
            Stage::Discard => "discard",
            Stage::Tribute { .. } | Stage::Return => "tribute",
            Stage::Exchange => "exchange",
            Stage::Bid => "bid",
            Stage::Play | Stage::Over => "play",
        }
    }

    fn details(&self, state: &State, _: &EventLog) -> Details {
        let mut details = state.play.details(self.options.players);
        details.push(out(state.playing, self.options.players));
        if self.has_bids() {
            details.push(state.bids.detail(self.options.players));
        }
        if self.options.bid_points.bag_limit > 0 {
            let bags = Seat::all(self.options.players).map(|seat| self.bags(state, seat).1);
            details.push(("bags", bags.collect()));
        }
        if self.options.must_break != MustBreak::None {
            details.push(("broken", state.unbroken.is_empty().into()));
        }
        details
    }
}

impl Features for TrickGame {
    fn features(&self, state: &State, planes: &mut Planes) {
        state.play.features(planes);
        planes.cards("trumps", self.ranking(state).trumps);
        planes.seats("playing", state.playing);
        let phase = match state.stage {
            Stage::Discard => 0,
            Stage::Tribute { .. } => 1,
            Stage::Return => 2,
            Stage::Exchange => 3,
            Stage::Play => 4,
            Stage::Bid => 5,
            Stage::Over => 6,
        };
        planes.choice("phase", phase, 5 + usize::from(self.has_bids()));
        if self.options.halves_apart {
            planes.cards("first_half", state.first_half);
        }
        planes.number("trump_leads", state.trump_leads_left.into());
        planes.numbers("carried", |seat| self.carried(Seat::at(seat)).into());
        let titles = self.options.seniority.as_deref().unwrap_or_default();
        planes.numbers("title", |seat| {
            titles.iter().position(|&s| usize::from(s) == seat).map_or(0, |place| place as i32 + 1)
        });
        if self.has_bids() {
            state.bids.features(&state.play.tricks, planes);
        }
        if self.options.must_break != MustBreak::None {
            planes.flag("broken", state.unbroken.is_empty());
        }
    }
}
