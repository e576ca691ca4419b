//! A handheld's link: answers with flow control, and received cases on its screen.

use gridfall_app::Key;
use gridfall_core::domino::{Cell, Chain};
use gridfall_core::judge::Parser;
use gridfall_core::play::{Page, Replay};
use gridfall_tests::handheld::{Device, Player};
use gridfall_tests::*;

use super::on_host::handheld::{NINE, OnHost};

fn switched_on() -> OnHost {
    let mut device = OnHost::new(NINE);
    device.wait(200);
    device
}

#[test]
fn it_answers_as_the_judge_however_long_the_computer_stalls() {
    let (mut device, mut dice) = (switched_on(), Dice::new(40));
    let grids = Vec::from_iter((0..50).map(|_| domino::Case::any(&mut dice, 64)));
    let (input, answer) = domino::judge(&grids);
    let mut output = device.send(&input, 5);
    for _ in 0..300 {
        device.cable.borrow_mut().is_stalled = dice.below(2) == 0;
        output += &device.send("", 5);
    }
    assert!(output == answer);
}

#[test]
fn a_new_connection_drops_what_the_last_left() {
    let mut device = switched_on();
    for left in ["3 3\nXX", "1 1 X 1 1 E\r"] {
        assert_eq!(device.send(left, 5), "");
        device.cable.borrow_mut().is_replugged = true;
        assert_eq!(device.send(DOMINO_IN, 50), DOMINO_ANS);
    }
}

/// `gridfall domino --port` does so.
#[test]
fn a_grid_is_shown_though_the_port_closes_as_soon_as_it_is_answered() {
    for (is_stalled, page) in [(false, Page::Grid), (true, Page::Title)] {
        let mut device = switched_on();
        device.cable.borrow_mut().is_stalled = is_stalled;
        device.send("1 2\nXX\n1 1 E\n", 10);
        device.cable.borrow_mut().is_replugged = true;
        device.send("", 300);
        assert_eq!(device.view().page, page);
    }
}

#[test]
fn a_cr_at_the_end_of_a_packet_waits_to_see_if_an_lf_follows() {
    for (rest, answer) in [("\n", "EE\n"), ("", "EE\r\n")] {
        let mut device = switched_on();
        assert_eq!(device.send("1 2 XX 1 1 E\r", 5) + &device.send(rest, 50), answer);
    }
}

#[test]
fn a_stray_newline_neither_stops_a_grids_fall_nor_shows_it_again() {
    let mut device = switched_on();
    assert_eq!(device.send(DOMINO_IN, 300), DOMINO_ANS);
    let standing = device.screen();
    assert!(standing.says("4x4"));
    device.send("", 550);
    device.send("\n", 2500);
    device.screen().assert_is_reference("received-grid");
    assert!(device.screen() != standing);

    device.tap(Key::A);
    device.send("\n", 1000);
    assert_eq!(device.view().page, Page::Title);
}

#[test]
fn a_grid_that_comes_while_another_is_shown_falls_whole() {
    let (first, _) = domino::judge(&[domino::Case::random(&mut Dice::new(42), 8, 8, 100)]);
    for ms in (100..900).step_by(40) {
        let mut device = switched_on();
        device.send(&first, ms);
        device.send(DOMINO_IN, 3000);
        device.screen().assert_is_reference("received-grid");
    }
}

#[test]
fn a_received_board_is_played_and_costs_no_game() {
    let mut player = Player::start(switched_on());
    player.swap(player.game.board().hint().unwrap());
    let (own, own_cursor) = (player.game.clone(), player.cursor);

    assert_eq!(player.device.send(DIAMOND_IN, 200), DIAMOND_ANS);
    player.find_the_sample();
    player.swap(player.game.board().hint().unwrap());

    player.device.hold(Key::B);
    player.device.tap(Key::A);
    (player.game, player.cursor) = (own, own_cursor);
    player.check(&["playing Classic".into()]);
    player.undo();
}

#[test]
fn a_replay_stands_every_domino_and_then_shows_the_models_waves() {
    let mut dice = Dice::new(41);
    for _ in 0..100 {
        let (case, mut chain) = (domino::Case::any(&mut dice, 12), Chain::<156, 144>::new());
        let parsed = Parser::domino(&mut chain, 12).feed(&mut case.input().as_bytes());
        chain.run().unwrap();
        let (mut replay, mut standing, mut fallen) =
            (Replay::new(parsed.unwrap().unwrap()), 0, vec![]);
        for ms in (0..6000).step_by(10) {
            let show = |pos: gridfall_core::Pos, cell| {
                match cell {
                    Cell::Fallen(_) => fallen.push((pos.row, pos.col)),
                    _ => standing += 1,
                }
                Ok::<(), ()>(())
            };
            replay.step(&mut chain, 1000 * ms, show).unwrap();
        }
        let model = case.solve();
        assert_eq!(standing, case.grid.concat().iter().filter(|&&cell| cell == b'X').count());
        assert_eq!((fallen, chain.text()), (model.waves.concat(), model.text.as_bytes()));
    }
}

#[test]
fn lost_bytes_get_an_error_and_the_case_round_them_no_answer() {
    let mut device = switched_on();
    device.cable.borrow_mut().has_overrun = true;
    let error = "error: bytes were lost to an overrun or to noise on the line\r\n";
    assert_eq!(device.send("1 2\nXX\n1 1 E\n1 3\nX", 50), format!("EE\n{error}"));
    assert_eq!(device.send("XX\n1 1 E\n", 1000), "");
    assert_eq!(device.send(DOMINO_IN, 50), DOMINO_ANS);
}
