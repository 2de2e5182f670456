//! Labels in a file. Loading checks whatever a query relies on to stay in bounds and to end.

use std::io::{self, Read};

use super::{CORNER_BITS, Labels, MOST_ENTRIES, PADDING, Tiling, unpack};
use crate::Result;
use crate::map::{Map, Metric};
use crate::support::lists::{Reader, Writer, damaged};

impl Labels {
    pub fn write(&self, out: &mut Writer) -> io::Result<()> {
        out.list(&[self.metric.straight as u32, self.metric.diagonal as u32])?;
        out.list(&self.spans)?;
        out.list(&self.words)?;
        out.list(&self.waypoints)
    }

    pub fn read(map: &Map, file: &mut Reader<impl Read>) -> Result<Self> {
        let [straight, diagonal] = file.array::<u32, 2>()?.map(u64::from);
        let (spans, words, waypoints) = (file.list()?, file.list()?, file.list()?);
        let (layout, tiling) = (map.layout(), Tiling::new(map.layout()));
        let fits = layout.rows().max(layout.cols()) <= u16::MAX.into() && map.is_uniform();
        let metric = Metric { straight, diagonal };
        if !fits || !metric.is_plausible() {
            return Err(damaged("its labels do not suit its map"));
        }
        let labels = Self::new(tiling, metric, spans, words, waypoints);
        if !labels.has_sound_tiles() || !labels.has_sound_waypoints(map) {
            return Err(damaged("its labels contradict themselves"));
        }
        Ok(labels)
    }

    fn has_sound_tiles(&self) -> bool {
        let mut unclaimed = self.words.len().saturating_sub(PADDING) + self.spans.len();
        self.spans.len() == self.tiling.count()
            && self.spans.iter().enumerate().all(|(tile, &[first, length])| {
                // Tiles that overlap could make this check take quadratic time.
                unclaimed = unclaimed.saturating_sub(length as usize);
                let within =
                    unclaimed > 0 && first as usize + length as usize + PADDING <= self.words.len();
                within && self.words[first as usize] <= (length / 3).min(1 << CORNER_BITS) && {
                    let routes = self.tile(tile).routes;
                    let last = routes.iter().map(|&route| route as usize + 1).fold(0, usize::max);
                    routes.len() <= MOST_ENTRIES && last <= self.waypoints.len()
                }
            })
    }

    fn has_sound_waypoints(&self, map: &Map) -> bool {
        self.waypoints.iter().enumerate().all(|(place, &[cell, next])| {
            next as usize <= place && {
                let (from, to) = (unpack(cell), unpack(self.waypoints[next as usize][0]));
                let (rows, cols) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
                map.is_open(from) & ((rows == 0) | (cols == 0) | (rows == cols))
            }
        })
    }
}
