//! The arithmetic of a network. It is plain loops that the compiler vectorizes. Each sum is taken in
//! one fixed order and with no fused multiply-add, so every instruction set gives the same bits.

use std::ops::{Deref, DerefMut};

use cardcore::cpu::Vectors;

/// The floats in a cache line. Rows are padded with zeros to a multiple of this.
const LINE: usize = 16;

/// Rows of floats, each of which starts a cache line. As a slice, it is all of them with their padding.
pub struct Matrix {
    /// The number of rows.
    pub rows: usize,
    /// The length of a row without its padding.
    pub columns: usize,
    stride: usize,
    values: Vec<f32>,
    start: usize,
}

impl Matrix {
    /// All zeros.
    pub fn new(rows: usize, columns: usize) -> Self {
        let stride = columns.next_multiple_of(LINE);
        let mut values = vec![0.0; rows * stride + LINE];
        let start = values.as_ptr().align_offset(LINE * size_of::<f32>()).min(LINE);
        values.truncate(start + rows * stride);
        Self { rows, columns, stride, values, start }
    }

    /// With `value(row, column)` in each place.
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut value: impl FnMut(usize, usize) -> f32,
    ) -> Self {
        let mut matrix = Self::new(rows, columns);
        for row in 0..rows {
            let places = matrix.row_mut(row)[..columns].iter_mut().enumerate();
            places.for_each(|(column, to)| *to = value(row, column));
        }
        matrix
    }

    /// One row, with its padding.
    #[inline(always)]
    pub fn row(&self, row: usize) -> &[f32] {
        &self[row * self.stride..][..self.stride]
    }

    /// The same, to write to. The padding must stay zero.
    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        let stride = self.stride;
        &mut self[row * stride..][..stride]
    }

    /// Adds `inputs` times the matrix to `sums`. Only the rows of the inputs in `used` are read.
    #[inline(always)]
    pub fn add_product(&self, inputs: &[f32], used: &[u64], sums: &mut [f32], vectors: Vectors) {
        // A block's sums stay in eight registers.
        let mut done = 0;
        if vectors == Vectors::Avx512 {
            done = self.add_blocks::<128>(inputs, used, sums, done);
        }
        if vectors >= Vectors::Avx2 {
            done = self.add_blocks::<64>(inputs, used, sums, done);
        }
        done = self.add_blocks::<32>(inputs, used, sums, done);
        self.add_blocks::<LINE>(inputs, used, sums, done);
    }

    /// Does as many blocks of `N` columns as fit after the first `done`, and returns the new total.
    #[inline(always)]
    fn add_blocks<const N: usize>(
        &self,
        inputs: &[f32],
        used: &[u64],
        sums: &mut [f32],
        mut done: usize,
    ) -> usize {
        for block in sums[done..].as_chunks_mut::<N>().0 {
            let weights = &self[done..];
            let mut local = *block;
            for (word, &bits) in used.iter().enumerate() {
                for bit in cardcore::cards::Ones(bits) {
                    let row = 64 * word + bit;
                    let input = inputs[row];
                    let weights = &weights[row * self.stride..][..N];
                    for lane in 0..N {
                        local[lane] += input * weights[lane];
                    }
                }
            }
            *block = local;
            done += N;
        }
        done
    }
}

impl Deref for Matrix {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        &self.values[self.start..]
    }
}

impl DerefMut for Matrix {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.values[self.start..]
    }
}

/// A copy lies elsewhere, and must be aligned anew.
impl Clone for Matrix {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.rows, self.columns);
        copy.copy_from_slice(self);
        copy
    }
}

/// Sets a bit of `used` for each value of a padded row that is not 0.
#[inline(always)]
pub fn mark_used(values: &[f32], used: &mut [u64]) {
    for (values, word) in values.chunks(64).zip(used) {
        *word = 0;
        for (line, values) in values.as_chunks::<LINE>().0.iter().enumerate() {
            let mut bits = 0u32;
            for (lane, &value) in values.iter().enumerate() {
                bits |= u32::from(value != 0.0) << lane;
            }
            *word |= u64::from(bits) << (LINE * line);
        }
    }
}

/// The dot product of two padded rows.
#[inline(always)]
pub fn dot(one: &[f32], other: &[f32]) -> f32 {
    let mut sums = [0.0; LINE];
    for (one, other) in one.as_chunks::<LINE>().0.iter().zip(other.as_chunks::<LINE>().0) {
        for lane in 0..LINE {
            sums[lane] += one[lane] * other[lane];
        }
    }
    // Without this, the compiler splits the loop's registers to suit the sums below.
    let sums = std::hint::black_box(sums);
    let halves: [f32; 8] = std::array::from_fn(|lane| sums[lane] + sums[lane + 8]);
    let quarters: [f32; 4] = std::array::from_fn(|lane| halves[lane] + halves[lane + 4]);
    (quarters[0] + quarters[2]) + (quarters[1] + quarters[3])
}
