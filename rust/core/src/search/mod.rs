//! Looking ahead. Nothing here names a game.

mod effort;
mod ismcts;
mod pimc;
pub mod puzzle;
mod solution;
mod tree;

pub use effort::Effort;
pub use ismcts::{Analysis, Ismcts, MAX_SIMULATIONS, Rollout, Verdict};
pub use pimc::{MAX_SAMPLES, Pimc, Trials};
pub use solution::Solution;
