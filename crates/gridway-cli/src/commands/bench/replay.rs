//! A changing map, whose edits come between its queries.

use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, ensure};
use gridway::Path;
use gridway_io::{ChangingMap, Command};
use serde_json::json;

use super::Args;
use super::figures::{compare, has_published_rules, microseconds, p99, print, round};
use crate::output;

/// Times a changing map from its start, with the edits between the queries.
pub fn replay(changing: &ChangingMap, args: &Args) -> Result<ExitCode> {
    ensure!(!args.shuffle, "--shuffle cannot reorder the queries of a changing map");
    ensure!(!args.prepare, "--prepare cannot help a changing map, as each edit drops the index");
    let pass = || {
        let (mut grid, mut editing, mut answers) = (changing.grid.clone(), 0.0, Vec::new());
        for &command in &changing.commands {
            let begun = Instant::now();
            match command {
                Command::Paste { patch, at } => {
                    changing.paste(&mut grid, patch, at)?;
                    editing += microseconds(begun);
                }
                Command::Query { ends: (start, goal), length } => {
                    let cost = grid.find_path(start, goal)?.path().map(Path::cost);
                    answers.push((microseconds(begun), length, cost));
                }
            }
        }
        let total = editing + answers.iter().map(|answer| answer.0).sum::<f64>();
        anyhow::Ok((total, editing, answers, grid))
    };
    let mut fastest = pass()?;
    for _ in 1..args.passes {
        fastest = std::cmp::min_by(fastest, pass()?, |one, other| one.0.total_cmp(&other.0));
    }
    let (total, editing, answers, grid) = fastest;
    let (checked, mut mismatches) = (if has_published_rules(&grid) { answers.len() } else { 0 }, 0);
    for (index, &(_, length, cost)) in answers[..checked].iter().enumerate() {
        compare(index, length, cost, &mut mismatches);
    }
    print(
        args.format,
        &json!({
            "queries": answers.len(),
            "patches": changing.commands.len() - answers.len(),
            "skipped": 0,
            "checked": checked,
            "mismatches": mismatches,
            "engine": grid.engine().to_string(),
            "edits_ms": round(editing / 1e3),
            "memory_bytes": grid.memory_bytes(),
            "mean_us": round(total / answers.len().max(1) as f64),
            "p99_us": round(p99(answers.iter().map(|answer| answer.0).collect())),
        }),
    )?;
    Ok(output::status(mismatches == 0))
}
