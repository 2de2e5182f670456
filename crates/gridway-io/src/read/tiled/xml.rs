//! Tiled's TMX syntax.

use roxmltree::Node;

use super::objects::{OTHER_SHAPES, Object};
use super::{Attributes, Content, Document, Group, Header, Layer, Tiles};
use crate::read::xml;
use crate::{Error, Result};

impl Attributes for Node<'_, '_> {
    fn text(&self, key: &str) -> Option<&str> {
        self.attribute(key)
    }

    fn number(&self, key: &str) -> Option<f64> {
        self.attribute(key)?.trim().parse().ok()
    }
}

pub(super) fn read(text: &str) -> Result<Document> {
    let document = xml::parse(text, "this")?;
    let map = document.root_element();
    if !map.has_tag_name("map") {
        return Err(Error::invalid("this XML file is not a Tiled map, which begins with <map>"));
    }
    let mut layers = Vec::new();
    add_layers(map, &Group::default(), &mut layers);
    Ok(Document { header: Header::read(&map)?, layers })
}

fn add_layers(parent: Node, group: &Group, layers: &mut Vec<Layer>) {
    for node in parent.children() {
        let content = match node.tag_name().name() {
            "layer" => Content::Tiles(tiles(node)),
            "objectgroup" => Content::Objects(children(node, "object").map(object).collect()),
            "group" => {
                add_layers(node, &group.child(&node), layers);
                continue;
            }
            _ => continue,
        };
        layers.push(group.child(&node).with(content));
    }
}

fn children<'a, 'i>(node: Node<'a, 'i>, name: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

fn tiles(layer: Node) -> Tiles {
    let Some(data) = children(layer, "data").next() else { return Tiles::Listed(Some(Vec::new())) };
    let text = Node::text(&data).unwrap_or_default().to_owned();
    match data.attribute("encoding") {
        Some("base64") => {
            Tiles::Base64 { text, compression: data.attribute("compression").unwrap_or("").into() }
        }
        Some(_) => Tiles::Csv(text),
        None => {
            let id = |tile: Node| tile.attribute("gid").unwrap_or("0").parse().ok();
            Tiles::Listed(children(data, "tile").map(id).collect())
        }
    }
}

fn object(node: Node) -> Object {
    Object::read(&node, OTHER_SHAPES.into_iter().find(|name| children(node, name).next().is_some()))
}
