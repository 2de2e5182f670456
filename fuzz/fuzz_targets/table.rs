//! Tables of numbers, and the choice of a reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridway_fuzz::load(b"", bytes));
