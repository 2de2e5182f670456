//! A two-dimensional array of any type and layout, handed on a row at a time.
//!
//! A C-ordered array of a native type is read in place. NumPy converts any other a band of rows at
//! a time, so that no second copy of a large array is ever held.

use numpy::prelude::*;
use numpy::{Element, PyArray2, PyUntypedArray};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PySlice;

use crate::cells::Shape;
use crate::errors::Raise;
use crate::interrupt::{long, should_stop};

/// Few enough cells to stay in the cache between their conversion and their reading.
const BAND_CELLS: usize = 1 << 17;

/// Reading fewer bytes than this takes under a millisecond, so the GIL is kept.
const LONG_READ_BYTES: usize = 1 << 22;

/// A type that is read in place.
pub trait Value: Element + gridway::CostValue + Default + PartialEq {
    /// False for infinity and NaN.
    fn is_finite(self) -> bool {
        true
    }
}

macro_rules! values {
    ($($integer:ty),+; $($float:ty),+) => {
        $(impl Value for $integer {})+
        $(impl Value for $float {
            fn is_finite(self) -> bool {
                <$float>::is_finite(self)
            }
        })+
    };
}
values!(u8, u16, u32, u64, i8, i16, i32, i64; f32, f64);

/// Takes each row of a table, from the top.
pub trait RowReader: Send {
    fn read<T: Value>(&mut self, row: usize, values: &[T]) -> gridway::Result<()>;
}

/// An array of bools, integers or floats. Masked cells read as NaN.
pub struct Table<'py> {
    pub array: Bound<'py, PyUntypedArray>,
    masked: bool,
}

impl<'py> Table<'py> {
    /// From an array, or from anything that NumPy makes one of.
    pub fn new(value: &Bound<'py, PyAny>) -> PyResult<Self> {
        let table = match value.cast_exact::<PyUntypedArray>() {
            Ok(array) => Self { array: array.clone(), masked: false },
            Err(_) => Self::convert(value)?,
        };
        let dtype = table.array.dtype();
        if !b"biuf".contains(&dtype.kind()) {
            let given = value.get_type().name()?;
            return Err(PyTypeError::new_err(format!(
                "a grid is made of bools, integers or floats, but this {given} has dtype {dtype}"
            )));
        }
        if table.array.ndim() != 2 {
            let shape = table.array.getattr("shape")?;
            return Err(PyValueError::new_err(format!(
                "a grid has two dimensions, rows and columns, but this array's shape is {shape}"
            )));
        }
        Ok(table)
    }

    fn convert(value: &Bound<'py, PyAny>) -> PyResult<Self> {
        let numpy = value.py().import("numpy")?;
        let mut array = numpy.call_method1("asanyarray", (value,))?;
        let masked = !array.is_exact_instance_of::<PyUntypedArray>()
            && numpy.getattr("ma")?.call_method1("is_masked", (&array,))?.is_truthy()?;
        if !masked {
            array = numpy.call_method1("asarray", (array,))?;
        }
        Ok(Self { array: array.cast_into()?, masked })
    }

    pub fn shape(&self) -> Shape {
        Shape(self.array.shape()[0], self.array.shape()[1])
    }

    pub fn is_bool(&self) -> bool {
        self.array.dtype().kind() == b'b'
    }

    /// The transposed table, if a column's values lie closer together in memory than a row's.
    pub fn columns(&self) -> PyResult<Option<Self>> {
        let strides = self.array.strides();
        if self.array.is_c_contiguous() || strides[0].abs() >= strides[1].abs() {
            return Ok(None);
        }
        let array = self.array.getattr(intern!(self.array.py(), "T"))?.cast_into()?;
        Ok(Some(Self { array, masked: self.masked }))
    }

    /// Hands every row to `reader`. The shape must have been accepted by the library.
    pub fn read(&self, reader: &mut impl RowReader) -> PyResult<()> {
        let (py, dtype) = (self.array.py(), self.array.dtype());
        let is_native = dtype.is_native_byteorder() != Some(false)
            && (dtype.kind() != b'f' || matches!(dtype.itemsize(), 4 | 8));
        if is_native && !self.masked && self.array.is_c_contiguous() && self.array.is_aligned() {
            return read_band(&self.array, 0, reader);
        }
        // Half floats and masked cells need a float type that holds every value.
        let plain = match (dtype.kind(), dtype.itemsize()) {
            (b'f', 2 | 4) => "float32".to_owned(),
            (b'f', _) => "float64".to_owned(),
            (_, 1 | 2) if self.masked => "float32".to_owned(),
            _ if self.masked => "float64".to_owned(),
            _ => dtype.getattr("name")?.extract()?,
        };
        let Shape(rows, cols) = self.shape();
        let height = BAND_CELLS.div_ceil(cols);
        for first in (0..rows).step_by(height) {
            py.check_signals()?;
            let slice = PySlice::new(py, first as isize, (first + height) as isize, 1);
            let mut band = self.array.get_item(slice)?.call_method1("astype", (&plain, "C"))?;
            if self.masked {
                band = band.call_method1("filled", (f64::NAN,))?;
            }
            read_band(band.cast()?, first, reader)?;
        }
        Ok(())
    }
}

/// Reads rows that are contiguous, aligned and of a native type.
fn read_band(
    band: &Bound<'_, PyUntypedArray>,
    first: usize,
    reader: &mut impl RowReader,
) -> PyResult<()> {
    let (py, dtype) = (band.py(), band.dtype());
    match (dtype.kind(), dtype.itemsize()) {
        (b'b', _) => {
            // A NumPy bool can hold any byte, which a Rust bool must not.
            let bytes = band.call_method1(intern!(py, "view"), (numpy::dtype::<u8>(py),))?;
            read_typed::<u8>(&bytes, first, reader)
        }
        (b'u', 1) => read_typed::<u8>(band, first, reader),
        (b'u', 2) => read_typed::<u16>(band, first, reader),
        (b'u', 4) => read_typed::<u32>(band, first, reader),
        (b'u', _) => read_typed::<u64>(band, first, reader),
        (b'i', 1) => read_typed::<i8>(band, first, reader),
        (b'i', 2) => read_typed::<i16>(band, first, reader),
        (b'i', 4) => read_typed::<i32>(band, first, reader),
        (b'i', _) => read_typed::<i64>(band, first, reader),
        (_, 4) => read_typed::<f32>(band, first, reader),
        _ => read_typed::<f64>(band, first, reader),
    }
}

fn read_typed<T: Value>(
    band: &Bound<'_, PyAny>,
    first: usize,
    reader: &mut impl RowReader,
) -> PyResult<()> {
    let band = band.cast::<PyArray2<T>>()?.try_readonly()?;
    let (values, cols) = (band.as_slice()?, band.shape()[1]);
    let is_long = size_of_val(values) > LONG_READ_BYTES;
    let mut read_rows = || {
        let height = BAND_CELLS.div_ceil(cols).next_power_of_two();
        values.chunks(cols).enumerate().try_for_each(|(row, values)| {
            if (row + 1) & (height - 1) == 0 && is_long && should_stop() {
                return Err(gridway::Error::Cancelled);
            }
            reader.read(first + row, values)
        })
    };
    if is_long { long(band.py(), read_rows)? } else { read_rows() }.raise()
}
