//! The command with its address space limited, as a judge limits it.

use std::process::Command;

use gridfall_tests::domino::Case;
use gridfall_tests::*;

use crate::common::{Ran, output, run, run_command};
use crate::contestant::CONTESTANT;

/// Both statements' limit.
const JUDGES_MB: usize = 64;

fn run_within(megabytes: usize, args: &[&str], stdin: &str) -> Ran {
    let script = format!("ulimit -v {} && exec \"$@\"", megabytes << 10);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, "sh", env!("CARGO_BIN_EXE_gridfall")]).args(args);
    run_command(shell.env("NO_COLOR", "1"), stdin)
}

fn full(side: usize) -> Case {
    Case { grid: vec![vec![b'X'; side]; side], push: (side / 2, side / 2), direction: b'E' }
}

/// The deepest tree that fits the statement's 500x500.
fn widest() -> Case {
    Case::branching(10)
}

#[test]
fn all_that_the_statements_allow_runs_within_their_limit() {
    let folder = tempfile::tempdir().unwrap();
    let gif = folder.path().join("chain.gif");
    let same_as_unlimited = |args: &[&str], stdin: &str| {
        let (ran, free) = (run_within(JUDGES_MB, args, stdin), run(args, stdin));
        assert!(ran == free, "{args:?}: {} {}", ran.status, ran.stderr);
        ran
    };
    same_as_unlimited(&["--version"], "");
    assert_eq!(same_as_unlimited(&["diamond"], DIAMOND_IN).stdout, DIAMOND_ANS);
    let generated = same_as_unlimited(&["generate", "domino", "--seed=1", "--cases=1"], "").stdout;
    same_as_unlimited(&["generate", "domino", "--seed=1", "--cases=1", "--density=100"], "");
    for input in [full(500).input(), widest().input(), generated] {
        assert_eq!(same_as_unlimited(&["domino"], &input).status, 0);
        assert_eq!(same_as_unlimited(&["show", "domino"], &input).status, 0);
        let args = ["show", "domino", "--force", "--gif", gif.to_str().unwrap()];
        assert_eq!(run_within(JUDGES_MB, &args, &input).status, 0);
        same_as_unlimited(&["validate", "domino", "--kattis"], &input);
    }
}

#[test]
fn the_queue_grows_with_the_wave() {
    let input = Case::branching(16).input();
    let ran = run_within(JUDGES_MB, &["domino"], &input);
    assert_eq!((ran.status, ran.stdout.len()), (0, 2560 * 2561), "{}", ran.stderr);
    assert!(!ran.stdout.contains('X'));
}

#[test]
fn lack_of_memory_is_told_after_the_earlier_answers() {
    let input = format!("{DOMINO_IN}{}", full(4096).input());
    // Too little for the grid, and then enough for it but not for each cell's wave.
    for (megabytes, args) in
        [(16, &["domino"][..]), (16, &["show", "domino"]), (JUDGES_MB, &["show", "domino"])]
    {
        let ran = run_within(megabytes, args, &input);
        assert_eq!(ran.status, 1, "{args:?}");
        assert!(ran.stdout.starts_with(&output(args, DOMINO_IN)));
        assert!(ran.stderr.starts_with("gridfall: error: "), "{}", ran.stderr);
        assert!(ran.stderr.contains("not enough memory"), "{}", ran.stderr);
    }
}

#[test]
fn json_is_written_as_it_is_made() {
    let ran = run_within(JUDGES_MB, &["show", "domino", "--json"], &full(2000).input());
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
    assert!(ran.stdout.ends_with("]]}\n"));
    assert_eq!(ran.stdout.split_once("\"wave\":").unwrap().1.matches(',').count(), 2000 * 2000 - 1);
}

#[test]
fn check_tells_of_a_lack_of_memory_whatever_the_input() {
    let large_grids = crate::check::largest_grid();
    let thin_grids = format!("500 1\n{}1 1 N\n", "X\n".repeat(500));
    for (problem, case) in
        [("domino", &*large_grids), ("domino", &thin_grids), ("diamond", DIAMOND_IN)]
    {
        let input = case.repeat(10_000_000 / case.len());
        for megabytes in [16, 28, 40] {
            let args = ["check", problem, "-", "--", &CONTESTANT, problem, "reads-nothing"];
            let ran = run_within(megabytes, &args, &input);
            let is_told = ran.stderr.starts_with("gridfall: error: there is not enough memory");
            let is_done = ran.stdout.ends_with("Wrong answer on <stdin>.\n");
            let is_right = (ran.status == 3 && is_told) || (ran.status == 1 && is_done);
            assert!(is_right, "{problem} in {megabytes}: {ran:?}");
        }
    }
}
