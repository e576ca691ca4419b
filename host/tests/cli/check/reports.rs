//! What a report shows and says.

use gridfall_tests::*;

use super::{ONE_CELL, report, verdict};
use crate::common::output;

const PAST_THE_END: &str = "help: it may read past the last case.";

#[test]
fn a_report_has_the_input_both_outputs_and_the_reason() {
    let start = "\
Input (1 case, 13 bytes, shrunk from 50):
1 2
XX
1 2 J

  line  expected  got    How case 1 falls:
     1  WJ        XJ       1   2
        ^         ^      1 ←2  ↙1
In case 1, at row 1, column 1, the domino is first hit from row 1, column 2, so
it falls W in wave 2.

At most, a run took ";
    let text = report(&["domino", "-"], "straight-only", DOMINO_IN);
    assert!(text.starts_with(start), "{text}");
    assert!(text.ends_with(" MB of memory.\nWrong answer on <stdin>.\n"), "{text}");
}

#[test]
fn a_swap_is_shown_with_its_run_and_no_list_of_moves() {
    let text = report(&["diamond", "-"], "first-cell", DIAMOND_IN);
    assert!(text.contains(&DIAMOND_IN[..80]) && text.contains("*Y**Y**Y*"), "{text}");
    assert!(!text.contains("Legal moves"), "{text}");
    let text = report(&["diamond", "-"], "chatters", DIAMOND_IN);
    assert!(text.contains(&DIAMOND_IN[..80]) && text.contains("standard error:\nPBPO"), "{text}");
}

#[test]
fn a_long_input_is_quoted_by_its_ends_and_its_grid_is_not_drawn() {
    let column = format!("300 1\n{}1 1 S\n", "X\n".repeat(300));
    let text = report(&["domino", "-"], "byte-positions", &column);
    let quote = "\n[250 lines left out]\nX\nX\n256 1 S\n";
    assert!(text.contains(quote) && text.contains("\n--save FILE writes all of it.\n"), "{text}");
    assert!(text.contains("In case 1, at row 257") && !text.contains("How case"), "{text}");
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
        assert_eq!(verdict(&text), format!("Layout only on <stdin>: {name}."));
        assert!(text.contains("otherwise right: 2 cases in 1 input."), "{text}");
        assert!(text.contains(" ^"), "{text}");
    }
}

#[test]
fn a_fault_of_layout_does_not_hide_a_wrong_answer() {
    let legal = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&legal, &DIAMOND_IN[..80]).unwrap();
    let options = ["diamond", "-", legal.path().to_str().unwrap()];
    let text = report(&options, "blank-last", &DIAMOND_IN[80..]);
    assert!(text.contains("otherwise right: 2 cases in 2 inputs."), "{text}");

    let text = report(&options, "blank-last-and-no-ok", &DIAMOND_IN[80..]);
    assert!(text.contains("Wrong answer on") && !text.contains("otherwise right"), "{text}");
    assert!(text.contains("the layout is wrong too: a blank line after the last case"), "{text}");
}

#[test]
fn the_first_difference_is_marked_far_along_a_line() {
    let row = format!("1 500\nX{}\n1 1 E\n", ".".repeat(499));
    let table = "
  line  expected, from column 485  got, from column 485
     1  «................          «...............
                        ^                          ^
Line 1 is too short by 1 character.
";
    let text = report(&["domino", "-"], "499-letters", &row);
    assert!(text.contains(table) && text.contains(". [cut] ."), "{text}");
}

#[test]
fn a_character_beyond_ascii_is_shown_whole() {
    let text = report(&["domino", "-"], "prints-arrows", ONE_CELL);
    assert!(text.contains("     1  E         →") && text.contains("is no answer"), "{text}");
    assert!(!text.contains("too long"), "{text}");
}

#[test]
fn an_output_that_stops_early_or_goes_on_is_called_so() {
    let text = report(&["domino", "-"], "one-case", &ONE_CELL.repeat(2));
    assert!(text.contains("     3  E             (nothing)\n        ^  "), "{text}");
    assert!(text.contains("stops early, at line 3 of 3") && !text.contains("In case"), "{text}");

    let text = report(&["domino", "-"], "answers-twice", ONE_CELL);
    assert!(text.contains("     2  (nothing)  E\n        ^          ^\n"), "{text}");
    assert!(text.contains("then the output goes on") && !text.contains(PAST_THE_END), "{text}");
}

#[test]
fn an_unfinished_output_gets_no_table_and_no_cell_is_blamed() {
    for (fault, stdin, limit, part) in [
        ("crashes", ONE_CELL, "60", "It printed nothing"),
        ("crashes-midway", DOMINO_IN, "60", "right until it stops early"),
        ("throws-at-end", ONE_CELL, "60", "Every answer is right."),
        ("spins", ONE_CELL, "0.05", "or had not flushed it"),
        ("reads-nothing", ONE_CELL, "60", "It printed nothing."),
    ] {
        let text = report(&["domino", "-", "--time-limit", limit], fault, stdin);
        assert!(text.contains(part), "{text}");
        assert!(!text.contains("expected") && !text.contains("row 1"), "{text}");
    }
}

#[test]
fn a_finished_output_that_is_wrong_is_explained_despite_a_crash() {
    let text = report(&["domino", "-"], "wrong-then-crashes", ONE_CELL);
    assert!(text.contains("at row 1, column 1, the domino is pushed E."), "{text}");
    assert!(verdict(&text).starts_with("Crash on <stdin>: exit") && text.ends_with(": 3.\n"));
}

#[test]
fn both_ends_of_standard_error_are_kept() {
    let text = report(&["domino", "-"], "crashes-at-length", ONE_CELL);
    assert!(text.contains("error:\nERROR: overflow\n    #0 in scope::"), "{text}");
    assert!(text.contains(" main.cpp:12\n") && text.contains("\nABORTING\n"), "{text}");
    let left_out = 5000 - text.matches("shadow bytes").count();
    assert!(text.contains(&format!("\n[{left_out} lines left out]\n")), "{text}");
}

#[test]
fn unruly_programs_get_a_short_report_in_plain_text() {
    let large = output(&["generate", "domino", "--seed=1", "--cases=1"], "");
    for (fault, stdin, limit, start, part) in [
        ("crashes", DOMINO_IN, "60", "Crash", "standard error:\n\\u{1b}[2Jlast words\n"),
        ("floods", DOMINO_IN, "60", "Output limit", "\\u{1b}\\0\u{fffd}"),
        #[cfg(unix)]
        ("floods-stderr", ONE_CELL, "0.1", "Time limit", "\\u{7}noise"),
        ("floods-blanks", ONE_CELL, "60", "Output limit", "It printed only white space."),
        ("reads-nothing", &large, "60", "Wrong answer", "It printed nothing."),
    ] {
        let text = report(&["domino", "-", "--time-limit", limit], fault, stdin);
        assert!(text.contains(&format!("\n{start} on <stdin>")) && text.contains(part), "{text}");
    }
}
