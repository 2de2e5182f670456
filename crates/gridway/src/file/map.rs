//! The map section: the cells and the rules, in a form that owes nothing to any engine.

use std::io::{self, Read};

use crate::map::{
    Charge, Corners, CostRows, Costs, Hex, Layout, Map, Mask, Moves, Passages, Rules, Shape, Slope,
    Wrap,
};
use crate::support::Value;
use crate::support::lists::{Reader, Writer, damaged};
use crate::{MAX_COST, Result};

// A choice is stored as its place in one of these lists, which may only grow at the end.
const MOVES: [Moves; 6] =
    [Moves::Four, Moves::Eight, Moves::Sixteen, Moves::Six, Moves::Eighteen, Moves::TwentySix];
const CORNERS: [Corners; 3] = [Corners::Strict, Corners::Cut, Corners::Squeeze];
const CHARGES: [Charge; 2] = [Charge::Entered, Charge::Mean];
const HEXES: [Option<Hex>; 6] =
    [None, Some(Hex::OddR), Some(Hex::EvenR), Some(Hex::OddQ), Some(Hex::EvenQ), Some(Hex::Axial)];
const WRAPS: [Option<Wrap>; 4] = [None, Some(Wrap::Cols), Some(Wrap::Rows), Some(Wrap::Both)];
const SLOPES: [Slope; 2] = [Slope::Tobler, Slope::Walk];

fn code<T: PartialEq>(choices: &[T], choice: &T) -> u32 {
    choices.iter().take_while(|&other| other != choice).count() as u32
}

fn choice<T: Clone>(choices: &[T], code: u32) -> Result<T> {
    choices.get(code as usize).cloned().ok_or(damaged("it names an unknown movement rule"))
}

pub(super) fn write(map: &Map, out: &mut Writer) -> io::Result<()> {
    let Rules { moves, corners, diagonal_cost, charge, hex, wrap, spacing } = &map.rules;
    let (layout, shape, cols) = (map.layout(), map.shape(), map.layout().cols());
    out.list(&[
        shape.rows() as u32,
        cols as u32,
        code(&MOVES, moves),
        code(&CORNERS, corners),
        code(&CHARGES, charge),
    ])?;
    out.list(&[*diagonal_cost])?;
    out.list(&[shape.layers().unwrap_or(0) as u32, code(&HEXES, hex), code(&WRAPS, wrap)])?;
    out.list(&Vec::from_iter(
        spacing.iter().flat_map(|it| it.layer.into_iter().chain([it.row, it.col])),
    ))?;
    out.list(map.wall_value.as_slice())?;

    let eights = shape.sheet_rows().flat_map(|row| (0..cols).step_by(8).map(move |col| (row, col)));
    let byte = |cell: crate::Cell| {
        map.mask.open.window(layout.id(cell)) as u8 & u8::MAX >> (cell.1 + 8).saturating_sub(cols)
    };
    out.list(&eights.map(byte).collect::<Vec<u8>>())?;
    let each_cost = || shape.cells().map(|cell| map.cost(cell)).collect();
    out.list(&map.costs.uniform().map_or_else(each_cost, |cost| vec![cost]))?;

    let passages = map.geometry.iter().map(|it| &it.passages);
    let barred =
        passages.clone().flat_map(Passages::barred).map(|(from, to)| (from, to, f64::INFINITY));
    let index = |id| shape.index(layout.cell(id)) as f64;
    let links = passages.flat_map(Passages::links).chain(barred);
    out.list(&links.map(|(from, to, cost)| [index(from), index(to), cost]).collect::<Vec<_>>())?;

    super::places::write(map, out)?;

    let relief = map.relief();
    out.list(&Vec::from_iter(relief.map(|it| code(&SLOPES, &it.slope))))?;
    let Some(relief) = relief else { return Ok(()) };
    let table = if let Slope::Table(table) = &relief.slope { &table[..] } else { &[] };
    out.list(&table.iter().map(|&row| row.into()).collect::<Vec<[f64; 2]>>())?;
    out.list(&shape.cells().map(|cell| relief.height(layout.id(cell))).collect::<Vec<_>>())
}

pub(super) fn read(file: &mut Reader<impl Read>, version: u32) -> Result<Map> {
    let [rows, cols, moves, corners, charge] = file.array::<u32, 5>()?;
    let (moves, corners, charge) =
        (choice(&MOVES, moves)?, choice(&CORNERS, corners)?, choice(&CHARGES, charge)?);
    let [diagonal_cost] = file.array()?;
    let mut rules = Rules { moves, corners, diagonal_cost, charge, ..Rules::default() };
    let (mut shape, mut wall_value) = (Shape::flat(rows as usize, cols as usize), None);
    if version > 1 {
        let [layers, hex, wrap] = file.array::<u32, 3>()?;
        if layers > 0 {
            shape = Shape::layered(layers as usize, shape.rows(), shape.cols());
        }
        (rules.hex, rules.wrap) = (choice(&HEXES, hex)?, choice(&WRAPS, wrap)?);
        let spacing = Some(file.list()?).filter(|steps| !steps.is_empty());
        rules = rules.with(&[("spacing", spacing.map_or(Value::Default, Value::Numbers))])?;
        wall_value = file.list()?.pop();
    }
    let mut map = Map { wall_value, ..read_cells(file, shape)? };
    map.set_rules(rules)?;
    if version > 1 {
        read_links(file, &mut map)?;
        super::places::read(file, &mut map)?;
        read_heights(file, &mut map)?;
        // Heights bring the mean charge, which may have been changed since.
        map.set_rules(rules)?;
    }
    Ok(map)
}

fn read_cells(file: &mut Reader<impl Read>, shape: Shape) -> Result<Map> {
    let (layout, cols) = (Layout::new(shape)?, shape.cols());
    let (open, costs) = (file.list::<u8>()?, file.list::<f64>()?);
    match costs[..] {
        _ if open.len() != shape.row_count() * cols.div_ceil(8) => {
            Err(damaged("its walls do not fill its grid"))
        }
        [cost @ 0.0..=MAX_COST] => {
            let mut mask = Mask::with_shape(shape)?;
            for (row, bytes) in shape.sheet_rows().zip(open.chunks(cols.div_ceil(8))) {
                for (col, &byte) in (0..).step_by(8).zip(bytes) {
                    mask.open.write(layout.id((row, col)), (cols - col).min(8) as u32, byte.into());
                }
            }
            Ok(Map::new(mask, Costs::Uniform(cost + 0.0)))
        }
        _ if costs.len() != shape.cell_count() => Err(damaged("its costs do not fill its grid")),
        _ => {
            let mut table = CostRows::with_shape(shape, Some(f64::INFINITY))?;
            costs.chunks(cols).try_for_each(|row| table.push(row))?;
            table.into_map()
        }
    }
}

fn read_links(file: &mut Reader<impl Read>, map: &mut Map) -> Result<()> {
    let (layout, shape) = (map.layout(), map.shape());
    let id = |index: f64| {
        let index = Some(index as usize).filter(|&index| index < shape.cell_count());
        let index = index.ok_or(damaged("a link is off its grid"))?;
        Result::Ok(layout.id((shape.sheet_row(index / shape.cols()), index % shape.cols())))
    };
    file.list::<[f64; 3]>()?.into_iter().try_for_each(|[from, to, cost]| {
        let ends = (id(from)?, id(to)?);
        if cost == f64::INFINITY {
            map.set_barred(ends, true)
        } else {
            map.set_link(ends, Some(cost))
        }
        .map(drop)
    })
}

fn read_heights(file: &mut Reader<impl Read>, map: &mut Map) -> Result<()> {
    let Some(code) = file.list::<u32>()?.pop() else { return Ok(()) };
    let table = file.list::<[f64; 2]>()?.into_iter().map(Into::into).collect();
    let slope = choice(&SLOPES, code).unwrap_or(Slope::Table(table));
    map.set_heights(file.list::<f64>()?.into_iter(), slope)
}
