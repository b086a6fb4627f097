//! `View`, the Python class of what one seat knows.

use std::sync::Arc;

use cardcore::cards::{Rng, fresh_seed};
use cardcore::error::refusal;
use cardcore::game::{Ending, Key, Seat, Zone};
use cardcore::table;
use cardcore::table::TableEvent;
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyTuple};
use serde_json::Value;

use super::State;
use crate::arguments::{self, whole_number};
use crate::card;
use crate::engine::{Owner, forms};
use crate::errors::{ParseError, Raise, guarded};
use crate::signals::interruptible;
use crate::values::{self, EVENT};

/// What one seat knows of a deal: an immutable snapshot that holds no hidden card and no seed.
#[pyclass(frozen, module = "cardcore")]
pub struct View {
    pub owner: Owner,
    pub core: Arc<table::View>,
    /// How the match stands, if a match gave out this view.
    pub standing: Option<Value>,
}

impl View {
    pub fn new(owner: Owner, core: table::View) -> Self {
        Self { owner, core: Arc::new(core), standing: None }
    }

    fn event<'py>(
        &self,
        py: Python<'py>,
        index: usize,
        event: TableEvent,
    ) -> PyResult<Bound<'py, PyAny>> {
        let name = |zone: Option<Zone>| zone.map(|zone| zone.to_string());
        EVENT.get(py)?.call1((
            index,
            event.kind,
            event.seat.map(Seat::index),
            event.mv.map(|mv| self.owner.engine().move_object(py, mv)).transpose()?,
            card::tuple(py, event.cards)?,
            event.count,
            name(event.source),
            name(event.target),
            values::suit(py, event.suit)?,
            event.ending.map(Ending::name),
            PyTuple::new(py, event.ending.map(|_| self.payoffs()).unwrap_or_default())?,
        ))
    }
}

#[pymethods]
impl View {
    /// The `Game` being played.
    #[getter]
    fn game(&self) -> &Py<PyAny> {
        &self.owner.game
    }

    /// Whose view it is; None for a spectator.
    #[getter]
    fn seat(&self) -> Option<usize> {
        self.core.seat().map(Seat::index)
    }

    /// The seat to act; None when the deal is over.
    #[getter]
    fn turn(&self) -> Option<usize> {
        self.core.position().turn().map(Seat::index)
    }

    /// Every seat that may act now, the one on turn first.
    #[getter]
    fn actors(&self) -> Vec<usize> {
        values::seats(self.core.position().actors())
    }

    /// Whether the deal has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.core.position().turn().is_none()
    }

    /// As `State.ending`.
    #[getter]
    fn ending(&self) -> Option<&'static str> {
        self.core.position().outcome().ending.map(Ending::name)
    }

    /// As `State.phase`.
    #[getter]
    fn phase(&self) -> &'static str {
        self.core.position().phase()
    }

    /// The trump `Suit`, or None.
    #[getter]
    fn trump<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        values::suit(py, self.core.position().board.trump())
    }

    /// As `State.scores`.
    #[getter]
    fn scores(&self) -> Vec<i32> {
        self.core.position().outcome().scores[..self.owner.engine().players].to_vec()
    }

    /// As `State.payoffs`.
    #[getter]
    fn payoffs(&self) -> Vec<f64> {
        self.core.position().outcome().payoffs[..self.owner.engine().players].to_vec()
    }

    /// In a match, a dict of what bears on this deal, such as the `totals` so far; else None.
    #[getter]
    fn context<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        values::plain(py, &self.owner.engine().context)
    }

    /// This seat's cards, by suit and rank with trumps last.
    #[getter]
    fn hand<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let zones = self.core.seat().into_iter().flat_map(Zone::hands_of);
        card::tuple(py, zones.flat_map(|zone| self.core.cards_in(zone)))
    }

    /// This seat's moves, in id order; empty if it may not act.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let Some(seat) = self.core.seat() else { return Ok(PyList::empty(py)) };
        self.owner.engine().legal_moves(py, self.core.position(), Some(seat))
    }

    /// None if this seat may make the move, else the rule that it breaks, in words.
    fn why_not(&self, r#move: &Bound<PyAny>) -> PyResult<Option<String>> {
        let seat =
            self.core.seat().map(Some).ok_or_else(|| refusal!("no_such_seat.spectator").into());
        self.owner.engine().why_not(self.core.position(), seat, r#move)
    }

    /// Everything that a frontend needs to draw the table, ready for `json.dumps`.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let standing = self.standing.as_ref();
        guarded(|| forms::to_dict(py, self.owner.engine(), &self.core, standing, self.clock()))
    }

    /// The number of events so far, in the deal or in the whole match that gave out this view.
    /// `State` and `Match` take it in `events(seat, since=)` and `play(move, seat, at=)`.
    #[getter]
    fn clock(&self) -> usize {
        let began = self.standing.as_ref().and_then(|standing| standing["began"].as_u64());
        (began.unwrap_or(0) as usize).saturating_add(self.core.clock())
    }

    /// What has happened, as this seat saw it, from the event with index `since`.
    #[pyo3(signature = (since=None), text_signature = "($self, since=0)")]
    pub fn events<'py>(
        &self,
        py: Python<'py>,
        since: Option<&Bound<PyAny>>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let since =
            since.map_or(Ok(0), |since| whole_number(since, "since", 0, i64::MAX.into()))?;
        let events = (since as usize..).zip(self.core.table_events(since as usize));
        events.map(|(index, event)| self.event(py, index, event)).collect()
    }

    /// A whole `State` that this seat cannot tell from the real one, drawn from all that fit what
    /// it has seen: uniformly, unless the game's page says that its odds are approximate. It
    /// has no history and nothing to undo.
    #[pyo3(signature = (seed=None))]
    fn sample(&self, py: Python, seed: Option<&Bound<PyAny>>) -> PyResult<State> {
        // A stream of its own, or a sample would echo the deal that had the same seed.
        let rng = Rng::new(fresh_seed(arguments::seed(seed)?).raise()?).stream(u64::MAX);
        Ok(State::new(self.owner.share(py), guarded(|| self.core.sample(rng).raise())?))
    }

    /// The names of the zones, which are the columns of `odds`.
    #[getter]
    fn places(&self) -> Vec<String> {
        self.core.position().spec().zones.iter().map(Zone::to_string).collect()
    }

    /// Where each card may lie: a row for each card of `game.deck`, a column for each of `places`.
    ///
    /// A row adds up to 1, and a card in sight has its 1 where it lies. The odds are those of
    /// `sample`: exact, but for the cases that docs/advisor.md lists.
    fn odds<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let odds = interruptible(py, |stop| self.core.odds(stop))?;
        let places = &self.core.position().spec().zones;
        let shape = [odds.len() / places.len(), places.len()];
        PyArray1::from_vec(py, odds).reshape(shape)
    }

    /// What this seat knows, as a numpy float32 array of `game.tensor_shape`. `rl.planes` names
    /// its parts.
    fn tensor<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let encoder = self.owner.engine().encoder()?;
        guarded(|| Ok(PyArray1::from_vec(py, encoder.tensor(&self.core))))
    }

    /// Sixteen bytes that stand for this information set. Two views have the same key exactly when
    /// they are equal, in any process of one release.
    fn key<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &Key::of(&(self.owner.engine().key, self.core.key())).to_bytes())
    }

    fn __eq__(&self, py: Python, other: &Self) -> PyResult<bool> {
        Ok(self.core.key() == other.core.key() && self.owner.is_same(py, &other.owner)?)
    }

    fn __hash__(&self) -> u64 {
        self.core.fingerprint()
    }

    fn __copy__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(slf: Py<Self>, _memo: &Bound<PyAny>) -> Py<Self> {
        slf
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let unpack = self.owner.game.bind(py).getattr("_unpack_view")?;
        (unpack, (self.core.pack(), self.standing.as_ref().map(Value::to_string))).into_pyobject(py)
    }

    /// For `check_rules`: the number of the move that breaks a world drawn from the events alone.
    fn _misfit(&self, seed: u64) -> PyResult<Option<usize>> {
        guarded(|| self.core.misfit(&mut Rng::new(seed)).raise())
    }

    /// The same view, as a match gives it out. `standing` is JSON.
    fn _in_match(&self, py: Python, standing: &str) -> PyResult<Self> {
        let damaged = |_| ParseError::new_err("This view is damaged.");
        let standing = Some(serde_json::from_str(standing).map_err(damaged)?);
        Ok(Self { owner: self.owner.share(py), core: self.core.clone(), standing })
    }

    fn _repr_svg_<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        values::hook(slf.py(), "svg")?.call1((slf,))
    }

    fn _repr_html_<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        values::hook(slf.py(), "html")?.call1((slf,))
    }

    fn __repr__(&self) -> String {
        let whose = self.core.seat().map_or("a spectator".into(), |seat| format!("seat {seat}"));
        format!(
            "<View of {} for {whose}: {}>",
            self.owner.engine().id,
            self.core.position().summary()
        )
    }
}
