//! What the families share: dealing, drawing, covering, going out, piles and blind draws.

mod covering;
mod dealing;
mod fan;
mod holdings;
mod pile;
mod stock;

pub use covering::{does_not_cover, top_of};
pub use dealing::{Dealing, check_players};
pub use fan::Fan;
pub use holdings::{Holdings, MANY_SEATS, SEATS, go_out, out};
pub use pile::Pile;
use serde_json::Value;
pub use stock::Stock;

use crate::cards::Card;
pub use crate::cards::covers_of;
use crate::game::Move;

pub const DRAW: Move = Move(61);
pub const TAKE: Move = Move(62);

/// Cards as a view lists them.
pub fn listed(cards: impl IntoIterator<Item = Card>) -> Value {
    cards.into_iter().map(|card| card.to_string()).collect()
}
