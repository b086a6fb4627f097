//! A seat's events as a list of steps, each of which says something of one set of cards.

use crate::cards::{CardSet, Suit};
use crate::game::{Event, Fact, Seat, Zone};

/// Cards that move, or else all the cards of a zone at one moment. Zones are places in
/// [`Story::zones`], and `from == to` where nothing moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub from: u8,
    pub to: u8,
    pub demand: Demand,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Demand {
    Count(u8),
    /// Every card of the first set, and none of the second.
    Cards(CardSet, CardSet),
    OneOf(CardSet),
    SuitLimit(u8),
    NoPairs,
}

const ANYTHING: Demand = Demand::Cards(CardSet::EMPTY, CardSet::EMPTY);

impl Demand {
    /// How many cards must come or go before it is met.
    #[inline(always)]
    pub fn faults(self, cards: CardSet) -> usize {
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
}

pub(super) struct Story {
    pub deck: CardSet,
    /// The undealt deck is the first.
    pub zones: Vec<Zone>,
    /// They end with one for each zone in turn, which holds its cards as they are now.
    pub steps: Vec<Step>,
}

impl Story {
    pub fn new(deck: CardSet, viewer: Option<Seat>, events: &[Event]) -> Self {
        let mut zones = vec![Zone::Deck];
        let mut place = |zone| {
            zones.iter().position(|&known| known == zone).unwrap_or_else(|| {
                zones.push(zone);
                zones.len() - 1
            }) as u8
        };
        let step = |event: &Event| {
            let (from, to, demand) = match *event {
                Event::Cards { from, to, cards, count, .. } if cards.is_empty() => {
                    (from, to, Demand::Count(count))
                }
                Event::Cards { from, to, cards, .. } => (from, to, Demand::Cards(cards, !cards)),
                Event::Shown { zone, cards } => (zone, zone, Demand::Cards(cards, CardSet::EMPTY)),
                Event::Known(zone, fact) if !zone.is_open_to(viewer) => (zone, zone, fact.into()),
                _ => return None,
            };
            Some(Step { from: place(from), to: place(to), demand })
        };
        let mut steps: Vec<Step> = events.iter().filter_map(step).collect();
        steps.extend((0..zones.len() as u8).map(|zone| Step {
            from: zone,
            to: zone,
            demand: ANYTHING,
        }));
        Self { deck, zones, steps }
    }

    /// The steps, cut wherever all the cards are in one zone, since nothing before that bears on
    /// what follows. Each part comes with that zone.
    pub fn chapters(&self) -> Vec<(u8, &[Step])> {
        let mut sizes = vec![0; self.zones.len()];
        sizes[0] = self.deck.len();
        let (mut chapters, mut zone, mut start) = (Vec::new(), 0, 0);
        for (index, step) in self.steps.iter().enumerate().filter(|(_, step)| step.from != step.to)
        {
            // The fewest cards that could meet the demand are just those that move.
            let moved = step.demand.faults(CardSet::EMPTY).min(sizes[usize::from(step.from)]);
            sizes[usize::from(step.from)] -= moved;
            sizes[usize::from(step.to)] += moved;
            if sizes[usize::from(step.to)] == self.deck.len() {
                chapters.push((zone, &self.steps[start..=index]));
                (zone, start) = (step.to, index + 1);
            }
        }
        chapters.push((zone, &self.steps[start..]));
        chapters
    }

    /// The first of the steps that hold the present.
    pub fn now(&self) -> usize {
        self.steps.len() - self.zones.len()
    }
}

impl From<Fact> for Demand {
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
