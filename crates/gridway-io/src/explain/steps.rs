//! The observer's events, grouped into steps. A step closes one cell, then opens or improves its
//! neighbours.

use std::io;
use std::ops::ControlFlow;

use gridway::{Cell, Event, EventKind, Outcome};

use super::Explanation;

/// A cell's numbers and parent, as one event left them.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub kind: EventKind,
    pub cell: Cell,
    pub parent: Option<Cell>,
    pub f: f64,
    pub g: f64,
    pub h: f64,
}

#[derive(Default)]
pub(super) struct Step {
    /// How many cells have been closed. Step 0 only opens the start.
    pub number: usize,
    pub closed: Option<Change>,
    pub changes: Vec<Change>,
    /// The length of the open list after the step.
    pub open_count: usize,
    /// The front of the open list's array after the step.
    pub front: Vec<Cell>,
}

impl Explanation<'_> {
    /// Runs the search, and shows each step with up to `front` places of the open list. Returns the
    /// outcome and the number of steps. The first error stops it.
    pub(super) fn each_step(
        &self,
        front: usize,
        mut show: impl FnMut(&Step) -> io::Result<()>,
    ) -> io::Result<(Outcome, usize)> {
        let (mut step, mut shown) = (Step::default(), Ok(()));
        let outcome = self.search.observe(self.grid, self.start, self.goal, |event| {
            let Event { kind, cell, parent, f, g, h, .. } = event;
            let change = Change { kind, cell, parent, f, g, h };
            if kind == EventKind::Closed {
                shown = show(&step);
                step.number += 1;
                step.closed = Some(change);
                step.changes.clear();
            } else {
                step.changes.push(change);
            }
            step.open_count = event.open_list().len();
            step.front.clear();
            step.front.extend(event.open_list().take(front));
            if shown.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        shown?;
        show(&step)?;
        Ok((outcome.expect("the ends were checked when this was made"), step.number))
    }
}
