//! Looking ahead. Nothing here names a game.

mod ismcts;
mod tree;

pub use ismcts::{Analysis, Ismcts, MAX_SIMULATIONS, Rollout, Verdict};
