//! `gridway batch`: many paths on all cores.
//!
//! The threads both answer and print pieces of the list, and the pieces are written in order, so
//! the output is the same on any number of threads.

use std::io::Write;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use gridway::{Cell, Grid, Options, Path};
use rayon::prelude::*;

use crate::map_args::{MapArgs, Units, load_queries};
use crate::output;
use crate::query_args::QueryArgs;
use crate::report::Report;
use crate::threads::ThreadArgs;

/// Find many paths on all cores, and print them in input order
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridway batch examples/maps/rooms.map examples/maps/rooms.scen"
)]
pub struct Args {
    #[command(flatten)]
    threads: ThreadArgs,
    /// Give places, lengths and costs in the coordinates of a ROS map or a raster
    #[arg(long)]
    world: bool,
    /// How to print the answers
    #[arg(long, value_enum, ignore_case = true, default_value = "csv")]
    format: Format,
    #[command(flatten)]
    query: QueryArgs,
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
    args.threads.start()?;
    let mut map = args.map.load()?;
    output::waiting("Setting up", || map.grid.set_up());
    let units = Units::new(&map, args.world)?;
    let queries = load_queries(&args.queries, &map, units)?;
    let obstacles = args.query.obstacles(&map.grid, units)?;
    let options = args.query.options(&obstacles, units);
    let plain = options == Options::default();
    let job = Job { grid: &map.grid, options, plain, format: args.format };

    let mut out = output::stdout();
    if args.format == Format::Csv {
        let [a, b] = if args.world { ["x", "y"] } else { ["row", "col"] };
        let snapped = if options.snap { ",snapped" } else { "" };
        writeln!(out, "from_{a},from_{b},to_{a},to_{b},status,cost{snapped}")?;
    }
    // A block bounds the text held in memory. Small pieces keep every thread busy to its end.
    let block = rayon::current_num_threads() << if args.format == Format::Csv { 15 } else { 11 };
    let progress = output::progress("Searching", queries.pairs.len());
    for block in queries.pairs.chunks(block) {
        let pieces = block.par_chunks(block.len().div_ceil(1024)).with_max_len(1).map(|piece| {
            let mut report = Report::new(units);
            piece.iter().try_for_each(|&pair| job.answer(pair, &mut report))?;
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

struct Job<'a> {
    grid: &'a Grid,
    options: Options<'a>,
    /// Whether the options ask for nothing, so that a cost needs no path.
    plain: bool,
    format: Format,
}

impl Job<'_> {
    /// Adds the line for one query.
    fn answer(&self, (start, goal): (Cell, Cell), report: &mut Report) -> Result<()> {
        if self.format == Format::Csv {
            report.place(start, ",").text(",").place(goal, ",").text(",");
            if self.plain && self.grid.is_open(start) && self.grid.is_open(goal) {
                let cost = self.grid.path_cost(start, goal)?;
                report
                    .text(if cost.is_some() { "found," } else { "unreachable," })
                    .cost(cost, "")
                    .text("\n");
                return Ok(());
            }
        }
        let answer = self.grid.find_path_with(start, &[goal], &self.options)?;
        let (status, path) = (answer.outcome.status(), answer.outcome.path());
        let cost = path.map(Path::cost);
        if self.format == Format::Jsonl {
            let waypoints = path.map_or(&[][..], Path::waypoints).iter().copied();
            report.text("{").json_place("from", start).text(", ").json_place("to", goal).text(", ");
            report.json_status(status, cost).text(", ").json_places("waypoints", waypoints);
            report.json_remarks(&answer).text("}\n");
            return Ok(());
        }
        report.text(status).text(",").cost(cost, "");
        if self.options.snap {
            report.text(match (answer.moved_start.is_some(), !answer.moved_goals.is_empty()) {
                (false, false) => ",",
                (true, false) => ",start",
                (false, true) => ",goal",
                (true, true) => ",both",
            });
        }
        report.text("\n");
        Ok(())
    }
}
