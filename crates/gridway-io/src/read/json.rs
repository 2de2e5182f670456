//! JSON, for Tiled maps and GeoJSON.

use serde_json::Value;

use crate::{Error, Result};

pub(super) fn recognises(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

pub(super) fn parse(text: &str) -> Result<Value> {
    serde_json::from_str(text)
        .map_err(|error| Error::invalid(format!("this is not valid JSON: {error}")))
}

/// The items of an array. Any other value has none.
pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
