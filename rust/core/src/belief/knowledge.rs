//! What a seat can deduce about the hidden zones, updated event by event.

use super::slots::{Component, Group};
use super::{Known, contradiction};
use crate::cards::{CardSet, Suit};
use crate::error::{Error, Result};
use crate::game::{Audience, Event, Fact, Seat, Zone};

/// With more hypotheses in one component, approximate sampling is the quicker way.
const MAX_HYPOTHESES: usize = 2000;

/// What one seat knows of the zones that it cannot see.
#[derive(Clone, Debug)]
pub struct Knowledge {
    viewer: Option<Seat>,
    /// The cards whose place is not known.
    pub(super) unseen: CardSet,
    pub(super) known: Known,
    pub(super) components: Vec<Component>,
    /// Learning is interrupted when a component would have more.
    max_hypotheses: usize,
}

impl Knowledge {
    /// Before the deal.
    pub fn new(deck: CardSet, viewer: Option<Seat>) -> Self {
        let mut undealt = Component::empty(Zone::Deck);
        undealt.add(Group::new(Zone::Deck, deck, deck.len() as u8));
        Self {
            viewer,
            unseen: deck,
            known: Known::default(),
            components: vec![undealt],
            max_hypotheses: usize::MAX,
        }
    }

    /// After `events`, as `viewer` saw them; `None` if the hypotheses grow too many to count.
    pub fn from_events(
        deck: CardSet,
        viewer: Option<Seat>,
        events: &[Event],
    ) -> Result<Option<Self>> {
        let mut knowledge = Self { max_hypotheses: MAX_HYPOTHESES, ..Self::new(deck, viewer) };
        match events.iter().try_for_each(|&event| knowledge.learn(event)) {
            Err(Error::Interrupted) => Ok(None),
            learnt => learnt.map(|()| Some(knowledge)),
        }
    }

    /// Applies one event. It fails on a direct contradiction; [`Knowledge::is_possible`] finds the
    /// rest.
    pub fn learn(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Cards { from, to, cards, count, .. } if cards.is_empty() => {
                self.move_unseen(from, to, count)
            }
            Event::Cards { from, to, cards, .. } => self.move_seen(from, to, cards),
            Event::Shown { zone, cards } => self.move_seen(zone, zone, cards),
            Event::Known(zone, Fact::Lacks(cards)) if !zone.is_open_to(self.viewer) => {
                if self.known.cards_in(zone).meets(cards) {
                    return Err(contradiction());
                }
                self.change(zone, |component| {
                    component.groups_mut(zone).for_each(|group| group.allowed -= cards);
                })
            }
            Event::Known(zone, Fact::HoldsOneOf(cards))
                if !zone.is_open_to(self.viewer) && !self.known.cards_in(zone).meets(cards) =>
            {
                self.change(zone, |component| {
                    component.groups_mut(zone).for_each(|group| group.needs = cards)
                })
            }
            Event::Known(zone, Fact::SuitLimit(most)) if !zone.is_open_to(self.viewer) => {
                let known = self.known.cards_in(zone);
                let room =
                    Suit::ALL.map(|suit| most.saturating_sub(known.in_suit(suit).len() as u8));
                self.change(zone, |component| {
                    component.groups_mut(zone).for_each(|group| group.suit_room = room);
                })
            }
            _ => Ok(()),
        }
    }

    /// The same knowledge, with each limit on a whole hand expanded into hypotheses that have none.
    pub(super) fn without_limits(&self) -> Self {
        let mut expanded = self.clone();
        for component in expanded.components.iter_mut().filter(|component| component.is_limited()) {
            component.expand_limits(self.unseen);
        }
        expanded
    }

    fn move_seen(&mut self, from: Zone, to: Zone, cards: CardSet) -> Result<()> {
        if !from.is_open_to(self.viewer) {
            for card in cards - self.known.cards_in(from) {
                if !self.unseen.contains(card) {
                    return Err(contradiction());
                }
                self.unseen = self.unseen.without(card);
                self.change(from, |component| {
                    component.split(from, |group| Some([group.after(card)?]))
                })?;
            }
        }
        self.known.see(self.viewer, from, to, cards);
        Ok(())
    }

    pub(super) fn move_unseen(&mut self, from: Zone, to: Zone, count: u8) -> Result<()> {
        // Any of the known cards may be among those that left, so each becomes a slot. The many
        // cards of a reshuffled pile share one group, which spares a hypothesis for each.
        let known = self.known.forget(from);
        self.unseen |= known;
        if from.audience() == Audience::Nobody {
            self.change(from, |component| {
                component.add(Group::new(from, known, known.len() as u8))
            })?;
        } else {
            for card in known {
                self.change(from, |component| {
                    component.add(Group::new(from, CardSet::only(card), 1))
                })?;
            }
        }
        if let Some(source) = self.sole_group(from).filter(|group| group.count >= count) {
            self.change(from, |component| {
                component.groups_mut(from).for_each(|g| g.count -= count)
            })?;
            return self
                .change(to, |component| component.add(Group::new(to, source.allowed, count)));
        }
        let (source, target) = (self.component_of(from), self.component_of(to));
        if source != target {
            if self.components[source].hypotheses.len() * self.components[target].hypotheses.len()
                > self.max_hypotheses
            {
                return Err(Error::Interrupted);
            }
            let merged = self.components.remove(source.max(target));
            self.components[source.min(target)].merge(merged);
        }
        let one_leaves = |group: Group| {
            Some([Group { count: group.count - 1, ..group }, Group::new(to, group.allowed, 1)])
        };
        (0..count)
            .try_for_each(|_| self.change(from, |component| component.split(from, one_leaves)))
    }

    /// The zone's only group, if all hypotheses agree on it. A card that leaves then splits
    /// nothing.
    fn sole_group(&mut self, zone: Zone) -> Option<Group> {
        let place = self.component_of(zone);
        let component = &mut self.components[place];
        let hypotheses = component.hypotheses.len();
        let groups: Vec<Group> = component.groups_mut(zone).map(|group| *group).collect();
        let first = *groups.first()?;
        (groups.len() == hypotheses && groups.iter().all(|&group| group == first)).then_some(first)
    }

    fn component_of(&mut self, zone: Zone) -> usize {
        self.components.iter().position(|component| component.zones.contains(&zone)).unwrap_or_else(
            || {
                self.components.push(Component::empty(zone));
                self.components.len() - 1
            },
        )
    }

    fn change(&mut self, zone: Zone, change: impl FnOnce(&mut Component)) -> Result<()> {
        let place = self.component_of(zone);
        let component = &mut self.components[place];
        change(component);
        component.normalize(self.unseen);
        match component.hypotheses.len() {
            0 => Err(contradiction()),
            hypotheses if hypotheses > self.max_hypotheses => Err(Error::Interrupted),
            _ => Ok(()),
        }
    }

    /// Proportional to the number of histories that lead to the world in which the zones hold these
    /// cards. Weights compare only between worlds that differ in nothing but the two `zones`.
    pub(super) fn weight(&self, cards_in: &dyn Fn(Zone) -> CardSet, zones: [Zone; 2]) -> f64 {
        if zones.iter().any(|&zone| !(self.known.cards_in(zone) - cards_in(zone)).is_empty()) {
            return 0.0;
        }
        let unknown_in = |zone| cards_in(zone) - self.known.cards_in(zone);
        self.components_of(zones).map(|component| component.weight(unknown_in)).product()
    }

    /// The sets of cards that can trade places between the two zones with no change of weight.
    pub(super) fn classes(&self, zones: [Zone; 2]) -> Vec<CardSet> {
        let mut classes = vec![CardSet::ALL];
        let mut split_by = |cards: CardSet| {
            for place in 0..classes.len() {
                let class = classes[place];
                if class.meets(cards) && class != class & cards {
                    classes[place] -= cards;
                    classes.push(class & cards);
                }
            }
        };
        zones.iter().for_each(|&zone| split_by(self.known.cards_in(zone)));
        let hypotheses = self.components_of(zones).flat_map(|component| &component.hypotheses);
        for group in hypotheses.flat_map(|hypothesis| &hypothesis.groups) {
            split_by(group.allowed);
            split_by(group.needs);
            if group.is_limited() {
                Suit::ALL.into_iter().for_each(|suit| split_by(CardSet::suit(suit)));
            }
        }
        classes
    }

    fn components_of(&self, zones: [Zone; 2]) -> impl Iterator<Item = &Component> {
        self.components.iter().filter(move |it| zones.iter().any(|zone| it.zones.contains(zone)))
    }
}
