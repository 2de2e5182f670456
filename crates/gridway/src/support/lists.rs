//! The building block of a .gwi file: a list of little-endian numbers, with its length before it
//! and its checksum after it.

use std::io::{self, Read, Write};

use bytemuck::Pod;

use crate::{Error, Result};

/// Reading this many bytes at a time keeps them in cache for the checksum.
const CHUNK: usize = 1 << 18;

pub(crate) fn damaged(cause: &'static str) -> Error {
    Error::DamagedFile(cause)
}

/// A number, or a group of numbers of one width, that a list can hold.
pub(crate) trait Item: Pod {
    const WIDTH: usize;
}

macro_rules! numbers {
    ($($number:ty),+) => {$(
        impl Item for $number {
            const WIDTH: usize = size_of::<Self>();
        }
    )+};
}
numbers!(u8, u16, u32, i32, i64, f64);

impl<T: Item, const N: usize> Item for [T; N] {
    const WIDTH: usize = T::WIDTH;
}

/// Swaps between this machine's order of bytes and the file's.
fn reorder<T: Item>(bytes: &mut [u8]) {
    if cfg!(target_endian = "big") {
        bytes.chunks_exact_mut(T::WIDTH).for_each(<[u8]>::reverse);
    }
}

pub(crate) struct Writer<'a>(pub &'a mut dyn Write);

impl Writer<'_> {
    pub fn list<T: Item>(&mut self, items: &[T]) -> io::Result<()> {
        let length = (size_of_val(items) as u64).to_le_bytes();
        let mut checksum = crc32fast::Hasher::new();
        self.0.write_all(&length)?;
        self.0.write_all(&crc32fast::hash(&length).to_le_bytes())?;
        for chunk in bytemuck::cast_slice::<T, u8>(items).chunks(CHUNK) {
            let mut bytes = chunk.to_vec();
            reorder::<T>(&mut bytes);
            checksum.update(&bytes);
            self.0.write_all(&bytes)?;
        }
        self.0.write_all(&checksum.finalize().to_le_bytes())
    }
}

pub(crate) struct Reader<R>(pub R);

impl<R: Read> Reader<R> {
    pub fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.fill(&mut bytes)?;
        Ok(bytes)
    }

    fn fill(&mut self, bytes: &mut [u8]) -> Result<()> {
        self.0.read_exact(bytes).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => damaged("it ends too soon"),
            _ => Error::Read(error),
        })
    }

    fn check(&mut self, checksum: u32) -> Result<()> {
        if self.bytes()? != checksum.to_le_bytes() {
            return Err(damaged("a checksum does not match"));
        }
        Ok(())
    }

    pub fn list<T: Item>(&mut self) -> Result<Vec<T>> {
        let length = self.bytes()?;
        self.check(crc32fast::hash(&length))?;
        let length = usize::try_from(u64::from_le_bytes(length)).unwrap_or(usize::MAX);
        let (count, mut items) = (length / size_of::<T>(), Vec::new());
        if !length.is_multiple_of(size_of::<T>()) {
            return Err(damaged("a list has an impossible length"));
        }
        let mut checksum = crc32fast::Hasher::new();
        // Memory follows the bytes that arrive, and not the length that is claimed.
        while items.len() < count {
            let done = items.len();
            let more = (count - done).min(CHUNK / size_of::<T>());
            items.try_reserve(more).map_err(|_| Error::OutOfMemory)?;
            items.resize(done + more, T::zeroed());
            let bytes = bytemuck::cast_slice_mut(&mut items[done..]);
            self.fill(bytes)?;
            checksum.update(bytes);
            reorder::<T>(bytes);
        }
        self.check(checksum.finalize())?;
        items.shrink_to_fit();
        Ok(items)
    }

    pub fn array<T: Item, const N: usize>(&mut self) -> Result<[T; N]> {
        self.list()?.try_into().map_err(|_| damaged("a list has an impossible length"))
    }
}
