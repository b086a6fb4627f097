//! Family games that are like no other.

pub mod butterfly;
pub mod eroshki;
