//! The serial console on the host.

use gridfall_app::Store;
use gridfall_core::Pos;
use gridfall_core::play::{Figure, Mode, Page, Piece};
use gridfall_tests::console::{self, Device, board_on};
use gridfall_tests::mock::{Flash, Shared};
use gridfall_tests::*;

use super::on_host::console::{OnHost, boot, boot_with};

#[test]
fn cases_back_to_back_at_full_line_rate() {
    console::answers_as_the_judge(&mut boot());
}

#[test]
fn the_samples_by_button() {
    console::plays_the_samples_by_button(&mut boot());
}

#[test]
fn recovery_after_bad_input() {
    console::recovers_from_bad_input(&mut boot());
}

#[test]
fn a_whole_game_and_then_another() {
    let mut device = boot();
    console::plays_its_seed(&mut device, moves::to_the_end);
    assert!(device.screen_after("B").starts_with("Score 0"));
    console::plays_its_seed(&mut device, moves::to_a_cascade);
}

#[test]
fn a_slow_typist_at_a_terminal_gets_crlf() {
    let mut device = boot();
    for byte in DOMINO_IN.replace('\n', "\r").bytes() {
        device.send(&[byte]);
        device.pause(3000);
    }
    device.exchange("", &DOMINO_ANS.replace('\n', "\r\n"));
    device.exchange(&DIAMOND_IN.replace('\n', "\r\n"), DIAMOND_ANS);
}

#[test]
fn each_of_several_files_may_have_a_mark_a_heading_and_an_end() {
    let mut device = boot();
    for (input, answer) in [(DOMINO_IN, DOMINO_ANS), (DIAMOND_IN, DIAMOND_ANS)] {
        device.exchange(&format!("\u{feff}Sample Input\n\n{}\x04", input.trim_end()), answer);
        device.send(b"\x1a\r\n \t\r\n\n");
    }
    let cut_off =
        "line 1, column 2 of the case: expected the number of columns, found the end of the input";
    device.exchange("2\x04", &format!("error: {cut_off}\r\n"));
}

#[test]
fn a_press_does_not_draw_into_arriving_text() {
    let mut device = boot();
    device.send(DIAMOND_IN.repeat(50).as_bytes());
    device.press('a');
    let output = device.read(&|text| text.ends_with("\x1b[J"));
    assert!(output.starts_with(&format!("{}\x1b[H", DIAMOND_ANS.repeat(50))));
}

#[test]
fn an_overrun_is_one_error_after_right_answers_only() {
    // Answers that end in CRLF are longer than these cases, so the queues must fill.
    let (mut device, rows) = (boot(), "X\r".repeat(32));
    device.send(format!("32 1\r{rows}1 1 S\r").repeat(400).as_bytes());
    device.pause(8000);
    let output = device.read(&|_| true);
    let (answers, error) = output.split_once("error: ").unwrap();
    assert_eq!(error, "bytes were lost to an overrun or to noise on the line\r\n");
    assert!(answers.split("\r\n\r\n").all(|grid| grid.trim() == "S\r\n".repeat(32).trim()));
    device.exchange(DIAMOND_IN, DIAMOND_ANS);
}

#[test]
fn help() {
    console::helps_when_asked(&mut boot());
}

fn boot_on_leds() -> OnHost {
    let mut device = boot();
    device.start_led_game(7);
    device
}

#[test]
fn the_led_game_beside_the_console() {
    leds::plays_by_itself_and_shares_the_buttons(&mut boot_on_leds());
}

#[test]
fn the_led_game_ends_after_twenty_moves_and_scrolls_its_score() {
    let mut device = boot_on_leds();
    let mut player = leds::Player::new(&mut device);
    (0..19).for_each(|_| assert!(player.play_best().is_empty()));
    assert_eq!(player.play_best(), ["game over"]);
    let score = player.score;

    // The right-hand column, as it goes by.
    device.pause(500);
    let mut rows = [const { String::new() }; 5];
    for _ in 0..48 {
        rows.iter_mut().zip(device.leds().split(' ')).for_each(|(row, leds)| *row += &leds[4..]);
        device.pause(130);
    }
    let picture = [".#..###.###", "##....#.#..", ".#..###.###", ".#..#.....#", "###.###.###"];
    let is_at = |at| rows.iter().zip(picture).all(|(row, digits)| row[at..].starts_with(digits));
    assert!(score == 125 && (0..37).any(is_at), "{score} {rows:#?}");

    device.press('a');
    assert_eq!(leds::Player::new(&mut device).play_best(), [""; 0]);
}

#[test]
fn swaps_and_waves_beep_unless_both_buttons_were_held() {
    let mut device = boot_on_leds();
    let mut player = leds::Player::new(&mut device);
    for is_muted in [false, true, false] {
        player.start_swap(player.game.board().hint().unwrap());
        let listen = |_| (player.device.firmware.tone(), player.device.pause(20)).0;
        let mut tones = Vec::from_iter((0..1000).map(listen));
        tones.dedup();
        if is_muted {
            assert_eq!(tones, [None]);
        } else {
            assert_eq!(tones[..4], [Some(880), None, Some(1047), None]);
            assert_eq!(tones.last(), Some(&None));
        }
        player.device.press('@');
        assert_eq!(player.device.log().len(), 1, "its score, and no move");
    }
}

#[test]
fn a_first_case_on_one_line_gets_the_line_ends_that_its_sender_needs() {
    for (end, answer) in [("\r", "EE\r\n"), ("\r\n", "EE\n"), ("\n", "EE\n")] {
        boot().exchange(&format!("1 2 XX 1 1 E{end}"), answer);
    }
}

/// A console in the middle of a Classic game, and that game's screen.
fn with_a_classic_game() -> (OnHost, String) {
    let mut device = boot();
    console::plays_its_seed(&mut device, moves::to_a_cascade);
    let board = board_on(&device.screen_after("a"));
    (device, board)
}

#[test]
fn holding_b_on_a_received_board_with_no_move_goes_back_to_the_own_game() {
    let (mut device, own) = with_a_classic_game();
    device.exchange(&format!("{}1 1 1 2\n", lines(&diamond::with_no_move())), "Illegal move!\n");
    let screen = device.screen_after("Ab");
    assert!(screen.contains("Illegal move!") && screen.contains("Hold B to go back"), "{screen}");
    assert_eq!(board_on(&device.screen_after("B")), own);
}

#[test]
fn both_buttons_reach_every_game_after_a_board_is_received() {
    let (mut device, own) = with_a_classic_game();
    device.start_led_game(7);
    device.exchange(&DIAMOND_IN[..80], "Ok!\n");
    device.press('&');
    assert_eq!(device.firmware.view().mode, Mode::Leds);
    assert_eq!(board_on(&device.screen_after("&")), DIAMOND_IN[..72]);
    assert_eq!(board_on(&device.screen_after("&")), own);
}

#[test]
fn a_newer_releases_save_is_left_alone_and_the_leds_say_so() {
    // The second is longer than a console has RAM for.
    for len in [0, 400] {
        let chip = Shared::new(Flash::new(8));
        let newer = saves::sealed(&[&b"GF\x03\x02"[..], &vec![0; len]].concat());
        Store::open_in(chip.clone(), 0..8192, |_| false).unwrap().save(&newer).unwrap();
        let before = chip.0.borrow().bytes.clone();
        let mut device = boot_with(&chip, 1);
        device.press('a');
        let seen = Vec::from_iter((0..50).map(|_| (device.pause(100), device.leds()).1));
        assert!(seen.contains(&"##... #.#.# #.#.# #.#.# #.#..".into()), "{seen:#?}");
        "aa&".chars().for_each(|button| device.press(button));
        device.pause(2000);
        assert!(chip.0.borrow().bytes == before);
    }
}

#[test]
fn a_console_opens_the_flash_of_an_earlier_release() {
    let chip = Shared::new(Flash::new(8));
    let image = include_bytes!("../../../samples/saves/32ea87a-microbit-v1.bin");
    chip.0.borrow_mut().bytes = image.to_vec();
    let device = boot_with(&chip, 1);
    let view = device.firmware.view();
    assert_eq!((view.seed, view.score, view.is_muted), (Some(3_141_592_653), 38, true));
}

#[test]
fn a_newcomer_gets_a_demonstration_that_ends_by_itself_or_by_any_button() {
    let chip = Shared::new(Flash::new(8));
    let (mut device, mut seen) = (boot_with(&chip, 7), Vec::new());
    while device.firmware.view().page == Page::Help {
        assert!(seen.len() < 120, "it is short");
        seen.push(device.leds());
        device.pause(100);
    }
    assert!(
        seen.contains(&"..#.. .#.#. .###. .#.#. .#.#.".into())
            && seen.contains(&console::TICK.into())
    );

    for button in "abAB&".chars() {
        let mut device = boot_with(&chip, 7);
        device.pause(1200);
        device.press(button);
        let view = device.firmware.view();
        assert_eq!((view.page, view.cursor, view.verdict), (Page::Board, Pos::default(), None));
        assert!(view.is_on_leds);
    }

    let chip = Shared::new(Flash::new(8));
    leds::Player::new(&mut boot_with(&chip, 7)).play_best();
    assert_eq!(boot_with(&chip, 7).firmware.view().page, Page::Board);
}

#[test]
fn a_move_on_the_leds_takes_about_two_seconds_and_ends_with_the_moves_left() {
    let mut longest = 0;
    for seed in 0..40 {
        let mut device = boot();
        device.start_led_game(seed);
        let mut player = leds::Player::new(&mut device);
        player.start_swap(player.game.board().hint().unwrap());
        let mut ms = 0;
        while device.firmware.view().is_moving {
            device.pause(20);
            ms += 20;
        }
        longest = longest.max(ms);
        assert_eq!(device.leds(), "#.### #.#.# #.### #...# #.###");
    }
    assert!((1500..2500).contains(&longest), "{longest}");
}

#[test]
fn the_cursor_on_the_leds_never_looks_like_another_gem_for_long() {
    let mut device = boot_on_leds();
    device.pause(1200);
    let own = b".+#"[device.firmware.view().pieces().next().map(gem_number).unwrap()];
    let looks = Vec::from_iter((0..200).map(|_| (device.pause(10), device.leds().as_bytes()[0]).1));
    let disguises = Vec::from_iter(looks.chunk_by(|a, b| a == b).filter(|alike| alike[0] != own));
    assert!(disguises.len() > 6 && disguises.iter().all(|alike| alike.len() <= 5), "{looks:?}");
}

fn gem_number(piece: Piece) -> usize {
    let Figure::Gem(gem) = piece.figure else { panic!("{piece:?}") };
    gem as usize
}
