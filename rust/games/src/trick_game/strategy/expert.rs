//! The expert's search where there are bids: sequential halving over heuristic rollouts, in worlds
//! that fit the others' bids.
//!
//! A tree does badly here. Its bids for the other seats cannot depend on their hands, and uniform
//! worlds give a partner who bid six the same cards as one who bid nil.

use cardcore::cards::{CardSet, Random, Rng};
use cardcore::error::Result;
use cardcore::game::{Cause, Event, Game, Luck, Move, Seat, Zone};
use cardcore::threads::Stop;
use cardcore_search::learned::Abstraction;
use cardcore_search::{
    Analysis, Belief, Evaluator, HeuristicPolicy, Player, Playout, SearchRequest, UniformBelief,
    World, sequential_halving,
};

use super::appraisal::Appraiser;
use super::contract::bell;
use crate::trick_game::{SEATS, Scoring, Stage, State, TrickGame};

/// A prior weighs as much as this many worlds.
const PRIOR_WORLDS: f64 = 120.0;

/// The steps that the Markov chain takes for each world.
const PROPOSALS: usize = 8;

/// The least likelihood of a bid, which a player may make for reasons of his own.
const NOISE: f32 = 0.02;

/// The head start of the heuristic's move, as a share of the exploration constant.
const HEAD_START: f64 = 0.02;

/// Ranks the legal moves of a game with bids.
pub fn search(game: &TrickGame, request: &SearchRequest, stop: Stop) -> Result<Analysis> {
    let liked = request.world().suggest(request.seat, &mut request.rng.clone());
    let head_start = HEAD_START * f64::from(request.tools.tuning.exploration);
    let with_prior = |mv| (mv, if mv == liked { head_start } else { 0.0 });
    let mut priors: Vec<_> = request.choices().into_iter().map(with_prior).collect();
    let state = TrickGame::state(&*request.position().board);
    if state.stage == Stage::Bid && game.options.scoring != Scoring::Winner {
        // A few rollouts say little of a nil, so the heuristic's expected scores count too.
        game.weigh_bids(state, request.seat, |bid, worth| {
            let same = priors.iter_mut().filter(|(mv, _)| *mv == bid);
            same.for_each(|(_, prior)| *prior += f64::from(worth) / 2.0);
        });
    }
    priors.iter_mut().for_each(|(_, prior)| *prior *= PRIOR_WORLDS);
    let belief = BidBelief::new(game, request)?;
    let rollouts = || Box::new(Rollouts { game, request, world: request.world() }) as _;
    let ranked = sequential_halving::search(request, &priors, &belief, &rollouts, stop)?;
    let simulations = ranked.iter().map(|tried| tried.visits).sum();
    Ok(request.analysis(ranked, simulations))
}

/// Worlds in proportion to the likelihood of the other seats' bids, by Metropolis-Hastings with
/// uniform proposals.
#[derive(Clone)]
struct BidBelief<'a> {
    game: &'a TrickGame,
    uniform: UniformBelief<'a>,
    appraiser: Appraiser<'a>,
    searcher: Seat,
    /// The cards that each seat has played since it bid.
    played: [CardSet; SEATS],
    /// Where the chain is, and its likelihood.
    current: (State, f32),
}

impl<'a> BidBelief<'a> {
    fn new(game: &'a TrickGame, request: &SearchRequest<'a>) -> Result<Self> {
        let state = TrickGame::state(&*request.position().board);
        let mut played = [CardSet::EMPTY; SEATS];
        for &event in request.view.events() {
            if let Event::Cards { cause: Cause::Play, from: Zone::Hand(seat), cards, .. } = event {
                played[seat.index()] |= cards;
            }
        }
        Ok(Self {
            game,
            uniform: UniformBelief::new(request)?,
            appraiser: Appraiser::new(game, state),
            searcher: request.seat,
            played,
            current: (*state, 0.0),
        })
    }

    fn likelihood(&self, state: &State) -> f32 {
        let variance = 0.15 + 0.04 * f32::from(state.bids.tricks);
        let of_seat = |seat: Seat| {
            let hand = state.play.hand(seat) | self.played[seat.index()];
            match state.bids.of(seat) {
                None => 1.0,
                Some(0) if self.game.plays_for_nil() => {
                    NOISE + self.appraiser.nil_chance(hand).powi(2)
                }
                Some(bid) => {
                    NOISE + bell((f32::from(bid) - self.appraiser.tricks(hand)).powi(2) / variance)
                }
            }
        };
        state.playing.without(self.searcher).iter().map(of_seat).product()
    }
}

impl Belief for BidBelief<'_> {
    fn fork(&self) -> Box<dyn Belief + '_> {
        Box::new(self.clone())
    }

    fn draw(&mut self, world: &mut dyn World, rng: &mut Rng) {
        for _ in 0..PROPOSALS {
            self.uniform.draw(world, rng);
            let proposal = TrickGame::state(world);
            let likelihood = self.likelihood(proposal);
            if rng.fraction() as f32 * self.current.1 <= likelihood {
                self.current = (*proposal, likelihood);
            }
        }
        *TrickGame::state_mut(world) = self.current.0;
    }
}

/// Values a move by one rollout of the rules of thumb.
struct Rollouts<'a> {
    game: &'a TrickGame,
    request: &'a SearchRequest<'a>,
    world: Box<dyn World>,
}

impl Evaluator for Rollouts<'_> {
    fn evaluate(
        &mut self,
        world: &dyn World,
        moves: &[Move],
        rng: &mut Rng,
        _: Stop,
    ) -> Result<Vec<f64>> {
        let request = self.request;
        let utility = request.utility();
        let max_moves = request.position().moves_left() - 1;
        let playout = Playout { max_moves, luck: Luck::NONE, cpu: request.cpu };
        let value = |&mv: &Move| {
            self.world.copy_from(world);
            self.world.play(request.seat, mv, &mut |_, chance| chance.first());
            HeuristicPolicy.rollout(&mut *self.world, &playout, rng);
            utility.of(&self.world.outcome())[request.seat.index()]
                + self.game.carried_worth(&request.position().table, &*self.world, request.seat)
        };
        Ok(moves.iter().map(value).collect())
    }
}
