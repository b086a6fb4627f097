//! A game together with the way that its bots play it.

use std::sync::Arc;

use cardcore::error::{Error, Result};
use cardcore::game::GameBoard;
use cardcore::table::{Deal, Ruleset, Start, Table};
use cardcore::threads::Stop;

use crate::learned::{Weights, WeightsFile};
use crate::{GameTools, Heuristic, NodeBudget, Solution, Strategy, World};

/// The search for a winnable deal gives up after this many shuffles, or after `MAX_WORK` nodes,
/// which take about five seconds.
const MAX_SHUFFLES: usize = 2000;
const MAX_WORK: u64 = 80_000_000;

/// Everything about one game with its options fixed. It is cheap to clone.
#[derive(Clone)]
pub struct Engine {
    /// Where its deals are played.
    pub table: Table,
    /// Which searches play it.
    pub strategy: Arc<dyn Strategy>,
    /// Some position of the game. New worlds are copies of it.
    pub prototype: Arc<dyn World>,
    /// What has been learned of it, if anything.
    pub weights: Option<Arc<WeightsFile>>,
}

impl Engine {
    /// An engine for a game that is its own strategy.
    pub fn new<G: Heuristic + Strategy>(game: G, max_moves: usize) -> Result<Self> {
        let game = Arc::new(game);
        Self::with_strategy(game.clone(), game, max_moves)
    }

    /// An engine for a game and a separate strategy.
    pub fn with_strategy<G: Heuristic>(
        game: Arc<G>,
        strategy: Arc<dyn Strategy>,
        max_moves: usize,
    ) -> Result<Self> {
        let rules = Arc::new(Ruleset::new(game.clone(), max_moves)?);
        let prototype = Arc::new(GameBoard { game, state: *G::state(&*rules.prototype) });
        let table = Table { rules, context: None };
        Ok(Self { table, strategy, prototype, weights: None })
    }

    /// What a search needs of it.
    pub fn tools(&self) -> GameTools<'_> {
        GameTools {
            prototype: &*self.prototype,
            tuning: self.strategy.tuning(),
            abstraction: self.strategy.abstraction(),
            hints: self.strategy.exact_hints(),
        }
    }

    /// What has been learned of it, if anything.
    pub fn weights(&self) -> Result<Option<&Weights>> {
        let Some(file) = &self.weights else { return Ok(None) };
        let weights = file.weights()?;
        weights.check(self.strategy.abstraction(), &self.table).map(|()| Some(weights))
    }

    /// Best play with every card known.
    pub fn solve(&self, deal: &Deal, budget: &mut NodeBudget) -> Result<Solution> {
        let position = deal.position();
        if position.turn().is_none() {
            return Ok(Solution { value: Some(position.outcome().payoffs[0]), moves: Vec::new() });
        }
        let solution = self.strategy.solve(self.tools(), deal, budget)?;
        budget.finish(solution)
    }

    /// The first of the start's shuffles that is shown to be winnable.
    pub fn deal_winnable(&self, start: &Start, stop: Stop) -> Result<Deal> {
        let solver = self.strategy.patience("winnable=True")?;
        let rules = &self.table.rules;
        let mut budget = NodeBudget::new(MAX_WORK, None, stop);
        let mut tried = 0;
        let (layout, luck) = start.lay_out_first(rules, &mut |layout| {
            if tried == MAX_SHUFFLES || budget.is_spent() {
                return Err(Error::Unable(format!(
                    "With these options, none of {tried} shuffles was found winnable."
                )));
            }
            tried += 1;
            let board = rules.begin(layout, None);
            let is_winnable = solver.is_winnable(&*board, rules.max_moves, &mut budget);
            budget.finish(is_winnable)
        })?;
        Ok(Deal::new(&self.table, layout, luck))
    }
}
