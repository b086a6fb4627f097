//! `State`, the Python class of a deal.

use cardcore::error::{Error, Result, phrase, refusal};
use cardcore::game::{Concession, Ending, Seat, Zone};
use cardcore::table::{Deal, Saved};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};
use serde_json::json;

use super::View;
use crate::arguments::{self, type_name, whole_number};
use crate::card;
use crate::engine::Owner;
use crate::errors::{OptionError, Raise, guarded};
use crate::signals::interruptible;
use crate::values::{self, PLAY};

/// The version of the saved games that this release writes.
pub const FORMAT: u32 = 1;

/// One deal, as the referee sees it. `Game.deal` makes one; players get a `View`.
#[pyclass(module = "cardcore")]
pub struct State {
    pub owner: Owner,
    pub deal: Deal,
}

impl State {
    pub fn new(owner: Owner, deal: Deal) -> Self {
        Self { owner, deal }
    }

    #[inline(always)]
    fn make(&mut self, named: &Bound<PyAny>, seat: Option<&Bound<PyAny>>) -> Result<()> {
        let engine = self.owner.engine();
        let seat = if seat.is_some() { engine.acting_seat(seat)? } else { None };
        let mv = engine.move_here(self.deal.position(), seat, named)?;
        self.deal
            .play(seat, mv)
            .map_err(|error| engine.explained(error, self.deal.position(), seat, named))
    }

    /// The seat that concedes or claims, which must be named.
    fn named_seat(&self, seat: &Bound<PyAny>) -> PyResult<Seat> {
        let seat =
            self.owner.engine().acting_seat(Some(seat).filter(|it| !it.is_none())).raise()?;
        seat.ok_or_else(|| Error::from(refusal!("no_such_seat.spectator"))).raise()
    }

    /// Rules in Python may raise halfway through a move.
    #[cold]
    fn make_on_a_copy(
        &mut self,
        named: &Bound<PyAny>,
        seat: Option<&Bound<PyAny>>,
    ) -> PyResult<()> {
        let mut trial = self.copy(named.py());
        guarded(|| trial.make(named, seat).raise())?;
        *self = trial;
        Ok(())
    }

    #[cold]
    fn check_fresh(&self, seat: Option<&Bound<PyAny>>, at: &Bound<PyAny>) -> PyResult<()> {
        let seen = whole_number(at, "at", 0, i64::MAX.into())? as usize;
        let seat =
            self.owner.engine().acting_seat(seat).raise()?.or_else(|| self.deal.position().turn());
        guarded(|| self.deal.check_fresh(seat, seen).raise())
    }
}

#[pymethods]
impl State {
    /// The `Game` being played.
    #[getter]
    fn game(&self) -> &Py<PyAny> {
        &self.owner.game
    }

    /// The seat to act; None when the deal is over.
    #[getter]
    fn turn(&self) -> Option<usize> {
        self.deal.position().turn().map(Seat::index)
    }

    /// Every seat that may act now, the one on turn first.
    #[getter]
    fn actors(&self) -> Vec<usize> {
        values::seats(self.deal.position().actors())
    }

    /// Whether the deal has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.deal.position().turn().is_none()
    }

    /// None, or how the deal ended: "played out", "draw", "cycle", "move limit",
    /// "stuck", "resigned", "conceded" or "claimed".
    #[getter]
    fn ending(&self) -> Option<&'static str> {
        self.deal.position().outcome().ending.map(Ending::name)
    }

    /// The seat that conceded or claimed, or None.
    #[getter]
    fn ended_by(&self) -> Option<usize> {
        self.deal.position().conceded.map(|(seat, _)| seat.index())
    }

    /// The stage that play has reached. Each game's page lists its own; the last is "over".
    #[getter]
    fn phase(&self) -> &'static str {
        self.deal.position().phase()
    }

    /// The trump `Suit`, or None.
    #[getter]
    fn trump<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        values::suit(py, self.deal.position().board.trump())
    }

    /// The game's own points so far, by seat.
    #[getter]
    fn scores(&self) -> Vec<i32> {
        self.deal.position().outcome().scores[..self.owner.engine().players].to_vec()
    }

    /// What bots maximise, by seat. All are 0 until the deal is over.
    #[getter]
    fn payoffs(&self) -> Vec<f64> {
        self.deal.position().outcome().payoffs[..self.owner.engine().players].to_vec()
    }

    /// Every seat's cards. This is the referee's sight: show a player only `view(seat)`.
    #[getter]
    fn hands<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let hand = |seat| {
            let zones = Zone::held_by(seat).into_iter();
            card::tuple(py, zones.flat_map(|zone| self.deal.position().cards_in(zone)))
        };
        Seat::all(self.owner.engine().players).map(hand).collect()
    }

    /// The face-down stock, top first, and then the turned card. The referee's sight.
    #[getter]
    fn stock<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let zones = [Zone::Stock, Zone::Turned].into_iter();
        card::tuple(py, zones.flat_map(|zone| self.deal.position().cards_in(zone)))
    }

    /// The cards of every zone by its name, an ordered one's top first. The referee's sight.
    #[getter]
    fn zones<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let zones = PyDict::new(py);
        for &zone in &self.deal.position().spec().zones {
            let cards = card::tuple(py, self.deal.position().cards_in(zone))?;
            zones.set_item(zone.to_string(), cards)?;
        }
        Ok(zones)
    }

    /// The moves made, as `(seat, move)` named tuples. Secret moves are in it too.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let class = PLAY.get(py)?;
        let engine = self.owner.engine();
        let entry =
            |&(seat, mv): &(Seat, _)| class.call1((seat.index(), engine.move_object(py, mv)?));
        self.deal.history().iter().map(entry).collect()
    }

    /// The moves open to a seat, in id order; None means the seat on turn.
    #[pyo3(signature = (seat=None))]
    fn legal_moves<'py>(
        &self,
        py: Python<'py>,
        seat: Option<&Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyList>> {
        let engine = self.owner.engine();
        let seat = match seat {
            Some(_) => arguments::seat(seat, "seat", engine.players).raise()?,
            None => None,
        };
        engine.legal_moves(py, self.deal.position(), seat)
    }

    /// Make a move, given as a `Move`, an id, a `Card` or text.
    ///
    /// An illegal one raises `IllegalMove` and changes nothing. `at` is the `clock` of the view
    /// that the move was chosen from: if the seat has missed anything since, the reason is "stale".
    #[pyo3(signature = (r#move, seat=None, *, at=None))]
    fn play(
        &mut self,
        r#move: &Bound<PyAny>,
        seat: Option<&Bound<PyAny>>,
        at: Option<&Bound<PyAny>>,
    ) -> PyResult<()> {
        at.map_or(Ok(()), |at| self.check_fresh(seat, at))?;
        if self.deal.position().spec().is_scripted {
            return self.make_on_a_copy(r#move, seat);
        }
        self.make(r#move, seat).raise()
    }

    /// Make all of the moves, or none of them. An item may be a `(seat, move)` pair, as in `history`.
    fn play_all(slf: &Bound<Self>, moves: &Bound<PyAny>) -> PyResult<()> {
        let items = moves.try_iter().ok().filter(|_| !moves.is_instance_of::<PyString>());
        let items = items.ok_or_else(|| {
            OptionError::new_err(format!(
                "play_all takes a list of moves, not {}.",
                type_name(moves)
            ))
        })?;
        let mut trial = slf.try_borrow()?.copy(slf.py());
        for (index, item) in items.enumerate() {
            let item = item?;
            let made = guarded(|| {
                Ok(match item.cast::<PyTuple>() {
                    Ok(pair) if pair.len() == 2 => {
                        trial.make(&pair.get_item(1)?, Some(&pair.get_item(0)?))
                    }
                    _ => trial.make(&item, None),
                })
            })?;
            made.map_err(|error| error.prefixed(&phrase!("from.list", number = index + 1)))
                .raise()?;
        }
        *slf.try_borrow_mut()? = trial;
        Ok(())
    }

    /// None if the move is legal, else the rule that it breaks, in words meant for that seat.
    #[pyo3(signature = (r#move, seat=None))]
    fn why_not(
        &self,
        r#move: &Bound<PyAny>,
        seat: Option<&Bound<PyAny>>,
    ) -> PyResult<Option<String>> {
        let engine = self.owner.engine();
        engine.why_not(self.deal.position(), engine.acting_seat(seat), r#move)
    }

    /// Let bots play: one for all the seats, or a list with one for each.
    ///
    /// None in the list is a person. Their forced moves are made too, and it returns when one of
    /// them must choose, or when the deal is over.
    fn run(slf: &Bound<Self>, bots: &Bound<PyAny>) -> PyResult<()> {
        values::hook(slf.py(), "run")?.call1((slf, bots)).map(drop)
    }

    /// End the deal as a loss for this seat and its partners. It need not be on turn.
    fn concede(&mut self, seat: &Bound<PyAny>) -> PyResult<()> {
        self.deal.concede(self.named_seat(seat)?, Concession::Deal).raise()
    }

    /// For `Match.concede`.
    fn _concede_match(&mut self, seat: &Bound<PyAny>) -> PyResult<()> {
        self.deal.concede(self.named_seat(seat)?, Concession::Match).raise()
    }

    /// The concession or claim as a saved game lists it after the moves, or None.
    #[getter]
    fn _concession(&self) -> Option<String> {
        self.deal.position().conceded.map(|(_, concession)| concession.text())
    }

    /// In Bridge, end the deal by claiming so many of the tricks that are left, or else all.
    ///
    /// The solver checks it. One that is not sure, from what the seat has seen, raises `IllegalMove`.
    #[pyo3(signature = (seat, tricks=None))]
    fn claim(
        slf: &Bound<Self>,
        seat: &Bound<PyAny>,
        tricks: Option<&Bound<PyAny>>,
    ) -> PyResult<()> {
        let mut state = slf.try_borrow_mut()?;
        let seat = state.named_seat(seat)?;
        let tricks = tricks.map(|it| whole_number(it, "tricks", 0, 13)).transpose()?;
        let deal = &mut state.deal;
        interruptible(slf.py(), |stop| {
            let claim = cardcore_bridge::claim(deal, seat, tricks.map(|it| it as usize), stop)?;
            deal.concede(seat, claim)
        })
    }

    /// Take back the last move, concession or claim.
    fn undo(&mut self) -> PyResult<()> {
        guarded(|| self.deal.undo().raise())
    }

    /// An independent state with the same history.
    pub fn copy(&self, py: Python) -> Self {
        Self::new(self.owner.share(py), self.deal.clone())
    }

    /// A snapshot of what a seat knows; None is a spectator.
    #[pyo3(signature = (seat))]
    fn view(&self, py: Python, seat: Option<&Bound<PyAny>>) -> PyResult<View> {
        let seat = arguments::seat(seat, "seat", self.owner.engine().players).raise()?;
        Ok(View::new(self.owner.share(py), guarded(|| self.deal.view(seat).raise())?))
    }

    /// What has happened, as a seat saw it, since a view's `clock`; None is a spectator.
    #[pyo3(signature = (seat, since=None), text_signature = "($self, seat, since=0)")]
    fn events<'py>(
        &self,
        py: Python<'py>,
        seat: Option<&Bound<PyAny>>,
        since: Option<&Bound<PyAny>>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.view(py, seat)?.events(py, since)
    }

    /// The saved game, which `cardcore.from_json` reads. It holds every hidden card.
    fn to_json(&self) -> PyResult<String> {
        let engine = self.owner.engine();
        let saved = json!(guarded(|| Saved::of(&self.deal).raise())?);
        let whole = json!({
            "format": FORMAT,
            "game": engine.id,
            "options": engine.all_options(),
            "start": saved["start"],
            "moves": saved["moves"],
        });
        Ok(whole.to_string())
    }

    fn __eq__(&self, py: Python, other: &Self) -> PyResult<bool> {
        Ok(self.owner.is_same(py, &other.owner)?
            && guarded(|| self.deal.is_same(&other.deal).raise())?)
    }

    fn __copy__(&self, py: Python) -> Self {
        self.copy(py)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python, _memo: &Bound<PyAny>) -> Self {
        self.copy(py)
    }

    /// A pickle holds the saved game, so that it lasts as long as the format does.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((self.owner.game.bind(py).getattr("_from_json")?, (self.to_json()?,)))
    }

    fn _repr_svg_<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        values::hook(slf.py(), "svg")?.call1((slf,))
    }

    fn _repr_html_<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        values::hook(slf.py(), "html")?.call1((slf,))
    }

    fn __repr__(&self) -> String {
        format!("<State of {}: {}>", self.owner.engine().id, self.deal.position().summary())
    }
}
