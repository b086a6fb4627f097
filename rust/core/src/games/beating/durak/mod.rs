//! Durak: throw-in, transfer and doubles, for two to eight players.

mod bout;
mod options;
mod start;
mod words;

use std::num::NonZeroU32;

pub use options::{Opener, Options, ThrowRanks, Throwers};

use super::moves::{self, Action, Moves};
use crate::cards::{Card, CardList, CardSet, Random, Suit, deck_of};
use crate::error::{Refusal, Result};
use crate::game::{
    Details, Event, Game, Layout, Move, MoveName, Outcome, Planes, Position, Seat, SeatSet, Sink,
    Zone,
};
use crate::games::common::{Dealing, Holdings, SEATS};

const HAND: usize = 6;

pub struct Durak {
    options: Options,
    dealing: Dealing,
    everyone: SeatSet,
    sides: [SeatSet; SEATS],
    /// Who may inherit each seat's attack when it is out.
    heirs: [SeatSet; SEATS],
    /// The cap after the first discard, and before it.
    caps: [usize; 2],
    /// The cards whose rank may be thrown in once they have covered: all or none.
    joins_ranks: CardSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// The first attacker lays cards of one rank.
    Lead,
    Defend,
    /// All was covered, and the attackers are being asked.
    Throw,
    /// The defender has said `take`, and the attackers are being asked once more.
    Take,
    Over,
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct State {
    /// A seat goes out only between bouts.
    pub held: Holdings,
    /// Every card of the bout.
    pub table: CardSet,
    /// The attack cards not yet covered.
    pub open: CardSet,
    /// The cards that may be laid now, by their rank.
    pub ranks: CardSet,
    /// Those who hold a card at this moment.
    holding: SeatSet,
    /// Those who may throw in during this bout.
    throwers: SeatSet,
    /// Those yet to pass in this round of asking.
    asked: SeatSet,
    /// Those who have laid a card in this round of asking.
    threw: SeatSet,
    attacker: Seat,
    pub defender: Seat,
    turn: Seat,
    /// How many more attack cards the bout can hold.
    pub room: u8,
    trump_shown: bool,
    pub phase: Phase,
}

impl Durak {
    pub fn new(options: Options) -> Result<Self> {
        let deck = deck_of(options.deck)?;
        let dealing = Dealing::new(deck, options.players, SEATS, Some(HAND), true)?;
        options.check()?;
        let everyone = SeatSet::all(options.players);
        let team = |seat| SeatSet::alternate(Seat::at(seat), options.players);
        let (sides, heirs) = if options.teams {
            (std::array::from_fn(team), std::array::from_fn(team))
        } else {
            (std::array::from_fn(|seat| SeatSet::only(Seat::at(seat))), [everyone; SEATS])
        };
        let cap = |cap: Option<NonZeroU32>| cap.map_or(usize::MAX, |cap| cap.get() as usize);
        let table_ranks = match options.throw_ranks {
            ThrowRanks::Auto => options.players < 4,
            chosen => chosen == ThrowRanks::Table,
        };
        Ok(Self {
            dealing,
            everyone,
            sides,
            heirs,
            caps: [cap(options.cap), cap(options.first_cap).min(cap(options.cap))],
            joins_ranks: if table_ranks { deck } else { CardSet::EMPTY },
            options,
        })
    }

    #[inline(always)]
    fn defences(&self, state: &State, hand: CardSet) -> Moves {
        let mut moves = Moves::defence(hand, state.open, state.held.trumps);
        if (self.options.transfer || self.options.show_trump) && state.table == state.open {
            let limit = self.limit(state, self.next_opponent(state, state.defender));
            if self.options.transfer && state.open.len() < limit {
                moves.transfers = hand & state.ranks;
            }
            if self.options.show_trump && !state.trump_shown && state.open.len() <= limit {
                moves.shows = hand & state.ranks & state.held.trumps;
            }
        }
        moves
    }
}

impl Game for Durak {
    type State = State;
    type Moves = Moves;

    #[inline(always)]
    fn players(&self) -> usize {
        self.options.players
    }

    #[inline(always)]
    fn side(&self, seat: Seat) -> SeatSet {
        self.sides[seat.index() % SEATS]
    }

    #[inline(always)]
    fn deck(&self) -> CardSet {
        self.dealing.deck
    }

    fn zones(&self) -> Vec<Zone> {
        self.dealing.zones()
    }

    fn vocabulary(&self) -> Vec<MoveName> {
        moves::names(self.deck()).into_iter().chain(moves::transfer_names(self.deck())).collect()
    }

    fn deal_order(&self, dealer: Seat) -> Vec<Zone> {
        self.dealing.order(dealer)
    }

    #[inline(always)]
    fn settle(&self, layout: &mut Layout, rng: &mut impl Random) {
        self.bury_turned_ace(layout, rng);
    }

    #[inline(always)]
    fn stands(&self, layout: &Layout) -> bool {
        self.deal_stands(layout)
    }

    fn lay_out(&self, position: &Position, dealer: Seat) -> Result<Layout> {
        self.dealing.lay_out(position, dealer, |holding| self.is_decided(holding))
    }

    #[inline(always)]
    fn begin(&self, layout: &Layout, sink: &mut impl Sink) -> State {
        self.open_deal(layout, sink)
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> Option<Seat> {
        (state.phase != Phase::Over).then_some(state.turn)
    }

    #[inline(always)]
    fn actors(&self, state: &State) -> SeatSet {
        match state.phase {
            Phase::Throw | Phase::Take if self.options.race => state.asked,
            Phase::Over => SeatSet::EMPTY,
            _ => SeatSet::only(state.turn),
        }
    }

    #[inline(always)]
    fn legal(&self, state: &State, seat: Seat) -> Moves {
        let hand = state.held.hand(seat);
        match state.phase {
            Phase::Defend => self.defences(state, hand),
            _ => Moves::attack(hand & state.ranks, !state.table.is_empty()),
        }
    }

    fn why_not(&self, state: &State, seat: Seat, mv: Move) -> Refusal {
        self.explain(state, seat, mv)
    }

    #[inline(always)]
    fn play(&self, state: &mut State, seat: Seat, mv: Move, sink: &mut impl Sink) {
        match mv.into() {
            Action::Lay(card) => self.lay(state, seat, card, sink),
            Action::Pass => self.pass(state, seat, sink),
            Action::Cover { card, target } => self.cover(state, card, target, sink),
            Action::Take => self.take(state, sink),
            Action::Transfer(card) => self.transfer(state, card, sink),
            Action::Show(card) => self.show(state, card, sink),
        }
    }

    #[inline(always)]
    fn outcome(&self, state: &State) -> Outcome {
        if state.phase != Phase::Over {
            return Outcome::default();
        }
        let fool =
            state.held.playing.iter().next().or((!self.options.draws).then_some(state.defender));
        Outcome::lost_by(fool.map_or(SeatSet::EMPTY, |seat| self.side(seat)), self.players())
    }

    fn cards_in(&self, state: &State, zone: Zone) -> CardList {
        state.held.cards_in(zone, state.table)
    }

    #[inline(always)]
    fn put(&self, state: &mut State, zone: Zone, cards: &[Card]) {
        state.held.put(zone, cards);
    }

    fn trump(&self, state: &State) -> Option<Suit> {
        state.held.trump()
    }

    fn phase(&self, state: &State) -> &'static str {
        match state.phase {
            Phase::Lead => "lead",
            Phase::Defend => "defend",
            Phase::Throw => "throw",
            Phase::Take => "take",
            Phase::Over => "over",
        }
    }

    fn details(&self, state: &State, events: &[Event]) -> Details {
        self.describe(state, events)
    }

    fn features(&self, state: &State, planes: &mut Planes) {
        state.held.features(planes);
        planes.choice("phase", state.phase as usize, 4);
        planes.cards("uncovered", state.open);
        planes.cards("matching", state.ranks);
        planes.seat("attacker", Some(state.attacker));
        planes.seat("defender", Some(state.defender));
        planes.seats("throwers", state.throwers);
        planes.seats(
            "asked",
            if matches!(state.phase, Phase::Throw | Phase::Take) {
                state.asked
            } else {
                SeatSet::EMPTY
            },
        );
        planes.number("room", state.room.into());
        planes.flag("trump_shown", state.trump_shown);
    }
}
