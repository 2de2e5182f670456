//! The C interface. It converts values, and holds no search logic and no rules for options.
//!
//! Handles cross as references and boxes that may be absent, so only arrays and strings need
//! `unsafe`, all of it in [`boundary`].

#![expect(unsafe_code, reason = "C passes raw pointers, and calls functions by unmangled names")]

mod boundary;
mod edits;
mod fields;
mod grid;
mod paths;
mod settings;
#[cfg(test)]
mod tests;
