//! `gridway maze`: the classic exercise, case after case.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use gridway::{Moves, Rules, Setup};
use gridway_io::{Error, Mazes};

use crate::output;
use crate::places::Places;
use crate::report::{Report, reason};

/// Solve mazes given as `N M` and N × M values, from the top left to the bottom right
///
/// A 1 is a wall and a 0 is open. Cases follow one another until the input ends. Each shortest path
/// of 4 moves is printed as (row,col) lines.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  printf '2 3\\n0 0 1\\n1 0 0\\n' | gridway maze")]
pub struct Args {
    /// The mazes
    #[arg(default_value = "-")]
    file: PathBuf,
}

/// Flushes the answers before each wait for input, so that a typed case is answered at once.
struct Tied<'a, R, W> {
    input: R,
    output: &'a RefCell<W>,
}

impl<R: Read, W: Write> Read for Tied<'_, R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A fault here comes up again at the next write or the last flush.
        let _ = self.output.borrow_mut().flush();
        self.input.read(buffer)
    }
}

pub fn run(Args { file }: Args) -> Result<ExitCode> {
    let (name, input): (_, Box<dyn Read>) = if file.as_os_str() == "-" {
        ("standard input".to_owned(), Box::new(io::stdin().lock()))
    } else {
        let opened =
            File::open(&file).map_err(|source| Error::Read { path: file.clone(), source })?;
        (file.display().to_string(), Box::new(opened))
    };
    let out = RefCell::new(output::stdout());
    let rules = Rules { moves: Moves::Four, ..Rules::default() };
    let mut all_solved = true;
    for (maze, case) in Mazes::new(&name, Tied { input, output: &out }).zip(1..) {
        let grid = maze?.with_rules(rules)?.with_setup(Setup::OneCall);
        let outcome = grid.find_path((0, 0), (grid.rows() - 1, grid.cols() - 1))?;
        if let Some(path) = outcome.path() {
            let mut report = Report::new(Places::cells_of(grid.shape()));
            out.borrow_mut().write_all(&report.places(path.cells(), "(", ")\n").bytes)?;
        } else {
            all_solved = false;
            out.borrow_mut().flush()?;
            output::note(format_args!("case {case}: no path: {}", reason(&outcome)));
        }
    }
    out.borrow_mut().flush()?;
    Ok(output::status(all_solved))
}
