//! Games in which no move is better than another.

pub mod drunkard;
mod flipping;
pub mod fofany;
pub mod giveaway;
