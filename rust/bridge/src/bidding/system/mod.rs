//! A bidding system, read from its text. `docs/bidding-systems.md` describes the format.

mod calls;
mod terms;

use std::sync::{Arc, LazyLock};

use calls::{Heading, Pattern, is_label, no_call};
use cardcore::error::{Error, Result, quoted};
pub(super) use terms::Term;

use super::course::{Course, Meaning};
use super::promise::{Force, Promise};
use super::suits::{Letter, SuitSet, Suits};
use crate::Bid;

/// The name and the text of each system that is built in.
pub const SYSTEMS: [(&str, &str); 2] = [
    ("sayc", include_str!("../../../systems/sayc.txt")),
    ("weak_nt", include_str!("../../../systems/weak_nt.txt")),
];

/// They bound the work of one call.
const MAX_LINES: usize = 10_000;
const MAX_LINE_BYTES: usize = 500;
const MAX_RULES: usize = 500;

/// A call, with the hands that make it.
#[derive(Clone, Copy)]
pub(super) struct Rule<'a> {
    pub meaning: Meaning<'a>,
    /// What it asks of a hand beyond the promise.
    pub tests: &'a [Term],
    /// Whether a hand that meets it looks no further.
    pub is_firm: bool,
}

#[derive(Debug)]
struct Line {
    call: Pattern,
    terms: Vec<Term>,
    tests: Vec<Term>,
    /// It stands for one rule for each way to bind those that the heading has not.
    variables: Vec<Letter>,
    force: Force,
    label: String,
    is_firm: bool,
    words: String,
}

#[derive(Debug)]
struct Section {
    headings: Vec<Heading>,
    lines: Vec<Line>,
}

/// What calls mean, auction by auction.
#[derive(Debug, Default)]
pub struct System {
    sections: Vec<Section>,
    /// The system whose sections follow these.
    base: Option<Arc<System>>,
}

impl System {
    /// One of [`SYSTEMS`].
    pub fn named(name: &str) -> Option<Arc<Self>> {
        fn built_in(place: usize) -> Arc<System> {
            Arc::new(System::read(SYSTEMS[place].1).expect("a built-in system is sound"))
        }
        static READ: [LazyLock<Arc<System>>; 2] =
            [LazyLock::new(|| built_in(0)), LazyLock::new(|| built_in(1))];
        SYSTEMS.iter().position(|(known, _)| *known == name).map(|place| READ[place].clone())
    }

    /// The system with this name or this text; with neither, SAYC.
    pub fn of(given: Option<&str>) -> Result<Arc<Self>> {
        let given = given.unwrap_or(SYSTEMS[0].0);
        Self::named(given).map_or_else(|| Self::read(given).map(Arc::new), Ok)
    }

    /// Reads a system's text. An error names the line at fault.
    pub fn read(text: &str) -> Result<Self> {
        let refuse = |number: usize, cause: String| {
            let line = text.lines().nth(number).unwrap_or("").trim();
            Error::Parse(format!("Line {}, {}: {cause}.", number + 1, quoted(line)))
        };
        let mut system = Self::default();
        // The labels that headings use, each with its line.
        let mut used = Vec::new();
        let mut last_heading = 0;
        for (number, line) in text.lines().enumerate() {
            if number == MAX_LINES || line.len() > MAX_LINE_BYTES {
                let limit =
                    format!("a system has up to {MAX_LINES} lines of {MAX_LINE_BYTES} bytes");
                return Err(refuse(number, limit));
            }
            let labels = system.add(line.trim()).map_err(|cause| refuse(number, cause))?;
            last_heading = if line.trim().starts_with('[') { number } else { last_heading };
            used.extend(labels.into_iter().map(|label| (number, label)));
        }
        let labels: std::collections::HashSet<_> =
            system.sections().flat_map(|it| &it.lines).map(|line| &line.label).collect();
        if let Some((number, label)) = used.iter().find(|(_, label)| !labels.contains(label)) {
            let cause = format!("{} is no call, and no line has as:{label}", quoted(label));
            return Err(refuse(*number, cause));
        } else if system.sections.last().is_some_and(|section| section.lines.is_empty()) {
            return Err(refuse(last_heading, "there are no calls beneath it".into()));
        } else if labels.is_empty() {
            return Err(Error::Parse("The system has no calls.".into()));
        }
        Ok(system)
    }

    /// Adds one line of the text. Returns the labels that it uses.
    fn add(&mut self, line: &str) -> std::result::Result<Vec<String>, String> {
        if let Some(name) = line.strip_prefix("based on ") {
            if self.base.is_some() || !self.sections.is_empty() {
                return Err("\"based on\" comes once, before the first heading".into());
            }
            let known = SYSTEMS.map(|(name, _)| name).join(" or ");
            self.base = Some(Self::named(name.trim()).ok_or(format!("the base must be {known}"))?);
        } else if line.starts_with('[') {
            let headings = read_headings(line)?;
            let patterns = headings.iter().flat_map(|heading| heading.calls.iter().flatten());
            let labels = patterns.flat_map(Pattern::labels).collect();
            match self.sections.last_mut().filter(|section| section.lines.is_empty()) {
                Some(section) => section.headings.extend(headings),
                None => self.sections.push(Section { headings, lines: Vec::new() }),
            }
            return Ok(labels);
        } else if !line.is_empty() && !line.starts_with('#') {
            let section =
                self.sections.last_mut().ok_or("a heading must come first, such as []")?;
            section.lines.push(Line::read(line)?);
        }
        Ok(Vec::new())
    }

    fn sections(&self) -> impl Iterator<Item = &Section> {
        std::iter::successors(Some(self), |system| system.base.as_deref())
            .flat_map(|system| &system.sections)
    }

    /// The rules for the next call, in order. A call that one section defines has no meaning from a
    /// later one.
    pub(super) fn rules<'a>(&'a self, course: &Course) -> Vec<Rule<'a>> {
        let unbound = Suits::new(course.our_suits(), course.their_suits());
        let mut rules = Vec::with_capacity(32);
        for section in self.sections() {
            let Some(suits) = section.headings.iter().find_map(|it| it.bind(course, unbound))
            else {
                continue;
            };
            let defined = calls_of(&rules);
            for line in &section.lines {
                line.expand(course, suits, 0, &mut |rule| {
                    rules.extend((defined >> rule.meaning.call.index() & 1 == 0).then_some(rule));
                });
                if rules.len() >= MAX_RULES {
                    return rules;
                }
            }
        }
        rules
    }
}

/// A bit for each call that has a rule.
pub(super) fn calls_of(rules: &[Rule]) -> u64 {
    rules.iter().fold(0, |calls, rule| calls | 1 << rule.meaning.call.index())
}

fn read_headings(line: &str) -> std::result::Result<Vec<Heading>, String> {
    let read = |text: &str| {
        let inside = text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let inside = inside.ok_or("a heading stands between [ and ], with nothing after it")?;
        Heading::read(inside)
    };
    line.split_inclusive(']').map(read).collect()
}

fn why_no_term(word: &str) -> String {
    let reads = |word: &str| Term::read(word, Letter::read("x")).is_some();
    let hint = match word.strip_prefix('!') {
        _ if reads(word) => " here; give it a suit, as in stop:e",
        Some(rest) if reads(rest) => "; a promise cannot be negated, so give the other range",
        _ if word.contains('-') => "; a range goes from least to most, as in 15-17",
        _ => "",
    };
    format!("{} is no term{hint}", quoted(word))
}

impl Line {
    fn read(text: &str) -> std::result::Result<Self, String> {
        let (terms, words) = text.split_once('|').ok_or("a line ends with | and its meaning")?;
        let mut terms = terms.split_whitespace();
        let first = terms.next().unwrap_or("");
        let call = Pattern::read(first).filter(Pattern::is_definite);
        let call = call.ok_or_else(|| no_call(first))?;
        let own = if let Pattern::Bid(_, letter) = call { letter } else { None };
        let mut line = Self {
            call,
            terms: Vec::new(),
            tests: Vec::new(),
            variables: Vec::new(),
            force: Force::None,
            label: String::new(),
            is_firm: true,
            words: words.trim().into(),
        };
        for word in terms {
            let force = match word {
                "F" => Force::OneRound,
                "GF" => Force::ToGame,
                "I" => Force::Invites,
                "END" => Force::SignsOff,
                "TO" => Force::Takeout,
                _ => Force::None,
            };
            match word.strip_prefix("as:") {
                _ if force != Force::None && line.force != Force::None => {
                    return Err("a line has only one of F, GF, I, END and TO".into());
                }
                _ if force != Force::None => line.force = force,
                _ if word == "may" => line.is_firm = false,
                Some(label) if is_label(label) => line.label = label.into(),
                Some(_) => return Err("a name is three or more small letters".into()),
                None => line.terms.push(Term::read(word, own).ok_or_else(|| why_no_term(word))?),
            }
        }
        if !terms::are_possible(&line.terms) {
            return Err("no hand has all that it asks".into());
        }
        line.tests = line.terms.iter().copied().filter(Term::is_private).collect();
        for letter in own.into_iter().chain(line.terms.iter().flat_map(Term::letters)) {
            let is_new = letter.is_variable() && !line.variables.contains(&letter);
            line.variables.extend(is_new.then_some(letter));
        }
        Ok(line)
    }

    /// Gives each rule that it stands for. The first `bound` variables have their suits.
    fn expand<'a>(
        &'a self,
        course: &Course,
        suits: Suits,
        bound: usize,
        give: &mut impl FnMut(Rule<'a>),
    ) {
        let is_free = |&letter: &Letter| suits.get(letter) == SuitSet::NONE;
        if let Some(skipped) = self.variables[bound..].iter().position(is_free) {
            let letter = self.variables[bound + skipped];
            for suit in suits.choices(letter).iter() {
                self.expand(course, suits.with(letter, suit), bound + skipped + 1, give);
            }
            return;
        }
        let Some(call) = self.call.call(course, &suits) else { return };
        let mut promise = Promise::ANYTHING;
        if self.terms.iter().all(|term| term.apply(course, call, &suits, &mut promise))
            && promise.overlaps(&Promise::ANYTHING)
        {
            let has_game = call.bid().is_some_and(Bid::is_game);
            let meaning = Meaning {
                call,
                promise,
                force: if has_game && self.force == Force::ToGame {
                    Force::None
                } else {
                    self.force
                },
                label: &self.label,
                jump: course.jump(call),
                words: &self.words,
                suits,
            };
            give(Rule { meaning, tests: &self.tests, is_firm: self.is_firm });
        }
    }
}
