//! The walls and costs of a part of the map, packed for the player.
//!
//! Maps have few different costs, so each cell is a place in a list of them, in as few bits as that
//! list needs.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use gridway::{Cell, Grid};
use serde_json::{Value, json};

use super::numbers::to_figures;

/// Costs are only there to be read, and this many figures fit in a cell.
const COST_FIGURES: i32 = 4;

pub(super) fn packed(grid: &Grid, corner: Cell, (rows, cols): (usize, usize)) -> Value {
    // The first level is the wall, which JSON writes as null.
    let mut levels = vec![f64::INFINITY];
    let mut level_of = HashMap::new();
    let mut last = (f64::INFINITY, 0);
    let cells =
        (0..rows).flat_map(|row| (0..cols).map(move |col| (corner.0 + row, corner.1 + col)));
    let places = cells.map(|cell| {
        if !grid.is_open(cell) {
            return 0;
        }
        let cost = grid.cost(cell);
        if cost != last.0 {
            let shown = to_figures(cost, COST_FIGURES);
            let place = level_of.entry(shown.to_bits()).or_insert_with(|| {
                levels.push(shown);
                levels.len() as u32 - 1
            });
            last = (cost, *place);
        }
        last.1
    });
    let places: Vec<u32> = places.collect();
    let bits = levels.len().next_power_of_two().ilog2();
    json!({
        "corner": corner,
        "rows": rows,
        "cols": cols,
        "hex": grid.rules().hex.map(|hex| hex.to_string()),
        "levels": levels,
        "bits": bits,
        "cells": BASE64_STANDARD.encode(pack(&places, bits)),
    })
}

/// The low `bits` of each number, end to end, with the lowest bit first.
fn pack(numbers: &[u32], bits: u32) -> Vec<u8> {
    let (mut bytes, mut pending, mut count) = (Vec::new(), 0_u64, 0);
    for &number in numbers {
        pending |= u64::from(number) << count;
        count += bits;
        while count >= 8 {
            bytes.push(pending as u8);
            (pending, count) = (pending >> 8, count - 8);
        }
    }
    bytes.extend((count > 0).then_some(pending as u8));
    bytes
}
