//! Single-agent search, for the patiences. Beam searches of growing width look for a win. They take
//! turns with one exhaustive depth-first search, which alone may prove a loss.

mod beam;
mod depth_first;
mod visited;

use std::collections::HashMap;

use cardcore::cpu::Cpu;
use depth_first::DepthFirst;
use visited::Visited;

use crate::NodeBudget;

pub use beam::Beam;

/// A one-player game with no hidden cards, reduced to the choices that matter.
///
/// ```
/// # use cardcore_search::NodeBudget;
/// # use cardcore_search::puzzle::{Puzzle, Successor, Verdict, solve};
/// /// Take three or five cards at a time, until none is left.
/// struct Pile;
///
/// impl Puzzle for Pile {
///     type Node = u8;
///     type Step = u8;
///
///     fn key(&self, &left: &u8) -> u128 {
///         left.into()
///     }
///     fn is_won(&self, &left: &u8) -> bool {
///         left == 0
///     }
///     fn steps(&self, &left: &u8, mut visit: impl FnMut(Successor<u8>)) {
///         for step in [3, 5].into_iter().filter(|&step| step <= left) {
///             visit(Successor { step, score: step.into(), advance: 1 });
///         }
///     }
///     fn after(&self, &left: &u8, step: u8) -> u8 {
///         left - step
///     }
/// }
///
/// let mut stop = || false;
/// let mut budget = NodeBudget::new(1000, None, &mut stop);
/// assert_eq!(solve(&Pile, &Pile, &9, &[], &mut budget), Verdict::Won(vec![3, 3, 3]));
/// assert_eq!(solve(&Pile, &Pile, &7, &[], &mut budget), Verdict::Lost);
/// ```
pub trait Puzzle {
    /// A position.
    type Node: Copy;
    /// A choice, which may stand for several of the game's moves.
    type Step: Copy;

    /// The nodes that depth-first search gets, as a percentage of those of each beam search.
    const DEPTH_FIRST_PERCENT: u64 = 100;

    /// The nodes that it gets before any beam search, for a puzzle that is often won at first try.
    const FIRST_DIVE: u64 = 0;

    /// Whether a winning line may have steps that could be left out.
    const HAS_DETOURS: bool = true;

    /// The transposition key, which must leave out the `path_cost`. Its top byte must be 0.
    fn key(&self, node: &Self::Node) -> u128;

    /// What has been used up on the way here, such as redeals. Of two nodes with one key, the
    /// cheaper dominates: it can do all that the other can.
    fn path_cost(&self, _node: &Self::Node) -> u8 {
        0
    }

    /// Whether the node is a goal.
    fn is_won(&self, node: &Self::Node) -> bool;

    /// Visits the node's steps. It may prune, provided that a winnable node keeps a winning step.
    fn steps(&self, node: &Self::Node, successor: impl FnMut(Successor<Self::Step>));

    /// The node that a step leads to.
    fn after(&self, node: &Self::Node, step: Self::Step) -> Self::Node;
}

/// A step, with a heuristic score for the node that it leads to.
#[derive(Clone, Copy)]
pub struct Successor<S> {
    /// What to pass to [`Puzzle::after`].
    pub step: S,
    /// Higher scores are searched first.
    pub score: i32,
    /// How many stages it moves on. A *stage* is a layer of the beam: only its nodes compete.
    pub advance: u8,
}

/// What a search proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict<S> {
    /// These steps win.
    Won(Vec<S>),
    /// No steps win.
    Lost,
    /// The search was cut short, or pruned too much to say.
    Unknown,
}

impl<S> Verdict<S> {
    /// Translates a winning line, such as from steps to moves.
    pub fn map<T>(self, translate: impl FnOnce(Vec<S>) -> Vec<T>) -> Verdict<T> {
        match self {
            Self::Won(steps) => Verdict::Won(translate(steps)),
            Self::Lost => Verdict::Lost,
            Self::Unknown => Verdict::Unknown,
        }
    }

    /// The winning line, if there is one.
    pub fn line(self) -> Option<Vec<S>> {
        if let Self::Won(steps) = self { Some(steps) } else { None }
    }
}

/// Alternates beam searches of `approximate` with a depth-first search of `puzzle`. The first may
/// give different nodes one key; the second must not. No line enters a node in `avoid`.
pub fn solve<P: Puzzle>(
    approximate: &P,
    puzzle: &P,
    root: &P::Node,
    avoid: &[P::Node],
    budget: &mut NodeBudget,
) -> Verdict<P::Step> {
    let mut depth_first = DepthFirst::new(puzzle, root, avoid, budget.cpu);
    let mut verdict = budget.part(P::FIRST_DIVE, 1.0, |budget| depth_first.resume(budget));
    let mut width = 8;
    let mut round = 0;
    while matches!(verdict, Verdict::Unknown) && !budget.is_spent() {
        let before = budget.spent();
        let mut beam = Beam::new(approximate, root, avoid, round, budget.cpu);
        verdict = beam.run(width, budget);
        let was_full = beam.is_full();
        drop(beam);
        if !matches!(verdict, Verdict::Won(_)) {
            let share = (budget.spent() - before + 100) * P::DEPTH_FIRST_PERCENT / 100;
            // A wider beam would find nothing more, so the depth-first search gets all the rest.
            let share = if matches!(verdict, Verdict::Lost) { u64::MAX } else { share };
            verdict = budget.part(share, 1.0, |budget| depth_first.resume(budget));
        }
        width = if was_full { width / 2 + 1 } else { (width * 3 / 2).min(1 << 24) };
        round += 1;
    }
    if P::HAS_DETOURS {
        verdict.map(|steps| shortened(puzzle, root, &steps, budget.cpu))
    } else {
        verdict
    }
}

/// Never inlined, so that a puzzle's steps, which are most of its code, are compiled once.
#[inline(never)]
fn add_successors<P: Puzzle>(
    puzzle: &P,
    node: &P::Node,
    cpu: Cpu,
    successors: &mut Vec<Successor<P::Step>>,
) {
    cpu.run(
        #[inline(always)]
        || puzzle.steps(node, |successor| successors.push(successor)),
    );
}

/// Shortens a winning line: from each node, it takes the step that rejoins the line furthest on.
fn shortened<P: Puzzle>(puzzle: &P, root: &P::Node, steps: &[P::Step], cpu: Cpu) -> Vec<P::Step> {
    let name = |node: &P::Node| (puzzle.key(node), puzzle.path_cost(node));
    let mut node = *root;
    let mut places = HashMap::new();
    for (place, &step) in steps.iter().enumerate() {
        node = puzzle.after(&node, step);
        places.insert(name(&node), place);
    }
    let mut node = *root;
    let mut short = Vec::new();
    while !puzzle.is_won(&node) {
        let mut furthest = None;
        let mut successors = Vec::new();
        add_successors(puzzle, &node, cpu, &mut successors);
        for Successor { step, .. } in successors {
            let place = places.get(&name(&puzzle.after(&node, step))).copied();
            if place > furthest.map(|(place, _)| place) {
                furthest = place.map(|place| (place, step));
            }
        }
        let Some((_, step)) = furthest.filter(|_| short.len() < steps.len()) else {
            return steps.to_vec();
        };
        node = puzzle.after(&node, step);
        short.push(step);
    }
    short
}
