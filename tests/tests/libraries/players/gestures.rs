//! Taps, holds, chords, received cases and power cuts at random. None may lose a game, and
//! no hold may also be a press.

use embedded_graphics::pixelcolor::BinaryColor;
use gridfall_app::Key::{self, *};
use gridfall_app::Note;
use gridfall_core::play::Page;
use gridfall_tests::console::Device as _;
use gridfall_tests::mock::{Flash, Shared};
use gridfall_tests::stakes::Referee;
use gridfall_tests::{DIAMOND_IN, DOMINO_IN, Dice, diamond, lines};

use super::on_host::console;
use super::on_host::handheld::{Counter, FIVE, NINE, OnHost};

fn any_case(dice: &mut Dice) -> String {
    match dice.below(3) {
        0 => DOMINO_IN.into(),
        1 => DIAMOND_IN.into(),
        _ => format!("{}1 1 1 2\n", lines(&diamond::with_no_move())),
    }
}

fn on_a_handheld(keys: &[Key]) {
    let (mut dice, mut referee) = (Dice::new(keys.len() as u64), Referee::default());
    let chip = Shared::new(Flash::new(4));
    // The smallest display, since this is about the keys.
    let switch_on = || OnHost::wired(keys, Counter::<BinaryColor>::new(128, 64), &chip);
    let mut device = switch_on();
    device.run(50);
    for _ in 0..12_000 {
        referee.before(&device.view());
        let (page, key) = (device.view().page, dice.pick(&[keys, &[Centre; 3]].concat()));
        let mut was_select = false;
        match dice.below(100) {
            0 => {
                let now = device.now;
                device = switch_on();
                device.now = now;
                device.run(50);
                referee.power_cycle(&device.view());
            }
            1 => drop(device.send(&any_case(&mut dice), 200)),
            12..25 => device.skip(900),
            2..12 if [Centre, B].contains(&key) => {
                let was_held = device.view().aim.is_some();
                device.press(key, 550);
                let is_costly = |note: &Note| !matches!(note, Note::Playing(_));
                assert!(!device.notes.iter().any(is_costly), "{:?}", device.notes);
                if matches!(page, Page::Board | Page::GameOver) && !was_held {
                    assert_eq!(device.view().page, Page::Title);
                }
            }
            _ => {
                device.press(key, 30);
                was_select = [Centre, A].contains(&key);
            }
        }
        while device.view().is_moving {
            device.skip(200);
        }
        let notes = std::mem::take(&mut device.notes);
        referee.after(was_select, &notes, &device.view());
    }
    assert!(referee.games_given_up > 2, "{}", referee.games_given_up);
}

#[test]
fn on_nine_keys() {
    on_a_handheld(NINE);
}

#[test]
fn on_five_keys() {
    on_a_handheld(FIVE);
}

#[test]
fn on_two_buttons() {
    let (mut dice, mut referee) = (Dice::new(2), Referee::default());
    let (chip, mut endings) = (Shared::new(Flash::new(8)), 0);
    let mut device = console::boot_with(&chip, 0);
    for step in 0..3000 {
        referee.before(&device.firmware.view());
        let before = (device.firmware.view().mode, device.firmware.view().cursor);
        match dice.below(100) {
            0 => {
                device = console::boot_with(&chip, step);
                // A mode with no saved game is dealt one, which the views below would show.
                device.notes.clear();
                referee.power_cycle(&device.firmware.view());
            }
            1..3 => device.send(any_case(&mut dice).as_bytes()),
            _ => {
                let button = dice.pick(b"aaabbbbAAABB&@").into();
                device.press(button);
                let view = device.firmware.view();
                let is_in_place = (view.mode, view.cursor) == before;
                assert!(is_in_place || "ab&".contains(button) || button == 'B' && !view.is_on_leds);
            }
        }
        device.pause(200);
        while device.firmware.view().is_moving {
            device.pause(200);
        }
        let notes = std::mem::take(&mut device.notes);
        endings += notes.iter().filter(|&&note| note == Note::GameOver).count();
        referee.after(false, &notes, &device.firmware.view());
    }
    assert!(endings > 0);
}
