//! Sequential halving: the candidates share the budget in rounds, and after each round the worse
//! half drops out. All are played in the same worlds (common random numbers), so that the luck of
//! the cards cancels.
//!
//! Karnin, Koren and Somekh, "Almost Optimal Exploration in Multi-Armed Bandits", 2013.

use std::time::Instant;

use cardcore::error::Result;
use cardcore::game::Move;
use cardcore::sort::insertion_sort;
use cardcore::threads::{Stop, check, parallel_map};

use crate::{Belief, MoveValue, NewEvaluator, SearchRequest};

/// One evaluation takes about as long as this many heuristic moves.
const WORK_PER_EVALUATION: u64 = 200;

/// A search whose work is capped ends early if the leader is ahead by so many standard errors. It
/// looks whenever the worlds of a round reach a power of two, from `FEWEST_WORLDS`.
const DECISIVE: f64 = 3.0;
const FEWEST_WORLDS: u64 = 128;

struct Candidate {
    mv: Move,
    prior: f64,
    total: f64,
    worlds: u64,
}

fn best_first(candidates: &mut [Candidate]) {
    insertion_sort(candidates, |it| -(it.total + it.prior));
}

/// Whether the first move has beaten or tied every other beyond doubt. `squares` sums the squared
/// differences from it.
fn is_decided(totals: &[f64], squares: &[f64], worlds: u64) -> bool {
    let is_beaten = |(total, square): (&f64, &f64)| totals[0] - total >= DECISIVE * square.sqrt();
    worlds >= FEWEST_WORLDS && worlds.is_power_of_two() && totals.iter().zip(squares).all(is_beaten)
}

/// Ranks moves, each given with a prior: a head start on its total over the worlds.
/// There must be at least one.
pub fn search(
    request: &SearchRequest,
    priors: &[(Move, f64)],
    belief: &dyn Belief,
    evaluator: NewEvaluator,
    stop: Stop,
) -> Result<Vec<MoveValue>> {
    let limits = request.limits;
    let enter = |&(mv, prior)| Candidate { mv, prior, total: 0.0, worlds: 0 };
    let mut candidates: Vec<_> = priors.iter().map(enter).collect();
    best_first(&mut candidates);
    let affordable = (limits.work() / WORK_PER_EVALUATION).saturating_mul(limits.threads as u64);
    let mut left = limits.simulations.min(affordable);
    let mut survivors = candidates.len();
    let is_settled = request.is_for_choosing && survivors == 1;
    let rounds = if is_settled { 0 } else { (survivors.max(2) - 1).ilog2() + 1 };
    for round in 0..rounds {
        survivors = survivors.min(left.try_into().unwrap_or(usize::MAX));
        let moves: Vec<Move> = candidates[..survivors].iter().map(|it| it.mv).collect();
        let worlds = left / u64::from(rounds - round) / survivors.max(1) as u64;
        let deadline = request.deadline(f64::from(round + 1) / f64::from(rounds));
        let threads = worlds.min(limits.threads as u64).max(1);
        let shares = parallel_map(threads as usize, stop, |index, stop| {
            let mut rng = request.rng.stream(round.into()).stream(index as u64);
            let mut belief = belief.fork();
            let mut evaluator = evaluator();
            let mut world = request.world();
            let mut totals = vec![0.0; survivors];
            let mut squares = vec![0.0; survivors];
            let mut played = 0;
            while played < (worlds + index as u64) / threads {
                belief.draw(&mut *world, &mut rng);
                let values = evaluator.evaluate(&*world, &moves, &mut rng, stop)?;
                for (place, value) in values.iter().enumerate() {
                    totals[place] += value;
                    squares[place] += (value - values[0]).powi(2);
                }
                played += 1;
                check(stop)?;
                if limits.caps_work && is_decided(&totals, &squares, played) {
                    return Ok((totals, played, true));
                }
                if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                    break;
                }
            }
            Ok((totals, played, false))
        })?;
        let is_over = shares.iter().all(|&(.., is_decided)| is_decided);
        for (totals, played, _) in shares {
            for (candidate, total) in candidates.iter_mut().zip(totals) {
                candidate.total += total;
                candidate.worlds += played;
                left -= played;
            }
        }
        best_first(&mut candidates[..survivors]);
        if is_over {
            break;
        }
        survivors = survivors.div_ceil(2);
    }
    let mean = |it: &Candidate| it.total / it.worlds.max(1) as f64;
    Ok(candidates
        .iter()
        .map(|it| MoveValue { mv: it.mv, value: mean(it), visits: it.worlds })
        .collect())
}
