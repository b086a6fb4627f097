//! A view as plain data, for frontends.

use serde_json::{Value, json};

use super::View;
use crate::cards::{Card, CardSet, Suit};
use crate::game::{Ending, Event, Game, Move, MoveSet, Seat, Zone};

/// An event as frontends are told of it. What does not apply to its kind is left empty.
#[derive(Default)]
pub struct Happening {
    pub kind: &'static str,
    pub seat: Option<Seat>,
    pub mv: Option<Move>,
    /// Empty where the cards moved face down.
    pub cards: CardSet,
    pub count: usize,
    pub source: Option<Zone>,
    pub target: Option<Zone>,
    pub suit: Option<Suit>,
    pub ending: Option<Ending>,
}

impl Happening {
    fn of(event: Event) -> Option<Self> {
        let bare = |kind| Self { kind, ..Self::default() };
        Some(match event {
            Event::Move { seat, mv, .. } => Self { seat: Some(seat), mv, ..bare("move") },
            Event::Cards { cause, from, to, cards, count } => Self {
                seat: from.owner().or(to.owner()),
                cards,
                count: count.into(),
                source: Some(from),
                target: Some(to),
                ..bare(cause.name())
            },
            Event::Shown { zone, cards } => Self {
                seat: zone.owner(),
                cards,
                count: cards.len(),
                source: Some(zone),
                ..bare("show")
            },
            Event::Trump(suit) => Self { suit: Some(suit), ..bare("trump") },
            Event::Out(seat) => Self { seat: Some(seat), ..bare("out") },
            Event::Over(ending) => Self { ending: Some(ending), ..bare("end") },
            // Deductions are for the sampler; nothing happened at the table.
            Event::Known(..) => return None,
        })
    }
}

impl<G: Game> View<G> {
    pub fn happenings(&self) -> Vec<Happening> {
        self.events().iter().copied().filter_map(Happening::of).collect()
    }

    /// The cards of a zone, by suit and rank with trumps last; none if it is hidden.
    pub fn cards_in(&self, zone: Zone) -> Vec<Card> {
        if zone.is_open_to(self.seat()) { self.now().cards_in(zone) } else { Vec::new() }
    }

    pub fn to_value(&self) -> Value {
        let (now, game) = (self.now(), &self.rules.game);
        let (outcome, details) = (now.outcome(), game.details(now.state, self.events()));
        let zone = |(zone, known): (Zone, Vec<Card>)| {
            json!({
                "name": zone.to_string(),
                "kind": zone.kind(),
                "owner": zone.owner(),
                "count": game.cards_in(now.state, zone).len(),
                "visible": zone.is_open_to(self.seat()),
                "cards": texts(self.cards_in(zone)),
                "known": texts(known),
            })
        };
        let legal_move = |mv: Move| {
            let name = self.rules.vocabulary.name(mv);
            json!({
                "id": self.rules.vocabulary.id(mv),
                "text": name.text,
                "kind": name.kind,
                "card": name.card.map(|card| card.to_string()),
                "target": name.target.map(|card| card.to_string()),
            })
        };
        let legal = self.seat().and_then(|seat| now.legal(seat)).map(|moves| moves.to_vec());
        let mut value = json!({
            "players": game.players(),
            "seat": self.seat(),
            "dealer": self.start.dealer,
            "turn": now.turn(),
            "actors": now.actors(),
            "phase": now.phase(),
            "trump": game.trump(now.state),
            "ending": outcome.ending.map(Ending::name),
            "scores": outcome.scores[..game.players()],
            "payoffs": outcome.payoffs[..game.players()],
            "moves_made": now.moves_made,
            "hand": texts(self.seat().into_iter().flat_map(Zone::hands_of).flat_map(|zone| self.cards_in(zone))),
            "zones": game.zones().into_iter().zip(self.known()).map(zone).collect::<Vec<_>>(),
            "legal_moves": legal.into_iter().flatten().map(legal_move).collect::<Vec<_>>(),
        });
        details.into_iter().for_each(|(key, entry)| value[key] = entry);
        value
    }
}

fn texts(cards: impl IntoIterator<Item = Card>) -> Vec<String> {
    cards.into_iter().map(|card| card.to_string()).collect()
}
