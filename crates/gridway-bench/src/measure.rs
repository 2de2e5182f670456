//! The one way of timing, and of printing a table.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The seconds that `work` takes, once.
pub fn once<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let begun = Instant::now();
    let result = black_box(work());
    (begun.elapsed().as_secs_f64(), result)
}

/// The least seconds over at least two passes, and as many as fit in 80 ms.
pub fn best<T>(mut pass: impl FnMut() -> T) -> f64 {
    let begun = Instant::now();
    let mut least = once(&mut pass).0;
    loop {
        least = least.min(once(&mut pass).0);
        if begun.elapsed() > Duration::from_millis(80) {
            return least;
        }
    }
}

/// The mean seconds for each input, in the best pass over them all.
pub fn each<I: Copy, T>(inputs: &[I], mut work: impl FnMut(I) -> T) -> f64 {
    best(|| inputs.iter().for_each(|&input| drop(black_box(work(input))))) / inputs.len() as f64
}

/// Seconds, in the unit that suits them.
pub fn show(seconds: f64) -> String {
    let (value, unit) = match seconds {
        ..1e-3 => (seconds * 1e6, "µs"),
        ..1.0 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    format!("{value:.*} {unit}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

/// How many times faster `ours` is.
pub fn ratio(peer: f64, ours: f64) -> String {
    format!("{:.1}×", peer / ours)
}

pub fn header(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn row(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}
