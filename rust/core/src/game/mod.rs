//! What a game is: the traits of [`Game`], and the types that they are written in.

mod board;
mod cell;
mod concession;
mod event;
mod event_log;
mod key;
mod layout;
mod luck;
mod moves;
mod outcome;
mod planes;
mod rules;
mod seat;
mod spec;
mod vocabulary;
mod zone;

pub use board::{Board, GameBoard, Picker};
pub use cell::Cell;
pub use concession::Concession;
pub use event::{Cause, Event, Fact, Silent, Sink};
pub use event_log::EventLog;
pub use key::Key;
pub use layout::{Column, GivenPosition, Layout, Origin, one_at_a_time};
pub use luck::{Chance, Luck};
pub use moves::{Move, MoveBits, MoveSet, MoveVec};
pub use outcome::{Ending, Outcome};
pub use planes::{Axes, Plane, Planes, squashed};
pub use rules::{Details, Features, Game, Notation, Rules, Setup};
pub use seat::{MAX_SEATS, Seat, SeatSet};
pub use spec::{Sampling, Spec};
pub use vocabulary::{MoveName, Vocabulary};
pub use zone::{Audience, Spot, Spread, Zone};
