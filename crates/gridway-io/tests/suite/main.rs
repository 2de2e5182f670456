//! The tests of the readers, writers and generators.

mod explain;
mod generators;
mod limits;
mod page;
mod picture_maps;
mod pictures;
mod public_data;
mod rasters;
mod robot_maps;
mod support;
mod tables;
mod text_maps;
mod writers;
