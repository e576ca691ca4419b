use std::process::Command;

use gridfall_tests::console::{self, Device};
use gridfall_tests::pty::Pty;
use gridfall_tests::{DIAMOND_ANS, DIAMOND_IN, moves};
use gridfall_xtask::MICROBIT;
use gridfall_xtask::emulator::{Emulator, Qemu};

use crate::rig::{self, Rig};

fn with_board(test: impl FnOnce(&mut Rig<Qemu>)) {
    let mut rig = rig::microbit_v1();
    test(&mut rig);
    rig.check_ram();
}

#[test]
fn the_samples_and_random_cases_over_the_serial_port() {
    with_board(console::answers_as_the_judge);
}

#[test]
fn the_samples_through_the_button_pins() {
    with_board(console::plays_the_samples_by_button);
}

#[test]
fn recovery_after_garbage_and_a_grid_too_large() {
    with_board(console::recovers_from_bad_input);
}

#[test]
fn a_seed_gives_the_hosts_game() {
    with_board(|device| console::plays_its_seed(device, moves::to_a_cascade));
}

#[test]
fn the_uarts_error_event_spoils_the_case() {
    const EVENTS_ERROR: u32 = 0x4000_2124;
    with_board(|device| {
        device.exchange(&DIAMOND_IN[..120], "Ok!\n");
        device.chip.write(EVENTS_ERROR, 1).unwrap();
        let error = "error: bytes were lost to an overrun or to noise on the line\r\n";
        device.exchange(&DIAMOND_IN[120..], error);
        device.pause(1000);
        device.exchange(DIAMOND_IN, DIAMOND_ANS);
    });
}

#[test]
fn cargo_firmware_run_stands_in_for_a_board() {
    rig::image(&MICROBIT);
    let mut pty = Pty::spawn(Command::new(env!("CARGO")).args(["firmware", "run"]));
    pty.wait_for("Esc quits");
    pty.type_keys(&DIAMOND_IN[..80]);
    pty.wait_for("Ok!");
    // Down, down, down, right, right, up, down.
    pty.type_keys(&String::from_iter("BBBCCAB".chars().map(|key| format!("\x1b[{key}"))));
    pty.wait_for("Ok! (it makes a run of 3 Y");
    pty.wait_for("# . # . .");
    pty.type_keys("\x1b");
    assert_eq!(pty.finish_restored(), 0);
}

#[test]
fn the_led_game_beside_the_console() {
    with_board(gridfall_tests::leds::plays_by_itself_and_shares_the_buttons);
}

#[test]
fn help() {
    with_board(console::helps_when_asked);
}
