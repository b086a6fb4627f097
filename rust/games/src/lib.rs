//! The games, a folder each, and their registry.
//!
//! A folder's `mod.rs` has the rules, and its `strategy.rs` has the rules of thumb and the choice of
//! search. One folder may serve several of the games that users know, by its options.

mod bouts;
mod butterfly;
mod chukhny;
mod common;
mod drunkard;
pub mod durak;
mod eroshki;
mod fofany;
mod giveaway;
mod gypsy;
mod heap;
pub mod hearts;
mod joker;
pub mod klondike;
mod mahjong;
mod millers;
mod patience;
mod pyramid;
mod shops;
pub mod spider;
mod trick_game;
mod volley;

use cardcore::error::{Error, Result, quoted};
use cardcore_search::Engine;
use serde::Deserialize;
use serde::de::value::MapDeserializer;
use serde_json::Value;

pub use patience::network as patience_network;

/// Sets up the named mechanics. `options` holds every option, `max_moves` included.
///
/// ```
/// use cardcore::table::{Deal, Start};
///
/// let options = serde_json::json!({"players": 3, "deck": 36, "max_moves": 1000,
///     "lone_discard": true});
/// let engine = cardcore_games::engine("chukhny", &options)?;
/// let mut deal = Deal::start(&engine.table, &Start::shuffled(7, None))?;
/// let seat = deal.position().actor(None)?;
/// deal.play(None, deal.position().legal_moves(seat)[0])?;
/// assert_eq!(deal.view(Some(seat))?.position().moves_made, 1);
/// # Ok::<(), cardcore::error::Error>(())
/// ```
pub fn engine(mechanics: &str, options: &Value) -> Result<Engine> {
    let max_moves = usize::deserialize(&options["max_moves"]).map_err(bad_options)?;
    match mechanics {
        "bridge" => cardcore_bridge::engine(read(options)?, max_moves),
        "butterfly" => Engine::new(butterfly::Butterfly::new(read(options)?)?, max_moves),
        "chukhny" => Engine::new(chukhny::Chukhny::new(read(options)?)?, max_moves),
        "drunkard" => Engine::new(drunkard::Drunkard::new(read(options)?)?, max_moves),
        "durak" => Engine::new(durak::Durak::new(read(options)?)?, max_moves),
        "eroshki" => Engine::new(eroshki::Eroshki::new(read(options)?)?, max_moves),
        "fofany" => Engine::new(fofany::Fofany::new(read(options)?)?, max_moves),
        "giveaway" => Engine::new(giveaway::Giveaway::new(read(options)?)?, max_moves),
        "gypsy" => Engine::new(gypsy::Gypsy::new(read(options)?)?, max_moves),
        "heap" => Engine::new(heap::Heap::new(read(options)?)?, max_moves),
        "hearts" => Engine::new(read::<hearts::Hearts>(options)?, max_moves),
        "joker" => Engine::new(joker::Joker::new(read(options)?)?, max_moves),
        "klondike" => patience::engine(klondike::Klondike::new(read(options)?)?, max_moves),
        "mahjong" => patience::engine(mahjong::Mahjong::new(read(options)?)?, max_moves),
        "millers" => Engine::new(millers::Millers::new(read(options)?)?, max_moves),
        "pyramid" => patience::engine(pyramid::Pyramid::new(read(options)?)?, max_moves),
        "shops" => Engine::new(shops::Shops::new(read(options)?)?, max_moves),
        "spider" => patience::engine(spider::Spider::new(read(options)?)?, max_moves),
        "tricks" => Engine::new(trick_game::TrickGame::new(read(options)?)?, max_moves),
        "volley" => Engine::new(volley::Volley::new(read(options)?)?, max_moves),
        _ => Err(Error::Option(format!("No mechanics are named {}.", quoted(mechanics)))),
    }
}

/// Reads a game's options, from a map only, so that no code to read them from a list is compiled.
fn read<'a, T: Deserialize<'a>>(options: &'a Value) -> Result<T> {
    let entries = options.as_object().into_iter().flatten();
    T::deserialize(MapDeserializer::new(entries.map(entry))).map_err(bad_options)
}

fn entry<'a>((name, value): (&'a String, &'a Value)) -> (&'a str, &'a Value) {
    (name, value)
}

fn bad_options(cause: serde_json::Error) -> Error {
    Error::Option(format!("Bad options: {cause}."))
}
