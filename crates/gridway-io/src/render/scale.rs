//! The map from costs or distances to colours, and the labels of its legend.

use gridway::{Cell, Grid};

use super::palette::{self, Colour};

/// Past this ratio of costs, a linear ramp would give nearly every cell the same colour.
const LOGARITHMIC_RATIO: f64 = 300.0;

pub(super) struct Scale {
    pub title: &'static str,
    least: f64,
    most: f64,
    logarithmic: bool,
    shows_heights: bool,
    ramp: [Colour; 256],
}

impl Scale {
    /// `None` if the open cells all cost the same.
    pub fn of_costs(grid: &Grid) -> Option<Self> {
        if grid.is_uniform() {
            return None;
        }
        let costs = grid.shape().cells().map(|cell| grid.cost(cell));
        let (least, most) = range(costs.clone()).filter(|(least, most)| least < most)?;
        let floor = if least > 0.0 { least } else { range(costs.filter(|&cost| cost > 0.0))?.0 };
        let logarithmic = most / floor > LOGARITHMIC_RATIO;
        let (title, least) =
            if logarithmic { ("cell cost (log scale)", floor) } else { ("cell cost", least) };
        Some(Self {
            title,
            least,
            most,
            logarithmic,
            shows_heights: false,
            ramp: sample(palette::terrain),
        })
    }

    /// `None` unless the grid has heights, and they vary.
    pub fn of_heights(grid: &Grid) -> Option<Self> {
        grid.height((0, 0))?;
        let heights = grid.shape().cells().filter_map(|cell| grid.height(cell));
        let (least, most) = range(heights).filter(|(least, most)| least < most)?;
        let ramp = sample(palette::terrain);
        Some(Self { title: "height", least, most, logarithmic: false, shows_heights: true, ramp })
    }

    /// The colour of an open cell's height or cost.
    #[inline]
    pub fn colour_of(&self, grid: &Grid, cell: Cell) -> Colour {
        self.colour(if self.shows_heights {
            grid.height(cell).unwrap_or(0.0)
        } else {
            grid.cost(cell)
        })
    }

    /// `None` if no cell was reached.
    pub fn of_field(values: &[f64]) -> Option<Self> {
        let (least, most) = range(values.iter().copied())?;
        let ramp = sample(palette::heat);
        Some(Self {
            title: "path cost",
            least,
            most,
            logarithmic: false,
            shows_heights: false,
            ramp,
        })
    }

    #[inline]
    pub fn colour(&self, value: f64) -> Colour {
        self.colour_at(if self.logarithmic {
            (value.ln() - self.least.ln()) / (self.most.ln() - self.least.ln())
        } else {
            (value - self.least) / (self.most - self.least)
        })
    }

    /// The colour at a share of the way along the legend. The cast takes NaN and less than 0 to 0.
    #[inline]
    pub fn colour_at(&self, share: f64) -> Colour {
        self.ramp[usize::from((share * 255.0 + 0.5) as u8)]
    }

    /// The value at a share of the way along the legend, to four figures.
    pub fn label_at(&self, share: f64) -> String {
        let value = if self.logarithmic {
            self.least.powf(1.0 - share) * self.most.powf(share)
        } else {
            self.least + share * (self.most - self.least)
        };
        let rounded: f64 = format!("{value:.3e}").parse().unwrap_or(value);
        if rounded == 0.0 || (1e-3..1e7).contains(&rounded) {
            format!("{rounded}")
        } else {
            format!("{rounded:e}")
        }
    }
}

fn sample(ramp: fn(f64) -> Colour) -> [Colour; 256] {
    std::array::from_fn(|level| ramp(level as f64 / 255.0))
}

/// The least and the greatest of the finite values.
fn range(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    let (least, most) = values
        .filter(|value| value.is_finite())
        .fold((f64::INFINITY, f64::NEG_INFINITY), |(least, most), value| {
            (least.min(value), most.max(value))
        });
    (least <= most).then_some((least, most))
}
