//! The visited set of a puzzle search: a transposition table with linear probing.

use cardcore::cpu::prefetch;

use super::Puzzle;

const KEY: u128 = u128::MAX >> 8;

/// 128 MB. During a resize, the old table is held as well.
const MAX_SLOTS: usize = 1 << 23;

pub struct Visited {
    /// The key in the low 120 bits, and the path cost plus one in the top byte. 0 is an empty slot.
    slots: Vec<u128>,
    len: usize,
}

impl Visited {
    pub fn new() -> Self {
        Self { slots: vec![0; 1 << 8], len: 0 }
    }

    pub fn is_full(&self) -> bool {
        self.slots.len() == MAX_SLOTS && self.is_crowded()
    }

    fn is_crowded(&self) -> bool {
        self.len >= self.slots.len() / 4 * 3
    }

    pub fn clear(&mut self) {
        self.slots.fill(0);
        self.len = 0;
    }

    /// Adds a node, and returns whether it is new or cheaper than before. The set must not be full.
    #[inline(always)]
    pub fn insert<P: Puzzle>(&mut self, puzzle: &P, node: &P::Node) -> bool {
        let entry = (u128::from(puzzle.path_cost(node).min(254)) + 1) << 120 | puzzle.key(node);
        let place = self.place_of(entry);
        let old = self.slots[place];
        if old != 0 && old <= entry {
            return false;
        }
        self.slots[place] = entry;
        self.len += usize::from(old == 0);
        if self.is_crowded() && self.slots.len() < MAX_SLOTS {
            self.grow();
        }
        true
    }

    /// Whether it has outgrown the processor's caches.
    #[inline(always)]
    pub fn is_large(&self) -> bool {
        self.slots.len() > 1 << 16
    }

    /// Starts to fetch the slot of a key that will soon be inserted.
    #[inline(always)]
    pub fn prefetch(&self, key: u128) {
        prefetch(&self.slots[self.first_place(key)]);
    }

    #[inline(always)]
    fn first_place(&self, entry: u128) -> usize {
        let (low, high) = (entry as u64, ((entry & KEY) >> 64) as u64);
        let wide =
            u128::from(low ^ 0x9e37_79b9_7f4a_7c15) * u128::from(high ^ 0xbf58_476d_1ce4_e5b9);
        let hash = ((wide >> 64) as u64 ^ wide as u64).wrapping_mul(0x94d0_49bb_1331_11eb);
        (hash >> self.slots.len().leading_zeros() >> 1) as usize
    }

    #[inline(always)]
    fn place_of(&self, entry: u128) -> usize {
        let mut place = self.first_place(entry);
        while self.slots[place] != 0 && (self.slots[place] ^ entry) & KEY != 0 {
            place = (place + 1) & (self.slots.len() - 1);
        }
        place
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![0; 2 * self.slots.len()];
        for entry in
            std::mem::replace(&mut self.slots, larger).into_iter().filter(|&entry| entry != 0)
        {
            let place = self.place_of(entry);
            self.slots[place] = entry;
        }
    }
}
