//! The Rust halves of `rl.train` and `rl.Weights`.

use std::sync::Arc;

use cardcore_model::network::file::Label;
use cardcore_search::learned;
use pyo3::prelude::*;

use crate::engine::Engine;
use crate::errors::{OptionError, Raise, guarded};
use crate::network::{check_name, differences, label_for};
use crate::signals::interruptible;

/// What has been learned of a game.
#[pyclass(frozen, module = "cardcore._core")]
pub struct Weights(pub Arc<learned::Weights>);

/// An error unless the weights were trained on the engine's game, with its options.
pub fn check_weights(weights: &learned::Weights, engine: &Engine) -> PyResult<()> {
    let Label { options, variants, .. } = &weights.label;
    check_name(&weights.label, engine)?;
    let nearest =
        variants.iter().chain([options]).map(|it| differences(it, engine)).min_by_key(Vec::len);
    if let Some(nearest) = nearest.filter(|it| !it.is_empty()) {
        return Err(OptionError::new_err(format!(
            "The weights were trained with {}.",
            nearest.join(", ")
        )));
    }
    guarded(|| weights.check(engine.core.strategy.abstraction(), &engine.core.table).raise())
}

#[pymethods]
impl Weights {
    #[new]
    fn new(data: &[u8]) -> PyResult<Self> {
        Ok(Self(Arc::new(learned::Weights::read(data).raise()?)))
    }

    #[getter]
    fn game(&self) -> &str {
        &self.0.label.game
    }

    #[getter]
    fn recipe(&self) -> &str {
        &self.0.label.recipe
    }
}

/// The file of a game's own weights, which is read when they are first needed.
#[pyclass(frozen, module = "cardcore._core")]
pub struct WeightsFile(pub Arc<learned::WeightsFile>);

#[pymethods]
impl WeightsFile {
    #[new]
    fn new(path: std::path::PathBuf) -> Self {
        Self(Arc::new(learned::WeightsFile::new(path)))
    }
}

/// A run of self-play.
#[pyclass(module = "cardcore._core")]
pub struct Trainer(cardcore_learn::Trainer);

#[pymethods]
impl Trainer {
    #[new]
    fn new(engines: Vec<PyRef<Engine>>, recipe: String, seed: u64, deals: u64) -> PyResult<Self> {
        let first =
            engines.first().ok_or_else(|| OptionError::new_err("There is no game to train."))?;
        let mut label = label_for(first, recipe);
        for options in engines.iter().filter_map(|engine| engine.options.as_object()) {
            let is_new = *options != label.options && !label.variants.contains(options);
            label.variants.extend(is_new.then(|| options.clone()));
        }
        let engines = engines.iter().map(|engine| engine.core.clone()).collect();
        guarded(|| cardcore_learn::Trainer::new(engines, label, seed, deals).raise()).map(Self)
    }

    #[getter]
    fn done(&self) -> u64 {
        self.0.done
    }

    fn run_to(&mut self, py: Python, deals: u64) -> PyResult<()> {
        interruptible(py, |stop| self.0.run_to(deals, stop))
    }

    fn checkpoint(&self) -> Vec<u8> {
        self.0.checkpoint()
    }

    fn resume(&mut self, data: &[u8]) -> PyResult<()> {
        guarded(|| self.0.resume(data).raise())
    }

    fn result(&self) -> Vec<u8> {
        self.0.result()
    }
}
