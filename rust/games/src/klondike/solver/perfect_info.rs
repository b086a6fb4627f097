//! Klondike with every card known.

use std::cell::Cell;

use cardcore_search::puzzle::{Puzzle, Successor};

use super::node::{ALL, KINGS, Node, Stock, UNKNOWN, bit_of};
use super::relaxation::Relaxation;
use super::step::Step;
use crate::klondike::{COLUMNS, Klondike, State};
use crate::patience::MAX_FACE_DOWN;

/// Half of all deals are won in so many nodes, where the relaxation costs more than it saves. Of
/// those nodes it checks only the first.
const UNCHECKED_NODES: u64 = 60;

/// The puzzle of winning, pruned by the relaxation.
pub struct PerfectInfo {
    stock: Stock,
    relaxation: Relaxation,
    expanded: Cell<u64>,
}

impl PerfectInfo {
    pub fn of(game: &Klondike, state: &State) -> (Self, Node) {
        let mut columns = [[UNKNOWN; MAX_FACE_DOWN + 1]; COLUMNS];
        for (column, bits) in columns.iter_mut().enumerate() {
            bits.iter_mut()
                .zip(state.tableau.column(column))
                .for_each(|(bit, &card)| *bit = bit_of(card));
        }
        let root = Node::of(state, 0).canonical();
        let in_stock = state.talon.cards().iter();
        let relaxation =
            Relaxation::new(columns, &root, in_stock.map(|&card| 1 << bit_of(card)).sum());
        (Self { stock: Stock::of(game, state), relaxation, expanded: Cell::new(0) }, root)
    }

    /// Clearing a column can wait until a king could fill it, and has no other room.
    #[inline(always)]
    fn wants_a_space(&self, node: &Node) -> bool {
        node.spaces() == 0 && (node.bases | node.home | self.stock.within_reach(node)) & KINGS != 0
    }
}

impl Puzzle for PerfectInfo {
    type Node = Node;
    type Step = Step;

    const DEPTH_FIRST_PERCENT: u64 = 1500;
    const HAS_DETOURS: bool = false;
    const FIRST_DIVE: u64 = 400;

    #[inline(always)]
    fn key(&self, node: &Node) -> u128 {
        node.key(&self.stock)
    }

    #[inline(always)]
    fn path_cost(&self, node: &Node) -> u8 {
        3 - node.redeals
    }

    #[inline(always)]
    fn is_won(&self, node: &Node) -> bool {
        node.home == ALL
    }

    /// Each step is a stage.
    #[inline(always)]
    fn steps(&self, node: &Node, mut visit: impl FnMut(Successor<Step>)) {
        let expanded = self.expanded.replace(self.expanded.get() + 1);
        if !(1..UNCHECKED_NODES).contains(&expanded) && !self.relaxation.is_winnable(node.depths) {
            return;
        }
        let depth = |depth: u8| i32::from(depth) * (i32::from(depth) + 8);
        let base_score = 2 * node.home.count_ones() as i32 + 30 * i32::from(node.redeals)
            - node.depths.iter().copied().map(depth).sum::<i32>();
        node.steps(
            &self.stock,
            #[inline(always)]
            |step| {
                let lifted = node.column_of(step.card).map(|column| node.depths[column]);
                if lifted == Some(1)
                    && !step.to_home
                    && !self.wants_a_space(&node.with_home(step.home))
                {
                    return;
                }
                let gain =
                    lifted.map_or(3, |was| depth(was) - depth(was - 1)) + i32::from(step.to_home);
                let brought_back = (node.home & !step.home).count_ones() as i32;
                visit(Successor { step, score: base_score + gain - 2 * brought_back, advance: 1 });
            },
        );
    }

    #[inline(always)]
    fn after(&self, node: &Node, step: Step) -> Node {
        let mut node = node.after(&self.stock, step);
        if let Some(column) = node.bared() {
            node.turn_up(
                column,
                self.relaxation.columns[column][usize::from(node.depths[column]) - 1],
            );
        }
        node.canonical()
    }
}
