//! Independent pieces of work, on rayon's current pool or, without that feature, on this thread.

use super::Halt;
use super::cancel::Checkpoint;

/// `work` for each number below `count`, in order. The result does not depend on the threads.
pub(crate) fn map<R: Send, E: From<Halt> + Send>(
    count: usize,
    work: impl Fn(usize) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    let piece = |number| Checkpoint::now().map_err(E::from).and_then(|()| work(number));
    #[cfg(feature = "parallel")]
    if count > 1 {
        use rayon::prelude::*;

        use super::cancel::Watch;

        /// Lists of queries often rise in difficulty, so short runs keep every thread busy.
        const RUNS: usize = 256;
        let question = Watch::current();
        let numbers = (0..count).into_par_iter().with_max_len(count / RUNS + 1);
        return numbers
            .map_init(|| Watch::begin(question.clone()), |_, number| piece(number))
            .collect();
    }
    (0..count).map(piece).collect()
}
