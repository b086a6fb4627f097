//! Contract bridge, apart from the deal as a game: its terms and scoring, the solver, dealing
//! and bidding.

mod auction;
pub mod bidding;
mod call;
pub mod dealing;
pub mod hand;
pub mod par;
pub mod record;
pub mod scoring;
pub mod solver;

pub use auction::{Auction, Contract};
pub use call::{Bid, Call, Risk, Strain};

use crate::game::{Seat, SeatSet};

pub const PLAYERS: usize = 4;
pub const TRICKS: usize = 13;

pub const SEAT_NAMES: [&str; PLAYERS] = ["North", "East", "South", "West"];

#[inline(always)]
pub const fn left_of(seat: Seat) -> Seat {
    seat.plus(1, PLAYERS)
}

#[inline(always)]
pub const fn partner_of(seat: Seat) -> Seat {
    seat.plus(2, PLAYERS)
}

/// 0 for North-South, and 1 for East-West.
#[inline(always)]
pub const fn side_of(seat: Seat) -> usize {
    seat.index() % 2
}

#[inline(always)]
pub const fn pair_of(seat: Seat) -> SeatSet {
    SeatSet::alternate(seat, PLAYERS)
}

pub fn name_of(seat: Seat) -> &'static str {
    SEAT_NAMES[seat.index() % PLAYERS]
}
