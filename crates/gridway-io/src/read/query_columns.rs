//! Finds which columns of a table hold the two ends of each query.
//!
//! A header is understood or refused. Columns are taken by position only where there is none.

use super::fields::{Separator, is_number};
use super::sheet::Sheet;
use super::text::{HEAD_LINES, Line, Lines};
use crate::Result;
use crate::error::quote;

const START_WORDS: [&str; 9] =
    ["from", "start", "source", "src", "origin", "orig", "begin", "s", "0"];
const GOAL_WORDS: [&str; 9] =
    ["to", "goal", "target", "dst", "dest", "destination", "end", "g", "2"];
/// For a row and for a column.
const CELL_WORDS: [&[&str]; 2] = [&["row", "r"], &["col", "column", "c"]];
const POINT_WORDS: [&[&str]; 2] =
    [&["y", "lat", "latitude", "northing"], &["x", "lon", "lng", "long", "longitude", "easting"]];

/// Where a table keeps its queries.
pub(super) struct Columns<'a> {
    pub sheet: Sheet<'a>,
    /// The columns of the start's row (y) and col (x), and then the goal's.
    pub order: [usize; 4],
    pub width: usize,
}

impl<'a> Columns<'a> {
    /// `None` if the text has neither a header nor numbers.
    pub fn find(text: &'a str, in_world: bool) -> Result<Option<Self>> {
        let mut lines = Lines::of_table(text);
        for _ in 0..HEAD_LINES {
            let Some(line) = lines.next_filled() else { break };
            let separator = Separator::of(uncommented(line));
            let names = separator.split(uncommented(line));
            if let Some(order) = understand(&names, line, in_world)? {
                let sheet = Sheet::from_rows(lines, separator);
                return Ok(Some(Self { sheet, order, width: names.len() }));
            }
        }
        let Some(sheet) = Sheet::find(text) else { return Ok(None) };
        let width = sheet.skip + 4;
        let is_header = |line: &Line| {
            let names = sheet.separator.split(uncommented(*line));
            let is_named = |name: &&str| Name::parse(name, false).is_some();
            // A title may have four words too, but it is likely to have punctuation or a date.
            let is_word =
                |name: &&str| name.chars().all(|c| c.is_alphanumeric() || "_.".contains(c));
            let fits = match sheet.separator {
                Separator::SPACES => {
                    (4..=width).contains(&names.len()) && names.iter().all(is_word)
                }
                _ => names.len() >= 4,
            };
            let is_disabled_row = line.text.starts_with('#') && names.iter().all(|n| is_number(n));
            let own_names = Separator::of(line.text).split(line.text);
            fits && !is_disabled_row || own_names.into_iter().filter(is_named).count() >= 2
        };
        let mut above = Lines::of_table(text).filled();
        if let Some(line) = above.find(is_header).filter(|line| line.number <= sheet.lines.passed) {
            let expected = match in_world {
                true => "from_x, from_y, to_x and to_y",
                false => "from_row, from_col, to_row and to_col",
            };
            return Err(line.error(format!(
                "the header {} is not understood; name the columns {expected}, in any order",
                quote(line.text)
            )));
        }
        let order = if in_world { [1, 0, 3, 2] } else { [0, 1, 2, 3] };
        Ok(Some(Self { order: order.map(|column| column + sheet.skip), width, sheet }))
    }
}

/// NumPy writes its header as a comment.
fn uncommented(line: Line<'_>) -> &str {
    line.text.strip_prefix("# ").unwrap_or(line.text)
}

/// The columns of the four values, if the names include them all.
fn understand(names: &[&str], line: Line, in_world: bool) -> Result<Option<[usize; 4]>> {
    let parse = |one_is_goal| names.iter().map(move |name| Name::parse(name, one_is_goal));
    // The ends are numbered 0 and 1, or 1 and 2.
    let one_is_goal = parse(false).flatten().any(|name| name.end_word == "0");
    let parsed: Vec<_> = parse(one_is_goal).collect();
    let columns = |role| {
        let parsed = parsed.iter().enumerate();
        parsed.filter_map(move |(column, name)| name.filter(|n| n.role == role).map(|_| column))
    };
    let [Some(a), Some(b), Some(c), Some(d)] = [0, 1, 2, 3].map(|role| columns(role).next()) else {
        return Ok(None);
    };
    for (role, first) in [a, b, c, d].into_iter().enumerate() {
        if let Some(second) = columns(role).nth(1) {
            let (first, second) = (quote(names[first]), quote(names[second]));
            let cause = format!("{first} and {second} name the same value; rename or remove one");
            return Err(line.error(cause));
        }
        if in_world && parsed[first].is_some_and(|name| name.is_cell) {
            return Err(line.error(format!(
                "{} names a cell, but --world takes coordinates: from_x, from_y, to_x and to_y",
                quote(names[first])
            )));
        }
    }
    Ok(Some([a, b, c, d]))
}

/// What a name such as `from_row`, `Goal X` or `y2` stands for.
#[derive(Clone, Copy)]
struct Name {
    /// Its place in [`Columns::order`].
    role: usize,
    end_word: &'static str,
    /// Whether it speaks of a row or a column, and not of x or y.
    is_cell: bool,
}

impl Name {
    fn parse(name: &str, one_is_goal: bool) -> Option<Self> {
        let name = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let ends = START_WORDS.map(|word| (word, 0)).into_iter();
        let mut ends =
            ends.chain(GOAL_WORDS.map(|word| (word, 1))).chain([("1", one_is_goal.into())]);
        ends.find_map(|(end_word, end): (_, usize)| {
            let rests = [name.strip_prefix(end_word), name.strip_suffix(end_word)];
            let axis_in = |words: [&[&str]; 2]| {
                words.iter().position(|words| rests.iter().flatten().any(|r| words.contains(r)))
            };
            let axis = axis_in(CELL_WORDS).or(axis_in(POINT_WORDS))?;
            Some(Self { role: 2 * end + axis, end_word, is_cell: axis_in(CELL_WORDS).is_some() })
        })
    }
}
