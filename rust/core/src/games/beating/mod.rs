//! Games of bouts, in which an attack must be covered or taken.

pub mod durak;
pub mod moves;
pub mod volley;
mod words;
