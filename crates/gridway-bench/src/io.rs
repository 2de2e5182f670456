//! Reading maps, and the program as a whole process.
//!
//! Build the program first: `cargo build --release -p gridway-cli`. An optional argument names
//! another program that solves `N M` mazes from standard input, to time beside `gridway maze`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use gridway::Grid;
use gridway_io::generate::{Kind, Recipe, queries};
use gridway_io::write::{self, MapStyle};
use gridway_io::{LoadOptions, load, write_atomically};

use crate::measure::{best, header, ratio, row, show};

pub fn run(arguments: &[String]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    loading(folder.path())?;
    let program = std::env::current_exe()?.with_file_name("gridway");
    ensure!(program.exists(), "build the program first: cargo build --release -p gridway-cli");
    let bench = Bench { folder: folder.path(), program };
    header(&["Whole process", "Time", "Beside", "Ratio"]);
    bench.maze(arguments.first())?;
    bench.picture()?;
    bench.batch()
}

fn save(file: &Path, grid: &Grid, style: MapStyle) -> Result<()> {
    Ok(write_atomically(file, &[], |out| write::map(out, grid, style))?)
}

fn loading(folder: &Path) -> Result<()> {
    header(&["Loading 2000 × 2000", "MB", "Time", "MB/s"]);
    let files = [
        ("Text maze", Kind::Random, MapStyle::TextMaze),
        ("Moving AI map", Kind::Random, MapStyle::MovingAi),
        ("N M maze", Kind::Random, MapStyle::SizedMaze),
        ("CSV of 0 and 1", Kind::Random, MapStyle::Csv),
        ("CSV of costs 1-255", Kind::Noise, MapStyle::Csv),
        ("CSV of fractional costs", Kind::Terrain, MapStyle::Csv),
        ("CSV of patches and walls", Kind::Patches, MapStyle::Csv),
        (".npy of costs", Kind::Noise, MapStyle::Npy),
    ];
    let file = folder.join("map");
    for (name, kind, style) in files {
        save(&file, &Recipe::new(kind, 2000, 2000).build()?, style)?;
        let options = LoadOptions { costs: kind.is_weighted(), ..LoadOptions::default() };
        let seconds = best(|| load(&file, &options).expect("it was just written"));
        let megabytes = fs::metadata(&file)?.len() as f64 / 1e6;
        row(&[
            name.into(),
            format!("{megabytes:.1}"),
            show(seconds),
            format!("{:.0}", megabytes / seconds),
        ]);
    }
    Ok(())
}

struct Bench<'a> {
    folder: &'a Path,
    program: PathBuf,
}

impl Bench<'_> {
    /// The best time of a command that reads the file `in` and writes the file `out`.
    fn time(&self, program: &Path, arguments: &str) -> f64 {
        best(|| {
            let status = Command::new(program)
                .args(arguments.split_whitespace())
                .current_dir(self.folder)
                .stdin(File::open(self.folder.join("in")).map_or(Stdio::null(), Stdio::from))
                .stdout(File::create(self.folder.join("out")).expect("the folder is ours"))
                .status();
            assert!(status.is_ok_and(|status| status.success()), "{program:?} {arguments} failed");
        })
    }

    fn report(&self, job: &str, arguments: &str, beside: Option<(&str, f64)>) {
        let ours = self.time(&self.program, arguments);
        let [peer, ratio] = beside.map_or_else(Default::default, |(name, peer)| {
            [format!("{name}: {}", show(peer)), ratio(peer, ours)]
        });
        row(&[job.into(), show(ours), peer, ratio]);
    }

    fn maze(&self, peer: Option<&String>) -> Result<()> {
        let maze = Recipe::new(Kind::Random, 2000, 2000).seed(1).build()?;
        save(&self.folder.join("in"), &maze, MapStyle::SizedMaze)?;
        let peer = peer.map(fs::canonicalize).transpose()?;
        let beside = peer.map(|peer| ("the other program", self.time(&peer, "")));
        self.report("`maze`, 2000 × 2000 with 25% walls", "maze", beside);
        Ok(())
    }

    fn picture(&self) -> Result<()> {
        for width in [1, 8] {
            let inside = Recipe::new(Kind::Maze, 1997, 1997).scale(width).build()?;
            let maze = Grid::from_fn(2000, 2000, |cell| match cell {
                (0, 1) | (1998, 1997) | (1999, _) | (_, 1999) => true,
                (0, _) | (_, 0) => false,
                (row, col) => inside.is_open((row - 1, col - 1)),
            })?;
            save(&self.folder.join("maze.png"), &maze, MapStyle::Png)?;
            let job =
                format!("A 2000 × 2000 maze picture, corridors of {width}, read, solved and drawn");
            self.report(&job, "path maze.png --image solved.png", None);
        }
        Ok(())
    }

    fn batch(&self) -> Result<()> {
        let grid = Recipe::new(Kind::Caves, 512, 512).scale(64).build()?;
        save(&self.folder.join("caves.map"), &grid, MapStyle::MovingAi)?;
        let pairs = queries(&grid, 2000, 1);
        // Each query joins one pair's start to another's goal, so that few are repeated.
        let list = |name: &str, count: usize| {
            write_atomically(self.folder.join(name), &[], |out| {
                (0..count).try_for_each(|index| {
                    let (start, _) = pairs[index % pairs.len()];
                    let (_, goal) = pairs[(index + index / pairs.len()) % pairs.len()];
                    writeln!(out, "{},{},{},{}", start.0, start.1, goal.0, goal.1)
                })
            })
        };
        list("some.csv", 50_000)?;
        let one = self.time(&self.program, "batch caves.map some.csv --threads 1");
        let alone = fs::read(self.folder.join("out"))?;
        let job = "`batch`, 50,000 queries on 512 × 512 caves, two threads";
        self.report(job, "batch caves.map some.csv --threads 2", Some(("one thread", one)));
        ensure!(fs::read(self.folder.join("out"))? == alone, "the threads changed the output");

        list("many.csv", 1_000_000)?;
        self.report("`index` of those caves", "index caves.map -o caves.gwi", None);
        for threads in [1, 2] {
            let job = format!("`batch`, a million costs from that .gwi file, --threads {threads}");
            self.report(&job, &format!("batch caves.gwi many.csv --threads {threads}"), None);
        }
        let file = self.folder.join("caves.gwi");
        let seconds = best(|| load(&file, &LoadOptions::default()).expect("it was just written"));
        let megabytes = fs::metadata(&file)?.len() as f64 / 1e6;
        println!("\nThat .gwi file of {megabytes:.1} MB loads at {:.0} MB/s.", megabytes / seconds);
        Ok(())
    }
}
