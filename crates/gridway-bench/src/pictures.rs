//! A maze picture read, solved and written, and the cost of each kind of output.

use anyhow::{Context, Result};
use gridway::{AStar, Grid, Heuristic, Setup};
use gridway_io::generate::{Kind, Recipe};
use gridway_io::write::{self, MapStyle};
use gridway_io::{Explanation, LoadOptions, Openings, Picture, load, write_atomically};

use crate::measure::{best, header, row, show};

pub fn run(_: &[String]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [input, output] = ["maze.png", "solved.png"].map(|name| folder.path().join(name));
    header(&["Maze picture", "Corridor, pixels", "Read, solved and written", "Drawing alone"]);
    for corridor in [1, 4, 20] {
        let maze = maze(corridor)?;
        write_atomically(&input, &[], |out| write::map(out, &maze, MapStyle::Png))?;
        let solve = || -> Result<_> {
            let grid = load(&input, &LoadOptions::default())?.grid.with_setup(Setup::OneCall);
            let Openings { start, goal, fenced } = Openings::find(&grid)?;
            let outcome = fenced.as_ref().unwrap_or(&grid).find_path(start, goal)?;
            let path = outcome.into_path().context("the maze has a way through")?;
            let bytes = Picture::new(&grid).with_path(&path).png();
            write_atomically(&output, &[], |out| out.write_all(&bytes))?;
            Ok(path)
        };
        let path = solve()?;
        let drawing = best(|| Picture::new(&maze).with_path(&path).png());
        let size = format!("{} × {}", maze.rows(), maze.cols());
        row(&[size, corridor.to_string(), show(best(solve)), show(drawing)]);
    }

    header(&["Output", "Time", "Size"]);
    let terrain = Recipe::new(Kind::Terrain, 2048, 2048).build()?;
    let field = terrain.field_from(&[(0, 0)])?;
    let ground = Recipe::new(Kind::Empty, 250, 400).build()?;
    let dijkstra = AStar { heuristic: Some(Heuristic::Zero), ..AStar::default() };
    let explanation = Explanation::new(&ground, dijkstra, (0, 0), (249, 399))?;
    let page = || {
        let mut bytes = Vec::new();
        explanation.write_html("ground", &mut bytes).expect("memory takes any bytes");
        bytes
    };
    let outputs: [(&str, &dyn Fn() -> Vec<u8>); 3] = [
        ("PNG of 2048 × 2048 terrain", &|| Picture::new(&terrain).png()),
        ("PNG of its field", &|| Picture::new(&terrain).with_field(field.costs()).png()),
        ("Page of 100,000 steps", &page),
    ];
    for (name, make) in outputs {
        row(&[name.into(), show(best(make)), format!("{:.1} MB", make().len() as f64 / 1e6)]);
    }
    Ok(())
}

/// At least 2000 pixels a side, inside an outer wall with an opening at two opposite corners.
fn maze(corridor: usize) -> Result<Grid> {
    let inner = (2000 / corridor - 2) | 1;
    let maze = Recipe::new(Kind::Maze, inner, inner).seed(1).build()?;
    let side = (inner + 2) * corridor;
    Ok(Grid::from_fn(side, side, |(row, col)| {
        let (row, col) = (row / corridor, col / corridor);
        [(0, 1), (inner + 1, inner)].contains(&(row, col))
            || maze.is_open((row.wrapping_sub(1), col.wrapping_sub(1)))
    })?)
}
