use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::{Now, Rules};
use crate::cards::{Card, CardList, Random, Rng};
use crate::error::Result;
use crate::game::{Event, Game, Layout, Sampling, Seat, Zone};
use crate::knowledge::{Known, Sampler, Unturned, odds};
use crate::threads::Stop;

/// What one seat knows of a deal. Nothing in it depends on a card that the seat has not seen.
pub struct View<G: Game> {
    pub(super) rules: Arc<Rules<G>>,
    seat: Option<Seat>,
    /// The start, with no cards in it.
    pub(super) start: Layout,
    events: Vec<Event>,
    /// Its hidden zones hold stand-ins.
    state: G::State,
    moves_made: usize,
    sampler: OnceLock<Result<Sampler>>,
}

impl<G: Game> View<G> {
    /// Takes the referee's account, and keeps only what `seat` may know of it.
    pub(super) fn new(
        rules: Arc<Rules<G>>,
        seat: Option<Seat>,
        start: &Layout,
        mut events: Vec<Event>,
        mut state: G::State,
        moves_made: usize,
    ) -> Self {
        events.iter_mut().for_each(|event| *event = event.seen_by(seat));
        sort_hidden_cards(&rules.game, &mut state, seat, &events);
        let start = start.without_cards();
        Self { rules, seat, start, events, state, moves_made, sampler: OnceLock::new() }
    }

    /// `None` is a spectator.
    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }

    pub fn now(&self) -> Now<'_, G> {
        Now { rules: &self.rules, state: &self.state, moves_made: self.moves_made }
    }

    pub fn rules(&self) -> &Arc<Rules<G>> {
        &self.rules
    }

    pub fn dealer(&self) -> Seat {
        self.start.dealer
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// For each of the game's zones, the hidden cards that the seat knows to be there.
    pub fn known(&self) -> Vec<Vec<Card>> {
        let (game, events) = (&self.rules.game, &self.events);
        let zones = game.zones().into_iter();
        if game.sampling() != Sampling::Unturned {
            let known = Known::from_events(self.seat, events);
            return zones.map(|zone| known.cards_in(zone).into_iter().collect()).collect();
        }
        let unturned = Unturned::new(&game.cards(), self.seat, events);
        let beneath = |zone: Zone| {
            let cards = game.cards_in(&self.state, zone).into_iter();
            cards
                .filter(|_| !zone.is_open_to(self.seat))
                .skip(unturned.cards_in(zone).len())
                .collect()
        };
        zones.map(beneath).collect()
    }

    pub fn sampler(&self) -> Result<Sampler> {
        let game = &self.rules.game;
        let set_up = || Sampler::new(game.sampling(), &game.cards(), self.seat, &self.events);
        self.sampler.get_or_init(set_up).clone()
    }

    /// For each of the game's cards in turn, the chance that it lies in each of the game's zones.
    pub fn odds(&self, stop: Stop) -> Result<Vec<f64>> {
        let game = &self.rules.game;
        let placed =
            |(zone, known): (Zone, Vec<Card>)| (zone, [self.cards_in(zone), known].concat());
        let placed: Vec<_> = game.zones().into_iter().zip(self.known()).map(placed).collect();
        odds(game.sampling(), &game.cards(), self.seat, &self.events, &placed, stop)
    }

    /// The same for two views just when the seat cannot tell them apart, barring a collision.
    pub fn fingerprint(&self) -> u64 {
        fingerprint(&(self.seat, &self.events))
    }
}

/// Deals the hidden cards out again in sorted order, which leaves no trace of where they were.
fn sort_hidden_cards<G: Game>(
    game: &G,
    state: &mut G::State,
    seat: Option<Seat>,
    events: &[Event],
) {
    let hidden = game.zones().into_iter().filter(|zone| !zone.is_open_to(seat));
    if game.sampling() == Sampling::Unturned {
        let unturned = Unturned::new(&game.cards(), seat, events);
        return hidden.for_each(|zone| game.put(state, zone, unturned.cards_in(zone)));
    }
    let mut cards = CardList::new();
    let note_end = |zone| {
        cards.extend(game.cards_in(state, zone));
        (zone, cards.len())
    };
    let ends: Vec<(Zone, usize)> = hidden.map(note_end).collect();
    cards.sort_unstable();
    let mut start = 0;
    for (zone, end) in ends {
        game.put(state, zone, &cards[start..end]);
        start = end;
    }
}

/// A hash that is the same in every process, unlike the standard library's.
pub(super) fn fingerprint(value: &impl Hash) -> u64 {
    struct Stable(Rng);

    impl Hasher for Stable {
        fn write(&mut self, bytes: &[u8]) {
            for chunk in bytes.chunks(8) {
                let word = chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
                self.0 = self.0.stream(word);
            }
        }

        fn finish(&self) -> u64 {
            self.0.clone().word()
        }
    }

    let mut hasher = Stable(Rng::new(0));
    value.hash(&mut hasher);
    hasher.finish()
}
