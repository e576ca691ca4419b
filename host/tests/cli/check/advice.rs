//! Advice is given only where the run has evidence for it.

use gridfall_tests::*;

use super::{ONE_CELL, check, report, unwrapped, verdict};

#[test]
fn silence_gets_both_usual_causes() {
    let text = unwrapped(&report(&["domino", "-"], "reads-nothing", ONE_CELL));
    for part in ["It printed nothing.", "`freopen`", "`scanf(\"%c\")` takes a line end"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn a_trace_is_shown_with_no_guess() {
    let text = report(&["diamond", "-"], "dies-in-a-thread", DIAMOND_IN);
    assert!(text.contains("error:\nException in thread\n") && !text.contains("help"), "{text}");
    assert_eq!(text.matches("frame\n").count(), 6, "{text}");
}

#[test]
fn a_bare_exit_status_gets_no_guess() {
    let text = report(&["domino", "-"], "crashes-at-end", ONE_CELL);
    assert!(text.contains("Every answer is right.") && !text.contains("help"), "{text}");
}

#[test]
fn a_line_that_is_no_answer_is_called_so() {
    for (problem, stdin) in [("domino", ONE_CELL), ("diamond", &DIAMOND_IN[..80])] {
        for (fault, sentence) in [
            ("says-done", "Every answer is right, but line 2 is extra, and is no answer."),
            ("says-debug", "Line 1 is no answer: "),
            ("swaps-case", "Line 1 differs only in upper and lower case."),
        ] {
            let text = report(&[problem, "-"], fault, stdin);
            assert!(text.contains(sentence), "{text}");
            assert!(!text.contains("help") && !text.contains("ase 1"), "{text}");
        }
    }
}

#[test]
fn an_error_at_the_end_of_the_input_is_explained() {
    let text = unwrapped(&report(&["domino", "-"], "meets-the-end", ONE_CELL));
    assert!(text.contains("The input just ends") && text.contains("must expect that"), "{text}");
}

#[test]
fn a_sanitizers_report_stands_above_the_verdict() {
    let ran = check(&["domino", "-"], "overflows", ONE_CELL);
    let ending = "warning: a sanitizer reported this on <stdin>:
a.c:7:9: runtime error: signed integer overflow\\u{7}
All agree: 1 case in 1 input.
";
    assert!(ran.status == 0 && ran.stdout.ends_with(ending), "{ran:?}");
}

#[test]
fn standard_error_of_a_passing_program_gets_a_line() {
    let text = check(&["domino", "-"], "logs", ONE_CELL).stdout;
    assert!(text.contains("\nnote: it wrote to standard error, first on <stdin>.\n"), "{text}");
    assert_eq!(verdict(&text), "All agree: 1 case in 1 input.");
    assert!(!check(&["domino", "-"], "none", ONE_CELL).stdout.contains("note"));
}

#[test]
#[cfg(unix)]
fn a_segmentation_fault_gets_a_word_on_sanitizers_and_the_stack() {
    let args = ["check", "domino", "-", "--", "sh", "-c", "ulimit -c 0; kill -SEGV $$"];
    let text = crate::common::run(&args, ONE_CELL).stdout;
    assert!(verdict(&text).contains("SIGSEGV"), "{text}");
    for part in ["-fsanitize=address,undefined", "`ulimit -s hard`"] {
        assert!(unwrapped(&text).contains(part), "{text}");
    }
    assert!(!report(&["domino", "-"], "crashes", ONE_CELL).contains("help"));
}

/// Checks a shell script on the Diamond sample. In the script, `"$0"` is the command itself.
#[cfg(unix)]
fn check_script(script: &str) -> crate::common::Ran {
    let program = ["--", "sh", "-c", script, env!("CARGO_BIN_EXE_gridfall")];
    crate::common::run(&[&["check", "diamond", "-"][..], &program].concat(), DIAMOND_IN)
}

#[test]
#[cfg(unix)]
fn a_guess_that_the_runs_disprove_is_not_made() {
    for script in [
        // It has no `else`, it has no `if`, and it says everything twice.
        r#""$0" diamond | sed /Illegal/d"#,
        r#""$0" diamond | sed 's/Ok!/&\nIllegal move!/'"#,
        r#""$0" diamond | sed p"#,
        // It logs and returns 1, and it prints an error that it has caught.
        r#""$0" diamond; echo debug >&2; exit 1"#,
        r#""$0" diamond | sed 's/Ok!/Illegal move!/'; echo 'EOFError: EOF when reading a line' >&2"#,
    ] {
        let ran = check_script(script);
        assert!(ran.status == 1 && !ran.stdout.contains("help"), "{script}: {ran:?}");
    }
    let ran = check_script(r#""$0" diamond | sed '$p'"#);
    assert!(ran.stdout.contains("help: it may read past the last case"), "{ran:?}");
}

#[test]
#[cfg(unix)]
fn a_failure_that_does_not_repeat_is_not_blamed_on_the_case_before() {
    let folder = tempfile::tempdir().unwrap();
    let script =
        format!(r#"mkdir '{}/seen' 2>&- && echo no; "$0" diamond"#, folder.path().display());
    let ran = check_script(&script);
    assert!(ran.status == 1 && !ran.stdout.contains("passes alone"), "{ran:?}");
}

#[test]
#[cfg(unix)]
fn a_missing_script_is_no_crash() {
    for script in ["nope.py", "nope.sh", "nope.pl"] {
        let ran = crate::common::run(&["check", "domino", "--json", "--", "sh", script], "");
        assert_eq!((ran.status, ran.stdout.as_str()), (3, ""));
        assert!(ran.stderr.contains(&format!("cannot run {script}")), "{ran:?}");
    }
    let ran = check_script("./nope --fast");
    assert!(ran.status == 3 && ran.stderr.contains("./nope"), "{ran:?}");
}
