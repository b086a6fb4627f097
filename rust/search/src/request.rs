//! What a search is asked, and what it plays for.

use std::time::{Duration, Instant};

use cardcore::cards::Rng;
use cardcore::cpu::Cpu;
use cardcore::error::Result;
use cardcore::game::{MAX_SEATS, Move, Outcome, Seat};
use cardcore::table::{Position, Table, View};

use crate::learned::{Counting, Recall, Scene, Weights};
use crate::{Analysis, GameTools, MoveValue, World};

/// The most simulations of one search. Visit counts are 32 bits wide.
pub const MAX_SIMULATIONS: u64 = 2_000_000_000;

/// The most worlds that one search solves.
pub const MAX_SAMPLES: u64 = 100_000;

/// What winning the match is worth, as a multiple of the game's exploration constant.
const MATCH_PRIZE: f64 = 4.0;

/// A search ends at the first of these that applies to it.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// For a search by rollouts.
    pub simulations: u64,
    /// For a search that solves worlds.
    pub samples: u64,
    /// A limit by the clock, for any search.
    pub time: Option<Duration>,
    /// Whether to stop after about half a second of work. The work is counted, not timed, so a
    /// seeded search gives the same move on any machine.
    pub caps_work: bool,
    /// The threads that share the simulations or samples.
    pub threads: usize,
}

impl Limits {
    /// The moves that each thread may simulate.
    pub fn work(&self) -> u64 {
        if self.caps_work { 3_000_000 } else { u64::MAX }
    }
}

/// A choice that a seat has to make.
#[derive(Clone, Copy)]
pub struct SearchRequest<'a> {
    /// The game.
    pub tools: GameTools<'a>,
    /// All that the search may know.
    pub view: &'a View,
    /// The view's own seat, which is one of the actors.
    pub seat: Seat,
    /// The only moves to weigh: legal, ascending, and at least one. `None` allows all. It binds
    /// this choice, and no later one in a simulation.
    pub among: Option<&'a [Move]>,
    /// What has been learned of the game, if anything.
    pub weights: Option<&'a Weights>,
    /// From 1 to 4 for a level below `Expert`.
    pub level: Option<u8>,
    /// When to stop.
    pub limits: Limits,
    /// Each thread or world takes its own stream from it.
    pub rng: &'a Rng,
    /// Whether only the best move is wanted, so that a choice that cannot matter needs no search.
    pub is_for_choosing: bool,
    /// When the time limit began to run.
    pub started: Instant,
    /// The processor features to use.
    pub cpu: Cpu,
}

impl<'a> SearchRequest<'a> {
    /// A request whose time starts now.
    pub fn new(tools: GameTools<'a>, view: &'a View, limits: Limits, rng: &'a Rng) -> Result<Self> {
        let seat = view.seat_to_act()?;
        let started = Instant::now();
        let cpu = Cpu::detect();
        Ok(Self {
            tools,
            view,
            seat,
            among: None,
            weights: None,
            level: None,
            limits,
            rng,
            is_for_choosing: false,
            started,
            cpu,
        })
    }

    /// The view's position, with stand-ins for the hidden cards.
    pub fn position(&self) -> &'a Position {
        self.view.position()
    }

    /// The same, as the networks see it. `recall` is that of the view.
    pub fn scene<'b>(&self, recall: &'b Recall) -> Scene<'b>
    where
        'a: 'b,
    {
        let Position { table, board, .. } = self.position();
        Scene {
            table,
            board: &**board,
            recall,
            seat: self.seat,
            counting: Counting::Fully,
            cpu: self.cpu,
        }
    }

    /// A copy of that position to play on.
    pub fn world(&self) -> Box<dyn World> {
        self.tools.world(&*self.position().board)
    }

    /// The moves to choose from, in ascending order.
    pub fn choices(&self) -> Vec<Move> {
        self.among.map_or_else(|| self.position().legal_moves(self.seat).into_vec(), Vec::from)
    }

    /// Whether a legal move is one of the choices.
    pub fn allows(&self, mv: Move) -> bool {
        self.among.is_none_or(|among| among.contains(&mv))
    }

    /// When this share of the time limit will have passed.
    pub fn deadline(&self, share: f64) -> Option<Instant> {
        self.started.checked_add(self.limits.time?.mul_f64(share))
    }

    /// What the seats play for.
    pub fn utility(&self) -> Utility<'a> {
        let table = &self.position().table;
        let has_prize = table.context.as_ref().is_some_and(|context| context.has_prize());
        let prize = MATCH_PRIZE * f64::from(self.tools.tuning.exploration);
        Utility { table, prize: if has_prize { prize } else { 0.0 } }
    }

    /// The analysis of trees that grew side by side, given the statistics of their roots.
    pub(crate) fn merge(&self, roots: &[Vec<MoveValue>]) -> Analysis {
        let merged = |mv| {
            let found = || roots.iter().flatten().filter(|tried| tried.mv == mv);
            let visits: u64 = found().map(|tried| tried.visits).sum();
            let total = found().fold(0.0, |total, tried| total + tried.value * tried.visits as f64);
            MoveValue { mv, value: total / visits.max(1) as f64, visits }
        };
        Analysis::by_visits(
            self.choices().into_iter().map(merged).collect(),
            self.started.elapsed(),
        )
    }

    /// An analysis of these moves in this order, followed by the choices that were not tried.
    pub fn analysis(&self, mut moves: Vec<MoveValue>, simulations: u64) -> Analysis {
        let mut others = self.choices();
        others.retain(|&mv| moves.iter().all(|tried| tried.mv != mv));
        moves.extend(others.into_iter().map(MoveValue::untried));
        Analysis { moves, simulations, time: self.started.elapsed() }
    }
}

/// What a search maximises: the payoffs of the deal, and a prize for winning the match.
#[derive(Clone, Copy)]
pub struct Utility<'a> {
    table: &'a Table,
    /// The most that the match can add to a payoff, or take from it.
    pub prize: f64,
}

impl<'a> Utility<'a> {
    /// The payoffs alone, whatever the match.
    pub fn payoffs(table: &'a Table) -> Self {
        Self { table, prize: 0.0 }
    }

    /// Each seat's utility. The whole table pays the prize, and those who win it share it.
    #[inline]
    pub fn of(&self, outcome: &Outcome) -> [f64; MAX_SEATS] {
        if self.prize == 0.0 { outcome.payoffs } else { self.with_prize(outcome) }
    }

    fn with_prize(&self, outcome: &Outcome) -> [f64; MAX_SEATS] {
        let spec = &self.table.rules.spec;
        let mut utility = outcome.payoffs;
        let Some(context) = self.table.context.as_ref().filter(|_| outcome.ending.is_some()) else {
            return utility;
        };
        let winners = context.winners(spec, &outcome.scores) | context.achievers(&outcome.scores);
        if !winners.is_empty() {
            utility[..spec.players]
                .iter_mut()
                .for_each(|it| *it -= self.prize / spec.players as f64);
            winners.iter().for_each(|it| utility[it.index()] += self.prize / winners.len() as f64);
        }
        utility
    }
}
