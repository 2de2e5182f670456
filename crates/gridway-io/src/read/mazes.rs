//! The classic maze format: `N M`, then N × M values of which 1 is a wall, case after case.
//!
//! Values may be spread over lines in any way. Only 0 and 1 are allowed, so that a short case
//! cannot swallow the size of the next one.

use std::io::{BufRead, BufReader, Read};
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytesBuilder;
use gridway::Grid;

use super::quick::push_digits;
use super::{cell_count, raster};
use crate::error::quote;
use crate::{Error, Result};

/// The mazes in a stream, each read as soon as its last line has come. It ends after an error.
///
/// ```
/// let input = "2 2\n0 1\n0 0\n1 3\n0 0 0\n";
/// let mazes = gridway_io::Mazes::new("input", input.as_bytes());
/// let widths = mazes.map(|maze| Ok(maze?.cols())).collect::<gridway_io::Result<Vec<_>>>()?;
/// assert_eq!(widths, [2, 3]);
/// # Ok::<(), gridway_io::Error>(())
/// ```
pub struct Mazes<'a> {
    name: String,
    input: Box<dyn BufRead + 'a>,
    wall: u8,
    line: Vec<u8>,
    line_number: usize,
    /// How many bytes, and how many values, of `line` have been read.
    position: usize,
    column: usize,
    case: usize,
    cells: Vec<u8>,
    failed: bool,
}

fn is_gap(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b',' | b'`' | b';' | b'"' | 0x0b | 0x1a)
}

impl<'a> Mazes<'a> {
    /// Reads from `input`. `name` stands for it in messages.
    pub fn new(name: &str, input: impl Read + 'a) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self {
            name: name.to_owned(),
            ..Self::within(BufReader::with_capacity(1 << 16, text), 0, 1)
        }
    }

    /// Reads the rest of a text, of which `line_number` lines have been passed.
    pub(super) fn within(input: impl BufRead + 'a, line_number: usize, wall: u8) -> Self {
        Self {
            name: String::new(),
            input: Box::new(input),
            wall,
            line: Vec::new(),
            line_number,
            position: 0,
            column: 0,
            case: 0,
            cells: Vec::new(),
            failed: false,
        }
    }

    fn next_line(&mut self) -> Result<bool> {
        self.line.clear();
        (self.position, self.column) = (0, 0);
        let read = self.input.read_until(b'\n', &mut self.line);
        let length = read.map_err(|source| Error::Read { path: (&self.name).into(), source })?;
        self.line_number += usize::from(length > 0);
        Ok(length > 0)
    }

    fn word_in_line(&mut self) -> Option<Range<usize>> {
        let rest = &self.line[self.position..];
        let start = self.position + rest.iter().position(|&byte| !is_gap(byte))?;
        let length = self.line[start..].iter().take_while(|&&byte| !is_gap(byte)).count();
        self.position = start + length;
        self.column += 1;
        Some(start..self.position)
    }

    fn word(&mut self) -> Result<Option<Range<usize>>> {
        loop {
            let word = self.word_in_line();
            if word.is_some() || !self.next_line()? {
                return Ok(word);
            }
        }
    }

    fn unexpected(&self, word: Range<usize>, expected: &str) -> Error {
        let found = quote(&String::from_utf8_lossy(&self.line[word]));
        Error::invalid(format!("expected {expected}, but found {found}")).at_column(self.column)
    }

    fn size(&self, word: Range<usize>, expected: &str) -> Result<usize> {
        let size = str::from_utf8(&self.line[word.clone()]).ok().and_then(|text| text.parse().ok());
        size.ok_or_else(|| self.unexpected(word, expected))
    }

    fn read_case(&mut self) -> Result<Option<Grid>> {
        let Some(word) = self.word()? else { return Ok(None) };
        let rows = self.size(word, "the number of rows")?;
        let short = || Error::invalid("the input ends before the number of columns");
        let word = self.word()?.ok_or_else(short)?;
        let cols = self.size(word, "the number of columns")?;
        let count = cell_count(rows, cols)?;
        self.cells.clear();
        while self.cells.len() < count {
            let read = self.cells.len();
            if let Some(word) = self.word_in_line() {
                let &[digit @ (b'0' | b'1')] = &self.line[word.clone()] else {
                    let place = format!("0 or 1 as value {} of {rows} x {cols}", read + 1);
                    return Err(self.unexpected(word, &place));
                };
                self.cells.push(digit - b'0');
            } else if self.next_line()? {
                let line = self.line.trim_ascii();
                let gap = line.get(1).copied().filter(|&byte| is_gap(byte)).unwrap_or(b' ');
                if line.len().div_ceil(2) <= count - read
                    && push_digits(line, gap, 1, &mut self.cells)
                {
                    self.line.clear();
                }
            } else {
                let cause = format!("the input ends after {read} of the {rows} x {cols} values");
                return Err(Error::invalid(cause));
            }
        }
        raster::uniform(&self.cells, cols, |value| value != self.wall).map(Some)
    }
}

impl Iterator for Mazes<'_> {
    type Item = Result<Grid>;

    fn next(&mut self) -> Option<Result<Grid>> {
        if self.failed {
            return None;
        }
        self.case += 1;
        let maze = self.read_case().map_err(|mut error| {
            self.failed = true;
            if let Error::Invalid { cause, .. } = &mut error {
                *cause = format!("case {}: {cause}", self.case);
            }
            error.at_line(self.line_number).in_file(&self.name)
        });
        maze.transpose()
    }
}
