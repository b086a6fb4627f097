//! The core's errors as Python's exceptions.

use cardcore::error::Error;
use pyo3::prelude::*;

pyo3::import_exception!(cardcore._errors, CardcoreError);
pyo3::import_exception!(cardcore._errors, IllegalMove);
pyo3::import_exception!(cardcore._errors, UnreadableMove);
pyo3::import_exception!(cardcore._errors, OptionError);
pyo3::import_exception!(cardcore._errors, ParseError);

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::Illegal(refusal) => IllegalMove::new_err((refusal.message, refusal.reason)),
        Error::Unreadable(refusal) => UnreadableMove::new_err((refusal.message, refusal.reason)),
        Error::Option(message) => OptionError::new_err(message),
        Error::Parse(message) => ParseError::new_err(message),
        Error::Unable(_) | Error::Interrupted => CardcoreError::new_err(error.to_string()),
    }
}

pub trait Raise<T> {
    fn raise(self) -> PyResult<T>;
}

impl<T> Raise<T> for cardcore::error::Result<T> {
    #[inline]
    fn raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}
