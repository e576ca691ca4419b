//! The `gridfall` command: I/O and presentation over [`gridfall_core`], which
//! has every rule and is the crate to use as a library.
//!
//! ```no_run
//! let status: std::process::ExitCode = gridfall::run();
//! ```

mod args;
mod case;
mod check;
mod destination;
mod excerpt;
mod failure;
mod generate;
mod output;
mod play;
mod progress;
mod random;
mod replace;
mod show;
mod solve;
mod source;
mod storage;
mod suite;
mod validate;

use std::process::ExitCode;

use args::{Args, Command, Problem};
use clap::CommandFactory;

/// Runs the command that the process's arguments name, and returns its exit status.
///
/// `check` starts this executable again, and needs that process to call `run` too.
pub fn run() -> ExitCode {
    // A write past `ulimit -f` is then an error that we report, and leaves no draft behind.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    let words = Vec::from_iter(std::env::args_os());
    if words.get(1).is_some_and(|word| word == check::supervisor::FLAG) {
        return check::supervisor::run(&words[2..]);
    }
    let args = Args::from_words(&validate::without_package_arguments(words));
    failure::exit_status(match args.command {
        Command::Domino(args) => solve::run(Problem::Domino, &args),
        Command::Diamond(args) => solve::run(Problem::Diamond, &args),
        Command::Show(command) => show::run(&command),
        Command::Play { seed, colour } => play::run(seed, colour.is_on()),
        Command::Validate { problem, paths, kattis } => {
            return validate::run(problem, &paths, kattis);
        }
        Command::Generate(command) => generate::run(&command),
        Command::Check(check) => return check::run(&check),
        Command::Completions { shell } => completions(shell),
    })
}

fn completions(shell: clap_complete::Shell) -> failure::Result {
    // Into memory, because the generator panics on a failed write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "gridfall", &mut script);
    output::Output::with(|output| output.write(&script))
}
