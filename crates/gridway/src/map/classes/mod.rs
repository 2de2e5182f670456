//! Classes: a whole number for each cell, which each kind of unit prices in its own way.
//!
//! A cell may have no class. Its cost on the map, or its wall, then holds for every *profile*,
//! which is what one kind of unit pays for each class.

mod costs;
mod rows;

use rustc_hash::FxHashMap;

pub use costs::ClassCosts;
pub use rows::ClassRows;

use super::{CostRows, Id, Layout, Map};
use crate::support::Fallible;
use crate::support::memory::zeroed;
use crate::{Error, Result};

/// A class's place in the palette, from 1.
pub(crate) type Slot = u32;

pub(crate) const NO_CLASS: Slot = 0;

#[derive(Clone)]
pub(crate) struct Classes {
    /// What the map itself pays.
    pub costs: ClassCosts,
    /// Each class that has been used, with that cost.
    palette: Vec<(i64, f64)>,
    slot_by_class: FxHashMap<i64, Slot>,
    slots: Slots,
}

/// The slot at each id, in the narrowest type that has room for the palette.
#[derive(Clone)]
enum Slots {
    Bytes(Vec<u8>),
    Pairs(Vec<u16>),
    Words(Vec<u32>),
}

impl Classes {
    /// No cell has a class yet.
    pub fn new(layout: Layout, costs: ClassCosts) -> Fallible<Self> {
        let slots = Slots::Bytes(zeroed(layout.id_count())?);
        Ok(Self { costs, palette: Vec::new(), slot_by_class: FxHashMap::default(), slots })
    }

    /// The slot of a class, which is added to the palette if it is new and has a cost.
    pub fn slot_for(&mut self, class: i64) -> Result<Slot> {
        fn widened<T: Copy, Wide: From<T> + bytemuck::Zeroable>(slots: &[T]) -> Result<Vec<Wide>> {
            let mut wide = zeroed(slots.len())?;
            wide.iter_mut().zip(slots).for_each(|(wide, &slot)| *wide = Wide::from(slot));
            Ok(wide)
        }
        if let Some(&slot) = self.slot_by_class.get(&class) {
            return Ok(slot);
        }
        let (cost, slot) = (self.costs.cost(class)?, self.palette.len() as Slot + 1);
        match &self.slots {
            Slots::Bytes(it) if slot > u8::MAX.into() => self.slots = Slots::Pairs(widened(it)?),
            Slots::Pairs(it) if slot > u16::MAX.into() => self.slots = Slots::Words(widened(it)?),
            _ => {}
        }
        self.palette.push((class, cost));
        self.slot_by_class.insert(class, slot);
        Ok(slot)
    }

    /// The classes that have been used, in the order of their slots.
    pub fn palette(&self) -> impl Iterator<Item = i64> {
        self.palette.iter().map(|&(class, _)| class)
    }

    #[inline]
    pub fn slot(&self, id: Id) -> Slot {
        match &self.slots {
            Slots::Bytes(slots) => slots[id as usize].into(),
            Slots::Pairs(slots) => slots[id as usize].into(),
            Slots::Words(slots) => slots[id as usize],
        }
    }

    #[inline]
    pub fn set(&mut self, id: Id, slot: Slot) {
        match &mut self.slots {
            Slots::Bytes(slots) => slots[id as usize] = slot as u8,
            Slots::Pairs(slots) => slots[id as usize] = slot as u16,
            Slots::Words(slots) => slots[id as usize] = slot,
        }
    }

    #[inline]
    pub fn class(&self, id: Id) -> Option<i64> {
        Some(self.palette[self.slot(id).checked_sub(1)? as usize].0)
    }

    /// What the map itself pays for a slot's class. No class is a wall.
    #[inline]
    fn own_cost(&self, slot: Slot) -> f64 {
        slot.checked_sub(1).map_or(f64::INFINITY, |place| self.palette[place as usize].1)
    }

    pub fn memory_bytes(&self) -> usize {
        let slots = match &self.slots {
            Slots::Bytes(slots) => size_of_val(&slots[..]),
            Slots::Pairs(slots) => size_of_val(&slots[..]),
            Slots::Words(slots) => size_of_val(&slots[..]),
        };
        slots + 2 * size_of_val(&self.palette[..])
    }
}

impl Map {
    /// Its classes, for a feature that needs them.
    pub fn classes_for(&self, feature: &'static str) -> Result<&Classes> {
        let conflict = Error::Conflict { one: feature, other: "a grid without classes" };
        self.classes.as_deref().ok_or(conflict)
    }

    /// What a profile pays for a cell.
    #[inline]
    pub fn cost_for(&self, profile: &ClassCosts, id: Id) -> Result<f64> {
        match self.classes.as_ref().and_then(|classes| classes.class(id)) {
            Some(class) if self.can_be_open(id) => profile.cost(class),
            _ => Ok(self.cost_at(id)),
        }
    }

    /// The same map at a profile's costs.
    pub fn for_profile(&self, profile: &ClassCosts) -> Result<Self> {
        let (classes, layout) = (self.classes_for("a profile")?, self.layout());
        let by_slot: Vec<Option<f64>> =
            [None].into_iter().chain(classes.palette().map(|it| profile.cost(it).ok())).collect();
        let mut rows = CostRows::with_shape(self.shape(), Some(f64::INFINITY))?;
        let mut costs = vec![0.0; layout.cols()];
        for row in self.shape().sheet_rows() {
            for (cost, id) in costs.iter_mut().zip(layout.id((row, 0))..) {
                *cost = match by_slot[classes.slot(id) as usize] {
                    Some(cost) if self.can_be_open(id) => cost,
                    _ => self.cost_for(profile, id)?,
                };
            }
            rows.push(&costs)?;
        }
        let Self { mask, costs, .. } = rows.into_map()?;
        Ok(self.with_cells(mask, costs))
    }
}
