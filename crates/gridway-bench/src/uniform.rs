//! Live maps of uniform ground, and the textbook A*, beside the other crates.

use anyhow::{Result, ensure};
use gridway::{AStar, Corners, Grid, OpenList, Rules};
use gridway_io::generate::Kind;

use crate::maps::{Scenario, eight, four, live, made, scenarios, time_paths, time_textbook};
use crate::measure::{each, header, ratio, row, show};
use crate::peers::{GridPathfinding, Pathfinding};

pub fn run(words: &[String]) -> Result<()> {
    header(&[
        "Map",
        "Cut",
        "pathfinding",
        "Ratio",
        "Squeeze",
        "pathfinding",
        "grid_pathfinding",
        "Ratio",
    ]);
    scenarios(words)?.iter().try_for_each(corner_rules)?;
    unreachable()
}

pub fn textbook(words: &[String]) -> Result<()> {
    header(&["Map", "8 moves", "pathfinding", "Ratio", "4 moves", "pathfinding", "Ratio"]);
    for scenario in scenarios(words)? {
        let mut cells = vec![scenario.name.clone()];
        for rules in [Rules::default(), four()] {
            let grid = live(&scenario.grid, rules)?;
            let (theirs, ours) =
                (time_peer(&grid, &scenario)?, time_textbook(&grid, &scenario.sample(QUERIES)));
            cells.extend([show(ours), show(theirs), ratio(theirs, ours)]);
        }
        row(&cells);
    }
    header(&["25% walls, corner to corner", "Heap", "Scan", "Ratio"]);
    for side in [16, 64, 256, 1024] {
        let grid = made(Kind::Random, side)?;
        let [heap, scan] = [OpenList::Heap, OpenList::Scan].map(|open_list| {
            let search = AStar { open_list, ..AStar::default() };
            each(&[(side - 1, side - 1)], |goal| search.find_path(&grid, (0, 0), goal))
        });
        row(&[format!("{side}²"), show(heap), show(scan), ratio(scan, heap)]);
    }
    Ok(())
}

const QUERIES: usize = 50;

/// Times the `pathfinding` crate, after checking that it solves the same problem.
fn time_peer(grid: &Grid, scenario: &Scenario) -> Result<f64> {
    let (peer, queries) = (Pathfinding::new(grid), scenario.sample(QUERIES));
    for &(start, goal) in &queries[..3] {
        let [theirs, ours] =
            [peer.cost(start, goal), grid.path_cost(start, goal)?].map(Option::unwrap_or_default);
        ensure!((theirs - ours).abs() <= 1e-4 * ours, "{}: {theirs} against {ours}", scenario.name);
    }
    Ok(each(&queries, |(start, goal)| peer.cost(start, goal)))
}

fn corner_rules(scenario: &Scenario) -> Result<()> {
    let queries = scenario.sample(QUERIES);
    let (cut, squeeze) = (
        live(&scenario.grid, eight(Corners::Cut))?,
        live(&scenario.grid, eight(Corners::Squeeze))?,
    );
    let (our_cut, their_cut) = (time_paths(&cut, &queries), time_peer(&cut, scenario)?);
    let (ours, theirs) = (time_paths(&squeeze, &queries), time_peer(&squeeze, scenario)?);
    let [plain, pruned] = [false, true].map(|pruning| {
        let peer = GridPathfinding::new(&squeeze, pruning);
        each(&queries, |(start, goal)| peer.waypoints(start, goal))
    });
    let jumps = plain.min(pruned);
    row(&[
        scenario.name.clone(),
        show(our_cut),
        show(their_cut),
        ratio(their_cut, our_cut),
        show(ours),
        show(theirs),
        show(jumps),
        ratio(theirs.min(jumps), ours),
    ]);
    Ok(())
}

fn unreachable() -> Result<()> {
    let mut halves = made(Kind::Random, 1024)?;
    halves.fill(511..513, 0..1024, f64::INFINITY)?;
    let grid = live(&halves, eight(Corners::Squeeze))?;
    let mut random = fastrand::Rng::with_seed(1);
    let mut cell = |rows| (random.usize(rows), random.usize(..1024));
    let pairs = (0..2000).map(|_| (cell(0..511), cell(513..1024)));
    let queries: Vec<_> =
        pairs.filter(|&(start, goal)| grid.is_open(start) && grid.is_open(goal)).collect();
    let peer = GridPathfinding::new(&grid, true);
    let (ours, theirs) =
        (time_paths(&grid, &queries), each(&queries, |(start, goal)| peer.waypoints(start, goal)));
    header(&["Job", "Gridway", "grid_pathfinding", "Ratio"]);
    row(&["Unreachable goal, 1024²".into(), show(ours), show(theirs), ratio(theirs, ours)]);
    Ok(())
}
