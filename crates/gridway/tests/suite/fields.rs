//! Fields, ranges and matrices, against the plain Dijkstra.

use fastrand::Rng;
use gridway::{Cell, Error, Field, Grid, Moves, Rules, Shape};

use crate::maps::random_cell;
use crate::oracle::{Map, close, dijkstra};
use crate::terrain::random_terrain;

fn random_cells(random: &mut Rng, map: &Map, most: usize) -> Vec<Cell> {
    (0..random.usize(..=most)).map(|_| random_cell(random, map)).collect()
}

/// Cells of which one is open, or else none.
fn random_sources(random: &mut Rng, map: &Map, most: usize) -> Vec<Cell> {
    let cells = random_cells(random, map, most);
    if cells.iter().any(|&cell| map.is_open(cell)) { cells } else { Vec::new() }
}

/// The cost from each cell to the nearest target, by a search from each cell.
fn distances_to(map: &Map, targets: &[Cell]) -> Vec<f64> {
    let nearest = |distances: Vec<f64>| {
        targets.iter().map(|&target| distances[map.index(target)]).fold(f64::INFINITY, f64::min)
    };
    map.cells().map(|cell| nearest(map.distances(&[cell]))).collect()
}

/// Checks a field's costs, and walks the path of every `stride`th cell.
fn check(map: &Map, field: &Field, expected: &[f64], seeds: &[Cell], outward: bool, stride: usize) {
    assert_eq!(
        (field.rows(), field.cols(), field.costs().len()),
        (map.rows, map.cols, expected.len())
    );
    assert!(field.costs().iter().zip(expected).all(|(&one, &other)| close(one, other)), "{map:?}");
    for cell in map.cells().step_by(stride) {
        let Some(path) = field.path(cell) else {
            assert!(expected[map.index(cell)].is_infinite() && field.next_step(cell).is_none());
            continue;
        };
        let mut way: Vec<Cell> = path.cells().collect();
        map.walk(&path, way[0], way[way.len() - 1]);
        if outward {
            way.reverse();
        }
        assert!(way[0] == cell && seeds.contains(&way[way.len() - 1]));
        assert_eq!((path.cost(), field.next_step(cell)), (field.cost(cell), way.get(1).copied()));
    }
}

#[test]
fn fields_from_sources() {
    let mut random = Rng::with_seed(41);
    for (count, longest_side, stride) in [(600, 12, 1), (200, 50, 41), (30, 200, 997)] {
        for _ in 0..count {
            let map = random_terrain(&mut random, longest_side);
            let most = if random.u8(..8) == 0 { map.costs.len() } else { 3 };
            let sources = random_sources(&mut random, &map, most);
            let field = map.grid().field_from(&sources).unwrap();
            check(&map, &field, &map.distances(&sources), &sources, true, stride);
        }
    }
}

#[test]
fn fields_to_targets() {
    let mut random = Rng::with_seed(42);
    for _ in 0..400 {
        let map = random_terrain(&mut random, 10);
        let targets = random_sources(&mut random, &map, 3);
        let field = map.grid().field_to(&targets).unwrap();
        check(&map, &field, &distances_to(&map, &targets), &targets, false, 1);
    }
}

#[test]
fn a_range_is_the_part_of_a_field_within_the_limit() {
    let mut random = Rng::with_seed(43);
    for _ in 0..300 {
        let map = random_terrain(&mut random, 70);
        let (grid, cells) = (map.grid(), random_sources(&mut random, &map, 3));
        let fields = [grid.field_from(&cells).unwrap(), grid.field_to(&cells).unwrap()];
        for (field, range) in fields.iter().zip([Grid::range_from, Grid::range_to]) {
            let some_cost = field.cost(random_cell(&mut random, &map));
            for limit in [some_cost, some_cost / 8.0, 0.0] {
                let all = map.cells().map(|cell| (cell, field.cost(cell)));
                let within: Vec<_> = all
                    .filter(|&(_, cost)| cost <= limit * (1.0 + 1e-11) && cost.is_finite())
                    .collect();
                assert_eq!(range(&grid, &cells, limit).unwrap(), within, "{limit} on {map:?}");
            }
        }
    }
}

#[test]
fn matrices() {
    let mut random = Rng::with_seed(44);
    for _ in 0..300 {
        let map = random_terrain(&mut random, 40);
        let (starts, goals) =
            (random_cells(&mut random, &map, 5), random_cells(&mut random, &map, 5));
        let matrix = map.grid().cost_matrix(&starts, &goals).unwrap();
        assert_eq!(matrix.len(), starts.len() * goals.len());
        for (row, &start) in matrix.chunks(goals.len().max(1)).zip(&starts) {
            let distances = map.distances(&[start]);
            assert!(
                row.iter()
                    .zip(&goals)
                    .all(|(&cost, &goal)| close(cost, distances[map.index(goal)]))
            );
        }
    }
}

#[test]
fn bad_requests_are_errors() {
    let grid = Grid::from_costs(1, 2, &[1, 2]).unwrap();
    assert!(matches!(grid.field_from(&[(1, 0)]), Err(Error::OutOfBounds { .. })));
    assert!(matches!(grid.cost_matrix(&[], &[(0, 2)]), Err(Error::OutOfBounds { .. })));
    for limit in [-1.0, f64::NAN] {
        assert!(matches!(grid.range_to(&[(0, 0)], limit), Err(Error::BadLimit(_))));
    }
    let field = grid.field_to(&[(0, 0)]).unwrap();
    assert!(field.cost((5, 5)).is_infinite() && field.path((5, 5)).is_none());
}

/// Its front is large enough for the buckets to be sorted.
#[test]
fn a_wide_front_in_a_volume() {
    const SIDE: usize = 36;
    let (mut random, shape) = (Rng::with_seed(45), Shape::layered(SIDE, SIDE, SIDE));
    let costs = Vec::from_iter((0..shape.cell_count()).map(|_| f64::from(random.u8(2..4))));
    let rules = Rules { moves: Moves::TwentySix, diagonal_cost: 1.0, ..Rules::default() };
    let grid = Grid::from_shape(shape, &costs).unwrap().with_rules(rules).unwrap();
    let (centre, costs) = (shape.cell(SIDE / 2, SIDE / 2, SIDE / 2).unwrap(), &costs);
    let near = |place: usize| place.saturating_sub(1)..SIDE.min(place + 2);
    let expected = dijkstra(costs.len(), [shape.index(centre)].into_iter(), |index| {
        let rows = near(index / SIDE / SIDE)
            .flat_map(move |layer| near(index / SIDE % SIDE).map(move |row| layer * SIDE + row));
        let cells = rows.flat_map(move |row| near(index % SIDE).map(move |col| row * SIDE + col));
        cells.map(|next| (next, costs[next]))
    });
    assert!(grid.field_from(&[centre]).unwrap().costs() == expected);
    assert_eq!(grid.path_cost(centre, (0, 0)).unwrap(), Some(expected[0]));
}
