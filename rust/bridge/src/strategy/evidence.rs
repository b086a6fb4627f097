//! How well a deal explains the calls and the cards that the others chose.

use cardcore::cards::{Card, CardSet};
use cardcore::game::{Cause, Event, Seat};
use cardcore_model::softmax;
use cardcore_search::learned::Runner;

use super::card_play::Occasion;
use crate::bidding::Bidding;
use crate::networks::NETWORKS;
use crate::rules::{Bridge, State};
use crate::{Call, PLAYERS, partner_of, side_of};

/// The least likelihood of a call by partner, and by an opponent, who may bid in his own way.
const ODD_CALL: [f32; 2] = [0.04, 0.25];

/// The likelihood of a card that is not the agreed one: an opening lead, a later lead, and a signal.
/// Partner's come first. Declarer allows for defenders who mean to mislead him.
const ODD_CARD: [[f32; 3]; 2] = [[0.1, 0.5, 0.5], [0.5, 0.85, 0.9]];

/// That of letting the other side win a trick, for the last to play to it, and for the third.
const DUCKED: [f32; 2] = [0.2, 0.4];

/// A card that a hidden hand played.
struct Played {
    seat: Seat,
    card: Card,
    /// The cards that had been played before it.
    before: CardSet,
    occasion: Occasion,
    is_defender: bool,
    /// The cards that he could have won with, if he did not win and would be expected to.
    spurned: CardSet,
    is_last: bool,
}

/// What a seat has seen the others do.
pub struct Evidence<'a> {
    /// Each call, with the auction before it and its least likelihood.
    calls: Vec<(Bidding<'a>, Call, f32)>,
    cards: Vec<Played>,
    /// One row of [`ODD_CARD`].
    odd_card: [f32; 3],
}

impl<'a> Evidence<'a> {
    /// `hidden` says whose hands the `viewer` cannot see.
    pub fn new(
        game: &'a Bridge,
        state: &State,
        events: &[Event],
        viewer: Option<Seat>,
        hidden: [bool; PLAYERS],
    ) -> Self {
        let mut bidding = game.bidding_from(state.opener);
        let mut calls = Vec::new();
        for &call in state.calls() {
            let seat = bidding.course.auction.turn;
            let least = ODD_CALL[usize::from(viewer != Some(partner_of(seat)))];
            calls.extend(hidden[seat.index()].then(|| (bidding.clone(), call, least)));
            bidding.hear(call);
        }
        let played = |event: &Event| match *event {
            Event::Cards { cause: Cause::Play, from, cards, .. } => from.owner().zip(cards.first()),
            _ => None,
        };
        let plays: Vec<(Seat, Card)> = events.iter().filter_map(played).collect();
        let ranking = game.ranking(state);
        let mut cards = Vec::new();
        let mut gone = state.play.aside;
        for trick in plays.chunks(PLAYERS) {
            let led = trick[0].1;
            let counting = CardSet::suit_of(led) | ranking.trumps;
            let strength = |card| ranking.strength(card) * u8::from(counting.contains(card));
            let mut before = gone;
            let mut best = trick[0];
            for (place, &(seat, card)) in trick.iter().enumerate() {
                let winners: CardSet =
                    counting.into_iter().filter(|&it| strength(it) > strength(best.1)).collect();
                let led = (place > 0).then_some((led, place == 2));
                let is_expected = place >= 2 && side_of(best.0) != side_of(seat);
                // A player who followed suit could not have ruffed.
                let usable = counting
                    & led.map_or(counting, |(led, _)| match led.suit() == card.suit() {
                        true => CardSet::suit_of(led),
                        false => ranking.trumps,
                    });
                let has_lost = is_expected && !winners.contains(card);
                cards.extend(hidden[seat.index()].then(|| Played {
                    seat,
                    card,
                    before,
                    occasion: Occasion { trumps: ranking.trumps, gone, led, winners },
                    is_defender:
                        state.contract().is_some_and(|it| side_of(it.declarer) != side_of(seat)),
                    spurned: if has_lost { winners & usable } else { CardSet::EMPTY },
                    is_last: place == PLAYERS - 1,
                }));
                best = if winners.contains(card) { (seat, card) } else { best };
                before |= CardSet::only(card);
            }
            gone = before;
        }
        let declarer = state.contract().map(|contract| contract.declarer);
        let declares = viewer.map(side_of) == declarer.map(side_of);
        Self { calls, cards, odd_card: ODD_CARD[usize::from(declares)] }
    }

    /// The likelihood of it all, up to a constant. It is never 0.
    pub fn likelihood(&self, dealt: &[CardSet; PLAYERS], runner: &mut Runner) -> f64 {
        let of_call = |(bidding, call, least): &(Bidding, Call, f32)| {
            let hand = &dealt[bidding.course.auction.turn.index()].into();
            let choices = bidding.choices(hand, false);
            match choices.iter().position(|choice| choice.call == *call) {
                Some(_) if choices.len() == 1 => 1.0,
                Some(place) => {
                    let odds = bidding.logits(hand, &choices, &NETWORKS.calls, runner);
                    softmax::softmax(odds, 1.0);
                    odds[place].max(*least)
                }
                None => *least,
            }
        };
        let of_card = |played: &Played| {
            let Played { card, occasion, .. } = *played;
            let hand = dealt[played.seat.index()] - played.before;
            let is_agreed = !played.is_defender || occasion.agreed(hand, card) == card;
            match occasion.led {
                Some(_) if hand.meets(played.spurned) => DUCKED[usize::from(!played.is_last)],
                _ if is_agreed => 1.0,
                Some(_) => self.odd_card[2],
                None if occasion.gone.is_empty() => self.odd_card[0],
                None => self.odd_card[1],
            }
        };
        let all = self.calls.iter().map(of_call).chain(self.cards.iter().map(of_card));
        all.map(f64::from).product::<f64>().max(f64::MIN_POSITIVE)
    }
}
