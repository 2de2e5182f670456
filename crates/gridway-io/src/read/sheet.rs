//! Finds where the numbers start in a table: below titles and a header, and right of row labels.
//!
//! A line that could be a mistyped first row is never passed over, so that it gets reported.

use super::fields::{Separator, is_number, parse};
use super::text::{HEAD_LINES, Line, Lines};

/// Enough of a line to tell its kind, however long it is.
const SAMPLE_BYTES: usize = 4096;

/// The numeric part of a table.
pub(super) struct Sheet<'a> {
    /// From the first row of numbers on.
    pub lines: Lines<'a>,
    pub separator: Separator,
    /// How many leading columns are labels or empty.
    pub skip: usize,
    pub skipped: Skipped,
    /// The nearest title or header above the numbers, and the lines after it.
    pub heading: Option<Line<'a>>,
    below_heading: Lines<'a>,
}

/// What the columns to the left of the numbers hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Skipped {
    Empty,
    /// Words, which are labels only for as long as no number comes among them.
    Words,
    /// Labels of any kind.
    Labels,
}

/// One of the first lines, split on its own most likely separator.
struct Candidate<'a> {
    from: Lines<'a>,
    text: &'a str,
    separator: Separator,
    fields: Vec<&'a str>,
}

impl Candidate<'_> {
    fn indent(&self) -> usize {
        self.fields.iter().take_while(|field| field.is_empty()).count()
    }

    fn is_numeric_from(&self, skip: usize) -> bool {
        skip < self.fields.len() && self.fields[skip..].iter().all(|field| is_number(field))
    }

    /// Whether this is a header with an empty corner above row labels, as pandas and R write it.
    fn has_corner(&self, below: &Self) -> bool {
        let counts_from = |first: u32| {
            self.fields[1..].iter().zip(first..).all(|(field, n)| parse(field) == Some(n.into()))
        };
        // `,1,2` may also be a row that lacks a value, so a label must follow it.
        let is_first_label = |field: &&str| parse(field).is_none_or(|n| n == 0.0 || n == 1.0);
        self.indent() == 1
            && below.indent() == 0
            && (counts_from(0)
                || counts_from(1) && below.fields.first().is_some_and(is_first_label)
                || !self.fields.iter().any(|f| is_number(f)))
    }

    fn may_be_row_like(&self, row: &Self, skip: usize) -> bool {
        let fields = row.separator.split(self.text);
        let cells = fields.get(skip..).unwrap_or_default();
        let numbers = cells.iter().filter(|field| is_number(field)).count();
        let starts_with_number = cells.first().is_some_and(|field| is_number(field));
        // Names differ from each other, unlike symbols for walls. Spreadsheets' errors start with #.
        let are_symbols =
            cells.len() > 1 && cells.iter().all(|cell| *cell == cells[0] || cell.starts_with('#'));
        (numbers > 0 || are_symbols) && fields.len() == row.fields.len()
            || starts_with_number && 2 * numbers >= cells.len()
    }
}

pub(super) fn is_comment(line: &Line) -> bool {
    line.text.starts_with("# ")
}

impl<'a> Sheet<'a> {
    /// `None` if no line near the top holds a number.
    pub fn find(text: &'a str) -> Option<Self> {
        let whole = Lines::of_table(text);
        let head = candidates(whole.clone());
        let corner = head.windows(2).position(|pair| pair[0].has_corner(&pair[1]));
        let plain = head.iter().position(|line| line.is_numeric_from(line.indent()));
        let (below, first, skip) = match (corner, plain) {
            (Some(corner), plain) if plain.is_none_or(|plain| corner <= plain) => {
                (corner + 1, corner + 1, 1)
            }
            (_, Some(plain)) => (0, plain, head[plain].indent()),
            _ => {
                let is_labelled =
                    |line: &Candidate| line.is_numeric_from(1) && line.fields.len() > 2;
                let has_number = |line: &Candidate| line.fields.iter().any(|f| is_number(f));
                // One such row alone may be a mistyped one.
                match head.windows(2).position(|pair| pair.iter().all(is_labelled)) {
                    Some(labelled) if labelled > 0 => (0, labelled, 1),
                    _ => (0, head.iter().position(has_number)?, 0),
                }
            }
        };
        let row = &head[first];
        let start = head[below..first].iter().find(|line| line.may_be_row_like(row, skip));
        let lines = start.unwrap_or(row).from.clone();
        let skipped = match skip {
            _ if skip > 0 && skip == row.indent() => Skipped::Empty,
            1 if below == 0 => Skipped::Words,
            _ => Skipped::Labels,
        };
        let above = head.iter().rfind(|line| line.from.passed < lines.passed);
        let mut below_heading = above.map_or(whole, |line| line.from.clone());
        let heading = above.and_then(|_| below_heading.next());
        Some(Self { lines, separator: row.separator, skip, skipped, heading, below_heading })
    }

    /// The table whose rows are `lines`, with no labels.
    pub fn from_rows(lines: Lines<'a>, separator: Separator) -> Self {
        let (below_heading, skipped) = (lines.clone(), Skipped::Labels);
        Self { lines, separator, skip: 0, skipped, heading: None, below_heading }
    }

    /// The line above the numbers, if it has a name for each of their columns.
    pub fn header(&self) -> Option<Line<'a>> {
        let width = |line: Line| self.separator.split(line.text).len();
        self.heading.filter(|&line| Some(width(line)) == self.rows().next().map(width))
    }

    /// Takes the first row for a header.
    pub fn pass_header(&mut self) {
        self.heading = self.lines.next_filled();
        self.below_heading = self.lines.clone();
    }

    /// Every line at whose place a row could be. An empty row between a title and the numbers is
    /// layout, but one below a header or at the top of the file may be the first row.
    pub fn body(&self) -> Lines<'a> {
        let is_titled = self.heading.is_some() && self.header().is_none();
        if is_titled { self.lines.clone() } else { self.below_heading.clone() }
    }

    /// The number of empty fields that a line starts with.
    pub fn indent(&self, line: Line) -> usize {
        self.separator.split(line.text).iter().take_while(|field| field.is_empty()).count()
    }

    pub fn rows(&self) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
        self.lines.clone().filled().filter(|line| !is_comment(line))
    }
}

fn candidates(mut lines: Lines<'_>) -> Vec<Candidate<'_>> {
    let mut head = Vec::new();
    while head.len() < HEAD_LINES {
        let from = lines.clone();
        let Some(line) = lines.next() else { break };
        if !line.is_blank() && !is_comment(&line) {
            let text = sample(line.text);
            let separator = Separator::of(text);
            head.push(Candidate { from, text, separator, fields: separator.split(text) });
        }
    }
    head
}

/// The start of a line, cut between two fields.
fn sample(line: &str) -> &str {
    let start = line.as_bytes().get(..SAMPLE_BYTES).unwrap_or_default();
    let cut = |marks: &[u8]| start.iter().rposition(|byte| marks.contains(byte));
    cut(b";\t").or_else(|| cut(b", |")).map_or(line, |end| &line[..end])
}
