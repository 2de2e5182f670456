//! New arrays for Python.
//!
//! The safe ways zero an array first, and enter it in a table of borrows to fill or to freeze it.
//! Without that, `cells` takes 0.7 µs and not 1.8 for a path across a game map.
#![expect(unsafe_code)]

use gridway::Cell;
use numpy::ndarray::Dimension;
use numpy::npyffi::{_PyArray_GET_ITEM_DATA, NPY_ARRAY_WRITEABLE};
use numpy::prelude::*;
use numpy::{Element, PyArray, PyArray2};
use pyo3::prelude::*;

/// A new n × 2 array of cells.
#[inline]
pub fn cell_array(
    py: Python<'_>,
    cells: impl ExactSizeIterator<Item = Cell>,
) -> Bound<'_, PyArray2<i64>> {
    let count = cells.len();
    // SAFETY: nothing reads the array before every element has been written, as is asserted below.
    let array = unsafe { PyArray2::<i64>::new(py, [count, 2], false) };
    let slots = array.data().cast::<[i64; 2]>();
    let written = cells.fold(0, |place, (row, col)| {
        assert!(place < count);
        // SAFETY: the array is new, C-ordered and aligned, and has room for `count` pairs.
        unsafe { slots.add(place).write([row as i64, col as i64]) };
        place + 1
    });
    assert_eq!(written, count);
    array
}

/// Freezes a new array that will be kept and handed out again, so that no caller changes another's.
#[inline]
pub fn read_only<T: Element, D: Dimension>(array: Bound<'_, PyArray<T, D>>) -> Py<PyArray<T, D>> {
    // SAFETY: the array is alive, and no other thread has seen it. This is `PyArray_CLEARFLAGS`.
    unsafe { (*_PyArray_GET_ITEM_DATA(array.as_array_ptr())).flags &= !NPY_ARRAY_WRITEABLE };
    array.unbind()
}
