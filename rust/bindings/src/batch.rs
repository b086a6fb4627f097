//! Batches of deals, whose players may be written in Python.

use cardcore::cpu::Cpu;
use cardcore::error::{Error, phrase};
use cardcore::game::{Move, Seat};
use cardcore::table;
use cardcore_search::Source;
use cardcore_search::batch::{Batch, Results};
use numpy::{PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;

use crate::bot::{Bot, as_view};
use crate::engine::{Engine, Owner};
use crate::errors::{OptionError, Raise, guarded};
use crate::signals::interruptible;
use crate::table::{State, View};

/// The scores, payoffs, lengths and endings, a row a deal.
type Columns<'py> = (
    PyReadwriteArray2<'py, i32>,
    PyReadwriteArray2<'py, f64>,
    PyReadwriteArray1<'py, i32>,
    PyReadwriteArray1<'py, u8>,
);

/// A `State` or a `View` as a position to start from, with its engine.
pub fn source_of(given: &Bound<PyAny>) -> PyResult<(cardcore_search::Engine, Source)> {
    if let Ok(state) = given.cast::<State>() {
        let state = state.try_borrow()?;
        return Ok((state.owner.engine().core.clone(), Source::Deal(Box::new(state.deal.clone()))));
    }
    let view = as_view(given)?;
    Ok((view.owner.engine().core.clone(), Source::View(view.core.clone())))
}

/// Plays deals `first..` of a seeded series into the columns. Each seat has a `Bot`, or else a
/// chooser, which takes views and their seeds and returns their moves. `together` deals go side by
/// side. They start from `start`, if it is given, with the `opening` move.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "the settings of a batch")]
pub fn play_batch(
    engine: &Bound<Engine>,
    game: &Bound<PyAny>,
    start: Option<&Bound<PyAny>>,
    opening: Option<&Bound<PyAny>>,
    lineup: Vec<Option<PyRef<Bot>>>,
    choosers: Vec<Py<PyAny>>,
    together: usize,
    seed: u64,
    first: u32,
    threads: usize,
    mut columns: Columns,
) -> PyResult<()> {
    let owner = Owner::new(engine, game);
    let source = start.map(source_of).transpose()?.map(|(_, source)| source);
    let read = |(named, source): (_, &Source)| {
        let seat = match source {
            Source::View(view) => Some(view.seat_to_act().raise()?),
            Source::Deal(_) => None,
        };
        let position = source.position();
        let mv = owner.engine().move_here(position, seat, named).raise()?;
        Ok((position.check(seat, mv).raise()?, mv))
    };
    let batch = Batch {
        engine: &engine.get().core,
        seed,
        first: first.into(),
        opening: guarded(|| opening.zip(source.as_ref()).map(read).transpose())?,
        source,
        lineup: Bot::lineup(&lineup, engine.get())?,
        together: together.max(1),
        threads,
        cpu: Cpu::detect(),
    };
    let results = Results {
        scores: columns.0.as_slice_mut()?,
        payoffs: columns.1.as_slice_mut()?,
        lengths: columns.2.as_slice_mut()?,
        endings: columns.3.as_slice_mut()?,
    };
    let mut raised = None;
    let mut external = |views| {
        Python::attach(|py| ask_python(py, &owner, &choosers, views)).map_err(|error| {
            raised = Some(error);
            Error::Interrupted
        })
    };
    let played = interruptible(engine.py(), |stop| batch.play(results, &mut external, stop));
    raised.map_or(played, Err)
}

/// Calls each chooser once, with the views of all of its seats.
fn ask_python(
    py: Python,
    owner: &Owner,
    choosers: &[Py<PyAny>],
    views: Vec<(table::View, u64)>,
) -> PyResult<Vec<Move>> {
    let mut moves = vec![Move(0); views.len()];
    let mut waiting = Vec::with_capacity(views.len());
    for (row, (view, seed)) in views.into_iter().enumerate() {
        let chooser = &choosers[view.seat().map_or(0, Seat::index)];
        waiting.push((chooser, row, Bound::new(py, View::new(owner.share(py), view))?, seed));
    }
    while let Some(&(chooser, ..)) = waiting.first() {
        let asked: Vec<_> = waiting.extract_if(.., |it| it.0.is(chooser)).collect();
        let (views, seeds): (Vec<_>, Vec<_>) = asked.iter().map(|it| (&it.2, it.3)).unzip();
        let answers: Vec<Bound<PyAny>> = chooser.bind(py).call1((views, seeds))?.extract()?;
        if answers.len() != asked.len() {
            return Err(OptionError::new_err("Each view needs a move."));
        }
        for ((_, row, view, _), answer) in asked.iter().zip(answers) {
            let seat = view.get().core.seat();
            let position = view.get().core.position();
            let mv = owner.engine().move_here(position, seat, &answer);
            let blame = || phrase!("from.bot", seat = seat.unwrap_or_default());
            let checked = mv.and_then(|mv| position.check(seat, mv).map(|_| mv));
            moves[*row] = checked.map_err(|error| error.prefixed(&blame())).raise()?;
        }
    }
    Ok(moves)
}

/// Lets the bots play on the state until it ends, or a seat with none is on turn. If it is
/// interrupted, the moves so far stand.
#[pyfunction]
pub fn run_bots(state: &Bound<State>, lineup: Vec<Option<PyRef<Bot>>>) -> PyResult<()> {
    let py = state.py();
    let State { owner, mut deal } = state.try_borrow()?.copy(py);
    let lineup = Bot::lineup(&lineup, owner.engine())?;
    let engine = &owner.engine().core;
    let played =
        interruptible(py, |stop| cardcore_search::bot::run(engine, &mut deal, &lineup, stop));
    // Rules in Python may have raised halfway through a move.
    if played.is_ok() || !deal.position().spec().is_scripted {
        state.try_borrow_mut()?.deal = deal;
    }
    played
}
