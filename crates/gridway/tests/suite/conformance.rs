//! Every engine, under every rule, against the plain Dijkstra.

use std::ops::ControlFlow;

use fastrand::Rng;
use gridway::{AStar, Cell, Grid, Outcome, Prepare, Setup};

use crate::maps::{random_cell, random_map};
use crate::oracle::Map;

type Solver = Box<dyn Fn(Cell, Cell) -> Outcome>;

/// The map under the default budget, and under one that is too small for what that gave.
pub fn prepared(grid: &Grid) -> [Grid; 2] {
    let (mut roomy, mut tight) = (grid.clone(), grid.clone());
    roomy.prepare();
    let memory_budget = roomy.memory_bytes() / 2;
    tight.prepare_with(&Prepare { memory_budget }, |_| ControlFlow::Continue(())).unwrap();
    [roomy, tight]
}

/// Each way to get a shortest path on a map.
fn solvers(map: &Map) -> Vec<Solver> {
    let grid = map.grid();
    let mut grids = vec![grid.clone().with_setup(Setup::OneCall), grid.clone()];
    grids.extend(prepared(&grid));
    let mut solvers: Vec<Solver> =
        vec![Box::new(move |start, goal| AStar::default().find_path(&grid, start, goal).unwrap())];
    for grid in grids {
        solvers.push(Box::new(move |start, goal| {
            let outcome = grid.find_path(start, goal).unwrap();
            assert_eq!(
                grid.path_cost(start, goal).unwrap(),
                outcome.path().map(|path| path.cost())
            );
            outcome
        }));
    }
    solvers
}

/// Checks every engine on seeded queries.
pub fn check_engines(map: &Map, random: &mut Rng) {
    let solvers = solvers(map);
    for _ in 0..3 {
        let start = random_cell(random, map);
        let distances = map.distances(&[start]);
        for _ in 0..8 {
            let goal = random_cell(random, map);
            for solve in &solvers {
                map.check(&solve(start, goal), start, goal, &distances);
            }
        }
    }
}

#[test]
fn random_maps() {
    let mut random = Rng::with_seed(1);
    for (count, longest_side) in [(1500, 10), (600, 40), (60, 150)] {
        for _ in 0..count {
            check_engines(&random_map(&mut random, longest_side), &mut random);
        }
    }
}
