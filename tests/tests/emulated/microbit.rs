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
    left_alone_it_goes_dark: sleeps,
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

/// Lets two minutes pass on the firmware's clock, which is made to run 16 times as fast.
fn leave_alone<E: Emulator>(rig: &mut Rig<E>) {
    const DARK: &str = "..... ..... ..... ..... .....";
    let set_prescaler = |rig: &mut Rig<E>, prescaler| {
        let [stop, scale, start] = [(0x4000_8004, 1), (0x4000_8510, prescaler), (0x4000_8000, 1)];
        for (address, word) in [stop, scale, start] {
            rig.chip.write(address, word).unwrap();
        }
    };
    set_prescaler(rig, 0);
    let went_dark = (0..300).any(|_| {
        rig.pause(500);
        rig.leds() == DARK
    });
    set_prescaler(rig, 4);
    rig.pause(500);
    assert!(went_dark && rig.leds() == DARK);
}

fn sleeps<E: Emulator>(rig: &mut Rig<E>) {
    let mut player = leds::Player::new(rig);
    leave_alone(player.device);
    // A hold would swap. QEMU has no GPIOTE, so only the timer finds a button there.
    player.device.press(if player.device.board.name == MICROBIT.name { 'A' } else { 'a' });
    player.check_board();
    assert!(player.device.log().is_empty());

    leave_alone(player.device);
    player.device.exchange(DIAMOND_IN, DIAMOND_ANS);
    assert!(player.device.leds().contains('#'));
}

#[test]
fn the_v2_switches_off_only_if_the_interface_chip_agrees() {
    const ASKS: &str = "12080100 12070108";
    let mut rig = rig::microbit_v2();
    let mut player = leds::Player::new(&mut rig);
    for behaviour in ["silent", "absent", "busy", "woken", "wrong"] {
        player.device.chip.press_power_button(behaviour).unwrap();
        player.device.exchange("1 2\nXX\n1 1 E\n\x03", "EE\n");
        player.check_board();
        assert_eq!(player.device.chip.interface_log().unwrap(), "", "{behaviour}");
    }
    for behaviour in ["silent-later", "wrong-later"] {
        player.device.chip.press_power_button(behaviour).unwrap();
        player.device.pause(600);
        player.check_board();
        let log = player.device.chip.interface_log().unwrap();
        assert!(log.starts_with(ASKS) && !log.contains("off"), "{behaviour}: {log}");
    }
    assert!(player.play_best().is_empty());

    // This frees its Renode for the boards that follow.
    drop(rig);
    for behaviour in ["right", "slow", "hasty"] {
        let mut rig = rig::microbit_v2();
        rig.chip.press_power_button(behaviour).unwrap();
        rig.pause(400);
        assert_eq!(rig.chip.interface_log().unwrap(), format!("{ASKS} off"), "{behaviour}");
        assert!(!rig.leds().contains(['#', '+']));
    }
}

#[test]
fn the_v2_drives_its_speaker_and_leds_hard() {
    let pins = rig::microbit_v2().chip.high_drive_pins().unwrap();
    assert_eq!(pins, [0, 11, 15, 19, 21, 22, 24, 28, 30, 31, 32 + 5]);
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
