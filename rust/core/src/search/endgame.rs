//! The exact solver, put to work for a seat: on sampled worlds, or on the one world that is left.

use std::collections::HashSet;
use std::time::Instant;

use super::exact::{Exact, Key, Node, best_first};
use super::{Analysis, Effort, Verdict};
use crate::cards::{Random, Rng};
use crate::error::Result;
use crate::game::{Luck, Move, MoveSet, Silent};
use crate::policy::{Judgement, Question};
use crate::threads::Stop;

/// The positions that one sampled world may take. Past them, it is finished by rules of thumb.
const FOR_A_WORLD: u64 = 50_000;
/// The same once the endgame has come, when the answer is the move itself.
const FOR_AN_ENDGAME: u64 = 2_000_000;

/// Each move is followed by rules of thumb as far as the endgame, which is then solved.
pub fn weigh_worlds<G: Judgement>(question: &Question<G>, stop: Stop) -> Result<Analysis> {
    let (started, &Question { view, seat, .. }) = (Instant::now(), question);
    let (now, sampler) = (view.now(), view.sampler()?);
    let (game, span) = (&now.rules.game, (now.moves_made, now.rules.max_moves));
    let mut moves = game.legal(now.state, seat).to_vec();
    let liked = game.suggest(now.state, seat, &mut question.rng.clone());
    moves.retain(|&mv| mv != liked);
    moves.insert(0, liked);
    let play_on = |(state, made): &mut Node<G>, rng: &mut Rng, to_the_end: bool| {
        while let Some(turn) = game.turn(state).filter(|_| *made < span.1) {
            if !to_the_end && game.is_endgame(state) {
                break;
            }
            let mv = game.suggest(state, turn, rng);
            game.play(state, turn, mv, &mut Silent);
            *made += 1;
        }
    };
    let trials = question.search.run(started, question.rng, stop, || {
        let (sampler, moves, mut last) = (&sampler, &moves, None::<(Key, Vec<f64>)>);
        move |rng: &mut Rng, stop: Stop| {
            let world = (view.draw(&mut sampler.clone(), rng), now.moves_made);
            // Where nothing is hidden, every sample is the same.
            let key = Key::of(&world.0);
            if let Some((_, values)) = last.as_ref().filter(|(last, _)| *last == key) {
                return Ok(values.clone());
            }
            let most = if game.is_endgame(now.state) { FOR_AN_ENDGAME } else { FOR_A_WORLD };
            let mut effort = Effort::new(most, None, stop);
            let mut exact = Exact::new(game, seat, Luck::NONE, span, &mut effort);
            let value = |&mv: &Move| {
                let mut node = exact.after(&world, seat, mv);
                let mut solved = None;
                for to_the_end in [false, true] {
                    play_on(&mut node, rng, to_the_end);
                    solved = solved.or_else(|| exact.value(&node));
                }
                solved.unwrap_or_else(|| game.outcome(&node.0).payoffs[seat.index()])
            };
            let values: Vec<f64> = moves.iter().map(value).collect();
            effort.finish(())?;
            last = Some((key, values.clone()));
            Ok(values)
        }
    })?;
    Ok(trials.analysis(&moves, &[]))
}

/// What is proved of the moves of a seat that knows where every card is.
#[derive(Default)]
pub struct Proofs {
    pub winning: Option<Verdict>,
    losing: Vec<Move>,
    drawing: Vec<Move>,
    /// Whether every move worth trying loses.
    is_lost: bool,
}

impl Proofs {
    pub fn find<G: Judgement>(question: &Question<G>, effort: &mut Effort) -> Result<Self> {
        let &Question { view, seat, .. } = question;
        let (now, mut rng) = (view.now(), question.rng.clone());
        let game = &now.rules.game;
        let (mut landmarks, mut has_circled) = (HashSet::new(), false);
        let state = view.retrace(|state, _| {
            has_circled |= game.landmark(state).is_some_and(|key| !landmarks.insert(key));
        })?;
        let mut open = Vec::new();
        game.rank(&state, seat, effort.cpu, &mut open);
        best_first(&mut open, None);
        if has_circled {
            // A move can keep a win and get no nearer to it, but not every time.
            rng.shuffle(&mut open);
        }
        let (root, span) = ((state, now.moves_made), (now.moves_made, now.rules.max_moves));
        let (_, best) = game.prospects(&state, seat);
        let mut exact = Exact::new(game, seat, Luck::NONE, span, effort);
        let (mut proofs, mut may_win) = (Self::default(), Vec::new());
        for &(_, mv) in &open {
            match exact.wins(&exact.after(&root, seat, mv)) {
                Some(true) => {
                    proofs.winning = Some(Verdict { mv, value: best, visits: 1 });
                    return effort.finish(proofs);
                }
                Some(false) => {}
                None => may_win.push(mv),
            }
        }
        for &(_, mv) in &open {
            match exact.loses(&exact.after(&root, seat, mv)) {
                Some(true) => proofs.losing.push(mv),
                Some(false) if !may_win.contains(&mv) => proofs.drawing.push(mv),
                _ => {}
            }
        }
        proofs.is_lost = proofs.losing.len() == open.len();
        effort.finish(proofs)
    }

    /// The moves to keep away from. If all lose, any may yet catch the opponent out.
    pub fn barred(&self) -> &[Move] {
        if self.is_lost { &[] } else { &self.losing }
    }

    /// Puts what is proved in place of what rollouts have guessed.
    pub fn correct(&self, mut analysis: Analysis) -> Analysis {
        for verdict in &mut analysis.moves {
            if self.is_lost || self.losing.contains(&verdict.mv) {
                verdict.value = -1.0;
            } else if self.drawing.contains(&verdict.mv) {
                verdict.value = 0.0;
            }
        }
        analysis
    }
}
