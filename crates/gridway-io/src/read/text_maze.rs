//! Mazes drawn in characters: `#` and `.` with an optional `S` and `G`, or unbroken rows of 0 and 1.
//!
//! A space is floor only in a maze that has no `.`, so it never stands both for floor and for a gap.

use gridway::{Cell, Grid, Mask};

use super::text::{Line, Lines, all_bytes, check_symbols, head};
use crate::{Format, LoadOptions, Map, Result};

fn is_mark(symbol: u8) -> bool {
    (symbol | 0x20 == b's') | (symbol | 0x20 == b'g')
}

fn is_drawn(symbol: u8) -> bool {
    (symbol == b'#') | (symbol == b'.') | is_mark(symbol)
}

fn is_bit(symbol: u8) -> bool {
    symbol | 1 == b'1'
}

fn is_gap(symbol: u8) -> bool {
    matches!(symbol, b' ' | b'\t' | b',' | b';' | b'"')
}

/// Whether a line is mostly cells, unlike a title or a row of numbers.
fn is_drawn_row(line: &Line) -> bool {
    let sample = || line.text.bytes().take(256).filter(|&symbol| !is_gap(symbol));
    let cells = sample().filter(|&symbol| is_drawn(symbol)).count();
    2 * cells > sample().count()
}

fn is_bit_row(line: &Line) -> bool {
    let row = line.text.trim_ascii().as_bytes();
    row.len() > 1 && row.iter().all(|&symbol| is_bit(symbol))
}

fn is_numbers(line: &Line) -> bool {
    line.text.bytes().take(256).any(|symbol| symbol.is_ascii_digit())
        && !line.text.bytes().take(256).any(|symbol| symbol.is_ascii_alphabetic())
        && !is_drawn_row(line)
}

/// A banner above a table, or a size above a maze, is outvoted.
fn is_drawing(text: &str) -> bool {
    let rows = head(text).filter(is_drawn_row).count();
    rows > 0 && rows >= head(text).filter(is_numbers).count()
}

pub(crate) fn recognises(text: &str, options: &LoadOptions) -> bool {
    is_drawing(text)
        || !options.costs && head(text).find(is_numbers).is_some_and(|line| is_bit_row(&line))
}

pub(crate) fn read(text: &str, options: &LoadOptions) -> Result<Map> {
    if !is_drawing(text) {
        return read_bits(text, options);
    }
    let lines = skip_titles(text, is_drawn_row);
    let first = lines.clone().next().map_or("", |line| line.text);
    let has_dots = memchr::memchr(b'.', lines.rest.as_bytes()).is_some();
    if !has_dots && !first.contains([',', ';', '\t']) {
        read_drawn(spaced_rows(lines), |symbol| is_drawn(symbol) | (symbol == b' '))
    } else if first.trim_ascii().bytes().any(is_gap) {
        let packed = lines.filled().map(|line| {
            let cells = line.text.chars().filter(|&c| !c.is_ascii() || !is_gap(c as u8));
            (line.number, cells.collect::<String>())
        });
        let packed: Vec<_> = packed.collect();
        read_drawn(packed.iter().map(|(number, text)| Line { number: *number, text }), is_drawn)
    } else {
        read_drawn(trimmed_rows(lines), is_drawn)
    }
}

/// Passes the lines above the first row. One that is as long as that row and holds a cell may be a
/// mistyped row, so it stays, to be reported.
fn skip_titles(text: &str, is_row: fn(&Line) -> bool) -> Lines<'_> {
    let width = head(text).find(is_row).map_or(0, |line| line.text.trim_ascii().len());
    let mut lines = Lines::new(text);
    loop {
        let before = lines.clone();
        let Some(line) = lines.next() else { return before };
        let row = line.text.trim_ascii();
        let mistyped =
            row.len() == width && row.contains(['#', '.', '0', '1']) && !row.contains(' ');
        if mistyped || is_row(&line) {
            return before;
        }
    }
}

fn trimmed_rows(lines: Lines<'_>) -> impl Iterator<Item = Line<'_>> + Clone {
    lines.filled().map(|line| Line { text: line.text.trim_ascii(), ..line })
}

/// Rows in which a space is floor. Only spaces beyond the widest row are padding.
fn spaced_rows(lines: Lines<'_>) -> impl Iterator<Item = Line<'_>> + Clone {
    let widths = lines.clone().map(|line| (line.text.trim_ascii_end().len(), line.number));
    let (width, last) = widths.filter(|row| row.0 > 0).fold((0, 0), |a, b| (a.0.max(b.0), b.1));
    let rows = lines.take_while(move |line| line.number <= last);
    rows.filter(move |line| line.text.len() >= width || !line.is_blank())
        .map(move |line| Line { text: line.text.get(..width).unwrap_or(line.text), ..line })
}

fn read_bits(text: &str, options: &LoadOptions) -> Result<Map> {
    let rows = trimmed_rows(skip_titles(text, is_bit_row));
    let open = if super::raster::maze_wall(options)? == 1.0 { b'0' } else { b'1' };
    let grid =
        build(rows, is_bit, |symbol| symbol == open, "0 or 1; a table of costs needs --costs")?;
    Ok(Map::new(grid, Format::Table))
}

fn read_drawn<'a>(
    rows: impl Iterator<Item = Line<'a>> + Clone,
    is_known: impl Fn(u8) -> bool,
) -> Result<Map> {
    let expected = "# (wall), . (open), S (start) or G (goal)";
    let grid = build(rows.clone(), is_known, |symbol| symbol != b'#', expected)?;
    let mut map = Map::new(grid, Format::TextMaze);
    for (row, line) in rows.enumerate() {
        if all_bytes(line.text.as_bytes(), |symbol| !is_mark(symbol)) {
            continue;
        }
        for (col, symbol) in line.text.bytes().enumerate().filter(|cell| is_mark(cell.1)) {
            let letter = char::from(symbol.to_ascii_uppercase());
            let end: &mut Option<Cell> = if letter == 'S' { &mut map.start } else { &mut map.goal };
            if end.replace((row, col)).is_some() {
                let cause = format!("a second {letter}; a maze has one start and one goal");
                return Err(line.error(cause).at_column(col + 1));
            }
        }
    }
    Ok(map)
}

fn build<'a>(
    rows: impl Iterator<Item = Line<'a>> + Clone,
    is_known: impl Fn(u8) -> bool,
    is_open: impl Fn(u8) -> bool,
    expected: &str,
) -> Result<Grid> {
    let cols = rows.clone().next().map_or(0, |line| line.text.len());
    let mut count = 0;
    for line in rows.clone() {
        check_symbols(line, cols, &is_known, expected)?;
        count += 1;
    }
    super::cell_count(count, cols)?;
    let mut mask = Mask::new(count, cols)?;
    for (row, line) in rows.enumerate() {
        mask.set_row(row, line.text.as_bytes(), &is_open);
    }
    Ok(Grid::from_mask(mask))
}
