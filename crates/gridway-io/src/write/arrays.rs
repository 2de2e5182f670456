//! One number a cell, as NumPy's `.npy`, CSV or an ESRI ASCII grid.

use std::io::{self, Write};

use gridway::Cell;

use super::{push_integer, push_number};
use crate::Frame;
use crate::read::npy::MAGIC;

/// Writes a `float64` array of `rows` × `cols` values in NumPy's `.npy` format.
pub fn npy(
    out: &mut dyn Write,
    (rows, cols): (usize, usize),
    value: impl Fn(Cell) -> f64,
) -> io::Result<()> {
    // The format pads the header so that the data starts at a multiple of 64 bytes.
    const HEADER_BYTES: usize = 128 - 10;
    let header = format!("{{'descr': '<f8', 'fortran_order': False, 'shape': ({rows}, {cols}), }}");
    out.write_all(MAGIC)?;
    out.write_all(&[1, 0, HEADER_BYTES as u8, 0])?;
    writeln!(out, "{header:width$}", width = HEADER_BYTES - 1)?;
    by_rows(out, rows, |row, bytes| {
        bytes.extend((0..cols).flat_map(|col| value((row, col)).to_le_bytes()));
    })
}

/// Writes `rows` lines of `cols` values with commas between them, and no header.
pub fn csv(
    out: &mut dyn Write,
    size: (usize, usize),
    value: impl Fn(Cell) -> f64,
) -> io::Result<()> {
    table(out, size, b',', value)
}

/// Writes an ESRI ASCII grid that lies in `frame`, with infinity as no data.
///
/// The format has no rotation, so a frame whose top is not north is an error.
pub fn esri(out: &mut dyn Write, frame: &Frame, value: impl Fn(Cell) -> f64) -> io::Result<()> {
    const NO_DATA: f64 = -9999.0;
    let (rows, cols) = (frame.shape().rows(), frame.shape().cols());
    let Some(((x, y), (width, height))) = frame.upright() else {
        return Err(io::Error::other(
            "an ESRI ASCII grid cannot be rotated as this map is; use .npy",
        ));
    };
    writeln!(out, "ncols {cols}\nnrows {rows}\nxllcorner {x}\nyllcorner {y}")?;
    if width == height {
        writeln!(out, "cellsize {width}")?;
    } else {
        writeln!(out, "dx {width}\ndy {height}")?;
    }
    writeln!(out, "NODATA_value {NO_DATA}")?;
    table(out, (rows, cols), b' ', |cell| {
        Some(value(cell)).filter(|v| v.is_finite()).unwrap_or(NO_DATA)
    })
}

fn table(
    out: &mut dyn Write,
    (rows, cols): (usize, usize),
    separator: u8,
    value: impl Fn(Cell) -> f64,
) -> io::Result<()> {
    by_rows(out, rows, |row, text| {
        for col in 0..cols {
            match value((row, col)) {
                whole if f64::from(whole as u32) == whole => push_integer(text, whole as usize),
                other => push_number(text, other),
            }
            text.push(if col + 1 < cols { separator } else { b'\n' });
        }
    })
}

/// Writes what `fill` appends for each row.
pub(super) fn by_rows(
    out: &mut dyn Write,
    rows: usize,
    mut fill: impl FnMut(usize, &mut Vec<u8>),
) -> io::Result<()> {
    let mut bytes = Vec::new();
    (0..rows).try_for_each(|row| {
        bytes.clear();
        fill(row, &mut bytes);
        out.write_all(&bytes)
    })
}
