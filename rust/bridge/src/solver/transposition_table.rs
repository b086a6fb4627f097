//! The transposition table of partition search. An entry stores only the top cards whose ranks
//! mattered, so it answers every position with the same suit lengths and the same owners of those
//! cards.

use super::position::{Cards, Position, TOPS, top_run};

/// The top twelve cards of each suit. The suit lengths decide who holds the thirteenth.
const STORED_CARDS: Cards = 0x0fff_0fff_0fff_0fff;

const FIRST_SLOTS: usize = 1 << 8;
const SIZES: usize = 16;

/// The cards that a signature tells of: the top three of each suit.
const SIGNED: Cards = 7 * TOPS;

/// Four bits for each of these cards, of which two are set, by its owner. Owners differ exactly if
/// the bits of one meet those of the other's complement.
#[inline(always)]
fn signature([low, high]: [Cards; 2], cards: Cards) -> u64 {
    let cards = cards & SIGNED;
    low & cards | (!low & cards) << 3 | (high & cards) << 6 | (!high & cards) << 9
}

/// By a number of tricks, a bit for each target up to it. They are bits that a signature leaves free.
const TARGETS_TO: [u64; 16] = {
    let mut targets = [0; 16];
    let mut tricks = 1;
    while tricks < 16 {
        targets[tricks] = targets[tricks - 1] | 1 << (tricks / 4 * 16 + 12 + tricks % 4);
        tricks += 1;
    }
    targets
};

/// The bits of the targets above `lower`, and up to `upper`.
#[inline(always)]
fn targets(lower: i32, upper: i32) -> u64 {
    TARGETS_TO[upper as usize % 16] & !TARGETS_TO[lower as usize % 16]
}

/// The owners of an answer's top cards, as two bit planes. In each lane of the first, a marker
/// follows the last of those cards. The top bit of the second is the answer.
#[derive(Clone, Copy, Default)]
struct Entry([Cards; 2]);

impl Entry {
    #[inline(always)]
    fn new([low, high]: [Cards; 2], takes: bool, tops: Cards) -> Self {
        Self([low & tops | (tops + TOPS), high & tops | u64::from(takes) << 63])
    }

    /// Whether the owners agree as far as the markers.
    #[inline(always)]
    fn fits(self, [low, high]: [Cards; 2]) -> bool {
        let agreed = top_run(!((self.0[0] ^ low) | (self.0[1] ^ high)) & STORED_CARDS);
        self.0[0] & !(agreed << 1 | TOPS) == 0
    }

    #[inline(always)]
    fn answer(self) -> (bool, Cards) {
        let filled = |tops: Cards, by: u32| tops | tops >> by & ((0xffff >> by) * TOPS);
        (self.0[1] >> 63 == 1, [1, 2, 4, 8].into_iter().fold(self.0[0] >> 1 & STORED_CARDS, filled))
    }
}

/// The entries for one set of suit lengths: `len` of them, in a block of `2^size` from `start`.
#[derive(Clone, Copy, Default)]
struct Slot {
    key: u64,
    start: u32,
    len: u16,
    size: u8,
}

pub struct TranspositionTable {
    slots: Vec<Slot>,
    used_slots: usize,
    entries: Vec<Entry>,
    /// For each entry, the owners and targets that it cannot answer for. Probes scan these, and
    /// read few entries.
    misfits: Vec<u64>,
    /// The starts of free blocks, by the logarithm of their size.
    free: [Vec<u32>; SIZES],
    max_bytes: usize,
}

/// The suit lengths and the leader. One length follows from the rest, so it is shifted out.
#[inline(always)]
fn key_of(position: &Position) -> u64 {
    position.shape << 4 | position.leader as u64
}

impl TranspositionTable {
    pub fn new(max_bytes: usize) -> Self {
        let slots = vec![Slot::default(); FIRST_SLOTS];
        Self {
            slots,
            used_slots: 0,
            entries: Vec::new(),
            misfits: Vec::new(),
            free: Default::default(),
            max_bytes,
        }
    }

    pub fn clear(&mut self) {
        let size = (2 * self.used_slots).next_power_of_two().clamp(FIRST_SLOTS, self.slots.len());
        self.slots.clear();
        self.slots.resize(size, Slot::default());
        self.used_slots = 0;
        self.entries.clear();
        self.misfits.clear();
        self.free.iter_mut().for_each(Vec::clear);
    }

    #[inline(always)]
    fn place_of(&self, key: u64) -> usize {
        let mask = self.slots.len() - 1;
        let mut place = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 38) as usize & mask;
        while self.slots[place].key != key && self.slots[place].key != 0 {
            place = (place + 1) & mask;
        }
        place
    }

    /// Whether the leader's side takes `target` tricks, and the cards that it depends on.
    #[inline(always)]
    pub fn probe(&mut self, position: &Position, target: i32) -> Option<(bool, Cards)> {
        let slot = self.slots[self.place_of(key_of(position))];
        let entries = &mut self.entries[slot.start as usize..][..slot.len.into()];
        let misfits = &mut self.misfits[slot.start as usize..][..slot.len.into()];
        let asked = signature(position.owners, SIGNED) | targets(target - 1, target);
        let mut place = misfits.len();
        let entry = loop {
            place = misfits[..place].iter().rposition(|misfits| misfits & asked == 0)?;
            if entries[place].fits(position.owners) {
                break entries[place];
            }
        };
        // A hit moves halfway to the end, where probes start.
        let later = (place + entries.len()) / 2;
        entries.swap(place, later);
        misfits.swap(place, later);
        Some(entry.answer())
    }

    /// Adds an answer.
    #[inline(always)]
    pub fn store(&mut self, position: &Position, target: i32, takes: bool, tops: Cards) {
        let (lower, upper) = if takes { (target, position.tricks) } else { (0, target - 1) };
        let key = key_of(position);
        let mut place = self.place_of(key);
        if self.slots[place].key == 0 || self.slots[place].len == 1 << self.slots[place].size {
            place = self.make_room(key);
        }
        let slot = &mut self.slots[place];
        let index = slot.start as usize + usize::from(slot.len);
        slot.len += 1;
        self.entries[index] = Entry::new(position.owners, takes, tops & STORED_CARDS);
        self.misfits[index] =
            signature(position.owners.map(|it| !it), tops) | targets(lower, upper);
    }

    /// Gives the key a slot with room for an entry. A table that is full is cleared.
    fn make_room(&mut self, key: u64) -> usize {
        let old = self.slots[self.place_of(key)];
        let size = if old.key == 0 { 1 } else { old.size + 1 };
        let is_crowded = 2 * self.used_slots >= self.slots.len();
        // While the slots move, the old and the new are both there.
        let slot_bytes = 3 * self.slots.len() * size_of::<Slot>();
        let entry_bytes = (self.entries.len() + (1 << size)) * size_of::<(Entry, u64)>();
        if self.used_slots > 0
            && (slot_bytes + entry_bytes > self.max_bytes || usize::from(size) == SIZES)
        {
            self.used_slots /= 4;
            self.clear();
            return self.make_room(key);
        }
        if is_crowded {
            let wider = vec![Slot::default(); 2 * self.slots.len()];
            for slot in std::mem::replace(&mut self.slots, wider).into_iter().filter(|s| s.key != 0)
            {
                let place = self.place_of(slot.key);
                self.slots[place] = slot;
            }
        }
        let start = self.free[usize::from(size)].pop().unwrap_or_else(|| {
            self.entries.resize(self.entries.len() + (1 << size), Entry::default());
            self.misfits.resize(self.entries.len(), 0);
            self.entries.len() as u32 - (1 << size)
        });
        if old.key == 0 {
            self.used_slots += 1;
        } else {
            let block = old.start as usize..old.start as usize + usize::from(old.len);
            self.entries.copy_within(block.clone(), start as usize);
            self.misfits.copy_within(block, start as usize);
            self.free[usize::from(old.size)].push(old.start);
        }
        let place = self.place_of(key);
        self.slots[place] = Slot { key, start, len: old.len, size };
        place
    }
}
