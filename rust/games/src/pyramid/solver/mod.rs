//! Solving and playing Double Pyramid.

mod perfect_info;

use std::collections::BTreeMap;

use cardcore::cards::{CardList, Random, Rng};
use cardcore::game::{Move, Rules, Silent, Zone};
use cardcore_search::puzzle::Verdict;
use cardcore_search::{NodeBudget, puzzle};
use perfect_info::PerfectInfo;

use super::{Pyramid, State};
use crate::patience::solver::{FutureLuck, Patience, Plan};
use crate::patience::{PLAYER, TURN_MORE};

/// The most determinizations of the stock that are solved for each plan.
const WORLDS: usize = 15;
/// The nodes that each may take.
const NODES_PER_WORLD: u64 = 2000;
/// The vote ends once a move leads all others by so many.
const DECISIVE_LEAD: u32 = 3;

impl Patience for Pyramid {
    fn unseen(&self, state: &State) -> usize {
        state.talon.unseen()
    }

    /// Nothing can be undone, so no earlier position can come again.
    fn solve(
        &self,
        state: &State,
        _future: Option<FutureLuck>,
        _avoid: &[State],
        budget: &mut NodeBudget,
    ) -> Verdict<Move> {
        let (perfect, root) = PerfectInfo::of(self, state);
        puzzle::solve(&perfect, &perfect, &root, &[], budget)
            .map(|steps| perfect.moves_of(*state, &root, &steps))
    }

    /// PIMC by voting: the first move of most of the wins in sampled orders of the stock.
    fn explore(&self, state: &State, _avoid: &[State], budget: &mut NodeBudget) -> Option<Plan> {
        // Drawing is often the only move, but it is no use once it can lead to nothing.
        self.progress(state, &[], budget).line()?;
        if let Some(king) = self.safe_move(state) {
            return Some(Plan { moves: vec![king], value: 0.0 });
        }
        let legal = self.legal(state, PLAYER);
        if let [only] = *legal.plays() {
            return Some(Plan { moves: vec![only], value: 0.0 });
        }
        let mut unseen: CardList = self.cards_in(state, Zone::Stock);
        let mut rng = Rng::new(0);
        let mut votes = BTreeMap::<Move, u32>::new();
        let mut worlds = 0;
        unseen.sort_unstable();
        while worlds < WORLDS && lead(&votes) < DECISIVE_LEAD && !budget.is_spent() {
            let mut world = *state;
            rng.shuffle(&mut unseen);
            self.put(&mut world, Zone::Stock, &unseen);
            let line = budget
                .part(NODES_PER_WORLD, 1.0, |budget| self.solve(&world, None, &[], budget))
                .line();
            line.iter()
                .filter_map(|line| line.first())
                .for_each(|&first| *votes.entry(first).or_default() += 1);
            worlds += 1;
        }
        let value = f64::from(votes.values().sum::<u32>()) / worlds.max(1) as f64;
        let (first, _) = votes.into_iter().rev().max_by_key(|&(_, count)| count)?;
        Some(Plan { moves: vec![first], value })
    }

    fn progress(&self, state: &State, _avoid: &[State], _budget: &mut NodeBudget) -> Verdict<Move> {
        let mut later = *state;
        let mut moves = Vec::new();
        while self.turn(&later).is_some() {
            let first = self.legal(&later, PLAYER).0[0];
            moves.push(first);
            self.play(&mut later, PLAYER, first, &mut Silent);
            if first != TURN_MORE || self.unseen(&later) < self.unseen(state) {
                return Verdict::Won(moves);
            }
        }
        Verdict::Lost
    }

    /// A king, whose moves have the lowest codes.
    fn safe_move(&self, state: &State) -> Option<Move> {
        let first =
            self.legal(state, PLAYER).plays().first().copied().filter(|&mv| mv != TURN_MORE);
        first.filter(|&mv| matches!(self.free(state).zones_of(mv), [one, other] if one == other))
    }
}

/// By how many votes the first move leads the second.
fn lead(votes: &BTreeMap<Move, u32>) -> u32 {
    let top_two = |(first, second): (u32, u32), &count: &u32| {
        (first.max(count), second.max(first.min(count)))
    };
    let (first, second) = votes.values().fold((0, 0), top_two);
    first - second
}
