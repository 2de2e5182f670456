//! Connected regions, which answer an unreachable goal without a search.
//!
//! Each run of open cells in a row has one label, so the cost follows the runs and not the cells.
//! An opened cell joins labels. A new wall cannot take them apart locally, so after one that may
//! have split a region, different labels still prove that there is no path, but equal ones prove
//! nothing until the map is labelled again.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::steps::Around;
use super::{Id, Mask, Movement, Ranked, ones};

#[derive(Clone)]
pub(crate) struct Regions {
    run_starts: Ranked,
    /// A union-find forest over the runs, and then the opened cells. A parent has a lower number.
    parents: Vec<u32>,
    opened: FxHashMap<Id, u32>,
    may_be_split: bool,
    relabelled: OnceLock<Box<Regions>>,
}

impl Regions {
    pub fn new(mask: &Mask, movement: Movement) -> Self {
        let mut carry = 0;
        let run_starts = Ranked::new(mask.open.words().map(|word| {
            let starts = word & !(word << 1 | carry);
            carry = word >> 63;
            starts
        }));
        let mut regions = Self {
            parents: (0..run_starts.len() as u32).collect(),
            run_starts,
            opened: FxHashMap::default(),
            may_be_split: false,
            relabelled: OnceLock::new(),
        };
        let (layout, stride) = (mask.layout, mask.layout.stride());
        let last = layout.id((layout.rows() - 1, layout.cols() - 1));
        for before in (layout.id((0, 0)) - 1..last).step_by(48) {
            let (here, above) = (mask.open.window(before), mask.open.window(before - stride));
            let mut link = |cells: u64, up: u32| {
                for id in ones(cells >> 1 & ((1 << 48) - 1)).map(|bit| before + 1 + bit as u32) {
                    regions.join(regions.run(id), regions.run(id - up));
                }
            };
            // Two runs need joining only where they begin to overlap.
            link(here & above & !((here & above) << 1), stride);
            // Under the other rules, a legal diagonal has an open side cell that joins its ends.
            if movement == Movement::Squeeze {
                link(here & !above & (above & !here) << 1, stride + 1);
                link(here & !above & (above & !here) >> 1, stride - 1);
            }
        }
        for run in 0..regions.parents.len() {
            regions.parents[run] = regions.parents[regions.parents[run] as usize];
        }
        regions
    }

    #[inline]
    fn run(&self, id: Id) -> u32 {
        self.run_starts.rank(id + 1) - 1
    }

    #[inline]
    fn member(&self, id: Id) -> u32 {
        self.opened.get(&id).copied().unwrap_or_else(|| self.run(id))
    }

    /// The label of an open cell. Cells that a path joins have the same one.
    #[inline]
    pub fn label(&self, id: Id) -> u32 {
        let mut member = self.member(id);
        while self.parents[member as usize] != member {
            member = self.parents[member as usize];
        }
        member
    }

    /// Rem's union, which shortens both chains as it climbs them.
    #[inline]
    fn join(&mut self, mut one: u32, mut other: u32) {
        while self.parents[one as usize] != self.parents[other as usize] {
            if self.parents[one as usize] < self.parents[other as usize] {
                (one, other) = (other, one);
            }
            let parent = self.parents[other as usize];
            let next = std::mem::replace(&mut self.parents[one as usize], parent);
            if next == one {
                return;
            }
            one = next;
        }
    }

    /// Whether the labels prove that no path joins two open cells.
    #[inline]
    pub fn separate(&self, one: Id, other: Id) -> bool {
        let best = self.relabelled.get().map_or(self, |exact| exact);
        best.label(one) != best.label(other)
    }

    /// Labels that are equal only where a path exists. After a possible split this takes linear
    /// time, once.
    pub fn exact(&self, mask: &Mask, movement: Movement) -> &Self {
        if !self.may_be_split {
            return self;
        }
        self.relabelled.get_or_init(|| Box::new(Self::new(mask, movement)))
    }

    /// Follows a cell that has just been opened or walled in `mask`.
    pub fn repair(&mut self, mask: &Mask, movement: Movement, id: Id) {
        if let Some(exact) = self.relabelled.take() {
            *self = *exact;
        }
        let around = mask.around(id);
        if !mask.open.get(id) {
            self.opened.remove(&id);
            self.may_be_split |= may_split(around, movement);
            return;
        }
        let offsets = mask.layout.offsets();
        let mut neighbours = ones(movement.legal(around)).map(|to| id.wrapping_add(offsets[to]));
        let member = neighbours.next().map_or(self.parents.len() as u32, |first| self.label(first));
        if member as usize == self.parents.len() {
            self.parents.push(member);
        }
        self.opened.insert(id, member);
        for neighbour in neighbours {
            self.join(member, self.member(neighbour));
        }
    }

    pub fn memory_bytes(&self) -> usize {
        let relabelled = self.relabelled.get().map_or(0, |exact| exact.memory_bytes());
        self.run_starts.memory_bytes() + 4 * self.parents.len() + 9 * self.opened.len() + relabelled
    }
}

/// Whether the neighbours of a new wall fail to reach each other round it.
fn may_split(around: Around, movement: Movement) -> bool {
    let open = |direction: usize| around.0 & Around::bit(direction) != 0;
    let squeeze = movement == Movement::Squeeze;
    // Count the pieces of the ring by their clockwise ends.
    let ends = (0..8).step_by(2).map(|side| {
        let continues = open(side + 2) && (squeeze || open(side + 1));
        let lone_diagonal = squeeze && open(side + 1) && !open(side) && !open(side + 2);
        u32::from(open(side) && !continues) + u32::from(lone_diagonal)
    });
    ends.sum::<u32>() > 1
}
