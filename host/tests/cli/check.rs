use std::fs;

use gridfall_tests::*;

use crate::common::{Ran, output, run};
use crate::contestant::CONTESTANT;

/// Checks the contestant with `fault`. `options` has the problem first.
fn check(options: &[&str], fault: &str, stdin: &str) -> Ran {
    run(&[&["check"], options, &["--", &CONTESTANT, options[0], fault]].concat(), stdin)
}

/// The report on a program that must fail.
#[track_caller]
fn report(options: &[&str], fault: &str, stdin: &str) -> String {
    let ran = check(options, fault, stdin);
    assert_eq!((ran.status, ran.stderr.as_str()), (1, ""), "{fault}");
    ran.stdout
}

/// The report, and the saved input: valid, shown in the report, and failing again.
fn shrunk(problem: &str, fault: &str) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("small.in");
    let path = path.to_str().unwrap();
    let text = report(&[problem, "--save", path, "--time-limit=60"], fault, "");
    let input = fs::read_to_string(path).unwrap();
    output(&["validate", problem], &input);
    assert!(text.contains(&input), "{text}");
    report(&[problem, path], fault, "");
    (text, input)
}

#[test]
fn a_right_program_passes_the_suite_and_random_cases() {
    for (problem, files) in [("domino", 13), ("diamond", 9)] {
        let ran = check(&[problem, "--time-limit=60"], "none", "");
        assert_eq!((ran.status, ran.stderr.as_str()), (0, ""), "{}", ran.stdout);
        let words: Vec<_> = ran.stdout.split(' ').collect();
        assert!(words[5].parse::<usize>().unwrap() > files, "{words:?}");
    }
    let ran = check(&["domino", "-"], "none", DOMINO_IN);
    assert!(ran.stdout.starts_with("All agree: 2 cases in 1 input. The slowest, <stdin>, took "));
}

#[test]
fn wrong_answers_shrink_to_a_few_cells() {
    for fault in ["depth-first", "straight-only", "swaps-letters", "wraps-rows", "topples-twice"] {
        let (text, input) = shrunk("domino", fault);
        assert!(text.starts_with("Wrong answer on 0") && text.contains("(1 case, "), "{text}");
        assert!(input.matches(['X', '.']).count() <= 12, "{text}");
    }
    let (text, input) = shrunk("diamond", "exactly-three");
    assert_eq!(input.lines().count(), 9);
    assert!(
        text.contains("03-runs-of-four") && text.contains("Ok! (it makes a run of 4"),
        "{text}"
    );
}

#[test]
fn a_case_that_spoils_the_next_is_kept_with_it() {
    let (text, input) = shrunk("domino", "stale-marks");
    assert!(text.contains("(2 cases, ") && text.contains("Each case passes alone"), "{text}");
    assert!(text.contains("Why case 2 ") && input.matches(['X', '.']).count() <= 8, "{text}");
}

#[test]
fn a_report_has_the_input_both_outputs_and_the_reason() {
    let expected = "\
Wrong answer on <stdin>.

Input (1 case, 13 bytes, shrunk from 50):
1 2
XX
1 2 J

Output, with differences marked ^:
  line  expected  got
     1  WJ        XJ
        ^         ^

Why case 1 has the expected answer:
←2  ↙1
1x2, pushed J at row 1, column 2 (line 3)
fallen 2, standing 0, waves 2, ties 0
At row 1, column 1, the domino is first hit from row 1, column 2, so it falls W in wave 2.
";
    assert_eq!(report(&["domino", "-"], "straight-only", DOMINO_IN), expected);
}

#[test]
fn faults_of_layout_are_named() {
    for (fault, name) in [
        ("blank-last", "a blank line after the last case"),
        ("blank-first", "a blank line before the first case"),
        ("no-gap", "no blank line between cases"),
        ("wide-gap", "a blank line too many"),
        ("no-newline", "no newline after the last line"),
        ("trailing-blank", "a blank at the end of a line"),
        #[cfg(unix)]
        ("crlf", "a line ends with CR, not LF alone"),
    ] {
        let text = report(&["domino", "-"], fault, DOMINO_IN);
        assert!(text.starts_with(&format!("Layout only on <stdin>: {name}.\n")), "{text}");
        assert!(text.contains(" ^"), "{text}");
    }
}

#[test]
fn unruly_programs_get_a_short_report_in_plain_text() {
    let large = output(&["generate", "domino", "--seed=1", "--cases=1"], "");
    for (fault, stdin, limit, start, part) in [
        ("crashes", DOMINO_IN, "60", "Crash on <stdin>: exit", ": 3.\n"),
        ("crashes", DOMINO_IN, "60", "Crash", "standard error:\n\\u{1b}[2Jlast words\n"),
        ("floods", DOMINO_IN, "60", "Output limit", "\\u{1b}\\0\u{fffd}"),
        ("floods-stderr", "1 1\nX\n1 1 E\n", "0.3", "Time limit", "after 0.3 s"),
        ("reads-nothing", &large, "60", "Wrong answer", "(nothing)"),
    ] {
        let text = report(&["domino", "-", "--time-limit", limit], fault, stdin);
        assert!(text.starts_with(start) && text.contains(part), "{text}");
        assert!(text.len() < 8000 && !text.contains(|c: char| c.is_control() && c != '\n'));
    }
}

#[test]
fn a_program_is_never_blamed_for_its_input() {
    let run_on_board = DIAMOND_IN.replacen("PBPOWBGW", "PPPOWBGW", 1);
    for (problem, stdin, cause) in [
        ("domino", "2 3\n.XX\nXX.\n1 3 J\n", "<stdin>:3: error: case 1: there must be no tie"),
        ("domino", "1 501\n", "the program was not run"),
        ("domino", "", "has no cases"),
        ("diamond", &run_on_board, "must have no run"),
    ] {
        let ran = check(&[problem, "-"], "crashes", stdin);
        assert!(ran.status == 1 && ran.stdout.is_empty() && ran.stderr.contains(cause), "{ran:?}");
    }
    let loose = DOMINO_IN.to_lowercase().replace('\n', "\r\n\r\n");
    assert_eq!(check(&["domino", "-"], "none", &loose).status, 0);
}

#[test]
fn bad_commands_and_options_are_refused() {
    let ran = run(&["check", "domino", "--", "no such\x1b program"], "");
    assert!(ran.status == 1 && ran.stderr.contains("cannot run no such\\u{1b} program"), "{ran:?}");
    assert!(ran.stderr.contains("no shell"));
    assert_eq!(run(&["check", "domino", "./a.out"], "").status, 2);
    for limit in ["0", "-1", "nan", "2s"] {
        assert_eq!(check(&["domino", &format!("--time-limit={limit}")], "none", "").status, 2);
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    fs::write(path, DOMINO_IN).unwrap();
    assert!(check(&["domino", path, "--save", path], "crashes", "").stderr.contains("overwritten"));
    assert_eq!(fs::read_to_string(path).unwrap(), DOMINO_IN);
}

#[cfg(unix)]
mod children {
    use std::io::Read;
    use std::os::unix::net::UnixListener;

    use gridfall_tests::pty::Pty;

    use super::*;
    use crate::common::command;

    /// The contestant's child holds a socket for as long as it lives.
    fn is_ended_with_its_child(fault: &str, limit: &str, watch: impl FnOnce(&mut Pty)) {
        let folder = tempfile::tempdir().unwrap();
        let [input, socket] = ["in", "socket"].map(|name| folder.path().join(name));
        fs::write(&input, "1 1\nX\n1 1 E\n").unwrap();
        let listener = UnixListener::bind(&socket).unwrap();
        let mut check = command(&["check", "domino", "--time-limit", limit]);
        let mut pty =
            Pty::spawn(check.arg(input).args(["--", &CONTESTANT, "domino", fault]).arg(socket));
        let mut held = listener.accept().unwrap().0;
        watch(&mut pty);
        pty.finish_restored();
        held.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
        assert_eq!(held.read(&mut [0]).unwrap(), 0);
    }

    #[test]
    fn end_at_the_time_limit() {
        is_ended_with_its_child("forks-and-hangs", "2", |pty| pty.wait_for("Time limit"));
    }

    #[test]
    fn end_when_the_program_does() {
        is_ended_with_its_child("forks", "600", |pty| {
            pty.wait_for("All agree");
            assert!(pty.screen().contents().starts_with("All agree"));
        });
    }

    #[test]
    fn end_at_ctrl_c() {
        is_ended_with_its_child("forks-and-hangs", "600", |pty| {
            pty.wait_for("0 passed; running ");
            pty.type_keys("\x03");
        });
    }
}
