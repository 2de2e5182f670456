//! A search as one HTML file that needs no network.
//!
//! All that varies goes into one block of JSON, and the scripts put it on the page as text, so a
//! file name is never read as markup.

use std::io::{self, Write};

use gridway::Outcome;
use serde_json::json;

use super::Explanation;
use super::recording::{HEAP_PLACES, Recording};
use crate::render::window_address;

const BEFORE_DATA: &str = concat!(
    include_str!("head.html"),
    "<style>\n",
    include_str!("page.css"),
    "</style>\n",
    include_str!("body.html"),
    r#"<script id="data" type="application/json">"#
);

const AFTER_DATA: &str = concat!(
    "</script>\n<script>\n\"use strict\";\n",
    include_str!("trace.js"),
    include_str!("map.js"),
    include_str!("panel.js"),
    include_str!("player.js"),
    "</script>\n</html>\n"
);

impl Explanation<'_> {
    /// The most steps that a page holds.
    pub const PAGE_STEPS: usize = 200_000;
    /// The most rows, and the most columns, that the steps of a page can span.
    pub const PAGE_SIDE: usize = 4096;

    /// Writes a page, headed by `title`, that plays the search. Past [`Self::PAGE_STEPS`] or
    /// [`Self::PAGE_SIDE`] it holds the first steps and the result, and says so.
    pub fn write_html(&self, title: &str, out: &mut dyn Write) -> io::Result<Outcome> {
        let mut recording = Recording::new(self.start);
        let (outcome, steps) = self.each_step(HEAP_PLACES, |step| {
            recording.add(step);
            Ok(())
        })?;
        let (corner, size) = recording.window(self.grid);
        let rules = self.grid.rules();
        let waypoints = outcome.path().map_or(&[][..], |path| path.waypoints());
        let data = json!({
            "title": title,
            "size": [self.grid.rows(), self.grid.cols()],
            "corner": corner,
            "ground": window_address(self.grid, corner, size),
            "start": self.start,
            "goal": self.goal,
            "moves": rules.moves.to_string(),
            "corners": rules.corners.to_string(),
            "heuristic": self.heuristic().to_string(),
            "openList": self.search.open_list.to_string(),
            "steps": steps,
            "limits": {"steps": Self::PAGE_STEPS, "side": Self::PAGE_SIDE},
            "verdict": self.verdict(&outcome, steps),
            "shortest": outcome.path().map(|path| path.is_shortest()),
            // Only a search that was cut short can have more turns than this.
            "waypoints": waypoints[..waypoints.len().min(Self::PAGE_STEPS)],
        });
        // Only `<` can end a script element or start a comment in it.
        let data = serde_json::to_string(&data)?.replace('<', "\\u003c");
        write!(out, "{BEFORE_DATA}[{data},")?;
        recording.write_json(self.grid, out)?;
        write!(out, "]{AFTER_DATA}")?;
        Ok(outcome)
    }
}
