//! The port alone, with a reader and a writer as slow as they like.

use gridfall_app::{ConsoleChain, Port};
use gridfall_core::domino::{Cell, Layout, PackedChain, packed_capacity};
use gridfall_core::{Direction, Pos};
use gridfall_tests::*;

type Small = PackedChain<{ packed_capacity(40, 40) }, 4>;

fn at_any_pace<const B: usize, const Q: usize, L: Layout>(mut port: Port<B, Q, L>, side: usize) {
    let mut dice = Dice::new(14);
    let grids: Vec<_> = (0..rounds(200)).map(|_| domino::Case::any(&mut dice, side)).collect();
    let boards: Vec<_> = (0..rounds(200)).map(|_| diamond::Case::any(&mut dice)).collect();
    for (input, answer) in [domino::judge(&grids), diamond::judge(&boards)] {
        for (end, answer_end) in [("\r", "\r\n"), ("\n", "\n"), (" ", "\n")] {
            let input = input.replace('\n', end) + if end == " " { "\n" } else { "" };
            let (mut input, mut output) = (input.as_bytes(), Vec::<u8>::new());
            port.restart();
            while !input.is_empty() || !port.pending().is_empty() {
                let offered = &input[..input.len().min(dice.below(100))];
                let mut rest = offered;
                port.receive(&mut rest, 0);
                input = &input[offered.len() - rest.len()..];

                let len = port.pending().len().min(dice.pick(&[0, 1, 7, 64, 1000]));
                output.extend(&port.pending()[..len]);
                port.consume(len);
            }
            assert!(output == answer.replace('\n', answer_end).as_bytes());
        }
    }
}

fn reply<const B: usize, const Q: usize, L: Layout>(
    port: &mut Port<B, Q, L>,
    input: &str,
) -> String {
    let (mut input, mut output) = (input.as_bytes(), String::new());
    while !input.is_empty() || !port.pending().is_empty() {
        port.receive(&mut input, 0);
        output += str::from_utf8(port.pending()).unwrap();
        port.consume(port.pending().len());
    }
    output
}

#[test]
fn any_pace_of_reading_and_writing_gives_the_judges_answers() {
    at_any_pace(Port::new(&mut ConsoleChain::new()), 32);
    let mut chain = PackedChain::<{ packed_capacity(70, 70) }, 1024>::new();
    at_any_pace(Port::with_chain(&mut chain, 70), 70);
}

#[test]
fn the_help_and_the_errors_give_the_ports_own_limits() {
    let mut chain = Small::new();
    let mut port = Port::with_chain(&mut chain, 40);
    assert!(reply(&mut port, "?\n").ends_with("Grids go up to 40x40.\r\n"));
    assert!(reply(&mut port, "41 1\n\x03").contains("expected 1 to 40 rows, found 41"));
    assert_eq!(
        reply(&mut port, &domino::Case::branching(3).input()),
        "error: a wave is too wide for this board, whose queue holds 4 falling dominoes\r\n"
    );
    assert!(port.grid().is_none());
    assert_eq!(reply(&mut port, "\x031 2\nXX\n1 1 E\n"), "EE\n");
}

#[test]
fn only_a_cell_is_taken_for_one_at_any_place_in_a_row() {
    let mut chain = Small::new();
    let mut port = Port::with_chain(&mut chain, 40);
    for byte in (b'!'..=b'~').filter(|byte| !b"Xx.".contains(byte)) {
        for at in 0..20 {
            let mut rows = *b"X.XX..X.XX\n..X.XXX..X\n";
            rows[at / 10 * 11 + at % 10] = byte;
            port.restart();
            let error = reply(&mut port, &format!("2 10\n{}", str::from_utf8(&rows).unwrap()));
            let place = format!("error: line {}, column {} ", at / 10 + 2, at % 10 + 1);
            assert!(error.starts_with(&place), "{error}");
        }
    }
}

#[test]
fn a_restart_drops_a_half_read_case_and_an_unsent_answer() {
    let mut chain = Small::new();
    let mut port = Port::with_chain(&mut chain, 40);
    let long = domino::Case::random(&mut Dice::new(1), 40, 40, 0).input();
    for before in ["3 3\rXX", "RRG", "!", "?\n", &long] {
        port.receive(&mut before.as_bytes(), 0);
        port.restart();
        assert!(port.pending().is_empty() && port.grid().is_none());
        assert_eq!(reply(&mut port, DOMINO_IN), DOMINO_ANS);
    }
}

#[test]
fn the_grid_is_lent_from_the_end_of_its_answer_until_anything_else_begins() {
    let mut chain = Small::new();
    let mut port = Port::with_chain(&mut chain, 40);
    for next in ["1", "R", "?", "!", "\x03", DIAMOND_IN] {
        port.restart();
        port.receive(&mut &b"1 2\nXX\n1 2 W\n"[..], 0);
        port.consume(2);
        assert!(port.grid().is_none());
        assert_eq!(reply(&mut port, "\n \r\n\x04"), "\n");
        let (chain, case) = port.grid().unwrap();
        assert_eq!((case.pos, case.direction), (Pos::new(0, 1), Direction::West));
        assert_eq!(chain.get(Pos::new(0, 0)), Some(Cell::Fallen(Direction::West)));
        reply(&mut port, next);
        assert!(port.grid().is_none(), "{next}");
    }
}

/// What a fresh port answers to `input`, which must be the same whole and a byte at a time.
fn answer_to(input: &str) -> String {
    let mut chain = Small::new();
    let mut port = Port::with_chain(&mut chain, 40);
    let whole = reply(&mut port, input);
    port.restart();
    let bytewise = String::from_iter(input.chars().map(|c| reply(&mut port, &c.to_string())));
    assert_eq!(whole, bytewise);
    whole
}

#[test]
fn a_first_case_on_one_line_that_ends_in_cr_is_answered_in_crlf() {
    assert_eq!(answer_to("1 2 XX 1 1 E\r"), "EE\r\n");
    assert_eq!(answer_to(&(DIAMOND_IN[..79].replace('\n', " ") + "\r")), "Ok!\r\n");
    assert_eq!(answer_to("1 1 X 1 1 E\n1 1 X 1 1 W\r"), "E\n\r\nW\r\n");
}

#[test]
fn a_heading_of_output_is_an_error_and_swallows_no_later_case() {
    for start in [",\nOutput\n", ",\nSample Output 1\n", "Output\n"] {
        let answer = answer_to(&format!("{start}\x031 2\nXX\n1 1 E\n"));
        assert!(answer.starts_with("error: ") && answer.ends_with("\r\nEE\n"), "{answer:?}");
    }
}

#[test]
fn a_diamond_case_may_follow_a_domino_case_on_its_line() {
    let diamond = DIAMOND_IN[..79].replace('\n', " ");
    assert_eq!(answer_to(&format!("1 2 XX 1 1 E {diamond}\n")), "EE\nOk!\n");
}

#[test]
fn help_between_two_grids_keeps_the_blank_line() {
    let answer = answer_to("1 1\nX\n1 1 E\n?\n1 1\nX\n1 1 W\n");
    assert!(answer.starts_with("E\ngridfall: ") && answer.ends_with(".\r\n\nW\n"), "{answer:?}");
}
