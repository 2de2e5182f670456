//! Among the shortest paths, one with the fewest turns.
//!
//! A finished A* tells what each cell must cost to reach if it is on a shortest path: its G if it
//! is closed, and otherwise the total less its H, since every cell with a lower F is closed. So
//! the shortest paths are just those whose every step makes up the difference between two such
//! levels. Straight rays of those steps are cast back from the end, then from every cell that they
//! reached, and so on. Each round adds one turn, so the first ray to reach the start is the best.

use super::cell_space::{CellSpace, Price};
use crate::grid::ones;
use crate::grid::steps::STEPS;
use crate::path::Trail;
use crate::search::{Node, Nodes};
use crate::{Cell, Path};

const UNREACHED: u32 = u32::MAX;

pub(super) fn fewest_turns<C: Price>(
    space: &CellSpace<C>,
    nodes: &Nodes,
    start: Cell,
    ends: &[Cell],
    total: C,
) -> Path {
    let (ground, mut tiles) = (space.ground, space.tiles.borrow_mut());
    let (layout, searched) = (ground.grid.layout(), tiles.node_count());
    let level = |node: Node, cell: Cell| {
        let is_closed = (node as usize) < searched && nodes.is_closed(node);
        if is_closed {
            return Some(nodes.g(node));
        }
        let least = C::of_length(space, space.metric.between(start, cell));
        total
            .minus(space.estimate_at(cell))
            .filter(|&level| least < level || least.ties(level, total))
    };
    let first = tiles.node(start);
    let mut queue: Vec<Node> = ends.iter().map(|&end| tiles.node(end)).collect();
    queue.retain(|&end| level(end, tiles.cell(end)).is_some_and(|cost| cost.ties(total, total)));
    let end_count = queue.len();
    // For each node, the place in the queue of the cell whose ray reached it.
    let mut origins = vec![UNREACHED; tiles.node_count()];
    queue.iter().for_each(|&end| origins[end as usize] = 0);
    let (mut place, mut round) = (0, 0..queue.len());
    while origins[first as usize] == UNREACHED {
        if place == round.end {
            round = place..queue.len();
        }
        let origin = (queue[place], tiles.cell(queue[place]));
        for direction in ones(space.movement.legal(ground.around(layout.id(origin.1)))) {
            let (mut node, mut cell) = origin;
            let mut here = level(node, cell).expect("a reached cell has a level");
            loop {
                let id = layout.id(cell);
                node = tiles.beside(node, cell, STEPS[direction % 8]);
                cell = tiles.cell(node);
                origins.resize(tiles.node_count(), UNREACHED);
                // A cell from an earlier round casts this ray itself.
                let reached = &mut origins[node as usize];
                let step = C::of_step(space, layout.id(cell), id, direction % 2 == 1);
                match level(node, cell) {
                    Some(before)
                        if *reached as usize >= round.start && here.ties(before + step, total) =>
                    {
                        here = before;
                    }
                    _ => break,
                }
                if *reached == UNREACHED {
                    *reached = place as u32;
                    queue.push(node);
                }
                if space.movement.legal(ground.around(layout.id(cell))) >> direction & 1 == 0 {
                    break;
                }
            }
        }
        place += 1;
    }
    let mut trail = Trail::new(start);
    let mut place = origins[first as usize] as usize;
    while !queue[..end_count].contains(&first) {
        trail.line_to(tiles.cell(queue[place]));
        if place < end_count {
            break;
        }
        place = origins[queue[place] as usize] as usize;
    }
    trail.finish(ground.grid)
}
