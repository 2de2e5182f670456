//! The .gwi file: a map, and then its index. `docs/index-format.md` gives the layout.
//!
//! The map section never changes meaning. An index of a kind that this release does not know is
//! built again from the map, so any release can open any file.

mod map;
mod sections;

use std::io::{self, Read, Write};
use std::sync::Arc;

pub(crate) use sections::{Reader, Writer};

use super::{Index, Labels};
use crate::engine::jumps::Landmarks;
use crate::engine::weighted;
use crate::{Error, Grid, Result};

/// The first bytes of a .gwi file. The line ends show up a file that was copied as text.
pub const FILE_MAGIC: [u8; 8] = *b"\x89GWI\r\n\x1a\n";
const VERSION: u32 = 1;

/// A kind of index gets a new number whenever its layout, or what it assumes, changes.
const NO_INDEX: u32 = 0;
const LABELS: u32 = 1;
const LANDMARKS: u32 = 2;
const TERRAIN: u32 = 3;

pub(crate) fn damaged(cause: &'static str) -> Error {
    Error::DamagedFile(cause)
}

impl Grid {
    /// Writes the map, its rules and its index, if it has one, as a .gwi file.
    ///
    /// ```
    /// let mut grid = gridway::Grid::from_fn(9, 9, |(row, col)| row != 4 || col == 0)?;
    /// grid.prepare();
    /// let mut bytes = Vec::new();
    /// grid.write_to(&mut bytes)?;
    /// let loaded = gridway::Grid::read_from(&bytes[..])?;
    /// assert_eq!(loaded.find_path((0, 8), (8, 8))?, grid.find_path((0, 8), (8, 8))?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_to(&self, mut out: impl Write) -> io::Result<()> {
        out.write_all(&FILE_MAGIC)?;
        let out = &mut Writer(&mut out);
        out.list(&[VERSION])?;
        map::write(self, out)?;
        match self.derived.index.as_deref() {
            None => out.list(&[NO_INDEX]),
            Some(Index::Labels(labels)) => out.list(&[LABELS]).and_then(|()| labels.write(out)),
            Some(Index::Landmarks(landmarks)) => {
                out.list(&[LANDMARKS]).and_then(|()| landmarks.write(out))
            }
            Some(Index::Terrain(landmarks)) => {
                out.list(&[TERRAIN]).and_then(|()| landmarks.write(out))
            }
        }
    }

    /// Reads what [`write_to`](Self::write_to) wrote. A damaged or truncated file is an error.
    pub fn read_from(bytes: impl Read) -> Result<Self> {
        let file = &mut Reader(bytes);
        if file.bytes()? != FILE_MAGIC {
            return Err(damaged("it does not begin as a .gwi file does"));
        }
        match file.array()? {
            [VERSION] => {}
            [version] => return Err(Error::NewerFile(version)),
        }
        let mut grid = map::read(file)?;
        let index = match file.array()? {
            [NO_INDEX] => return Ok(grid),
            [LABELS] => Index::Labels(Labels::read(&grid, file)?),
            [TERRAIN] => Index::Terrain(weighted::Landmarks::read(&grid, file)?),
            [LANDMARKS] => Index::Landmarks(Box::new(Landmarks::read(&grid, file)?)),
            _ => {
                grid.prepare();
                return Ok(grid);
            }
        };
        grid.derived.index = Some(Arc::new(index));
        Ok(grid)
    }
}
