//! What someone with another board relies on.

use embedded_graphics::pixelcolor::{BinaryColor, Rgb565};
use embedded_graphics::prelude::*;
use gridfall_app::Key::*;
use gridfall_app::{Handheld, Refusal};
use gridfall_core::diamond::{Game, Swap};
use gridfall_core::play::{Command, Mode, Page};
use gridfall_tests::handheld::Device;
use gridfall_tests::mock::{Flash, Shared};
use gridfall_tests::screen::Screen;
use gridfall_tests::{Dice, domino};

use super::on_host::handheld::{Counter, NINE, OnHost};

fn sends_little_at_once<C: PixelColor + From<Rgb565>>(width: u32, height: u32) {
    let display = Counter::<C>::new(width, height);
    let mut device = OnHost::wired(NINE, display, &Shared::new(Flash::new(4)));
    let mut dice = Dice::new(50);
    let grids = [4, 12, 64].map(|side| domino::Case::random(&mut dice, side, side, 100).input());
    let pages = [Command::Skip, Command::Select, Command::Help, Command::Title, Command::Title];
    for step in 0..pages.len() + grids.len() {
        match pages.get(step) {
            Some(&command) => device.firmware.command(command, device.now, drop),
            None => drop(device.send(&grids[step - pages.len()], 0)),
        }
        let mut all = 0;
        for _ in 0..5000 {
            let polled = device.poll();
            let pixels = std::mem::take(&mut device.display.pixels);
            assert!(
                pixels <= 4096 && polled.has_drawn == (pixels > 0),
                "{pixels} at {width}x{height}"
            );
            all += pixels;
            let Some(wait) = device.wait else { break };
            device.now += wait.max(5000);
        }
        assert!(all > 0 && device.wait.is_none(), "step {step} at {width}x{height}");
    }
}

#[test]
fn a_poll_sends_few_pixels_on_any_display_and_says_whether_it_did() {
    for (width, height) in [(128, 128), (160, 120), (216, 240), (240, 240), (480, 320), (800, 480)]
    {
        sends_little_at_once::<Rgb565>(width, height);
    }
    sends_little_at_once::<BinaryColor>(128, 64);
    sends_little_at_once::<BinaryColor>(296, 128);
}

#[test]
fn keys_that_cannot_play_are_refused() {
    for keys in [&[LoneA, LoneB][..], &[Up, Down, Left, Right], &[Up, Down, Left, A, B]] {
        let refusal = Handheld::for_keys(keys, &Screen::default()).unwrap_err();
        assert_eq!(refusal, Refusal::KeysCannotPlay);
    }
}

fn touch(device: &mut OnHost, from: Point, to: Point) {
    for point in [Some(from), Some(to), None] {
        device.firmware.touch(point, device.now, |note| device.notes.push(note));
    }
    device.wait = Some(0);
    device.wait(2500);
}

fn tap_on(device: &mut OnHost, words: &str) {
    let point = device.still_screen().find(words).unwrap_or_else(|| panic!("no {words:?}"));
    touch(device, point, point);
}

#[test]
fn a_finger_alone_plays_by_cells_choices_and_names() {
    let mut device = OnHost::new(&[]);
    tap_on(&mut device, "how to play");
    assert_eq!(device.view().page, Page::Help);
    touch(&mut device, Point::zero(), Point::zero());
    tap_on(&mut device, "Classic");
    let mut game: Game = Game::standard(device.view().seed.unwrap());

    // A drag, and then two taps.
    for is_drag in [true, false] {
        let swap @ Swap(a, b) = game.board().hint().unwrap();
        let [from, to] = [a, b].map(Screen::middle_of);
        if is_drag {
            touch(&mut device, from, to);
        } else {
            [from, to].into_iter().for_each(|point| touch(&mut device, point, point));
        }
        game.play(swap);
        assert_eq!(device.clear_screen().board(), game.board().to_string());
    }
    device.wait(2000);
    tap_on(&mut device, "undo");
    assert!(game.undo() && device.view().score == game.score());
    tap_on(&mut device, "menu");
    tap_on(&mut device, "Dominoes");
    assert_eq!((device.view().page, device.view().mode), (Page::Board, Mode::Dominoes));
}

#[test]
fn a_flash_that_fails_is_told_and_stops_no_game() {
    for is_worn in [true, false] {
        let chip = Shared::new(Flash::new(4));
        let mut device = OnHost::wired(NINE, Screen::default(), &chip);
        if is_worn {
            chip.0.borrow_mut().take_no_write = vec![0, 1, 2, 3];
        } else {
            chip.0.borrow_mut().steps_left = 0;
        }
        device.wait(200);
        device.tap(A);
        device.wait(1000);
        assert!(device.still_screen().says("Not saving") && device.wait.is_none());
        assert_eq!(device.log()[1..], ["not saving: the flash has failed"]);
        device.tap(X);
        assert!(device.log()[0].starts_with("hint"));
    }
}

#[test]
fn a_board_that_keeps_its_own_saves_gets_each_once_and_can_say_that_it_failed() {
    let mut display = Screen::default();
    let mut handheld = Handheld::for_keys(NINE, &display).unwrap();
    assert_eq!(handheld.take_save(), None);
    handheld.command(Command::Deal(Mode::Levels, 42), 0, drop);
    let save = handheld.take_save().unwrap();
    assert_eq!(handheld.take_save(), None);

    handheld.set_saving_failed(true);
    while handheld.update(|_| false, &mut display, 0, drop).unwrap().has_drawn {}
    assert!(display.says("Not saving"));

    let mut woken = Handheld::for_keys(NINE, &display).unwrap();
    assert!(woken.restore(&save) && !woken.restore(&save[1..]));
    assert_eq!((woken.view().mode, woken.view().seed), (Mode::Levels, Some(42)));
}

/// What earlier releases offered.
#[expect(deprecated)]
mod released {
    use std::cell::RefCell;
    use std::rc::Rc;

    use gridfall_app::{Link, Note, Store};
    use gridfall_core::domino::PackedChain;
    use gridfall_core::play::Midend;
    use gridfall_tests::mock::Pin;
    use gridfall_tests::picture::Picture;
    use gridfall_tests::{DOMINO_ANS, DOMINO_IN};

    use super::*;
    use crate::players::on_host::handheld::{Cable, Usb};

    #[test]
    fn a_handheld_with_pins_plays_and_saves() {
        let mut flash = Flash::<1024>::new(4);
        let keys = [Up, Down, Left, Right, A, B].map(|key| (key, Pin::default()));
        let mut handheld = Handheld::new(keys.clone(), Screen::default());
        let (mut store, mut notes) = (handheld.load(&mut flash).unwrap(), Vec::new());
        for ms in (0..1500).step_by(5) {
            keys[4].1.0.set((100..150).contains(&ms));
            let Ok(_) = handheld.poll(1000 * ms, |note| notes.push(note));
            handheld.save(&mut store, |_| false).unwrap();
        }
        let [Note::Seed(seed)] = notes[..] else { panic!("{notes:?}") };
        assert_eq!(handheld.display().board(), <Game>::standard(seed).board().to_string());

        let mut woken = Handheld::new(keys, Screen::default());
        woken.load(&mut flash).unwrap();
        assert_eq!(woken.view().seed, Some(seed));
    }

    #[test]
    fn such_a_handheld_refuses_on_its_display_and_in_its_log() {
        for (side, expected) in [(240, Note::TooFewKeys), (3, Note::DisplayTooSmall)] {
            let keys = [LoneA, LoneB].map(|key| (key, Pin::default()));
            let (mut handheld, mut log) =
                (Handheld::new(keys, Picture::<Rgb565>::new(side, side)), vec![]);
            (0..3).for_each(|now| assert_eq!(handheld.poll(now, |note| log.push(note)), Ok(false)));
            assert!(log == [expected] && *handheld.display() != Picture::new(side, side));
        }
    }

    #[test]
    fn such_a_handheld_serves_a_link_and_shows_its_grid() {
        let keys = [Up, Down, Left, Right, A].map(|key| (key, Pin::default()));
        let mut handheld = Handheld::new(keys, Screen::default());
        let (cable, mut chain) = (Rc::<RefCell<Cable>>::default(), PackedChain::<64, 64>::new());
        cable.borrow_mut().input.extend(DOMINO_IN.bytes());
        let mut link = Link::new(Usb(cable.clone()), &mut chain, 8);
        for now in (0..4_000_000).step_by(5000) {
            let Ok(_) = handheld.serve(&mut link, now, drop);
            let Ok(_) = handheld.poll(now, drop);
        }
        assert_eq!(cable.borrow().output, DOMINO_ANS.as_bytes());
        handheld.display().assert_is_reference("received-grid");
    }

    #[test]
    fn a_grids_page_is_drawn_at_once() {
        let mut display = Screen::default();
        let mut screen = gridfall_app::Screen::new(&display, |_| None).unwrap();
        let Ok(()) = screen.start_grid(&mut display, 3, 7);
        assert!(display.says("3x7") && display.says("Any key goes back"));
    }

    #[test]
    fn a_write_straight_after_opening_is_kept() {
        let (mut flash, save) = (Flash::<1024>::new(4), <Midend>::new().save());
        Store::open(&mut flash, &mut |_| false).unwrap().write(|| save).unwrap();
        let mut found = Vec::<u8>::new();
        Store::open(&mut flash, &mut |bytes| (found.extend(bytes), true).1).unwrap();
        assert_eq!(found, save);
    }
}
