//! Grids and scenarios in the formats that [`load`](crate::load) reads back.

use std::collections::HashSet;
use std::io::{self, Write};

use gridway::{Cell, Grid, Link};

use super::arrays::by_rows;

/// The formats that a grid can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapStyle {
    /// Rows of `#` and `.`.
    TextMaze,
    /// `N M`, then rows of 0 and 1.
    SizedMaze,
    /// A Moving AI `.map` file.
    MovingAi,
    /// A black and white PNG picture, one pixel a cell.
    Png,
    /// CSV: 0 and 1 if every open cell costs 1, and otherwise costs with `inf` for a wall.
    Csv,
    /// NumPy's `.npy`, with the same numbers as CSV.
    Npy,
    /// A Moving AI `.3dmap` file. A flat grid has one layer in it.
    Voxels,
}

impl MapStyle {
    /// Whether the format can hold costs. The others keep only the walls.
    pub fn holds_costs(self) -> bool {
        matches!(self, Self::Csv | Self::Npy)
    }

    /// Whether the format can hold layers. The others refuse a grid that has them.
    pub fn holds_layers(self) -> bool {
        matches!(self, Self::Npy | Self::Voxels)
    }
}

/// Writes a grid's cells. Its rules are not kept, and [`links`] writes its links.
///
/// ```
/// use gridway_io::write::{MapStyle, map};
///
/// let grid = gridway::Grid::from_walkable(2, 2, &[true, false, true, true])?;
/// let mut text = Vec::new();
/// map(&mut text, &grid, MapStyle::TextMaze)?;
/// assert_eq!(text, b".#\n..\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn map(out: &mut dyn Write, grid: &Grid, style: MapStyle) -> io::Result<()> {
    let (rows, cols) = (grid.rows(), grid.cols());
    let (shape, cells) = (grid.shape(), || grid.shape().cells());
    if shape.layers().is_some() && !style.holds_layers() {
        let cause = "a map with layers can be written only as .npy or .3dmap";
        return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
    }
    match style {
        MapStyle::Voxels => {
            writeln!(out, "voxel {cols} {rows} {}", shape.layers().unwrap_or(1))?;
            let mut walls =
                cells().filter(|&cell| !grid.is_open(cell)).map(|cell| shape.place(cell));
            walls.try_for_each(|(z, y, x)| writeln!(out, "{x} {y} {z}"))
        }
        MapStyle::TextMaze => symbols(out, grid, *b"#", *b"."),
        MapStyle::SizedMaze => {
            writeln!(out, "{rows} {cols}")?;
            symbols(out, grid, *b"1 ", *b"0 ")
        }
        MapStyle::MovingAi => {
            writeln!(out, "type octile\nheight {rows}\nwidth {cols}\nmap")?;
            symbols(out, grid, *b"@", *b".")
        }
        MapStyle::Png => {
            let greys: Vec<u8> = cells().map(|cell| 255 * u8::from(grid.is_open(cell))).collect();
            let mut encoder = png::Encoder::new(out, cols as u32, rows as u32);
            encoder.set_compression(png::Compression::Fast);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(&greys)?;
            Ok(writer.finish()?)
        }
        MapStyle::Csv | MapStyle::Npy => {
            let is_maze = cells().all(|cell| !grid.is_open(cell) || grid.cost(cell) == 1.0);
            let value =
                |cell| if is_maze { f64::from(!grid.is_open(cell)) } else { grid.cost(cell) };
            let write = if style == MapStyle::Csv { super::csv } else { super::npy };
            write(out, grid.shape(), value)
        }
    }
}

/// Each cell is a symbol, and then any separator.
fn symbols<const N: usize>(
    out: &mut dyn Write,
    grid: &Grid,
    wall: [u8; N],
    open: [u8; N],
) -> io::Result<()> {
    by_rows(out, grid.rows(), |row, text| {
        let symbol = |col| [wall, open][usize::from(grid.is_open((row, col)))];
        text.extend((0..grid.cols()).flat_map(symbol));
        text.truncate(text.len() + 1 - N);
        text.push(b'\n');
    })
}

/// Writes a grid's links and barred steps as the table that [`add_links`](crate::add_links) reads.
pub fn links(out: &mut dyn Write, grid: &Grid) -> io::Result<()> {
    let (shape, links) = (grid.shape(), grid.links());
    let place = |cell| match shape.place(cell) {
        (layer, row, col) if shape.layers().is_some() => format!("{layer},{row},{col}"),
        (_, row, col) => format!("{row},{col}"),
    };
    let ends = match shape.layers() {
        Some(_) => "from_layer,from_row,from_col,to_layer,to_row,to_col",
        None => "from_row,from_col,to_row,to_col",
    };
    writeln!(out, "{ends},cost,one_way")?;
    let known: HashSet<_> =
        links.iter().map(|link| (link.from, link.to, link.cost.to_bits())).collect();
    links.iter().try_for_each(|&Link { from, to, cost, .. }| {
        match known.contains(&(to, from, cost.to_bits())) {
            true if to < from => Ok(()),
            is_both => writeln!(out, "{},{},{cost},{}", place(from), place(to), u8::from(!is_both)),
        }
    })
}

/// Writes a Moving AI scenario: each query with its length, or `None` if it has no path. For a grid
/// with layers, it is a `.3dscen` file.
pub fn scenario(
    out: &mut dyn Write,
    map_name: &str,
    grid: &Grid,
    queries: impl IntoIterator<Item = ((Cell, Cell), Option<f64>)>,
) -> io::Result<()> {
    let name = map_name.replace(char::is_whitespace, "_");
    let (height, width) = (grid.rows(), grid.cols());
    writeln!(out, "version 1")?;
    if grid.shape().layers().is_some() {
        writeln!(out, "{name}")?;
        return queries.into_iter().try_for_each(|((start, goal), length)| {
            let [start, goal] =
                [start, goal].map(|cell| grid.shape().place(cell)).map(|(z, y, x)| [x, y, z]);
            volume_row(out, start, goal, length.unwrap_or(0.0))
        });
    }
    queries.into_iter().try_for_each(|(((y, x), (goal_y, goal_x)), length)| {
        let length = length.unwrap_or(0.0);
        let bucket = (length / 4.0).floor();
        writeln!(
            out,
            "{bucket}\t{name}\t{width}\t{height}\t{x}\t{y}\t{goal_x}\t{goal_y}\t{length:.8}"
        )
    })
}

/// The last number is the ratio of the length to that through open space.
fn volume_row(
    out: &mut dyn Write,
    start: [usize; 3],
    goal: [usize; 3],
    length: f64,
) -> io::Result<()> {
    let mut gaps = [0, 1, 2].map(|axis| start[axis].abs_diff(goal[axis]));
    gaps.sort_unstable();
    let [least, middle, most] = gaps.map(|gap| gap as f64);
    let open = least * 3_f64.sqrt() + (middle - least) * 2_f64.sqrt() + (most - middle);
    start.iter().chain(&goal).try_for_each(|number| write!(out, "{number} "))?;
    writeln!(out, "{length:.8} {:.3}", if open > 0.0 { length / open } else { 1.0 })
}
