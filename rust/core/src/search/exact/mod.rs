//! Best play for two sides that see every card.
//!
//! It asks yes-or-no questions of an alpha-beta search: can we get at least so much? Play that
//! goes round for ever pays 0, so a position that comes again is a failure for whichever side
//! needs better than 0.

mod bounds;
mod line;

use std::hash::Hasher;

use bounds::Bounds;
pub use bounds::Key;
pub use line::solve;

use super::Effort;
use crate::game::{Game, Luck, Move, MoveSet, Seat, SeatSet, Silent};
use crate::policy::Judgement;

/// Payoffs are counted in whole parts, which any share among up to eight seats is.
const PARTS: f64 = 840.0;

/// Beyond any payoff, with room to add two.
const UNBOUNDED: i64 = 1 << 60;

/// The longest line of choices that is followed, which keeps the stack small.
const HORIZON: usize = 300;

/// With fewer moves left than this, the move limit is part of a position.
const NEAR_THE_LIMIT: usize = 500;

/// A move that takes more positions than this is put off, in case a later one is easier to prove.
const FIRST_RATION: u64 = 2000;

fn in_parts(payoff: f64) -> i64 {
    ((payoff * PARTS).round() as i64).clamp(-UNBOUNDED, UNBOUNDED)
}

pub(super) fn best_first(moves: &mut [(i32, Move)], liked: Option<Move>) {
    moves.sort_by_key(|&(merit, mv)| (Some(mv) != liked, -merit));
}

/// A state, and how many moves led to it.
pub type Node<G> = (<G as Game>::State, usize);

pub struct Exact<'a, 'e, G> {
    game: &'a G,
    /// Values are this seat's payoffs.
    seat: Seat,
    side: SeatSet,
    luck: Luck,
    most_moves: usize,
    counts_moves: bool,
    effort: &'a mut Effort<'e>,
    bounds: Bounds,
    /// The landmarks on the way here, and whether play has come back to each.
    path: Vec<(Key, bool)>,
    /// The moves of every position on the way here, with their merits.
    moves: Vec<(i32, Move)>,
    /// Whether a failure was noted that rests on a position which then succeeded.
    is_stale: bool,
    /// Whether a line was given up as too long.
    is_unsure: bool,
    first_ration: u64,
    /// The count of positions at which the move being tried is put off.
    until: u64,
}

impl<'a, 'e, G: Judgement> Exact<'a, 'e, G> {
    /// For nodes of one deal, from `moves_made` on.
    pub fn new(
        game: &'a G,
        seat: Seat,
        luck: Luck,
        (moves_made, most_moves): (usize, usize),
        effort: &'a mut Effort<'e>,
    ) -> Self {
        Self {
            game,
            seat,
            side: game.side(seat),
            luck,
            most_moves,
            counts_moves: G::HAS_LUCK || most_moves - moves_made < NEAR_THE_LIMIT,
            effort,
            bounds: Bounds::new(),
            path: Vec::new(),
            moves: Vec::new(),
            is_stale: false,
            is_unsure: false,
            first_ration: FIRST_RATION,
            until: u64::MAX,
        }
    }

    /// The payoff with best play, or `None` if the effort did not reach to it.
    pub fn value(&mut self, node: &Node<G>) -> Option<f64> {
        let (mut least, mut most) = (-UNBOUNDED, UNBOUNDED);
        let extremes = self.prospects(&node.0);
        while least.max(extremes.0) < most.min(extremes.1) {
            let aim = match (least, most) {
                (..=0, 1..) => 1,
                (..0, 0..) => 0,
                (_, UNBOUNDED) => least + 1,
                _ if least == -UNBOUNDED => most,
                _ => least + (most - least + 1) / 2,
            };
            match self.ask(node, aim)? {
                bound if bound >= aim => least = bound,
                bound => most = bound,
            }
        }
        let value = least.max(extremes.0);
        // A side that gets all that it could has a proof, which no long line can upset.
        let is_extreme = value == extremes.0 || value == extremes.1;
        (is_extreme || !self.is_unsure).then_some(value as f64 / PARTS)
    }

    /// Whether best play is proved to pay more than 0.
    pub fn wins(&mut self, node: &Node<G>) -> Option<bool> {
        self.ask(node, 1).map(|bound| bound >= 1)
    }

    /// Whether best play is proved to pay less than 0.
    pub fn loses(&mut self, node: &Node<G>) -> Option<bool> {
        self.ask(node, 0).map(|bound| bound < 0)
    }

    pub fn after(&self, node: &Node<G>, seat: Seat, mv: Move) -> Node<G> {
        let mut next = *node;
        self.make(&mut next, seat, mv);
        next
    }

    #[inline(never)]
    fn make(&self, (state, made): &mut Node<G>, seat: Seat, mv: Move) {
        let pick = |nth, chance| self.luck.pick(*made, nth, chance);
        self.game.advance(state, (seat, mv), pick, &mut Silent);
        *made += 1;
    }

    /// A lower bound on the value if that reaches `aim`, and else an upper one.
    fn ask(&mut self, node: &Node<G>, aim: i64) -> Option<i64> {
        self.first_ration = FIRST_RATION;
        loop {
            let bound = self.search(*node, aim, 0);
            if std::mem::take(&mut self.is_stale) {
                // What was proved stays, so each new round has less to do, and they end.
                self.bounds.revise(|entry| match aim {
                    1.. if entry.most >= 0 => entry.most = i64::MAX,
                    ..=0 if entry.least <= 0 => entry.least = i64::MIN,
                    _ => {}
                });
                if (0.min(aim)..=0.max(aim - 1)).contains(&bound?) {
                    self.first_ration = u64::MAX;
                    continue;
                }
            }
            return bound;
        }
    }

    #[inline(always)]
    fn prospects(&self, state: &G::State) -> (i64, i64) {
        let (least, most) = self.game.prospects(state, self.seat);
        let (least, most) = (in_parts(least), in_parts(most));
        if self.counts_moves { (least.min(0), most.max(0)) } else { (least, most) }
    }

    fn search(&mut self, mut node: Node<G>, aim: i64, depth: usize) -> Option<i64> {
        let (game, spent) = (self.game, self.effort.spent());
        let endless = if aim > 0 { aim - 1 } else { aim };
        let seat = loop {
            let Some(seat) = game.turn(&node.0) else {
                return Some(in_parts(game.outcome(&node.0).payoffs[self.seat.index()]));
            };
            if node.1 >= self.most_moves && (self.counts_moves || depth == 0) {
                return Some(0);
            }
            if node.1 >= self.most_moves || depth == HORIZON {
                self.is_unsure = true;
                return Some(endless);
            }
            (self.effort.spent() < self.until && self.effort.spend()).then_some(())?;
            match game.legal(&node.0, seat) {
                legal if legal.count() == 1 => self.make(&mut node, seat, legal.first()),
                _ => break seat,
            }
        };
        let key = game.landmark(&node.0).map(|mut key| {
            key.write_usize(if self.counts_moves { node.1 } else { 0 });
            key
        });
        let entry = key.map(|key| self.bounds.get(key));
        if let (Some(key), Some(entry)) = (key, entry) {
            let (least, most) = self.prospects(&node.0);
            match (entry.least.max(least), entry.most.min(most)) {
                (least, _) if least >= aim => return Some(least),
                (_, most) if most < aim => return Some(most),
                _ => {}
            }
            if let Some((_, came_again)) = self.path.iter_mut().find(|(old, _)| *old == key) {
                *came_again = true;
                return Some(endless);
            }
            self.path.push((key, false));
        }
        let first = self.moves.len();
        let found = self.try_moves(&node, seat, entry.and_then(|entry| entry.best), aim, depth);
        self.moves.truncate(first);
        let came_again = key.is_some() && self.path.pop().is_some_and(|(_, again)| again);
        // A search that was cut off may have left such failures too.
        self.is_stale |= came_again && found.is_none_or(|(bound, _)| (bound >= aim) == (aim > 0));
        let (bound, best) = found?;
        if let Some(mut entry) = entry {
            *(if bound >= aim { &mut entry.least } else { &mut entry.most }) = bound;
            entry.best = best.or(entry.best);
            self.bounds.put(entry, self.effort.spent() - spent);
        }
        Some(bound)
    }

    /// The bound, and the move that gives the seat its way, if one does.
    #[inline(always)]
    fn try_moves(
        &mut self,
        node: &Node<G>,
        seat: Seat,
        liked: Option<Move>,
        aim: i64,
        depth: usize,
    ) -> Option<(i64, Option<Move>)> {
        let (first, is_ours) = (self.moves.len(), self.side.contains(seat));
        self.game.rank(&node.0, seat, self.effort.cpu, &mut self.moves);
        best_first(&mut self.moves[first..], liked);
        let mut bound = if is_ours { i64::MIN } else { i64::MAX };
        let (until, mut ration) = (self.until, self.first_ration);
        while self.moves.len() > first {
            let mut open = first;
            for place in first..self.moves.len() {
                let mv = self.moves[place].1;
                let share = match (open - first) as u64 {
                    0 if place + 1 == self.moves.len() => u64::MAX,
                    0 => ration,
                    ahead => ration / (2 * ahead),
                };
                self.until = until.min(self.effort.spent().saturating_add(share));
                let found = self.search(self.after(node, seat, mv), aim, depth + 1);
                self.until = until;
                match found {
                    Some(found) if is_ours == (found >= aim) => return Some((found, Some(mv))),
                    Some(found) if is_ours => bound = bound.max(found),
                    Some(found) => bound = bound.min(found),
                    None if self.effort.is_spent() || self.effort.spent() >= until => return None,
                    None => {
                        self.moves[open] = self.moves[place];
                        open += 1;
                    }
                }
            }
            self.moves.truncate(open);
            ration = ration.saturating_mul(4);
        }
        Some((bound, None))
    }
}
