//! Lists of queries: Moving AI scenarios, and tables of `from_row,from_col,to_row,to_col`.

use std::path::Path;

use gridway::{Cell, Grid};

use super::fields::{Numbers, parse};
use super::query_columns::Columns;
use super::text::{self, Line, Lines, check_width, head, header_value};
use crate::{Error, Frame, Result};

/// Pairs of cells to find paths between.
///
/// ```
/// let queries = gridway_io::Queries::from_bytes("list", b"from_row;from_col;to_row;to_col\n0;1;2;3\n")?;
/// assert_eq!(queries.pairs, [((0, 1), (2, 3))]);
/// # Ok::<(), gridway_io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Queries {
    /// The start and the goal of each query.
    pub pairs: Vec<(Cell, Cell)>,
    /// A scenario's published lengths, for 8 moves, a diagonal of √2 and strict corners.
    /// A length of 0 between different cells means that there is no path.
    pub lengths: Option<Vec<f64>>,
    name: String,
    lines: Vec<usize>,
    /// The (rows, cols) of the map that a scenario was made for.
    size: Option<(usize, usize)>,
}

/// Reads a scenario or a table of queries. The path `-` is standard input.
pub fn load_queries(path: impl AsRef<Path>) -> Result<Queries> {
    let path = path.as_ref();
    Queries::from_bytes(&super::name(path), &super::file(path)?)
}

/// Reads a table of `from_x,from_y,to_x,to_y` in a map's world coordinates.
pub fn load_world_queries(path: impl AsRef<Path>, frame: &Frame) -> Result<Queries> {
    let path = path.as_ref();
    Queries::read(&super::name(path), &super::file(path)?, Some(frame))
}

impl Queries {
    /// Reads queries from memory. `name` stands for the file in messages.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self> {
        Self::read(name, bytes, None)
    }

    /// Checks that the queries belong on a grid, and names the line of the first that does not.
    pub fn check(&self, grid: &Grid) -> Result<()> {
        let (rows, cols) = (grid.rows(), grid.cols());
        let fail = |cause: String, index: usize| {
            let line = self.lines.get(index).copied().unwrap_or(0);
            Err(Error::invalid(cause).at_line(line).in_file(&self.name))
        };
        for (index, &(start, goal)) in self.pairs.iter().enumerate() {
            if let Some((row, col)) = [start, goal].into_iter().find(|c| c.0 >= rows || c.1 >= cols)
            {
                return fail(
                    format!("cell {row},{col} is outside the {rows} x {cols} grid"),
                    index,
                );
            }
        }
        match self.size {
            Some((height, width)) if (height, width) != (rows, cols) => fail(
                format!(
                    "the scenario is for a {height} x {width} map, not this {rows} x {cols} one"
                ),
                0,
            ),
            _ => Ok(()),
        }
    }

    fn read(name: &str, bytes: &[u8], frame: Option<&Frame>) -> Result<Self> {
        let mut queries = Self { name: name.to_owned(), ..Self::default() };
        let read = text::decode(bytes).and_then(|text| {
            if head(&text).any(|line| is_version(line) || is_scenario_row(line)) {
                queries.read_scenario(&text)
            } else {
                queries.read_table(&text, frame)
            }
        });
        read.map(|()| queries).map_err(|error| error.in_file(name))
    }

    fn read_scenario(&mut self, text: &str) -> Result<()> {
        let mut lengths = Vec::new();
        let rows = Lines::new(text).filled();
        let rows = rows.skip_while(|&line| !is_version(line) && !is_scenario_row(line));
        for line in rows.filter(|&line| !is_version(line)) {
            let Some([width, height, x, y, goal_x, goal_y, length]) = scenario_numbers(line) else {
                return Err(line.error(
                    "expected a bucket, a map's name, and then seven numbers: width, height, \
                     start x, start y, goal x, goal y and length",
                ));
            };
            let cell = |x, y, column| {
                Ok::<_, Error>((index(y, line, column + 1)?, index(x, line, column)?))
            };
            self.size = self.size.or(Some(cell(width, height, 2)?));
            self.pairs.push((cell(x, y, 4)?, cell(goal_x, goal_y, 6)?));
            self.lines.push(line.number);
            lengths.push(length);
        }
        self.lengths = Some(lengths);
        Ok(())
    }

    fn read_table(&mut self, text: &str, frame: Option<&Frame>) -> Result<()> {
        let Some(Columns { sheet, order, width }) = Columns::find(text, frame.is_some())? else {
            return match Lines::new(text).next_filled() {
                Some(line) => Err(line.error("expected from_row,from_col,to_row,to_col")),
                None => Ok(()),
            };
        };
        let mut numbers = Numbers::new(sheet.separator);
        let least = order.iter().fold(0, |least, &column| least.max(column + 1));
        for line in sheet.rows() {
            let mut values = [0.0; 4];
            if numbers.read_plain(line) && numbers.row.len() == width {
                values = order.map(|column| numbers.row[column]);
            } else {
                let fields = sheet.separator.split(line.text);
                check_width(line, fields.len(), fields.len().clamp(least, width))?;
                for (value, column) in values.iter_mut().zip(order) {
                    *value = numbers.number(fields[column], line, column)?;
                }
            }
            let cell = |row: usize, col: usize| match frame {
                Some(frame) => frame
                    .to_cell((values[col], values[row]))
                    .map_err(|error| line.error(error).at_column(order[col] + 1)),
                None => Ok((
                    index(values[row], line, order[row])?,
                    index(values[col], line, order[col])?,
                )),
            };
            self.pairs.push((cell(0, 1)?, cell(2, 3)?));
            self.lines.push(line.number);
        }
        Ok(())
    }
}

/// The value in a line's `column`, from 0, as a row or column number.
fn index(value: f64, line: Line, column: usize) -> Result<usize> {
    if f64::from(value as u32) == value {
        return Ok(value as usize);
    }
    let cause = format!("{value} is not a row or column: those are whole numbers from 0");
    Err(line.error(cause).at_column(column + 1))
}

fn is_version(line: Line) -> bool {
    header_value(line, "version").and_then(parse).is_some()
}

fn is_scenario_row(line: Line) -> bool {
    line.text.to_ascii_lowercase().contains(".map") && scenario_numbers(line).is_some()
}

/// The last seven fields. The map's name before them may hold any separator.
fn scenario_numbers(line: Line) -> Option<[f64; 7]> {
    [&[' ', '\t', ';'][..], &[',']].into_iter().find_map(|separators| {
        let fields = line.text.rsplit(separators).map(|field| field.trim().trim_matches('"'));
        let mut fields = fields.filter(|field| !field.is_empty());
        let mut numbers = [0.0; 7];
        for number in numbers.iter_mut().rev() {
            *number = parse(fields.next()?)?;
        }
        fields.nth(1).map(|_| numbers)
    })
}
