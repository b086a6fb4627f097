use serde_json::Value;

use super::{Event, Layout, Move, MoveName, MoveSet, Outcome, Position, Seat, SeatSet, Sink, Zone};
use crate::cards::{Card, CardList, CardSet, Random, Suit};
use crate::error::{Refusal, Result};

/// A game's own entries in a view, such as past tricks or the defender.
pub type Details = Vec<(&'static str, Value)>;

/// The rules of one game with its options fixed.
///
/// A game moves cards between zones and reports what happens. History, undo, views, knowledge,
/// sampling, saving and the move limit are built on that once, for all games.
///
/// Mark everything that a playout calls `#[inline(always)]`, so that it is compiled for the
/// processor features chosen at the top of the search.
pub trait Game: Send + Sync + 'static {
    /// Everything that decides how play goes on: small, with no heap, history or knowledge.
    type State: Copy + Send + Sync;
    type Moves: MoveSet;

    fn players(&self) -> usize;

    /// The seats that win or lose together with `seat`, itself included.
    fn side(&self, seat: Seat) -> SeatSet {
        SeatSet::only(seat)
    }

    fn deck(&self) -> CardSet;

    fn zones(&self) -> Vec<Zone>;

    /// Every move that exists with this deck, legal or not. Ids come from it and never change.
    fn vocabulary(&self) -> Vec<MoveName>;

    /// The dealer, where the options leave no choice.
    fn dealer(&self) -> Option<Seat> {
        None
    }

    /// Where each card of the deck goes, top card first.
    fn deal_order(&self, dealer: Seat) -> Vec<Zone>;

    /// Mends a fresh shuffle as the rules of the deal demand.
    #[inline(always)]
    fn settle(&self, _layout: &mut Layout, _rng: &mut impl Random) {}

    /// Whether a settled shuffle may be played. If not, the cards are dealt again.
    #[inline(always)]
    fn stands(&self, _layout: &Layout) -> bool {
        true
    }

    /// Checks a user's position, and gives every card of the deck a place.
    fn lay_out(&self, position: &Position, dealer: Seat) -> Result<Layout>;

    /// The state before the first move. The sink has already been told of the deal itself.
    fn begin(&self, layout: &Layout, sink: &mut impl Sink) -> Self::State;

    /// `None` when the deal is over. It never depends on a hidden card, unless the game also
    /// reports what it gives away.
    fn turn(&self, state: &Self::State) -> Option<Seat>;

    /// Every seat that may act now.
    #[inline(always)]
    fn actors(&self, state: &Self::State) -> SeatSet {
        self.turn(state).into_iter().collect()
    }

    /// The moves of one of the actors; never empty.
    fn legal(&self, state: &Self::State, seat: Seat) -> Self::Moves;

    /// Explains why an actor's move is not among the legal ones. It decides nothing, so the two
    /// cannot disagree.
    fn why_not(&self, state: &Self::State, seat: Seat, mv: Move) -> Refusal;

    /// Makes a legal move.
    fn play(&self, state: &mut Self::State, seat: Seat, mv: Move, sink: &mut impl Sink);

    /// Whether a move made now is hidden from the other seats.
    #[inline(always)]
    fn is_secret(&self, _state: &Self::State) -> bool {
        false
    }

    fn outcome(&self, state: &Self::State) -> Outcome;

    /// Sorted, or top first for an ordered zone.
    fn cards_in(&self, state: &Self::State, zone: Zone) -> CardList;

    /// Replaces the cards of a zone that is hidden from someone with as many others.
    fn put(&self, state: &mut Self::State, zone: Zone, cards: &[Card]);

    fn trump(&self, _state: &Self::State) -> Option<Suit> {
        None
    }

    /// Sorts cards as people hold them: by suit and rank, trumps last.
    fn place_in_hand(&self, state: &Self::State, _holder: Option<Seat>, card: Card) -> impl Ord {
        (card.is_joker(), self.trump(state) == Some(card.suit()), card)
    }

    /// The name of the stage that a deal under way has reached.
    fn phase(&self, state: &Self::State) -> &'static str;

    /// Reads only public parts of the state. The events are one seat's.
    fn details(&self, state: &Self::State, events: &[Event]) -> Details;
}
