//! Both Picos, each started from `gridfall.uf2`.

use gridfall_app::Key;
use gridfall_core::Pos;
use gridfall_core::diamond::Game;
use gridfall_tests::console::{self, Device as _};
use gridfall_tests::handheld::{Device, Player};
use gridfall_tests::screen::Screen;
use gridfall_tests::{DIAMOND_ANS, DIAMOND_IN, DOMINO_ANS, DOMINO_IN, Dice, domino};
use gridfall_xtask::Board;
use gridfall_xtask::emulator::Emulator;

use crate::{faults, rig};

macro_rules! on_both {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            fn pico() {
                super::$test(&gridfall_xtask::PICO);
            }

            #[test]
            fn pico2() {
                super::$test(&gridfall_xtask::PICO2);
            }
        }
    )*};
}

on_both!(
    a_whole_game_matches_the_engine_within_the_ram_budget,
    it_sleeps_while_idle_and_shows_a_cursor_move_soon,
    a_log_that_nobody_reads_does_not_block,
    each_fault_restarts_it,
    it_answers_as_the_judge_over_usb,
    a_host_that_stalls_or_leaves_stops_nothing,
    received_cases_are_shown_and_cost_no_game,
);

/// Leaves a PNG beside the image, at twice the size.
fn save(board: &Board, name: &str, screen: &Screen) {
    screen.save(&rig::image(board).packed.with_file_name(format!("{}-{name}.png", board.name)), 2);
}

fn a_whole_game_matches_the_engine_within_the_ram_budget(board: &'static Board) {
    let mut pico = rig::pico(board);
    pico.wait(700);
    save(board, "title", &pico.screen());
    let mut player = Player::start(pico);
    player.tour().iter().for_each(|(name, screen)| save(board, name, screen));
    player.device.check_ram();
}

fn it_sleeps_while_idle_and_shows_a_cursor_move_soon(board: &'static Board) {
    let mut player = Player::start(rig::pico(board));
    let pico = &mut player.device;
    let before = pico.chip.counts().unwrap();
    pico.wait(2000);
    let idle = pico.chip.counts().unwrap();
    let asleep = (idle.asleep - before.asleep) as f64 / (idle.now - before.now) as f64;
    assert!(asleep >= 0.95 && idle.pixels == before.pixels);

    pico.tap(Key::Up);
    let moved = pico.chip.counts().unwrap();
    let latency = (moved.last_spi_byte - idle.now) as f64 / 1e6;
    println!("{}: asleep {:.1}%, cursor shown in {latency:.1} ms", board.name, asleep * 100.0);
    assert!(latency <= 50.0);
    assert_eq!(moved.pixels - idle.pixels, 2 * 26 * 26, "only two tiles change");
    player.cursor = Pos::new(7, 0);
    player.check(&[]);

    // Also while gems are falling.
    player.press_swap(player.game.board().legal_moves().last().unwrap());
    player.device.wait(300);
    player.device.set(Key::Up, true);
    player.device.wait(50);
    let above = Pos::new((player.cursor.row + 7) % 8, player.cursor.col);
    assert_eq!(player.device.screen().marks()[0], [above]);
}

fn a_log_that_nobody_reads_does_not_block(board: &'static Board) {
    let mut player = Player::start(rig::pico(board));
    // As a probe leaves it: blocking mode, in the up channel's flags.
    let flags = player.device.probe.symbol("_SEGGER_RTT").unwrap() + 44;
    player.device.chip.write(flags, 2).unwrap();
    // Far more than the log's 512 bytes.
    (0..120).for_each(|_| player.device.tap(Key::X));
    player.device.tap(Key::Right);
    assert_eq!(player.device.screen().marks()[0], [Pos::new(0, 1)]);
}

fn each_fault_restarts_it(board: &'static Board) {
    faults::each_fault_restarts(rig::pico(board), |rig| rig.screen().says("Press A to play"));
}

fn it_answers_as_the_judge_over_usb(board: &'static Board) {
    let mut pico = rig::pico(board);
    pico.wait(700);
    console::answers_as_the_judge(&mut pico);
    console::helps_when_asked(&mut pico);
    pico.exchange(
        "501 1\n",
        "error: line 1, column 1 of the case: expected 1 to 500 rows, found 501\r\n",
    );
    let (input, answer) = domino::judge(&[domino::Case::wide_wave()]);
    pico.exchange(&format!("\x03{input}"), &answer);
    pico.check_ram();
}

fn a_host_that_stalls_or_leaves_stops_nothing(board: &'static Board) {
    let mut player = Player::start(rig::pico(board));
    let (input, answer) =
        domino::judge(&[(); 3].map(|()| domino::Case::random(&mut Dice::new(1), 40, 40, 60)));
    for ending in ["reads on", "closes", "pulls the cable"] {
        player.device.chip.set_reading(false).unwrap();
        player.device.send(input.as_bytes());
        player.go_to(Pos::new(player.cursor.row + 1, 0));
        player.check(&[]);
        let pico = &mut player.device;
        assert!(pico.chip.is_sending().unwrap() && pico.chip.received().unwrap().is_empty());
        match ending {
            "closes" => {
                pico.chip.set_open(false).unwrap();
                pico.wait(50);
                pico.chip.set_open(true).unwrap();
            }
            "pulls the cable" => pico.chip.replug().unwrap(),
            _ => {}
        }
        pico.wait(50);
        pico.chip.set_reading(true).unwrap();
        if ending == "reads on" {
            pico.exchange("", &answer);
            pico.send(b"\x03");
        }
        // Ctrl-C keeps the grid off the screen.
        pico.exchange(&format!("{DOMINO_IN}\x03"), DOMINO_ANS);
    }
}

fn received_cases_are_shown_and_cost_no_game(board: &'static Board) {
    let mut player = Player::start(rig::pico(board));
    player.swap(player.game.board().hint().unwrap());
    let (own, own_cursor) = (player.game.clone(), player.cursor);

    player.device.exchange(DIAMOND_IN, DIAMOND_ANS);
    player.device.wait(200);
    let sent =
        gridfall_tests::diamond::to_board(&DIAMOND_IN.lines().take(8).map(Vec::from).collect());
    (player.game, player.cursor) = (Game::from_board(sent, 0, 7).unwrap(), Pos::default());
    player.check(&["board received".into()]);
    player.swap(player.game.board().hint().unwrap());

    player.device.exchange(DOMINO_IN, DOMINO_ANS);
    player.device.wait(300);
    let standing = player.device.screen();
    player.device.wait(2500);
    assert!(standing.says("4x4") && standing != player.device.screen());
    player.device.screen().assert_is_reference("received-grid");

    player.device.tap(Key::X);
    player.device.set(Key::B, true);
    player.device.wait(600);
    player.device.set(Key::B, false);
    player.device.wait(100);
    player.device.tap(Key::A);
    (player.game, player.cursor) = (own, own_cursor);
    player.check(&["playing Classic".into()]);
    player.undo();
}
