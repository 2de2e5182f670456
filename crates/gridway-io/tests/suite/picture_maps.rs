//! Pictures as maps, and the openings of a maze.

use gridway_io::{LoadOptions, Openings, load};

use crate::support::*;

#[test]
fn dark_is_wall_in_every_kind_of_picture() {
    let names =
        "one_bit.png palette.png deep.png transparent.png colour.bmp grey.pgm grey.jpg turned.jpg";
    for name in names.split(' ') {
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
