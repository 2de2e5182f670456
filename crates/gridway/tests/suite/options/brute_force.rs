//! What the options mean, worked out in the slowest and plainest way.

use std::collections::{HashSet, VecDeque};

use gridway::{Cell, Options};

use crate::oracle::{Map, close};

pub fn squared_distance(one: Cell, other: Cell) -> usize {
    one.0.abs_diff(other.0).pow(2) + one.1.abs_diff(other.1).pow(2)
}

/// The obstacles that are not under a unit at `start`.
pub fn others(options: &Options, start: Cell) -> Vec<Cell> {
    let covers = |first: usize, place: usize| (first..first + options.size).contains(&place);
    options
        .obstacles
        .iter()
        .copied()
        .filter(|it| !(covers(start.0, it.0) && covers(start.1, it.1)))
        .collect()
}

/// The map on which a plain query from `start` gives what these options should.
pub fn agent_map(map: &Map, options: &Options, start: Cell) -> Map {
    let mut seen = among(map, &Options { obstacles: &others(options, start), ..*options });
    seen.costs[map.index(start)] =
        among(map, &Options { obstacles: &[], ..*options }).costs[map.index(start)];
    seen
}

fn among(map: &Map, options: &Options) -> Map {
    // A point minds only the cell that it is on.
    let is_point = options.radius == 0.0 && options.wall_cost.is_none();
    let walls: Vec<Cell> = map.cells().filter(|&cell| !is_point && !map.is_open(cell)).collect();
    let clearance = |cell: Cell, walls: &[Cell]| {
        let edge = (cell.0 + 1).min(cell.1 + 1).min(map.rows - cell.0).min(map.cols - cell.1);
        let squares = walls.iter().map(|&wall| squared_distance(cell, wall));
        (squares.fold(edge * edge, usize::min) as f64).sqrt()
    };
    let cost = |cell| {
        let beyond = clearance(cell, &walls) - options.radius;
        if beyond <= 0.0 || clearance(cell, options.obstacles) <= options.radius {
            return f64::INFINITY;
        }
        let fading = options.wall_cost.filter(|cost| beyond < cost.range);
        let extra = fading.map_or(0.0, |cost| cost.extra * (1.0 - beyond / cost.range));
        map.costs[map.index(cell)] * (1.0 + extra)
    };
    let single: Vec<f64> = map.cells().map(cost).collect();
    let dearest = |(row, col): Cell| {
        if row + options.size > map.rows || col + options.size > map.cols {
            return f64::INFINITY;
        }
        let under =
            (0..options.size.pow(2)).map(|i| (row + i / options.size, col + i % options.size));
        under.map(|cell| single[map.index(cell)]).fold(0.0, f64::max)
    };
    Map { costs: map.cells().map(dearest).collect(), ..map.clone() }
}

/// The fewest turns on any shortest path from `start` to one of `ends`, given the `distances`
/// from `start`: a breadth-first search over cells with headings.
pub fn fewest_turns(map: &Map, start: Cell, ends: &[Cell], distances: &[f64]) -> usize {
    let headings = (0..9).map(|place| (place / 3 - 1, place % 3 - 1));
    let mut queue: VecDeque<_> = headings.clone().map(|heading| (0, start, heading)).collect();
    let mut seen = HashSet::new();
    loop {
        let (turns, cell, heading) = queue.pop_front().expect("an end is reachable");
        if ends.contains(&cell) {
            return turns;
        }
        if !seen.insert((cell, heading)) {
            continue;
        }
        let next = (cell.0.wrapping_add_signed(heading.0), cell.1.wrapping_add_signed(heading.1));
        if let Some(step) = map.step(cell, next)
            && close(distances[map.index(cell)] + step, distances[map.index(next)])
        {
            queue.push_front((turns, next, heading));
        }
        queue.extend(headings.clone().map(|heading| (turns + 1, cell, heading)));
    }
}
