//! The arguments of every command that reads a map.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::BoolishValueParser;
use gridway::{Charge, Corners, Moves};
use gridway_io::{Frame, LoadOptions, Map, Margin, Queries, Unknown};

use crate::output;

#[derive(clap::Args)]
pub struct MapArgs {
    /// A text maze, table, Moving AI map, picture, ROS map, raster or .gwi file
    #[arg(value_name = "MAP")]
    pub file: PathBuf,

    /// Step in 4 or 8 directions [default: 8]
    #[arg(long, value_name = "4|8", help_heading = "Movement")]
    moves: Option<Moves>,
    /// When a diagonal step may pass walls: if both side cells are open (strict), if one is (cut),
    /// or always (squeeze) [default: strict]
    #[arg(long, value_name = "strict|cut|squeeze", help_heading = "Movement")]
    corners: Option<Corners>,
    /// The length of a diagonal step, from 1 to 2 [default: √2]
    #[arg(long, value_name = "X", allow_negative_numbers = true, help_heading = "Movement")]
    diagonal_cost: Option<f64>,
    /// A step pays for the cell entered, or the mean of both cells [default: entered]
    #[arg(long, value_name = "entered|mean", help_heading = "Movement")]
    charge: Option<Charge>,

    /// Read each value as a cost, not as a maze in which 1 is a wall
    #[arg(long, help_heading = "Reading the map")]
    costs: bool,
    /// The value that marks a wall
    #[arg(long, value_name = "V", allow_hyphen_values = true, help_heading = "Reading the map")]
    wall: Option<f64>,
    /// In a picture, light is wall and dark is open
    #[arg(long, help_heading = "Reading the map")]
    invert: bool,
    /// In a picture, the least grey level that counts as light [default: 128]
    #[arg(long, value_name = "0-255", help_heading = "Reading the map")]
    threshold: Option<u8>,
    /// What the unknown cells of a ROS map are [default: wall]
    #[arg(long, value_name = "wall|open", help_heading = "Reading the map")]
    unknown: Option<Unknown>,
    /// What the ground round a maze's outer wall is [default: wall in a picture of a maze]
    #[arg(long, value_name = "wall|open", help_heading = "Reading the map")]
    margin: Option<Margin>,
    /// Whether a table's first row of numbers is a header, where it could be either
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new())]
    #[arg(hide_possible_values = true, help_heading = "Reading the map")]
    header: Option<bool>,
    /// Whether a table's first column holds the rows' labels, where it could be either
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new())]
    #[arg(hide_possible_values = true, help_heading = "Reading the map")]
    row_labels: Option<bool>,
}

impl MapArgs {
    pub fn load(&self) -> Result<Map> {
        let map = self.load_quietly()?;
        if map.unfenced.is_some() {
            note_closed_margin();
        }
        Ok(map)
    }

    /// For commands whose ends decide whether a maze's margin stays closed, and which then say so.
    pub fn load_quietly(&self) -> Result<Map> {
        Ok(gridway_io::load(&self.file, &self.options())?)
    }

    pub fn options(&self) -> LoadOptions {
        LoadOptions {
            costs: self.costs,
            wall: self.wall,
            invert: self.invert,
            threshold: self.threshold,
            unknown: self.unknown.unwrap_or_default(),
            header: self.header,
            row_labels: self.row_labels,
            margin: self.margin,
            moves: self.moves,
            corners: self.corners,
            diagonal_cost: self.diagonal_cost,
            charge: self.charge,
            ..LoadOptions::default()
        }
    }
}

pub fn note_closed_margin() {
    output::note("note: paths stay inside the maze's outer wall; --margin open allows its margin");
}

/// Reads a list of queries, and checks that they lie on the map.
pub fn load_queries(file: &Path, map: &Map, units: Units) -> Result<Queries> {
    let both_piped = file.as_os_str() == "-" && map.inputs.iter().any(|input| input == file);
    ensure!(!both_piped, "the map and the queries cannot both come from standard input");
    let queries = match units.frame {
        Some(frame) => gridway_io::load_world_queries(file, frame)?,
        None => gridway_io::load_queries(file)?,
    };
    queries.check(&map.grid)?;
    Ok(queries)
}

/// What places and lengths are given in: cells, or with `--world` the map's own coordinates.
#[derive(Clone, Copy)]
pub struct Units<'a> {
    pub frame: Option<&'a Frame>,
    /// The side of a cell.
    pub cell_size: f64,
}

impl<'a> Units<'a> {
    pub const CELLS: Self = Self { frame: None, cell_size: 1.0 };

    pub fn new(map: &'a Map, world: bool) -> Result<Self> {
        if !world {
            if let Some(Err(reason)) = map.frame.as_ref().map(Frame::cell_size) {
                output::note(format_args!(
                    "note: steps are measured in cells, not on the ground: {reason}"
                ));
            }
            return Ok(Self::CELLS);
        }
        let frame = frame(map)?;
        Ok(Self { frame: Some(frame), cell_size: frame.cell_size()? })
    }

    /// A length or a cost in cells. Rounding makes 0.15 m on cells of 0.05 m exactly 3, not just under.
    pub fn in_cells(self, length: f64) -> f64 {
        if self.frame.is_some() { (length / self.cell_size * 1e9).round() / 1e9 } else { length }
    }
}

pub fn frame(map: &Map) -> Result<&Frame> {
    let reason =
        "this map has no world coordinates: only ROS maps, ESRI ASCII grids and GeoTIFFs do";
    map.frame.as_ref().context(reason)
}
