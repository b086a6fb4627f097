//! The arithmetic of a network. It is plain loops that the compiler vectorizes. Each sum is taken in
//! one fixed order, by fused multiply-adds, so every instruction set gives the same bits.

use std::ops::{Deref, DerefMut};

use cardcore::cpu::{Cpu, Vectors};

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
    pub fn add_product(&self, inputs: &[f32], used: &[u32], sums: &mut [f32], vectors: Vectors) {
        // A block's sums stay in eight registers.
        let mut done = 0;
        if vectors == Vectors::Avx512 {
            done = self.add_blocks::<128>(inputs, used, sums, done, vectors);
        }
        if vectors >= Vectors::Avx2 {
            done = self.add_blocks::<64>(inputs, used, sums, done, vectors);
        }
        done = self.add_blocks::<32>(inputs, used, sums, done, vectors);
        self.add_blocks::<LINE>(inputs, used, sums, done, vectors);
    }

    /// Does as many blocks of `N` columns as fit after the first `done`, and returns the new total.
    #[inline(always)]
    fn add_blocks<const N: usize>(
        &self,
        inputs: &[f32],
        used: &[u32],
        sums: &mut [f32],
        mut done: usize,
        vectors: Vectors,
    ) -> usize {
        for block in sums[done..].as_chunks_mut::<N>().0 {
            let weights = &self[done..];
            // As 32 bits, it cannot overflow a product, which spares a check.
            let stride = self.stride as u32 as usize;
            let mut local = *block;
            for &row in used {
                let input = inputs[row as usize];
                let start = row as usize * stride;
                let weights = &weights[start..start + N];
                for lane in 0..N {
                    local[lane] = mul_add(input, weights[lane], local[lane], vectors);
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

/// For each byte, the places of its set bits.
static PLACES: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 8 * 256 {
        let byte = entry / 8;
        let bit = entry % 8;
        if byte >> bit & 1 == 1 {
            table[byte][((byte % (1 << bit)) as u8).count_ones() as usize] = bit as u8;
        }
        entry += 1;
    }
    table
};

/// The places of a row's values that are not 0. As a slice, it lists them in ascending order.
#[derive(Clone)]
pub struct NonZero {
    flags: Vec<u8>,
    places: Vec<u32>,
    count: usize,
}

impl NonZero {
    /// For rows of this length.
    pub fn new(columns: usize) -> Self {
        let stride = columns.next_multiple_of(LINE);
        Self { flags: vec![0; stride], places: vec![0; stride], count: 0 }
    }

    /// Finds them in a padded row, with no branch on the values.
    #[inline(always)]
    pub fn find(&mut self, values: &[f32], cpu: Cpu) {
        if let Some(count) = cpu.list_non_zero(values, &mut self.places) {
            self.count = count;
            return;
        }
        self.flags.iter_mut().zip(values).for_each(|(flag, &value)| *flag = (value != 0.0).into());
        let places = &mut self.places[..];
        let mut count = 0;
        for (&flags, first) in self.flags.as_chunks().0.iter().zip((0..).step_by(8)) {
            // The product gathers the low bit of each byte into its top byte.
            let byte = u64::from_le_bytes(flags).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            let found: [u32; 8] = PLACES[byte as usize].map(|place| first + u32::from(place));
            places[count..count + 8].copy_from_slice(&found);
            count += byte.count_ones() as usize;
        }
        self.count = count;
    }
}

impl Deref for NonZero {
    type Target = [u32];

    #[inline(always)]
    fn deref(&self) -> &[u32] {
        &self.places[..self.count]
    }
}

/// `one * other + sum`, rounded once.
#[inline(always)]
pub fn mul_add(one: f32, other: f32, sum: f32, vectors: Vectors) -> f32 {
    if vectors > Vectors::Baseline || !cfg!(target_arch = "x86_64") {
        return one.mul_add(other, sum);
    }
    // SSE2 has no such instruction. The product is exact in double precision, and a sum that is
    // rounded to odd rounds rightly again (Boldo and Melquiond, "Emulation of FMA", 2008).
    let product = f64::from(one) * f64::from(other);
    let total = product + f64::from(sum);
    let added = total - product;
    let error = (product - (total - added)) + (f64::from(sum) - added);
    let is_inexact = u64::from(error != 0.0);
    let overshot = (total.to_bits() ^ error.to_bits()) >> 63 & is_inexact;
    f64::from_bits((total.to_bits() - overshot) | is_inexact) as f32
}

/// The dot product of two padded rows.
#[inline(always)]
pub fn dot(one: &[f32], other: &[f32], vectors: Vectors) -> f32 {
    let mut sums = [0.0; LINE];
    for (one, other) in one.as_chunks::<LINE>().0.iter().zip(other.as_chunks::<LINE>().0) {
        for lane in 0..LINE {
            sums[lane] = mul_add(one[lane], other[lane], sums[lane], vectors);
        }
    }
    // Without this, the compiler splits the loop's registers to suit the sums below.
    let sums = std::hint::black_box(sums);
    let halves: [f32; 8] = std::array::from_fn(|lane| sums[lane] + sums[lane + 8]);
    let quarters: [f32; 4] = std::array::from_fn(|lane| halves[lane] + halves[lane + 4]);
    (quarters[0] + quarters[2]) + (quarters[1] + quarters[3])
}

#[test]
fn the_emulated_multiply_add_rounds_only_once() {
    let step = f32::EPSILON;
    for one in [1.0 + step, 1.0 - step, 3.0, 1e-30, -1.0 - 4096.0 * step] {
        for other in [1.0 - step, 1.0 + 2048.0 * step, 0.1, -1e-12] {
            for sum in [16_777_218.0, -16_777_218.0, 1e-20, -1e-20, -1.0, 0.0, 1e-44] {
                assert_eq!(mul_add(one, other, sum, Vectors::Baseline), one.mul_add(other, sum));
            }
        }
    }
}
