//! Each fast path against the plain one. The bit planes are held to the model in `game.rs`.

use gridfall_core::domino::{Chain, capacity};
use gridfall_core::judge::Parser;
use gridfall_tests::parse::{self, Problem, split_everywhere, whole_and_bytewise};
use gridfall_tests::*;

/// A clean case between others, since fast paths skip the first and read ahead.
struct Stream {
    problem: Problem,
    bytes: Vec<u8>,
    case: std::ops::Range<usize>,
}

fn streams() -> Vec<Stream> {
    let mut dice = Dice::new(10);
    let shapes = [(1, 1), (5, 6), (8, 15), (2, 64), (1, 100)];
    let grids = shapes.map(|(rows, cols)| domino::Case::random(&mut dice, rows, cols, 70).input());
    let grids =
        grids.map(|case| (parse::domino as Problem, "1 1\nX\n1 1 E\n", case, DOMINO_IN.repeat(3)));
    let board =
        (parse::diamond as Problem, &DIAMOND_IN[..80], DIAMOND_IN[..80].into(), DIAMOND_IN.into());
    let mut streams = Vec::new();
    for (problem, before, case, after) in grids.into_iter().chain([board]) {
        for end in ["\n", "\r\n"] {
            let case = case.replace('\n', end);
            let bytes = format!("{before}{case}{after}").into_bytes();
            streams.push(Stream { problem, bytes, case: before.len()..before.len() + case.len() });
        }
    }
    streams
}

#[test]
fn any_fault_at_any_byte_reads_the_same_whole_and_bytewise() {
    for Stream { problem, bytes, case } in streams() {
        for at in case {
            // An odd stride meets every byte in 256 steps, and spreads fewer.
            let replaced = (at..).take(rounds(256)).map(|step| vec![(step * 37) as u8]);
            let inserted = b" \n\r0X".map(|byte| vec![byte, bytes[at]]);
            for fault in replaced.chain(inserted).chain([vec![]]) {
                whole_and_bytewise(problem, &[&bytes[..at], &fault, &bytes[at + 1..]].concat());
            }
        }
    }
}

#[test]
fn a_cut_at_any_offset_reads_the_same_with_or_without_a_fault() {
    for Stream { problem, mut bytes, case } in streams() {
        assert_eq!(split_everywhere(problem, &bytes).error, None);
        for at in case.rev().step_by(7).take(rounds(40)) {
            bytes[at] = b'?';
            assert!(split_everywhere(problem, &bytes).error.is_some());
        }
    }
}

#[test]
fn a_records_verdict_is_the_boards_for_every_pair_of_digits() {
    let mut dice = Dice::new(11);
    for colours in (1..=7).cycle().take(rounds(21)) {
        let board = lines(&diamond::random_rows(&mut dice, 8, 8, colours));
        let case = |n| format!("{board}{} {} {} {}\n", n / 1000, n / 100 % 10, n / 10 % 10, n % 10);
        let input: String = (0..10_000).map(case).collect();
        // `parse::diamond` compares each verdict with `Board::check`.
        assert_eq!(parse::diamond(&[input.as_bytes()]).cases.len(), 10_000);
    }
}

#[test]
fn run_equals_waves_on_grids_tiny_thin_and_wider_than_a_batch() {
    static CHAIN: std::sync::Mutex<Chain<{ capacity(1500, 1500) }, 9001>> =
        std::sync::Mutex::new(Chain::new());
    let (mut chain, mut dice) = (CHAIN.lock().unwrap(), Dice::new(12));
    let mut parser = Parser::domino(&mut chain, 1500);
    let small = (1..=65).flat_map(|rows| (1..=140 / rows).map(move |cols| (rows, cols)));
    let mut widest = 0;
    for (rows, cols) in small.chain([(1500, 1500), (300, 700)]) {
        for fill in [60, 90, 99, 100] {
            let mut case = domino::Case::random(&mut dice, rows, cols, fill);
            if rows > 100 {
                (case.push, case.grid[rows / 2][cols / 2]) = ((rows / 2, cols / 2), b'X');
            }
            let input = case.input();
            parser.feed(&mut input.as_bytes()).unwrap().unwrap();
            widest = widest.max(parser.chain().trace(|_, _| ()).unwrap().peak_queue);
            let by_waves = parser.chain().text().to_vec();
            // With a head start of a wave or two, as well as from the push.
            for waves in 0..3 {
                parser.feed(&mut input.as_bytes()).unwrap().unwrap();
                (0..waves).for_each(|_| _ = parser.chain().advance().unwrap());
                parser.chain().run().unwrap();
                assert!(parser.chain().text() == by_waves, "{rows}x{cols} at {fill}%");
            }
        }
    }
    assert!(widest > 8192 / 3, "{widest}");
}
