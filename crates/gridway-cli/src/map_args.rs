//! The arguments of every command that reads a map.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridway::{Charge, Corners, Moves};
use gridway_io::{Frame, LoadOptions, Map, Queries, Unknown};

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
}

impl MapArgs {
    pub fn load(&self) -> Result<Map> {
        let options = LoadOptions {
            costs: self.costs,
            wall: self.wall,
            invert: self.invert,
            threshold: self.threshold,
            unknown: self.unknown.unwrap_or_default(),
            moves: self.moves,
            corners: self.corners,
            diagonal_cost: self.diagonal_cost,
            charge: self.charge,
        };
        Ok(gridway_io::load(&self.file, &options)?)
    }

    /// Reads the map and a list of queries on it, in world coordinates if `world`.
    pub fn load_with_queries(&self, queries: &Path, world: bool) -> Result<(Map, Queries)> {
        let both_piped = self.file == Path::new("-") && queries == self.file;
        ensure!(!both_piped, "the map and the queries cannot both come from standard input");
        let map = self.load()?;
        let queries = match Units::new(&map, world)?.frame {
            Some(frame) => gridway_io::load_world_queries(queries, frame)?,
            None => gridway_io::load_queries(queries)?,
        };
        queries.check(&map.grid)?;
        Ok((map, queries))
    }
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
            return Ok(Self::CELLS);
        }
        let frame = frame(map)?;
        Ok(Self { frame: Some(frame), cell_size: frame.cell_size()? })
    }
}

pub fn frame(map: &Map) -> Result<&Frame> {
    let reason =
        "this map has no world coordinates: only ROS maps, ESRI ASCII grids and GeoTIFFs do";
    map.frame.as_ref().context(reason)
}
