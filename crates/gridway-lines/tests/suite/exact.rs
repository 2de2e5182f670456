//! Lines on flat maps of walls: against the oracle, and against themselves under any history.

use fastrand::Rng;
use gridway::{Grid, Options, Point, Status};
use gridway_lines::{LineAnswer, Lines};

use crate::oracle::{PARTS, Place, World, point};

fn check(world: &World, [start, goal]: [Place; 2], answer: &LineAnswer) {
    let (status, length) = match (world.is_clear(start, start), world.is_clear(goal, goal)) {
        (false, _) => (Status::StartBlocked, None),
        (_, false) => (Status::GoalBlocked, None),
        _ => world
            .shortest(start, goal)
            .map_or((Status::Unreachable, None), |it| (Status::Found, Some(it))),
    };
    assert_eq!(answer.status, status, "{start:?} to {goal:?} in {world:?}");
    if let Some((line, length)) = answer.line.as_ref().zip(length) {
        assert!((line.cost() - length).abs() < 1e-9, "{line:?} is not {length} in {world:?}");
        assert!((world.follow(line.points()) - length).abs() < 1e-9);
        assert_eq!([line.points()[0], *line.points().last().unwrap()], [start, goal].map(point));
        assert!(line.is_exact());
    }
}

/// Mostly a place at which the body fits.
fn random_end(world: &World, rng: &mut Rng) -> Place {
    let mut places = (0..6).map(|_| world.random_place(rng));
    places.find(|&it| world.is_clear(it, it)).unwrap_or_else(|| world.random_place(rng))
}

#[test]
fn lines_match_a_plain_visibility_graph() {
    let mut bent = 0;
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let world = World::random(rng, 11);
        let (grid, lines) = (world.grid(), Lines::new());
        let options = Options { radius: world.real_radius(), ..Options::default() };
        for query in 0..6 {
            if query == 3 {
                lines.set_up(&grid, options.radius).unwrap();
            }
            let ends = [(); 2].map(|()| random_end(&world, rng));
            let answer = lines.find_line(&grid, point(ends[0]), point(ends[1]), &options).unwrap();
            check(&world, ends, &answer);
            let points = answer.line.as_ref().map_or(&[][..], |line| line.points());
            for leg in points.windows(2) {
                let hit = grid.raycast(leg[0], leg[1], options.radius).unwrap();
                assert_eq!(hit, None, "{leg:?} in {world:?}");
            }
            bent += usize::from(points.len() > 2);
        }
    }
    assert!(bent > 500, "only {bent} lines had a bend");
}

#[test]
fn a_ray_is_clear_just_when_the_oracle_says_so() {
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let world = World { radius: 0, ..World::random(rng, 7) };
        let grid = world.grid();
        for _ in 0..20 {
            let [start, end] = [(); 2].map(|()| random_end(&world, rng));
            let hit = grid.raycast(point(start), point(end), 0.0).unwrap();
            // A ray may end at a corner between two walls from either side.
            if end.iter().any(|at| at.rem_euclid(PARTS) != PARTS / 2) || hit.is_some() {
                assert_eq!(
                    hit.is_none(),
                    world.is_clear(start, end),
                    "{start:?} {end:?} {world:?}"
                );
            }
        }
    }
}

#[test]
fn obstacles_are_walls_for_one_query() {
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let mut world = World::random(rng, 11);
        let (grid, lines, radius) = (world.grid(), Lines::new(), world.real_radius());
        if rng.bool() {
            lines.set_up(&grid, radius).unwrap();
        }
        let obstacles = Vec::from_iter((0..rng.usize(1..5)).map(|_| world.random_cell(rng)));
        obstacles.iter().for_each(|&(row, col)| world.open[row][col] = false);
        for _ in 0..4 {
            let ends @ [start, goal] = [(); 2].map(|()| random_end(&world, rng));
            if world.is_clear(start, start)
                && !obstacles.contains(&grid.cell_at(point(start)).unwrap())
            {
                let options = Options { radius, obstacles: &obstacles, ..Options::default() };
                check(
                    &world,
                    ends,
                    &lines.find_line(&grid, point(start), point(goal), &options).unwrap(),
                );
            }
        }
    }
}

#[test]
fn a_line_through_a_crowd_is_that_on_a_map_with_the_crowd_as_walls() {
    let mut detours = 0;
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let world = World::random(rng, 40);
        let (grid, lines, radius) = (world.grid(), Lines::new(), world.real_radius());
        if rng.bool() {
            lines.set_up(&grid, radius).unwrap();
        }
        for _ in 0..12 {
            let count = rng.usize(1..=grid.shape().cell_count().div_ceil(12));
            let crowd = Vec::from_iter((0..count).map(|_| world.random_cell(rng)));
            let [start, goal] = [(); 2].map(|()| point(random_end(&world, rng)));
            let bare =
                Options { radius, snap: rng.bool(), nearest: rng.bool(), ..Options::default() };
            let options = Options { obstacles: &crowd, ..bare };
            let answer = lines.find_line(&grid, start, goal, &options).unwrap();
            assert_eq!(answer, Lines::new().find_line(&grid, start, goal, &options).unwrap());

            let mut walled = grid.clone();
            crowd.iter().for_each(|&cell| walled.set_wall(cell).unwrap());
            let expected = Lines::new().find_line(&walled, start, goal, &bare).unwrap();
            // Obstacles differ from walls for a body that starts on one, and in how far ends snap.
            let is_blocked = |end| walled.raycast(end, end, 2.0 * radius + 0.1).unwrap().is_some();
            if is_blocked(start) || bare.snap && is_blocked(goal) {
                continue;
            }
            let cost = |answer: &LineAnswer| answer.line.as_ref().map_or(0.0, |line| line.cost());
            assert_eq!(answer.status, expected.status, "seed {seed}");
            assert!((cost(&answer) - cost(&expected)).abs() < 1e-9, "seed {seed}");
            detours += usize::from(answer != lines.find_line(&grid, start, goal, &bare).unwrap());
        }
    }
    assert!(detours > 200, "obstacles changed only {detours} lines");
}

#[test]
fn no_history_of_queries_and_edits_changes_a_line() {
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let mut world = World::random(rng, 40);
        if seed % 4 == 0 {
            // Pillars in rows give many lines of equal length.
            for (row, cells) in world.open.iter_mut().enumerate() {
                (0..cells.len()).for_each(|col| cells[col] = row % 4 < 3 || col % 4 < 3);
            }
        }
        let (mut grid, lines, radius) = (world.grid(), Lines::new(), world.real_radius());
        let options = Options { radius, ..Options::default() };
        for _ in 0..12 {
            if rng.bool() {
                lines.set_up(&grid, radius).unwrap();
            }
            let only_adds_walls = rng.bool();
            for _ in 0..rng.usize(..4) {
                let cell @ (row, col) = world.random_cell(rng);
                world.open[row][col] = !world.open[row][col] && !only_adds_walls;
                grid.set_cost(cell, if world.open[row][col] { 1.0 } else { f64::INFINITY })
                    .unwrap();
            }
            let mut end = || point(world.random_place(rng));
            let queries: Vec<(Point, Point)> = (0..20).map(|_| (end(), end())).collect();
            let kept = lines.find_lines(&grid, &queries, &options).unwrap();
            let fresh = Lines::new().find_lines(&world.grid(), &queries, &options).unwrap();
            kept.iter()
                .zip(&fresh)
                .for_each(|(kept, fresh)| assert_eq!(kept, fresh, "seed {seed}"));
        }
    }
}

#[test]
fn a_body_fits_a_gap_of_just_its_width() {
    let door =
        |width: usize| Grid::from_fn(9, 9, |(row, col)| row != 4 || (3..3 + width).contains(&col));
    for (width, radius) in [(1, 0.5), (2, 1.0), (3, 1.5), (3, 0.15 / 0.1), (3, 1.5 + 1e-8)] {
        let status = |radius| {
            let options = Options { radius, ..Options::default() };
            Lines::new()
                .find_line(&door(width).unwrap(), (1.0, 7.0), (7.0, 1.0), &options)
                .unwrap()
                .status
        };
        assert_eq!(status(radius), Status::Found);
        assert_ne!(status(radius + 1e-5), Status::Found);
    }
}

#[test]
fn one_finder_can_be_given_other_grids_and_many_radii() {
    let lines = Lines::new();
    for round in 0..40 {
        let grid = Grid::from_fn(9, 9, |(row, col)| row != 4 || col > round % 3 + 3).unwrap();
        let options = Options { radius: (round % 10) as f64 / 10.0, ..Options::default() };
        let find =
            |lines: &Lines| lines.find_line(&grid, (1.0, 1.0), (7.0, 1.0), &options).unwrap();
        assert_eq!(find(&lines), find(&Lines::new()));
        assert_eq!(find(&lines.clone()).status, Status::Found);
    }
}
