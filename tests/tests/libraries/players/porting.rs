//! What someone with another board relies on.

use embedded_graphics::pixelcolor::{BinaryColor, Rgb565};
use embedded_graphics::prelude::*;
use gridfall_app::Key::*;
use gridfall_app::{Handheld, Refusal};
use gridfall_core::diamond::{Game, Swap};
use gridfall_core::play::{Command, Mode, Page};
use gridfall_tests::handheld::Device;
use gridfall_tests::mock::{Flash, Shared};
use gridfall_tests::picture::Picture;
use gridfall_tests::screen::Screen;
use gridfall_tests::{DOMINO_IN, Dice, domino};

use super::on_host::handheld::{Counter, NINE, OnHost};

fn sends_little_at_once<C: PixelColor + From<Rgb565>>(width: u32, height: u32) {
    let display = Counter::<C>::new(width, height);
    let mut device = OnHost::wired(NINE, display, &Shared::new(Flash::new(4)));
    let mut dice = Dice::new(50);
    let grids = [4, 12, 64].map(|side| domino::Case::random(&mut dice, side, side, 100).input());
    let pages = [Command::Skip, Command::Select, Command::Select, Command::Title, Command::Title];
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
    tap_on(&mut device, "Chains");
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
    tap_on(&mut device, "play");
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
        assert!(device.still_screen().says("Not saving"));
        assert!(device.wait.is_some_and(|wait| wait > 0), "it sleeps until the next try");
        assert_eq!(device.log()[1..], ["not saving: the flash has failed"]);
        [X, X].into_iter().for_each(|key| device.tap(key));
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
    assert_eq!(woken.restore(&save), Ok(()));
    assert_eq!(woken.restore(&save[1..]), Err(gridfall_core::save::Error::Damaged));
    assert_eq!((woken.view().mode, woken.view().seed), (Mode::Levels, Some(42)));
}

/// A display whose link fails once, after so many more calls, and garbles that call's area.
struct Flaky(Picture<Rgb565>, usize);

impl OriginDimensions for Flaky {
    fn size(&self) -> Size {
        self.0.size()
    }
}

impl DrawTarget for Flaky {
    type Color = Rgb565;
    type Error = ();

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(&mut self, pixels: I) -> Result<(), ()> {
        self.1 = self.1.wrapping_sub(1);
        let garble = |Pixel(at, colour)| Pixel(at, if self.1 == 0 { Rgb565::RED } else { colour });
        let Ok(()) = self.0.draw_iter(pixels.into_iter().map(garble));
        if self.1 == 0 { Err(()) } else { Ok(()) }
    }
}

fn draw_all(handheld: &mut Handheld, display: &mut Flaky) {
    while handheld.update(|_| false, display, 0, drop).map_or(true, |it| it.wait == Some(0)) {}
}

#[test]
fn the_picture_comes_right_after_a_display_error_anywhere_and_after_a_redraw() {
    // It is larger than the pages, so it has margins to clear.
    let switch_on = |calls| {
        let mut display = Flaky(Picture::new(140, 150), calls);
        let mut handheld = Handheld::for_keys(NINE, &display).unwrap();
        draw_all(&mut handheld, &mut display);
        (handheld, display)
    };
    let (mut handheld, Flaky(right, left)) = switch_on(usize::MAX);
    for calls in (1..=usize::MAX - left).step_by(7) {
        assert!(switch_on(calls).1.0 == right, "after an error in call {calls}");
    }

    let mut lost = Flaky(Picture::new(140, 150), usize::MAX);
    handheld.redraw();
    draw_all(&mut handheld, &mut lost);
    assert!(lost.0 == right);
}

#[test]
fn a_received_grid_is_drawn_again_and_on_another_display() {
    let mut device =
        OnHost::wired(NINE, Picture::<Rgb565>::new(128, 128), &Shared::new(Flash::new(4)));
    device.send(DOMINO_IN, 4000);
    for is_another in [true, false] {
        device.display = Screen::default();
        if is_another {
            device.firmware.set_display(&device.display).unwrap()
        } else {
            device.firmware.redraw()
        }
        device.send("", 4000);
        device.display.assert_is_reference("received-grid");
    }
}

#[test]
fn a_key_that_leaves_a_falling_grid_adds_nothing_to_the_pixels_of_that_poll() {
    let grid = domino::Case::random(&mut Dice::new(5), 8, 8, 100).input();
    for ms in (100..800).step_by(5) {
        let display = Counter::<Rgb565>::new(240, 240);
        let mut device = OnHost::wired(NINE, display, &Shared::new(Flash::new(4)));
        device.send(&grid, ms);
        device.set_key(X, true);
        for _ in 0..4 {
            device.display.pixels = 0;
            device.skip(5);
            assert!(device.display.pixels <= 4096, "{} after {ms} ms", device.display.pixels);
        }
    }
}
