//! The safetensors file of a network, and the recipe in its metadata.

use std::error::Error;

use cardcore_games::patience_network::{HIDDEN, Network, UNIT};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

/// The commands that made a file, if it says.
pub fn recipe(file: &[u8]) -> Option<String> {
    SafeTensors::read_metadata(file).ok()?.1.metadata().as_ref()?.get("command").cloned()
}

/// The bytes of a file. A weight that 16 bits cannot hold is clamped.
pub fn bytes(network: &Network, metadata: [(&str, &str); 3]) -> Result<Vec<u8>, Box<dyn Error>> {
    let quantised = |weights: &[f32]| -> Vec<u8> {
        weights.iter().flat_map(|weight| ((weight * UNIT).round() as i16).to_le_bytes()).collect()
    };
    let wide = quantised(&network.wide);
    let deep = quantised(network.deep.as_flattened());
    let heads = quantised(network.heads.as_flattened());
    let tensors = [
        ("wide", TensorView::new(Dtype::I16, vec![network.wide.len()], &wide)?),
        ("deep", TensorView::new(Dtype::I16, vec![network.deep.len(), HIDDEN], &deep)?),
        ("heads", TensorView::new(Dtype::I16, vec![network.heads.len(), HIDDEN], &heads)?),
    ];
    let metadata = metadata.into_iter().map(|(key, value)| (key.into(), value.into())).collect();
    Ok(safetensors::serialize(tensors, Some(metadata))?)
}
