//! Prepared grids, and grids as bytes: in .gwi files and in pickles.

use std::ops::ControlFlow;
use std::path::PathBuf;

use gridway::{Cell, Prepare};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::Raise;
use crate::frame::Frame;
use crate::grid::{FileMarks, Grid};
use crate::interrupt::long;
use crate::keywords::Keyword;
use crate::pool::{parallel, thread_count};

type GridParts<'py> = (Bound<'py, PyBytes>, Option<Cell>, Option<Cell>, Option<Frame>);

#[pymethods]
impl Grid {
    /// Builds an index that answers the same calls far sooner. It takes seconds, on all cores or at
    /// most `threads`. An edit drops the index.
    ///
    /// The index holds at most `memory_budget` bytes (512 MiB). Where the fastest kind would be too
    /// large or too slow to build, the grid gets a lighter one, and `engine` says which.
    /// `progress(fraction_done)` is called from another thread, and can cancel by raising.
    ///
    /// >>> grid = gridway.generate("rooms", (64, 64))
    /// >>> grid.prepare()
    /// >>> grid
    /// <gridway.Grid 64 × 64, uniform, moves=8, prepared>
    #[pyo3(signature = (*, memory_budget=None, progress=None, threads=None))]
    fn prepare(
        &self,
        py: Python<'_>,
        memory_budget: Option<&Bound<'_, PyAny>>,
        progress: Option<Py<PyAny>>,
        threads: Option<isize>,
    ) -> PyResult<()> {
        let mut settings = Prepare::default();
        if let Some(value) = memory_budget {
            let keyword = Keyword { name: "memory_budget", value };
            settings.memory_budget = keyword.get("a whole number of bytes")?;
        }
        let mut called = Ok(());
        let report = |done: f64| {
            if let Some(progress) = &progress {
                called = Python::try_attach(|py| progress.call1(py, (done,)).map(drop))
                    .unwrap_or(Ok(()));
            }
            if called.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let result = self.improve(py, |map| {
            parallel(py, thread_count(threads)?, || map.prepare_with(&settings, report))?.raise()
        });
        called.and(result)
    }

    /// Whether the grid holds an index. `prepare` builds none where none would help.
    #[getter]
    fn is_prepared(&self, py: Python<'_>) -> bool {
        self.lock(py).is_prepared()
    }

    /// Writes the map, its rules and its index as a .gwi file, for `gridway.load` and the command
    /// line. The file is replaced whole or not at all. It does not hold `start`, `goal` or `frame`.
    ///
    /// >>> gridway.generate("rooms", (64, 64), moves=4).save("rooms.gwi")
    /// >>> gridway.load("rooms.gwi")
    /// <gridway.Grid 64 × 64, uniform, moves=4>
    fn save(&self, py: Python<'_>, file: PathBuf) -> PyResult<()> {
        let map = self.snapshot(py);
        long(py, || gridway_io::write_atomically(file, &[], |out| map.write_to(out)))?.raise()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, GridParts<'py>)> {
        let (map, mut bytes) = (self.snapshot(py), Vec::new());
        long(py, || map.write_to(&mut bytes))??;
        let FileMarks { start, goal, frame } = self.marks.clone();
        let parts = (PyBytes::new(py, &bytes), start, goal, frame);
        Ok((py.get_type::<Self>().getattr("_restore")?, parts))
    }

    #[staticmethod]
    fn _restore(
        py: Python<'_>,
        bytes: &[u8],
        start: Option<Cell>,
        goal: Option<Cell>,
        frame: Option<Frame>,
    ) -> PyResult<Self> {
        let map = long(py, || gridway::Grid::read_from(bytes))?.raise()?;
        Ok(Self::new(map, FileMarks { start, goal, frame }))
    }
}
