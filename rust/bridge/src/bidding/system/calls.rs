//! Calls as a system writes them, and the headings that are made of them.

use cardcore::error::quoted;

use crate::bidding::course::{Course, Meaning};
use crate::bidding::suits::{Letter, Suits};
use crate::{Bid, Call, Strain};

#[derive(Clone, Copy, Debug)]
pub enum Level {
    Exactly(usize),
    /// So many above the cheapest.
    Jump(usize),
    Game,
    Any,
}

/// A call, or a family of them.
#[derive(Clone, Debug)]
pub enum Pattern {
    Call(Call),
    /// No letter means no trump.
    Bid(Level, Option<Letter>),
    AnyBid,
    AnyCall,
    /// A call whose line has this `as:` name.
    Label(String),
    Both(Box<[Pattern; 2]>),
}

pub fn is_label(text: &str) -> bool {
    text.len() > 2 && text.bytes().all(|byte| byte.is_ascii_lowercase())
}

pub fn no_call(word: &str) -> String {
    format!("{} is no call; write them as 1NT, 2C, pass, X and XX", quoted(word))
}

impl Pattern {
    pub fn read(text: &str) -> Option<Self> {
        if let Some((one, other)) = text.split_once('&') {
            return Some(Self::Both(Box::new([Self::read(one)?, Self::read(other)?])));
        }
        Some(match text {
            "pass" => Self::Call(Call::PASS),
            "X" => Self::Call(Call::DOUBLE),
            "XX" => Self::Call(Call::REDOUBLE),
            "bid" => Self::AnyBid,
            "?" => Self::AnyCall,
            _ if is_label(text) => Self::Label(text.into()),
            _ => {
                let (level, strain) = match text.strip_suffix("NT") {
                    Some(level) => (level, None),
                    None => {
                        let (level, letter) = text.split_at_checked(text.len().checked_sub(1)?)?;
                        (level, Some(Letter::read(letter).filter(|it| !it.is_group())?))
                    }
                };
                let level = match level {
                    "+" | "++" | "+++" => Level::Jump(level.len() - 1),
                    "G" => Level::Game,
                    "*" => Level::Any,
                    _ => Level::Exactly(level.parse().ok().filter(|it| (1..=7).contains(it))?),
                };
                Self::Bid(level, strain)
            }
        })
    }

    pub fn labels(&self) -> Vec<String> {
        match self {
            Self::Label(label) => vec![label.clone()],
            Self::Both(both) => both.iter().flat_map(Self::labels).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether it names one call, once its letter is known.
    pub fn is_definite(&self) -> bool {
        matches!(
            self,
            Self::Call(_) | Self::Bid(Level::Exactly(_) | Level::Jump(_) | Level::Game, _)
        )
    }

    /// That call, if it is legal now.
    pub fn call(&self, course: &Course, suits: &Suits) -> Option<Call> {
        let call = match *self {
            Self::Call(call) => call,
            Self::Bid(level, letter) => {
                let strain = letter.map_or(Some(4), |letter| suits.get(letter).iter().next())?;
                let strain = Strain::all().nth(strain)?;
                let level = match level {
                    Level::Exactly(level) => level,
                    Level::Jump(skipped) => course.cheapest(strain)?.level() + skipped,
                    _ => strain.game_level(),
                };
                Bid::new(level, strain)?.into()
            }
            _ => return None,
        };
        course.auction.allows(call).then_some(call)
    }

    /// The suits, with its letter bound, if it matches a call that was made.
    fn bind(&self, said: &Meaning, suits: Suits) -> Option<Suits> {
        let (level, letter) = match self {
            Self::Call(call) => return (*call == said.call).then_some(suits),
            Self::AnyBid => return said.call.bid().and(Some(suits)),
            Self::AnyCall => return Some(suits),
            Self::Label(label) => return (label == said.label).then_some(suits),
            Self::Both(both) => return both[1].bind(said, both[0].bind(said, suits)?),
            Self::Bid(level, letter) => (*level, *letter),
        };
        let bid = said.call.bid().filter(|bid| match level {
            Level::Exactly(level) => bid.level() == level,
            Level::Jump(skipped) => said.jump == skipped,
            Level::Game => bid.level() == bid.strain().game_level(),
            Level::Any => true,
        })?;
        let strain = bid.strain().index();
        match letter {
            None => (bid.strain() == Strain::NO_TRUMP).then_some(suits),
            Some(letter) => {
                suits.choices(letter).contains(strain).then(|| suits.with(letter, strain))
            }
        }
    }
}

/// The auctions that a section is for.
#[derive(Debug)]
pub struct Heading {
    /// Whether any calls may come first.
    is_open: bool,
    /// For each call, its alternatives.
    pub calls: Vec<Vec<Pattern>>,
}

impl Heading {
    /// Reads what stands between the square brackets.
    pub fn read(text: &str) -> Result<Self, String> {
        let is_open = text.trim_start().starts_with("...");
        let mut calls = Vec::new();
        // Whether the last call was theirs. A side whose call is left out has passed.
        let mut was_theirs = None;
        let mut highest = None;
        let mut is_after_bid = false;
        let pass = || vec![Pattern::Call(Call::PASS)];
        for word in text.trim_start().trim_start_matches("...").split_whitespace() {
            let theirs = word.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
            let call = theirs.unwrap_or(word);
            if calls.is_empty() && !is_open && call == "pass" {
                return Err(
                    "a heading starts at the opening bid; see the terms seat and passed".into()
                );
            } else if call == "X" && was_theirs == Some(theirs.is_some()) && is_after_bid {
                return Err("no one doubles partner; the opponents' calls go in ( )".into());
            }
            is_after_bid = call.starts_with(|first: char| first.is_ascii_digit());
            if was_theirs.replace(theirs.is_some()) == Some(theirs.is_some()) {
                calls.push(pass());
            }
            let choices = call.split('/').map(Pattern::read);
            let choices: Option<Vec<_>> = choices.collect();
            calls.push(choices.ok_or_else(|| no_call(word))?);
            let bid = Call::read(call).and_then(Call::bid);
            if bid.is_some() && std::mem::replace(&mut highest, bid) >= bid {
                return Err(format!("{} cannot follow the bid before it", quoted(word)));
            }
        }
        calls.extend((was_theirs == Some(false)).then(pass));
        Ok(Self { is_open, calls })
    }

    /// The suits that its letters stand for, if it is for this auction.
    pub fn bind(&self, course: &Course, suits: Suits) -> Option<Suits> {
        let made = &course.meanings[course.opening_passes..];
        let before =
            made.len().checked_sub(self.calls.len()).filter(|&it| it == 0 || self.is_open)?;
        self.calls.iter().zip(&made[before..]).try_fold(suits, |suits, (choices, said)| {
            choices.iter().find_map(|pattern| pattern.bind(said, suits))
        })
    }
}
