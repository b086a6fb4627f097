//! Chooses among Spider's exits by playing each on for a few new cards, in the same sampled worlds.
//! It is sequential halving, and the exits that are left are played further in each round.
//!
//! Tesauro and Galperin, "On-line Policy Improvement using Monte-Carlo Search", 1996.

use cardcore::cards::{Card, Random, Rng};
use cardcore::game::{Move, Rules, Silent, Zone};
use cardcore_search::NodeBudget;

use super::network;
use super::search::{Exit, Search};
use crate::patience::PLAYER;
use crate::patience::network::sigmoid;
use crate::patience::solver::Plan;
use crate::spider::{COLUMNS, Spider, State};

/// The width of the first search is the budget divided by this, within `WIDTHS`. A small budget
/// all goes here, and none to rollouts.
const ROOT_DIVISOR: u64 = 14;
const WIDTHS: [u64; 2] = [1000, 30_000];
/// While it has found no exit, it may take this many times the nodes.
const STUCK_FACTOR: u64 = 4;

/// The most exits that are played on, and how far in log-odds they may trail the best.
const MAX_CANDIDATES: usize = 6;
const MARGIN: f32 = 0.4;

/// The width of each search in a rollout, the most nodes that it may take, and about how many it does.
const ROLLOUT_WIDTH: usize = 60;
const MAX_ROLLOUT_NODES: u64 = 1000;
const USUAL_ROLLOUT_NODES: u64 = 120;

/// The new cards that a rollout looks past, round by round.
const HORIZONS: [usize; 3] = [1, 2, 4];
/// The fewest worlds of a round.
const MIN_WORLDS: usize = 50;
/// The weight of a round's result, beside the estimate before it.
const ROUND_WEIGHT: f64 = 0.65;

/// How far an exit may trail the best after a round, in standard deviations of the result.
const ROUND_MARGIN: f64 = 0.06;

/// A chance this near to 0 or 1 leaves too little at stake for rollouts.
const SETTLED: f64 = 0.005;

struct Candidate {
    /// All of its moves. Rollouts start from their end, as their own searches may miss the tidying.
    line: Vec<Move>,
    bared: Option<u8>,
    plan: Plan,
}

/// The best line to the next new card, or to the win.
pub fn best_plan(
    game: &Spider,
    state: &State,
    avoid: &[State],
    budget: &mut NodeBudget,
) -> Option<Plan> {
    let mut search = Search::new(game, network());
    let mut candidates = candidates(&mut search, state, avoid, budget);
    let mut rollouts = Rollouts {
        game,
        search: Search::new(game, network()),
        state,
        unseen: unseen_cards(state),
        rng: Rng::new(0),
    };
    for horizon in HORIZONS {
        if candidates.len() < 2 || !(SETTLED..1.0 - SETTLED).contains(&candidates[0].plan.value) {
            break;
        }
        let Some(means) = rollouts.round(&candidates, horizon, budget) else { break };
        for (candidate, mean) in candidates.iter_mut().zip(means) {
            candidate.plan.value += ROUND_WEIGHT * (mean - candidate.plan.value);
        }
        candidates.sort_by(|one, other| other.plan.value.total_cmp(&one.plan.value));
        candidates.truncate(candidates.len().div_ceil(2).max(2));
        let best = candidates[0].plan.value;
        let margin = ROUND_MARGIN * (best * (1.0 - best)).sqrt();
        candidates.retain(|candidate| candidate.plan.value >= best - margin);
    }
    candidates.into_iter().next().map(|candidate| candidate.plan)
}

/// The best exits of a wide search, best first.
fn candidates(
    search: &mut Search,
    state: &State,
    avoid: &[State],
    budget: &mut NodeBudget,
) -> Vec<Candidate> {
    let width = (budget.left() / ROOT_DIVISOR).clamp(WIDTHS[0], WIDTHS[1]);
    let exits = budget.part(STUCK_FACTOR * width, 0.6, |budget| {
        search.exits(state, avoid, width as usize, budget).to_vec()
    });
    let mut chosen: Vec<Exit> = Vec::new();
    for &exit in exits.iter().take_while(|exit| exit.score >= exits[0].score - MARGIN) {
        // Of the ways to bare one column and keep as many spaces, the best stands for all.
        let is_alike = |other: &Exit| (other.bared, other.spaces) == (exit.bared, exit.spaces);
        if exit.bared.is_none() || !chosen.iter().any(is_alike) {
            chosen.push(exit);
        }
    }
    let candidate = |exit: Exit| Candidate {
        line: search.moves(exit),
        bared: exit.bared,
        plan: Plan { moves: search.needed_moves(exit), value: sigmoid(exit.log_odds) },
    };
    chosen.into_iter().take(MAX_CANDIDATES).map(candidate).collect()
}

/// The cards that are face down or in the stock, in an order that tells nothing.
fn unseen_cards(state: &State) -> Vec<Card> {
    let tableau = &state.tableau;
    let face_down = (0..COLUMNS).flat_map(|it| &tableau.column(it)[..tableau.face_down(it)]);
    let mut cards: Vec<Card> = face_down.chain(state.stock()).copied().collect();
    cards.sort_unstable();
    cards
}

struct Rollouts<'a> {
    game: &'a Spider,
    search: Search<'a>,
    state: &'a State,
    unseen: Vec<Card>,
    rng: Rng,
}

impl Rollouts<'_> {
    /// Each candidate's mean chance, or `None` if the budget does not allow the round.
    fn round(
        &mut self,
        candidates: &[Candidate],
        horizon: usize,
        budget: &mut NodeBudget,
    ) -> Option<Vec<f64>> {
        // Each shuffle is rotated through a full turn, so that each place holds each card once.
        let worlds = MIN_WORLDS.next_multiple_of(self.unseen.len());
        // With a horizon of 1 only the card that turns up matters, so its copies share a result.
        let column_of = |candidate: &Candidate| candidate.bared.filter(|_| horizon == 1);
        let kinds = 13 * usize::from(self.game.suits);
        let searches = |candidate| column_of(candidate).map_or(worlds * horizon, |_| kinds);
        let searches: usize = candidates.iter().map(searches).sum();
        if searches as u64 * USUAL_ROLLOUT_NODES > budget.left() {
            return None;
        }
        let mut means = vec![0.0; candidates.len()];
        let mut by_card = vec![[None; 64]; candidates.len()];
        for number in 0..worlds {
            if number % self.unseen.len() == 0 {
                self.rng.shuffle(&mut self.unseen);
            }
            self.unseen.rotate_left(1);
            let world = self.world();
            for (index, candidate) in candidates.iter().enumerate() {
                let mut play = || self.play(world, &candidate.line, horizon, budget);
                let chance = match column_of(candidate).map(usize::from) {
                    Some(column) => {
                        let card =
                            world.tableau.column(column)[world.tableau.face_down(column) - 1];
                        *by_card[index][card.index()].get_or_insert_with(play)
                    }
                    None => play(),
                };
                means[index] += chance / worlds as f64;
            }
            if budget.is_spent() {
                return None;
            }
        }
        Some(means)
    }

    /// The position with the unseen cards in their present order.
    fn world(&self) -> State {
        let mut world = *self.state;
        let mut cards = &self.unseen[..];
        for column in 0..COLUMNS {
            let (beneath, rest) = cards.split_at(world.tableau.face_down(column));
            world.tableau.replace_face_down(column, beneath);
            cards = rest;
        }
        self.game.put(&mut world, Zone::Stock, cards);
        world
    }

    /// The chance of winning after `line`, as it looks once `horizon` more exits have been chosen.
    fn play(
        &mut self,
        mut world: State,
        line: &[Move],
        horizon: usize,
        budget: &mut NodeBudget,
    ) -> f64 {
        let mut moves = line.to_vec();
        let mut log_odds = 0.0;
        for _ in 0..horizon {
            moves.iter().for_each(|&mv| self.game.play(&mut world, PLAYER, mv, &mut Silent));
            let best = |budget: &mut NodeBudget| {
                self.search.exits(&world, &[], ROLLOUT_WIDTH, budget).first().copied()
            };
            let Some(exit) = budget.part(MAX_ROLLOUT_NODES, 1.0, best) else { return 0.0 };
            log_odds = exit.log_odds;
            if log_odds.is_infinite() {
                break;
            }
            moves = self.search.needed_moves(exit);
        }
        sigmoid(log_odds)
    }
}
