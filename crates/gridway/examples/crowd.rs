//! Moves 1,000 agents through rooms whose doors open and shut, within a fixed budget for each frame.
//!
//! Run it with `cargo run --release -p gridway --example crowd`.
//!
//! Searches take turns in slices until the frame's budget is spent, and the rest wait for the next
//! frame. Each holds the map as it was when it began, so the doors can move meanwhile. An agent
//! therefore looks before each step, and plans again if a door has shut in its way.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use fastrand::Rng;
use gridway::{Cell, Grid, Options, PausedSearch, Progress, Result};

const AGENTS: usize = 1000;
const ROOM: usize = 16;
const ROOMS_ACROSS: usize = 12;
const DOORS_SHUT: usize = 30;
/// How many cells all the searches together may expand in a frame.
const FRAME_BUDGET: u64 = 20_000;
const SLICE: u64 = 100;
/// A few searches at a time, so that a long one holds nobody up and none waits long enough to go
/// stale.
const SEARCHES_AT_ONCE: usize = 8;

struct Agent {
    cell: Cell,
    goal: Cell,
    /// The cells ahead. It is empty while the agent waits for a path.
    route: VecDeque<Cell>,
}

struct World {
    grid: Arc<Grid>,
    shut_doors: VecDeque<Cell>,
    agents: Vec<Agent>,
    /// The agents whose searches have not begun, longest waiting first.
    waiting: VecDeque<usize>,
    searches: VecDeque<(usize, PausedSearch<Arc<Grid>>)>,
    random: Rng,
    arrivals: usize,
    detours: usize,
}

/// A cell inside a room.
fn random_floor(random: &mut Rng) -> Cell {
    let mut place = || ROOM * random.usize(..ROOMS_ACROSS) + random.usize(1..ROOM);
    (place(), place())
}

impl World {
    fn new() -> Result<Self> {
        let side = ROOM * ROOMS_ACROSS;
        let grid = Grid::from_fn(side, side, |(row, col)| match (row % ROOM, col % ROOM) {
            (0, along) => row > 0 && along == ROOM / 2,
            (along, 0) => col > 0 && along == ROOM / 2,
            _ => true,
        })?;
        let mut random = Rng::with_seed(1);
        let agent = |_| {
            let (cell, goal) = (random_floor(&mut random), random_floor(&mut random));
            Agent { cell, goal, route: VecDeque::new() }
        };
        Ok(Self {
            grid: Arc::new(grid),
            shut_doors: VecDeque::new(),
            agents: (0..AGENTS).map(agent).collect(),
            waiting: (0..AGENTS).collect(),
            searches: VecDeque::new(),
            random,
            arrivals: 0,
            detours: 0,
        })
    }

    /// Shuts a door that nobody stands in, and opens the one that has been shut longest.
    fn move_doors(&mut self) -> Result<()> {
        let wall = ROOM * self.random.usize(1..ROOMS_ACROSS);
        let along = ROOM * self.random.usize(..ROOMS_ACROSS) + ROOM / 2;
        let door = if self.random.bool() { (wall, along) } else { (along, wall) };
        if self.grid.is_open(door) && self.agents.iter().all(|agent| agent.cell != door) {
            // This copies the map only if a paused search still holds it.
            let grid = Arc::make_mut(&mut self.grid);
            grid.set_wall(door)?;
            self.shut_doors.push_back(door);
            if self.shut_doors.len() > DOORS_SHUT {
                self.shut_doors.drain(..1).try_for_each(|door| grid.set_cost(door, 1.0))?;
            }
        }
        Ok(())
    }

    /// Spends one frame's budget on searches.
    fn plan(&mut self) -> Result<()> {
        for _ in 0..FRAME_BUDGET / SLICE {
            if self.searches.len() < SEARCHES_AT_ONCE
                && let Some(number) = self.waiting.pop_front()
            {
                let (Agent { cell, goal, .. }, grid) =
                    (&self.agents[number], Arc::clone(&self.grid));
                let search = PausedSearch::new(grid, *cell, &[*goal], &Options::default())?;
                self.searches.push_back((number, search));
            }
            let Some((number, search)) = self.searches.pop_front() else { break };
            match search.resume(SLICE) {
                Progress::Paused(search) => self.searches.push_back((number, search)),
                Progress::Done(answer) => {
                    let agent = &mut self.agents[number];
                    agent
                        .route
                        .extend(answer.outcome.path().iter().flat_map(|path| path.cells().skip(1)));
                    if agent.route.is_empty() {
                        agent.goal = random_floor(&mut self.random);
                        self.waiting.push_back(number);
                    }
                }
            }
        }
        Ok(())
    }

    /// Moves each agent that has a route by one cell.
    fn walk(&mut self) -> Result<()> {
        for (number, agent) in self.agents.iter_mut().enumerate() {
            let Some(next) = agent.route.pop_front() else { continue };
            if self.grid.line_of_sight(agent.cell, next)? {
                agent.cell = next;
            } else {
                agent.route.clear();
                self.detours += 1;
            }
            if agent.cell == agent.goal {
                agent.goal = random_floor(&mut self.random);
                self.arrivals += 1;
            }
            if agent.route.is_empty() {
                self.waiting.push_back(number);
            }
        }
        Ok(())
    }

    fn frame(&mut self) -> Result<()> {
        self.move_doors()?;
        self.plan()?;
        self.walk()
    }
}

fn main() -> Result<()> {
    let mut world = World::new()?;
    println!("{AGENTS} agents, with {FRAME_BUDGET} units of work in a frame at most");
    println!("frame  walking  arrivals  detours  median frame  slowest frame");
    for hundreds in 1..=10 {
        let mut times = [Duration::ZERO; 100];
        for time in &mut times {
            let begun = Instant::now();
            world.frame()?;
            *time = begun.elapsed();
        }
        times.sort();
        let walking = AGENTS - world.waiting.len() - world.searches.len();
        let (frame, World { arrivals, detours, .. }) = (100 * hundreds, &world);
        let (median, slowest) = (times[50], times[99]);
        println!(
            "{frame:5}  {walking:7}  {arrivals:8}  {detours:7}  {median:12.2?}  {slowest:13.2?}"
        );
    }
    Ok(())
}

#[test]
fn agents_arrive_and_never_stand_in_a_wall() -> Result<()> {
    let mut world = World::new()?;
    for _ in 0..300 {
        world.frame()?;
        assert!(world.agents.iter().all(|agent| world.grid.is_open(agent.cell)));
    }
    assert!(world.arrivals > AGENTS / 2 && world.detours > 0);
    Ok(())
}
