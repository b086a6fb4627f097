//! A persistent list of events: a copy costs the same however long the list is.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::{Event, Key, Sink};

const CHUNK: usize = 64;

/// Events in the order in which they happened. Copies share all but the last few.
#[derive(Clone)]
pub struct EventLog {
    full: Option<Arc<Chunk>>,
    tail: Vec<Event>,
    /// A hash of all the events.
    key: Key,
}

struct Chunk {
    events: EventLog,
    /// Their [`EventLog::fingerprint`], so that it is worked out once.
    fingerprint: OnceLock<Key>,
    /// What [`EventLog::fold`] made of them.
    folded: OnceLock<Box<dyn Any + Send + Sync>>,
}

/// The default drop would recurse once for each chunk, and overflow the stack on a long list.
impl Drop for Chunk {
    fn drop(&mut self) {
        while let Some(mut earlier) = self.events.full.take().and_then(Arc::into_inner) {
            self.events.full = earlier.events.full.take();
        }
    }
}

impl Default for EventLog {
    fn default() -> Self {
        Self { full: None, tail: Vec::new(), key: Key::BLANK }
    }
}

impl EventLog {
    fn chunks(&self) -> impl Iterator<Item = &[Event]> {
        let logs = std::iter::successors(Some(self), |log| Some(&log.full.as_ref()?.events));
        logs.map(|log| &log.tail[..])
    }

    /// The events, from the latest back to the deal.
    pub fn latest_first(&self) -> impl Iterator<Item = Event> {
        self.chunks().flat_map(|chunk| chunk.iter().rev().copied())
    }

    /// The events in order.
    pub fn to_vec(&self) -> Vec<Event> {
        let mut chunks: Vec<_> = self.chunks().collect();
        chunks.reverse();
        chunks.concat()
    }

    /// Gives all the events to a copy of `blank`, which must be the same at every call. Results are
    /// kept along the way, so only the latest events cost anything.
    pub fn fold<S: Sink + Clone + Send + Sync + 'static>(&self, blank: &S) -> S {
        let mut new = Vec::new();
        let mut chunks = std::iter::successors(self.full.as_ref(), |it| it.events.full.as_ref());
        let kept = chunks.find_map(|chunk| {
            let kept = chunk.folded.get().and_then(|folded| folded.downcast_ref());
            new.extend(kept.is_none().then_some(chunk));
            kept
        });
        let mut sink: S = kept.unwrap_or(blank).clone();
        for chunk in new.into_iter().rev() {
            chunk.events.tail.iter().for_each(|&event| sink.record(event));
            chunk.folded.get_or_init(|| Box::new(sink.clone()));
        }
        self.tail.iter().for_each(|&event| sink.record(event));
        sink
    }

    /// A hash of all the events.
    pub fn key(&self) -> Key {
        self.key
    }

    /// A slower hash of them. Seeded bots draw on it, so it does not change between releases.
    pub fn fingerprint(&self) -> Key {
        let of = |log: &Self| {
            let earlier = log.full.as_ref().and_then(|chunk| chunk.fingerprint.get());
            Key::of(&(earlier, &log.tail))
        };
        let chunks = std::iter::successors(self.full.as_ref(), |it| it.events.full.as_ref());
        let new: Vec<_> = chunks.take_while(|chunk| chunk.fingerprint.get().is_none()).collect();
        for chunk in new.into_iter().rev() {
            chunk.fingerprint.get_or_init(|| of(&chunk.events));
        }
        of(self)
    }
}

impl Sink for EventLog {
    #[inline]
    fn record(&mut self, event: Event) {
        if self.tail.len() == CHUNK {
            let key = self.key;
            let events = std::mem::take(self);
            let chunk = Chunk { events, fingerprint: OnceLock::new(), folded: OnceLock::new() };
            *self = Self { full: Some(Arc::new(chunk)), tail: Vec::with_capacity(CHUNK), key };
        }
        self.tail.push(event);
        event.hash(&mut Packer { key: &mut self.key, word: 0 });
    }
}

/// Packs the small fields of an event into one word, so that hashing it takes two steps and not ten.
struct Packer<'a> {
    key: &'a mut Key,
    word: u64,
}

impl Hasher for Packer<'_> {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        self.word = bytes.iter().fold(self.word, |word, &byte| word << 8 | u64::from(byte));
    }

    /// An enum's variant.
    #[inline(always)]
    fn write_isize(&mut self, variant: isize) {
        self.write(&[variant as u8 + 1]);
    }

    #[inline(always)]
    fn write_u64(&mut self, cards: u64) {
        self.key.write_u64(cards);
    }

    fn finish(&self) -> u64 {
        self.word
    }
}

impl Drop for Packer<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.key.write_u64(self.word);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Seat;

    #[test]
    fn a_copy_keeps_its_events_while_the_original_grows_very_long() {
        let event = |nth: usize| Event::Out(Seat::at(nth % 7));
        let mut log = EventLog::default();
        (0..200).for_each(|nth| log.record(event(nth)));
        let copy = log.clone();
        assert!(copy.key() == log.key());
        (200..4_000_000).for_each(|nth| log.record(event(nth)));
        assert!(copy.key() != log.key() && copy.fingerprint() != log.fingerprint());
        drop(log);
        assert_eq!(copy.to_vec(), Vec::from_iter((0..200).map(event)));
        for _ in 0..2 {
            assert_eq!(copy.fold(&Vec::new()), copy.to_vec());
        }
        assert!(copy.latest_first().eq((0..200).rev().map(event)));
    }
}
