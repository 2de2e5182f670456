//! A layer's tile ids, from any of the ways that Tiled stores them.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::error::quote;
use crate::read::tile_ids::TILE_ID_BITS;
use crate::{Error, Result};

/// Only the layer that is chosen is unpacked.
pub(super) enum Tiles {
    /// `None` stands for something that is not an id.
    Listed(Option<Vec<u32>>),
    Csv(String),
    Base64 {
        text: String,
        compression: String,
    },
}

impl Tiles {
    /// The global id of each tile without its flips, row by row. An empty cell has 0.
    pub fn ids(&self, count: usize) -> Result<Vec<u32>> {
        let not_ids = || Error::invalid("a tile's id is not a whole number from 0");
        let mut ids = match self {
            Self::Listed(ids) => ids.clone().ok_or_else(not_ids)?,
            Self::Csv(text) => {
                let fields = text.split(',').map(str::trim).filter(|field| !field.is_empty());
                fields.map(|field| field.parse().ok()).collect::<Option<_>>().ok_or_else(not_ids)?
            }
            Self::Base64 { text, compression } => {
                let bytes = unpack(text, compression, 4 * count as u64)?;
                bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect()
            }
        };
        if ids.len() != count {
            let amount = if ids.len() < count { "fewer" } else { "more" };
            return Err(Error::invalid(format!(
                "it has {amount} tiles than the map's {count} cells"
            )));
        }
        ids.iter_mut().for_each(|id| *id &= TILE_ID_BITS);
        Ok(ids)
    }
}

/// No more than one id past `length` bytes is expanded, so a small file cannot fill the memory.
fn unpack(text: &str, compression: &str, length: u64) -> Result<Vec<u8>> {
    let damaged =
        |cause: &dyn std::fmt::Display| Error::invalid(format!("its tiles are damaged: {cause}"));
    let text: String = text.split_whitespace().collect();
    let packed = BASE64_STANDARD.decode(text).map_err(|error| damaged(&error))?;
    let reader: Box<dyn Read> = match compression {
        "" => return Ok(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(&packed[..])
                .map_err(|error| damaged(&error))?,
        ),
        other => return Err(Error::invalid(format!("unknown compression {}", quote(other)))),
    };
    let mut bytes = Vec::new();
    reader.take(length + 4).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes)
}
