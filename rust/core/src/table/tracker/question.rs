//! What a tracker needs to be told next.

use std::fmt;

use crate::cards::Card;
use crate::error::{counted, one_of};
use crate::game::{Seat, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Move,
    /// Whoever holds this card starts, and only his lead tells who that is.
    Lead(Card),
    Hand,
    Draw,
    Turned,
    Passed,
    Dummy,
    LowestTrump,
}

#[derive(Clone, Debug)]
pub struct Question {
    pub subject: Subject,
    /// Who moves, draws, or gives or shows the cards, where that is known.
    pub seat: Option<Seat>,
    /// How many cards are wanted.
    pub count: usize,
    /// For a move made face down, the words that tell its kinds apart.
    pub choices: Vec<&'static str>,
    is_own: bool,
}

impl Question {
    pub(super) fn about_move(turn: Seat, viewer: Seat, choices: Vec<&'static str>) -> Self {
        Self { choices, is_own: turn == viewer, ..Self::new(Subject::Move, Some(turn), 0) }
    }

    /// About cards that go from a hidden zone to one in sight.
    pub(super) fn about_cards(from: Zone, to: Zone, count: usize) -> Self {
        let (subject, seat) = match (from, to) {
            (_, Zone::Turned) => (Subject::Turned, None),
            (_, Zone::Dummy(seat)) => (Subject::Dummy, Some(seat)),
            (Zone::Deck | Zone::FaceDown(_), _) => (Subject::Hand, to.owner()),
            (Zone::Stock, _) => (Subject::Draw, to.owner()),
            _ => (Subject::Passed, from.owner()),
        };
        Self::new(subject, seat, count)
    }

    pub(super) fn new(subject: Subject, seat: Option<Seat>, count: usize) -> Self {
        Self { subject, seat, count, choices: Vec::new(), is_own: false }
    }

    /// The kind of entry that answers it, and its subject.
    pub fn names(&self) -> (&'static str, &'static str) {
        match self.subject {
            Subject::Move => ("move", "move"),
            Subject::Lead(_) => ("move", "lead"),
            Subject::Hand => ("draw", "hand"),
            Subject::Draw => ("draw", "draw"),
            Subject::Turned => ("shown", "turned"),
            Subject::Passed => ("shown", "passed"),
            Subject::Dummy => ("shown", "dummy"),
            Subject::LowestTrump => ("shown", "lowest trump"),
        }
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let seat = self.seat.unwrap_or_default();
        let cards = if self.count == 1 { "card".into() } else { counted(self.count, "card") };
        match self.subject {
            Subject::Move if self.is_own => write!(f, "your move"),
            Subject::Move if self.choices.is_empty() => write!(f, "seat {seat}'s move"),
            Subject::Move => write!(f, "seat {seat}'s move, {}", one_of(&self.choices)),
            Subject::Lead(card) => write!(f, "the lead of {card}, and the seat that makes it"),
            Subject::Hand => write!(f, "the {cards} that you were dealt"),
            Subject::Draw => write!(f, "the {cards} that you drew"),
            Subject::Turned => write!(f, "the card turned for trumps"),
            Subject::Passed => write!(f, "the {cards} that seat {seat} gave you"),
            Subject::Dummy => write!(f, "dummy's {cards}"),
            Subject::LowestTrump => write!(f, "the lowest trump shown, and the seat that holds it"),
        }
    }
}
