//! NumPy's `.npz` files: zip archives of `.npy` arrays. A map's archive holds one.

use std::fmt::Display;
use std::io::Read;

use rawzip::{CompressionMethod, ZipArchive};

use super::{MAX_COMPRESSED_CELLS, check_memory, npy};
use crate::error::quote;
use crate::{Error, LoadOptions, Map, Result};

/// Eight bytes for each cell, and room for the longest header.
const MAX_ARRAY_BYTES: u64 = 8 * MAX_COMPRESSED_CELLS as u64 + (1 << 17);

fn not_arrays(cause: impl Display) -> Error {
    Error::invalid(format!(
        "this zip archive is not a readable .npz file ({cause}); save a spreadsheet as CSV"
    ))
}

pub(crate) fn read(bytes: &[u8], options: &LoadOptions) -> Result<Map> {
    let archive = ZipArchive::from_slice(bytes).map_err(not_arrays)?;
    let (mut entries, mut names, mut arrays) = (archive.entries(), Vec::new(), Vec::new());
    while let Some(entry) = entries.next_entry().map_err(not_arrays)? {
        if let Some(name) = entry.file_path().as_ref().strip_suffix(b".npy") {
            names.push(String::from_utf8_lossy(name).into_owned());
            arrays.push(entry);
        }
    }
    let entry = match &arrays[..] {
        [] => return Err(not_arrays("it holds no array")),
        [entry] => entry,
        _ => {
            return Err(Error::invalid(format!(
                "the file holds {} arrays, {}, but a map is one; save it alone with `numpy.save`",
                names.len(),
                quote(&names.join(", "))
            )));
        }
    };
    let length = entry.uncompressed_size_hint();
    if length > MAX_ARRAY_BYTES {
        return Err(Error::invalid("the array is too large: the limit in an .npz file is 2 GiB"));
    }
    check_memory(length as usize)?;
    let stored = archive.get_entry(entry.wayfinder()).map_err(not_arrays)?;
    let expanded: Box<dyn Read> = match entry.compression_method() {
        CompressionMethod::STORE => Box::new(stored.data()),
        CompressionMethod::DEFLATE => Box::new(flate2::bufread::DeflateDecoder::new(stored.data())),
        _ => return Err(not_arrays("its compression is not one that NumPy writes")),
    };
    let mut array = Vec::with_capacity(length as usize);
    // One byte more lets the reader reach the end, where it compares the checksum.
    let mut checked = stored.verifying_reader(expanded).take(length + 1);
    checked.read_to_end(&mut array).map_err(not_arrays)?;
    npy::read(&array, options)
}
