//! NumPy's `.npy` arrays, of two dimensions and any real type, byte order and memory order.
//!
//! The header is a Python dictionary with three keys, and is searched, never evaluated.

use super::cell_count;
use super::raster::{self, Meaning, Sample};
use crate::error::quote;
use crate::{Error, Format, LoadOptions, Map, Result};

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

pub(crate) fn read(bytes: &[u8], options: &LoadOptions) -> Result<Map> {
    let array = bytes
        .strip_prefix(MAGIC)
        .and_then(Array::parse)
        .ok_or_else(|| Error::invalid("the .npy header is damaged, or is not of a plain array"))?;
    let &[rows, cols] = array.shape.as_slice() else {
        let count = array.shape.len();
        return Err(Error::invalid(format!("the array has {count} dimensions, but a map has 2")));
    };
    let size = (rows, cols);
    cell_count(rows, cols)?;
    macro_rules! numbers {
        ($type:ty) => {
            build(&array.values(size, <$type>::from_le_bytes)?, size, options)?
        };
    }
    let grid = match array.kind.trim_start_matches(['<', '>', '|', '=']) {
        "b1" => {
            let true_is_wall = options.wall == Some(1.0);
            raster::uniform(&array.values(size, |[byte]| byte != 0)?, cols, |v| v != true_is_wall)?
        }
        "u1" => numbers!(u8),
        "u2" => numbers!(u16),
        "u4" => numbers!(u32),
        "u8" => numbers!(u64),
        "i1" => numbers!(i8),
        "i2" => numbers!(i16),
        "i4" => numbers!(i32),
        "i8" => numbers!(i64),
        "f2" => {
            build(&array.values(size, |v| half::f16::from_le_bytes(v).to_f32())?, size, options)?
        }
        "f4" => numbers!(f32),
        "f8" => numbers!(f64),
        _ => {
            let kind = quote(array.kind);
            return Err(Error::invalid(format!(
                "the array's type {kind} is not bool, int or float"
            )));
        }
    };
    Ok(Map::new(grid, Format::Npy))
}

fn build<T: Sample>(
    values: &[T],
    size: (usize, usize),
    options: &LoadOptions,
) -> Result<gridway::Grid> {
    let is_maze = !options.costs && raster::find(values, |value| !value.is_bit()).is_none();
    raster::build(values, size, if is_maze { Meaning::Maze } else { Meaning::Costs }, options)
}

struct Array<'a> {
    kind: &'a str,
    column_major: bool,
    shape: Vec<usize>,
    data: &'a [u8],
}

impl<'a> Array<'a> {
    /// From the version number on.
    fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (length, rest) = match bytes {
            [1, _, a, b, rest @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
            [2 | 3, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
            _ => return None,
        };
        let (header, data) = rest.split_at_checked(length as usize)?;
        let header = str::from_utf8(header).ok()?;
        let value = |key: &str| Some(header.split_once(key)?.1.split_once(':')?.1.trim_start());
        let (shape, _) = value("shape")?.strip_prefix('(')?.split_once(')')?;
        let sides = shape.split(',').map(str::trim).filter(|side| !side.is_empty());
        let quotes = ['\'', '"'];
        Some(Self {
            kind: value("descr")?.strip_prefix(quotes)?.split_once(quotes)?.0,
            column_major: value("fortran_order")?.starts_with("True"),
            shape: sides
                .map(|side| side.trim_end_matches('L').parse().ok())
                .collect::<Option<_>>()?,
            data,
        })
    }

    /// The values row by row, each decoded from its little-endian bytes.
    fn values<const N: usize, T: Copy>(
        &self,
        (rows, cols): (usize, usize),
        decode: impl Fn([u8; N]) -> T,
    ) -> Result<Vec<T>> {
        let (stored, _) = self.data.as_chunks::<N>();
        let Some(stored) = stored.get(..rows * cols) else {
            let found = stored.len();
            return Err(Error::invalid(format!(
                "the file ends after {found} of {rows} x {cols} values"
            )));
        };
        let big_endian = self.kind.starts_with('>');
        let value = |&(mut bytes): &[u8; N]| {
            if big_endian {
                bytes.reverse();
            }
            decode(bytes)
        };
        if !self.column_major {
            return Ok(stored.iter().map(value).collect());
        }
        let mut values = Vec::with_capacity(stored.len());
        for row in 0..rows {
            values.extend(stored[row..].iter().step_by(rows).map(value));
        }
        Ok(values)
    }
}
