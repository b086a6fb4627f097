//! A past for a determinization: the deal and the moves that give a seat's events.
//!
//! A scripted game may give away more than its events state. Its worlds are therefore tested by
//! replay, and drawn again until one fits: rejection sampling, which keeps them uniform.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};

use super::Ruleset;
use super::deal::{Pick, Record};
use crate::belief::Sampler;
use crate::cards::{Card, Rng, Suit};
use crate::error::{Error, Result};
use crate::game::{Board, Chance, Event, Layout, Move, MoveSet, Origin, Seat, Sink, Zone};

/// A scripted game's worlds are drawn at most so many times.
pub(super) const MAX_TRIES: usize = 4000;

/// All that a view is made of.
#[derive(Hash, Serialize, Deserialize)]
pub(super) struct Seen {
    pub seat: Option<Seat>,
    pub origin: Origin,
    pub dealer: Seat,
    pub trump: Option<Suit>,
    pub first: Option<Seat>,
    pub turn: Option<Seat>,
    pub events: Vec<Event>,
}

/// A start and moves, and the board that they lead to.
pub(super) type History = (Record, Box<dyn Board>);

/// A history, or the number of moves up to and including the first that did not fit.
type Replayed = std::result::Result<History, usize>;

impl Seen {
    /// Draws worlds until one has a history. The sampler is left holding it.
    pub fn draw(&self, rules: &Ruleset, sampler: &mut Sampler, rng: &mut Rng) -> Result<History> {
        for _ in 0..if rules.spec.is_scripted { MAX_TRIES } else { 1 } {
            sampler.draw(rng);
            if let Ok(history) = self.history(rules, sampler, rng)? {
                return Ok(history);
            }
        }
        Err(no_fit())
    }

    /// A history that gives these events and ends in the sampler's last world.
    pub fn history(&self, rules: &Ruleset, sampler: &Sampler, rng: &mut Rng) -> Result<Replayed> {
        let (layout, events) = self.trace(rules, sampler, rng)?;
        Ok(self.replay(rules, layout, &events))
    }

    /// The same without the board, for a game whose every world fits. Only luck and secret moves
    /// need the rules, so the replay stops after the last of them.
    pub fn record(&self, rules: &Ruleset, sampler: &Sampler, rng: &mut Rng) -> Result<Record> {
        let (layout, events) = self.trace(rules, sampler, rng)?;
        let is_plain =
            |event: &&Event| !rules.spec.has_luck && !matches!(event, Event::Move { mv: None, .. });
        let plain = events.len() - events.iter().rev().take_while(is_plain).count();
        let next_move = events[plain..].iter().position(|it| matches!(it, Event::Move { .. }));
        let (replayed, rest) = events.split_at(next_move.map_or(events.len(), |it| plain + it));
        let (mut record, _) = self.replay(rules, layout, replayed).map_err(|_| no_fit())?;
        record.moves.extend(rest.iter().filter_map(|event| match *event {
            Event::Move { seat, mv, .. } => Some((seat, mv?)),
            _ => None,
        }));
        Ok(record)
    }

    /// The start that leads to the sampler's last world, and the events with their cards filled in.
    fn trace(
        &self,
        rules: &Ruleset,
        sampler: &Sampler,
        rng: &mut Rng,
    ) -> Result<(Layout, Vec<Event>)> {
        let mut events = self.events.clone();
        let mut piles = sampler.past(rules.spec.deck, self.seat, &mut events, rng)?;
        let mut layout = Layout::new(self.origin, self.dealer);
        layout.trump = self.trump;
        layout.first = self.first;
        let dealt =
            events.iter().take_while(|it| !matches!(it, Event::Move { .. })).filter_map(|event| {
                match *event {
                    Event::Cards { from: Zone::Deck, to, cards, .. } => Some((to, cards)),
                    _ => None,
                }
            });
        for (zone, _) in dealt.clone() {
            let Some(mut cards) = piles.remove(&zone) else { continue };
            // Only its events tell the order of a pile that was dealt face up.
            if zone.is_ordered() && zone.is_open_to(None) {
                cards = dealt.clone().filter(|it| it.0 == zone).flat_map(|it| it.1).collect();
            }
            layout.add(zone, cards.into_iter().rev());
        }
        Ok((layout, events))
    }

    /// Finds the moves and the luck that `events` tell of, now that their cards are all filled in.
    fn replay(&self, rules: &Ruleset, layout: Layout, events: &[Event]) -> Replayed {
        let caused = RefCell::new(Vec::new());
        let is_as_seen = |from: usize| {
            let is_caused =
                |event: &&Event| !matches!(event, Event::Move { .. }) && !event.is_closing();
            let seen = self.events[from..].iter().take_while(is_caused).copied();
            let mut caused = caused.borrow_mut();
            let caused = caused.drain(..).map(|event: Event| event.seen_by(self.seat));
            !rules.spec.is_scripted || caused.eq(seen)
        };
        let mut board = rules.begin(&layout, Some(&mut Shared(&caused)));
        let mut record = Record { layout, moves: Vec::new(), picks: Vec::new() };
        let mut fits = is_as_seen(0);
        for (index, event) in events.iter().enumerate() {
            let Event::Move { seat, mv, .. } = *event else { continue };
            if !fits || rules.spec.is_scripted && board.turn() != Some(seat) {
                return Err(record.moves.len());
            }
            let after = &events[index + 1..];
            let mv = mv.or_else(|| secret_move(&*board, seat, after));
            let mv = mv.filter(|&mv| board.allows(seat, mv)).ok_or(record.moves.len() + 1)?;
            let mut pick = |_, chance: Chance| {
                let told = moved_by(after.get(caused.borrow().len()), chance);
                fits &= told.is_some();
                let card = told.unwrap_or_else(|| chance.first());
                record.picks.push(Pick { moves_made: record.moves.len(), card });
                card
            };
            board.play_reported(seat, mv, &mut pick, &mut Shared(&caused));
            record.moves.push((seat, mv));
            fits &= is_as_seen(index + 1);
        }
        fits &= !rules.spec.is_scripted || board.turn() == self.turn;
        if fits { Ok((record, board)) } else { Err(record.moves.len()) }
    }
}

fn no_fit() -> Error {
    let hint = "For a game of your own, check_rules says why.";
    Error::Unable(format!("No sampled deal fits the play. {hint}"))
}

/// A sink whose events chance can count during the move.
struct Shared<'a>(&'a RefCell<Vec<Event>>);

impl Sink for Shared<'_> {
    fn record(&mut self, event: Event) {
        self.0.borrow_mut().push(event);
    }
}

/// The card that chance must have picked, if this is the event that came next.
fn moved_by(event: Option<&Event>, chance: Chance) -> Option<Card> {
    let Event::Cards { cards, .. } = *event? else { return None };
    (cards & chance.cards).first()
}

/// The legal move that causes the next of `events`. A secret move's first event tells which it was.
fn secret_move(board: &dyn Board, seat: Seat, events: &[Event]) -> Option<Move> {
    let mut legal = board.legal_moves(seat);
    // It is likely to be the card that moved.
    if let Some(Event::Cards { cards, .. }) = events.first()
        && let Some(place) = legal.iter().position(|&mv| cards.has(mv))
    {
        legal.swap(0, place);
    }
    legal.into_iter().find(|&mv| {
        let mut caused = Vec::new();
        board.boxed().play_reported(seat, mv, &mut |_, chance| chance.first(), &mut caused);
        caused.first().is_none_or(|first| Some(first) == events.first())
    })
}
