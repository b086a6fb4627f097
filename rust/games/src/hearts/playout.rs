//! Random play a trick at a time, with the hands in registers. It makes the same moves as the
//! rules do one at a time, in less time.

use std::hint::select_unpredictable;

use cardcore::cards::{Card, CardSet, Random, Rng};
use cardcore::game::{MoveSet, Rules, Seat, Silent};

use super::{Hearts, PASS, PLAYERS, Phase, State, playable};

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
            if state.phase != Phase::Passing && state.play.trick.played() == 0 {
                return made + self.random_tricks(state, rng);
            }
            self.play(state, seat, MoveSet::pick(&self.legal(state, seat), rng), &mut Silent);
            made += 1;
        }
        made
    }

    /// The same, from the lead to a trick.
    #[inline(always)]
    fn random_tricks(&self, state: &mut State, rng: &mut Rng) -> usize {
        let hand = |place| state.play.hand(state.turn.plus(place, PLAYERS));
        let mut table = Table {
            hands: [hand(0), hand(1), hand(2), hand(3)],
            leader: state.turn,
            unbroken: state.unbroken,
            breakers: self.breakers(),
            odd: CardSet::EMPTY,
            high: CardSet::EMPTY,
        };
        let tricks = table.hands[0].len();
        let is_first = state.phase == Phase::FirstTrick;
        if is_first {
            table.follow(
                self.legal(state, state.turn).pick(rng),
                self.barred_on_first_trick(),
                rng,
            );
        }
        for _ in 1..tricks - usize::from(is_first) {
            let hand = table.hands[0];
            table.follow((hand - table.unbroken).or_if_empty(hand).pick(rng), CardSet::EMPTY, rng);
        }
        if let Some(lead) = table.hands[0].first() {
            // The last cards are forced, and only use up their words.
            (0..PLAYERS).for_each(|_| _ = rng.word());
            table.gather(table.hands, CardSet::suit_of(lead));
        }
        let Table { odd, high, .. } = table;
        let even = state.play.held() - odd;
        for (seat, won) in
            [even - high, odd - high, even & high, odd & high].into_iter().enumerate()
        {
            state.play.taken[seat] |= won;
            state.play.tricks[seat] += (won.len() / PLAYERS) as u8;
        }
        state.play.hands = table.hands;
        state.turn = table.leader;
        state.called = CardSet::EMPTY;
        state.unbroken = table.unbroken;
        state.barred = table.unbroken;
        state.phase = Phase::Over;
        PLAYERS * tricks
    }
}

/// The play between two tricks.
struct Table {
    /// Clockwise from the leader's.
    hands: [CardSet; PLAYERS],
    leader: Seat,
    unbroken: CardSet,
    breakers: CardSet,
    /// The cards taken by seats 1 and 3, and by 2 and 3. An array by seat would be kept in memory.
    odd: CardSet,
    high: CardSet,
}

impl Table {
    /// The others play to `lead`.
    #[inline(always)]
    fn follow(&mut self, lead: Card, barred: CardSet, rng: &mut Rng) {
        let led = CardSet::suit_of(lead);
        let second = playable(self.hands[1], led, barred).pick_only(rng);
        let third = playable(self.hands[2], led, barred).pick_only(rng);
        let fourth = playable(self.hands[3], led, barred).pick_only(rng);
        self.gather([CardSet::only(lead), second, third, fourth], led);
    }

    #[inline(always)]
    fn gather(&mut self, [first, second, third, fourth]: [CardSet; PLAYERS], led: CardSet) {
        // Of two sets of one suit, the greater has the highest card.
        let by_two = (third | fourth) & led > (first | second) & led;
        let by_one = (second | fourth) & led > (first | third) & led;
        let held = self.hands;
        let hands = [held[0] - first, held[1] - second, held[2] - third, held[3] - fourth];
        self.hands = rotated_if(by_one, 1, rotated_if(by_two, 2, hands));
        self.leader = self.leader.plus(2 * usize::from(by_two) + usize::from(by_one), PLAYERS);
        let trick = first | second | third | fourth;
        self.odd = select_unpredictable(self.leader.index() % 2 == 1, self.odd | trick, self.odd);
        self.high = select_unpredictable(self.leader.index() >= 2, self.high | trick, self.high);
        self.unbroken =
            select_unpredictable(trick.meets(self.breakers), CardSet::EMPTY, self.unbroken);
    }
}

#[inline(always)]
fn rotated_if(rotates: bool, by: usize, hands: [CardSet; PLAYERS]) -> [CardSet; PLAYERS] {
    // `map` is not always inlined, and then the hands would leave their registers.
    let hand = |at: usize| select_unpredictable(rotates, hands[(at + by) % PLAYERS], hands[at]);
    [hand(0), hand(1), hand(2), hand(3)]
}
