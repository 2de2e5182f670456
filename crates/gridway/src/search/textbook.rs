//! The textbook A* over cells, with a choice of heuristic and open list, and an observer.

use std::ops::ControlFlow;

use super::cells::Cells;
use super::open_list::Scan;
use super::{Entry, Heap, Node, Nodes, Observer, Price, Queue, Search, Space, Stop, with_scratch};
use crate::grid::Id;
use crate::path::Trail;
use crate::wide::wide;
use crate::{Cell, Grid, Heuristic, OpenList, Outcome, Path, Result};

/// A* as it is taught: F = G + H, open and closed lists, and parent links.
///
/// [`Grid::find_path`] is far faster. This is for learning, and for comparing heuristics.
///
/// ```
/// use gridway::{AStar, EventKind, Grid, Heuristic};
/// use std::ops::ControlFlow;
///
/// let grid = Grid::from_fn(9, 9, |_| true)?;
/// let mut closed = 0;
/// let search = AStar { heuristic: Some(Heuristic::Octile), ..AStar::default() };
/// search.observe(&grid, (0, 0), (8, 8), |event| {
///     closed += usize::from(event.kind == EventKind::Closed);
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(closed, 9);
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AStar {
    /// `None` is [`Heuristic::for_rules`]. With one that can overestimate, the path says that it
    /// may not be shortest.
    pub heuristic: Option<Heuristic>,
    /// The heap, by default.
    pub open_list: OpenList,
}

/// What has just happened to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    /// It was seen for the first time, and joined the open list.
    Opened,
    /// It was open, and a cheaper way to it lowered its G and changed its parent.
    Improved,
    /// It had the least F, and moved from the open list to the closed list.
    Closed,
}

/// One change to the lists of the textbook search.
pub struct Event<'a> {
    /// What happened.
    pub kind: EventKind,
    /// The cell that it happened to.
    pub cell: Cell,
    /// The cell before it on the cheapest way so far; `None` for the start.
    pub parent: Option<Cell>,
    /// The cost of that way.
    pub g: f64,
    /// The estimate of the cost that is left.
    pub h: f64,
    /// G + H.
    pub f: f64,
    grid: &'a Grid,
    open_list: &'a [Entry],
}

impl Event<'_> {
    /// The open cells after this change, in the order of the list's array. In the heap, the
    /// children of place `i` are at `2i + 1` and `2i + 2`.
    pub fn open_list(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.open_list.iter().map(|entry| self.grid.layout().cell(entry.node()))
    }
}

impl AStar {
    /// Searches from `start` to `goal`.
    pub fn find_path(&self, grid: &Grid, start: Cell, goal: Cell) -> Result<Outcome> {
        self.dispatch(grid, start, goal, None::<fn(Event) -> ControlFlow<()>>)
    }

    /// Searches, and shows each change to `observer`. After it breaks, it sees no more, and the
    /// outcome is [`Outcome::OutOfBudget`] unless the goal has been closed.
    pub fn observe(
        &self,
        grid: &Grid,
        start: Cell,
        goal: Cell,
        observer: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<Outcome> {
        self.dispatch(grid, start, goal, Some(observer))
    }

    fn dispatch<F: FnMut(Event) -> ControlFlow<()>>(
        &self,
        grid: &Grid,
        start: Cell,
        goal: Cell,
        show: Option<F>,
    ) -> Result<Outcome> {
        let start = match grid.ends(start, goal)? {
            Ok((start, _)) => start,
            Err(blocked) => return Ok(blocked),
        };
        let heuristic = self.heuristic.unwrap_or(Heuristic::for_rules(&grid.rules));
        let search = match (grid.is_uniform(), self.open_list) {
            (true, OpenList::Heap) => search::<u64, Heap, F>,
            (true, OpenList::Scan) => search::<u64, Scan, F>,
            (false, OpenList::Heap) => search::<f64, Heap, F>,
            (false, OpenList::Scan) => search::<f64, Scan, F>,
        };
        let shortest = !heuristic.can_overestimate(&grid.rules);
        Ok(match search(grid, start, goal, heuristic, show) {
            Outcome::Found(path) => Outcome::Found(Path { shortest, ..path }),
            other => other,
        })
    }
}

fn search<C: Price, Q: Queue, F: FnMut(Event) -> ControlFlow<()>>(
    grid: &Grid,
    start: Id,
    goal: Cell,
    heuristic: Heuristic,
    show: Option<F>,
) -> Outcome {
    let cells = &Cells::<C>::new(grid, goal, heuristic);
    match show {
        None => run::<C, Q>(cells, start, &mut ()),
        Some(show) => {
            run::<C, Q>(cells, start, &mut Watcher { cells, show, flow: ControlFlow::Continue(()) })
        }
    }
}

fn run<C: Price, Q: Queue>(cells: &Cells<C>, start: Id, observer: &mut impl Observer) -> Outcome {
    let layout = cells.grid.layout();
    with_scratch(|search: &mut Search<Q>| {
        search.begin(layout.id_count());
        search.seed(cells, start, C::default(), observer);
        match wide(
            #[inline(always)]
            || search.run(cells, observer),
        ) {
            Stop::Goal(goal) => {
                let mut trail = Trail::new(layout.cell(goal));
                search.nodes.lineage(goal).for_each(|id| trail.line_to(layout.cell(id)));
                Outcome::Found(trail.finish_reversed(cells.grid))
            }
            Stop::Exhausted => Outcome::Unreachable,
            Stop::Paused => Outcome::OutOfBudget,
        }
    })
}

/// Shows the loop's steps as events.
struct Watcher<'a, C, F> {
    cells: &'a Cells<'a, C>,
    show: F,
    flow: ControlFlow<()>,
}

impl<C: Price, F: FnMut(Event) -> ControlFlow<()>> Observer for Watcher<'_, C, F> {
    const SEES_LIST: bool = true;

    fn may_take(&mut self, _: Entry) -> ControlFlow<()> {
        self.flow
    }

    fn saw(&mut self, kind: EventKind, node: Node, nodes: &Nodes, open_list: &[Entry]) {
        if self.flow.is_break() {
            return;
        }
        let (cells, grid) = (self.cells, self.cells.grid);
        let (g, h) = (nodes.g::<C>(node), cells.estimate(node));
        let [g, h, f] = [g, h, g + h].map(|cost| cost.shown(&cells.prices));
        let cell = grid.layout().cell(node);
        let parent = nodes.lineage(node).nth(1).map(|parent| grid.layout().cell(parent));
        self.flow = (self.show)(Event { kind, cell, parent, g, h, f, grid, open_list });
    }
}
