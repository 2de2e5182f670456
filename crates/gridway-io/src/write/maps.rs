//! Grids and scenarios in the formats that [`load`](crate::load) reads back.

use std::io::{self, Write};

use gridway::{Cell, Grid};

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
}

impl MapStyle {
    /// Whether the format can hold costs. The others keep only the walls.
    pub fn holds_costs(self) -> bool {
        matches!(self, Self::Csv | Self::Npy)
    }
}

/// Writes a grid.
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
    let cells = || (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
    match style {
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

/// Writes a Moving AI scenario: each query with its length, or `None` if it has no path.
pub fn scenario(
    out: &mut dyn Write,
    map_name: &str,
    grid: &Grid,
    queries: impl IntoIterator<Item = ((Cell, Cell), Option<f64>)>,
) -> io::Result<()> {
    let name = map_name.replace(char::is_whitespace, "_");
    let (height, width) = (grid.rows(), grid.cols());
    writeln!(out, "version 1")?;
    queries.into_iter().try_for_each(|(((y, x), (goal_y, goal_x)), length)| {
        let length = length.unwrap_or(0.0);
        let bucket = (length / 4.0).floor();
        writeln!(
            out,
            "{bucket}\t{name}\t{width}\t{height}\t{x}\t{y}\t{goal_x}\t{goal_y}\t{length:.8}"
        )
    })
}
