//! `gridway path`: one path.

use std::process::ExitCode;

use anyhow::Result;
use gridway::{Answer, Cell, Outcome, Path, Setup};

use crate::ends::EndArgs;
use crate::map_args::{MapArgs, Units};
use crate::output;
use crate::picture_args::{PictureArgs, Printed, Scene};
use crate::query_args::QueryArgs;
use crate::report::{Report, reason};

/// Find one shortest path
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridway path examples/maps/maze.txt --moves 4 --format json")]
pub struct Args {
    #[command(flatten)]
    ends: EndArgs,
    /// Give places, lengths and costs in the coordinates of a ROS map or a raster, as X,Y
    #[arg(long)]
    world: bool,
    /// How to print the path
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: Format,
    #[command(flatten)]
    query: QueryArgs,
    #[command(flatten)]
    map: MapArgs,
    #[command(flatten)]
    pictures: PictureArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The status, cost, number of steps and waypoints
    Text,
    /// The status, cost, cells and waypoints
    Json,
    /// The cells, one a line; with --smooth, the waypoints
    Csv,
    /// A line in the coordinates of a ROS map or a raster
    Geojson,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut map = args.map.load_quietly()?;
    map.grid = map.grid.with_setup(Setup::OneCall);
    args.pictures.check(&map)?;
    let units = Units::new(&map, args.world)?;
    let ends = args.ends.resolve_in(&map, units)?;
    let grid = ends.fenced.as_ref().unwrap_or(&map.grid);
    let obstacles = args.query.obstacles(grid, units)?;
    let options = args.query.options(&obstacles, units);
    let answer =
        output::waiting("Searching", || grid.find_path_with(ends.start, &ends.goals, &options))?;
    let outcome = &answer.outcome;

    let (status, path) = (outcome.status(), outcome.path());
    let cost = path.map(Path::cost);
    let waypoints = path.map_or(&[][..], Path::waypoints);
    let cells = path.into_iter().flat_map(Path::cells);
    let mut report = Report::new(units);
    match args.format {
        Format::Text => text(&mut report, outcome),
        Format::Json => {
            report.text("{").json_status(status, cost).text(", ").json_places("cells", cells);
            report.text(", ").json_places("waypoints", waypoints.iter().copied());
            report.json_remarks(&answer).text("}\n");
        }
        Format::Csv => {
            report.text(if args.world { "x,y\n" } else { "row,col\n" });
            if path.is_some_and(Path::is_smoothed) {
                report.places(waypoints.iter().copied(), "", "\n");
            } else {
                report.places(cells, "", "\n");
            }
        }
        Format::Geojson => {
            let cost = cost.map(|cost| cost * units.cell_size);
            let writer = gridway_io::write::GeoJson::new(&map.grid)?;
            let properties = [("status".into(), status.into()), ("cost".into(), cost.into())];
            let feature = writer.feature(path, properties.into_iter().collect());
            writer.write(&mut report.bytes, [feature])?;
        }
    }
    let printed = if matches!(args.format, Format::Text) { Printed::Text } else { Printed::Data };
    let scene = Scene { map: &map, ends: &ends, obstacles: &obstacles, answer: &answer };
    args.pictures.show(&scene, printed(&report.bytes))?;
    remark(&answer, ends.start, units);
    Ok(output::status(path.is_some()))
}

/// Says how the answer differs from what was asked.
fn remark(answer: &Answer, start: Cell, units: Units) {
    let start = answer.moved_start.map(|used| ("start", (start, used)));
    let goals = answer.moved_goals.iter().map(|&moved| ("goal", moved));
    for (end, (asked, used)) in start.into_iter().chain(goals) {
        let mut note = Report::new(units);
        note.text("snapped the ")
            .text(end)
            .text(" from ")
            .place(asked, ",")
            .text(" to ")
            .place(used, ",");
        output::note(String::from_utf8_lossy(&note.bytes));
    }
    match &answer.outcome {
        Outcome::Found(_) => {}
        partial @ Outcome::Partial(_) => output::note(format_args!("partial: {}", reason(partial))),
        other => output::note(format_args!("no path: {}", reason(other))),
    }
}

fn text(report: &mut Report, outcome: &Outcome) {
    report.text("status: ").text(outcome.status()).text("\n");
    if let Some(path) = outcome.path() {
        report.text("cost: ").cost(Some(path.cost()), "");
        report.text(&format!("\nsteps: {}\nwaypoints:", path.cells().len() - 1));
        report.places(path.waypoints().iter().copied(), " (", ")").text("\n");
    }
}
