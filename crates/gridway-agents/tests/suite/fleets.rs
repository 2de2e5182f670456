//! Fleets whose goals, agents and maps keep changing.

use std::collections::HashSet;

use fastrand::Rng;
use gridway::{Cell, Grid};
use gridway_agents::{AgentStatus, Fleet};

use crate::checker::fault;
use crate::maps::{KINDS, drawn, mainland, random_ends, random_map};

#[track_caller]
pub fn checked_step(fleet: &mut Fleet, grid: &Grid, held: &[usize], follow: bool) {
    let before = fleet.positions().to_vec();
    let after = fleet.step(grid, held).unwrap();
    assert_eq!(fault(grid, &before, after, follow), None);
    assert!(held.iter().all(|&agent| before[agent] == after[agent]));
}

/// Steps until the fleet has settled, and returns how many ticks that took.
#[track_caller]
pub fn settle(fleet: &mut Fleet, grid: &Grid, follow: bool, limit: usize) -> usize {
    let settles = |_: &usize| {
        checked_step(fleet, grid, &[], follow);
        fleet.is_settled()
    };
    (1..=limit).find(settles).expect("the fleet settles")
}

fn statuses(fleet: &Fleet) -> Vec<AgentStatus> {
    fleet.statuses().collect()
}

#[test]
fn every_tick_is_valid_and_a_saved_fleet_goes_on_alike() {
    for seed in 0..48 {
        let (rng, kind) = (&mut Rng::with_seed(seed), KINDS[seed as usize % KINDS.len()]);
        // The large maps have routes and fields, and the small ones traffic tables.
        let (side, follow) = ([14, 130, 14, 14][seed as usize / KINDS.len()], rng.usize(..3) > 0);
        let mut grid = random_map(kind, side, side, 0.12, rng);
        let cells: Vec<Cell> =
            mainland(&grid, rng).into_iter().filter(|it| it.0 < 15 && it.1 < 15).collect();
        let (starts, goals) = random_ends(&cells, 30, rng);
        let mut fleets =
            [(); 2].map(|()| Fleet::new(&grid, &starts, &goals).unwrap().with_follow(follow));
        println!("seed {seed}, {kind:?}");
        for _ in 0..80 {
            let (cell, count, action) =
                (cells[rng.usize(..cells.len())], fleets[0].len(), rng.usize(..12));
            let some: Vec<usize> = (0..rng.usize(1..20)).map(|_| rng.usize(..count)).collect();
            if action == 0 {
                grid.set_cost(cell, [1.0, 3.0, f64::INFINITY][rng.usize(..3)]).unwrap();
            }
            for fleet in fleets.iter_mut().filter(|_| grid.is_open(cell)) {
                match action {
                    1 => fleet.set_goals(&grid, &some, &vec![cell; some.len()]).unwrap(),
                    2..6 => fleet.set_goals(&grid, &some[..1], &[cell]).unwrap(),
                    6 => fleet.set_goals(&grid, &some[..1], &[None]).unwrap(),
                    7 if !fleet.positions().contains(&cell) => {
                        fleet.add(&grid, &[cell], &[cell]).unwrap();
                    }
                    8 => fleet.remove(&some[..1]).unwrap(),
                    _ => {}
                }
            }
            if rng.usize(..8) == 0 {
                fleets[1] = Fleet::from_bytes(&grid, &fleets[1].to_bytes(&grid)).unwrap();
            }
            let held = [0, rng.usize(..fleets[0].len())];
            fleets.iter_mut().for_each(|fleet| checked_step(fleet, &grid, &held, follow));
            assert_eq!(fleets[0].positions(), fleets[1].positions());
        }
    }
}

#[test]
fn agents_with_their_own_goals_all_get_there() {
    for seed in 0..300 {
        let (rng, kind) = (&mut Rng::with_seed(seed), KINDS[seed as usize % KINDS.len()]);
        let grid = random_map(kind, 16, 16, 0.2, rng);
        let (cells, follow) = (mainland(&grid, rng), rng.usize(..3) > 0);
        let (starts, goals) = random_ends(&cells, cells.len() / 6, rng);
        println!("seed {seed}, {kind:?}, follow {follow}");
        let mut fleet = Fleet::new(&grid, &starts, &goals).unwrap().with_follow(follow);
        settle(&mut fleet, &grid, follow, 1000);
        assert!(
            goals.iter().zip(fleet.positions()).all(|(goal, &at)| goal.is_none_or(|it| it == at))
        );
    }
}

#[test]
fn no_agent_starves_while_goals_keep_coming() {
    for (seed, kind) in (0..).zip(KINDS) {
        let rng = &mut Rng::with_seed(seed);
        let grid = random_map(kind, 12, 12, 0.2, rng);
        let cells = mainland(&grid, rng);
        let count = cells.len() / 3;
        let mut fleet = Fleet::new(&grid, &cells[..count], &cells[count..2 * count]).unwrap();
        let mut last_arrivals = vec![0; count];
        for tick in 0..500 {
            checked_step(&mut fleet, &grid, &[], true);
            for agent in (0..count)
                .filter(|&it| statuses(&fleet)[it] == AgentStatus::Arrived)
                .collect::<Vec<_>>()
            {
                last_arrivals[agent] = tick;
                fleet.set_goals(&grid, &[agent], &[cells[rng.usize(..cells.len())]]).unwrap();
            }
            assert!(last_arrivals.iter().all(|last| tick - last < 250), "{kind:?}");
        }
    }
}

#[test]
fn an_agent_waits_for_a_door_and_takes_a_new_short_cut() {
    for padding in [0, 400] {
        let rows =
            ["...#...", ".#.#.#.", ".#...#."].map(|row| row.to_owned() + &"#".repeat(padding));
        let mut grid = drawn(&rows.each_ref().map(String::as_str));
        let mut fleet = Fleet::new(&grid, &[(2, 0)], &[(2, 6)]).unwrap();
        fleet.step(&grid, &[]).unwrap();
        grid.set_wall((2, 3)).unwrap();
        assert_eq!(fleet.step(&grid, &[]).unwrap(), [(1, 0)]);
        assert_eq!(statuses(&fleet), [AgentStatus::Unreachable]);
        grid.set_cost((2, 3), 1.0).unwrap();
        assert_eq!(fleet.step(&grid, &[]).unwrap(), [(0, 0)]);
        grid.set_cost((0, 3), 1.0).unwrap();
        assert_eq!(settle(&mut fleet, &grid, true, 20), 8);
    }
}

#[test]
fn agents_go_round_one_that_has_broken_down() {
    let grid = drawn(&[".......", ".#####.", ".#####.", "......."]);
    let mut fleet = Fleet::new(&grid, &[(0, 0), (0, 3)], &[Some((0, 6)), None]).unwrap();
    (0..30).for_each(|_| checked_step(&mut fleet, &grid, &[1], true));
    assert_eq!(fleet.positions(), [(0, 6), (0, 3)]);
}

#[test]
fn a_swap_in_a_corridor_is_stuck() {
    let grid = drawn(&["....."]);
    let mut fleet = Fleet::new(&grid, &[(0, 0), (0, 4)], &[(0, 4), (0, 0)]).unwrap();
    (0..300).for_each(|_| checked_step(&mut fleet, &grid, &[], true));
    assert_eq!(statuses(&fleet), [AgentStatus::Stuck; 2]);
}

#[test]
fn changed_bytes_with_a_right_checksum_are_refused_or_make_a_fleet_that_runs() {
    // The narrow map has traffic tables, and the wide one routes.
    for cols in [4, 1200] {
        let grid = Grid::from_fn(3, cols, |(_, col)| col < 4).unwrap();
        let goals = [Some((2, 3)), Some((2, 3)), Some((1, 0)), None];
        let mut fleet = Fleet::new(&grid, &[(0, 0), (0, 1), (2, 3), (1, 1)], &goals).unwrap();
        fleet.step(&grid, &[]).unwrap();
        let saved = fleet.to_bytes(&grid);
        let body = &saved[..saved.len() - 4];
        for (place, value) in (0..body.len()).flat_map(|it| [0, 1, 2, 3, 5, 127].map(|to| (it, to)))
        {
            let mut bytes = body.to_vec();
            bytes[place] = value;
            bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
            if let Ok(mut fleet) = Fleet::from_bytes(&grid, &bytes) {
                let steps = (0..3).map_while(|_| Some(fleet.step(&grid, &[]).ok()?.to_vec()));
                assert!(
                    steps.into_iter().all(|it| HashSet::<&Cell>::from_iter(&it).len() == it.len())
                );
            }
        }
    }
}

#[test]
fn bytes_whose_unit_of_cost_is_not_positive_and_finite_are_refused() {
    let grid = drawn(&["...."]);
    let saved = Fleet::new(&grid, &[(0, 0)], &[(0, 3)]).unwrap().to_bytes(&grid);
    let place = saved.windows(8).position(|bytes| bytes == 1f64.to_le_bytes()).unwrap();
    for unit in [2.0, 0.0, -1e-300, f64::INFINITY, f64::NAN] {
        let mut bytes = saved[..saved.len() - 4].to_vec();
        bytes[place..][..8].copy_from_slice(&unit.to_le_bytes());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        assert_eq!(Fleet::from_bytes(&grid, &bytes).is_ok(), unit == 2.0, "{unit}");
    }
}

#[test]
fn a_call_that_is_refused_changes_nothing() {
    let grid = drawn(&["..#."]);
    let mut fleet = Fleet::new(&grid, &[(0, 0)], &[(0, 1)]).unwrap();
    let saved = fleet.to_bytes(&grid);
    let errors = [
        fleet.set_goals(&grid, &[0, 0], &[(0, 0), (0, 2)]).unwrap_err(),
        fleet.add(&grid, &[(0, 3), (0, 0)], &[None, None]).unwrap_err(),
        fleet.remove(&[0, 1]).unwrap_err(),
        fleet.step(&drawn(&[".."]), &[]).unwrap_err(),
    ];
    let messages = [
        "the goal of agent 0, (0, 2), is a wall",
        "agents 0 and 2 both start at (0, 0)",
        "there is no agent 1; the fleet has 1, from 0",
        "the fleet is on a grid of 1 × 4, not of 1 × 2",
    ];
    assert_eq!(errors.map(|error| error.to_string()), messages);
    assert_eq!(fleet.to_bytes(&grid), saved);
    assert!((0..saved.len()).all(|end| Fleet::from_bytes(&grid, &saved[..end]).is_err()));
}
