//! A game and its state behind one object-safe trait, so that what is built on it compiles once.

use std::any::Any;
use std::sync::Arc;

use super::{
    Chance, Details, EventLog, Game, Key, Layout, Move, MoveSet, MoveVec, Outcome, Planes, Seat,
    SeatSet, Silent, Sink, Vocabulary, Zone,
};
use crate::cards::{Card, CardList, Rng, Suit};
use crate::error::{Refusal, Result};

/// Gives the card for each pick of chance in one move, counting from 0.
pub type Picker<'a> = &'a mut dyn FnMut(usize, Chance) -> Card;

/// A position of any game, played on in place. It has no history and no move limit.
pub trait Board: Any + Send + Sync {
    /// An independent copy.
    fn boxed(&self) -> Box<dyn Board>;
    /// Becomes a copy of another board of the same game, with no allocation.
    fn copy_from(&mut self, other: &dyn Board);
    /// A hash of the whole state.
    fn key(&self) -> Key;
    /// Starts a new deal, as [`Rules::begin`](super::Rules::begin).
    fn begin(&mut self, layout: &Layout, sink: Option<&mut dyn Sink>);
    /// As [`Rules::turn`](super::Rules::turn).
    fn turn(&self) -> Option<Seat>;
    /// As [`Rules::actors`](super::Rules::actors).
    fn actors(&self) -> SeatSet;
    /// Appends an actor's legal moves, in ascending order.
    fn add_legal_moves(&self, seat: Seat, moves: &mut MoveVec);
    /// The same, as a new list.
    fn legal_moves(&self, seat: Seat) -> MoveVec {
        let mut moves = MoveVec::new();
        self.add_legal_moves(seat, &mut moves);
        moves
    }
    /// Sets the ids of an actor's legal moves in a mask.
    fn mark_legal(&self, seat: Seat, vocabulary: &Vocabulary, mask: &mut [bool]) {
        self.legal_moves(seat).iter().for_each(|&mv| mask[vocabulary.id(mv)] = true);
    }
    /// Whether the seat is an actor, and the move is one of its legal ones.
    fn allows(&self, seat: Seat, mv: Move) -> bool;
    /// An actor's legal move, if it has just one.
    fn forced_move(&self, seat: Seat) -> Option<Move>;
    /// One of an actor's legal moves, each as likely as the next.
    fn random_move(&self, seat: Seat, rng: &mut Rng) -> Move;
    /// Makes a whole legal move, as [`Game::advance`], and reports nothing.
    fn play(&mut self, seat: Seat, mv: Move, pick: Picker);
    /// The same, and reports what the move causes.
    fn play_reported(&mut self, seat: Seat, mv: Move, pick: Picker, sink: &mut dyn Sink);
    /// As [`Rules::is_secret`](super::Rules::is_secret).
    fn is_secret(&self) -> bool;
    /// As [`Rules::outcome`](super::Rules::outcome).
    fn outcome(&self) -> Outcome;
    /// As [`Rules::conceded`](super::Rules::conceded).
    fn conceded(&self, seat: Seat, claimed: u8) -> Option<Outcome>;
    /// As [`Rules::cards_in`](super::Rules::cards_in).
    fn cards_in(&self, zone: Zone) -> CardList;
    /// As [`Rules::put`](super::Rules::put).
    fn put(&mut self, zone: Zone, cards: &[Card]);
    /// As [`Rules::trump`](super::Rules::trump).
    fn trump(&self) -> Option<Suit>;
    /// As [`Notation::parse_shorthand`](super::Notation::parse_shorthand).
    fn parse_shorthand(&self, text: &str) -> Option<Result<Move>>;
    /// As [`Notation::disambiguate`](super::Notation::disambiguate).
    fn disambiguate(&self, mv: Move) -> Move;
    /// As [`Notation::why_not`](super::Notation::why_not).
    fn why_not(&self, seat: Seat, mv: Move) -> Refusal;
    /// As [`Notation::hand_order`](super::Notation::hand_order).
    fn hand_order(&self, holder: Option<Seat>, card: Card) -> [u64; 3];
    /// As [`Notation::phase`](super::Notation::phase).
    fn phase(&self) -> &'static str;
    /// As [`Notation::details`](super::Notation::details).
    fn details(&self, events: &EventLog) -> Details;
    /// As [`Features::features`](super::Features::features).
    fn features(&self, planes: &mut Planes);
}

impl Clone for Box<dyn Board> {
    fn clone(&self) -> Self {
        self.boxed()
    }
}

/// The board of a game that is written in Rust.
pub struct GameBoard<G: Game> {
    /// The rules.
    pub game: Arc<G>,
    /// The position.
    pub state: G::State,
}

impl<G: Game> GameBoard<G> {
    /// The board before the first move.
    pub fn new(game: Arc<G>, layout: &Layout) -> Self {
        Self { state: first_state(&*game, layout, None), game }
    }
}

/// Never inlined, so that each game's `begin` is compiled once.
#[inline(never)]
fn first_state<G: Game>(game: &G, layout: &Layout, mut sink: Option<&mut dyn Sink>) -> G::State {
    game.begin(layout, &mut sink)
}

impl<G: Game> Board for GameBoard<G> {
    fn boxed(&self) -> Box<dyn Board> {
        Box::new(Self { game: self.game.clone(), state: self.state })
    }

    fn copy_from(&mut self, other: &dyn Board) {
        self.state = *G::state(other);
    }

    fn key(&self) -> Key {
        Key::of(&self.state)
    }

    fn begin(&mut self, layout: &Layout, sink: Option<&mut dyn Sink>) {
        self.state = first_state(&*self.game, layout, sink);
    }

    fn turn(&self) -> Option<Seat> {
        self.game.turn(&self.state)
    }

    fn actors(&self) -> SeatSet {
        self.game.actors(&self.state)
    }

    fn add_legal_moves(&self, seat: Seat, moves: &mut MoveVec) {
        self.game.legal(&self.state, seat).for_each(|mv| moves.push(mv));
    }

    fn mark_legal(&self, seat: Seat, vocabulary: &Vocabulary, mask: &mut [bool]) {
        self.game.legal(&self.state, seat).for_each(|mv| mask[vocabulary.id(mv)] = true);
    }

    fn allows(&self, seat: Seat, mv: Move) -> bool {
        self.actors().contains(seat) && self.game.legal(&self.state, seat).has(mv)
    }

    fn forced_move(&self, seat: Seat) -> Option<Move> {
        let legal = self.game.legal(&self.state, seat);
        (legal.count() == 1).then(|| legal.first())
    }

    fn random_move(&self, seat: Seat, rng: &mut Rng) -> Move {
        self.game.legal(&self.state, seat).pick(rng)
    }

    fn play(&mut self, seat: Seat, mv: Move, pick: Picker) {
        self.game.advance(&mut self.state, seat, mv, pick, &mut Silent);
    }

    fn play_reported(&mut self, seat: Seat, mv: Move, pick: Picker, mut sink: &mut dyn Sink) {
        self.game.advance(&mut self.state, seat, mv, pick, &mut sink);
    }

    fn is_secret(&self) -> bool {
        self.game.is_secret(&self.state)
    }

    fn outcome(&self) -> Outcome {
        self.game.outcome(&self.state)
    }

    fn conceded(&self, seat: Seat, claimed: u8) -> Option<Outcome> {
        self.game.conceded(&self.state, seat, claimed)
    }

    fn cards_in(&self, zone: Zone) -> CardList {
        self.game.cards_in(&self.state, zone)
    }

    fn put(&mut self, zone: Zone, cards: &[Card]) {
        self.game.put(&mut self.state, zone, cards);
    }

    fn trump(&self) -> Option<Suit> {
        self.game.trump(&self.state)
    }

    fn parse_shorthand(&self, text: &str) -> Option<Result<Move>> {
        self.game.parse_shorthand(&self.state, text)
    }

    fn disambiguate(&self, mv: Move) -> Move {
        self.game.disambiguate(&self.state, mv)
    }

    fn why_not(&self, seat: Seat, mv: Move) -> Refusal {
        self.game.why_not(&self.state, seat, mv)
    }

    fn hand_order(&self, holder: Option<Seat>, card: Card) -> [u64; 3] {
        self.game.hand_order(&self.state, holder, card)
    }

    fn phase(&self) -> &'static str {
        self.game.phase(&self.state)
    }

    fn details(&self, events: &EventLog) -> Details {
        self.game.details(&self.state, events)
    }

    fn features(&self, planes: &mut Planes) {
        self.game.features(&self.state, planes);
    }
}
