//! A search as text and as JSON lines. Both are streamed, so they have no limit on steps.

use std::fmt::{self, Display};
use std::io::{self, Write};

use gridway::{Cell, EventKind, Outcome, Path};
use serde_json::Value;

use super::Explanation;
use super::numbers::rounded;
use super::steps::Change;

impl Explanation<'_> {
    /// Writes a few lines for each step, and then the result. Numbers are rounded for reading.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<Outcome> {
        let (start, goal) = (Place(self.start), Place(self.goal));
        let (heuristic, open_list) = (self.heuristic(), self.search.open_list);
        writeln!(out, "A* from {start} to {goal}; heuristic: {heuristic}; open list: {open_list}")?;
        let (outcome, steps) = self.each_step(0, |step| {
            let Some(closed) = &step.closed else { return Ok(()) };
            writeln!(out, "step {}\n  {closed}", step.number)?;
            step.changes.iter().try_for_each(|change| writeln!(out, "  {change}"))?;
            writeln!(out, "  lists   {} open, {} closed", step.open_count, step.number)
        })?;
        writeln!(out, "{}", self.verdict(&outcome, steps))?;
        if let Some(path) = outcome.path() {
            write!(out, "path:")?;
            path.cells().try_for_each(|cell| write!(out, " {}", Place(cell)))?;
            writeln!(out)?;
        }
        Ok(outcome)
    }

    /// Writes an object for each step, and then one for the result, which alone has a `status`.
    pub fn write_json_lines(&self, out: &mut dyn Write) -> io::Result<Outcome> {
        let (outcome, steps) = self.each_step(0, |step| {
            let Some(closed) = &step.closed else { return Ok(()) };
            write!(out, r#"{{"step":{},{}"#, step.number, Members(closed))?;
            for (name, kind) in [("opened", EventKind::Opened), ("improved", EventKind::Improved)] {
                write!(out, r#","{name}":["#)?;
                let changes = step.changes.iter().filter(|change| change.kind == kind);
                for (place, change) in changes.enumerate() {
                    write!(out, "{}{{{}}}", if place == 0 { "" } else { "," }, Members(change))?;
                }
                write!(out, "]")?;
            }
            writeln!(out, r#","open_count":{},"closed_count":{}}}"#, step.open_count, step.number)
        })?;
        let path = outcome.path();
        write!(
            out,
            r#"{{"status":"{}","cost":{},"shortest":{},"steps":{steps},"heuristic":"{}","open_list":"{}","cells":["#,
            outcome.status(),
            Value::from(path.map(Path::cost)),
            Value::from(path.map(Path::is_shortest)),
            self.heuristic(),
            self.search.open_list,
        )?;
        for (place, (row, col)) in path.into_iter().flat_map(Path::cells).enumerate() {
            write!(out, "{}[{row},{col}]", if place == 0 { "" } else { "," })?;
        }
        writeln!(out, "]}}")?;
        Ok(outcome)
    }

    /// How the search ended, in a sentence or two.
    pub(super) fn verdict(&self, outcome: &Outcome, steps: usize) -> String {
        let steps = format!("after closing {steps} cell{}", if steps == 1 { "" } else { "s" });
        match (outcome, outcome.path().map(|path| rounded(path.cost()))) {
            (Outcome::Found(path), Some(cost)) if path.is_shortest() => {
                format!("Found a shortest path, of cost {cost}, {steps}.")
            }
            (_, Some(cost)) => format!(
                "Found a path of cost {cost}, {steps}. It is possibly not shortest: the {} \
                 heuristic can overestimate under these rules.",
                self.heuristic()
            ),
            (Outcome::StartBlocked, _) => "No path: the start is a wall.".into(),
            (Outcome::GoalBlocked, _) => "No path: the goal is a wall.".into(),
            _ => format!("No path: the open list was empty {steps}."),
        }
    }
}

impl Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = match self.kind {
            EventKind::Closed => "close",
            EventKind::Opened => "open",
            EventKind::Improved => "improve",
        };
        let [f, g, h] = self.shown();
        write!(out, "{verb:7} {}  F {f} = G {g} + H {h}", Place(self.cell))?;
        self.parent.map_or(Ok(()), |parent| write!(out, "  parent {}", Place(parent)))
    }
}

/// A change as the members of a JSON object.
struct Members<'a>(&'a Change);

impl Display for Members<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Change { cell: (row, col), parent, f, g, h, .. } = *self.0;
        let [f, g, h] = [f, g, h].map(Value::from);
        write!(out, r#""cell":[{row},{col}],"f":{f},"g":{g},"h":{h},"parent":"#)?;
        match parent {
            Some((row, col)) => write!(out, "[{row},{col}]"),
            None => out.write_str("null"),
        }
    }
}

struct Place(Cell);

impl Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({},{})", self.0.0, self.0.1)
    }
}
