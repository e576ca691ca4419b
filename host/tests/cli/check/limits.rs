//! How time and memory are measured.

use super::{ONE_CELL, check, report, verdict};

/// The figure before the first "MB".
fn peak(report: &str) -> f64 {
    report.split_once(" MB").unwrap().0.rsplit(' ').next().unwrap().parse().unwrap()
}

#[test]
fn the_limit_is_on_processor_time_and_not_on_the_clock() {
    let ran = check(&["domino", "-", "--time-limit=1"], "dozes", ONE_CELL);
    assert_eq!(ran.status, 0, "{ran:?}");
}

#[test]
fn the_time_of_a_child_counts() {
    for fault in ["spins", "child-spins"] {
        let text = report(&["domino", "-", "--time-limit=0.2"], fault, ONE_CELL);
        let expected = "Time limit on <stdin>: over 0.2 s of processor time (--time-limit).";
        assert_eq!(verdict(&text), expected);
    }
}

#[test]
fn a_program_that_only_waits_is_told_apart() {
    let text = report(&["domino", "-", "--time-limit=0.25"], "hangs", ONE_CELL);
    let expected = "Time limit on <stdin>: idle for 1.5 s (twice --time-limit, plus 1).";
    assert_eq!(verdict(&text), expected);
}

#[test]
fn the_peak_is_reported_with_a_note_past_the_statements_limit() {
    let small = check(&["domino", "-"], "none", ONE_CELL).stdout;
    assert!(peak(&small) < 64.0 && !small.contains("note"), "{small}");

    let ran = check(&["domino", "-", "--time-limit=60"], "takes-103-mb", ONE_CELL);
    assert!(ran.status == 0 && (103.0..140.0).contains(&peak(&ran.stdout)), "{ran:?}");
    assert!(ran.stdout.contains("note: the statement allows 64 MB"), "{ran:?}");
}

#[test]
fn a_memory_limit_gives_a_verdict() {
    for fault in ["takes-103-mb", "takes-103-mb-and-hangs"] {
        let text =
            report(&["domino", "-", "--time-limit=60", "--memory-limit=64"], fault, ONE_CELL);
        assert_eq!(verdict(&text), "Memory limit on <stdin>: over 64 MB (--memory-limit).");
        assert!(peak(&text) > 64.0 && !text.contains("help"), "{text}");
    }
    let options = ["domino", "-", "--time-limit=60", "--memory-limit=200"];
    let ran = check(&options, "takes-103-mb", ONE_CELL);
    assert!(ran.status == 0 && !ran.stdout.contains("note"), "{ran:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn our_own_memory_is_not_counted_as_the_programs() {
    let text = report(&["domino", "-"], "reads-nothing", &super::largest_grid().repeat(40));
    // The input and its answer are 10 MB each.
    assert!(peak(&text) < 15.0, "{text}");
}
