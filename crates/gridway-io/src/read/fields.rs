//! One line of a table as fields and numbers, the way that spreadsheets save them.
//!
//! Two quick readers take the plain lines that make up large files. Each gives up on anything
//! unusual, and the general reader, which alone reports errors, then reads that line again.

use super::text::Line;
use crate::Result;
use crate::error::quote;

/// What stands between the fields of a line. A space stands for any run of white space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Separator(pub u8);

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

    /// The fields, without padding, quotes, or the empty ones at the end.
    pub fn split(self, line: &str) -> Vec<&str> {
        let mut quoted = false;
        let is_separator = |c: char| {
            quoted ^= c == '"';
            !quoted
                && if self == Self::SPACES { c.is_whitespace() } else { c == char::from(self.0) }
        };
        let mut fields: Vec<_> = line
            .split(is_separator)
            .filter(|field| self != Self::SPACES || !field.is_empty())
            .map(|field| field.trim().trim_matches('"').trim())
            .collect();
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

/// A number with a decimal point or a decimal comma.
pub(super) fn parse(field: &str) -> Option<f64> {
    let parse = |text: &str| fast_float2::parse(text).ok();
    parse(field).or_else(|| parse(&field.replacen(',', ".", 1).replacen('\u{2212}', "-", 1)))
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

/// Appends the values of a line of single digits, none above `largest`, one `separator` apart.
/// Any other line appends nothing, and gives false.
pub(super) fn push_digits(line: &[u8], separator: u8, largest: u8, values: &mut Vec<u8>) -> bool {
    let (pairs, last) = line.trim_ascii_end().as_chunks::<2>();
    // As one word, a digit and its separator are checked by one subtraction and one comparison.
    let value = |pair: [u8; 2]| {
        u16::from_le_bytes(pair).wrapping_sub(u16::from_le_bytes([b'0', separator]))
    };
    let is_digit = |pair: [u8; 2]| value(pair) <= u16::from(largest);
    let last = last.first().map(|&digit| [digit, separator]);
    let plain = pairs.first().is_none_or(|&pair| is_digit(pair))
        && last.is_none_or(is_digit)
        && pairs.iter().fold(0, |failed, &pair| failed | u16::from(!is_digit(pair))) == 0;
    if plain {
        values.extend(pairs.iter().map(|&pair| value(pair) as u8));
        values.extend(last.map(|pair| value(pair) as u8));
    }
    plain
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
        let separator = self.separator.0;
        let mut rest = line.text.trim_ascii_end().as_bytes();
        while let Some(&first) = rest.first() {
            if first == b' ' {
                rest = &rest[1..];
                continue;
            }
            let sign = usize::from(first == b'-');
            let (mut whole, mut length) = (0u32, sign);
            while let Some(digit @ b'0'..=b'9') = rest.get(length).copied() {
                whole = whole.wrapping_mul(10).wrapping_add(u32::from(digit - b'0'));
                length += 1;
            }
            let ends_at = |length: usize| rest.get(length).is_none_or(|&next| next == separator);
            if (1..=9).contains(&(length - sign)) && ends_at(length) {
                self.row.push(if sign == 0 { f64::from(whole) } else { -f64::from(whole) });
            } else {
                self.point |= rest.get(length) == Some(&b'.');
                match fast_float2::parse_partial(rest) {
                    Ok((value, used)) if ends_at(used) && !self.comma => {
                        self.row.push(value);
                        length = used;
                    }
                    _ => return false,
                }
            }
            rest = rest.get(length + 1..).unwrap_or_default();
        }
        true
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
