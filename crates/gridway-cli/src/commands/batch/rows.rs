//! The text of each query in a batch: its ends, its answer, and then its row's other columns.

use std::collections::HashSet;

use anyhow::Result;
use gridway::{Answer, Grid, Options, Path};
use gridway_io::Queries;
use gridway_io::write::{GeoJson, push_csv_text, push_json_text, push_number};

use super::Format;
use crate::places::Places;
use crate::report::{Report, properties};

/// The status of a query with a point that is not on the map.
const OFF_MAP: &str = "off_map";
/// What an answer may have in any format, besides the columns of its ends.
const OWN_NAMES: [&str; 9] = [
    "from",
    "to",
    "status",
    "cost",
    "snapped",
    "waypoints",
    "snapped_start",
    "snapped_goals",
    "smoothed",
];

enum Style<'a> {
    Csv,
    JsonLines,
    GeoJson(GeoJson<'a>),
}

pub(super) struct Rows<'a> {
    grid: &'a Grid,
    queries: &'a Queries,
    options: Options<'a>,
    places: Places<'a>,
    style: Style<'a>,
    /// The names of the numbers of both ends.
    axes: Vec<String>,
    /// Each of the input's other columns, and its name in the output.
    others: Vec<(usize, String)>,
}

impl<'a> Rows<'a> {
    pub fn new(
        grid: &'a Grid,
        queries: &'a Queries,
        options: Options<'a>,
        places: Places<'a>,
        format: Format,
    ) -> Result<Self> {
        let style = match format {
            Format::Csv => Style::Csv,
            Format::Jsonl => Style::JsonLines,
            Format::Geojson => Style::GeoJson(GeoJson::new(grid)?),
        };
        let axes = [places.axes("from_"), places.axes("to_")].concat();
        let others = other_columns(queries, &axes);
        Ok(Self { grid, queries, options, places, style, axes, others })
    }

    pub fn opening(&self) -> Vec<u8> {
        match &self.style {
            Style::Csv => {
                let snapped = if self.options.snap { ",snapped" } else { "" };
                let mut line = format!("{},status,cost{snapped}", self.axes.join(",")).into_bytes();
                end_csv_line(&mut line, self.others.iter().map(|other| &other.1));
                line
            }
            Style::JsonLines => Vec::new(),
            Style::GeoJson(writer) => writer.opening().into_bytes(),
        }
    }

    pub fn closing(&self) -> &'static str {
        if matches!(self.style, Style::GeoJson(_)) { GeoJson::CLOSING } else { "" }
    }

    /// Answers one query, and adds its text.
    pub fn answer(&self, index: usize, report: &mut Report) -> Result<()> {
        match &self.style {
            Style::Csv => self.csv(index, report),
            Style::JsonLines => self.json_line(index, report),
            Style::GeoJson(writer) => self.feature(index, writer, report),
        }
    }

    /// `None` if the query is off the map.
    fn search(&self, index: usize) -> Result<Option<Answer>> {
        let (start, goal) = self.queries.pairs[index];
        let search = || self.grid.find_path_with(start, &[goal], &self.options);
        Ok(self.queries.is_on_map(index).then(search).transpose()?)
    }

    fn csv(&self, index: usize, report: &mut Report) -> Result<()> {
        self.ends(index, report, [",", ","]);
        report.text(",");
        if self.options.snap || !self.queries.is_on_map(index) {
            let answer = self.search(index)?;
            let (status, path) = status_and_path(answer.as_ref());
            report.text(status).text(",").cost(path.map(Path::cost), "");
            if self.options.snap {
                report.text(",").text(snapped(answer.as_ref()));
            }
        } else {
            let (start, goal) = self.queries.pairs[index];
            let (status, cost) = self.grid.path_cost_with(start, &[goal], &self.options)?;
            report.text(status.name()).text(",").cost(cost.is_finite().then_some(cost), "");
        }
        end_csv_line(&mut report.bytes, self.other_fields(index).map(|field| field.1));
        Ok(())
    }

    fn json_line(&self, index: usize, report: &mut Report) -> Result<()> {
        let answer = self.search(index)?;
        let (status, path) = status_and_path(answer.as_ref());
        self.ends(index, report.text("{\"from\": ["), [", ", "], \"to\": ["]);
        report.text("], ").json_status(status, path.map(Path::cost)).text(", ");
        report.json_places("waypoints", path.map_or(&[][..], Path::waypoints).iter().copied());
        answer.iter().for_each(|answer| _ = report.json_remarks(answer));
        for (name, field) in self.other_fields(index) {
            push_json_text(&mut report.text(", ").bytes, name);
            push_json_text(&mut report.text(": ").bytes, &field);
        }
        report.text("}\n");
        Ok(())
    }

    fn feature(&self, index: usize, writer: &GeoJson, report: &mut Report) -> Result<()> {
        let answer = self.search(index)?;
        let (status, path) = status_and_path(answer.as_ref());
        let ends = self.axes.iter().cloned().zip(self.queries.coordinates(index));
        let mut members: serde_json::Map<_, _> = ends.map(|(axis, at)| (axis, at.into())).collect();
        members.extend(properties(status, path.map(Path::cost)));
        if self.options.snap {
            members.insert("snapped".into(), snapped(answer.as_ref()).into());
        }
        members.extend(self.other_fields(index).map(|(name, field)| (name.into(), field.into())));
        report.text(if index == 0 { "\n" } else { ",\n" }).text(&writer.feature(path, members));
        Ok(())
    }

    /// Adds both ends as they were given, with one text within each and another between them.
    fn ends(&self, index: usize, report: &mut Report, [within, between]: [&str; 2]) {
        if self.places.frame.is_none() {
            let (start, goal) = self.queries.pairs[index];
            report.place(start, within).text(between).place(goal, within);
            return;
        }
        let numbers = self.queries.coordinates(index);
        let axes = numbers.len() / 2;
        for (place, &number) in numbers.iter().enumerate() {
            let axis = place % axes;
            report.text(if axis > 0 {
                within
            } else if place > 0 {
                between
            } else {
                ""
            });
            match (number.is_finite(), &self.style) {
                (false, Style::Csv) => {}
                (false, _) => _ = report.text("null"),
                (true, _) if axes == 3 && axis == 0 => _ = report.text(&number.to_string()),
                (true, _) => push_number(&mut report.bytes, number),
            }
        }
    }

    fn other_fields(&self, index: usize) -> impl Iterator<Item = (&str, String)> {
        let mut fields = if self.others.is_empty() { vec![] } else { self.queries.fields(index) };
        self.others.iter().map(move |(at, name)| (&name[..], std::mem::take(&mut fields[*at])))
    }
}

/// A name that is taken, in any letter case, gets `input_` before it. One that is empty is its
/// column's number.
fn other_columns(queries: &Queries, axes: &[String]) -> Vec<(usize, String)> {
    let mut taken: HashSet<_> = axes.iter().cloned().chain(OWN_NAMES.map(String::from)).collect();
    let named = |column: usize| {
        let given = &queries.header()[column];
        let numbered = format!("column_{}", column + 1);
        let mut name = if given.is_empty() { numbered.clone() } else { given.clone() };
        for attempt in 0.. {
            if taken.insert(name.to_lowercase()) {
                break;
            }
            name =
                if attempt == 0 { format!("input_{name}") } else { format!("{name}_{numbered}") };
        }
        (column, name)
    };
    queries.other_columns().into_iter().map(named).collect()
}

fn end_csv_line(line: &mut Vec<u8>, fields: impl Iterator<Item = impl AsRef<str>>) {
    for field in fields {
        line.push(b',');
        push_csv_text(line, field.as_ref());
    }
    line.push(b'\n');
}

fn status_and_path(answer: Option<&Answer>) -> (&'static str, Option<&Path>) {
    answer.map_or((OFF_MAP, None), |answer| (answer.outcome.status(), answer.path()))
}

/// Which ends `--snap` moved.
fn snapped(answer: Option<&Answer>) -> &'static str {
    match answer.map(|it| (it.moved_start.is_some(), !it.moved_goals.is_empty())) {
        None | Some((false, false)) => "",
        Some((true, false)) => "start",
        Some((false, true)) => "goal",
        Some((true, true)) => "both",
    }
}
