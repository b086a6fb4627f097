//! Durak by rule of thumb: shed low plain cards, lead pairs, keep trumps until the stock is gone.

use std::time::Instant;

use super::beating::{change_of_plan, cheapest, cover_all, lead_with_mates};
use super::learned::{Learned, Notes, UNIT, merit};
use super::{Judgement, Question};
use crate::cards::{Card, CardSet, Rank, Rng};
use crate::cpu::Cpu;
use crate::error::Result;
use crate::game::{Game, Move, MoveSet, Seat};
use crate::games::beating::durak::{Durak, Phase, State};
use crate::games::beating::moves::{self, Moves, PASS};
use crate::games::common::{TAKE, covers_of};
use crate::search::endgame::{Proofs, weigh_worlds};
use crate::search::exact::Key;
use crate::search::{Analysis, Effort, Ismcts, Race, Verdict};
use crate::threads::Stop;

/// What each further card of the rank adds to a lead, before and in the endgame of two players.
const PAIR_WORTH: [i32; 2] = [3, 6];
/// With no stock and one opponent, trumps are thrown in once so few other cards are left.
const NEARLY_OUT: usize = 4;
/// While the stock is longer than this, a high trump is worth more than a small bout.
const LONG_STOCK: usize = 4;
const SMALL_BOUT: usize = 3;
/// An endgame is solved with so many positions for each simulation allowed.
const POSITIONS_A_SIMULATION: u64 = 100;

impl Judgement for Durak {
    fn exploration(&self) -> f32 {
        0.7
    }

    fn points_are_bad(&self) -> bool {
        true
    }

    fn weigh_worlds(&self, question: &Question<Self>, stop: Stop) -> Option<Result<Analysis>> {
        self.is_two_sided(question.view.now().state).then(|| weigh_worlds(question, stop))
    }

    fn master(
        &self,
        question: &Question<Self>,
        limits: Ismcts,
        stop: Stop,
    ) -> Option<Result<Analysis>> {
        Some(self.prove_or_search(question, limits, stop))
    }

    fn is_two_sided(&self, state: &State) -> bool {
        state.held.playing.len() <= 2 || self.side(Seat::at(0)).len() > 1
    }

    /// Two are left, and each knows every card.
    fn is_endgame(&self, state: &State) -> bool {
        let stock = &state.held.stock;
        state.held.playing.len() == 2 && stock.len() == usize::from(stock.turned().is_some())
    }

    #[inline(always)]
    fn prospects(&self, _: &State, seat: Seat) -> (f64, f64) {
        let side = self.side(seat).len();
        (-1.0, side as f64 / (self.players() - side) as f64)
    }

    #[inline(always)]
    fn landmark(&self, state: &State) -> Option<Key> {
        state.table.is_empty().then(|| Key::of(&(&state.held, state.defender, self.turn(state))))
    }

    fn rank(&self, state: &State, seat: Seat, cpu: Cpu, moves: &mut Vec<(i32, Move)>) {
        cpu.run(
            #[inline(always)]
            || {
                Learned::describe(
                    self,
                    state,
                    &Notes::default(),
                    seat,
                    #[inline(always)]
                    |mv, patterns| {
                        // A win that begins by taking is a long one to prove.
                        let delay = if mv == TAKE { 10 * UNIT } else { 0 };
                        moves.push((merit(self.weights(), patterns) - delay, mv));
                    },
                );
            },
        );
    }

    #[inline(always)]
    fn suggest(&self, state: &State, seat: Seat, _rng: &mut Rng) -> Move {
        let hand = state.held.hand(seat);
        if state.phase == Phase::Defend {
            let passed_on = pass_it_on(state, &self.legal(state, seat));
            passed_on.or_else(|| cover(state, hand)).unwrap_or(TAKE)
        } else if state.table.is_empty() {
            let usual = || lead(state, hand, self.deck() - hand - state.held.discard);
            Move::of(change_of_plan(&state.held, hand).unwrap_or_else(usual))
        } else {
            throw_in(state, hand).map_or(PASS, Move::of)
        }
    }
}

impl Durak {
    /// Plays a win that it can prove. Failing that, it searches for the likeliest move.
    fn prove_or_search(
        &self,
        question: &Question<Self>,
        mut limits: Ismcts,
        stop: Stop,
    ) -> Result<Analysis> {
        let (started, &Question { view, seat, rng, .. }) = (Instant::now(), question);
        let state = view.now().state;
        if self.is_endgame(state) {
            let deadline = limits.time.and_then(|time| started.checked_add(time.mul_f32(0.9)));
            let positions = (limits.simulations * POSITIONS_A_SIMULATION).min(limits.work / 2);
            let mut effort = Effort::new(positions, deadline, stop);
            let proofs = Proofs::find(question, &mut effort)?;
            if let Some(best) = proofs.winning {
                let others =
                    self.legal(state, seat).to_vec().into_iter().filter(|&mv| mv != best.mv);
                let moves = [best].into_iter().chain(others.map(Verdict::untried)).collect();
                return Ok(Analysis { moves, simulations: 1, time: started.elapsed() });
            }
            // With one world, more rollouts tell little.
            limits.simulations = limits.simulations.min(1000);
            return Ok(
                proofs.correct(Race { question, limits, started }.run(proofs.barred(), stop)?)
            );
        }
        if self.players() == 2 {
            return Race { question, limits, started }.run(&[], stop);
        }
        limits.analyse(view, seat, rng, Cpu::detect(), stop)
    }
}

/// `elsewhere` is every card still in play that is not in the hand.
#[inline(always)]
fn lead(state: &State, hand: CardSet, elsewhere: CardSet) -> Card {
    let (trumps, endgame) =
        (state.held.trumps, state.held.stock.is_empty() && state.held.playing.len() == 2);
    let mut choices = hand;
    if endgame {
        // If one rank alone can be covered, lead the rest first and go out with that one.
        let weak: CardSet =
            hand.into_iter().filter(|&card| elsewhere.meets(covers_of(card, trumps))).collect();
        if weak == weak.lowest_rank() {
            choices = (hand - weak).or_if_empty(hand);
        }
    }
    lead_with_mates(choices, hand, trumps, CardSet::rank_of, PAIR_WORTH[usize::from(endgame)])
}

#[inline(always)]
fn throw_in(state: &State, hand: CardSet) -> Option<Card> {
    let nearly_out = if state.held.playing.len() == 2 { NEARLY_OUT } else { 1 };
    let spare = match (state.held.stock.is_empty(), state.phase) {
        (true, Phase::Take) if !(hand - state.ranks).is_empty() => hand - state.held.trumps,
        (true, _) if (hand - state.ranks).len() <= nearly_out => hand,
        // High cards are no burden to the one who picks them up.
        (false, Phase::Take) => {
            hand - state.held.trumps - CardSet::rank(Rank::KING) - CardSet::rank(Rank::ACE)
        }
        _ => hand - state.held.trumps,
    };
    cheapest(spare & state.ranks, state.held.trumps)
}

/// Shows a trump for nothing, or transfers with a plain card; with a trump only at the end.
#[inline(always)]
fn pass_it_on(state: &State, legal: &Moves) -> Option<Move> {
    let spare = if state.held.stock.is_empty() {
        legal.transfers
    } else {
        legal.transfers - state.held.trumps
    };
    legal.shows.first().map(moves::show).or(cheapest(spare, state.held.trumps).map(moves::transfer))
}

/// The first cover of a plan that covers everything, hardest card first, if it is worth it.
#[inline(always)]
fn cover(state: &State, hand: CardSet) -> Option<Move> {
    let trumps = state.held.trumps;
    let (first, spent) = cover_all(hand, state.open, trumps, state.ranks)?;
    let spends_high_trump = (spent & trumps).last().is_some_and(|card| card.rank() >= Rank::TEN);
    let cheap_to_take = state.held.stock.len() > LONG_STOCK && state.table.len() <= SMALL_BOUT;
    (!(spends_high_trump && cheap_to_take)).then_some(first)
}
