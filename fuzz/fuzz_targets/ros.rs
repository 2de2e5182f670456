//! The YAML of ROS maps. From memory, the picture that it names is never opened.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridway_fuzz::load(
    b"image: a.pgm\nresolution: ",
    bytes
));
