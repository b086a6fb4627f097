//! What a game has learned in self-play: a policy, a value, and a belief about the unseen
//! cards. The crate `cardcore-learn` trains them.

mod abstraction;
pub mod features;
mod recall;
mod unplaced;
mod weights;

pub use abstraction::{Abstraction, ByZones, Counting, Scene};
pub use recall::{CLUES, Clues, Recall, SEATS};
pub use unplaced::Unplaced;
pub use weights::{NETWORKS, Runner, Weights, WeightsFile, banked, widths};
