//! Blast at each size of gem, and the manual's animation of it. `RENEW=1 cargo test pictures`
//! draws those again.

use embedded_graphics::pixelcolor::{BinaryColor, Rgb565};
use gridfall_app::Handheld;
use gridfall_core::Direction::*;
use gridfall_core::Pos;
use gridfall_core::diamond::Swap;
use gridfall_core::play::Command::{self, *};
use gridfall_core::play::{Mode, Page};
use gridfall_tests::blast::{Cell, Kind, Model, save_at};
use gridfall_tests::modes::{Player, is_between_levels};
use gridfall_tests::picture::Picture;

use super::on_host::handheld::NINE;
use super::pictures::{Camera, points};

const LESSON: Swap = Swap(Pos::new(4, 3), Pos::new(3, 3));

impl Camera<Rgb565> {
    fn at_level(&mut self, seed: u32, level: u8) -> Picture<Rgb565> {
        self.handheld.restore(&save_at(seed, level)).unwrap();
        self.after(&[Resume(Mode::Blast, 0), Skip], 0)
    }

    fn model(&self) -> Model {
        Model::in_view(&self.handheld.view())
    }

    fn is_waiting(&self) -> bool {
        is_between_levels(&self.handheld.view())
    }

    fn play_level(&mut self, choose: fn(&Model) -> Swap) {
        self.give(&[Skip]);
        while !self.is_waiting() {
            self.give(&[Cancel]);
            self.give(&points(choose(&self.model())));
            self.give(&[Skip]);
        }
    }

    fn give(&mut self, commands: &[Command]) {
        commands.iter().for_each(|&command| self.handheld.command(command, self.now, drop));
    }
}

/// The swaps that bring level 12 of some seed to a board that `is_wanted`. They make special
/// gems, and spare those that there are.
fn hoard(is_wanted: impl Fn(&Model) -> bool) -> (u32, Vec<Command>) {
    let search = |seed| {
        let (mut player, mut commands) = (Player::default(), Vec::new());
        player.midend.load(&save_at(seed, 12)).unwrap();
        player.give(&[Select, Skip]);
        while !is_between_levels(&player.view()) {
            let model = Model::in_view(&player.view());
            if is_wanted(&model) {
                return Some((seed, commands));
            }
            let worth = |&swap: &Swap| {
                let effect = model.swapped(swap).effect(Some(swap));
                10 * effect.made.len() as i32 - model.gain(swap).2 as i32
            };
            commands.extend(points(model.moves().into_iter().max_by_key(worth).unwrap()));
            commands.push(Skip);
            player.give(&commands[commands.len() - 3..]);
        }
        None
    };
    (0..).find_map(search).unwrap()
}

/// A swap of two gems of these kinds.
fn pair(model: &Model, kinds: [Kind; 2]) -> Option<Swap> {
    let kind = |pos: Pos| model.cells[pos.row][pos.col].kind;
    model.moves().into_iter().find(|&Swap(a, b)| [kind(a), kind(b)] == kinds)
}

#[test]
fn blast_at_each_size_of_gem() {
    let every_kind = hoard(|model| {
        let has = |kind| model.cells.concat().iter().any(|cell: &Cell| cell.kind == kind);
        [Kind::Row, Kind::Column, Kind::Bomb, Kind::Prism].into_iter().all(has)
    });
    let bombs = hoard(|model| pair(model, [Kind::Bomb; 2]).is_some());
    let prisms = hoard(|model| pair(model, [Kind::Prism; 2]).is_some());
    let mixed = hoard(|model| pair(model, [Kind::Prism, Kind::Bomb]).is_some());
    for (width, height) in [(128, 128), (160, 120), (240, 240), (320, 480)] {
        let mut camera = Camera::<Rgb565>::new(width, height, NINE);
        let mut pages = Vec::from_iter((1..=6).map(|level| camera.at_level(1, level)));
        pages.extend([Help, Select, Select].map(|command| camera.after(&[command], 0)));
        for level in [2, 4, 5] {
            camera.at_level(1, level);
            camera.give(&[Cancel]);
            pages.push(camera.after(&points(LESSON), 4000));
        }
        camera.at_level(1, 2);
        camera.give(&[Cancel]);
        pages.push(camera.after(&points(LESSON), 440));
        camera.at_level(1, 6);
        pages.extend([camera.after(&[Cancel, Select], 0), camera.after(&[Move(North)], 260)]);
        camera.at_level(1, 1);
        camera.give(&[Cancel]);
        camera.play_level(Model::greedy);
        pages.push(camera.after(&[], 1000));

        for ((seed, commands), kinds, ms) in [
            (&every_kind, [Kind::Prism, Kind::Plain], 300),
            (&bombs, [Kind::Bomb; 2], 280),
            (&prisms, [Kind::Prism; 2], 400),
            (&mixed, [Kind::Prism, Kind::Bomb], 700),
        ] {
            camera.at_level(*seed, 12);
            camera.give(commands);
            if kinds[1] == Kind::Plain {
                pages.push(camera.after(&[Hint], 2000));
            }
            pages.push(camera.after(&points(pair(&camera.model(), kinds).unwrap()), ms));
        }
        camera.at_level(1, 40);
        pages.push(camera.after(&[Hint, NewGame], 0));
        camera.give(&[Cancel]);
        camera.play_level(|model| model.moves()[0]);
        pages.extend([camera.after(&[], 1000), camera.after(&[Title], 0)]);
        Picture::sheet(&pages).assert_is_reference(&format!("blast-{width}x{height}"));
    }
}

#[test]
fn a_handheld_leaves_blast_out_while_its_display_has_one_colour() {
    let (mut camera, grey) =
        (Camera::<Rgb565>::new(128, 128, NINE), Picture::<BinaryColor>::new(128, 64));
    let board = camera.at_level(1, 7);
    camera.handheld.set_display(&grey).unwrap();
    assert_eq!(
        (camera.handheld.view().page, camera.handheld.view().modes().count()),
        (Page::Title, 3)
    );
    let mut small = Camera::<BinaryColor>::new(128, 64, NINE);
    small.handheld.restore(&save_at(1, 7)).unwrap();
    small.after(&[], 0).assert_is_reference("blast-128x64");
    camera.handheld.set_display(&camera.display).unwrap();
    assert!(camera.after(&[Choose(3), Cancel], 0) == board);

    let mut handheld = Handheld::for_keys(NINE, &grey).unwrap();
    handheld.restore(&save_at(1, 7)).unwrap();
    assert_eq!((handheld.view().mode, handheld.view().modes().count()), (Mode::Classic, 3));
}

const FRAME_MS: u32 = 40;
const SIDE: u16 = 240;

/// Each frame holds only the pixels that have changed.
fn gif_of(frames: &[Picture<Rgb565>]) -> Vec<u8> {
    // The first colour is the see-through one.
    let (mut palette, mut changes, mut last) = (vec![[1, 2, 3]], Vec::new(), None::<&Picture<_>>);
    for alike in frames.chunk_by(|a, b| a == b) {
        let index = |i: usize| {
            if last.is_some_and(|last| last.pixels[i] == alike[0].pixels[i]) {
                return 0;
            }
            let colour = alike[0].rgb(i % alike[0].width, i / alike[0].width);
            if !palette.contains(&colour) {
                palette.push(colour);
            }
            u8::try_from(palette.iter().position(|&other| other == colour).unwrap()).unwrap()
        };
        let pixels = Vec::from_iter((0..alike[0].pixels.len()).map(index));
        let frame = gif::Frame::from_indexed_pixels(SIDE, SIDE, pixels, Some(0));
        changes.push(gif::Frame { delay: (alike.len() as u32 * FRAME_MS / 10) as u16, ..frame });
        last = Some(&alike[0]);
    }
    let mut gif = gif::Encoder::new(Vec::new(), SIDE, SIDE, palette.as_flattened()).unwrap();
    gif.set_repeat(gif::Repeat::Infinite).unwrap();
    changes.iter().for_each(|frame| gif.write_frame(frame).unwrap());
    gif.into_inner().unwrap()
}

#[test]
fn the_manuals_animation_shows_a_level_being_won() {
    let mut camera = Camera::<Rgb565>::new(SIDE.into(), SIDE.into(), NINE);
    camera.at_level(241, 5);
    let mut frames = Vec::new();
    let mut film = |camera: &mut Camera<Rgb565>, commands: &[Command], pause_ms: u32| {
        camera.give(commands);
        while camera.handheld.view().is_moving {
            frames.push(camera.after(&[], FRAME_MS));
        }
        frames.extend((0..pause_ms / FRAME_MS).map(|_| camera.after(&[], FRAME_MS)));
    };
    film(&mut camera, &[], 1200);
    let mut swap = LESSON;
    while !camera.is_waiting() {
        film(&mut camera, &[Cancel, Point(swap.0)], 400);
        film(&mut camera, &[Point(swap.1)], 800);
        swap = camera.model().greedy();
    }
    film(&mut camera, &[], 1200);

    let (path, gif) = (concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/blast.gif"), gif_of(&frames));
    if std::env::var_os("RENEW").is_some() {
        std::fs::write(path, &gif).unwrap();
    }
    assert!(camera.handheld.view().banner().unwrap().lines[0] == "Level 5 won!");
    assert!(std::fs::read(path).unwrap() == gif, "docs/blast.gif is out of date");
}
