//! A deal at a real table, followed from one seat.
//!
//! The game's own rules play it, with stand-ins for the unseen cards. When a card comes into sight
//! it trades places with its stand-in, so the rules report the events that the seat really saw.
//! An entry is true if some world still fits those events.

mod blame;
mod entries;
mod question;
mod step;

use std::sync::Arc;

pub use question::Question;
use question::Subject;
use step::{Act, Step};

use super::observer::Observer;
use super::{Position, Ruleset, Start, Table, View};
use crate::belief::Knowledge;
use crate::cards::{Card, CardSet};
use crate::error::{Error, Result, refusal};
use crate::game::{Board, Event, Fact, Layout, Move, Seat, Zone};

/// Each entry keeps what undo needs. No real table comes near this.
const MAX_ENTRIES: usize = 100_000;

/// Follows a real deal from what one seat enters, and refuses entries that cannot be true.
pub struct Tracker {
    rules: Arc<Ruleset>,
    seat: Seat,
    /// The start, with no cards in it.
    start: Layout,
    /// The step that dealt the cards, once it is complete.
    dealt: Option<Step>,
    /// What the seat has seen.
    events: Vec<Event>,
    /// For each event, the entry that told of it, from 1; 0 is the start.
    sources: Vec<usize>,
    now: Snapshot,
    /// How things stood before each entry.
    earlier: Vec<Snapshot>,
}

#[derive(Clone)]
struct Snapshot {
    /// Its hidden zones hold stand-ins, which need not fit what is known.
    position: Position,
    events: usize,
    knowledge: Knowledge,
    /// The deal or move that cannot be finished until the seat says what it saw.
    unfinished: Option<Box<Step>>,
}

impl Tracker {
    /// The game must be trackable. `start` is any shuffle.
    pub fn new(table: &Table, seat: Seat, start: &Start) -> Result<Self> {
        let rules = table.rules.clone();
        let (layout, _) = start.lay_out(&rules)?;
        let start = layout.without_cards();
        let knowledge = Knowledge::new(rules.spec.deck, Some(seat));
        let step = Step::new(&rules, seat, Act::Deal(Box::new(layout)), 0, None);
        let position = Position::opening(table, step.after.clone());
        let now = Snapshot { position, events: 0, knowledge, unfinished: None };
        let mut tracker = Self {
            rules,
            seat,
            start,
            dealt: None,
            events: Vec::new(),
            sources: Vec::new(),
            now,
            earlier: Vec::new(),
        };
        tracker.apply(step)?;
        Ok(tracker)
    }

    /// Makes all that was entered so far a part of the start, which cannot be undone.
    pub fn close_start(&mut self) {
        self.earlier.clear();
        self.sources.fill(0);
        self.now.unfinished.iter_mut().for_each(|step| step.trace.close_start());
    }

    /// The seat that dealt.
    pub fn dealer(&self) -> Seat {
        self.start.dealer
    }

    /// Takes back the last entry.
    pub fn undo(&mut self) -> Result<()> {
        self.now =
            self.earlier.pop().ok_or_else(|| Error::Unable("There is no entry to undo.".into()))?;
        self.events.truncate(self.now.events);
        self.sources.truncate(self.now.events);
        Ok(())
    }

    /// The entry needed next; `None` when the deal is over.
    pub fn question(&self) -> Option<Question> {
        match &self.now.unfinished {
            Some(step) => step.trace.question(),
            None => self
                .now
                .position
                .turn()
                .map(|turn| Question::about_move(turn, self.seat, self.secret_kinds())),
        }
    }

    /// What the seat knows, or else the cards that must be entered before it has a view.
    pub fn view(&self) -> std::result::Result<View, Question> {
        if let Some(question) = self.unanswered() {
            return Err(question);
        }
        let observer =
            Observer::new(&self.rules.spec, Some(self.seat), self.events.iter().copied());
        Ok(View::new(self.now.position.clone(), &self.start, observer))
    }

    fn unanswered(&self) -> Option<Question> {
        self.now.unfinished.as_ref()?.trace.question()
    }

    fn board(&self) -> &dyn Board {
        &*self.now.position.board
    }

    /// Makes one entry, or changes nothing.
    fn enter<T>(&mut self, entry: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.earlier.len() == MAX_ENTRIES {
            return Err(Error::Unable(format!("A tracker holds at most {MAX_ENTRIES} entries.")));
        }
        self.earlier.push(self.now.clone());
        entry(self).or_else(|error| self.undo().and(Err(error)))
    }

    /// Of the secret moves open to another seat on turn, one of each kind: no more can be seen.
    fn secret_moves(&self) -> Vec<(Seat, Move)> {
        let turn =
            self.now.position.turn().filter(|&turn| turn != self.seat && self.board().is_secret());
        let Some(turn) = turn else { return Vec::new() };
        let mut moves = self.board().legal_moves(turn);
        moves.dedup_by_key(|mv| self.rules.vocabulary.name(*mv).kind);
        moves.into_iter().map(|mv| (turn, mv)).collect()
    }

    fn secret_kinds(&self) -> Vec<&'static str> {
        self.secret_moves().iter().map(|&(_, mv)| self.rules.vocabulary.name(mv).kind).collect()
    }

    fn step_of(&self, before: &dyn Board, seat: Seat, mv: Move, played: Option<Card>) -> Step {
        Step::new(
            &self.rules,
            self.seat,
            Act::Move { before: before.boxed(), seat, mv },
            self.earlier.len(),
            played,
        )
    }

    /// Applies a step, or holds it if it awaits cards. Then it makes each secret move that needs no
    /// entry, because only one kind is legal.
    fn apply(&mut self, step: Step) -> Result<()> {
        let confirmed = step.trace.confirmed();
        self.check_own_hand(&*step.after, &confirmed)?;
        if step.trace.question().is_some() {
            let before = self.now.clone();
            self.learn(&confirmed)?;
            self.now = Snapshot { unfinished: Some(Box::new(step)), ..before };
            self.events.truncate(self.now.events);
            self.sources.truncate(self.now.events);
            return Ok(());
        }
        self.learn(&confirmed)?;
        self.now.position.board.copy_from(&*step.after);
        self.now.unfinished = None;
        match step.act {
            Act::Deal(_) => self.dealt = Some(step),
            Act::Move { .. } => self.now.position.moves_made += 1,
        }
        match self.secret_moves()[..] {
            [(seat, mv)] => self.apply(self.step_of(self.board(), seat, mv, None)),
            _ => Ok(()),
        }
    }

    /// Adds events, each with its entry, if some world fits them.
    fn learn(&mut self, news: &[(Event, usize)]) -> Result<()> {
        self.events.extend(news.iter().map(|new| new.0));
        self.sources.extend(news.iter().map(|new| new.1));
        let knowledge = &mut self.now.knowledge;
        if !news.iter().all(|new| knowledge.learn(new.0).is_ok()) || !knowledge.is_possible() {
            return Err(self.evidence().first_contradiction(self.now.events).into());
        }
        self.now.events = self.events.len();
        Ok(())
    }

    /// Checks a suit limit against the seat's own hand. `Knowledge` checks only hidden cards.
    fn check_own_hand(&self, board: &dyn Board, news: &[(Event, usize)]) -> Result<()> {
        for (event, _) in news {
            if let Event::Known(zone, Fact::SuitLimit(most)) = *event
                && zone == Zone::Hand(self.seat)
            {
                let hand = CardSet::from(&board.cards_in(zone)[..]);
                if hand.into_iter().any(|card| hand.in_suit(card.suit()).len() > most.into()) {
                    return Err(refusal!("contradiction.long_suit", most).into());
                }
            }
        }
        Ok(())
    }

    fn evidence(&self) -> blame::Evidence<'_> {
        let Self { seat, events, sources, rules, .. } = self;
        blame::Evidence {
            seat: *seat,
            deck: rules.spec.deck,
            events,
            sources,
            vocabulary: &rules.vocabulary,
        }
    }
}
