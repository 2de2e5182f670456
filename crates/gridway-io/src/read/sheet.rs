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
    /// Whether those columns are empty.
    pub indented: bool,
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
        self.indent() == 1
            && below.indent() == 0
            && (counts_from(0) || counts_from(1) || !self.fields.iter().any(|f| is_number(f)))
    }

    fn may_be_row_like(&self, row: &Self, skip: usize) -> bool {
        let fields = row.separator.split(self.text);
        let cells = fields.get(skip..).unwrap_or_default();
        let numbers = cells.iter().filter(|field| is_number(field)).count();
        let starts_with_number = cells.first().is_some_and(|field| is_number(field));
        numbers > 0 && fields.len() == row.fields.len()
            || starts_with_number && 2 * numbers >= cells.len()
    }
}

fn is_comment(line: &Line) -> bool {
    line.text.starts_with("# ")
}

impl<'a> Sheet<'a> {
    /// `None` if no line near the top holds a number.
    pub fn find(text: &'a str) -> Option<Self> {
        let head = candidates(text);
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
        Some(Self {
            lines: start.unwrap_or(row).from.clone(),
            separator: row.separator,
            skip,
            indented: skip > 0 && skip == row.indent(),
        })
    }

    pub fn rows(&self) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
        self.lines.clone().filled().filter(|line| !is_comment(line))
    }
}

fn candidates(text: &str) -> Vec<Candidate<'_>> {
    let mut lines = Lines::new(text);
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
