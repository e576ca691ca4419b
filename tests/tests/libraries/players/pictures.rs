//! Each page at each size, against the pictures in `tests/pictures`.
//! `RENEW=1 cargo test pictures` draws those again.

use std::sync::LazyLock;

use embedded_graphics::pixelcolor::{BinaryColor, Rgb565, Rgb666, Rgb888};
use embedded_graphics::prelude::*;
use gridfall_app::{Handheld, Key, Micros, Screen};
use gridfall_core::Direction::{self, *};
use gridfall_core::Pos;
use gridfall_core::diamond::{Game, Swap};
use gridfall_core::play::Command::{self, *};
use gridfall_core::play::{Mode, View};
use gridfall_tests::modes::{self, Player};
use gridfall_tests::moves;
use gridfall_tests::picture::Picture;
use gridfall_tests::screen::PICTURED_SEED;

use super::on_host::handheld::{FIVE, NINE};

pub trait Colour: PixelColor + From<Rgb565> + From<Rgb888> {}
impl<C: PixelColor + From<Rgb565> + From<Rgb888>> Colour for C {}

pub struct Camera<C> {
    pub handheld: Handheld,
    pub display: Picture<C>,
    pub now: Micros,
}

impl<C: Colour> Camera<C> {
    pub fn new(width: usize, height: usize, keys: &[Key]) -> Self
    where
        Rgb888: From<C>,
    {
        let display = Picture::new(width, height);
        Self { handheld: Handheld::for_keys(keys, &display).unwrap(), display, now: 0 }
    }

    /// The display, `ms` after these commands.
    pub fn after(&mut self, commands: &[Command], ms: u32) -> Picture<C> {
        commands.iter().for_each(|&command| self.handheld.command(command, self.now, drop));
        for step in 0..ms / 20 {
            self.now += 20_000;
            self.handheld.read_keys(|_| false, self.now, drop);
            // Some frames between are left half drawn, which must not show at the end.
            if step % 10 == 0 {
                self.draw();
            }
        }
        while self.draw() {}
        self.display.clone()
    }

    fn draw(&mut self) -> bool {
        self.handheld.update(|_| false, &mut self.display, self.now, drop).unwrap().has_drawn
    }
}

pub fn points(Swap(from, to): Swap) -> [Command; 2] {
    [Command::Point(from), Command::Point(to)]
}

/// The best swaps of a game of Levels, each played out, for as long as `goes_on`.
fn levels(seed: u32, goes_on: impl Fn(&View) -> bool) -> Vec<Command> {
    let (mut player, mut commands) =
        (Player::dealt(Mode::Levels, seed), vec![Deal(Mode::Levels, seed)]);
    while goes_on(&player.view()) {
        if modes::is_between_levels(&player.view()) {
            commands.extend([Skip, Select]);
            player.give(&[Select]);
        }
        commands.extend(points(modes::board::<8>(&player.view()).hint().unwrap()));
        player.start_best();
        player.give(&[Skip]);
    }
    commands
}

/// The pushes that win seed 42's levels before this one.
fn dominoes_to(level: u8) -> Vec<Command> {
    let (mut player, mut commands) = (Player::dealt(Mode::Dominoes, 42), Vec::new());
    for _ in 1..level {
        let case = modes::pushes(&player.view()).into_iter().find(modes::wins).unwrap();
        commands.extend([&modes::push_commands(&case)[..], &[Skip, Select]].concat());
        player.play_best();
    }
    commands
}

/// What to do for each picture, and how many milliseconds to wait. The first is the one from
/// which the tests learn to read gems.
static SCRIPT: LazyLock<Vec<(Vec<Command>, u32)>> = LazyLock::new(|| {
    let game = Game::standard(PICTURED_SEED);
    let to_the_end = Vec::from_iter(moves::to_the_end(&game).into_iter().flat_map(points));
    let dominoes = Player::dealt(Mode::Dominoes, 42);
    let (wins, misses): (Vec<_>, _) =
        modes::pushes(&dominoes.view()).into_iter().partition(modes::wins);
    let win = modes::push_commands(&wins[0]);
    let held = Pos::new(wins[0].push.0, wins[0].push.1);
    let miss =
        modes::push_commands(misses.iter().max_by_key(|case| case.solve().waves.len()).unwrap());
    vec![
        (
            [
                &[Deal(Mode::Classic, PICTURED_SEED)],
                &points(moves::illegal(&game))[..],
                &[Hint, Select],
            ]
            .concat(),
            0,
        ),
        (vec![Title, Move(South)], 0),
        (vec![Move(North), Help], 0),
        ([&[Select, Select, Select], &to_the_end[..2]].concat(), 220),
        (to_the_end[2..].into(), 4000),
        (vec![Title, Digit(4), Digit(2), Move(West)], 0),
        (vec![Select, Choose(1)], 0),
        (vec![Select, Hint], 0),
        (levels(42, |view| view.score < 250), 300),
        ([levels(42, |view| view.banner().is_none()), vec![Skip]].concat(), 800),
        (vec![Select], 1000),
        (vec![NewGame], 0),
        (levels(0, |view| !view.has_ended), 4000),
        (vec![Deal(Mode::Dominoes, 42), Help], 0),
        (vec![Select], 0),
        (vec![Drag(held, Some(NorthEast))], 0),
        ([&[Cancel], &miss[..]].concat(), 2000),
        ([&[Select], &win[..]].concat(), 240),
        (vec![Skip], 0),
        (vec![], 2000),
        ([&[Deal(Mode::Dominoes, 42)], &dominoes_to(7)[..], &[Hint]].concat(), 0),
        (vec![Title], 0),
        ([&[Deal(Mode::Dominoes, 42)], &dominoes_to(14)[..], &[Select, Move(South)]].concat(), 0),
        (vec![Deal(Mode::Levels, 42), Drag(Pos::new(3, 3), Some(East))], 0),
    ]
});

fn check<C: Colour>(width: usize, height: usize, keys: &[Key])
where
    Rgb888: From<C>,
{
    let mut camera = Camera::<C>::new(width, height, keys);
    let pages = Vec::from_iter(SCRIPT.iter().map(|(commands, ms)| camera.after(commands, *ms)));
    Picture::sheet(&pages).assert_is_reference(&format!("{width}x{height}"));
}

#[test]
fn colour_displays_either_way_up() {
    for (width, height) in [(128, 128), (128, 160), (240, 240), (320, 240), (320, 480)] {
        check::<Rgb565>(width, height, NINE);
    }
    check::<Rgb565>(160, 128, FIVE);
    check::<Rgb565>(160, 120, NINE);
    check::<Rgb666>(480, 320, &[]);
}

#[test]
fn one_colour() {
    check::<BinaryColor>(128, 64, NINE);
}

#[test]
fn a_display_too_small_is_refused_and_can_say_so() {
    let mut display = Picture::<Rgb565>::new(160, 80);
    let refusal = Handheld::for_keys(NINE, &display).unwrap_err();
    assert_eq!(refusal.to_string(), "the display is 160x80, and the game needs 128x128");
    let Ok(()) = refusal.draw(&mut display);
    display.assert_is_reference("160x80");
    let Ok(()) = refusal.draw(&mut Picture::<Rgb565>::new(3, 3));
    assert!(Screen::new(&Picture::<BinaryColor>::new(128, 32), |_| None).is_err());
}

/// Levels 1, 9 and 14 have the largest cells, the smallest, and the most dominoes.
fn aims<C: Colour>(width: usize, height: usize)
where
    Rgb888: From<C>,
{
    let mut camera = Camera::<C>::new(width, height, NINE);
    let mut pages = Vec::new();
    for level in [1, 9, 14] {
        camera.after(&[vec![Deal(Mode::Dominoes, 42)], dominoes_to(level)].concat(), 0);
        let dominoes = Vec::from_iter(camera.handheld.view().pieces());
        let held = dominoes[dominoes.len() / 2].pos;
        pages.extend(Direction::ALL.map(|way| camera.after(&[Drag(held, Some(way))], 0)));
    }
    Picture::sheet(&pages).assert_is_reference(&format!("aims-{width}x{height}"));
}

#[test]
fn a_held_domino_in_all_eight_directions_at_each_size_of_gem() {
    aims::<BinaryColor>(128, 64);
    for (width, height) in [(128, 128), (240, 240), (480, 320)] {
        aims::<Rgb565>(width, height);
    }
}
