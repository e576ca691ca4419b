//! Saves that earlier releases really wrote, and saves that only a later one could.

use gridfall_app::Store;
use gridfall_core::play::Command::*;
use gridfall_core::play::{Classic, Figure, Midend, Mode, Modes, Page, SAVE_LEN};
use gridfall_core::save::Error;
use gridfall_core::{Direction, Pos};
use gridfall_tests::mock::Flash;
use gridfall_tests::modes::{OnLeds, Player};
use gridfall_tests::saves::{resealed, sealed};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/saves");
const CONTENTS: &str = include_str!("../../samples/saves/contents.txt");

fn sample(file: &str) -> Vec<u8> {
    std::fs::read(format!("{FOLDER}/{file}")).unwrap()
}

/// Holds the games to the lines of `contents.txt` for this file.
fn assert_whole(file: &str, midend: &Midend<impl Modes + Clone>) {
    let lines = Vec::from_iter(CONTENTS.lines().filter(|line| line.starts_with(file)));
    assert!(lines.len() >= 2 && !midend.view().is_saving_failed, "{file}");
    for line in lines {
        let modes = [Mode::Classic, Mode::Levels, Mode::Dominoes, Mode::Leds];
        let name = line.split(' ').nth(1).unwrap();
        let mode = modes.into_iter().find(|mode| mode.name().eq_ignore_ascii_case(name)).unwrap();
        let mut midend = midend.clone();
        [Resume(mode, 0), Skip].into_iter().for_each(|it| midend.command(it, 0, &mut drop));
        let view = midend.view();
        let mut cells = vec![b'.'; view.side * view.side];
        for piece in view.pieces() {
            let Pos { row, col } = piece.pos;
            cells[row * view.side + col] =
                if let Figure::Gem(gem) = piece.figure { gem.letter() } else { b'X' };
        }
        let (seed, best) = (view.seed.unwrap(), view.best.unwrap());
        let moves = view.moves_left.map_or("-".into(), |moves| moves.to_string());
        let counts = format!("{seed} {} {best} {} {moves}", view.score, view.level);
        let cells = String::from_utf8(cells).unwrap();
        assert_eq!(format!("{file} {name} {counts} {} {cells}", view.is_muted), line);
    }
}

#[test]
fn a_terminals_file_opens_whole_and_also_at_the_start_of_a_longer_buffer() {
    for file in ["f91c3ec-terminal.bin", "32ea87a-terminal.bin"] {
        let mut bytes = sample(file);
        for _version in [1, 2] {
            for len in [bytes.len(), SAVE_LEN] {
                let mut midend = <Midend>::new();
                bytes.resize(len, 0xa5);
                midend.load(&bytes).unwrap();
                assert_whole(file, &midend);
                if len == SAVE_LEN {
                    bytes = midend.save().to_vec();
                }
            }
        }
    }
}

fn outlasts_a_cut_at_every_step<const SECTOR: usize, M: Modes + Clone>(file: &str) {
    let mut flash = Flash::<SECTOR>::new(sample(file).len() / SECTOR);
    let range = 0..flash.bytes.len() as u32;
    for steps in 0.. {
        flash.bytes = sample(file);
        flash.steps_left = steps;
        let mut midend = Midend::<M>::new();
        let store = Store::open_in(&mut flash, range.clone(), |save| midend.load(save).is_ok());
        let is_saved = store.unwrap().save(&midend.save()).is_ok();

        let (mut woken, mut version) = (Midend::<M>::new(), 0);
        let take = |save: &[u8]| {
            version = save[2];
            woken.load(save)
        };
        Store::open_in(&mut flash, range.clone(), take).unwrap();
        assert_eq!(woken.save(), midend.save(), "{file}, cut at step {steps}");
        if is_saved {
            assert!(version == 2 && steps > SECTOR / 4);
            return assert_whole(file, &woken);
        }
    }
}

#[test]
fn a_flash_image_opens_whole_wherever_the_first_new_save_is_cut() {
    use gridfall_core::play::DefaultModes;
    for release in ["f91c3ec", "32ea87a"] {
        outlasts_a_cut_at_every_step::<4096, DefaultModes>(&format!("{release}-pico.bin"));
        let file = format!("{release}-microbit-v1.bin");
        outlasts_a_cut_at_every_step::<1024, OnLeds>(&file);
    }
    outlasts_a_cut_at_every_step::<1024, DefaultModes>("32ea87a-web.bin");
}

/// A save with a Classic game in it, and its score.
fn with_a_game() -> (Vec<u8>, u32) {
    let mut player = Player::dealt(Mode::Classic, 2003);
    player.play_best();
    (player.midend.save().to_vec(), player.view().score)
}

#[test]
fn a_save_that_holds_more_than_this_release_knows_is_overwritten_only_after_a_yes() {
    let (save, score) = with_a_game();
    let body = &save[..save.len() - 4];
    let with_a_new_mode = resealed(&[body, &[77, 5, 1, 2, 3, 4, 5]].concat());
    let mut longer = [body, &[9]].concat();
    longer[9] += 1;
    let with_a_new_field = resealed(&longer);
    for (bytes, loaded) in [
        (with_a_new_mode, Ok(())),
        (with_a_new_field, Ok(())),
        (sealed(b"GF\x03\x02 and anything"), Err(Error::Newer(3))),
    ] {
        for is_yes in [false, true] {
            let mut player = Player::default();
            assert_eq!(player.midend.load(&bytes), loaded);
            player.give(&[Resume(Mode::Classic, 1), Move(Direction::South), Select]);
            assert!(player.view().page == Page::Question && !player.midend.wants_saving());
            assert_eq!(player.view().score, if loaded.is_ok() { score } else { 0 });
            if is_yes {
                player.say_yes()
            } else {
                player.give(&[Cancel])
            }

            player.give(&[Skip]);
            player.play_best();
            assert_eq!(player.view().page, Page::Board);
            assert_eq!(
                (player.midend.wants_saving(), player.view().is_saving_failed),
                (is_yes, !is_yes)
            );
        }
    }
}

#[test]
fn a_device_with_fewer_modes_loads_its_own_and_asks_before_it_drops_the_rest() {
    let mut midend = Midend::<Classic>::new();
    midend.load(&with_a_game().0).unwrap();
    assert_eq!(midend.view().page, Page::Title);
    midend.load(&sample("32ea87a-terminal.bin")).unwrap();
    assert_eq!((midend.view().page, midend.view().score), (Page::Question, 1020));
    midend.command(Deal(Mode::Levels, 1), 0, &mut drop);
    assert!(midend.view().mode == Mode::Classic && midend.view().modes().eq([Mode::Classic]));
}
