//! Shorthand for loading a map and spelling out its cells.

use std::path::PathBuf;

use gridway::{Grid, Value};
use gridway_io::{LoadOptions, Map, load, load_bytes};

pub const WALL: f64 = f64::INFINITY;

/// The maze in every fixture that holds a maze.
pub const MAZE: &str = "..##/...#/##..";

pub fn fixture(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

pub fn plain() -> LoadOptions {
    LoadOptions::default()
}

pub fn with_costs(wall: Option<f64>) -> LoadOptions {
    LoadOptions { costs: true, wall, ..plain() }
}

pub fn open(name: &str) -> Map {
    load(fixture(name), &plain()).unwrap()
}

pub fn fixture_bytes(name: &str) -> Vec<u8> {
    std::fs::read(fixture(name)).unwrap()
}

#[track_caller]
pub fn read(bytes: impl AsRef<[u8]>, options: &LoadOptions) -> Map {
    let loaded = load_bytes("f", bytes.as_ref(), options);
    loaded.unwrap_or_else(|error| panic!("{:?}: {error}", String::from_utf8_lossy(bytes.as_ref())))
}

/// Asserts that the bytes are refused with a message that holds `expected`.
#[track_caller]
pub fn assert_refused(bytes: impl AsRef<[u8]>, options: &LoadOptions, expected: &str) {
    let shown = String::from_utf8_lossy(bytes.as_ref());
    let message = load_bytes("f", bytes.as_ref(), options).expect_err(&shown).to_string();
    assert!(message.contains(expected), "{shown:?} gave {message:?}, not {expected:?}");
}

pub fn costs(grid: &Grid) -> Vec<Vec<f64>> {
    let row = |row| (0..grid.cols()).map(|col| grid.cost((row, col))).collect();
    (0..grid.rows()).map(row).collect()
}

/// Rows of `#` and `.`, with `/` between them.
pub fn walls(grid: &Grid) -> String {
    let row =
        |row: Vec<f64>| row.iter().map(|&cost| if cost == WALL { '#' } else { '.' }).collect();
    costs(grid).into_iter().map(row).collect::<Vec<String>>().join("/")
}

/// The same text as people, Windows and spreadsheets save it.
pub fn savings(text: &str) -> Vec<Vec<u8>> {
    let wide = format!("\u{feff}{text}");
    let texts = [
        text.to_owned(),
        text.trim_end().to_owned(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "  \n"),
        format!("\n{}", text.replace('\n', "\n\n")),
        format!("My level, saved 2024-05-01\n\n{text}"),
        format!("```text\n{text}```\n"),
        wide.clone(),
    ];
    let utf16 = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
    texts.into_iter().map(String::into_bytes).chain([utf16]).collect()
}

#[track_caller]
pub fn assert_near(found: (f64, f64), expected: (f64, f64)) {
    assert!((found.0 - expected.0).hypot(found.1 - expected.1) < 1e-6, "{found:?} != {expected:?}");
}

pub fn with_classes(costs: &str) -> LoadOptions {
    LoadOptions { classes: Some(costs.parse().unwrap()), ..plain() }
}

/// The options with rules by name, as in `hex=odd-r wrap=cols`.
pub fn with_rules(rules: &str, options: LoadOptions) -> LoadOptions {
    let rule = |rule: &str| {
        let (name, value) = rule.split_once('=').unwrap();
        let value = match name {
            "spacing" => Value::Numbers(value.split(',').map(|it| it.parse().unwrap()).collect()),
            _ => Value::Name(value.into()),
        };
        (name.to_owned(), value)
    };
    LoadOptions { rules: rules.split(' ').map(rule).collect(), ..options }
}

/// Every cell's cost, in reading order.
pub fn all_costs(grid: &Grid) -> Vec<f64> {
    grid.shape().cells().map(|cell| grid.cost(cell)).collect()
}

#[track_caller]
pub fn assert_fails<T: std::fmt::Debug>(result: gridway_io::Result<T>, expected: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(expected), "{message:?} lacks {expected:?}");
}
