//! What can be wrong with a call. A missing path is an [`Outcome`](crate::Outcome), not an error.

use crate::{Cell, MAX_CELLS, MAX_COST};

/// A result whose error is Gridway's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Bad input, with its cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("a grid needs at least one row and one column, but this one is {rows} × {cols}")]
    Empty { rows: usize, cols: usize },

    #[error("a grid of {rows} × {cols} is past the limit of {MAX_CELLS} cells")]
    TooLarge { rows: usize, cols: usize },

    #[error("a grid of {rows} × {cols} needs one value a cell, but {given} were given")]
    WrongLength { rows: usize, cols: usize, given: usize },

    #[error(
        "cell ({}, {}) is outside the grid of {rows} rows × {cols} columns; a cell is (row, col), from 0",
        cell.0, cell.1
    )]
    OutOfBounds { cell: Cell, rows: usize, cols: usize },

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

    #[error("the cost limit is {0}, but it must be 0 or more")]
    BadLimit(f64),

    #[error("the diagonal cost is {0}, but it must be from 1 to 2")]
    BadDiagonalCost(f64),

    #[error("the {name} is {value}, but it must be {expected}")]
    BadOption { name: &'static str, value: f64, expected: &'static str },

    #[error("preparing was cancelled")]
    Cancelled,

    #[error("this .gwi file is damaged: {0}; make it again from its map")]
    DamagedFile(&'static str),

    #[error("this .gwi file has format version {0}, which needs a later release of Gridway")]
    NewerFile(u32),

    #[error("the .gwi file cannot be read: {0}")]
    Read(std::io::Error),

    #[error("unknown {what} `{given}`; choose from: {choices}")]
    UnknownName { what: &'static str, given: String, choices: String },
}
