//! Games in which each plays a card and the best takes the trick.

pub mod hearts;
mod trick;

pub use trick::Trick;
use trick::tricks_played;
