//! The two networks that the bots bid with. `make weights GAME=bridge` trains them.

use std::sync::LazyLock;

use cardcore_model::network::file;
use cardcore_model::network::mlp::Mlp;
use cardcore_model::network::sparse::SparseMlp;

/// What has been learned of bridge.
pub struct Networks {
    /// Estimates double-dummy tricks.
    pub tricks: SparseMlp,
    /// Chooses among the calls that a hand may make.
    pub calls: SparseMlp,
}

pub static NETWORKS: LazyLock<Networks> = LazyLock::new(|| {
    let (_, arrays) = file::read(include_bytes!("../weights.safetensors")).expect("it is whole");
    let read = |name| Mlp::from_arrays(&arrays, name).map(SparseMlp).expect("it has both networks");
    Networks { tricks: read("tricks"), calls: read("calls") }
});
