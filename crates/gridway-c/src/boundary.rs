//! What every call needs at the border with C: checked pointers, cells, and errors as codes.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use library::{Cell, ErrorCode, Shape};

/// How a call ended. The numbers never change, and later releases may add more.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridwayCode {
    Ok = 0,
    /// The grid is empty, or its values do not fill it.
    BadShape = 1,
    /// The grid has more than 2^30 cells.
    TooLarge = 2,
    /// A cell is off the grid.
    OutOfBounds = 3,
    /// A cost is negative, or past 1e280.
    BadCost = 4,
    /// A rule, an option or an argument has a name or a value that it cannot take.
    BadValue = 6,
    /// Two features do not combine.
    Conflict = 7,
    /// The system refused a large allocation.
    OutOfMemory = 9,
    /// The bytes of a .gwi file are damaged.
    BadFile = 10,
    /// A .gwi file needs a later release.
    NewerFile = 11,
    /// A pointer that is needed is null.
    NullPointer = 100,
    /// A fault in Gridway. Free any grid that the call was editing.
    Internal = 101,
}

/// A cell, from 0 at the top left. `layer` is 0 on a flat grid, so `{row, col}` names a cell there.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridwayCell {
    pub row: i32,
    pub col: i32,
    pub layer: i32,
}

/// The size of a grid. `layers` is 0 for a flat one. Arrays run row by row, and layer by layer.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct GridwayShape {
    pub rows: u32,
    pub cols: u32,
    pub layers: u32,
}

pub struct Failure(pub GridwayCode, pub String);

pub type Result<T> = std::result::Result<T, Failure>;

impl From<library::Error> for Failure {
    fn from(error: library::Error) -> Self {
        let code = match error.code() {
            ErrorCode::BadShape => GridwayCode::BadShape,
            ErrorCode::TooLarge => GridwayCode::TooLarge,
            ErrorCode::OutOfBounds => GridwayCode::OutOfBounds,
            ErrorCode::BadCost | ErrorCode::AmbiguousZero => GridwayCode::BadCost,
            ErrorCode::Conflict => GridwayCode::Conflict,
            ErrorCode::OutOfMemory => GridwayCode::OutOfMemory,
            ErrorCode::BadFile => GridwayCode::BadFile,
            ErrorCode::NewerFile => GridwayCode::NewerFile,
            _ => GridwayCode::BadValue,
        };
        Self(code, error.to_string())
    }
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// The message of this thread's last failed call, in UTF-8. It is valid until the next such call.
#[unsafe(no_mangle)]
pub extern "C" fn gridway_last_error() -> *const c_char {
    MESSAGE.with_borrow(|message| message.as_ptr())
}

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn gridway_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Runs the body of a call, and lets neither an error nor a panic out of it.
#[inline]
pub fn call(body: impl FnOnce() -> Result<()>) -> GridwayCode {
    let internal = |_| Err(Failure(GridwayCode::Internal, "Gridway met a fault of its own".into()));
    let Err(Failure(code, message)) = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(internal)
    else {
        return GridwayCode::Ok;
    };
    MESSAGE.set(CString::new(message).unwrap_or_default());
    code
}

/// The same for a call that makes a handle, which is null if it fails.
#[inline]
pub fn make<T>(
    out: Option<&mut MaybeUninit<Option<Box<T>>>>,
    body: impl FnOnce() -> Result<T>,
) -> GridwayCode {
    call(|| {
        let out = given("the place for the result", out)?.write(None);
        *out = Some(Box::new(body()?));
        Ok(())
    })
}

/// The same for a call that gives a plain value.
#[inline]
pub fn give<T>(out: Option<&mut MaybeUninit<T>>, body: impl FnOnce() -> Result<T>) -> GridwayCode {
    call(|| {
        given("the place for the result", out)?.write(body()?);
        Ok(())
    })
}

#[inline]
pub fn given<T>(name: &str, pointer: Option<T>) -> Result<T> {
    pointer.ok_or_else(|| Failure(GridwayCode::NullPointer, format!("{name} is null")))
}

/// `items` must be null, or point to `count` items.
#[inline]
pub unsafe fn array<'a, T>(name: &str, items: *const T, count: usize) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    given(name, (!items.is_null()).then_some(()))?;
    // SAFETY: it is not null, and the caller vouches for the rest.
    Ok(unsafe { std::slice::from_raw_parts(items, count) })
}

/// `text` must be null, or end with a zero byte.
pub unsafe fn string(name: &str, text: *const c_char) -> Result<String> {
    given(name, (!text.is_null()).then_some(()))?;
    // SAFETY: it is not null, and the caller vouches for the rest.
    Ok(unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned())
}

/// Writes as many items as fit, and their whole number. `buffer` must have room for `capacity`.
#[inline]
pub unsafe fn list<T>(
    items: impl ExactSizeIterator<Item = T>,
    (buffer, capacity): (*mut T, usize),
    count: Option<&mut MaybeUninit<usize>>,
) -> Result<()> {
    given("count", count)?.write(items.len());
    given("the buffer", (capacity == 0 || !buffer.is_null()).then_some(()))?;
    items.enumerate().for_each(|(place, item)| {
        if place < capacity {
            // SAFETY: the place is within the buffer, which is not null.
            unsafe { buffer.add(place).write(item) };
        }
    });
    Ok(())
}

impl GridwayCell {
    #[inline]
    pub fn on(self, shape: Shape) -> Result<Cell> {
        match [self.layer, self.row, self.col].map(usize::try_from) {
            [Ok(layer), Ok(row), Ok(col)] => Ok(shape.cell(layer, row, col)?),
            _ => Err(Failure(
                GridwayCode::OutOfBounds,
                format!("{self:?} is outside the grid, as it is negative"),
            )),
        }
    }

    #[inline]
    pub fn of(shape: Shape, cell: Cell) -> Self {
        let (layer, row, col) = shape.place(cell);
        Self { row: row as i32, col: col as i32, layer: layer as i32 }
    }
}

pub fn cells_on(shape: Shape, cells: &[GridwayCell]) -> Result<Vec<Cell>> {
    cells.iter().map(|cell| cell.on(shape)).collect()
}

impl From<GridwayShape> for Shape {
    fn from(GridwayShape { rows, cols, layers }: GridwayShape) -> Self {
        match layers {
            0 => Self::flat(rows as usize, cols as usize),
            _ => Self::layered(layers as usize, rows as usize, cols as usize),
        }
    }
}
