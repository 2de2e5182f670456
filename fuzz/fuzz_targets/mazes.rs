//! Streams of `N M` mazes.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridway_io::Mazes::new("input", bytes).for_each(drop));
