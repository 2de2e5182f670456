//! Maps as .gwi files. The library stores the grid and its index, and one more list after them
//! keeps what else the map's file said, so that a prepared map can stand in for it.

use std::io::{self, Read, Write};

use gridway::{Cell, FILE_MAGIC, Grid};

use crate::frame::{Corner, Unit};
use crate::{Error, Format, Frame, Map, Result};

const TAG: &[u8] = b"places\0\x01";
const CORNERS: [Corner; 2] = [Corner::TopLeft, Corner::BottomLeft];
const UNITS: [Unit; 3] = [Unit::Length, Unit::Degrees, Unit::ProbablyDegrees];

/// By its first half, so that a file whose line ends were changed is reported as damaged.
pub(crate) fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(&FILE_MAGIC[..4])
}

/// Writes a map as a .gwi file: its grid, rules and index, and its ends and world coordinates.
pub fn index(out: &mut dyn Write, map: &Map) -> io::Result<()> {
    map.grid.write_to(&mut *out)?;
    if map.start.is_none() && map.goal.is_none() && map.frame.is_none() {
        return Ok(());
    }
    let end = |cell: Option<Cell>| cell.map_or([-1.0; 2], |(row, col)| [row as f64, col as f64]);
    let mut numbers = [end(map.start), end(map.goal)].concat();
    if let Some(frame) = &map.frame {
        numbers
            .extend([frame.origin, frame.col_step, frame.row_step].iter().flat_map(|p| [p.0, p.1]));
        numbers.extend(
            [frame.corner as u16, frame.unit as u16, frame.epsg.unwrap_or(0)].map(f64::from),
        );
    }
    let numbers = numbers.into_iter().flat_map(f64::to_le_bytes);
    let items: Vec<u8> = TAG.iter().copied().chain(numbers).collect();
    for bytes in [&(items.len() as u64).to_le_bytes()[..], &items] {
        out.write_all(bytes)?;
        out.write_all(&crc32fast::hash(bytes).to_le_bytes())?;
    }
    Ok(())
}

pub(crate) fn read(mut input: impl Read) -> Result<Map> {
    let mut map = Map::new(Grid::read_from(&mut input)?, Format::Index);
    let mut rest = Vec::new();
    input.read_to_end(&mut rest).map_err(Error::invalid)?;
    let damaged = || Error::invalid("the end of the .gwi file is damaged; prepare the map again");
    // The lists of an index that this release does not know may come first.
    let mut rest = &rest[..];
    while !rest.is_empty() {
        let length = u64::from_le_bytes(
            *checked(&mut rest, 8).and_then(<[u8]>::first_chunk).ok_or_else(damaged)?,
        );
        let items = checked(&mut rest, length).ok_or_else(damaged)?;
        if let Some(numbers) = items.strip_prefix(TAG) {
            let numbers: Vec<_> =
                numbers.as_chunks().0.iter().map(|&n| f64::from_le_bytes(n)).collect();
            read_places(&numbers, &mut map).ok_or_else(damaged)?;
        }
    }
    Ok(map)
}

/// Takes `length` bytes and their checksum.
fn checked<'a>(rest: &mut &'a [u8], length: u64) -> Option<&'a [u8]> {
    let bytes = rest.split_off(..usize::try_from(length).ok()?)?;
    (rest.split_off(..4)? == crc32fast::hash(bytes).to_le_bytes()).then_some(bytes)
}

fn read_places(numbers: &[f64], map: &mut Map) -> Option<()> {
    let (rows, cols) = (map.grid.rows(), map.grid.cols());
    let (&[start_row, start_col, goal_row, goal_col], frame) = numbers.split_first_chunk()?;
    let end = |row: f64, col: f64| {
        let inside = (0.0..rows as f64).contains(&row) && (0.0..cols as f64).contains(&col);
        inside.then_some((row as usize, col as usize))
    };
    (map.start, map.goal) = (end(start_row, start_col), end(goal_row, goal_col));
    if let &[x, y, a, b, c, d, corner, unit, epsg] = frame {
        let frame = Frame {
            rows,
            cols,
            origin: (x, y),
            corner: *CORNERS.get(corner as usize)?,
            col_step: (a, b),
            row_step: (c, d),
            unit: *UNITS.get(unit as usize)?,
            epsg: Some(epsg as u16).filter(|&code| code != 0),
        };
        map.frame = Some(frame.checked().ok()?);
    }
    Some(())
}
