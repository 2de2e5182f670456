//! The sources of a field: lists, GeoJSON and rasters.

#![no_main]

use gridway_io::{LoadOptions, Sources, load_bytes};

const RASTER: &[u8] =
    b"ncols 4\nnrows 3\nxllcorner 10\nyllcorner 59\ncellsize 0.5\n1 1 1 1 1 1 1 1 1 1 1 1";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let map = load_bytes("map", RASTER, &LoadOptions::default()).unwrap();
    if let Ok(sources) = Sources::from_bytes("input", bytes, &map, bytes.len() % 2 == 1) {
        assert!(sources.cells.iter().all(|&cell| map.grid.is_open(cell)));
        assert!(sources.initial.is_none_or(|costs| costs.len() == sources.cells.len()));
    }
});
