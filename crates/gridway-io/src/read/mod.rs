//! The readers, one file a format, over a few shared pieces: [`text`] gives lines, [`fields`] and
//! [`sheet`] give rows of numbers, and [`raster`] turns numbers into a grid.
//!
//! No reader allocates for the size that a header claims before the content has borne it out.

pub(crate) mod changing;
pub(crate) mod esri;
mod fields;
#[cfg(feature = "tiff")]
pub(crate) mod geotiff;
mod labels;
pub(crate) mod mazes;
pub(crate) mod movingai;
pub(crate) mod npy;
#[cfg(feature = "npz")]
pub(crate) mod npz;
#[cfg(feature = "pictures")]
pub(crate) mod picture;
pub(crate) mod queries;
mod query_columns;
mod quick;
mod raster;
#[cfg(feature = "pictures")]
pub(crate) mod ros;
mod sheet;
pub(crate) mod signature;
pub(crate) mod table;
pub(crate) mod text;
pub(crate) mod text_maze;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use gridway::MAX_CELLS;

use crate::{Error, Result};

/// The most cells in a picture or a GeoTIFF, where a tiny file can unpack to gigabytes.
const MAX_COMPRESSED_CELLS: usize = 1 << 28;

pub(crate) fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call a file.
pub(crate) fn name(path: &Path) -> String {
    if is_standard_input(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// A file, or standard input.
pub(crate) fn open(path: &Path) -> Result<Box<dyn Read>> {
    if is_standard_input(path) {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(File::open(path).map_err(failure(path))?))
}

pub(crate) fn failure(path: &Path) -> impl Fn(io::Error) -> Error {
    |source| Error::Read { path: path.to_owned(), source }
}

/// The whole of a file, or of standard input.
pub(crate) fn file(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes).map_err(failure(path))?;
    Ok(bytes)
}

/// The number of cells in a grid of a claimed size, if a grid can have that size.
pub(crate) fn cell_count(rows: usize, cols: usize) -> Result<usize> {
    limited_cell_count(rows, cols, MAX_CELLS)
}

fn limited_cell_count(rows: usize, cols: usize, limit: usize) -> Result<usize> {
    match rows.checked_mul(cols) {
        Some(0) => Err(Error::invalid(format!("a grid of {rows} x {cols} has no cells"))),
        Some(cells) if cells <= limit => Ok(cells),
        _ => Err(Error::invalid(format!(
            "a grid of {rows} x {cols} is too large: the limit is 2^{} ({limit}) cells",
            limit.ilog2()
        ))),
    }
}

/// Asks whether a decoder could allocate this much, because a decoder that cannot aborts.
fn check_memory(bytes: usize) -> Result<()> {
    let mut probe = Vec::<u8>::new();
    let granted = probe.try_reserve_exact(bytes);
    // Without this the optimiser may drop the allocation, and assume that it succeeded.
    std::hint::black_box(&probe);
    granted.map_err(|_| {
        Error::invalid(format!("too large: it needs {} MiB, more memory than is free", bytes >> 20))
    })
}
