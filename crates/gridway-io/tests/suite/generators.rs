//! Generated maps have the shape that their kind promises.

use gridway::{Grid, Moves, Rules};
use gridway_io::generate::{Kind, Recipe, queries};

use crate::support::*;

fn open_cells(grid: &Grid) -> usize {
    walls(grid).matches('.').count()
}

#[test]
fn every_kind_has_any_size_and_follows_its_seed() {
    for kind in Kind::ALL {
        assert_eq!(kind.to_string().to_uppercase().parse::<Kind>().unwrap(), kind);
        for (rows, cols) in [(1, 1), (1, 30), (30, 1), (2, 2), (17, 40)] {
            for recipe in [1, 2, 100].map(|scale| match kind {
                Kind::Random | Kind::Noise | Kind::Empty => Recipe::new(kind, rows, cols),
                _ => Recipe::new(kind, rows, cols).scale(scale),
            }) {
                let grid = recipe.build().unwrap();
                assert_eq!((grid.rows(), grid.cols()), (rows, cols));
            }
        }
        let make = |seed| costs(&Recipe::new(kind, 90, 90).seed(seed).build().unwrap());
        let is_fixed =
            matches!(kind, Kind::Empty | Kind::Spiral | Kind::Checkerboard | Kind::Regions);
        assert_eq!(make(1), make(1));
        assert_eq!(make(1) == make(2), is_fixed, "{kind}");
    }
    assert!(Recipe::new(Kind::Maze, 1 << 20, 1 << 20).build().is_err());
    assert!(Recipe::new(Kind::Random, 9, 9).density(1.5).build().is_err());
    assert_fails(Recipe::new(Kind::Maze, 9, 9).density(0.3).build(), "`maze` has no density");
    assert_fails(Recipe::new(Kind::Random, 9, 9).scale(2).build(), "`random` has no scale");
}

#[test]
fn mazes_rooms_spirals_and_stripes_are_all_one_region() {
    for kind in [Kind::Maze, Kind::Rooms, Kind::Spiral, Kind::Stripes, Kind::Pillars] {
        for (rows, cols) in [(21, 41), (20, 36), (47, 10), (70, 70)] {
            let grid = Recipe::new(kind, rows, cols).seed(rows as u64).build().unwrap();
            let grid = grid.with_rules(Rules { moves: Moves::Four, ..Rules::default() }).unwrap();
            let field = grid.field_from(&[(0, 0)]).unwrap();
            let reached = field.costs().iter().filter(|cost| cost.is_finite()).count();
            assert_eq!(reached, open_cells(&grid), "{kind} {rows} x {cols}");
        }
    }
    // A tree of 11 × 21 chambers has one passage fewer than chambers.
    assert_eq!(open_cells(&Recipe::new(Kind::Maze, 21, 41).build().unwrap()), 2 * 11 * 21 - 1);
}

#[test]
fn the_density_is_the_share_of_walls() {
    for kind in [Kind::Random, Kind::Caves] {
        let grid = Recipe::new(kind, 100, 100).density(0.3).build().unwrap();
        assert!((6700..7300).contains(&open_cells(&grid)), "{kind}");
    }
}

#[test]
fn queries_have_paths_even_among_many_small_regions() {
    for kind in [Kind::Caves, Kind::Regions, Kind::Checkerboard] {
        let grid = Recipe::new(kind, 60, 60).build().unwrap();
        let pairs = queries(&grid, 50, 1);
        assert_eq!(grid.path_costs(&pairs).unwrap().into_iter().flatten().count(), 50);
        assert_eq!(pairs.iter().any(|pair| pair.0 != pair.1), kind != Kind::Checkerboard);
    }
    assert!(queries(&Grid::from_fn(4, 4, |_| false).unwrap(), 5, 1).is_empty());
}
