//! The extension module behind `import gridway`. It converts values, and holds no search logic.
//!
//! The doc comments on Python's classes and functions are their docstrings. Their examples are run
//! by pytest, and their signatures are checked against `python/gridway/_gridway.pyi`.

mod arrays;
mod batches;
mod cells;
mod edits;
mod errors;
mod fields;
mod files;
mod frame;
mod grid;
mod interrupt;
mod keywords;
mod output;
mod path;
mod paused;
mod picture;
mod pool;
mod prepared;
mod queries;
mod table;
mod textbook;

use pyo3::prelude::*;

#[pymodule]
mod _gridway {
    #[pymodule_export]
    use crate::{
        fields::Field,
        files::{generate, load},
        frame::Frame,
        grid::Grid,
        path::{Outcome, Path},
        paused::PausedSearch,
        queries::find_path,
    };
    use pyo3::prelude::*;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
