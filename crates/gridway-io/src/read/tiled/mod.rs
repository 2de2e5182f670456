//! Maps from the Tiled editor, as TMX or JSON. One layer's tiles or rectangles are the walls, or
//! its tile ids are the classes.
//!
//! No tileset is opened, so a map needs no other file. The `tiled` crate cannot do that, and reads
//! neither JSON nor a tile's global id, so the two syntaxes are read here into one [`Document`].

mod json;
mod objects;
mod tiles;
mod xml;

use gridway::{Grid, Hex, Mask, Rules, Shape};

use super::raster::{Builder, Meaning};
use super::{MAX_COMPRESSED_CELLS, limited_cell_count};
use crate::error::quote;
use crate::{Error, Format, LoadOptions, Map, Result};
use objects::Object;
use tiles::Tiles;

/// Each layer holds a copy of its groups' names, which is cut after so many characters.
const LONGEST_GROUP_PATH: usize = 256;
/// A message lists no more layers than this.
const LAYERS_SHOWN: usize = 50;

/// The attributes of an XML element, or the members of a JSON object. Both use the same names.
trait Attributes {
    fn text(&self, key: &str) -> Option<&str>;

    fn number(&self, key: &str) -> Option<f64>;
}

struct Document {
    header: Header,
    layers: Vec<Layer>,
}

struct Header {
    shape: Shape,
    orientation: Orientation,
    /// A tile's width and height in pixels.
    tile: [f64; 2],
}

#[derive(Clone, Copy, PartialEq)]
enum Orientation {
    Orthogonal,
    Isometric,
    Hexagonal(Hex),
}

struct Layer {
    /// The names of its groups and then its own, with slashes between them.
    path: String,
    /// How far it and its groups are shifted on the screen, in pixels.
    offset: [f64; 2],
    content: Content,
}

enum Content {
    Tiles(Tiles),
    Objects(Vec<Object>),
}

/// The group that holds some layers. The map itself is the outermost.
#[derive(Default)]
struct Group {
    path: String,
    offset: [f64; 2],
}

impl Group {
    /// The place of a layer or a group within this one.
    fn child(&self, layer: &impl Attributes) -> Self {
        let name = layer.text("name").unwrap_or_default();
        let groups: String = self.path.chars().take(LONGEST_GROUP_PATH).collect();
        let path = if groups.is_empty() { name.into() } else { format!("{groups}/{name}") };
        let [x, y] = ["offsetx", "offsety"].map(|key| layer.number(key).unwrap_or(0.0));
        Self { path, offset: [self.offset[0] + x, self.offset[1] + y] }
    }

    fn with(self, content: Content) -> Layer {
        Layer { path: self.path, offset: self.offset, content }
    }
}

impl Header {
    fn read(map: &impl Attributes) -> Result<Self> {
        if map.number("infinite") == Some(1.0) {
            return Err(Error::invalid(
                "an infinite Tiled map has no fixed first cell; clear Infinite in its properties",
            ));
        }
        let whole = |key| {
            let number = map.number(key).filter(|number| *number >= 1.0 && number.fract() == 0.0);
            number.ok_or_else(|| {
                Error::invalid(format!("the Tiled map needs a whole `{key}` above 0"))
            })
        };
        let (rows, cols) = (whole("height")? as usize, whole("width")? as usize);
        limited_cell_count(rows, cols, MAX_COMPRESSED_CELLS)?;
        let stagger =
            (map.text("staggeraxis") == Some("x"), map.text("staggerindex") == Some("even"));
        let orientation = match map.text("orientation").unwrap_or("orthogonal") {
            "orthogonal" => Orientation::Orthogonal,
            "isometric" => Orientation::Isometric,
            "hexagonal" => Orientation::Hexagonal(match stagger {
                (false, false) => Hex::OddR,
                (false, true) => Hex::EvenR,
                (true, false) => Hex::OddQ,
                (true, true) => Hex::EvenQ,
            }),
            other => {
                return Err(Error::invalid(format!(
                    "the Tiled map is {}, but only orthogonal, isometric and hexagonal ones are read",
                    quote(other)
                )));
            }
        };
        let tile = [whole("tilewidth")?, whole("tileheight")?];
        Ok(Self { shape: Shape::flat(rows, cols), orientation, tile })
    }
}

pub(crate) fn read(text: &str, options: &LoadOptions) -> Result<Map> {
    let Document { header, layers } =
        if super::json::recognises(text) { json::read(text)? } else { xml::read(text)? };
    let (layer, shape) = (choose(&layers, options)?, header.shape);
    let in_layer = |error| match error {
        Error::Invalid { cause, .. } => {
            Error::invalid(format!("layer {}: {cause}", quote(&layer.path)))
        }
        other => other,
    };
    let mut map = match (&layer.content, options.classes.is_some()) {
        (Content::Tiles(tiles), true) => {
            let mut builder = Builder::new(shape, None, Meaning::Costs, options)?;
            tiles.for_each_row(shape, |ids| builder.push(ids)).map_err(in_layer)?;
            builder.finish(Format::Tiled)?
        }
        (Content::Tiles(tiles), false) => {
            let (mut mask, mut row) = (Mask::with_shape(shape)?, 0);
            let read = tiles.for_each_row(shape, |ids| {
                mask.set_row(row, ids, |id| id == 0);
                row += 1;
                Ok(())
            });
            read.map_err(in_layer)?;
            Map::new(Grid::from_mask(mask), Format::Tiled)
        }
        (Content::Objects(_), true) => {
            return Err(in_layer(Error::invalid("--classes needs tiles, but it holds objects")));
        }
        (Content::Objects(objects), false) => {
            let mask: Mask = objects::mask(objects, layer.offset, &header).map_err(in_layer)?;
            Map::new(Grid::from_mask(mask), Format::Tiled)
        }
    };
    if let Orientation::Hexagonal(hex) = header.orientation {
        map.grid = map.grid.with_rules(Rules { hex: Some(hex), ..Rules::default() })?;
    }
    Ok(map)
}

/// The layer that the options name, or else the one whose name says that it holds the walls.
/// Classes can come from a map's only layer of tiles, whatever its name.
fn choose<'a>(layers: &'a [Layer], options: &LoadOptions) -> Result<&'a Layer> {
    let own_name = |layer: &Layer| layer.path.rsplit('/').next().unwrap_or_default().to_lowercase();
    let having = |test: &dyn Fn(&Layer) -> bool| -> Vec<_> {
        layers.iter().filter(|layer| test(layer)).collect()
    };
    let says_walls = |layer: &Layer| {
        let name = own_name(layer);
        ["collision", "collider", "wall"].iter().any(|word| name.contains(word))
    };
    let has_tiles = |layer: &Layer| matches!(layer.content, Content::Tiles(_));
    let (tries, fault) = match (&options.layer, options.classes.is_some()) {
        (Some(name), _) => {
            let lower = name.to_lowercase();
            let is_alike = |it: &Layer| it.path.to_lowercase() == lower || own_name(it) == lower;
            (
                [having(&|it| it.path == *name), having(&is_alike)],
                format!("is named {}", quote(name)),
            )
        }
        (None, false) => {
            ([having(&says_walls), Vec::new()], "is named for collision or walls".into())
        }
        (None, true) => {
            let named = having(&|it| has_tiles(it) && says_walls(it));
            ([named, having(&has_tiles)], "could hold the classes".into())
        }
    };
    let found = tries.into_iter().find(|found| !found.is_empty()).unwrap_or_default();
    if let [layer] = found[..] {
        return Ok(layer);
    }
    let mut names: Vec<_> = layers.iter().take(LAYERS_SHOWN).map(|it| quote(&it.path)).collect();
    names.extend((layers.len() > LAYERS_SHOWN).then(|| "...".to_owned()));
    Err(Error::invalid(format!(
        "{} layer {fault}; choose with --layer (layer= in Python) from: {}",
        if found.is_empty() { "no" } else { "more than one" },
        if names.is_empty() { "none".to_owned() } else { names.join(", ") }
    )))
}
