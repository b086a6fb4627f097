//! Rows of tensors in the number types that users may ask for.

use cardcore::cpu::Cpu;

/// Room for tensors, one after another.
pub enum Tensors<'a> {
    /// Single precision.
    Float32(&'a mut [f32]),
    /// The bits of half-precision numbers.
    Float16(&'a mut [u16]),
    /// Each value times 127, rounded.
    Int8(&'a mut [i8]),
}

impl Tensors<'_> {
    /// The number of values that there is room for.
    pub fn room(&self) -> usize {
        match self {
            Self::Float32(values) => values.len(),
            Self::Float16(values) => values.len(),
            Self::Int8(values) => values.len(),
        }
    }

    /// Splits off the first `count` values.
    pub fn take(&mut self, count: usize) -> Self {
        match self {
            Self::Float32(all) => Self::Float32(all.split_off_mut(..count).unwrap_or_default()),
            Self::Float16(all) => Self::Float16(all.split_off_mut(..count).unwrap_or_default()),
            Self::Int8(all) => Self::Int8(all.split_off_mut(..count).unwrap_or_default()),
        }
    }

    /// Converts `tensor` into its row, and clears it. Its values must be from -1 to 1.
    pub fn store(&mut self, row: usize, tensor: &mut [f32], cpu: Cpu) {
        let span = row * tensor.len()..(row + 1) * tensor.len();
        cpu.run_vectorized(
            #[inline(always)]
            |_| match self {
                Self::Float32(all) => convert(tensor, &mut all[span], |value| value),
                Self::Float16(all) => convert(tensor, &mut all[span], to_float16),
                Self::Int8(all) => convert(tensor, &mut all[span], to_int8),
            },
        );
    }
}

#[inline(always)]
fn convert<T>(from: &mut [f32], to: &mut [T], converted: impl Fn(f32) -> T) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to = converted(std::mem::take(from)));
}

/// Adding 1.5 * 2^23 rounds to the nearest whole number, ties to even, and leaves it in the low bits.
#[inline(always)]
fn to_int8(value: f32) -> i8 {
    (value * 127.0 + 12_582_912.0).to_bits() as i8
}

/// Rounds to the nearest, ties to even, with no branch.
#[inline(always)]
fn to_float16(value: f32) -> u16 {
    let bits = value.abs().to_bits();
    let rounded = (bits + 0xfff + (bits >> 13 & 1)) >> 13;
    let normal = rounded.wrapping_sub((127 - 15) << 10);
    // Next to 0.5, floats lie as far apart as subnormal halves do.
    let subnormal = (value.abs() + 0.5).to_bits() & 0x7ff;
    let magnitude = if bits < (127 - 14) << 23 { subnormal } else { normal };
    (value.to_bits() >> 16 & 0x8000 | magnitude) as u16
}
