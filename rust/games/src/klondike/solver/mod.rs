//! Solving and playing Klondike.

mod expectimax;
mod features;
mod imperfect_info;
mod moves;
mod node;
mod outlook;
mod perfect_info;
mod relaxation;
mod step;

use std::sync::LazyLock;

use cardcore::game::Move;
use cardcore_search::puzzle::{Puzzle, Successor, Verdict};
use cardcore_search::{NodeBudget, puzzle};
use moves::MoveBuilder;
use perfect_info::PerfectInfo;
use step::Step;

use super::{COLUMNS, Klondike, State, to_foundation};
use crate::patience::TURN_MORE;
use crate::patience::network::Network;
use crate::patience::solver::{FutureLuck, Patience, Plan};

pub use features::SHAPE;
pub use imperfect_info::{Exit, ImperfectInfo};
pub use node::{ALL, Node, Stock, bit_of};

/// The most moves to the next new card. A longer line goes round the stock so often that it looks
/// like wandering.
const MAX_LINE: usize = 80;

/// The value network, which serves every draw and every limit on passes.
fn network() -> &'static Network {
    static NETWORK: LazyLock<Network> =
        LazyLock::new(|| Network::built_in(include_bytes!("weights.safetensors"), SHAPE));
    &NETWORK
}

fn as_seen(state: &State) -> Node {
    Node::of(state, state.talon.unseen())
}

/// The nodes of the positions in `avoid` that have the same talon as `state`. No other can recur.
fn earlier(state: &State, avoid: &[State], node: impl Fn(&State) -> Node) -> Vec<Node> {
    avoid
        .iter()
        .filter(|old| old.talon.cards() == state.talon.cards())
        .map(|old| node(old).canonical())
        .collect()
}

impl Patience for Klondike {
    const CAN_GO_BACK: bool = true;

    fn nodes_per_simulation(&self) -> u64 {
        2
    }

    fn unseen(&self, state: &State) -> usize {
        if self.open { 0 } else { state.tableau.all_face_down() + state.talon.unseen() }
    }

    fn solve(
        &self,
        state: &State,
        _future: Option<FutureLuck>,
        avoid: &[State],
        budget: &mut NodeBudget,
    ) -> Verdict<Move> {
        let (perfect, root) = PerfectInfo::of(self, state);
        let avoid = earlier(state, avoid, |old| Node::of(old, 0));
        puzzle::solve(&perfect, &perfect, &root, &avoid, budget)
            .map(|steps| MoveBuilder::new(self, state, &steps).finish())
    }

    fn explore(&self, state: &State, avoid: &[State], budget: &mut NodeBudget) -> Option<Plan> {
        let root = as_seen(state).canonical();
        let avoid = earlier(state, avoid, as_seen);
        if self.passes.is_none() && root.unseen > 0 && root.drawn.is_multiple_of(self.draw) {
            // Looking through the stock costs nothing.
            return Some(Plan {
                moves: vec![self.safe_move(state).unwrap_or(TURN_MORE)],
                value: 0.0,
            });
        }
        let mut search = ImperfectInfo::new(Stock::of(self, state), network());
        let moves = |steps: &[Step]| MoveBuilder::new(self, state, steps).moves;
        let is_short = |steps: &[Step]| moves(steps).len() <= MAX_LINE;
        let best = expectimax::best_line(&mut search, &root, &avoid, is_short, budget)?;
        Some(Plan { moves: moves(&best.steps), value: best.chance })
    }

    fn progress(&self, state: &State, avoid: &[State], budget: &mut NodeBudget) -> Verdict<Move> {
        let from = as_seen(state);
        let progress = AnyProgress { stock: Stock::of(self, state), from };
        let root = from.canonical();
        let avoid = earlier(state, avoid, as_seen);
        puzzle::solve(&progress, &progress, &root, &avoid, budget).map(|steps| {
            let end = steps.iter().fold(root, |node, &step| progress.after(&node, step));
            let builder = MoveBuilder::new(self, state, &steps);
            if progress.shows_more(&end) {
                builder.moves
            } else {
                builder.shuttled_to(end.fullest_home())
            }
        })
    }

    /// With draw 3, a card that leaves the waste changes what later passes reach.
    fn safe_move(&self, state: &State) -> Option<Move> {
        let node = Node::of(state, 0);
        let waste = state.talon.waste().last().copied().filter(|_| self.draw == 1);
        let mut tops = (0..COLUMNS).filter_map(|column| state.tableau.top(column)).chain(waste);
        tops.find(|&card| (node.wanted() & node.unneeded()) >> bit_of(card) & 1 != 0)
            .map(to_foundation)
    }
}

/// The puzzle of making any progress: showing a new card, or having more on the foundations.
struct AnyProgress {
    stock: Stock,
    from: Node,
}

impl AnyProgress {
    fn shows_more(&self, node: &Node) -> bool {
        node.bared().is_some() || node.unseen < self.from.unseen
    }
}

impl Puzzle for AnyProgress {
    type Node = Node;
    type Step = Step;

    fn key(&self, node: &Node) -> u128 {
        node.key(&self.stock)
    }

    fn path_cost(&self, node: &Node) -> u8 {
        3 - node.redeals
    }

    fn is_won(&self, node: &Node) -> bool {
        self.shows_more(node) || node.fullest_home().count_ones() > self.from.home.count_ones()
    }

    fn steps(&self, node: &Node, mut visit: impl FnMut(Successor<Step>)) {
        node.steps(&self.stock, |step| {
            let score = if step.to_home { 10 } else { 0 } - 20 * i32::from(node.steps_made);
            visit(Successor { step, score, advance: 0 });
        });
    }

    fn after(&self, node: &Node, step: Step) -> Node {
        node.after(&self.stock, step).canonical()
    }
}
