//! Pictures as maps, and the openings of a maze.

use gridway::Moves;
use gridway_io::{LoadOptions, Map, Margin, Openings, load};

use crate::support::*;

#[test]
fn dark_is_wall_in_every_kind_of_picture() {
    let names =
        "one_bit.png palette.png deep.png transparent.png colour.bmp grey.pgm grey.jpg turned.jpg";
    for name in names.split(' ').chain(["maze.gif"]) {
        assert_eq!(walls(&open(&format!("picture/{name}")).grid), MAZE, "{name}");
    }
}

#[test]
fn the_threshold_and_inversion_apply() {
    let greys = "P2 4 1 255 0 127 128 255";
    let walls_with =
        |invert, threshold| walls(&read(greys, &LoadOptions { invert, threshold, ..plain() }).grid);
    assert_eq!(walls_with(false, None), "##..");
    assert_eq!(walls_with(true, None), "..##");
    assert_eq!(walls_with(false, Some(200)), "###.");
    assert_eq!(costs(&read(greys, &with_costs(Some(0.0))).grid), [[WALL, 127.0, 128.0, 255.0]]);
    // A maximum of 1 is white.
    assert_eq!(walls(&read("P2 2 1 1 0 1", &plain()).grid), "#.");
    let inverted = LoadOptions { invert: true, ..plain() };
    let clear = load(fixture("picture/transparent.png"), &inverted).unwrap();
    assert_eq!(walls(&clear.grid), "..../..../....");
}

#[test]
fn a_title_is_not_taken_for_a_picture() {
    for title in ["BMX track", "P2 level"] {
        assert_eq!(walls(&read(format!("{title}\n0,1,0\n"), &plain()).grid), ".#.");
    }
}

#[test]
fn a_maze_is_solved_inside_its_margin() {
    let maze = "\
        .............\n\
        .#...........\n\
        ...#.#.####..\n\
        ..##.#....#..\n\
        ..#..####.#..\n\
        ..#.##....#..\n\
        ..#....##.#..\n\
        ..#########..\n\
        .............\n";
    let map = read(maze, &plain());
    let Openings { start, goal, fenced } = Openings::find(&map.grid).unwrap();
    assert_eq!((start, goal), ((2, 4), (2, 6)));
    assert_eq!(map.grid.path_cost(start, goal).unwrap(), Some(4.0));
    assert_eq!(fenced.unwrap().path_cost(start, goal).unwrap(), Some(18.0));
}

#[test]
fn other_counts_of_openings_are_refused() {
    let why = |maze| Openings::find(&read(maze, &plain()).grid).unwrap_err().to_string();
    assert!(why("#.###\n#...#\n#####\n").contains("1 openings"));
    assert!(why("#.###\n....#\n#...#\n###.#\n").contains("3 openings"));
    assert!(why("...\n...\n").contains("no outer wall"));
}

#[test]
fn costs_are_the_stored_levels() {
    let pictures = [
        (fixture_bytes("picture/sixteen-bit.png"), [1.0, 300.0, 1.0]),
        (fixture_bytes("picture/four_bit.png"), [1.0, 7.0, 15.0]),
        (b"P2 3 1 9 1 5 9".to_vec(), [1.0, 5.0, 9.0]),
        (b"P5 3 1 9\n\x01\x05\x09".to_vec(), [1.0, 5.0, 9.0]),
        (b"P2 3 1 65534 1 32767 65534".to_vec(), [1.0, 32767.0, 65534.0]),
        (b"P3 3 1 999 1 1 1 500 500 500 999 999 999".to_vec(), [1.0, 500.0, 999.0]),
    ];
    for (bytes, expected) in pictures {
        assert_eq!(costs(&read(bytes, &with_costs(None)).grid)[0], expected);
    }
    let inverted = LoadOptions { invert: true, ..with_costs(Some(0.0)) };
    assert_eq!(costs(&read("P2 3 1 9 1 5 9", &inverted).grid), [[8.0, 4.0, WALL]]);
}

/// A picture of these rows, with `/` between them, in which each symbol is `scale` pixels wide.
fn painted(rows: &str, scale: usize) -> String {
    let colour = |symbol| match symbol {
        '#' => "0 0 0 ",
        'r' => "200 30 30 ",
        'g' => "0 128 0 ",
        'b' => "0 0 255 ",
        _ => "255 255 255 ",
    };
    let line = |row: &str| row.chars().map(|c| colour(c).repeat(scale)).collect::<String>();
    let lines: Vec<_> = rows.split('/').map(|row| line(row).repeat(scale)).collect();
    let (cols, rows) = (rows.find('/').unwrap() * scale, lines.len() * scale);
    format!("P3 {cols} {rows} 255\n{}", lines.concat())
}

fn four_moves(margin: Option<Margin>) -> LoadOptions {
    LoadOptions { moves: Some(Moves::Four), margin, ..plain() }
}

fn cost_between_ends(map: &Map) -> Option<f64> {
    map.grid.path_cost(map.start.unwrap(), map.goal.unwrap()).unwrap()
}

#[test]
fn two_coloured_spots_are_the_ends() {
    let map = read(fixture_bytes("picture/coloured-ends.png"), &four_moves(None));
    assert_eq!((map.start, cost_between_ends(&map)), (Some((0, 1)), Some(32.0)));
    let cases = [
        ("r.#../....g", "..#../.....", Some(((4, 13), (1, 1)))),
        ("b.#../....r", "..#../.....", Some(((1, 1), (4, 13)))),
        ("gbbbb/....r", ".####/.....", Some(((1, 1), (4, 13)))),
        ("r..../...#.", "#..../...#.", None),
        ("r...r/..g..", "#...#/..#..", None),
    ];
    for (rows, expected, ends) in cases {
        assert_eq!(walls(&read(painted(rows, 1), &plain()).grid), expected);
        let map = read(painted(rows, 3), &plain());
        assert_eq!(map.start.zip(map.goal), ends, "{rows}");
    }
}

#[test]
fn a_maze_pictures_margin_is_closed_unless_allowed() {
    let load = |margin| read(fixture_bytes("picture/margin.png"), &four_moves(margin));
    for (margin, cost) in [(None, 32.0), (Some(Margin::Wall), 32.0), (Some(Margin::Open), 20.0)] {
        let map = load(margin);
        assert_eq!(map.start.zip(map.goal), Some(((1, 2), (9, 6))));
        assert_eq!(
            (cost_between_ends(&map), map.unfenced.is_some()),
            (Some(cost), margin.is_none())
        );
    }
    // A path may start and end in front of the openings.
    assert_eq!(load(None).grid.path_cost((0, 2), (10, 6)).unwrap(), Some(34.0));

    // Two bars are no maze, although a rectangle through them has two gaps.
    let bars = "......./.#####./......./......./.#####./.......";
    assert_eq!(walls(&read(painted(bars, 1), &plain()).grid), bars);
}

#[test]
fn a_margin_is_closed_in_other_maps_only_if_asked() {
    let maze = ".......\n.#.#.#.\n.#...#.\n.#####.\n.......\n";
    assert_eq!(walls(&read(maze, &plain()).grid), maze.trim().replace('\n', "/"));
    let closed = four_moves(Some(Margin::Wall));
    assert_eq!(walls(&read(maze, &closed).grid), "##.#.##/##.#.##/##...##/#######/#######");
    assert_refused(fixture_bytes("esri/small.asc"), &closed, "--margin is for");
    assert_refused(maze, &LoadOptions { header: Some(true), ..plain() }, "are for tables");
}

/// It is larger than the blocks in which walls are counted and colours are looked for.
#[test]
fn a_large_picture_keeps_its_marks_and_its_outer_wall() {
    let (side, wall) = (700, 20..680);
    let colour = |(row, col): (usize, usize)| match (row, col) {
        (300, 600) => [0, 70, 0],
        (650, 512) => [255, 190, 190],
        (20, 30) | (679, 670) => [255; 3],
        (20 | 679, along) | (along, 20 | 679) if wall.contains(&along) => [0, 0, 99],
        _ => [255; 3],
    };
    for (kind, channels) in [(png::ColorType::Rgb, 3), (png::ColorType::Rgba, 4)] {
        let cells = gridway::Shape::flat(side, side).cells();
        let pixels = cells.flat_map(|cell| colour(cell).into_iter().chain([255]).take(channels));
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, side as u32, side as u32);
        encoder.set_color(kind);
        encoder.set_compression(png::Compression::Fastest);
        encoder.write_header().unwrap().write_image_data(&Vec::from_iter(pixels)).unwrap();
        let map = read(file, &plain());
        assert_eq!((map.start, map.goal), (Some((300, 600)), Some((650, 512))));
        let open_cells = all_costs(&map.grid).into_iter().filter(|&cost| cost == 1.0).count();
        // The inside, and a lane from each opening to the edge.
        assert_eq!(open_cells, 658 * 658 + 2 * 21);
    }
}
