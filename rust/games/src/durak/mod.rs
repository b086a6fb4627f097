//! Durak: throw-in, transfer and doubles, for two to eight players.

mod bout;
mod features;
mod notation;
mod options;
mod playout;
mod setup;
mod strategy;

use std::num::NonZeroU32;

use cardcore::cards::{Card, CardList, CardSet, Suit};
use cardcore::error::Result;
use cardcore::game::{
    Features, Layout, Move, Outcome, Planes, Rules, Seat, SeatSet, Sink, Spec, Zone,
};

use crate::bouts::Covers;
use crate::bouts::moves::{Action, Moves};
use crate::common::{Dealing, Holdings, SEATS};

pub use options::Options;
use options::{Opener, ThrowRanks, Throwers};

/// Durak, with its options fixed.
pub struct Durak {
    options: Options,
    dealing: Dealing,
    everyone: SeatSet,
    sides: [SeatSet; SEATS],
    /// Who may inherit each seat's attack when it is out.
    heirs: [SeatSet; SEATS],
    /// The cap after the first discard, and before it.
    caps: [usize; 2],
    /// The whole deck if a cover's rank may be thrown in too, and otherwise empty.
    joins_ranks: CardSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    /// The first attacker lays cards of one rank.
    Lead,
    Defend,
    /// All was covered, and the attackers are being asked.
    Throw,
    /// The defender has said `take`, and the attackers are being asked once more.
    Take,
    Over,
}

/// A position: the hands, the stock and the bout on the table.
#[derive(Clone, Copy, Debug, Hash)]
pub struct State {
    /// A seat goes out only between bouts.
    held: Holdings,
    /// Every card of the bout.
    table: CardSet,
    /// The attack cards not yet covered.
    open: CardSet,
    /// The cards that may be laid now, by their rank.
    ranks: CardSet,
    /// Those who hold a card at this moment.
    holding: SeatSet,
    /// Those who may throw in during this bout.
    throwers: SeatSet,
    /// Those yet to pass in this round of asking.
    asked: SeatSet,
    /// Those who have laid a card in this round of asking.
    threw: SeatSet,
    attacker: Seat,
    defender: Seat,
    turn: Seat,
    /// How many more attack cards the bout can hold.
    room: u8,
    trump_shown: bool,
    /// Whether this is the first bout, in a game that forbids its transfer.
    bars_transfer: bool,
    phase: Phase,
}

impl Durak {
    /// Refuses options that do not go together.
    pub fn new(options: Options) -> Result<Self> {
        let deck = options.cards()?;
        options.check()?;
        let dealing = Dealing::new(deck, options.players, SEATS, Some(options.full_hand()), true)?;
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
    fn covers(&self, state: &State) -> Covers {
        Covers::new(state.held.trumps, self.options.spades_only)
    }

    #[inline(always)]
    fn defences(&self, state: &State, hand: CardSet) -> Moves {
        let mut moves = Moves::defence(hand, state.open, self.covers(state));
        if (self.options.transfer || self.options.show_trump)
            && state.table == state.open
            && !state.bars_transfer
        {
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

    #[inline(always)]
    fn side(&self, seat: Seat) -> SeatSet {
        self.sides[seat.index() % SEATS]
    }
}

impl Rules for Durak {
    type State = State;
    type Moves = Moves;

    fn spec(&self) -> Spec {
        Spec {
            has_teams: self.options.teams,
            is_trackable: true,
            lowest_wins: true,
            ..Spec::new(self.options.players, self.dealing.deck, self.dealing.zones())
        }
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
        Outcome::lost_by(fool.map_or(SeatSet::EMPTY, |seat| self.side(seat)), self.options.players)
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
}

impl Features for Durak {
    fn features(&self, state: &State, planes: &mut Planes) {
        state.held.features(planes);
        planes.choice("phase", state.phase as usize, 4);
        planes.cards("uncovered", state.open);
        planes.cards("matching", state.ranks);
        planes.seat("attacker", Some(state.attacker));
        planes.seat("defender", Some(state.defender));
        planes.seats("throwers", state.throwers);
        let is_asking = matches!(state.phase, Phase::Throw | Phase::Take);
        planes.seats("asked", if is_asking { state.asked } else { SeatSet::EMPTY });
        planes.number("room", state.room.into());
        planes.flag("trump_shown", state.trump_shown);
        if !self.options.first_transfer {
            planes.flag("first_bout", state.bars_transfer);
        }
    }
}
