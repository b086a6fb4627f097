//! Whole deals that fit a view: sampled worlds, and views rebuilt from their events.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::view::fingerprint;
use super::{Deal, Pick, Record, Rules, View};
use crate::cards::{Rng, Suit};
use crate::error::{Error, Result};
use crate::game::{Chance, Event, Game, Layout, Luck, Move, MoveSet, Origin, Sampling, Seat, Zone};
use crate::knowledge::Sampler;

/// All that a view is made of.
#[derive(Hash, Serialize, Deserialize)]
struct Seen {
    seat: Option<Seat>,
    origin: Origin,
    dealer: Seat,
    trump: Option<Suit>,
    first: Option<Seat>,
    events: Vec<Event>,
}

impl<G: Game> View<G> {
    /// Draws the hidden cards, and returns the state with them in place.
    #[inline(always)]
    pub fn draw(&self, sampler: &mut Sampler, rng: &mut Rng) -> G::State {
        let mut state = *self.now().state;
        sampler.draw(rng);
        for (zone, cards) in sampler.zones() {
            self.rules.game.put(&mut state, zone, cards);
        }
        state
    }

    /// A deal that this seat cannot tell from the real one.
    pub fn sample(self: &Arc<Self>, mut rng: Rng) -> Result<Deal<G>> {
        let (mut sampler, luck) = (self.sampler()?, Luck::seeded(&mut rng.stream(0)));
        let state = self.draw(&mut sampler, &mut rng);
        let (view, rules, moves_made) = (self.clone(), self.rules.clone(), self.now().moves_made);
        let mut history = move || view.seen().history(&view.rules.game, &sampler, &mut rng);
        if rules.game.sampling() == Sampling::Unturned {
            // Where such a deal will repeat itself depends on its start.
            let (record, state) = history()?;
            return Ok(Deal::rooted(rules, state, moves_made, luck, || Ok(record)));
        }
        Ok(Deal::rooted(rules, state, moves_made, luck, move || Ok(history()?.0)))
    }

    /// The view as text, for pickling. It is no lasting format.
    pub fn pack(&self) -> String {
        let seen = self.seen();
        serde_json::json!([fingerprint(&seen), seen]).to_string()
    }

    /// Rebuilds a packed view, by playing out any one deal that fits it.
    pub fn unpack(rules: Arc<Rules<G>>, text: &str) -> Result<Self> {
        let (_, seen) = serde_json::from_str::<(u64, Seen)>(text)
            .ok()
            .filter(|(sum, seen)| *sum == fingerprint(seen))
            .ok_or_else(damaged)?;
        let (game, mut rng) = (&rules.game, Rng::new(0));
        let mut sampler = Sampler::new(game.sampling(), &game.cards(), seen.seat, &seen.events)?;
        sampler.draw(&mut rng);
        let (record, state) = seen.history(game, &sampler, &mut rng)?;
        if record.moves.len() > rules.max_moves {
            return Err(damaged());
        }
        let moves_made = record.moves.len();
        let deal = Deal::rooted(rules.clone(), state, moves_made, Luck::NONE, || Ok(record));
        let replayed = deal.view(seen.seat)?;
        // At a real table, cards may be seen that no rule shows.
        let is_ruled = |event: &&Event| !matches!(event, Event::Shown { .. } | Event::Known(..));
        if !replayed.events().iter().filter(is_ruled).eq(seen.events.iter().filter(is_ruled)) {
            return Err(damaged());
        }
        Ok(Self::new(rules, seen.seat, &replayed.start, seen.events, state, moves_made))
    }

    fn seen(&self) -> Seen {
        let Layout { origin, dealer, trump, first, .. } = self.start;
        Seen { seat: self.seat(), origin, dealer, trump, first, events: self.events().to_vec() }
    }
}

fn damaged() -> Error {
    Error::Parse("This view is damaged, or was pickled by another version of cardcore.".into())
}

impl Seen {
    /// A start and moves that give these events and end in the sampler's world, and that end.
    fn history<G: Game>(
        &self,
        game: &G,
        sampler: &Sampler,
        rng: &mut Rng,
    ) -> Result<(Record, G::State)> {
        let mut events = self.events.clone();
        let mut piles = sampler.past(game.deck(), self.seat, &mut events, rng)?;
        let mut layout = Layout::new(self.origin, self.dealer);
        (layout.trump, layout.first) = (self.trump, self.first);
        for event in &events {
            if let Event::Cards { from: Zone::Deck, to, .. } = event {
                layout.add(*to, piles.remove(to).into_iter().flatten().rev());
            }
        }
        replay(game, layout, &events).ok_or_else(|| {
            Error::Unable("The sampled deal does not fit the play: a fault in cardcore.".into())
        })
    }
}

/// Finds the moves and the luck that `events` tell of, now that their cards are all filled in.
fn replay<G: Game>(game: &G, layout: Layout, events: &[Event]) -> Option<(Record, G::State)> {
    let mut caused = Vec::new();
    let mut state = game.begin(&layout, &mut caused);
    let mut record = Record { layout, moves: Vec::new(), picks: Vec::new() };
    for (index, event) in events.iter().enumerate() {
        let Event::Move { seat, mv, .. } = *event else { continue };
        let after = &events[index + 1..];
        let mv = mv.or_else(|| secret_move(game, &state, seat, after))?;
        if !game.actors(&state).contains(seat) || !game.legal(&state, seat).has(mv) {
            return None;
        }
        caused.clear();
        game.play(&mut state, seat, mv, &mut caused);
        while let Some(Chance { cards: possible, .. }) = game.chance(&state) {
            let Event::Cards { cards, .. } = *after.get(caused.len())? else { return None };
            let card = (cards & possible).first()?;
            record.picks.push(Pick { moves_made: record.moves.len(), card });
            game.befall(&mut state, card, &mut caused);
        }
        record.moves.push((seat, mv));
    }
    Some((record, state))
}

/// The legal move whose consequences are the next of `events`.
fn secret_move<G: Game>(game: &G, state: &G::State, seat: Seat, events: &[Event]) -> Option<Move> {
    game.legal(state, seat).to_vec().into_iter().find(|&mv| {
        let mut caused = Vec::new();
        game.play(&mut { *state }, seat, mv, &mut caused);
        events.starts_with(&caused)
    })
}
