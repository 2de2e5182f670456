//! Finds which columns of a list hold each row's places and numbers. Queries, links, sources and
//! slope tables are all read through it.
//!
//! A header is understood or refused. Columns are taken by position only where there is none.

use super::column_names::{AXES, COL, LAYER, Name, ROW, plain};
use super::fields::{Separator, is_number};
use super::sheet::Sheet;
use super::text::{HEAD_LINES, Line, Lines};
use crate::Result;
use crate::error::quote;

/// The first role that is not an axis of a place. A role is an index into a row's values.
pub(super) const EXTRA: usize = 2 * AXES;
pub(super) const ROLES: usize = EXTRA + 2;

/// A column that is not part of a place.
pub(super) struct Extra {
    /// The first is the name that messages give.
    pub names: &'static [&'static str],
    pub kind: ExtraKind,
}

impl Extra {
    /// Whether a name is one of its own, whatever the letter case and punctuation.
    pub fn is_named(&self, name: &str) -> bool {
        let name = plain(name);
        self.names.iter().any(|own| plain(own) == name)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ExtraKind {
    Required,
    /// Found only by its name, since a bare number after a place could mean anything.
    Optional,
    /// Optional, and yes or no. An empty field is no.
    Flag,
}

/// What each row of a list holds.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    /// No places, one, or a start and a goal.
    pub places: usize,
    pub extras: &'static [Extra],
    pub has_layers: bool,
    pub in_world: bool,
}

impl Wanted {
    /// The roles that every row has, in the order of a list with no header.
    pub fn required(self) -> impl Iterator<Item = usize> {
        let axes = if self.in_world { [LAYER, COL, ROW] } else { [LAYER, ROW, COL] };
        let axes = axes.into_iter().skip(usize::from(!self.has_layers));
        let places =
            (0..self.places).flat_map(move |end| axes.clone().map(move |a| end * AXES + a));
        let extras = (EXTRA..).zip(self.extras).filter(|it| it.1.kind == ExtraKind::Required);
        places.chain(extras.map(|(role, _)| role))
    }

    pub fn name(self, role: usize) -> String {
        if role >= EXTRA {
            return self.extras[role - EXTRA].names[0].to_owned();
        }
        let axes = if self.in_world { ["y", "x", "layer"] } else { ["row", "col", "layer"] };
        let end = if self.places == 1 { "" } else { ["from_", "to_"][role / AXES] };
        format!("{end}{}", axes[role % AXES])
    }

    /// The required names, as in `row and col`.
    fn listed(self) -> String {
        let mut names: Vec<_> = self.required().map(|role| self.name(role)).collect();
        let last = names.pop().unwrap_or_default();
        format!("{} and {last}", names.join(", "))
    }

    fn parse(self, name: &str, one_is_goal: bool) -> Option<Name> {
        let name = plain(name);
        let extra = self.extras.iter().position(|it| it.is_named(&name));
        match (extra, self.places) {
            (Some(extra), _) => Some(Name { role: EXTRA + extra, end_word: "", is_cell: false }),
            (None, 0) => None,
            (None, 1) => Name::of_axis(&name, self.has_layers),
            (None, _) => Name::of_end(&name, one_is_goal, self.has_layers),
        }
    }
}

/// Where a list keeps its values.
pub(super) struct Columns<'a> {
    pub sheet: Sheet<'a>,
    pub wanted: Wanted,
    /// The column of each role.
    pub order: [Option<usize>; ROLES],
    /// The header's names, or the usual ones if there is no header.
    pub names: Vec<String>,
}

impl<'a> Columns<'a> {
    /// `None` if the text is blank.
    pub fn find(text: &'a str, wanted: Wanted) -> Result<Option<Self>> {
        if let Some(columns) = Self::by_header(text, wanted)? {
            return Ok(Some(columns));
        }
        let Some(sheet) = Sheet::find(text) else {
            let names: Vec<_> = wanted.required().map(|role| wanted.name(role)).collect();
            let refuse = |line: Line| Err(line.error(format!("expected {}", names.join(","))));
            return Lines::new(text).next_filled().map_or(Ok(None), refuse);
        };
        refuse_header(text, &sheet, wanted)?;
        let flags = (EXTRA..).zip(wanted.extras).filter(|it| it.1.kind == ExtraKind::Flag);
        let roles = wanted.required().chain(flags.map(|(role, _)| role));
        let (mut order, mut names) = ([None; ROLES], vec!["label".to_owned(); sheet.skip]);
        for role in roles {
            order[role] = Some(names.len());
            names.push(wanted.name(role));
        }
        Ok(Some(Self { sheet, wanted, order, names }))
    }

    /// `None` unless a line near the top names every required column.
    pub fn by_header(text: &'a str, wanted: Wanted) -> Result<Option<Self>> {
        let mut lines = Lines::of_table(text);
        for _ in 0..HEAD_LINES {
            let Some(line) = lines.next_filled() else { break };
            let separator = Separator::of(uncommented(line));
            let names = separator.texts(uncommented(line));
            if let Some(order) = understand(&names, line, wanted)? {
                let sheet = Sheet::from_rows(lines, separator);
                return Ok(Some(Self { sheet, wanted, order, names }));
            }
        }
        Ok(None)
    }
}

/// Refuses a line above the numbers that looks like a header, since it was not understood.
fn refuse_header(text: &str, sheet: &Sheet, wanted: Wanted) -> Result<()> {
    let count = wanted.required().count();
    let is_header = |line: &Line| {
        let names = sheet.separator.split(uncommented(*line));
        let is_named = |name: &&str| wanted.parse(name, false).is_some();
        // A title may have as many words, but it is likely to have punctuation or a date.
        let is_word = |name: &&str| name.chars().all(|c| c.is_alphanumeric() || "_.".contains(c));
        let fits = match sheet.separator {
            Separator::SPACES => {
                (count..=sheet.skip + count).contains(&names.len()) && names.iter().all(is_word)
            }
            _ => names.len() >= count.max(4) || names.len() >= count && names.iter().all(is_word),
        };
        let is_disabled_row = line.text.starts_with('#') && names.iter().all(|n| is_number(n));
        let own_names = Separator::of(line.text).split(line.text);
        fits && !is_disabled_row || own_names.into_iter().filter(is_named).count() >= 2
    };
    let header = Lines::of_table(text).filled().take(HEAD_LINES).find(is_header);
    header.filter(|line| line.number <= sheet.lines.passed).map_or(Ok(()), |line| {
        Err(line.error(format!(
            "the header {} is not understood; name the columns {}, in any order",
            quote(line.text),
            wanted.listed()
        )))
    })
}

/// NumPy writes its header as a comment.
fn uncommented(line: Line<'_>) -> &str {
    line.text.strip_prefix("# ").unwrap_or(line.text)
}

/// The column of each role, if the names include all that are required.
fn understand(
    names: &[String],
    line: Line,
    wanted: Wanted,
) -> Result<Option<[Option<usize>; ROLES]>> {
    let parse = |one_is_goal| names.iter().map(move |name| wanted.parse(name, one_is_goal));
    // The ends are numbered 0 and 1, or 1 and 2.
    let one_is_goal = parse(false).flatten().any(|name| name.end_word == "0");
    let parsed: Vec<_> = parse(one_is_goal).collect();
    let columns = |role| {
        let parsed = parsed.iter().enumerate();
        parsed.filter_map(move |(column, name)| name.filter(|n| n.role == role).map(|_| column))
    };
    let order: [_; ROLES] = std::array::from_fn(|role| columns(role).next());
    if wanted.required().any(|role| order[role].is_none()) {
        return Ok(None);
    }
    for (role, first) in order.into_iter().enumerate().filter_map(|it| Some((it.0, it.1?))) {
        if let Some(second) = columns(role).nth(1) {
            let (first, second) = (quote(&names[first]), quote(&names[second]));
            let cause = format!("{first} and {second} name the same value; rename or remove one");
            return Err(line.error(cause));
        }
        if wanted.in_world && parsed[first].is_some_and(|name| name.is_cell) {
            return Err(line.error(format!(
                "{} names a cell, but --world takes coordinates: {}",
                quote(&names[first]),
                wanted.listed()
            )));
        }
    }
    Ok(Some(order))
}
