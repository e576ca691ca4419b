//! Each page at each size, against the pictures in `tests/pictures`.
//! `RENEW=1 cargo test --test pictures` draws those again.

use embedded_graphics::pixelcolor::{BinaryColor, Rgb565, Rgb666, Rgb888};
use embedded_graphics::prelude::*;
use gridfall_app::{Handheld, Key, Micros, Note, Screen};
use gridfall_core::Direction::*;
use gridfall_core::diamond::Swap;
use gridfall_core::play::{Command, Mode};
use gridfall_tests::mock::Pin;
use gridfall_tests::modes::{self, Player};
use gridfall_tests::moves;
use gridfall_tests::picture::Picture;
use gridfall_tests::screen::PICTURED_SEED;

const NINE: [Key; 9] =
    [Key::Up, Key::Down, Key::Left, Key::Right, Key::Centre, Key::A, Key::B, Key::X, Key::Y];
const FIVE: [Key; 5] = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Centre];

trait Colour: PixelColor + From<Rgb565> + From<Rgb888> {}
impl<C: PixelColor + From<Rgb565> + From<Rgb888>> Colour for C {}

struct Camera<C, const KEYS: usize>(Handheld<Pin, Picture<C>, KEYS>, Micros);

impl<C: Colour, const KEYS: usize> Camera<C, KEYS> {
    /// The display, `ms` after these commands.
    fn after(&mut self, commands: &[Command], ms: u32) -> Picture<C> {
        commands.iter().for_each(|&command| self.0.command(command, self.1, drop));
        for _ in 0..=ms / 10 {
            while self.0.poll(self.1, drop) == Ok(true) {}
            self.1 += 10_000;
        }
        self.0.display().clone()
    }
}

fn check<C: Colour, const KEYS: usize>(width: usize, height: usize, keys: [Key; KEYS])
where
    Rgb888: From<C>,
{
    let display = Picture::<C>::new(width, height);
    let mut camera = Camera(Handheld::new(keys.map(|key| (key, Pin::default())), display), 0);
    let game = gridfall_core::diamond::Game::standard(PICTURED_SEED);
    let mut cursor = Default::default();
    let mut keys_for = |swaps: &[Swap]| -> Vec<_> {
        swaps.iter().flat_map(|&swap| moves::commands(&mut cursor, swap)).collect()
    };
    let to_the_end = moves::to_the_end(&game);

    let Swap(from, to) = modes::board::<8>(&Player::dealt(Mode::Levels, 42).view()).hint().unwrap();
    let level_swap = [Command::Point(from), Command::Point(to)];
    let misses = modes::pushes(&Player::dealt(Mode::Dominoes, 42).view())
        .into_iter()
        .filter(|case| !modes::wins(case));
    let miss @ [aim, _] =
        modes::push_commands(&misses.max_by_key(|case| case.solve().waves.len()).unwrap());

    let title = camera.after(&[], 0);
    camera.after(&[Command::Deal(Mode::Classic, PICTURED_SEED)], 500);
    camera.after(&keys_for(&[moves::illegal(&game)]), 300);
    let pages = [
        camera.after(&[Command::Hint, Command::Select], 0),
        title,
        camera.after(&[&[Command::Cancel], &keys_for(&to_the_end[..1])[..]].concat(), 220),
        camera.after(&[Command::Move(West), Command::Move(East)], 200),
        camera.after(&keys_for(&to_the_end[1..]), 4000),
    ];
    let more = [
        camera
            .after(&[Command::Title, Command::Digit(4), Command::Digit(2), Command::Move(West)], 0),
        camera.after(&[Command::Select, Command::Choose(1), Command::Skip], 0),
        camera.after(&[&level_swap[..], &[Command::Skip, Command::NewGame]].concat(), 0),
        camera.after(
            &[Command::Cancel, Command::Deal(Mode::Dominoes, 42), aim, Command::Move(North)],
            0,
        ),
        camera.after(&[&[Command::Cancel], &miss[..]].concat(), 2000),
    ];
    Picture::side_by_side(&[pages, more].concat())
        .assert_is_reference(&format!("{width}x{height}"));
}

#[test]
fn colour_displays_either_way_up() {
    for (width, height) in [(128, 128), (128, 160), (240, 240), (320, 240), (320, 480)] {
        check::<Rgb565, 9>(width, height, NINE);
    }
    check::<Rgb565, 5>(160, 128, FIVE);
    check::<Rgb666, 9>(480, 320, NINE);
}

#[test]
fn one_colour() {
    check::<BinaryColor, 9>(128, 64, NINE);
}

#[test]
fn a_display_too_small_is_refused_on_itself_and_in_the_log() {
    let display = Picture::<Rgb565>::new(160, 80);
    let refusal = Screen::new(&display, |_| None).err().unwrap();
    assert_eq!(refusal.to_string(), "the display is 160x80, and the game needs 128x128");
    assert!(Screen::new(&Picture::<BinaryColor>::new(128, 32), |_| None).is_err());

    for (display, name) in [(display, Some("160x80")), (Picture::new(3, 3), None)] {
        let (mut handheld, mut log) = (Handheld::<Pin, _, 0>::new([], display), Vec::new());
        (0..3).for_each(|now| assert_eq!(handheld.poll(now, |note| log.push(note)), Ok(false)));
        assert_eq!(log, [Note::DisplayTooSmall]);
        name.inspect(|name| handheld.display().assert_is_reference(name));
    }
}
