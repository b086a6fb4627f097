//! Whole deals that fit a view: sampled worlds, and views rebuilt from their events.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::view::fingerprint;
use super::{Deal, Record, Rules, View};
use crate::cards::{Card, Random, Rng, Suit};
use crate::error::{Error, Result};
use crate::game::{Event, Game, Layout, Move, MoveSet, Origin, Seat, Silent, Zone};
use crate::knowledge::{Knowledge, Sampler, World, trace_back};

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
    /// Draws the hidden cards into `world`, and returns the state with them in place.
    #[inline(always)]
    pub fn draw(&self, sampler: &Sampler, world: &mut World, rng: &mut impl Random) -> G::State {
        let mut state = *self.now().state;
        sampler.draw(world, rng);
        for (zone, cards) in sampler.zones(world) {
            self.rules.game.put(&mut state, zone, cards);
        }
        state
    }

    /// A deal that this seat cannot tell from the real one.
    pub fn sample(self: &Arc<Self>, mut rng: Rng) -> Result<Deal<G>> {
        let sampler = self.sampler()?;
        let mut world = sampler.blank();
        let state = self.draw(sampler, &mut world, &mut rng);
        let view = self.clone();
        Ok(Deal::rooted(self.rules.clone(), state, self.now().moves_made, move || {
            view.seen().history(&view.rules.game, view.sampler()?, &world, &mut rng)
        }))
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
        let knowledge = Knowledge::from_events(rules.game.deck(), seen.seat, &seen.events)?;
        let (sampler, mut rng) = (Sampler::new(&knowledge)?, Rng::new(0));
        let mut world = sampler.blank();
        sampler.draw(&mut world, &mut rng);
        let record = seen.history(&rules.game, &sampler, &world, &mut rng)?;
        let mut deal = Deal::new(rules, record.layout);
        record.moves.into_iter().try_for_each(|(seat, mv)| deal.play(Some(seat), mv))?;
        Some(deal.view(seen.seat)?).filter(|view| view.events() == seen.events).ok_or_else(damaged)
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
    /// A start and moves that give these events and end in `world`.
    fn history<G: Game>(
        &self,
        game: &G,
        sampler: &Sampler,
        world: &World,
        rng: &mut Rng,
    ) -> Result<Record> {
        let mut piles = self.open_piles();
        for (zone, cards) in sampler.zones(world) {
            piles.insert(zone, cards.iter().rev().copied().collect());
        }
        let mut events = self.events.clone();
        let piles = trace_back(game.deck(), self.seat, &mut events, piles, rng)?;

        let mut layout = Layout::new(self.origin, self.dealer);
        (layout.trump, layout.first) = (self.trump, self.first);
        for event in &events {
            if let Event::Cards { from: Zone::Deck, to, .. } = event {
                layout.add(*to, piles[to].iter().rev().copied());
            }
        }
        let mut state = game.begin(&layout, &mut Silent);
        let mut moves = Vec::new();
        for (index, event) in events.iter().enumerate() {
            if let Event::Move { seat, mv, .. } = *event {
                let mv = mv.or_else(|| secret_move(game, &state, seat, &events[index + 1..]));
                let mv = mv.filter(|&mv| game.legal(&state, seat).has(mv)).ok_or_else(|| {
                    Error::Unable(
                        "The sampled deal does not fit the play: a fault in cardcore.".into(),
                    )
                })?;
                game.play(&mut state, seat, mv, &mut Silent);
                moves.push((seat, mv));
            }
        }
        Ok(Record { layout, moves })
    }

    /// The cards now in the zones that the seat sees.
    fn open_piles(&self) -> BTreeMap<Zone, Vec<Card>> {
        let mut piles = BTreeMap::<Zone, Vec<Card>>::new();
        for event in &self.events {
            if let Event::Cards { from, to, cards, .. } = *event {
                piles.entry(from).or_default().retain(|&card| !cards.contains(card));
                piles
                    .entry(to)
                    .or_default()
                    .extend(cards.into_iter().filter(|_| to.is_open_to(self.seat)));
            }
        }
        piles
    }
}

/// The legal move whose consequences are the next of `events`.
fn secret_move<G: Game>(game: &G, state: &G::State, seat: Seat, events: &[Event]) -> Option<Move> {
    game.legal(state, seat).to_vec().into_iter().find(|&mv| {
        let mut caused = Vec::new();
        game.play(&mut { *state }, seat, mv, &mut caused);
        let is_consequence = |event: &&Event| !matches!(event, Event::Move { .. } | Event::Over(_));
        events.iter().take_while(is_consequence).eq(&caused)
    })
}
