//! The movement rules that a user chooses.

use crate::names::names;

/// Which neighbours a step can reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Moves {
    /// Up, down, left and right.
    Four,
    /// The diagonals too.
    #[default]
    Eight,
}
names!(Moves, "number of moves", Four = "4", Eight = "8");

/// When a diagonal step may pass walls in the two cells at its sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Corners {
    /// Both side cells are open.
    #[default]
    Strict,
    /// At least one side cell is open.
    Cut,
    /// Always, even between two walls.
    Squeeze,
}
names!(Corners, "corner rule", Strict = "strict", Cut = "cut", Squeeze = "squeeze");

/// Which cell's cost a step's length is multiplied by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Charge {
    /// The cell entered.
    #[default]
    Entered,
    /// The mean of the cell left and the cell entered, as in GIS tools.
    Mean,
}
names!(Charge, "charge", Entered = "entered", Mean = "mean");

/// Which steps are legal, and what they cost.
///
/// ```
/// use gridway::{Grid, Moves, Rules};
///
/// let rules = Rules { moves: Moves::Four, ..Rules::default() };
/// let grid = Grid::from_fn(3, 3, |_| true)?.with_rules(rules)?;
/// assert_eq!(grid.path_cost((0, 0), (2, 2))?, Some(4.0));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// Eight by default.
    pub moves: Moves,
    /// Strict by default. It has no effect with four moves.
    pub corners: Corners,
    /// The length of a diagonal step, from 1 to 2; √2 by default.
    pub diagonal_cost: f64,
    /// The cell entered, by default.
    pub charge: Charge,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            moves: Moves::default(),
            corners: Corners::default(),
            diagonal_cost: std::f64::consts::SQRT_2,
            charge: Charge::default(),
        }
    }
}

impl Rules {
    /// Whether there are diagonal steps, at the cost of straight ones.
    #[inline]
    pub(crate) fn has_cheap_diagonals(&self) -> bool {
        self.moves == Moves::Eight && self.diagonal_cost == 1.0
    }
}
