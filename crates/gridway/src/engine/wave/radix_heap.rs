//! The open cells that lie beyond the ring of buckets, in a radix heap (Ahuja and others, 1990).
//!
//! Floats from 0 upwards order as their bits do. An entry's bin is the highest bit in which its key
//! differs from the last least key, so lower bins hold lower keys, whatever their scale.

use crate::map::{Id, ones};

pub(super) struct RadixHeap {
    bins: [Vec<(Id, f64)>; 64],
    /// The bits of the least key in each bin that is used.
    least: [u64; 64],
    used: u64,
    last: u64,
}

impl Default for RadixHeap {
    fn default() -> Self {
        Self { bins: [const { Vec::new() }; 64], least: [u64::MAX; 64], used: 0, last: 0 }
    }
}

impl RadixHeap {
    /// Adds an entry, whose key is no less than the least of the last bin taken.
    #[inline(always)]
    pub fn push(&mut self, id: Id, key: f64) {
        let bin = (key.to_bits() ^ self.last | 1).ilog2() as usize;
        self.bins[bin].push((id, key));
        self.least[bin] = self.least[bin].min(key.to_bits());
        self.used |= 1 << bin;
    }

    #[inline(always)]
    pub fn least(&self) -> Option<f64> {
        ones(self.used).next().map(|bin| f64::from_bits(self.least[bin]))
    }

    /// Moves the lowest bin, which holds the least key, to the end of `entries`. Those of them that
    /// are pushed again go into lower bins.
    pub fn take_lowest(&mut self, entries: &mut Vec<(Id, f64)>) {
        if let Some(bin) = ones(self.used).next() {
            self.last = std::mem::replace(&mut self.least[bin], u64::MAX);
            self.used &= !(1 << bin);
            entries.append(&mut self.bins[bin]);
        }
    }

    /// Empties the heap into `take`.
    pub fn drain(&mut self, mut take: impl FnMut(Id)) {
        for bin in ones(self.used) {
            self.bins[bin].drain(..).for_each(|(id, _)| take(id));
            self.least[bin] = u64::MAX;
        }
        (self.used, self.last) = (0, 0);
    }
}
