//! Mazes drawn in characters, or as unbroken rows of 0 and 1.
//!
//! A drawn maze has `#` or `*` for its walls, `.` for floor, and optionally `S` for the start and `G`
//! or `E` for the goal. A space is floor only in a maze that has no `.`, so it never stands both for
//! floor and for a gap. Likewise `*` is a wall only in a maze that has no `#`, where it often draws a path.

use gridway::{Cell, Grid, Mask};

use super::fields::Separator;
use super::text::{Line, Lines, all_bytes, check_symbols, head};
use crate::{Error, Format, LoadOptions, Map, Result};

pub(super) fn is_mark(symbol: u8) -> bool {
    let letter = symbol | 0x20;
    (letter == b's') | (letter == b'g') | (letter == b'e')
}

fn is_drawn(symbol: u8, wall: u8) -> bool {
    (symbol == wall) | (symbol == b'.') | is_mark(symbol)
}

fn is_bit(symbol: u8) -> bool {
    symbol | 1 == b'1'
}

fn is_gap(symbol: u8) -> bool {
    matches!(symbol, b' ' | b'\t' | b',' | b';' | b'"')
}

/// Whether a line is mostly cells, unlike a title or a row of numbers.
fn is_drawn_row(line: &Line, wall: u8) -> bool {
    let sample = || line.text.bytes().take(256).filter(|&symbol| !is_gap(symbol));
    // More marks than a maze can have are the letters of a word.
    let marks = sample().filter(|&symbol| is_mark(symbol)).count();
    let others = sample().filter(|&symbol| symbol == wall || symbol == b'.').count();
    let is_word = others == 0 && (marks > 2 || marks < sample().count());
    !is_word && 2 * (marks + others) > sample().count()
}

fn is_bit_row(line: &Line) -> bool {
    let row = line.text.trim_ascii().as_bytes();
    row.len() > 1 && row.iter().all(|&symbol| is_bit(symbol))
}

fn is_numbers(line: &Line) -> bool {
    line.text.bytes().take(256).any(|symbol| symbol.is_ascii_digit())
        && !line.text.bytes().take(256).any(|symbol| symbol.is_ascii_alphabetic())
        && !is_drawn_row(line, b'#')
}

/// The symbol for a wall, if the text is a drawing. A banner above a table, or a size above a maze,
/// is outvoted.
fn drawn_wall(text: &str) -> Option<u8> {
    let rows = |wall| head(text).filter(move |line| is_drawn_row(line, wall));
    let uses = |wall| rows(wall).any(|line| line.text.as_bytes().contains(&wall));
    let wall = if !uses(b'#') && uses(b'*') { b'*' } else { b'#' };
    let count = rows(wall).count();
    (count > 0 && count >= head(text).filter(is_numbers).count()).then_some(wall)
}

pub(crate) fn recognises(text: &str, options: &LoadOptions) -> bool {
    drawn_wall(text).is_some()
        || !options.reads_values()
            && head(text).find(is_numbers).is_some_and(|line| is_bit_row(&line))
}

pub(crate) fn read(text: &str, options: &LoadOptions) -> Result<Map> {
    let Some(wall) = drawn_wall(text) else { return read_bits(text, options) };
    let is_row = |line: &Line| is_drawn_row(line, wall);
    let lines = skip_titles(text, is_row);
    let first = lines.clone().next().map_or("", |line| line.text);
    let has_dots = memchr::memchr(b'.', lines.rest.as_bytes()).is_some();
    let is_known = |symbol| is_drawn(symbol, wall);
    if !has_dots && !first.contains([',', ';', '\t']) {
        let rows = spaced_rows(text, lines, wall)?;
        read_drawn(rows, wall, |symbol| is_known(symbol) | (symbol == b' '), options)
    } else if first.trim_ascii().bytes().any(is_gap) {
        if !has_dots {
            check_no_empty_field(lines.clone(), Separator::of(first))?;
        }
        let packed = lines.filled().map(|line| {
            let cells = line.text.chars().filter(|&c| !c.is_ascii() || !is_gap(c as u8));
            (line.number, cells.collect::<String>())
        });
        let packed: Vec<_> = packed.collect();
        let rows = packed.iter().map(|(number, text)| Line { number: *number, text });
        read_drawn(rows, wall, is_known, options)
    } else {
        read_drawn(trimmed_rows(lines), wall, is_known, options)
    }
}

/// In a sheet with no `.`, an empty field may be floor, and closing it up would move the walls.
fn check_no_empty_field(lines: Lines, separator: Separator) -> Result<()> {
    for line in lines.filled() {
        if let Some(index) = separator.split(line.text).iter().position(|field| field.is_empty()) {
            return Err(line.error("this cell is empty; write . for floor").at_column(index + 1));
        }
    }
    Ok(())
}

/// Passes the lines above the first row. One that is as long as that row and holds a cell may be a
/// mistyped row, so it stays, to be reported.
fn skip_titles(text: &str, is_row: impl Fn(&Line) -> bool) -> Lines<'_> {
    let width = head(text).find(&is_row).map_or(0, |line| line.text.trim_ascii().len());
    let mut lines = Lines::new(text);
    loop {
        let before = lines.clone();
        let Some(line) = lines.next() else { return before };
        let row = line.text.trim_ascii();
        let mistyped =
            row.len() == width && row.contains(['#', '*', '.', '0', '1']) && !row.contains(' ');
        if mistyped || is_row(&line) {
            return before;
        }
    }
}

fn trimmed_rows(lines: Lines<'_>) -> impl Iterator<Item = Line<'_>> + Clone {
    lines.filled().map(|line| Line { text: line.text.trim_ascii(), ..line })
}

/// The rows of a maze in which a space is floor. `drawn` starts at its first row with a symbol.
///
/// A line of spaces as wide as the maze is a row of floor. It shows that spaces are drawn with care,
/// so those at the end of every row are floor too. Otherwise they are padding.
fn spaced_rows<'a>(
    text: &'a str,
    drawn: Lines<'a>,
    wall: u8,
) -> Result<impl Iterator<Item = Line<'a>> + Clone> {
    let symbols = drawn.clone().filled();
    let drawn_width = symbols.clone().map(|line| line.text.trim_ascii_end().len()).max();
    let drawn_width = drawn_width.unwrap_or(0);
    let full_width = symbols.clone().map(|line| line.text.len()).min().unwrap_or(0);
    let full_width = full_width.max(drawn_width);
    let is_floor = move |line: &Line| {
        line.text.len() >= full_width && all_bytes(line.text.as_bytes(), |symbol| symbol == b' ')
    };
    let titles = Lines::new(text).take(drawn.passed).filter(|line| !line.is_blank());
    let lines = Lines::new(text).skip(titles.last().map_or(0, |title| title.number));
    let rows = lines.filter(move |line| !line.is_blank() || is_floor(line));
    let width = if rows.clone().any(|line| is_floor(&line)) { full_width } else { drawn_width };
    if width < full_width {
        // A path would use the spaces only to get from one open run of the last column to another.
        let last_column: Vec<_> = symbols.map(|line| line.text.as_bytes()[width - 1]).collect();
        if last_column.split(|&symbol| symbol == wall).filter(|run| !run.is_empty()).count() > 1 {
            let cause = "the spaces at the end of every row may be floor, or padding; \
                         write . for floor, or delete them";
            return Err(Error::invalid(cause).at_line(drawn.passed + 1).at_column(width + 1));
        }
    }
    Ok(rows.map(move |line| Line { text: line.text.get(..width).unwrap_or(line.text), ..line }))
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
    wall: u8,
    is_known: impl Fn(u8) -> bool,
    options: &LoadOptions,
) -> Result<Map> {
    if let Some(costs) = &options.classes {
        return super::letters::read_rows(rows, costs);
    }
    let expected = format!("{} (wall), . (open), S (start), or G or E (goal)", char::from(wall));
    let grid = build(rows.clone(), is_known, |symbol| symbol != wall, &expected)?;
    with_marks(Map::new(grid, Format::TextMaze), rows, is_mark)
}

/// The map with the start and the goal that its rows mark.
pub(super) fn with_marks<'a>(
    mut map: Map,
    rows: impl Iterator<Item = Line<'a>>,
    is_mark: impl Fn(u8) -> bool,
) -> Result<Map> {
    for (row, line) in rows.enumerate() {
        if all_bytes(line.text.as_bytes(), |symbol| !is_mark(symbol)) {
            continue;
        }
        for (col, symbol) in line.text.bytes().enumerate().filter(|cell| is_mark(cell.1)) {
            let letter = char::from(symbol.to_ascii_uppercase());
            let end: &mut Option<Cell> = if letter == 'S' { &mut map.start } else { &mut map.goal };
            if end.replace((row, col)).is_some() {
                let name = if letter == 'S' { "S" } else { "G or E" };
                let cause = format!("a second {name}; a maze has one start and one goal");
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
