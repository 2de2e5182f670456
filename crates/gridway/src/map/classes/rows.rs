//! Reads the classes of a grid one row at a time.

use super::{ClassCosts, Classes, NO_CLASS, Slot};
use crate::map::{CostRows, CostValue, Layout, Map, Shape};
use crate::{Error, Result};

/// Up to here, an `f64` holds every whole number, and no larger one rounds to it.
const GREATEST_CLASS: f64 = ((1u64 << f64::MANTISSA_DIGITS) - 1) as f64;

/// The classes of a grid that is still being read, from the top row down.
///
/// A class is stored in one, two or four bytes a cell, by the number of classes in use.
///
/// ```
/// use gridway::{ClassRows, Shape};
///
/// let mut rows = ClassRows::new(Shape::flat(2, 3), &"W=inf,.=1".parse()?)?;
/// rows.push(b".W.")?;
/// rows.push(b"...")?;
/// assert_eq!(rows.finish()?.path_cost((0, 0), (0, 2))?, Some(4.0));
/// # Ok::<(), gridway::Error>(())
/// ```
pub struct ClassRows {
    layout: Layout,
    classes: Classes,
    costs: CostRows,
    next_row: usize,
}

impl ClassRows {
    /// For a grid of this shape, whose own costs are these.
    pub fn new(shape: Shape, costs: &ClassCosts) -> Result<Self> {
        let layout = Layout::new(shape)?;
        let classes = Classes::new(layout, costs.clone())?;
        let costs = CostRows::with_shape(shape, Some(f64::INFINITY))?;
        Ok(Self { layout, classes, costs, next_row: 0 })
    }

    /// Adds the next row of whole numbers. NaN means no data, and is a wall for every profile.
    /// After an error, the row is not added.
    pub fn push<T: CostValue>(&mut self, row: &[T]) -> Result<()> {
        let (mut slots, mut costs) = (Vec::with_capacity(row.len()), Vec::with_capacity(row.len()));
        // Neighbours mostly have the same class.
        for run in row.chunk_by(|one, next| one == next) {
            let slot = self.slot(run[0].to_double())?;
            slots.resize(slots.len() + run.len(), slot);
            costs.resize(slots.len(), self.classes.own_cost(slot));
        }
        self.costs.push(&costs)?;
        let first = self.layout.id((self.layout.shape().sheet_row(self.next_row), 0));
        (first..).zip(slots).for_each(|(id, slot)| self.classes.set(id, slot));
        self.next_row += 1;
        Ok(())
    }

    fn slot(&mut self, class: f64) -> Result<Slot> {
        if class.is_nan() {
            return Ok(NO_CLASS);
        }
        let is_whole = class == class as i64 as f64 && class.abs() <= GREATEST_CLASS;
        Error::require(is_whole, "class", class, "a whole number between -2^53 and 2^53")?;
        self.classes.slot_for(class as i64)
    }

    /// The map, once every row has been added.
    pub(crate) fn into_map(self) -> Result<Map> {
        Ok(Map { classes: Some(self.classes.into()), ..self.costs.into_map()? })
    }
}

impl std::fmt::Debug for ClassRows {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "ClassRows({} rows of {})", self.next_row, self.layout.shape())
    }
}
