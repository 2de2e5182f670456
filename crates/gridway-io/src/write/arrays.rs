//! One number a cell, as NumPy's `.npy`, CSV or an ESRI ASCII grid.

use std::io::{self, Write};

use gridway::{Cell, Frame, Shape};

use super::{push_integer, push_number};
use crate::read::npy::MAGIC;

/// What stands for a missing value in a raster, unless a cell could be mistaken for it.
const NO_DATA: f64 = -9999.0;
pub(super) const ROTATED: &str = "an ESRI ASCII grid cannot be rotated as this map is; use .tif";

/// Writes a `float64` array in NumPy's `.npy` format. It has three dimensions if there are layers.
pub fn npy(out: &mut dyn Write, shape: Shape, value: impl Fn(Cell) -> f64) -> io::Result<()> {
    typed_npy(out, shape, "<f8", |cell| value(cell).to_le_bytes())
}

pub(super) fn typed_npy<const N: usize>(
    out: &mut dyn Write,
    shape: Shape,
    dtype: &str,
    value: impl Fn(Cell) -> [u8; N],
) -> io::Result<()> {
    // The format pads the header so that the data starts at a multiple of 64 bytes.
    const HEADER_BYTES: usize = 128 - 10;
    let layers = shape.layers().map(|layers| format!("{layers}, ")).unwrap_or_default();
    let sides = format!("({layers}{}, {})", shape.rows(), shape.cols());
    let header = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': {sides}, }}");
    out.write_all(MAGIC)?;
    out.write_all(&[1, 0, HEADER_BYTES as u8, 0])?;
    writeln!(out, "{header:width$}", width = HEADER_BYTES - 1)?;
    by_layers(out, shape, b"", |row, bytes| {
        bytes.extend((0..shape.cols()).flat_map(|col| value((row, col))));
    })
}

/// Writes a line for each row, with commas between the values and no header. An empty line stands
/// between two layers.
pub fn csv(out: &mut dyn Write, shape: Shape, value: impl Fn(Cell) -> f64) -> io::Result<()> {
    table(out, shape, b',', value)
}

/// Writes an ESRI ASCII grid that lies in `frame`, with infinity as no data.
///
/// The format has no rotation, so a frame whose top is not north is an error.
pub fn esri(out: &mut dyn Write, frame: &Frame, value: impl Fn(Cell) -> f64) -> io::Result<()> {
    esri_with(out, frame, no_data(frame.shape().cells().map(&value)), value)
}

pub(super) fn esri_with(
    out: &mut dyn Write,
    frame: &Frame,
    no_data: f64,
    value: impl Fn(Cell) -> f64,
) -> io::Result<()> {
    let ((left, bottom), (width, height)) = frame.upright().ok_or(io::Error::other(ROTATED))?;
    let (shape, rows, cols) = (frame.shape(), frame.shape().rows(), frame.shape().cols());
    writeln!(out, "ncols {cols}\nnrows {rows}\nxllcorner {left}\nyllcorner {bottom}")?;
    if width == height {
        writeln!(out, "cellsize {width}")?;
    } else {
        writeln!(out, "dx {width}\ndy {height}")?;
    }
    writeln!(out, "NODATA_value {no_data}")?;
    table(out, shape, b' ', |cell| Some(value(cell)).filter(|v| v.is_finite()).unwrap_or(no_data))
}

/// A number that is well below all the finite `values`.
pub(super) fn no_data(values: impl Iterator<Item = f64>) -> f64 {
    let least = values.filter(|value| value.is_finite()).fold(0.0, f64::min);
    NO_DATA.min((2.0 * least).floor())
}

fn table(
    out: &mut dyn Write,
    shape: Shape,
    separator: u8,
    value: impl Fn(Cell) -> f64,
) -> io::Result<()> {
    let cols = shape.cols();
    by_layers(out, shape, b"\n", |row, text| {
        for col in 0..cols {
            match value((row, col)) {
                whole if f64::from(whole as i32) == whole => {
                    text.extend((whole < 0.0).then_some(b'-'));
                    push_integer(text, whole.abs() as usize);
                }
                other => push_number(text, other),
            }
            text.push(if col + 1 < cols { separator } else { b'\n' });
        }
    })
}

/// Writes what `fill` appends for the row of each [`Cell`], with `gap` between two layers.
fn by_layers(
    out: &mut dyn Write,
    shape: Shape,
    gap: &[u8],
    mut fill: impl FnMut(usize, &mut Vec<u8>),
) -> io::Result<()> {
    (0..shape.layers().unwrap_or(1)).try_for_each(|layer| {
        out.write_all(if layer > 0 { gap } else { b"" })?;
        let (first, _) = shape.cell(layer, 0, 0).map_err(io::Error::other)?;
        by_rows(out, shape.rows(), |row, bytes| fill(first + row, bytes))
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
