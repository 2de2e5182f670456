//! `gridway explain`: the textbook search, step by step.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use gridway::{AStar, Heuristic, OpenList, Options, Outcome};
use gridway_io::Explanation;

use crate::ends::EndArgs;
use crate::map_args::MapArgs;
use crate::output;
use crate::places::Places;
use crate::report::reason;

/// Show the textbook A* step by step: as text, as JSON lines, or as a page that plays it
#[derive(clap::Args)]
#[command(
    mut_arg("to", |arg| arg.help("The goal [default: G, or the other opening]")),
    after_help = "Example:\n  gridway explain examples/maps/trap.txt --heuristic euclidean -o trap.html"
)]
pub struct Args {
    #[command(flatten)]
    ends: EndArgs,
    /// The estimate H: manhattan, euclidean, octile, chebyshev or zero [default: manhattan for 4
    /// moves, octile for 8]
    #[arg(long, value_name = "NAME")]
    heuristic: Option<Heuristic>,
    /// Find the least F with a min-heap, or by a look at every open cell
    #[arg(long, value_name = "heap|scan", default_value_t)]
    open_list: OpenList,
    /// The format [default: by the output's ending, or else text]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Write to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    map: MapArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A few lines for each step
    Text,
    /// A JSON object for each step, and one for the result
    #[value(alias = "json")]
    Jsonl,
    /// One page that needs no network, of up to 200,000 steps
    #[value(alias = "htm")]
    Html,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let map = args.map.load_quietly(false)?;
    let ends = args.ends.resolve(&map, Places::new(&map, false), &Options::default())?;
    ensure!(ends.goals.len() == 1, "explain searches for one goal; give --to once");
    let search = AStar { heuristic: args.heuristic, open_list: args.open_list };
    let grid = ends.fenced.as_ref().unwrap_or(&map.grid);
    let explanation = Explanation::new(grid, search, ends.start, ends.goals[0])?;

    let ending = args.output.as_deref().and_then(Path::extension).and_then(|end| end.to_str());
    let format = args.format.or_else(|| Format::from_str(ending?, true).ok());
    // Pages get passed round, so the title leaves out the folders.
    let name = args.map.file.file_name().filter(|&name| name != "-");
    let title = name.map_or("standard input".into(), |name| name.to_string_lossy());
    let mut outcome = Outcome::Unreachable;
    output::write(args.output.as_deref(), &map.inputs, |out| {
        outcome = match format.unwrap_or(Format::Text) {
            Format::Text => explanation.write_text(out)?,
            Format::Jsonl => explanation.write_json_lines(out)?,
            Format::Html => explanation.write_html(&title, out)?,
        };
        Ok(())
    })?;
    match outcome.path() {
        None => output::note(format_args!("no path: {}", reason(&outcome))),
        Some(path) if !path.is_shortest() => output::note(
            "note: this heuristic can overestimate, so the path is possibly not shortest",
        ),
        Some(_) => {}
    }
    Ok(output::status(outcome.path().is_some()))
}
