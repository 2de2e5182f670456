//! Small files, each of a kind that is easily got wrong.

use crate::support::Shell;

fn shell() -> Shell {
    let shell = Shell::new();
    shell.out(&format!("cp '{}'/tests/fixtures/* .", env!("CARGO_MANIFEST_DIR")));
    shell
}

#[test]
fn each_file_gives_its_known_cost() {
    let cases = [
        ("mercator.tif --world --from 1113245,8399688 --to 1114245,8399688", 501.3, 0.05),
        ("degrees.tif --world --from 10.125,60 --to 10.625,60", 27_900.0, 1.0),
        ("nearly-square.tif --world --from 500015,4999985 --to 500075,4999985", 60.004, 5e-4),
        ("tiles.csv --classes '1=inf,*=1' --moves 4 --from 0,0 --to 0,2", 6.0, 0.0),
        ("occupancy.npy --classes '0=1,*=inf' --moves 4 --from 0,0 --to 3,3", 6.0, 0.0),
    ];
    let shell = shell();
    for (arguments, cost, tolerance) in cases {
        let found = shell.cost(&format!("gridway path {arguments}"));
        assert!((found - cost).abs() <= tolerance, "{arguments}: {found}");
    }
}

#[test]
fn snapping_does_not_move_a_start_through_a_wall() {
    let path = shell().json("gridway path sealed-room.txt --from 2,3 --to 2,8 --radius 2 --snap");
    assert_eq!(path["status"], "start_blocked");
}

#[test]
fn x_in_a_header_is_the_column() {
    let out = shell().out("gridway batch sealed-room.txt x0-header.csv");
    assert!(out.starts_with("from_row,from_col,to_row,to_col,status,cost\n0,2,1,0,"), "{out}");
}
