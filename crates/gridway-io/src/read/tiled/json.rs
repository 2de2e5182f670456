//! Tiled's JSON syntax.

use serde_json::Value;

use super::objects::{OTHER_SHAPES, Object};
use super::{Attributes, Content, Document, Group, Header, Layer, Tiles};
use crate::read::json;
use crate::{Error, Result};

impl Attributes for Value {
    fn text(&self, key: &str) -> Option<&str> {
        self[key].as_str()
    }

    fn number(&self, key: &str) -> Option<f64> {
        self[key].as_f64().or(self[key].as_bool().map(f64::from))
    }
}

pub(super) fn read(text: &str) -> Result<Document> {
    let map = json::parse(text)?;
    if !map["layers"].is_array() {
        return Err(Error::invalid("this JSON file is not a Tiled map, which has `layers`"));
    }
    let mut layers = Vec::new();
    add_layers(&map, &Group::default(), &mut layers);
    Ok(Document { header: Header::read(&map)?, layers })
}

fn add_layers(parent: &Value, group: &Group, layers: &mut Vec<Layer>) {
    for layer in json::items(&parent["layers"]) {
        let content = match layer.text("type") {
            Some("tilelayer") => Content::Tiles(tiles(layer)),
            Some("objectgroup") => {
                Content::Objects(json::items(&layer["objects"]).iter().map(object).collect())
            }
            _ => {
                add_layers(layer, &group.child(layer), layers);
                continue;
            }
        };
        layers.push(group.child(layer).with(content));
    }
}

fn tiles(layer: &Value) -> Tiles {
    let id = |id: &Value| id.as_u64()?.try_into().ok();
    match layer.text("data") {
        Some(text) => Tiles::Base64 {
            text: text.into(),
            compression: layer.text("compression").unwrap_or("").into(),
        },
        None => Tiles::Listed(json::items(&layer["data"]).iter().map(id).collect()),
    }
}

fn object(object: &Value) -> Object {
    let is_shape = |name: &&str| !matches!(object[name], Value::Null | Value::Bool(false));
    Object::read(object, OTHER_SHAPES.into_iter().find(is_shape))
}
