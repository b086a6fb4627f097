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
pub use ismcts::{Analysis, Ismcts, MAX_SIMULATIONS, Rollout, Verdict};
pub use pimc::{MAX_SAMPLES, Pimc, Trials};
pub use race::Race;
use ismcts::worth;
pub use solution::Solution;

pub static KNOBS: [std::sync::atomic::AtomicU32; 8] = [const { std::sync::atomic::AtomicU32::new(0) }; 8];
#[inline(always)]
pub fn knob(i: usize) -> f32 { f32::from_bits(KNOBS[i].load(std::sync::atomic::Ordering::Relaxed)) }
