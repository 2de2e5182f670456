//! NumPy's `.npy` arrays, of two or three dimensions and any real type, byte order and memory order.
//!
//! The header is a Python dictionary with three keys, and is searched, never evaluated.

use gridway::Shape;

use super::check_shape;
use super::raster::{self, Builder, Meaning};
use super::sample::Sample;
use crate::error::quote;
use crate::{Error, Format, LoadOptions, Map, Result};

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

pub(crate) fn read(bytes: &[u8], options: &LoadOptions) -> Result<Map> {
    let array = bytes
        .strip_prefix(MAGIC)
        .and_then(Array::parse)
        .ok_or_else(|| Error::invalid("the .npy header is damaged, or is not of a plain array"))?;
    let shape = match array.shape[..] {
        [rows, cols] => Shape::flat(rows, cols),
        [layers, rows, cols] => Shape::layered(layers, rows, cols),
        _ => {
            let count = array.shape.len();
            let cause =
                format!("the array has {count} dimensions, but a map has 2, or 3 with layers");
            return Err(Error::invalid(cause));
        }
    };
    check_shape(shape)?;
    macro_rules! numbers {
        ($type:ty) => {
            array.build(shape, <$type>::from_le_bytes, options)
        };
    }
    match array.kind.trim_start_matches(['<', '>', '|', '=']) {
        "b1" if options.classes.is_some() => numbers!(u8),
        "b1" => {
            // True is open ground, unless 1 is named as the wall.
            let wall = Some(options.wall.filter(|&wall| wall == 1.0).unwrap_or(0.0));
            let options = LoadOptions { costs: false, wall, ..options.clone() };
            array.build(shape, |[byte]| u8::from(byte != 0), &options)
        }
        "u1" => numbers!(u8),
        "u2" => numbers!(u16),
        "u4" => numbers!(u32),
        "u8" => numbers!(u64),
        "i1" => numbers!(i8),
        "i2" => numbers!(i16),
        "i4" => numbers!(i32),
        "i8" => numbers!(i64),
        "f2" => array.build(shape, |bytes| half::f16::from_le_bytes(bytes).to_f32(), options),
        "f4" => numbers!(f32),
        "f8" => numbers!(f64),
        _ => {
            let kind = quote(array.kind);
            Err(Error::invalid(format!("the array's type {kind} is not bool, int or float")))
        }
    }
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

    /// The map of its values, each decoded from its little-endian bytes.
    fn build<const N: usize, T: Sample>(
        &self,
        shape: Shape,
        decode: impl Fn([u8; N]) -> T,
        options: &LoadOptions,
    ) -> Result<Map> {
        let (stored, _) = self.data.as_chunks::<N>();
        let Some(stored) = stored.get(..shape.cell_count()) else {
            let sides: Vec<_> = self.shape.iter().map(usize::to_string).collect();
            let (found, sides) = (stored.len(), sides.join(" x "));
            return Err(Error::invalid(format!("the file ends after {found} of {sides} values")));
        };
        let big_endian = self.kind.starts_with('>');
        let value = |mut bytes: [u8; N]| {
            if big_endian {
                bytes.reverse();
            }
            decode(bytes)
        };
        let is_maze =
            !options.reads_values() && raster::find(stored, |it| !value(it).is_bit()).is_none();
        let meaning = if is_maze { Meaning::Maze } else { Meaning::Costs };
        let options = LoadOptions { wall: options.wall.map(T::stored), ..options.clone() };
        let mut builder = Builder::new(shape, None, meaning, &options)?;
        let (layers, rows, cols) = (shape.layers().unwrap_or(1), shape.rows(), shape.cols());
        let mut values = Vec::with_capacity(cols);
        for row in 0..layers * rows {
            values.clear();
            if self.column_major {
                let column = stored[row / rows + row % rows * layers..].iter();
                values.extend(column.step_by(layers * rows).copied().map(value));
            } else {
                values.extend(stored[row * cols..][..cols].iter().copied().map(value));
            }
            builder.push(&values)?;
        }
        builder.finish(Format::Npy)
    }
}
