//! Where a path starts and ends: from the arguments, or else from the map itself.

use std::str::FromStr;

use anyhow::{Result, anyhow, bail, ensure};
use gridway::{Cell, Grid, Setup};
use gridway_io::{Format, Map, Openings};

use crate::map_args::{Units, note_closed_margin};

/// Two numbers: ROW,COL or, in world coordinates, X,Y.
#[derive(Clone, Copy)]
pub struct Place(f64, f64);

impl FromStr for Place {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse().ok().filter(|n: &f64| n.is_finite());
        let pair = text.trim().trim_matches(['(', ')', '[', ']']).split_once(',');
        let place = pair.and_then(|(a, b)| Some(Self(number(a)?, number(b)?)));
        place.ok_or("expected two numbers with a comma between them, such as 3,12")
    }
}

impl Place {
    pub fn cell(self, grid: &Grid, units: Units) -> Result<Cell> {
        let Self(a, b) = self;
        if let Some(frame) = units.frame {
            return Ok(frame.to_cell((a, b))?);
        }
        let (rows, cols) = (grid.rows(), grid.cols());
        ensure!(
            a.fract() == 0.0 && b.fract() == 0.0,
            "{a},{b} is not a cell: ROW,COL are whole numbers; for map coordinates pass --world"
        );
        ensure!(
            (0.0..rows as f64).contains(&a) && (0.0..cols as f64).contains(&b),
            "cell {a},{b} is outside the grid of {rows} rows × {cols} columns; a cell is ROW,COL, from 0"
        );
        Ok((a as usize, b as usize))
    }
}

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

impl EndArgs {
    /// The ends, with `--from` and `--to` read as cells.
    pub fn resolve(&self, map: &Map) -> Result<Ends> {
        self.resolve_in(map, Units::CELLS)
    }

    pub fn resolve_in(&self, map: &Map, units: Units) -> Result<Ends> {
        let cell = |place: &Place| place.cell(&map.grid, units);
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
