//! What a network sees of a deal, which is a flat tensor of named planes, and small networks that
//! run on it.

mod encoder;
mod memory;
pub mod network;
mod piles;
mod precision;
pub mod softmax;
mod watcher;

pub use encoder::{ENCODER_VERSION, Encoder};
pub use memory::Memory;
pub use precision::Tensors;
pub use watcher::Watcher;
