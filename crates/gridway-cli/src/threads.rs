//! The threads of the commands that use every core.

use anyhow::{Result, anyhow};

#[derive(clap::Args)]
pub struct ThreadArgs {
    /// The number of threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadArgs {
    pub fn start(&self) -> Result<()> {
        start(self.threads.map_or(0, usize::from))
    }
}

/// Starts a thread for each core. Left to start them at its first work, rayon panics if it cannot.
pub fn start_all() -> Result<()> {
    start(0)
}

fn start(count: usize) -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(count).build_global().map_err(|cause| {
        anyhow!("cannot start the threads: {cause}; ask for fewer, as with RAYON_NUM_THREADS=1")
    })
}
