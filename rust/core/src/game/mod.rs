//! What a game is: the [`Game`] trait and the words that it is written in.

mod event;
mod layout;
mod luck;
mod moves;
mod outcome;
mod planes;
mod rules;
mod seat;
mod vocabulary;
mod zone;

pub use event::{Cause, Event, Fact, Silent, Sink};
pub use layout::{Column, Layout, Origin, Position, one_at_a_time};
pub use luck::{Chance, Luck};
pub use moves::{Move, MoveBits, MoveSet};
pub use outcome::{Ending, Outcome};
pub use planes::{Axes, Plane, Planes, squashed};
pub use rules::{Details, Game, Sampling};
pub use seat::{MAX_SEATS, Seat, SeatSet};
pub use vocabulary::{MoveName, Vocabulary};
pub use zone::{Audience, Spot, Spread, Zone};
