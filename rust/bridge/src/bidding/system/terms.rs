//! The terms of a line: what it asks of the auction, what it promises, and what else it asks of a hand.

use crate::bidding::course::Course;
use crate::bidding::promise::{ACES, HCP, KINGS, Promise, Span};
use crate::bidding::suits::{Letter, SuitSet, Suits};
use crate::hand::{Holding, MAX_POINTS, is_balanced};
use crate::{Call, TRICKS};

/// A fact of the auction, from its course, the line's call and a suit.
type Fact = fn(&Course, Call, usize) -> u8;
/// A measure of a hand, in one suit if it needs one.
type Measure = fn(&Holding, &Course, usize) -> u8;

#[derive(Clone, Copy, Debug)]
enum Kind {
    Auction(Fact),
    /// One of a promise's spans, less what this gives; the length of its suit if there is no place.
    Promised(Option<usize>, fn(&Course, usize) -> i8),
    Balanced,
    /// What partner may count on. It asks nothing.
    Counts,
    /// Points that take in shape, which may add so many.
    Points(Measure, u8),
    Hand(Measure),
    /// The suit is longer than the others by at least the span's start.
    Longer(Letter),
    Outranks(Letter),
}

/// Whether a name is followed by a range, and whether it is of a suit.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Flag,
    Range,
    SuitFlag,
    SuitRange,
}

fn named(name: &str) -> Option<(Kind, Form)> {
    use {Form::*, Kind::*};
    Some(match name {
        "level" => (Auction(level), Range),
        "jump" => (Auction(|course, call, _| course.jump(call) as u8), Range),
        "shows" => (Auction(|course, _, suit| course.partner().least(suit)), SuitRange),
        "shown" => (Auction(|course, _, suit| course.own().least(suit)), SuitRange),
        "seat" => (Auction(|course, _, _| course.opening_passes as u8 + 1), Range),
        "passed" => (Auction(|course, _, _| has_passed(course).into()), Flag),
        "vul" => (Auction(|course, _, _| course.vulnerable[course.side()].into()), Flag),
        "theyvul" => (Auction(|course, _, _| course.vulnerable[1 - course.side()].into()), Flag),
        "contested" => (Auction(|course, _, _| course.is_contested().into()), Flag),
        "major" => (Auction(|_, _, suit| (suit >= 2).into()), SuitFlag),
        "agreed" => (Auction(|course, _, suit| course.is_agreed(suit).into()), SuitFlag),
        "theirs" => {
            (Auction(|course, _, suit| course.their_suits().contains(suit).into()), SuitFlag)
        }
        "total" => (Promised(Some(HCP), |course, _| course.partner().worth as i8), Range),
        "extra" => (Promised(Some(HCP), |course, _| -(course.own().hcp().0 as i8)), Range),
        "fit" => (Promised(None, |course, suit| course.partner().least(suit) as i8), SuitRange),
        "aces" => (Promised(Some(ACES), |_, _| 0), Range),
        "kings" => (Promised(Some(KINGS), |_, _| 0), Range),
        "bal" => (Balanced, Flag),
        "counts" => (Counts, Range),
        "pts" => (Points(|hand, _, _| hand.length_points(), 3), Range),
        "dummy" => (Points(|hand, _, suit| hand.dummy_points(suit), 4), SuitRange),
        "ouraces" => (Hand(|hand, course, _| together(hand.aces(), course, ACES)), Range),
        "ourkings" => (Hand(|hand, course, _| together(hand.kings(), course, KINGS)), Range),
        "losers" => (Hand(|hand, _, _| hand.losers()), Range),
        "rule20" => (Hand(|hand, _, _| (hand.opening_count() >= 20).into()), Flag),
        "rule15" => (Hand(|hand, _, _| (hand.hcp + hand.shape[3] >= 15).into()), Flag),
        "short" => (Hand(|hand, _, _| hand.shape.iter().any(|&it| it < 2).into()), Flag),
        "void" => (Hand(|hand, _, _| hand.shape.contains(&0).into()), Flag),
        "tops" => (Hand(|hand, _, suit| hand.of_top(suit, 3)), SuitRange),
        "honours" => (Hand(|hand, _, suit| hand.of_top(suit, 5)), SuitRange),
        "good" => (Hand(|hand, _, suit| hand.is_good(suit).into()), SuitFlag),
        "stop" => (Hand(|hand, _, suit| hand.stops(suit).into()), SuitFlag),
        "feature" => (Hand(|hand, _, suit| (hand.of_top(suit, 2) > 0).into()), SuitFlag),
        "control" => (Hand(|hand, _, suit| controls(hand, suit).into()), SuitFlag),
        "longest" => (Hand(|hand, _, suit| is_longest(hand, suit).into()), SuitFlag),
        _ => return None,
    })
}

/// That of the call; or of the last bid, for a call that is no bid.
fn level(course: &Course, call: Call, _: usize) -> u8 {
    call.bid().or(course.last_bid()).map_or(0, |bid| bid.level() as u8)
}

/// Whether the seat passed before anyone had bid.
fn has_passed(course: &Course) -> bool {
    course.meanings.len() % 4 < course.opening_passes
}

/// Aces or kings, with those that partner has shown. His "none or all" is all if we have none.
fn together(own: u8, course: &Course, place: usize) -> u8 {
    match course.partner().spans[place] {
        (0, 4) if own == 0 && course.partner().worth >= 16 => 4,
        (least, _) => own + least,
    }
}

fn controls(hand: &Holding, suit: usize) -> bool {
    hand.shape[suit] == 0 || hand.of_top(suit, 1) == 1
}

fn is_longest(hand: &Holding, suit: usize) -> bool {
    hand.shape.iter().all(|&length| length <= hand.shape[suit])
}

/// One word of a line.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    kind: Kind,
    span: Span,
    /// The suits of which it must hold, if it is of suits.
    letter: Option<Letter>,
    is_negated: bool,
    /// Whether it is a range with no name.
    is_plain: bool,
}

/// `12-14`, `12+` or `12`.
fn read_span(text: &str) -> Option<Span> {
    let number = |text: &str| text.parse().ok().filter(|&it| it <= 40 && !text.starts_with('+'));
    match (text.strip_suffix('+'), text.split_once('-')) {
        (Some(least), _) => Some((number(least)?, 60)),
        (_, Some((least, most))) => Some((number(least)?, number(most)?)).filter(|it| it.0 <= it.1),
        _ => Some((number(text)?, number(text)?)),
    }
}

impl Term {
    /// `own` is the suit of the line's call, which a term that names no suit is of.
    pub fn read(word: &str, own: Option<Letter>) -> Option<Self> {
        let text = word.strip_prefix('!').unwrap_or(word);
        let is_negated = text != word;
        let (name, rest) = text.split_once(':').unwrap_or((text, ""));
        let compared = |text: &str, sign: &str, kind: fn(Letter) -> Kind, least: u8| {
            let (one, other) = text.split_once(sign)?;
            let (letter, kind) = (Some(Letter::read(one)?), kind(Letter::read(other)?));
            Some(Self { kind, span: (least, 60), letter, is_negated, is_plain: false })
        };
        if name == "rank" {
            return compared(rest, ">", Kind::Outranks, 1);
        } else if text.contains('>') {
            return compared(text, ">=", Kind::Longer, 0).or(compared(text, ">", Kind::Longer, 1));
        }
        let is_plain = text.starts_with(|first: char| first.is_ascii_digit());
        let rest = if is_plain { text } else { rest };
        let range = rest.trim_end_matches(char::is_alphabetic);
        let letter = if range == rest { None } else { Some(Letter::read(&rest[range.len()..])?) };
        let (kind, form) = match letter {
            Some(_) if is_plain => (Kind::Promised(None, |_, _| 0), Form::SuitRange),
            None if is_plain => (Kind::Promised(Some(HCP), |_, _| 0), Form::Range),
            _ => named(name)?,
        };
        let span = match form {
            Form::Range | Form::SuitRange => read_span(range)?,
            _ => range.is_empty().then_some((1, 1))?,
        };
        let letter = match form {
            Form::SuitFlag | Form::SuitRange => Some(letter.or(own)?),
            _ => letter.is_none().then_some(None)?,
        };
        let kind = match kind {
            Kind::Balanced if is_negated => Kind::Hand(|hand, _, _| is_balanced(hand.shape).into()),
            Kind::Promised(..) | Kind::Points(..) | Kind::Counts if is_negated => return None,
            kind => kind,
        };
        Some(Self { kind, span, letter, is_negated, is_plain })
    }

    pub fn letters(&self) -> impl Iterator<Item = Letter> + use<> {
        let other = match self.kind {
            Kind::Longer(other) | Kind::Outranks(other) => Some(other),
            _ => None,
        };
        self.letter.into_iter().chain(other)
    }

    /// Whether it asks more of a hand than a promise can say.
    pub fn is_private(&self) -> bool {
        matches!(self.kind, Kind::Points(..) | Kind::Hand(_) | Kind::Longer(_))
    }

    fn suits(&self, suits: &Suits) -> SuitSet {
        self.letter.map_or(SuitSet::only(0), |letter| suits.get(letter))
    }

    fn holds(&self, suits: &Suits, value: impl Fn(usize) -> u8) -> bool {
        let is_within = |suit| (self.span.0..=self.span.1).contains(&value(suit));
        self.suits(suits).iter().all(is_within) != self.is_negated
    }

    /// Adds what it promises. Returns whether the line is for this auction.
    pub fn apply(&self, course: &Course, call: Call, suits: &Suits, promise: &mut Promise) -> bool {
        let (least, most) = self.span;
        match self.kind {
            Kind::Auction(fact) => return self.holds(suits, |suit| fact(course, call, suit)),
            Kind::Outranks(other) => {
                return self
                    .holds(suits, |suit| suits.get(other).iter().all(|it| suit > it).into());
            }
            Kind::Promised(place, known) => {
                for suit in self.suits(suits).iter() {
                    let known = -known(course, suit);
                    let Some(most) = most.checked_add_signed(known) else { return false };
                    promise
                        .narrow(place.unwrap_or(suit), (least.saturating_add_signed(known), most));
                }
            }
            Kind::Balanced => promise.balance(),
            Kind::Counts => promise.worth = promise.worth.max(least),
            Kind::Points(_, for_shape) => {
                promise.narrow(HCP, (least.saturating_sub(for_shape), most));
                promise.worth = promise.worth.max(least.saturating_sub(1));
            }
            Kind::Hand(_) | Kind::Longer(_) => {}
        }
        true
    }

    /// Whether a hand has what it asks beyond the promise.
    pub fn allows(&self, hand: &Holding, course: &Course, suits: &Suits) -> bool {
        match self.kind {
            Kind::Points(measure, _) | Kind::Hand(measure) => {
                self.holds(suits, |suit| measure(hand, course, suit))
            }
            Kind::Longer(other) => {
                let is_longer = |suit: usize| {
                    let mut others = suits.get(other).iter().filter(|&it| it != suit);
                    others.all(|it| hand.shape[suit] >= hand.shape[it] + self.span.0)
                };
                self.suits(suits).iter().all(is_longer) != self.is_negated
            }
            _ => true,
        }
    }
}

/// Whether the plain points, lengths, aces and kings of a line leave any hand.
pub fn are_possible(terms: &[Term]) -> bool {
    let plain = || terms.iter().filter(|term| term.is_plain);
    let is_balanced = terms.iter().any(|term| matches!(term.kind, Kind::Balanced));
    let clashes = |term: &Term| match term.kind {
        Kind::Promised(Some(ACES | KINGS), _) => term.span.0 > 4,
        _ if !term.is_plain => false,
        _ if plain().any(|it| it.letter == term.letter && it.span.1 < term.span.0) => true,
        _ if term.letter.is_none() => term.span.0 > MAX_POINTS,
        _ => is_balanced && (term.span.0 > 5 || term.span.1 < 2),
    };
    let lengths = plain().filter(|term| term.letter.is_some());
    let cards: usize = lengths.map(|term| usize::from(term.span.0)).sum();
    !terms.iter().any(clashes) && cards <= TRICKS
}
