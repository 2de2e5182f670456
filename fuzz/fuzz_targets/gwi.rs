//! Prepared maps: first as they are, and then with every checksum made right, so that the checks
//! behind the checksums are reached too.

#![no_main]

use gridway::{ClassCosts, FILE_MAGIC, Grid, Options, View};
use gridway_io::{LoadOptions, load_bytes};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

/// The items of each whole list in a file, whatever its checksums are.
fn lists(file: &[u8]) -> Vec<Vec<u8>> {
    let mut rest = file.get(FILE_MAGIC.len()..).unwrap_or_default();
    let next = || {
        let length = u64::from_le_bytes(*rest.split_off(..12)?.first_chunk()?);
        let items = rest.split_off(..length.try_into().ok()?)?;
        rest.split_off(..4).map(|_| items.to_vec())
    };
    std::iter::from_fn(next).collect()
}

/// A file of these lists with right checksums, as has each view's file within it.
fn sealed(lists: Vec<Vec<u8>>) -> Vec<u8> {
    let mut file = FILE_MAGIC.to_vec();
    for items in lists {
        let items =
            if items.starts_with(&FILE_MAGIC) { sealed(self::lists(&items)) } else { items };
        for bytes in [&(items.len() as u64).to_le_bytes()[..], &items] {
            file.extend(bytes);
            file.extend(crc32fast::hash(bytes).to_le_bytes());
        }
    }
    file
}

/// Changes one list. Most lists are a few bytes long, so changes to the whole file rarely hit one.
fn mutate(file: &[u8], random: &mut fastrand::Rng) -> Option<Vec<u8>> {
    const NUMBERS: [f64; 12] =
        [0.0, -0.0, -1.0, 0.5, 1.0, 3.0, 1e9, 1e-310, 1e280, f64::MAX, f64::INFINITY, f64::NAN];
    let mut lists = lists(file);
    let items = random.choice(&mut lists)?;
    match random.u8(..4) {
        _ if items.starts_with(&FILE_MAGIC) => *items = mutate(items, random)?,
        0 => *random.choice(items.as_chunks_mut().0)? = random.choice(NUMBERS)?.to_le_bytes(),
        1 => *random.choice(items.as_chunks_mut().0)? = random.u32(..8).to_le_bytes(),
        _ => {
            let length = items.len();
            items.resize(length + 8 * random.usize(..4), 0);
            let room = items.len().max(1);
            items.resize(room, 0);
            let length = fuzzer_mutate(items, length, room);
            items.truncate(length);
        }
    }
    Some(sealed(lists))
}

fuzz_mutator!(|bytes: &mut [u8], length: usize, room: usize, seed: u32| {
    let random = &mut fastrand::Rng::with_seed(seed.into());
    match mutate(&bytes[..length], random)
        .filter(|file| file.len() <= room && !seed.is_multiple_of(8))
    {
        Some(file) => {
            bytes[..file.len()].copy_from_slice(&file);
            file.len()
        }
        None => fuzzer_mutate(bytes, length, room),
    }
});

fn query(grid: &Grid, salt: usize) {
    let cells: Vec<_> = grid.shape().cells().collect();
    let cell = |index: usize| cells[index % cells.len()];
    for query in 0..8 {
        let (start, goal) = (cell(query * 7919), cell(query * query * 31 + salt));
        grid.path_cost(start, goal).expect("both cells are on the map");
        if let Some(path) = grid.find_path(start, goal).expect("likewise").path() {
            assert_eq!(path.cells().last(), path.waypoints().last().copied());
        }
    }
}

fuzz_target!(|bytes: &[u8]| {
    let options = LoadOptions::default();
    let _ = load_bytes("input", bytes, &options);
    let Ok(map) = load_bytes("input", &sealed(lists(bytes)), &options) else { return };
    let (mut grid, salt) = (map.grid, crc32fast::hash(bytes) as usize);
    query(&grid, salt);
    // These are the views that the seeds keep.
    let profile = ClassCosts::new([(7, f64::INFINITY)], Some(1.0)).ok();
    let views = [
        View { profile, ..View::default() },
        View { size: 2, ..View::default() },
        View { world: true, ..View::default() },
    ];
    views.iter().filter_map(|view| grid.view(view).ok()).for_each(|view| query(&view, salt));
    let _ = grid.field_from_with(&[(0, 0)], None, &Options::default());
    let _ = (grid.set_class(&[(0, 0)], 7), grid.set_wall((0, 1)));
    query(&grid, salt);
    let mut again = Vec::new();
    grid.write_to(&mut again).expect("a vector takes any bytes");
});
