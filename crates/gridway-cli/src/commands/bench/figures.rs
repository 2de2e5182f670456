//! Checks lengths, and prints figures.

use std::io::Write;
use std::time::Instant;

use anyhow::Result;
use gridway::{Grid, Moves, Rules};
use serde_json::Value;

use super::Format;
use crate::output;

/// Some published lengths have only two decimals, and some only six digits.
const TOLERANCE: f64 = 0.0051;
const RELATIVE_TOLERANCE: f64 = 5e-6;
const MISMATCHES_SHOWN: usize = 10;

/// Counts a query whose cost is not the published one, and reports the first few.
pub(super) fn compare(
    index: usize,
    published: Option<f64>,
    found: Option<f64>,
    mismatches: &mut usize,
) {
    let is_near = |(length, cost): (f64, f64)| {
        (cost - length).abs() <= TOLERANCE.max(length * RELATIVE_TOLERANCE)
    };
    if published.zip(found).map_or(published == found, is_near) {
        return;
    }
    *mismatches += 1;
    if *mismatches <= MISMATCHES_SHOWN {
        let [published, found] =
            [published, found].map(|it| it.map_or("no path".to_owned(), |it| it.to_string()));
        output::note(format_args!("query {}: published {published}, but found {found}", index + 1));
    }
}

pub(super) fn microseconds(begun: Instant) -> f64 {
    begun.elapsed().as_secs_f64() * 1e6
}

pub(super) fn p99(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times.get((times.len() * 99).div_ceil(100).saturating_sub(1)).copied().unwrap_or(0.0)
}

pub(super) fn round(value: f64) -> f64 {
    (value * 1e3).round() / 1e3
}

pub(super) fn has_published_rules(grid: &Grid) -> bool {
    let (rules, plain) = (grid.rules(), Rules::default());
    let moves = if grid.shape().layers().is_some() { Moves::TwentySix } else { Moves::Eight };
    // The charge makes no difference where every cell costs the same.
    let published = Rules { moves, charge: rules.charge, ..plain };
    grid.is_uniform()
        && grid.links().is_empty()
        && (rules.diagonal_cost - plain.diagonal_cost).abs() < 1e-8
        && Rules { diagonal_cost: plain.diagonal_cost, ..rules } == published
}

pub(super) fn print(format: Format, figures: &Value) -> Result<()> {
    let mut out = output::stdout();
    match format {
        Format::Json => writeln!(out, "{figures}")?,
        Format::Text => {
            for (name, value) in figures.as_object().into_iter().flatten() {
                writeln!(out, "{name}: {}", value.to_string().trim_matches('"'))?;
            }
        }
    }
    Ok(out.flush()?)
}
