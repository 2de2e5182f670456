//! One line of a table as fields and numbers, the way that spreadsheets save them.

use super::quick::push_numbers;
use super::text::Line;
use crate::Result;
use crate::error::quote;

/// What stands between the fields of a line. A space stands for any run of white space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Separator(pub u8);

impl Default for Separator {
    fn default() -> Self {
        Self(b',')
    }
}

impl Separator {
    pub const SPACES: Self = Self(b' ');
    pub const SEMICOLON: Self = Self(b';');

    /// A comma may be a decimal mark, and a space or a tab may be padding, so they come last.
    pub fn of(line: &str) -> Self {
        let bare = || line.split('"').step_by(2);
        let has = |mark: char| bare().any(|part| part.contains(mark));
        let between = |part: &str| {
            let mut fields = part.trim().split('\t');
            fields.clone().count() > 1 && !fields.any(|field| field.trim_end().ends_with(','))
        };
        if has(';') {
            Self::SEMICOLON
        } else if has('|') {
            Self(b'|')
        } else if has(',') && !between(line) {
            Self(b',')
        } else if has('\t') && !line.split('\t').any(|field| is_spaced_numbers(field.trim())) {
            Self(b'\t')
        } else {
            Self::SPACES
        }
    }

    /// The fields with their quotes, but without padding.
    fn quoted(self, line: &str) -> impl Iterator<Item = &str> {
        let mut quoted = false;
        let is_separator = move |c: char| {
            quoted ^= c == '"';
            !quoted
                && if self == Self::SPACES { c.is_whitespace() } else { c == char::from(self.0) }
        };
        line.split(is_separator)
            .filter(move |field| self != Self::SPACES || !field.is_empty())
            .map(str::trim)
    }

    /// The fields as text to be passed on, in which a doubled quote has become one.
    pub fn texts(self, line: &str) -> Vec<String> {
        let text = |field: &str| match field.strip_prefix('"').and_then(|it| it.strip_suffix('"')) {
            Some(inner) => inner.replace("\"\"", "\""),
            None => field.to_owned(),
        };
        let mut fields: Vec<_> = self.quoted(line).map(text).collect();
        fields.truncate(
            fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1),
        );
        fields
    }

    /// The fields, without padding, quotes, or the empty ones at the end.
    pub fn split(self, line: &str) -> Vec<&str> {
        let mut fields: Vec<_> =
            self.quoted(line).map(|field| field.trim_matches('"').trim()).collect();
        while fields.last() == Some(&"") {
            fields.pop();
        }
        fields
    }
}

fn is_spaced_numbers(field: &str) -> bool {
    field.contains(' ') && field.split_whitespace().all(is_number)
}

pub(super) fn is_number(field: &str) -> bool {
    parse(field).is_some()
}

/// A number with a decimal point or a decimal comma. R's and spreadsheets' "not available" is NaN.
pub(super) fn parse(field: &str) -> Option<f64> {
    let parse = |text: &str| fast_float2::parse(text).ok();
    let is_missing = || ["NA", "N/A", "#N/A"].iter().any(|word| field.eq_ignore_ascii_case(word));
    parse(field)
        .or_else(|| is_missing().then_some(f64::NAN))
        .or_else(|| parse(&field.replacen(',', ".", 1).replacen('\u{2212}', "-", 1)))
}

/// Whether `mark` may set off thousands, as in 1,200.
fn is_grouped(field: &str, mark: char) -> bool {
    field.split_once(mark).is_some_and(|(whole, fraction)| {
        let whole = whole.trim_start_matches(['+', '-']);
        fraction.len() == 3 && (1..=3).contains(&whole.len()) && whole != "0"
    })
}

fn grouping_doubt(field: &str) -> String {
    format!(
        "{} is ambiguous: its mark may set off thousands or decimals; save the numbers with \
         commas between them, a decimal point and no thousands mark",
        quote(field)
    )
}

/// Refuses lines of `3;1.200`. Where spreadsheets use semicolons a point marks thousands, so
/// beside whole numbers it is a decimal point only if some number, such as 2.5, proves that.
pub(super) fn check_points<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Result<()> {
    let mut doubt = None;
    for line in lines.clone().filter(|line| line.text.contains('.')) {
        for (field, column) in Separator::SEMICOLON.split(line.text).into_iter().zip(1..) {
            if is_grouped(field, '.') {
                doubt.get_or_insert_with(|| line.error(grouping_doubt(field)).at_column(column));
            } else if field.contains('.') {
                return Ok(());
            }
        }
    }
    let mut fields = lines.flat_map(|line| Separator::SEMICOLON.split(line.text));
    doubt.filter(|_| fields.any(|field| field.parse::<u32>().is_ok())).map_or(Ok(()), Err)
}

/// Reads the lines of one table as numbers.
pub(super) struct Numbers {
    pub separator: Separator,
    /// The decimal marks seen so far. Both in one file would make one of them a thousands mark.
    comma: bool,
    point: bool,
    /// The numbers of the last line read.
    pub row: Vec<f64>,
}

impl Numbers {
    pub fn new(separator: Separator) -> Self {
        Self { separator, comma: false, point: false, row: Vec::new() }
    }

    /// Reads every field after the first `skip` into `row`.
    pub fn read(&mut self, line: Line, skip: usize) -> Result<()> {
        if skip == 0 && self.read_plain(line) {
            return Ok(());
        }
        self.row.clear();
        for (index, field) in self.separator.split(line.text).into_iter().enumerate().skip(skip) {
            let value = self.number(field, line, index)?;
            self.row.push(value);
        }
        Ok(())
    }

    /// Reads a line of bare numbers into `row`, or gives false.
    pub fn read_plain(&mut self, line: Line) -> bool {
        self.row.clear();
        self.point = self.point || memchr::memchr(b'.', line.text.as_bytes()).is_some();
        !(self.comma && self.point)
            && push_numbers(line.text.as_bytes(), self.separator.0, &mut self.row)
    }

    /// The field at `index`, from 0, as a number.
    pub fn number(&mut self, field: &str, line: Line, index: usize) -> Result<f64> {
        let fail = |cause: String| Err(line.error(cause).at_column(index + 1));
        let Some(value) = parse(field) else {
            return fail(match field {
                "" => "the value is missing".to_owned(),
                _ => format!("{} is not a number", quote(field)),
            });
        };
        if field.contains(',') {
            // Spreadsheets use semicolons where the comma is the decimal mark.
            if is_grouped(field, ',') && !self.comma && self.separator != Separator::SEMICOLON {
                return fail(grouping_doubt(field));
            }
            self.comma = true;
        }
        self.point |= field.contains('.');
        if self.comma && self.point {
            return fail(format!(
                "{} is ambiguous, because the file has both commas and points in its numbers; \
                 save them with no thousands mark",
                quote(field)
            ));
        }
        Ok(value)
    }
}
