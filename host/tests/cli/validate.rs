use gridfall_tests::*;

use crate::common::{output, run};

#[track_caller]
fn assert_invalid(problem: &str, input: impl AsRef<[u8]>, place: &str, promise: &str) {
    let ran = run(&["validate", problem], &input);
    let first = ran.stderr.lines().next().unwrap_or_default();
    assert!(first.starts_with(&format!("<stdin>:{place}: error: ")), "{first}");
    assert!(first.contains(promise), "{first}");
    assert_eq!((ran.status, run(&["validate", problem, "--kattis"], input).status), (1, 43));
}

#[test]
fn the_samples_are_valid() {
    for (problem, input) in [("domino", DOMINO_IN), ("diamond", DIAMOND_IN)] {
        assert_eq!(output(&["validate", problem], input), "");
        let file = format!("../tests/samples/{problem}.in");
        assert_eq!(run(&["validate", problem, &file, "--kattis"], "").status, 42);
        assert_eq!(run(&["validate", problem, "missing.in", "--kattis"], "").status, 1);
    }
}

#[test]
fn each_broken_domino_promise_is_named() {
    for (input, place, promise) in [
        ("", "1:1", "at least one case"),
        ("1 1\nX\n1 1 E", "3:6", "must end with a newline"),
        ("1 1\r\nX\r\n1 1 E\r\n", "1:4", "LF alone"),
        ("\u{feff}1 1\nX\n1 1 E\n", "1:1", "byte-order mark"),
        ("INPUT\n1 1\nX\n1 1 E\n", "1:1", "no heading"),
        ("1 1\nx\n1 1 E\n", "2:1", "upper case"),
        (" 1 1\nX\n1 1 E\n", "1:1", "stray blank"),
        ("1  1\nX\n1 1 E\n", "1:3", "stray blank"),
        ("1 1 \nX\n1 1 E\n", "1:4", "stray blank"),
        ("1\t1\nX\n1 1 E\n", "1:2", "stray blank"),
        ("1 2\nX X\n1 1 E\n", "2:2", "stray blank"),
        ("1\u{a0}1\nX\n1 1 E\n", "1:2", "printable ASCII"),
        ("1,1\nX\n1 1 E\n", "1:2", "no comma"),
        ("1 1\nX\n1 1 E\n\n", "4:1", "blank line"),
        ("1 1\nX\n1 1 E\n\x1a", "4:1", "printable ASCII"),
        ("1 01\nX\n1 1 E\n", "1:3", "leading zero"),
        ("1 1\nX\n+1 1 E\n", "3:1", "no sign"),
        ("1 1\nX\n1 1E\n", "3:4", "a space after a number"),
        ("1 1 X\n1 1 E\n", "1:5", "a line of their own"),
        ("1 1\nX 1 1 E\n", "2:2", "stray blank"),
        ("1 1\nX\n1 1 E 1 1\nX\n1 1 E\n", "3:7", "a line of their own"),
        ("1 1\nX\n1 1 E\nOUTPUT\n", "4:1", "no heading"),
        ("1 1\nX\n1 1 E\nINPUT\n", "4:1", "no heading"),
        ("1 \u{ff11}\nX\n1 1 E\n", "1:3", "printable ASCII"),
        ("1 2\nX-\n", "2:2", "found '-'"),
        ("1 501\n", "1:3", "1 to 500 columns"),
        ("1 1\nX\n1 2 E\n", "3:3", "columns 1 to 1"),
        ("1 2\nX.\n1 2 E\n", "3:1", "a domino under the push"),
        ("2 2\nX\nxx\n", "2:2", "found the end of the line"),
        (
            "1 1\nX\n1 1 E\n2 3\n.XX\nXX.\n1 3 J\n",
            "6:1",
            "case 2: there must be no tie, but more than one domino hits row 2, column 1",
        ),
    ] {
        assert_invalid("domino", input, place, promise);
    }
    assert_invalid("domino", b"\xff\xfe1\0", "1:1", "byte-order mark");
}

#[test]
fn each_broken_diamond_promise_is_named() {
    for (old, new, place, promise) in [
        ("5 5 6 5", "5 5 9 5", "18:5", "case 2: positions must be on the board"),
        ("4 3 3 3\n", "4 3 3 3 ", "9:9", "a line of their own"),
        ("4 3 3 3", "4 0 3 3", "9:3", "on the board"),
        ("4 3 3 3", "4 -3 3 3", "9:3", "no sign"),
        ("GBBGBGGR", "GBBBBGGR", "5:2", "no run, but has a run of 4 B across from row 5, column 2"),
    ] {
        assert_invalid("diamond", DIAMOND_IN.replace(old, new), place, promise);
    }
    assert_invalid("diamond", DIAMOND_IN.repeat(1000) + " ", "18001:1", "stray blank");
}

#[test]
fn a_grid_is_valid_exactly_when_the_model_finds_no_tie() {
    let mut dice = Dice::new(13);
    for case in (0..100).map(|_| domino::Case::any(&mut dice, 7)) {
        let has_tie = !case.solve().ties.is_empty();
        assert_eq!(run(&["validate", "domino"], case.input()).status, i32::from(has_tie));
    }
}

#[test]
fn every_file_is_checked_and_each_bad_one_named() {
    let (good, bad) = ("../tests/samples/domino.in", "../tests/samples/diamond.in");
    assert_eq!(output(&["validate", "domino", good, "-", good], DOMINO_IN), "");
    let ran = run(&["validate", "domino", bad, good, "-"], "");
    assert!(ran.status == 1 && ran.stderr.starts_with(bad) && ran.stderr.contains("\n<stdin>:1:1"));
    assert_eq!(run(&["validate", "domino", bad, good, "--kattis"], "").status, 43);
    assert_eq!(run(&["validate", "domino", "missing.in", bad, "--kattis"], "").status, 1);
}

#[test]
fn a_folder_stands_for_its_inputs() {
    let ran = run(&["validate", "domino", "../tests/samples"], "");
    assert!(ran.status == 1 && ran.stderr.contains("diamond.in:1:1: error"), "{ran:?}");
    assert_eq!(ran.stderr.matches("error").count(), 1, "{ran:?}");
    assert_eq!(run(&["validate", "domino", "--kattis", "../tests/samples"], DOMINO_IN).status, 43);

    let ran = run(&["validate", "domino", "src"], "");
    assert!(ran.status == 1 && ran.stderr.contains("src has no .in files"), "{ran:?}");
    assert_eq!(run(&["validate", "domino", "--kattis", "src"], DOMINO_IN).status, 42);
}

#[test]
fn a_packages_arguments_are_ignored_but_files_are_not() {
    let passed = ["validate", "domino", "--kattis", "--max-n", "5", "small", "n=3", "domino", "-x"];
    assert_eq!([DOMINO_IN, DIAMOND_IN].map(|input| run(&passed, input).status), [42, 43]);
    assert_eq!(
        run(&["validate", "--kattis", "domino", "../tests/samples/domino.in"], "").status,
        42
    );
    assert_eq!(run(&["validate", "domino", "--kattis", "missing.in"], DOMINO_IN).status, 1);
    assert_eq!(run(&["validate", "domino", "--max-n"], DOMINO_IN).status, 2);
}
