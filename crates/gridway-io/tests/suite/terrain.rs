//! Coordinate systems, heights and frictions.

use std::fs;

use gridway::CrsKind;
use gridway_io::{LoadOptions, SlopeSource, crs_from_text, load};

use crate::support::*;

fn esri(corner: (f64, f64), size: f64, row: &str) -> String {
    format!(
        "ncols 3\nnrows 1\nxllcorner {}\nyllcorner {}\ncellsize {size}\n{row}\n",
        corner.0, corner.1
    )
}

fn slope(name: &str) -> LoadOptions {
    LoadOptions { slope: Some(SlopeSource::named(name)), ..plain() }
}

#[test]
fn lengths_are_those_on_the_ground() {
    let cases = [
        ("mercator", (1_113_245.0, 8_399_688.0), (1_114_245.0, 8_399_688.0), 501.3),
        ("degrees-60", (10.125, 60.0), (10.625, 60.0), 27_900.0),
        ("nearly-square", (500_015.0, 4_999_985.0), (500_075.0, 4_999_985.0), 60.004),
        ("feet", (1005.0, 1995.0), (1025.0, 1995.0), 20.0),
    ];
    for (name, from, to, expected) in cases {
        let grid = open(&format!("geotiff/{name}.tif")).grid.into_world().unwrap();
        let [from, to] = [from, to].map(|point| grid.frame().unwrap().to_cell(point).unwrap());
        let cost = grid.path_cost(from, to).unwrap().unwrap();
        assert!((cost / expected - 1.0).abs() < 1e-4, "{name}: {cost}");
    }
}

#[test]
fn a_coordinate_system_is_kept_whole() {
    let crs = |name| open(&format!("geotiff/{name}.tif")).frame.unwrap().crs().clone();
    assert_eq!((crs("feet").kind, crs("feet").epsg), (CrsKind::Lengths, Some(2263)));
    assert_eq!(crs("esri-mercator").kind, CrsKind::WebMercator);
    let custom = crs("custom");
    assert!(custom.epsg.is_none() && custom.geo_keys.unwrap().doubles.contains(&-95.5));

    let texts = [
        (r#"GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984"]]"#, CrsKind::Degrees, Some(4326)),
        (
            r#"PROJCS["WGS_1984_Web_Mercator_Auxiliary_Sphere",GEOGCS["x"]]"#,
            CrsKind::WebMercator,
            Some(3857),
        ),
        (r#"PROJCS["WGS_1984_UTM_Zone_33S",GEOGCS["x"]]"#, CrsKind::Lengths, Some(32733)),
        (r#"PROJCRS["x",BASEGEOGCRS["y"],ID["EPSG",27700]]"#, CrsKind::Lengths, Some(27700)),
        (r#"PROJCS["x",UNIT["metre",1,AUTHORITY["EPSG","9001"]]]"#, CrsKind::Lengths, None),
    ];
    for (text, kind, epsg) in texts {
        let crs = crs_from_text(text);
        assert_eq!((crs.kind, crs.epsg, crs.wkt.as_deref()), (kind, epsg, Some(text)));
    }
}

#[test]
fn an_option_says_whether_a_raster_is_in_degrees() {
    let text = esri((10.0, -0.125), 0.25, "1 1 1");
    let length = |degrees| {
        let grid = read(&text, &LoadOptions { degrees, ..plain() }).grid.into_world().ok()?;
        grid.path_cost((0, 0), (0, 2)).unwrap().map(|length| (10.0 * length).round() / 10.0)
    };
    assert_eq!([None, Some(false), Some(true)].map(length), [None, Some(0.5), Some(55_659.7)]);
    assert_refused(&text, &slope("walk"), "--degrees yes");
    let contradicted = LoadOptions { degrees: Some(true), ..plain() };
    assert_refused(fixture_bytes("geotiff/feet.tif"), &contradicted, "it is not in degrees");
}

#[test]
fn heights_cost_seconds_over_metres() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, text: &str| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    };
    let heights = save("dem.asc", &esri((500.0, 500.0), 10.0, "-1 0 -9999"));
    let times = |options: &LoadOptions| {
        let grid = load(&heights, options).unwrap().grid;
        assert!(!grid.is_open((0, 2)));
        [((0, 0), (0, 1)), ((0, 1), (0, 0))].map(|(from, to)| {
            (1e4 * grid.path_cost(from, to).unwrap().unwrap_or(WALL)).round() / 1e4
        })
    };
    assert_eq!(times(&slope("Walk")), [13.2, 5.2002]);
    assert_eq!(times(&slope("tobler")), [10.1428, 7.1475]);
    assert_eq!(times(&with_rules("spacing=100", slope("walk"))), [78.0, 70.0002]);
    let table = save("cart.csv", "Slope;Factor\n0,2;4\n0;2\n");
    assert_eq!(times(&slope(table.to_str().unwrap())), [30.0, WALL]);

    let friction = Some(save("friction.asc", &esri((500.0, 500.0), 10.0, "0 2 2")));
    let rough = LoadOptions { friction: friction.clone(), ..slope("walk") };
    assert_eq!(times(&rough), [23.2, 15.2002]);
    assert!(load(&heights, &rough).unwrap().inputs.contains(friction.as_ref().unwrap()));
    let classes = with_classes("0=1,2=3").classes;
    assert_eq!(times(&LoadOptions { classes, ..rough.clone() }), [33.2, 25.2002]);

    save("friction.asc", &esri((505.0, 500.0), 10.0, "1 2 2"));
    assert_fails(load(&heights, &rough), "friction.asc: the raster does not line up");
    assert_fails(load(&heights, &slope("toddler")), "`tobler`, `walk` or a file");
    save("cart.csv", "0,1\n");
    assert_fails(load(&heights, &slope(table.to_str().unwrap())), "cart.csv: a slope table needs");
    assert_refused(fixture_bytes("geotiff/feet.tif"), &slope("walk"), "needs metres");
    assert_refused("S.#\n#.G\n", &slope("walk"), "--slope is for");
}
