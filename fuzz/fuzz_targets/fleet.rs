//! A saved fleet. The input lists changes to a real one's bytes, and the checksum is mended.

#![no_main]

use gridway::Grid;
use gridway_agents::Fleet;

libfuzzer_sys::fuzz_target!(|changes: &[u8]| {
    let Some((&count, changes)) = changes.split_first() else { return };
    // A fleet has tables on the narrow map, and routes on the wide one.
    let cols = if count < 128 { 6 } else { 1200 };
    let grid = Grid::from_fn(5, cols, |cell| cell != (2, 2) && cell.1 < 6).unwrap();
    let starts = Vec::from_iter((0..1 + usize::from(count % 12)).map(|it| (it / 6, it % 6)));
    let goals = Vec::from_iter(starts.iter().map(|&(row, col)| (4 - row, col / 2)));
    let mut fleet = Fleet::new(&grid, &starts, &goals).unwrap();
    fleet.step(&grid, &[]).unwrap();

    let mut bytes = fleet.to_bytes(&grid);
    let length = bytes.len() - 4;
    for &[low, high, value] in changes.as_chunks().0 {
        bytes[usize::from(u16::from_le_bytes([low, high])) % length] = value;
    }
    let sum = crc32fast::hash(&bytes[..length]);
    bytes[length..].copy_from_slice(&sum.to_le_bytes());
    if let Ok(mut fleet) = Fleet::from_bytes(&grid, &bytes) {
        let _ = (0..4).try_for_each(|_| fleet.step(&grid, &[]).map(drop));
    }
});
