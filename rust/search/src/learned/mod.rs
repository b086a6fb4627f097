//! Play by what a game has learned in self-play: a policy, a value, and a belief about the unseen
//! cards. The crate `cardcore-learn` trains them.

mod abstraction;
mod belief;
pub mod features;
mod recall;
mod search;
mod weights;

pub use abstraction::{Abstraction, ByZones, Counting, Scene};
pub use belief::Unplaced;
pub use recall::{CLUES, Clues, Recall, SEATS};
pub use search::{Effort, MAX_ROLLOUT_MOVES, knob, search};
pub use weights::{NETWORKS, Runner, Weights, banked, widths};
