mod advice;
#[cfg(unix)]
mod children;
mod json;
// `cargo cross-test` skips these under Wine, which misreports what another process has used.
mod limits;
mod refusals;
mod reports;
#[cfg(target_os = "linux")]
mod runtimes;
mod shrinking;

use gridfall_tests::*;

use crate::common::{Ran, run};
use crate::contestant::CONTESTANT;

const ONE_CELL: &str = "1 1\nX\n1 1 E\n";

/// A full 500x500 grid, in which one domino falls.
#[cfg(unix)]
pub fn largest_grid() -> String {
    format!("500 500\n{}1 1 N\n", format!("{}\n", "X".repeat(500)).repeat(500))
}

/// Checks the contestant with `fault`. `options` has the problem first.
fn check(options: &[&str], fault: &str, stdin: &str) -> Ran {
    run(&[&["check"], options, &["--", &CONTESTANT, options[0], fault]].concat(), stdin)
}

/// The report on a program that must fail. It is plain text, and but for its notes and what it
/// quotes of standard error, it fits a screen of 80x24.
#[track_caller]
fn report(options: &[&str], fault: &str, stdin: &str) -> String {
    let ran = check(options, fault, stdin);
    assert_eq!((ran.status, ran.stderr.as_str()), (1, ""), "{fault}");
    let text = ran.stdout;
    let quoted = if text.contains("Its standard error:") { 12 } else { 0 };
    assert!(text.lines().count() < 24 + quoted + text.matches("\nnote: ").count(), "{text}");
    // A temporary file's path may be of any length, and so may the verdict.
    let fits = |line: &str| line.chars().count() <= 80 || !line.contains(' ');
    assert!(text.lines().rev().skip(1).all(fits), "{text}");
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text}");
    text
}

/// The report with each line end made a space, so that a wrapped sentence can be found in it.
fn unwrapped(report: &str) -> String {
    report.replace('\n', " ")
}

/// The last line.
fn verdict(report: &str) -> &str {
    report.lines().last().unwrap()
}

#[test]
fn a_right_program_passes_the_suite_and_random_cases() {
    for (problem, files) in [("domino", 13), ("diamond", 9)] {
        let ran = check(&[problem, "--time-limit=60"], "none", "");
        assert_eq!((ran.status, ran.stderr.as_str()), (0, ""), "{}", ran.stdout);
        let words: Vec<_> = verdict(&ran.stdout).split(' ').collect();
        let inputs: usize = words[5].parse().unwrap();
        assert!(inputs > files, "{words:?}");
        assert_eq!(ran.stdout.contains("cut short"), inputs < files + 50);
    }
    let ran = check(&["domino", "-"], "none", DOMINO_IN);
    assert!(ran.stdout.starts_with("The slowest, <stdin>, took "), "{ran:?}");
    assert_eq!(verdict(&ran.stdout), "All agree: 2 cases in 1 input.");
}

#[test]
fn a_folder_stands_for_its_inputs_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    let ran = check(&["domino", path], "none", "");
    assert!(ran.status == 3 && ran.stderr.contains("has no .in files"), "{ran:?}");

    for name in ["2.in", "1.in", "4.in", "3.in", "1.ans"] {
        std::fs::write(folder.path().join(name), ONE_CELL).unwrap();
    }
    let ran = check(&["domino", path], "none", "");
    assert_eq!(verdict(&ran.stdout), "All agree: 4 cases in 4 inputs.");
    let first = folder.path().join("1.in");
    assert!(verdict(&report(&["domino", path], "reads-nothing", "")).ends_with("1.in."));

    let ran = check(&["domino", path, "--save", first.to_str().unwrap(), "--force"], "none", "");
    assert!(ran.status == 3 && ran.stderr.contains("names an input"), "{ran:?}");
}

#[test]
#[cfg(unix)]
fn the_output_goes_to_a_file() {
    assert_eq!(check(&["domino", "-"], "needs-a-file", ONE_CELL).status, 0);
}

#[test]
fn the_verdict_is_the_whole_last_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a long name ".repeat(8) + ".in");
    std::fs::write(&path, ONE_CELL).unwrap();
    let path = path.to_str().unwrap();
    let text = report(&["domino", path], "reads-nothing", "");
    assert_eq!(verdict(&text), format!("Wrong answer on {path}."));
}

#[test]
fn a_random_stage_that_is_cut_short_says_so() {
    let ran = check(&["diamond", "--time-limit=60"], "dozes-on-200-cases", "");
    assert!(ran.status == 0 && ran.stdout.contains("the random stage was cut short"), "{ran:?}");
}
