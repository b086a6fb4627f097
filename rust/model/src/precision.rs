//! Rows of tensors in the number types that users may ask for.

use cardcore::cpu::Cpu;
use cardcore::game::{Board, Seat};
use cardcore::table::Table;

use crate::{Encoder, Watcher};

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

    /// Sets all to zero.
    pub fn clear(&mut self) {
        match self {
            Self::Float32(all) => all.fill(0.0),
            Self::Float16(all) => all.fill(0),
            Self::Int8(all) => all.fill(0),
        }
    }

    /// Writes a seat's tensor into a row that has been cleared. `scratch` is as for
    /// [`Encoder::write_int8`].
    pub fn write(
        &mut self,
        row: usize,
        encoder: &Encoder,
        seen: (&Watcher, &Table, &dyn Board),
        seat: Seat,
        scratch: &mut [f32],
        cpu: Cpu,
    ) {
        let (watcher, table, board) = seen;
        let span = row * encoder.size..(row + 1) * encoder.size;
        cpu.run_vectorized(
            #[inline(always)]
            |_| match self {
                Self::Float32(all) => encoder.write(watcher, table, board, seat, &mut all[span]),
                Self::Int8(all) => encoder.write_int8(seen, seat, &mut all[span], scratch),
                Self::Float16(all) => {
                    encoder.write(watcher, table, board, seat, scratch);
                    let pairs = all[span].iter_mut().zip(scratch);
                    pairs.for_each(|(to, from)| *to = to_float16(std::mem::take(from)));
                }
            },
        );
    }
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
