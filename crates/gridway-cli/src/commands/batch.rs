//! `gridway batch`: many paths on all cores.
//!
//! The threads both answer and print pieces of the list, and the pieces are written in order, so
//! the output is the same on any number of threads.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use gridway::{Cell, Grid, Path};
use rayon::prelude::*;

use crate::map_args::{MapArgs, Units};
use crate::output;
use crate::report::Report;

/// Find many paths on all cores, and print them in input order
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridway batch examples/maps/rooms.map examples/maps/rooms.scen"
)]
pub struct Args {
    /// The number of threads [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Give places, lengths and costs in the coordinates of a ROS map or a raster
    #[arg(long)]
    world: bool,
    /// How to print the answers
    #[arg(long, value_enum, ignore_case = true, default_value = "csv")]
    format: Format,
    #[command(flatten)]
    map: MapArgs,
    /// A .scen file, or a table of from_row,from_col,to_row,to_col
    queries: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Each query with its status and cost
    Csv,
    /// The same and the waypoints, as one JSON object a line
    Jsonl,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let threads = args.threads.map_or(0, NonZeroUsize::get);
    rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;
    let (mut map, queries) = args.map.load_with_queries(&args.queries, args.world)?;
    map.grid.set_up();
    let units = Units::new(&map, args.world)?;

    let mut out = output::stdout();
    match (args.format, args.world) {
        (Format::Csv, false) => writeln!(out, "from_row,from_col,to_row,to_col,status,cost")?,
        (Format::Csv, true) => writeln!(out, "from_x,from_y,to_x,to_y,status,cost")?,
        (Format::Jsonl, _) => {}
    }
    // A block bounds the text held in memory. Small pieces keep every thread busy to its end.
    let block = rayon::current_num_threads() << if args.format == Format::Csv { 15 } else { 11 };
    let progress = output::progress("Searching", queries.pairs.len());
    for block in queries.pairs.chunks(block) {
        let pieces = block.par_chunks(block.len().div_ceil(1024)).with_max_len(1).map(|piece| {
            let mut report = Report::new(units);
            piece.iter().try_for_each(|&pair| answer(&map.grid, pair, args.format, &mut report))?;
            progress.inc(piece.len() as u64);
            Ok(report.bytes)
        });
        let pieces = pieces.collect::<Result<Vec<_>>>()?;
        progress.suspend(|| {
            pieces.iter().try_for_each(|piece| out.write_all(piece)).and_then(|()| out.flush())
        })?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn answer(
    grid: &Grid,
    (start, goal): (Cell, Cell),
    format: Format,
    report: &mut Report,
) -> Result<()> {
    if format == Format::Csv {
        let cost = grid.path_cost(start, goal)?;
        let status = if cost.is_some() { "found" } else { grid.find_path(start, goal)?.status() };
        report.place(start, ",").text(",").place(goal, ",").text(",");
        report.text(status).text(",").cost(cost, "").text("\n");
    } else {
        let outcome = grid.find_path(start, goal)?;
        let waypoints = outcome.path().map_or(&[][..], Path::waypoints).iter().copied();
        report.text("{").json_place("from", start).text(", ").json_place("to", goal).text(", ");
        report.json_status(outcome.status(), outcome.path().map(Path::cost)).text(", ");
        report.json_places("waypoints", waypoints).text("}\n");
    }
    Ok(())
}
