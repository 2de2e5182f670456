//! The library's tests, as one binary with a module a topic.

mod conformance;
mod edits;
mod fields;
mod maps;
mod options;
mod oracle;
mod pitfalls;
mod terrain;
mod weighted;
