//! A race between the moves at hand. Each is played out in the same worlds by a learned policy, so
//! that the luck of the cards cancels, and the worse half drops out after each round.

use std::time::Instant;

use super::inference::Evidence;
use super::{Analysis, Ismcts, Verdict};
use crate::cards::Rng;
use crate::cpu::Cpu;
use crate::error::Result;
use crate::game::{Move, MoveSet};
use crate::policy::learned::{Learned, Merits, Notes, UNIT};
use crate::policy::{Judgement, Question};
use crate::threads::{Stop, check, spread};

/// The policy's own opinion counts as so many worlds.
const PRIOR_WORLDS: f64 = 120.0;

/// A rollout takes about as long as so many moves by rule of thumb.
const WORK_OF_A_ROLLOUT: u64 = 200;

/// A rollout that runs longer than this is going round in circles, and counts as a draw.
const LONGEST_ROLLOUT: usize = 400;

#[derive(Clone, Copy)]
struct Runner {
    mv: Move,
    prior: f64,
    total: f64,
    worlds: u64,
}

impl Runner {
    fn standing(&self) -> f64 {
        self.total + PRIOR_WORLDS * self.prior
    }
}

pub struct Race<'a, G: Learned> {
    pub question: &'a Question<'a, G>,
    pub limits: Ismcts,
    /// When the time of the `limits` began.
    pub started: Instant,
}

impl<G: Learned + Judgement> Race<'_, G> {
    /// Weighs the policy's candidates that are not `barred`; one must be left.
    pub fn run(&self, barred: &[Move], stop: Stop) -> Result<Analysis> {
        let &Question { rng, is_for_choosing, .. } = self.question;
        let (now, evidence) = (self.question.view.now(), Evidence::of(self.question.view)?);
        let mut merits = Merits::default();
        merits.weigh(&now.rules.game, now.state, &evidence.notes, self.question.seat);
        let enter = |&(merit, mv): &(i32, Move)| {
            let prior = G::WORTH_OF_A_UNIT * f64::from(merit) / f64::from(UNIT);
            (!barred.contains(&mv)).then_some(Runner { mv, prior, total: 0.0, worlds: 0 })
        };
        let mut runners: Vec<Runner> = merits.moves().iter().filter_map(enter).collect();
        let sort = |runners: &mut [Runner]| {
            runners.sort_by(|a, b| b.standing().total_cmp(&a.standing()));
        };
        sort(&mut runners);
        let (mut running, mut left) = (runners.len(), self.limits.simulations);
        left = left
            .min((self.limits.work / WORK_OF_A_ROLLOUT).saturating_mul(self.limits.threads as u64));
        let rounds =
            if is_for_choosing && running == 1 { 0 } else { (running.max(2) - 1).ilog2() + 1 };
        for round in 0..rounds {
            running = running.min(left.try_into().unwrap_or(usize::MAX));
            let worlds = left / u64::from(rounds - round) / running.max(1) as u64;
            let share = f64::from(round + 1) / f64::from(rounds);
            let end =
                self.limits.time.and_then(|time| self.started.checked_add(time.mul_f64(share)));
            let heat = &mut runners[..running];
            left -= self.round(heat, (worlds, end), &evidence, &rng.stream(round.into()), stop)?;
            sort(heat);
            running = running.div_ceil(2);
        }
        Ok(self.analysis(&runners))
    }

    /// Plays so many worlds, or until the end of its time, and returns the rollouts made.
    fn round(
        &self,
        runners: &mut [Runner],
        (worlds, end): (u64, Option<Instant>),
        evidence: &Evidence<G>,
        rng: &Rng,
        stop: Stop,
    ) -> Result<u64> {
        let (threads, cpu) = (worlds.min(self.limits.threads as u64).max(1), Cpu::detect());
        let shares = spread(threads as usize, stop, |index, stop| {
            let (mut sampler, mut evidence) = (self.question.view.sampler()?, evidence.clone());
            let (mut totals, mut played) = (vec![0.0; runners.len()], 0);
            let (mut rng, mut merits) = (rng.stream(index as u64), Merits::default());
            cpu.run(
                #[inline(always)]
                || {
                    while played < (worlds + index as u64) / threads {
                        let world =
                            evidence.draw(self.question.view, &mut sampler, &mut merits, &mut rng);
                        for (total, runner) in totals.iter_mut().zip(&*runners) {
                            *total += self.play_out(world, evidence.notes, runner.mv, &mut merits);
                        }
                        played += 1;
                        check(stop)?;
                        if end.is_some_and(|end| Instant::now() >= end) {
                            break;
                        }
                    }
                    Ok((totals, played))
                },
            )
        })?;
        for (totals, played) in &shares {
            for (runner, total) in runners.iter_mut().zip(totals) {
                (runner.total, runner.worlds) = (runner.total + total, runner.worlds + played);
            }
        }
        Ok(shares.iter().map(|(_, played)| played * runners.len() as u64).sum())
    }

    #[inline(always)]
    fn play_out(
        &self,
        mut state: G::State,
        mut notes: Notes,
        mut mv: Move,
        merits: &mut Merits,
    ) -> f64 {
        let (now, mut seat) = (self.question.view.now(), self.question.seat);
        let game = &now.rules.game;
        for _ in 0..now.moves_left().min(LONGEST_ROLLOUT) {
            game.play(&mut state, seat, mv, &mut notes);
            let Some(turn) = game.turn(&state) else { break };
            merits.weigh(game, &state, &notes, turn);
            (seat, mv) = (turn, merits.best());
        }
        super::worth(now.rules, &game.outcome(&state))[self.question.seat.index()]
    }

    /// A move that was not weighed has the value of its equal, if it has one.
    fn analysis(&self, runners: &[Runner]) -> Analysis {
        let now = self.question.view.now();
        let judge = |runner: &Runner| Verdict {
            mv: runner.mv,
            value: runner.total / runner.worlds.max(1) as f64,
            visits: runner.worlds,
        };
        let mut moves = Vec::new();
        let mut rest = now.rules.game.legal(now.state, self.question.seat).to_vec();
        for verdict in runners.iter().map(judge) {
            let is_equal = |mv: &mut Move| {
                now.rules.game.equal_of(now.state, self.question.seat, *mv) == verdict.mv
            };
            let visits = |mv| if mv == verdict.mv { verdict.visits } else { 0 };
            moves.extend(rest.extract_if(.., is_equal).map(|mv| Verdict {
                mv,
                visits: visits(mv),
                ..verdict
            }));
        }
        moves.extend(rest.into_iter().map(Verdict::untried));
        let simulations = runners.iter().map(|runner| runner.worlds).sum();
        Analysis { moves, simulations, time: self.started.elapsed() }
    }
}
