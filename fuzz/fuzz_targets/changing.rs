//! Changing maps. The bytes are a scenario, and then its patches from `type` on.

#![no_main]

use gridway_io::{ChangingMap, Command, LoadOptions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let cut = bytes.windows(4).position(|word| word == b"type").unwrap_or(0);
    let [scenario, patches] = [("scen", &bytes[..cut]), ("patch", &bytes[cut..])].map(|part| {
        let name = format!("gridway-fuzz-{}.{}", std::process::id(), part.0);
        let file = std::env::temp_dir().join(name);
        std::fs::write(&file, part.1).map(|()| file).unwrap()
    });
    let loaded = ChangingMap::load(&scenario, Some(&patches), &LoadOptions::default());
    [scenario, patches].iter().try_for_each(std::fs::remove_file).unwrap();
    let Ok(Some(changing)) = loaded else { return };
    let mut grid = changing.grid.clone();
    for &command in changing.commands.iter().filter(|_| changing.grid.shape().cell_count() < 4096) {
        match command {
            Command::Paste { patch, at } => changing.paste(&mut grid, patch, at).unwrap(),
            Command::Query { ends: (start, goal), .. } => _ = grid.find_path(start, goal).unwrap(),
        }
    }
});
