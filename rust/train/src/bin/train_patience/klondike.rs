//! Klondike's self-play.

use cardcore::cards::Rng;
use cardcore_games::klondike::solver::{ImperfectInfo, Node, Stock, bit_of};
use cardcore_games::klondike::{Klondike, Scoring};
use cardcore_games::patience_network::Network;
use cardcore_search::NodeBudget;

use crate::episode::{Choice, Episode, shuffled};

/// The nodes that are searched between one new card and the next, and the most while there is no exit.
const WIDTH: usize = 80;
const MAX_WIDTH: u64 = 3000;
/// The most nodes in the search for the win.
const WINNING_WIDTH: usize = 1000;

/// Plays a deal, always by the exit that the network likes best.
pub fn play(
    draw: u8,
    passes: Option<u8>,
    network: &Network,
    rng: &mut Rng,
    budget: &mut NodeBudget,
) -> Episode {
    let game = Klondike { draw, passes, scoring: Scoring::Cards, open: false };
    let state = shuffled(&game, rng);
    let stock = Stock::of(&game, &state);
    let mut search = ImperfectInfo::new(stock, network);
    // With no limit on passes, a player looks through the stock first.
    let mut node = Node::of(&state, if passes.is_some() { state.talon.unseen() } else { 0 });
    let mut episode = Episode::default();
    while node.face_down() > 0 || node.unseen > 0 {
        let best = |budget: &mut NodeBudget| {
            search.exits(&node.canonical(), &[], WIDTH, budget).first().copied()
        };
        let Some(exit) = budget.part(MAX_WIDTH, 1.0, best) else { break };
        let inputs = search.inputs(&exit.end).clone();
        episode.choices.push(Choice { inputs, log_odds: exit.log_odds, rival: None });
        node = exit.end;
        match node.bared() {
            Some(column) => {
                let card = state.tableau.column(column)[usize::from(node.depths[column]) - 1];
                node.turn_up(column, bit_of(card));
            }
            None => node = node.after_drawing(&stock),
        }
    }
    episode.is_won = node.face_down() == 0
        && node.unseen == 0
        && search.finds_a_win(&node.canonical(), WINNING_WIDTH, budget);
    // With few passes, wins are too rare to learn from, so a near one counts a little.
    if passes.is_some() {
        let cleared = 1.0 - (node.face_down() + node.talon.count_ones() as usize) as f32 / 45.0;
        episode.consolation = 0.1 * cleared * cleared;
    }
    episode
}
