//! `gridfall generate`: input that passes `validate`.
//!
//! People keep seeds in place of files, so no draw here may change, nor their order.

pub mod diamond;
pub mod domino;

use std::hash::{BuildHasher, RandomState};
use std::num::{NonZero, ParseIntError};
use std::path::PathBuf;

use oorandom::Rand32;

use crate::args::{Generate, Problem};
use crate::failure::{Result, tell};
use crate::output::Output;
use crate::suite;

#[derive(clap::Args)]
pub struct Batch {
    /// Which data, in decimal or as 0x and hexadecimal [default: fresh, and told on stderr]
    #[arg(long, value_name = "N", value_parser = seed)]
    seed: Option<u64>,
    /// How many cases
    #[arg(long, value_name = "N", required_unless_present = "suite")]
    cases: Option<NonZero<u64>>,
    /// Write a test suite into this folder instead, as .in and .ans files
    #[arg(long, value_name = "DIR", conflicts_with_all = ["seed", "cases"])]
    suite: Option<PathBuf>,
    /// Let --suite overwrite files
    #[arg(long, requires = "suite", conflicts_with_all = ["seed", "cases"])]
    force: bool,
    /// Name the suite's answers .out, as `oj test` needs
    #[arg(long, requires = "suite", conflicts_with_all = ["seed", "cases"])]
    oj: bool,
}

fn seed(text: &str) -> std::result::Result<u64, ParseIntError> {
    match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(digits) => u64::from_str_radix(digits, 16),
        None => text.parse(),
    }
}

pub fn run(command: &Generate) -> Result {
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

/// Choices in 32-bit integers, which are the same on every platform.
pub struct Dice(Rand32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Rand32::new(seed))
    }

    pub fn below(&mut self, n: usize) -> usize {
        self.0.rand_range(0..n as u32) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}
