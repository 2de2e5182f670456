//! Grids from files and from generators.

use std::path::PathBuf;

use gridway::Rules;
use gridway_io::generate::{Kind, Recipe};
use gridway_io::{LoadOptions, Margin};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::Raise;
use crate::frame::Frame;
use crate::grid::{FileMarks, Grid};
use crate::interrupt::long;
use crate::keywords::{RULES, each_keyword, take_rule};

/// A grid from a file: a text maze, a table, a Moving AI map, a picture, a ROS map, an ESRI ASCII
/// or GeoTIFF raster, a .npy or .npz array, or a .gwi file from `Grid.save`. The content tells which.
///
/// It takes the rules of a `Grid`, and these:
///
///     costs      read a table's numbers, a picture's greys or a robot map's occupancy as costs
///     wall       the value that marks a wall in a table or a raster
///     invert     in a picture, light is wall and dark is open
///     threshold  in a picture, the least grey level that counts as light (128)
///     unknown    whether a robot map's unknown cells are "wall" (default) or "open"
///     margin     whether the ground round a maze's outer wall is "wall" or "open"; if it is not
///                given, a maze picture's margin is closed, with a warning
///     header     whether a table's first row of numbers is a header, where it could be either
///     row_labels whether a table's first column holds the rows' labels, likewise
///
/// >>> _ = pathlib.Path("maze.txt").write_text("S#G\n...\n")
/// >>> grid = gridway.load("maze.txt", moves=4)
/// >>> grid.find_path(grid.start, grid.goal).cost
/// 4.0
#[pyfunction]
#[pyo3(signature = (file, **options))]
pub fn load(py: Python<'_>, file: PathBuf, options: Option<&Bound<'_, PyDict>>) -> PyResult<Grid> {
    let (keywords, mut options) = (options, LoadOptions::default());
    each_keyword(
        keywords,
        &["costs, wall, invert, threshold, unknown, margin, header, row_labels", RULES],
        |keyword| {
            match keyword.name {
                "costs" => options.costs = keyword.get("a bool")?,
                "wall" => options.wall = keyword.get("a number")?,
                "invert" => options.invert = keyword.get("a bool")?,
                "threshold" => options.threshold = keyword.get("a whole number from 0 to 255")?,
                "unknown" => {
                    options.unknown =
                        keyword.get::<String>("a string")?.parse::<gridway_io::Unknown>().raise()?
                }
                "margin" => {
                    let margin = keyword.get::<Option<String>>("a string")?;
                    options.margin =
                        margin.map(|text| text.parse::<Margin>()).transpose().raise()?
                }
                "header" => options.header = keyword.get("a bool")?,
                "row_labels" => options.row_labels = keyword.get("a bool")?,
                "moves" => options.moves = Some(keyword.choice()?),
                "corners" => options.corners = Some(keyword.choice()?),
                "diagonal_cost" => options.diagonal_cost = Some(keyword.get("a number")?),
                "charge" => options.charge = Some(keyword.choice()?),
                _ => return Ok(false),
            }
            Ok(true)
        },
    )?;
    let map = long(py, || gridway_io::load(&file, &options))?.raise()?;
    if map.unfenced.is_some() {
        let note = c"paths stay inside the maze's outer wall; margin=\"open\" allows its margin, \
            and margin=\"wall\" closes it without this warning";
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), note, 1)?;
    }
    let marks = FileMarks { start: map.start, goal: map.goal, frame: map.frame.map(Frame) };
    Ok(Grid::new(map.grid, marks))
}

/// A seeded map of any shape. The kinds are "maze", "rooms", "random", "caves", "empty",
/// "spiral", "checkerboard", "stripes", "pillars" and "regions", and the weighted "terrain",
/// "noise" and "patches".
///
/// It takes the rules of a `Grid`, and `seed`, `density` (the share of walls in random maps and
/// caves) and `scale` (the size of the map's features, in cells).
///
/// >>> gridway.generate("terrain", (64, 96), seed=1)
/// <gridway.Grid 64 × 96, weighted, moves=8>
#[pyfunction]
#[pyo3(signature = (kind, shape, **options))]
pub fn generate(
    kind: &str,
    shape: &Bound<'_, PyAny>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Grid> {
    let keyword = crate::keywords::Keyword { name: "shape", value: shape };
    let [rows, cols] = keyword.get("a pair of whole numbers, (rows, cols)")?;
    let (mut recipe, mut rules) =
        (Recipe::new(kind.parse::<Kind>().raise()?, rows, cols), Rules::default());
    each_keyword(options, &["seed, density, scale", RULES], |keyword| {
        recipe = match keyword.name {
            "seed" => recipe.seed(keyword.get("a whole number, 0 or more")?),
            "density" => recipe.density(keyword.get("a number")?),
            "scale" => recipe.scale(keyword.get("a whole number, 1 or more")?),
            _ => return take_rule(&mut rules, keyword),
        };
        Ok(true)
    })?;
    Grid::with_rules(long(shape.py(), || recipe.build())?.raise()?, rules)
}

#[pymethods]
impl Grid {
    /// The start that the grid's file names, such as `S` in a text maze, or None.
    #[getter]
    fn start(&self) -> Option<gridway::Cell> {
        self.marks.start
    }

    /// The goal that the grid's file names, such as `G` in a text maze, or None.
    #[getter]
    fn goal(&self) -> Option<gridway::Cell> {
        self.marks.goal
    }

    /// The `Frame` of a robot map or a raster that was loaded, or None.
    #[getter]
    fn frame(&self) -> Option<Frame> {
        self.marks.frame.clone()
    }
}
