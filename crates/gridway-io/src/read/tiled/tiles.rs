//! A layer's tile ids, from any of the ways that Tiled stores them.

use std::io::{Cursor, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use gridway::Shape;

use crate::error::quote;
use crate::read::check_memory;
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
    /// Gives `visit` each row of global ids, without their flips. An empty cell has 0.
    ///
    /// One row is unpacked at a time, so a small file cannot fill the memory.
    pub fn for_each_row(
        &self,
        shape: Shape,
        mut visit: impl FnMut(&[u32]) -> Result<()>,
    ) -> Result<()> {
        let (mut tiles, row_bytes) = (self.bytes()?, shape.cols() * size_of::<u32>());
        let miscounted = |amount| {
            let count = shape.cell_count();
            Err(Error::invalid(format!("it has {amount} tiles than the map's {count} cells")))
        };
        check_memory(3 * row_bytes)?;
        let (mut bytes, mut ids) = (Vec::new(), Vec::new());
        for _ in 0..shape.rows() {
            bytes.clear();
            tiles.by_ref().take(row_bytes as u64).read_to_end(&mut bytes).map_err(damaged)?;
            if bytes.len() < row_bytes {
                return miscounted("fewer");
            }
            ids.clear();
            ids.extend(bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id) & TILE_ID_BITS));
            visit(&ids)?;
        }
        if tiles.read(&mut [0]).map_err(damaged)? > 0 { miscounted("more") } else { Ok(()) }
    }

    /// The ids as four bytes each, the lowest first.
    fn bytes(&self) -> Result<Box<dyn Read>> {
        let ids = match self {
            Self::Base64 { text, compression } => return unpacked(text, compression),
            Self::Listed(ids) => ids.clone(),
            Self::Csv(text) => {
                let fields = text.split(',').map(str::trim).filter(|field| !field.is_empty());
                fields.map(|field| field.parse().ok()).collect()
            }
        };
        let ids = ids.ok_or_else(|| Error::invalid("a tile's id is not a whole number from 0"))?;
        Ok(Box::new(Cursor::new(Vec::from_iter(ids.into_iter().flat_map(u32::to_le_bytes)))))
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("its tiles are damaged: {cause}"))
}

fn unpacked(text: &str, compression: &str) -> Result<Box<dyn Read>> {
    let text: String = text.split_whitespace().collect();
    let packed = Cursor::new(BASE64_STANDARD.decode(text).map_err(damaged)?);
    Ok(match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(damaged)?),
        other => return Err(Error::invalid(format!("unknown compression {}", quote(other)))),
    })
}
