//! Tiled maps, as TMX and JSON.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gridway_fuzz::load(if bytes.starts_with(b"{") { b"{\"" } else { b"<?xml" }, bytes);
});
