//! The bidder.
//!
//! At each turn the system gives a list of rules, and natural meanings cover the calls that it leaves
//! out. A hand makes the call of the first firm rule that it meets, unless it has a choice; judgement
//! then picks one. A call shows whatever its rules promise, so bidding and explaining cannot disagree.

mod course;
mod judgement;
mod natural;
mod promise;
mod suits;
mod system;

use cardcore::cards::CardSet;
use cardcore::game::Seat;
use cardcore_model::network::sparse::SparseMlp;
use cardcore_model::softmax;
use cardcore_search::learned::Runner;
pub use course::{Course, Meaning};
pub use promise::{Force, Promise};
use system::{Rule, calls_of};
pub use system::{SYSTEMS, System};

use crate::hand::Holding;
use crate::{Call, PLAYERS};

/// A call's promise is narrowed by at most so many of the rules before it.
const MAX_EXCLUDED: usize = 100;

/// An auction, as two sides' systems understand it.
#[derive(Clone)]
pub struct Bidding<'a> {
    /// The calls so far.
    pub course: Course<'a>,
    systems: [&'a System; 2],
    /// The system's rules for the next call.
    rules: Vec<Rule<'a>>,
}

impl<'a> Bidding<'a> {
    /// An auction in which nobody has called. The arrays are by side.
    pub fn new(dealer: Seat, vulnerable: [bool; 2], systems: [&'a System; 2]) -> Self {
        let course = Course::new(dealer, vulnerable);
        Self { rules: systems[course.side()].rules(&course), course, systems }
    }

    /// Adds the next call, which must be legal.
    pub fn hear(&mut self, call: Call) {
        self.course.add(self.meaning_of(call));
        if !self.course.auction.is_over() {
            self.rules = self.systems[self.course.side()].rules(&self.course);
        }
    }

    /// What a legal call would mean now. It denies the hands that an earlier firm rule takes.
    pub(crate) fn meaning_of(&self, call: Call) -> Meaning<'a> {
        let own = self.course.own();
        let narrowed = |(place, rule): (usize, &Rule<'a>)| {
            let mut promise = own.and(rule.meaning.promise);
            let is_denied =
                |it: &&Rule| it.is_firm && it.tests.is_empty() && it.meaning.call != call;
            for earlier in self.rules[..place.min(MAX_EXCLUDED)].iter().filter(is_denied) {
                promise.exclude(&earlier.meaning.promise);
            }
            // Only what is news is kept, so that each call is explained by itself.
            let mut meaning = rule.meaning;
            for (place, span) in promise.spans.into_iter().enumerate() {
                let known = own.and(rule.meaning.promise).spans[place];
                let least = if span.0 > known.0 { span.0 } else { 0 };
                meaning.promise.narrow(place, (least, if span.1 < known.1 { span.1 } else { 99 }));
            }
            meaning
        };
        let of_call = || self.rules.iter().enumerate().filter(|(_, it)| it.meaning.call == call);
        let possible = of_call().filter(|(_, rule)| rule.meaning.promise.overlaps(own));
        let either = |first: Meaning<'a>, next: Meaning| Meaning {
            promise: first.promise.or(next.promise),
            ..first
        };
        (possible.map(narrowed).reduce(either))
            .or_else(|| of_call().map(|(_, rule)| rule.meaning).reduce(either))
            .unwrap_or_else(|| {
                // A jump that the system leaves out is more likely a hand that it does not foresee.
                let denies = if self.course.jump(call) > 0 { 0 } else { self.rules.len() };
                narrowed((denies, &natural::rule(&self.course, call)))
            })
    }

    /// The calls that a hand may make; at least one. With `goes_on`, a firm rule does not end the list.
    pub fn choices(&self, hand: &Holding, goes_on: bool) -> Vec<Meaning<'a>> {
        let course = &self.course;
        let passes_tests = |rule: &Rule| {
            rule.tests.iter().all(|test| test.allows(hand, course, &rule.meaning.suits))
        };
        let is_met = |rule: &Rule| rule.meaning.promise.distance(hand) == 0 && passes_tests(rule);
        let mut choices: Vec<Meaning> = Vec::new();
        let mut is_settled = false;
        for rule in self.rules.iter().filter(|rule| is_met(rule)) {
            let is_new = choices.iter().all(|it| it.call != rule.meaning.call);
            choices.extend(is_new.then_some(rule.meaning));
            is_settled |= rule.is_firm;
            if is_settled && !goes_on {
                break;
            }
        }
        if is_settled {
            return choices;
        }
        let defined = calls_of(&self.rules);
        let is_barred = |call: Call| call == Call::PASS && course.must_act();
        let natural = || {
            let is_open = |&call: &Call| defined >> call.index() & 1 == 0 && !is_barred(call);
            natural::calls(course).filter(is_open).map(|call| natural::rule(course, call))
        };
        choices.extend(natural().filter(is_met).map(|rule| rule.meaning));
        if choices.is_empty() {
            // Nothing describes the hand, so it tells the smallest lie, as cheaply as it can.
            let rules = self.rules.iter().copied().chain(natural());
            let lie = |rule: &Rule| {
                let Meaning { call, promise, .. } = rule.meaning;
                // A wrong pass cannot be put right.
                let cost = if call == Call::PASS && course.pending() == Force::Takeout {
                    40
                } else {
                    call.index() as u32
                };
                8 * promise.distance(hand) + 16 * u32::from(!passes_tests(rule)) + cost
            };
            let least = rules.filter(|rule| !is_barred(rule.meaning.call)).min_by_key(lie);
            choices.push(least.unwrap_or_else(|| natural::rule(course, Call::PASS)).meaning);
        }
        choices
    }

    /// Judgement's logit for each of these choices.
    pub fn logits<'r>(
        &self,
        hand: &Holding,
        choices: &[Meaning],
        network: &SparseMlp,
        runner: &'r mut Runner,
    ) -> &'r mut [f32] {
        judgement::logits(runner, network, &self.course, hand, choices)
    }

    /// The number of inputs of judgement's network.
    pub fn network_width(&self) -> usize {
        judgement::width(&self.course, self.meaning_of(Call::PASS))
    }

    /// The call for a hand.
    pub fn call_for(&self, hand: CardSet, network: &SparseMlp, runner: &mut Runner) -> Call {
        let hand = &hand.into();
        match self.choices(hand, false)[..] {
            [only] => only.call,
            ref choices => choices[softmax::best(self.logits(hand, choices, network, runner))].call,
        }
    }

    /// Every seat bids on to the end.
    pub fn finish(&mut self, hands: &[CardSet; PLAYERS], network: &SparseMlp, runner: &mut Runner) {
        while !self.course.auction.is_over() {
            self.hear(self.call_for(hands[self.course.auction.turn.index()], network, runner));
        }
    }
}
