//! Exactly uniform sampling of the hidden cards, by counting completions with dynamic programming.
//!
//! A draw picks a hypothesis for each component, weighted by the ways to fill its slots, and then
//! one of those ways. Limits on a whole hand are met by rejection sampling.

mod odds;

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::OnceLock;

use super::contradiction;
use super::knowledge::Knowledge;
use super::matching::{FreeSlots, MAX_KINDS, Matching};
use super::slots::{Group, Hypothesis};
use super::trace::Tracer;
use crate::cards::{Card, CardList, CardSet, Random};
use crate::error::Result;
use crate::game::Zone;

/// Real events need a handful of tries. The bound stops impossible ones from hanging a draw.
const MAX_TRIES: usize = 100_000;

/// The sampler of [`Sampling::Exact`](crate::game::Sampling::Exact).
pub struct ExactSampler {
    /// The hidden zones, and their places in a sample's cards.
    pub(super) zones: Vec<(Zone, Range<usize>)>,
    /// The slots of each hypothesis of each component.
    components: Vec<Vec<Vec<Slots>>>,
    /// A choice of hypothesis for each component in turn, given those before it.
    choices: Vec<Vec<Choice>>,
    first_choice: usize,
    kinds: usize,
    matching: Matching,
    /// If any unseen card may lie in any free place, those places. A draw is then just a shuffle.
    plain_places: Option<Vec<u8>>,
    /// A sample to clone and draw into.
    pub(super) blank: Sample,
    /// It is set up when a past is first asked for.
    pub(super) tracer: OnceLock<Result<Tracer>>,
}

/// The cards of every hidden zone. It is reused from draw to draw.
#[derive(Clone)]
pub struct Sample {
    pub(super) cards: CardList,
    /// The unseen cards that fit any slot.
    pub(super) unconstrained: CardList,
    /// For each kind, the places in `cards` that are still free.
    places: [[u8; 64]; MAX_KINDS],
    /// The hypothesis chosen for each component.
    hypotheses: Vec<usize>,
}

/// A group, and where its cards go in a sample.
struct Slots {
    group: Group,
    kind: usize,
    places: Range<usize>,
}

struct Choice {
    /// The cumulative probability, up to and including this choice.
    cumulative: f64,
    hypothesis: usize,
    next: usize,
}

impl ExactSampler {
    /// `None` if too much is known of too many hands for the worlds to be counted.
    pub fn new(knowledge: &Knowledge) -> Result<Option<Self>> {
        let components: Vec<&[Hypothesis]> = (knowledge.components.iter())
            .map(|component| &component.hypotheses[..])
            .filter(|hypotheses| !hypotheses[0].groups.is_empty())
            .collect();
        let (cards, zones) = sample_layout(knowledge, &components);
        let kinds = kinds_of(knowledge.unseen, &components);
        let Some(matching) = Matching::new(knowledge.unseen, &kinds) else { return Ok(None) };
        let unconstrained = (knowledge.unseen - matching.constrained()).into_iter().collect();
        let blank = Sample {
            cards,
            unconstrained,
            places: [[0; 64]; MAX_KINDS],
            hypotheses: vec![0; components.len()],
        };

        let slots_of = |hypothesis: &Hypothesis| -> Vec<Slots> {
            let mut next: BTreeMap<Zone, usize> =
                zones.iter().map(|(z, span)| (*z, span.start)).collect();
            let place = |&group: &Group| {
                let start = next.entry(group.zone).or_default();
                let places = *start..*start + usize::from(group.count);
                *start = places.end;
                let kind = kinds.partition_point(|kind| kind.0 < group.allowed & knowledge.unseen);
                Slots { group, kind, places }
            };
            hypothesis.groups.iter().map(place).collect()
        };
        let slots =
            components.iter().map(|hypotheses| hypotheses.iter().map(slots_of).collect()).collect();
        let mut exact = Self {
            zones,
            components: slots,
            choices: Vec::new(),
            first_choice: 0,
            kinds: kinds.len(),
            matching,
            plain_places: None,
            blank,
            tracer: OnceLock::new(),
        };
        let (first, ways) =
            exact.count_completions(&components, 0, FreeSlots::default(), &mut HashMap::new());
        exact.first_choice = first;
        let is_plain = |hypotheses: &Vec<Vec<Slots>>| {
            hypotheses.len() == 1 && hypotheses[0].iter().all(|slots| !slots.group.is_limited())
        };
        if exact.matching.constrained.is_empty() && exact.components.iter().all(is_plain) {
            let slots = exact.components.iter().flatten().flatten();
            let places = slots.flat_map(|slots| slots.places.clone());
            exact.plain_places = Some(places.map(|at| at as u8).collect());
        }
        if ways > 0.0 { Ok(Some(exact)) } else { Err(contradiction()) }
    }

    /// Builds the choice of a hypothesis for `component`. Returns its index and its number of
    /// completions.
    fn count_completions(
        &mut self,
        components: &[&[Hypothesis]],
        component: usize,
        free: FreeSlots,
        memo: &mut HashMap<FreeSlots, (usize, f64)>,
    ) -> (usize, f64) {
        let Some(hypotheses) = components.get(component) else {
            return (0, self.matching.count(free));
        };
        if let Some(&known) = memo.get(&free) {
            return known;
        }
        let mut choices = Vec::new();
        let mut total = 0.0;
        for (index, hypothesis) in hypotheses.iter().enumerate() {
            let mut more = free;
            for slots in &self.components[component][index] {
                self.matching.add(&mut more, slots.kind, slots.group.count);
            }
            let (next, ways) = self.count_completions(components, component + 1, more, memo);
            total += ways * hypothesis.weight;
            choices.extend((ways > 0.0).then_some(Choice {
                cumulative: total,
                hypothesis: index,
                next,
            }));
        }
        choices.iter_mut().for_each(|choice| choice.cumulative /= total);
        self.choices.push(choices);
        *memo.entry(free).or_insert((self.choices.len() - 1, total))
    }

    #[inline(always)]
    pub fn draw(&self, sample: &mut Sample, rng: &mut impl Random) {
        if let Some(places) = &self.plain_places {
            rng.shuffle(&mut sample.unconstrained);
            return fill(&mut sample.cards, places, &sample.unconstrained);
        }
        for _ in 0..MAX_TRIES {
            let mut free = self.choose_hypotheses(sample, rng);
            self.matching.draw(&mut free, rng, |card, kind, open, rng| {
                let places = &mut sample.places[kind];
                places.swap(rng.below(open), open - 1);
                sample.cards[usize::from(places[open - 1])] = card;
            });
            rng.shuffle(&mut sample.unconstrained);
            let mut unconstrained = &sample.unconstrained[..];
            for (places, &open) in sample.places.iter().zip(&free.counts[..self.kinds]) {
                let share;
                (share, unconstrained) = unconstrained.split_at(open.into());
                fill(&mut sample.cards, places, share);
            }
            if self.keeps_limits(sample) {
                return;
            }
        }
    }

    #[inline(always)]
    fn choose_hypotheses(&self, sample: &mut Sample, rng: &mut impl Random) -> FreeSlots {
        let mut free = FreeSlots::default();
        let mut next = self.first_choice;
        for (hypotheses, chosen) in self.components.iter().zip(&mut sample.hypotheses) {
            let choice = match &self.choices[next][..] {
                [only] => only,
                several => {
                    let drawn = rng.fraction();
                    &several[several.partition_point(|choice| choice.cumulative <= drawn)]
                }
            };
            for slots in &hypotheses[choice.hypothesis] {
                let unlisted = &mut sample.places[slots.kind][free.counts[slots.kind].into()..];
                unlisted.iter_mut().zip(slots.places.clone()).for_each(|(to, at)| *to = at as u8);
                self.matching.add(&mut free, slots.kind, slots.group.count);
            }
            *chosen = choice.hypothesis;
            next = choice.next;
        }
        free
    }

    #[inline(always)]
    fn keeps_limits(&self, sample: &Sample) -> bool {
        let keeps = |Slots { group, places, .. }: &Slots| {
            !group.is_limited() || group.has_room_for(sample.cards[places.clone()].into())
        };
        let mut chosen = self.components.iter().zip(&sample.hypotheses);
        chosen.all(|(hypotheses, &index)| hypotheses[index].iter().all(keeps))
    }
}

#[inline(always)]
fn fill(sample: &mut [Card], places: &[u8], cards: &[Card]) {
    places.iter().zip(cards).for_each(|(&at, &card)| sample[usize::from(at)] = card);
}

/// The layout of a sample, zone by zone: placeholders for the unknown cards, and then the known
/// ones.
fn sample_layout(
    knowledge: &Knowledge,
    components: &[&[Hypothesis]],
) -> (CardList, Vec<(Zone, Range<usize>)>) {
    let mut unknown: BTreeMap<Zone, usize> =
        knowledge.known.0.keys().map(|&zone| (zone, 0)).collect();
    for group in components.iter().flat_map(|hypotheses| &hypotheses[0].groups) {
        *unknown.entry(group.zone).or_default() += usize::from(group.count);
    }
    let mut cards = CardList::new();
    let mut zones = Vec::new();
    for (zone, count) in unknown {
        let start = cards.len();
        cards.extend(
            std::iter::repeat_n(Card::BLACK_JOKER, count).chain(knowledge.known.cards_in(zone)),
        );
        zones.extend((cards.len() > start).then_some((zone, start..cards.len())));
    }
    (cards, zones)
}

/// The kinds of slot, sorted: the cards that each allows, and the most slots that it can have.
fn kinds_of(unseen: CardSet, components: &[&[Hypothesis]]) -> Vec<(CardSet, usize)> {
    let mut kinds = BTreeMap::new();
    for hypotheses in components {
        let mut most = BTreeMap::<CardSet, usize>::new();
        for hypothesis in *hypotheses {
            for allowed in hypothesis.groups.iter().map(|group| group.allowed & unseen) {
                let alike =
                    hypothesis.groups.iter().filter(|group| group.allowed & unseen == allowed);
                let entry = most.entry(allowed).or_default();
                *entry = (*entry).max(alike.map(|group| usize::from(group.count)).sum());
            }
        }
        most.into_iter().for_each(|(allowed, most)| *kinds.entry(allowed).or_default() += most);
    }
    kinds.into_iter().collect()
}
