//! Cards as people type them, in English and Russian.

use super::{Card, MAX_CARDS, Rank, Suit};
use crate::error::{Error, Result, quoted};

/// From the two up. Cyrillic `т` is the ace and Latin `t` the ten; Cyrillic `а` passes for `a`.
const RANK_NAMES: [&[&str]; 13] = [
    &["2", "two", "deuce", "двойка"],
    &["3", "three", "тройка"],
    &["4", "four", "четверка"],
    &["5", "five", "пятерка"],
    &["6", "six", "шестерка"],
    &["7", "seven", "семерка"],
    &["8", "eight", "восьмерка"],
    &["9", "nine", "девятка"],
    &["t", "10", "ten", "десятка"],
    &["j", "jack", "knave", "в", "валет"],
    &["q", "queen", "д", "дама"],
    &["k", "king", "к", "король"],
    &["a", "ace", "т", "туз", "а"],
];

/// Cyrillic `с` and `н` are accepted for the Latin capitals that they look like.
const SUIT_NAMES: [&[&str]; 4] = [
    &[
        "c",
        "♣",
        "♧",
        "club",
        "clubs",
        "т",
        "к",
        "с",
        "треф",
        "трефы",
        "трефей",
        "крести",
        "крестей",
    ],
    &["d", "♦", "♢", "diamond", "diamonds", "б", "бубен", "бубны", "буби", "бубей"],
    &["h", "♥", "♡", "❤", "heart", "hearts", "ч", "н", "черв", "червы", "черви", "червей"],
    &["s", "♠", "♤", "spade", "spades", "п", "пик", "пики", "пика"],
];

/// The stems of Russian adjectives, as in `пиковая дама`.
const SUIT_STEMS: [&[&str]; 4] =
    [&["трефов", "крестов"], &["бубнов"], &["червов", "червонн"], &["пиков"]];

const BLACK_JOKER_NAMES: [&str; 4] = ["bj", "🃏", "black joker", "черный джокер"];
const RED_JOKER_NAMES: [&str; 4] = ["rj", "🂿", "red joker", "красный джокер"];

/// No name of a card or suit is longer, in bytes.
const LONGEST_WORD: usize = 40;

/// Reads any number of cards, separated by spaces, commas or semicolons.
pub fn read_cards(text: &str) -> Result<Vec<Card>> {
    let mut cards = Vec::new();
    let mut words = words_of(text);
    while let Some(first) = words.clone().next() {
        let card = take_card(&mut words).ok_or_else(|| {
            Error::Parse(format!(
                "Cannot read {} as a card. Write a rank and a suit, such as AS, 10h or Д♠.",
                quoted(first)
            ))
        })?;
        if cards.len() == 100 * MAX_CARDS {
            return Err(Error::Parse(format!("The text holds over {} cards.", cards.len())));
        }
        cards.push(card);
    }
    Ok(cards)
}

/// Reads exactly one card, such as `AS`, `10h` or `queen of spades`.
pub fn read_card(text: &str) -> Result<Card> {
    match read_cards(text)?[..] {
        [card] => Ok(card),
        ref cards => Err(Error::Parse(format!(
            "Expected one card, but {} holds {}.",
            quoted(text),
            cards.len()
        ))),
    }
}

/// If text says "joker" with no colour, the same with the black joker and with the red.
pub fn with_each_joker(text: &str) -> Option<[String; 2]> {
    let mut words: Vec<_> = text.split_inclusive([' ', '/']).take(12).collect();
    let is_joker = |word: &&str| {
        let word = folded(word.trim_end_matches([' ', '/']));
        ["joker", "джокер", "джокера", "джокером"].contains(&word.as_str())
    };
    let place = words.iter().position(is_joker)?;
    let slash = words[place].ends_with('/');
    Some([["BJ ", "BJ/"], ["RJ ", "RJ/"]].map(|joker| {
        words[place] = joker[usize::from(slash)];
        words.concat()
    }))
}

/// Reads a suit's letter, sign or name.
pub fn read_suit(text: &str) -> Result<Suit> {
    suit_named(&folded(text.trim())).ok_or_else(|| {
        Error::Parse(format!("Cannot read {} as a suit. Write C, D, H or S.", quoted(text)))
    })
}

/// Reads a rank's number, letter or name.
pub fn read_rank(text: &str) -> Result<Rank> {
    rank_named(&folded(text.trim()))
        .ok_or_else(|| Error::Parse(format!("Cannot read {} as a rank.", quoted(text))))
}

/// The cards' short names, separated by spaces.
pub fn write_cards(cards: impl IntoIterator<Item = Card>) -> String {
    cards.into_iter().map(|card| card.to_string()).collect::<Vec<_>>().join(" ")
}

fn words_of(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '\u{feff}' | '\u{200b}'))
        .filter(|word| !word.is_empty())
}

/// The word in lower case, with no emoji variation selectors, and with `ё` as `е`.
fn folded(word: &str) -> String {
    word.chars()
        .take(LONGEST_WORD)
        .filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}'))
        .flat_map(char::to_lowercase)
        .map(|c| if c == 'ё' { 'е' } else { c })
        .collect()
}

/// Takes the one, two or three words that name the next card.
fn take_card<'a>(words: &mut impl Iterator<Item = &'a str>) -> Option<Card> {
    let first = folded(words.next()?);
    if let Some(card) = card_in_one_word(&first) {
        return Some(card);
    }
    let mut second = folded(words.next()?);
    if second == "of" {
        second = folded(words.next()?);
    }
    joker_named(&format!("{first} {second}")).or_else(|| card_from(&first, &second))
}

fn card_in_one_word(word: &str) -> Option<Card> {
    joker_named(word).or_else(|| pictured(word)).or_else(|| {
        let (last, _) = word.char_indices().next_back()?;
        let second = word.chars().next()?.len_utf8();
        let signs = |(a, b): (&str, &str)| a.len().max(b.len()) <= 3 && !b.is_empty();
        [last, second]
            .into_iter()
            .map(|cut| word.split_at(cut))
            .filter(|&halves| signs(halves))
            .find_map(|(a, b)| card_from(a, b))
    })
}

/// Rank first wins where both orders can be read: `Тк` is the ace of clubs.
fn card_from(first: &str, second: &str) -> Option<Card> {
    let read = |rank, suit| Some(Card::new(rank_named(rank)?, suit_named(suit)?));
    read(first, second).or_else(|| read(second, first))
}

fn rank_named(word: &str) -> Option<Rank> {
    Rank::all().find(|rank| RANK_NAMES[rank.index()].contains(&word))
}

fn suit_named(word: &str) -> Option<Suit> {
    let stem = ["ая", "ый"].into_iter().find_map(|ending| word.strip_suffix(ending));
    Suit::ALL.into_iter().find(|&suit| {
        SUIT_NAMES[suit as usize].contains(&word)
            || stem.is_some_and(|stem| SUIT_STEMS[suit as usize].contains(&stem))
    })
}

fn joker_named(words: &str) -> Option<Card> {
    [(BLACK_JOKER_NAMES, Card::BLACK_JOKER), (RED_JOKER_NAMES, Card::RED_JOKER)]
        .into_iter()
        .find_map(|(names, joker)| names.contains(&words).then_some(joker))
}

/// Unicode's playing cards: a row of sixteen a suit, ace first, with a knight before the queen.
fn pictured(word: &str) -> Option<Card> {
    let offset = (word.parse::<char>().ok()? as usize).checked_sub(0x1f0a0)?;
    let suit = *Suit::ALL.iter().rev().nth(offset / 16)?;
    let rank = match offset % 16 {
        1 => Rank::ACE,
        pips @ 2..=11 => Rank::all().nth(pips - 2)?,
        13 => Rank::QUEEN,
        14 => Rank::KING,
        _ => return None,
    };
    Some(Card::new(rank, suit))
}
