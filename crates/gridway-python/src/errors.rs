//! The library's errors as Python's usual exceptions.

use pyo3::exceptions::{PyIndexError, PyMemoryError, PyOSError, PyValueError};
use pyo3::prelude::*;

pub trait Raise<T> {
    fn raise(self) -> PyResult<T>;
}

impl<T> Raise<T> for gridway::Result<T> {
    #[inline]
    fn raise(self) -> PyResult<T> {
        self.map_err(|error| match error {
            gridway::Error::OutOfBounds { .. } => PyIndexError::new_err(error.to_string()),
            gridway::Error::OutOfMemory => PyMemoryError::new_err(error.to_string()),
            _ => PyValueError::new_err(error.to_string()),
        })
    }
}

impl<T> Raise<T> for Result<T, gridway_io::Error> {
    fn raise(self) -> PyResult<T> {
        use gridway_io::Error::{Grid, Read, Write};
        self.or_else(|error| match error {
            Grid(error) => Err(error).raise(),
            // From the number, Python picks the subclass, such as FileNotFoundError.
            Read { path, source } | Write { path, source } => {
                let path = path.into_os_string();
                Err(PyOSError::new_err((source.raw_os_error(), source.to_string(), path)))
            }
            _ => Err(PyValueError::new_err(error.to_string())),
        })
    }
}
