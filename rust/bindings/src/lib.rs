//! `cardcore._core`. It converts, releases the GIL and maps errors; no rule is written here.

#![forbid(unsafe_code)]

mod arguments;
mod batch;
mod bot;
mod bridge;
mod bridge_search;
mod card;
mod comparison;
mod dealing;
mod engine;
mod errors;
mod learning;
mod moves;
mod network;
mod own_rules;
mod signals;
mod solving;
mod table;
mod tracker;
mod training;
mod values;
mod vector_env;

#[pyo3::pymodule(gil_used = true)]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        arguments::{seed_or_fresh, whole_number},
        batch::{play_batch, run_bots},
        bot::Bot,
        bridge::{
            check_auction, check_play, duplicate_score, game_bonus, honours, imps, read_call,
            read_contract, read_strain, rubber_points, seats_of_play,
        },
        bridge_search::{
            bid_worlds, bidding_systems, check_system, dd_cards, dd_par, dd_tables, dd_trace,
            explain_calls, wished_deals,
        },
        card::{Card, cards, deck, shuffled},
        comparison::compare,
        engine::Engine,
        learning::{choose_by_logits, guided_search, have_same_tensors, tensor_planes},
        moves::Move,
        network::Network,
        own_rules::Table,
        solving::{has_useful_move, safe_moves, solve},
        table::{State, View},
        tracker::Tracker,
        training::{Trainer, Weights, WeightsFile},
        vector_env::VectorEnv,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const FORMAT: u32 = crate::table::FORMAT;
    #[pymodule_export]
    const MAX_MOVES: usize = cardcore::table::MAX_MOVES;
    #[pymodule_export]
    const MAX_SIMULATIONS: u64 = cardcore_search::MAX_SIMULATIONS;
    #[pymodule_export]
    const MAX_SAMPLES: u64 = cardcore_search::MAX_SAMPLES;
    #[pymodule_export]
    const MAX_BATCH: usize = cardcore_search::puct::MAX_BATCH;
    #[pymodule_export]
    const MAX_ENVS: usize = cardcore_search::vector_env::MAX_ENVS;
    #[pymodule_export]
    const MAX_LAYERS: usize = cardcore_model::network::mlp::MAX_LAYERS;
    #[pymodule_export]
    const MAX_WEIGHTS: usize = cardcore_model::network::mlp::MAX_WEIGHTS;
    #[pymodule_export]
    const MAX_THREADS: usize = cardcore::threads::MAX_THREADS;

    /// The names of the endings, by the codes that a batch writes.
    #[pyfunction]
    fn endings() -> Vec<&'static str> {
        cardcore::game::Ending::ALL.map(|ending| ending.name()).to_vec()
    }

    /// The processor features that searches and batches use here.
    #[pyfunction]
    fn cpu() -> &'static str {
        cardcore::cpu::Cpu::detect().name()
    }
}
