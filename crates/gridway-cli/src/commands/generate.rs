//! `gridway generate`: seeded maps, and scenarios for them.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridway::{Grid, Hex, Moves, Shape};
use gridway_io::generate::{self, Kind, Recipe};
use gridway_io::write::{self, MapStyle};
use gridway_io::write_atomically;

use crate::{output, threads};

/// Make a seeded map, and optionally a scenario for it
///
/// The kinds terrain, noise and patches have costs: read them with --costs. A building has floors
/// with stairs, and a volume has caves in three dimensions. Only a .gwi file keeps hexes and stairs.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridway generate rooms --size 512 --seed 7 -o rooms.map --scenario rooms.scen"
)]
pub struct Args {
    /// What to make
    #[arg(ignore_case = true, value_parser = kinds())]
    kind: Kind,
    /// The size, as ROWSxCOLS, LAYERSxROWSxCOLS, or one number for a square
    #[arg(long, value_name = "ROWSxCOLS", default_value = "33", value_parser = size)]
    size: Shape,
    /// Make the cells hexes, laid out as odd-r, even-r, odd-q, even-q or axial
    #[arg(long, value_name = "LAYOUT")]
    hex: Option<Hex>,
    /// The same seed always gives the same map
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The share of walls, from 0 to 1 [default: 0.25 for random, 0.4 for caves]
    #[arg(long, value_name = "X")]
    density: Option<f64>,
    /// The width of corridors, rooms, hills and the like, in cells
    #[arg(long, value_name = "N")]
    scale: Option<usize>,
    /// The format [default: by the output's ending, or else text, csv for costs, or 3dmap for layers]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Write the map to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also write the stairs between floors, as a table for the --links of other commands
    #[arg(long, value_name = "FILE")]
    links: Option<PathBuf>,
    /// Also write random queries, with their lengths, as a .scen or .3dscen file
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
    /// A Moving AI volume
    #[value(name = "3dmap")]
    Voxels,
    /// Gridway's own, with the rules and the links
    Gwi,
}

fn kinds() -> impl TypedValueParser<Value = Kind> {
    let kinds = Kind::ALL.into_iter().chain(Kind::LAYERED);
    PossibleValuesParser::new(kinds.map(|kind| kind.to_string())).try_map(|name| name.parse())
}

fn size(text: &str) -> Result<Shape, &'static str> {
    let sides = text.split(['x', 'X', '×', ',']).map(|side| side.trim().parse());
    match sides.collect::<Result<Vec<_>, _>>().as_deref() {
        Ok(&[side]) => Ok(Shape::flat(side, side)),
        Ok(&[rows, cols]) => Ok(Shape::flat(rows, cols)),
        Ok(&[layers, rows, cols]) => Ok(Shape::layered(layers, rows, cols)),
        _ => Err("expected a size such as 40x60, 50, or 3x40x60 with layers"),
    }
}

impl Args {
    /// `None` for a .gwi file.
    fn style(&self) -> Result<Option<MapStyle>> {
        let (kind, has_layers) =
            (self.kind, self.size.layers().is_some() || Kind::LAYERED.contains(&self.kind));
        let ending = self.output.as_deref().and_then(Path::extension).and_then(|end| end.to_str());
        let style = match self.format.or_else(|| Format::from_str(ending?, true).ok()) {
            None if has_layers => MapStyle::Voxels,
            None if kind.is_weighted() => MapStyle::Csv,
            None | Some(Format::Text) => MapStyle::TextMaze,
            Some(Format::Maze) => MapStyle::SizedMaze,
            Some(Format::Map) => MapStyle::MovingAi,
            Some(Format::Png) => MapStyle::Png,
            Some(Format::Csv) => MapStyle::Csv,
            Some(Format::Npy) => MapStyle::Npy,
            Some(Format::Voxels) => MapStyle::Voxels,
            Some(Format::Gwi) => return Ok(None),
        };
        let with_costs = if has_layers { "npy or gwi" } else { "csv or npy" };
        ensure!(
            style.holds_costs() || !kind.is_weighted(),
            "{kind} has costs, so it needs {with_costs}"
        );
        ensure!(style.holds_layers() || !has_layers, "a map with layers needs 3dmap, npy or gwi");
        Ok(Some(style))
    }

    /// Writes the map and its links, and says which options give back what the format drops.
    fn write_map(&self, grid: &Grid, style: Option<MapStyle>) -> Result<()> {
        ensure!(
            grid.links().is_empty() || style.is_none() || self.links.is_some(),
            "this format cannot hold the stairs; add --links FILE, or write a .gwi file"
        );
        if let Some(file) = &self.links {
            write_atomically(file, &[], |out| write::links(out, grid))?;
        }
        let file = self.output.as_deref();
        let Some(style) = style else {
            return output::write(file, self.links.as_slice(), |out| grid.write_to(out));
        };
        output::write(file, self.links.as_slice(), |out| write::map(out, grid, style))?;
        let has_floors = grid.shape().layers().is_some() && grid.rules().moves == Moves::Eight;
        let rule = self.hex.map(|hex| format!("--hex {hex}"));
        if let Some(rule) = rule.or(has_floors.then(|| "--moves 8".to_owned())) {
            let links = self.links.as_ref().map(|file| format!(" --links {}", file.display()));
            output::note(format_args!("note: read it with {rule}{}", links.unwrap_or_default()));
        }
        Ok(())
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let style = args.style()?;
    let files = [&args.output, &args.links, &args.scenario].into_iter().flatten();
    let files = files.map(std::path::absolute).collect::<Result<Vec<_>, _>>()?;
    ensure!(
        (1..files.len()).all(|next| !files[..next].contains(&files[next])),
        "the map, the links and the scenario need a file each"
    );
    args.scenario.iter().try_for_each(|_| threads::start_all())?;
    let mut recipe = Recipe::with_shape(args.kind, args.size).seed(args.seed);
    recipe = args.density.map_or(recipe, |density| recipe.density(density));
    recipe = args.scale.map_or(recipe, |scale| recipe.scale(scale));
    recipe = args.hex.map_or(recipe, |hex| recipe.hex(hex));
    let grid = output::waiting("Generating", || recipe.build())?;
    args.write_map(&grid, style)?;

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
