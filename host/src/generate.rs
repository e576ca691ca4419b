//! `gridfall generate`: input that passes `validate`.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;

use crate::args::{Generate, Problem};
use crate::failure::{Result, tell};
use crate::output::Output;
use crate::random::{Dice, diamond, domino};
use crate::suite;

pub(crate) fn run(command: &Generate) -> Result {
    let (problem, batch, shape) = match command {
        Generate::Domino { batch, shape } => (Problem::Domino, batch, Some(shape)),
        Generate::Diamond(batch) => (Problem::Diamond, batch, None),
    };
    if let Some(folder) = &batch.suite {
        return suite::write(problem, folder, if batch.oj { "out" } else { "ans" }, batch.force);
    }
    if shape.is_some_and(|shape| shape.density == 100) {
        tell(
            "gridfall: note: at --density 100 only the pushed domino falls; \
             `gridfall generate domino --suite DIR` has dense grids with long chains",
        );
    }
    let mut dice = Dice::new(batch.seed.unwrap_or_else(fresh_seed));
    Output::with(|output| {
        (0..batch.cases.map_or(0, NonZero::get)).try_for_each(|_| {
            let case = match shape {
                Some(shape) => domino::case(&mut dice, shape),
                None => diamond::case(&mut dice),
            };
            write!(output, "{}", case?)
        })
    })
}

fn fresh_seed() -> u64 {
    let seed = RandomState::new().hash_one(());
    tell(format_args!("gridfall: note: for this data again, add --seed {seed}"));
    seed
}
