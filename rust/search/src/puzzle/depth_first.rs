//! Exhaustive depth-first search, which can be paused and resumed.

use cardcore::cpu::Cpu;
use cardcore::sort::insertion_sort;

use super::{Puzzle, Successor, Verdict, Visited, add_successors};
use crate::NodeBudget;

/// A longer line is abandoned, and after that no loss can be proved.
const MAX_DEPTH: usize = 20_000;

struct Frame<P: Puzzle> {
    node: P::Node,
    step: Option<P::Step>,
    /// Its untried steps are `successors` from this index on, the best last.
    first_successor: usize,
}

pub struct DepthFirst<'a, P: Puzzle> {
    puzzle: &'a P,
    avoid: &'a [P::Node],
    path: Vec<Frame<P>>,
    successors: Vec<Successor<P::Step>>,
    visited: Visited,
    is_complete: bool,
    cpu: Cpu,
}

impl<'a, P: Puzzle> DepthFirst<'a, P> {
    pub fn new(puzzle: &'a P, root: &P::Node, avoid: &'a [P::Node], cpu: Cpu) -> Self {
        let mut search = Self {
            puzzle,
            avoid,
            path: Vec::with_capacity(64),
            successors: Vec::with_capacity(256),
            visited: Visited::new(),
            is_complete: true,
            cpu,
        };
        search.enter(*root, None);
        search.forget_all_but_the_path();
        search
    }

    /// Searches on until there is a verdict or the budget runs out.
    pub fn resume(&mut self, budget: &mut NodeBudget) -> Verdict<P::Step> {
        budget.cpu.run(
            #[inline(always)]
            || self.search(budget),
        )
    }

    #[inline(always)]
    fn search(&mut self, budget: &mut NodeBudget) -> Verdict<P::Step> {
        while let Some(frame) = self.path.last() {
            if self.puzzle.is_won(&frame.node) {
                return Verdict::Won(self.path.iter().filter_map(|frame| frame.step).collect());
            }
            let Some(&Successor { step, .. }) = self.successors[frame.first_successor..].last()
            else {
                self.path.pop();
                continue;
            };
            let node = self.puzzle.after(&frame.node, step);
            if self.path.len() == MAX_DEPTH {
                self.is_complete = false;
            }
            if !budget.spend() {
                return Verdict::Unknown;
            }
            self.successors.pop();
            if self.path.len() < MAX_DEPTH && self.visited.insert(self.puzzle, &node) {
                self.enter(node, Some(step));
                if self.visited.is_full() {
                    self.forget_all_but_the_path();
                }
            }
        }
        if self.is_complete { Verdict::Lost } else { Verdict::Unknown }
    }

    #[inline(always)]
    fn enter(&mut self, node: P::Node, step: Option<P::Step>) {
        let first_successor = self.successors.len();
        add_successors(self.puzzle, &node, self.cpu, &mut self.successors);
        if self.visited.is_large() {
            for successor in &self.successors[first_successor..] {
                self.visited.prefetch(self.puzzle.key(&self.puzzle.after(&node, successor.step)));
            }
        }
        insertion_sort(&mut self.successors[first_successor..], |successor| successor.score);
        self.path.push(Frame { node, step, first_successor });
    }

    /// Empties the visited set, which only costs repeated work. The path stays in it, or the search
    /// could cycle for ever.
    fn forget_all_but_the_path(&mut self) {
        self.visited.clear();
        for node in self.path.iter().map(|frame| &frame.node).chain(self.avoid) {
            self.visited.insert(self.puzzle, node);
        }
    }
}
