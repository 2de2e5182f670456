//! Prepared maps: first as they are, and then with every checksum made right, so that the checks
//! behind the checksums are reached too.

#![no_main]

use gridway::FILE_MAGIC;
use gridway_io::{LoadOptions, load_bytes};

/// Overwrites the checksum that follows `length` bytes, and takes both.
fn seal<'a>(rest: &mut &'a mut [u8], length: usize) -> Option<&'a [u8]> {
    let bytes = rest.split_off_mut(..length)?;
    rest.split_off_mut(..4)?.copy_from_slice(&crc32fast::hash(bytes).to_le_bytes());
    Some(bytes)
}

fn forge(mut rest: &mut [u8]) -> Option<()> {
    rest.split_off_mut(..8)?.copy_from_slice(&FILE_MAGIC);
    loop {
        let length = u64::from_le_bytes(*seal(&mut rest, 8)?.first_chunk()?);
        seal(&mut rest, length.try_into().ok()?)?;
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gridway_fuzz::load(&FILE_MAGIC, bytes);
    let mut forged = bytes.to_vec();
    forge(&mut forged);
    let Ok(map) = load_bytes("input", &forged, &LoadOptions::default()) else { return };
    let (cols, cells) = (map.grid.cols(), map.grid.rows() * map.grid.cols());
    let cell = |index: usize| (index % cells / cols, index % cells % cols);
    for query in 0..24 {
        let (start, goal) = (cell(query * 7919), cell(query * query * 31 + bytes.len()));
        map.grid.path_cost(start, goal).expect("both cells are on the map");
        if let Some(path) = map.grid.find_path(start, goal).expect("likewise").path() {
            assert_eq!(path.cells().last(), path.waypoints().last().copied());
        }
    }
});
