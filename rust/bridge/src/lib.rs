//! Contract bridge: the rules, scoring, the double-dummy solver, dealing, bidding and the bots.

mod auction;
pub mod bidding;
mod call;
pub mod dealing;
pub mod estimate;
pub mod hand;
mod networks;
pub mod par;
pub mod record;
mod rules;
pub mod scoring;
mod seats;
pub mod solver;
mod strategy;

pub use auction::{Auction, Contract};
pub use call::{Bid, Call, Risk, Strain};
use cardcore::error::Result;
use cardcore_search::Engine;
use seats::{SEAT_NAMES, left_of, name_of, partner_of, side_of};

pub use rules::Options;
pub use seats::{PLAYERS, TRICKS};

pub use strategy::{AuctionBelief, check_claim, claim};

/// Bridge with these options, ready to play.
///
/// ```
/// # use cardcore::table::{Deal, Start};
/// # use cardcore_search::Limits;
/// # use cardcore_search::bot::{Bot, Method};
/// let options = r#"{"vulnerable_sides": [false, false], "declarer_seat": 0}"#;
/// let engine = cardcore_bridge::engine(serde_json::from_str(options).unwrap(), 1000)?;
/// let limits = Limits { simulations: 1, samples: 1, time: None, caps_work: false, threads: 1 };
/// let bot = Bot { method: Method::Heuristic, limits, seed: Some(1) };
///
/// let mut deal = Deal::start(&engine.table, &Start::shuffled(7, None))?;
/// while let Some(seat) = deal.position().turn() {
///     deal.play(None, bot.choose(&engine, &deal.view(Some(seat))?, None, &mut || false)?)?;
/// }
/// assert!(deal.position().outcome().ending.is_some());
/// # Ok::<(), cardcore::error::Error>(())
/// ```
pub fn engine(options: Options, max_moves: usize) -> Result<Engine> {
    Engine::new(rules::Bridge::new(options)?, max_moves)
}
