use cardcore::cards::{self as core, CardSet, Entropy, Random, Rng, deck_of, read_card};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyTuple, PyType};

use crate::arguments::{self, card_list, type_name};
use crate::errors::{ParseError, Raise};
use crate::values::{self, RANK};

/// A playing card, such as `Card("AS")`, `Card("10h")` or `Card("дама пик")`.
///
/// Cards are immutable and hashable. They sort by suit (clubs, diamonds, hearts, spades) and then
/// by rank, with the jokers last.
#[pyclass(frozen, eq, ord, hash, module = "cardcore")]
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(pub core::Card);

pub fn interned(py: Python, card: core::Card) -> PyResult<Py<Card>> {
    static ALL: PyOnceLock<Vec<Py<Card>>> = PyOnceLock::new();
    let make = || CardSet::ALL.into_iter().map(|card| Py::new(py, Card(card))).collect();
    Ok(ALL.get_or_try_init(py, make)?[card.index()].clone_ref(py))
}

pub fn tuple(
    py: Python<'_>,
    cards: impl IntoIterator<Item = core::Card>,
) -> PyResult<Bound<'_, PyTuple>> {
    let cards: PyResult<Vec<_>> = cards.into_iter().map(|card| interned(py, card)).collect();
    PyTuple::new(py, cards?)
}

#[pymethods]
impl Card {
    #[new]
    fn new(text: &Bound<PyAny>) -> PyResult<Py<Self>> {
        if let Ok(card) = text.cast::<Self>() {
            return Ok(card.clone().unbind());
        }
        let typed = text.cast::<PyString>().map_err(|_| {
            ParseError::new_err(format!("A card is read from text, not {}.", type_name(text)))
        })?;
        interned(text.py(), read_card(&typed.to_string_lossy()).raise()?)
    }

    /// The card's `Rank`.
    #[getter]
    fn rank<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let above_the_two = if self.0.is_joker() { 13 } else { self.0.rank().index() };
        RANK.get(py)?.call1((2 + above_the_two,))
    }

    /// The card's `Suit`; None for a joker.
    #[getter]
    fn suit<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        values::suit(py, (!self.0.is_joker()).then(|| self.0.suit()))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Card('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.__str__(),))
    }
}

/// Read cards as people type them, in the order given: `cards("AS, 10h Д♠")`.
#[pyfunction]
pub fn cards<'py>(text: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyTuple>> {
    tuple(text.py(), card_list(text)?)
}

/// The cards of the standard deck of this size, sorted.
#[pyfunction]
pub fn deck(py: Python<'_>, size: usize) -> PyResult<Bound<'_, PyTuple>> {
    tuple(py, deck_of(size).raise()?)
}

/// The cards in a random order, which is secure if there is no seed.
#[pyfunction]
pub fn shuffled<'py>(
    cards: &Bound<'py, PyAny>,
    seed: Option<&Bound<PyAny>>,
) -> PyResult<Bound<'py, PyTuple>> {
    let mut order = card_list(cards)?;
    match arguments::seed(seed)? {
        Some(seed) => Rng::new(seed).shuffle(&mut order),
        None => Entropy::new().raise()?.shuffle(&mut order),
    }
    tuple(cards.py(), order)
}
