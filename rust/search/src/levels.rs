//! The levels below `Expert`. They are weak as people are: they forget cards, look less far ahead
//! and infer nothing. None of them moves at random.

use cardcore::cards::{Random, Rng};
use cardcore::error::Result;
use cardcore::game::Move;
use cardcore::threads::Stop;
use cardcore_model::softmax;

use crate::learned::{Counting, Recall, Runner, Scene, Weights};
use crate::learned_play::{self, Effort};
use crate::{Analysis, GameTools, HeuristicPolicy, SearchRequest, Tuning, ismcts};

/// A player overlooks a better move only if its logit is within this of his own.
const OVERSIGHT: f32 = 2.5;

/// The temperature of level 3.
const CARELESS: f32 = 1.5;

/// Plays at a level from 1 to 4. `beginners_move` and `is_foolish` are the game's own.
pub fn search(
    request: &SearchRequest,
    level: u8,
    beginners_move: &dyn Fn() -> Option<Move>,
    is_foolish: &dyn Fn(Move) -> bool,
    stop: Stop,
) -> Result<Analysis> {
    let by_eye = match (level, request.weights) {
        (1, _) => Some(beginners_move().unwrap_or_else(|| by_habit(request)))
            .filter(|&mv| request.allows(mv)),
        (2, _) => Some(request.world().suggest(request.seat, &mut request.rng.clone()))
            .filter(|&mv| request.allows(mv)),
        (3, Some(weights)) => {
            Some(by_policy(request, weights, Counting::Barely, CARELESS, is_foolish))
        }
        (_, Some(weights)) => {
            Some(by_policy(request, weights, Counting::HighCards, 0.0, is_foolish))
        }
        _ => None,
    };
    let mut analysis = match (by_eye, request.weights) {
        (Some(_), _) if request.is_for_choosing => request.analysis(Vec::new(), 0),
        (_, Some(weights)) => learned_play::search(request, weights, Effort::SHALLOW, &[], stop)?,
        (_, None) => {
            // A small search is noisy, so it leaves the rules of thumb only for a clear gain.
            let tuning = request.tools.tuning;
            let margin = tuning.exploration * if level < 4 { 0.3 } else { 0.1 };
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

/// The rules of thumb choose the kind of move. One time in three, the cheapest card is used for it.
fn by_habit(request: &SearchRequest) -> Move {
    let mut rng = Rng::clone(request.rng);
    let world = request.world();
    let vocabulary = &request.position().table.rules.vocabulary;
    let suggested = vocabulary.name(world.suggest(request.seat, &mut rng));
    let names = request.choices().into_iter().map(|mv| vocabulary.name(mv));
    let alike = names.filter(|name| name.kind == suggested.kind && name.target == suggested.target);
    let costs = alike.filter_map(|name| {
        let card = name.card.filter(|card| !card.is_joker())?;
        Some((Some(card.suit()) == world.trump(), card.rank(), name.mv))
    });
    costs.min().filter(|_| rng.below(3) == 0).map_or(suggested.mv, |(.., mv)| mv)
}

/// One of the moves that the policy likes, drawn at this temperature.
fn by_policy(
    request: &SearchRequest,
    weights: &Weights,
    counting: Counting,
    temperature: f32,
    is_foolish: &dyn Fn(Move) -> bool,
) -> Move {
    let recall = request.view.log().fold(&Recall::default());
    let scene = Scene { counting, ..request.scene(&recall) };
    let mut moves = learned_play::candidates(request, &[]);
    if !moves.iter().all(|&mv| is_foolish(mv)) {
        moves.retain(|&mv| !is_foolish(mv));
    }
    let mut runner = Runner::default();
    let logits = runner.logits(weights, request.tools.abstraction, &scene, &moves);
    let least = logits[softmax::best(logits)] - OVERSIGHT;
    logits.iter_mut().filter(|logit| **logit < least).for_each(|logit| *logit = f32::NEG_INFINITY);
    moves[softmax::choose(logits, temperature, &mut request.rng.clone())]
}
