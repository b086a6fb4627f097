//! The core of cardcore: it plays one deal and searches it.
//!
//! Each module leans only on those before it: [`cpu`], [`cards`], [`game`], [`knowledge`],
//! [`bridge`], [`games`] and
//! [`table`], [`search`], [`patience`] and [`policy`], [`bot`], [`batch`], [`engine`], [`learning`].

#![deny(unsafe_code)]

pub mod batch;
pub mod bot;
pub mod bridge;
pub mod cards;
pub mod cpu;
pub mod engine;
pub mod error;
pub mod game;
pub mod games;
pub mod knowledge;
pub mod learning;
pub mod patience;
pub mod policy;
pub mod search;
pub mod table;
pub mod threads;
