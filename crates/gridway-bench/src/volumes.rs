//! Volumes, corner to corner, under dijkstra3d's rules and under the default ones.
//!
//! The arguments are the sides, 128 and 256 by default. The peers are timed from Python.

use anyhow::Result;
use gridway::{Corners, Grid, Moves, Rules, Shape};

use crate::measure::{best, header, row, show};

type Terrain = (&'static str, fn(f64) -> f64);

/// Each makes a cell's cost from a random number below 1.
const TERRAINS: [Terrain; 3] = [
    ("20% walls", |random| if random < 0.2 { f64::INFINITY } else { 1.0 }),
    ("Whole costs, 1 to 10", |random| 1.0 + (10.0 * random).floor()),
    ("Any costs, 1 to 10", |random| f64::from(1.0 + 9.0 * random as f32)),
];

pub fn run(sides: &[String]) -> Result<()> {
    let sides: Vec<usize> = sides.iter().map(|side| side.parse()).collect::<Result<_, _>>()?;
    let even = Rules { corners: Corners::Squeeze, diagonal_cost: 1.0, ..Rules::default() };
    let rules = [
        ("6", Rules { moves: Moves::Six, ..Rules::default() }),
        ("26, all of length 1", Rules { moves: Moves::TwentySix, ..even }),
        ("26", Rules { moves: Moves::TwentySix, ..Rules::default() }),
    ];
    header(&["Volume", "Moves", "Path", "Field"]);
    for side in if sides.is_empty() { vec![128, 256] } else { sides } {
        let shape = Shape::layered(side, side, side);
        let (start, goal) = ((0, 0), shape.cell(side - 1, side - 1, side - 1)?);
        for (name, cost) in TERRAINS {
            let mut random = fastrand::Rng::with_seed(1);
            let mut costs = Vec::from_iter((0..shape.cell_count()).map(|_| cost(random.f64())));
            (costs[0], costs[shape.index(goal)]) = (1.0, 1.0);
            for (moves, rules) in rules {
                let grid = Grid::from_shape(shape, &costs)?.with_rules(rules)?;
                let path = best(|| grid.find_path(start, goal));
                let field = best(|| grid.field_from(&[start]));
                row(&[format!("{name}, {side}³"), moves.into(), show(path), show(field)]);
            }
        }
    }
    Ok(())
}
