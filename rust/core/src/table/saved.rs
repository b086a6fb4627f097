//! The part of a saved game that says how the deal began and what was played.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::deal::{Past, Pick, Record, picks_from};
use super::{Cards, Deal, Ruleset, Start, Table};
use crate::cards::{Card, read_cards, read_suit, write_cards};
use crate::error::{Error, Result};
use crate::game::{
    Column, Concession, GivenPosition, Layout, Luck, Move, Origin, Seat, Vocabulary, Zone,
};

/// The `start` and `moves` of a saved game's JSON.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Saved {
    start: SavedStart,
    moves: Vec<SavedMove>,
}

/// The seat, the move or concession, and any cards that chance picked in it.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a seat and a move")]
struct SavedMove(i64, String, #[serde(default, skip_serializing_if = "String::is_empty")] String);

/// The keywords of `deal`.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedStart {
    dealer: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    deck: Option<String>,
    /// Whether the deck is a shuffle that needed no redeal, which tells the players something.
    #[serde(skip_serializing_if = "Option::is_none")]
    shuffled: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hands: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waste: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    zones: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stock: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trump: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first: Option<i64>,
    /// The seed of all chance after the deal.
    #[serde(skip_serializing_if = "Option::is_none")]
    luck: Option<String>,
    /// For a sampled world, the moves that lead to its root. They fix what each seat knows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    moves: Vec<SavedMove>,
}

impl Saved {
    /// Records a deal, with every hidden card.
    pub fn of(deal: &Deal) -> Result<Self> {
        let rules = &deal.position().table.rules;
        let past = deal.past()?;
        let start = SavedStart {
            moves: written(&rules.vocabulary, 0, &past.moves, &past.picks),
            luck: rules.spec.has_luck.then(|| deal.luck().to_hex()),
            ..SavedStart::of(rules, &past.layout)
        };
        let mut moves = written(&rules.vocabulary, past.moves.len(), deal.history(), &deal.picks);
        moves.extend(deal.position().conceded.map(|(seat, concession)| {
            SavedMove(seat.index() as i64, concession.text(), String::new())
        }));
        Ok(Self { start, moves })
    }

    /// Parses the JSON. Only [`Saved::restore`] checks it against the rules.
    pub fn read(json: &str) -> Result<Self> {
        serde_json::from_str(json).map_err(|cause| {
            // The line would not be that of the user's file.
            let cause = cause.to_string();
            let words = cause.rsplit_once(" at line ").map_or(&*cause, |(words, _)| words);
            Error::Parse(format!("Its start or moves are misshapen: {words}."))
        })
    }

    /// Replays and checks every move.
    pub fn restore(&self, table: &Table) -> Result<Deal> {
        let wrong = |cause| Error::Parse(format!("Its start is wrong. {cause}"));
        let (layout, _) =
            self.start.read().and_then(|start| start.lay_out(&table.rules)).map_err(wrong)?;
        let luck = self.start.luck(table.rules.spec.has_luck).map_err(wrong)?;
        let mut lead_up = Deal::new(table, layout.clone(), luck);
        replay(&mut lead_up, &self.start.moves)?;
        let past =
            Record { layout, moves: lead_up.history().to_vec(), picks: lead_up.picks.clone() };
        let mut deal = Deal::rooted(lead_up.position().clone(), luck, Past::Known(past));
        replay(&mut deal, &self.moves)?;
        Ok(deal)
    }
}

impl SavedStart {
    fn of(rules: &Ruleset, layout: &Layout) -> Self {
        let mut start = Self {
            dealer: layout.dealer.index() as i64,
            first: layout.first.map(|seat| seat.index() as i64),
            trump: layout.trump.map(|suit| suit.to_string()),
            ..Self::default()
        };
        let text =
            |zones: &[Zone]| write_cards(zones.iter().flat_map(|&z| layout.cards_in(z)).copied());
        let columns: Vec<u8> = (rules.spec.zones.iter().copied())
            .filter_map(|zone| if let Zone::Column(number) = zone { Some(number) } else { None })
            .collect();
        if layout.origin == Origin::Position && rules.spec.is_scripted {
            start.zones =
                rules.spec.zones.iter().map(|&zone| (zone.to_string(), text(&[zone]))).collect();
        } else if layout.origin == Origin::Position && !columns.is_empty() {
            let upwards = |zones: &[Zone]| {
                write_cards(zones.iter().flat_map(|&z| layout.cards_in(z)).rev().copied())
            };
            let column = |n| {
                let beneath = upwards(&[Zone::Beneath(n), Zone::OpenBeneath(n)]);
                format!("{beneath}|{}", upwards(&[Zone::Column(n)]))
            };
            start.columns = Some(columns.into_iter().map(column).collect());
            start.waste = Some(text(&[Zone::Waste])).filter(|cards| !cards.is_empty());
            start.stock = Some(text(&[Zone::Stock, Zone::OpenStock]));
        } else if layout.origin == Origin::Position {
            start.hands =
                Some(Seat::all(rules.spec.players).map(|s| text(&Zone::held_by(s))).collect());
            start.stock = Some(text(&[Zone::Stock, Zone::Turned]));
        } else {
            start.deck =
                Some(write_cards(deck_order(layout, &rules.setup.deal_order(layout.dealer))));
            start.shuffled = Some(layout.origin == Origin::Shuffle);
        }
        start
    }

    fn read(&self) -> Result<Start> {
        let is_position = self.hands.is_some() || self.columns.is_some() || !self.zones.is_empty();
        let zone = |(name, cards): (&String, &String)| Ok((name.clone(), read_cards(cards)?));
        let has_parts = self.stock.is_some() || self.trump.is_some() || self.waste.is_some();
        let cards = match (&self.deck, self.shuffled, is_position) {
            (Some(deck), Some(shuffled), false) if !has_parts => {
                Cards::Deck { order: read_cards(deck)?, shuffled }
            }
            (None, None, true) => Cards::Position(GivenPosition {
                zones: self.zones.iter().map(zone).collect::<Result<_>>()?,
                hands: read_each(&self.hands, read_cards)?,
                columns: read_each(&self.columns, Column::read)?,
                waste: read_cards(self.waste.as_deref().unwrap_or_default())?,
                stock: self.stock.as_deref().map(read_cards).transpose()?,
                trump: self.trump.as_deref().map(read_suit).transpose()?,
            }),
            _ => {
                return Err(Error::Parse(
                    "It needs 'deck' and 'shuffled', or else 'hands' or 'columns'.".into(),
                ));
            }
        };
        Ok(Start { cards, seed: Some(0), dealer: Some(self.dealer), first: self.first })
    }

    fn luck(&self, is_needed: bool) -> Result<Luck> {
        match (&self.luck, is_needed) {
            (None, false) => Ok(Luck::NONE),
            (Some(_), false) => Err(Error::Parse("This game has no use for 'luck'.".into())),
            (key, true) => (key.as_deref().and_then(Luck::from_hex)).ok_or_else(|| {
                Error::Parse("It needs 'luck': 16 or 64 hexadecimal digits.".into())
            }),
        }
    }
}

fn read_each<T>(texts: &Option<Vec<String>>, read: fn(&str) -> Result<T>) -> Result<Vec<T>> {
    texts.iter().flatten().map(|text| read(text)).collect()
}

/// The deck that gives this layout when it is dealt in `order`.
fn deck_order(layout: &Layout, order: &[Zone]) -> Vec<Card> {
    let card = |(place, &zone): (usize, &Zone)| {
        let above = if zone.is_dealt_upwards() { &order[place + 1..] } else { &order[..place] };
        layout.cards_in(zone)[above.iter().filter(|&&other| other == zone).count()]
    };
    order.iter().enumerate().map(card).collect()
}

/// `before` is the number of moves made before these.
fn written(
    vocabulary: &Vocabulary,
    before: usize,
    moves: &[(Seat, Move)],
    picks: &[Pick],
) -> Vec<SavedMove> {
    let saved = |(number, &(seat, mv)): (usize, &(Seat, Move))| {
        let text = vocabulary.name(mv).text.clone();
        SavedMove(seat.index() as i64, text, write_cards(picked_in(number, picks)))
    };
    (before..).zip(moves).map(saved).collect()
}

fn picked_in(moves_made: usize, picks: &[Pick]) -> impl Iterator<Item = Card> {
    let later = picks_from(picks, moves_made);
    later.iter().take_while(move |pick| pick.moves_made == moves_made).map(|pick| pick.card)
}

fn replay(deal: &mut Deal, moves: &[SavedMove]) -> Result<()> {
    let rules = deal.position().table.rules.clone();
    for SavedMove(seat, text, picks) in moves {
        let moves_made = deal.position().moves_made;
        let refused = |why: &str| Error::Parse(format!("Move {} {why}", moves_made + 1));
        let given = read_cards(picks).map_err(|cause| refused(&fault(&cause)))?;
        Seat::checked(*seat, rules.spec.players, "The seat")
            .and_then(|seat| {
                if let Some(concession) = Concession::read(text)
                    && rules.vocabulary.with_text(text).is_err()
                {
                    return deal.concede(seat, concession);
                }
                let mv = deal.position().board.disambiguate(rules.vocabulary.read(text)?);
                deal.play_with(Some(seat), mv, &given)
            })
            .map_err(|cause| refused(&fault(&cause)))?;
        if !given.is_empty() && !picked_in(moves_made, &deal.picks).eq(given) {
            return Err(refused("lists cards that chance could not have picked."));
        }
    }
    Ok(())
}

/// A refusal's words are for one seat and name its cards, so only the code is passed on.
fn fault(cause: &Error) -> String {
    match cause {
        Error::Illegal(refusal) => format!("is illegal ({}).", refusal.reason.replace('_', " ")),
        Error::Unreadable(_) => "cannot be read as a move of this game.".into(),
        other => format!("cannot be read. {other}"),
    }
}
