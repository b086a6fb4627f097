//! Random throw-in Durak for two, a bout at a time, with the hands in registers. It makes the same
//! moves as the rules do one at a time, in less time.

use cardcore::cards::{Card, CardSet, Random, Rng, nth_one};
use cardcore::game::{MoveSet, Rules, Silent};

use super::{Durak, Phase, State, Throwers};
use crate::bouts::Covers;
use crate::bouts::moves::{Action, Moves};

/// A bout has at most a move for each card, a pass for each attack card, a take and a last pass.
const LONGEST_BOUT: usize = 2 * Card::COUNT + 2;

/// The two hands, and the bout between them.
struct Bout {
    attacker: CardSet,
    defender: CardSet,
    table: CardSet,
    open: CardSet,
    ranks: CardSet,
    room: usize,
    made: usize,
}

impl Durak {
    /// Plays on while a whole bout is sure to fit in `max_moves`, and returns the moves made.
    #[inline(always)]
    pub(super) fn random_playout(
        &self,
        state: &mut State,
        max_moves: usize,
        rng: &mut Rng,
    ) -> usize {
        let options = &self.options;
        if options.players > 2
            || options.transfer
            || options.show_trump
            || max_moves < 2 * LONGEST_BOUT
        {
            return 0;
        }
        let mut made = 0;
        while !state.table.is_empty() {
            self.play(state, state.turn, self.legal(state, state.turn).pick(rng), &mut Silent);
            made += 1;
        }
        if state.phase == Phase::Over {
            return made;
        }
        let covers = self.covers(state);
        let stock = state.held.stock.by_depth();
        let mut depth = state.held.stock.len();
        let mut seats = [state.attacker, state.defender];
        let mut hands = [state.held.hand(seats[0]), state.held.hand(seats[1])];
        loop {
            let room = self.cap(state).min(hands[1].len());
            let empty = CardSet::EMPTY;
            let [attacker, defender] = hands;
            let mut bout =
                Bout { attacker, defender, table: empty, open: empty, ranks: empty, room, made };
            let is_taken = self.play_bout(&mut bout, covers, rng);
            made = bout.made;
            hands = [bout.attacker, bout.defender];
            if is_taken {
                hands[1] |= bout.table;
                state.held.takes += 1;
            } else {
                state.held.discard |= bout.table;
            }
            for hand in &mut hands {
                let rest = depth.saturating_sub(options.full_hand().saturating_sub(hand.len()));
                *hand |= stock[depth % 64] - stock[rest % 64];
                depth = rest;
            }
            state.defender = seats[1];
            if !is_taken {
                hands = [hands[1], hands[0]];
                seats = [seats[1], seats[0]];
            }
            if hands[0].is_empty() || hands[1].is_empty() || made + LONGEST_BOUT > max_moves {
                break;
            }
        }
        state.held.hands[seats[0].index()] = hands[0];
        state.held.hands[seats[1].index()] = hands[1];
        state.held.stock.truncate(depth);
        state.held.let_out(state.held.playing, &mut Silent);
        state.bars_transfer = false;
        self.go_on(state, seats[0]);
        made
    }

    /// Returns whether the defender takes.
    #[inline(always)]
    fn play_bout(&self, bout: &mut Bout, covers: Covers, rng: &mut Rng) -> bool {
        let may_throw = self.options.throwers != Throwers::None;
        let lead = bout.attacker.pick(rng);
        bout.ranks = CardSet::rank_of(lead);
        bout.made += 1;
        bout.lay(CardSet::only(lead));
        bout.throw_in(rng);
        while !bout.open.is_empty() {
            bout.made += 1;
            let mv = Moves::defence(bout.defender, bout.open, covers).pick(rng);
            let Action::Cover { card, target } = mv.into() else {
                if may_throw && self.options.throw_after_take {
                    bout.throw_in(rng);
                }
                return true;
            };
            bout.defender = bout.defender.without(card);
            bout.table = bout.table.with(card);
            bout.open = bout.open.without(target);
            bout.ranks |= CardSet::rank_of(card) & self.joins_ranks;
            if bout.open.is_empty() && may_throw {
                bout.throw_in(rng);
            }
        }
        false
    }
}

impl Bout {
    #[inline(always)]
    fn lay(&mut self, card: CardSet) {
        self.attacker -= card;
        self.table |= card;
        self.open |= card;
        self.room -= 1;
    }

    /// The attacker lays cards until he passes, or can lay no more.
    #[inline(always)]
    fn throw_in(&mut self, rng: &mut Rng) {
        while self.room > 0 && !self.attacker.is_empty() {
            self.made += 1;
            let cards = self.attacker & self.ranks;
            // The pass is the last of his moves.
            let n = rng.below(cards.len() + 1);
            if n == cards.len() {
                return;
            }
            self.lay(CardSet::only(Card::at(nth_one(cards.bits(), n))));
        }
    }
}
