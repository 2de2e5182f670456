//! What can be wrong with a call. A missing path is an [`Outcome`](crate::Outcome), not an error.

use super::names::names;
use crate::{Cell, MAX_CELLS, MAX_COST};

/// A result whose error is Gridway's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call failed. No message names a flag or a keyword of any one front end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("a grid needs at least one row and one column, but this one is {rows} × {cols}")]
    Empty { rows: usize, cols: usize },

    #[error("a grid of {rows} × {cols} is past the limit of {MAX_CELLS} cells{}",
        if rows.saturating_mul(*cols) > MAX_CELLS { "" } else { ", with the padding round its layers" })]
    TooLarge { rows: usize, cols: usize },

    #[error("a grid of {rows} × {cols} needs one value a cell, but {given} were given")]
    WrongLength { rows: usize, cols: usize, given: usize },

    #[error(
        "cell ({}, {}) is outside the grid of {rows} rows × {cols} columns; a cell is (row, col), from 0",
        cell.0, cell.1
    )]
    OutOfBounds { cell: Cell, rows: usize, cols: usize },

    #[error("{0}")]
    OffMap(String),

    #[error("in layer {layer}, {error}")]
    InLayer { layer: usize, error: Box<Error> },

    #[error(
        "the cost at row {}, column {} is {cost:?}; a cost is from 0 to {MAX_COST:e}, or infinite for a wall",
        cell.0, cell.1
    )]
    BadCost { cell: Cell, cost: f64 },

    #[error(
        "the cost at row {}, column {} is 0, which is a wall in some tools and free in others; \
         give 0 as the wall value to make it a wall, or any other wall value to make it free",
        cell.0, cell.1
    )]
    AmbiguousZero { cell: Cell },

    #[error("class {class} has no cost; give it one, or give a default for other classes")]
    NoClassCost { class: i64 },

    #[error("the cost limit is {0}, but it must be 0 or more")]
    BadLimit(f64),

    #[error("the diagonal cost is {0}, but it must be from 1 to 2")]
    BadDiagonalCost(f64),

    #[error("the {name} is {value}, but it must be {expected}")]
    BadOption { name: &'static str, value: f64, expected: &'static str },

    #[error("{name} must be {expected}")]
    WrongKind { name: &'static str, expected: &'static str },

    #[error("{one} cannot be combined with {other}")]
    Conflict { one: &'static str, other: &'static str },

    #[error("{0}")]
    Invalid(String),

    #[error("the call was cancelled")]
    Cancelled,

    #[error("there is not enough memory for this call")]
    OutOfMemory,

    #[error("this .gwi file is damaged: {0}; make it again from its map")]
    DamagedFile(&'static str),

    #[error("this .gwi file has format version {0}, which needs a later release of Gridway")]
    NewerFile(u32),

    #[error("the .gwi file cannot be read: {0}")]
    Read(std::io::Error),

    #[error("unknown {what} `{given}`; choose from: {choices}")]
    UnknownName { what: &'static str, given: String, choices: String },
}

/// The kind of an [`Error`]. Its number and its name never change, so programs can rely on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorCode {
    /// The grid is empty, or its values do not fill it.
    BadShape = 1,
    /// The grid is past [`MAX_CELLS`].
    TooLarge = 2,
    /// A cell or a point is off the map.
    OutOfBounds = 3,
    /// A cost is negative or past [`MAX_COST`], or a class has none.
    BadCost = 4,
    /// A cost is 0, and nothing says whether that is a wall.
    AmbiguousZero = 5,
    /// A rule, an option or an argument has a value that it cannot take.
    BadValue = 6,
    /// Two features do not combine.
    Conflict = 7,
    /// The call was stopped through [`cancellable`](crate::cancellable).
    Cancelled = 8,
    /// The system refused a large allocation.
    OutOfMemory = 9,
    /// A .gwi file is damaged, or cannot be read.
    BadFile = 10,
    /// A .gwi file needs a later release.
    NewerFile = 11,
}
names!(
    ErrorCode,
    "error code",
    BadShape = "bad_shape",
    TooLarge = "too_large",
    OutOfBounds = "out_of_bounds",
    BadCost = "bad_cost",
    AmbiguousZero = "ambiguous_zero",
    BadValue = "bad_value",
    Conflict = "conflict",
    Cancelled = "cancelled",
    OutOfMemory = "out_of_memory",
    BadFile = "bad_file",
    NewerFile = "newer_file"
);

impl Error {
    /// The kind of error, for a program to act on.
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::Empty { .. } | Self::WrongLength { .. } => ErrorCode::BadShape,
            Self::TooLarge { .. } => ErrorCode::TooLarge,
            Self::OutOfBounds { .. } | Self::OffMap(_) => ErrorCode::OutOfBounds,
            Self::InLayer { error, .. } => error.code(),
            Self::BadCost { .. } | Self::NoClassCost { .. } => ErrorCode::BadCost,
            Self::AmbiguousZero { .. } => ErrorCode::AmbiguousZero,
            Self::BadLimit(_)
            | Self::BadDiagonalCost(_)
            | Self::BadOption { .. }
            | Self::WrongKind { .. }
            | Self::Invalid(_)
            | Self::UnknownName { .. } => ErrorCode::BadValue,
            Self::Conflict { .. } => ErrorCode::Conflict,
            Self::Cancelled => ErrorCode::Cancelled,
            Self::OutOfMemory => ErrorCode::OutOfMemory,
            Self::DamagedFile(_) | Self::Read(_) => ErrorCode::BadFile,
            Self::NewerFile(_) => ErrorCode::NewerFile,
        }
    }

    /// Refuses a number that is not as `expected`.
    #[inline]
    pub(crate) fn require(
        holds: bool,
        name: &'static str,
        value: f64,
        expected: &'static str,
    ) -> Result<()> {
        if holds { Ok(()) } else { Err(Self::BadOption { name, value, expected }) }
    }

    /// Refuses two features that are both in use.
    #[inline]
    pub(crate) fn forbid(
        are_both_used: bool,
        one: &'static str,
        other: &'static str,
    ) -> Result<()> {
        if are_both_used { Err(Self::Conflict { one, other }) } else { Ok(()) }
    }
}

/// The only ways in which work on checked input can fail. It is one byte, so that searches pay
/// nothing for passing it up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Cancelled,
    OutOfMemory,
}

pub(crate) type Fallible<T> = std::result::Result<T, Halt>;

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Cancelled => Self::Cancelled,
            Halt::OutOfMemory => Self::OutOfMemory,
        }
    }
}
