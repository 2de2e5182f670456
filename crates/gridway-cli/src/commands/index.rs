//! `gridway index`: prepares a map, and saves it.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use gridway::{Grid, Prepare};
use gridway_io::{check_destination, write};

use crate::map_args::MapArgs;
use crate::output;
use crate::threads::ThreadArgs;

/// Prepare a map for very fast queries
///
/// The file keeps the map and its movement rules. Every command takes it as its MAP.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridway index examples/maps/rooms.map -o rooms.gwi")]
pub struct Args {
    /// The file to write
    #[arg(short, long, value_name = "FILE.gwi")]
    output: PathBuf,
    /// The most that the index may hold, in MiB. Past it, a lighter structure is built
    #[arg(long, value_name = "MIB", default_value_t = Prepare::default().memory_budget >> 20)]
    memory_budget: usize,
    /// Keep lengths and costs in the unit of a ROS map or a raster, for queries with --world
    #[arg(long)]
    world: bool,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    map: MapArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    args.threads.start()?;
    let mut map = args.map.load(args.world)?;
    check_destination(&args.output, &map.inputs)?;
    let begun = Instant::now();
    prepare(&mut map.grid, &Prepare { memory_budget: args.memory_budget.saturating_mul(1 << 20) })?;
    let seconds = begun.elapsed().as_secs_f64();
    output::write(Some(&args.output), &map.inputs, |out| write::index(out, &map))?;
    let (engine, size) = (map.grid.engine(), map.grid.memory_bytes() as f64 / f64::from(1 << 20));
    output::note(format_args!(
        "prepared in {seconds:.2} s; engine: {engine}; memory: {size:.1} MiB"
    ));
    Ok(ExitCode::SUCCESS)
}

/// Prepares a grid, with progress on a terminal.
pub fn prepare(grid: &mut Grid, settings: &Prepare) -> Result<()> {
    Ok(output::with_progress("Preparing", |report| {
        grid.prepare_with(settings, |done| {
            report(done);
            ControlFlow::Continue(())
        })
    })?)
}
