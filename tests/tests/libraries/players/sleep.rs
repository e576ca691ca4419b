//! A board that is left alone, and one whose flash has failed.

use embedded_graphics::prelude::Point;
use gridfall_app::Key;
use gridfall_core::play::Page;
use gridfall_tests::console::Device;
use gridfall_tests::mock::{Flash, Shared};
use gridfall_tests::{DIAMOND_ANS, DIAMOND_IN, leds};

use super::on_host::console;
use super::on_host::handheld::{NINE, OnHost};

const TWO_MINUTES: u32 = 120_000_000;

fn sleeping_handheld() -> OnHost {
    let mut device = OnHost::new(NINE);
    device.firmware.rest_after(TWO_MINUTES, 0);
    device.run(60_000);
    device.press(Key::Down, 30);
    device.run(119_000);
    assert!(!device.firmware.is_resting());
    device.run(1100);
    assert!(device.firmware.is_resting() && device.wait.is_none());
    device
}

#[test]
fn the_key_or_the_touch_that_wakes_a_handheld_does_nothing_else() {
    for &key in NINE {
        let mut device = sleeping_handheld();
        let before = device.view().revision;
        device.press(key, 900);
        assert!(!device.firmware.is_resting() && device.view().revision == before, "{key:?}");
        device.press(Key::A, 30);
        assert_eq!(device.view().page, Page::Help);
    }
    let mut device = sleeping_handheld();
    let choice = device.display.find("Classic").unwrap();
    for point in [Some(choice), None::<Point>] {
        device.firmware.touch(point, device.now, drop);
    }
    assert!(!device.firmware.is_resting() && device.view().page == Page::Title);
}

#[test]
fn a_case_wakes_a_handheld_and_a_stuck_key_does_not() {
    let mut device = sleeping_handheld();
    assert_eq!(device.send(DIAMOND_IN, 300), DIAMOND_ANS);
    assert!(!device.firmware.is_resting());
    device.set_key(Key::X, true);
    device.run(121_000);
    assert!(device.firmware.is_resting() && device.wait.is_none());
}

#[test]
fn an_answer_that_nobody_reads_keeps_no_handheld_awake_and_is_not_lost() {
    let mut device = OnHost::new(NINE);
    device.firmware.rest_after(TWO_MINUTES, 0);
    device.cable.borrow_mut().is_stalled = true;
    device.send(DIAMOND_IN, 121_000);
    assert!(device.firmware.is_resting());
    device.cable.borrow_mut().is_stalled = false;
    assert_eq!(device.send("", 300), DIAMOND_ANS);
}

#[test]
fn a_console_whose_flash_fails_says_so_once_and_plays_on() {
    let mut flash = Flash::new(8);
    flash.take_no_write.extend(0..8);
    let mut device = console::boot_with(&Shared::new(flash), 1);
    device.press('a');
    let mut seen = Vec::new();
    for _ in 0..50 {
        device.pause(100);
        seen.push(device.leds());
    }
    let n_and_o = "##... #.#.# #.#.# #.#.# #.#..";
    assert!(seen.iter().any(|leds| leds == n_and_o), "{seen:#?}");
    let is_about_saving = |line: &String| line.starts_with("not saving");
    assert_eq!(device.log().into_iter().filter(is_about_saving).count(), 1);
    device.exchange(DIAMOND_IN, DIAMOND_ANS);
}

#[test]
fn a_console_sleeps_on_time_and_wakes_for_both_buttons_or_a_case() {
    let mut device = console::boot_with(&Shared::new(Flash::new(8)), 1);
    let mut player = leds::Player::new(&mut device);
    let now = player.device.now();
    player.device.firmware.rest_after(TWO_MINUTES, now);
    player.device.pause(119_000);
    assert!(!player.device.firmware.is_resting());
    player.device.pause(1100);
    assert!(player.device.firmware.is_resting());
    player.device.press('&');
    assert!(!player.device.firmware.is_resting());
    player.check_board();

    device.pause(121_000);
    assert!(device.firmware.is_resting());
    device.exchange(DIAMOND_IN, DIAMOND_ANS);
    assert!(!device.firmware.is_resting());
}
