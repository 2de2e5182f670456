//! A picture as SVG. It holds only numbers and fixed words, so nothing in it needs escaping.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use image::RgbImage;

use super::palette::{Colour, GROUND, PATH, WALL, hex};
use super::plan::{LINE_HEIGHT, Legend, Plan};
use super::{Picture, encode};

/// Viewers crawl on more shapes than this, so a busier ground is held as a PNG.
const MOST_RUNS: usize = 20_000;

impl Picture<'_> {
    /// The text of an SVG file.
    pub fn svg(&self) -> String {
        let mut text = String::new();
        self.write_svg(&mut text).expect("a string takes any text");
        text
    }

    fn write_svg(&self, out: &mut String) -> fmt::Result {
        let plan = Plan::new(self);
        let Plan { width, height, .. } = plan;
        let white = hex(GROUND);
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<rect width="{width}" height="{height}" fill="{white}"/>"#
        )?;
        let ground = self.ground(plan.down.unmagnified(), plan.across.unmagnified(), plan.scale());
        write_ground(out, &ground, plan.across.pixels, plan.down.pixels)?;

        let mut points = String::new();
        for [x, y] in self.waypoints.iter().map(|&cell| plan.point(cell)) {
            write!(points, "{x:.1},{y:.1} ")?;
        }
        let halo = (plan.halo > 0.0).then_some((plan.halo, white));
        for (grow, colour) in halo.into_iter().chain([(0.0, hex(PATH))]) {
            writeln!(out, r#"<g fill="{colour}">"#)?;
            if !points.is_empty() {
                writeln!(
                    out,
                    r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="{:.2}" stroke-linecap="round" stroke-linejoin="round"/>"#,
                    points.trim_end(),
                    2.0 * (plan.stroke + grow)
                )?;
            }
            for [x, y] in self.starts.iter().map(|&cell| plan.point(cell)) {
                writeln!(
                    out,
                    r#"<circle cx="{x:.1}" cy="{y:.1}" r="{:.1}"/>"#,
                    plan.marker + grow
                )?;
            }
            for [x, y] in self.goals.iter().map(|&cell| plan.point(cell)) {
                let half = plan.marker * 0.9 + grow;
                let (x, y, side) = (x - half, y - half, 2.0 * half);
                writeln!(
                    out,
                    r#"<rect x="{x:.1}" y="{y:.1}" width="{side:.1}" height="{side:.1}"/>"#
                )?;
            }
            writeln!(out, "</g>")?;
        }
        if let Some(legend) = &plan.legend {
            write_legend(out, legend, plan.down.pixels)?;
        }
        writeln!(out, "</svg>")
    }
}

fn write_ground(out: &mut String, ground: &RgbImage, width: usize, height: usize) -> fmt::Result {
    let (cols, rows) = ground.dimensions();
    let size = format!(r#"width="{width}" height="{height}" preserveAspectRatio="none""#);
    let Some(outlines) = outlines(ground) else {
        let address = encode::data_address(ground);
        return writeln!(
            out,
            r#"<image {size} image-rendering="optimizeSpeed" style="image-rendering:pixelated" href="{address}"/>"#
        );
    };
    writeln!(out, r#"<svg {size} viewBox="0 0 {cols} {rows}" shape-rendering="crispEdges">"#)?;
    for (colour, outline) in outlines {
        writeln!(out, r#"<path fill="{}" d="{outline}"/>"#, hex(colour))?;
    }
    writeln!(out, "</svg>")
}

/// For each colour but white, its runs along the rows as rectangles; `None` if there are too many.
fn outlines(ground: &RgbImage) -> Option<BTreeMap<Colour, String>> {
    let mut outlines = BTreeMap::<Colour, String>::new();
    let mut runs = 0;
    for (y, line) in ground.as_chunks::<3>().0.chunks(ground.width() as usize).enumerate() {
        let mut x = 0;
        for run in line.chunk_by(|left, right| left == right) {
            let length = run.len();
            if run[0] != GROUND {
                write!(outlines.entry(run[0]).or_default(), "M{x} {y}h{length}v1H{x}z").ok()?;
                runs += 1;
            }
            x += length;
        }
        if runs > MOST_RUNS {
            return None;
        }
    }
    Some(outlines)
}

fn write_legend(out: &mut String, legend: &Legend, below: usize) -> fmt::Result {
    let [left, top, width, height] = legend.bar();
    writeln!(
        out,
        r#"<g transform="translate(0 {below}) scale({})" font-family="monospace" font-size="13.3" fill="{}">
<linearGradient id="ramp">"#,
        legend.zoom,
        hex(WALL)
    )?;
    for share in (0..=16).map(|stop| f64::from(stop) / 16.0) {
        let colour = hex(legend.scale.colour_at(share));
        writeln!(out, r#"<stop offset="{share}" stop-color="{colour}"/>"#)?;
    }
    writeln!(
        out,
        r#"</linearGradient>
<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="url(#ramp)"/>"#
    )?;
    // A monospaced letter is 0.6 of its font's size wide.
    for (text, left, top) in legend.texts(8) {
        writeln!(out, r#"<text x="{left}" y="{}">{text}</text>"#, top + LINE_HEIGHT - 4)?;
    }
    writeln!(out, "</g>")
}
