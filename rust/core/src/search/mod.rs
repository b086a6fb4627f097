//! Looking ahead. Nothing here names a game.

mod effort;
pub mod endgame;
pub mod exact;
mod inference;
mod ismcts;
mod pimc;
pub mod puzzle;
mod race;
mod solution;
mod tree;

pub use effort::Effort;
use ismcts::worth;
pub use ismcts::{Analysis, Ismcts, MAX_SIMULATIONS, Rollout, Verdict};
pub use pimc::{MAX_SAMPLES, Pimc, Trials};
pub use race::Race;
pub use solution::Solution;
