use std::fs;
use std::process::Command;

use crate::common::{output, run, run_command};
use crate::contestant::{CONTESTANT, DIAMOND_FAULTS, DOMINO_FAULTS};

/// Each pair's name, input and answer.
fn suite(problem: &str) -> Vec<[String; 3]> {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("data/secret");
    let ran = run(&["generate", problem, "--suite", folder.to_str().unwrap()], "");
    assert_eq!((ran.status, ran.stdout.as_str()), (0, ""), "{}", ran.stderr);
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|e| e.unwrap().path()).collect();
    paths.sort();
    let pairs = paths.chunks(2).map(|pair| {
        assert_eq!(pair, ["ans", "in"].map(|kind| pair[0].with_extension(kind)));
        let [input, answer] = [&pair[1], &pair[0]].map(|path| fs::read_to_string(path).unwrap());
        [pair[0].file_stem().unwrap().to_str().unwrap().to_owned(), input, answer]
    });
    pairs.collect()
}

#[test]
fn a_right_program_passes_every_valid_file_and_no_wrong_one_does() {
    for (problem, faults) in [("domino", &DOMINO_FAULTS[..]), ("diamond", &DIAMOND_FAULTS)] {
        let suite = suite(problem);
        let passes = |fault, [_, input, answer]: &[String; 3]| {
            run_command(Command::new(&*CONTESTANT).args([problem, fault]), input).stdout == *answer
        };
        for pair in &suite {
            output(&["validate", problem], &pair[1]);
            assert!(passes("none", pair), "{}", pair[0]);
        }
        for fault in faults {
            assert!(!suite.iter().all(|pair| passes(fault, pair)), "missed: {fault}");
        }
    }
}

#[test]
fn the_extreme_grids_have_their_figures() {
    let suite = suite("domino");
    let figures = [
        ("most-fallen", "fallen 156924,"),
        ("most-waves", "standing 0, waves 83499,"),
        ("most-waves", "standing 0, waves 124999,"),
        ("edges", "fallen 1992, standing 0,"),
    ];
    let input = |name| &suite.iter().find(|pair| pair[0].ends_with(name)).unwrap()[1];
    for (name, figure) in figures {
        assert!(output(&["show", "domino"], input(name)).contains(figure), "{name}: {figure}");
    }
    assert!(*input("widest-wave") == gridfall_tests::domino::Case::wide_wave().input());
}

#[test]
fn answers_can_be_named_for_oj() {
    let folder = tempfile::tempdir().unwrap();
    run(&["generate", "domino", "--oj", "--suite", folder.path().to_str().unwrap()], "");
    assert_eq!(fs::read(folder.path().join("01-one-cell.out")).unwrap(), b"E\n");
    assert!(!folder.path().join("01-one-cell.ans").exists());
}

#[test]
fn nothing_is_overwritten_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let (dir, mine) = (folder.path().to_str().unwrap(), folder.path().join("03-small.ans"));
    fs::write(&mine, "mine").unwrap();
    let ran = run(&["generate", "domino", "--suite", dir], "");
    assert!(ran.status == 1 && ran.stderr.contains("03-small.ans exists; --force"), "{ran:?}");
    assert_eq!(fs::read_dir(dir).unwrap().count(), 1);
    assert_eq!(fs::read(&mine).unwrap(), b"mine");

    assert_eq!(run(&["generate", "domino", "--suite", dir, "--force"], "").status, 0);
    assert_ne!(fs::read(&mine).unwrap(), b"mine");
    for unused in ["--seed=1", "--cases=1", "--rows=5"] {
        assert_eq!(run(&["generate", "domino", "--suite", dir, unused], "").status, 2, "{unused}");
    }
    let ran = run(&["generate", "domino", "--suite", mine.to_str().unwrap()], "");
    assert!(ran.status == 1 && ran.stderr.contains("cannot write"), "{ran:?}");
}
