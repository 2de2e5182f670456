//! Heights, and the time that it takes to walk up or down between them.

use super::{Id, Layout};
use crate::support::memory::zeroed;
use crate::{Error, Result};

/// How the time of a step follows its slope, which is its climb over its level length.
///
/// Lengths and heights are in metres, and costs in seconds. A cell's cost is its *friction*.
#[derive(Clone, Debug, PartialEq)]
pub enum Slope {
    /// Tobler's hiking function: 6 × exp(−3.5 × |slope + 0.05|) km/h. The time is multiplied by
    /// the friction, which is 1 by default.
    Tobler,
    /// As GRASS `r.walk`: 0.72 s a metre, 6 s more for each metre climbed, and 1.9998 s less for
    /// each metre of descent, or more on a slope below −0.2125. The friction, which is 0 by
    /// default, adds seconds for each metre.
    Walk,
    /// Seconds for each metre at some rising slopes, as (slope, factor), with straight lines
    /// between them. A slope outside the table bars the step. The friction multiplies the time.
    Table(Vec<(f64, f64)>),
}

const TOBLER_PACE: f64 = 3.6 / 6.0;
const WALK_PACE: f64 = 0.72;
const WALK_CLIMB: f64 = 6.0;
const WALK_DESCENT: f64 = 1.9998;
const WALK_STEEP: f64 = -0.2125;

/// A model by its name, `tobler` or `walk`, in any letter case.
impl std::str::FromStr for Slope {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().as_str() {
            "tobler" => Ok(Self::Tobler),
            "walk" => Ok(Self::Walk),
            _ => Err(Error::UnknownName {
                what: "slope",
                given: text.to_owned(),
                choices: "tobler, walk".to_owned(),
            }),
        }
    }
}

impl Slope {
    /// The friction of a map that gives none.
    pub(crate) fn default_friction(&self) -> f64 {
        if *self == Self::Walk { 0.0 } else { 1.0 }
    }

    fn check(&self) -> Result<()> {
        let Self::Table(table) = self else { return Ok(()) };
        if table.len() < 2 || !table.is_sorted_by(|one, next| one.0 < next.0) {
            return Err(Error::Invalid(
                "a slope table needs two or more rows, with rising slopes".into(),
            ));
        }
        table.iter().try_for_each(|&(slope, factor)| {
            Error::require(slope.is_finite(), "slope", slope, "finite")?;
            Error::require((0.0..=1e9).contains(&factor), "slope's factor", factor, "from 0 to 1e9")
        })
    }

    /// The seconds for each level metre, which are infinite if the step is barred.
    #[inline(always)]
    pub(crate) fn rate(&self, slope: f64, friction: f64) -> f64 {
        match self {
            Self::Tobler => {
                // A cliff takes a vast time but is not barred, and totals must stay finite.
                let pace = TOBLER_PACE * libm::exp((3.5 * (slope + 0.05).abs()).min(200.0));
                (friction * pace).min(crate::MAX_COST)
            }
            Self::Walk if slope >= 0.0 => WALK_PACE + WALK_CLIMB * slope + friction,
            Self::Walk if slope < WALK_STEEP => WALK_PACE - WALK_DESCENT * slope + friction,
            Self::Walk => WALK_PACE + WALK_DESCENT * slope + friction,
            Self::Table(table) => {
                let after = table.partition_point(|row| row.0 < slope).max(1);
                match table.get(after - 1..=after) {
                    Some(&[low, high]) if slope >= low.0 => {
                        let share = (slope - low.0) / (high.0 - low.0);
                        (friction * (low.1 + share * (high.1 - low.1))).min(crate::MAX_COST)
                    }
                    _ => f64::INFINITY,
                }
            }
        }
    }

    /// The least rate on any slope.
    pub(super) fn least_rate(&self, friction: f64) -> f64 {
        match self {
            Self::Tobler => self.rate(-0.05, friction),
            Self::Walk => self.rate(WALK_STEEP, friction),
            Self::Table(table) => {
                table.iter().map(|row| self.rate(row.0, friction)).fold(f64::MAX, f64::min)
            }
        }
    }

    pub(crate) fn can_bar(&self) -> bool {
        matches!(self, Self::Table(_))
    }
}

pub(crate) struct Relief {
    /// For each id. A cell with no height has NaN, and stays a wall.
    pub heights: Vec<f64>,
    pub slope: Slope,
}

impl Relief {
    /// From one height a cell, in the order of [`Shape::index`](super::Shape::index).
    pub fn new(layout: Layout, heights: impl Iterator<Item = f64>, slope: Slope) -> Result<Self> {
        slope.check()?;
        let mut by_id = zeroed(layout.id_count())?;
        for (cell, height) in layout.shape().cells().zip(heights) {
            Error::require(
                !height.is_finite() || height.abs() <= 1e9,
                "height",
                height,
                "within 1e9 of 0",
            )?;
            by_id[layout.id(cell) as usize] = if height.is_finite() { height } else { f64::NAN };
        }
        Ok(Self { heights: by_id, slope })
    }

    #[inline(always)]
    pub fn seconds(&self, (from, to): (Id, Id), length: f64, friction: f64) -> f64 {
        let climb = self.heights[to as usize] - self.heights[from as usize];
        length * self.slope.rate(climb / length, friction)
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.heights[..])
    }
}
