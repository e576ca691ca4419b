//! `--port`, with the firmware's own `Port` behind a pseudo-terminal.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use gridfall_app::{ConsoleChain, Port};
use gridfall_core::diamond::Game;
use gridfall_tests::*;
use serialport::{SerialPort, TTYPort};

use crate::common::{Ran, command, run};

/// A board, until this is dropped.
struct Board {
    path: String,
    power: Arc<TTYPort>,
    /// Gives the most bytes that were ever waiting for the board.
    thread: JoinHandle<usize>,
}

impl Board {
    fn new() -> Self {
        Self::with("", |answer| Some(answer.to_owned()))
    }

    /// It has been sent `earlier`. `line` may change each answer, or pull the cable with `None`.
    fn with(earlier: &str, mut line: impl FnMut(&str) -> Option<String> + Send + 'static) -> Self {
        let (mut master, mut slave) = TTYPort::pair().unwrap();
        // Only a clone is closed when another test starts a command.
        (master, slave) = (master.try_clone_native().unwrap(), slave.try_clone_native().unwrap());
        slave.write_all(earlier.as_bytes()).unwrap();
        let (path, power) = (slave.name().unwrap(), Arc::new(slave));
        let is_on = Arc::downgrade(&power);
        let thread = thread::spawn(move || {
            let mut chain = Box::new(ConsoleChain::new());
            let (mut port, mut bytes, mut peak) = (Port::new(&mut chain), [0; 4096], 0);
            while is_on.strong_count() > 0 {
                let len = master.read(&mut bytes).unwrap_or(0);
                peak = peak.max(len);
                let mut input = &bytes[..len];
                while !input.is_empty() {
                    port.receive(&mut input, 0);
                    let mut answer = String::new();
                    while let piece @ [_, ..] = port.pending() {
                        answer += str::from_utf8(piece).unwrap();
                        port.consume(piece.len());
                    }
                    let Some(answer) = line(&answer) else { return peak };
                    master.write_all(answer.as_bytes()).unwrap();
                }
            }
            peak
        });
        Self { path, power, thread }
    }

    fn run(&self, problem: &str, input: &str) -> Ran {
        run(&[problem, "--port", &self.path], input)
    }

    #[track_caller]
    fn fails(&self, problem: &str, input: &str, answers: &str, error: &str) {
        let ran = self.run(problem, input);
        assert_eq!((ran.status, ran.stdout.as_str()), (1, answers), "{}", ran.stderr);
        let expected = format!("gridfall: error: {}", error.replace("PORT", &self.path));
        assert!(ran.stderr.starts_with(&expected), "{}", ran.stderr);
    }
}

/// A board that says `instead` for the second answer of Diamond's sample.
fn spoiling(instead: Option<&'static str>) -> Board {
    Board::with("", move |answer| {
        if answer == "Illegal move!\n" { instead } else { Some(answer) }.map(str::to_owned)
    })
}

#[test]
fn output_warnings_and_status_are_those_without_a_board() {
    let mut dice = Dice::new(12);
    let grids = domino::judge(&Vec::from_iter((0..50).map(|_| domino::Case::any(&mut dice, 32)))).0;
    let gems = &DIAMOND_IN[..72];
    let off_board = format!("{DIAMOND_IN}{gems}0 1 -7 1\n{gems}2147483647 9 8 8\n").repeat(3);
    let untidy =
        |input: &str| format!("\u{feff}{}", input.trim_end().to_lowercase().replace('\n', " \r\n"));
    let board = Board::new();
    for (problem, input) in [("domino", grids), ("diamond", off_board)] {
        let bad = [format!("{input}?\n"), input[..input.len() - 9].to_owned()];
        for input in [untidy(&input), String::new(), input].iter().chain(&bad) {
            for files in [&[problem][..], &[problem, "-", "missing.in"]] {
                let args = [files, &["--port", &board.path]].concat();
                assert_eq!(run(&args, input), run(files, input));
            }
        }
    }
}

#[test]
fn a_wrong_answer_is_an_error_that_names_its_case() {
    let error = "the board on PORT is wrong about the case at <stdin>:18: \
        expected \"Illegal move!\", got \"Ok!\"\n";
    spoiling(Some("Ok!\n")).fails("diamond", &DIAMOND_IN.repeat(2), "Ok!\n", error);
    let error = "the board on PORT is wrong about the 2x3 grid at <stdin>:7: \
        expected 'E' at row 2, column 2, got '.'\n";
    let board = Board::with("", |answer| Some(answer.replace("EEE", "E.Q")));
    board.fails("domino", "1 1\nX\n1 1 E\n2 3\n...\nXXX\n2 1 E\n", "E\n", error);
}

#[test]
fn a_long_file_never_fills_a_microbits_queue() {
    let board = Board::new();
    assert!(board.run("diamond", &DIAMOND_IN.repeat(2000)).stdout == DIAMOND_ANS.repeat(2000));
    drop(board.power);
    assert!(board.thread.join().unwrap() <= 1024);
}

#[test]
fn it_starts_clean_whatever_the_board_was_doing() {
    for earlier in [DOMINO_IN, DIAMOND_IN, &DIAMOND_IN[..100], "2 2\rXX\r", "?\n?", "!"] {
        let board = Board::with(earlier, |answer| Some(answer.to_owned()));
        assert_eq!(board.run("domino", DOMINO_IN).stdout, DOMINO_ANS, "{earlier:?}");
    }
    let mut is_first = true;
    let loses_a_greeting = Board::with("", move |answer| {
        let is_lost = answer.starts_with('W') && std::mem::take(&mut is_first);
        Some(if is_lost { "" } else { answer }.to_owned())
    });
    assert_eq!(loses_a_greeting.run("diamond", DIAMOND_IN).stdout, DIAMOND_ANS);
}

#[test]
fn a_screen_drawn_between_answers_is_passed_over() {
    let board = Game::new(1).board().draw(true, |_| [' '; 2]).to_string();
    let screen = format!("\x1b[HScore 0\n\n{board}\nhelp\n\x1b[J").replace('\n', "\x1b[K\r\n");
    let board = Board::with("", move |answer| {
        Some(if answer.is_empty() { String::new() } else { format!("{screen}{answer}{screen}") })
    });
    assert_eq!(board.run("domino", DOMINO_IN).stdout, DOMINO_ANS);
    assert_eq!(board.run("diamond", DIAMOND_IN).stdout, DIAMOND_ANS);
}

#[test]
fn a_typed_case_is_answered_at_once_and_a_pulled_cable_is_told() {
    let board = spoiling(None);
    let mut command = command(&["diamond", "--port", &board.path]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, mut line) = (child.stdin.take().unwrap(), String::new());
    stdin.write_all(&DIAMOND_IN.as_bytes()[..80]).unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert_eq!(line, "Ok!\n");

    board.fails("domino", DOMINO_IN, "", "cannot open PORT: another program is using it\n");

    stdin.write_all(&DIAMOND_IN.as_bytes()[80..]).unwrap();
    let output = child.wait_with_output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    let expected = format!("lost the board on {} during the case at <stdin>:18: ", board.path);
    assert!(error.contains(&expected), "{error}");
}

#[test]
fn a_missing_port_is_named() {
    let ran = run(&["domino", "--port", "no\x1bport"], DOMINO_IN);
    let error = "gridfall: error: cannot open no\\u{1b}port: No such file or directory\n";
    assert_eq!(ran, Ran { status: 1, stdout: String::new(), stderr: error.to_owned() });
}

#[test]
fn a_board_that_is_silent_from_the_start_or_later() {
    thread::scope(|scope| {
        scope.spawn(|| {
            let error = "the board on PORT did not answer the greeting\n";
            Board::with("", |_| Some(String::new())).fails("domino", DOMINO_IN, "", error);
        });
        let error = "the board on PORT did not answer the case at <stdin>:18\n";
        spoiling(Some("")).fails("diamond", DIAMOND_IN, "Ok!\n", error);
    });
}

#[test]
fn a_grid_too_large_for_the_board() {
    let rows = format!("{}\n", "X".repeat(600)).repeat(600);
    let error = "the board on PORT refused the 600x600 grid at <stdin>:612: expected 1 to ";
    Board::new().fails("domino", &format!("{DOMINO_IN}600 600\n{rows}1 1 E\n"), DOMINO_ANS, error);
}

#[test]
fn what_a_board_says_is_escaped() {
    let input = DIAMOND_IN.repeat(2);
    let error = "the board on PORT refused the case at <stdin>:18: \\u{1b}[2J\n";
    spoiling(Some("error: \x1b[2J\r\n")).fails("diamond", &input, "Ok!\n", error);
    let error =
        "the board on PORT sent \"Ok\\u{7}\", which is no answer to the case at <stdin>:18\n";
    spoiling(Some("Ok\x07\n")).fails("diamond", &input, "Ok!\n", error);
    let board = Board::with("", |answer| Some(answer.replace("EEE", "E\x07E")));
    board.fails("domino", "1 3\nXXX\n1 1 E\n", "", "the board on PORT sent \"E\\u{7}E\"");
}
