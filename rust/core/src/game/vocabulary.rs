//! The public ids and texts of a game's moves, and how refusals name cards and seats.

use std::collections::HashMap;

use serde_json::Value;

use super::{Move, Seat};
use crate::cards::{Card, CardSet, Rank, Suit, read_card, read_suit};
use crate::error::{Argument, Error, Result, phrase, quoted, refusal};

/// Other words that people use for the words of moves.
const SYNONYMS: &[(&str, &[&str])] = &[
    ("pass", &["пас", "бито", "отбой", "done"]),
    ("take", &["беру", "взять"]),
    ("transfer", &["перевод", "перевожу", "перевести"]),
    ("show", &["показать", "показываю"]),
    ("bid", &["заказ", "заказываю", "заказать"]),
    ("trump", &["trumps", "козырь", "козыри"]),
    ("give", &["отдать", "отдаю"]),
    ("discard", &["снос", "сношу", "снести"]),
    ("exchange", &["обмен", "меняю", "обменять"]),
    ("with", &["меняюсь"]),
    ("highest", &["старшие", "старшая"]),
    ("draw", &["тяну", "тянуть"]),
    ("flip", &["открыть", "открываю"]),
    ("home", &["себе"]),
    ("shop", &["лавка"]),
    ("pig", &["свинка"]),
    ("centre", &["center", "центр"]),
    ("pay", &["плачу", "заплатить"]),
    ("deal", &["сдать", "раздать"]),
    ("shuffle", &["перемешать", "перетасовать"]),
    ("resign", &["сдаюсь", "сдаться"]),
    ("low", &["младший", "младшая"]),
];

/// What a move is called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveName {
    /// The game's own code for it.
    pub mv: Move,
    /// Such as "card", "cover" or "pass".
    pub kind: &'static str,
    /// The card that is played or shown.
    pub card: Option<Card>,
    /// The card that it is played on.
    pub target: Option<Card>,
    /// What `play` reads and a saved game holds.
    pub text: String,
}

impl MoveName {
    /// `7C`.
    pub fn card(kind: &'static str, card: Card) -> Self {
        Self { mv: Move::of(card), kind, card: Some(card), target: None, text: card.to_string() }
    }

    /// Each card of a deck, where a bare card has one meaning.
    pub fn cards(deck: CardSet) -> impl Iterator<Item = Self> {
        deck.into_iter().map(|card| Self::card("card", card))
    }

    /// `pass`.
    pub fn word(mv: Move, word: &'static str) -> Self {
        Self { mv, kind: word, card: None, target: None, text: word.into() }
    }

    /// `transfer 7D`.
    pub fn word_and_card(mv: Move, word: &'static str, card: Card) -> Self {
        Self { mv, text: format!("{word} {card}"), ..Self::card(word, card) }
    }

    /// `shop 2`, for each number below `count`. Their codes run on from `first`.
    pub fn numbered(first: Move, word: &'static str, count: usize) -> impl Iterator<Item = Self> {
        (0..count as u16)
            .map(move |n| Self { text: format!("{word} {n}"), ..Self::word(first.plus(n), word) })
    }

    /// `9C/7C`.
    pub fn card_on_card(mv: Move, kind: &'static str, card: Card, target: Card) -> Self {
        Self {
            mv,
            target: Some(target),
            text: format!("{card}/{target}"),
            ..Self::card(kind, card)
        }
    }
}

/// Every move of a game. A move's id is its place here, so ids have no gaps and follow the order
/// of the codes.
///
/// ```
/// use cardcore::game::{Move, MoveName, Vocabulary};
///
/// let take = Move(62);
/// let vocabulary = Vocabulary::new(vec![MoveName::word(take, "take")], |_| None);
/// assert_eq!(vocabulary.id(take), 0);
/// assert_eq!(vocabulary.read("Беру"), Ok(take));
/// ```
pub struct Vocabulary {
    names: Vec<MoveName>,
    ids_by_code: Vec<u16>,
    moves_by_text: HashMap<String, Move>,
    own_reader: fn(&str) -> Option<Move>,
}

impl Vocabulary {
    /// `own_reader` parses text that the common grammar cannot, such as Bridge's calls.
    pub fn new(mut names: Vec<MoveName>, own_reader: fn(&str) -> Option<Move>) -> Self {
        names.sort_by_key(|name| name.mv);
        let mut ids_by_code = vec![0; names.last().map_or(0, |name| name.mv.0 as usize + 1)];
        for (id, name) in names.iter().enumerate() {
            ids_by_code[name.mv.0 as usize] = id as u16;
        }
        let moves_by_text = names.iter().rev().map(|name| (name.text.clone(), name.mv)).collect();
        Self { names, ids_by_code, moves_by_text, own_reader }
    }

    /// The names, in the order of their ids.
    pub fn names(&self) -> &[MoveName] {
        &self.names
    }

    /// The public id of one of this game's moves.
    #[inline]
    pub fn id(&self, mv: Move) -> usize {
        self.ids_by_code[mv.0 as usize] as usize
    }

    /// What one of this game's moves is called.
    pub fn name(&self, mv: Move) -> &MoveName {
        &self.names[self.id(mv)]
    }

    /// The move with this public id.
    pub fn with_id(&self, id: i64) -> Result<Move> {
        let name = usize::try_from(id).ok().and_then(|id| self.names.get(id));
        let unknown = || refusal!("unknown_move.id", last = self.names.len() - 1).into();
        name.map(|name| name.mv).ok_or_else(unknown)
    }

    /// The move with exactly this text.
    pub fn with_text(&self, text: &str) -> Result<Move> {
        self.moves_by_text.get(text).copied().ok_or_else(|| refusal!("unknown_move").into())
    }

    /// The move with exactly this text; of two, the one of this kind.
    pub fn with_text_and_kind(&self, text: &str, kind: &str) -> Result<Move> {
        let first = self.with_text(text)?;
        let is_it = |name: &&MoveName| name.kind == kind && name.text == text;
        Ok(self.names[self.id(first)..].iter().find(is_it).map_or(first, |name| name.mv))
    }

    /// The move that typed text names. A bare card is left for [`Vocabulary::meaning`] to settle.
    pub fn read(&self, text: &str) -> Result<Move> {
        if let Some(&mv) = self.moves_by_text.get(text) {
            return Ok(mv);
        }
        let own = || {
            let mv = (self.own_reader)(text)?;
            let name = self.names.binary_search_by_key(&mv, |name| name.mv).ok();
            Some(name.map_or(String::new(), |id| self.names[id].text.clone()))
        };
        let normal = self.word_by_word(text).or_else(|| self.normalized(text.trim())).or_else(own);
        let normal = normal.ok_or_else(|| {
            let mut kinds: Vec<&MoveName> = self.names.iter().collect();
            kinds.dedup_by_key(|name| name.kind);
            let moves: Vec<_> = kinds.iter().map(|name| name.kind_example()).collect();
            Error::Unreadable(refusal!("unreadable.text", text = quoted(text), moves))
        })?;
        self.with_text(&normal)
    }

    /// What a bare card means: the one legal move that uses it, if there is one.
    pub fn meaning(&self, typed: Move, legal: &[Move]) -> Result<Move> {
        let bare = self.name(typed).card.filter(|&card| Move::of(card) == typed);
        let uses_it = |mv: &&Move| bare.is_some() && self.name(**mv).card == bare;
        match legal.iter().filter(uses_it).collect::<Vec<_>>()[..] {
            [] => Ok(typed),
            [&only] => Ok(only),
            ref several => {
                let moves: Vec<_> = several.iter().map(|&&mv| &*self.name(mv).text).collect();
                Err(refusal!("ambiguous.card", card = self.name(typed).text, moves).into())
            }
        }
    }

    /// Rewrites typed text as [`MoveName::text`] would spell it. It must be a card, a card on a
    /// card, or a move's word with a card, number or suit on either side.
    fn normalized(&self, text: &str) -> Option<String> {
        let card = |text: &str| Some(read_card(text).ok()?.to_string());
        let tokens: Vec<&str> = text.split_whitespace().take(12).collect();
        let found = tokens.iter().enumerate().find_map(|(at, token)| Some((at, self.word(token)?)));
        let Some((at, word)) = found else {
            return match text.split_once('/') {
                Some((top, beneath)) => Some(format!("{}/{}", card(top)?, card(beneath)?)),
                None => card(text),
            };
        };
        let said = |tokens: &[&str]| {
            let text = tokens.join(" ");
            let number = || Some(text.parse::<u64>().ok()?.to_string());
            let suit = || Some(read_suit(&text).ok()?.to_string());
            card(&text).or_else(number).or_else(suit).or(text.is_empty().then(String::new))
        };
        Some(format!("{} {word} {}", said(&tokens[..at])?, said(&tokens[at + 1..])?).trim().into())
    }

    /// The text of the move that this spells a token at a time, in any case and any card notation.
    fn word_by_word(&self, text: &str) -> Option<String> {
        let spelt = |token: &str| {
            let card = read_card(token).map(|card| card.to_string());
            let suit = |_| read_suit(token).map(|suit| suit.to_string());
            card.or_else(suit).unwrap_or_else(|_| token.to_lowercase())
        };
        let tokens: Vec<_> = text.split_whitespace().take(50).map(spelt).collect();
        Some(tokens.join(" ")).filter(|text| self.moves_by_text.contains_key(text))
    }

    /// The word of this game's moves that a token stands for.
    fn word(&self, token: &str) -> Option<&'static str> {
        let token = token.to_lowercase();
        let synonym = SYNONYMS.iter().find(|(_, others)| others.contains(&token.as_str()));
        let word = synonym.map_or(token.as_str(), |(word, _)| word);
        self.names
            .iter()
            .find(|name| name.kind == word && name.text.contains(word))
            .map(|name| name.kind)
    }
}

impl MoveName {
    /// An example of this kind of move. It has `<card>` for each card, which might be hidden.
    fn kind_example(&self) -> String {
        let cards = [self.card, self.target].into_iter().flatten();
        cards.fold(self.text.clone(), |text, card| text.replace(&card.to_string(), "<card>"))
    }
}

impl Argument for Seat {
    fn to_json(&self) -> Value {
        self.index().into()
    }
}

impl Argument for Card {
    fn to_json(&self) -> Value {
        self.to_string().into()
    }
}

impl Argument for CardSet {
    fn to_json(&self) -> Value {
        Vec::from_iter(*self).to_json()
    }
}

impl Argument for Rank {
    fn to_json(&self) -> Value {
        self.to_string().into()
    }
}

impl Argument for Suit {
    fn to_json(&self) -> Value {
        phrase!("suit", index = *self as usize).0
    }
}
