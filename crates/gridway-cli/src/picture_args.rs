//! The arguments that ask for a picture, in the terminal or in a file.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gridway::{AStar, EventKind, Outcome};
use gridway_io::{Ink, Map, Picture, Window, check_destination, write_atomically};
use terminal_size::{Height, Width, terminal_size};

use crate::ends::Ends;

/// For output that goes to a file or a pipe, unless `COLUMNS` and `LINES` say otherwise.
const NO_WINDOW: (usize, usize) = (80, 80);

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("picture").multiple(true))]
pub struct PictureArgs {
    /// Draw the map and the path in the terminal; on standard error unless the format is text
    #[arg(long, group = "picture", help_heading = "Pictures")]
    draw: bool,
    /// Write a picture of the map and the path
    #[arg(long, value_name = "FILE.png|svg", group = "picture", help_heading = "Pictures")]
    image: Option<PathBuf>,
    /// Tint the cells that the textbook A* closes between the same ends
    #[arg(long, requires = "picture", help_heading = "Pictures")]
    searched: bool,
}

impl PictureArgs {
    /// Refuses a file that cannot be written, before the search and not after it.
    pub fn check(&self, map: &Map) -> Result<()> {
        if let Some(file) = &self.image {
            encoder(file)?;
            check_destination(file, &map.inputs)?;
        }
        Ok(())
    }

    /// Prints `report`, with the pictures that were asked for. The file comes first, so that a
    /// closed pipe cannot lose it.
    pub fn show(&self, map: &Map, ends: &Ends, outcome: &Outcome, report: Printed) -> Result<()> {
        let picture = self.picture(map, ends, outcome)?;
        if let Some(file) = &self.image {
            write_image(file, map, &picture)?;
        }
        let mut out = io::stdout().lock();
        let (Printed::Text(bytes) | Printed::Data(bytes)) = report;
        out.write_all(bytes)?;
        out.flush()?;
        match report {
            _ if !self.draw => Ok(()),
            Printed::Text(_) => draw(&picture, out),
            Printed::Data(_) => draw(&picture, io::stderr()),
        }
    }

    fn picture<'a>(
        &self,
        map: &'a Map,
        ends: &'a Ends,
        outcome: &'a Outcome,
    ) -> Result<Picture<'a>> {
        let mut picture = Picture::new(&map.grid);
        let (mut start, mut goal) = (&ends.start, &ends.goals[0]);
        if let Some(path) = outcome.path() {
            picture = picture.with_path(path);
            (start, goal) = (&path.waypoints()[0], path.waypoints().last().unwrap_or(goal));
        }
        if self.searched {
            let grid = ends.fenced.as_ref().unwrap_or(&map.grid);
            AStar::default().observe(grid, *start, *goal, |event| {
                if event.kind == EventKind::Closed {
                    picture.mark_searched(event.cell);
                }
                ControlFlow::Continue(())
            })?;
        }
        Ok(picture.with_ends(std::slice::from_ref(start), &ends.goals))
    }
}

/// What a command prints. A drawing may follow text, but would spoil data for a program.
#[derive(Clone, Copy)]
pub enum Printed<'a> {
    Text(&'a [u8]),
    Data(&'a [u8]),
}

/// Writes PNG or SVG, by the file's ending.
pub fn write_image(file: &Path, map: &Map, picture: &Picture) -> Result<()> {
    let bytes = encoder(file)?(picture);
    Ok(write_atomically(file, &map.inputs, |out| out.write_all(&bytes))?)
}

fn encoder(file: &Path) -> Result<fn(&Picture) -> Vec<u8>> {
    match file.extension().map(|ending| ending.to_ascii_lowercase()) {
        Some(ending) if ending == "png" => Ok(|picture| picture.png()),
        Some(ending) if ending == "svg" => Ok(|picture| picture.svg().into_bytes()),
        _ => bail!("cannot tell the format of {}; end its name with .png or .svg", file.display()),
    }
}

fn draw(picture: &Picture, mut out: impl Write + IsTerminal) -> Result<()> {
    let measured = terminal_size().filter(|_| out.is_terminal());
    let (columns, lines) = measured
        .map_or(NO_WINDOW, |(Width(columns), Height(lines))| (columns.into(), lines.into()));
    let setting = |name| env::var(name).ok()?.parse().ok().filter(|&size: &usize| size > 0);
    let window = Window {
        columns: setting("COLUMNS").unwrap_or(columns),
        // The last line is for the prompt.
        lines: setting("LINES").unwrap_or(lines).max(2) - 1,
    };
    let coloured = out.is_terminal() && anstyle_query::term_supports_color();
    let coloured = !anstyle_query::no_color() && (coloured || anstyle_query::clicolor_force());
    out.write_all(
        picture.text(window, if coloured { Ink::Colour } else { Ink::Plain }).as_bytes(),
    )?;
    Ok(out.flush()?)
}
