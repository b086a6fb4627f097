//! Best-first search of the moves that show nothing new, for the ways to the next new card.
//!
//! A cheap count of disorder guides it, and the network judges the tidiest *exits*: positions in
//! which a card is about to be turned up, or a row dealt. Two open lists take turns. One prizes
//! spaces, which tidying needs. The other spends them, as digging and dealing do.
//!
//! Röger and Helmert, "The More, the Merrier: Combining Heuristic Estimators for Satisficing
//! Planning", 2010.

use cardcore::cards::Ones;
use cardcore::cpu::Vectors;
use cardcore::game::Move;
use cardcore_model::network::sparse::Hidden;
use cardcore_search::NodeBudget;

use super::bucket_queue::BucketQueue;
use super::features::{Context, describe};
use super::piles::{Pile, Piles, Run, Tops};
use super::ranking::{
    DEALS, LastMove, Merit, OPEN_LISTS, OPEN_LISTS_FOR_WINNING, Ranking, TURNS, effort_of_splitting,
};
use crate::patience::key_map::KeyMap;
use crate::patience::network::{Inputs, Network};
use crate::patience::{TURN_MORE, card_of};
use crate::spider::{COLUMNS, RUN, Shift, Spider, State};

/// A rank this far below the root's tidiness counts as the lowest.
const RANKS_BELOW_ROOT: i32 = 2400;

/// The log-odds that a move costs, so that none is made for nothing.
const LOG_ODDS_PER_MOVE: f32 = 0.003;
/// The log-odds by which a deal must beat turning up a card.
const DEALING_MARGIN: f32 = 0.15;

/// A deal cannot be taken back, so a search that can turn up no card is this many times wider.
const DEALING_FACTOR: usize = 3;

/// What judging an exit costs, in nodes.
const JUDGING_NODES: u64 = 2;

/// The most moves in a row that finish no suit.
const MAX_IDLE: u8 = 48;

#[derive(Clone, Copy)]
struct Node {
    tops: Tops,
    /// The move that led here. The root's means nothing.
    step: Step,
    merit: Merit,
    moves: u16,
    /// The moves since a suit was finished.
    idle: u8,
}

/// From the node `parent`, the cards of a column's top run from rank `high` down go to another.
#[derive(Clone, Copy, Default)]
struct Step {
    parent: u32,
    from: u8,
    to: u8,
    high: u8,
    effort: u8,
}

/// A way to the next new card, or to the win.
#[derive(Clone, Copy)]
pub struct Exit {
    node: u32,
    /// The log-odds of winning from there. They are infinite for a win.
    pub log_odds: f32,
    /// The log-odds, leaning towards few moves and a late deal.
    pub score: f32,
    /// The column that is bared, if one is.
    pub bared: Option<u8>,
    /// The number of empty columns.
    pub spaces: u8,
}

/// A searcher. It keeps its memory from one search to the next.
pub struct Search<'a> {
    game: &'a Spider,
    network: &'a Network,
    memory: Memory,
}

#[derive(Default)]
struct Memory {
    context: Context,
    piles: Piles,
    nodes: Vec<Node>,
    seen: KeyMap<()>,
    /// Each move that was generated, until it is taken.
    steps: Vec<Option<Step>>,
    /// Indices in `steps`.
    open: [BucketQueue; 2],
    /// The rank that has priority 0 in the open lists.
    lowest: i32,
    /// For each column, the steps that bare it: a rank, and an index in `steps`.
    turns: [Vec<(i32, u32)>; COLUMNS],
    /// The nodes that can be dealt on: a rank, and an index in `nodes`.
    deals: Vec<(i32, u32)>,
    exits: Vec<Exit>,
    inputs: Inputs,
}

impl<'a> Search<'a> {
    /// A searcher that judges exits by `network`.
    pub fn new(game: &'a Spider, network: &'a Network) -> Self {
        Self { game, network, memory: Memory::default() }
    }

    /// The exits that are found within `width` positions, by falling score. While there is none, the
    /// search goes on for as long as the budget does.
    pub fn exits(
        &mut self,
        state: &State,
        avoid: &[State],
        width: usize,
        budget: &mut NodeBudget,
    ) -> &[Exit] {
        self.memory.start(self.game, state, avoid);
        budget.cpu.run_vectorized(
            #[inline(always)]
            |vectors| self.search(state, width, budget, vectors),
        );
        &self.memory.exits
    }

    #[inline(always)]
    fn search(&mut self, state: &State, width: usize, budget: &mut NodeBudget, vectors: Vectors) {
        let memory = &mut self.memory;
        let is_all_known = state.stock().is_empty() && state.tableau.all_face_down() == 0;
        let rankings = if is_all_known { OPEN_LISTS_FOR_WINNING } else { OPEN_LISTS };
        loop {
            let newest = memory.nodes.len() as u32 - 1;
            if is_all_known && memory.nodes[newest as usize].merit.spaces == COLUMNS as i32 {
                let log_odds = f32::INFINITY;
                let spaces = COLUMNS as u8;
                let win = Exit { node: newest, log_odds, score: log_odds, bared: None, spaces };
                return memory.exits.push(win);
            }
            memory.expand(self.game, newest, rankings);
            let enough = match memory.turns.iter().any(|turns| !turns.is_empty()) {
                true => width,
                false if memory.deals.is_empty() => usize::MAX,
                false => DEALING_FACTOR * width,
            };
            if memory.nodes.len() >= enough || !budget.spend() || !memory.add_best_open_node() {
                break;
            }
        }
        memory.judge_exits(self.network, 1 + width.isqrt(), vectors);
        budget.spend_many(JUDGING_NODES * memory.exits.len() as u64);
    }

    /// The moves of an exit of the last search.
    pub fn moves(&self, exit: Exit) -> Vec<Move> {
        let Memory { context, piles, nodes, .. } = &self.memory;
        let mut moves = Vec::new();
        if exit.bared.is_none() && context.deals > 0 {
            moves.push(TURN_MORE);
        }
        let mut node = &nodes[exit.node as usize];
        while node.moves > 0 {
            let Step { parent, from, to, high, .. } = node.step;
            node = &nodes[parent as usize];
            let suit = piles[node.tops[usize::from(from)]].run.suit;
            moves.push(Shift { card: card_of(suit.into(), high), from, to }.to_move());
        }
        moves.reverse();
        moves
    }

    /// The same, without the moves in columns that turning up the card does not touch. Those are
    /// better chosen once the card is known.
    pub fn needed_moves(&self, exit: Exit) -> Vec<Move> {
        let mut moves = self.moves(exit);
        if exit.bared.is_some() {
            let mut touched = 0u16;
            moves.reverse();
            moves.retain(|&mv| {
                let Shift { from, to, .. } = Shift::of(mv);
                let columns = 1 << from | 1 << to;
                let is_needed = touched == 0 || touched & columns != 0;
                touched |= if is_needed { columns } else { 0 };
                is_needed
            });
            moves.reverse();
        }
        moves
    }

    /// What the network sees of an exit of the last search.
    pub fn inputs(&mut self, exit: Exit) -> &Inputs {
        self.memory.describe(exit.node)
    }
}

impl Memory {
    fn start(&mut self, game: &Spider, state: &State, avoid: &[State]) {
        self.context = Context::of(game, state);
        self.piles.clear();
        self.nodes.clear();
        self.seen.clear();
        self.steps.clear();
        self.open.iter_mut().for_each(BucketQueue::clear);
        self.turns.iter_mut().for_each(Vec::clear);
        self.deals.clear();
        self.exits.clear();
        let mut tops = Tops::default();
        for state in avoid.iter().chain([state]) {
            tops = self.piles.add_columns(&state.tableau);
            self.seen.insert(self.piles.key(&tops), ());
        }
        let merit = self.merit(&tops, 0);
        self.nodes.push(Node { tops, step: Step::default(), merit, moves: 0, idle: 0 });
        self.lowest = merit.tidiness - RANKS_BELOW_ROOT;
    }

    #[inline(always)]
    fn merit(&self, tops: &Tops, effort: i32) -> Merit {
        let columns = tops.iter().map(|&id| &self.piles[id]);
        Merit {
            tidiness: columns.clone().map(Pile::tidiness).sum(),
            spaces: columns.filter(|pile| pile.is_space()).count() as i32,
            effort,
        }
    }

    #[inline(always)]
    fn describe(&mut self, node: u32) -> &Inputs {
        describe(&self.piles, &self.nodes[node as usize].tops, &self.context, &mut self.inputs);
        &self.inputs
    }

    /// Adds the best new position of the list whose turn it is. False if none is left.
    #[inline(always)]
    fn add_best_open_node(&mut self) -> bool {
        let list = (self.nodes.len() + 1) % 2;
        while let Some(step) = self.open[list].pop() {
            if self.take(step) {
                return true;
            }
        }
        false
    }

    /// Adds the position that a step leads to, and says whether it is new.
    #[inline(always)]
    fn take(&mut self, step: u32) -> bool {
        let Some(step) = self.steps[step as usize].take() else { return false };
        let Node { mut tops, merit, moves, idle, .. } = self.nodes[step.parent as usize];
        let from = usize::from(step.from);
        let to = usize::from(step.to);
        let run = Run { high: step.high, ..self.piles[tops[from]].run };
        let idle = if self.piles[tops[to]].is_finished_by(run) { 0 } else { idle + 1 };
        tops[from] = self.piles.lift(tops[from], step.high);
        tops[to] = self.piles.put(tops[to], run);
        let is_new = self.seen.insert(self.piles.key(&tops), ()).is_none();
        if is_new {
            let merit = self.merit(&tops, merit.effort + i32::from(step.effort));
            self.nodes.push(Node { tops, step, merit, moves: moves + 1, idle });
        }
        is_new
    }

    /// Lists a node's moves, each by the rank of the position that it leads to.
    #[inline(always)]
    fn expand(&mut self, game: &Spider, parent: u32, rankings: [Ranking; 2]) {
        let node = self.nodes[parent as usize];
        let columns = node.tops.map(|id| self.piles[id]);
        let merit = node.merit;
        if self.context.deals > 0 && (merit.spaces == 0 || game.relaxed) {
            self.deals.push((merit.rank(DEALS), parent));
        }
        if node.idle == MAX_IDLE {
            return;
        }
        let last = self.last_move(&node);
        let cards: usize = columns.iter().map(|pile| usize::from(pile.cards)).sum();
        let may_finish = !game.strands_the_stock(cards.saturating_sub(RUN), self.context.deals);
        // Sets of columns and of ranks, as bits. Spaces are alike, so one stands for all.
        let space = columns.iter().position(Pile::is_space).map_or(0, |column| 1 << column);
        let mut ending_in = [0u64; RUN + 1];
        let mut carried = if space == 0 { 0 } else { u64::MAX };
        let with_runs = || columns.iter().enumerate().filter(|(_, pile)| pile.runs > 0);
        for (column, pile) in with_runs() {
            ending_in[usize::from(pile.run.low)] |= 1 << column;
            carried |= 1 << pile.run.low >> 1;
        }
        for (from, source) in with_runs() {
            let mut heads = carried & ((2 << source.run.high) - (1 << source.run.low));
            if node.idle > 0 && last.to == from {
                // The cards that have just moved could have gone there at once.
                heads &= !(1 << node.step.high);
            }
            for high in Ones(heads) {
                let run = Run { high: high as u8, ..source.run };
                let is_whole = run.high == source.run.high;
                let left = if is_whole { self.piles[source.below] } else { *source };
                let lifted = merit.with(source, &left);
                for to in Ones(ending_in[high + 1] | if left.is_space() { 0 } else { space }) {
                    let target = &columns[to];
                    let mut bared = left.is_bared().then_some(from);
                    let merit = if !target.links(run) {
                        lifted.with(target, &target.under(run))
                    } else if !target.is_finished_by(run) {
                        lifted
                    } else if may_finish {
                        let rest = &self.piles[target.below];
                        bared = bared.or(rest.is_bared().then_some(to));
                        lifted.with(target, rest)
                    } else {
                        continue;
                    };
                    let splitting =
                        if is_whole { 0 } else { effort_of_splitting(target.links(run)) };
                    let effort = last.effort_of(from, to) + splitting;
                    let step =
                        Step { parent, from: from as u8, to: to as u8, high: run.high, effort };
                    self.list(step, merit, bared, rankings);
                }
            }
        }
    }

    #[inline(always)]
    fn last_move(&self, node: &Node) -> LastMove {
        if node.moves == 0 {
            return LastMove::NONE;
        }
        let gained = node.merit.gains_on(self.nodes[node.step.parent as usize].merit);
        LastMove { from: node.step.from.into(), to: node.step.to.into(), gained }
    }

    #[inline(always)]
    fn list(&mut self, step: Step, merit: Merit, bared: Option<usize>, rankings: [Ranking; 2]) {
        let merit = Merit { effort: merit.effort + i32::from(step.effort), ..merit };
        let index = self.steps.len() as u32;
        self.steps.push(Some(step));
        if let Some(column) = bared {
            return self.turns[column].push((merit.rank(TURNS), index));
        }
        for (open, ranking) in self.open.iter_mut().zip(rankings) {
            open.push((merit.rank(ranking) - self.lowest).max(0) as usize / 4, index);
        }
    }

    /// Judges the `count` ways to bare each column that rank highest, and some of the deals.
    #[inline(always)]
    fn judge_exits(&mut self, network: &Network, count: usize, vectors: Vectors) {
        let mut chosen = Vec::with_capacity(16 * count);
        for column in 0..COLUMNS {
            let mut turns = std::mem::take(&mut self.turns[column]);
            for &(_, step) in best_of(&mut turns, count) {
                if self.take(step) {
                    chosen.push(self.nodes.len() as u32 - 1);
                }
            }
            self.turns[column] = turns;
        }
        let count = if chosen.is_empty() { 16 * count } else { count };
        chosen.extend(best_of(&mut self.deals, count).iter().map(|&(_, node)| node));
        let mut hidden = Hidden::BLANK;
        for node in chosen {
            let log_odds = network.log_odds(self.describe(node), &mut hidden, vectors);
            self.add_exit(node, log_odds);
        }
        self.exits.sort_by(|one, other| other.score.total_cmp(&one.score));
    }

    #[inline(always)]
    fn add_exit(&mut self, node: u32, log_odds: f32) {
        let Node { tops, merit, moves, .. } = self.nodes[node as usize];
        let bared = tops.iter().position(|&id| self.piles[id].is_bared()).map(|it| it as u8);
        let margin = if bared.is_none() { DEALING_MARGIN } else { 0.0 };
        let score = log_odds - LOG_ODDS_PER_MOVE * f32::from(moves) - margin;
        self.exits.push(Exit { node, log_odds, score, bared, spaces: merit.spaces as u8 });
    }
}

/// The `count` entries of highest rank, in order. Ties go to the oldest.
fn best_of(entries: &mut [(i32, u32)], count: usize) -> &[(i32, u32)] {
    let order = |&(rank, index): &(i32, u32)| (-rank, index);
    if count < entries.len() {
        entries.select_nth_unstable_by_key(count, order);
    }
    let count = count.min(entries.len());
    entries[..count].sort_unstable_by_key(order);
    &entries[..count]
}
