//! Line of sight against exact geometry, and how near smoothing comes to the best line.

use fastrand::Rng;
use gridway::{Cell, Options, Rules};

use super::brute_force::squared_distance;
use super::segments::crosses_no_wall;
use crate::maps::{random_cell, random_map};
use crate::oracle::Map;

#[test]
fn line_of_sight_agrees_with_exact_geometry() {
    let mut random = Rng::with_seed(9);
    for round in 0..600 {
        let map = random_map(&mut random, if round % 20 == 0 { 150 } else { 14 });
        let grid = map.grid();
        for _ in 0..100 {
            let (from, to) = (random_cell(&mut random, &map), random_cell(&mut random, &map));
            let seen = [(from, to), (to, from)].map(|(a, b)| grid.line_of_sight(a, b).unwrap());
            assert_eq!(seen, [crosses_no_wall(&map, from, to); 2], "{from:?} {to:?} on {map:?}");
        }
    }
}

/// Open ground with buildings, long walls and a few trees.
fn village(random: &mut Rng, side: usize) -> Map {
    let mut costs = vec![1.0; side * side];
    for (height, width) in [(5, 5), (4, 6), (6, 3), (1, 12), (12, 1), (3, 3), (1, 1), (1, 1)] {
        let (top, left) = (random.usize(..=side - height), random.usize(..=side - width));
        (top..top + height).for_each(|row| costs[row * side + left..][..width].fill(f64::INFINITY));
    }
    Map { rows: side, cols: side, costs, rules: Rules::default() }
}

#[test]
fn smoothed_paths_are_within_a_hundredth_of_the_visibility_graph() {
    let mut random = Rng::with_seed(10);
    let mut ratios = Vec::new();
    for _ in 0..20 {
        let map = village(&mut random, 28);
        let (grid, start) = (map.grid(), random_cell(&mut random, &map));
        // Dijkstra's search, with an edge between every two centres that see each other.
        let first = |cell| (cell, if cell == start { 0.0 } else { f64::INFINITY });
        let mut open: Vec<(Cell, f64)> =
            map.cells().filter(|&cell| map.is_open(cell)).map(first).collect();
        while let Some(place) = (0..open.len()).min_by(|&a, &b| open[a].1.total_cmp(&open[b].1)) {
            let (cell, best) = open.swap_remove(place);
            for (other, known) in &mut open {
                let through = best + (squared_distance(cell, *other) as f64).sqrt();
                if through < *known && grid.line_of_sight(cell, *other).unwrap() {
                    *known = through;
                }
            }
            let options = Options { smooth: true, ..Options::default() };
            let outcome = grid.find_path_with(start, &[cell], &options).unwrap().outcome;
            // Only the goals that are out of sight can show a difference.
            if let Some(path) = outcome.path().filter(|_| !crosses_no_wall(&map, start, cell)) {
                assert!(path.cost() >= best - 1e-9);
                ratios.push(path.cost() / best);
            }
        }
    }
    let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
    assert!(ratios.len() > 3000 && mean < 1.01, "{mean} over {} paths", ratios.len());
}
