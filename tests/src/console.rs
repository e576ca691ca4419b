//! A user of the serial console and its two buttons, on the host or in an emulator.

use gridfall_core::Pos;
use gridfall_core::diamond::{Game, Swap};

use crate::*;

pub const TICK: &str = "..... ....# ...#. #.#.. .#...";
pub const CROSS: &str = "#...# .#.#. ..#.. .#.#. #...#";
pub const UP: &str = "..#.. .###. #.#.# ..#.. ..#..";
pub const RIGHT: &str = "..#.. ...#. ##### ...#. ..#..";
pub const DOWN: &str = "..#.. ..#.. #.#.# .###. ..#..";

pub trait Device {
    fn send(&mut self, bytes: &[u8]);
    /// Output not yet returned, as soon as `is_all` accepts it.
    fn read(&mut self, is_all: &dyn Fn(&str) -> bool) -> String;
    fn pause(&mut self, ms: u64);
    /// `a` and `b` tap a button, and `A` and `B` hold it. `&` taps both, and `@` holds both.
    fn press(&mut self, button: char);
    /// Five rows of `#`, `+` (dim) and `.`, with spaces between.
    fn leds(&mut self) -> String;
    /// The lines logged since the last call.
    fn log(&mut self) -> Vec<String>;

    /// Whether it has started as a micro:bit does, with a demonstration.
    fn is_first_start(&self) -> bool {
        true
    }

    #[track_caller]
    fn exchange(&mut self, input: &str, answer: &str) {
        self.send(input.as_bytes());
        assert_eq!(self.read(&|text| text.len() >= answer.len()), answer);
    }

    /// The terminal after these presses, each of which must redraw it once.
    fn screen_after(&mut self, buttons: &str) -> String {
        let mut terminal = vt100::Parser::default();
        for button in buttons.chars() {
            self.press(button);
            let drawn = self.read(&|text| text.ends_with("\x1b[J"));
            assert!(drawn.starts_with("\x1b[H") && drawn.matches("\x1b[H").count() == 1);
            terminal.process(drawn.as_bytes());
        }
        assert_ne!(terminal.screen().cell(3, 4).unwrap().bgcolor(), vt100::Color::Default);
        terminal.screen().contents()
    }
}

/// The letters of the board on a drawn screen, a line a row.
pub fn board_on(screen: &str) -> String {
    let letters = |line: &str| line.replace(|c: char| !c.is_ascii_uppercase(), "") + "\n";
    screen.lines().skip(3).take(8).map(letters).collect()
}

pub fn answers_as_the_judge(device: &mut impl Device) {
    device.exchange(DOMINO_IN, DOMINO_ANS);
    device.exchange(DIAMOND_IN, DIAMOND_ANS);
    let mut dice = Dice::new(8);
    let mut grids: Vec<_> = (0..200).map(|_| domino::Case::any(&mut dice, 32)).collect();
    grids.push(domino::Case::random(&mut dice, 32, 32, 100));
    let boards: Vec<_> = (0..300).map(|_| diamond::Case::any(&mut dice)).collect();
    for (input, answer) in [domino::judge(&grids), diamond::judge(&boards)] {
        device.exchange(&input, &answer);
    }
}

/// The longest side of a grid, as the device's help gives it.
fn max_side(device: &mut impl Device) -> usize {
    device.send(b" ?\r\n");
    let help = device.read(&|text| text.lines().count() == 4 && text.ends_with('\n'));
    assert!(help.starts_with("gridfall: "), "{help}");
    let limit = help.split_once("Grids go up to ").unwrap().1;
    limit.split_once('x').unwrap().0.parse().unwrap()
}

pub fn answers_its_largest_grid(device: &mut impl Device, side: usize) {
    assert_eq!(max_side(device), side);
    let mut case = domino::Case::random(&mut Dice::new(10), side, side, 80);
    case.push = (side / 2, side / 2);
    case.grid[side / 2][side / 2] = b'X';
    device.exchange(&case.input(), &case.solve().text);
}

pub fn helps_when_asked(device: &mut impl Device) {
    assert!(max_side(device) >= 32);
    device.exchange(DIAMOND_IN, DIAMOND_ANS);
}

pub fn plays_the_samples_by_button(device: &mut impl Device) {
    device.exchange(&DIAMOND_IN[..80], "Ok!\n");
    let screen = device.screen_after("bbbaaA");
    assert_eq!(board_on(&screen), DIAMOND_IN[..72]);
    assert!(screen.contains(" 3  Y  G (B)") && screen.contains(" 4  O  W <Y>"), "{screen}");
    assert_eq!(device.leds(), UP);
    assert!(device.screen_after("b").contains("Ok!"));
    assert_eq!(device.leds(), TICK);
    assert!(device.log().windows(2).any(|pair| pair == ["board received", "move 4 3 3 3: Ok!"]));

    device.exchange(&DIAMOND_IN[80..], "Illegal move!\n");
    let screen = device.screen_after("b");
    assert!(
        screen.starts_with("Score 0\n") && screen.contains(" 2 [R]") && !screen.contains("Ok!")
    );
    assert_ne!(device.leds(), TICK);
    for (buttons, arrow) in [("bbbaaaaA", UP), ("a", RIGHT), ("a", DOWN)] {
        device.screen_after(buttons);
        assert_eq!(device.leds(), arrow);
    }
    let screen = device.screen_after("b");
    assert!(screen.contains("Illegal move!") && board_on(&screen) == DIAMOND_IN[..72]);
    assert_eq!(device.leds(), CROSS);
    assert_eq!(device.log(), ["board received", "move 5 5 6 5: Illegal move!"]);
    assert!(!device.screen_after("AA").contains('<'));
}

pub fn recovers_from_bad_input(device: &mut impl Device) {
    let side = max_side(device);
    let too_large = domino::Case::random(&mut Dice::new(9), side + 1, 3, 50).input();
    let refusal = format!("expected 1 to {side} rows, found {}", side + 1);
    for (input, cause) in [("\x1b[2J\u{1}junk", "found U+001B"), (&too_large, &refusal)] {
        // The good case that follows at once cannot be told from the rest of the bad one.
        device.send(format!("{input}{DIAMOND_IN}").as_bytes());
        let line = device.read(&|text| text.ends_with('\n'));
        assert!(line.starts_with("error: line 1, column 1") && line.contains(cause), "{line}");
        assert_eq!(line.lines().count(), 1);
        device.pause(1000);
        device.exchange(DOMINO_IN, DOMINO_ANS);
    }
    device.exchange(&format!("RRGG\x03{DIAMOND_IN}"), DIAMOND_ANS);
}

/// The presses that make a swap across or down.
pub fn buttons_for(cursor: Pos, Swap(from, to): Swap) -> String {
    let turns = usize::from(from.row > 0) + usize::from(to.row > from.row && from.col < 7);
    let (down, right) = ((from.row + 8 - cursor.row) % 8, (from.col + 8 - cursor.col) % 8);
    format!("{}{}A{}b", "b".repeat(down), "a".repeat(right), "a".repeat(turns))
}

/// Plays the game that the device has dealt, by the moves that `plan` picks.
pub fn plays_its_seed(device: &mut impl Device, plan: fn(&Game) -> Vec<Swap>) {
    let log = device.log();
    if log.len() > 1 {
        // The first press only ends the LEDs' demonstration.
        device.press('a');
        device.screen_after("&");
        assert_eq!(device.log(), ["playing Classic"]);
    }
    let seed = log[0].strip_prefix("seed ").unwrap().parse().unwrap();
    let (mut game, mut cursor): (Game, _) = (Game::standard(seed), Pos::default());
    let screen = device.screen_after("B");
    assert_eq!(board_on(&screen), game.board().to_string());
    assert_eq!(device.log(), [format!("hint {}", game.board().hint().unwrap())]);
    assert!(screen.matches('*').count() >= 3, "{screen}");

    for swap in plan(&game) {
        let screen = device.screen_after(&buttons_for(cursor, swap));
        assert_eq!(device.log(), moves::play_logged(&mut game, swap));
        assert_eq!(board_on(&screen), game.board().to_string());
        assert!(screen.starts_with(&format!("Score {}   Seed {seed}\n", game.score())));
        assert_eq!(screen.contains("No moves left"), game.is_over());
        cursor = swap.0;
    }
}
