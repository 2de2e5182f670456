//! An open list that sorts only roughly: a ring of buckets of one width, and a heap for the keys
//! beyond it.
//!
//! A key's bucket never falls as the key rises. So every entry has a key above all keys that
//! belong to buckets already passed, which is all that the search needs to know when to stop.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::grid::Id;

const RING: usize = 512;

pub(super) struct Buckets {
    ring: Box<[Vec<Id>; RING]>,
    /// 1 for each bucket that may hold something.
    used: [u8; RING],
    /// Entries beyond the ring, by the bits of their keys.
    far: BinaryHeap<Reverse<(u64, Id)>>,
    /// The key at the middle of bucket 0.
    origin: f64,
    buckets_per_unit: f64,
    /// The number of the bucket being emptied.
    current: usize,
}

impl Default for Buckets {
    fn default() -> Self {
        let ring = Box::new([const { Vec::new() }; RING]);
        Self {
            ring,
            used: [0; RING],
            far: BinaryHeap::new(),
            origin: 0.0,
            buckets_per_unit: 1.0,
            current: 0,
        }
    }
}

impl Buckets {
    /// Empties the list into `take`.
    pub fn drain(&mut self, mut take: impl FnMut(&[Id])) {
        while let Some(skipped) = self.next_used() {
            self.current += skipped;
            take(self.current());
            self.current().clear();
            self.used[self.current % RING] = 0;
        }
        self.far.drain().for_each(|Reverse((_, id))| take(&[id]));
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
        let end = self.place(bound).min(first + (RING - 1) as f64);
        for (id, key) in entries {
            let place = (key - origin) * buckets_per_unit;
            if place < end {
                let slot =
                    (if place > first { place } else { first } + SHIFT).to_bits() as usize % RING;
                self.ring[slot].push(id);
                self.used[slot] = 1;
            } else if key < bound {
                self.far.push(Reverse((key.max(0.0).to_bits(), id)));
            }
        }
    }

    /// The bucket being emptied.
    #[inline(always)]
    pub fn current(&mut self) -> &mut Vec<Id> {
        &mut self.ring[self.current % RING]
    }

    /// Whether the current bucket may hold keys from `key` upwards.
    #[inline(always)]
    pub fn has_reached(&self, key: f64) -> bool {
        self.place(key) <= self.current as i64 as f64 + 0.5
    }

    /// Whether every key left is above `key`.
    #[inline(always)]
    pub fn has_passed(&self, key: f64) -> bool {
        self.place(key) < self.current as i64 as f64 - 0.5
    }

    /// Moves from an empty bucket to the next that is not, if there is one.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        self.used[self.current % RING] = 0;
        let next = self.next_used().map(|skipped| self.current + skipped);
        let Some(&Reverse((bits, _))) = self.far.peek() else {
            self.current = next.unwrap_or(self.current);
            return next.is_some();
        };
        match next {
            Some(next) => {
                let nearest = self.place(f64::from_bits(bits)).round_ties_even() as usize;
                self.current = next.min(nearest.max(self.current));
            }
            None => (self.origin, self.current) = (f64::from_bits(bits), 0),
        }
        while let Some(&Reverse((bits, id))) = self.far.peek()
            && self.has_reached(f64::from_bits(bits))
        {
            self.far.pop();
            self.current().push(id);
            self.used[self.current % RING] = 1;
        }
        true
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
