//! Tables of numbers: a maze of 0 and 1, or costs.

use gridway::Grid;

use super::fields::{Numbers, Separator, check_points};
use super::quick::push_digits;
use super::raster::{Builder, Meaning};
use super::sheet::Sheet;
use super::text::{Line, check_width};
use crate::{Error, Format, LoadOptions, Map, Mazes, Result};

pub(crate) fn read(text: &str, options: &LoadOptions) -> Result<Map> {
    let mut sheet = Sheet::find(text).ok_or_else(|| {
        Error::invalid(match text.trim() {
            "" => "the file is empty",
            _ => "no map found: expected rows of numbers, a maze of # and ., or a known header",
        })
    })?;
    let mut claimed_rows = None;
    match top_line(&sheet, options) {
        TopLine::Row => {}
        TopLine::MazeSize => return read_sized_maze(&sheet, options),
        TopLine::ColumnNumbers => drop(sheet.lines.next_filled()),
        TopLine::TableSize(rows) => claimed_rows = sheet.lines.next_filled().zip(Some(rows)),
    }
    let grid = read_grid(&sheet, options)?;
    let rows = grid.rows();
    if sheet.separator == Separator::SEMICOLON {
        check_points(sheet.rows())?;
    }
    if let Some((line, claimed)) = claimed_rows.filter(|claim| claim.1 != rows) {
        return Err(line.error(format!("this line promises {claimed} rows, but {rows} follow")));
    }
    Ok(Map::new(grid, Format::Table))
}

/// What the first line of numbers is.
enum TopLine {
    Row,
    /// `N M` above a maze.
    MazeSize,
    /// `N M` above N rows of costs.
    TableSize(usize),
    /// `0,1,2,...` above a maze, as pandas writes it.
    ColumnNumbers,
}

fn top_line(sheet: &Sheet, options: &LoadOptions) -> TopLine {
    let mut numbers = Numbers::new(sheet.separator);
    let mut rows = sheet.rows().map(|line| match numbers.read(line, sheet.skip) {
        Ok(()) => std::mem::take(&mut numbers.row),
        Err(_) => Vec::new(),
    });
    let (first, second) = (rows.next().unwrap_or_default(), rows.next());
    let width = second.as_ref().map_or(0, Vec::len);
    let is_maze = !options.costs && second.iter().flatten().all(|&v| v == 0.0 || v == 1.0);
    let counts_from = |start: u32| first.iter().zip(start..).all(|(&v, n)| v == f64::from(n));
    match first[..] {
        [rows, cols] if [rows, cols].iter().all(|v| *v >= 1.0 && v.fract() == 0.0) => {
            if is_maze && (rows > 1.0 || cols > 1.0 || width == 1) {
                TopLine::MazeSize
            } else if width != 2 && width as f64 == cols {
                TopLine::TableSize(rows as usize)
            } else {
                TopLine::Row
            }
        }
        [_, _, _, ..] if is_maze && width > 0 && (counts_from(0) || counts_from(1)) => {
            TopLine::ColumnNumbers
        }
        _ => TopLine::Row,
    }
}

fn read_sized_maze(sheet: &Sheet, options: &LoadOptions) -> Result<Map> {
    let wall = super::raster::maze_wall(options)? as u8;
    let mut mazes = Mazes::within(sheet.lines.rest.as_bytes(), sheet.lines.passed, wall);
    let grid = mazes.next().unwrap_or_else(|| Err(Error::invalid("no maze found")))?;
    if mazes.next().transpose()?.is_some() {
        return Err(Error::invalid("the file holds several mazes; `gridway maze` solves them all"));
    }
    let goal = Some((grid.rows() - 1, grid.cols() - 1));
    Ok(Map { start: Some((0, 0)), goal, ..Map::new(grid, Format::SizedMaze) })
}

fn read_grid(sheet: &Sheet, options: &LoadOptions) -> Result<Grid> {
    let skip = sheet.skip;
    let mut numbers = Numbers::new(sheet.separator);
    let first = sheet.rows().next().ok_or_else(|| Error::invalid("the table has no rows"))?;
    numbers.read(first, skip).map_err(|error| name_cell(error, 0, skip))?;
    let cols = numbers.row.len();
    // No more full rows than this fit in the text, so a ragged table cannot claim a huge grid.
    let rows = sheet.rows().count().min(sheet.lines.rest.len() / cols.max(1));
    let meaning = if options.costs { Meaning::Costs } else { Meaning::Maze };
    let mut builder = Builder::new((rows, cols), None, meaning, options)?;
    let mut digits = Vec::new();
    for (row, line) in sheet.rows().enumerate() {
        digits.clear();
        let pushed =
            if skip == 0 && push_digits(line.text.as_bytes(), sheet.separator.0, 9, &mut digits) {
                check_width(line, digits.len(), cols)?;
                builder.push(&digits)
            } else {
                check_indent(sheet, line)?;
                numbers.read(line, skip).map_err(|error| name_cell(error, row, skip))?;
                check_width(line, numbers.row.len() + skip, cols + skip)?;
                builder.push(&numbers.row)
            };
        pushed.map_err(|mut error| {
            if let Error::Invalid { column: Some(column), .. } = &mut error {
                *column += skip;
            }
            error.at_line(line.number)
        })?;
    }
    builder.finish()
}

/// Columns that are empty in the first row must be empty in all, or that row lacks values.
fn check_indent(sheet: &Sheet, line: Line) -> Result<()> {
    if sheet.indented
        && sheet.separator.split(line.text).iter().take(sheet.skip).any(|f| !f.is_empty())
    {
        let cause = "this column has a value here, but the value is missing in the first row";
        return Err(line.error(cause).at_column(1));
    }
    Ok(())
}

fn name_cell(mut error: Error, row: usize, skip: usize) -> Error {
    if let Error::Invalid { column: Some(column), cause, .. } = &mut error {
        *cause = format!("{cause} (row {row}, column {} of the grid)", *column - skip - 1);
    }
    error
}
