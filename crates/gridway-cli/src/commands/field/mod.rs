//! `gridway field`: the cost between every cell and the nearest of some.

mod destination;

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use gridway::{Cell, Grid, Options, Setup};
use gridway_io::write::Values;
use gridway_io::{Map, load_sources};

use crate::ends::end_cell;
use crate::map_args::{MapArgs, check_one_pipe};
use crate::places::{Place, Places};
use crate::report::spelled;
use crate::settings::{FieldQuery, Flags};
use crate::{output, threads};
use destination::Destination;

/// So many blocked ends are named. A raster of sources may have millions.
const BLOCKED_SHOWN: usize = 10;

/// Find the cost from the nearest source to every cell, or a corridor
///
/// Walls and cells that cannot be reached get inf, or no data in a raster. With both sources and
/// targets, each cell gets the cost of the best path through it.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridway field examples/maps/terrain.csv --costs --from 0,0 -o field.png"
)]
pub struct Args {
    /// A source. Repeat it for more [default: a text maze's S]
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    from: Vec<Place>,
    /// More sources: a table of row,col (x,y with --world), GeoJSON points, or a raster's marked cells
    #[arg(long, value_name = "FILE")]
    sources: Option<PathBuf>,
    /// A target. Without sources, each cell gets its cost to the nearest target
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    to: Vec<Place>,
    /// Give places, lengths and costs in the coordinates of a ROS map or a raster, as X,Y
    #[arg(long)]
    world: bool,
    /// Write a GeoTIFF, an ESRI ASCII grid, an array, a table or a heat map [default: print CSV]
    #[arg(short, long, value_name = "FILE.tif|asc|npy|csv|png|svg")]
    output: Option<PathBuf>,
    /// Also write each cell's nearest source or target, as its index in the list from 0, or -1
    #[arg(long, value_name = "FILE.tif|asc|npy|csv")]
    nearest_source: Option<PathBuf>,
    #[command(flatten)]
    query: Flags<FieldQuery>,
    #[command(flatten)]
    map: MapArgs,
}

struct Ends {
    sources: Vec<Cell>,
    /// A starting cost for each source.
    initial: Option<Vec<f64>>,
    targets: Vec<Cell>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let endings = args.output.iter().chain(&args.nearest_source).filter_map(|it| it.extension());
    // Only a GeoTIFF is written on all cores.
    if endings.map(OsStr::to_ascii_lowercase).any(|it| it == "tif" || it == "tiff") {
        threads::start_all()?;
    }
    let mut map = args.map.load(args.world)?;
    map.grid = map.grid.with_setup(Setup::OneCall);
    if let Some(file) = &args.sources {
        check_one_pipe(file, &map, "sources")?;
        map.inputs.push(file.clone());
    }
    let costs_file = Destination::new(args.output.as_deref(), &map)?;
    let nearest_file = args.nearest_source.as_deref().map(|file| costs_file.beside(file, &map));
    let nearest_file = nearest_file.transpose()?;
    let places = Places::new(&map, args.world);
    let query = args.query.query(places)?;
    let options = query.options();
    let ends = args.ends(&map, places, &options)?;
    let is_usable = |cells: &[Cell]| options.snap || is_any_open(cells, &map.grid, places);
    if !(is_usable(&ends.sources) & is_usable(&ends.targets)) {
        return Ok(output::status(false));
    }

    let search = || ends.search(&map.grid, &options, nearest_file.is_some());
    let (costs, nearest) =
        output::with_progress("Searching", |show| gridway::with_progress(show, search))?;
    // The file comes first, so that a closed pipe cannot lose it.
    if let Some((file, nearest)) = nearest_file.zip(nearest) {
        destination::save(&file, Values::Labels(&nearest))?;
    }
    costs_file.write(&map, &costs, [&ends.sources, &ends.targets])?;
    let is_corridor = !ends.sources.is_empty() && !ends.targets.is_empty();
    let has_no_path = is_corridor && !costs.iter().any(|cost| cost.is_finite());
    if has_no_path {
        output::note("no path: no target can be reached from a source");
    }
    Ok(output::status(!has_no_path))
}

impl Args {
    fn ends(&self, map: &Map, places: Places, options: &Options) -> Result<Ends> {
        let cells = |given: &[Place]| -> Result<Vec<_>> {
            given.iter().map(|place| end_cell(place, places, options)).collect()
        };
        let (mut sources, mut initial, targets) = (cells(&self.from)?, None, cells(&self.to)?);
        if let Some(file) = &self.sources {
            let listed = load_sources(file, map, self.world)?;
            initial = listed.initial.map(|costs| [vec![0.0; sources.len()], costs].concat());
            sources.extend(listed.cells);
        }
        if sources.is_empty() && targets.is_empty() {
            sources.extend(map.start);
            ensure!(!sources.is_empty(), "the map marks no start; give a source with --from");
        }
        if !sources.is_empty() && !targets.is_empty() {
            let corridor = "cannot be combined with a corridor, which has both sources and --to";
            ensure!(self.nearest_source.is_none(), "--nearest-source {corridor}");
            ensure!(initial.is_none(), "starting costs {corridor}");
        }
        Ok(Ends { sources, initial, targets })
    }
}

impl Ends {
    /// The cost of every cell, and its nearest source if that is wanted.
    fn search(
        &self,
        grid: &Grid,
        options: &Options,
        wants_nearest: bool,
    ) -> Result<(Vec<f64>, Option<Vec<i32>>)> {
        let field = match (&self.sources[..], &self.targets[..]) {
            (sources, []) => grid.field_from_with(sources, self.initial.as_deref(), options)?,
            ([], targets) => grid.field_to_with(targets, None, options)?,
            (sources, targets) => return Ok((grid.corridor(sources, targets, options)?, None)),
        };
        let nearest = wants_nearest.then(|| field.nearest()).transpose()?;
        Ok((field.into_costs(), nearest))
    }
}

/// Names the ends that are blocked. It is true if there are no ends at all.
fn is_any_open(cells: &[Cell], grid: &Grid, places: Places) -> bool {
    let blocked = || cells.iter().filter(|&&cell| !grid.is_open(cell));
    let kind = if places.frame.is_some() { "the cell at" } else { "cell" };
    for &cell in blocked().take(BLOCKED_SHOWN) {
        let cell = spelled(cell, places);
        output::note(format_args!("{kind} {cell} is blocked, so no path starts or ends there"));
    }
    let count = blocked().count();
    if count > BLOCKED_SHOWN {
        output::note(format_args!("{} more are blocked too", count - BLOCKED_SHOWN));
    }
    count < cells.len().max(1)
}
