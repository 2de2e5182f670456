//! ESRI ASCII grids, GeoTIFF and NumPy arrays. GDAL and NumPy saved the binary fixtures.

use std::fs;

use gridway::{Charge, Corners};
use gridway_io::{Frame, LoadOptions, Map, load};

use crate::support::*;

const COSTS: [[f64; 3]; 2] = [[1.0, 2.5, WALL], [4.0, 5.0, 6.0]];

/// Two rows and three columns of 30 m, with the bottom left corner at 500000, 4100000.
fn assert_placed(map: &Map) {
    let frame = map.frame.as_ref().unwrap();
    assert_eq!(frame.cell_size().unwrap(), 30.0);
    assert_near(frame.to_world((0, 0)), (500_015.0, 4_100_045.0));
    assert_near(frame.to_world((1, 2)), (500_075.0, 4_100_015.0));
    assert_eq!(frame.to_cell((500_031.0, 4_100_029.0)).unwrap(), (1, 1));
    assert_eq!(frame.to_cell((500_090.0, 4_100_060.0)).unwrap(), (0, 2));
    assert!(
        frame.to_cell((499_999.0, 4_100_010.0)).unwrap_err().to_string().contains("off the map")
    );
}

fn refusal(frame: Option<Frame>) -> String {
    frame.unwrap().cell_size().unwrap_err().to_string()
}

#[test]
fn an_esri_grid_reads_the_same_however_it_is_saved() {
    let clean = fs::read_to_string(fixture("esri/small.asc")).unwrap();
    let spellings = [
        clean.to_uppercase(),
        clean.replace(' ', "\t"),
        clean.replace("-9999", "0"),
        clean.replace("-9999", "nan"),
        clean.replace("2.5", "2,5"),
        clean.replace("NODATA_value -9999\n", ""),
        clean.replace("-9999\n4 5", "-9999 4\n5"),
        clean.replace("cellsize 30", "dx 30\ndy 30"),
        clean.replace("corner 500000", "center 500015").replace("corner 4100000", "center 4100015"),
    ];
    for bytes in spellings.iter().flat_map(|text| savings(text)) {
        let map = read(bytes, &plain());
        assert_eq!(costs(&map.grid), COSTS);
        assert_placed(&map);
    }
    let faults = [
        (clean.replace("4 5 6", "4 -5 6"), "line 8, column 2: the value -5 at row 1, column 1"),
        (clean.replace("4 5 6", "4 5"), "line 8, column 3: ragged row"),
        (clean.replace("4 5 6\n", ""), "promises 2 x 3 values, but there are 3"),
        (clean.replace("cellsize 30\n", ""), "no `cellsize`"),
        (clean.replace("cellsize 30", "cellsize 0"), "above zero"),
    ];
    for (text, expected) in faults {
        assert_refused(text, &plain(), expected);
    }
}

#[test]
fn an_esri_grid_in_degrees_or_of_oblong_cells_is_not_measured() {
    let grid =
        |placing: &str| format!("ncols 1\nnrows 1\nxllcorner 6\nyllcorner 49\n{placing}\n1\n");
    assert!(refusal(read(grid("dx 10\ndy 20"), &plain()).frame).contains("not square"));
    assert!(
        refusal(read(grid("cellsize 0.01"), &plain()).frame).contains("seems to be in degrees")
    );

    let folder = tempfile::tempdir().unwrap();
    let frame = |placing, projection: &str| {
        fs::write(folder.path().join("a.asc"), grid(placing)).unwrap();
        fs::write(folder.path().join("a.prj"), projection).unwrap();
        load(folder.path().join("a.asc"), &plain()).unwrap().frame
    };
    assert!(refusal(frame("cellsize 1", "GEOGCS[\"WGS 84\"]")).contains("is in degrees"));
    let projected = frame("cellsize 0.01", "PROJCS[\"Site\",GEOGCS[\"WGS 84\"]]");
    assert_eq!(projected.unwrap().cell_size().unwrap(), 0.01);
}

#[test]
fn a_geotiff_has_its_costs_and_its_place() {
    let float = open("geotiff/float_tiled.tif");
    assert_eq!(costs(&float.grid), COSTS);
    assert_placed(&float);
    // Its tie point is a cell's centre, not a corner.
    let point = open("geotiff/point_big_endian.tif");
    assert_eq!(costs(&point.grid), [[1.0, 2.0, WALL], [4.0, 5.0, 6.0]]);
    assert_placed(&point);

    // x = 100 + 8 col + 6 row and y = 200 + 6 col - 8 row, at col 2.5 and row 1.5.
    let rotated = open("geotiff/rotated.tif").frame.unwrap();
    assert_near(rotated.to_world((1, 2)), (129.0, 203.0));
    assert_eq!(rotated.to_cell((129.0, 203.0)).unwrap(), (1, 2));
    assert_eq!(rotated.cell_size().unwrap(), 10.0);

    assert!(refusal(open("geotiff/degrees.tif").frame).contains("is in degrees"));
    assert!(refusal(open("geotiff/oblong.tif").frame).contains("10 wide, 20 high"));
    assert_refused(fs::read(fixture("geotiff/two_bands.tif")).unwrap(), &plain(), "2 bands");
}

/// The costs are scikit-image's, on each band as GDAL reads it.
#[test]
fn a_geotiff_is_read_as_gdal_reads_it() {
    let gis =
        LoadOptions { charge: Some(Charge::Mean), corners: Some(Corners::Squeeze), ..plain() };
    let cases = [
        ("lzw-tiles", (126, 129), 190.3624817),
        ("mask-band", (0, 2), 4.8284271),
        ("scale-offset", (0, 2), 24.0),
        ("palette", (0, 2), 4.2426407),
    ];
    for (name, goal, expected) in cases {
        let name = format!("geotiff/{name}.tif");
        for map in [load(fixture(&name), &gis).unwrap(), read(fixture_bytes(&name), &gis)] {
            let cost = map.grid.path_cost((0, 0), goal).unwrap().unwrap();
            assert!((cost - expected).abs() < 1e-7, "{name}: {cost}");
        }
    }
}

#[test]
fn no_data_is_compared_in_single_precision() {
    assert_eq!(walls(&open("esri/float-no-data.asc").grid), ".#./.#.");
    let spellings = [
        ("-9999.9", "-9999.900390625", "-9999.89"),
        ("0.1", "0.10000000149", "0.1000001"),
        ("3.40282e+38", "3.4028234663852886e+38", "3e38"),
        ("-1.79769313486232e+308", "-1.7976931348623157e+308", "-1e38"),
    ];
    for (marker, same, other) in spellings {
        let grid = |value| {
            let header = "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1";
            format!("{header}\nNODATA_value {marker}\n1 {value}\n")
        };
        assert_eq!(walls(&read(grid(same), &plain()).grid), ".#");
        if other.starts_with('-') {
            assert_refused(grid(other), &plain(), "negative");
        } else {
            assert_eq!(walls(&read(grid(other), &plain()).grid), "..");
        }
    }
}

#[test]
fn an_archive_of_one_array_loads() {
    for name in ["npz/stored.npz", "npz/compressed.npz"] {
        assert_eq!(walls(&open(name).grid), MAZE);
    }
    assert_refused(fixture_bytes("npz/two.npz"), &plain(), "2 arrays, \"maze, costs\"");
    let mut changed = fixture_bytes("npz/stored.npz");
    let last_cell = changed.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap() - 1;
    changed[last_cell] ^= 1;
    assert_refused(changed, &plain(), "checksum");
}

#[test]
fn arrays_of_any_type_and_order_load() {
    for name in ["float16", "float32", "big_endian_fortran"] {
        assert_eq!(costs(&open(&format!("npy/{name}.npy")).grid), COSTS, "{name}");
    }
    assert_eq!(walls(&open("npy/maze.npy").grid), MAZE);
    assert_eq!(walls(&open("npy/bool.npy").grid), MAZE);
    let signed = fs::read(fixture("npy/int16.npy")).unwrap();
    assert_refused(&signed, &plain(), "the value -1 at row 0, column 2");
    let marked = read(&signed, &LoadOptions { wall: Some(-1.0), ..plain() });
    assert_eq!(costs(&marked.grid), [[1.0, 2.0, WALL], [4.0, 5.0, 300.0]]);
    assert_refused(&signed[..signed.len() - 1], &plain(), "ends after 5 of 2 x 3 values");
}
