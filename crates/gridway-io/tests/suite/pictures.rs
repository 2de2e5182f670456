//! PNG, SVG and terminal pictures, read back.

use gridway::{Cell, Grid, Path};
use gridway_io::{Ink, Picture, Window};
use image::RgbImage;

const PATH: [u8; 3] = [213, 94, 0];
const WALL: [u8; 3] = [38, 42, 51];
const WHITE: [u8; 3] = [255; 3];

fn decoded(picture: &Picture) -> RgbImage {
    image::load_from_memory(&picture.png()).unwrap().into_rgb8()
}

/// The colour at the middle of a cell of a small map.
fn at(image: &RgbImage, (row, col): Cell) -> [u8; 3] {
    image[(col as u32 * 64 + 32, row as u32 * 64 + 32)].0
}

fn lightness(colour: [u8; 3]) -> f64 {
    colour
        .iter()
        .zip([0.2126, 0.7152, 0.0722])
        .map(|(&part, weight)| f64::from(part) * weight)
        .sum()
}

fn corner_to_corner(grid: &Grid) -> Path {
    grid.find_path((0, 0), (grid.rows() - 1, grid.cols() - 1)).unwrap().into_path().unwrap()
}

/// Only the first row and the last column lead from corner to corner.
fn hook() -> Grid {
    Grid::from_fn(4, 5, |(row, col)| row == 0 || col == 4 || (row, col) == (3, 0)).unwrap()
}

#[test]
fn each_cell_of_a_small_map_has_its_colour() {
    let grid = hook();
    let path = corner_to_corner(&grid);
    let image = decoded(&Picture::new(&grid).with_path(&path));
    assert_eq!(image.dimensions(), (5 * 64, 4 * 64));
    for cell in (0..4).flat_map(|row| (0..5).map(move |col| (row, col))) {
        let ground = if grid.is_open(cell) { WHITE } else { WALL };
        let on_path = path.cells().any(|other| other == cell);
        assert_eq!(at(&image, cell), if on_path { PATH } else { ground }, "{cell:?}");
    }
}

#[test]
fn only_searched_cells_are_tinted() {
    let grid = hook();
    let mut picture = Picture::new(&grid);
    [(0, 1), (1, 1), (9, 9)].into_iter().for_each(|cell| picture.mark_searched(cell));
    let image = decoded(&picture);
    assert!(![WHITE, WALL].contains(&at(&image, (0, 1))));
    assert_eq!([at(&image, (0, 2)), at(&image, (1, 1))], [WHITE, WALL]);
}

#[test]
fn a_path_keeps_its_share_of_a_large_picture() {
    for (rows, cols) in [(1500, 1500), (1, 1_000_000), (1_000_000, 1)] {
        let grid = Grid::from_fn(rows, cols, |_| true).unwrap();
        let path = corner_to_corner(&grid);
        let image = decoded(&Picture::new(&grid).with_path(&path));
        let (width, height) = image.dimensions();
        assert!(width.min(height) >= 32 && width.max(height) <= 4096);
        let across: Vec<_> = match width > height {
            true => (0..height).map(|y| image[(width / 2, y)].0).collect(),
            false => (0..width).map(|x| image[(x, height / 2)].0).collect(),
        };
        let thickness = across.iter().filter(|&&colour| colour == PATH).count() as u32;
        assert!(thickness >= width.max(height) / 500, "{thickness} pixels on {rows} × {cols}");
    }
}

#[test]
fn a_winding_path_is_kept_within_its_corridors() {
    let gap = |row: usize| if row % 4 == 1 { 1099 } else { 0 };
    let grid = Grid::from_fn(81, 1100, |(row, col)| row % 2 == 0 || col == gap(row)).unwrap();
    let path = corner_to_corner(&grid);
    let image = decoded(&Picture::new(&grid).with_path(&path));
    assert!((0..81).all(|y| image[(500, y)].0 == if y % 2 == 0 { PATH } else { WALL }));
}

#[test]
fn a_picture_with_more_colours_than_a_palette_holds_keeps_them() {
    let grid =
        Grid::from_costs(1, 600, &Vec::from_iter((0..600).map(|col| f64::from(1 + col % 300))));
    let grid = grid.unwrap();
    let mut picture = Picture::new(&grid);
    let plain = decoded(&picture);
    (300..600).for_each(|col| picture.mark_searched((0, col)));
    let tinted = decoded(&picture);
    assert!(std::collections::HashSet::<_>::from_iter(tinted.pixels()).len() > 256);
    assert!((0..600).all(|x| (tinted[(x, 0)] == plain[(x, 0)]) == (x < 300)));
}

#[test]
fn a_shrunken_map_keeps_its_thin_walls() {
    let grid = Grid::from_fn(256, 256, |(_, col)| col != 130).unwrap();
    let image = decoded(&Picture::new(&grid).with_longest_side(64));
    assert_eq!(image.dimensions(), (64, 64));
    assert_eq!(Vec::from_iter((0..64).filter(|&x| image[(x, 9)].0 != WHITE)), [32]);
}

#[test]
fn costs_and_fields_darken_steadily_and_have_a_legend() {
    let cases = [
        ([1.0, 2.0, 3.0, 4.0, 5.0], ["cell cost", "1", "3", "5"]),
        ([1e-6, 1e-3, 1.0, 1e4, 1e10], ["cell cost (log scale)", "1e-6", "100", "1e10"]),
    ];
    for (costs, labels) in cases {
        let grid = Grid::from_costs(1, 5, &costs).unwrap();
        let field = [0.0, 10.0, 20.0, 30.0, 40.0];
        let heat = (Picture::new(&grid).with_field(&field), ["path cost", "0", "20", "40"]);
        for (picture, labels) in [(Picture::new(&grid), labels), heat] {
            let image = decoded(&picture);
            let shades = (0..5).map(|col| at(&image, (0, col))).chain([WALL]).map(lightness);
            assert!(shades.is_sorted_by(|lighter, darker| *lighter > darker + 10.0));
            // The ends of the legend's bar are the colours of the least and the greatest value.
            assert_eq!(
                [image[(8, 96)].0, image[(311, 96)].0],
                [0, 4].map(|col| at(&image, (0, col)))
            );
            assert!(labels.iter().all(|label| picture.svg().contains(&format!(">{label}</text>"))));
        }
    }
}

#[test]
fn a_field_tells_walls_from_cells_not_reached() {
    let grid = Grid::from_fn(1, 3, |cell| cell != (0, 1)).unwrap();
    for first in [0.0, f64::INFINITY] {
        let image =
            decoded(&Picture::new(&grid).with_field(&[first, f64::INFINITY, f64::INFINITY]));
        assert_eq!([at(&image, (0, 1)), at(&image, (0, 2))], [WALL, [226; 3]]);
    }
}

#[test]
fn svg_has_shapes_for_a_plain_map_and_an_image_for_a_busy_one() {
    let grid = hook();
    let path = corner_to_corner(&grid);
    let svg = Picture::new(&grid).with_path(&path).svg();
    assert!(svg.contains(r#"d="M0 1h4v1H0zM0 2h4v1H0zM1 3h3v1H1z""#));
    assert!(svg.contains(r#"points="32.0,32.0 288.0,32.0 288.0,224.0""#));
    let busy = Grid::from_fn(300, 300, |(row, col)| (row + col) % 2 == 0).unwrap();
    let svg = Picture::new(&busy).svg();
    assert!(svg.contains("data:image/png;base64,") && svg.len() < 50_000);
}

#[test]
fn plain_text_shows_each_cell() {
    let grid = hook();
    let path = corner_to_corner(&grid);
    let text =
        Picture::new(&grid).with_path(&path).text(Window { columns: 10, lines: 4 }, Ink::Plain);
    assert_eq!(text, "S * * * *\n########*\n########*\n. ######G\n");
}

#[test]
fn text_fits_any_window() {
    for (rows, cols) in [(1, 2), (5, 5), (40, 41), (200, 90), (1, 5000), (5000, 1)] {
        let costs: Vec<_> = (0..rows * cols).map(|place| (1 + place % 7) as f64).collect();
        let grid = Grid::from_costs(rows, cols, &costs).unwrap();
        let path = corner_to_corner(&grid);
        for (columns, lines) in [(80, 24), (31, 7), (200, 60), (2, 2), (1, 1)] {
            for ink in [Ink::Plain, Ink::Colour] {
                let text =
                    Picture::new(&grid).with_path(&path).text(Window { columns, lines }, ink);
                assert_eq!(text.contains('\x1b'), ink == Ink::Colour);
                // Each escape ends with the letter m.
                let shown: String = (format!("m{text}").split('\x1b'))
                    .map(|piece| piece.split_once('m').unwrap().1)
                    .collect();
                assert!(shown.lines().count() <= lines, "{shown}");
                assert!(shown.lines().all(|line| line.chars().count() <= columns), "{shown}");
                assert!(
                    ink == Ink::Colour || columns < 4 || text.contains('S') && text.contains('G')
                );
            }
        }
    }
}
