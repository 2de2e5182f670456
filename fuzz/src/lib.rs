//! What the fuzz targets share: load the bytes as a map, and use whatever loads.

use gridway::Setup;
use gridway_io::{LoadOptions, Openings, SlopeSource, load_bytes};

/// Loads `prefix` and `bytes` as one file. The prefix steers the bytes to one reader, and their
/// length picks the options, so that any file of that format can be a seed. A reader refuses options
/// that are not its own, so each file is also loaded with few or none.
pub fn load(prefix: &[u8], bytes: &[u8]) {
    let bits = bytes.len();
    let options = LoadOptions {
        costs: bits & 1 != 0,
        wall: [None, Some(0.0), Some(1.0), Some(-1.0)][bits >> 1 & 3],
        invert: bits & 8 != 0,
        header: [None, None, Some(false), Some(true)][bits >> 4 & 3].filter(|_| prefix.is_empty()),
        row_labels: (bits & 64 != 0 && prefix.is_empty()).then_some(true),
        ..LoadOptions::default()
    };
    let none = LoadOptions::default();
    let classes = LoadOptions { classes: "0=1,1=inf,W=2,*=3".parse().ok(), ..none.clone() };
    let heights = LoadOptions { slope: Some(SlopeSource::named("tobler")), ..none.clone() };
    let file = if bytes.starts_with(prefix) { bytes } else { &[prefix, bytes].concat() };
    for options in [options, none, classes, heights] {
        load_with(file, &options);
    }
}

fn load_with(file: &[u8], options: &LoadOptions) {
    let map = match load_bytes("input", file, options) {
        Ok(map) => map,
        Err(error) => return assert!(error.to_string().starts_with("input: "), "{error}"),
    };
    let grid = map.grid.with_setup(Setup::OneCall);
    let last = (grid.rows() - 1, grid.cols() - 1);
    if let Some(frame) = map.frame {
        let _ = (frame.to_cell(frame.to_world(last)), frame.cell_size());
    }
    if grid.shape().cell_count() <= 4096 {
        let _ = Openings::find(&grid);
        let (start, goal) = (map.start.unwrap_or((0, 0)), map.goal.unwrap_or(last));
        grid.find_path(start, goal).expect("a map's ends are on it");
    }
}
