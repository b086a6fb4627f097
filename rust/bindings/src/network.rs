//! The Rust half of `rl.Network`.

use std::sync::Arc;

use cardcore::cpu::Cpu;
use cardcore::error::quoted;
use cardcore::threads::check;
use cardcore_model::ENCODER_VERSION;
use cardcore_model::network::file::{self, Label, hex};
use cardcore_model::network::mlp::{Dense, Mlp};
use cardcore_model::network::{self as core};
use cardcore_search::Inference;
use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use serde_json::{Map, Value};

use crate::engine::Engine;
use crate::errors::{OptionError, Raise};
use crate::signals::interruptible;

/// What a file's arrays are named after.
const PREFIX: &str = "layers";

/// A network for one game.
#[pyclass(frozen, module = "cardcore._core")]
pub struct Network(pub Arc<core::Network>);

/// Weights and biases, both flat.
type Flat<'py> = [Bound<'py, PyArray1<f32>>; 2];

/// An error unless a network with this label can play the engine's game.
pub fn check_game(label: &Label, engine: &Engine) -> PyResult<()> {
    check_name(label, engine)?;
    if label.encoder != ENCODER_VERSION || label.signature == hex(engine.encoder()?.signature) {
        return Ok(());
    }
    let options = differences(&label.options, engine);
    let cause = if options.is_empty() { "another encoder".into() } else { options.join(", ") };
    Err(OptionError::new_err(format!(
        "The network is for {} with other cards, planes or moves: {cause}.",
        engine.id
    )))
}

/// The options in which the engine's differ from these, as text.
pub fn differences(options: &Map<String, Value>, engine: &Engine) -> Vec<String> {
    let differs = |(name, value): &(&String, &Value)| {
        *name != "max_moves" && engine.options.get(name) != Some(*value)
    };
    options
        .iter()
        .filter(differs)
        .map(|(name, value)| format!("{}={value}", name.escape_debug()))
        .collect()
}

/// A label with no signature yet.
pub fn label_for(engine: &Engine, recipe: String) -> Label {
    Label {
        game: engine.id.clone(),
        options: engine.options.as_object().cloned().unwrap_or_default(),
        encoder: ENCODER_VERSION,
        signature: String::new(),
        recipe,
        variants: Vec::new(),
    }
}

/// An error unless the label names the engine's game.
pub fn check_name(label: &Label, engine: &Engine) -> PyResult<()> {
    if label.game == engine.id {
        return Ok(());
    }
    let message =
        format!("The network is for {}, not {}.", quoted(&label.game), quoted(&engine.id));
    Err(OptionError::new_err(message))
}

impl Network {
    fn holding(mlp: Mlp, label: Label, engine: &Engine) -> PyResult<Self> {
        Ok(Self(Arc::new(core::Network::new(mlp, engine.encoder()?.clone(), label).raise()?)))
    }
}

#[pymethods]
impl Network {
    #[new]
    fn new(
        engine: &Engine,
        layers: Vec<[PyReadonlyArray1<f32>; 2]>,
        recipe: String,
    ) -> PyResult<Self> {
        let dense = |[weights, bias]: &[PyReadonlyArray1<f32>; 2]| {
            Ok(Dense { weights: weights.as_slice()?.to_vec(), bias: bias.as_slice()?.to_vec() })
        };
        let layers = layers.iter().map(dense).collect::<PyResult<Vec<_>>>()?;
        let encoder = engine.encoder()?;
        let label = Label { signature: hex(encoder.signature), ..label_for(engine, recipe) };
        Self::holding(Mlp::new(encoder.size, &layers).raise()?, label, engine)
    }

    /// Reads a file's bytes. `engine_for(id, options)` gives the game that it is to play.
    #[staticmethod]
    fn read(data: &[u8], engine_for: &Bound<PyAny>) -> PyResult<Self> {
        let (label, arrays) = file::read(data).raise()?;
        if arrays.iter().any(|(name, ..)| name.starts_with("policy")) {
            return Err(OptionError::new_err(
                "The file has weights from rl.train. Read it with rl.Weights.load for \
                 bots.Expert(weights=), or name the bot expert=FILE.",
            ));
        }
        let engine =
            engine_for.call1((&label.game, serde_json::json!(label.options).to_string()))?;
        let engine = engine.cast::<Engine>()?.get();
        check_game(&label, engine)?;
        Self::holding(Mlp::from_arrays(&arrays, PREFIX).raise()?, label, engine)
    }

    fn to_bytes(&self) -> Vec<u8> {
        file::write(&self.0.label, &self.0.mlp.to_arrays(PREFIX))
    }

    #[getter]
    fn widths(&self) -> Vec<usize> {
        self.0.mlp.widths()
    }

    #[getter]
    fn recipe(&self) -> &str {
        &self.0.label.recipe
    }

    fn layers<'py>(&self, py: Python<'py>) -> Vec<Flat<'py>> {
        let flat = |Dense { weights, bias }| [weights, bias].map(|it| PyArray1::from_vec(py, it));
        self.0.mlp.layers().into_iter().map(flat).collect()
    }

    /// Writes every output for each input. Both arrays are flat.
    fn run(
        &self,
        py: Python,
        inputs: PyReadonlyArray1<f32>,
        mut outputs: PyReadwriteArray1<f32>,
    ) -> PyResult<()> {
        let inputs = inputs.as_slice()?.chunks_exact(self.0.encoder.size);
        let ids = Vec::from_iter(0..self.0.mlp.output.weights.rows as u32);
        let outputs = outputs.as_slice_mut()?.chunks_exact_mut(ids.len());
        interruptible(py, |stop| {
            let mut inference = Inference::new(&self.0.mlp, Cpu::detect());
            inputs.zip(outputs).try_for_each(|(input, output)| {
                inference.run(|to| to.copy_from_slice(input));
                output.copy_from_slice(inference.outputs(&ids));
                check(stop)
            })
        })
    }
}
