//! For those who train networks: tensors, many deals stepped at once, and search led by a network.
//!
//! Nothing here is generic. It reaches a game through [`AnyBoard`](crate::engine::AnyBoard).

mod encoder;
mod guided;
mod guided_tree;
mod memory;
mod piles;
mod vector;

pub use encoder::Encoder;
pub use guided::{Evaluation, Evaluator, Guided, Leaves, MAX_BATCH};
pub use vector::{MAX_ENVS, Step, VectorEnv};
