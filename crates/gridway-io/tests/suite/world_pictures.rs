//! Pictures of hexes, layers, seams, links and thin walls.

use gridway::{Cell, Grid, Shape, Way};
use gridway_io::{Ink, Picture, Window};

use crate::support::*;

const WINDOW: Window = Window { columns: 60, lines: 20 };
const PATH: [u8; 3] = [213, 94, 0];

fn drawn<T>(grid: &Grid, start: Cell, goal: Cell, draw: impl Fn(Picture) -> T) -> T {
    let path = grid.find_path(start, goal).unwrap().into_path().unwrap();
    draw(Picture::new(grid).with_path(&path))
}

fn text(grid: &Grid, start: Cell, goal: Cell) -> String {
    drawn(grid, start, goal, |picture| picture.text(WINDOW, Ink::Plain))
}

/// The colour at a point that is measured in cells, in a picture of 64 pixels a cell.
fn colours(picture: Picture) -> impl Fn(f64, f64) -> [u8; 3] + use<> {
    let image = image::load_from_memory(&picture.png()).unwrap().into_rgb8();
    move |x, y| image[((64.0 * x) as u32, (64.0 * y) as u32)].0
}

fn floors() -> Grid {
    let shape = Shape::layered(2, 2, 3);
    let grid = Grid::from_shape(shape, &[1; 12]).unwrap();
    let rules = gridway::Rules { moves: gridway::Moves::Four, ..grid.rules() };
    let mut grid = grid.with_rules(rules).unwrap();
    grid.add_link((0, 2), shape.cell(1, 0, 2).unwrap(), 1.0, Way::Both).unwrap();
    grid.add_link((1, 0), shape.cell(1, 1, 0).unwrap(), 9.0, Way::Both).unwrap();
    grid.block_step((1, 1), (1, 2), Way::Both).unwrap();
    grid
}

#[test]
fn a_terminal_slides_hexes_and_sets_floors_side_by_side() {
    let hexes = |rules| text(&read("...\n.#.\n", &with_rules(rules, plain())).grid, (0, 0), (0, 2));
    assert_eq!(hexes("hex=odd-r"), "S * G\n . ##.\n");
    assert_eq!(hexes("hex=even-r"), " S * G\n. ##.\n");
    assert_eq!(hexes("hex=odd-q"), "S     G\n   *\n.     .\n   ###\n   ###\n");
    let grid = floors();
    let goal = grid.shape().cell(1, 0, 0).unwrap();
    assert_eq!(text(&grid, (0, 0), goal), "layer 0   layer 1\nS * *     G * *\no .|.     o . .\n");
}

#[test]
fn each_hex_is_drawn_where_its_layout_puts_it() {
    let pitch = 3_f64.sqrt() / 2.0;
    let (first, second) = (pitch * 2.0 / 3.0, pitch * 5.0 / 3.0);
    let layouts = [
        ("odd-r", [2.0, second]),
        ("even-r", [1.5, second]),
        ("axial", [2.0, second]),
        ("odd-q", [second, 2.0]),
        ("even-q", [second, 1.5]),
    ];
    for (layout, [x, y]) in layouts {
        let grid = read("...\n.#.\n...\n", &with_rules(&format!("hex={layout}"), plain())).grid;
        let colour = colours(Picture::new(&grid));
        // A hex reaches farther towards its corners than towards its sides.
        let (corner, side) =
            if layout.ends_with('q') { ([1.0, 0.0], [0.0, 1.0]) } else { ([0.0, 1.0], [1.0, 0.0]) };
        let is_wall = |[right, down]: [f64; 2], reach: f64| {
            colour(x + reach * right, y + reach * down)[0] < 60
        };
        assert!(
            is_wall(corner, first - 0.04) && is_wall(side, 0.46) && !is_wall(side, 0.54),
            "{layout}"
        );
        assert_eq!(Picture::new(&grid).svg().matches('z').count(), 9, "{layout}");
    }
}

#[test]
fn a_path_is_broken_at_a_seam() {
    let grid = read(".......\n", &with_rules("wrap=cols", plain())).grid;
    let colour = drawn(&grid, (0, 1), (0, 5), colours);
    assert_eq!([0.05, 1.0, 3.5, 6.95].map(|x| colour(x, 0.5) == PATH), [true, true, false, true]);
    assert_eq!(text(&grid, (0, 1), (0, 5)), "* S . . . G *\n");
}

#[test]
fn floors_show_their_links_and_thin_walls() {
    let grid = floors();
    let goal = grid.shape().cell(1, 0, 0).unwrap();
    let colour = drawn(&grid, (0, 0), goal, colours);
    // The panels begin at 1,1 and 5,1, and a link bows by 0.08 of its length.
    assert_eq!([colour(2.5, 1.5), colour(6.5, 1.5)], [PATH; 2]);
    assert_eq!([colour(1.5, 2.5), colour(3.5, 2.5 - 0.32)], [[0, 158, 115]; 2]);
    assert_eq!([colour(3.0, 2.8), colour(7.0, 2.8)], [[38, 42, 51], [255; 3]]);
    assert!(drawn(&grid, (0, 0), goal, |picture| picture.svg()).contains(">layer 1</text>"));
}

#[test]
fn any_world_fits_any_window() {
    let volume = Grid::from_shape(Shape::layered(70, 3, 40), &[1; 8400]).unwrap();
    let hexes = read(".\n".repeat(90), &with_rules("hex=axial", plain())).grid;
    for grid in [volume, hexes, floors()] {
        let field = grid.field_from(&[(0, 0)]).unwrap();
        let goal = grid.shape().cells().last().unwrap();
        for (columns, lines) in [(2, 1), (9, 4), (80, 24), (300, 200)] {
            let text = drawn(&grid, (0, 0), goal, |picture| {
                picture.with_field(field.costs()).text(Window { columns, lines }, Ink::Plain)
            });
            assert!(
                text.lines().count() <= lines && text.lines().all(|line| line.len() <= columns)
            );
            assert!(text.contains('S'), "{text}");
        }
    }
}
