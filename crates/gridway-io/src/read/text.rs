//! Bytes to text, and text to numbered lines, whatever the line ends.

use std::borrow::Cow;

use memchr::{memchr, memchr2, memchr3};

use crate::{Error, Result};

/// A format shows itself within this many lines that are not blank, titles included.
pub(super) const HEAD_LINES: usize = 32;

/// UTF-8, or UTF-16 if a byte-order mark says so.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    if text.bytes().take(1024).any(|byte| byte == 0) {
        return Err(Error::invalid(
            "this is neither text nor a binary format that Gridway reads \
             (PNG, JPEG, GIF, PGM, BMP, GeoTIFF, .npy, .npz, .gwi); save a spreadsheet as CSV",
        ));
    }
    Ok(text)
}

/// A line without its ending.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// Spreadsheets save an empty row as its separators, and pasted text may end in a Markdown fence.
    pub fn is_blank(&self) -> bool {
        self.text
            .chars()
            .all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '`' | '\u{1a}'))
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::invalid(cause).at_line(self.number)
    }
}

/// The lines of a text, which may end in LF, CRLF or CR.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    pub rest: &'a str,
    /// How many lines come before `rest`.
    pub passed: usize,
    /// Whether a line goes on past a line end within a quoted field.
    joins_quoted: bool,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, passed: 0, joins_quoted: false }
    }

    /// The rows of a table, in which a quoted field may hold line ends.
    pub fn of_table(text: &'a str) -> Self {
        Self { joins_quoted: memchr(b'"', text.as_bytes()).is_some(), ..Self::new(text) }
    }

    pub fn filled(self) -> impl Iterator<Item = Line<'a>> + Clone {
        self.filter(|line| !line.is_blank())
    }

    pub fn next_filled(&mut self) -> Option<Line<'a>> {
        self.find(|line| !line.is_blank())
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let bytes = self.rest.as_bytes();
        let end = if self.joins_quoted { row_end(bytes) } else { memchr2(b'\n', b'\r', bytes) };
        let (text, ending) = self.rest.split_at(end.unwrap_or(bytes.len()));
        self.rest = ending.strip_prefix("\r\n").or(ending.get(1..)).unwrap_or_default();
        let number = self.passed + 1;
        self.passed += if self.joins_quoted { Lines::new(text).count().max(1) } else { 1 };
        Some(Line { number, text })
    }
}

/// The first line end that is outside quoted fields. Any other quote, as in `12" map`, is text.
fn row_end(bytes: &[u8]) -> Option<usize> {
    let is_edge = |place: usize| bytes.get(place).is_none_or(|byte| b",;|\t \r\n".contains(byte));
    let closing_quote = |mut from: usize| loop {
        from += memchr(b'"', &bytes[from..])? + 1;
        if bytes.get(from) != Some(&b'"') {
            return is_edge(from).then_some(from - 1);
        }
        from += 1;
    };
    let mut from = 0;
    loop {
        let found = from + memchr3(b'\n', b'\r', b'"', &bytes[from..])?;
        if bytes[found] != b'"' {
            return Some(found);
        }
        let opens_field = found == 0 || is_edge(found - 1);
        from = opens_field.then(|| closing_quote(found + 1)).flatten().unwrap_or(found) + 1;
    }
}

/// The first lines that are not blank.
pub(super) fn head(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    Lines::new(text).filled().take(HEAD_LINES)
}

/// The value of a header line such as `height 512`, if its key is `key` in any letter case.
pub(super) fn header_value<'a>(line: Line<'a>, key: &str) -> Option<&'a str> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
    let (start, rest) = line.text.trim_start().split_at_checked(key.len())?;
    let whole_word = rest.is_empty() || rest.starts_with(is_gap);
    (whole_word && start.eq_ignore_ascii_case(key)).then(|| rest.trim_matches(is_gap))
}

/// Whether every byte passes a test. It does not stop early, so that it compiles to vector code.
pub(super) fn all_bytes(bytes: &[u8], test: impl Fn(u8) -> bool) -> bool {
    bytes.iter().fold(0, |failed, &byte| failed | u8::from(!test(byte))) == 0
}

/// Checks that a row of one-character cells has `cols` of them, all known.
pub(super) fn check_symbols(
    line: Line,
    cols: usize,
    is_known: impl Fn(u8) -> bool,
    expected: &str,
) -> Result<()> {
    if !all_bytes(line.text.as_bytes(), &is_known) {
        let mut symbols = line.text.chars().zip(1..);
        if let Some((symbol, column)) = symbols.find(|&(c, _)| !c.is_ascii() || !is_known(c as u8))
        {
            let cause = format!("unknown symbol {symbol:?}; expected {expected}");
            return Err(line.error(cause).at_column(column));
        }
    }
    check_width(line, line.text.len(), cols)
}

/// Refuses a ragged row, at the first column that is missing or extra.
pub(super) fn check_width(line: Line, found: usize, expected: usize) -> Result<()> {
    if found == expected {
        return Ok(());
    }
    let cause = format!("ragged row: it has {found} columns, but {expected} were expected");
    Err(line.error(cause).at_column(found.min(expected) + 1))
}
