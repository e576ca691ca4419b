//! How time and memory are measured.

use gridfall_tests::DIAMOND_IN;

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
    for fault in [
        "spins",
        "child-spins",
        #[cfg(target_os = "linux")]
        "orphan-spins",
    ] {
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
fn a_stopped_program_is_told_what_it_was_doing() {
    for (fault, sentence, has_help) in [
        ("spins", "It was still computing", false),
        ("spins-at-end", "It was still computing", true),
        ("hangs-at-end", "It was waiting, and not computing", false),
    ] {
        let text = report(&["domino", "-", "--time-limit=0.2"], fault, ONE_CELL);
        assert!(text.contains(sentence) && text.contains("help") == has_help, "{text}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_thread_that_is_queued_for_a_busy_processor_is_not_idle() {
    use std::process::{Command, Stdio};

    use crate::contestant::CONTESTANT;

    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let allowed = status.split_once("Cpus_allowed_list:\t").unwrap().1;
    let processor = allowed.split(['-', ',', '\n']).next().unwrap();
    let mut rival = Command::new("taskset");
    rival.args(["-c", processor, &CONTESTANT, "domino", "spins"]).stdin(Stdio::null());
    let mut rival = rival.spawn().unwrap();
    // It gets a seventieth of that processor, so its 0.04 s of work outlast the 1.4 s of idling.
    let starved = ["taskset", "-c", processor, "nice", "-n", "19", &CONTESTANT];
    let options = ["check", "domino", "-", "--time-limit=0.2", "--"];
    let args = [&options[..], &starved, &["domino", "works-in-a-thread"]].concat();
    let ran = crate::common::run(&args, ONE_CELL);
    rival.kill().unwrap();
    rival.wait().unwrap();
    assert_eq!(ran.status, 0, "{ran:?}");
}

#[test]
fn memory_is_held_to_the_statements_limit_and_the_answers_are_still_judged() {
    let text = report(&["domino", "-", "--time-limit=60"], "takes-103-mb", ONE_CELL);
    assert_eq!(verdict(&text), "Memory limit on <stdin>: over 64 MB (--memory-limit).");
    assert!((103.0..128.0).contains(&peak(&text)), "{text}");
    assert!(text.contains("The answers are otherwise right: 1 case in 1 input."), "{text}");

    let options = ["domino", "-", "--time-limit=60", "--memory-limit=128"];
    let ran = check(&options, "takes-103-mb", ONE_CELL);
    assert!(ran.status == 0 && !ran.stdout.contains("note"), "{ran:?}");
}

#[test]
fn too_much_memory_hides_no_other_failure() {
    let legal = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&legal, &DIAMOND_IN[..80]).unwrap();
    let options = ["diamond", "-", legal.path().to_str().unwrap(), "--time-limit=60"];
    let text = report(&options, "takes-103-mb-and-no-ok", &DIAMOND_IN[80..]);
    assert!(verdict(&text).starts_with("Wrong answer") && !text.contains("otherwise"), "{text}");
    assert!(text.contains("note: its memory is over 64 MB too"), "{text}");

    let text = report(&["domino", "-", "--time-limit=1"], "takes-103-mb-and-hangs", ONE_CELL);
    assert!(verdict(&text).starts_with("Time limit") && text.contains("64 MB too"), "{text}");
}

#[test]
fn a_program_far_over_the_memory_limit_is_stopped() {
    let text = report(&["domino", "-", "--time-limit=60"], "takes-ever-more", ONE_CELL);
    assert_eq!(verdict(&text), "Memory limit on <stdin>: over 64 MB (--memory-limit).");
    assert!(text.contains("stopped unfinished") && !text.contains("otherwise right"), "{text}");
}

#[test]
#[cfg(target_os = "linux")]
fn our_own_memory_is_not_counted_as_the_programs() {
    let text = report(&["domino", "-"], "reads-nothing", &super::largest_grid().repeat(40));
    // The input and its answer are 10 MB each.
    assert!(peak(&text) < 15.0, "{text}");
}
