//! A* over jump points that are swept as the search reaches them.
//!
//! It serves a single query, an edited map and a map too large for a graph.

use std::cell::RefCell;

use super::horizon::Horizon;
use super::landmarks::Guide;
use super::sweep::Jump;
use super::{Baseline, Sweeper, Target, path_through};
use crate::Cell;
use crate::map::{Id, Map, Metric};
use crate::path::Path;
use crate::search::{Buckets, Node, Search, Space, Stop};
use crate::support::Fallible;
use crate::support::simd::with_simd;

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

    #[inline(always)]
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
    guide: Option<(&'a Baseline, Guide<'a>)>,
    horizon: &'a Horizon,
    metric: Metric,
    start: Cell,
    goal: &'a Target,
    numbering: &'a RefCell<Numbering>,
    jumps: &'a RefCell<Vec<Jump>>,
}

impl Query<'_> {
    #[inline(always)]
    fn cell(&self, node: Node) -> Cell {
        self.sweeper.mask.layout.cell(self.numbering.borrow().ids[node as usize])
    }

    #[inline(always)]
    fn number(&self, id: Id) -> Node {
        self.numbering.borrow_mut().number(&self.sweeper, id)
    }
}

impl Space for Query<'_> {
    type Cost = u64;

    #[inline(always)]
    fn is_goal(&self, node: Node) -> bool {
        self.goal.is_reached_from(&self.sweeper, self.cell(node))
    }

    #[inline(always)]
    fn estimate(&self, node: Node) -> u64 {
        let cell = self.cell(node);
        let bound = match &self.guide {
            Some((baseline, guide)) => baseline.bound(guide, self.sweeper.mask.layout.id(cell)),
            None => 0,
        };
        bound.max(self.metric.between(cell, self.goal.cell))
    }

    #[inline(always)]
    fn successors(&self, node: Node, parent: Node, mut visit: impl FnMut(Node, u64)) {
        let (Sweeper { mask, movement, .. }, radius) = (self.sweeper, self.horizon.radius);
        let cell = self.cell(node);
        let id = mask.layout.id(cell);
        let came_from = if parent == node { self.start } else { self.cell(parent) };
        let steps = movement.canonical_from(mask.around(id), came_from, cell);
        let jumps = &mut *self.jumps.borrow_mut();
        self.horizon.note(self.sweeper.sweep(cell, steps, radius, jumps));
        for jump in jumps {
            visit(self.number(jump.id), jump.length(self.metric));
        }
    }
}

impl Sweeper<'_> {
    /// A shortest path between two open cells.
    pub fn route(
        self,
        map: &Map,
        baseline: Option<&Baseline>,
        ends @ (start, _): (Cell, Cell),
    ) -> Fallible<Option<Path>> {
        // Edits add corners a few at a time, and scratch should not be remade for each.
        let (metric, corners) = (map.metric, self.stops.corner_count.next_power_of_two());
        map.scratch.lend(
            |(search, numbering, jumps): &mut (Search<Buckets>, RefCell<Numbering>, RefCell<_>)| {
                Horizon::widen(map, &self, metric, ends, |mut horizon, goal| {
                    numbering.get_mut().begin(self.mask.open.words().len(), corners);
                    search.begin_in_buckets(corners, metric)?;
                    let guide = baseline
                        .and_then(|it| Some((it, it.guide(goal.cell, metric, horizon.radius)?)));
                    horizon.note(self.sweep_all(start, horizon.radius, jumps.get_mut()));
                    let query = Query {
                        sweeper: self,
                        guide,
                        horizon,
                        metric,
                        start,
                        goal,
                        numbering,
                        jumps,
                    };
                    for jump in jumps.borrow().iter() {
                        search.seed(&query, query.number(jump.id), jump.length(metric), &mut ());
                    }
                    let stop = with_simd(
                        #[inline(always)]
                        || search.run(&query, &mut horizon),
                    )?;
                    let Stop::Goal(last) = stop else { return Ok(None) };
                    Ok(Some(path_through(
                        map,
                        ends,
                        search.nodes.lineage(last).map(|node| query.cell(node)),
                    )))
                })
            },
        )
    }
}
