//! Searches, bots and batches of deals. Nothing here names a game.
//!
//! A search draws determinizations from a [`Belief`], plays on them as [`World`]s, and values them
//! with a [`Policy`] or an [`Evaluator`]. Each game's [`Strategy`] picks the search for its bots.

mod alpha_beta;
mod analysis;
pub mod batch;
mod belief;
pub mod bot;
pub mod comparison;
pub mod endgame;
mod engine;
mod heuristic;
pub mod ismcts;
pub mod learned;
pub mod learned_play;
mod levels;
mod move_mask;
mod network;
mod node_budget;
pub mod pimc;
mod policy;
pub mod puct;
pub mod puzzle;
mod request;
pub mod sequential_halving;
mod source;
mod strategy;
mod tools;
pub mod vector_env;
mod world;

pub use analysis::{Analysis, MoveValue, Solution};
pub use belief::{Belief, UniformBelief};
pub use engine::Engine;
pub use heuristic::Heuristic;
pub use move_mask::MoveMask;
pub use network::{Inference, NetworkPolicy};
pub use node_budget::NodeBudget;
pub use policy::{Evaluator, HeuristicPolicy, NewEvaluator, Player, Policy, UniformPolicy};
pub use request::{Limits, MAX_SAMPLES, MAX_SIMULATIONS, SearchRequest, Utility};
pub use source::Source;
pub use strategy::{PatienceSolver, Strategy};
pub use tools::{ExactHints, GameTools, Tuning};
pub use world::{Decision, Playout, World};
