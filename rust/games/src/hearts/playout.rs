//! Random play a trick at a time, with the hands in registers. It makes the same moves as the
//! rules do one at a time, in less time.

use std::hint::select_unpredictable;

use cardcore::cards::{CardSet, Rng};
use cardcore::game::{MoveSet, Rules, Silent};

use super::{Hearts, PASS, PLAYERS, Phase, State};

impl Hearts {
    /// Plays to the end, and returns the number of moves made.
    #[inline(always)]
    pub(super) fn random_playout(&self, state: &mut State, rng: &mut Rng) -> usize {
        let mut made = 0;
        if state.phase == Phase::Passing && state.passed == [CardSet::EMPTY; PLAYERS] {
            for place in 0..PLAYERS {
                let seat = state.eldest.plus(place, PLAYERS);
                let hand = state.play.hand(seat);
                let mut kept = hand;
                for _ in 0..PASS {
                    kept -= kept.pick_only(rng);
                }
                *state.play.hand_mut(seat) = kept;
                state.passed[seat.index()] = hand - kept;
            }
            self.exchange(state, &mut Silent);
            made += PLAYERS * PASS;
        }
        while let Some(seat) = self.turn(state) {
            if state.phase == Phase::Tricks && state.play.trick.played() == 0 {
                return made + self.random_tricks(state, rng);
            }
            self.play(state, seat, MoveSet::pick(&self.legal(state, seat), rng), &mut Silent);
            made += 1;
        }
        made
    }

    /// The same, from the lead to any trick but the first.
    #[inline(always)]
    fn random_tricks(&self, state: &mut State, rng: &mut Rng) -> usize {
        let mut leader = state.turn;
        let mut unbroken = state.unbroken;
        // Clockwise from the leader's.
        let hand = |place| state.play.hand(leader.plus(place, PLAYERS));
        let mut hands = [hand(0), hand(1), hand(2), hand(3)];
        let tricks = hands[0].len();
        for _ in 0..tricks {
            let lead = (hands[0] - unbroken).or_if_empty(hands[0]).pick(rng);
            let led = CardSet::suit_of(lead);
            let first = CardSet::only(lead);
            let second = (hands[1] & led).or_if_empty(hands[1]).pick_only(rng);
            let third = (hands[2] & led).or_if_empty(hands[2]).pick_only(rng);
            let fourth = (hands[3] & led).or_if_empty(hands[3]).pick_only(rng);
            // Of two sets of one suit, the greater has the highest card.
            let by_two = (third | fourth) & led > (first | second) & led;
            let by_one = (second | fourth) & led > (first | third) & led;
            hands = [hands[0] - first, hands[1] - second, hands[2] - third, hands[3] - fourth];
            hands = rotated_if(by_one, 1, rotated_if(by_two, 2, hands));
            leader = leader.plus(2 * usize::from(by_two) + usize::from(by_one), PLAYERS);
            let trick = first | second | third | fourth;
            state.play.taken[leader.index()] |= trick;
            state.play.tricks[leader.index()] += 1;
            unbroken = select_unpredictable(trick.meets(self.breakers()), CardSet::EMPTY, unbroken);
        }
        state.play.hands = hands;
        state.turn = leader;
        state.unbroken = unbroken;
        state.barred = unbroken;
        state.phase = Phase::Over;
        PLAYERS * tricks
    }
}

#[inline(always)]
fn rotated_if(rotates: bool, by: usize, hands: [CardSet; PLAYERS]) -> [CardSet; PLAYERS] {
    // `map` is not always inlined, and then the hands would leave their registers.
    let hand = |at: usize| select_unpredictable(rotates, hands[(at + by) % PLAYERS], hands[at]);
    [hand(0), hand(1), hand(2), hand(3)]
}
