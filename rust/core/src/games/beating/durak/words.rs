//! What Durak tells people: why a move is refused, and how the table looks.

use serde_json::{Value, json};

use super::moves::Action;
use super::{Durak, Phase, State};
use crate::cards::{Card, CardSet, Suit};
use crate::error::{Refusal, counted, one_of};
use crate::game::{Cause, Details, Event, Move, Seat};
use crate::games::beating::covers_of;
use crate::games::not_held;

impl Durak {
    pub(super) fn explain(&self, state: &State, seat: Seat, mv: Move) -> Refusal {
        let action = Action::from(mv);
        let names_a_card = !matches!(action, Action::Take | Action::Pass);
        if names_a_card && !state.hand(seat).contains(mv.card()) {
            return not_held(seat);
        }
        match action {
            Action::Transfer(_) if !self.options.transfer => {
                Refusal::new("no_transfer", "This game is played without transfers.")
            }
            Action::Show(_) if !self.options.show_trump => {
                Refusal::new("no_show", "This game is played without transfers by showing a trump.")
            }
            _ if state.phase != Phase::Defend => explain_to_attacker(state, seat, action),
            Action::Transfer(card) => self.explain_transfer(state, card, 1),
            Action::Show(card) if !state.trumps.contains(card) => {
                Refusal::new("not_trump", format!("Only a trump may be shown, and {card} is none."))
            }
            Action::Show(_) if state.trump_shown => {
                Refusal::new("already_shown", "That trump has already been shown in this bout.")
            }
            Action::Show(card) => self.explain_transfer(state, card, 0),
            Action::Cover { target, .. } if !state.open.contains(target) => Refusal::new(
                "not_open",
                format!("That card is not waiting to be covered. Cover {}.", one_of(state.open)),
            ),
            Action::Cover { card, target } => too_weak(state, card, CardSet::only(target)),
            Action::Lay(card) => too_weak(state, card, state.open),
            Action::Pass | Action::Take => Refusal::new(
                "must_defend",
                format!("Seat {seat} is defending: cover {}, or take.", one_of(state.open)),
            ),
        }
    }

    fn explain_transfer(&self, state: &State, card: Card, added: usize) -> Refusal {
        let next = self.next_opponent(state, state.defender);
        let (held, faced) = (state.hand(next).len(), state.open.len() + added);
        if state.table != state.open {
            Refusal::new("already_covered", "A bout cannot be transferred once a card is covered.")
        } else if !state.ranks.contains(card) {
            let led = ranks_of(state.ranks);
            Refusal::new("wrong_rank", format!("A transfer needs a card of the led rank: {led}."))
        } else if held < faced {
            let held = counted(held, "card");
            Refusal::new(
                "too_few_cards",
                format!("Seat {next} holds only {held}, and cannot face {faced}."),
            )
        } else {
            let cap = counted(self.cap(state), "attack card");
            Refusal::new("over_cap", format!("A bout holds at most {cap}."))
        }
    }

    pub(super) fn describe(&self, state: &State, events: &[Event]) -> Details {
        let on = state.phase != Phase::Over;
        vec![
            ("attacker", json!(on.then_some(state.attacker))),
            ("defender", json!(on.then_some(state.defender))),
            ("bout", bout_on_the_table(events).into()),
            ("room", json!(if on { state.room } else { 0 })),
            ("out", json!((self.everyone - state.playing).iter().collect::<Vec<_>>())),
        ]
    }
}

fn explain_to_attacker(state: &State, seat: Seat, action: Action) -> Refusal {
    match action {
        Action::Pass => Refusal::new("must_lead", format!("Seat {seat} must lead a card.")),
        Action::Lay(card) => Refusal::new(
            "wrong_rank",
            format!("{card} cannot be added: the rank must be {}.", ranks_of(state.ranks)),
        ),
        _ => Refusal::new(
            "not_defender",
            format!("Seat {seat} is attacking; only the defender covers, takes or transfers."),
        ),
    }
}

fn too_weak(state: &State, card: Card, targets: CardSet) -> Refusal {
    match targets.into_iter().find(|&target| covers_of(target, state.trumps).contains(card)) {
        Some(target) => Refusal::new(
            "must_defend",
            format!("The defender does not attack. Play {card}/{target}."),
        ),
        None => Refusal::new(
            "does_not_cover",
            format!(
                "{card} does not cover {}: that takes a higher card of the suit, or a trump on a plain card.",
                one_of(targets)
            ),
        ),
    }
}

fn ranks_of(cards: CardSet) -> String {
    one_of(cards.in_suit(Suit::Clubs).into_iter().map(Card::rank))
}

/// The attack cards in the order laid, each with its cover.
fn bout_on_the_table(events: &[Event]) -> Vec<Value> {
    let mut pairs: Vec<(Seat, Card, Option<Card>)> = Vec::new();
    for event in events {
        match *event {
            Event::Move { seat, mv: Some(mv), .. } => match mv.into() {
                Action::Lay(card) | Action::Transfer(card) => pairs.push((seat, card, None)),
                Action::Cover { card, target } => {
                    pairs
                        .iter_mut()
                        .filter(|pair| pair.1 == target)
                        .for_each(|pair| pair.2 = Some(card));
                }
                _ => {}
            },
            Event::Cards { cause: Cause::Take | Cause::Discard, .. } => pairs.clear(),
            _ => {}
        }
    }
    let text = |card: Card| card.to_string();
    let entry = |(seat, card, cover): (Seat, Card, Option<Card>)| json!({"seat": seat, "card": text(card), "cover": cover.map(text)});
    pairs.into_iter().map(entry).collect()
}
