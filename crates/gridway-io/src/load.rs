//! The one way in for every map format. The content decides the format, never the file's name,
//! so standard input and misnamed files work too.

use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use gridway::{Charge, Corners, Moves, Rules};

use crate::openings::Outline;
use crate::read::signature::{Signature, is_ros_map};
use crate::read::{self, esri, movingai, npy, table, text, text_maze};
use crate::{Error, Format, Map, Result, prepared};

/// How to read a map. Each option applies only to the formats that it names.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    /// Read a table's numbers, a picture's grey levels or a robot map's occupancy as costs.
    pub costs: bool,
    /// The value that marks a wall in a table or a raster.
    pub wall: Option<f64>,
    /// In a picture, light is wall and dark is open.
    pub invert: bool,
    /// In a picture, the least grey level that counts as light. 128 if unset.
    pub threshold: Option<u8>,
    /// What the unknown cells of a robot map are.
    pub unknown: Unknown,
    /// Whether a table's first row of numbers is a header. If unset, a doubtful one is an error.
    pub header: Option<bool>,
    /// Whether a table's first column holds the rows' labels, likewise.
    pub row_labels: Option<bool>,
    /// What the ground round a maze's outer wall is. If unset, it is closed in a picture of a maze.
    pub margin: Option<Margin>,
    /// The movement rule. If unset: a prepared map's own, or else the default.
    pub moves: Option<Moves>,
    /// The corner rule, likewise.
    pub corners: Option<Corners>,
    /// The length of a diagonal step, likewise.
    pub diagonal_cost: Option<f64>,
    /// Which cells a step pays for, likewise.
    pub charge: Option<Charge>,
}

/// What the cells that a robot has not seen are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unknown {
    /// Paths stay out of them.
    #[default]
    Wall,
    /// Paths may cross them.
    Open,
}

impl FromStr for Unknown {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().as_str() {
            "wall" => Ok(Self::Wall),
            "open" | "free" => Ok(Self::Open),
            _ => Err(Error::Request(format!("unknown cells are `wall` or `open`, not {text:?}"))),
        }
    }
}

/// What the ground round a maze's outer wall is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Margin {
    /// Paths stay inside the maze.
    Wall,
    /// Paths may go round the outside.
    Open,
}

impl FromStr for Margin {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().as_str() {
            "wall" => Ok(Self::Wall),
            "open" => Ok(Self::Open),
            _ => Err(Error::Request(format!("a margin is `wall` or `open`, not {text:?}"))),
        }
    }
}

/// Reads a map in any supported format. The path `-` is standard input.
///
/// ```
/// use gridway_io::{LoadOptions, load};
///
/// # let folder = tempfile::tempdir()?;
/// # let file = folder.path().join("terrain.csv");
/// std::fs::write(&file, "1,9,1\n1,2,1\n")?;
/// let map = load(&file, &LoadOptions { costs: true, ..LoadOptions::default() })?;
/// assert_eq!(map.grid.cost((0, 1)), 9.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn load(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Map> {
    let path = path.as_ref();
    let mut input = read::open(path)?;
    let mut bytes = Vec::new();
    input.by_ref().take(8).read_to_end(&mut bytes).map_err(read::failure(path))?;
    // An index and a GeoTIFF go straight into their grids, with no copy of the file.
    let map = match Signature::of(&bytes) {
        Some(Signature::Index) => prepared::read(bytes.as_slice().chain(input)),
        #[cfg(feature = "tiff")]
        Some(Signature::Tiff) if !read::is_standard_input(path) && path.is_file() => {
            let file = std::fs::File::open(path).map_err(read::failure(path))?;
            read::geotiff::read(std::io::BufReader::new(file), Some(path), options)
        }
        _ => {
            input.read_to_end(&mut bytes).map_err(read::failure(path))?;
            parse(&bytes, Some(path), options)
        }
    };
    let mut map = with_rules(map, &read::name(path), options)?;
    map.inputs.push(path.to_owned());
    Ok(map)
}

/// Reads a map from memory. `name` stands for the file in messages.
///
/// No file is opened, so a ROS map, which refers to its picture, needs [`load`]. So does a
/// GeoTIFF that has an .aux.xml or .msk file beside it.
pub fn load_bytes(name: &str, bytes: &[u8], options: &LoadOptions) -> Result<Map> {
    with_rules(parse(bytes, None, options), name, options)
}

/// Reads a file if the Cargo feature with its reader is on, and otherwise refuses it.
macro_rules! if_built {
    ($feature:literal, $read:expr) => {{
        #[cfg(feature = $feature)]
        let map = $read;
        #[cfg(not(feature = $feature))]
        let map = Err(Error::invalid(concat!(
            "this format needs the feature `",
            $feature,
            "` of gridway-io, which this build lacks"
        )));
        map
    }};
}

fn parse(bytes: &[u8], path: Option<&Path>, options: &LoadOptions) -> Result<Map> {
    match Signature::of(bytes) {
        None => parse_text(&text::decode(bytes)?, path, options),
        Some(Signature::Index) => prepared::read(bytes),
        Some(Signature::Npy) => with_margin(npy::read(bytes, options)?, options),
        Some(Signature::Zip) => {
            if_built!("npz", with_margin(read::npz::read(bytes, options)?, options))
        }
        Some(Signature::Tiff) => {
            if_built!("tiff", read::geotiff::read(std::io::Cursor::new(bytes), None, options))
        }
        Some(Signature::Picture) if options.costs => {
            if_built!("pictures", with_margin(read::picture::read(bytes, options)?, options))
        }
        Some(Signature::Picture) => if_built!("pictures", read::picture::read(bytes, options)),
    }
}

/// Closes or opens the margin if the options ask for either. Only a picture of walls has
/// its margin closed unasked.
fn with_margin(mut map: Map, options: &LoadOptions) -> Result<Map> {
    if let Some(outline) = options.margin.and_then(|_| Outline::of(&map.grid)) {
        map.enclose(&outline, options.margin)?;
    }
    Ok(map)
}

/// Refuses an option that settles a doubt which this format cannot raise.
fn check_options_apply(format: Format, options: &LoadOptions) -> Result<()> {
    use Format::{Npy, Picture, SizedMaze, Table, TextMaze};
    if (options.header.is_some() || options.row_labels.is_some()) && format != Table {
        return Err(Error::invalid(
            "--header and --row-labels are for tables, and this is not one",
        ));
    }
    if options.margin.is_some() && !matches!(format, Npy | Picture | SizedMaze | Table | TextMaze) {
        return Err(Error::invalid(
            "--margin is for pictures, text mazes, tables and arrays, and this is none of them",
        ));
    }
    Ok(())
}

/// The map under the rules asked for, or the fault with the file's name on it.
pub(crate) fn with_rules(map: Result<Map>, name: &str, options: &LoadOptions) -> Result<Map> {
    let mut map = map.map_err(|error| error.in_file(name))?;
    check_options_apply(map.format, options).map_err(|error| error.in_file(name))?;
    let own = map.grid.rules();
    let asked = Rules {
        moves: options.moves.unwrap_or(own.moves),
        corners: options.corners.unwrap_or(own.corners),
        diagonal_cost: options.diagonal_cost.unwrap_or(own.diagonal_cost),
        charge: options.charge.unwrap_or(own.charge),
        ..own
    };
    if asked != own {
        if map.format == Format::Index {
            return Err(Error::invalid(format!(
                "the map was prepared with --moves {} --corners {} --diagonal-cost {} --charge {}; \
                 leave out the option that contradicts this, or prepare it again",
                own.moves, own.corners, own.diagonal_cost, own.charge
            ))
            .in_file(name));
        }
        map.grid = map.grid.with_rules(asked)?;
        map.unfenced = map.unfenced.map(|grid| grid.with_rules(asked)).transpose()?;
    }
    map.placed()
}

fn parse_text(text: &str, path: Option<&Path>, options: &LoadOptions) -> Result<Map> {
    if movingai::recognises(text) {
        movingai::read(text)
    } else if esri::recognises(text) {
        esri::read(text, path, options)
    } else if is_ros_map(text) {
        if_built!("pictures", read::ros::read(text, path, options))
    } else if text_maze::recognises(text, options) {
        with_margin(text_maze::read(text, options)?, options)
    } else {
        with_margin(table::read(text, options)?, options)
    }
}
