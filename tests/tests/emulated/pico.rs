//! Both Picos, each started from `gridfall.uf2`.

use std::cmp::Ordering;

use gridfall_app::{Command, Key, Mode};
use gridfall_core::diamond::Swap;
use gridfall_core::{Direction, Pos};
use gridfall_tests::blast::Model;
use gridfall_tests::console::{self, Device as _};
use gridfall_tests::handheld::{Device, Player};
use gridfall_tests::screen::Screen;
use gridfall_tests::{DIAMOND_ANS, DIAMOND_IN, DOMINO_ANS, DOMINO_IN, Dice, domino, modes};
use gridfall_xtask::Board;
use gridfall_xtask::emulator::{Emulator, Pico};

use crate::faults;
use crate::rig::{self, Rig};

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

// Booting one takes its emulator seconds, so a test shows several things. The games' logic
// is tested on the host.
on_both!(
    it_plays_each_mode_within_the_ram_budget,
    it_plays_blast_as_the_host_does,
    it_sleeps_while_idle_and_nothing_holds_the_cursor_up,
    each_fault_restarts_it,
    it_answers_as_the_judge_over_usb_and_shows_a_grid,
    a_host_that_stalls_or_leaves_stops_nothing,
    it_sleeps_outlives_its_flash_and_reboots_at_1200_baud,
);

/// Leaves a PNG beside the image, at twice the size.
fn save(board: &Board, name: &str, screen: &Screen) {
    screen.save(&rig::image(board).packed.with_file_name(format!("{}-{name}.png", board.name)), 2);
}

fn it_plays_each_mode_within_the_ram_budget(board: &'static Board) {
    let mut pico = rig::pico(board);
    pico.wait(700);
    save(board, "title", &pico.screen());
    let mut player = Player::start(pico);
    player.swap(player.game.board().hint().unwrap());
    player.undo();
    save(board, "playing", &player.hint());

    let pico = &mut player.device;
    for mode in ["Levels", "Dominoes"] {
        pico.hold(Key::B);
        pico.tap(Key::Down);
        pico.tap(Key::A);
        // A first game opens its help, which a player takes a moment to leave.
        pico.wait(200);
        pico.tap(Key::A);
        pico.tap(Key::X);
        pico.wait(300);
        let log = Device::log(pico);
        assert!(log[0] == format!("playing {mode}") && log[2].starts_with("hint "), "{log:?}");
    }
    pico.check_ram();
}

/// Wins a level by the keys, and goes on to make the next one's beam and to undo that.
fn it_plays_blast_as_the_host_does(board: &'static Board) {
    let mut pico = rig::pico(board);
    pico.wait(700);
    // The seed's row is the last, and Up makes its last digit 1. The first game opens its help.
    for key in [Key::Up, Key::Up, Key::Down, Key::A, Key::Up, Key::A, Key::A] {
        pico.tap(key);
    }
    pico.wait(200);
    pico.tap(Key::B);
    pico.wait(200);
    assert_eq!(Device::log(&mut pico), ["playing Blast", "seed 1"]);
    let mut host = modes::Player::dealt(Mode::Blast, 1);
    let press = |pico: &mut Rig<Pico>, host: &mut modes::Player, key, command| {
        pico.tap(key);
        host.give(&[command, Command::Skip]);
    };
    let step = |pico: &mut Rig<Pico>, host: &mut modes::Player, to: Pos| {
        let from = host.view().cursor;
        let (key, way) = match (to.row.cmp(&from.row), to.col.cmp(&from.col)) {
            (Ordering::Less, _) => (Key::Up, Direction::North),
            (Ordering::Greater, _) => (Key::Down, Direction::South),
            (_, Ordering::Less) => (Key::Left, Direction::West),
            _ => (Key::Right, Direction::East),
        };
        press(pico, host, key, Command::Move(way));
    };
    let play = |pico: &mut Rig<Pico>, host: &mut modes::Player, swap: Swap| {
        while host.view().cursor != swap.0 {
            step(pico, host, swap.0);
        }
        press(pico, host, Key::A, Command::Select);
        step(pico, host, swap.1);
        let mut log = Vec::new();
        assert!((0..100).any(|_| {
            pico.wait(100);
            log.extend(Device::log(pico));
            log.last().is_some_and(|line| line.starts_with("score"))
        }));
        assert!(
            log.ends_with(&[format!("move {swap}: Ok!"), format!("score {}", host.view().score)]),
            "{log:?}, where the host has {swap} and {}",
            host.view().score
        );
    };

    press(&mut pico, &mut host, Key::B, Command::Cancel);
    while host.view().banner().is_none() {
        let swap = Model::in_view(&host.view()).greedy();
        play(&mut pico, &mut host, swap);
    }
    pico.wait(300);
    assert!(pico.screen().says("Level 1 won!"));
    press(&mut pico, &mut host, Key::A, Command::Select);
    let (score, [from, to]) = (host.view().score, host.view().hint.unwrap());
    press(&mut pico, &mut host, Key::B, Command::Cancel);
    play(&mut pico, &mut host, Swap(from, to));
    pico.wait(1000);
    save(board, "blast", &pico.screen());
    // The first key takes away the lesson on setting the beam off.
    for key in [Key::B, Key::Y, Key::X] {
        pico.tap(key);
    }
    pico.wait(300);
    let log = Device::log(&mut pico);
    assert!(log[..2] == ["undo".into(), format!("score {score}")] && log[2].starts_with("hint "));
    pico.check_ram();
}

fn it_sleeps_while_idle_and_nothing_holds_the_cursor_up(board: &'static Board) {
    let mut player = Player::start(rig::pico(board));
    let pico = &mut player.device;
    pico.wait(300);
    let before = pico.chip.counts().unwrap();
    pico.wait(2000);
    let idle = pico.chip.counts().unwrap();
    let asleep = (idle.asleep - before.asleep) as f64 / (idle.now - before.now) as f64;
    assert!(asleep >= 0.995 && idle.pixels == before.pixels);

    pico.tap(Key::Up);
    let moved = pico.chip.counts().unwrap();
    let latency = (moved.last_spi_byte - idle.now) as f64 / 1e6;
    println!("{}: asleep {:.2}%, cursor shown in {latency:.1} ms", board.name, asleep * 100.0);
    assert!(latency <= 50.0);
    assert_eq!(moved.pixels - idle.pixels, 2 * 24 * 24, "only two tiles change");
    player.cursor = Pos::new(7, 0);
    player.check(&[]);

    // Also while gems are falling.
    player.press_swap(player.game.board().legal_moves().last().unwrap());
    player.device.wait(300);
    player.device.set(Key::Up, true);
    player.device.wait(50);
    let above = Pos::new((player.cursor.row + 7) % 8, player.cursor.col);
    assert_eq!(player.device.screen().marks()[0], [above]);
    player.device.set(Key::Up, false);
    player.device.wait(30);
    player.device.tap(Key::Down);

    // Nor does a log that nobody reads. A probe leaves it in blocking mode, by the up
    // channel's flags.
    let flags = player.device.probe.symbol("_SEGGER_RTT").unwrap() + 44;
    player.device.chip.write(flags, 2).unwrap();
    // Far more than the log's 512 bytes.
    (0..120).for_each(|_| player.device.tap(Key::X));
    player.device.tap(Key::Right);
    let right = Pos::new(player.cursor.row, (player.cursor.col + 1) % 8);
    assert_eq!(player.device.screen().marks()[0], [right]);
}

fn each_fault_restarts_it(board: &'static Board) {
    faults::each_fault_restarts(rig::pico(board), |rig| rig.screen().says("Press A to play"));
}

fn it_answers_as_the_judge_over_usb_and_shows_a_grid(board: &'static Board) {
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

    pico.exchange(&format!("\x03{DOMINO_IN}"), DOMINO_ANS);
    pico.wait(2800);
    pico.screen().assert_is_reference("received-grid");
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
        let before = pico.chip.counts().unwrap();
        pico.wait(500);
        assert!(pico.chip.counts().unwrap().wakings - before.wakings <= 10, "it waits asleep");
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

fn it_sleeps_outlives_its_flash_and_reboots_at_1200_baud(board: &'static Board) {
    let mut pico = rig::pico(board);
    pico.wait(119_000);
    assert!(pico.screen().says("Press A to play"));
    pico.wait(2500);
    let before = pico.chip.counts().unwrap();
    pico.wait(10_000);
    assert!(pico.chip.is_dark().unwrap());
    assert!(pico.chip.counts().unwrap().wakings - before.wakings <= 100);

    pico.tap(Key::A);
    pico.wait(200);
    assert!(pico.screen().says("Press A to play"), "the key that wakes it does nothing else");
    pico.wait(121_000);
    assert!(pico.chip.is_dark().unwrap());
    pico.exchange(DIAMOND_IN, DIAMOND_ANS);
    pico.wait(500);
    assert!(!pico.chip.is_dark().unwrap());

    pico.chip.wear_out_flash().unwrap();
    pico.hold(Key::B);
    // This tap comes while the title page is being drawn.
    pico.tap(Key::A);
    // Every slot is tried first, and the gems must land.
    pico.wait(1800);
    assert!(pico.screen().says("Not saving"));
    assert_eq!(Device::log(&mut pico).last().unwrap(), "not saving: the flash has failed");

    let serial_number = pico.chip.serial_number().unwrap();
    assert!(serial_number.len() == 16 && u64::from_str_radix(&serial_number, 16).is_ok());
    if board.name == "pico" {
        assert_eq!(serial_number, "E6605838830A1B2C", "the stand-in flash's");
    }
    for (baud, reboots) in [(115_200, false), (1200, true)] {
        pico.chip.set_baud(baud).unwrap();
        pico.wait(50);
        assert_eq!(pico.chip.has_rebooted().unwrap(), reboots);
    }
}
