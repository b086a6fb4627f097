//! A multi-layer perceptron with ReLU, run on one input at a time.
//!
//! Most inputs and about half of the hidden units are 0, and only a few outputs are wanted. Skipping
//! the rest saves more than a batch would.

use cardcore::cpu::{Cpu, prefetch};
use cardcore::error::{Error, Result};

use super::matrix::{Matrix, NonZero, dot};

/// The most layers of a network.
pub const MAX_LAYERS: usize = 16;

/// The most weights of a network, counting each width as a multiple of 16.
pub const MAX_WEIGHTS: usize = 1 << 24;

/// No sum may be able to pass this, so that no output is ever infinite or NaN.
const MAX_SUM: f64 = 1e36;

/// One layer as users write it: `x @ weights + bias`.
#[derive(Clone, Debug, PartialEq)]
pub struct Dense {
    /// A row for each input, one after another.
    pub weights: Vec<f32>,
    /// One for each output.
    pub bias: Vec<f32>,
}

/// One layer, laid out for speed.
#[derive(Clone)]
pub struct Layer {
    /// A row for each input; in the last layer, for each output.
    pub weights: Matrix,
    /// One row.
    pub bias: Matrix,
}

/// The weights of a network.
#[derive(Clone)]
pub struct Mlp {
    /// The layers that ReLU follows.
    pub hidden: Vec<Layer>,
    /// The last layer.
    pub output: Layer,
}

/// What a network works out from one input. Each thread has its own.
pub struct Activations {
    /// The input, and then each hidden layer's units.
    pub layers: Vec<Units>,
    /// The instructions to use.
    pub cpu: Cpu,
}

/// The values of one layer.
#[derive(Clone)]
pub struct Units {
    /// One row.
    pub values: Matrix,
    /// Those that feed the next hidden layer.
    pub used: NonZero,
}

impl Mlp {
    /// Checks that the layers fit one another, starting from so many inputs, each from -1 to 1.
    pub fn new(mut inputs: usize, layers: &[Dense]) -> Result<Self> {
        let refuse = |message| Err(Error::Option(message));
        if !(1..=MAX_LAYERS).contains(&layers.len()) {
            return refuse(format!(
                "A network has 1 to {MAX_LAYERS} layers, not {}.",
                layers.len()
            ));
        }
        let mut hidden = Vec::new();
        let mut size = 0;
        let mut bounds = vec![1.0; inputs];
        for (index, Dense { weights, bias }) in layers.iter().enumerate() {
            let outputs = bias.len();
            size += inputs.next_multiple_of(16) * outputs.next_multiple_of(16);
            if outputs == 0 || weights.len() != inputs * outputs {
                return refuse(format!("Layer {index} needs {inputs} weights for each output."));
            } else if size > MAX_WEIGHTS {
                return refuse(format!("A network has at most {MAX_WEIGHTS} weights."));
            } else if !weights.iter().chain(bias).all(|value| value.is_finite()) {
                return refuse(format!("Layer {index} holds NaN or infinity."));
            }
            let weight = |input, output| weights[input * outputs + output];
            let bound = |output: usize| {
                let terms = (0..inputs).map(|it| bounds[it] * f64::from(weight(it, output).abs()));
                terms.sum::<f64>() + f64::from(bias[output].abs())
            };
            bounds = (0..outputs).map(bound).collect();
            if bounds.iter().any(|&bound| bound > MAX_SUM) {
                return refuse(format!(
                    "The weights up to layer {index} are so large that they could overflow."
                ));
            }
            let weights = if index + 1 < layers.len() {
                Matrix::from_fn(inputs, outputs, weight)
            } else {
                Matrix::from_fn(outputs, inputs, |output, input| weight(input, output))
            };
            hidden.push(Layer { weights, bias: Matrix::from_fn(1, outputs, |_, it| bias[it]) });
            inputs = outputs;
        }
        let output = hidden.pop().expect("there is a layer");
        Ok(Self { hidden, output })
    }

    /// The layers as [`Mlp::new`] takes them.
    pub fn layers(&self) -> Vec<Dense> {
        let bias = |layer: &Layer| layer.bias[..layer.bias.columns].to_vec();
        let by_input = |layer @ Layer { weights, .. }: &Layer| {
            let rows = (0..weights.rows).flat_map(|row| &weights.row(row)[..weights.columns]);
            Dense { weights: rows.copied().collect(), bias: bias(layer) }
        };
        let last = &self.output.weights;
        let column = |input| (0..last.rows).map(move |output| last.row(output)[input]);
        let weights = (0..last.columns).flat_map(column).collect();
        self.hidden
            .iter()
            .map(by_input)
            .chain([Dense { weights, bias: bias(&self.output) }])
            .collect()
    }

    /// The number of inputs, and then each layer's outputs.
    pub fn widths(&self) -> Vec<usize> {
        let last = &self.output.weights;
        self.hidden
            .iter()
            .map(|layer| layer.weights.rows)
            .chain([last.columns, last.rows])
            .collect()
    }

    /// Room to run it in.
    pub fn activations(&self, cpu: Cpu) -> Activations {
        let units =
            |&width: &usize| Units { values: Matrix::new(1, width), used: NonZero::new(width) };
        Activations { layers: self.widths()[..=self.hidden.len()].iter().map(units).collect(), cpu }
    }

    /// Runs the hidden layers on the input.
    #[inline(never)]
    pub fn forward(&self, Activations { layers, cpu }: &mut Activations) {
        cpu.run_vectorized(
            #[inline(always)]
            |vectors| {
                for (index, layer) in self.hidden.iter().enumerate() {
                    let [below, above, ..] = &mut layers[index..] else { return };
                    below.used.find(&below.values, *cpu);
                    above.values.copy_from_slice(&layer.bias);
                    layer.weights.add_product(
                        &below.values,
                        &below.used,
                        &mut above.values,
                        vectors,
                    );
                    for value in above.values.iter_mut() {
                        *value = if *value > 0.0 { *value } else { 0.0 };
                    }
                }
            },
        );
    }

    /// Asks for the weights of these outputs to be brought into the cache.
    #[inline]
    pub fn prefetch(&self, ids: &[u32]) {
        ids.iter().for_each(|&id| prefetch(self.output.weights.row(id as usize)));
    }

    /// Appends the outputs with these ids, after [`Mlp::forward`].
    #[inline(never)]
    pub fn outputs(&self, activations: &Activations, ids: &[u32], to: &mut Vec<f32>) {
        let Layer { weights, bias } = &self.output;
        let top = &activations.layers[self.hidden.len()].values;
        let start = to.len();
        to.resize(start + ids.len(), 0.0);
        activations.cpu.run_vectorized(
            #[inline(always)]
            |vectors| {
                for (to, &id) in to[start..].iter_mut().zip(ids) {
                    *to = dot(top, weights.row(id as usize), vectors) + bias[id as usize];
                }
            },
        );
    }
}

impl Activations {
    /// The input, cleared for writing.
    #[inline]
    pub fn blank_input(&mut self) -> &mut [f32] {
        let input = &mut self.layers[0].values;
        input.fill(0.0);
        let width = input.columns;
        &mut input[..width]
    }
}

#[cfg(test)]
mod tests {
    use cardcore::cards::{Random, Rng};
    use cardcore::cpu::Vectors;

    use super::*;

    #[test]
    fn every_instruction_set_gives_the_same_bits_and_the_right_sums() {
        let mut rng = Rng::new(1);
        let mut random = |count| Vec::from_iter((0..count).map(|_| rng.fraction() as f32 - 0.5));
        for widths in [&[5, 3][..], &[70, 1, 2], &[200, 255, 48, 130, 9]] {
            let dense =
                |it: &[usize]| Dense { weights: random(it[0] * it[1]), bias: random(it[1]) };
            let layers: Vec<_> = widths.windows(2).map(dense).collect();
            let mlp = Mlp::new(widths[0], &layers).unwrap();
            assert_eq!(mlp.layers(), layers);
            let mut expected: Vec<f32> = random(widths[0]).iter().map(|it| it.max(0.0)).collect();
            let ids = Vec::from_iter(0..widths[widths.len() - 1] as u32);
            let found = [Vectors::Baseline, Vectors::Avx2, Vectors::Avx512].map(|most| {
                let mut activations = mlp.activations(Cpu::up_to(most));
                activations.blank_input().copy_from_slice(&expected);
                mlp.forward(&mut activations);
                let mut outputs = Vec::new();
                mlp.outputs(&activations, &ids, &mut outputs);
                outputs
            });
            for Dense { weights, bias } in &layers {
                let sum = |output: usize| {
                    let column = weights[output..].iter().step_by(bias.len());
                    column.zip(&expected).fold(bias[output], |sum, (w, x)| sum + w * x.max(0.0))
                };
                expected = (0..bias.len()).map(sum).collect();
            }
            assert!(found[0] == found[1] && found[0] == found[2]);
            assert!(found[0].iter().zip(expected).all(|(one, other)| (one - other).abs() < 1e-4));
        }
    }
}
