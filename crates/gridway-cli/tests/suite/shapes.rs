//! Hexes, layers, seams and links.

use gridway::{Query, Rules};
use serde_json::json;

use crate::support::Shell;

/// Two layers of 2 rows × 3 columns, with one wall at 1,0,1.
const VOLUME: &str = "voxel 3 2 2\n1 0 1\n";
const STAIRS: &str = "from_layer,from_row,from_col,to_layer,to_row,to_col,cost\n0,1,0,1,1,0,5\n";

#[test]
fn every_rule_and_option_of_the_library_has_a_flag() {
    let shell = Shell::new();
    let has = |command: &str, name: &str| {
        let flag = name.replace("obstacles", "avoid").replace('_', "-");
        let help = shell.out(&format!("gridway {command} -h"));
        help.lines().any(|line| line.split_whitespace().next() == Some(&format!("--{flag}")))
    };
    for command in ["path", "batch", "field", "index", "bench", "explain"] {
        Rules::settings().for_each(|rule| assert!(has(command, rule.name), "{command} {rule:?}"));
    }
    for option in Query::settings() {
        assert!(has("path", option.name) && has("batch", option.name), "{option:?}");
    }
}

#[test]
fn each_shape_has_its_own_steps() {
    let shell = Shell::new()
        .with("m", ".....\n".repeat(4))
        .with("door", "from_row,from_col,to_row,to_col,cost,one_way\n0,0,3,4,0.5,1\n")
        .with("fence", "0,0,0,1,inf\n");
    let cases = [
        ("--from 0,0 --to 1,1 --hex odd-r", 2.0),
        ("--from 0,0 --to 1,1 --hex EVEN-R", 1.0),
        ("--from 0,0 --to 1,2 --moves 16", 5f64.sqrt()),
        ("--from 0,0 --to 0,4 --wrap cols", 1.0),
        ("--from 0,0 --to 3,4 --wrap both --moves 4", 2.0),
        ("--from 0,0 --to 1,1 --spacing 3,4", 5.0),
        ("--from 0,0 --to 3,4 --links door", 0.5),
        ("--from 3,4 --to 0,0 --links door --moves 4", 7.0),
        ("--from 0,0 --to 0,1 --links fence --moves 4", 3.0),
        ("--from 0,0 --to 0,4 --within 1", 3.0),
    ];
    for (flags, cost) in cases {
        assert!((shell.cost(&format!("gridway path m {flags}")) - cost).abs() < 1e-12, "{flags}");
    }
    let path = "gridway path m --from 0,0 --to 0,1";
    shell.refuses(&format!("{path} --hex odd-r --moves 8"), "hex cannot be combined");
    shell.refuses(&format!("{path} --wrap round"), "cols, rows, both");
    shell.refuses(&format!("{path} --spacing 1,2,3,4"), "spacing");
    shell.refuses(&format!("{path} --size 1.5"), "whole number");
    shell.refuses("gridway field m --from 0,0 --smooth", "--smooth");
}

#[test]
fn a_place_has_a_layer_where_the_map_has_layers() {
    let shell = Shell::new().with("v", VOLUME).with("stairs", STAIRS);
    let path = "gridway path v --from 0,0,0 --to 1,1,0";
    assert_eq!(shell.json(path)["cells"], json!([[0, 0, 0], [1, 1, 0]]));
    assert!(shell.out(path).ends_with("waypoints: (0,0,0) (1,1,0)\n"));
    let by_stairs = shell.out(&format!("{path} --moves 4 --links stairs --format csv"));
    assert_eq!(by_stairs, "layer,row,col\n0,0,0\n0,1,0\n1,1,0\n");
    assert_eq!(shell.cost(&format!("{path} --moves 6 --spacing 3,1,1 --avoid 0,1,0")), 4.0);
    assert_eq!(shell.json(&format!("{path} --moves 4"))["status"], "unreachable");
    shell.refuses("gridway path v --from 0,0 --to 1,1,0", "LAYER,ROW,COL");
    shell.refuses("gridway path v --from 0,2,0 --to 1,1,0", "2 layers × 2 rows");
    shell.refuses("gridway path examples/maps/maze.txt --to 0,1,1", "no layers");
}

#[test]
fn every_command_takes_layers() {
    let shell = Shell::new()
        .with("v", VOLUME)
        .with("q", "0,0,0,1,1,2\n")
        .with("scen", "version 1\nv\n0 0 0 0 1 1 1.41421356 1\n");
    let header = "from_layer,from_row,from_col,to_layer,to_row,to_col,status,cost";
    let answers = format!("{header}\n0,0,0,1,1,2,found,4.0\n");
    assert_eq!(shell.out("gridway batch v q --moves 6"), answers);
    assert_eq!(shell.out("gridway index v --moves 6 -o v.gwi && gridway batch v.gwi q"), answers);
    assert!(shell.out("gridway batch v q --format jsonl").contains(r#""to": [1, 1, 2]"#));
    let field = "gridway field v --moves 6 --from 0,0,0";
    assert_eq!(shell.out(field), "0,1,2\n1,2,3\n\n1,inf,3\n2,3,4\n");
    assert!(shell.out(&format!("{field} -o f.npy && head -c 99 f.npy")).contains("(2, 2, 3)"));
    shell.refuses(&format!("{field} -o f.asc"), "layers");
    let figures = shell.json("gridway bench v scen");
    assert!(figures["checked"] == 1 && figures["mismatches"] == 0, "{figures}");
    assert_eq!(shell.json("gridway bench v scen --moves 6")["checked"], 0);
}

#[test]
fn a_generated_map_reads_back_with_its_shape() {
    let shell = Shell::new();
    let cases = [
        ("building --size 2x17x17 --links l", "3dmap", "--moves 8 --links l"),
        ("caves --size 20 --hex odd-q", "txt", "--hex odd-q"),
        ("patches --size 2x12x12 --hex axial --links l", "npy", "--costs --hex axial --links l"),
        ("volume --size 10", "npy", ""),
    ];
    for (recipe, ending, flags) in cases {
        let generate = format!("gridway generate {recipe} --scenario q --queries 30");
        let ran = shell.run(&format!("{generate} -o m.{ending}"));
        assert!(
            ran.status == 0 && ran.err.contains(flags.trim_start_matches("--costs ")),
            "{ran:?}"
        );
        shell.out(&format!("{generate} -o m.gwi"));
        let answers = shell.out("gridway batch m.gwi q");
        assert_eq!(answers.matches("found").count(), 30);
        assert_eq!(shell.out(&format!("gridway batch m.{ending} q {flags}")), answers);
    }
    shell.refuses("gridway generate building", "--links FILE");
    shell.refuses("gridway generate volume -o v.png", "3dmap, npy or gwi");
}

#[test]
fn explain_follows_hexes() {
    let shell = Shell::new().with("m", "S..\n..G\n");
    assert!(shell.out("gridway explain m --hex odd-r").contains("G 3"));
}

#[test]
fn a_generated_scenario_is_read_whatever_its_map_is_called() {
    let shell = Shell::new();
    shell.out("gridway generate volume --size 6 -o 32.npy --scenario s --queries 2");
    assert_eq!(shell.json("gridway bench 32.npy s")["checked"], 2);
    shell.refuses("gridway generate building -o m.gwi --links l --scenario ./l", "a file each");
}
