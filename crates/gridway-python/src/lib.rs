//! The extension module behind `import gridway`. It converts values, and holds no search logic.
//!
//! The doc comments on Python's classes and functions are their docstrings. Their examples are run
//! by pytest, and their signatures are checked against `python/gridway/_gridway.pyi`.

mod arrays;
mod batches;
mod cells;
mod edits;
mod errors;
mod field;
mod fields;
mod files;
mod fork;
mod frame;
mod grid;
mod interrupt;
mod keywords;
mod links;
mod make;
mod numbers;
mod outcome;
mod output;
mod path;
mod paused;
mod pickles;
mod picture;
mod pool;
mod prepared;
mod queries;
mod robots;
mod shared;
mod space;
mod table;
mod textbook;
mod views;

use pyo3::prelude::*;

#[pymodule]
mod _gridway {
    #[pymodule_export]
    use crate::{
        field::Field,
        files::{generate, load},
        frame::Frame,
        grid::Grid,
        outcome::Outcome,
        path::Path,
        paused::PausedSearch,
        queries::find_path,
    };
    use pyo3::prelude::*;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        gridway::avoid_global_pool();
        crate::fork::register(module.py())?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
