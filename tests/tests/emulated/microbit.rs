use gridfall_tests::console::{self, Device};
use gridfall_tests::pty::Pty;
use gridfall_tests::{DIAMOND_ANS, DIAMOND_IN, leds, moves};
use gridfall_xtask::MICROBIT;
use gridfall_xtask::emulator::Emulator;

use crate::rig::{self, Rig};

/// Makes each script a test on the v1 and a test on the v2.
macro_rules! on_both {
    ($($name:ident: $script:expr,)*) => {
        on_both!(v1, microbit_v1, $($name: $script,)*);
        on_both!(v2, microbit_v2, $($name: $script,)*);
    };
    ($version:ident, $rig:ident, $($name:ident: $script:expr,)*) => {
        mod $version {
            use super::*;
            $(#[test]
            fn $name() {
                with_board(rig::$rig(), $script);
            })*
        }
    };
}

on_both! {
    the_samples_and_random_cases_over_the_serial_port: console::answers_as_the_judge,
    the_samples_through_the_button_pins: console::plays_the_samples_by_button,
    recovery_after_garbage_and_a_grid_too_large: console::recovers_from_bad_input,
    a_seed_gives_the_hosts_game: |device| console::plays_its_seed(device, moves::to_a_cascade),
    the_uarts_error_event_spoils_the_case: loses_bytes,
    the_led_game_beside_the_console: leds::plays_by_itself_and_shares_the_buttons,
    help: console::helps_when_asked,
}

#[test]
fn the_v1_answers_its_largest_grid() {
    with_board(rig::microbit_v1(), |device| console::answers_its_largest_grid(device, 80));
}

#[test]
fn the_v2_answers_its_largest_grid() {
    with_board(rig::microbit_v2(), |device| console::answers_its_largest_grid(device, 448));
}

fn with_board<E: Emulator>(mut rig: Rig<E>, test: impl FnOnce(&mut Rig<E>)) {
    test(&mut rig);
    rig.check_ram();
}

fn loses_bytes<E: Emulator>(device: &mut Rig<E>) {
    const EVENTS_ERROR: u32 = 0x4000_2124;
    device.exchange(&DIAMOND_IN[..120], "Ok!\n");
    device.chip.write(EVENTS_ERROR, 1).unwrap();
    let error = "error: bytes were lost to an overrun or to noise on the line\r\n";
    device.exchange(&DIAMOND_IN[120..], error);
    device.pause(1000);
    device.exchange(DIAMOND_IN, DIAMOND_ANS);
}

#[test]
fn the_v2_beeps_unless_both_buttons_were_held() {
    let mut rig = rig::microbit_v2();
    let mut player = leds::Player::new(&mut rig);
    for expected in [&[Some(880), None, Some(1047), None][..], &[None]] {
        player.start_swap(player.game.board().hint().unwrap());
        let listen = |_| (player.device.chip.tone().unwrap(), player.device.pause(40)).0;
        let mut tones = Vec::from_iter((0..500).map(listen));
        tones.dedup();
        assert_eq!(tones[..tones.len().min(4)], *expected);
        player.device.press('@');
        player.device.log();
    }
}

/// Renode does not keep a pin's pull, but the v2 runs the same line of code.
#[test]
fn the_receive_pin_is_pulled_up() {
    const PIN_CNF_25: u32 = 0x5000_0764;
    const INPUT_WITH_PULL_UP: [u8; 4] = [0x0c, 0, 0, 0];
    assert_eq!(rig::microbit_v1().chip.read(PIN_CNF_25, 4).unwrap(), INPUT_WITH_PULL_UP);
}

#[test]
fn cargo_firmware_run_stands_in_for_a_board() {
    rig::image(&MICROBIT);
    let mut pty = Pty::spawn(rig::program("gridfall-xtask").arg("run"));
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

/// The v1 takes longer than a tap to draw its screen.
#[test]
fn no_tap_is_lost_while_the_screen_is_drawn() {
    let mut rig = rig::microbit_v1();
    rig.exchange(&DIAMOND_IN[..80], "Ok!\n");
    rig.pause(200);
    "bbbaaAb".chars().for_each(|button| rig.press(button));
    assert!(rig.log().contains(&"move 4 3 3 3: Ok!".into()));
}
