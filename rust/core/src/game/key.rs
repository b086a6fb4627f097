//! A quick 128-bit hash that is the same in every process, unlike the standard library's.

use std::hash::{Hash, Hasher};

/// A hash of a position or a list of events. It is wide enough that equal keys count as equal
/// values.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(u64, u64);

impl Key {
    /// The hash of nothing.
    pub const BLANK: Self = Self(0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344);

    /// The hash of a value.
    #[inline]
    pub fn of(value: &impl Hash) -> Self {
        let mut key = Self::BLANK;
        value.hash(&mut key);
        key
    }

    /// All of its bits.
    pub fn to_bytes(self) -> [u8; 16] {
        (u128::from(self.1) << 64 | u128::from(self.0)).to_le_bytes()
    }
}

impl Hasher for Key {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        let mix = |lane: u64, factor: u64| {
            let wide = u128::from(lane ^ word) * u128::from(factor);
            ((wide >> 64) as u64 ^ wide as u64).wrapping_add(lane)
        };
        *self = Self(mix(self.0, 0x9e37_79b9_7f4a_7c15), mix(self.1, 0xbf58_476d_1ce4_e5b9));
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
