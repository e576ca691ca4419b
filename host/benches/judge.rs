//! Times the `gridfall` command beside other solvers, after checking that all
//! give the same output.

use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use clap::Parser;
use gridfall_tests::{Dice, diamond, domino};
use wait4::Wait4;

/// Times gridfall beside other solvers. A solver reads standard input and writes
/// standard output; give its absolute path.
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench judge --")]
struct Args {
    /// Another solver of DomiNo Grid; may be repeated
    #[arg(long, value_name = "PROGRAM")]
    domino: Vec<PathBuf>,
    /// Another solver of Diamond; may be repeated
    #[arg(long, value_name = "PROGRAM")]
    diamond: Vec<PathBuf>,
    /// Timed rounds, in each of which every solver runs once
    #[arg(long, default_value = "11")]
    rounds: std::num::NonZero<usize>,
    /// Ten times the cells in each large grid, and ten times the small cases
    #[arg(long)]
    tenfold: bool,
    /// Only write this workload to standard output
    #[arg(long, value_name = "0-4", value_parser = clap::value_parser!(u8).range(0..5))]
    write: Option<u8>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// A case's text, given a large grid's side.
type Maker = fn(&mut Dice, usize) -> String;

const WORKLOADS: [(&str, &str, usize, Maker); 5] = [
    ("diamond", "adjacent swaps", 1_000_000, |dice, _| adjacent_swap(dice)),
    ("domino", "large, full", 200, |dice, side| pushed_at_centre(dice, side, 100)),
    ("domino", "large, 70% filled", 200, |dice, side| pushed_at_centre(dice, side, 70)),
    ("domino", "large, 30% filled", 200, |dice, side| {
        domino::Case::random(dice, side, side, 30).input()
    }),
    ("domino", "sides 1 to 10, 70% filled", 200_000, |dice, _| {
        let (rows, cols) = (1 + dice.below(10), 1 + dice.below(10));
        domino::Case::random(dice, rows, cols, 70).input()
    }),
];

fn adjacent_swap(dice: &mut Dice) -> String {
    let rows = diamond::random_rows(dice, 8, 8, 7);
    let (i, j) = (dice.below(8), dice.below(7));
    let (a, b) = dice.pick(&[((i, j), (i, j + 1)), ((j, i), (j + 1, i))]);
    let (a, b) = dice.pick(&[(a, b), (b, a)]);
    diamond::Case { rows, a, b }.input()
}

fn pushed_at_centre(dice: &mut Dice, side: usize, fill: usize) -> String {
    let mut case = domino::Case::random(dice, side, side, fill);
    case.push = (side / 2, side / 2);
    case.grid[side / 2][side / 2] = b'X';
    case.input()
}

/// Runs a solver to its end, and returns its milliseconds and its peak megabytes.
fn time(solver: &mut Command, input: &Path) -> io::Result<(f64, f64)> {
    solver.stdin(File::open(input)?).stdout(Stdio::null());
    let start = Instant::now();
    let used = solver.spawn()?.wait4()?;
    if !used.status.success() {
        return Err(io::Error::other(format!("{solver:?} failed ({})", used.status)));
    }
    Ok((start.elapsed().as_secs_f64() * 1e3, used.rusage.maxrss as f64 / 1e6))
}

/// A hash of a solver's output.
fn digest(solver: &mut Command, input: &Path) -> io::Result<u64> {
    let child = solver.stdin(File::open(input)?).stdout(Stdio::piped()).spawn();
    let mut child = child.map_err(|error| io::Error::other(format!("{solver:?}: {error}")))?;
    let (mut output, mut hasher) = (child.stdout.take().unwrap(), DefaultHasher::new());
    let mut block = Vec::new();
    while (&mut output).take(1 << 16).read_to_end(&mut block)? > 0 {
        hasher.write(&block);
        block.clear();
    }
    child.wait().map(|_| hasher.finish())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Prints a row for each solver, of which the first is gridfall and the last is `cat`.
fn race(name: &str, solvers: &mut [Command], input: &Path, rounds: usize) -> io::Result<()> {
    let (expected, cat) = (digest(&mut solvers[0], input)?, solvers.len() - 1);
    for solver in &mut solvers[1..cat] {
        if digest(solver, input)? != expected {
            return Err(io::Error::other(format!("{solver:?} gives another output on {name}")));
        }
    }
    let round = |_| solvers.iter_mut().map(|solver| time(solver, input)).collect();
    let rounds: Vec<Vec<_>> = (0..rounds).map(round).collect::<io::Result<_>>()?;
    for (i, solver) in solvers.iter().enumerate() {
        let program = Path::new(solver.get_program()).file_name().unwrap_or_default().display();
        let millis = median(rounds.iter().map(|round| round[i].0).collect());
        let ratio = median(rounds.iter().map(|round| round[i].0 / round[0].0).collect());
        let peak = rounds.iter().map(|round| round[i].1).fold(0.0, f64::max);
        println!("| {name} | {program} | {millis:.1} | {ratio:.2} | {peak:.1} |");
    }
    Ok(())
}

/// How many cases a workload has, and a large grid's side.
fn scale(args: &Args, kind: &str, cases: usize) -> (usize, usize) {
    match (args.tenfold, kind.starts_with("large")) {
        (false, _) => (cases, 500),
        (true, true) => (cases, 1581),
        (true, false) => (10 * cases, 500),
    }
}

fn run(args: &Args) -> io::Result<()> {
    if let Some((_, kind, cases, make)) = args.write.map(|i| WORKLOADS[usize::from(i)]) {
        let ((cases, side), mut dice) = (scale(args, kind, cases), Dice::new(1));
        let mut output = BufWriter::with_capacity(1 << 18, io::stdout().lock());
        (0..cases).try_for_each(|_| output.write_all(make(&mut dice, side).as_bytes()))?;
        return output.flush();
    }
    println!("| Workload | Solver | ms | Times gridfall's | Peak MB |\n|---|---|--:|--:|--:|");
    for (i, (problem, kind, cases, _)) in WORKLOADS.into_iter().enumerate() {
        // In another process, because a solver's peak memory is never less than its parent's.
        let input = tempfile::NamedTempFile::new_in(env!("CARGO_TARGET_TMPDIR"))?;
        let mut writer = Command::new(std::env::current_exe()?);
        writer.arg(format!("--write={i}")).args(args.tenfold.then_some("--tenfold"));
        if !writer.stdout(input.reopen()?).status()?.success() {
            return Err(io::Error::other("cannot write the workload"));
        }
        input.as_file().sync_all()?;

        let cases = scale(args, kind, cases).0;
        let others = if problem == "domino" { &args.domino } else { &args.diamond };
        let mut solvers = vec![Command::new(env!("CARGO_BIN_EXE_gridfall"))];
        solvers[0].arg(problem);
        solvers.extend(others.iter().map(Command::new).chain([Command::new("cat")]));
        race(
            &format!("{problem}: {cases}, {kind}"),
            &mut solvers,
            input.path(),
            args.rounds.get(),
        )?;
    }
    Ok(())
}

fn main() {
    if let Err(error) = run(&Args::parse()) {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}
