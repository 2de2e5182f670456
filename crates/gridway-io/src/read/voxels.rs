//! Moving AI `.3dmap` volumes: `voxel X Y Z`, and then the `x y z` of each wall.

use gridway::{Grid, Mask, Shape};

use super::fields::{Numbers, Separator};
use super::records::{index, locate};
use super::text::{Line, Lines, check_width, head, header_value};
use super::{check_memory, check_shape};
use crate::{Error, Format, Map, Result};

pub(crate) fn recognises(text: &str) -> bool {
    head(text).any(|line| sizes(line).is_some())
}

/// The rest of the header line.
fn sizes(line: Line<'_>) -> Option<Line<'_>> {
    let text = header_value(line, "voxel")?;
    text.starts_with(|c: char| c.is_ascii_digit()).then_some(Line { text, ..line })
}

pub(crate) fn read(text: &str) -> Result<Map> {
    let mut lines = Lines::new(text);
    let header = lines.find_map(sizes).ok_or_else(|| Error::invalid("expected `voxel X Y Z`"))?;
    let mut numbers = Numbers::new(Separator::of(header.text));
    let [layers, rows, cols] = place(header, &mut numbers)?;
    let shape = Shape::layered(layers, rows, cols);
    check_shape(shape).map_err(|error| error.at_line(header.number))?;
    check_memory(cols)?;
    let (mut mask, open) = (Mask::with_shape(shape)?, vec![true; cols]);
    for row in 0..layers * rows {
        mask.set_row(row, &open, |open| open);
    }
    if let Some(first) = lines.clone().next_filled() {
        numbers.separator = Separator::of(first.text);
    }
    for line in lines.filled() {
        mask.set(locate(place(line, &mut numbers)?, Some(shape), line)?, false);
    }
    Ok(Map::new(Grid::from_mask(mask), Format::Voxels))
}

/// A line of `x y z`, as layer, row and column.
fn place(line: Line, numbers: &mut Numbers) -> Result<[usize; 3]> {
    numbers.read(line, 0)?;
    check_width(line, numbers.row.len(), 3)?;
    let axis = |column| index(numbers.row[column], line, column);
    Ok([axis(2)?, axis(1)?, axis(0)?])
}
