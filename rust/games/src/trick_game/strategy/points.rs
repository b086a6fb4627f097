//! Play for card points: each card is weighed by what it should bring now, less what it should
//! bring if it is kept.

use cardcore::cards::{Card, CardSet, best_by};
use cardcore::game::Seat;
use cardcore::tricks::tactics::TrickContext;

use crate::trick_game::{State, TrickGame};

/// A plain card that is kept wins only if its suit is led, and a trump only if it may be played.
const PLAIN_IS_USED: f32 = 0.45;
const TRUMP_IS_USED: f32 = 0.9;

impl TrickGame {
    #[inline(always)]
    pub(super) fn play_for_points(
        &self,
        state: &State,
        seat: Seat,
        context: &TrickContext,
    ) -> Card {
        let TrickContext { ranking, trick, hand, unseen, .. } = *context;
        let points = |card: Card| self.card_points[card.index()] as f32;
        let players = state.playing.len();
        let rivals = players - self.side(seat).len();
        let a_card = self.points_of(unseen) as f32 / unseen.len().max(1) as f32;
        let a_trick = f32::from(self.options.trick_points);
        let not_held = 1.0 - (hand.len() as f32 / unseen.len().max(1) as f32).min(0.9);
        let lacks = |cards: CardSet| not_held.powi((cards & unseen).len() as i32);
        // The chance that none of so many opponents overtakes the card or ruffs it.
        let holds = |card: Card, led: CardSet, opponents: usize| {
            let (over, void) = (1.0 - lacks(ranking.above(card)), lacks(led));
            let beaten = match ranking.trumps.contains(card) {
                true if led.contains(card) => over,
                true => over * void,
                false => over + void * (1.0 - lacks(ranking.trumps)),
            };
            (1.0 - beaten.min(1.0)).powi(opponents as i32)
        };
        let to_come = (players - 1 - trick.played()) as f32;
        let pot = a_trick + self.points_of(trick.cards) as f32 + to_come * a_card;
        let later = a_trick + (players - 1) as f32 * a_card;
        let winners = if trick.played() == 0 { context.legal } else { context.winners() };
        let is_partners = trick.played() > 0 && self.side(seat).contains(trick.winner());
        best_by(context.legal, |card| {
            let suit = ranking.suit_of(card);
            let led = if trick.played() == 0 { suit } else { trick.led };
            let now = match (winners.contains(card), is_partners) {
                (true, _) => holds(card, led, context.opponents_left),
                (false, true) => holds(trick.best_card(), led, context.opponents_left),
                (false, false) => 0.0,
            };
            let kept = match ranking.trumps.contains(card) {
                true => TRUMP_IS_USED * holds(card, suit, 1).max(0.5),
                false => PLAIN_IS_USED * holds(card, suit, rivals),
            };
            let gain = now * (pot + points(card)) - kept * (later + points(card));
            (1000.0 * gain) as i32 - i32::from(ranking.strength(card))
        })
    }
}
