//! What a seat knows, worked out from its events alone, and the worlds that fit it.
//!
//! A world is a whole deal: where each card was, and when. Every world that fits the events is
//! as likely as any other.

mod facts;
mod matching;
mod sampler;
mod slots;
mod trace;

#[cfg(test)]
mod tests;

pub use facts::Knowledge;
pub use sampler::{Sampler, World};
pub use trace::trace_back;

use crate::error::Error;

fn contradiction() -> Error {
    Error::Unable("No deal fits what this seat has seen.".into())
}
