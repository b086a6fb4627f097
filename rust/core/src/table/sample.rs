//! Whole deals that fit a view: determinizations with a past, and views rebuilt from their events.

use std::hash::Hasher;
use std::sync::{Arc, OnceLock};

use super::deal::{Past, repeat_picks};
use super::history::{MAX_TRIES, Seen};
use super::observer::Observer;
use super::{Deal, Position, Table, View};
use crate::belief::Sampler;
use crate::cards::Rng;
use crate::error::{Error, Result};
use crate::game::{Board, Event, Key, Layout, Luck, Move};
use crate::threads::{Stop, check};

/// If so many worlds in a row fit a scripted game's play, its events are taken to state everything.
const TRIAL_WORLDS: usize = 40;

/// Otherwise its odds are estimated from so many worlds that fit.
const COUNTED_WORLDS: usize = 1000;

impl View {
    /// A determinization: a deal that this seat cannot tell from the real one.
    pub fn sample(self: &Arc<Self>, rng: Rng) -> Result<Deal> {
        let mut deal = self.sample_alone(rng)?;
        deal.source = Some(self.clone());
        Ok(deal)
    }

    /// Whether a world is just the view's position with the hidden cards drawn. If not, it must be
    /// played from the start: a scripted game's may not fit, and some games foresee cycles.
    pub fn is_sampled_in_place(&self) -> bool {
        let spec = self.position().spec();
        !spec.is_scripted && !spec.foresees
    }

    fn sample_alone(self: &Arc<Self>, mut rng: Rng) -> Result<Deal> {
        let luck = Luck::seeded(&mut rng.stream(0));
        let mut sampler = self.sampler()?;
        let mut position = self.position().clone();
        if !self.is_sampled_in_place() {
            let (record, board) =
                self.seen().draw(&position.table.rules, &mut sampler, &mut rng)?;
            return Ok(Deal::rooted(Position { board, ..position }, luck, Past::Known(record)));
        }
        sampler.draw(&mut rng);
        sampler.zones().for_each(|(zone, cards)| position.board.put(zone, cards));
        let view = self.clone();
        let work_out =
            move || view.seen().record(&view.position().table.rules, &sampler, &mut rng.clone());
        Ok(Deal::rooted(position, luck, Past::Lazy(OnceLock::new(), Box::new(work_out))))
    }

    /// Draws one world from the events alone. If the play cannot be replayed in it, this is the
    /// number of the move that fails, from 1; or 0 for the start.
    pub fn misfit(&self, rng: &mut Rng) -> Result<Option<usize>> {
        let mut sampler = self.sampler()?;
        sampler.draw(rng);
        Ok(self.seen().history(&self.position().table.rules, &sampler, rng)?.err())
    }

    /// Corrects odds that follow from the events alone, if a scripted game gave away more. They count
    /// as one world, so that no possible place gets 0.
    pub(super) fn refine(&self, odds: &mut [f64], stop: Stop) -> Result<()> {
        let rules = &self.position().table.rules;
        let spec = &rules.spec;
        let seen = self.seen();
        let mut sampler = self.sampler()?;
        let mut rng = Rng::new(0);
        let mut counts = odds.to_vec();
        let mut fitted = 0;
        for tried in 0..MAX_TRIES {
            if (tried, fitted) == (TRIAL_WORLDS, TRIAL_WORLDS) {
                return Ok(());
            } else if fitted == COUNTED_WORLDS {
                break;
            }
            check(stop)?;
            sampler.draw(&mut rng);
            let Ok((_, board)) = seen.history(rules, &sampler, &mut rng)? else { continue };
            fitted += 1;
            for (column, &zone) in spec.zones.iter().enumerate() {
                let cards = board.cards_in(zone);
                let rows = (0..spec.cards.len()).filter(|&row| cards.contains(&spec.cards[row]));
                rows.for_each(|row| counts[row * spec.zones.len() + column] += 1.0);
            }
        }
        odds.iter_mut().zip(counts).for_each(|(to, count)| *to = count / (fitted + 1) as f64);
        Ok(())
    }

    /// Replays one deal that fits the view, visiting each position with the move made in it, and
    /// returns the last board. The same deal is picked until a new card is seen.
    pub fn retrace(&self, visit: &mut dyn FnMut(&dyn Board, Move)) -> Result<Box<dyn Board>> {
        let rules = &self.position().table.rules;
        let past = self.seen().draw(rules, &mut self.sampler()?, &mut Rng::new(0))?.0;
        let mut board = rules.begin(&past.layout, None);
        let mut pick = repeat_picks(&past.picks);
        for &(seat, mv) in &past.moves {
            visit(&*board, mv);
            board.play(seat, mv, &mut pick);
        }
        Ok(board)
    }

    /// The view as text, for pickling. It is no lasting format.
    pub fn pack(&self) -> String {
        let seen = self.seen();
        serde_json::json!([Key::of(&seen).finish(), seen]).to_string()
    }

    /// Rebuilds a packed view, by playing out any one deal that fits it.
    pub fn unpack(table: &Table, text: &str) -> Result<Self> {
        let (_, seen) = serde_json::from_str::<(u64, Seen)>(text)
            .ok()
            .filter(|(sum, seen)| *sum == Key::of(seen).finish())
            .ok_or_else(damaged)?;
        let spec = &table.rules.spec;
        let mut sampler = Sampler::new(spec, seen.seat, &seen.events)?;
        let (record, board) = seen.draw(&table.rules, &mut sampler, &mut Rng::new(0))?;
        if record.moves.len() > table.rules.max_moves {
            return Err(damaged());
        }
        let conceded = seen.events.iter().find_map(|event| match *event {
            Event::Conceded(seat, concession) => Some((seat, concession)),
            _ => None,
        });
        let moves_made = record.moves.len();
        let position = Position { table: table.clone(), board, moves_made, conceded };
        let replayed =
            Deal::rooted(position.clone(), Luck::NONE, Past::Known(record)).view(seen.seat)?;
        // At a real table, cards may be seen that no rule shows.
        let is_ruled = |event: &&Event| !matches!(event, Event::Shown { .. } | Event::Known(..));
        if !replayed.events().iter().filter(is_ruled).eq(seen.events.iter().filter(is_ruled)) {
            return Err(damaged());
        }
        let events = seen.events.into_iter().filter(|event| !event.is_closing());
        Ok(Self::new(position, &replayed.start, Observer::new(spec, seen.seat, events)))
    }

    fn seen(&self) -> Seen {
        let Layout { origin, dealer, trump, first, .. } = self.start;
        Seen {
            seat: self.seat(),
            origin,
            dealer,
            trump,
            first,
            turn: self.position().board.turn(),
            events: self.observer.log.to_vec(),
        }
    }
}

fn damaged() -> Error {
    Error::Parse("This view is damaged, or was pickled by another version of cardcore.".into())
}
