//! Tables of links: `from_row,from_col,to_row,to_col,cost`, and optionally `one_way` and the layers.

use gridway::{Grid, Way};

use super::columns::{Columns, Extra, ExtraKind, Wanted};
use super::fields::{Separator, check_points};
use super::text;
use crate::{Error, Result};

const EXTRAS: [Extra; 2] = [
    Extra { names: &["cost", "weight"], kind: ExtraKind::Required },
    Extra { names: &["one_way", "directed"], kind: ExtraKind::Flag },
];

/// Adds the links of a table in memory to a grid. A cost of `inf` bars a step between neighbours.
/// `name` stands for the file in messages.
///
/// ```
/// let mut grid = gridway::Grid::from_fn(1, 99, |_| true)?;
/// gridway_io::add_links(&mut grid, "links", b"from_row,from_col,to_row,to_col,cost\n0,0,0,98,2\n")?;
/// assert_eq!(grid.path_cost((0, 0), (0, 97))?, Some(3.0));
/// # Ok::<(), gridway_io::Error>(())
/// ```
pub fn add_links(grid: &mut Grid, name: &str, bytes: &[u8]) -> Result<()> {
    text::decode(bytes).and_then(|text| add(grid, &text)).map_err(|error| error.in_file(name))
}

fn add(grid: &mut Grid, text: &str) -> Result<()> {
    let shape = grid.shape();
    let has_layers = shape.layers().is_some();
    let wanted = Wanted { places: 2, extras: &EXTRAS, has_layers, in_world: false };
    let columns =
        Columns::find(text, wanted)?.ok_or_else(|| Error::invalid("the file is empty"))?;
    if columns.sheet.separator == Separator::SEMICOLON {
        check_points(columns.sheet.rows())?;
    }
    for record in columns.records() {
        let record = record?;
        let (from, to) =
            (record.place(0, Some(shape), None)??, record.place(1, Some(shape), None)??);
        let way = if record.extra(1)? == Some(1.0) { Way::One } else { Way::Both };
        let added = match record.extra(0)?.unwrap_or(f64::NAN) {
            f64::INFINITY => grid.block_step(from, to, way),
            cost => grid.add_link(from, to, cost, way),
        };
        added.map_err(|error| record.line.error(error))?;
    }
    Ok(())
}
