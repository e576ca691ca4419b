//! `gridfall generate`: input that passes `validate`.
//!
//! People keep seeds in place of files, so no draw here may change, nor their order.

mod diamond;
mod domino;

use oorandom::Rand32;

use crate::args::Generate;
use crate::failure::Result;
use crate::output::Output;

pub fn run(command: &Generate) -> Result {
    let (Generate::Diamond(batch) | Generate::Domino { batch, .. }) = command;
    let mut dice = Dice(Rand32::new(batch.seed));
    Output::with(|output| {
        (0..batch.cases.get()).try_for_each(|_| match command {
            Generate::Domino { shape, .. } => domino::write_case(&mut dice, shape, output),
            Generate::Diamond(_) => diamond::write_case(&mut dice, output),
        })
    })
}

/// Choices in 32-bit integers, which are the same on every platform.
struct Dice(Rand32);

impl Dice {
    fn below(&mut self, n: usize) -> usize {
        self.0.rand_range(0..n as u32) as usize
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}
