//! Edits between queries, against Dijkstra on the map as it then stands.

use fastrand::Rng;
use gridway::{Cell, Rules, Setup};

use crate::maps::{random_cell, random_map};
use crate::oracle::Map;

#[test]
fn edits_and_queries_interleaved() {
    let mut random = Rng::with_seed(2);
    for round in 0..240 {
        let mut map = random_map(&mut random, if round % 8 == 0 { 90 } else { 24 });
        let setup = if round % 5 == 0 { Setup::OneCall } else { Setup::Live };
        let mut grid = map.grid().with_setup(setup);
        let wall = f64::INFINITY;
        let costs = [&[wall][..], &[wall, 1.0], &[wall, 1.0, 1.0], &[wall, 1.0, 0.125, 7.0]];
        let costs = costs[random.usize(..4)];
        for _ in 0..40 {
            for _ in 0..random.usize(..4) {
                let (row, col) = random_cell(&mut random, &map);
                let most = if random.u8(..8) == 0 { 6 } else { 1 };
                let rows = row..(row + random.usize(1..=most)).min(map.rows);
                let cols = col..(col + random.usize(1..=most)).min(map.cols);
                let cost = costs[random.usize(..costs.len())];
                grid.fill(rows.clone(), cols.clone(), cost).unwrap();
                rows.for_each(|row| map.costs[row * map.cols..][cols.clone()].fill(cost));
            }
            let start = random_cell(&mut random, &map);
            let distances = map.distances(&[start]);
            for _ in 0..3 {
                let goal = random_cell(&mut random, &map);
                map.check(&grid.find_path(start, goal).unwrap(), start, goal, &distances);
            }
        }
    }
}

/// The path through a corridor that winds over the whole map is too long for the landmarks' first
/// units, both to order exactly and to store.
#[test]
fn a_very_long_path_stays_shortest_through_edits() {
    let (rows, cols, mut random) = (400, 420, Rng::with_seed(3));
    let is_wall = |(row, col): Cell| row % 4 == 3 && col.abs_diff(row / 4 % 2 * (cols - 1)) > 1;
    let cost =
        |place: usize| if is_wall((place / cols, place % cols)) { f64::INFINITY } else { 1.0 };
    let mut map =
        Map { rows, cols, costs: (0..rows * cols).map(cost).collect(), rules: Rules::default() };
    let (mut grid, start) = (map.grid(), (0, 200));
    for _ in 0..4 {
        let distances = map.distances(&[start]);
        for goal in [(398, 7), random_cell(&mut random, &map), (9, 9)] {
            let outcome = grid.find_path(start, goal).unwrap();
            map.check(&outcome, start, goal, &distances);
            assert_eq!(outcome, map.grid().find_path(start, goal).unwrap());
        }
        for _ in 0..8 {
            let cell = random_cell(&mut random, &map);
            let cost = if grid.is_open(cell) { f64::INFINITY } else { 1.0 };
            grid.set_cost(cell, cost).unwrap();
            map.costs[cell.0 * cols + cell.1] = cost;
        }
    }
}
