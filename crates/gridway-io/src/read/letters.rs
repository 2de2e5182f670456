//! Text in which each character is a cell's class. A digit is its number, and any other character
//! its code, as [`ClassCosts`] reads them.

use std::borrow::Cow;

use gridway::{ClassCosts, ClassRows, Grid, Shape};

use super::cell_count;
use super::fields::Separator;
use super::text::{Line, Lines, check_symbols, head};
use super::text_maze::{is_mark, with_marks};
use crate::{Format, Map, Result};

/// A line's cells, if it is unbroken, or is a spreadsheet's row of single characters.
fn cells(line: Line<'_>) -> Option<Cow<'_, str>> {
    let text = line.text.trim_ascii();
    if !text.contains([' ', '\t', ',', ';']) {
        return Some(text.into());
    }
    let separator = Separator::of(text);
    let fields = separator.split(text);
    let is_sheet = separator != Separator::SPACES && fields.iter().all(|field| field.len() == 1);
    is_sheet.then(|| fields.concat().into())
}

/// Whether all lines below any titles are such rows. Digits with gaps between them are a table,
/// and a drawing with spaces is a text maze.
pub(crate) fn recognises(text: &str) -> bool {
    let has_letter = |line: Line| line.text.bytes().any(|it| !b"0123456789,;\t\" ".contains(&it));
    let titles = head(text).take_while(|&line| cells(line).is_none());
    let mut rows = head(text).skip(titles.clone().count());
    let Some(width) = rows.clone().next().and_then(cells).map(|cells| cells.len()) else {
        return false;
    };
    !titles.clone().any(|title| title.text.len() == width)
        && titles.count() <= rows.clone().count()
        && rows.clone().all(|line| cells(line).is_some())
        && rows.any(|line| has_letter(line) || matches!(cells(line), Some(Cow::Borrowed(_))))
}

pub(crate) fn read(text: &str, costs: &ClassCosts) -> Result<Map> {
    let lines = Lines::new(text).filled().skip_while(|&line| cells(line).is_none());
    let lines = lines.filter(|line| !line.text.starts_with("```"));
    let packed: Vec<_> =
        lines.map(|line| (line.number, cells(line).unwrap_or(line.text.into()))).collect();
    read_rows(packed.iter().map(|(number, text)| Line { number: *number, text }), costs)
}

/// `S`, `G` and `E` mark the ends on floor, unless the costs list them. A space is floor too.
pub(super) fn read_rows<'a>(
    rows: impl Iterator<Item = Line<'a>> + Clone,
    costs: &ClassCosts,
) -> Result<Map> {
    let shape =
        Shape::flat(rows.clone().count(), rows.clone().next().map_or(0, |line| line.text.len()));
    rows.clone().try_for_each(|line| check_row(line, shape.cols()))?;
    cell_count(shape.rows(), shape.cols())?;
    let is_end = |symbol: u8| is_mark(symbol) && costs.listed(symbol.into()).is_none();
    let class = |symbol| if symbol == b' ' || is_end(symbol) { b'.' } else { symbol };
    let grid = build(rows.clone(), shape, costs, class)?;
    with_marks(Map::new(grid, Format::TextMaze), rows, is_end)
}

pub(super) fn check_row(line: Line, cols: usize) -> Result<()> {
    check_symbols(line, cols, |symbol| (b' '..=b'~').contains(&symbol), "an ASCII character")
}

/// The grid of rows that have been checked. `stands_for` gives the character that each one counts as.
pub(super) fn build<'a>(
    rows: impl Iterator<Item = Line<'a>>,
    shape: Shape,
    costs: &ClassCosts,
    stands_for: impl Fn(u8) -> u8,
) -> Result<Grid> {
    let class_of: [u8; 256] = std::array::from_fn(|symbol| match stands_for(symbol as u8) {
        digit @ b'0'..=b'9' => digit - b'0',
        other => other,
    });
    let (mut grid, mut classes) = (ClassRows::new(shape, costs)?, Vec::new());
    for line in rows {
        classes.clear();
        classes.extend(line.text.bytes().map(|symbol| class_of[usize::from(symbol)]));
        grid.push(&classes).map_err(|error| {
            let Some(col) = classes.iter().position(|&class| costs.cost(class.into()).is_err())
            else {
                return error.into();
            };
            let symbol = char::from(stands_for(line.text.as_bytes()[col]));
            let cause = format!(
                "the class {symbol:?} has no cost; list it in --classes, or give a default with *"
            );
            line.error(cause).at_column(col + 1)
        })?;
    }
    Ok(grid.finish()?)
}
