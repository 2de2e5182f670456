//! The cost of each kind of picture. The `io` topic times a maze picture from reading to writing.

use anyhow::Result;
use gridway::{AStar, Heuristic};
use gridway_io::generate::{Kind, Recipe};
use gridway_io::{Explanation, Picture};

use crate::measure::{best, header, row, show};

pub fn run(_: &[String]) -> Result<()> {
    header(&["Output", "Time", "Size"]);
    let terrain = Recipe::new(Kind::Terrain, 2048, 2048).build()?;
    let field = terrain.field_from(&[(0, 0)])?;
    let ground = Recipe::new(Kind::Empty, 250, 400).build()?;
    let dijkstra = AStar { heuristic: Some(Heuristic::Zero), ..AStar::default() };
    let explanation = Explanation::new(&ground, dijkstra, (0, 0), (249, 399))?;
    let page = || {
        let mut bytes = Vec::new();
        explanation.write_html("ground", &mut bytes).expect("memory takes any bytes");
        bytes
    };
    let outputs: [(&str, &dyn Fn() -> Vec<u8>); 3] = [
        ("PNG of 2048 × 2048 terrain", &|| Picture::new(&terrain).png()),
        ("PNG of its field", &|| Picture::new(&terrain).with_field(field.costs()).png()),
        ("Page of 100,000 steps", &page),
    ];
    for (name, make) in outputs {
        row(&[name.into(), show(best(make)), format!("{:.1} MB", make().len() as f64 / 1e6)]);
    }
    Ok(())
}
