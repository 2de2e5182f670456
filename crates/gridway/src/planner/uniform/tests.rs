//! Counts of work, so that losing a speed-up fails without any timing, and the rules of budgets.

use fastrand::Rng;

use super::UniformSearch;
use crate::Cell;
use crate::map::{Blocked, Corners, Costs, Ground, Map, Mask, Moves, Rules};
use crate::path::{Outcome, Path};
use crate::planner::lookout::Lookout;
use crate::planner::{Engine, Planner, Prepare, Setup};
use crate::support::lazy::Lazy;

const SIDE: usize = 256;
/// Enough for nearly any query here, and too little to be lifted.
const LIMIT: u64 = 3000;

fn planner(mut is_open: impl FnMut(Cell) -> bool) -> Planner {
    let mut mask = Mask::new(SIDE, SIDE).unwrap();
    (0..SIDE * SIDE).map(|it| (it / SIDE, it % SIDE)).for_each(|it| mask.set(it, is_open(it)));
    Planner::new(Map::new(mask, Costs::Uniform(1.0)), Setup::Live)
}

/// Rooms of 16 × 16, with a door in two walls out of three.
fn rooms() -> Planner {
    let is_door = |along: usize, across: usize| {
        Rng::with_seed((along / 16 * SIDE + across) as u64).usize(1..23) == along % 16 + 1
    };
    planner(|(row, col)| match (row % 16, col % 16) {
        (15, 15) => false,
        (15, _) => is_door(col, row),
        (_, 15) => is_door(row, col + 1),
        _ => true,
    })
}

fn specks() -> Planner {
    let mut random = Rng::with_seed(1);
    planner(|_| random.u8(..10) > 0)
}

/// Nearly empty ground, with a long wall that a search of cells is slow to get round.
fn thin_specks() -> Planner {
    let mut random = Rng::with_seed(1);
    planner(|(row, col)| random.u8(..100) > 0 && (col != SIDE / 2 || row < 20))
}

fn fresh(planner: &Planner) -> Planner {
    Planner::new(planner.map.clone(), Setup::Live)
}

fn find(planner: &Planner, random: &mut Rng, is_open: bool) -> Cell {
    let mut cells = std::iter::repeat_with(|| (random.usize(..SIDE), random.usize(..SIDE)));
    cells.find(|&cell| planner.map.is_open(cell) == is_open).unwrap()
}

fn toggle(planner: &mut Planner, cell: Cell) {
    let cost = if planner.map.is_open(cell) { f64::INFINITY } else { 1.0 };
    let edit = planner.map.set_cost(planner.map.layout().id(cell), cost).unwrap();
    planner.repair(edit.unwrap());
}

fn queries(planner: &Planner, count: usize) -> Vec<(Cell, Cell)> {
    let random = &mut Rng::with_seed(2);
    (0..count).map(|_| (find(planner, random, true), find(planner, random, true))).collect()
}

/// The outcome, and the work that it took.
fn run(planner: &Planner, ends: (Cell, Cell), max_work: Option<u64>, slice: u64) -> (Outcome, u64) {
    let mut search = UniformSearch::new(&planner.map, ends, max_work);
    loop {
        let before = search.work();
        let outcome = search.resume(planner, Ground::bare(&planner.map), slice).unwrap();
        assert!(search.work() - before <= slice);
        if let Some(outcome) = outcome {
            return (outcome, search.work());
        }
    }
}

/// The mean over the queries that have a path.
fn work(planner: &Planner, max_work: Option<u64>) -> u64 {
    let runs = queries(planner, 200).into_iter().map(|ends| run(planner, ends, max_work, u64::MAX));
    let found = Vec::from_iter(runs.filter(|run| run.0.path().is_some()).map(|run| run.1));
    assert!(found.len() > 120);
    found.iter().sum::<u64>() / found.len() as u64
}

#[test]
fn each_engine_keeps_its_work_small() {
    let (rooms, specks) = (rooms(), specks());
    assert_eq!(
        [&rooms, &specks].map(|it| it.engine().unwrap()),
        [Engine::JumpGraph, Engine::Layers]
    );
    assert!(work(&rooms, Some(LIMIT)) < 160, "jumps");
    assert!(work(&rooms, None) < 32, "stored jumps and landmarks");
    assert!(work(&specks, None) < 420, "layers");
    let prepare = |planner: &Planner, memory_budget| {
        planner.prepared(&Prepare { memory_budget }, &mut |_| Ok(())).unwrap()
    };
    assert_eq!(work(&prepare(&rooms, 1 << 28), None), 1, "labels");
    let prepared = prepare(&specks, 3 << 20);
    assert_eq!(prepared.engine().unwrap(), Engine::Landmarks);
    assert!(work(&prepared, None) < 155, "prepared landmarks");
}

#[test]
fn edits_leave_the_work_near_that_on_an_untouched_map() {
    let (mut planner, mut random) = (rooms(), Rng::with_seed(3));
    let is_near = |planner: &Planner| 2 * work(planner, None) <= 3 * work(&fresh(planner), None);
    planner.set_up().unwrap();
    for _ in 0..10 {
        let wall = find(&planner, &mut random, false);
        toggle(&mut planner, wall);
    }
    assert!(is_near(&planner), "ten digs");

    let mut opened = Vec::new();
    for frame in 0..1500 {
        // Each hole is walled up again later, so that the rooms stay rooms.
        let cell =
            if frame % 3 == 2 { opened.remove(0) } else { find(&planner, &mut random, false) };
        opened.extend((frame % 3 != 2).then_some(cell));
        toggle(&mut planner, cell);
        queries(&planner, 5).into_iter().for_each(|ends| drop(planner.route(ends)));
    }
    assert!(is_near(&planner), "thousands of edits");

    let rooms = rooms();
    for cell in (0..SIDE * SIDE).map(|it| (it / SIDE, it % SIDE)) {
        if planner.map.is_open(cell) != rooms.map.is_open((cell.1, cell.0)) {
            toggle(&mut planner, cell);
        }
    }
    queries(&planner, 1000).into_iter().for_each(|ends| drop(planner.route(ends)));
    assert!(is_near(&planner), "a new map altogether");
}

fn under_each_rule() -> impl Iterator<Item = Planner> {
    let eight = |corners| Rules { corners, ..Rules::default() };
    let four = Rules { moves: Moves::Four, ..Rules::default() };
    let cheap = Rules { diagonal_cost: 1.0, ..eight(Corners::Cut) };
    [four, cheap, eight(Corners::Strict), eight(Corners::Squeeze)].into_iter().flat_map(|rules| {
        [rooms(), specks(), thin_specks()].map(|mut planner| {
            planner.map.set_rules(rules).unwrap();
            planner
        })
    })
}

fn cost(path: Option<&Path>) -> Option<i64> {
    path.map(|path| (path.cost() * 1e6).round() as i64)
}

#[test]
fn no_outcome_depends_on_the_slices_or_on_what_has_been_built() {
    for mut warm in under_each_rule() {
        warm.set_up().unwrap();
        for ends in queries(&warm, 6) {
            let whole = run(&warm, ends, None, u64::MAX).0;
            assert_eq!(cost(whole.path()), cost(warm.route(ends).unwrap().as_ref()));
            assert_eq!(run(&fresh(&warm), ends, None, 7).0, whole);
            let (limited, needed) = run(&warm, ends, Some(LIMIT), 1);
            for max_work in [0, 100, needed - 1, needed].map(Some) {
                let outcome = run(&warm, ends, max_work, u64::MAX).0;
                assert_eq!(run(&fresh(&warm), ends, max_work, 7).0, outcome);
                if max_work >= Some(SIDE as u64) && limited != Outcome::OutOfBudget {
                    assert_eq!(outcome == Outcome::OutOfBudget, max_work != Some(needed));
                }
            }
        }
    }
}

#[test]
fn a_small_budget_builds_nothing() {
    let planner = rooms();
    let (bytes, ends) = (planner.memory_bytes(), queries(&planner, 1)[0]);
    run(&planner, ends, Some(100), u64::MAX);
    let mut search = UniformSearch::new(&planner.map, ends, None);
    assert_eq!(search.resume(&planner, Ground::bare(&planner.map), 100), Ok(None));
    assert_eq!(planner.memory_bytes(), bytes);
    // Small slices add up to finding the corners, but never to the graph and its landmarks.
    run(&planner, ends, None, 100);
    assert!(planner.memory_bytes() < 10 * bytes);
}

#[test]
fn the_best_path_so_far_is_legal_and_gets_nearer() {
    for mut planner in under_each_rule() {
        planner.set_up().unwrap();
        for (start, goal) in queries(&planner, 3) {
            let (mut search, mut least) =
                (UniformSearch::new(&planner.map, (start, goal), None), u64::MAX);
            while search.resume(&planner, Ground::bare(&planner.map), 20).unwrap().is_none() {
                let path = search.best_so_far(&planner.map).unwrap();
                let shortest = planner.route((start, path.end())).unwrap();
                assert!(cost(Some(&path)) == cost(shortest.as_ref()) || !path.is_shortest());
                assert!(
                    path.start() == start && path.cells().all(|cell| planner.map.is_open(cell))
                );
                let distance = crate::map::steps::squared_distance(path.end(), goal);
                assert!(distance <= std::mem::replace(&mut least, distance));
            }
        }
    }
}

#[test]
fn obstacles_are_as_good_as_walls() {
    let mut random = Rng::with_seed(4);
    for planner in under_each_rule() {
        let (mut walled, mut blocked) =
            (fresh(&planner), Blocked::new(&planner.map.mask, random.usize(..2) * 400));
        for _ in 0..400 {
            let cell = find(&walled, &mut random, true);
            toggle(&mut walled, cell);
            blocked.insert(planner.map.layout().id(cell)..planner.map.layout().id(cell) + 1);
        }
        let (ground, fence) = (Ground::new(&planner.map, Some(&blocked)), Lazy::default());
        for ends in queries(&walled, 40) {
            let path = planner.route_fenced(ground, &fence, ends).unwrap();
            assert_eq!(cost(path.as_ref()), cost(walled.route(ends).unwrap().as_ref()));
            assert!(path.iter().flat_map(Path::cells).all(|cell| walled.map.is_open(cell)));
        }
    }
}

#[test]
fn thin_specks_are_crossed_without_the_graph_unless_a_wall_is_in_the_way() {
    let planner = thin_specks();
    let (near, far): (Vec<_>, Vec<_>) = (queries(&planner, 100).into_iter())
        .partition(|(start, goal)| (start.1 < SIDE / 2) == (goal.1 < SIDE / 2));
    let settled = |queries: &[(Cell, Cell)]| {
        queries
            .iter()
            .filter(|&&ends| planner.try_shortcuts(ends).unwrap().path().is_some())
            .count()
    };
    assert!(10 * settled(&near) >= 9 * near.len() && 2 * settled(&far) < far.len());
}

#[test]
fn a_large_pocket_at_either_end_stops_a_search_soon() {
    for mut planner in under_each_rule() {
        let ring = (60..=120).flat_map(|at| [(60, at), (120, at), (at, 60), (at, 120)]);
        for cell in ring {
            if planner.map.is_open(cell) {
                toggle(&mut planner, cell);
            }
        }
        let (ground, layout) = (Ground::bare(&planner.map), planner.map.layout());
        let regions = crate::lattice::Regions::new(&planner.map).unwrap();
        let is_inside = |(row, col): Cell| (60..120).contains(&row) && (60..120).contains(&col);
        for ends in queries(&planner, 60) {
            let slices = Lookout::new(&planner, ground, ends.0, &[ends.1]).take(1000).count();
            if regions.separate(layout.id(ends.0), layout.id(ends.1)) {
                assert!(slices < 40 || !is_inside(ends.0) && !is_inside(ends.1), "{slices}");
            } else {
                assert_eq!(slices, 1000);
            }
        }
    }
}
