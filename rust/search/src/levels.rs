//! The levels below `Expert`. They are weak as people are: they forget cards, look less far ahead
//! and infer nothing. None of them moves at random.

use cardcore::cards::{Random, Rng};
use cardcore::error::Result;
use cardcore::game::Move;
use cardcore::threads::Stop;
use cardcore_model::softmax;

use crate::learned::{Counting, Recall, Runner, Scene, Weights};
use crate::learned_play::{self, Effort, knob};
use crate::{Analysis, GameTools, HeuristicPolicy, SearchRequest, Tuning, ismcts};

/// A player overlooks a better move only if its logit is within this of his own.
const OVERSIGHT: f32 = 3.0;

/// Plays at a level from 1 to 4.
pub fn search(request: &SearchRequest, level: u8, stop: Stop) -> Result<Analysis> {
    let by_eye = match (level, request.weights) {
        (1, _) => beginners_move(request),
        (2, Some(weights)) => {
            Some(by_policy(request, weights, Counting::Barely, knob("T2", 2.0) as f32))
        }
        (3, Some(weights)) => {
            Some(by_policy(request, weights, Counting::HighCards, knob("T3", 0.7) as f32))
        }
        _ => None,
    };
    let mut analysis = match (by_eye, request.weights) {
        (Some(_), _) if request.is_for_choosing => request.analysis(Vec::new(), 0),
        (_, Some(weights)) => learned_play::search(request, weights, Effort::SHALLOW, &[], stop)?,
        (_, None) => {
            // A small search is noisy, so it leaves the rules of thumb only for a clear gain.
            let tuning = request.tools.tuning;
            let margin =
                tuning.exploration * [0.8, 0.8, 0.3, 0.1][usize::from(level.clamp(1, 4)) - 1];
            let tuning = Tuning { prior_margin: tuning.prior_margin.max(margin), ..tuning };
            let request =
                SearchRequest { tools: GameTools { tuning, ..request.tools }, ..*request };
            ismcts::search_uniformly(&request, &HeuristicPolicy, stop)?
        }
    };
    if let Some(place) = analysis.moves.iter().position(|tried| Some(tried.mv) == by_eye) {
        analysis.moves[..=place].rotate_right(1);
    }
    Ok(analysis)
}

/// The game's own beginner, if it has one. Otherwise the rules of thumb choose the kind of move, and
/// every other time the cheapest card is used for it. `None` if the move is barred.
fn beginners_move(request: &SearchRequest) -> Option<Move> {
    let mut rng = Rng::clone(request.rng);
    let world = request.world();
    let own = request.tools.abstraction.beginners_move(&*world, request.seat);
    let by_rule = || {
        let vocabulary = &request.position().table.rules.vocabulary;
        let suggested = vocabulary.name(world.suggest(request.seat, &mut rng));
        let alike = request.choices().into_iter().map(|mv| vocabulary.name(mv));
        let alike =
            alike.filter(|name| name.kind == suggested.kind && name.target == suggested.target);
        let costs = alike.filter_map(|name| {
            let card = name.card.filter(|card| !card.is_joker())?;
            Some((Some(card.suit()) == world.trump(), card.rank(), name.mv))
        });
        costs.min().filter(|_| rng.below(2) == 0).map_or(suggested.mv, |(.., mv)| mv)
    };
    Some(own.unwrap_or_else(by_rule)).filter(|&mv| request.allows(mv))
}

/// One of the moves that the policy likes, drawn at this temperature.
fn by_policy(
    request: &SearchRequest,
    weights: &Weights,
    counting: Counting,
    temperature: f32,
) -> Move {
    let recall = request.view.log().fold(&Recall::default());
    let scene = Scene { counting, ..request.scene(&recall) };
    let moves = learned_play::candidates(request, &[]);
    let mut runner = Runner::default();
    let logits = runner.logits(weights, request.tools.abstraction, &scene, &moves);
    let least = logits[softmax::best(logits)] - OVERSIGHT;
    logits.iter_mut().filter(|logit| **logit < least).for_each(|logit| *logit = f32::NEG_INFINITY);
    moves[softmax::choose(logits, temperature, &mut request.rng.clone())]
}
