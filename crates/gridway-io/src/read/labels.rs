//! Decides whether a table's first row and first column are cells, or a header and row labels.
//!
//! Each is passed over only if it cannot be data. Where it can be either, dropping or keeping it
//! would move every cell, so the table is refused until an option says which.

use super::fields::{is_number, parse};
use super::sheet::{Sheet, Skipped};
use super::text::Line;
use crate::error::quote;
use crate::{LoadOptions, Result};

/// How many numbers in a row, counting up from 0 and from 1, are too many to be chance. Small
/// hand-made maps often start `1,2,3`.
const TELLING_COUNTS: [usize; 2] = [3, 8];

const SETTLE_HEADER: &str = "pass --header yes to pass it over, or --header no to read it as cells \
    (header=True or False in Python)";
const SETTLE_LABELS: &str = "pass --row-labels yes to pass it over, or --row-labels no to read it \
    as cells (row_labels=True or False in Python)";

/// The first value and the number of values, if they count up from 0 or from 1.
fn counting(values: impl Iterator<Item = Option<f64>>) -> Option<(usize, usize)> {
    let mut values = values.peekable();
    let first = [0, 1].into_iter().find(|&n| values.peek() == Some(&Some(n as f64)))?;
    let next = |count, value| (value == Some((first + count) as f64)).then_some(count + 1);
    Some((first, values.try_fold(0, next)?))
}

/// Moves the sheet past a first row that is a header of numbers.
pub(super) fn settle_header(sheet: &mut Sheet, options: &LoadOptions) -> Result<()> {
    let mut rows = sheet.rows();
    let (Some(top), None) = (rows.next(), sheet.header()) else { return Ok(()) };
    let fields = sheet.separator.split(top.text);
    let numbering = counting(fields.iter().skip(sheet.skip).map(|field| parse(field)));
    let is_header = match (options.header, numbering.filter(|_| rows.next().is_some())) {
        (Some(is_header), _) => is_header,
        // Such a row holds a 2, which no maze does.
        (None, Some((_, 3..))) if !options.reads_values() => true,
        (None, Some((first, count))) if count >= TELLING_COUNTS[first] => {
            return Err(top.error(format!(
                "{} may be a header of column numbers, or the first row; {SETTLE_HEADER}",
                quote(top.text)
            )));
        }
        (None, _) => false,
    };
    if is_header {
        sheet.pass_header();
    }
    Ok(())
}

/// Moves the sheet past a first column of labels.
pub(super) fn settle_row_labels(sheet: &mut Sheet, options: &LoadOptions) -> Result<()> {
    let Some(top) = sheet.rows().next() else { return Ok(()) };
    let doubt = |cause: &str| Err(top.error(cause).at_column(1));
    let has_labels = match (options.row_labels, sheet.skipped) {
        (Some(has_labels), _) => has_labels,
        (None, Skipped::Empty) if !is_indented_as_a_whole(sheet) && all_indented(sheet) => {
            return doubt(
                "the first column is empty, so it may be blank, or cells with no data; pass \
                 --row-labels yes (row_labels=True in Python) to pass it over, or write NA in it",
            );
        }
        (None, _) if sheet.skip > 0 || has_quoted_row_names(sheet, top) => true,
        (None, _) => {
            let first_field = |line: Line| parse(sheet.separator.split(line.text).first()?);
            let Some((first, count)) = counting(sheet.rows().map(first_field)) else {
                return Ok(());
            };
            let width = sheet.separator.split(top.text).len();
            let names = sheet.heading.map(|line| sheet.separator.split(line.text).len());
            // A header with no name for the column, or any header, makes labels likelier.
            let telling_count = match names {
                Some(names) if names > 1 && names + 1 == width => 2,
                Some(names) if names == width => 3,
                _ => TELLING_COUNTS[first],
            };
            if width == 1 || count < telling_count {
                return Ok(());
            }
            // Such a column holds a 2, which no maze does.
            if options.reads_values() || first + count <= 2 {
                let cause = "the first column counts the rows, so it may be their labels";
                return doubt(&format!("{cause}; {SETTLE_LABELS}"));
            }
            true
        }
    };
    match (has_labels, options.row_labels.is_some()) {
        (true, false) if sheet.skip > 0 => {}
        (true, true) if sheet.skipped == Skipped::Empty => {}
        (true, _) => (sheet.skip, sheet.skipped) = (1, Skipped::Labels),
        (false, _) => (sheet.skip, sheet.skipped) = (0, Skipped::Labels),
    }
    Ok(())
}

/// Whether a bar opens each line, or the title or header starts no farther left than the numbers.
fn is_indented_as_a_whole(sheet: &Sheet) -> bool {
    let is_indented = |line| sheet.indent(line) >= sheet.skip;
    sheet.separator.0 == b'|' || sheet.heading.is_some_and(is_indented)
}

fn all_indented(sheet: &Sheet) -> bool {
    sheet.rows().all(|line| sheet.indent(line) > 0)
}

/// R quotes the names of rows and columns but not the values, and has no name above the row names.
fn has_quoted_row_names(sheet: &Sheet, top: Line) -> bool {
    let fields = sheet.separator.split(top.text);
    let names_the_rest = |line: Line| {
        let names = sheet.separator.split(line.text);
        line.text.starts_with('"')
            && names.len() + 1 == fields.len()
            && !names.iter().any(|name| is_number(name))
    };
    let quotes_only_label = |line: Line| {
        line.text.starts_with('"') && line.text.bytes().filter(|&byte| byte == b'"').count() == 2
    };
    sheet.heading.is_some_and(names_the_rest)
        && fields.first().is_some_and(|label| label.parse::<u64>().is_ok())
        && sheet.rows().all(quotes_only_label)
}
