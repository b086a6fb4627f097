//! A small network whose inputs are each 0 or 1, and are given as a list of the ones. Its first layer
//! is then a sum of rows, and the part that several inputs share is summed once.

use cardcore::cpu::{Cpu, Vectors};
use cardcore::error::{Error, Result};

use super::matrix::{Matrix, dot, mul_add};
use super::mlp::Mlp;

/// The units of the first hidden layer.
pub const WIDE: usize = 64;

/// The units of the second.
pub const NARROW: usize = 32;

/// An [`Mlp`] with those two hidden layers.
#[derive(Clone)]
pub struct SparseMlp(pub Mlp);

/// The hidden units for one input, after ReLU.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Hidden {
    /// The first layer.
    pub wide: [f32; WIDE],
    /// The second.
    pub narrow: [f32; NARROW],
}

/// The first `N` values of a row.
#[inline(always)]
pub fn row<const N: usize>(values: &[f32], row: usize) -> &[f32; N] {
    &values.as_chunks().0[row]
}

#[inline(always)]
fn relu<const N: usize>(values: &mut [f32; N]) {
    values.iter_mut().for_each(|value| *value = if *value > 0.0 { *value } else { 0.0 });
}

/// Adds `inputs` times the rows of `weights` to `sums`. Even and odd rows are summed apart, so that
/// no addition waits for the one before it.
#[inline(always)]
pub fn add_dense<const N: usize>(
    inputs: &[f32],
    weights: &Matrix,
    sums: &mut [f32; N],
    vectors: Vectors,
) {
    let mut even = *sums;
    let mut odd = [0.0; N];
    let pairs = weights.as_chunks::<N>().0.as_chunks::<2>().0;
    for ([one, other], [first, second]) in inputs.as_chunks::<2>().0.iter().zip(pairs) {
        for lane in 0..N {
            even[lane] = mul_add(*one, first[lane], even[lane], vectors);
        }
        for lane in 0..N {
            odd[lane] = mul_add(*other, second[lane], odd[lane], vectors);
        }
    }
    for lane in 0..N {
        sums[lane] = even[lane] + odd[lane];
    }
}

impl SparseMlp {
    /// It is an error unless the network has this shape.
    pub fn new(mlp: Mlp, outputs: usize) -> Result<Self> {
        if mlp.widths()[1..] != [WIDE, NARROW, outputs] {
            return Err(Error::Parse(format!(
                "Its layers must be of {WIDE}, {NARROW} and {outputs}."
            )));
        }
        Ok(Self(mlp))
    }

    /// The number of inputs.
    pub fn inputs(&self) -> usize {
        self.0.hidden[0].weights.rows
    }

    /// The first layer's sums, before any input.
    #[inline(always)]
    pub fn bias(&self) -> &[f32; WIDE] {
        row(&self.0.hidden[0].bias, 0)
    }

    /// Those `sums`, with these inputs set too.
    #[inline(always)]
    pub fn sum(&self, sums: &[f32; WIDE], ones: &[u32]) -> [f32; WIDE] {
        let weights = &self.0.hidden[0].weights[..];
        let mut sums = *sums;
        for &one in ones {
            let weights = row::<WIDE>(weights, one as usize);
            for lane in 0..WIDE {
                sums[lane] += weights[lane];
            }
        }
        sums
    }

    /// Runs the hidden layers, from the first one's `sums` and these further inputs.
    #[inline(always)]
    pub fn forward(&self, sums: &[f32; WIDE], ones: &[u32], to: &mut Hidden, vectors: Vectors) {
        let second = &self.0.hidden[1];
        to.wide = self.sum(sums, ones);
        relu(&mut to.wide);
        to.narrow = *row(&second.bias, 0);
        add_dense(&to.wide, &second.weights, &mut to.narrow, vectors);
        relu(&mut to.narrow);
    }

    /// Runs it once for each of `hidden`, on the `shared` inputs and that run's `own`. The runs fill
    /// equal parts of `outputs`.
    #[inline(never)]
    pub fn run<'a>(
        &self,
        shared: &[u32],
        own: &dyn Fn(usize) -> &'a [u32],
        hidden: &mut [Hidden],
        outputs: &mut [f32],
        cpu: Cpu,
    ) {
        let each = outputs.len() / hidden.len().max(1);
        cpu.run_vectorized(
            #[inline(always)]
            |vectors| {
                let shared = self.sum(self.bias(), shared);
                for (run, hidden) in hidden.iter_mut().enumerate() {
                    self.forward(&shared, own(run), hidden, vectors);
                    for index in 0..each {
                        outputs[run * each + index] = self.output(hidden, index, vectors);
                    }
                }
            },
        );
    }

    /// One output.
    #[inline(always)]
    pub fn output(&self, hidden: &Hidden, index: usize, vectors: Vectors) -> f32 {
        let last = &self.0.output;
        dot(&hidden.narrow, row::<NARROW>(&last.weights, index), vectors) + last.bias[index]
    }
}

impl Hidden {
    /// All zeros.
    pub const BLANK: Self = Self { wide: [0.0; WIDE], narrow: [0.0; NARROW] };
}
