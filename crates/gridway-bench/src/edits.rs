//! Ten edits and then a query, beside the `pathfinding` crate; queries after a few edits and after
//! thousands; and an edit's cost as the map grows.

use anyhow::{Result, ensure};
use fastrand::Rng;
use gridway::{Cell, Grid, Rules};
use gridway_io::generate::Kind;

use crate::maps::{Query, Scenario, live, made, scenarios, time_paths};
use crate::measure::{header, once, ratio, row, show};
use crate::peers::Pathfinding;

/// A cell, and whether it ends up open.
type Edit = (Cell, bool);
const EDITS: usize = 10;

pub fn run(words: &[String]) -> Result<()> {
    header(&["Map", "Toggles", "pathfinding", "Ratio", "New walls", "pathfinding", "Ratio"]);
    let scenarios = scenarios(words)?;
    for scenario in &scenarios {
        let (grid, queries) = (live(&scenario.grid, Rules::default())?, scenario.sample(50));
        let mut cells = vec![scenario.name.clone()];
        for opens_walls in [true, false] {
            let edits = edits(&grid, EDITS * queries.len(), opens_walls);
            let (ours, found) = rounds(
                &edits,
                &queries,
                || grid.clone(),
                set,
                |grid, (start, goal)| {
                    grid.find_path(start, goal).ok()?.path().map(|path| path.cost())
                },
            );
            let (theirs, expected) = rounds(
                &edits,
                &queries,
                || Pathfinding::new(&grid),
                |peer, (cell, open)| peer.set(cell, open),
                |peer, (start, goal)| peer.cost(start, goal),
            );
            ensure!((found - expected).abs() <= 1e-4 * found, "{found} against {expected}");
            cells.extend([show(ours), show(theirs), ratio(theirs, ours)]);
        }
        row(&cells);
    }
    header(&[
        "Map",
        "Untouched",
        "After ten digs",
        "First frames",
        "Last frames",
        "The last map, untouched",
    ]);
    scenarios.iter().try_for_each(wear)?;
    header(&["Map", "One edit"]);
    for side in [64, 512, 4096] {
        let grid = live(&made(Kind::Caves, side)?, Rules::default())?;
        let edits = edits(&grid, 1000 * EDITS, true);
        let (seconds, _) =
            rounds(&edits, &[((0, 0), (0, 0)); 1000], || grid.clone(), set, |_, _| None);
        row(&[format!("caves {side}²"), show(seconds / EDITS as f64)]);
    }
    Ok(())
}

/// The time of a query after ten digs, and in a game whose every frame digs two walls, builds two and
/// finds five paths. Each time includes the repairs.
fn wear(scenario: &Scenario) -> Result<()> {
    const FRAMES: usize = 1000;
    const QUERIES_PER_FRAME: usize = 5;
    let (mut grid, queries) = (live(&scenario.grid, Rules::default())?, scenario.sample(200));
    let (untouched, random) = (time_paths(&grid, &queries), &mut Rng::with_seed(1));
    let (mut model, mut ends) = (scenario.grid.clone(), queries.iter().cycle());
    let mut play = |frames: usize, opens: &[bool], count: usize| {
        let frame = |_| {
            let edits =
                Vec::from_iter(opens.iter().map(|&open| at_a_face(&mut model, open, random)));
            let ask = |grid: &Grid, &(start, goal): &Query| grid.find_path(start, goal).is_ok();
            once(|| {
                edits.iter().for_each(|&edit| set(&mut grid, edit));
                ends.by_ref().take(count).all(|query| ask(&grid, query))
            })
            .0
        };
        (0..frames).map(frame).sum::<f64>() / (frames * count) as f64
    };
    let dug = play(1, &[true; EDITS], queries.len());
    let [first, _, last] =
        [(); 3].map(|()| play(FRAMES, &[true, true, false, false], QUERIES_PER_FRAME));
    let times =
        [untouched, dug, first, last, time_paths(&live(&model, Rules::default())?, &queries)];
    row(&Vec::from_iter([scenario.name.clone()].into_iter().chain(times.map(show))));
    Ok(())
}

/// Opens a wall beside open ground, or walls open ground beside a wall.
fn at_a_face(grid: &mut Grid, opens: bool, random: &mut Rng) -> Edit {
    loop {
        let (row, col) = (random.usize(..grid.rows()), random.usize(..grid.cols()));
        let beside = [
            (row + 1, col),
            (row, col + 1),
            (row.wrapping_sub(1), col),
            (row, col.wrapping_sub(1)),
        ];
        if grid.is_open((row, col)) != opens && beside.iter().any(|&it| grid.is_open(it) == opens) {
            set(grid, ((row, col), opens));
            return ((row, col), opens);
        }
    }
}

fn set(grid: &mut Grid, (cell, open): Edit) {
    grid.set_cost(cell, if open { 1.0 } else { f64::INFINITY }).expect("on the map");
}

/// Changes to cells anywhere on the map, one after another.
fn edits(grid: &Grid, count: usize, opens_walls: bool) -> Vec<Edit> {
    let (mut grid, mut random) = (grid.clone(), Rng::with_seed(1));
    let mut edits = Vec::new();
    while edits.len() < count {
        let cell = (random.usize(..grid.rows()), random.usize(..grid.cols()));
        let edit = (cell, !grid.is_open(cell));
        if opens_walls || !edit.1 {
            set(&mut grid, edit);
            edits.push(edit);
        }
    }
    edits
}

/// The mean seconds for a round in the best of three passes, and the sum of the paths' costs.
fn rounds<M>(
    edits: &[Edit],
    queries: &[Query],
    fresh: impl Fn() -> M,
    edit: impl Fn(&mut M, Edit),
    cost: impl Fn(&M, Query) -> Option<f64>,
) -> (f64, f64) {
    let pass = |_| {
        let mut map = fresh();
        let round = |(edits, &query): (&[Edit], _)| {
            edits.iter().for_each(|&change| edit(&mut map, change));
            cost(&map, query)
        };
        once(|| edits.chunks(EDITS).zip(queries).filter_map(round).sum::<f64>())
    };
    let passes: [_; 3] = std::array::from_fn(pass);
    (
        passes.iter().fold(f64::INFINITY, |least, pass| least.min(pass.0)) / queries.len() as f64,
        passes[0].1,
    )
}
