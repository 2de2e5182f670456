//! Numbers, grey levels and letters as classes.

use gridway::View;
use gridway_io::{LoadOptions, load};

use crate::support::*;

#[test]
fn tile_ids_and_occupancy_are_priced_by_class() {
    for (file, classes, goal) in
        [("table/tiles.csv", "1=inf,*=1", (0, 2)), ("npy/occupancy.npy", "0=1,*=inf", (3, 3))]
    {
        let map = load(fixture(file), &with_rules("moves=4", with_classes(classes))).unwrap();
        assert_eq!(map.grid.path_cost((0, 0), goal).unwrap(), Some(6.0), "{file}");
    }
}

#[test]
fn every_format_of_values_gives_the_same_classes() {
    let esri = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n0 7 7\n7 -9999 3\n";
    let files = ["0,7,7\n7,NA,3\n", "0 7 7\n7 9 3\n", "077\n793\n", esri, "P2 3 2 9 0 7 7 7 9 3 "];
    for file in files {
        let map = read(file, &with_classes("0=2,7=0,9=inf,*=5"));
        assert_eq!(costs(&map.grid), [[2.0, 0.0, 0.0], [0.0, WALL, 5.0]], "{file}");
    }
    let raster = load(fixture("geotiff/stack.tif"), &with_classes("24=3,*=1")).unwrap();
    assert_eq!(all_costs(&raster.grid)[22..], [1.0, 3.0]);
    assert_refused("1,1\n1,4\n", &with_classes("1=1"), "line 2, column 2: the value 4");
    assert_refused("1,1\n1,1.5\n", &with_classes("*=1"), "line 2");
}

#[test]
fn an_exported_tiled_layer_loses_its_flips() {
    let flipped = format!("-1,{},{}\n5,-1,{}\n", i32::MIN + 5, 0x4000_0005, -0x1fff_fffb);
    let map = read(flipped, &with_classes("-1=1,5=inf"));
    assert_eq!(walls(&map.grid), ".##/#.#");
}

#[test]
fn a_boat_crosses_the_water_of_a_moving_ai_map() {
    let text = "type octile\nheight 2\nwidth 4\nmap\n.Ww.\n.@T.\n";
    for classes in [".=1,W=2,*=inf", ".=1,w=2,*=inf"] {
        let grid = read(text, &with_classes(classes)).grid;
        assert_eq!(costs(&grid), [[1.0, 2.0, 2.0, 1.0], [1.0, WALL, WALL, 1.0]]);
    }
    let walker = read(text, &with_classes(".=1,*=inf")).grid;
    assert_eq!(walker.path_cost((0, 0), (0, 3)).unwrap(), None);
    let boat = View { profile: Some("W=1,.=1,*=inf".parse().unwrap()), ..View::default() };
    assert_eq!(walker.view(&boat).unwrap().path_cost((0, 0), (0, 3)).unwrap(), Some(3.0));
    assert_refused(text, &with_classes(".=1,W=1"), "line 6, column 2: the class '@' has no cost");
}

#[test]
fn any_letter_of_a_text_map_is_a_class() {
    let options = with_classes(".=1,~=3,#=inf");
    for text in ["~~~~\nS.#G\n", "~,~,~,~\nS,.,#,G\n"] {
        for bytes in savings(text) {
            let map = read(bytes, &options);
            assert_eq!(costs(&map.grid), [[3.0; 4], [1.0, 1.0, WALL, 1.0]]);
            assert_eq!((map.start, map.goal), (Some((1, 0)), Some((1, 3))));
        }
    }
    let spaced = read("#####\n#S~ G\n#####\n", &options);
    assert_eq!(costs(&spaced.grid)[1], [WALL, 1.0, 3.0, 1.0, 1.0]);
    let grass = read("GG.\nGS.\n", &with_classes("G=2,.=1"));
    assert_eq!((grass.grid.cost((0, 1)), grass.start, grass.goal), (2.0, Some((1, 1)), None));
}

#[test]
fn an_option_that_does_not_apply_is_refused() {
    let maze = "S.#\n#.G\n";
    let cases = [
        (maze, with_costs(None), "--costs is for"),
        (maze, LoadOptions { wall: Some(0.0), ..plain() }, "--wall is for"),
        (
            maze,
            LoadOptions { invert: true, ..plain() },
            "--invert is for pictures, but this is a text maze",
        ),
        (maze, LoadOptions { layer: Some("a".into()), ..plain() }, "--layer is for Tiled"),
        (maze, LoadOptions { degrees: Some(true), ..plain() }, "--degrees is for"),
        ("P2 1 1 9 3 ", LoadOptions { threshold: Some(9), ..with_costs(None) }, "--threshold"),
        ("voxel 1 1 1", with_classes("*=1"), "--classes is for"),
        ("1,2", LoadOptions { wall: Some(1.0), ..with_classes("*=1") }, "--wall cannot be"),
        ("1,2", LoadOptions { friction: Some("f".into()), ..plain() }, "--friction needs"),
    ];
    for (file, options, cause) in cases {
        assert_refused(file, &options, cause);
    }
}
