//! Unknown cards as slots, each with the cards that it may hold.

use smallvec::SmallVec;

use crate::cards::{Card, CardSet, Suit};
use crate::game::Zone;
use crate::sort::insertion_sort;

const NO_LIMIT: [u8; 4] = [u8::MAX; 4];

/// Slots of one zone that are bound by the same facts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Group {
    pub zone: Zone,
    pub allowed: CardSet,
    /// The most cards of each suit that the slots may hold between them.
    pub suit_room: [u8; 4],
    /// Unless it is empty, the slots hold at least one of these cards between them.
    pub needs: CardSet,
    pub count: u8,
}

impl Group {
    pub fn new(zone: Zone, allowed: CardSet, count: u8) -> Self {
        Self { zone, allowed, suit_room: NO_LIMIT, needs: CardSet::EMPTY, count }
    }

    /// Whether a constraint spans the slots, such as "at most four of a suit".
    pub fn is_limited(&self) -> bool {
        self.suit_room != NO_LIMIT || !self.needs.is_empty()
    }

    pub fn has_room_for(&self, cards: CardSet) -> bool {
        let fits = |suit: Suit| cards.in_suit(suit).len() <= self.suit_room[suit as usize].into();
        Suit::ALL.into_iter().all(fits) && (self.needs.is_empty() || cards.meets(self.needs))
    }

    /// What is left once `card` has filled a slot, if it can.
    pub fn after(mut self, card: Card) -> Option<Self> {
        if self.suit_room != NO_LIMIT && !card.is_joker() {
            let room = &mut self.suit_room[card.suit() as usize];
            *room = room.checked_sub(1)?;
        }
        self.count = self.count.checked_sub(1)?;
        if self.needs.contains(card) {
            self.needs = CardSet::EMPTY;
        }
        (self.allowed.contains(card) && (self.count > 0 || self.needs.is_empty())).then_some(self)
    }

    /// Expands the limits into hypotheses that have none, weighted by the ways to choose their
    /// slots.
    fn without_limits(self) -> Vec<Hypothesis> {
        if !self.is_limited() {
            return vec![Hypothesis { groups: vec![self], weight: 1.0 }];
        }
        let by_suit = [&Suit::ALL.map(CardSet::suit)[..], &[CardSet::JOKERS]].concat();
        let suits = if self.suit_room == NO_LIMIT { &[CardSet::ALL][..] } else { &by_suit[..] };
        // Each hypothesis carries sample cards that fill it, to test the limits on.
        let mut ways = vec![(Hypothesis { groups: Vec::new(), weight: 1.0 }, CardSet::EMPTY)];
        for part in suits.iter().flat_map(|&suit| [suit & self.needs, suit - self.needs]) {
            let part = part & self.allowed;
            for (hypothesis, mut cards) in ways.clone() {
                let free = self.count - cards.len() as u8;
                let mut weight = hypothesis.weight;
                for (count, card) in (1..=free).zip(part) {
                    weight *= f64::from(free + 1 - count) / f64::from(count);
                    cards = cards.with(card);
                    let groups =
                        [&hypothesis.groups[..], &[Self::new(self.zone, part, count)]].concat();
                    ways.push((Hypothesis { groups, weight }, cards));
                }
            }
        }
        ways.retain(|&(_, cards)| {
            cards.len() == usize::from(self.count) && self.has_room_for(cards)
        });
        ways.into_iter().map(|(hypothesis, _)| hypothesis).collect()
    }
}

/// One possible state of the slots. When a card leaves a zone that has several groups, it may have
/// come from any of them, so each possibility becomes a hypothesis.
#[derive(Clone, Debug)]
pub(super) struct Hypothesis {
    pub groups: Vec<Group>,
    /// In proportion to the number of histories that lead here.
    pub weight: f64,
}

/// Zones whose hypotheses depend on one another. Each zone starts as its own component, and two
/// merge when an unseen card that matters moves between them.
#[derive(Clone, Debug)]
pub(super) struct Component {
    pub zones: Vec<Zone>,
    pub hypotheses: Vec<Hypothesis>,
}

impl Component {
    pub fn empty(zone: Zone) -> Self {
        Self { zones: vec![zone], hypotheses: vec![Hypothesis { groups: Vec::new(), weight: 1.0 }] }
    }

    pub fn groups_mut(&mut self, zone: Zone) -> impl Iterator<Item = &mut Group> {
        self.hypotheses
            .iter_mut()
            .flat_map(|hypothesis| &mut hypothesis.groups)
            .filter(move |g| g.zone == zone)
    }

    pub fn add(&mut self, group: Group) {
        self.hypotheses.iter_mut().for_each(|hypothesis| hypothesis.groups.push(group));
    }

    /// Joins two components, taking the Cartesian product of their hypotheses.
    pub fn merge(&mut self, other: Self) {
        let both = |ours: &Hypothesis, theirs: &Hypothesis| Hypothesis {
            groups: [&ours.groups[..], &theirs.groups[..]].concat(),
            weight: ours.weight * theirs.weight,
        };
        let pairs = self
            .hypotheses
            .iter()
            .flat_map(|ours| other.hypotheses.iter().map(move |t| both(ours, t)));
        self.hypotheses = pairs.collect();
        self.zones.extend(other.zones);
    }

    pub fn is_limited(&self) -> bool {
        self.hypotheses.iter().flat_map(|hypothesis| &hypothesis.groups).any(Group::is_limited)
    }

    /// Expands the limits into more hypotheses. None is left if the limits cannot be met.
    pub fn expand_limits(&mut self, unseen: CardSet) {
        let component = |hypotheses| Self { zones: Vec::new(), hypotheses };
        for Hypothesis { groups, weight } in std::mem::take(&mut self.hypotheses) {
            let mut expanded = component(vec![Hypothesis { groups: Vec::new(), weight }]);
            groups.into_iter().for_each(|group| expanded.merge(component(group.without_limits())));
            self.hypotheses.extend(expanded.hypotheses);
        }
        self.normalize(unseen);
    }

    /// Splits each hypothesis by which of the zone's groups lost a slot. `lose` gives what replaces
    /// that group, or `None` if it cannot be the one.
    pub fn split<const N: usize>(
        &mut self,
        zone: Zone,
        lose: impl Fn(Group) -> Option<[Group; N]>,
    ) {
        for hypothesis in std::mem::take(&mut self.hypotheses) {
            for (place, &group) in
                hypothesis.groups.iter().enumerate().filter(|(_, g)| g.zone == zone)
            {
                if let Some(rest) = lose(group) {
                    let groups =
                        [&hypothesis.groups[..place], &rest, &hypothesis.groups[place + 1..]]
                            .concat();
                    self.hypotheses.push(Hypothesis {
                        groups,
                        weight: hypothesis.weight * f64::from(group.count),
                    });
                }
            }
        }
    }

    /// Drops impossible hypotheses, merges equal groups and hypotheses, and scales the weights to
    /// sum to 1.
    pub fn normalize(&mut self, unseen: CardSet) {
        for hypothesis in &mut self.hypotheses {
            hypothesis.groups.retain(|group| group.count > 0);
            for group in &mut hypothesis.groups {
                if group.count == 1 && !group.needs.is_empty() {
                    group.allowed &= std::mem::take(&mut group.needs);
                }
                group.allowed &= unseen;
                group.suit_room = group.suit_room.map(|room| room.min(group.count));
                if group.suit_room == [group.count; 4] {
                    group.suit_room = NO_LIMIT;
                }
            }
            insertion_sort(&mut hypothesis.groups, |&group| group);
            hypothesis.groups.dedup_by(|next, kept| {
                let alike = !kept.is_limited() && Group { count: kept.count, ..*next } == *kept;
                kept.count += if alike { next.count } else { 0 };
                alike
            });
        }
        self.hypotheses
            .retain(|hypothesis| hypothesis.groups.iter().all(|group| !group.allowed.is_empty()));
        self.hypotheses.sort_by(|a, b| a.groups.cmp(&b.groups));
        self.hypotheses.dedup_by(|next, kept| {
            let alike = next.groups == kept.groups;
            kept.weight += if alike { next.weight } else { 0.0 };
            alike
        });
        let total: f64 = self.hypotheses.iter().map(|hypothesis| hypothesis.weight).sum();
        self.hypotheses.iter_mut().for_each(|hypothesis| hypothesis.weight /= total);
    }

    /// In proportion to the number of histories that put exactly these unknown cards in each zone.
    pub fn weight(&self, unknown_in: impl Fn(Zone) -> CardSet) -> f64 {
        let zones: SmallVec<[_; 8]> = self.zones.iter().map(|&it| (it, unknown_in(it))).collect();
        let ways = |hypothesis: &Hypothesis| -> f64 {
            let in_zone = |&(zone, cards): &(Zone, CardSet)| {
                let groups = hypothesis.groups.iter().copied().filter(|group| group.zone == zone);
                fillings(&mut groups.collect::<SmallVec<[_; 4]>>(), cards)
            };
            zones.iter().map(in_zone).product()
        };
        self.hypotheses.iter().map(|hypothesis| hypothesis.weight * ways(hypothesis)).sum()
    }
}

/// The number of ways to put `cards` into the slots of these groups.
fn fillings(groups: &mut [Group], cards: CardSet) -> f64 {
    let mut fit_anywhere = cards;
    let mut slots = 0;
    for group in groups.iter().filter(|group| group.count > 0) {
        fit_anywhere &= if group.is_limited() { CardSet::EMPTY } else { group.allowed };
        slots += usize::from(group.count);
    }
    let Some(card) = (cards - fit_anywhere).first() else {
        return (0..cards.len()).map(|filled| slots.saturating_sub(filled) as f64).product();
    };
    let mut ways = 0.0;
    for place in 0..groups.len() {
        let group = groups[place];
        if let Some(after) = group.after(card) {
            groups[place] = after;
            ways += f64::from(group.count) * fillings(groups, cards.without(card));
            groups[place] = group;
        }
    }
    ways
}
