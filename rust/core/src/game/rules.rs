use std::hash::Hash;

use serde_json::Value;

use super::{
    Chance, Event, Layout, Move, MoveName, MoveSet, Outcome, Planes, Position, Seat, SeatSet, Sink,
    Spot, Zone,
};
use crate::cards::{Card, CardList, CardSet, Random, Suit};
use crate::error::{Refusal, Result};

/// A game's own entries in a view, such as the bids or the defender.
pub type Details = Vec<(&'static str, Value)>;

/// How the worlds that fit a view are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampling {
    /// They are counted, and drawn exactly uniformly.
    Counted,
    /// One is searched for, and then stirred. It fits, but its odds are approximate. This is for
    /// games with many unseen moves between hands, or with facts about whole hands.
    Routed,
    /// The only hidden cards are the tops of piles as they were dealt, which are just shuffled.
    /// Only this way allows several decks.
    Unturned,
}

/// The rules of one game with its options fixed.
///
/// A game moves cards between zones and reports what happens. History, undo, views, knowledge,
/// sampling, saving and the move limit are built on that once, for all games.
///
/// Mark everything that a playout calls `#[inline(always)]`, so that it is compiled for the
/// processor features chosen at the top of the search.
pub trait Game: Send + Sync + 'static {
    /// Everything that decides how play goes on: small, with no heap, history or knowledge.
    type State: Copy + Hash + Send + Sync;
    type Moves: MoveSet;

    /// Whether chance has a part after the deal.
    const HAS_LUCK: bool = false;

    /// Whether a view lists the tricks, which it reads from the events.
    const HAS_TRICKS: bool = false;

    fn players(&self) -> usize;

    /// The seats that win or lose together with `seat`, itself included.
    fn side(&self, seat: Seat) -> SeatSet {
        SeatSet::only(seat)
    }

    fn deck(&self) -> CardSet;

    /// How many of each card there are.
    fn decks(&self) -> usize {
        1
    }

    /// Every card, one sorted deck after another.
    fn cards(&self) -> CardList {
        (0..self.decks()).flat_map(|_| self.deck()).collect()
    }

    fn sampling(&self) -> Sampling {
        Sampling::Counted
    }

    fn zones(&self) -> Vec<Zone>;

    /// Where a zone lies, in a game that has a layout of its own.
    fn spot(&self, _zone: Zone) -> Option<Spot> {
        None
    }

    /// Every move that exists with this deck, legal or not. Ids come from it and never change.
    fn vocabulary(&self) -> Vec<MoveName>;

    /// A move that is typed in a way of this game's own.
    fn read_move(_text: &str) -> Option<Move> {
        None
    }

    /// What text means that leaves out whatever this position makes plain.
    fn interpret(&self, _state: &Self::State, _text: &str) -> Option<Result<Move>> {
        None
    }

    /// Of two moves that are written alike, text names the first. This is the one that it means here.
    fn heard_as(&self, _state: &Self::State, mv: Move) -> Move {
        mv
    }

    /// The dealer, where the options leave no choice.
    fn dealer(&self) -> Option<Seat> {
        None
    }

    /// Where each card of the deck goes, top card first.
    fn deal_order(&self, dealer: Seat) -> Vec<Zone>;

    /// Brings to the top of a user's deck what the dealer would look for in it.
    fn sort_out(&self, _deck: &mut [Card]) {}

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

    /// Makes a legal move, as far as chance has no part in it.
    fn play(&self, state: &mut Self::State, seat: Seat, mv: Move, sink: &mut impl Sink);

    /// What chance must decide before the move is complete.
    #[inline(always)]
    fn chance(&self, _state: &Self::State) -> Option<Chance> {
        None
    }

    /// Goes on with the card that chance picked. The first thing reported must be its move.
    #[inline(always)]
    fn befall(&self, _state: &mut Self::State, _card: Card, _sink: &mut impl Sink) {}

    /// Makes a legal move, and asks `pick` for whatever it leaves to chance, counting from 0.
    #[inline(always)]
    fn advance(
        &self,
        state: &mut Self::State,
        (seat, mv): (Seat, Move),
        mut pick: impl FnMut(usize, Chance) -> Card,
        sink: &mut impl Sink,
    ) {
        self.play(state, seat, mv, sink);
        let mut nth = 0;
        while let Some(chance) = self.chance(state) {
            self.befall(state, pick(nth, chance), sink);
            nth += 1;
        }
    }

    /// Whether a move made now is hidden from the other seats.
    #[inline(always)]
    fn is_secret(&self, _state: &Self::State) -> bool {
        false
    }

    fn outcome(&self, state: &Self::State) -> Outcome;

    /// Sorted, or top first for an ordered zone.
    fn cards_in(&self, state: &Self::State, zone: Zone) -> CardList;

    /// Replaces the cards of a zone that is hidden from someone with as many others. With
    /// [`Sampling::Unturned`], only as many as are given, from the top.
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

    /// Adds to a tensor what the places of the cards do not tell. Reads only what is public.
    fn features(&self, _state: &Self::State, _planes: &mut Planes) {}
}
