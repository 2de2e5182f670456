//! Places, costs and outcomes as text. It is built by hand, since a path or a batch can have
//! millions of numbers.

use gridway::{Answer, Cell, Outcome, Path};
use gridway_io::write::{push_integer, push_number};
use serde_json::{Map, Value};

use crate::places::Places;

/// Why there is no path to the goal, for a person.
pub fn reason(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::StartBlocked => "the start is blocked",
        Outcome::GoalBlocked => "the goal is blocked",
        Outcome::Partial(_) => "the path ends at the reachable cell nearest to the goal",
        Outcome::OutOfBudget => "the search ran out of budget",
        _ => "the goal cannot be reached from the start",
    }
}

/// A cell as the user would type it.
pub fn spelled(cell: Cell, places: Places) -> String {
    String::from_utf8_lossy(&Report::new(places).place(cell, ",").bytes).into_owned()
}

/// The properties that every GeoJSON feature has.
pub fn properties(status: &str, cost: Option<f64>) -> Map<String, Value> {
    Map::from_iter([("status".into(), status.into()), ("cost".into(), cost.into())])
}

/// Text under construction.
pub struct Report<'a> {
    pub bytes: Vec<u8>,
    places: Places<'a>,
}

impl<'a> Report<'a> {
    pub fn new(places: Places<'a>) -> Self {
        Self { bytes: Vec::new(), places }
    }

    /// Adds text that needs no escaping.
    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.bytes.extend_from_slice(text.as_bytes());
        self
    }

    /// A cost, or `absent` if there is none.
    pub fn cost(&mut self, cost: Option<f64>, absent: &str) -> &mut Self {
        match cost {
            Some(cost) => push_number(&mut self.bytes, cost),
            None => _ = self.text(absent),
        }
        self
    }

    /// A cell's layer, if there are any, and then its row and column or the x and y of its centre,
    /// with `between` between them.
    #[inline]
    pub fn place(&mut self, cell: Cell, between: &str) -> &mut Self {
        let (layer, row, col) = self.places.shape.place(cell);
        if self.places.shape.layers().is_some() {
            push_integer(&mut self.bytes, layer);
            self.text(between);
        }
        if let Some(frame) = self.places.frame {
            // Nine digits within a cell are kept. The rest is the noise of binary fractions.
            let [a, _, _, d, ..] = frame.transform();
            let scale = 10f64.powi(9 - a.hypot(d).log10().floor() as i32);
            let tidy = |value: f64| (value * scale).round() / scale + 0.0;
            let (x, y) = frame.to_world((row, col));
            push_number(&mut self.bytes, tidy(x));
            push_number(&mut self.text(between).bytes, tidy(y));
        } else {
            push_integer(&mut self.bytes, row);
            push_integer(&mut self.text(between).bytes, col);
        }
        self
    }

    /// Each place as `a,b`, between `before` and `after`.
    pub fn places(
        &mut self,
        cells: impl Iterator<Item = Cell>,
        before: &str,
        after: &str,
    ) -> &mut Self {
        cells.for_each(|cell| _ = self.text(before).place(cell, ",").text(after));
        self
    }

    /// A JSON member whose value is one place.
    pub fn json_place(&mut self, key: &str, cell: Cell) -> &mut Self {
        self.text("\"").text(key).text("\": [").place(cell, ", ").text("]")
    }

    /// A JSON member whose value is a list of places.
    pub fn json_places(&mut self, key: &str, cells: impl Iterator<Item = Cell>) -> &mut Self {
        self.text("\"").text(key).text("\": [");
        for (index, cell) in cells.enumerate() {
            self.text(if index == 0 { "[" } else { ", [" }).place(cell, ", ").text("]");
        }
        self.text("]")
    }

    /// The JSON members that say what `--snap` moved and whether `--smooth` applied, if any.
    pub fn json_remarks(&mut self, answer: &Answer) -> &mut Self {
        if let Some(start) = answer.moved_start {
            self.text(", ").json_place("snapped_start", start);
        }
        if !answer.moved_goals.is_empty() {
            self.text(", ")
                .json_places("snapped_goals", answer.moved_goals.iter().map(|goal| goal.1));
        }
        if answer.outcome.path().is_some_and(Path::is_smoothed) {
            self.text(", \"smoothed\": true");
        }
        self
    }

    /// The JSON members `status` and `cost`.
    pub fn json_status(&mut self, status: &str, cost: Option<f64>) -> &mut Self {
        self.text("\"status\": \"").text(status).text("\", \"cost\": ").cost(cost, "null")
    }
}
