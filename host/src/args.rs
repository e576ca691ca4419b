//! The command line.

use std::ffi::OsString;
use std::num::{NonZero, ParseIntError};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::error::ErrorKind::{MissingRequiredArgument, UnknownArgument};
use clap::error::{ContextKind, ContextValue};
use clap::{ColorChoice, Parser, Subcommand, ValueEnum, ValueHint, value_parser};
use gridfall_core::judge::strict::MAX_SIDE;

const EXAMPLES: &str = "Examples:
  gridfall domino cases.in
  gridfall diamond < cases.in
  gridfall domino --port /dev/ttyACM0 cases.in
  gridfall show diamond cases.in --case 2
  gridfall play --seed 2003
  gridfall validate domino cases.in
  gridfall generate domino --seed 1 --cases 3
  gridfall generate diamond --suite data
  gridfall check domino -- ./a.out
  gridfall completions bash";

const CHECK_EXAMPLES: &str = "Example:
  gridfall check domino -- ./a.out
  gridfall check diamond cases.in --save small.in -- python3 diamond.py

Exit status: 0 if the program passes, 1 if it fails, 2 for bad usage, 3 if it could not be checked.";

/// Solves, explains, validates and generates cases of ZOJ 2925 (DomiNo Grid) and
/// ZOJ 1628 (Diamond), and plays Diamond.
#[derive(Parser)]
#[command(name = "gridfall", version, after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub command: Command,
}

impl Args {
    /// Exits if the words are bad usage, or ask for help or the version.
    pub(crate) fn from_words(words: &[OsString]) -> Self {
        Self::try_parse_from(words).unwrap_or_else(|mut error| {
            let lacks_dashes = words.get(1).is_some_and(|command| command == "check")
                && !words.iter().any(|word| word == "--");
            if lacks_dashes && matches!(error.kind(), MissingRequiredArgument | UnknownArgument) {
                let tip = "put -- before your program, as in: gridfall check domino -- ./a.out";
                error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
            }
            error.exit()
        })
    }
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Print each grid after its chain reaction
    #[command(after_help = "Example:\n  printf '1 3\\nXXX\\n1 1 E\\n' | gridfall domino")]
    Domino(Solve),
    /// Say whether each swap is legal
    #[command(after_help = "Example:\n  gridfall diamond cases.in > cases.ans")]
    Diamond(Solve),
    /// Draw cases, and the reasons for their answers
    #[command(subcommand, after_help = "Example:\n  gridfall show diamond cases.in --case 2")]
    Show(Show),
    /// Play Diamond or the domino puzzle at this terminal
    #[command(after_help = "Example:\n  gridfall play --seed 2003")]
    Play {
        /// Deal this Classic game, as a board would [default: go on with the last game]
        #[arg(long, value_name = "N")]
        seed: Option<u32>,
        #[command(flatten)]
        colour: Colour,
    },
    /// Hold input to the problem's statement, strictly
    #[command(after_help = "Example:\n  gridfall validate domino --kattis < cases.in")]
    Validate {
        /// Whose statement
        problem: Problem,
        /// Judge input, or a folder of .in files; - is standard input
        #[arg(value_name = "FILE", default_value = "-")]
        paths: Vec<PathBuf>,
        /// Exit with 42 for valid input and 43 for invalid, and ignore the arguments that a
        /// problem package adds after this one
        #[arg(long)]
        kattis: bool,
    },
    /// Write valid input, the same for a seed everywhere, or a test suite
    #[command(subcommand, after_help = "Example:\n  gridfall generate domino --seed 1 --cases 3")]
    Generate(Generate),
    /// Run your program, and find a small input that it gets wrong
    #[command(after_help = CHECK_EXAMPLES)]
    Check(Check),
    /// Print a shell's completions
    #[command(after_help = "Example:\n  source <(gridfall completions bash)")]
    Completions {
        /// Which shell
        shell: clap_complete::Shell,
    },
}

#[derive(Subcommand)]
pub(crate) enum Show {
    /// The grid as arrows, with its waves and ties
    #[command(after_help = "Example:\n  gridfall show domino cases.in --case 2 --gif chain.gif")]
    Domino {
        #[command(flatten)]
        selection: Selection,
        /// Write one case's chain reaction as an animation: the first, or that of --case
        #[arg(long, value_name = "OUT", conflicts_with = "json")]
        gif: Option<PathBuf>,
        /// Let --gif overwrite a file
        #[arg(long, requires = "gif")]
        force: bool,
        #[command(flatten)]
        crop: Crop,
    },
    /// The swap, the runs it makes, the verdict and the legal moves
    #[command(after_help = "Example:\n  gridfall show diamond cases.in --case 2")]
    Diamond(Selection),
}

#[derive(Subcommand)]
pub(crate) enum Generate {
    /// Grids with long chains and no tie
    #[command(
        after_help = "Example:\n  gridfall generate domino --seed 1 --cases 3 --rows 20 --cols 40\n  gridfall generate domino --suite data"
    )]
    Domino {
        #[command(flatten)]
        batch: Batch,
        #[command(flatten)]
        shape: Shape,
    },
    /// Swaps, about half of them legal, that catch wrong solutions
    #[command(
        after_help = "Example:\n  gridfall generate diamond --seed 1 --cases 1000 > cases.in\n  gridfall generate diamond --suite data"
    )]
    Diamond(Batch),
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Problem {
    Domino,
    Diamond,
}

#[derive(clap::Args)]
pub(crate) struct Solve {
    /// Judge input; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub paths: Vec<PathBuf>,
    /// Have the board on this serial port answer, such as /dev/ttyACM0 or COM3
    #[arg(long, value_hint = ValueHint::FilePath)]
    pub port: Option<String>,
}

#[derive(clap::Args)]
pub(crate) struct Selection {
    /// Judge input; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub path: PathBuf,
    /// Show only this case, counted from 1
    #[arg(long, value_name = "N")]
    pub case: Option<NonZero<u64>>,
    /// Write a line of JSON for each case
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub colour: Colour,
}

pub(crate) type Span = RangeInclusive<usize>;

#[derive(clap::Args)]
pub(crate) struct Crop {
    /// Show only these rows, counted from 1
    #[arg(long, value_name = "FIRST-LAST", value_parser = span)]
    pub rows: Option<Span>,
    /// Show only these columns
    #[arg(long, value_name = "FIRST-LAST", value_parser = span)]
    pub cols: Option<Span>,
}

fn span(text: &str) -> Result<Span, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match [first, last].map(|number| number.trim().parse().map(NonZero::get)) {
        [Ok(first), Ok(last)] if first <= last => Ok(first..=last),
        _ => Err("expected a number from 1, or two in order such as 10-40"),
    }
}

#[derive(clap::Args)]
pub(crate) struct Colour {
    /// When to use colour; auto is on a terminal, unless NO_COLOR is set
    #[arg(long = "color", value_name = "WHEN", default_value = "auto")]
    choice: ColorChoice,
}

impl Colour {
    pub(crate) fn is_on(&self) -> bool {
        match self.choice {
            ColorChoice::Auto => {
                anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never
            }
            choice => choice == ColorChoice::Always,
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct Batch {
    /// Which data, in decimal or as 0x and hexadecimal [default: fresh, and printed on stderr]
    #[arg(long, value_name = "N", value_parser = seed)]
    pub seed: Option<u64>,
    /// How many cases
    #[arg(long, value_name = "N", required_unless_present = "suite")]
    pub cases: Option<NonZero<u64>>,
    /// Write a test suite into this folder instead, as .in and .ans files
    #[arg(long, value_name = "DIR", conflicts_with_all = ["seed", "cases"])]
    pub suite: Option<PathBuf>,
    /// Let --suite overwrite files
    #[arg(long, requires = "suite", conflicts_with_all = ["seed", "cases"])]
    pub force: bool,
    /// Name the suite's answers .out, as `oj test` needs
    #[arg(long, requires = "suite", conflicts_with_all = ["seed", "cases"])]
    pub oj: bool,
}

fn seed(text: &str) -> Result<u64, ParseIntError> {
    match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(digits) => u64::from_str_radix(digits, 16),
        None => text.parse(),
    }
}

#[derive(clap::Args)]
#[group(conflicts_with = "suite")]
pub(crate) struct Shape {
    /// Each grid's height
    #[arg(long, value_name = "N", default_value_t = MAX_SIDE, value_parser = side())]
    pub rows: usize,
    /// Each grid's width
    #[arg(long, value_name = "N", default_value_t = MAX_SIDE, value_parser = side())]
    pub cols: usize,
    /// The share of cells with a domino; chains shorten above 60, and at 100 one domino falls (see --suite)
    #[arg(long, value_name = "PERCENT", default_value_t = 60, value_parser = value_parser!(u8).range(1..=100))]
    pub density: u8,
}

fn side() -> RangedU64ValueParser<usize> {
    (1..=MAX_SIDE as u64).into()
}

#[derive(clap::Args)]
pub(crate) struct Check {
    /// Which problem the program solves
    pub problem: Problem,
    /// Judge input, or a folder of .in files; - is standard input [default: the suite, then random cases]
    #[arg(value_name = "FILE")]
    pub paths: Vec<PathBuf>,
    /// Write the input that fails, once it is shrunk, to this file
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Let --save overwrite a file
    #[arg(long, requires = "save")]
    pub force: bool,
    /// How much processor time the program may take on one input
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    pub time_limit: Duration,
    /// How much memory the program may hold; the JVM, Node or a sanitizer may add its own
    #[arg(long, value_name = "MB", default_value_t = 64, value_parser = value_parser!(u32).range(1..))]
    pub memory_limit: u32,
    /// Write a line of JSON for each input, going on after a failure, and one for the verdict
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub colour: Colour,
    /// The program and its arguments, run with no shell
    #[arg(last = true, required = true)]
    pub command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected seconds above 0, such as 2 or 0.5")
}
