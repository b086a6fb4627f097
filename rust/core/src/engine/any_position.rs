use std::sync::Arc;

use crate::cards::{Card, Suit};
use crate::error::{Error, Result, counted};
use crate::game::{Game, Move, MoveSet, Outcome, Seat, Zone};
use crate::table::{Deal, Now, View};

/// What a deal and a view can both be asked.
pub trait AnyPosition: Send + Sync {
    fn turn(&self) -> Option<Seat>;

    fn actors(&self) -> Vec<Seat>;

    fn outcome(&self) -> Outcome;

    fn trump(&self) -> Option<Suit>;

    fn phase(&self) -> &'static str;

    /// A few words that anyone may read.
    fn summary(&self) -> String;

    /// The cards of a zone, or none if it is hidden from a view.
    fn cards_in(&self, zone: Zone) -> Vec<Card>;

    /// The ids of a seat's legal moves, in order.
    fn legal_ids(&self, seat: Seat) -> Vec<u16>;

    /// What a typed move means here: a bare card stands for the one legal move that uses it.
    fn meaning(&self, seat: Option<Seat>, typed: Move) -> Result<Move>;

    /// What text means that leaves out whatever the position makes plain, in a game that reads such.
    fn interpret(&self, text: &str) -> Option<Result<Move>>;

    fn zones(&self) -> Vec<Zone>;

    /// Of moves that are written alike, the one that is meant here.
    fn heard_as(&self, typed: Move) -> Move;

    fn check(&self, seat: Option<Seat>, mv: Move) -> Result<()>;
}

pub trait HasNow: Send + Sync {
    type Game: Game;

    fn now(&self) -> Now<'_, Self::Game>;

    fn visible(&self, zone: Zone) -> Vec<Card>;
}

impl<G: Game> HasNow for Deal<G> {
    type Game = G;

    fn now(&self) -> Now<'_, G> {
        Deal::now(self)
    }

    fn visible(&self, zone: Zone) -> Vec<Card> {
        Deal::now(self).cards_in(zone)
    }
}

impl<G: Game> HasNow for Arc<View<G>> {
    type Game = G;

    fn now(&self) -> Now<'_, G> {
        View::now(self)
    }

    fn visible(&self, zone: Zone) -> Vec<Card> {
        View::cards_in(self, zone)
    }
}

impl<T: HasNow> AnyPosition for T {
    fn turn(&self) -> Option<Seat> {
        self.now().turn()
    }

    fn actors(&self) -> Vec<Seat> {
        self.now().actors()
    }

    fn outcome(&self) -> Outcome {
        self.now().outcome()
    }

    fn trump(&self) -> Option<Suit> {
        let now = self.now();
        now.rules.game.trump(now.state)
    }

    fn phase(&self) -> &'static str {
        self.now().phase()
    }

    fn summary(&self) -> String {
        let standing = match self.outcome().ending {
            Some(ending) => ending.name().into(),
            None => format!("seat {} to act", self.turn().unwrap_or_default()),
        };
        format!("{} made, {standing}", counted(self.now().moves_made, "move"))
    }

    fn cards_in(&self, zone: Zone) -> Vec<Card> {
        self.visible(zone)
    }

    fn legal_ids(&self, seat: Seat) -> Vec<u16> {
        let (now, mut ids) = (self.now(), Vec::with_capacity(32));
        if let Some(legal) = now.legal(seat) {
            legal.for_each(|mv| ids.push(now.rules.vocabulary.id(mv) as u16));
        }
        ids
    }

    fn meaning(&self, seat: Option<Seat>, typed: Move) -> Result<Move> {
        let now = self.now();
        let legal = now.rules.game.legal(now.state, now.actor(seat).map_err(Error::Illegal)?);
        if legal.has(typed) {
            Ok(typed)
        } else {
            now.rules.vocabulary.meaning(typed, &legal.to_vec())
        }
    }

    fn interpret(&self, text: &str) -> Option<Result<Move>> {
        let now = self.now();
        let meant = now.rules.game.interpret(now.state, text)?;
        Some(now.actor(None).map_err(Error::Illegal).and(meant))
    }

    fn zones(&self) -> Vec<Zone> {
        self.now().rules.game.zones()
    }

    fn heard_as(&self, typed: Move) -> Move {
        let now = self.now();
        now.rules.game.heard_as(now.state, typed)
    }

    fn check(&self, seat: Option<Seat>, mv: Move) -> Result<()> {
        self.now().check(seat, mv).map(drop).map_err(Error::Illegal)
    }
}
