//! A query on a flat map of rectangular cells, from its ends to the shortest line round the walls.

use gridway::{Cell, Grid, Options, Point, Result, Status};

use crate::graph::Graph;
use crate::line::{Line, LineAnswer};
use crate::mesh::{Body, Mesh, Spot};

/// A bend is left out if it is within this share of its legs' length of being straight.
const STRAIGHT: f64 = 1e-13;

/// A line that still meets new obstacles after this many searches is in a crowd, and takes them all.
const MOST_DETOURS: usize = 6;

pub(crate) struct Exact<'a> {
    pub grid: &'a Grid,
    pub graph: &'a Graph,
    pub options: &'a Options<'a>,
    /// The height and the width of a cell.
    pub sides: [f64; 2],
    /// In reading order, without one that is under the start.
    pub obstacles: &'a [Cell],
}

impl Exact<'_> {
    /// The shortest line, if it is no longer than `limit`, with its length for a cost.
    ///
    /// Obstacles only take lines away, so one that misses those that it ignored is the shortest. They
    /// are therefore added to the mesh only as lines meet them.
    pub fn answer(&self, start: Point, goal: Point, limit: f64) -> Result<LineAnswer> {
        let mut answer = self.answer_in(&self.graph.mesh, start, goal, limit)?;
        let mut met = self.obstacles_met(&answer, [start, goal]);
        if met.is_empty() {
            return Ok(answer);
        }
        let (mut mesh, mut added) = (self.graph.copy_mesh()?, Vec::new());
        for _ in 0..MOST_DETOURS {
            if mesh.repair(self.grid, self.obstacles, &met)?.is_empty() {
                mesh.repair(self.grid, &[], &added)?;
                self.graph.keep_spare(mesh);
                return Ok(answer);
            } else if locate(&mesh, start).is_none() {
                break;
            }
            added.append(&mut met);
            answer = self.answer_in(&mesh, start, goal, limit)?;
            met = self.obstacles_met(&answer, [start, goal]);
        }
        self.answer_among_all(mesh, start, goal, limit)
    }

    /// The obstacles that could change an answer: those that its line touches, or else its ends.
    fn obstacles_met(&self, answer: &LineAnswer, ends: [Point; 2]) -> Vec<Cell> {
        let body = &self.graph.mesh.body;
        let is_met = |&cell: &Cell| match &answer.line {
            Some(line) => line.points.windows(2).any(|leg| body.meets(leg[0], leg[1], cell)),
            None => self.options.snap || ends.iter().any(|&end| body.meets(end, end, cell)),
        };
        self.obstacles.iter().copied().filter(is_met).collect()
    }

    /// Adds every obstacle to a copy of the mesh, and searches that.
    fn answer_among_all(
        &self,
        mut mesh: Mesh,
        start: Point,
        goal: Point,
        limit: f64,
    ) -> Result<LineAnswer> {
        mesh.repair(self.grid, self.obstacles, self.obstacles)?;
        let Some(clear) = self.escape(&mesh, start) else {
            return self.answer_in(&mesh, start, goal, limit);
        };
        let first_leg = mesh.body.distance(start, clear);
        let mut answer = self.answer_in(&mesh, clear, goal, limit - first_leg)?;
        if let Some(line) = &mut answer.line {
            line.points.insert(0, start);
            (line.cost, line.is_exact) = (line.cost + first_leg, false);
        }
        Ok(answer)
    }

    /// If the body is clear of the walls but overlaps an obstacle: the nearest point at which it
    /// does not, and to which it can go straight without coming nearer to that obstacle.
    fn escape(&self, mesh: &Mesh, start: Point) -> Option<Point> {
        let (bare, body) = (&*self.graph.mesh, mesh.body);
        let from = locate(bare, start).filter(|_| locate(mesh, start).is_none())?;
        let is_open_way = |to: Point| {
            let is_passed = |&cell: &Cell| match body.meets(start, start, cell) {
                true => body.leads_away(start, to, cell),
                false => !body.meets(start, body.unshrunk(to), cell),
            };
            bare.locate(to).is_some_and(|to| bare.sees(&from, &to))
                && self.obstacles.iter().all(is_passed)
        };
        let spots = mesh.nearest_free(start, self.way_clear(), &is_open_way);
        spots.first().map(|spot| body.unshrunk(spot.point))
    }

    /// The farthest that a body has to move to get clear of a wall that its centre is not in.
    fn way_clear(&self) -> f64 {
        std::f64::consts::SQRT_2 * self.options.radius + self.sides[0].max(self.sides[1])
    }

    fn answer_in(&self, mesh: &Mesh, start: Point, goal: Point, limit: f64) -> Result<LineAnswer> {
        let mut answer = LineAnswer::from(Status::StartBlocked);
        let Some(from) = self.place(mesh, start, goal, &mut answer.moved_start) else {
            return Ok(answer);
        };
        let start = answer.moved_start.unwrap_or(start);
        let to = self.place(mesh, goal, start, &mut answer.moved_goal);
        let goal = answer.moved_goal.unwrap_or(goal);
        let line_to = |to: &Spot, end: Point| -> Result<Option<Line>> {
            let bends = self.graph.bends(mesh, [&from, to], limit * (1.0 + 1e-6))?;
            Ok(bends.map(|bends| line(&mesh.body, start, bends, end)).filter(|it| it.cost <= limit))
        };
        answer.line = to.map(|to| line_to(&to, goal)).transpose()?.flatten();
        answer.status = match to {
            _ if answer.line.is_some() => Status::Found,
            _ if self.options.nearest => Status::Partial,
            None => Status::GoalBlocked,
            Some(_) if limit.is_finite() => Status::OutOfBudget,
            Some(_) => Status::Unreachable,
        };
        if answer.status == Status::Partial {
            let ends = mesh.nearest_reachable(&from, goal)?;
            let lines = ends.iter().map(|to| line_to(to, mesh.body.unshrunk(to.point)).transpose());
            let lines: Vec<Line> = lines.flatten().collect::<Result<_>>()?;
            answer.line = lines.into_iter().min_by(|one, other| one.cost.total_cmp(&other.cost));
        }
        Ok(answer)
    }

    /// The spot at an end, or else the one to which it is snapped, which is then noted as `moved`.
    fn place(
        &self,
        mesh: &Mesh,
        end: Point,
        towards: Point,
        moved: &mut Option<Point>,
    ) -> Option<Spot> {
        let spot = locate(mesh, end);
        if spot.is_some() || !self.options.snap {
            return spot;
        }
        // An end that is only too near a wall must not cross one.
        let is_in_view = |to: Point| matches!(self.grid.raycast(end, to, 0.0), Ok(None));
        let is_in_wall = !is_in_view(end);
        let mut reach =
            self.options.snap_distance.map_or(f64::INFINITY, |it| it + mesh.body.rounding());
        if !is_in_wall && locate(&self.graph.mesh, end).is_none() {
            reach = reach.min(self.way_clear());
        }
        let ties = mesh.nearest_free(end, reach, &|to| is_in_wall || is_in_view(to));
        let distance = |spot: &Spot| mesh.body.distance(spot.point, towards);
        let spot =
            ties.into_iter().min_by(|one, other| distance(one).total_cmp(&distance(other)))?;
        *moved = Some(mesh.body.unshrunk(spot.point));
        Some(spot)
    }
}

/// The spot at a point, allowing for the rounding of a body's position against a wall.
fn locate(mesh: &Mesh, point: Point) -> Option<Spot> {
    let nearby = || mesh.nearest_free(point, mesh.body.rounding(), &|_| true).first().copied();
    mesh.locate(point).or_else(|| (!mesh.body.is_point()).then(nearby)?)
}

/// The line through some corners of a mesh, without those at which it runs straight on.
fn line(body: &Body, start: Point, bends: Vec<Point>, end: Point) -> Line {
    let mut points = Vec::with_capacity(bends.len() + 2);
    points.push(start);
    for next in bends.into_iter().map(|bend| body.unshrunk(bend)).chain([end]) {
        while let [.., before, bend] = points[..] {
            let [one, other] = [before, next].map(|it| (it.0 - bend.0, it.1 - bend.1));
            let size = one.0.abs() + one.1.abs() + other.0.abs() + other.1.abs();
            if (one.0 * other.1 - one.1 * other.0).abs() > STRAIGHT * size * size {
                break;
            }
            points.pop();
        }
        points.push(next);
    }
    let cost = points.windows(2).map(|leg| body.distance(leg[0], leg[1])).sum();
    Line { points, cost, is_exact: true }
}
