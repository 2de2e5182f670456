//! `gridway field`.

use std::fs;

use crate::support::Shell;

#[test]
fn a_field_runs_from_sources_or_to_targets() {
    let shell = Shell::new().with("c", "1,2,4.5,0,1\n");
    let field = |flags| shell.out(&format!("gridway field c --costs --wall 0 {flags}"));
    assert_eq!(field("--from 0,0"), "0,2,6.5,inf,inf\n");
    assert_eq!(field("--to 0,0"), "0,1,3,inf,inf\n");
    assert_eq!(field("--from 0,0 --from 0,4 --max-cost 2"), "0,2,inf,inf,0\n");

    field("--from 0,0 -o f.npy");
    let array = fs::read(shell.path("f.npy")).unwrap();
    assert_eq!(array[128..152], [0.0, 2.0, 6.5].map(f64::to_le_bytes).concat());
    field("--from 0,0 -o f.PNG");
    assert!(fs::read(shell.path("f.PNG")).unwrap().starts_with(b"\x89PNG"));

    assert_eq!(shell.run("gridway field c --costs --wall 0 --from 0,3").status, 1);
    shell.refuses("gridway field c --costs --wall 0 --from 0,0 -o f.doc", ".npy");
}

#[test]
fn a_world_field_keeps_the_rasters_place() {
    let shell = Shell::new();
    shell.out("gridway field examples/maps/valley.asc --world --from 500015,4100165 -o f.asc");
    let start = "ncols 8\nnrows 6\nxllcorner 500000\nyllcorner 4100000\ncellsize 30\nNODATA_value -9999\n0 30 90 ";
    assert!(shell.out("cat f.asc").starts_with(start));
}
