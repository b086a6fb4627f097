//! Worlds for games whose worlds cannot be counted: one history that fits, stirred again and again.
//!
//! A stir takes two cards, and lets them trade routes between one meeting and the next wherever
//! the story allows it. That favours no history over another, so the odds tend to the true ones;
//! but draws are not independent, and some histories may be out of reach.

use std::ops::Range;
use std::sync::Arc;

use super::routing::find_routes;
use super::story::Story;
use super::{Known, Piles, contradiction};
use crate::cards::{Card, CardList, CardSet, Random, Rng};
use crate::error::Result;
use crate::game::{Event, Seat, Zone};

/// Stirs for each card: before the first draw, and between draws.
const FIRST_STIRS: usize = 24;
const LATER_STIRS: usize = 1;

/// Between draws, stirs give up on what lies further back than this, or than the last meeting.
const RECENT_STEPS: usize = 100;

#[derive(Clone)]
pub struct Routes {
    story: Arc<Story>,
    /// The cards of each step.
    sets: Vec<CardSet>,
    pub(super) zones: Vec<(Zone, Range<usize>)>,
    pub(super) cards: CardList,
    /// The hidden cards that might be elsewhere.
    loose: CardSet,
    is_stirred: bool,
}

impl Routes {
    pub(super) fn new(deck: CardSet, viewer: Option<Seat>, events: &[Event]) -> Result<Self> {
        let story = Story::new(deck, viewer, events);
        let sets = find_routes(&story, &mut Rng::new(0)).ok_or_else(contradiction)?;
        let known = Known::from_events(viewer, events);
        let (mut zones, mut cards, mut loose) = (Vec::new(), CardList::new(), CardSet::EMPTY);
        for (&zone, &held) in story.zones.iter().zip(&sets[story.now()..]) {
            if !zone.is_open_to(viewer) && !held.is_empty() {
                zones.push((zone, cards.len()..cards.len() + held.len()));
                cards.extend(held);
                loose |= held - known.cards_in(zone);
            }
        }
        Ok(Self { story: Arc::new(story), sets, zones, cards, loose, is_stirred: false })
    }

    pub(super) fn draw(&mut self, rng: &mut Rng) {
        if std::mem::replace(&mut self.is_stirred, true) {
            self.stir(self.loose, LATER_STIRS, RECENT_STEPS, rng);
        } else {
            self.stir(self.story.deck, FIRST_STIRS, usize::MAX, rng);
            self.stir(self.loose, FIRST_STIRS, usize::MAX, rng);
        }
        let mut present = self.story.zones.iter().zip(&self.sets[self.story.now()..]);
        for (zone, span) in &self.zones {
            let held =
                present.find(|(other, _)| *other == zone).map_or(CardSet::EMPTY, |(_, held)| *held);
            let places = &mut self.cards[span.clone()];
            places.iter_mut().zip(held).for_each(|(place, card)| *place = card);
            if zone.is_ordered() {
                rng.shuffle(places);
            }
        }
    }

    fn stir(&mut self, cards: CardSet, each: usize, depth: usize, rng: &mut Rng) {
        for _ in 0..if cards.len() < 2 { 0 } else { each * cards.len() } {
            let one = cards.pick(rng);
            self.trade(one, cards.without(one).pick(rng), depth, rng);
        }
    }

    /// Walks back from the present, and tosses a coin for each stretch that the two spent apart.
    fn trade(&mut self, one: Card, other: Card, depth: usize, rng: &mut Rng) {
        let (steps, both) = (&self.story.steps[..], CardSet::only(one).with(other));
        let traded = |cards: CardSet| (cards - both) | (both - cards);
        // They are where no zone is until the present places them.
        let mut zones = [u8::MAX, u8::MAX - 1];
        let (mut end, mut allowed) = (steps.len(), true);
        for (index, step) in steps.iter().enumerate().rev() {
            let here = self.sets[index] & both;
            if here.is_empty() {
                continue;
            }
            for (zone, card) in zones.iter_mut().zip([one, other]) {
                *zone = if here.contains(card) { step.from } else { *zone };
            }
            allowed =
                allowed && (here == both || step.demand.faults(traded(self.sets[index])) == 0);
            if zones[0] == zones[1] {
                if allowed && here != both && rng.word() & 1 == 0 {
                    for cards in
                        self.sets[index..end].iter_mut().filter(|cards| (**cards & both).len() == 1)
                    {
                        *cards = traded(*cards);
                    }
                }
                (end, allowed) = (index, true);
            }
            if (end == index || !allowed) && steps.len() - index > depth {
                return;
            }
        }
    }

    /// `hidden` is the present.
    pub(super) fn past(&self, events: &mut [Event], hidden: Piles, rng: &mut Rng) -> Piles {
        let moves =
            self.story.steps.iter().zip(&self.sets).filter(|(step, _)| step.from != step.to);
        let mut moved = moves.map(|(_, cards)| *cards);
        // For each zone, the cards dealt to it that have yet to leave, and those that have, in order.
        let mut dealt = std::collections::BTreeMap::<Zone, (CardSet, Vec<Card>)>::new();
        for event in events {
            let Event::Cards { from, to, cards, .. } = event else { continue };
            *cards = moved.next().unwrap_or_default();
            if *from == Zone::Deck {
                dealt.insert(*to, (*cards, Vec::new()));
            } else if let Some((staying, gone)) = dealt.get_mut(from) {
                let start = gone.len();
                gone.extend(*cards & *staying);
                rng.shuffle(&mut gone[start..]);
                *staying -= *cards;
            }
        }
        let pile = |(zone, (staying, gone)): (Zone, (CardSet, Vec<Card>))| {
            let present =
                hidden.get(&zone).cloned().unwrap_or_else(|| staying.into_iter().collect());
            let beneath = present.into_iter().filter(|&card| staying.contains(card));
            (zone, beneath.chain(gone.into_iter().rev()).collect())
        };
        dealt.into_iter().map(pile).collect()
    }
}
