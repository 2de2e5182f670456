//! Rasters in the world. `python/tests/test_gis.py` checks the files against GDAL, PROJ and GRASS.

use serde_json::{Value, json};

use crate::support::Shell;

fn raster(corner: &str, size: &str, values: &str) -> String {
    let (rows, cols) = (values.lines().count(), values.lines().next().unwrap().split(' ').count());
    let (x, y) = corner.split_once(',').unwrap();
    format!("ncols {cols}\nnrows {rows}\nxllcorner {x}\nyllcorner {y}\n{size}\n{values}")
}

#[test]
fn oblong_cells_are_measured_on_the_ground() {
    let shell = Shell::new().with("r", raster("0,0", "dx 3\ndy 4", "1 1\n1 1\n"));
    assert_eq!(shell.cost("gridway path r --world --from 1,1 --to 4,5"), 5.0);
    assert!(shell.run("gridway path r --from 0,0 --to 0,1").err.contains("measured in cells"));
    shell.refuses("gridway path r --world --from 1,1 --to 4,5 --spacing 2", "spacing");
}

#[test]
fn a_raster_that_may_be_in_degrees_is_asked_about() {
    let shell = Shell::new().with("r", raster("10,59.95", "cellsize 0.1", "1 1\n"));
    let path = "gridway path r --world --from 10.05,60 --to 10.15,60";
    shell.refuses(path, "--degrees yes or --degrees no");
    assert!((shell.cost(&format!("{path} --degrees yes")) - 5580.0).abs() < 0.1);
    assert_eq!(shell.cost(&format!("{path} --degrees no")), 0.1);
    shell.out("gridway index r --world --degrees yes -o r.gwi");
    assert!((shell.cost(&path.replace(" r ", " r.gwi ")) - 5580.0).abs() < 0.1);
}

#[test]
fn slopes_are_in_metres_with_or_without_world() {
    let shell = Shell::new()
        .with("h", raster("0,0", "cellsize 10", "0 1\n"))
        .with("f", raster("0,0", "cellsize 10", "1 3\n"))
        .with("table", "slope,factor\n0,1\n0.2,3\n");
    let cases = [
        ("--slope walk --from 0,0 --to 0,1", 7.2 + 6.0),
        ("--slope walk --world --from 15,5 --to 5,5", 7.2 - 1.9998),
        ("--slope walk --friction f --from 0,0 --to 0,1", 7.2 + 6.0 + 20.0),
        ("--slope tobler --from 0,0 --to 0,1", 6.0 * (3.5 * 0.15f64).exp()),
        ("--slope table --from 0,0 --to 0,1", 20.0),
    ];
    for (flags, seconds) in cases {
        assert!((shell.cost(&format!("gridway path h {flags}")) - seconds).abs() < 1e-9, "{flags}");
    }
    assert_eq!(shell.run("gridway path h --slope table --from 0,1 --to 0,0").status, 1);
    shell.refuses("gridway path h --friction f --from 0,0 --to 0,1", "--slope");
}

#[test]
fn a_batch_keeps_its_columns_and_a_stray_point_spoils_only_its_row() {
    let queries = "id;to_x;to_y;from_x;from_y;cost;=note\n\
                   007;500044,5;4100165;500001;4100170;9;\"=A1;\"\"b\"\"\"\n\
                   8;0;NA;500015;4100165;-3;\n";
    let shell = Shell::new().with("q", queries);
    let batch = "gridway batch examples/maps/valley.asc q --world";
    let csv = "from_x,from_y,to_x,to_y,status,cost,id,input_cost,'=note\n\
               500001.0,4100170.0,500044.5,4100165.0,found,30.0,007,9,\"'=A1;\"\"b\"\"\"\n\
               500015.0,4100165.0,0.0,,off_map,,8,-3,\n";
    assert_eq!(shell.out(batch), csv);
    let lines = shell.out(&format!("{batch} --format jsonl"));
    let lines: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines[0]["=note"] == "=A1;\"b\"" && lines[1]["status"] == "off_map", "{lines:?}");
    let json: Value =
        serde_json::from_str(&shell.out(&format!("{batch} --format geojson"))).unwrap();
    let [found, stray] = [0, 1].map(|index| &json["features"][index]);
    let line = json!([[500_015.0, 4_100_165.0], [500_045.0, 4_100_165.0]]);
    assert!(found["geometry"]["coordinates"] == line && found["properties"]["id"] == "007");
    assert!(stray["geometry"].is_null() && stray["properties"]["status"] == "off_map");
    let plain = "echo 1,1,1,1 | gridway batch examples/maps/maze.txt -";
    shell.refuses(&format!("{plain} --format geojson"), "no world coordinates");
    shell.refuses(&format!("{plain} --radius -1"), "0 or more");
}

#[test]
fn snapping_takes_a_point_off_the_map() {
    let shell = Shell::new();
    let path =
        "gridway path examples/maps/valley.asc --world --from 499000,4100165 --to 500045,4100165";
    shell.refuses(path, "off the map");
    let ran = shell.run(&format!("{path} --snap"));
    assert!(ran.out.contains("cost: 30.0") && ran.err.contains("to 500015.0,4100165.0"), "{ran:?}");
    shell.refuses(&format!("{path} --snap --snap-distance 100"), "off the map");
}

#[test]
fn an_ascii_grid_has_its_projection_beside_it() {
    let shell = Shell::new();
    let field = "gridway field examples/maps/cover.tif --world --from 10.02,46.03 -o f.asc";
    assert!(shell.out(&format!("{field} && cat f.prj")).starts_with("GEOGCS[\"WGS 84\""));
    // The input's own .prj has the name that the output's needs.
    shell
        .out("mv f.asc f.txt && gridway field f.txt --wall -1 --world --from 10.02,46.03 -o f.asc");
    let stale = shell.run("gridway field examples/maps/valley.asc --from 0,0 -o f.asc");
    assert!(stale.status == 0 && stale.err.contains("f.prj"), "{stale:?}");
}

#[test]
fn side_files_go_only_with_the_raster_that_is_replaced() {
    let shell = Shell::new().with("roads.prj", "a shapefile's").with("f.tif.ovr", "");
    let field = "gridway field examples/maps/cover.tif --from 0,0 -o";
    shell.refuses(&format!("{field} roads.asc"), "belongs to another file");
    assert_eq!(
        shell.out(&format!("{field} f.tif && ls f.* roads.*")),
        "f.tif\nf.tif.ovr\nroads.prj\n"
    );
    assert_eq!(shell.out(&format!("{field} f.tif && ls f.*")), "f.tif\n");
}
