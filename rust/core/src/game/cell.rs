//! The number types that a tensor can be written in.

/// The bits of each number below 16, lowest first.
const FOUR_BITS: [[f32; 4]; 16] = {
    let mut table = [[0.0; 4]; 16];
    let mut place = 0;
    while place < 64 {
        table[place / 4][place % 4] = ((place / 4) >> (place % 4) & 1) as f32;
        place += 1;
    }
    table
};

/// The bits of each byte, as the bytes of a word.
static EIGHT_BITS: [u64; 256] = {
    let mut table = [0; 256];
    let mut place = 0;
    while place < 8 * 256 {
        table[place / 8] |= ((place as u64 / 8) >> (place % 8) & 1) << (8 * (place % 8));
        place += 1;
    }
    table
};

/// One value of a tensor.
pub trait Cell: Copy {
    /// The nearest to a value from -1 to 1.
    fn of(value: f32) -> Self;

    /// Writes `value`, which is not negative, where `columns` has a bit, and 0 elsewhere. No branch
    /// depends on the bits.
    fn mark(row: &mut [Self], columns: u64, value: f32);
}

impl Cell for f32 {
    #[inline(always)]
    fn of(value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn mark(row: &mut [Self], columns: u64, value: f32) {
        in_chunks(row, columns, |bits| FOUR_BITS[bits % 16].map(|bit| bit * value));
    }
}

/// The value times 127, rounded.
impl Cell for i8 {
    /// Adding 1.5 * 2^23 rounds to a whole number, ties to even, and leaves it in the low bits.
    #[inline(always)]
    fn of(value: f32) -> Self {
        (value * 127.0 + 12_582_912.0).to_bits() as i8
    }

    #[inline(always)]
    fn mark(row: &mut [Self], columns: u64, value: f32) {
        let value = Self::of(value) as u64;
        let bytes = |bits: usize| (EIGHT_BITS[bits % 256] * value).to_le_bytes();
        in_chunks(row, columns, |bits| bytes(bits).map(|byte| byte as i8));
    }
}

/// Fills a row `N` columns at a time. The last chunk may overlap the one before it.
#[inline(always)]
fn in_chunks<T: Copy, const N: usize>(
    row: &mut [T],
    columns: u64,
    chunk: impl Fn(usize) -> [T; N],
) {
    let Some(last) = row.len().checked_sub(N) else {
        let length = row.len();
        return row.copy_from_slice(&chunk(columns as usize)[..length]);
    };
    let from = |first: usize| chunk(columns.checked_shr(first as u32).unwrap_or(0) as usize);
    let mut rest = columns;
    for to in row.as_chunks_mut().0 {
        *to = chunk(rest as usize);
        rest >>= N;
    }
    row[last..].copy_from_slice(&from(last));
}
