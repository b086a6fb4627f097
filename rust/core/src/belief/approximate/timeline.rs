//! A seat's events as a constraint problem: a list of steps, each of which constrains one set of
//! cards. A *history* assigns cards to every step.

use std::sync::{Arc, OnceLock};

use crate::cards::{CardSet, Suit};
use crate::game::{Event, Fact, Seat, Zone};

/// A move of cards between zones or, if `from == to`, all the cards of a zone at one moment. Zones
/// are indices into [`Timeline::zones`].
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub from: usize,
    pub to: usize,
    pub constraint: Constraint,
}

/// What must hold of a step's cards.
#[derive(Clone, Copy, Debug)]
pub enum Constraint {
    Count(u8),
    /// Every card of the first set, and none of the second.
    Cards(CardSet, CardSet),
    OneOf(CardSet),
    SuitLimit(u8),
    NoPairs,
}

const ANYTHING: Constraint = Constraint::Cards(CardSet::EMPTY, CardSet::EMPTY);

impl Constraint {
    /// How many cards must be added or removed to meet it.
    #[inline(always)]
    pub fn violations(self, cards: CardSet) -> usize {
        match self {
            Self::Count(count) => cards.len().abs_diff(count.into()),
            Self::Cards(all, none) => ((all - cards) | (none & cards)).len(),
            Self::OneOf(some) => usize::from(!cards.meets(some)),
            Self::SuitLimit(most) => Suit::ALL
                .iter()
                .map(|&suit| cards.in_suit(suit).len().saturating_sub(most.into()))
                .sum(),
            Self::NoPairs => cards.len() - cards.rank_count(),
        }
    }

    /// Whether it is met, ignoring the number of cards and where the `wild` ones are.
    #[inline(always)]
    pub fn is_met(self, cards: CardSet, wild: CardSet) -> bool {
        match self {
            Self::Count(_) => true,
            Self::Cards(all, none) => (((all - cards) | (none & cards)) - wild).is_empty(),
            Self::OneOf(some) => cards.meets(some | wild),
            _ => self.violations(cards - wild) == 0,
        }
    }

    /// The cards that it requires by name, and those that it forbids.
    fn named(self) -> (CardSet, CardSet) {
        if let Self::Cards(all, none) = self { (all, none) } else { Default::default() }
    }
}

impl From<Fact> for Constraint {
    fn from(fact: Fact) -> Self {
        match fact {
            Fact::Lacks(cards) => Self::Cards(CardSet::EMPTY, cards),
            Fact::HoldsOneOf(cards) => Self::OneOf(cards),
            Fact::SuitLimit(most) => Self::SuitLimit(most),
            Fact::NoPairs => Self::NoPairs,
            Fact::WholeDeck => ANYTHING,
        }
    }
}

/// All the steps, cut into independent segments wherever every card is in one zone.
pub struct Timeline {
    /// The undealt deck is the first.
    pub zones: Vec<Zone>,
    pub earlier: Vec<Arc<Segment>>,
    pub present: Arc<Segment>,
}

/// Steps that begin with every card in the zone `start`. The last steps, one for each zone, hold
/// the zones' final contents.
pub struct Segment {
    pub deck: CardSet,
    pub start: usize,
    pub steps: Vec<Step>,
    /// How many cards each zone ends with.
    pub sizes: Vec<usize>,
    support: OnceLock<Support>,
}

impl Timeline {
    pub fn new(deck: CardSet, viewer: Option<Seat>, events: &[Event]) -> Self {
        let mut zones = vec![Zone::Deck];
        let mut index = |zone| {
            zones.iter().position(|&known| known == zone).unwrap_or_else(|| {
                zones.push(zone);
                zones.len() - 1
            })
        };
        let step = |event: &Event| {
            let (from, to, constraint) = match *event {
                Event::Cards { from, to, cards, count, .. } if cards.is_empty() => {
                    (from, to, Constraint::Count(count))
                }
                Event::Cards { from, to, cards, .. } => {
                    (from, to, Constraint::Cards(cards, !cards))
                }
                Event::Shown { zone, cards } => {
                    (zone, zone, Constraint::Cards(cards, CardSet::EMPTY))
                }
                Event::Known(zone, fact) if !zone.is_open_to(viewer) => (zone, zone, fact.into()),
                _ => return None,
            };
            Some(Step { from: index(from), to: index(to), constraint })
        };
        let steps: Vec<Step> = events.iter().filter_map(step).collect();
        let begin = |start| {
            let sizes = (0..zones.len()).map(|zone| deck.len() * usize::from(zone == start));
            Segment {
                deck,
                start,
                steps: Vec::new(),
                sizes: sizes.collect(),
                support: OnceLock::new(),
            }
        };
        let ending =
            (0..zones.len()).map(|zone| Step { from: zone, to: zone, constraint: ANYTHING });
        let close = |mut segment: Segment| {
            segment.steps.extend(ending.clone());
            Arc::new(segment)
        };
        let mut earlier = Vec::new();
        let mut segment = begin(0);
        for step in steps {
            segment.steps.push(step);
            if step.from != step.to {
                // The violations of an empty set are the number of cards that move.
                let moved =
                    step.constraint.violations(CardSet::EMPTY).min(segment.sizes[step.from]);
                segment.sizes[step.from] -= moved;
                segment.sizes[step.to] += moved;
                if segment.sizes[step.to] == deck.len() {
                    earlier.push(close(std::mem::replace(&mut segment, begin(step.to))));
                }
            }
        }
        Self { present: close(segment), zones, earlier }
    }
}

/// Where each card could be, ignoring the other cards. It may allow too much, but never too little.
pub struct Support {
    /// By zone, the cards that may end there.
    pub ends: Vec<CardSet>,
    /// By step, the cards that may take it, and those that may stay behind.
    pub choices: Vec<(CardSet, CardSet)>,
}

impl Segment {
    pub fn support(&self) -> &Support {
        self.support.get_or_init(|| self.propagate())
    }

    /// Constraint propagation: one pass forwards in time, and one backwards.
    fn propagate(&self) -> Support {
        let mut may_hold = vec![CardSet::EMPTY; self.sizes.len()];
        may_hold[self.start] = self.deck;
        let mut choices = Vec::with_capacity(self.steps.len());
        for &Step { from, to, constraint } in &self.steps {
            let (all, none) = constraint.named();
            let allowed = may_hold[from] - none;
            choices.push((allowed, allowed));
            may_hold.iter_mut().for_each(|cards| *cards -= all);
            may_hold[to] = if from == to { allowed } else { may_hold[to] | allowed };
        }
        for (cards, _) in may_hold.iter_mut().zip(&self.sizes).filter(|(_, size)| **size == 0) {
            *cards = CardSet::EMPTY;
        }
        let ends = may_hold.clone();
        for (&Step { from, to, constraint }, (going, staying)) in
            self.steps.iter().zip(&mut choices).rev()
        {
            *going &= may_hold[to];
            *staying &= may_hold[from];
            may_hold.iter_mut().for_each(|cards| *cards -= constraint.named().0);
            may_hold[from] = if from == to { *going } else { may_hold[from] | *going };
        }
        Support { ends, choices }
    }
}
