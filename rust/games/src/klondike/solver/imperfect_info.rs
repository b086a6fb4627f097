//! Klondike as its player sees it: a breadth-first search of the steps that show nothing new. The
//! network judges each *exit*, a step that turns up a card or draws new ones.

use cardcore::cpu::Vectors;
use cardcore_model::network::sparse::Hidden;
use cardcore_search::NodeBudget;

use super::features::describe;
use super::node::{ALL, Node, Stock, UNKNOWN};
use super::step::Step;
use crate::patience::key_map::{KeyMap, mix};
use crate::patience::network::{Inputs, Network};

/// What judging an exit costs, in nodes.
const JUDGING_NODES: u64 = 4;

/// In `seen`, stands for a node that is not expanded.
const CLOSED: u32 = u32::MAX;

/// A way to the next new card.
#[derive(Clone, Copy)]
pub struct Exit {
    /// The node before the card is known. If no column is bared, the next cards are drawn.
    pub end: Node,
    /// The log-odds of winning from there.
    pub log_odds: f32,
    from: u32,
    step: Step,
}

#[derive(Clone, Copy)]
struct Entry {
    node: Node,
    /// The entry and the step that first led here.
    via: Option<(u32, Step)>,
    /// The bases that could already leave one step earlier, for a column and for home. It is better
    /// to see the card first and take that step afterwards, so they make no exits here.
    offered: [u64; 2],
}

/// A searcher for one order of the stock. It keeps its memory from one search to the next.
pub struct ImperfectInfo<'a> {
    /// The stock at the root.
    pub stock: Stock,
    network: &'a Network,
    entries: Vec<Entry>,
    seen: KeyMap<u32>,
    steps: Vec<Step>,
    exits: Vec<Exit>,
    inputs: Inputs,
    hidden: Hidden,
}

impl<'a> ImperfectInfo<'a> {
    /// A searcher that judges exits by `network`.
    pub fn new(stock: Stock, network: &'a Network) -> Self {
        Self {
            stock,
            network,
            entries: Vec::new(),
            seen: KeyMap::default(),
            steps: Vec::new(),
            exits: Vec::new(),
            inputs: Inputs::default(),
            hidden: Hidden::BLANK,
        }
    }

    /// The exits of the `width` nodes that are nearest to `root`, best first. While there is none,
    /// the search goes on for as long as the budget does.
    pub fn exits(
        &mut self,
        root: &Node,
        avoid: &[Node],
        width: usize,
        budget: &mut NodeBudget,
    ) -> &[Exit] {
        self.start(root, avoid);
        let mut next = 0;
        while next < self.entries.len() && (next < width || self.exits.is_empty()) && budget.spend()
        {
            let judged = self.exits.len();
            budget.cpu.run_vectorized(
                #[inline(always)]
                |vectors| self.expand(next as u32, vectors),
            );
            budget.spend_many(JUDGING_NODES * (self.exits.len() - judged) as u64);
            next += 1;
        }
        self.exits.sort_by(|one, other| other.log_odds.total_cmp(&one.log_odds));
        &self.exits
    }

    /// Whether a depth-first search of `width` nodes wins from a node with nothing hidden.
    pub fn finds_a_win(&mut self, root: &Node, width: usize, budget: &mut NodeBudget) -> bool {
        self.start(root, &[]);
        for _ in 0..width {
            let Some(Entry { node, .. }) = self.entries.pop() else { break };
            if node.home == ALL {
                return true;
            }
            budget.spend();
            self.list_steps(&node);
            for &step in self.steps.iter().rev() {
                let node = node.after(&self.stock, step).canonical();
                if self.seen.insert(self.key(&node), CLOSED).is_none() {
                    self.entries.push(Entry { node, via: None, offered: [0; 2] });
                }
            }
        }
        false
    }

    /// The steps of an exit of the last search.
    pub(super) fn line(&self, exit: &Exit) -> Vec<Step> {
        let earlier = |&(from, _): &(u32, Step)| self.entries[from as usize].via;
        let backwards = std::iter::successors(Some((exit.from, exit.step)), earlier);
        let mut steps: Vec<Step> = backwards.map(|(_, step)| step).collect();
        steps.reverse();
        steps
    }

    /// What the network sees of an exit's end.
    #[inline(always)]
    pub fn inputs(&mut self, end: &Node) -> &Inputs {
        describe(end, &self.stock, &mut self.inputs);
        &self.inputs
    }

    fn start(&mut self, root: &Node, avoid: &[Node]) {
        self.entries.clear();
        self.seen.clear();
        self.exits.clear();
        for node in avoid.iter().chain([root]) {
            self.seen.insert(self.key(node), CLOSED);
        }
        self.entries.push(Entry { node: *root, via: None, offered: [0; 2] });
    }

    #[inline(always)]
    fn key(&self, node: &Node) -> u64 {
        let key = node.key(&self.stock);
        mix(mix((key >> 64) as u64 | u64::from(node.redeals) << 56) ^ key as u64)
    }

    #[inline(always)]
    fn list_steps(&mut self, node: &Node) {
        self.steps.clear();
        node.steps(&self.stock, |step| self.steps.push(step));
    }

    #[inline(always)]
    fn expand(&mut self, from: u32, vectors: Vectors) {
        let Entry { node, offered, .. } = self.entries[from as usize];
        self.list_steps(&node);
        let bares = |step: &Step| node.column_of(step.card).is_some_and(|it| node.depths[it] > 1);
        let mut offers = [0; 2];
        for step in self.steps.iter().filter(|step| bares(step)) {
            offers[usize::from(step.to_home)] |= 1 << step.card;
        }
        for index in 0..self.steps.len() {
            let step = self.steps[index];
            if offered[usize::from(step.to_home)] >> step.card & 1 != 0 {
                continue;
            }
            let draws = step.card == UNKNOWN;
            let end = if draws { node } else { node.after(&self.stock, step).canonical() };
            let key = self.key(&end);
            let old = self.seen.get(&key).filter(|_| !draws);
            if let Some(&old) = old {
                if let Some(entry) = self.entries.get_mut(old as usize) {
                    entry.offered = [0, 1].map(|way| entry.offered[way] | offers[way]);
                }
            } else if draws || bares(&step) {
                self.seen.entry(key).or_insert(CLOSED);
                self.inputs(&end);
                let log_odds = self.network.log_odds(&self.inputs, &mut self.hidden, vectors);
                self.exits.push(Exit { end, log_odds, from, step });
            } else {
                self.seen.insert(key, self.entries.len() as u32);
                self.entries.push(Entry { node: end, via: Some((from, step)), offered: offers });
            }
        }
    }
}
