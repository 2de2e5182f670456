//! An open list that sorts only roughly: a ring of buckets of one width, and a heap for the keys
//! beyond it.
//!
//! A key's bucket never falls as the key rises. So every entry has a key above all keys that
//! belong to buckets already passed, which is all that the search needs to know when to stop.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::map::Id;
use crate::search::totals::ordered_bits;
use crate::support::memory::reserved;
use crate::support::{Fallible, Halt};

const RING: usize = 512;
/// Into how many runs of ids a bucket is sorted, if it has at least as many entries.
const BINS: usize = 2048;
/// An emptied bucket with room for more entries than this gives its memory back. Otherwise the ring
/// would end up with room for every cell of a volume.
const MOST_KEPT_ROOM: usize = 1 << 12;

pub(super) struct Ring {
    ring: Box<[Vec<Id>; RING]>,
    /// 1 for each bucket that may hold something.
    used: [u8; RING],
    /// The entries beyond the ring: each key as bits that order, its cell, and the key's own bits.
    far: BinaryHeap<Reverse<(u64, Id, u64)>>,
    /// Whether an entry has been lost, because the system refused memory for it.
    has_lost_entry: bool,
    /// The current bucket, while it is being sorted.
    unsorted: Vec<Id>,
    /// The key at the middle of bucket 0.
    origin: f64,
    buckets_per_unit: f64,
    /// The number of the bucket being emptied.
    current: usize,
}

impl Default for Ring {
    fn default() -> Self {
        let ring = Box::new([const { Vec::new() }; RING]);
        Self {
            ring,
            used: [0; RING],
            far: BinaryHeap::new(),
            has_lost_entry: false,
            unsorted: Vec::new(),
            origin: 0.0,
            buckets_per_unit: 1.0,
            current: 0,
        }
    }
}

impl Ring {
    /// Empties the list into `take`.
    pub fn drain(&mut self, mut take: impl FnMut(&[Id])) {
        while let Some(skipped) = self.next_used() {
            self.current += skipped;
            take(self.current());
            self.current().clear();
            self.used[self.current % RING] = 0;
        }
        self.far.drain().for_each(|Reverse((_, id, _))| take(&[id]));
        self.has_lost_entry = false;
    }

    /// Empties the list, and returns its cells.
    #[cold]
    pub fn take_all(&mut self) -> Fallible<Vec<Id>> {
        self.check_memory()?;
        let mut all = reserved(self.ring.iter().map(Vec::len).sum::<usize>() + self.far.len())?;
        self.drain(|ids| all.extend(ids));
        Ok(all)
    }

    /// Fails if an entry has been lost. Until this is asked, the search may go on without it.
    pub fn check_memory(&self) -> Fallible<()> {
        if self.has_lost_entry { Err(Halt::OutOfMemory) } else { Ok(()) }
    }

    /// Gives an empty list its least key and its width.
    pub fn begin(&mut self, origin: f64, width: f64) {
        (self.origin, self.buckets_per_unit, self.current) = (origin, 1.0 / width, 0);
    }

    /// A key's bucket, before it is rounded to the nearest.
    #[inline(always)]
    fn place(&self, key: f64) -> f64 {
        (key - self.origin) * self.buckets_per_unit
    }

    /// Adds each entry whose key is below `bound`. One that belongs to a bucket already passed
    /// goes into the current bucket.
    #[inline(always)]
    pub fn extend(&mut self, entries: impl Iterator<Item = (Id, f64)>, bound: f64) {
        // Adding this leaves the nearest whole number in the lowest bits.
        const SHIFT: f64 = 1.0 / f64::EPSILON;
        let (origin, buckets_per_unit) = (self.origin, self.buckets_per_unit);
        let first = self.current as i64 as f64;
        let end = first + (RING - 1) as f64;
        for (id, key) in entries {
            let place = (key - origin) * buckets_per_unit;
            if key < bound && place < end {
                let slot =
                    (if place > first { place } else { first } + SHIFT).to_bits() as usize % RING;
                let bucket = &mut self.ring[slot];
                if bucket.len() < bucket.capacity() || bucket.try_reserve(1).is_ok() {
                    bucket.push(id);
                    self.used[slot] = 1;
                } else {
                    self.has_lost_entry = true;
                }
            } else if key < bound {
                self.push_far(id, key);
            }
        }
    }

    #[inline(never)]
    fn push_far(&mut self, id: Id, key: f64) {
        match self.far.try_reserve(1) {
            Ok(()) => self.far.push(Reverse((ordered_bits(key), id, key.to_bits()))),
            Err(_) => self.has_lost_entry = true,
        }
    }

    /// The cell and the key of the least entry beyond the ring.
    #[inline(always)]
    fn least_far(&self) -> Option<(Id, f64)> {
        self.far.peek().map(|&Reverse((_, id, key))| (id, f64::from_bits(key)))
    }

    /// The bucket being emptied.
    #[inline(always)]
    pub fn current(&mut self) -> &mut Vec<Id> {
        &mut self.ring[self.current % RING]
    }

    /// Sorts a large current bucket roughly by id. Cells that share cache lines are then expanded
    /// together, which makes a field of 256³ with 26 moves 1.5 times as fast.
    #[inline(always)]
    pub fn sort_current(&mut self, id_count: usize) {
        if self.current().len() >= BINS {
            self.sort_into_bins(id_count);
        }
    }

    #[inline(never)]
    fn sort_into_bins(&mut self, id_count: usize) {
        let bucket = &mut self.ring[self.current % RING];
        let shift = (id_count / BINS + 1).next_power_of_two().ilog2();
        let (bin, mut ends) = (|id: Id| (id >> shift) as usize % BINS, [0; BINS]);
        self.unsorted.clear();
        if self.unsorted.try_reserve(bucket.len()).is_ok() {
            self.unsorted.extend(&*bucket);
            bucket.iter().for_each(|&id| ends[bin(id)] += 1);
            (1..BINS).for_each(|bin| ends[bin] += ends[bin - 1]);
            for &id in self.unsorted.iter().rev() {
                ends[bin(id)] -= 1u32;
                bucket[ends[bin(id)] as usize] = id;
            }
        }
    }

    /// Whether the current bucket may hold keys from `key` upwards.
    #[inline(always)]
    pub fn has_reached(&self, key: f64) -> bool {
        self.place(key) <= self.current as i64 as f64 + 0.5
    }

    /// About the least key left.
    pub fn least_key(&self) -> f64 {
        self.origin + self.current as f64 / self.buckets_per_unit
    }

    /// Whether every key left is above `key`.
    #[inline(always)]
    pub fn has_passed(&self, key: f64) -> bool {
        self.place(key) < self.current as i64 as f64 - 0.5
    }

    /// Moves from an empty bucket to the next that is not, if there is one.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        if self.current().capacity() > MOST_KEPT_ROOM {
            *self.current() = Vec::new();
        }
        self.used[self.current % RING] = 0;
        let next = self.next_used().map(|skipped| self.current + skipped);
        let Some((_, least)) = self.least_far() else {
            self.current = next.unwrap_or(self.current);
            return next.is_some();
        };
        match next {
            Some(next) if self.place(least) > next as f64 + 0.5 => self.current = next,
            _ => self.advance_to_far(least, next),
        }
        true
    }

    /// Moves to the bucket of the least far key, or to `next` if that is the same, and fills it.
    #[inline(never)]
    fn advance_to_far(&mut self, least: f64, next: Option<usize>) {
        match next {
            Some(next) => {
                self.current =
                    next.min(self.place(least).round_ties_even() as usize).max(self.current)
            }
            None => (self.origin, self.current) = (least, 0),
        }
        while let Some(entry) = self.least_far().filter(|&(_, key)| self.has_reached(key)) {
            self.far.pop();
            self.extend([entry].into_iter(), f64::INFINITY);
        }
    }

    /// How many buckets lie before the first that is used.
    #[inline(always)]
    fn next_used(&self) -> Option<usize> {
        let (words, slot) = (self.used.as_chunks::<8>().0, self.current % RING);
        let word = |index: usize| u64::from_le_bytes(words[index % (RING / 8)]);
        let (mut index, mut flags) = (slot / 8, word(slot / 8) & u64::MAX << (slot % 8 * 8));
        while flags == 0 {
            index += 1;
            if index > (slot + RING) / 8 {
                return None;
            }
            flags = word(index);
        }
        Some(8 * index + flags.trailing_zeros() as usize / 8 - slot)
    }
}
