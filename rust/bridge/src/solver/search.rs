//! The null-window search: can the leader's side take a target number of tricks?

use cardcore::cpu::Cpu;
use cardcore::threads::Stop;

use super::ordering::{OrderedCards, follow, leads, ruff_or_discard};
use super::position::{
    Cards, Position, TOPS, before, down_to, highest, in_order, lane, lowest, suit_of,
};
use super::quick_tricks;
use super::transposition_table::TranspositionTable;

/// Whether the target is reached, and the top cards of each suit whose ranks decide that.
pub type Answer = (bool, Cards);

/// The caller is asked whether to stop after this many tricks.
pub const TRICKS_BETWEEN_CHECKS: u64 = 1 << 12;

const KILLERS: usize = 1 << 14;

/// In the last tricks a killer costs more than it saves, except for the lead.
const TRICKS_WITHOUT_KILLERS: i32 = 6;

#[derive(Clone, Copy)]
pub struct Trick {
    /// The hands before the trick, clockwise from the leader's.
    pub hands: [Cards; 4],
    played: [Cards; 4],
    /// The lane of the suit led.
    pub led: Cards,
    /// The card that is winning, and its place.
    pub best: Cards,
    pub winner: usize,
}

impl Trick {
    #[inline(always)]
    fn with<const PLACE: usize>(mut self, card: Cards, trumps: Cards) -> Self {
        self.played[PLACE] = card;
        if PLACE == 0 {
            self.led = lane(suit_of(card));
            self.best = card;
            self.winner = 0;
        } else {
            let rival = lane(suit_of(self.best));
            let beats = card & (rival & (self.best - 1) | trumps & !rival) != 0;
            (self.best, self.winner) =
                std::hint::select_unpredictable(beats, (card, PLACE), (self.best, self.winner));
        }
        self
    }

    /// The winning card and those above it, if it beat a card of its own suit.
    #[inline(always)]
    fn won_by_rank(&self) -> Cards {
        let all = self.played[0] | self.played[1] | self.played[2] | self.played[3];
        if all & lane(suit_of(self.best)) == self.best { 0 } else { down_to(self.best) }
    }
}

/// What lasts from one search to the next.
pub struct Caches {
    pub table: TranspositionTable,
    /// Killer moves: for a hash of a player's situation, the card that last caused a cutoff there.
    /// An entry has nine check bits of the hash, a bit for "lowest of its suit", and the card's
    /// index.
    killers: Box<[u16; KILLERS]>,
    /// The tricks searched.
    pub nodes: u64,
}

impl Caches {
    pub fn new(max_bytes: usize) -> Self {
        Self {
            table: TranspositionTable::new(max_bytes),
            killers: Box::new([0; KILLERS]),
            nodes: 0,
        }
    }
}

pub struct Search<'a, 'b> {
    pub caches: &'a mut Caches,
    pub trumps: Cards,
    pub cpu: Cpu,
    pub stop: Stop<'b>,
    /// Once it is set, answers mean nothing and none is stored.
    pub is_stopped: bool,
}

/// A trick being searched.
struct Node<'a> {
    position: &'a Position,
    target: i32,
    /// The cards that each place may play. Only a search from mid-trick narrows them.
    allowed: &'a [Cards; 4],
}

/// Evaluates `$rest` for each card of the player at `$place`, until one causes a cutoff.
macro_rules! try_cards {
    ($search:ident, $node:ident, $trick:ident, $place:literal, $rest:expr) => {{
        let mut picker = $search.picker::<$place>($node, &$trick);
        loop {
            let card = picker.next::<$place>(&$trick, $search.trumps);
            if card == 0 {
                break ($place % 2 == 1, picker.tops);
            }
            let (takes, tops) = {
                let $trick = $trick.with::<$place>(card, $search.trumps);
                $rest
            };
            if takes == ($place % 2 == 0) {
                $search.store_killer(&picker, card);
                break (takes, tops);
            }
            picker.fail(card, tops);
        }
    }};
}

/// Yields a player's cards in stages: the killer, the heuristic's choices, and then the rest.
#[derive(Default)]
struct MovePicker {
    legal: Cards,
    left: Cards,
    /// The top cards that the failures so far depend on.
    tops: Cards,
    killer: Cards,
    /// 0 where killers are not used.
    hash: u64,
    choices: Option<OrderedCards>,
    tried: u32,
}

impl MovePicker {
    /// The sequence that this card is part of in the hand. Its cards are equivalent.
    #[inline(always)]
    fn run_of(&self, card: Cards) -> Cards {
        let gap_above = lowest(!self.legal & (card - 1));
        let start = if gap_above == 0 { 1 } else { gap_above << 1 };
        self.legal & !(self.legal + start) & !(start - 1)
    }

    #[inline(always)]
    fn next<const PLACE: usize>(&mut self, trick: &Trick, trumps: Cards) -> Cards {
        self.tried += 1;
        if self.left & self.left.wrapping_sub(1) == 0 {
            return self.left;
        }
        if self.killer & self.left != 0 {
            return self.killer;
        }
        if PLACE > 0 && self.legal & trick.led != 0 {
            let first = follow::<PLACE>(trick, self.legal, trumps) & self.left;
            return if first != 0 { first } else { lowest(self.left) };
        }
        let choices = match &mut self.choices {
            Some(choices) => choices,
            none if PLACE == 0 => none.insert(leads(&trick.hands, trumps)),
            none => none.insert(ruff_or_discard::<PLACE>(trick, trumps)),
        };
        loop {
            match choices.next() {
                0 => return lowest(self.left),
                card if card & self.left != 0 => return card,
                _ => {}
            }
        }
    }

    /// Notes that a card failed, and prunes the cards that would fail in the same way.
    #[inline(always)]
    fn fail(&mut self, card: Cards, mut tops: Cards) {
        let run = self.run_of(card);
        if run & tops != 0 {
            // The rest of the sequence is skipped as equivalent, so the answer depends on it too.
            tops |= run;
            self.left &= !run;
        } else {
            // Its rank did not matter, so no other low card of the suit would do better.
            self.left &= tops | !lane(suit_of(card));
        }
        self.tops |= tops;
    }
}

impl Search<'_, '_> {
    /// Searches the next trick, without probing the table for this position.
    pub fn trick(&mut self, position: &Position, target: i32, allowed: &[Cards; 4]) -> Answer {
        self.cpu.run(
            #[inline(always)]
            || self.play_trick(&Node { position, target, allowed }),
        )
    }

    #[inline(always)]
    fn play_trick(&mut self, node: &Node) -> Answer {
        self.caches.nodes += 1;
        if self.caches.nodes.is_multiple_of(TRICKS_BETWEEN_CHECKS) {
            self.is_stopped = self.is_stopped || (self.stop)();
        }
        if self.is_stopped {
            return (false, 0);
        }
        let trick =
            Trick { hands: node.position.hands(), played: [0; 4], led: 0, best: 0, winner: 0 };
        try_cards!(self, node, trick, 0, {
            try_cards!(self, node, trick, 1, {
                try_cards!(self, node, trick, 2, {
                    try_cards!(self, node, trick, 3, self.after(node, &trick))
                })
            })
        })
    }

    #[inline(always)]
    fn picker<const PLACE: usize>(&self, node: &Node, trick: &Trick) -> MovePicker {
        let hand = trick.hands[PLACE];
        let following = hand & trick.led;
        let legal = (if following != 0 { following } else { hand }) & node.allowed[PLACE];
        let plain = MovePicker { legal, left: legal, ..MovePicker::default() };
        if PLACE > 0 && node.position.tricks <= TRICKS_WITHOUT_KILLERS {
            return plain;
        }
        // The hash is coarse on purpose, so that a killer carries over to similar positions.
        let lengths = node.position.lengths[PLACE];
        let outline = (hand & (TOPS * 15)) ^ lengths.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let winner = trick.winner as u64;
        let context = match (PLACE, following) {
            (0, _) => outline,
            (_, 0) => {
                outline ^ (trick.led >> 5) ^ ((trick.best & self.trumps) << 7) ^ (winner << 40)
            }
            _ => {
                let next = trick.hands[(PLACE + 1) % 4] & trick.led;
                following ^ trick.best.rotate_left(16) ^ next.rotate_left(32) ^ (winner << 14)
            }
        };
        let seat = (node.position.leader + 4 * PLACE) as u64;
        let hash =
            context.wrapping_add(seat * 0x1234_5678_9abc).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 40;
        let entry = self.caches.killers[hash as usize % KILLERS];
        let suit = legal & lane(usize::from(entry >> 4 & 3));
        let card =
            if entry & 64 != 0 { lowest(suit) } else { highest(suit & !((1 << (entry & 63)) - 1)) };
        let killer = if u64::from(entry >> 7) == hash >> 15 { card } else { 0 };
        MovePicker { killer, hash, ..plain }
    }

    #[inline(always)]
    fn store_killer(&mut self, picker: &MovePicker, card: Cards) {
        if picker.tried > 1 && picker.hash != 0 {
            let is_lowest = picker.run_of(card) & lowest(picker.legal & lane(suit_of(card))) != 0;
            let entry = (picker.hash >> 15) << 7
                | u64::from(is_lowest) << 6
                | u64::from(card.trailing_zeros());
            self.caches.killers[picker.hash as usize % KILLERS] = entry as u16;
        }
    }

    /// The answer for the side that led a finished trick.
    #[inline(always)]
    fn after(&mut self, node: &Node, trick: &Trick) -> Answer {
        let is_ours = trick.winner.is_multiple_of(2);
        let left = node.position.tricks - 1;
        // The winner leads next. If that is an opponent, its target is enough tricks to deny ours.
        let target = if is_ours { node.target - 1 } else { left - node.target + 1 };
        if target <= 0 || target > left {
            return ((target <= 0) == is_ours, trick.won_by_rank());
        }
        let order = in_order(trick.played);
        let (takes, tops) =
            self.between_tricks(&node.position.after(trick.played, order, trick.winner), target);
        (takes == is_ours, before(tops, order) | trick.won_by_rank())
    }

    /// Tries quick tricks and the table, and only then searches. `target` is from 1 to the tricks
    /// left.
    #[inline(always)]
    fn between_tricks(&mut self, position: &Position, target: i32) -> Answer {
        let hands = position.hands();
        if position.tricks == 1 {
            let trick = Trick { hands, played: [0; 4], led: 0, best: 0, winner: 0 };
            let trick = trick.with::<0>(hands[0], self.trumps).with::<1>(hands[1], self.trumps);
            let trick = trick.with::<2>(hands[2], self.trumps).with::<3>(hands[3], self.trumps);
            return (trick.winner.is_multiple_of(2), trick.won_by_rank());
        }
        if let Some(tops) = quick_tricks::winners(&hands, &position.lengths, self.trumps, target) {
            return (true, tops);
        }
        if let Some(tops) = quick_tricks::losers(
            &hands,
            &position.lengths,
            self.trumps,
            position.tricks - target + 1,
        ) {
            return (false, tops);
        }
        if let Some(answer) = self.caches.table.probe(position, target) {
            return answer;
        }
        let (takes, tops) = self.trick(position, target, &[!0; 4]);
        if !self.is_stopped {
            self.caches.table.store(position, target, takes, tops);
        }
        (takes, tops)
    }
}
