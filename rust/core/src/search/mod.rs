//! Looking ahead. Nothing here names a game.

mod ismcts;
mod pimc;
mod tree;

pub use ismcts::{Analysis, Ismcts, MAX_SIMULATIONS, Rollout, Verdict};
pub use pimc::{MAX_SAMPLES, Pimc, Trials};
