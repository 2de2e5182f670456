//! A search in the form that the page replays: flat lists, from which the state at any step can be
//! read without going through the steps before it.
//!
//! A node is a cell, numbered in the order of opening. A record is one opening or improvement, and
//! its parent is the cell that its step closed. The heap is kept as the history of each of its
//! first places, because a step changes few of them.

use std::collections::HashMap;
use std::io::{self, Write};

use gridway::{Cell, Grid};
use serde_json::to_string;

use super::Explanation;
use super::steps::Step;

/// Five levels of the heap.
pub(super) const HEAP_PLACES: usize = 31;

#[derive(Default)]
pub(super) struct Recording {
    nodes: HashMap<Cell, usize>,
    cells: Vec<Cell>,
    h: Vec<f64>,
    record_nodes: Vec<usize>,
    record_g: Vec<f64>,
    closed_nodes: Vec<usize>,
    /// How many records there are after each step.
    record_ends: Vec<usize>,
    /// For each place: the steps that changed it, and the node that each left there.
    heap: [(Vec<usize>, Vec<usize>); HEAP_PLACES],
    /// The least and the greatest row and column of the nodes.
    bounds: [Cell; 2],
    full: bool,
}

impl Recording {
    pub fn new(start: Cell) -> Self {
        Self { bounds: [start; 2], ..Self::default() }
    }

    /// Keeps the step, unless it or an earlier one passed a limit of the page.
    pub fn add(&mut self, step: &Step) {
        let [least, most] = step.changes.iter().fold(self.bounds, |[least, most], change| {
            let (row, col) = change.cell;
            [(least.0.min(row), least.1.min(col)), (most.0.max(row), most.1.max(col))]
        });
        let span = (most.0 - least.0).max(most.1 - least.1) + 1;
        self.full |= step.number > Explanation::PAGE_STEPS || span > Explanation::PAGE_SIDE;
        if self.full {
            return;
        }
        self.bounds = [least, most];
        self.closed_nodes.extend(step.closed.map(|closed| self.nodes[&closed.cell]));
        for change in &step.changes {
            let node = *self.nodes.entry(change.cell).or_insert_with(|| {
                self.cells.push(change.cell);
                self.h.push(change.h);
                self.cells.len() - 1
            });
            self.record_nodes.push(node);
            self.record_g.push(change.g);
        }
        self.record_ends.push(self.record_nodes.len());
        for ((steps, nodes), cell) in self.heap.iter_mut().zip(&step.front) {
            if nodes.last().is_none_or(|&node| self.cells[node] != *cell) {
                steps.push(step.number);
                nodes.push(self.nodes[cell]);
            }
        }
    }

    /// The corner and size of the part of the map that the page holds: all, or the part searched.
    pub fn window(&self, grid: &Grid) -> (Cell, (usize, usize)) {
        let side = |cells: usize, least: usize, most: usize| {
            let length = cells.min(Explanation::PAGE_SIDE);
            ((least + most + 1).saturating_sub(length).div_euclid(2).min(cells - length), length)
        };
        let [least, most] = self.bounds;
        let (top, rows) = side(grid.rows(), least.0, most.0);
        let (left, cols) = side(grid.cols(), least.1, most.1);
        ((top, left), (rows, cols))
    }

    /// Writes the lists as one JSON object. It holds only numbers.
    pub fn write_json(&self, grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
        let (rows, cols): (Vec<_>, Vec<_>) = self.cells.iter().copied().unzip();
        let costs: Option<Vec<_>> =
            (!grid.is_uniform()).then(|| self.cells.iter().map(|&cell| grid.cost(cell)).collect());
        let heap = self.heap.each_ref().map(|(steps, nodes)| [gaps(steps), gaps(nodes)]);
        let lists = [
            ("rows", to_string(&gaps(&rows))),
            ("cols", to_string(&gaps(&cols))),
            ("recordNodes", to_string(&gaps(&self.record_nodes))),
            ("closedNodes", to_string(&gaps(&self.closed_nodes))),
            ("recordEnds", to_string(&gaps(&self.record_ends))),
            ("heap", to_string(&heap)),
            ("costs", to_string(&costs)),
            ("h", to_string(&self.h)),
            ("recordG", to_string(&self.record_g)),
        ];
        for (place, (name, list)) in lists.into_iter().enumerate() {
            write!(out, r#"{}"{name}":{}"#, if place == 0 { "{" } else { "," }, list?)?;
        }
        write!(out, "}}")
    }
}

/// Each number less the one before it, which takes far fewer digits.
fn gaps(numbers: &[usize]) -> Vec<i64> {
    let before = std::iter::once(&0).chain(numbers);
    numbers.iter().zip(before).map(|(&number, &before)| number as i64 - before as i64).collect()
}
