//! Recognises the binary formats, and Tiled and ROS maps. Every build knows them all, so that one
//! without a reader refuses its files, and never takes them for tables.

use super::npy;
use super::text::{Lines, head};
use crate::prepared;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Signature {
    Index,
    Npy,
    Zip,
    Tiff,
    Picture,
}

impl Signature {
    /// `None` for text.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            _ if prepared::recognises(bytes) => Some(Self::Index),
            _ if bytes.starts_with(npy::MAGIC) => Some(Self::Npy),
            [b'P', b'K', 3, 4, ..] => Some(Self::Zip),
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(Self::Tiff),
            _ => is_picture(bytes).then_some(Self::Picture),
        }
    }
}

fn is_picture(bytes: &[u8]) -> bool {
    // A table's title may start with the two letters that mark BMP and PGM, so look further.
    match bytes {
        [b'B', b'M', ..] => bytes.iter().take(18).any(|&byte| byte == 0),
        [b'P', b'1'..=b'7', gap, rest @ ..] => {
            gap.is_ascii_whitespace() && matches!(rest.trim_ascii_start(), [b'#' | b'0'..=b'9', ..])
        }
        _ => [&b"\x89PNG\r\n\x1a\n"[..], b"\xff\xd8\xff", b"GIF87a", b"GIF89a"]
            .iter()
            .any(|magic| bytes.starts_with(magic)),
    }
}

/// XML, or JSON that is not a ROS map's YAML in that style.
pub(crate) fn is_tiled(text: &str) -> bool {
    let is_xml =
        ["<?xml", "<map", "<!--", "<!DOCTYPE"].iter().any(|tag| text.trim_start().starts_with(tag));
    is_xml || super::json::recognises(text) && (text.contains("\"layers\"") || !is_ros_map(text))
}

pub(crate) fn is_ros_map(text: &str) -> bool {
    let has = |key: &str| {
        let lines = Lines::new(text).filled().take_while(|line| line.number < 1000);
        lines.take_while(|line| line.text.len() < 4096).any(|line| {
            let mut pairs = line.text.split(',').filter_map(|part| part.split_once(':'));
            pairs.any(|pair| pair.0.trim_matches([' ', '{', '"', '\'']).eq_ignore_ascii_case(key))
        })
    };
    let keys = ["image", "resolution", "origin", "free_thresh"];
    head(text).any(|line| line.text.contains([':', '#']))
        && keys.into_iter().filter(|key| has(key)).count() > 1
}
