//! A deal's value, with a line of best play.

use std::collections::HashSet;

use super::{Exact, Key, Node, best_first, in_parts};
use crate::error::{Error, Result};
use crate::game::{Move, MoveSet, Seat};
use crate::policy::Judgement;
use crate::search::{Effort, Solution};
use crate::table::Deal;

/// The search for a line holds its positions, so it stops at so many.
const MOST_STEPS: usize = 100_000;

pub fn solve<G: Judgement>(deal: &Deal<G>, effort: &mut Effort) -> Result<Solution> {
    let (now, game) = (deal.now(), &deal.now().rules.game);
    if !game.is_two_sided(now.state) {
        let sides = game.players() / game.side(Seat::at(0)).len();
        return Err(Error::Option(format!("solve needs one or two sides, and this has {sides}.")));
    }
    let Some(seat) = now.turn() else { return Ok(Solution::of_finished(deal)) };
    let (root, span) = ((*now.state, now.moves_made), (now.moves_made, now.rules.max_moves));
    let mut exact = Exact::new(game, seat, deal.luck(), span, effort);
    let found = exact.value(&root).and_then(|value| Some((value, exact.line(root, value)?)));
    let (value, moves) = found.map_or((None, Vec::new()), |(value, moves)| (Some(value), moves));
    effort.finish(Solution { value, moves, positions: effort.spent() })
}

impl<G: Judgement> Exact<'_, '_, G> {
    /// Moves that keep the value until the deal ends; none if every such line goes on for ever.
    /// A move that keeps a win may lead in a circle, so this too is a search.
    fn line(&mut self, root: Node<G>, value: f64) -> Option<Vec<Move>> {
        let (parts, mut seen) = (in_parts(value), HashSet::new());
        let (mut steps, mut node) = (Vec::new(), root);
        loop {
            let turn = self.game.turn(&node.0);
            match turn.filter(|_| node.1 < self.most_moves) {
                Some(seat) if seen.insert(self.key_of(&node)) => {
                    let mut moves = Vec::new();
                    self.game.rank(&node.0, seat, self.effort.cpu, &mut moves);
                    best_first(&mut moves, None);
                    moves.reverse();
                    // The last is always the move being tried, and so far there is none.
                    moves.push(moves[0]);
                    steps.push((node, seat, moves));
                }
                None if turn.is_none() || parts == 0 => {
                    return steps.iter().map(|(.., moves)| Some(moves.last()?.1)).collect();
                }
                _ => {}
            }
            node = loop {
                self.effort.spend().then_some(())?;
                let Some((from, seat, moves)) =
                    steps.last_mut().filter(|_| seen.len() < MOST_STEPS)
                else {
                    return (parts == 0).then(Vec::new);
                };
                moves.pop();
                let Some(&(_, mv)) = moves.last() else {
                    steps.pop();
                    continue;
                };
                let (next, is_ours) = (self.after(from, *seat, mv), self.side.contains(*seat));
                let aim = parts + i64::from(!is_ours);
                if self.is_forced(from, *seat) || is_ours == (self.ask(&next, aim)? >= aim) {
                    break next;
                }
            };
        }
    }

    fn is_forced(&self, node: &Node<G>, seat: Seat) -> bool {
        self.game.legal(&node.0, seat).count() == 1
    }

    fn key_of(&self, (state, made): &Node<G>) -> Key {
        Key::of(&(state, self.counts_moves.then_some(made)))
    }
}
