//! NumPy archives.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridway_fuzz::load(b"PK\x03\x04", bytes));
