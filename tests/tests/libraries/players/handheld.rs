//! The handheld's firmware, on the host.

use gridfall_app::Key::{self, *};
use gridfall_app::{Handheld, Micros};
use gridfall_core::Pos;
use gridfall_core::diamond::Swap;
use gridfall_tests::handheld::{Device, Player};
use gridfall_tests::mock::{Pin, log_line};
use gridfall_tests::screen::Screen;
use gridfall_tests::{Dice, diamond, moves};

const KEYS: [Key; 9] = [Up, Down, Left, Right, Centre, A, B, X, Y];

struct OnHost {
    firmware: Handheld<Pin, Screen>,
    keys: [(Key, Pin); 9],
    now: Micros,
    log: Vec<String>,
}

fn start(now: Micros) -> Player<OnHost> {
    let keys = KEYS.map(|key| (key, Pin::default()));
    let firmware = Handheld::new(keys.clone(), Screen::default());
    Player::start(OnHost { firmware, keys, now, log: Vec::new() })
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
        self.firmware.display().clone()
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
fn a_move_is_drawn_as_two_gems_leaving_their_cells_and_then_its_run_going() {
    let mut player = start(0);
    let swap @ Swap(a, b) = player.game.board().hint().unwrap();
    let run = diamond::matched(&diamond::to_rows(&player.game.board().swapped(swap).unwrap()));
    player.press_swap(swap);
    let mut not_at_rest_after = |ms| {
        player.device.wait(ms);
        let board = player.device.screen().board();
        Vec::from_iter(board.match_indices('?').map(|(i, _)| (i / 9, i % 9)))
    };
    assert_eq!(not_at_rest_after(20), [(a.row, a.col), (b.row, b.col)]);
    assert_eq!(not_at_rest_after(160), Vec::from_iter(run));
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
    for step in 0..3000 {
        // Before a hold could open the title page.
        [B, Centre]
            .into_iter()
            .filter(|_| step % 20 < 2)
            .for_each(|key| player.device.set(key, false));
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
