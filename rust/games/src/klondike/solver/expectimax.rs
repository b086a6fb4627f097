//! Chooses among Klondike's exits by expectimax over the cards that may turn up, with iterative
//! deepening.

use arrayvec::ArrayVec;
use cardcore_search::NodeBudget;

use super::imperfect_info::{Exit, ImperfectInfo};
use super::node::{ALL, Node, bits};
use super::step::Step;
use crate::patience::network::sigmoid;

/// The width of the first search, and the nodes that it may take while it has found no exit. They
/// bound its memory.
const ROOT_WIDTH: u64 = 3000;
const MAX_ROOT_NODES: u64 = 200_000;
/// The most of its exits that are followed.
const ROOT_EXITS: usize = 8;
/// How far one may trail the best, in standard deviations of the result. It shrinks with depth.
const ROOT_MARGIN: f64 = 0.4;

/// The same for the searches below it. Their margin is in log-odds.
const WIDTH: usize = 60;
const MAX_NODES: u64 = 1000;
const EXITS: usize = 2;
const MARGIN: f32 = 0.3;

/// The most cards to look past.
const MAX_DEPTH: usize = 8;

/// A chance so high that no choice is worth any work.
const SURE: f64 = 0.9995;

/// A line to the next new card.
pub struct Line {
    pub steps: Vec<Step>,
    /// The estimated probability of winning.
    pub chance: f64,
    end: Node,
}

/// The best line from `root`, of those that are `allowed`. It looks one card further for as long as
/// the budget allows.
pub fn best_line(
    search: &mut ImperfectInfo,
    root: &Node,
    avoid: &[Node],
    allowed: impl Fn(&[Step]) -> bool,
    budget: &mut NodeBudget,
) -> Option<Line> {
    let width = (budget.left() / 8).min(ROOT_WIDTH) as usize;
    let exits = budget
        .part(MAX_ROOT_NODES, 1.0, |budget| search.exits(root, avoid, width, budget).to_vec());
    let line = |exit: &Exit| Line {
        steps: search.line(exit),
        chance: sigmoid(exit.log_odds),
        end: exit.end,
    };
    let mut lines: Vec<Line> =
        exits.iter().map(line).filter(|line| allowed(&line.steps)).take(ROOT_EXITS).collect();
    // Draws from the stock have too many outcomes to follow.
    let depths = if root.unseen > 0 { 0 } else { root.face_down().min(MAX_DEPTH) };
    let mut cost = 0;
    for depth in 1..=depths {
        let best = lines.first()?.chance;
        let margin = ROOT_MARGIN / depth as f64 * (best * (1.0 - best)).sqrt();
        lines.retain(|line| line.chance >= best - margin);
        let unknown = (root.face_down() + 1 - depth) as u64;
        if lines.len() == 1 || best > SURE || cost * unknown * lines.len() as u64 > budget.left() {
            break;
        }
        let before = budget.spent();
        let chances: Vec<f64> =
            lines.iter().map(|line| mean(search, &line.end, depth, budget)).collect();
        if budget.is_spent() {
            break;
        }
        cost = (budget.spent() - before) / lines.len() as u64;
        lines.iter_mut().zip(chances).for_each(|(line, chance)| line.chance = chance);
        lines.sort_by(|one, other| other.chance.total_cmp(&one.chance));
    }
    lines.into_iter().next()
}

/// A chance node: the mean over every card that may turn up, and `depth - 1` more after it.
fn mean(search: &mut ImperfectInfo, end: &Node, depth: usize, budget: &mut NodeBudget) -> f64 {
    let Some(column) = end.bared() else { return 0.0 };
    let in_stock: u64 = bits(end.talon).map(|at| 1 << search.stock.cards[usize::from(at)]).sum();
    let unknown = ALL & !end.up & !end.home & !in_stock;
    let outcome = |card| {
        let mut node = *end;
        node.turn_up(column, card);
        best(search, &node.canonical(), depth - 1, budget)
    };
    bits(unknown).map(outcome).sum::<f64>() / f64::from(unknown.count_ones())
}

/// A decision node: the chance of winning by the best exit.
fn best(search: &mut ImperfectInfo, node: &Node, depth: usize, budget: &mut NodeBudget) -> f64 {
    if node.face_down() == 0 {
        return f64::from(search.finds_a_win(node, MAX_NODES as usize, budget));
    }
    let exits: ArrayVec<Exit, EXITS> = budget.part(MAX_NODES, 1.0, |budget| {
        search.exits(node, &[], WIDTH, budget).iter().take(EXITS).copied().collect()
    });
    let Some(first) = exits.first().map(|exit| exit.log_odds) else { return 0.0 };
    if depth == 0 {
        return sigmoid(first);
    }
    let close = exits.iter().filter(|exit| exit.log_odds >= first - MARGIN);
    close.map(|exit| mean(search, &exit.end, depth, budget)).fold(0.0, f64::max)
}
