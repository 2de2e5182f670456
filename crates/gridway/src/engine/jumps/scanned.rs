//! A* over jump points that are swept as the search reaches them.
//!
//! It serves a single query, an edited map and a map too large for a graph. Stored edges that no
//! edit has touched stand in for sweeps. They come in the same order, so the path depends on the
//! map alone, and not on when the graph was built.

use std::cell::RefCell;

use super::{Graph, Horizon, Sweeper, Target, path_through};
use crate::grid::{Id, Metric};
use crate::search::{Buckets, Node, Search, Space, Stop, with_scratch};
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
        let corners = sweeper.stops.corners.word(word);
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
    graph: Option<&'a Graph>,
    horizon: &'a Horizon,
    metric: Metric,
    start: Cell,
    goal: &'a Target,
    numbering: &'a RefCell<Numbering>,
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
        self.goal.is_reached_from(&self.sweeper, self.cell(node))
    }

    #[inline]
    fn estimate(&self, node: Node) -> u64 {
        self.metric.between(self.cell(node), self.goal.cell)
    }

    #[inline]
    fn successors(&self, node: Node, parent: Node, mut visit: impl FnMut(Node, u64)) {
        let (Sweeper { mask, movement, .. }, radius) = (self.sweeper, self.horizon.radius);
        let cell = self.cell(node);
        let id = mask.layout.id(cell);
        let came_from = if parent == node { self.start } else { self.cell(parent) };
        let steps = movement.canonical_from(mask.around(id), came_from, cell);
        if let Some(graph) = self.graph
            && graph.numbers.contains(id)
            && let number = graph.numbers.rank(id)
            && graph.is_current(number, radius)
        {
            return graph.edges(number, steps, |edge| {
                visit(
                    self.number(mask.layout.id(graph.cell(edge.target))),
                    edge.length(self.metric),
                );
            });
        }
        self.horizon.note(self.sweeper.sweep(cell, steps, radius, |jump| {
            visit(self.number(jump.id), jump.length(self.metric));
        }));
    }
}

impl Sweeper<'_> {
    /// A shortest path with at least one jump point on it.
    pub fn route(
        self,
        grid: &Grid,
        graph: Option<&Graph>,
        mut horizon: &Horizon,
        start: Cell,
        goal: &Target,
    ) -> Option<Path> {
        let metric = grid.metric;
        with_scratch(|(search, numbering): &mut (Search<Buckets>, RefCell<Numbering>)| {
            // Edits add corners a few at a time, and scratch should not be remade for each.
            let corners = self.stops.corner_count.next_power_of_two();
            numbering.get_mut().begin(self.mask.open.words().len(), corners);
            let query = Query { sweeper: self, graph, horizon, metric, start, goal, numbering };
            search.begin_in_buckets(corners, metric);
            horizon.note(self.sweep_all(start, horizon.radius, |jump| {
                search.seed(&query, query.number(jump.id), jump.length(metric), &mut ());
            }));
            let Stop::Goal(last) = search.run(&query, &mut horizon) else { return None };
            Some(path_through(
                grid,
                (start, goal.cell),
                search.nodes.lineage(last).map(|node| query.cell(node)),
            ))
        })
    }
}
