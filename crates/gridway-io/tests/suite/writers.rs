//! What is written reads back, and a file is whole or absent.

use std::{fs, io};

use gridway_io::generate::{Kind, Recipe};
use gridway_io::write::{self, MapStyle};
use gridway_io::{Queries, write_atomically};

use crate::support::*;

fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    bytes
}

#[test]
fn every_map_style_reads_back() {
    use MapStyle::*;
    for kind in Kind::ALL {
        for (rows, cols) in [(33, 70), (1, 9), (9, 1)] {
            let grid = Recipe::new(kind, rows, cols).build().unwrap();
            let styles = [TextMaze, SizedMaze, MovingAi, Png, Csv, Npy].into_iter();
            for style in styles.filter(|style| style.holds_costs() || !kind.is_weighted()) {
                let has_costs =
                    costs(&grid).concat().iter().any(|&cost| cost != 1.0 && cost != WALL);
                let options = if has_costs { with_costs(None) } else { plain() };
                let map = read(written(|out| write::map(out, &grid, style)), &options);
                assert_eq!(costs(&map.grid), costs(&grid), "{kind} {style:?} {rows} x {cols}");
            }
        }
    }
}

#[test]
fn scenarios_and_rasters_read_back() {
    let map = open("geotiff/float_tiled.tif");
    let pair = ((0, 1), (1, 2));
    let bytes = written(|out| write::scenario(out, "a b.map", &map.grid, [(pair, Some(11.0))]));
    assert_eq!(bytes, b"version 1\n2\ta_b.map\t3\t2\t1\t0\t2\t1\t11.00000000\n");
    assert_eq!(Queries::from_bytes("q", &bytes).unwrap().pairs, [pair]);

    let frame = map.frame.as_ref().unwrap();
    let copy = read(written(|out| write::esri(out, frame, |cell| map.grid.cost(cell))), &plain());
    assert_eq!(costs(&copy.grid), costs(&map.grid));
    assert_near(copy.frame.unwrap().to_world((0, 1)), frame.to_world((0, 1)));
    let rotated = open("geotiff/rotated.tif").frame.unwrap();
    assert!(write::esri(&mut Vec::new(), &rotated, |_| 1.0).is_err());
}

#[test]
fn a_prepared_map_keeps_its_ends_and_coordinates() {
    for name in
        ["text_maze/marked.txt", "geotiff/rotated.tif", "geotiff/degrees.tif", "ros/map.yaml"]
    {
        let mut map = open(name);
        map.grid.prepare();
        let bytes = written(|out| write::index(out, &map));
        let copy = read(&bytes, &plain());
        assert_eq!((copy.start, copy.goal, copy.frame), (map.start, map.goal, map.frame));
        assert_eq!((costs(&copy.grid), copy.grid.engine()), (costs(&map.grid), map.grid.engine()));
        for place in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[place] ^= 0x10;
            assert_refused(changed, &plain(), "f: ");
        }
        assert_refused(&bytes[..bytes.len() - 1], &plain(), "damaged");
    }
}

#[test]
fn an_array_is_byte_for_byte_as_numpy_pads_it() {
    let bytes = written(|out| write::npy(out, (1, 2), |(_, col)| [0.5, WALL][col]));
    assert_eq!(&bytes[..10], b"\x93NUMPY\x01\x00\x76\x00");
    assert_eq!(bytes[127], b'\n');
    assert_eq!(bytes[128..], [0.5f64.to_le_bytes(), WALL.to_le_bytes()].concat());
}

#[test]
fn geojson_is_in_the_rasters_coordinates() {
    let frame = open("geotiff/float_tiled.tif").frame.unwrap();
    let bytes = written(|out| write::geojson(out, &frame, &[(0, 0), (1, 1)], "found", Some(2.0)));
    let json: serde_json::Value = serde_json::from_slice(&bytes).unwrap();
    assert_eq!(json["crs"]["properties"]["name"], "urn:ogc:def:crs:EPSG::32616");
    let line = serde_json::json!([[500_015.0, 4_100_045.0], [500_045.0, 4_100_015.0]]);
    assert_eq!(json["features"][0]["geometry"]["coordinates"], line);
}

#[test]
fn a_failed_write_keeps_the_old_file_and_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out");
    fs::write(&file, "old").unwrap();
    let full = write_atomically(&file, &[], |out| {
        out.write_all(&[0; 200_000])?;
        Err(io::ErrorKind::StorageFull.into())
    });
    assert!(full.unwrap_err().to_string().starts_with("cannot write"));
    assert_eq!(fs::read(&file).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn an_input_is_not_replaced_under_another_name() {
    let folder = tempfile::tempdir().unwrap();
    let [input, link, twin] = ["map", "link", "twin"].map(|name| folder.path().join(name));
    fs::write(&input, "map").unwrap();
    std::os::unix::fs::symlink(&input, &link).unwrap();
    fs::hard_link(&input, &twin).unwrap();
    let write =
        |file| write_atomically(file, std::slice::from_ref(&input), |out| out.write_all(b"x"));
    assert!(write(link).unwrap_err().to_string().contains("is an input"));
    assert!(write(folder.path().join("./map")).is_err());
    write(twin).unwrap();
    assert_eq!(fs::read(&input).unwrap(), b"map");
}
