//! Each query option beside the textbook A*, the cost of edits, and the quality of smoothing.
//!
//! `options [WORD...]` times only the options whose names have one of the words, and gives only
//! the tables named among `short`, `edits` and `quality`.

mod quality;

use std::hint::black_box;

use anyhow::Result;
use fastrand::Rng;
use gridway::{
    AStar, Cell, Grid, Moves, Options, Outcome, PausedSearch, Progress, Rules, WallCost,
};
use gridway_io::generate::{Kind, Recipe, queries};

use crate::measure::{header, once, ratio, row, show};

/// A query, and what its options need that depends on it.
struct Case {
    start: Cell,
    goal: Cell,
    cost: f64,
    /// Other units, anywhere but at the ends.
    crowd: Vec<Cell>,
    /// One unit, halfway along the path.
    blocker: [Cell; 1],
    /// The wall that is next after the goal in reading order.
    wall: Cell,
}

type Ask = fn(&Grid, &Case) -> Outcome;

fn ask(grid: &Grid, case: &Case, goal: Cell, change: impl FnOnce(&mut Options)) -> Outcome {
    let mut options = Options::default();
    change(&mut options);
    grid.find_path_with(case.start, &[goal], &options).expect("a valid query").outcome
}

fn among(grid: &Grid, case: &Case, obstacles: &[Cell]) -> Outcome {
    let options = Options { obstacles, ..Options::default() };
    grid.find_path_with(case.start, &[case.goal], &options).expect("a valid query").outcome
}

fn in_slices(grid: &Grid, case: &Case) -> Outcome {
    let search = PausedSearch::new(grid, case.start, &[case.goal], &Options::default());
    let mut progress = Progress::Paused(search.expect("a valid query"));
    loop {
        match progress {
            Progress::Paused(search) => progress = search.resume(1000),
            Progress::Done(answer) => return answer.outcome,
        }
    }
}

const FADING: Option<WallCost> = Some(WallCost { extra: 2.0, range: 4.0 });

/// Large agents snap, so that their queries are not refused at once.
const OPTIONS: &[(&str, Ask)] = &[
    ("none", |grid, case| ask(grid, case, case.goal, |_| {})),
    ("32 obstacles", |grid, case| among(grid, case, &case.crowd)),
    ("obstacle on the path", |grid, case| among(grid, case, &case.blocker)),
    ("nearest", |grid, case| ask(grid, case, case.wall, |o| o.nearest = true)),
    ("snap", |grid, case| ask(grid, case, case.wall, |o| o.snap = true)),
    ("cost limit", |grid, case| ask(grid, case, case.goal, |o| o.max_cost = Some(case.cost + 1.0))),
    ("work limit", |grid, case| ask(grid, case, case.goal, |o| o.max_work = Some(1 << 30))),
    ("paused", in_slices),
    ("radius 1", |grid, case| ask(grid, case, case.goal, |o| (o.radius, o.snap) = (1.0, true))),
    ("size 2", |grid, case| ask(grid, case, case.goal, |o| (o.size, o.snap) = (2, true))),
    ("wall cost", |grid, case| ask(grid, case, case.goal, |o| o.wall_cost = FADING)),
    ("fewest turns", |grid, case| ask(grid, case, case.goal, |o| o.fewest_turns = true)),
    ("smooth", |grid, case| ask(grid, case, case.goal, |o| o.smooth = true)),
];

pub fn run(arguments: &[String]) -> Result<()> {
    let is_chosen = |name: &str| crate::maps::is_chosen(name, arguments);
    let chosen: Vec<_> = OPTIONS.iter().filter(|(name, _)| is_chosen(name)).collect();
    if !chosen.is_empty() {
        println!("\nTimes faster than the textbook A* between the same ends, and the time taken.");
        header(
            &["Map"].into_iter().chain(chosen.iter().map(|(name, _)| *name)).collect::<Vec<_>>(),
        );
        for (side, count) in [(64, 200), (768, 10)] {
            for (name, grid) in maps(side)? {
                let cases = cases(&grid, queries(&grid, count, 3));
                let ratios = chosen.iter().map(|option| compare(&grid, &cases, option));
                row(&[name].into_iter().chain(ratios).collect::<Vec<_>>());
            }
        }
    }
    type Table = fn() -> Result<()>;
    let tables: [(_, Table); 3] =
        [("short", short_queries), ("edits", edits), ("quality", quality::run)];
    tables.iter().filter(|(name, _)| is_chosen(name)).try_for_each(|(_, table)| table())
}

fn maps(side: usize) -> Result<Vec<(String, Grid)>> {
    let recipe = |kind| Recipe::new(kind, side, side).seed(3);
    let (caves, random) = (recipe(Kind::Caves).scale(8 + side / 24), recipe(Kind::Random));
    let build = |(name, recipe, moves): (&str, Recipe, Moves)| {
        let grid = recipe.build()?.with_rules(Rules { moves, ..Rules::default() })?;
        Ok((format!("{name} {side}², {moves} moves"), grid))
    };
    let maps = [
        ("caves", caves, Moves::Eight),
        ("caves", caves, Moves::Four),
        ("rooms", recipe(Kind::Rooms), Moves::Eight),
        ("10% walls", random.density(0.1), Moves::Eight),
        ("10% walls", random.density(0.1), Moves::Four),
        ("1% walls", random.density(0.01), Moves::Eight),
        ("patches", recipe(Kind::Patches), Moves::Eight),
        ("terrain", recipe(Kind::Terrain), Moves::Eight),
    ];
    maps.into_iter().map(build).collect()
}

fn cases(grid: &Grid, pairs: Vec<(Cell, Cell)>) -> Vec<Case> {
    let mut random = Rng::with_seed(3);
    let case = |(start, goal): (Cell, Cell)| {
        let path = grid.find_path(start, goal).ok()?.into_path()?;
        let anywhere = || (random.usize(..grid.rows()), random.usize(..grid.cols()));
        let crowd = std::iter::repeat_with(anywhere).filter(|cell| ![start, goal].contains(cell));
        let blocker = path.cells().nth(path.cells().len() / 2).filter(|&cell| cell != goal)?;
        let mut rest = (goal.1..grid.cols()).map(|col| (goal.0, col));
        let wall = rest.find(|&cell| !grid.is_open(cell)).unwrap_or(goal);
        let crowd = crowd.take(32).collect();
        Some(Case { start, goal, cost: path.cost(), crowd, blocker: [blocker], wall })
    };
    pairs.into_iter().filter_map(case).collect()
}

/// The mean of each case's least time for each of two jobs. They take turns, so that a busy machine
/// slows both alike, and the least leaves out set-up.
fn race(cases: usize, mut job: impl FnMut(usize, usize)) -> [f64; 2] {
    let mut least = vec![[f64::INFINITY; 2]; cases];
    for _ in 0..3 {
        for (case, least) in least.iter_mut().enumerate() {
            (0..2).for_each(|which| least[which] = least[which].min(once(|| job(which, case)).0));
        }
    }
    [0, 1].map(|which| least.iter().map(|both| both[which]).sum::<f64>() / cases as f64)
}

fn textbook(grid: &Grid, (start, goal): (Cell, Cell)) -> Outcome {
    AStar::default().find_path(grid, start, goal).expect("a valid query")
}

/// An option's time, and its ratio to the textbook's.
fn compare(grid: &Grid, cases: &[Case], (name, ask): &(&str, Ask)) -> String {
    let ends_of = |case| {
        let path = ask(grid, case).into_path();
        let ends = path.and_then(|path| Some((path.cells().next()?, path.cells().last()?)));
        ends.unwrap_or((case.start, case.goal))
    };
    let (ends, map): (Vec<_>, _) = (cases.iter().map(ends_of).collect(), agent_map(grid, name));
    let [peer, ours] = race(cases.len(), |which, case| {
        black_box(match which {
            0 => textbook(map.as_ref().unwrap_or(grid), ends[case]),
            _ => ask(grid, &cases[case]),
        });
    });
    format!("{} ({})", ratio(peer, ours), show(ours))
}

/// The map on which the textbook search has the same problem to solve as a large agent.
fn agent_map(grid: &Grid, option: &str) -> Option<Grid> {
    let cost = |(row, col): Cell, down: isize, right: isize| {
        grid.cost((row.wrapping_add_signed(down), col.wrapping_add_signed(right)))
    };
    let near =
        |reach: isize| (-reach..=reach).flat_map(move |a| (-reach..=reach).map(move |b| (a, b)));
    let clearance = |cell, reach| {
        let walls = near(reach).filter(|&(down, right)| cost(cell, down, right).is_infinite());
        (walls.map(|(down, right)| down * down + right * right).min().unwrap_or(99) as f64).sqrt()
    };
    let cost = |cell| match option {
        "radius 1" => Some(if clearance(cell, 1) > 1.0 { grid.cost(cell) } else { f64::INFINITY }),
        "size 2" => (0..4).map(|place| cost(cell, place / 2, place % 2)).reduce(f64::max),
        "wall cost" => FADING.map(|WallCost { extra, range }| {
            grid.cost(cell)
                * (1.0 + extra * (1.0 - clearance(cell, range as isize) / range).max(0.0))
        }),
        _ => None,
    };
    let (rows, cols) = (grid.rows(), grid.cols());
    let costs: Option<Vec<_>> =
        (0..rows * cols).map(|place| cost((place / cols, place % cols))).collect();
    Grid::from_costs(rows, cols, &costs?).ok()?.with_rules(grid.rules()).ok()
}

/// The same short queries, in the corner of ever larger maps.
fn short_queries() -> Result<()> {
    let corner = Recipe::new(Kind::Pillars, 64, 64).build()?;
    let near =
        |&(start, goal): &(Cell, Cell)| start.0.abs_diff(goal.0) + start.1.abs_diff(goal.1) < 24;
    let cases = cases(&corner, queries(&corner, 1000, 3).into_iter().filter(near).collect());
    let tiled = |side| Grid::from_fn(side, side, |(row, col)| corner.is_open((row % 64, col % 64)));
    let grids = [tiled(64)?, tiled(2048)?];
    let plain: Ask = |grid, case| textbook(grid, (case.start, case.goal));
    header(&["Short query", "64²", "2048²"]);
    for (name, ask) in [("textbook", plain)].iter().chain(OPTIONS) {
        let times =
            race(cases.len(), |which, case| drop(black_box(ask(&grids[which], &cases[case]))));
        row(&[name.to_string(), show(times[0]), show(times[1])]);
    }
    Ok(())
}

/// What a kept agent's grid costs to make, and adds to an edit.
fn edits() -> Result<()> {
    header(&["Agent", "Map", "First query", "One edit"]);
    for (name, ask) in OPTIONS.iter().filter(|(name, _)| ["radius 1", "wall cost"].contains(name)) {
        for side in [128, 512, 2048] {
            let mut grid = Recipe::new(Kind::Caves, side, side).build()?;
            let cases = cases(&grid, queries(&grid, 100, 3));
            let shortest = cases.iter().min_by(|one, other| one.cost.total_cmp(&other.cost));
            let first = once(|| shortest.map(|case| ask(&grid, case))).0;
            let [walling, opening] = race(cases.len(), |which, case| {
                grid.set_cost(cases[case].goal, [f64::INFINITY, 1.0][which]).expect("on the map");
            });
            row(&[
                name.to_string(),
                format!("caves {side}²"),
                show(first),
                show(walling.midpoint(opening)),
            ]);
        }
    }
    Ok(())
}
