use std::sync::OnceLock;

use cardcore::engine::AnyView;
use cardcore::error::{Error, Refusal};
use cardcore::game::{Ending, Seat, Zone};
use cardcore::table::Happening;
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use serde_json::Value;

use crate::arguments::{self, whole_number};
use crate::card;
use crate::engine::Owner;
use crate::errors::{ParseError, Raise};
use crate::report;
use crate::signals::interruptible;
use crate::state::State;
use crate::values::{self, EVENT};

/// What one seat knows of a deal: an immutable snapshot that holds no hidden card and no seed.
#[pyclass(frozen, module = "cardcore")]
pub struct View {
    pub owner: Owner,
    pub core: Box<dyn AnyView>,
    /// How the match stands, if a match gave out this view.
    pub standing: OnceLock<Value>,
}

impl View {
    pub fn new(owner: Owner, core: Box<dyn AnyView>) -> Self {
        Self { owner, core, standing: OnceLock::new() }
    }

    /// The number of events in the match's earlier deals.
    pub fn clock_at_the_deal(&self) -> usize {
        self.standing.get().and_then(|standing| standing["began"].as_u64()).unwrap_or(0) as usize
    }

    fn event<'py>(
        &self,
        py: Python<'py>,
        index: usize,
        event: Happening,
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
        self.core.turn().map(Seat::index)
    }

    /// Every seat that may act now, the one on turn first.
    #[getter]
    fn actors(&self) -> Vec<usize> {
        values::seats(self.core.actors())
    }

    /// Whether the deal has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.core.turn().is_none()
    }

    /// As `State.ending`.
    #[getter]
    fn ending(&self) -> Option<&'static str> {
        self.core.outcome().ending.map(Ending::name)
    }

    /// As `State.phase`.
    #[getter]
    fn phase(&self) -> &'static str {
        self.core.phase()
    }

    /// The trump `Suit`, or None.
    #[getter]
    fn trump<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        values::suit(py, self.core.trump())
    }

    /// As `State.scores`.
    #[getter]
    fn scores(&self) -> Vec<i32> {
        self.core.outcome().scores[..self.owner.engine().players].to_vec()
    }

    /// As `State.payoffs`.
    #[getter]
    fn payoffs(&self) -> Vec<f64> {
        self.core.outcome().payoffs[..self.owner.engine().players].to_vec()
    }

    /// In a match, a dict of what bears on this deal, such as the `totals` so far; else None.
    #[getter]
    fn context<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        values::plain(py, &self.owner.engine().options["context"])
    }

    /// This seat's cards, by suit and rank with trumps last.
    #[getter]
    fn hand<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card::tuple(
            py,
            self.core
                .seat()
                .into_iter()
                .flat_map(Zone::hands_of)
                .flat_map(|zone| self.core.cards_in(zone)),
        )
    }

    /// This seat's moves, in id order; empty if it may not act.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.owner.engine().legal_moves(py, &*self.core, self.core.seat())
    }

    /// None if this seat may make the move, else the rule that it breaks, in words.
    fn why_not(&self, r#move: &Bound<PyAny>) -> Option<String> {
        let spectator =
            || Error::Illegal(Refusal::new("no_such_seat", "A spectator makes no moves."));
        let seat = self.core.seat().ok_or_else(spectator).map(Some);
        self.owner.engine().why_not(&*self.core, seat, r#move)
    }

    /// Everything that a frontend needs to draw the table, ready for `json.dumps`.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        report::to_dict(py, self)
    }

    /// The number of events so far, in the deal or in the whole match that gave out this view.
    /// `State` and `Match` take it in `events(seat, since=)` and `play(move, seat, at=)`.
    #[getter]
    fn clock(&self) -> usize {
        self.clock_at_the_deal().saturating_add(self.core.happenings().len())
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
        let events = self.core.happenings().into_iter().enumerate().skip(since as usize);
        events.map(|(index, event)| self.event(py, index, event)).collect()
    }

    /// A whole `State` that this seat cannot tell from the real one, drawn from all that fit what
    /// it has seen: uniformly, unless the game's page says that its odds are approximate. It
    /// has no history and nothing to undo.
    #[pyo3(signature = (seed=None))]
    fn sample(&self, py: Python, seed: Option<&Bound<PyAny>>) -> PyResult<State> {
        Ok(State::new(self.owner.share(py), self.core.sample(arguments::seed(seed)?).raise()?))
    }

    /// The names of the zones, which are the columns of `odds`.
    #[getter]
    fn places(&self) -> Vec<String> {
        self.core.zones().iter().map(Zone::to_string).collect()
    }

    /// Where each card may lie: a row for each card of `game.deck`, a column for each of `places`.
    ///
    /// A row adds up to 1, and a card in sight has its 1 where it lies. The odds are those of
    /// `sample`: exact, but for the cases that docs/advisor.md lists.
    fn odds<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let (odds, places) = (interruptible(py, |stop| self.core.odds(stop))?, self.core.zones());
        let shape = [odds.len() / places.len(), places.len()];
        PyArray1::from_vec(py, odds).reshape(shape)
    }

    /// What this seat knows, as a numpy float32 array of `game.tensor_shape`. `rl.planes` names
    /// its parts.
    fn tensor<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        crate::learning::tensor(py, self)
    }

    fn __eq__(&self, py: Python, other: &Self) -> PyResult<bool> {
        let seen = |view: &'_ Self| view.core.pack();
        Ok(self.owner.game.bind(py).eq(&other.owner.game)? && seen(self) == seen(other))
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
        (unpack, (self.core.pack(),), self.standing.get().map(Value::to_string)).into_pyobject(py)
    }

    /// Tells a view that has just been made how its match stands, as JSON.
    #[pyo3(signature = (standing, /))]
    fn __setstate__(&self, standing: &str) -> PyResult<()> {
        let set = serde_json::from_str(standing).ok().and_then(|it| self.standing.set(it).ok());
        set.ok_or_else(|| ParseError::new_err("This view is damaged."))
    }

    fn _repr_svg_<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        slf.py().import("cardcore.pictures")?.call_method1("svg", (slf,))
    }

    fn _repr_html_<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        slf.py().import("cardcore.pictures")?.call_method1("html", (slf,))
    }

    fn __repr__(&self) -> String {
        let whose = self.core.seat().map_or("a spectator".into(), |seat| format!("seat {seat}"));
        format!("<View of {} for {whose}: {}>", self.owner.engine().id, self.core.summary())
    }
}
