//! `gridway generate`: seeded maps, and scenarios for them.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridway_io::generate::{self, Kind, Recipe};
use gridway_io::write::{self, MapStyle};
use gridway_io::write_atomically;

use crate::output;

/// Make a seeded map, and optionally a scenario for it
///
/// The kinds terrain, noise and patches have costs: read them with --costs.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridway generate rooms --size 512 --seed 7 -o rooms.map --scenario rooms.scen"
)]
pub struct Args {
    /// What to make
    #[arg(ignore_case = true, value_parser = kinds())]
    kind: Kind,
    /// The size, as ROWSxCOLS or one number for a square
    #[arg(long, value_name = "ROWSxCOLS", default_value = "33", value_parser = size)]
    size: (usize, usize),
    /// The same seed always gives the same map
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The share of walls, from 0 to 1 [default: 0.25 for random, 0.4 for caves]
    #[arg(long, value_name = "X")]
    density: Option<f64>,
    /// The width of corridors, rooms, hills and the like, in cells
    #[arg(long, value_name = "N")]
    scale: Option<usize>,
    /// The format [default: by the output's ending, or else text, or csv for costs]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Write the map to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also write random queries, with their lengths, as a .scen file
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// The number of queries in the scenario
    #[arg(long, value_name = "N", default_value_t = 1000, requires = "scenario")]
    queries: u32,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Rows of # and .
    Text,
    /// N M and rows of 0 and 1, for `gridway maze`
    Maze,
    /// A Moving AI map
    Map,
    /// A picture with one pixel a cell
    Png,
    /// 0 and 1, or costs
    Csv,
    /// The same numbers as a NumPy array
    Npy,
}

fn kinds() -> impl TypedValueParser<Value = Kind> {
    PossibleValuesParser::new(Kind::ALL.map(|kind| kind.to_string())).try_map(|name| name.parse())
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, cols) = text.split_once(['x', 'X', '×', ',']).unwrap_or((text, text));
    let size = rows.trim().parse().ok().zip(cols.trim().parse().ok());
    size.ok_or("expected a size such as 40x60, or 50")
}

impl Args {
    fn style(&self) -> MapStyle {
        let ending = self.output.as_deref().and_then(Path::extension).and_then(|end| end.to_str());
        match self.format.or_else(|| Format::from_str(ending?, true).ok()) {
            None if self.kind.is_weighted() => MapStyle::Csv,
            None | Some(Format::Text) => MapStyle::TextMaze,
            Some(Format::Maze) => MapStyle::SizedMaze,
            Some(Format::Map) => MapStyle::MovingAi,
            Some(Format::Png) => MapStyle::Png,
            Some(Format::Csv) => MapStyle::Csv,
            Some(Format::Npy) => MapStyle::Npy,
        }
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (kind, style) = (args.kind, args.style());
    ensure!(style.holds_costs() || !kind.is_weighted(), "{kind} has costs, so it needs csv or npy");
    ensure!(
        args.scenario.is_none() || args.scenario != args.output,
        "the map and the scenario need a file each"
    );
    let mut recipe = Recipe::new(kind, args.size.0, args.size.1).seed(args.seed);
    recipe = args.density.map_or(recipe, |density| recipe.density(density));
    recipe = args.scale.map_or(recipe, |scale| recipe.scale(scale));
    let grid = output::waiting("Generating", || recipe.build())?;
    output::write(args.output.as_deref(), &[], |out| write::map(out, &grid, style))?;

    if let Some(file) = &args.scenario {
        let pairs = output::waiting("Picking queries", || {
            generate::queries(&grid, args.queries as usize, args.seed)
        });
        let lengths = output::waiting("Measuring them", || grid.path_costs(&pairs))?;
        let name = args.output.as_deref().and_then(Path::file_name);
        let name = name.map_or("generated.map".into(), |name| name.to_string_lossy());
        write_atomically(file, args.output.as_slice(), |out| {
            write::scenario(out, &name, &grid, pairs.into_iter().zip(lengths))
        })?;
    }
    Ok(ExitCode::SUCCESS)
}
