//! Moving AI volumes.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridway_fuzz::load(b"voxel ", bytes));
