//! What one seat remembers of a deal, kept up to date event by event.

use arrayvec::ArrayVec;

use crate::cards::{Card, CardSet};
use crate::game::{Cause, Event, Fact, Seat, Zone};

#[derive(Clone)]
pub enum Memory {
    Hands(Hands),
    /// In a game of piles, every card that was ever turned can be placed. This is how many at the
    /// top of each hidden pile never were.
    Piles(Unturned),
}

impl Memory {
    /// `events` may be the referee's, or already as the viewer saw them.
    pub fn learn(&mut self, viewer: Option<Seat>, events: &[Event]) {
        match self {
            Self::Hands(hands) => {
                events.iter().for_each(|event| hands.learn(event.seen_by(viewer)))
            }
            Self::Piles(unturned) => events.iter().for_each(|&event| unturned.learn(event, viewer)),
        }
    }

    /// As `clone_from`, with no allocation.
    pub fn copy_from(&mut self, other: &Self) {
        match (self, other) {
            (Self::Hands(ours), Self::Hands(theirs)) => {
                ours.lots.clone_from(&theirs.lots);
                ours.played.clone_from(&theirs.played);
                ours.unseen = theirs.unseen;
            }
            (Self::Piles(ours), Self::Piles(theirs)) => {
                ours.left.clone_from(&theirs.left);
                ours.returned = theirs.returned;
            }
            (ours, theirs) => *ours = theirs.clone(),
        }
    }
}

/// The cards of one place, as far as the viewer can tell.
#[derive(Clone, Copy, Default)]
pub struct Lot {
    pub known: CardSet,
    /// What the rest may be, as long as they are still unseen.
    possible: CardSet,
    pub count: u8,
}

impl Lot {
    fn unknown(&self) -> usize {
        usize::from(self.count).saturating_sub(self.known.len())
    }
}

/// Unlike the sampler's knowledge it keeps one list of possible cards a place, so it is quick and
/// never wrong, but may allow a card that finer counting would rule out.
#[derive(Clone)]
pub struct Hands {
    /// The cards whose place is not known.
    pub unseen: CardSet,
    lots: Vec<Lot>,
    /// Each card that has been played, with the seat that did so last. The latest is at the end.
    pub played: ArrayVec<(Card, Seat), { Card::COUNT }>,
}

/// The lots that belong to no seat.
const SHARED_LOTS: usize = 6;

/// A hand is one lot, whether it is held, face down or spread on the table.
fn lot_of(zone: Zone) -> usize {
    match zone {
        Zone::Hand(seat) | Zone::Dummy(seat) | Zone::FaceDown(seat) => {
            SHARED_LOTS + 2 * seat.index()
        }
        Zone::Passed(seat) | Zone::Buried(seat) => SHARED_LOTS + 2 * seat.index() + 1,
        Zone::Deck => 0,
        Zone::Turned => 1,
        Zone::Stock => 2,
        Zone::Discard => 3,
        Zone::Table => 4,
        _ => 5,
    }
}

impl Hands {
    /// Before the deal.
    pub fn new(deck: CardSet, players: usize) -> Self {
        let mut lots = vec![Lot::default(); SHARED_LOTS + 2 * players];
        lots[lot_of(Zone::Deck)] =
            Lot { known: CardSet::EMPTY, possible: deck, count: deck.len() as u8 };
        Self { unseen: deck, lots, played: ArrayVec::new() }
    }

    pub fn lot(&self, zone: Zone) -> &Lot {
        &self.lots[lot_of(zone)]
    }

    /// The unseen cards that may be in a lot, and the share of them that are.
    pub fn odds(&self, lot: &Lot) -> (CardSet, f32) {
        let (unknown, possible) = (lot.unknown(), lot.possible & self.unseen);
        if unknown == 0 {
            return (CardSet::EMPTY, 0.0);
        }
        (possible, unknown as f32 / possible.len().max(unknown) as f32)
    }

    /// These cards are seen to be in the zone.
    pub fn see(&mut self, zone: Zone, cards: CardSet) {
        self.lots[lot_of(zone)].known |= cards;
        self.unseen -= cards;
    }

    #[inline]
    fn learn(&mut self, event: Event) {
        match event {
            Event::Cards { cause, from, to, cards, count } => {
                let (source, target) = (lot_of(from), lot_of(to));
                if cards.is_empty() && source != target {
                    self.move_unseen(source, target, count);
                }
                self.lots[source].known -= cards;
                self.see(to, cards);
                self.lots[source].count -= count;
                self.lots[target].count += count;
                if let (Cause::Play, Some(seat)) = (cause, from.owner()) {
                    cards.into_iter().for_each(|card| self.note_play(card, seat));
                }
            }
            Event::Shown { zone, cards } => self.see(zone, cards),
            Event::Known(zone, Fact::Lacks(cards)) => self.lots[lot_of(zone)].possible -= cards,
            _ => {}
        }
    }

    fn move_unseen(&mut self, source: usize, target: usize, count: u8) {
        let from = self.lots[source];
        let (mut sure, mut moved) = (CardSet::EMPTY, CardSet::EMPTY);
        if from.unknown() > 0 {
            moved = from.possible & self.unseen;
        }
        if count == from.count {
            sure = from.known;
        } else if !from.known.is_empty() {
            // Any of the known cards may be among those that left.
            self.lots.iter_mut().for_each(|lot| lot.possible -= from.known);
            self.unseen |= from.known;
            moved |= from.known;
        }
        self.lots[source] = Lot { known: CardSet::EMPTY, possible: moved, ..from };
        let to = &mut self.lots[target];
        to.possible = if to.unknown() > 0 { to.possible | moved } else { moved };
        to.known |= sure;
    }

    fn note_play(&mut self, card: Card, seat: Seat) {
        if let Some(place) = self.played.iter().position(|&(earlier, _)| earlier == card) {
            self.played.remove(place);
        }
        self.played.push((card, seat));
    }
}

#[derive(Clone, Default)]
pub struct Unturned {
    left: Vec<(Zone, u8)>,
    /// How many cards have gone back to the stock, which tells how far the passes have got.
    pub returned: usize,
}

impl Unturned {
    pub fn in_zone(&self, zone: Zone) -> usize {
        self.left.iter().find(|(hidden, _)| *hidden == zone).map_or(0, |&(_, left)| left.into())
    }

    fn learn(&mut self, event: Event, viewer: Option<Seat>) {
        let Event::Cards { from, to, count, .. } = event else { return };
        if from == Zone::Deck {
            self.left.extend((!to.is_open_to(viewer)).then_some((to, count)));
            return;
        }
        if let Some((_, left)) = self.left.iter_mut().find(|(hidden, _)| *hidden == from) {
            *left = left.saturating_sub(count);
        }
        if matches!(to, Zone::Stock | Zone::OpenStock) {
            self.returned += usize::from(count);
        }
    }
}
