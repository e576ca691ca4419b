//! `gridfall --port`, through the pseudo-terminal of `cargo firmware run BOARD`.

use std::io::Write;
use std::process::Stdio;

use gridfall_tests::pty::Pty;
use gridfall_tests::{DOMINO_ANS, DOMINO_IN, Dice, diamond, domino};
use gridfall_xtask::{Board, PICO, PICO2};

use crate::rig;

/// The status, standard output and standard error.
fn gridfall(problem: &str, port: &str, input: &str) -> (Option<i32>, String, String) {
    let mut command = rig::program("gridfall");
    command.args([problem, "--port", port]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

/// `board` comes from a rig, so that its image and emulator are in place before
/// another process looks for them.
fn answers_the_command(board: &Board) {
    let mut pty = Pty::spawn(rig::program("gridfall-xtask").args(["run", board.name]));
    pty.wait_for("quits.");
    let screen = pty.screen().contents();
    let port = screen.lines().find(|line| line.starts_with("/dev/")).unwrap();

    // This leaves the board skipping input, which the next run must end.
    let too_wide = format!("{DOMINO_IN}1 501\n{}\n1 1 E\n", "X".repeat(501));
    let (status, answers, error) = gridfall("domino", port, &too_wide);
    assert_eq!((status, answers.as_str()), (Some(1), DOMINO_ANS), "{error}");
    assert!(error.contains("refused the 1x501 grid at <stdin>:13: expected 1 to "), "{error}");

    // Each is longer than a micro:bit's queue.
    let mut dice = Dice::new(12);
    let (input, answers) = domino::judge(&[domino::Case::random(&mut dice, 32, 32, 80)]);
    assert_eq!(gridfall("domino", port, &input), (Some(0), answers, String::new()));
    let (input, answers) =
        diamond::judge(&Vec::from_iter((0..30).map(|_| diamond::Case::any(&mut dice))));
    let (status, output, error) = gridfall("diamond", port, &input);
    assert_eq!((status, output), (Some(0), answers), "{error}");

    pty.type_keys("\x03");
    pty.finish_restored();
}

#[test]
fn pico() {
    answers_the_command(rig::pico(&PICO).board);
}

#[test]
fn pico2() {
    answers_the_command(rig::pico(&PICO2).board);
}

#[test]
fn microbit_v1() {
    answers_the_command(rig::microbit_v1().board);
}

#[test]
fn microbit_v2() {
    answers_the_command(rig::microbit_v2().board);
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_to_cargo_firmware_run_stops_its_emulator() {
    let board = rig::microbit_v1().board;
    for (arguments, signal) in [(&["run", board.name][..], "TERM"), (&["run"], "HUP")] {
        let mut pty = Pty::spawn(rig::program("gridfall-xtask").args(arguments));
        pty.wait_for("quits.");
        let children = format!("/proc/{0}/task/{0}/children", pty.process_id());
        let qemu = format!("/proc/{}", std::fs::read_to_string(children).unwrap().trim());
        assert!(std::fs::read_to_string(format!("{qemu}/comm")).unwrap().starts_with("qemu"));
        pty.signal(signal);
        assert_eq!(pty.finish_restored(), 0);
        assert!(!std::fs::exists(qemu).unwrap(), "QEMU outlived {signal}");
    }
}
