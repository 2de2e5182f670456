//! A* over the cells of the ground, within budgets, and in as many slices as the caller likes.

use std::cell::RefCell;
use std::ops::ControlFlow;

use super::Ground;
use super::cell_space::{Aim, CellSpace, fine_metric};
use super::nearest::as_near_as;
use super::rectangle::Rectangle;
use super::shortest_steps::Searched;
use super::tiles::{TILE_CELLS, Tiles};
use super::turns::{fewest_turns, is_plainly_straightest};
use crate::checkpoint::Checkpoint;
use crate::grid::Metric;
use crate::path::{Trail, squared_distance};
use crate::search::{Buckets, Entry, Node, Observer, Price, Search, Stop, with_scratch};
use crate::{Cell, Path};

/// Why the search returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Halt {
    Goal(Node),
    /// Every cell that can be reached has been closed.
    Exhausted,
    /// No goal is within the cost limit.
    TooDear,
    /// The slice of work is used up.
    Paused,
}

/// Whether a search heads for its goals, or closes every cell that is cheaper than they are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    Directed,
    ByCost,
}

pub(super) struct CellSearch {
    search: Search<Buckets>,
    tiles: Tiles,
    aim: Aim,
    metric: Metric,
    start: Cell,
    closed: Closed,
}

/// The cells that have been expanded, in order, and so with F rising.
#[derive(Default)]
struct Closed {
    nodes: Vec<Node>,
    last_f: u64,
    /// How many have an F below the last one's.
    below: usize,
}

impl Default for CellSearch {
    fn default() -> Self {
        let (search, tiles, aim, start, closed) = Default::default();
        let metric = Metric { straight: 1, diagonal: 2 };
        Self { search, tiles, aim, metric, start, closed }
    }
}

/// Calls a method with the price type that suits the ground.
macro_rules! priced {
    ($self:ident.$method:ident($ground:ident $(, $argument:expr)*)) => {
        if $ground.grid.is_uniform() {
            $self.$method::<u64>($ground $(, $argument)*)
        } else {
            $self.$method::<f64>($ground $(, $argument)*)
        }
    };
}

impl CellSearch {
    /// This thread's spare, or a new one.
    pub fn take() -> Box<Self> {
        with_scratch(Option::take).unwrap_or_default()
    }

    /// Leaves it for this thread's next search.
    pub fn give_back(self: Box<Self>) {
        with_scratch(|spare| *spare = Some(self));
    }

    pub fn lend<R>(work: impl FnOnce(&mut Self) -> R) -> R {
        with_scratch(|spare: &mut Option<Box<Self>>| work(spare.get_or_insert_default()))
    }

    /// Starts from an open cell, towards goals in reading order. Every later call must be given
    /// the same ground.
    pub fn begin(&mut self, ground: Ground, start: Cell, goals: &[Cell], order: Order) {
        let grid = ground.grid;
        self.tiles.begin(grid.layout());
        self.aim.set(goals);
        if order == Order::ByCost {
            self.aim.spread(grid.layout());
        }
        self.metric = fine_metric(grid);
        self.start = start;
        self.closed.nodes.clear();
        (self.closed.last_f, self.closed.below) = (0, 0);
        if grid.is_uniform() {
            self.search.begin_in_buckets(TILE_CELLS, self.metric);
        } else {
            self.search.begin_in_float_buckets(TILE_CELLS);
        }
        priced!(self.seed(ground));
    }

    fn seed<C: Price>(&mut self, ground: Ground) {
        let start = self.tiles.node(self.start);
        let space = CellSpace::<C>::new(ground, &mut self.tiles, &self.aim, self.metric);
        self.search.seed(&space, start, C::default(), &mut ());
    }

    /// Goes on until `max_work` cells have been expanded in all.
    pub fn run(&mut self, ground: Ground, max_cost: f64, max_work: u64) -> Halt {
        priced!(self.run_priced(ground, max_cost, max_work))
    }

    fn run_priced<C: Price>(&mut self, ground: Ground, max_cost: f64, max_work: u64) -> Halt {
        let space = CellSpace::<C>::new(ground, &mut self.tiles, &self.aim, self.metric);
        let max_f = C::within(&space.prices, max_cost).key();
        let (tiles, closed) = (&space.tiles, &mut self.closed);
        let checkpoint = Checkpoint::default();
        let mut limits =
            Limits { tiles, tiled: 0, max_f, closed, max_work, halt: None, checkpoint };
        while limits.halt.is_none() {
            // One expansion can reach into three new tiles.
            limits.tiled = tiles.borrow().node_count();
            self.search.nodes.grow(limits.tiled + 3 * TILE_CELLS);
            match self.search.run(&space, &mut limits) {
                Stop::Goal(goal) => limits.halt = Some(Halt::Goal(goal)),
                Stop::Exhausted => limits.halt = Some(Halt::Exhausted),
                Stop::Paused => {}
            }
        }
        limits.halt.expect("the loop has ended")
    }

    /// How many cells have been expanded.
    pub fn work(&self) -> u64 {
        self.closed.nodes.len() as u64
    }

    /// The closed cell that is nearest to any of `cells`, the cheapest among ties.
    pub fn nearest_closed(&self, cells: &[Cell]) -> Option<Node> {
        let bounds = cells.iter().copied().map(Rectangle::of_cell).reduce(Rectangle::joined)?;
        let (nodes, mut best) = (&self.search.nodes, None);
        for &node in &self.closed.nodes {
            let cell = self.tiles.cell(node);
            let (rows, cols) = bounds.gap(cell);
            if best.is_none_or(|(least, _, _)| rows * rows + cols * cols <= least) {
                let distance = cells.iter().map(|&other| squared_distance(cell, other)).min()?;
                let rank = (distance, nodes.g::<u64>(node), node);
                best = Some(best.map_or(rank, |best| rank.min(best)));
            }
        }
        best.map(|(_, _, node)| node)
    }

    /// The path to a closed cell.
    pub fn path(&self, ground: Ground, end: Node) -> Path {
        let mut trail = Trail::new(self.tiles.cell(end));
        self.search.nodes.lineage(end).for_each(|node| trail.line_to(self.tiles.cell(node)));
        trail.finish_reversed(ground.grid)
    }

    /// A path with the fewest turns to the closed cell `end`, or to any that is as cheap and as
    /// near to one of `goals`. The search cannot go on afterwards.
    pub fn straightest_path(&mut self, ground: Ground, end: Node, goals: &[Cell]) -> Path {
        let ends = as_near_as(ground, goals, self.tiles.cell(end));
        let path = self.path(ground, end);
        if is_plainly_straightest(&path, &ends) {
            return path;
        }
        priced!(self.straighten(ground, end, &ends))
    }

    fn straighten<C: Price>(&mut self, ground: Ground, end: Node, ends: &[Cell]) -> Path {
        let last = self.tiles.cell(end);
        let space = &CellSpace::<C>::new(ground, &mut self.tiles, &self.aim, self.metric);
        let goal = space
            .sole_goal
            .filter(|&goal| goal == last && (C::IS_EXACT || ground.grid.costs.least() > 0.0));
        let Closed { nodes: closed, below, .. } = &self.closed;
        let inner = if C::IS_EXACT && goal.is_some() { &closed[..*below] } else { closed };
        let (nodes, start) = (&self.search.nodes, self.start);
        fewest_turns(&Searched { space, nodes, start, total: nodes.g(end), inner, goal }, ends)
    }
}

/// Stops the loop at a budget, and also when its records must grow.
struct Limits<'a, 'b> {
    tiles: &'a RefCell<&'b mut Tiles>,
    tiled: usize,
    max_f: u64,
    closed: &'a mut Closed,
    max_work: u64,
    halt: Option<Halt>,
    /// The loop's own count starts afresh at each stop.
    checkpoint: Checkpoint,
}

impl Observer for Limits<'_, '_> {
    #[inline]
    fn may_take(&mut self, best: Entry) -> ControlFlow<()> {
        if best.f::<u64>() > self.max_f {
            self.halt = Some(Halt::TooDear);
        } else if self.closed.nodes.len() as u64 >= self.max_work {
            self.halt = Some(Halt::Paused);
        } else if self.tiles.borrow().node_count() == self.tiled {
            let Closed { nodes, last_f, below } = self.closed;
            *below = if best.f::<u64>() == *last_f { *below } else { nodes.len() };
            *last_f = best.f();
            nodes.push(best.node());
            self.checkpoint.tick();
            return ControlFlow::Continue(());
        }
        ControlFlow::Break(())
    }
}
