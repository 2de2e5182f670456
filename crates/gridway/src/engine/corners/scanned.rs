//! A* over corners that are swept as the search reaches them.
//!
//! It serves a single query, an edited map and a map too large for a graph. Stored edges that no
//! edit has touched stand in for sweeps. They come in the same order, so the path depends on the
//! map alone, and not on when the graph was built.

use std::cell::RefCell;

use super::{Changes, Graph, Horizon, Sweeper, path_through};
use crate::grid::{Id, Metric};
use crate::search::{Node, Search, Space, Stop, with_scratch};
use crate::{Cell, Grid, Path};

/// Numbers corners in the order met, a word of ids at a time, so that memory follows the search.
#[derive(Default)]
struct Numbering {
    /// For each word of ids, 0 or one more than the number of its first corner.
    firsts: Vec<u32>,
    numbered_words: Vec<u32>,
    /// The id of each number that has been given out.
    ids: Vec<Id>,
    count: u32,
}

impl Numbering {
    fn begin(&mut self, words: usize, corners: usize) {
        self.numbered_words.drain(..).for_each(|word| self.firsts[word as usize] = 0);
        self.count = 0;
        for (list, length) in [(&mut self.firsts, words), (&mut self.ids, corners)] {
            if list.len() < length {
                *list = vec![0; length];
            }
        }
    }

    #[inline]
    fn number(&mut self, sweeper: &Sweeper, id: Id) -> Node {
        let word = id as usize / 64;
        let corners = sweeper.stops.corners(sweeper.mask, word);
        if self.firsts[word] == 0 {
            self.firsts[word] = self.count + 1;
            self.count += corners.count_ones();
            self.numbered_words.push(word as u32);
        }
        let node = self.firsts[word] - 1 + (corners & !(u64::MAX << (id % 64))).count_ones();
        self.ids[node as usize] = id;
        node
    }
}

struct Query<'a> {
    sweeper: Sweeper<'a>,
    stored: Option<(&'a Graph, &'a Changes)>,
    horizon: &'a Horizon,
    metric: Metric,
    start: Cell,
    goal: Cell,
    numbering: &'a RefCell<Numbering>,
    /// The corners that see the goal. They are numbered first, so this is short.
    is_exit: &'a [bool],
}

impl Query<'_> {
    #[inline]
    fn cell(&self, node: Node) -> Cell {
        self.sweeper.mask.layout.cell(self.numbering.borrow().ids[node as usize])
    }

    #[inline]
    fn number(&self, id: Id) -> Node {
        self.numbering.borrow_mut().number(&self.sweeper, id)
    }
}

impl Space for Query<'_> {
    type Cost = u64;

    #[inline]
    fn is_goal(&self, node: Node) -> bool {
        self.is_exit.get(node as usize) == Some(&true)
    }

    #[inline]
    fn estimate(&self, node: Node) -> u64 {
        self.metric.between(self.cell(node), self.goal)
    }

    #[inline]
    fn successors(&self, node: Node, parent: Node, mut visit: impl FnMut(Node, u64)) {
        let Sweeper { mask, movement, .. } = self.sweeper;
        let cell = self.cell(node);
        let id = mask.layout.id(cell);
        let came_from = if parent == node { self.start } else { self.cell(parent) };
        if let Some((graph, changes)) = self.stored
            && graph.numbers.contains(id)
            && let number = graph.numbers.rank(id)
            && let reach = graph.corner(number).reach
            && u32::from(reach) <= self.horizon.radius
            && !changes.touch(cell, reach.into())
        {
            return graph.onward_edges(number, came_from, |edge| {
                let target = mask.layout.id(graph.corner(edge.target()).cell());
                visit(self.number(target), edge.length(self.metric));
            });
        }
        let allowed = movement.onward_from(mask.around(id), came_from, cell);
        self.horizon.sweep(&self.sweeper, cell, allowed, |sight| {
            visit(self.number(sight.id), sight.length(self.metric));
        });
    }
}

impl Sweeper<'_> {
    /// A shortest path between two cells that do not see each other.
    pub fn route(
        self,
        grid: &Grid,
        stored: Option<(&Graph, &Changes)>,
        mut horizon: &Horizon,
        (start, goal): (Cell, Cell),
    ) -> Option<Path> {
        let metric = grid.corner_metric();
        with_scratch(
            |(search, numbering, is_exit): &mut (Search, RefCell<Numbering>, Vec<bool>)| {
                // Edits add corners a few at a time, and scratch should not be remade for each.
                let corners = self.stops.corner_count.next_power_of_two();
                numbering.get_mut().begin(self.mask.open.words().len(), corners);
                is_exit.clear();
                horizon.sweep(&self, goal, u8::MAX, |sight| {
                    let node = numbering.get_mut().number(&self, sight.id) as usize;
                    is_exit.resize(is_exit.len().max(node + 1), false);
                    is_exit[node] = true;
                });
                if is_exit.is_empty() {
                    return None;
                }
                let query = Query {
                    sweeper: self,
                    stored,
                    horizon,
                    metric,
                    start,
                    goal,
                    numbering,
                    is_exit,
                };
                search.begin(corners);
                horizon.sweep(&self, start, u8::MAX, |sight| {
                    search.seed(&query, query.number(sight.id), sight.length(metric), &mut ());
                });
                let Stop::Goal(exit) = search.run(&query, &mut horizon) else { return None };
                let corners = search.nodes.lineage(exit).map(|node| query.cell(node));
                Some(path_through(grid, start, goal, corners))
            },
        )
    }
}
