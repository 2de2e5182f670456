//! Tables of links, on a flat grid and on one with layers.

#![no_main]

use gridway::{Grid, Shape};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for shape in [Shape::flat(6, 4), Shape::layered(2, 3, 4)] {
        let mut grid = Grid::from_shape(shape, &[1; 24]).unwrap();
        if gridway_io::add_links(&mut grid, "input", bytes).is_ok() {
            grid.find_path((0, 0), (2, 3)).unwrap();
        }
    }
});
