//! The handheld's firmware, on the host.

use gridfall_app::Key::*;
use gridfall_app::Micros;
use gridfall_core::Pos;
use gridfall_core::diamond::Swap;
use gridfall_core::play::Page;
use gridfall_tests::handheld::{Device, Player};
use gridfall_tests::{Dice, diamond, moves};

use super::on_host::handheld::{NINE, OnHost};

fn start(now: Micros) -> Player<OnHost> {
    let mut device = OnHost::new(NINE);
    device.now = now;
    Player::start(device)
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
        player.device.set(dice.pick(&NINE[..8]), dice.below(3) == 0);
        player.device.set(Y, dice.below(150) == 0);
        player.device.wait(15);
    }
    NINE.iter().for_each(|&key| player.device.set(key, false));
    let screen = player.device.clear_screen();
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

#[test]
fn holding_b_on_the_result_opens_the_title_and_leaves_it_open() {
    let mut player = start(0);
    moves::to_the_end(&player.game).into_iter().for_each(|swap| drop(player.swap(swap)));
    player.device.wait(1000);
    player.device.hold(B);
    assert_eq!(player.device.view().page, Page::Title);
}

#[test]
fn with_one_button_a_hold_puts_a_domino_down_and_the_next_opens_the_title() {
    for button in [Centre, A] {
        let mut device = OnHost::new(&[Up, Down, Left, Right, button]);
        device.wait(50);
        [Down, Down, button, button, button].into_iter().for_each(|key| device.tap(key));
        assert!(device.view().aim.is_some() && device.still_screen().says("cancel"));
        device.log();
        for page in [Page::Board, Page::Title] {
            device.hold(button);
            assert_eq!((device.view().page, device.view().aim, device.log()), (page, None, vec![]));
        }
    }
}
