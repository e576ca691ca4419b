//! Both Picos, each started from `gridfall.uf2`.

use gridfall_app::Key;
use gridfall_core::Pos;
use gridfall_tests::handheld::{Device, Player};
use gridfall_tests::screen::Screen;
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
    // Far more than the log's 1 KB.
    (0..120).for_each(|_| player.device.tap(Key::X));
    player.device.tap(Key::Right);
    assert_eq!(player.device.screen().marks()[0], [Pos::new(0, 1)]);
}

fn each_fault_restarts_it(board: &'static Board) {
    faults::each_fault_restarts(rig::pico(board), |rig| rig.screen().says("Press A to play"));
}
