//! The library's tests, as one binary with a module a topic.

mod conformance;
mod edits;
mod maps;
mod oracle;
