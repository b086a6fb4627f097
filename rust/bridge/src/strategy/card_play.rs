//! Card play by rule of thumb, and by the defenders' agreements.

use cardcore::cards::{Card, CardSet, Rank, Suit, best_by};
use cardcore::tricks::tactics::TrickContext;

use super::carding::{self, Signal};
use crate::rules::{Bridge, State};
use crate::{PLAYERS, partner_of, side_of};

/// What a defender sees when he plays a card.
#[derive(Clone, Copy)]
pub struct Occasion {
    pub trumps: CardSet,
    /// The cards of earlier tricks.
    pub gone: CardSet,
    /// The card that was led, unless he is on lead; and whether partner led it.
    pub led: Option<(Card, bool)>,
    /// The cards that would be winning the trick.
    pub winners: CardSet,
}

impl Occasion {
    /// The agreed card, for a defender who has settled on this one. A lead may become any card of
    /// its suit, and a small card that cannot win may become another.
    pub fn agreed(&self, hand: CardSet, card: Card) -> Card {
        let suit = CardSet::suit_of(card);
        let has_trumps = !self.trumps.is_empty();
        let is_fresh = !self.gone.meets(suit);
        let agreed = match self.led {
            None if is_fresh => carding::lead(hand & suit, has_trumps, true),
            None => None,
            Some(_) if !is_fresh || self.trumps.contains(card) => None,
            Some(_) if self.winners.contains(card) || card.rank() >= Rank::TEN => None,
            Some((led, is_partners)) => {
                let signal = match (suit.contains(led), is_partners) {
                    (false, _) => Signal::Discard,
                    (true, true) => Signal::Attitude,
                    (true, false) => Signal::Count,
                };
                let honours: CardSet =
                    suit.into_iter().filter(|it| it.rank() >= Rank::TEN).collect();
                carding::signal(hand & suit, signal, led, has_trumps)
                    .filter(|&it| !(self.winners - honours).contains(it))
            }
        };
        agreed.unwrap_or(card)
    }
}

impl Bridge {
    /// What the hand on turn sees, if it is a defender's.
    pub(super) fn occasion(&self, state: &State) -> Option<Occasion> {
        let declarer = state.contract()?.declarer;
        let trick = &state.play.trick;
        let ranking = self.ranking(state);
        let beats = |card: &Card| ranking.strength(*card) > trick.best_strength();
        // Which card of its suit was led matters only when it is still winning.
        let led = (trick.cards & trick.led).last().map(|led| (led, trick.played() == 2));
        (side_of(state.hand_to_play) != side_of(declarer)).then(|| Occasion {
            trumps: ranking.trumps,
            gone: state.play.gone() - trick.cards,
            led: led.filter(|_| trick.played() > 0),
            winners: (trick.led | ranking.trumps).into_iter().filter(beats).collect(),
        })
    }

    pub(super) fn card_to_play(&self, state: &State) -> Card {
        let seat = state.hand_to_play;
        let trick = &state.play.trick;
        let hand = state.play.hand(seat);
        if state.dummy.is_none() {
            return self.opening_lead(state);
        }
        let declares = state.dummy.is_some_and(|dummy| side_of(dummy) == side_of(seat));
        let ours = if declares { hand | state.play.hand(partner_of(seat)) } else { hand };
        let context = TrickContext {
            ranking: self.ranking(state),
            card_points: &[0; 64],
            trick,
            hand,
            legal: self.playable(state),
            unseen: !(ours | state.play.gone()),
            opponents_left: (PLAYERS - trick.played()) / 2,
        };
        let card = if trick.played() > 0 && trick.winner() == partner_of(seat) {
            context.play_under_partner()
        } else {
            context.play_to_win()
        };
        self.occasion(state).map_or(card, |occasion| occasion.agreed(hand, card))
    }

    /// Partner's suit, a sequence, length against no trump, or a singleton against a suit.
    fn opening_lead(&self, state: &State) -> Card {
        let seat = state.hand_to_play;
        let hand = state.play.hand(seat);
        let trumps = self.ranking(state).trumps;
        let shown = self.bidding(state).course.shown;
        let lead = |suit| carding::lead(hand.in_suit(suit), !trumps.is_empty(), true);
        best_by(Suit::ALL.into_iter().filter_map(lead).collect(), |card| {
            let holding = hand & CardSet::suit_of(card);
            let length = holding.len() as i32;
            let least =
                |places| shown[seat.plus(places, PLAYERS).index()].least(card.suit() as usize);
            let is_sequence =
                card.rank() >= Rank::TEN && holding.contains(Card::at(card.index() - 1));
            let honours = holding.into_iter().filter(|it| it.rank() >= Rank::TEN).count() as i32;
            let of_shape = match length {
                _ if trumps.is_empty() => {
                    3 * length + honours + i32::from(card.suit() as usize >= 2)
                }
                _ if trumps.contains(card) => -3 * honours,
                1 if hand.meets(trumps) => 6,
                // An honour without its neighbour is better kept to capture one.
                _ if !is_sequence => -honours - 4 * i32::from(card.rank() == Rank::ACE),
                _ => card.rank().index() as i32 - 8,
            };
            of_shape + 5 * i32::from(is_sequence) + 8 * i32::from(least(2) >= 4)
                - 5 * i32::from(least(1).max(least(3)) >= 4 && !trumps.contains(card))
        })
    }
}
