//! Memory for tables, cut from chunks that the system can back with large pages.
//!
//! A search reads a little of many tables. With a small allocation for each, it would spend a
//! third of its time translating addresses.

use std::sync::{Arc, Mutex};

use bytes::{Buf, Bytes, BytesMut};

use crate::support::Fallible;
use crate::support::hints::prefer_large_pages;
use crate::support::memory::zeroed;

const CACHE_LINE: usize = 64;
/// Blocks come in multiples of this size, so that an edited tile's block mostly fits it again.
const SIZE_STEP: usize = 1 << 10;
const LARGEST_CHUNK: usize = 16 << 20;

#[derive(Default)]
struct Stock {
    chunk: BytesMut,
    /// The blocks that tables have given back, by size.
    free: Vec<Vec<BytesMut>>,
}

/// Copies share their stock. No thread waits for it: one that finds it locked does without.
#[derive(Clone)]
pub(crate) struct Pool {
    stock: Arc<Mutex<Stock>>,
    chunk_bytes: usize,
}

/// Bytes that start on a cache line. They may hold anything at first.
pub(super) struct Block {
    pub bytes: BytesMut,
    home: Arc<Mutex<Stock>>,
}

impl Pool {
    /// A pool that may be asked for this many bytes in all.
    pub fn new(most_bytes: usize) -> Self {
        Self { stock: Arc::default(), chunk_bytes: LARGEST_CHUNK.min(most_bytes / 4) }
    }

    pub(super) fn take(&self, size: usize) -> Fallible<Block> {
        let size = size.next_multiple_of(SIZE_STEP);
        let Ok(mut stock) = self.stock.try_lock() else {
            return Ok(Block { bytes: chunk(size)?.split_to(size), home: Arc::default() });
        };
        let mut fitting = stock.free.iter_mut().skip(size / SIZE_STEP).take(1 + size / SIZE_STEP);
        let bytes = match fitting.find_map(Vec::pop) {
            Some(bytes) => bytes,
            None => {
                if stock.chunk.len() < size {
                    stock.chunk = chunk(size.max(self.chunk_bytes))?;
                }
                stock.chunk.split_to(size)
            }
        };
        Ok(Block { bytes, home: Arc::clone(&self.stock) })
    }

    /// The bytes of the blocks that have been given back.
    pub fn spare_bytes(&self) -> usize {
        let bytes = |stock: &Stock| stock.free.iter().flatten().map(BytesMut::len).sum();
        self.stock.try_lock().map_or(0, |stock| bytes(&stock))
    }
}

fn chunk(size: usize) -> Fallible<BytesMut> {
    let mut bytes = zeroed::<u8>(size + CACHE_LINE)?;
    prefer_large_pages(&mut bytes);
    let mut bytes = BytesMut::from(Bytes::from(bytes));
    bytes.advance(bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE);
    Ok(bytes)
}

impl Drop for Block {
    fn drop(&mut self) {
        if let Ok(mut stock) = self.home.try_lock() {
            let size = self.bytes.len() / SIZE_STEP;
            if stock.free.len() <= size {
                stock.free.resize_with(size + 1, Vec::new);
            }
            stock.free[size].push(std::mem::take(&mut self.bytes));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_that_is_given_back_serves_again_in_any_copy() {
        let pool = Pool::new(1 << 20);
        let first = pool.take(20_000).unwrap().bytes.as_ptr();
        assert_eq!(pool.spare_bytes(), 20 * SIZE_STEP);
        let [again, other] = [19_000; 2].map(|size| pool.clone().take(size).unwrap());
        assert_eq!(again.bytes.as_ptr(), first);
        assert_ne!(other.bytes.as_ptr(), first);
        assert_eq!(other.bytes.as_ptr().addr() % CACHE_LINE, 0);
    }
}
