//! The four traits that a game implements. Only [`Rules`] runs in a search.

use std::any::Any;
use std::hash::Hash;

use serde_json::Value;

use super::{
    Board, Chance, EventLog, GameBoard, GivenPosition, Layout, Move, MoveName, MoveSet, Outcome,
    Planes, Seat, SeatSet, Sink, Spec, Spot, Zone,
};
use crate::cards::{AnyRandom, Card, CardList, Suit};
use crate::error::{Refusal, Result};

/// The play of one game, with its options fixed.
///
/// A game moves cards between zones and reports each change to a [`Sink`]. History, undo, views,
/// sampling, saving and the move limit are built on that once, for all games.
///
/// Mark what a playout calls `#[inline(always)]`, so that [`Cpu`](crate::cpu::Cpu) can compile it
/// for newer processors.
pub trait Rules: Send + Sync + 'static {
    /// Everything that decides how play goes on. It is small, and has no heap or history.
    type State: Copy + Hash + Send + Sync;
    /// The type in which [`Rules::legal`] answers.
    type Moves: MoveSet;

    /// What holds for every deal.
    fn spec(&self) -> Spec;

    /// The state before the first move. The sink has already been told of the cards dealt.
    fn begin(&self, layout: &Layout, sink: &mut impl Sink) -> Self::State;

    /// The seat to act, or `None` when the deal is over. If that depends on a hidden card, the game
    /// must report the [`Fact`](super::Fact) that it gives away.
    fn turn(&self, state: &Self::State) -> Option<Seat>;

    /// Every seat that may act now.
    #[inline(always)]
    fn actors(&self, state: &Self::State) -> SeatSet {
        self.turn(state).into_iter().collect()
    }

    /// The moves of one of the actors, who always has at least one.
    fn legal(&self, state: &Self::State, seat: Seat) -> Self::Moves;

    /// Makes a legal move, up to the first thing that it leaves to chance.
    fn play(&self, state: &mut Self::State, seat: Seat, mv: Move, sink: &mut impl Sink);

    /// What chance must decide before the move is complete.
    #[inline(always)]
    fn chance(&self, _state: &Self::State) -> Option<Chance> {
        None
    }

    /// Goes on with the card that chance picked. The first event reported must move that card.
    fn apply_chance(&self, _state: &mut Self::State, _card: Card, _sink: &mut impl Sink) {}

    /// Whether a move made now is hidden from the other seats.
    #[inline(always)]
    fn is_secret(&self, _state: &Self::State) -> bool {
        false
    }

    /// The scores so far, and the payoffs once the deal is over.
    fn outcome(&self, state: &Self::State) -> Outcome;

    /// The outcome if a seat concedes now, but for the `claimed` tricks. It may read only what is
    /// public. With `None` the seat's side simply loses, which suits a game with no points.
    fn conceded(&self, _state: &Self::State, _seat: Seat, _claimed: u8) -> Option<Outcome> {
        None
    }

    /// The cards of a zone: sorted, or top first if the zone is ordered.
    fn cards_in(&self, state: &Self::State, zone: Zone) -> CardList;

    /// Replaces the cards of a hidden zone with as many others. This is how a sampled world is set
    /// up. With [`Sampling::ShuffleUnseen`](super::Sampling), it may be given only the top cards.
    fn put(&self, state: &mut Self::State, zone: Zone, cards: &[Card]);

    /// The trump suit, if there is one now.
    fn trump(&self, _state: &Self::State) -> Option<Suit> {
        None
    }
}

/// How the cards get to the table: from a shuffle, or from a position that a user gives.
pub trait Setup: Send + Sync {
    /// Where each card of the deck goes, top card first.
    fn deal_order(&self, dealer: Seat) -> Vec<Zone>;

    /// Moves to the top of a user's deck any card that the dealer would search it for.
    fn arrange_deck(&self, _deck: &mut [Card]) {}

    /// Adjusts a fresh shuffle as the rules demand, such as by putting a turned ace back.
    fn fix_shuffle(&self, _layout: &mut Layout, _rng: &mut AnyRandom) {}

    /// Whether a shuffle may be played. If not, the cards are dealt again.
    fn accepts_deal(&self, _layout: &Layout) -> bool {
        true
    }

    /// Checks a user's position, and gives every card of the deck a place.
    fn lay_out(&self, position: &GivenPosition, dealer: Seat) -> Result<Layout>;

    /// Where a frontend should draw a zone, in a game that has a layout of its own.
    fn spot(&self, _zone: Zone) -> Option<Spot> {
        None
    }
}

/// A game's own entries in a view, such as the bids or the defender.
pub type Details = Vec<(&'static str, Value)>;

/// How moves and positions are written for people.
pub trait Notation: Rules {
    /// Every move that exists with this deck, legal or not. Ids come from it and never change.
    fn vocabulary(&self) -> Vec<MoveName>;

    /// Parses a spelling that is particular to this game, such as `1nt`.
    fn read_move(_text: &str) -> Option<Move> {
        None
    }

    /// Parses shorthand that only the position can complete, such as `7h>f`.
    fn parse_shorthand(&self, _state: &Self::State, _text: &str) -> Option<Result<Move>> {
        None
    }

    /// Chooses between two moves that have the same text, such as the bid and the card `2C`.
    fn disambiguate(&self, _state: &Self::State, mv: Move) -> Move {
        mv
    }

    /// The rule that an illegal move breaks. Only [`Rules::legal`] decides that it is illegal.
    fn why_not(&self, state: &Self::State, seat: Seat, mv: Move) -> Refusal;

    /// A key that sorts cards as people hold them: by suit and rank, trumps last.
    fn hand_order(&self, state: &Self::State, _holder: Option<Seat>, card: Card) -> [u64; 3] {
        let is_trump = self.trump(state) == Some(card.suit());
        [card.is_joker().into(), is_trump.into(), card.index() as u64]
    }

    /// The name of the stage that a deal under way has reached.
    fn phase(&self, state: &Self::State) -> &'static str;

    /// The game's own entries in a view. It may read only what is public, and one seat's `events`.
    fn details(&self, state: &Self::State, events: &EventLog) -> Details;
}

/// What a game adds to the tensor that a network sees.
pub trait Features: Rules {
    /// Writes the planes for whatever the cards' places do not show. It may read only what is
    /// public.
    fn features(&self, _state: &Self::State, _planes: &mut Planes) {}
}

/// Anything that has all four traits.
pub trait Game: Rules + Setup + Notation + Features + Sized {
    /// Makes a whole legal move, and asks `pick` for each card that it leaves to chance, counting
    /// from 0. Every table and every search plays through this.
    #[inline(always)]
    fn advance(
        &self,
        state: &mut Self::State,
        seat: Seat,
        mv: Move,
        mut pick: impl FnMut(usize, Chance) -> Card,
        sink: &mut impl Sink,
    ) {
        self.play(state, seat, mv, sink);
        let mut nth = 0;
        while let Some(chance) = self.chance(state) {
            self.apply_chance(state, pick(nth, chance), sink);
            nth += 1;
        }
    }

    /// The state on a board, which must be one of this game.
    #[inline]
    fn state(board: &dyn Board) -> &Self::State {
        let board: Option<&GameBoard<Self>> = (board as &dyn Any).downcast_ref();
        &board.expect("a board of this game").state
    }

    /// As [`Game::state`], to change it.
    #[inline]
    fn state_mut(board: &mut dyn Board) -> &mut Self::State {
        let board: Option<&mut GameBoard<Self>> = (board as &mut dyn Any).downcast_mut();
        &mut board.expect("a board of this game").state
    }
}

impl<G: Rules + Setup + Notation + Features> Game for G {}
