//! XML, for Tiled maps and GDAL's metadata.

use roxmltree::{Document, ParsingOptions};

use crate::{Error, Result};

/// The parser calls itself for each element within another, so deeper text could overflow its stack.
const DEEPEST: usize = 64;

/// `subject` is what messages call the text.
pub(super) fn parse<'a>(text: &'a str, subject: &str) -> Result<Document<'a>> {
    let invalid = |cause: &dyn std::fmt::Display| {
        Error::invalid(format!("{subject} is not valid XML: {cause}"))
    };
    if text.contains("<!ENTITY") || depth(text) > DEEPEST {
        return Err(invalid(&format!("it declares entities, or nests over {DEEPEST} elements")));
    }
    // Early versions of Tiled name a DTD.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text.trim(), options).map_err(|error| invalid(&error))
}

/// The most elements that are open at once.
fn depth(mut text: &str) -> usize {
    let (mut open, mut most) = (0_usize, 0);
    while let Some((_, tag)) = text.split_once('<') {
        let skipped = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
        if let Some((rest, end)) =
            skipped.iter().find_map(|it| Some((tag.strip_prefix(it.0)?, it.1)))
        {
            text = rest.split_once(end).map_or("", |parts| parts.1);
            continue;
        }
        let mut quote = None;
        let is_end = |c: char| {
            match quote {
                None if c == '"' || c == '\'' => quote = Some(c),
                Some(mark) if c == mark => quote = None,
                _ => {}
            }
            quote.is_none() && c == '>'
        };
        (open, text) = match tag.split_once(is_end) {
            Some((tag, rest)) if tag.starts_with('/') => (open.saturating_sub(1), rest),
            Some((tag, rest)) => (open + usize::from(!tag.ends_with('/')), rest),
            None => (open, ""),
        };
        most = most.max(open);
    }
    most
}
