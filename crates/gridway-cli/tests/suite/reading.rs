//! The options that say how a map is read.

use crate::support::{Shell, project};

#[test]
fn a_maze_picture_is_solved_inside_its_outer_wall() {
    let picture = project().join("crates/gridway-io/tests/fixtures/picture/margin.png");
    let shell = Shell::new().with("m.png", std::fs::read(picture).unwrap());
    let cases = [
        ("", "32.0", true),
        ("--from 1,2 --to 9,6", "32.0", true),
        ("--margin open", "20.0", false),
        ("--from 1,2 --to 9,6 --margin open", "20.0", false),
        ("--from 0,0 --to 0,10", "10.0", false),
    ];
    for (arguments, cost, says_so) in cases {
        let ran = shell.run(&format!("gridway path m.png --moves 4 {arguments}"));
        assert!(ran.out.contains(&format!("cost: {cost}\n")), "{arguments}: {ran:?}");
        assert_eq!(ran.err.contains("inside the maze's outer wall"), says_so, "{arguments}");
    }
    let ran = shell.run("echo 1,2,9,6 | gridway batch m.png - --moves 4");
    assert!(ran.out.ends_with("found,32.0\n") && ran.err.contains("--margin open"), "{ran:?}");
}

#[test]
fn a_doubtful_header_is_settled_by_an_option() {
    let shell = Shell::new().with("t.csv", "0,1,2\n7,5,5\n7,5,5\n");
    let field = "gridway field t.csv --costs --wall -1 --moves 4 --from 0,0";
    shell.refuses(field, "may be a header");
    assert_eq!(shell.out(&format!("{field} --header no")), "0,1,3\n7,6,8\n14,11,13\n");
    assert_eq!(shell.out(&format!("{field} --header yes --row-labels yes")), "0,5\n5,10\n");
}
