//! Games in which each card must be one rank from the last.

pub mod chukhny;
pub mod shops;
