//! The textbook A*: its heuristics, its two open lists, and what its observer sees.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use fastrand::Rng;
use gridway::{AStar, EventKind, Grid, Heuristic, OpenList, Outcome, Setup};

use crate::maps::{movements, random_cell, random_map};
use crate::oracle::{Map, close};
use crate::terrain::random_terrain;

const HEURISTICS: [Heuristic; 5] = {
    use Heuristic::*;
    [Manhattan, Euclidean, Octile, Chebyshev, Zero]
};

#[test]
fn the_maze_that_an_unrestored_heap_gets_wrong_takes_46_steps() {
    let text = include_str!("cases/maze-46-steps.txt");
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (rows, cols) = (numbers[0], numbers[1]);
    let costs = numbers[2..].iter().map(|&wall| [1.0, f64::INFINITY][wall]).collect();
    let map = Map { rows, cols, costs, rules: movements()[0] };
    let (grid, goal) = (map.grid(), (rows - 1, cols - 1));
    let outcomes = [
        AStar::default().find_path(&grid, (0, 0), goal),
        grid.find_path((0, 0), goal),
        grid.with_setup(Setup::OneCall).find_path((0, 0), goal),
    ];
    for path in outcomes.map(|outcome| outcome.unwrap().into_path().unwrap()) {
        map.walk(&path, (0, 0), goal);
        assert_eq!(path.cost(), 46.0);
    }
}

#[test]
fn a_path_is_shortest_unless_it_says_otherwise_and_both_lists_agree() {
    let (mut random, mut longer) = (Rng::with_seed(20), 0);
    for round in 0..1500 {
        let map = [random_map, random_terrain][round % 2](&mut random, 20);
        let (start, goal) = (random_cell(&mut random, &map), random_cell(&mut random, &map));
        let (grid, distances) = (map.grid(), map.distances(&[start]));
        for heuristic in HEURISTICS.map(Some) {
            let [heap, scan] = [OpenList::Heap, OpenList::Scan].map(|open_list| {
                AStar { heuristic, open_list }.find_path(&grid, start, goal).unwrap()
            });
            assert_eq!(heap, scan);
            match heap.path().filter(|path| !path.is_shortest()) {
                None => map.check(&heap, start, goal, &distances),
                Some(path) => {
                    assert!(matches!(heuristic, Some(Heuristic::Manhattan | Heuristic::Euclidean)));
                    map.walk(path, start, goal);
                    longer += usize::from(!close(path.cost(), distances[map.index(goal)]));
                }
            }
        }
    }
    assert!(longer > 0, "an overestimate never misled the search");
}

#[test]
fn the_observer_sees_a_min_heap_and_true_distances() {
    let (mut random, mut improvements) = (Rng::with_seed(21), 0);
    for _ in 0..300 {
        let map = random_map(&mut random, 16);
        let (start, goal) = (random_cell(&mut random, &map), random_cell(&mut random, &map));
        let (grid, distances) = (map.grid(), map.distances(&[start]));
        let (mut open, mut closed) = (HashMap::new(), HashSet::new());
        let at_most = |one: f64, other: f64| one <= other + 1e-9;
        let observed = AStar::default().observe(&grid, start, goal, |event| {
            assert!(close(event.f, event.g + event.h) && !closed.contains(&event.cell));
            assert_eq!(event.parent.is_none(), event.cell == start);
            match event.kind {
                EventKind::Opened => assert_eq!(open.insert(event.cell, event.f), None),
                EventKind::Improved => {
                    improvements += 1;
                    assert!(at_most(event.f, open.insert(event.cell, event.f).unwrap()));
                }
                EventKind::Closed => {
                    assert!(close(event.g, distances[map.index(event.cell)]));
                    assert!(open.values().all(|&f| at_most(event.f, f)));
                    assert!(open.remove(&event.cell).is_some() && closed.insert(event.cell));
                }
            }
            let heap: Vec<f64> = event.open_list().map(|cell| open[&cell]).collect();
            assert_eq!(heap.len(), open.len());
            assert!((1..heap.len()).all(|child| at_most(heap[(child - 1) / 2], heap[child])));
            ControlFlow::Continue(())
        });
        assert_eq!(observed.unwrap(), AStar::default().find_path(&grid, start, goal).unwrap());
    }
    assert!(improvements > 0);
}

#[test]
fn an_observer_can_stop_the_search() {
    let (grid, mut seen) = (Grid::from_fn(9, 9, |_| true).unwrap(), 0);
    let outcome = AStar::default().observe(&grid, (0, 0), (8, 8), |_| {
        seen += 1;
        if seen == 5 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!((outcome.unwrap(), seen), (Outcome::OutOfBudget, 5));
}
