use serde_json::{Value, json};

use crate::cards::{Card, CardSet};
use crate::game::{Cause, Event, Seat, Zone};

/// The trick on the table.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trick {
    pub cards: CardSet,
    /// Every card of the suit led; empty before the lead.
    pub led: CardSet,
    /// The best card's index above its player's seat, so that the larger number is winning.
    best: u16,
    played: u8,
}

impl Trick {
    #[inline(always)]
    pub fn played(&self) -> usize {
        self.played.into()
    }

    #[inline(always)]
    pub fn add(&mut self, seat: Seat, card: Card) {
        if self.played == 0 {
            self.led = CardSet::suit_of(card);
        }
        let claim = (card.index() << 8 | seat.index()) as u16;
        self.best = self.best.max(claim * u16::from(self.led.contains(card)));
        self.cards = self.cards.with(card);
        self.played += 1;
    }

    /// Who is winning, once a card has been led.
    #[inline(always)]
    pub fn winner(&self) -> Seat {
        Seat::at(self.best as usize & 0xff)
    }

    #[inline(always)]
    pub fn best_card(&self) -> Card {
        Card::at(self.best as usize >> 8)
    }
}

/// The finished tricks and the one on the table, as a view lists them.
pub fn tricks_played(events: &[Event]) -> (Vec<Value>, Vec<Value>) {
    let (mut finished, mut current) = (Vec::new(), Vec::new());
    for event in events {
        match *event {
            Event::Cards { from, to: Zone::Table, cards, .. } => {
                let play = |card: Card| json!({"seat": from.owner(), "card": card.to_string()});
                current.extend(cards.into_iter().map(play));
            }
            Event::Cards { cause: Cause::Trick, to, .. } => {
                finished.push(json!({"plays": std::mem::take(&mut current), "winner": to.owner()}));
            }
            _ => {}
        }
    }
    (finished, current)
}
