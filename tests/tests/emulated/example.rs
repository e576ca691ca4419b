//! `firmware/example`, built outside the checkout, on a micro:bit v2.

use gridfall_app::Key;
use gridfall_tests::probe::Probe;
use gridfall_xtask::emulator::{Emulator, Renode};

const TICK: &str = "..... ....# ...#. #.#.. .#...";
const CROSS: &str = "..... .#.#. ..#.. .#.#. .....";

/// Changes a button's pin as a real contact does, with 6 ms of bounce, and lets it settle.
fn set_with_bounce(board: &mut Renode, key: Key, is_down: bool) {
    for level in [is_down, !is_down, is_down, !is_down, is_down, !is_down] {
        board.set_key(key, level).unwrap();
        board.run(1).unwrap();
    }
    board.set_key(key, is_down).unwrap();
    board.run(45).unwrap();
}

fn press(board: &mut Renode, key: Key) {
    set_with_bounce(board, key, true);
    set_with_bounce(board, key, false);
}

/// The emulator samples the LEDs at TIMER1's events, so the example must scan them by that timer.
fn leds(board: &mut Renode) -> String {
    board.look().unwrap().leds().unwrap().join(" ")
}

#[test]
fn a_copy_builds_and_checks_the_swaps_that_its_buttons_choose() {
    let (elf, hex) = gridfall_xtask::example::build_a_copy().unwrap();
    let mut probe = Probe::new(&elf);
    let board = &mut Renode::boot(&hex, 1).unwrap();
    board.set_mips(2).unwrap();

    // The first two gems blink.
    assert_eq!(leds(board), "####. .#.## #.#.. .#..# ##.#.");
    board.run(200).unwrap();
    assert_eq!(leds(board), "..##. .#.## #.#.. .#..# ##.#.");

    press(board, Key::B);
    assert_eq!(leds(board), TICK);
    let legal = "Swap(Pos { row: 0, col: 0 }, Pos { row: 0, col: 1 }): \
        Legal(Run { gem: Red, start: Pos { row: 0, col: 1 }, direction: East, len: 3 })";
    assert_eq!(probe.log(board), [legal]);

    press(board, Key::A);
    assert!(leds(board).ends_with(" .#.## #.#.. .#..# ##.#."), "the board is shown again");
    press(board, Key::B);
    assert_eq!(leds(board), CROSS);
    let illegal = "Swap(Pos { row: 0, col: 1 }, Pos { row: 0, col: 2 }): NoRun";
    assert_eq!(probe.log(board), [illegal]);

    // Some of these glitches are sampled, but none twice, so none is a press.
    for _ in 0..5 {
        for (is_down, ms) in [(true, 7), (false, 17)] {
            board.set_key(Key::B, is_down).unwrap();
            board.run(ms).unwrap();
        }
    }
    assert!(probe.log(board).is_empty());

    // Each row has four pairs, and after the twentieth comes the first.
    for _ in 1..20 {
        press(board, Key::A);
    }
    press(board, Key::B);
    assert_eq!(probe.log(board), [legal]);
}
