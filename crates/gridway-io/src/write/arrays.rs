//! One number a cell, as NumPy's `.npy` or as CSV.

use std::io::{self, Write};

use gridway::Cell;

use super::{push_integer, push_number};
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
    (rows, cols): (usize, usize),
    value: impl Fn(Cell) -> f64,
) -> io::Result<()> {
    by_rows(out, rows, |row, text| {
        for col in 0..cols {
            match value((row, col)) {
                whole if f64::from(whole as u32) == whole => push_integer(text, whole as usize),
                other => push_number(text, other),
            }
            text.push(if col + 1 < cols { b',' } else { b'\n' });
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
