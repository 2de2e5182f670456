//! ESRI ASCII grids: a header of keys, then the values from the top row down, on any lines.

use std::collections::HashMap;
use std::path::Path;

use super::cell_count;
use super::fields::{Numbers, Separator, is_number, parse};
use super::raster::{Meaning, Values};
use super::text::{Lines, check_width, head, header_value};
use crate::error::quote;
use crate::frame::{Corner, Unit};
use crate::{Error, Format, Frame, LoadOptions, Map, Result};

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];

pub(crate) fn recognises(text: &str) -> bool {
    head(text).any(|line| KEYS[..2].iter().any(|key| header_value(line, key).is_some()))
}

pub(crate) fn read(text: &str, path: Option<&Path>, options: &LoadOptions) -> Result<Map> {
    let mut lines = Lines::new(text);
    let header = Header::read(&mut lines)?;
    let (rows, cols) = (header.count("nrows")?, header.count("ncols")?);
    cell_count(rows, cols)?;
    let mut frame = header.frame(rows, cols)?;
    let (values, line_starts) = read_values(lines, rows, cols)?;
    let no_data = header.0.get("nodata_value").copied().unwrap_or(-9999.0);
    let grid =
        values.into_grid((rows, cols), Some(no_data), Meaning::Costs, options, |error, cell| {
            let index = cell.0 * cols + cell.1;
            let (line, start) =
                line_starts[line_starts.partition_point(|line| line.1 <= index) - 1];
            error.at_line(line).at_column(index - start + 1)
        })?;
    let mut inputs = Vec::new();
    let beside =
        path.into_iter().flat_map(|path| ["prj", "PRJ"].map(|end| path.with_extension(end)));
    if let Some(path) = beside.into_iter().find(|path| path.is_file()) {
        frame.unit = unit_of_projection(&String::from_utf8_lossy(&super::file(&path)?));
        inputs.push(path);
    }
    Ok(Map { frame: Some(frame), inputs, ..Map::new(grid, Format::EsriAscii) })
}

/// A .prj file holds well-known text, or ArcInfo's older `Projection GEOGRAPHIC`.
fn unit_of_projection(text: &str) -> Unit {
    let text = text.to_ascii_uppercase();
    let is_projected = ["PROJCS", "PROJCRS"].iter().any(|word| text.contains(word));
    let is_angular =
        ["GEOGCS", "GEOGCRS", "GEODCRS", "GEOGRAPHIC"].iter().any(|word| text.contains(word));
    if is_angular && !is_projected { Unit::Degrees } else { Unit::Length }
}

/// The values, and for each line its number and the index of its first value.
fn read_values(lines: Lines, rows: usize, cols: usize) -> Result<(Values, Vec<(usize, usize)>)> {
    let first = lines.clone().next_filled().map_or("", |line| line.text.trim());
    // A comma between spaced values is a decimal mark.
    let is_spaced =
        first.contains(' ') && first.split_whitespace().all(is_number) && !first.contains(", ");
    let mut numbers =
        Numbers::new(if is_spaced { Separator::SPACES } else { Separator::of(first) });
    let mut values = Values::default();
    let mut starts = Vec::new();
    let mut ragged = Ok(());
    for line in lines.filled() {
        numbers.read(line, 0)?;
        starts.push((line.number, values.len()));
        values.extend(&numbers.row);
        ragged = ragged.and_then(|()| check_width(line, numbers.row.len(), cols));
    }
    if values.len() == rows * cols {
        return Ok((values, starts));
    }
    // Lines need not be rows, but where they are, the ragged one is the likely fault.
    if starts.len() == rows {
        ragged?;
    }
    let cause =
        format!("the header promises {rows} x {cols} values, but there are {}", values.len());
    Err(Error::invalid(cause).at_line(starts.last().map_or(1, |line| line.0)))
}

struct Header(HashMap<&'static str, f64>);

impl Header {
    /// Reads up to the first line of values.
    fn read(lines: &mut Lines) -> Result<Self> {
        let mut keys = HashMap::new();
        let mut ahead = lines.clone();
        while let Some(line) = ahead.next_filled() {
            match KEYS.into_iter().find_map(|key| Some((key, header_value(line, key)?))) {
                Some((key, value)) => {
                    let cause = || format!("`{key}` must be a number, not {}", quote(value));
                    keys.insert(key, parse(value).ok_or_else(|| line.error(cause()))?);
                }
                None if keys.is_empty() => {}
                None => break,
            }
            *lines = ahead.clone();
        }
        Ok(Self(keys))
    }

    fn number(&self, key: &str) -> Result<f64> {
        self.0.get(key).copied().ok_or_else(|| Error::invalid(format!("the header has no `{key}`")))
    }

    fn count(&self, key: &str) -> Result<usize> {
        match self.number(key)? {
            count if count >= 0.0 && count.fract() == 0.0 => Ok(count as usize),
            other => Err(Error::invalid(format!("`{key}` must be a whole number, not {other}"))),
        }
    }

    fn frame(&self, rows: usize, cols: usize) -> Result<Frame> {
        let side = |key| self.number(key).or_else(|_| self.number("cellsize"));
        let (width, height) = (side("dx")?, side("dy")?);
        if width <= 0.0 || height <= 0.0 {
            return Err(Error::invalid("the cell size must be above zero"));
        }
        let edge = |centre, corner, side: f64| {
            self.number(centre).map(|centre| centre - side / 2.0).or_else(|_| self.number(corner))
        };
        let (x, y) =
            (edge("xllcenter", "xllcorner", width)?, edge("yllcenter", "yllcorner", height)?);
        let (right, top) = (x + cols as f64 * width, y + rows as f64 * height);
        // The format names no unit. Small cells within the globe's range of angles are suspect.
        let on_globe = x >= -181.0 && right <= 361.0 && y >= -91.0 && top <= 91.0;
        let suspect = on_globe && width <= 0.1 && (x, y) != (0.0, 0.0);
        Frame {
            rows,
            cols,
            origin: (x, y),
            corner: Corner::BottomLeft,
            col_step: (width, 0.0),
            row_step: (0.0, height),
            unit: if suspect { Unit::ProbablyDegrees } else { Unit::Length },
            epsg: None,
        }
        .checked()
    }
}
