//! `--draw`, `--image`, heat maps and `explain`.

use std::fs;

use crate::support::Shell;

fn corridor() -> Shell {
    Shell::new().with("map.txt", "S....\n####.\nG....\n")
}

const DRAWING: &str = "S * * * *\n########*\nG * * * *\n";

#[test]
fn a_drawing_follows_text_but_stays_out_of_data() {
    assert!(corridor().out("gridway path map.txt --draw").ends_with(DRAWING));
    let ran = corridor().run("gridway path map.txt --draw --format json");
    assert_eq!(serde_json::from_str::<serde_json::Value>(&ran.out).unwrap()["cost"], 10.0);
    assert_eq!(ran.err, DRAWING);
}

#[test]
fn a_drawing_obeys_the_environment() {
    let draw = |settings: &str| {
        corridor()
            .run(&format!("{settings} gridway path examples/maps/caves.txt --draw --format csv"))
            .err
    };
    assert!(draw("CLICOLOR_FORCE=1").contains('\x1b'));
    assert!(draw("CLICOLOR_FORCE=1 NO_COLOR=1").starts_with(". "));
    assert!(!draw("TERM=xterm-256color").contains('\x1b'));
    assert_eq!(draw("COLUMNS=40").lines().map(str::len).max().unwrap().div_ceil(2), 20);
    assert_eq!(draw("LINES=10").lines().count(), 9);
}

#[test]
fn a_drawing_shows_what_the_query_saw() {
    let shell = Shell::new().with("map.txt", ".....\n....#\n");
    let draw = |options: &str| {
        shell.run(&format!("gridway path map.txt --from 0,0 --draw --format csv {options}")).err
    };
    assert!(draw("--to 0,4 --avoid 0,3 --searched").starts_with("S : : ##G\n: : : : ##\n"));
    assert!(draw("--to 1,4 --snap").contains('G') && draw("--to 1,4 --snap").contains("##"));
}

#[test]
fn an_image_is_written_by_its_ending_even_with_no_path() {
    let shell = corridor();
    shell.out("gridway path map.txt --image a.PNG && gridway field map.txt -o b.svg");
    assert!(fs::read(shell.path("a.PNG")).unwrap().starts_with(b"\x89PNG"));
    assert!(fs::read_to_string(shell.path("b.svg")).unwrap().contains(">10</text>"));
    assert_eq!(shell.run("gridway path map.txt --to 1,0 --image c.svg").status, 1);
    let svg = fs::read_to_string(shell.path("c.svg")).unwrap();
    assert!(svg.contains("<circle") && !svg.contains("<polyline"));
    shell.refuses("gridway path map.txt --image d.jpg", ".png or .svg");
    shell.refuses("gridway path map.txt --searched", "--draw");
}

#[test]
fn a_smoothed_path_is_drawn_through_its_own_waypoints() {
    let shell = Shell::new().with("map.txt", "S....\n....G\n");
    let svg = shell.out("gridway path map.txt --smooth --image a.svg >/dev/null && cat a.svg");
    assert!(svg.contains(r#"points="32.0,32.0 288.0,96.0""#));
}

#[test]
fn no_output_replaces_its_input() {
    let shell = corridor();
    shell.out("cp examples/maps/maze.png maze.png && cp map.txt copy.txt");
    shell.refuses("gridway path maze.png --image ./maze.png", "is an input");
    shell.refuses("gridway explain map.txt -o map.txt", "is an input");
    shell.out("cmp maze.png examples/maps/maze.png && cmp map.txt copy.txt");
}

#[test]
fn explain_takes_its_format_from_the_ending() {
    let shell = corridor();
    let written =
        |name: &str| shell.out(&format!("gridway explain ./map.txt -o {name} && cat {name}"));
    assert!(written("a.log").starts_with("A* from (0,0) to (2,0)"));
    assert!(written("a.jsonl").starts_with(r#"{"step":1,"#));
    let page = written("a.HTML");
    assert!(page.starts_with("<!doctype html>") && page.contains(r#""title":"map.txt""#));
}

#[test]
fn explain_reports_its_choices_and_its_outcome() {
    let shell = corridor();
    let ran = shell.run("gridway explain map.txt --heuristic Manhattan --open-list scan -o a.txt");
    assert!(ran.status == 0 && ran.err.contains("possibly not shortest"));
    assert!(shell.out("cat a.txt").contains("heuristic: manhattan; open list: scan"));
    assert_eq!(shell.run("gridway explain map.txt --to 1,0").status, 1);
    shell.refuses("gridway explain map.txt --heuristic best", "octile");
    shell.refuses("gridway explain map.txt --to 0,1 --to 0,2", "one goal");
}
