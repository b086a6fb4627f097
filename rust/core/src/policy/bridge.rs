//! Bridge by rule of thumb.

use super::Judgement;
use super::tricks::Sight;
use crate::bridge::{Bid, Call, PLAYERS, partner_of, side_of};
use crate::cards::{Card, Rng, Suit};
use crate::game::{Move, Seat};
use crate::games::tricks::bridge::{Bridge, State, move_of};

impl Judgement for Bridge {
    fn exploration(&self) -> f32 {
        300.0
    }

    #[inline(always)]
    fn suggest(&self, state: &State, seat: Seat, _: &mut Rng) -> Move {
        if state.auction.is_over() {
            Move::of(self.card_to_play(state))
        } else {
            move_of(natural_call(state, seat))
        }
    }
}

fn natural_call(state: &State, seat: Seat) -> Call {
    let hand = state.play.hand(seat);
    let points: usize = hand.into_iter().map(|card| card.rank().index().saturating_sub(8)).sum();
    let longest = Suit::ALL.into_iter().max_by_key(|&suit| hand.in_suit(suit).len());
    let call = match state.auction.contract {
        None => longest
            .and_then(|suit| Bid::new(1, suit.into()))
            .filter(|_| points >= 12)
            .map(Call::from),
        Some(contract) => (contract.bid.level() > 4).then_some(Call::DOUBLE),
    };
    call.filter(|&call| state.auction.allows(call)).unwrap_or(Call::PASS)
}

impl Bridge {
    #[inline(always)]
    fn card_to_play(&self, state: &State) -> Card {
        let (seat, trick) = (state.hand_to_play, &state.play.trick);
        let hand = state.play.hand(seat);
        let declares = state.dummy.is_some_and(|dummy| side_of(dummy) == side_of(seat));
        let ours = if declares { hand | state.play.hand(partner_of(seat)) } else { hand };
        let sight = Sight {
            ranking: self.ranking(state),
            card_points: &[0; 64],
            trick,
            hand,
            legal: self.playable(state),
            unseen: !(ours | state.play.gone()),
            behind: (PLAYERS - trick.played()) / 2,
        };
        if trick.played() > 0 && trick.winner() == partner_of(seat) {
            sight.play_under_partner()
        } else {
            sight.play_to_win()
        }
    }
}
