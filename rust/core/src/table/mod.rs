//! A deal as users meet it, for any game: checked moves, history, undo, views and saving.

mod deal;
mod report;
mod sample;
mod saved;
mod stakes;
mod start;
mod tracker;
mod trail;
mod view;

pub use deal::Deal;
pub use report::{Happening, MoveReport, Report, TrickReport, ZoneReport};
pub use saved::Saved;
pub use stakes::Stakes;
pub use start::{Cards, Shuffler, Start, usual_dealer};
pub use tracker::{Question, Tracker};
pub use view::View;

use crate::cards::Card;
use crate::error::Refusal;
use crate::game::{Game, Layout, Move, MoveSet, Outcome, Seat, SeatSet, Vocabulary, Zone};

/// The highest `max_moves` that a game may be given.
pub const MOST_MOVES: usize = 1_000_000;

/// A game with all that its deals share.
pub struct Rules<G> {
    pub game: G,
    pub vocabulary: Vocabulary,
    pub max_moves: usize,
    pub stakes: Option<Stakes>,
}

/// A deal's start, and moves made from it.
#[derive(Clone)]
pub struct Record {
    pub layout: Layout,
    pub moves: Vec<(Seat, Move)>,
    pub picks: Vec<Pick>,
}

/// A card that chance picked, in the move that followed so many others.
#[derive(Clone, Copy)]
pub struct Pick {
    pub moves_made: usize,
    pub card: Card,
}

/// A position under the move limit: what a deal and a view of it have in common.
pub struct Now<'a, G: Game> {
    pub rules: &'a Rules<G>,
    pub state: &'a G::State,
    pub moves_made: usize,
}

impl<G: Game> Now<'_, G> {
    pub fn moves_left(&self) -> usize {
        self.rules.max_moves - self.moves_made
    }

    pub fn turn(&self) -> Option<Seat> {
        self.rules.game.turn(self.state).filter(|_| self.moves_left() > 0)
    }

    fn actor_set(&self) -> SeatSet {
        if self.moves_left() > 0 { self.rules.game.actors(self.state) } else { SeatSet::EMPTY }
    }

    /// Every seat that may act, clockwise from the one on turn.
    pub fn actors(&self) -> Vec<Seat> {
        self.turn().into_iter().flat_map(|turn| self.actor_set().clockwise_from(turn)).collect()
    }

    /// `None` for a seat that may not act.
    pub fn legal(&self, seat: Seat) -> Option<G::Moves> {
        self.actor_set().contains(seat).then(|| self.rules.game.legal(self.state, seat))
    }

    /// The seat that acts: the one named, or else the one on turn.
    pub fn actor(&self, seat: Option<Seat>) -> Result<Seat, Refusal> {
        match (self.turn(), seat) {
            (None, _) => Err(Refusal::new("deal_over", "The deal is over.")),
            (Some(turn), Some(seat)) if !self.actor_set().contains(seat) => Err(Refusal::new(
                "not_your_turn",
                format!("Seat {seat} may not act now: it is seat {turn}'s turn."),
            )),
            (Some(turn), seat) => Ok(seat.unwrap_or(turn)),
        }
    }

    /// The seat that makes the move, if it is legal.
    pub fn check(&self, seat: Option<Seat>, mv: Move) -> Result<Seat, Refusal> {
        let (game, seat) = (&self.rules.game, self.actor(seat)?);
        if game.legal(self.state, seat).has(mv) {
            Ok(seat)
        } else {
            Err(game.why_not(self.state, seat, mv))
        }
    }

    /// The cards of a zone as people hold them: by suit and rank, trumps last.
    pub fn cards_in(&self, zone: Zone) -> Vec<Card> {
        let game = &self.rules.game;
        let mut cards = game.cards_in(self.state, zone).to_vec();
        if !zone.is_ordered() {
            // By insertion: they are nearly in order, and a library sort for each game is slow to build.
            let place = |card| game.place_in_hand(self.state, zone.owner(), card);
            for mut at in 1..cards.len() {
                while at > 0 && place(cards[at - 1]) > place(cards[at]) {
                    cards.swap(at - 1, at);
                    at -= 1;
                }
            }
        }
        cards
    }

    pub fn phase(&self) -> &'static str {
        if self.turn().is_some() { self.rules.game.phase(self.state) } else { "over" }
    }

    pub fn outcome(&self) -> Outcome {
        let outcome = self.rules.game.outcome(self.state);
        if self.moves_left() > 0 { outcome } else { outcome.cut_short() }
    }
}
