//! Headers that claim too much, and files that are cut short or damaged.

use std::fs;

use gridway_io::{Mazes, Queries, load_bytes};

use crate::support::*;

fn npy(shape: &str) -> Vec<u8> {
    let header = format!("{{'descr': '<f8', 'fortran_order': False, 'shape': ({shape}), }}");
    [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes()].concat()
}

#[test]
fn a_huge_claim_is_refused() {
    for (rows, cols, cause) in
        [(40_000u64, 40_000u64, "too large"), (1 << 32, 1 << 32, "too large"), (1 << 30, 1, "")]
    {
        let files = [
            format!("{rows} {cols}\n0 0\n").into_bytes(),
            format!("type octile\nheight {rows}\nwidth {cols}\nmap\n.\n").into_bytes(),
            format!("ncols {cols}\nnrows {rows}\nxllcorner 0\nyllcorner 0\ncellsize 1\n1\n")
                .into_bytes(),
            npy(&format!("{rows}, {cols}")),
        ];
        for file in files {
            assert_refused(file, &plain(), cause);
        }
    }
    assert_refused("P5 20000 20000 255 x", &plain(), "too large");
    assert_refused("P5 16000 16000 255 x", &plain(), "cut short");
    assert_refused(
        format!("{}\n{}", "1,".repeat(40_000), "1\n".repeat(40_000)),
        &plain(),
        "ragged",
    );
    assert_refused(npy("2, 3, 4, 5"), &plain(), "4 dimensions");
    assert_refused(npy("2000, 2000, 2000"), &plain(), "too large");
    assert_refused("voxel 2000 2000 2000", &plain(), "too large");
    assert_refused("voxel 1 1073741824 1", &plain(), "with the padding round its layers");
}

/// Passes by not panicking: any answer is allowed for a damaged file, but only an answer.
#[test]
fn no_cut_or_changed_byte_makes_a_reader_panic() {
    let mut refused = 0;
    let folders = fs::read_dir(fixture("")).unwrap().map(|folder| folder.unwrap().path());
    for file in
        folders.filter(|path| path.is_dir()).flat_map(|folder| fs::read_dir(folder).unwrap())
    {
        let whole = fs::read(file.unwrap().path()).unwrap();
        for place in 0..whole.len().min(300) {
            let mut changed = whole.clone();
            changed[place] ^= 1 << (place % 3);
            for bytes in [&whole[..place], &changed] {
                refused += usize::from(load_bytes("f", bytes, &with_costs(Some(0.0))).is_err());
                drop(Queries::from_bytes("f", bytes));
                Mazes::new("f", bytes).for_each(drop);
            }
        }
    }
    assert!(refused > 1000, "only {refused} damaged files were refused");
}
