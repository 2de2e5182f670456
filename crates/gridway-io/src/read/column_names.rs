//! What a column's name, such as `from_row`, `Goal X` or `y2`, stands for.

/// The axes of a place, in the order of their roles.
pub(super) const ROW: usize = 0;
pub(super) const COL: usize = 1;
pub(super) const LAYER: usize = 2;
pub(super) const AXES: usize = 3;

const START_WORDS: [&str; 9] =
    ["from", "start", "source", "src", "origin", "orig", "begin", "s", "0"];
const GOAL_WORDS: [&str; 9] =
    ["to", "goal", "target", "dst", "dest", "destination", "end", "g", "2"];
/// For a row and for a column.
const CELL_WORDS: [&[&str]; 2] = [&["row", "r"], &["col", "column", "c"]];
const POINT_WORDS: [&[&str]; 2] =
    [&["y", "lat", "latitude", "northing"], &["x", "lon", "lng", "long", "longitude", "easting"]];
/// On a flat map these may mean something else, such as a height, so only `layer` counts there.
const LAYER_WORDS: [&str; 4] = ["l", "z", "floor", "level"];

#[derive(Clone, Copy)]
pub(super) struct Name {
    /// Its place among a row's values.
    pub role: usize,
    pub end_word: &'static str,
    /// Whether it speaks of a row or a column, and not of x or y.
    pub is_cell: bool,
}

/// A name in lower case, without spaces or punctuation.
pub(super) fn plain(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

impl Name {
    /// For a [`plain`] name such as `row` or `x`.
    pub fn of_axis(name: &str, has_layers: bool) -> Option<Self> {
        let axis_in = |words: [&[&str]; 2]| words.iter().position(|words| words.contains(&name));
        let is_layer = name == "layer" || has_layers && LAYER_WORDS.contains(&name);
        let role = axis_in(CELL_WORDS).or(axis_in(POINT_WORDS)).or(is_layer.then_some(LAYER))?;
        Some(Self { role, end_word: "", is_cell: axis_in(CELL_WORDS).is_some() })
    }

    /// For a [`plain`] name that also says which end it belongs to.
    pub fn of_end(name: &str, one_is_goal: bool, has_layers: bool) -> Option<Self> {
        let ends = START_WORDS.map(|word| (word, 0)).into_iter();
        let mut ends =
            ends.chain(GOAL_WORDS.map(|word| (word, 1))).chain([("1", one_is_goal.into())]);
        ends.find_map(|(end_word, end): (_, usize)| {
            let rests = [name.strip_prefix(end_word), name.strip_suffix(end_word)];
            let axis = rests.into_iter().flatten().find_map(|it| Self::of_axis(it, has_layers))?;
            Some(Self { role: AXES * end + axis.role, end_word, ..axis })
        })
    }
}
