//! A picture as text for a terminal.
//!
//! A cell is two characters wide, which is about square. A map too large for that is shrunk to fit
//! the window; in colour it is then drawn in half blocks, which hold four times as many cells.

use std::fmt::Write;

use anstyle::{Color, Reset, RgbColor, Style};
use gridway::Cell;

use super::ground::Axis;
use super::palette::{Colour, GROUND, PATH, WALL};
use super::{Picture, Scale};

/// The room that a drawing may take, in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// The length of the longest line.
    pub columns: usize,
    /// The number of lines.
    pub lines: usize,
}

/// What a terminal drawing is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// ASCII alone.
    Plain,
    /// The 256 colours of ANSI terminals.
    Colour,
}

/// From light ground to walls.
const SHADES: [&str; 6] = [". ", ": ", "- ", "= ", "% ", "##"];
/// Ends are blue where they are too small for a letter.
const END: Colour = [0, 95, 255];

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    None,
    Path,
    Start,
    Goal,
}

type Dot = (Colour, Mark);

impl Picture<'_> {
    /// Lines of text that fit in the window.
    ///
    /// ```
    /// use gridway::Grid;
    /// use gridway_io::{Ink, Picture, Window};
    ///
    /// let grid = Grid::from_fn(2, 3, |cell| cell != (0, 1))?;
    /// let path = grid.find_path((0, 0), (0, 2))?.into_path().unwrap();
    /// let window = Window { columns: 80, lines: 24 };
    /// assert_eq!(Picture::new(&grid).with_path(&path).text(window, Ink::Plain), "S ##G\n* * *\n");
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn text(&self, window: Window, ink: Ink) -> String {
        let scale = self.scale();
        let legend = scale.as_ref().and_then(|scale| legend(scale, window, ink));
        let lines = window.lines - usize::from(legend.is_some());
        let fits = 2 * self.grid.cols() <= window.columns && self.grid.rows() <= lines;
        let mut text = String::new();
        if ink == Ink::Colour && !fits {
            for pair in self.dots(2 * lines, window.columns, scale.as_ref()).chunks(2) {
                let halves = pair[0].iter().enumerate().map(|(x, &upper)| {
                    let lower = pair.get(1).map(|line| ansi(solid(line[x])));
                    (ansi(solid(upper)).on_default().bg_color(lower), "▀")
                });
                text += &(styled(halves) + "\n");
            }
        } else {
            for line in self.dots(lines, window.columns / 2, scale.as_ref()) {
                text += match ink {
                    Ink::Plain => line.into_iter().map(letters).collect(),
                    Ink::Colour => styled(line.into_iter().map(coloured_letters)),
                }
                .trim_end();
                text.push('\n');
            }
        }
        text + &legend.unwrap_or_default()
    }

    /// The map in no more than this many square dots, line by line.
    fn dots(&self, height: usize, width: usize, scale: Option<&Scale>) -> Vec<Vec<Dot>> {
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        let share = (height.max(1) as f64 / rows as f64).min(width.max(1) as f64 / cols as f64);
        let [down, across] = [rows, cols].map(|cells| Axis {
            cells,
            pixels: ((cells as f64 * share).round() as usize).clamp(1, cells),
        });
        let ground = self.ground(down, across, scale);
        let mut dots: Vec<Vec<Dot>> =
            ground.rows().map(|line| line.map(|pixel| (pixel.0, Mark::None)).collect()).collect();
        let place = |(row, col): Cell| [down.centre(row), across.centre(col)].map(f64::floor);
        let mut mark = |[y, x]: [f64; 2], mark: Mark| {
            if let Some(dot) = dots.get_mut(y as usize).and_then(|line| line.get_mut(x as usize)) {
                dot.1 = mark;
            }
        };
        for leg in self.waypoints.windows(2) {
            let (from, to) = (place(leg[0]), place(leg[1]));
            let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).max(1.0);
            for share in (0..=steps as usize).map(|step| step as f64 / steps) {
                let along = |axis: usize| (from[axis] + share * (to[axis] - from[axis])).round();
                mark([along(0), along(1)], Mark::Path);
            }
        }
        self.goals.iter().for_each(|&goal| mark(place(goal), Mark::Goal));
        self.starts.iter().for_each(|&start| mark(place(start), Mark::Start));
        dots
    }
}

fn letters((colour, mark): Dot) -> &'static str {
    match mark {
        Mark::Path => "* ",
        Mark::Start => "S ",
        Mark::Goal => "G ",
        Mark::None => {
            let sum = |colour: Colour| colour.map(f64::from).iter().sum::<f64>();
            let darkness = (sum(GROUND) - sum(colour)) / (sum(GROUND) - sum(WALL));
            SHADES[((darkness * 5.0).round() as usize).min(5)]
        }
    }
}

fn coloured_letters(dot: Dot) -> (Style, &'static str) {
    let text = if matches!(dot.1, Mark::Start | Mark::Goal) { letters(dot) } else { "  " };
    (ansi(GROUND).on(ansi(solid(dot))).bold(), text)
}

fn solid((colour, mark): Dot) -> Colour {
    match mark {
        Mark::None => colour,
        Mark::Path => PATH,
        Mark::Start | Mark::Goal => END,
    }
}

fn ansi([red, green, blue]: Colour) -> Color {
    anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).into()
}

/// The pieces joined, with an escape only where the style changes.
fn styled<'a>(pieces: impl Iterator<Item = (Style, &'a str)>) -> String {
    let (mut text, mut current) = (String::new(), Style::new());
    for (style, piece) in pieces {
        if style != current {
            write!(text, "{current:#}{style}").expect("a string takes any text");
            current = style;
        }
        text += piece;
    }
    format!("{text}{Reset}")
}

/// One line, if there is room for it.
fn legend(scale: &Scale, window: Window, ink: Ink) -> Option<String> {
    let (title, least, most) = (scale.title, scale.label_at(0.0), scale.label_at(1.0));
    let dots = (0..5).map(|place| (scale.colour_at(f64::from(place) / 4.0), Mark::None));
    let bar = match ink {
        Ink::Plain => dots.map(letters).collect(),
        Ink::Colour => styled(dots.map(coloured_letters)) + " ",
    };
    (window.lines > 1 && title.len() + least.len() + most.len() + 14 <= window.columns)
        .then(|| format!("{title}: {least} {bar}{most}\n"))
}
