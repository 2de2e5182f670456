//! Moving AI scenarios: `.scen` for flat maps, and `.3dscen` for volumes.

use super::fields::parse;
use super::records::index;
use super::text::{Line, Lines, head, header_value};
use crate::Result;

/// One query of a scenario.
pub(super) struct Row<'a> {
    pub line: Line<'a>,
    /// The layer, row and column of the start and of the goal.
    pub ends: [[usize; 3]; 2],
    pub length: f64,
    /// The (rows, cols) of a flat scenario's map.
    pub size: Option<(usize, usize)>,
}

pub(super) fn recognises(text: &str) -> bool {
    head(text).any(|line| is_version(line) || is_flat_row(line) || names_volume(line))
}

/// Whether the scenario is for a volume. Its rows are eight numbers, with the map's name above them.
pub(super) fn is_for_volume(text: &str) -> bool {
    let is_volume_row = |line| last_numbers::<8>(line).is_some_and(|(_, before)| before == 0);
    head(text).any(|line| names_volume(line) || is_volume_row(line))
}

pub(super) fn rows(text: &str) -> impl Iterator<Item = Result<Row<'_>>> {
    let is_volume = is_for_volume(text);
    let is_row =
        move |line| if is_volume { last_numbers::<8>(line).is_some() } else { is_flat_row(line) };
    let mut lines = Lines::new(text)
        .filled()
        .skip_while(move |&line| !is_version(line) && !is_row(line))
        .filter(|&line| !is_version(line))
        .peekable();
    // A volume's scenario names its map on a line of its own.
    lines.next_if(|line| {
        let text = line.text.trim();
        let is_name = !text.starts_with(|c: char| c.is_ascii_digit())
            || !text.contains([' ', '\t', ',', ';']);
        is_volume && is_name || names_volume(*line)
    });
    lines.map(move |line| if is_volume { volume_row(line) } else { flat_row(line) })
}

fn flat_row(line: Line) -> Result<Row> {
    let Some(([width, height, x, y, goal_x, goal_y, length], 2)) = last_numbers(line) else {
        return Err(line.error(
            "expected a bucket, a map's name, and then seven numbers: width, height, \
             start x, start y, goal x, goal y and length",
        ));
    };
    let place = |x, y, column| -> Result<_> {
        Ok([0, index(y, line, column + 1)?, index(x, line, column)?])
    };
    let [_, rows, cols] = place(width, height, 2)?;
    let ends = [place(x, y, 4)?, place(goal_x, goal_y, 6)?];
    Ok(Row { line, ends, length, size: Some((rows, cols)) })
}

fn volume_row(line: Line) -> Result<Row> {
    let Some((numbers, 0)) = last_numbers::<8>(line) else {
        return Err(line.error(
            "expected eight numbers: the start's x, y and z, the goal's, the length and its ratio",
        ));
    };
    let axis = |column| index(numbers[column], line, column);
    let ends = [[axis(2)?, axis(1)?, axis(0)?], [axis(5)?, axis(4)?, axis(3)?]];
    Ok(Row { line, ends, length: numbers[6], size: None })
}

fn is_version(line: Line) -> bool {
    header_value(line, "version").and_then(parse).is_some()
}

fn names_volume(line: Line) -> bool {
    let name = line.text.trim().trim_matches([',', ';', '"']);
    name.rsplit_once('.').is_some_and(|(_, ending)| ending.eq_ignore_ascii_case("3dmap"))
}

fn is_flat_row(line: Line) -> bool {
    line.text.to_ascii_lowercase().contains(".map")
        && last_numbers::<7>(line).is_some_and(|(_, before)| before == 2)
}

/// The last `N` fields, and how many come before them, up to two. A map's name may hold any separator.
fn last_numbers<const N: usize>(line: Line) -> Option<([f64; N], usize)> {
    [&[' ', '\t', ';'][..], &[',']].into_iter().find_map(|separators| {
        let fields = line.text.rsplit(separators).map(|field| field.trim().trim_matches('"'));
        let mut fields = fields.filter(|field| !field.is_empty());
        let mut numbers = [0.0; N];
        for number in numbers.iter_mut().rev() {
            *number = parse(fields.next()?)?;
        }
        Some((numbers, fields.take(2).count()))
    })
}
