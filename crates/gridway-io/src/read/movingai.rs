//! Moving AI benchmark maps: a header of `type`, `height`, `width` and `map`, then the rows.

use gridway::{Grid, Mask, Shape};

use super::text::{Line, Lines, check_symbols, head, header_value};
use super::{cell_count, letters};
use crate::error::quote;
use crate::{Error, Format, LoadOptions, Map, Result};

pub(crate) fn recognises(text: &str) -> bool {
    let has = |key| head(text).any(|line| header_value(line, key).is_some());
    has("height") && (has("width") || has("map")) || has("type") && has("map")
}

pub(super) fn is_open(symbol: u8) -> bool {
    let letter = symbol | 0x20;
    (symbol == b'.') | (letter == b'g') | (letter == b's')
}

fn is_wall(symbol: u8) -> bool {
    let letter = symbol | 0x20;
    (symbol == b'@') | (letter == b'o') | (letter == b't') | (letter == b'w')
}

pub(crate) fn read(text: &str, options: &LoadOptions) -> Result<Map> {
    let mut lines = Lines::new(text);
    let (rows, cols) = read_header(&mut lines)?;
    let body = lines.clone().filled().map(|line| Line { text: line.text.trim_ascii(), ..line });
    let mut found = 0;
    for line in body.clone() {
        if found == rows {
            return Err(line.error(format!("more rows than the header's height of {rows}")));
        }
        match options.classes {
            Some(_) => letters::check_row(line, cols)?,
            None => check_row(line, cols).map(drop)?,
        }
        found += 1;
    }
    if found < rows {
        let cause = format!("the map ends after {found} rows, but the header's height is {rows}");
        return Err(Error::invalid(cause).at_line(lines.passed + lines.count()));
    }
    if let Some(costs) = &options.classes {
        // The format has no letter case, so a letter matches the classes in either.
        let class = |symbol: u8| {
            let lower = symbol.to_ascii_lowercase();
            let upper = symbol.to_ascii_uppercase();
            let is_listed = |symbol: u8| costs.listed(symbol.into()).is_some();
            if is_listed(lower) && !is_listed(upper) { lower } else { upper }
        };
        let grid = letters::build(body, Shape::flat(rows, cols), costs, class)?;
        return Ok(Map::new(grid, Format::MovingAi));
    }
    let mut mask = Mask::new(rows, cols)?;
    for (row, line) in body.enumerate() {
        mask.set_row(row, line.text.as_bytes(), is_open);
    }
    Ok(Map::new(Grid::from_mask(mask), Format::MovingAi))
}

/// The symbols of a row, if it has `cols` of them and all are known.
pub(super) fn check_row(line: Line<'_>, cols: usize) -> Result<&[u8]> {
    let line = Line { text: line.text.trim_ascii(), ..line };
    let is_known = |symbol| is_open(symbol) | is_wall(symbol);
    check_symbols(line, cols, is_known, "one of . G S (open) or @ O T W (wall)")?;
    Ok(line.text.as_bytes())
}

pub(super) fn read_header(lines: &mut Lines) -> Result<(usize, usize)> {
    let (mut height, mut width) = (None, None);
    while let Some(line) = lines.next_filled() {
        for (key, size) in [("height", &mut height), ("width", &mut width)] {
            if let Some(value) = header_value(line, key) {
                let cause = || format!("the {key} must be a whole number, not {}", quote(value));
                *size = Some(value.parse().map_err(|_| line.error(cause()))?);
            }
        }
        if header_value(line, "map") == Some("") {
            let (Some(rows), Some(cols)) = (height, width) else {
                return Err(line.error("`height` and `width` must both come before `map`"));
            };
            cell_count(rows, cols).map_err(|error| error.at_line(line.number))?;
            return Ok((rows, cols));
        }
    }
    Err(Error::invalid("the header does not end with a line that says `map`"))
}
