//! A hash map for keys that are already hashes.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// Its keys must come from [`mix`].
pub type KeyMap<T> = HashMap<u64, T, BuildHasherDefault<Identity>>;

/// Spreads each bit of a word over all of them, one to one.
#[inline(always)]
pub fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word ^ word >> 32
}

#[derive(Default)]
pub struct Identity(u64);

impl Hasher for Identity {
    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("the keys are u64");
    }

    #[inline(always)]
    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}
