//! What can go wrong with a file, and where in it.

use std::fmt::Display;
use std::io;
use std::path::PathBuf;

/// The result of reading or writing a file.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The system could not read a file.
    #[error("cannot read {}: {source}", path.display())]
    Read {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// The system could not write a file.
    #[error("cannot write {}: {source}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// A file's content is wrong or ambiguous.
    #[error("{file}: {}{cause}", place(*line, *column))]
    Invalid {
        /// The file's name.
        file: String,
        /// The line, from 1, in a text file.
        line: Option<usize>,
        /// The field or the character in that line, from 1.
        column: Option<usize>,
        /// What is wrong, and what to do.
        cause: String,
    },
    /// The caller asked for something that the map cannot give.
    #[error("{0}")]
    Request(String),
    /// The library refused a grid, a rule or a cell.
    #[error(transparent)]
    Grid(#[from] gridway::Error),
}

fn place(line: Option<usize>, column: Option<usize>) -> String {
    match (line, column) {
        (Some(line), Some(column)) => format!("line {line}, column {column}: "),
        (Some(line), None) => format!("line {line}: "),
        (None, _) => String::new(),
    }
}

impl Error {
    /// A fault in the content. Readers know no file names: [`Error::in_file`] adds that.
    pub(crate) fn invalid(cause: impl Display) -> Self {
        Self::Invalid { file: String::new(), line: None, column: None, cause: cause.to_string() }
    }

    pub(crate) fn at_line(mut self, number: usize) -> Self {
        self = self.blamed_on_content();
        if let Self::Invalid { line, .. } = &mut self {
            *line = Some(number);
        }
        self
    }

    pub(crate) fn at_column(mut self, number: usize) -> Self {
        if let Self::Invalid { column, .. } = &mut self {
            *column = Some(number);
        }
        self
    }

    /// What the library refuses is the file's fault, unless the call was stopped or lacked memory.
    fn blamed_on_content(self) -> Self {
        match self {
            Self::Grid(gridway::Error::Cancelled | gridway::Error::OutOfMemory) => self,
            Self::Grid(error) => Self::invalid(error),
            other => other,
        }
    }

    /// Names the file, unless the fault lies in another one that it refers to.
    pub(crate) fn in_file(mut self, name: &str) -> Self {
        self = self.blamed_on_content();
        if let Self::Invalid { file, .. } = &mut self
            && file.is_empty()
        {
            name.clone_into(file);
        }
        self
    }
}

/// A piece of a file for a message: quoted, escaped and of bounded length.
pub(crate) fn quote(text: &str) -> String {
    let shown: String = text.chars().take(40).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("{shown:?}{more}")
}
