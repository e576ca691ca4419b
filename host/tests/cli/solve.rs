use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc::channel;
use std::time::Duration;

use gridfall_tests::*;

use crate::common::{command, output, run};

const SAMPLES: [(&str, &str, &str); 2] =
    [("domino", DOMINO_IN, DOMINO_ANS), ("diamond", DIAMOND_IN, DIAMOND_ANS)];

#[test]
fn samples_from_stdin_and_from_several_files() {
    for ((problem, input, answer), gap) in SAMPLES.into_iter().zip(["\n", ""]) {
        assert_eq!(output(&[problem], input), answer);
        assert_eq!(output(&[problem], ""), "");
        let file = format!("../tests/samples/{problem}.in");
        assert_eq!(output(&[problem, &file, "-", &file], input.trim_end()), [answer; 3].join(gap));
    }
}

#[test]
fn byte_order_marks_choose_the_encoding() {
    for (problem, input, answer) in SAMPLES {
        let text = format!("\u{feff}{}", input.replace('\n', "\r\n").replace(' ', "\u{3000}"));
        assert_eq!(output(&[problem], &text), answer);
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
            assert_eq!(output(&[problem], bytes), answer);
        }
    }
}

#[test]
fn long_streams_match_the_models() {
    let mut dice = Dice::new(5);
    let sides = [300, 2, 40, 10, 10, 10].into_iter().cycle().take(rounds(120));
    let cases: Vec<_> = sides.map(|side| domino::Case::any(&mut dice, side)).collect();
    let (input, answer) = domino::judge(&cases);
    assert!(output(&["domino"], input) == answer);

    let cases: Vec<_> = (0..rounds(20_000)).map(|_| diamond::Case::any(&mut dice)).collect();
    let (input, answer) = diamond::judge(&cases);
    assert!(output(&["diamond"], input) == answer);
}

#[test]
fn the_largest_grid_is_solved_and_a_larger_refused() {
    let rows = format!("{}X\n", ".".repeat(4095)).repeat(4096);
    let answer = output(&["domino"], format!("4096 4096\n{rows}4096 4096 N\n"));
    assert!(answer == rows.replace('X', "N"));

    let ran = run(&["domino"], "4097 1\n");
    assert_eq!(ran.status, 1);
    assert!(ran.stderr.contains("expected 1 to 4096 rows, found 4097"), "{ran:?}");
}

#[test]
fn an_error_follows_the_earlier_answers_and_reads_like_a_compilers() {
    let ran = run(&["domino"], format!("{DOMINO_IN}1 4\n\tX\x1b[2J\n1 1 E\n"));
    assert_eq!((ran.status, ran.stdout.as_str()), (1, DOMINO_ANS));
    let report = [
        "<stdin>:12:3: error: expected 'X' or '.' for row 1, column 2 of 4, found U+001B",
        r" 12 | \tX\u{1b}[2J",
        "    |    ^\n",
    ];
    assert_eq!(ran.stderr, report.join("\n"));
    assert!(run(&["diamond"], DOMINO_IN).stderr.contains("help: `domino` reads"));
}

#[test]
fn a_long_line_is_quoted_round_the_fault_wherever_reads_end() {
    // Standard input's first read is of 8 KB, and the later ones are of 128.
    let read_ends = [8 << 10, 136 << 10].into_iter().flat_map(|end| end - 10..end);
    for blanks in read_ends.chain([100, 300_000]) {
        let ran = run(&["domino"], format!("1 4\n{}X?XX\n", " ".repeat(blanks)));
        let quote = format!(" 2 | ...{:47}X?XX\n   | {:51}^\n", "", "");
        assert!(ran.stderr.starts_with(&format!("<stdin>:2:{}:", blanks + 2)), "{ran:?}");
        assert!(ran.stderr.ends_with(&quote), "{ran:?}");
    }
}

#[test]
fn moves_off_the_board_warn_a_few_times_and_are_then_counted() {
    let ran = run(&["diamond"], format!("{}0 0 0 1\n", &DIAMOND_IN[..72]).repeat(10));
    assert_eq!((ran.status, ran.stdout), (0, "Illegal move!\n".repeat(10)));
    let warnings: Vec<_> = ran.stderr.lines().collect();
    assert!(warnings[1].starts_with("<stdin>:18: warning:") && warnings[1].contains("from 1"));
    assert_eq!(warnings[3..], ["gridfall: warning: 10 moves in all were off the board"]);
}

#[test]
fn a_typed_case_is_answered_while_the_input_stays_open() {
    for (problem, case, answer) in
        [("domino", "1 2\nXX\n1 1 E\n", "EE"), ("diamond", &DIAMOND_IN[..80], "Ok!")]
    {
        let mut child =
            command(&[problem]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.as_ref().unwrap().write_all(case.as_bytes()).unwrap();
        let (mut lines, (sender, receiver)) =
            (BufReader::new(child.stdout.take().unwrap()).lines(), channel());
        std::thread::spawn(move || sender.send(lines.next()));
        let line = receiver.recv_timeout(Duration::from_secs(60)).expect("an answer");
        assert_eq!(line.unwrap().unwrap(), answer);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    let (_, closed) = std::io::pipe().unwrap();
    let ran = command(&["domino", "../tests/samples/domino.in"]).stdout(closed).output().unwrap();
    assert_eq!((ran.status.code(), ran.stderr), (Some(0), vec![]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let ran = command(&["domino", "../tests/samples/domino.in"]).stdout(full).output().unwrap();
    assert_eq!(ran.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&ran.stderr).contains("cannot write to standard output"));
}

#[test]
fn unreadable_files_exit_1_and_bad_usage_2() {
    let ran = run(&["domino", "no\x1bfile"], "");
    assert_eq!(ran.status, 1);
    assert!(ran.stderr.starts_with(r"gridfall: error: cannot open no\u{1b}file: "), "{ran:?}");
    assert_eq!(run(&["diamond", "src"], "").status, 1);
    for args in [&[][..], &["chess"], &["domino", "--fast"]] {
        assert_eq!(run(args, "").status, 2);
    }
}

#[test]
fn a_pasted_output_ends_the_input_with_a_note() {
    for (problem, input, answer) in SAMPLES {
        let ran = run(&[problem], format!("Sample Input 1\n{input}Sample Output 1\n{answer}"));
        let note = format!(
            "<stdin>:{}: note: the input ends here, at a heading of output\n",
            input.lines().count() + 2
        );
        assert_eq!((ran.status, &*ran.stdout, ran.stderr), (0, answer, note));
    }
}

#[test]
fn common_faults_are_named() {
    for (problem, input, cause) in [
        ("domino", format!("2\n{DOMINO_IN}"), "a count of cases"),
        ("diamond", format!("12 \n{DIAMOND_IN}"), "a count of cases"),
        ("domino", format!("{DOMINO_IN}0 0\n"), "an end marker"),
        ("diamond", format!("{DIAMOND_IN}0 0 0 0\n"), "an end marker"),
        ("domino", "1 4\n…X\n".into(), "'…' (U+2026)"),
    ] {
        let ran = run(&[problem], input);
        assert!(
            ran.status == 1 && ran.stderr.contains(cause) && !ran.stderr.contains("DomiNo"),
            "{ran:?}"
        );
    }
}
