//! `check --json`.

use gridfall_tests::*;
use serde_json::{Value, json};

use super::{ONE_CELL, check};
use crate::common::command;
use crate::contestant::CONTESTANT;

/// The status, the objects for the inputs, and the last one.
fn objects(options: &[&str], fault: &str, stdin: &str) -> (i32, Vec<Value>, Value) {
    let ran = check(&[options, &["--json"]].concat(), fault, stdin);
    assert_eq!(ran.stderr, "");
    let mut lines = Vec::from_iter(ran.stdout.lines().map(|line| line.parse::<Value>().unwrap()));
    for line in &lines {
        assert!(line["time"].is_f64() && line["memory"].is_u64(), "{line}");
        assert!(line["time"].to_string().split_once('.').unwrap().1.len() <= 3, "{line}");
    }
    let last = lines.pop().unwrap();
    (ran.status, lines, last)
}

#[test]
fn it_goes_on_after_a_failure_and_ends_with_the_shrunk_input() {
    let (status, runs, last) = objects(&["diamond", "--time-limit=60"], "up-to-four", "");
    let verdict_on = |name| &runs.iter().find(|run| run["name"] == name).unwrap()["verdict"];
    assert_eq!(verdict_on("03-runs-of-four"), "accepted");
    assert_eq!(verdict_on("04-runs-of-five"), "wrong-answer");
    assert_eq!(verdict_on("07-near-misses"), "accepted");
    assert_eq!(runs[9]["name"], "random input 1");
    assert_eq!((status, &last["verdict"]), (1, &json!("wrong-answer")));
    assert_eq!(last["failed_on"], "04-runs-of-five");
    assert_eq!(last["inputs"], runs.len());

    let shrunk = last["shrunk_input"].as_str().unwrap();
    assert_eq!(shrunk.lines().count(), 9);
    assert_eq!(check(&["diamond", "-"], "up-to-four", shrunk).status, 1);
}

#[test]
fn a_passing_program_has_no_shrunk_input() {
    let (status, runs, mut last) = objects(&["domino", "-"], "none", DOMINO_IN);
    assert_eq!((status, runs.len(), &runs[0]["name"]), (0, 1, &json!("<stdin>")));
    for figure in ["time", "memory"] {
        assert_eq!(last.as_object_mut().unwrap().remove(figure).unwrap(), runs[0][figure]);
    }
    let expected = json!({
        "verdict": "accepted", "inputs": 1, "cases": 2, "skipped": 0,
        "failed_on": null, "shrunk_input": null,
    });
    assert_eq!(last, expected);
}

#[test]
fn each_failure_has_its_name() {
    for (fault, name) in
        [("blank-last", "layout-only"), ("crashes", "crash"), ("floods", "output-limit")]
    {
        let (status, runs, last) = objects(&["domino", "-"], fault, ONE_CELL);
        assert!(status == 1 && runs[0]["verdict"] == name && last["verdict"] == name, "{last}");
    }
}

#[test]
fn the_status_is_the_verdict_though_nobody_reads() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let args = ["check", "diamond", "--json", "--", &CONTESTANT, "diamond", "up-to-four"];
    assert_eq!(command(&args).stdout(writer).status().unwrap().code(), Some(1));
}
