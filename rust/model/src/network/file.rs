//! Weights as a safetensors file: <https://github.com/huggingface/safetensors#format>.
//!
//! The metadata is one entry, `cardcore`, which holds JSON. One entry keeps the bytes the same at
//! every save.

use std::hash::Hasher;

use cardcore::error::{Error, Result};
use cardcore::game::Key;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::mlp::{Dense, MAX_LAYERS, Mlp};

const ENTRY: &str = "cardcore";

/// What a file says of its weights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    /// The game's id.
    pub game: String,
    /// The options that it was made with.
    pub options: serde_json::Map<String, Value>,
    /// [`ENCODER_VERSION`](crate::ENCODER_VERSION).
    pub encoder: u32,
    /// [`Encoder::signature`](crate::Encoder::signature), in hexadecimal; or the name of a game's features.
    pub signature: String,
    /// How it was trained.
    #[serde(default)]
    pub recipe: String,
    /// Other options that it was trained on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variants: Vec<serde_json::Map<String, Value>>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    label: Label,
    /// The format has no checksum of its own.
    checksum: String,
}

/// Named arrays of floats, each with its shape.
pub type Arrays = Vec<(String, Vec<usize>, Vec<f32>)>;

/// A hash in hexadecimal.
pub fn hex(key: Key) -> String {
    format!("{:032x}", u128::from_le_bytes(key.to_bytes()))
}

fn checksum(arrays: &Arrays) -> String {
    let mut sorted: Vec<_> = arrays.iter().collect();
    cardcore::sort::insertion_sort(&mut sorted, |it| it.0.clone());
    let mut key = Key::BLANK;
    sorted.iter().flat_map(|it| &it.2).for_each(|value| key.write_u64(value.to_bits().into()));
    hex(key)
}

/// The bytes of a file.
pub fn write(label: &Label, arrays: &Arrays) -> Vec<u8> {
    write_as(Dtype::F32, label, arrays)
}

/// The same with the values rounded to bfloat16, which halves it.
pub fn write_rounded(label: &Label, mut arrays: Arrays) -> Vec<u8> {
    let round = |value: &mut f32| *value = f32::from_bits((value.to_bits() + 0x8000) & 0xffff_0000);
    arrays.iter_mut().flat_map(|it| &mut it.2).for_each(round);
    write_as(Dtype::BF16, label, &arrays)
}

fn write_as(dtype: Dtype, label: &Label, arrays: &Arrays) -> Vec<u8> {
    let high_bytes = |value: &f32| value.to_le_bytes().into_iter().skip(4 - dtype.bitsize() / 8);
    let bytes = |values: &[f32]| Vec::from_iter(values.iter().flat_map(high_bytes));
    let data: Vec<_> = arrays.iter().map(|(_, _, values)| bytes(values)).collect();
    let views = arrays.iter().zip(&data).map(|((name, shape, _), data)| {
        (name, TensorView::new(dtype, shape.clone(), data).expect("it has that shape"))
    });
    let entry = serde_json::json!(Entry { label: label.clone(), checksum: checksum(arrays) });
    let metadata = [(ENTRY.into(), entry.to_string())].into_iter().collect();
    safetensors::serialize(views, Some(metadata)).expect("the header is small")
}

fn damaged(cause: impl ToString) -> Error {
    let cause: String = cause.to_string().escape_debug().take(200).collect();
    Error::Parse(format!("It is damaged, or is no safetensors file: {cause}."))
}

/// What a file holds.
pub fn read(bytes: &[u8]) -> Result<(Label, Arrays)> {
    let (_, header) = SafeTensors::read_metadata(bytes).map_err(damaged)?;
    let entry = header.metadata().as_ref().and_then(|all| all.get(ENTRY)).ok_or_else(|| {
        let advice = "Read its arrays, and give them to rl.Network";
        Error::Parse(format!("It does not say which game it is for. {advice}."))
    })?;
    let entry: Entry = serde_json::from_str(entry).map_err(damaged)?;
    let mut arrays = Arrays::new();
    for (name, view) in SafeTensors::deserialize(bytes).map_err(damaged)?.iter() {
        let widened = |&it| f32::from_bits(u32::from(u16::from_le_bytes(it)) << 16);
        let values: Vec<_> = match view.dtype() {
            _ if arrays.len() == 1000 => return Err(damaged("it has too many arrays")),
            Dtype::F32 => {
                view.data().as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect()
            }
            Dtype::BF16 => view.data().as_chunks().0.iter().map(widened).collect(),
            _ => return Err(damaged("its arrays must be of float32 or bfloat16")),
        };
        if !values.iter().all(|value| value.is_finite()) {
            return Err(damaged(format!("{name} holds NaN or infinity")));
        }
        arrays.push((name.into(), view.shape().into(), values));
    }
    if entry.checksum != checksum(&arrays) {
        return Err(damaged("the weights do not match their checksum"));
    }
    Ok((entry.label, arrays))
}

impl Mlp {
    /// Its arrays, named `PREFIX.0.weight`, `PREFIX.0.bias` and so on.
    pub fn to_arrays(&self, prefix: &str) -> Arrays {
        let mut arrays = Arrays::new();
        for (index, Dense { weights, bias }) in self.layers().into_iter().enumerate() {
            let shape = vec![weights.len() / bias.len(), bias.len()];
            arrays.push((format!("{prefix}.{index}.weight"), shape, weights));
            arrays.push((format!("{prefix}.{index}.bias"), vec![bias.len()], bias));
        }
        arrays
    }

    /// The network that [`Mlp::to_arrays`] wrote.
    pub fn from_arrays(arrays: &Arrays, prefix: &str) -> Result<Self> {
        let find =
            |index, part| arrays.iter().find(|it| it.0 == format!("{prefix}.{index}.{part}"));
        let mut layers = Vec::new();
        for index in 0..=MAX_LAYERS {
            match (find(index, "weight"), find(index, "bias")) {
                (None, None) if index > 0 => break,
                (Some((_, shape, weights)), Some((_, _, bias)))
                    if !weights.is_empty() && shape.get(1..) == Some(&[bias.len()]) =>
                {
                    layers.push(Dense { weights: weights.clone(), bias: bias.clone() });
                }
                _ => {
                    return Err(damaged(format!(
                        "{prefix}.{index} is missing, or has a wrong shape"
                    )));
                }
            }
        }
        Self::new(layers[0].weights.len() / layers[0].bias.len(), &layers).map_err(damaged)
    }
}
