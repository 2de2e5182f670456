//! Checks on the public data, which `scripts/test` runs when `GRIDWAY_DATA` names its folder.

use std::path::{Path, PathBuf};
use std::{env, fs};

use gridway::Grid;
use gridway_io::{Openings, Queries, load, load_queries};

use crate::support::{plain, read};

fn walk(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { walk(&path) } else { vec![path] }).collect()
}

/// The files with one of these endings.
fn files(endings: &[&str]) -> Vec<PathBuf> {
    let folder = env::var_os("GRIDWAY_DATA").expect("GRIDWAY_DATA names the public data");
    let mut files = walk(folder.as_ref());
    files.retain(|file| endings.iter().any(|ending| file.extension() == Some(ending.as_ref())));
    assert!(!files.is_empty(), "GRIDWAY_DATA holds no {endings:?}");
    files
}

#[test]
#[ignore = "needs GRIDWAY_DATA"]
fn every_file_loads() {
    for file in files(&["map", "yaml", "pgm", "png", "asc", "tif"]) {
        let map = load(&file, &plain()).unwrap();
        let is_placed = ["yaml", "asc", "tif"].iter().any(|end| file.extension().unwrap() == *end);
        assert_eq!(map.frame.is_some(), is_placed, "{file:?}");
        if file.ends_with("braid200.png") {
            let openings = Openings::find(&map.grid).unwrap();
            assert_eq!((openings.start.0, openings.goal.0), (0, 200));
        }
    }
}

fn scenarios() -> impl Iterator<Item = (PathBuf, Grid, Queries)> {
    files(&["scen"]).into_iter().map(|file| {
        let name = file.file_stem().unwrap().to_str().unwrap().replace("-random-1", ".map");
        let grid = load(file.with_file_name(name), &plain()).unwrap().grid;
        let queries = load_queries(&file).unwrap();
        queries.check(&grid).unwrap();
        (file, grid, queries)
    })
}

fn assert_published_lengths(file: &Path, grid: &Grid, queries: &Queries) {
    let outcomes = grid.find_paths(&queries.pairs).unwrap();
    let lengths = queries.lengths.as_ref().unwrap();
    assert!(!lengths.is_empty());
    for ((&(start, goal), outcome), &length) in queries.pairs.iter().zip(outcomes).zip(lengths) {
        let matches = match outcome.path() {
            Some(path) => (path.cost() - length).abs() <= 0.0051,
            None => length == 0.0 && start != goal || !grid.is_open(start) && !grid.is_open(goal),
        };
        assert!(matches, "{file:?}: {start:?} to {goal:?} is {length}, not {outcome:?}");
    }
}

#[test]
#[ignore = "needs GRIDWAY_DATA"]
fn every_scenario_row_matches_on_the_live_map() {
    for (file, grid, queries) in scenarios() {
        assert_published_lengths(&file, &grid, &queries);
    }
}

#[test]
#[ignore = "needs GRIDWAY_DATA"]
fn every_scenario_row_matches_through_the_index() {
    for (file, mut grid, queries) in scenarios() {
        grid.prepare();
        let mut bytes = Vec::new();
        grid.write_to(&mut bytes).unwrap();
        assert_published_lengths(&file, &read(bytes, &plain()).grid, &queries);
    }
}
