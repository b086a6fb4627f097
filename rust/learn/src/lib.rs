//! Learns a game's policy, value and belief by self-play. Nothing here names a game.
//!
//! The policy follows its gradient, with an entropy bonus. Its critic is the value, which sees every
//! card, so that the luck of the deal drops out of the advantages. The belief learns to tell the true
//! world from the same one with two cards swapped.
//!
//! Schulman and others, "High-Dimensional Continuous Control Using Generalized Advantage
//! Estimation", 2016. Pinto and others, "Asymmetric Actor Critic for Image-Based Robot Learning",
//! 2018. Besag, "Statistical Analysis of Non-Lattice Data", 1975.

pub mod gradient;
mod self_play;
mod trainer;

pub use trainer::Trainer;
