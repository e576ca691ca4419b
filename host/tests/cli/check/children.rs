//! Signals, and the end of the program and its children.

use std::fs;
use std::io::Read;
use std::os::unix::net::{UnixListener, UnixStream};
use std::time::Duration;

use gridfall_tests::pty::{Pty, in_shell};
use tempfile::TempDir;

use super::{ONE_CELL, largest_grid};
use crate::common::command;
use crate::contestant::CONTESTANT;

/// A check on a terminal, whose contestant has started and connected to a socket.
struct Running {
    pty: Pty,
    socket: UnixStream,
    _folder: TempDir,
}

/// `script` is run by a shell, with the check as its arguments.
fn start(script: &str, fault: &str, limit: &str, cases: &str) -> Running {
    let folder = tempfile::tempdir().unwrap();
    let [input, socket] = ["in", "socket"].map(|name| folder.path().join(name));
    fs::write(&input, cases).unwrap();
    let listener = UnixListener::bind(&socket).unwrap();
    let mut check = command(&["check", "domino", "--time-limit", limit]);
    check.arg(input).args(["--", &CONTESTANT, "domino", fault]).arg(socket);
    let pty = Pty::spawn(&in_shell(script, &check));
    Running { pty, socket: listener.accept().unwrap().0, _folder: folder }
}

/// The contestant's child holds the socket for as long as it lives.
fn is_ended_with_its_child(fault: &str, limit: &str, watch: impl FnOnce(&mut Pty)) {
    let mut running = start(r#"exec "$@""#, fault, limit, ONE_CELL);
    running.socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    watch(&mut running.pty);
    running.pty.finish_restored();
    assert_eq!(running.socket.read(&mut [0]).unwrap(), 0);
}

#[test]
fn end_at_the_time_limit() {
    is_ended_with_its_child("forks-and-hangs", "0.25", |pty| pty.wait_for("Time limit"));
}

#[test]
fn end_when_the_program_does() {
    is_ended_with_its_child("forks", "600", |pty| {
        pty.wait_for("All agree");
        assert!(pty.screen().contents().starts_with("The slowest"));
    });
}

#[test]
#[cfg(target_os = "linux")]
fn end_though_they_have_left_the_process_group() {
    is_ended_with_its_child("forks-twice-and-hangs", "0.25", |pty| pty.wait_for("Time limit"));
}

#[test]
fn end_at_a_hang_up_to_the_supervisor() {
    is_ended_with_its_child("forks-and-hangs-up", "600", |pty| pty.wait_for("ended by a signal"));
}

#[test]
fn end_at_ctrl_c() {
    is_ended_with_its_child("forks-and-hangs", "600", |pty| {
        pty.wait_for("0 done; running ");
        pty.type_keys("\x03");
    });
}

#[test]
fn end_at_any_signal_that_ends_check() {
    for signal in ["HUP", "TERM", "KILL"] {
        is_ended_with_its_child("forks-and-hangs", "600", |pty| pty.signal(signal));
    }
}

#[test]
fn a_hang_up_that_is_ignored_changes_nothing() {
    // As `nohup` does, but with the output left on the terminal.
    let mut running = start(r#"trap '' HUP; exec "$@""#, "waits-for-test", "600", ONE_CELL);
    running.pty.signal("HUP");
    drop(running.socket);
    running.pty.wait_for("All agree");
    assert_eq!(running.pty.wait_for_end(), 0);
}

#[test]
fn time_spent_suspended_counts_for_nothing() {
    // Its answer is more than a pipe holds, so the supervisor must wait to pass it on.
    let mut running = start(r#"exec "$@""#, "waits-for-test", "0.5", &largest_grid());
    running.pty.signal("STOP");
    drop(running.socket);
    // Longer than the program may work, or wait.
    std::thread::sleep(Duration::from_millis(2100));
    running.pty.signal("CONT");
    running.pty.wait_for("All agree");
    assert_eq!(running.pty.wait_for_end(), 0);
}
