//! Moves compared side by side, for reasons and reviews.

use cardcore_search::comparison::{Comparison, Trial};
use cardcore_search::{MAX_SAMPLES, bot};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::bot::{as_view, read_among};
use crate::card;
use crate::errors::{Raise, guarded};
use crate::signals::interruptible;

/// A dict with the `moves` in the order of their ids, and the game's `scale` of payoffs. It also has
/// either their `proofs`, or their `figures`: by name, a row for each world and a column for each
/// move. With `in_full`, it has each world's `zones`, and the `lines` that were played in it.
#[pyfunction]
#[pyo3(signature = (view, moves, worlds, seed, in_full=false))]
pub fn compare<'py>(
    py: Python<'py>,
    view: &Bound<PyAny>,
    moves: &Bound<PyAny>,
    worlds: u64,
    seed: u64,
    in_full: bool,
) -> PyResult<Bound<'py, PyDict>> {
    let view = as_view(view)?;
    let engine = view.owner.engine();
    let position = view.core.position();
    let seat = view.core.seat_to_act().raise()?;
    let every = || guarded(|| Ok(position.legal_moves(seat).into_vec()));
    let moves = read_among(view, Some(moves))?.map_or_else(every, Ok)?;
    let worlds = worlds.clamp(1, MAX_SAMPLES);
    let (comparison, scale) = interruptible(py, |stop| {
        let comparison = bot::compare(&engine.core, &view.core, &moves, worlds, seed, stop)?;
        Ok((comparison, engine.core.strategy.tuning().exploration))
    })?;
    let found = PyDict::new(py);
    let objects = moves.iter().map(|&mv| engine.move_object(py, mv));
    found.set_item("moves", objects.collect::<PyResult<Vec<_>>>()?)?;
    found.set_item("scale", scale)?;
    let tried = match comparison {
        Comparison::Proved(proofs) => return found.set_item("proofs", proofs).map(|()| found),
        Comparison::Tried(tried) => tried,
    };
    let table = |of: &dyn Fn(&Trial) -> f64| -> Vec<Vec<f64>> {
        tried.iter().map(|(_, trials)| trials.iter().map(of).collect()).collect()
    };
    let figures = PyDict::new(py);
    for (place, (name, _)) in tried[0].1[0].measures.iter().enumerate() {
        figures.set_item(name, table(&|trial| trial.measures[place].1))?;
    }
    figures.set_item("value", table(&|trial| trial.value))?;
    found.set_item("figures", figures)?;
    if in_full {
        let played = |trial: &Trial| -> Vec<_> {
            trial
                .line
                .iter()
                .map(|&(seat, mv)| (seat.index(), engine.vocabulary().id(mv)))
                .collect()
        };
        let lines = tried.iter().map(|(_, trials)| Vec::from_iter(trials.iter().map(played)));
        found.set_item("lines", Vec::from_iter(lines))?;
        let mut zones = Vec::new();
        for (world, _) in &tried {
            let cards = PyDict::new(py);
            for &zone in &position.spec().zones {
                cards.set_item(zone.to_string(), card::tuple(py, world.cards_in(zone))?)?;
            }
            zones.push(cards);
        }
        found.set_item("zones", zones)?;
    }
    Ok(found)
}
