//! Python's arguments as checked Rust values.

use cardcore::cards::{self, MAX_CARDS, Suit, fresh_seed, read_cards, read_suit};
use cardcore::error::{Error, Result};
use cardcore::game::{Column, Seat};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};

use crate::card::Card;
use crate::errors::{OptionError, ParseError, Raise};

pub fn type_name(value: &Bound<PyAny>) -> String {
    value.get_type().name().map_or_else(|_| "that".into(), |name| name.to_string())
}

/// An integer of any size, clamped to 128 bits. `True` and `2.0` are not integers.
pub fn integer(value: &Bound<PyAny>) -> Option<i128> {
    if value.is_instance_of::<PyBool>() {
        return None;
    }
    match value.extract::<i64>() {
        Ok(small) => Some(small.into()),
        Err(error) if error.is_instance_of::<pyo3::exceptions::PyOverflowError>(value.py()) => {
            Some(value.extract().unwrap_or(i128::MAX))
        }
        Err(_) => None,
    }
}

fn in_range(value: &Bound<PyAny>, name: &str, least: i128, most: i128) -> Result<i128> {
    let given = match integer(value) {
        Some(number) if (least..=most).contains(&number) => return Ok(number),
        Some(i128::MAX) => "a number so far from zero".into(),
        Some(number) => number.to_string(),
        None if value.is_none() => "None".into(),
        None => format!("a value of type {}", type_name(value)),
    };
    Err(Error::Option(format!(
        "{name} must be a whole number from {least} to {most}, not {given}."
    )))
}

/// The value as an int, or an OptionError that names it.
#[pyfunction]
pub fn whole_number(value: &Bound<PyAny>, name: &str, least: i128, most: i128) -> PyResult<i128> {
    in_range(value, name, least, most).raise()
}

pub fn seed(value: Option<&Bound<PyAny>>) -> PyResult<Option<u64>> {
    let checked = value.map(|value| whole_number(value, "seed", 0, u64::MAX.into()));
    Ok(checked.transpose()?.map(|seed| seed as u64))
}

/// A checked seed, or a new one from the system for None.
#[pyfunction]
pub fn seed_or_fresh(value: Option<&Bound<PyAny>>) -> PyResult<u64> {
    fresh_seed(seed(value)?).raise()
}

#[inline]
pub fn seat(value: Option<&Bound<PyAny>>, name: &str, players: usize) -> Result<Option<Seat>> {
    let checked = value.map(|value| in_range(value, name, 0, players as i128 - 1));
    Ok(checked.transpose()?.map(|seat| Seat::at(seat as usize)))
}

pub fn suit(value: &Bound<PyAny>) -> PyResult<Suit> {
    let text = value.cast::<PyString>().map_err(|_| {
        ParseError::new_err(format!("A suit is a Suit or text, not {}.", type_name(value)))
    })?;
    read_suit(&text.to_string_lossy()).raise()
}

/// Text, a card, or any iterable of those.
pub fn card_list(value: &Bound<PyAny>) -> PyResult<Vec<cards::Card>> {
    let unreadable = |value: &Bound<PyAny>| {
        ParseError::new_err(format!("Cards are given as text or Cards, not {}.", type_name(value)))
    };
    let direct = |value: &Bound<PyAny>| match value.cast::<Card>() {
        Ok(card) => Some(Ok(vec![card.get().0])),
        Err(_) => Some(read_cards(&value.cast::<PyString>().ok()?.to_string_lossy()).raise()),
    };
    direct(value).unwrap_or_else(|| {
        let mut cards = Vec::new();
        for (count, item) in value.try_iter().map_err(|_| unreadable(value))?.enumerate() {
            let item = item?;
            cards.extend(direct(&item).ok_or_else(|| unreadable(&item))??);
            if count.max(cards.len()) > 100 * MAX_CARDS {
                return Err(ParseError::new_err(format!(
                    "There are over {} cards.",
                    100 * MAX_CARDS
                )));
            }
        }
        Ok(cards)
    })
}

pub fn hand_list(value: &Bound<PyAny>) -> PyResult<Vec<Vec<cards::Card>>> {
    list_of(value, "hands is a list with a hand for each seat", card_list)
}

pub fn column_list(value: &Bound<PyAny>) -> PyResult<Vec<Column>> {
    list_of(value, "columns is a list with the cards of each column", |column| {
        match column.cast::<PyString>() {
            Ok(text) => Column::read(&text.to_string_lossy()).raise(),
            Err(_) => card_list(column).map(Column::of),
        }
    })
}

fn list_of<T>(
    value: &Bound<PyAny>,
    what: &str,
    read: impl Fn(&Bound<PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let is_keyed = value.hasattr("keys")?;
    let items = value.try_iter().ok().filter(|_| !is_keyed && !value.is_instance_of::<PyString>());
    let items =
        items.ok_or_else(|| OptionError::new_err(format!("{what}, not {}.", type_name(value))))?;
    items.take(MAX_CARDS).map(|item| read(&item?)).collect()
}
