//! Asking a parser for its chain inside a case drops that case.

use gridfall_core::domino::Chain;
use gridfall_core::judge::{MixedCase, Parser};
use gridfall_tests::DIAMOND_IN;

/// With a blank of several bytes, so that some cuts fall inside a character.
const DROPPED: &[u8] = "2\u{3000}2\r\nXX\r\nX\u{a0}X\r\n1 -1 E".as_bytes();
const NEXT: &[u8] = b"1 1\nX\n1 1 E\n";

#[test]
fn the_next_case_is_read_wherever_the_last_was_dropped() {
    for cut in 0..=DROPPED.len() {
        let mut chain = Chain::<64, 64>::new();
        let mut parser = Parser::domino(&mut chain, 8);
        assert_eq!(parser.feed(&mut &DROPPED[..cut]), Ok(None));
        parser.chain();
        assert!(matches!(parser.feed(&mut { NEXT }), Ok(Some(_))), "cut at {cut}");
        assert_eq!(parser.chain().text(), b"E\n");
    }
}

#[test]
fn a_case_of_either_problem_may_follow_in_a_mixed_stream() {
    for next in [NEXT, DIAMOND_IN.as_bytes()] {
        for cut in 0..=DROPPED.len() {
            let mut chain = Chain::<64, 64>::new();
            let mut parser = Parser::mixed(&mut chain, 8);
            assert_eq!(parser.feed(&mut &DROPPED[..cut]), Ok(None));
            parser.chain();
            assert!(matches!(parser.feed(&mut { next }), Ok(Some(_))), "cut at {cut}");
        }
    }
}

#[test]
fn a_diamond_case_has_no_part_in_the_chain_and_is_kept() {
    let mut chain = Chain::<64, 64>::new();
    let mut parser = Parser::mixed(&mut chain, 8);
    let (mut head, mut tail) = DIAMOND_IN.as_bytes().split_at(20);
    assert_eq!(parser.feed(&mut head), Ok(None));
    parser.chain();
    assert!(matches!(parser.feed(&mut tail), Ok(Some(MixedCase::Diamond(_)))));
}
