//! Fields on each kind of flat map, ranges among units, and the repair of a flow field.

use anyhow::Result;
use fastrand::Rng;
use gridway::{Cell, Crs, CrsKind, Frame, Grid, Hex, Moves, Options, Rules, Shape, Slope, Spacing};

use crate::measure::{best, each, header, once, ratio, row, show};

pub fn run(_: &[String]) -> Result<()> {
    lattices(2048)?;
    ranges()?;
    repairs(1024)
}

/// Rolling ground, from 1 to 9.
fn hills(side: usize) -> Vec<f32> {
    let height = |(row, col): Cell| {
        let (y, x) = (row as f32 / 37.0, col as f32 / 29.0);
        5.0 + 2.5 * (y + (0.3 * x).sin()).sin() * (x - 0.4 * y).cos()
            + 1.5 * (2.3 * x + 1.7 * y).sin()
    };
    Shape::flat(side, side).cells().map(height).collect()
}

fn lattices(side: usize) -> Result<()> {
    let (shape, costs, plain) = (Shape::flat(side, side), hills(side), Rules::default());
    let grid = |rules| Grid::from_shape(shape, &costs)?.with_rules(rules);
    let frame = Frame::from_transform(shape, [0.01, 0.0, 0.0, 0.0, -0.01, 60.0])?
        .with_crs(Crs { kind: CrsKind::Degrees, ..Crs::default() });
    let heights = Vec::from_iter(costs.iter().map(|height| 40.0 * height));
    let slopes = |slope, moves| {
        let grid = Grid::from_heights(shape, &heights, slope)?;
        let rules = Rules { moves, spacing: Some(Spacing::even(30.0)), ..grid.rules() };
        grid.with_rules(rules)
    };
    let grids = [
        ("Squares", grid(plain)?),
        ("Degrees", grid(plain)?.with_frame(frame)?.into_world()?),
        ("Hexes", grid(Rules { hex: Some(Hex::OddR), moves: Moves::Six, ..plain })?),
        ("16 moves", grid(Rules { moves: Moves::Sixteen, ..plain })?),
        ("Tobler", slopes(Slope::Tobler, Moves::Eight)?),
        ("Walk", slopes(Slope::Walk, Moves::Eight)?),
        ("Walk, 16 moves", slopes(Slope::Walk, Moves::Sixteen)?),
    ];
    header(&[&format!("Map of {side}²"), "Field", "Beside squares"]);
    let mut squares = None;
    for (name, grid) in grids {
        let seconds = best(|| grid.field_from(&[(side / 2, side / 2)]));
        let slowdown = seconds / *squares.get_or_insert(seconds);
        row(&[name.into(), show(seconds), format!("{slowdown:.2}×")]);
    }
    Ok(())
}

fn ranges() -> Result<()> {
    header(&["Map", "Range of 10 steps among 50 units"]);
    for side in [64, 4096] {
        let (mut random, corner) = (Rng::with_seed(1), side / 2 - 32);
        let grid = Grid::from_fn(side, side, |_| random.u8(..10) > 0)?;
        let mut place = || corner + random.usize(..64);
        let units = Vec::from_iter((0..50).map(|_| (place(), place())));
        let options = Options { obstacles: &units, ..Options::default() };
        let seconds = each(&units, |unit| grid.range_from_with(&[unit], 10.0, &options));
        row(&[format!("{side}²"), show(seconds)]);
    }
    Ok(())
}

fn repairs(side: usize) -> Result<()> {
    const TOWERS: usize = 200;
    header(&[
        &format!("Map of {side}²"),
        "Rebuild",
        "Median repair",
        "Ratio",
        "Worst, in rebuilds",
    ]);
    let (mut random, target) = (Rng::with_seed(1), (side / 2, side / 2));
    for (name, mut grid) in [
        ("Open", Grid::from_fn(side, side, |_| true)?),
        ("20% walls", Grid::from_fn(side, side, |cell| cell.0 == target.0 || random.u8(..5) > 0)?),
        ("Hills", Grid::from_costs(side, side, &hills(side))?),
    ] {
        let (mut field, rebuild) = (grid.field_to(&[target])?, best(|| grid.field_to(&[target])));
        let mut towers =
            Vec::from_iter((0..TOWERS).map(|_| (random.usize(..side), random.usize(..side))));
        // A tower beside the target changes most of the field.
        towers.push((target.0, target.1 + 1));
        let mut times = Vec::new();
        for tower in towers {
            grid.set_wall(tower)?;
            let (seconds, result) = once(|| field.update(&grid));
            times.push(result.map(|()| seconds)?);
        }
        times.sort_by(f64::total_cmp);
        let (median, worst) = (times[TOWERS / 2], format!("{:.2}", times[TOWERS] / rebuild));
        row(&[name.into(), show(rebuild), show(median), ratio(rebuild, median), worst]);
    }
    Ok(())
}
