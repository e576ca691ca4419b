//! How small a failing input becomes.

use std::fs;

use super::{report, verdict};
use crate::common::{output, run};
use crate::contestant::CONTESTANT;

/// The report, and the saved input, which is valid. `options` has the
/// problem first.
#[track_caller]
fn shrunk(options: &[&str], fault: &str, stdin: &str) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("small.in");
    let path = path.to_str().unwrap();
    let text = report(&[options, &["--save", path]].concat(), fault, stdin);
    let input = fs::read_to_string(path).unwrap();
    output(&["validate", options[0]], &input);
    (text, input)
}

/// As `shrunk`, from the suite, for an input that the report shows whole. It fails again.
#[track_caller]
fn shrunk_from_suite(problem: &str, fault: &str) -> (String, String) {
    let (text, input) = shrunk(&[problem, "--time-limit=60"], fault, "");
    assert!(text.contains(&input), "{text}");
    assert_eq!(verdict(&report(&[problem, "-"], fault, &input)), "Wrong answer on <stdin>.");
    (text, input)
}

#[test]
fn wrong_answers_shrink_to_a_few_cells() {
    for fault in ["depth-first", "straight-only", "swaps-letters", "wraps-rows", "topples-twice"] {
        let (text, input) = shrunk_from_suite("domino", fault);
        assert!(
            verdict(&text).starts_with("Wrong answer on 0") && text.contains("(1 case, "),
            "{text}"
        );
        assert!(input.matches(['X', '.']).count() <= 12, "{text}");
    }
    let (text, input) = shrunk_from_suite("diamond", "exactly-three");
    assert_eq!(input.lines().count(), 9);
    assert!(
        text.contains("03-runs-of-four") && text.contains("\"Ok!\": it makes a run of 4"),
        "{text}"
    );
}

#[test]
fn a_case_that_spoils_the_next_is_kept_with_it() {
    let (text, input) = shrunk_from_suite("domino", "stale-marks");
    assert!(text.contains("(2 cases, ") && text.contains("Each case passes alone"), "{text}");
    assert!(text.contains("In case 2, ") && input.matches(['X', '.']).count() <= 8, "{text}");
}

#[test]
fn a_threshold_of_size_is_found_in_few_runs() {
    let [log, saved] = [(); 2].map(|()| tempfile::NamedTempFile::new().unwrap().into_temp_path());
    let [log, saved] = [&log, &saved].map(|path| path.to_str().unwrap());
    let args = [
        "check",
        "domino",
        "-",
        "--save",
        saved,
        "--force",
        "--",
        &CONTESTANT,
        "domino",
        "byte-positions",
        log,
    ];
    let ran = run(&args, format!("1 500\n{}\n1 1 E\n", "X".repeat(500)));
    assert!(!ran.stdout.contains("shrinking stopped"), "{ran:?}");
    assert!(fs::read_to_string(saved).unwrap().starts_with("1 257\n"), "{ran:?}");
    let runs = fs::read_to_string(log).unwrap().lines().count();
    assert!(runs < 150, "{runs} runs");
}

#[test]
fn rows_that_run_on_shrink_from_a_flood_to_two_rows() {
    let grid = output(&["generate", "domino", "--seed=1", "--cases=1", "--rows=100"], "");
    let (text, input) = shrunk(&["domino", "-"], "rows-run-on", &grid);
    assert!(input.starts_with("2 500\n") && input.matches('X').count() == 1, "{text}");
    assert!(text.contains("Line 1 is too long by 500 characters."), "{text}");
    assert_eq!(verdict(&text), "Wrong answer on <stdin>.");
}

#[test]
#[cfg(target_os = "linux")]
fn a_shrunk_input_is_well_over_the_time_limit() {
    let cases = gridfall_tests::DIAMOND_IN[..80].repeat(14);
    let (text, input) =
        shrunk(&["diamond", "-", "--time-limit=0.06"], "works-on-each-case", &cases);
    // Each case takes 0.01 s.
    assert!((8..14).contains(&(input.lines().count() / 9)), "{text}");
    assert!(!text.contains("passes alone"), "{text}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_shrunk_input_is_well_over_the_memory_limit() {
    let cases = gridfall_tests::DIAMOND_IN[..80].repeat(40);
    let (text, input) = shrunk(&["diamond", "-", "--memory-limit=30"], "takes-1-mb-a-case", &cases);
    // Each case takes 1 MB, and the program itself about 2.
    assert!((30..40).contains(&(input.lines().count() / 9)), "{text}");
}

#[test]
#[cfg(unix)]
fn a_segmentation_fault_that_does_not_repeat_is_not_kept() {
    let folder = tempfile::tempdir().unwrap();
    let grid = "1 4\nXXXX\n1 1 E\n";
    // It always crashes on the whole grid, but on any other only once.
    let script = r#"ulimit -c 0; input=$(cat)
        case "$input" in *XXXX*) ;; *) mkdir "$0/$input" 2>/dev/null || exit 0 ;; esac
        kill -SEGV $$"#;
    let args = ["check", "domino", "-", "--", "sh", "-c", script, folder.path().to_str().unwrap()];
    let ran = run(&args, grid);
    assert!(ran.stdout.contains(grid) && verdict(&ran.stdout).contains("SIGSEGV"), "{ran:?}");
}
