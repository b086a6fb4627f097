//! What a search has proved of the positions that it met.

use std::hash::{Hash, Hasher};

use crate::game::Move;

/// 160 MB. While it grows to that, the table before it is held too.
const MOST_SLOTS: usize = 1 << 22;

/// Stands for a position. Two of them are told apart by 128 bits of hash.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(u64, u64);

impl Key {
    const BLANK: Self = Self(0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344);

    #[inline]
    pub fn of(position: &impl Hash) -> Self {
        let mut key = Self::BLANK;
        position.hash(&mut key);
        key
    }
}

impl Hasher for Key {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        let stir = |lane: u64, factor: u64| {
            let wide = u128::from(lane ^ word) * u128::from(factor);
            ((wide >> 64) as u64 ^ wide as u64).wrapping_add(lane)
        };
        *self = Self(stir(self.0, 0x9e37_79b9_7f4a_7c15), stir(self.1, 0xbf58_476d_1ce4_e5b9));
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    key: Key,
    pub least: i64,
    pub most: i64,
    /// The move that last settled a question here.
    pub best: Option<Move>,
    /// The positions that it took, which decide what is kept in a crowded table.
    cost: u32,
}

impl Entry {
    const fn unknown(key: Key) -> Self {
        Self { key, least: i64::MIN, most: i64::MAX, best: None, cost: 0 }
    }
}

/// A key has a pair of slots to choose from.
pub struct Bounds {
    slots: Vec<Entry>,
    stored: usize,
}

impl Bounds {
    pub fn new() -> Self {
        Self { slots: vec![Entry::unknown(Key::BLANK); 1 << 6], stored: 0 }
    }

    #[inline]
    fn place_of(&self, key: Key) -> usize {
        let first = key.0 as usize & (self.slots.len() - 2);
        let [one, other] = [&self.slots[first], &self.slots[first + 1]];
        first + usize::from(other.key == key || one.key != key && other.cost < one.cost)
    }

    #[inline]
    pub fn get(&self, key: Key) -> Entry {
        let entry = self.slots[self.place_of(key)];
        if entry.key == key { entry } else { Entry::unknown(key) }
    }

    #[inline]
    pub fn put(&mut self, entry: Entry, cost: u64) {
        let place = self.place_of(entry.key);
        self.stored += usize::from(self.slots[place].key != entry.key);
        self.slots[place] = Entry { cost: cost.clamp(1, u32::MAX.into()) as u32, ..entry };
        if 2 * self.stored > self.slots.len() && self.slots.len() < MOST_SLOTS {
            self.grow();
        }
    }

    pub fn revise(&mut self, change: impl FnMut(&mut Entry)) {
        self.slots.iter_mut().for_each(change);
    }

    #[cold]
    fn grow(&mut self) {
        let roomier = vec![Entry::unknown(Key::BLANK); 4 * self.slots.len()];
        for entry in std::mem::replace(&mut self.slots, roomier) {
            if entry.cost > 0 {
                let place = self.place_of(entry.key);
                self.slots[place] = entry;
            }
        }
    }
}
