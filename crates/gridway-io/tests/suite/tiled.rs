//! Tiled maps in both syntaxes.

use gridway::Hex;
use gridway_io::LoadOptions;

use crate::support::*;

fn levels() -> [String; 2] {
    ["tiled/level.tmx", "tiled/level.tmj"]
        .map(|name| String::from_utf8(fixture_bytes(name)).unwrap())
}

fn layer(name: &str) -> LoadOptions {
    LoadOptions { layer: Some(name.into()), ..plain() }
}

fn tmx(attributes: &str, layers: &str) -> String {
    format!(
        r#"<map {attributes} width="2" height="2" tilewidth="64" tileheight="32">{layers}</map>"#
    )
}

#[test]
fn tiles_and_rectangles_are_walls_without_the_tilesets() {
    for level in levels() {
        for options in [plain(), layer("collision"), layer("Logic/Collision"), layer("Boxes")] {
            assert_eq!(walls(&read(&level, &options).grid), MAZE, "{options:?}");
        }
        assert_eq!(
            walls(&read(format!("\u{feff}{}", level.replace('\n', "\r\n")), &plain()).grid),
            MAZE
        );
    }
}

#[test]
fn tile_ids_are_classes_without_their_flips() {
    let options = LoadOptions { layer: Some("Ground".into()), ..with_classes("0=inf,1=1,7=4") };
    for level in levels() {
        let grid = read(level, &options).grid;
        assert_eq!(costs(&grid), [[1.0; 4], [1.0, 4.0, 4.0, 1.0], [1.0, 1.0, 1.0, WALL]]);
    }
}

#[test]
fn a_doubtful_layer_gets_the_list() {
    let list = r#"from: "Ground", "Logic/Other", "Logic/Boxes""#;
    for level in levels() {
        let unnamed = level.replace("Collision", "Other");
        assert_refused(&unnamed, &plain(), list);
        assert_refused(&unnamed, &layer("roof"), r#"no layer is named "roof""#);
        assert_refused(&unnamed, &with_classes("*=1"), "more than one");
        assert_refused(level.replace("Boxes", "Walls"), &plain(), "more than one");
    }
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    let encodings = [
        r#"><tile/><tile gid="1"/><tile/><tile/>"#,
        r#" encoding="csv">0,1,0,0"#,
        r#" encoding="base64">AAAAAAEAAAAAAAAAAAAAAA=="#,
        r#" encoding="base64" compression="gzip">H4sIAAAAAAACA2NgYGBgZEAAADoHHncQAAAA"#,
        r#" encoding="base64" compression="zstd">KLUv/SAQgQAAAAAAAAEAAAAAAAAAAAAAAA=="#,
    ];
    for data in encodings {
        let map = tmx("", &format!(r#"<layer name="walls"><data{data}</data></layer>"#));
        assert_eq!(walls(&read(map, &plain()).grid), ".#/..");
    }
    let short = tmx("", r#"<layer name="walls"><data encoding="csv">0,1,0</data></layer>"#);
    assert_refused(short, &plain(), r#"layer "walls": it has fewer tiles"#);
}

#[test]
fn a_hexagonal_map_sets_its_layout() {
    let tiles = r#"<layer name="walls"><data encoding="csv">0,0,0,0</data></layer>"#;
    let layouts = [
        ("y", "odd", Hex::OddR),
        ("y", "even", Hex::EvenR),
        ("x", "odd", Hex::OddQ),
        ("x", "even", Hex::EvenQ),
    ];
    for (axis, index, hex) in layouts {
        let attributes =
            format!(r#"orientation="hexagonal" staggeraxis="{axis}" staggerindex="{index}""#);
        assert_eq!(read(tmx(&attributes, tiles), &plain()).grid.rules().hex, Some(hex));
    }
    assert_refused(tmx(r#"orientation="staggered""#, tiles), &plain(), "only orthogonal");
    assert_refused(tmx(r#"infinite="1""#, tiles), &plain(), "clear Infinite");
}

#[test]
fn isometric_rectangles_are_measured_in_tile_heights() {
    let map = |object: &str| {
        let layer = format!(
            r#"<objectgroup name="collisions"><object id="4" x="32" y="0" width="32" height="32"{object}</objectgroup>"#
        );
        tmx(r#"orientation="isometric""#, &layer)
    };
    assert_eq!(walls(&read(map("/>"), &plain()).grid), ".#/..");
    assert_refused(map("><ellipse/></object>"), &plain(), "object 4 is of the kind `ellipse`");
    assert_refused(map(r#" rotation="30"/>"#), &plain(), "rotated");
}

#[test]
fn other_xml_and_json_are_refused() {
    assert_refused(r#"<?xml version="1.0"?><tileset/>"#, &plain(), "not a Tiled map");
    assert_refused(r#"{"type": "Point"}"#, &plain(), "not a Tiled map");
    assert_refused(tmx("", &"<group>".repeat(100_000)), &plain(), "nests over");
}

#[test]
fn a_message_does_not_list_thousands_of_layers() {
    let layers = format!(r#"<group name="{}">{}</group>"#, "x".repeat(999), "<layer/>".repeat(999));
    let error = gridway_io::load_bytes("f", tmx("", &layers).as_bytes(), &plain()).unwrap_err();
    assert!(error.to_string().ends_with(", ...") && error.to_string().len() < 3000, "{error}");
}
