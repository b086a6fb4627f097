//! Playing Spider without seeing the face-down cards or the stock.

mod bucket_queue;
mod features;
mod piles;
mod ranking;
mod rollouts;
mod search;

use std::sync::LazyLock;

use crate::patience::network::Network;

pub use features::SHAPE;
pub(super) use rollouts::best_plan;
pub use search::{Exit, Search};

/// The value network, which serves every number of suits.
pub fn network() -> &'static Network {
    static NETWORK: LazyLock<Network> =
        LazyLock::new(|| Network::built_in(include_bytes!("weights.safetensors"), SHAPE));
    &NETWORK
}
