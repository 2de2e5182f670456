//! `gridway field`: the cost between every cell and the nearest of some.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use gridway::{Cell, Grid, Setup};
use gridway_io::{Picture, check_destination, write};

use crate::ends::Place;
use crate::map_args::{MapArgs, Units, frame};
use crate::output;
use crate::picture_args::write_image;
use crate::query_args::length;

/// Find the cost from the nearest source to every cell
///
/// Walls and cells that cannot be reached get inf.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridway field examples/maps/terrain.csv --costs --from 0,0 -o field.png"
)]
pub struct Args {
    /// A source. Repeat it for more [default: a text maze's S]
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    from: Vec<Place>,
    /// A target, for the cost from every cell to the nearest one instead
    #[arg(long, value_name = "R,C", allow_hyphen_values = true, conflicts_with = "from")]
    to: Vec<Place>,
    /// Leave out the cells that cost more than this
    #[arg(long, value_name = "X", value_parser = length, allow_negative_numbers = true)]
    max_cost: Option<f64>,
    /// Give places and costs in the coordinates of a ROS map or a raster, as X,Y
    #[arg(long)]
    world: bool,
    /// Write an array, a table, an ESRI ASCII grid or a heat map [default: print CSV]
    #[arg(short, long, value_name = "FILE.npy|csv|asc|png|svg")]
    output: Option<PathBuf>,
    #[command(flatten)]
    map: MapArgs,
}

enum Format {
    Npy,
    Csv,
    Esri,
    Picture,
}

impl Args {
    fn format(&self) -> Result<Format> {
        let Some(file) = self.output.as_ref().filter(|file| file.as_os_str() != "-") else {
            return Ok(Format::Csv);
        };
        Ok(match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("npy") => Format::Npy,
            Some("csv") => Format::Csv,
            Some("asc") => Format::Esri,
            Some("png" | "svg") => Format::Picture,
            _ => bail!(
                "cannot tell the format of {}; end its name with .npy, .csv, .asc, .png or .svg",
                file.display()
            ),
        })
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let format = args.format()?;
    let mut map = args.map.load()?;
    map.grid = map.grid.with_setup(Setup::OneCall);
    let (grid, file) = (&map.grid, args.output.as_deref());
    file.map(|file| check_destination(file, &map.inputs)).transpose()?;
    let units = Units::new(&map, args.world)?;
    let places = args.from.iter().chain(&args.to).map(|place| place.cell(grid, units));
    let mut ends = places.collect::<Result<Vec<_>>>()?;
    if ends.is_empty() {
        ends.extend(map.start);
    }
    ensure!(!ends.is_empty(), "the map marks no start; give a source with --from");
    for &(row, col) in ends.iter().filter(|&&cell| !grid.is_open(cell)) {
        output::note(format_args!("cell {row},{col} is blocked, so no path starts or ends there"));
    }
    if !ends.iter().any(|&cell| grid.is_open(cell)) {
        return Ok(output::status(false));
    }

    let size = (grid.rows(), grid.cols());
    let outward = args.to.is_empty();
    let limit = args.max_cost.map(|limit| units.in_cells(limit));
    let mut costs = output::waiting("Searching", || costs(grid, &ends, outward, limit))?;
    if args.world {
        costs.iter_mut().for_each(|cost| *cost *= units.cell_size);
    }

    let cost = |(row, col): Cell| costs[row * size.1 + col];
    match (format, file) {
        (Format::Picture, Some(file)) => {
            let (sources, targets) = ends.split_at(if outward { ends.len() } else { 0 });
            write_image(
                file,
                &map,
                &Picture::new(grid).with_field(&costs).with_ends(sources, targets),
            )
        }
        (Format::Npy, _) => {
            output::write(file, &map.inputs, |out| write::npy(out, grid.shape(), cost))
        }
        (Format::Esri, _) => {
            let frame = frame(&map)?;
            output::write(file, &map.inputs, |out| write::esri(out, frame, cost))
        }
        _ => output::write(file, &map.inputs, |out| write::csv(out, grid.shape(), cost)),
    }?;
    Ok(ExitCode::SUCCESS)
}

/// The cost of every cell, row by row: from `ends` if `outward`, and otherwise to them.
fn costs(grid: &Grid, ends: &[Cell], outward: bool, limit: Option<f64>) -> Result<Vec<f64>> {
    let Some(limit) = limit else {
        return Ok(if outward { grid.field_from(ends) } else { grid.field_to(ends) }?.into_costs());
    };
    let range = if outward { grid.range_from(ends, limit) } else { grid.range_to(ends, limit) }?;
    let mut costs = vec![f64::INFINITY; grid.rows() * grid.cols()];
    for ((row, col), cost) in range {
        costs[row * grid.cols() + col] = cost;
    }
    Ok(costs)
}
