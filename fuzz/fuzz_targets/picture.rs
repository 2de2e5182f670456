//! Pictures. Its seeds lead it to each decoder.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridway_fuzz::load(b"", bytes));
