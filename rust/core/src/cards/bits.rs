//! Walking and indexing the set bits of a word.

/// The places of a word's set bits, lowest first.
#[derive(Clone, Copy)]
pub struct Ones(pub u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        (self.0 != 0).then(|| {
            let place = self.0.trailing_zeros();
            self.0 &= self.0 - 1;
            place as usize
        })
    }
}

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

static NTH_IN_BYTE: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let mut rest = byte;
        let mut n = 0;
        while rest != 0 {
            table[byte][n] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            n += 1;
        }
        byte += 1;
    }
    table
};

/// The place of the `n`th set bit, counting from 0. The word must have more than `n`.
#[inline(always)]
pub fn nth_one(word: u64, n: usize) -> usize {
    match crate::cpu::deposit(1 << n, word) {
        Some(bit) => bit.trailing_zeros() as usize,
        None => nth_one_by_counting(word, n),
    }
}

#[cfg_attr(target_arch = "x86_64", cold)]
#[inline(always)]
fn nth_one_by_counting(word: u64, n: usize) -> usize {
    let pairs = word - ((word >> 1) & (0x55 * EACH_BYTE));
    let nibbles = (pairs & (0x33 * EACH_BYTE)) + ((pairs >> 2) & (0x33 * EACH_BYTE));
    let bytes = (nibbles + (nibbles >> 4)) & (0x0f * EACH_BYTE);
    let running = bytes.wrapping_mul(EACH_BYTE);
    // Byte k of `running` counts the ones in bytes 0 to k. Its top bit is set here if that exceeds
    // n.
    let passed = (running + (127 - n as u64) * EACH_BYTE) & (0x80 * EACH_BYTE);
    let shift = passed.trailing_zeros() & 56;
    let before = ((running << 8) >> shift) as usize;
    shift as usize
        + NTH_IN_BYTE[(word >> shift) as u8 as usize][n.wrapping_sub(before) & 7] as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::{Random, Rng};

    #[test]
    fn the_nth_bit_is_the_one_that_walking_reaches() {
        crate::cpu::Cpu::detect();
        let mut rng = Rng::new(1);
        let sparse = (0..2000).map(|_| rng.word() & rng.word());
        for word in sparse.chain([1, 1 << 63, u64::MAX]) {
            for (n, place) in Ones(word).enumerate() {
                assert_eq!([nth_one(word, n), nth_one_by_counting(word, n)], [place; 2]);
            }
        }
    }
}
