//! A* over the cells of the ground, within budgets, and in as many slices as the caller likes.

use std::cell::RefCell;
use std::ops::ControlFlow;

use super::ruler::Ruler;
use super::turns::{Searched, fewest_turns, fewest_turns_anywhere, is_plainly_straightest};
use crate::map::{Ground, Layout, Map, Metric, Moves, Passages, within_limit};
use crate::path::{Path, trace};
use crate::search::{
    BLOCK_CELLS, Blocks, Buckets, Cells, Entry, Goals, Node, Observer, Price, Prices, Search,
    Sparse, Stop,
};
use crate::support::Fallible;
use crate::support::cancel::Checkpoint;
use crate::support::scratch::with_scratch;
use crate::{Cell, MAX_CELLS};

type CellSpace<'a, C> = Cells<'a, C, Sparse<'a>, &'a Goals>;

fn space<'a, C: Price>(
    ground: Ground<'a>,
    blocks: &'a mut Blocks,
    goals: &'a Goals,
    metric: Metric,
) -> CellSpace<'a, C> {
    Cells::new(ground, Sparse(RefCell::new(blocks), ground.map.layout()), goals, metric).pruned()
}

/// The finest units of length that suit a map, so that a cost limit converts without a loss that
/// matters.
pub(super) fn fine_metric(map: &Map) -> Metric {
    let is_root_two =
        map.rules.moves == Moves::Eight && map.rules.diagonal_cost == std::f64::consts::SQRT_2;
    // That is exact on uniform ground too, for paths of fewer steps than its numbers.
    if is_root_two && (!map.is_uniform() || map.layout().cells() < 1 << 26) {
        return Metric::ROOT_TWO;
    }
    Metric::new(&map.rules, MAX_CELLS)
}

/// Why the search returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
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
    blocks: Blocks,
    aim: Goals,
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
    /// How many have been measured against the goals, and the best by squared distance and then G.
    measured: usize,
    nearest: Option<(u64, u64, Node)>,
}

impl Default for CellSearch {
    fn default() -> Self {
        let (search, blocks, aim, start, closed) = Default::default();
        let metric = Metric { straight: 1, diagonal: 2 };
        Self { search, blocks, aim, metric, start, closed }
    }
}

/// Calls a method with the price type that suits the ground.
macro_rules! priced {
    ($self:ident.$method:ident($ground:ident $(, $argument:expr)*)) => {
        if $ground.map.is_uniform() {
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

    /// Starts from an open cell, towards goals in reading order. Every later call must be given
    /// the same ground.
    pub fn begin(
        &mut self,
        ground: Ground,
        start: Cell,
        goals: &[Cell],
        order: Order,
    ) -> Fallible<()> {
        let map = ground.map;
        self.blocks.begin(map.layout());
        self.aim.set(goals);
        if order == Order::Directed {
            self.aim.aim(map);
        }
        self.metric = fine_metric(map);
        self.start = start;
        self.closed.nodes.clear();
        self.closed = Closed { nodes: std::mem::take(&mut self.closed.nodes), ..Closed::default() };
        if map.is_uniform() {
            self.search.begin_in_buckets(BLOCK_CELLS, self.metric)?;
        } else {
            self.search.begin_in_float_buckets(BLOCK_CELLS)?;
        }
        priced!(self.seed(ground));
        Ok(())
    }

    fn seed<C: Price>(&mut self, ground: Ground) {
        let start = self.blocks.node(self.start);
        let space = space::<C>(ground, &mut self.blocks, &self.aim, self.metric);
        self.search.seed(&space, start, C::default(), &mut ());
    }

    /// Goes on until `max_work` cells have been expanded in all.
    pub fn run(&mut self, ground: Ground, max_cost: f64, max_work: u64) -> Fallible<Ending> {
        priced!(self.run_priced(ground, max_cost, max_work))
    }

    fn run_priced<C: Price>(
        &mut self,
        ground: Ground,
        max_cost: f64,
        max_work: u64,
    ) -> Fallible<Ending> {
        let space = space::<C>(ground, &mut self.blocks, &self.aim, self.metric);
        let max_f = C::within(&space.prices, max_cost).key();
        let (blocks, closed) = (&space.numbering.0, &mut self.closed);
        let passages = ground.map.geometry.as_ref().map(|it| (&it.passages, ground.map.layout()));
        let mut limits =
            Limits { blocks, passages, room: 0, max_f, closed, max_work, ending: None };
        while limits.ending.is_none() {
            Checkpoint::now()?;
            self.search.nodes.grow(limits.room)?;
            match self.search.run(&space, &mut limits)? {
                Stop::Goal(goal) => limits.ending = Some(Ending::Goal(goal)),
                Stop::Exhausted => limits.ending = Some(Ending::Exhausted),
                Stop::Paused => {}
            }
        }
        Ok(limits.ending.expect("the loop has ended"))
    }

    /// How many cells have been expanded.
    pub fn work(&self) -> u64 {
        self.closed.nodes.len() as u64
    }

    /// The closed cell that is nearest to a goal of `ruler`, the cheapest among ties. It looks only
    /// at the cells closed since the last call, so the goals must stay the same.
    pub fn nearest_closed(&mut self, map: &Map, ruler: &Ruler) -> Option<Node> {
        let Closed { nodes, measured, nearest, .. } = &mut self.closed;
        // The latest are mostly the nearest, and once one is known the rest are quickly ruled out.
        for &node in nodes[*measured..].iter().rev() {
            let most = nearest.map_or(f64::INFINITY, |(square, ..)| f64::from_bits(square));
            if let Some(square) = ruler.measure(map, self.blocks.cell(node), most) {
                let rank = (square.to_bits(), self.search.nodes.g::<u64>(node), node);
                *nearest = Some(nearest.map_or(rank, |best| rank.min(best)));
            }
        }
        *measured = nodes.len();
        self.last_nearest()
    }

    /// What [`nearest_closed`](Self::nearest_closed) last gave.
    pub fn last_nearest(&self) -> Option<Node> {
        self.closed.nearest.map(|(.., node)| node)
    }

    /// The closed cells that are just as near as that one, in reading order.
    pub fn all_nearest(&self, map: &Map, ruler: &Ruler) -> Vec<Cell> {
        let most = self.closed.nearest.map_or(0.0, |(square, ..)| f64::from_bits(square));
        let cells = self.closed.nodes.iter().map(|&node| self.blocks.cell(node));
        let mut cells: Vec<Cell> =
            cells.filter(|&cell| ruler.measure(map, cell, most).is_some()).collect();
        cells.sort_unstable();
        cells
    }

    /// The path to a closed cell.
    pub fn path(&self, ground: Ground, end: Node) -> Path {
        trace(ground, self.search.nodes.lineage(end).map(|node| self.blocks.cell(node)))
    }

    /// A path with the fewest turns to the closed cell `end`, or to any of `ends` that is as cheap.
    /// The search cannot go on afterwards.
    pub fn straightest_path(&mut self, ground: Ground, end: Node, ends: &[Cell]) -> Fallible<Path> {
        let path = self.path(ground, end);
        if ground.map.is_square() && ground.map.least_rate() > 0.0 {
            return if is_plainly_straightest(&path, ends) {
                Ok(path)
            } else {
                priced!(self.straighten(ground, end, ends))
            };
        }
        // Every cell of every shortest path has to be closed, and the loop stops at the first goal.
        self.aim.forget();
        self.run(ground, within_limit(path.cost()), u64::MAX)?;
        priced!(self.straighten_anywhere(ground, end, ends))
    }

    fn straighten_anywhere<C: Price>(
        &mut self,
        ground: Ground,
        end: Node,
        ends: &[Cell],
    ) -> Fallible<Path> {
        let (nodes, blocks, prices) =
            (&self.search.nodes, &self.blocks, Prices::new::<C>(ground.map, self.metric));
        let total = |cell| {
            let node = blocks.known(cell).filter(|&node| nodes.is_closed(node))?;
            Some(nodes.g::<C>(node).shown(&prices))
        };
        fewest_turns_anywhere(ground, self.start, ends, nodes.g::<C>(end).shown(&prices), total)
    }

    fn straighten<C: Price>(&mut self, ground: Ground, end: Node, ends: &[Cell]) -> Fallible<Path> {
        let Self { search, blocks, aim, metric, start, closed } = &*self;
        let goal = aim.sole.filter(|&goal| goal == blocks.cell(end));
        let count = if C::IS_EXACT && goal.is_some() { closed.below } else { closed.nodes.len() };
        let (prices, total) = (Prices::new::<C>(ground.map, *metric), search.nodes.g::<C>(end));
        let g = &|cell| search.nodes.g(blocks.known(cell).expect("it is closed"));
        let searched = Searched { ground, prices, aim, start: *start, total, g, goal };
        let closed = closed.nodes[..count].iter().map(|&node| blocks.cell(node));
        Ok(fewest_turns(&searched, closed, ends)?.expect("the search's own path keeps the level"))
    }
}

/// Stops the loop at a budget, and also when its records must grow.
struct Limits<'a, 'b> {
    blocks: &'a RefCell<&'b mut Blocks>,
    passages: Option<(&'a Passages, Layout)>,
    /// How many nodes the records have room for.
    room: usize,
    max_f: u64,
    closed: &'a mut Closed,
    max_work: u64,
    ending: Option<Ending>,
}

impl Limits<'_, '_> {
    /// The most nodes that there can be once this one has been expanded.
    #[inline]
    fn room_after(&self, node: Node) -> usize {
        // On a square map its steps reach three new blocks at most. Elsewhere each might reach one.
        const MOST_STEPS: usize = 26;
        let blocks = self.blocks.borrow();
        let new_blocks = self.passages.map_or(3, |(passages, layout)| {
            MOST_STEPS + passages.links_at(layout.id(blocks.cell(node)), false).count()
        });
        blocks.node_count() + new_blocks * BLOCK_CELLS
    }
}

impl Observer for Limits<'_, '_> {
    #[inline]
    fn may_take(&mut self, best: Entry) -> ControlFlow<()> {
        if best.f::<u64>() > self.max_f {
            self.ending = Some(Ending::TooDear);
        } else if self.closed.nodes.len() as u64 >= self.max_work {
            self.ending = Some(Ending::Paused);
        } else if let needed = self.room_after(best.node())
            && needed > self.room
        {
            self.room = needed;
        } else {
            let Closed { nodes, last_f, below, .. } = self.closed;
            *below = if best.f::<u64>() == *last_f { *below } else { nodes.len() };
            *last_f = best.f();
            nodes.push(best.node());
            return ControlFlow::Continue(());
        }
        ControlFlow::Break(())
    }
}
