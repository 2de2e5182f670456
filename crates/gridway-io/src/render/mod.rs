//! Pictures of a map, with a path or a field on it: PNG, SVG and terminal text.
//!
//! All three paint the same ground from the same palette. Where there are more cells than pixels,
//! a pixel is the mean of its cells, and the path is drawn afterwards at the picture's own scale,
//! so that it never shrinks out of sight.

mod encode;
#[cfg(feature = "pictures")]
mod ground;
#[cfg(feature = "pictures")]
mod overlay;
mod palette;
#[cfg(feature = "pictures")]
mod picture;
#[cfg(feature = "pictures")]
mod plan;
#[cfg(feature = "pictures")]
mod png;
mod scale;
#[cfg(feature = "pictures")]
mod svg;
#[cfg(feature = "pictures")]
mod terminal;

use gridway::{Cell, Grid};

#[cfg(feature = "pictures")]
pub use picture::Picture;
use scale::Scale;
#[cfg(feature = "pictures")]
pub use terminal::{Ink, Window};

/// The map's own colours for a window of it, at one pixel a cell, as a `data:` address.
pub(crate) fn window_address(grid: &Grid, corner: Cell, (rows, cols): (usize, usize)) -> String {
    let scale = Scale::of_costs(grid);
    let colour = |cell| match &scale {
        _ if !grid.is_open(cell) => palette::WALL,
        Some(scale) => scale.colour(grid.cost(cell)),
        None => palette::GROUND,
    };
    let row = |row| (corner.1..corner.1 + cols).map(move |col| colour((row, col)));
    let pixels: Vec<_> = (corner.0..corner.0 + rows).flat_map(row).collect();
    encode::data_address(pixels.as_flattened(), (cols as u32, rows as u32))
}
