//! Games in which each plays a card and the best takes the trick. All of them rank cards by a
//! [`Ranking`], and play and gather them through a [`Play`].

pub mod bridge;
mod duty;
pub mod hearts;
pub mod joker;
mod play;
mod ranking;
mod trick;
mod undealt;
pub mod variant;

pub use duty::{Duty, Follow};
pub use play::Play;
pub use ranking::{Ranking, Rankings};
pub use trick::Trick;
pub use undealt::Undealt;
