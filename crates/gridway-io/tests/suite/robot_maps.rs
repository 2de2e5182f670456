//! ROS and Nav2 maps. The fixture's grey levels are 255 204 203 153 / 103 102 100 0, so its
//! occupancies are 0, 0.2, 0.204, 0.4 / 0.596, 0.6, 0.608, 1, against thresholds of 0.2 and 0.6.

use std::fs;

use gridway_io::{LoadOptions, Map, Result, Unknown, load};

use crate::support::*;

fn yaml() -> String {
    fs::read_to_string(fixture("ros/map.yaml")).unwrap()
}

fn load_yaml(yaml: impl AsRef<[u8]>, options: &LoadOptions) -> Result<Map> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("maps")).unwrap();
    fs::copy(fixture("ros/a.pgm"), folder.path().join("maps/a.pgm")).unwrap();
    fs::write(folder.path().join("maps/saved.pgm"), "P2 4 1 255 254 205 204 0").unwrap();
    fs::copy(fixture("picture/transparent.png"), folder.path().join("clear.png")).unwrap();
    fs::write(folder.path().join("maps/map.yaml"), yaml).unwrap();
    load(folder.path().join("maps/map.yaml"), options)
}

#[test]
fn each_mode_reads_as_in_nav2() {
    let modes = [
        ("trinary", "0", "..##/####", "..../.###"),
        ("Scale", "false", "..../.###", "..../.###"),
        ("RAW", "0", "####/###.", "..../..#."),
        ("trinary", "true", "####/###.", "####/...."),
        ("scale", "1", "####/....", "####/...."),
    ];
    for (mode, negate, unknown_as_wall, unknown_as_open) in modes {
        let text =
            yaml().replace("trinary", mode).replace("negate: 0", &format!("negate: {negate}"));
        let walls =
            |unknown| walls(&load_yaml(&text, &LoadOptions { unknown, ..plain() }).unwrap().grid);
        assert_eq!(walls(Unknown::Wall), unknown_as_wall, "{mode} {negate}");
        assert_eq!(walls(Unknown::Open), unknown_as_open, "{mode} {negate}");
    }
    let scaled = load_yaml(yaml().replace("trinary", "scale"), &with_costs(None)).unwrap();
    assert_eq!(costs(&scaled.grid), [[1.0, 1.0, 1.01, 1.5], [1.99, WALL, WALL, WALL]]);
}

#[test]
fn the_savers_grey_is_unknown_whatever_the_threshold() {
    let text = yaml().replace("a.pgm", "saved.pgm").replace("thresh: 0.2", "thresh: 0.25");
    let walls = |text: &str, unknown| {
        walls(&load_yaml(text, &LoadOptions { unknown, ..plain() }).unwrap().grid)
    };
    assert_eq!(walls(&text, Unknown::Wall), ".#.#");
    assert_eq!(walls(&text, Unknown::Open), "...#");
    assert_eq!(walls(&text.replace("trinary", "scale"), Unknown::Wall), "...#");
}

#[test]
fn transparent_pixels_are_unknown() {
    let text = yaml().replace("a.pgm", "../clear.png");
    assert_eq!(walls(&load_yaml(&text, &plain()).unwrap().grid), "####/####/####");
    let open = LoadOptions { unknown: Unknown::Open, ..plain() };
    assert_eq!(walls(&load_yaml(&text, &open).unwrap().grid), MAZE);
}

#[test]
fn the_origin_is_the_pose_of_the_bottom_left_corner() {
    let map = open("ros/map.yaml");
    assert_eq!(map.inputs.len(), 2);
    let frame = map.frame.unwrap();
    assert_near(frame.to_world((1, 0)), (-0.75, -1.75));
    assert_near(frame.to_world((0, 3)), (0.75, -1.25));
    assert_eq!(frame.to_cell((-1.0, -2.0)).unwrap(), (1, 0));
    assert_eq!(frame.to_cell((0.0, -1.5)).unwrap(), (0, 2));

    // A quarter turn: columns run north, and rows upwards run west.
    let turned = load_yaml(yaml().replace("0.0]", "1.5707963267948966]"), &plain()).unwrap();
    let frame = turned.frame.unwrap();
    assert_near(frame.to_world((0, 3)), (-1.75, -0.25));
    assert_eq!(frame.to_cell((-1.6, -0.4)).unwrap(), (0, 3));
    assert!(frame.to_cell((-0.75, -1.75)).is_err());
}

#[test]
fn the_yaml_may_be_written_in_any_style() {
    let styles = [
        format!(
            "# A map\n---\n{}",
            yaml().replace("mode: trinary\n", "other: {image: b, c: [1]}\n")
        ),
        yaml().replace("[-1.0, -2.0, 0.0]", "\n- -1\n- -2e0\n- 0").replace("a.pgm", "'a.pgm' # it"),
        yaml().replace("0.0]", "-nan]"),
        format!("{{{}}}", yaml().trim().replace('\n', ", ")),
        format!("\u{feff}{}", yaml().replace('\n', "\r\n")),
    ];
    for text in styles {
        let map = load_yaml(&text, &plain()).unwrap();
        assert_eq!(
            (walls(&map.grid).as_str(), map.frame),
            ("..##/####", open("ros/map.yaml").frame)
        );
    }
}

#[test]
fn a_bad_key_is_named() {
    let faults = [
        ("resolution: 0.5", "resolution: 0", "line 2: `resolution` must be"),
        ("resolution: 0.5", "resolution: 0,5", "line 2: `resolution` must be numeric"),
        (", 0.0]", "]", "line 3: `origin` must be [x, y, yaw]"),
        ("trinary", "ternary", "line 7: `mode` must be trinary, scale or raw"),
        ("free_thresh: 0.2\n", "", "no `free_thresh`"),
        ("a.pgm", "lost.pgm", "lost.pgm"),
        ("a.pgm", "maps/a.pgm", "a.pgm is beside this file"),
        ("-2.0", "nan", "line 3: `origin` must be numeric"),
        ("a.pgm", "..", "`image` must be the name of a picture file"),
        ("0.0]", "0.0", "not valid YAML"),
    ];
    for (from, to, expected) in faults {
        let message = load_yaml(yaml().replace(from, to), &plain()).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
