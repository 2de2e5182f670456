//! The same calls give the same paths, whatever the threads and whatever was asked before.

use fastrand::Rng;
use gridway::{Cell, Grid};

use crate::maps::{random_cell, random_map};
use crate::oracle::Map;
use crate::terrain::random_terrain;

fn queries(random: &mut Rng, map: &Map, count: usize) -> Vec<(Cell, Cell)> {
    (0..count).map(|_| (random_cell(random, map), random_cell(random, map))).collect()
}

#[test]
fn batches_and_indexes_do_not_depend_on_the_threads() {
    let pools =
        [1, 3].map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap());
    let mut random = Rng::with_seed(30);
    for round in 0..40 {
        let map = [random_map, random_terrain][round % 2](&mut random, 70);
        let queries = queries(&mut random, &map, 60);
        let [one, many] = pools.each_ref().map(|pool| {
            pool.install(|| {
                let (mut grid, mut file) = (map.grid(), Vec::new());
                let live = grid.find_paths(&queries).unwrap();
                grid.prepare();
                grid.write_to(&mut file).unwrap();
                (live, grid.find_paths(&queries).unwrap(), file)
            })
        });
        assert!(one == many, "{map:?}");
        let alone = queries.iter().map(|&(start, goal)| map.grid().find_path(start, goal).unwrap());
        assert!(alone.eq(one.0), "{map:?}");
    }
}

#[test]
fn a_query_never_changes_a_later_answer() {
    let mut random = Rng::with_seed(31);
    for round in 0..150 {
        let map = random_map(&mut random, 70);
        let costs =
            [&[f64::INFINITY][..], &[f64::INFINITY, 1.0], &[f64::INFINITY, 1.0, 2.0]][round % 3];
        let (mut busy, mut edits) = (map.grid(), Vec::new());
        let edit =
            |grid: &mut Grid, &(cell, cost): &(Cell, f64)| grid.set_cost(cell, cost).unwrap();
        for _ in 0..8 {
            let queries = queries(&mut random, &map, 6);
            let mut idle = map.grid();
            edits.iter().for_each(|change| edit(&mut idle, change));
            for (start, goal) in queries {
                assert_eq!(
                    busy.find_path(start, goal).unwrap(),
                    idle.clone().find_path(start, goal).unwrap()
                );
            }
            for _ in 0..3 {
                edits.push((random_cell(&mut random, &map), costs[random.usize(..costs.len())]));
                edit(&mut busy, &edits[edits.len() - 1]);
            }
        }
    }
}
