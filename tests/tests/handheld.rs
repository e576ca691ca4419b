//! The handheld's firmware, on the host.

use std::cell::RefCell;
use std::rc::Rc;

use embedded_graphics::prelude::*;
use gridfall_app::Key::{self, *};
use gridfall_app::{Handheld, Micros};
use gridfall_core::Pos;
use gridfall_core::diamond::Swap;
use gridfall_tests::handheld::{Device, Player};
use gridfall_tests::mock::{Pin, log_line};
use gridfall_tests::screen::Screen;
use gridfall_tests::{Dice, moves};

const KEYS: [Key; 9] = [Up, Down, Left, Right, Centre, A, B, X, Y];

#[derive(Clone, Default)]
struct Glass(Rc<RefCell<Screen>>);

impl OriginDimensions for Glass {
    fn size(&self) -> Size {
        self.0.borrow().size()
    }
}

impl DrawTarget for Glass {
    type Color = <Screen as DrawTarget>::Color;
    type Error = <Screen as DrawTarget>::Error;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Self::Error>
    where
        I: IntoIterator<Item = Pixel<Self::Color>>,
    {
        self.0.borrow_mut().draw_iter(pixels)
    }
}

struct OnHost {
    firmware: Handheld<Pin, Glass>,
    keys: [(Key, Pin); 9],
    glass: Glass,
    now: Micros,
    log: Vec<String>,
}

fn start(now: Micros) -> Player<OnHost> {
    let (keys, glass) = (KEYS.map(|key| (key, Pin::default())), Glass::default());
    let firmware = Handheld::new(keys.clone(), glass.clone());
    Player::start(OnHost { firmware, keys, glass, now, log: Vec::new() })
}

impl Device for OnHost {
    fn set(&mut self, key: Key, is_down: bool) {
        self.keys.iter().find(|pair| pair.0 == key).unwrap().1.0.set(is_down);
    }

    fn wait(&mut self, ms: u32) {
        for _ in 0..ms.div_ceil(5) {
            self.now = self.now.wrapping_add(5000);
            let Ok(_) = self.firmware.poll(self.now, |note| self.log.push(log_line(note)));
        }
    }

    fn screen(&mut self) -> Screen {
        self.glass.0.borrow().clone()
    }

    fn log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.log)
    }
}

#[test]
fn whole_games_match_the_engine_also_across_the_clocks_wrap() {
    for now in [0, 77, Micros::MAX - 3_000_000] {
        start(now).tour();
    }
}

#[test]
fn a_held_stick_repeats_but_not_after_a_swap() {
    let mut player = start(0);
    player.device.set(Right, true);
    player.device.wait(450);
    player.device.set(Right, false);
    player.cursor = Pos::new(0, 3);
    player.check(&[]);

    player.device.tap(A);
    player.device.set(Up, true);
    player.device.wait(900);
    assert!(player.check(&["move 1 4 0 4: Illegal move!".into()]).says("Illegal move!"));
}

#[test]
fn a_move_is_animated() {
    let mut player = start(0);
    player.press_swap(player.game.board().hint().unwrap());
    let mut frames =
        Vec::from_iter((0..40).map(|_| (player.device.wait(10), player.device.screen())));
    frames.dedup();
    assert!(frames.len() > 20);
}

#[test]
fn undo_leaves_the_game_over_page() {
    let mut player = start(0);
    moves::to_the_end(&player.game).into_iter().for_each(|swap| drop(player.swap(swap)));
    player.device.wait(1000);
    assert!(player.device.screen().says("No moves left"));
    player.undo();
}

#[test]
fn mashed_keys_leave_a_log_that_replays_to_the_screen() {
    let (mut player, mut dice) = (start(0), Dice::new(7));
    for _ in 0..3000 {
        player.device.set(dice.pick(&KEYS[..8]), dice.below(3) == 0);
        player.device.set(Y, dice.below(150) == 0);
        player.device.wait(15);
    }
    KEYS.into_iter().for_each(|key| player.device.set(key, false));
    let screen = player.device.still_screen();
    let (log, mut expected, game) = (player.device.log(), Vec::new(), &mut player.game);
    for line in &log {
        let numbers = line.split([' ', ':']).filter_map(|word| word.parse::<usize>().ok());
        match (&line[..4], &Vec::from_iter(numbers.map(|n| n.wrapping_sub(1)))[..]) {
            ("move", &[a, b, c, d]) => {
                expected.extend(moves::play_logged(game, Swap(Pos::new(a, b), Pos::new(c, d))));
            }
            ("hint", _) => expected.push(format!("hint {}", game.board().hint().unwrap())),
            ("undo", _) if game.undo() => {
                expected.extend(["undo".into(), format!("score {}", game.score())]);
            }
            _ => {}
        }
    }
    assert_eq!(log, expected);
    assert!(log.iter().any(|line| line.ends_with("Ok!")) && log.contains(&"undo".into()));
    assert_eq!(screen.board(), game.board().to_string());
}
