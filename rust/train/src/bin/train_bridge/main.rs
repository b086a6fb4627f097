//! Trains the two networks of bridge: `train_bridge TABLES WEIGHTS DEALS`.
//!
//! `make weights GAME=bridge` runs it, on the tables that `training/bridge_tables.py` solves. It writes
//! the same bytes on any machine.

mod calls;
mod learner;
mod tricks;

use std::error::Error;
use std::fs;

use cardcore_model::network::file::{self, Label};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [tables, weights, deals] = &arguments[..] else {
        return Err("Usage: train_bridge TABLES WEIGHTS DEALS".into());
    };
    let tables = fs::read_to_string(tables)?;
    let solved: Option<Vec<_>> = tables.lines().map(tricks::Solved::read).collect();
    let solved = solved.ok_or("A line of the tables is damaged.")?;
    let tricks = tricks::train(&solved);
    let calls = calls::train(&tricks, deals.parse()?)?;
    let label = Label {
        game: "bridge".into(),
        options: Default::default(),
        encoder: 0,
        signature: "bridge 1".into(),
        recipe: format!("make weights GAME=bridge: {} tables, {deals} auctions", solved.len()),
        variants: Vec::new(),
    };
    let arrays = [tricks.0.to_arrays("tricks"), calls.0.to_arrays("calls")].concat();
    Ok(fs::write(weights, file::write_rounded(&label, arrays))?)
}
