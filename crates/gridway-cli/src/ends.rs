//! Where a path starts and ends: from the arguments, or else from the map itself.

use anyhow::{Result, anyhow, bail};
use gridway::{Cell, Grid, Options, Setup};
use gridway_io::{Format, Map, Openings};

use crate::map_args::note_closed_margin;
use crate::output;
use crate::places::{Place, Places};
use crate::report::spelled;

#[derive(clap::Args)]
pub struct EndArgs {
    /// The start [default: a text maze's S, or one of the two openings in a maze's outer wall]
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    from: Option<Place>,
    /// The goal. Repeat it for the nearest of several [default: G, or the other opening]
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    to: Vec<Place>,
}

pub struct Ends {
    pub start: Cell,
    /// At least one.
    pub goals: Vec<Cell>,
    /// The grid to search in place of the map's: a maze with its margin walled off, or opened.
    pub fenced: Option<Grid>,
}

/// The cell of an end. `--snap` brings one that is off the map to its edge, unless it has a limit.
pub fn end_cell(place: &Place, places: Places, options: &Options) -> Result<Cell> {
    let edge = places.edge_beside(place)?;
    let Some(edge) = edge.filter(|_| options.snap && options.snap_distance.is_none()) else {
        return places.cell(place);
    };
    let used = spelled(edge, places);
    output::note(format_args!("snapped {place}, which is off the map, to {used}"));
    Ok(edge)
}

impl EndArgs {
    pub fn resolve(&self, map: &Map, places: Places, options: &Options) -> Result<Ends> {
        let cell = |place: &Place| end_cell(place, places, options);
        let start = self.from.as_ref().map(cell).transpose()?.or(map.start);
        let mut goals = self.to.iter().map(cell).collect::<Result<Vec<_>>>()?;
        if goals.is_empty() {
            goals.extend(map.goal);
        }
        let is_maze = matches!(
            map.format,
            Format::Picture | Format::TextMaze | Format::Table | Format::Index
        );
        match (start, goals.is_empty()) {
            (Some(start), false) => {
                let ends = || goals.iter().chain([&start]);
                let has_end_in_margin =
                    |drawn: &&Grid| ends().any(|&end| drawn.is_open(end) && !map.grid.is_open(end));
                let fenced = map.unfenced.as_ref().filter(has_end_in_margin).cloned();
                let fenced = fenced.map(|grid| grid.with_setup(Setup::OneCall));
                if map.unfenced.is_some() && fenced.is_none() {
                    note_closed_margin();
                }
                Ok(Ends { start, goals, fenced })
            }
            (Some(_), true) => bail!("the map marks no goal; give one with --to"),
            (None, false) => bail!("the map marks no start; give one with --from"),
            (None, true) if is_maze => {
                let Openings { start, goal, fenced } = Openings::find(&map.grid)
                    .map_err(|why| anyhow!("{why}; give the ends with --from and --to"))?;
                fenced.iter().for_each(|_| note_closed_margin());
                Ok(Ends { start, goals: vec![goal], fenced })
            }
            (None, true) => bail!("give the ends with --from and --to"),
        }
    }
}
