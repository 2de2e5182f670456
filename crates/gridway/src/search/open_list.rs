//! The open list: a binary min-heap with decrease-key, or the linear scan that it replaces.

use super::{Cost, Node, Nodes};
use crate::names::names;

/// How the textbook search finds the open cell with the least F. Both give the same path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum OpenList {
    /// A binary min-heap, in logarithmic time.
    #[default]
    Heap,
    /// A look at every open cell, in linear time.
    Scan,
}
names!(OpenList, "open list", Heap = "heap", Scan = "scan");

/// An open node, ordered by F, then by H so that ties run towards the goal, then by its number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry(u128);

impl Entry {
    #[inline]
    pub(super) fn new<C: Cost>(node: Node, g: C, h: C) -> Self {
        let tie = (h.to_f64() as f32).to_bits();
        Self(u128::from((g + h).key()) << 64 | u128::from(tie) << 32 | u128::from(node))
    }

    #[inline]
    pub fn node(self) -> Node {
        self.0 as Node
    }

    #[inline]
    pub fn f<C: Cost>(self) -> C {
        C::from_key((self.0 >> 64) as u64)
    }
}

/// An open list. It keeps each node's slot in `nodes`, so that a key can be lowered in place.
pub(crate) trait Queue: Default + 'static {
    fn clear(&mut self);

    /// Adds an entry, or lowers the one at `slot`.
    fn put(&mut self, entry: Entry, slot: Option<usize>, nodes: &mut Nodes);

    fn best(&mut self, nodes: &mut Nodes) -> Option<Entry>;

    /// Removes the entry that `best` has just returned.
    fn remove_best(&mut self, nodes: &mut Nodes);

    fn entries(&self) -> &[Entry];
}

/// No entry is less than its parent, which is at `(slot - 1) / 2`.
#[derive(Default)]
pub(crate) struct Heap(Vec<Entry>);

impl Heap {
    #[inline]
    fn sift_up(&mut self, entry: Entry, mut slot: usize, nodes: &mut Nodes) {
        while slot > 0 && entry < self.0[(slot - 1) / 2] {
            let parent = (slot - 1) / 2;
            place(self.0[parent], &mut self.0, slot, nodes);
            slot = parent;
        }
        place(entry, &mut self.0, slot, nodes);
    }
}

impl Queue for Heap {
    fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    fn put(&mut self, entry: Entry, slot: Option<usize>, nodes: &mut Nodes) {
        let slot = slot.unwrap_or_else(|| append(entry, &mut self.0, nodes));
        self.sift_up(entry, slot, nodes);
    }

    #[inline]
    fn best(&mut self, _: &mut Nodes) -> Option<Entry> {
        self.0.first().copied()
    }

    #[inline]
    fn remove_best(&mut self, nodes: &mut Nodes) {
        // The last entry nearly always belongs at the bottom. So the hole sinks all the way, which
        // needs no unpredictable branch, and the entry then rises from there.
        let last = self.0.len() - 1;
        let mut slot = 0;
        while 2 * slot + 1 < last {
            let left = 2 * slot + 1;
            let child = left + usize::from(self.0[left + 1] < self.0[left]);
            if child == last {
                break;
            }
            place(self.0[child], &mut self.0, slot, nodes);
            slot = child;
        }
        self.sift_up(self.0[last], slot, nodes);
        self.0.truncate(last);
    }

    fn entries(&self) -> &[Entry] {
        &self.0
    }
}

/// The entries in no order, and the slot of the last best one.
#[derive(Default)]
pub(super) struct Scan(Vec<Entry>, usize);

impl Queue for Scan {
    fn clear(&mut self) {
        self.0.clear();
    }

    fn put(&mut self, entry: Entry, slot: Option<usize>, nodes: &mut Nodes) {
        let slot = slot.unwrap_or_else(|| append(entry, &mut self.0, nodes));
        place(entry, &mut self.0, slot, nodes);
    }

    fn best(&mut self, _: &mut Nodes) -> Option<Entry> {
        let (slot, &best) = self.0.iter().enumerate().min_by_key(|&(_, &entry)| entry)?;
        self.1 = slot;
        Some(best)
    }

    fn remove_best(&mut self, nodes: &mut Nodes) {
        self.0.swap_remove(self.1);
        if let Some(moved) = self.0.get(self.1) {
            nodes.set_slot(moved.node(), self.1);
        }
    }

    fn entries(&self) -> &[Entry] {
        &self.0
    }
}

#[inline]
fn append(entry: Entry, list: &mut Vec<Entry>, nodes: &mut Nodes) -> usize {
    list.push(entry);
    nodes.list_grew(list.len());
    list.len() - 1
}

#[inline]
fn place(entry: Entry, list: &mut [Entry], slot: usize, nodes: &mut Nodes) {
    list[slot] = entry;
    nodes.set_slot(entry.node(), slot);
}
