//! Backpropagation through a [`SparseMlp`], and Adam.
//!
//! Kingma and Ba, "Adam: A Method for Stochastic Optimization", 2015.

use cardcore::cards::{Random, Rng};
use cardcore::cpu::Cpu;
use cardcore_model::network::matrix::{Matrix, NonZero, mul_add};
use cardcore_model::network::mlp::{Layer, Mlp};
use cardcore_model::network::sparse::{Hidden, NARROW, SparseMlp, WIDE, add_dense, row};
use cardcore_search::learned::features::Inputs;

/// How slowly Adam's two running means change.
const DECAY: [f32; 2] = [0.9, 0.998];

/// It keeps a feature that is seldom seen from taking huge steps.
const EPSILON: f32 = 2e-5;

/// A smaller slope is not worth passing back.
const NEGLIGIBLE: f32 = 1e-4;

/// A network of zeros.
pub fn blank(inputs: usize, outputs: usize) -> SparseMlp {
    let layer = |rows, columns, bias| Layer {
        weights: Matrix::new(rows, columns),
        bias: Matrix::new(1, bias),
    };
    let hidden = vec![layer(inputs, WIDE, WIDE), layer(WIDE, NARROW, NARROW)];
    SparseMlp(Mlp { hidden, output: layer(outputs, NARROW, outputs) })
}

/// A network to start from. The first layer is zeros, so that a feature never seen has no effect.
pub fn initial(inputs: usize, outputs: usize, rng: &mut Rng) -> SparseMlp {
    let mut network = blank(inputs, outputs);
    let Mlp { hidden, output } = &mut network.0;
    let mut fill = |matrix: &mut Matrix, most: f32| {
        matrix.iter_mut().for_each(|weight| *weight = most * (2.0 * rng.fraction() as f32 - 1.0));
    };
    fill(&mut hidden[1].weights, 0.3);
    fill(&mut output.weights, 0.15);
    hidden.iter_mut().for_each(|layer| layer.bias.fill(0.1));
    network
}

fn matrices(network: &mut SparseMlp) -> impl Iterator<Item = &mut Matrix> {
    let layers = network.0.hidden.iter_mut().chain([&mut network.0.output]);
    layers.flat_map(|Layer { weights, bias }| [weights, bias])
}

/// The sum of some examples' gradients, in the direction to be followed.
pub struct Gradient {
    sums: SparseMlp,
    /// The second layer's weights, with a row for each of its units.
    transposed: Matrix,
    active: NonZero,
    examples: usize,
}

impl Gradient {
    /// None yet, for this network.
    pub fn new(network: &SparseMlp) -> Self {
        let sums = blank(network.inputs(), network.0.output.weights.rows);
        Self { sums, transposed: transposed(network), active: NonZero::new(WIDE), examples: 0 }
    }

    /// Adds one example. `slopes` has the derivative for each output, list after list.
    #[inline(never)]
    pub fn add(
        &mut self,
        network: &SparseMlp,
        inputs: &Inputs,
        hidden: &[Hidden],
        slopes: &[f32],
        cpu: Cpu,
    ) {
        self.examples += 1;
        let Mlp { hidden: layers, output } = &mut self.sums.0;
        let [first, second] = &mut layers[..] else { return };
        let outputs = slopes.len() / inputs.starts.len();
        if slopes.iter().all(|slope| slope.abs() < NEGLIGIBLE) {
            return;
        }
        cpu.run_vectorized(
            #[inline(always)]
            |vectors| {
                let mut total = Hidden::BLANK;
                let shared = &mut total.wide;
                for (list, (hidden, slopes)) in
                    hidden.iter().zip(slopes.chunks(outputs)).enumerate()
                {
                    if slopes.iter().all(|slope| slope.abs() < NEGLIGIBLE) {
                        continue;
                    }
                    let mut narrow = [0.0; NARROW];
                    for (index, &slope) in slopes.iter().enumerate() {
                        let weights = row::<NARROW>(&network.0.output.weights, index);
                        narrow
                            .iter_mut()
                            .zip(weights)
                            .for_each(|(to, weight)| *to += slope * weight);
                        add_to_rows(
                            &mut output.weights,
                            &[index as u32],
                            hidden.narrow.map(|it| it * slope),
                        );
                        output.bias[index] += slope;
                    }
                    through_relu(&mut narrow, &hidden.narrow);
                    add_to_rows(&mut second.bias, &[0], narrow);
                    self.active.find(&hidden.wide, cpu);
                    let rows = second.weights.as_chunks_mut::<NARROW>().0;
                    for &unit in self.active.iter() {
                        let input = hidden.wide[unit as usize % WIDE];
                        let mut sums = rows[unit as usize];
                        for lane in 0..NARROW {
                            sums[lane] = mul_add(input, narrow[lane], sums[lane], vectors);
                        }
                        rows[unit as usize] = sums;
                    }
                    let mut wide = [0.0; WIDE];
                    add_dense(&narrow, &self.transposed, &mut wide, vectors);
                    through_relu(&mut wide, &hidden.wide);
                    shared.iter_mut().zip(wide).for_each(|(to, slope)| *to += slope);
                    add_to_rows(&mut first.weights, inputs.of_move(list), wide);
                }
                add_to_rows(&mut first.bias, &[0], *shared);
                add_to_rows(&mut first.weights, inputs.shared(), *shared);
            },
        );
    }

    /// Takes one step along the mean gradient, and starts a new sum. `moments` are Adam's means.
    pub fn step(
        &mut self,
        network: &mut SparseMlp,
        moments: [&mut SparseMlp; 2],
        rate: f32,
        cpu: Cpu,
    ) {
        if self.examples == 0 {
            return;
        }
        let share = 1.0 / std::mem::take(&mut self.examples) as f32;
        let [means, squares] = moments.map(matrices);
        let all = matrices(network).zip(matrices(&mut self.sums)).zip(means.zip(squares));
        for ((weights, sums), (means, squares)) in all {
            let all = weights
                .iter_mut()
                .zip(sums.iter_mut())
                .zip(means.iter_mut().zip(squares.iter_mut()));
            cpu.run_vectorized(
                #[inline(always)]
                |_| {
                    for ((weight, sum), (mean, square)) in all {
                        let slope = std::mem::take(sum) * share;
                        // Numbers that fade into the subnormal range would be very slow.
                        let kept = |it: f32| if it.abs() > 1e-20 { it } else { 0.0 };
                        *mean = kept(DECAY[0] * *mean + (1.0 - DECAY[0]) * slope);
                        *square = kept(DECAY[1] * *square + (1.0 - DECAY[1]) * slope * slope);
                        *weight += rate * *mean / (square.sqrt() + EPSILON);
                    }
                },
            );
        }
        self.transposed = transposed(network);
    }
}

fn transposed(network: &SparseMlp) -> Matrix {
    Matrix::from_fn(NARROW, WIDE, |unit, input| network.0.hidden[1].weights.row(input)[unit])
}

#[inline(always)]
fn add_to_rows<const N: usize>(matrix: &mut [f32], indices: &[u32], values: [f32; N]) {
    let rows = matrix.as_chunks_mut::<N>().0;
    for &index in indices {
        let row = &mut rows[index as usize];
        for lane in 0..N {
            row[lane] += values[lane];
        }
    }
}

#[inline(always)]
fn through_relu<const N: usize>(slopes: &mut [f32; N], units: &[f32; N]) {
    for lane in 0..N {
        slopes[lane] = if units[lane] > 0.0 { slopes[lane] } else { 0.0 };
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_outputs() {
    use cardcore::cpu::Vectors;
    let mut rng = Rng::new(1);
    let mut network = initial(6, 2, &mut rng);
    network.0.hidden[0].weights.iter_mut().for_each(|it| *it = rng.fraction() as f32 - 0.5);
    let inputs = Inputs { ones: vec![0, 1, 2, 2, 4], starts: vec![2, 4], width: 6 };
    let slopes = [1.0, -2.0, 0.5, 3.0];
    let run = |network: &SparseMlp, hidden: &mut [Hidden; 2]| {
        let shared = network.sum(network.bias(), inputs.shared());
        let term = |at: usize| {
            network.forward(
                &shared,
                inputs.of_move(at / 2),
                &mut hidden[at / 2],
                Vectors::Baseline,
            );
            slopes[at] * network.output(&hidden[at / 2], at % 2, Vectors::Baseline)
        };
        (0..4).map(term).sum::<f32>()
    };
    let mut hidden = [Hidden::BLANK; 2];
    let before = run(&network, &mut hidden);
    let mut gradient = Gradient::new(&network);
    gradient.add(&network, &inputs, &hidden, &slopes, Cpu::detect());
    for (index, sums) in matrices(&mut gradient.sums).enumerate() {
        let mut moved = network.clone();
        let weights = matrices(&mut moved).nth(index).unwrap();
        let norm = sums.iter().map(|it| it * it).sum::<f32>().sqrt();
        weights.iter_mut().zip(sums.iter()).for_each(|(to, slope)| *to += 1e-3 * slope / norm);
        let rise = (run(&moved, &mut hidden) - before) / 1e-3;
        assert!((rise / norm - 1.0).abs() < 0.02, "{index}: {rise} and {norm}");
    }
}
