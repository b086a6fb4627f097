//! An information set: what one seat knows of a deal.

use std::hash::Hasher;
use std::sync::OnceLock;

use smallvec::SmallVec;

use super::Position;
use super::observer::Observer;
use crate::belief::{Known, Sampler, UnseenCards, odds};
use crate::cards::{Card, CardList, CardSet};
use crate::error::{Error, Result};
use crate::game::{Event, EventLog, Key, Layout, Seat, Sink, Zone};
use crate::threads::Stop;

/// What one seat knows of a deal. Nothing in it depends on a card that the seat has not seen.
///
/// ```
/// # use cardcore::{cards::Rng, game::Seat, table::{Deal, Start}};
/// # let options = serde_json::json!({"players": 3, "deck": 36, "max_moves": 1000,
/// #     "lone_discard": true});
/// # let table = cardcore_games::engine("chukhny", &options)?.table;
/// let deal = Deal::start(&table, &Start::shuffled(7, None))?;
/// let view = std::sync::Arc::new(deal.view(Some(Seat::at(0)))?);
/// // The seat cannot tell a determinization from the real deal.
/// let world = view.sample(Rng::new(1))?;
/// assert_eq!(world.view(view.seat())?.fingerprint(), view.fingerprint());
/// # Ok::<(), cardcore::error::Error>(())
/// ```
#[derive(Clone)]
pub struct View {
    position: Position,
    /// The start, with no cards in it.
    pub(super) start: Layout,
    pub(super) observer: Observer,
    events: OnceLock<Vec<Event>>,
    sampler: OnceLock<Result<Sampler>>,
}

impl View {
    /// Takes the referee's position, and hides what the observer has not seen of it.
    pub(super) fn new(mut position: Position, start: &Layout, mut observer: Observer) -> Self {
        if let Some((seat, concession)) = position.conceded {
            observer.record(Event::Conceded(seat, concession));
        }
        if position.turn().is_none() {
            position.outcome().ending.into_iter().for_each(|end| observer.record(Event::Over(end)));
        }
        sort_hidden_cards(&mut position, &observer);
        let start = start.without_cards();
        Self { position, start, observer, events: OnceLock::new(), sampler: OnceLock::new() }
    }

    /// Whose view it is; `None` is a spectator.
    pub fn seat(&self) -> Option<Seat> {
        self.observer.seat
    }

    /// The view's own seat, if it has a move to choose.
    pub fn seat_to_act(&self) -> Result<Seat> {
        let spectator = || Error::Unable("A spectator has no move to choose.".into());
        let seat = self.seat().ok_or_else(spectator)?;
        self.position.actor(Some(seat)).map_err(|_| {
            Error::Unable(match self.position.turn() {
                Some(turn) => format!("There is no move to choose: it is seat {turn}'s turn."),
                None => "There is no move to choose: the deal is over.".into(),
            })
        })
    }

    /// The present position. Its hidden zones hold the unseen cards in sorted order.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The seat that dealt.
    pub fn dealer(&self) -> Seat {
        self.start.dealer
    }

    /// All that the seat has seen, in order.
    pub fn events(&self) -> &[Event] {
        self.events.get_or_init(|| self.observer.log.to_vec())
    }

    /// The same, in the form that later views share.
    pub fn log(&self) -> &EventLog {
        &self.observer.log
    }

    /// The cards of a zone as [`Position::cards_in`] lists them; none if it is hidden.
    pub fn cards_in(&self, zone: Zone) -> Vec<Card> {
        if zone.is_open_to(self.seat()) { self.position.cards_in(zone) } else { Vec::new() }
    }

    /// For each of the game's zones, the hidden cards that the seat knows to be there.
    pub fn known(&self) -> Vec<Vec<Card>> {
        let zones = self.position.spec().zones.iter();
        let Some(turned) = &self.observer.turned else {
            let known = Known::from_events(self.seat(), self.events());
            return zones.map(|&zone| known.cards_in(zone).into_iter().collect()).collect();
        };
        let beneath = |&zone: &Zone| {
            let cards = self.position.board.cards_in(zone).into_iter();
            cards.filter(|_| !zone.is_open_to(self.seat())).skip(turned.unseen_in(zone)).collect()
        };
        zones.map(beneath).collect()
    }

    /// A sampler of the hidden cards. It is set up once, and each caller gets a copy.
    pub fn sampler(&self) -> Result<Sampler> {
        let set_up = || Sampler::new(self.position.spec(), self.seat(), self.events());
        self.sampler.get_or_init(set_up).clone()
    }

    /// For each of the game's cards in turn, the chance that it lies in each of the game's zones.
    pub fn odds(&self, stop: Stop) -> Result<Vec<f64>> {
        let spec = self.position.spec();
        let placed = |(&zone, known)| (zone, [self.cards_in(zone), known].concat());
        let placed: Vec<_> = spec.zones.iter().zip(self.known()).map(placed).collect();
        let mut odds = odds(spec.sampling, &spec.cards, self.seat(), self.events(), &placed, stop)?;
        if spec.is_scripted && self.observer.turned.is_none() {
            self.refine(&mut odds, stop)?;
        }
        Ok(odds)
    }

    /// A hash that tells apart all the views of one game. It is the same in every process.
    pub fn key(&self) -> Key {
        let Layout { origin, dealer, trump, first, .. } = self.start;
        let turn = self.position.board.turn();
        Key::of(&(self.seat(), origin, dealer, trump, first, turn, self.observer.log.key()))
    }

    /// A short hash of the seat and its events, which seeds a bot.
    pub fn fingerprint(&self) -> u64 {
        Key::of(&(self.seat(), self.observer.log.fingerprint())).finish()
    }
}

/// Deals the hidden cards out again in sorted order, which leaves no trace of where they were.
fn sort_hidden_cards(Position { table, board, .. }: &mut Position, observer: &Observer) {
    let spec = &table.rules.spec;
    let hidden = || spec.hidden_zones(observer.seat);
    if let Some(turned) = &observer.turned {
        let unseen = UnseenCards::new(&spec.cards, turned.clone());
        return hidden().for_each(|zone| board.put(zone, unseen.cards_in(zone)));
    }
    let mut cards = CardList::new();
    let note_end = |zone| {
        cards.extend(board.cards_in(zone));
        cards.len()
    };
    let ends: SmallVec<[usize; 16]> = hidden().map(note_end).collect();
    match CardSet::from(&cards[..]) {
        distinct if distinct.len() == cards.len() => cards = distinct.into_iter().collect(),
        _ => cards.sort_unstable(),
    }
    let mut start = 0;
    for (zone, end) in hidden().zip(ends) {
        board.put(zone, &cards[start..end]);
        start = end;
    }
}
