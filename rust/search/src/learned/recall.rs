//! What the table remembers of a deal, beyond what the board shows.

use cardcore::cards::CardSet;
use cardcore::game::{Cause, Event, Fact, Seat, Sink, Zone};

/// The most seats of a game that can be learned.
pub const SEATS: usize = 8;

/// The kinds of clue that a game may tell apart.
pub const CLUES: usize = 14;

/// A clue is dated by the cards that its hand has drawn since, up to this many less one.
pub const AGES: usize = 4;

/// What the events have told of each hand. It is small, so that every rollout can have a copy.
#[derive(Clone, Copy, Default)]
pub struct Recall {
    /// The cards that everyone knows it to hold.
    pub known: [CardSet; SEATS],
    /// Those that everyone knows it to lack.
    pub lacks: [CardSet; SEATS],
    /// The cards that its seat has passed face down, which only the two seats know.
    pub given: [CardSet; SEATS],
    /// The seat that it passed them to.
    pub gave_to: [Seat; SEATS],
    /// The cards that its seat has played.
    pub played: [CardSet; SEATS],
    /// How many cards it has drawn unseen.
    pub drawn: [u8; SEATS],
}

impl Sink for Recall {
    #[inline]
    fn record(&mut self, event: Event) {
        match event {
            Event::Cards { cause, from, to, cards, count } => {
                if let Zone::Hand(seat) = from {
                    let seat = seat.index() % SEATS;
                    self.known[seat] -= if to.is_open_to(None) { cards } else { CardSet::ALL };
                    self.played[seat] |= if cause == Cause::Play { cards } else { CardSet::EMPTY };
                }
                let Zone::Hand(holder) = to else { return };
                let seat = holder.index() % SEATS;
                if from.is_open_to(None) {
                    self.known[seat] |= cards;
                    self.lacks[seat] -= cards;
                    return;
                }
                self.lacks[seat] = CardSet::EMPTY;
                self.drawn[seat] = self.drawn[seat].wrapping_add(count);
                if let Zone::Passed(giver) = from {
                    self.given[giver.index() % SEATS] = cards;
                    self.gave_to[giver.index() % SEATS] = holder;
                }
            }
            Event::Shown { zone: Zone::Hand(seat), cards } => {
                self.known[seat.index() % SEATS] |= cards
            }
            Event::Known(Zone::Hand(seat), Fact::Lacks(cards)) => {
                self.lacks[seat.index() % SEATS] |= cards
            }
            _ => {}
        }
    }
}

/// For each seat, age and kind, the cards that its free choices have said something about, such as
/// "he led a lower card of this suit". A network learns how much each kind counts.
#[derive(Clone, Default)]
pub struct Clues {
    sets: [[[CardSet; CLUES]; AGES]; SEATS],
    /// [`Recall::drawn`], when the ages were last brought up to date.
    drawn: [u8; SEATS],
}

impl Clues {
    /// Adds those of one move.
    pub fn note(&mut self, recall: &Recall, seat: Seat, clues: [CardSet; CLUES]) {
        let mut ages = self.of(recall, seat);
        ages[0].iter_mut().zip(clues).for_each(|(old, new)| *old |= new);
        self.sets[seat.index()] = ages;
        self.drawn[seat.index()] = recall.drawn[seat.index()];
    }

    /// A seat's clues, by age and kind.
    pub fn of(&self, recall: &Recall, seat: Seat) -> [[CardSet; CLUES]; AGES] {
        let drawn = recall.drawn[seat.index()].wrapping_sub(self.drawn[seat.index()]);
        let mut aged = [[CardSet::EMPTY; CLUES]; AGES];
        // After many more cards, a clue says nothing.
        for (age, sets) in self.sets[seat.index()].iter().enumerate() {
            if let Some(to) = aged.get_mut(age + usize::from(drawn)) {
                *to = *sets;
            }
        }
        aged
    }
}
