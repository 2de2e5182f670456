//! Maps with hexes, layers, seams and links: reading, generating and writing them.

use gridway::{AStar, Grid, Hex, Moves, Shape, Way};
use gridway_io::generate::{Kind, Recipe, queries};
use gridway_io::write::{self, MapStyle};
use gridway_io::{Explanation, LoadOptions, Margin, Queries, add_links, load};

use crate::support::*;

fn written(write: impl FnOnce(&mut dyn std::io::Write) -> std::io::Result<()>) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    bytes
}

#[test]
fn rules_are_set_by_name() {
    let cost = |rules, options| {
        read("....\n....\n", &with_rules(rules, options)).grid.path_cost((0, 0), (1, 3)).unwrap()
    };
    assert_eq!(cost("hex=odd-r", plain()), Some(4.0));
    assert_eq!(cost("hex=even-r wrap=cols", plain()), Some(2.0));
    assert_eq!(
        cost("spacing=10,1", LoadOptions { moves: Some(Moves::Four), ..plain() }),
        Some(13.0)
    );
    let four = LoadOptions { moves: Some(Moves::Four), ..plain() };
    assert_refused("....\n", &with_rules("hex=axial", four), "hex cannot be combined");

    let hexes = read("....\n....\n", &with_rules("hex=odd-r", plain()));
    let prepared = written(|out| write::index(out, &hexes));
    assert_eq!(
        read(&prepared, &with_rules("hex=odd-r", plain())).grid.rules().hex,
        Some(Hex::OddR)
    );
    assert_refused(&prepared, &with_rules("hex=axial", plain()), "--hex odd-r; leave out");
}

#[test]
fn arrays_and_stacks_are_volumes() {
    for name in ["npy/volume.npy", "npy/volume_fortran.npy", "geotiff/stack.tif"] {
        let grid = open(name).grid;
        assert_eq!((grid.shape(), grid.rules().moves), (Shape::layered(2, 3, 4), Moves::TwentySix));
        assert_eq!(all_costs(&grid), (1..=24).map(f64::from).collect::<Vec<_>>(), "{name}");
    }
    let mut zero = fixture_bytes("npy/volume.npy");
    *zero.last_mut().unwrap() = 0;
    assert_refused(&zero, &plain(), "0 at layer 1, row 2, column 3");
    assert_refused(
        &zero,
        &LoadOptions { margin: Some(Margin::Wall), ..with_costs(Some(0.0)) },
        "layers",
    );
}

#[test]
fn voxel_maps_and_scenarios_are_x_y_z() {
    let text = String::from_utf8(fixture_bytes("voxels/small.3dmap")).unwrap();
    for bytes in savings(&text) {
        let grid = read(bytes, &plain()).grid;
        let walls = grid.shape().cells().filter(|&cell| !grid.is_open(cell));
        assert_eq!(
            walls.map(|cell| grid.shape().place(cell)).collect::<Vec<_>>(),
            [(0, 0, 1), (1, 2, 3)]
        );
    }
    assert_refused("voxel 2 2 2\n0 0 2\n", &plain(), "line 2: cell (2, 0, 0) is outside");

    let grid = open("voxels/small.3dmap").grid;
    let text = String::from_utf8(fixture_bytes("queries/small.3dscen")).unwrap();
    for bytes in savings(&text) {
        let list = Queries::from_bytes_for("q", &bytes, grid.shape(), None).unwrap();
        assert_eq!(list.coordinates(1), [0.0, 1.0, 0.0, 1.0, 2.0, 1.0]);
        for (&(start, goal), length) in list.pairs.iter().zip(list.lengths.unwrap()) {
            assert!((grid.path_cost(start, goal).unwrap().unwrap() - length).abs() < 1e-8);
        }
    }
    assert_fails(Queries::from_bytes("q", text.as_bytes()), "for a volume, but the map is flat");
}

#[test]
fn a_links_file_adds_links_and_thin_walls() {
    let folder = tempfile::tempdir().unwrap();
    let (file, links) = (folder.path().join("map.txt"), fixture("links/doors.csv"));
    std::fs::write(&file, "....\n....\n....\n").unwrap();
    let map =
        load(&file, &with_rules("moves=4", LoadOptions { links: Some(links.clone()), ..plain() }))
            .unwrap();
    let cost = |from, to| map.grid.path_cost(from, to).unwrap().unwrap();
    assert_eq!([cost((0, 0), (2, 3)), cost((2, 3), (0, 0)), cost((1, 1), (1, 0))], [1.5, 5.0, 3.0]);
    assert!(map.inputs.contains(&links));

    let lists = [
        "Cost;To Col;To Row;From Col;From Row;One Way;note\n1,5;3;2;0;0;TRUE;lift\nInf;1;1;0;1;;door\n",
        "0,0,2,3,1.5,1\n1,0,1,1,inf,0\n",
        "0 0 2 3 1.5 1\n1 0 1 1 inf\n",
    ];
    for bytes in lists.into_iter().flat_map(savings) {
        let mut grid = Grid::from_fn(3, 4, |_| true).unwrap();
        add_links(&mut grid, "links", &bytes).unwrap();
        assert_eq!(grid.links(), map.grid.links());
    }
    let faults = [
        ("0,0,2,3,inf", "links: line 1"),
        ("0,0,2,9,1", "line 1: cell (2, 9) is outside"),
        ("0,0,2,3,-1", "line 1"),
        ("", "the file is empty"),
        ("0,0,2,3,nan", "line 1"),
        ("0,0,2,3,1,2", "column 6: \"2\" is not yes or no"),
        ("from_row,from_col,to_row,to_col\n0,0,1,1", "to_col and cost"),
        ("from_row,from_col,to_row,to_col,cost,to_layer\n0,0,1,1,1,1", "cell (1, 1, 1) is outside"),
    ];
    for (text, cause) in faults {
        assert_fails(add_links(&mut map.grid.clone(), "links", text.as_bytes()), cause);
    }
}

#[test]
fn generated_worlds_are_written_and_read_back() {
    let shape = Shape::layered(4, 18, 21);
    let recipes = [
        (Recipe::new(Kind::Building, 18, 21), "moves=8"),
        (Recipe::with_shape(Kind::Volume, shape), "moves=26"),
        (Recipe::with_shape(Kind::Noise, shape), "moves=26"),
        (Recipe::with_shape(Kind::Caves, shape).hex(Hex::OddQ), "hex=odd-q"),
        (Recipe::new(Kind::Patches, 18, 21).hex(Hex::Axial), "hex=axial"),
    ];
    for (recipe, rules) in recipes {
        let grid = recipe.seed(3).build().unwrap();
        let mut copy =
            read(written(|out| write::map(out, &grid, MapStyle::Npy)), &with_rules(rules, plain()))
                .grid;
        add_links(&mut copy, "links", &written(|out| write::links(out, &grid))).unwrap();
        assert_eq!(
            (all_costs(&copy), copy.links(), copy.rules()),
            (all_costs(&grid), grid.links(), grid.rules())
        );

        let pairs = queries(&grid, 12, 1);
        let lengths: Vec<_> =
            pairs.iter().map(|&(start, goal)| grid.path_cost(start, goal).unwrap()).collect();
        assert!(lengths.iter().all(Option::is_some));
        let scenario =
            written(|out| write::scenario(out, "a.npy", &grid, pairs.iter().copied().zip(lengths)));
        assert_eq!(
            Queries::from_bytes_for("q", &scenario, grid.shape(), None).unwrap().pairs,
            pairs
        );
    }
}

#[test]
fn a_building_is_all_joined_and_a_volume_has_its_share_of_rock() {
    let building = Recipe::new(Kind::Building, 20, 30).build().unwrap();
    let field = building.field_from(&[(0, 0)]).unwrap();
    let reached = field.costs().iter().map(|cost| cost.is_finite());
    assert!(reached.eq(building.shape().cells().map(|cell| building.is_open(cell))));

    let volume = Recipe::new("volume".parse().unwrap(), 24, 24).density(0.3).build().unwrap();
    let rock = all_costs(&volume).iter().filter(|&&cost| cost == WALL).count() as f64;
    assert!((rock / 24_f64.powi(3) - 0.3).abs() < 0.03, "{rock}");
    let copy = read(written(|out| write::map(out, &volume, MapStyle::Voxels)), &plain()).grid;
    assert_eq!(all_costs(&copy), all_costs(&volume));
    assert!(write::map(&mut Vec::new(), &volume, MapStyle::Csv).is_err());
}

#[test]
fn explain_plays_hexes_and_refuses_what_it_cannot_show() {
    let explain = |grid: &Grid| {
        let explanation = Explanation::new(grid, AStar::default(), (0, 0), (1, 3)).unwrap();
        let (mut text, mut page) = (Vec::new(), Vec::new());
        explanation.write_text(&mut text).unwrap();
        let page = explanation.write_html("", &mut page).map(|_| String::from_utf8(page).unwrap());
        (String::from_utf8(text).unwrap(), page.map_err(|error| error.to_string()))
    };
    let mut grid = read("....\n....\n", &with_rules("hex=odd-r", plain())).grid;
    let (text, page) = explain(&grid);
    assert!(
        text.contains("heuristic: hex distance") && text.contains("(0,0)  F 4 = G 0 + H 4"),
        "{text}"
    );
    assert!(page.unwrap().contains(r#""hex":"odd-r""#));

    grid.add_link((0, 0), (1, 3), 0.5, Way::Both).unwrap();
    let (text, page) = explain(&grid);
    assert!(text.contains("of cost 0.5") && page.unwrap_err().contains("cannot show links"));
    let volume = open("npy/volume.npy").grid;
    assert_fails(Explanation::new(&volume, AStar::default(), (0, 0), (0, 1)), "layers");
}
