//! The tests of the readers, writers and generators.

mod generators;
mod limits;
mod picture_maps;
mod public_data;
mod rasters;
mod robot_maps;
mod support;
mod tables;
mod text_maps;
mod writers;
