//! The map section: the cells and the rules, in a form that owes nothing to any engine.

use std::io::{self, Read};

use super::{Reader, Writer, damaged};
use crate::grid::{Costs, Layout};
use crate::{Charge, Corners, CostRows, Grid, MAX_COST, Mask, Moves, Result, Rules};

const MOVES: [Moves; 2] = [Moves::Four, Moves::Eight];
const CORNERS: [Corners; 3] = [Corners::Strict, Corners::Cut, Corners::Squeeze];
const CHARGES: [Charge; 2] = [Charge::Entered, Charge::Mean];

pub(super) fn write(grid: &Grid, out: &mut Writer) -> io::Result<()> {
    fn code<T: PartialEq>(choices: &[T], choice: T) -> u32 {
        choices.iter().take_while(|&other| *other != choice).count() as u32
    }
    let (Rules { moves, corners, diagonal_cost, charge }, layout) = (grid.rules, grid.layout());
    let (rows, cols) = (layout.rows(), layout.cols());
    out.list(&[
        rows as u32,
        cols as u32,
        code(&MOVES, moves),
        code(&CORNERS, corners),
        code(&CHARGES, charge),
    ])?;
    out.list(&[diagonal_cost])?;
    let eights = (0..rows).flat_map(|row| (0..cols).step_by(8).map(move |col| (row, col)));
    let byte = |cell: crate::Cell| {
        grid.mask.open.window(layout.id(cell)) as u8 & u8::MAX >> (cell.1 + 8).saturating_sub(cols)
    };
    out.list(&eights.map(byte).collect::<Vec<u8>>())?;
    let cells = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
    out.list(
        &grid
            .costs
            .uniform()
            .map_or_else(|| cells.map(|cell| grid.cost(cell)).collect(), |cost| vec![cost]),
    )
}

pub(super) fn read(file: &mut Reader<impl Read>) -> Result<Grid> {
    fn choice<T: Copy>(choices: &[T], code: usize) -> Result<T> {
        choices.get(code).copied().ok_or(damaged("it names an unknown movement rule"))
    }
    let [rows, cols, moves, corners, charge] =
        file.array::<u32, 5>()?.map(|number| number as usize);
    let layout = Layout::new(rows, cols)?;
    let (moves, corners, charge) =
        (choice(&MOVES, moves)?, choice(&CORNERS, corners)?, choice(&CHARGES, charge)?);
    let [diagonal_cost] = file.array()?;
    let (open, costs) = (file.list::<u8>()?, file.list::<f64>()?);
    let grid = match costs[..] {
        _ if open.len() != rows * cols.div_ceil(8) => {
            return Err(damaged("its walls do not fill its grid"));
        }
        [cost @ 0.0..=MAX_COST] => {
            let mut mask = Mask::new(rows, cols)?;
            for (row, bytes) in open.chunks(cols.div_ceil(8)).enumerate() {
                for (col, &byte) in (0..).step_by(8).zip(bytes) {
                    mask.open.write(layout.id((row, col)), (cols - col).min(8) as u32, byte.into());
                }
            }
            Grid::new(mask, Costs::Uniform(cost + 0.0))
        }
        _ if costs.len() != layout.cells() => {
            return Err(damaged("its costs do not fill its grid"));
        }
        _ => {
            let mut table = CostRows::new(rows, cols, Some(f64::INFINITY))?;
            costs.chunks(cols).try_for_each(|row| table.push(row))?;
            table.finish()?
        }
    };
    grid.with_rules(Rules { moves, corners, diagonal_cost, charge })
}
