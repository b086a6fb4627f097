//! The part of a saved game that says how the deal began and what was played.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Cards, Deal, Record, Rules, Start};
use crate::cards::{Card, read_cards, read_suit, write_cards};
use crate::error::{Error, Result};
use crate::game::{Game, Layout, Move, Origin, Position, Seat, Vocabulary, Zone};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Saved {
    start: SavedStart,
    moves: SavedMoves,
}

type SavedMoves = Vec<(i64, String)>;

/// The keywords of `deal`.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedStart {
    dealer: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    deck: Option<String>,
    /// Whether the deck is a shuffle that stood, which tells the players something.
    #[serde(skip_serializing_if = "Option::is_none")]
    shuffled: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hands: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stock: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trump: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first: Option<i64>,
    /// For a sampled world, the moves that lead to its root. They fix what each seat knows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    moves: SavedMoves,
}

impl Saved {
    pub fn of<G: Game>(deal: &Deal<G>) -> Result<Self> {
        let (rules, past) = (deal.rules(), deal.past()?);
        let start = SavedStart {
            moves: written(&rules.vocabulary, &past.moves),
            ..SavedStart::of(&rules.game, &past.layout)
        };
        Ok(Self { start, moves: written(&rules.vocabulary, deal.history()) })
    }

    pub fn read(json: &str) -> Result<Self> {
        // Going through a value drops line numbers, which would not be those of the user's file.
        (serde_json::from_str(json).and_then(serde_json::from_value))
            .map_err(|cause| Error::Parse(format!("Its start or moves are misshapen: {cause}.")))
    }

    /// Replays and checks every move.
    pub fn restore<G: Game>(&self, rules: Arc<Rules<G>>) -> Result<Deal<G>> {
        let layout = (self.start.read().and_then(|start| start.lay_out(&rules.game)))
            .map_err(|cause| Error::Parse(format!("Its start is wrong. {cause}")))?;
        let mut lead_up = Deal::new(rules.clone(), layout.clone());
        replay(&mut lead_up, &self.start.moves)?;
        let past = Record { layout, moves: lead_up.history().to_vec() };
        let mut deal = Deal::rooted(rules, *lead_up.now().state, past.moves.len(), || Ok(past));
        replay(&mut deal, &self.moves)?;
        Ok(deal)
    }
}

impl SavedStart {
    fn of<G: Game>(game: &G, layout: &Layout) -> Self {
        let mut start = Self {
            dealer: layout.dealer.index() as i64,
            first: layout.first.map(|seat| seat.index() as i64),
            trump: layout.trump.map(|suit| suit.to_string()),
            ..Self::default()
        };
        let text =
            |zones: &[Zone]| write_cards(zones.iter().flat_map(|&z| layout.cards_in(z)).copied());
        if layout.origin == Origin::Position {
            start.hands = Some(
                Seat::all(game.players())
                    .map(|s| text(&[Zone::Hand(s), Zone::FaceDown(s)]))
                    .collect(),
            );
            start.stock = Some(text(&[Zone::Stock, Zone::Turned]));
        } else {
            start.deck = Some(write_cards(deck_order(layout, &game.deal_order(layout.dealer))));
            start.shuffled = Some(layout.origin == Origin::Shuffle);
        }
        start
    }

    fn read(&self) -> Result<Start> {
        let cards = match (&self.deck, self.shuffled, &self.hands) {
            (Some(deck), Some(shuffled), None) if self.stock.is_none() && self.trump.is_none() => {
                Cards::Deck { order: read_cards(deck)?, shuffled }
            }
            (None, None, Some(hands)) => Cards::Position(Position {
                hands: hands.iter().map(|hand| read_cards(hand)).collect::<Result<_>>()?,
                stock: self.stock.as_deref().map(read_cards).transpose()?,
                trump: self.trump.as_deref().map(read_suit).transpose()?,
            }),
            _ => {
                return Err(Error::Parse(
                    "It needs 'deck' and 'shuffled', or else 'hands'.".into(),
                ));
            }
        };
        Ok(Start { cards, dealer: Some(self.dealer), first: self.first })
    }
}

/// The deck that gives this layout when it is dealt in `order`.
fn deck_order(layout: &Layout, order: &[Zone]) -> Vec<Card> {
    let dealt_before = |place: usize| order[..place].iter().filter(|&&z| z == order[place]).count();
    (0..order.len()).map(|place| layout.cards_in(order[place])[dealt_before(place)]).collect()
}

fn written(vocabulary: &Vocabulary, moves: &[(Seat, Move)]) -> SavedMoves {
    moves
        .iter()
        .map(|&(seat, mv)| (seat.index() as i64, vocabulary.name(mv).text.clone()))
        .collect()
}

fn replay<G: Game>(deal: &mut Deal<G>, moves: &SavedMoves) -> Result<()> {
    let rules = deal.rules().clone();
    for (seat, text) in moves {
        let number = deal.now().moves_made + 1;
        Seat::checked(*seat, rules.game.players(), "The seat")
            .and_then(|seat| deal.play(Some(seat), rules.vocabulary.read(text)?))
            .map_err(|cause| Error::Parse(format!("Move {number} {}", fault(&cause))))?;
    }
    Ok(())
}

/// A refusal's words are for one seat and name its cards, so only the code is passed on.
fn fault(cause: &Error) -> String {
    match cause {
        Error::Illegal(refusal) => format!("is illegal ({}).", refusal.reason.replace('_', " ")),
        other => format!("cannot be read. {other}"),
    }
}
