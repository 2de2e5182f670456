//! Output files that appear whole or not at all, and never in place of an input.
//!
//! The bytes go to a temporary file in the same folder, which takes the final name once it is
//! complete. On Linux that file has no name until then, so even a killed process leaves nothing.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::read::is_standard_input;
use crate::{Error, Result};

/// Refuses an output path that is one of `inputs`, or whose folder is missing.
///
/// [`write_atomically`] checks this too. Call it first to fail before long work, not after.
pub fn check_destination(path: impl AsRef<Path>, inputs: &[PathBuf]) -> Result<()> {
    let path = path.as_ref();
    let Ok(target) = fs::canonicalize(path) else {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let found = folder.map(fs::metadata).transpose();
        return found.map(drop).map_err(|source| Error::Write { path: path.to_owned(), source });
    };
    let is_target = |input: &PathBuf| {
        let input = if is_standard_input(input) { Path::new("/dev/stdin") } else { input };
        fs::canonicalize(input).is_ok_and(|input| input == target)
    };
    if target.is_file() && inputs.iter().any(is_target) {
        let path = path.display();
        return Err(Error::Request(format!(
            "{path} is an input; write the output to another file"
        )));
    }
    Ok(())
}

/// Writes a file through `write`. On any failure an existing file stays as it was.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let file = folder.path().join("note.txt");
/// gridway_io::write_atomically(&file, &[], |out| out.write_all(b"whole"))?;
/// assert!(gridway_io::write_atomically(&file, &[file.clone()], |_| Ok(())).is_err());
/// assert_eq!(std::fs::read(&file)?, b"whole");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_atomically(
    path: impl AsRef<Path>,
    inputs: &[PathBuf],
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    write_seekable(path.as_ref(), inputs, |out| write(out))
}

/// [`write_atomically`] for a format whose start points to its end.
pub(super) fn write_seekable(
    path: &Path,
    inputs: &[PathBuf],
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<()> {
    check_destination(path, inputs)?;
    replace(path, write).map_err(|source| Error::Write { path: path.to_owned(), source })
}

fn replace(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        write(&mut out)?;
        out.flush()
    };
    // A device or a pipe must be written to, never replaced.
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return fill(&File::options().write(true).open(path)?);
    }
    // Following a link keeps it a link.
    let file = AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))?;
    fill(file.as_file())?;
    file.commit()
}
