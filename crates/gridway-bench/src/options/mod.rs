//! Each query option beside the textbook A*, the cost of edits, and the quality of smoothing.
//!
//! `options [WORD...]` times only the options whose names have one of the words, and gives only
//! the tables named among `short`, `edits` and `quality`.

mod quality;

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
    let is_chosen =
        |name: &str| arguments.is_empty() || arguments.iter().any(|word| name.contains(word));
    let chosen: Vec<_> = OPTIONS.iter().filter(|(name, _)| is_chosen(name)).collect();
    if !chosen.is_empty() {
        println!("\nTimes faster than the textbook A* between the same ends.");
        let names = chosen.iter().map(|(name, _)| *name);
        header(&["Map", "Textbook"].into_iter().chain(names).collect::<Vec<_>>());
        for (side, count) in [(64, 200), (768, 12)] {
            for (name, grid) in maps(side)? {
                let cases = cases(&grid, queries(&grid, count, 3));
                row(&[vec![name], compare(&grid, &cases, &chosen)].concat());
            }
        }
    }
    let tables: [(_, fn() -> Result<()>); 3] =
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

/// The mean of each case's least time over some passes, which leaves out set-up and interruptions.
fn time<T, R>(cases: &[T], mut work: impl FnMut(&T) -> R) -> f64 {
    let mut least = vec![f64::INFINITY; cases.len()];
    for _ in 0..4 {
        for (least, case) in least.iter_mut().zip(cases) {
            *least = least.min(once(|| work(case)).0);
        }
    }
    least.iter().sum::<f64>() / cases.len() as f64
}

/// The textbook's time, and then each option's ratio to it.
fn compare(grid: &Grid, cases: &[Case], options: &[&(&str, Ask)]) -> Vec<String> {
    let textbook = |grid: &Grid, ends: &[(Cell, Cell)]| {
        time(ends, |&(start, goal)| AStar::default().find_path(grid, start, goal))
    };
    let plain_ends: Vec<_> = cases.iter().map(|case| (case.start, case.goal)).collect();
    let plain = textbook(grid, &plain_ends);
    let ratios = options.iter().map(|(name, ask)| {
        let ends_of = |case| {
            let path = ask(grid, case).into_path();
            let ends = path.and_then(|path| Some((path.cells().next()?, path.cells().last()?)));
            ends.unwrap_or((case.start, case.goal))
        };
        let ends: Vec<_> = cases.iter().map(ends_of).collect();
        let peer = match agent_map(grid, name) {
            None if ends == plain_ends => plain,
            map => textbook(map.as_ref().unwrap_or(grid), &ends),
        };
        ratio(peer, time(cases, |case| ask(grid, case)))
    });
    [show(plain)].into_iter().chain(ratios).collect()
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
    let textbook: Ask = |grid, case| {
        AStar::default().find_path(grid, case.start, case.goal).expect("a valid query")
    };
    header(&["Short query", "64²", "2048²"]);
    for (name, ask) in [("textbook", textbook)].iter().chain(OPTIONS) {
        let [small, large] =
            grids.each_ref().map(|grid| show(time(&cases, |case| ask(grid, case))));
        row(&[name.to_string(), small, large]);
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
            let both =
                time(&cases, |case| (grid.set_wall(case.goal), grid.set_cost(case.goal, 1.0)));
            row(&[name.to_string(), format!("caves {side}²"), show(first), show(both / 2.0)]);
        }
    }
    Ok(())
}
