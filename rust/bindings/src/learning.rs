//! Tensors, and the networks that are run in Python: as a search's evaluator, and as a policy.

use cardcore::cards::{Rng, fresh_seed};
use cardcore::error::Error;
use cardcore_model::{Encoder, softmax};
use cardcore_search::SearchRequest;
use cardcore_search::puct::{Evaluation, Leaves, MAX_BATCH, Puct};
use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::bot::{self, Bot, as_view};
use crate::engine::Engine;
use crate::errors::{OptionError, Raise, guarded};
use crate::moves::Move;
use crate::signals::interruptible;
use crate::table::View;

/// The name and shape of each plane of a game's tensor, in order.
#[pyfunction]
pub fn tensor_planes(engine: &Engine) -> PyResult<Vec<(&'static str, Vec<usize>)>> {
    Ok(engine.encoder()?.planes.iter().map(|plane| (plane.name, plane.shape.clone())).collect())
}

/// Whether two games have the same deck, planes and moves.
#[pyfunction]
pub fn have_same_tensors(one: &Engine, other: &Engine) -> PyResult<bool> {
    Ok(one.encoder()?.signature == other.encoder()?.signature)
}

/// The views, and the encoder that they share; `None` if there are none.
fn of_one_game<'a>(views: &'a [Bound<PyAny>]) -> PyResult<Option<(Vec<&'a View>, &'a Encoder)>> {
    let views = views.iter().map(as_view).collect::<PyResult<Vec<_>>>()?;
    let Some(first) = views.first() else { return Ok(None) };
    let encoder = first.owner.engine().encoder()?;
    for view in &views {
        if !have_same_tensors(view.owner.engine(), first.owner.engine())? {
            return Err(OptionError::new_err("The views must be of one game."));
        }
    }
    Ok(Some((views, encoder)))
}

/// Searches views of one game together. `network(observations, legal, rows, ids)` returns a prior
/// for each legal move, and the values, as flat float32 arrays.
#[pyfunction]
pub fn guided_search(
    py: Python,
    views: Vec<Bound<PyAny>>,
    network: Py<PyAny>,
    bot: &Bot,
    batch: usize,
    noise: f32,
    among: Option<&Bound<PyAny>>,
) -> PyResult<Vec<bot::Analysis>> {
    let Some((views, encoder)) = of_one_game(&views)? else { return Ok(Vec::new()) };
    if among.is_some() && views.len() > 1 {
        return Err(OptionError::new_err("among is for one view at a time."));
    }
    let among = bot::read_among(views[0], among)?;
    let settings = bot.playing(views[0].owner.engine())?;
    let rng = Rng::new(fresh_seed(settings.seed).raise()?);
    let search = Puct { batch: batch.clamp(1, MAX_BATCH), noise, rollout: bot.rollout.clone() };
    let mut raised = None;
    let mut evaluator = |leaves: &mut Leaves, evaluation: &mut Evaluation| {
        let answer = Python::attach(|py| evaluate(network.bind(py), encoder, leaves));
        answer.map(|answer| *evaluation = answer).map_err(|error| {
            raised = Some(error);
            Error::Interrupted
        })
    };
    let found = interruptible(py, |stop| {
        let mut requests = Vec::new();
        for view in &views {
            let tools = view.owner.engine().core.tools();
            let request = SearchRequest::new(tools, &view.core, settings.limits, &rng)?;
            requests.push(SearchRequest { among: among.as_deref(), ..request });
        }
        search.analyse(&requests, encoder, &mut evaluator, stop)
    });
    let plain = |(analysis, view): (_, &&View)| bot::plain(py, view.owner.engine(), analysis);
    raised.map_or(found, Err)?.iter().zip(&views).map(plain).collect()
}

/// A move for each view, drawn with its seed. `network` is called as by [`guided_search`], and
/// returns logits in place of priors. It is not asked for forced moves.
#[pyfunction]
pub fn choose_by_logits(
    py: Python,
    views: Vec<Bound<PyAny>>,
    seeds: Vec<Option<u64>>,
    network: &Bound<PyAny>,
    temperature: f32,
    among: Option<&Bound<PyAny>>,
) -> PyResult<Vec<Py<Move>>> {
    let Some((views, encoder)) = of_one_game(&views)? else { return Ok(Vec::new()) };
    let among = bot::read_among(views[0], among)?;
    let mut leaves = Leaves::default();
    leaves.observations.reserve_exact(views.len() * encoder.size);
    let mut choices = Vec::new();
    guarded(|| {
        for View { core: view, owner, .. } in &views {
            let seat = view.seat_to_act().raise()?;
            let moves =
                among.as_deref().map_or_else(|| view.position().legal_moves(seat), Into::into);
            if moves.len() > 1 {
                let start = leaves.observations.len();
                leaves.observations.resize(start + encoder.size, 0.0);
                encoder.write_view(view, &mut leaves.observations[start..]);
                leaves.spans.push(leaves.ids.len()..leaves.ids.len() + moves.len());
                leaves
                    .ids
                    .extend(moves.iter().map(|&mv| owner.engine().vocabulary().id(mv) as u32));
            }
            choices.push(moves);
        }
        Ok(())
    })?;
    let mut logits = if leaves.spans.is_empty() {
        Vec::new()
    } else {
        evaluate(network, encoder, &mut leaves)?.priors
    };
    logits.resize(leaves.ids.len(), 0.0);
    let mut spans = leaves.spans.into_iter();
    let mut chosen = Vec::new();
    for ((view, moves), seed) in views.iter().zip(choices).zip(seeds) {
        let mut place = 0;
        if let Some(span) = (moves.len() > 1).then(|| spans.next()).flatten() {
            let mut rng = Rng::new(fresh_seed(seed).raise()?).stream(view.core.fingerprint());
            place = softmax::choose(&mut logits[span], temperature, &mut rng);
        }
        chosen.push(view.owner.engine().move_object(py, moves[place])?);
    }
    Ok(chosen)
}

fn evaluate(
    network: &Bound<PyAny>,
    encoder: &Encoder,
    leaves: &mut Leaves,
) -> PyResult<Evaluation> {
    let py = network.py();
    let count = leaves.spans.len();
    let ids: Vec<i64> = leaves.ids.iter().map(|&id| id.into()).collect();
    let mut legal = vec![false; count * encoder.num_moves];
    let mut rows = vec![0; ids.len()];
    for (row, span) in leaves.spans.iter().enumerate() {
        rows[span.clone()].fill(row as i64);
        ids[span.clone()]
            .iter()
            .for_each(|&id| legal[row * encoder.num_moves + id as usize] = true);
    }
    let answer = network.call1((
        std::mem::take(&mut leaves.observations).into_pyarray(py).reshape([count, encoder.size])?,
        legal.into_pyarray(py).reshape([count, encoder.num_moves])?,
        rows.into_pyarray(py),
        ids.into_pyarray(py),
    ))?;
    let (priors, values): (PyReadonlyArray1<f32>, PyReadonlyArray1<f32>) = answer.extract()?;
    Ok(Evaluation { priors: priors.as_array().to_vec(), values: values.as_array().to_vec() })
}
