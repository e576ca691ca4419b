//! The core's parsers driven over chunks, with all that they return as a value.

use alloc::{format, string::String, vec::Vec};

use gridfall_core::domino::{Chain, ChainView, Layout, PackedChain, capacity, packed_capacity};
use gridfall_core::judge::{
    DiamondCase, DominoCase, DominoWriter, Error, Format, MixedCase, Parser,
};

pub const MAX_SIDE: usize = 100;

#[derive(Debug, Default, PartialEq)]
pub struct Parsed {
    pub output: String,
    /// Each case in full, with its line.
    pub cases: Vec<String>,
    pub error: Option<Error>,
}

pub type Problem = fn(&[&[u8]]) -> Parsed;

fn drive<F: Format>(
    mut parser: Parser<F>,
    chunks: &[&[u8]],
    mut on_case: impl FnMut(F::Case, &mut Parser<F>) -> (String, String),
) -> Parsed {
    let mut parsed = Parsed::default();
    let mut record = |case, parser: &mut Parser<F>| {
        let (answer, case) = on_case(case, parser);
        parsed.output += &answer;
        parsed.cases.push(case);
    };
    let mut run = || {
        for mut chunk in chunks.iter().copied() {
            while let Some(case) = parser.feed(&mut chunk)? {
                record(case, &mut parser);
            }
            assert!(chunk.is_empty());
        }
        parser.finish()?.into_iter().for_each(|case| record(case, &mut parser));
        Ok(())
    };
    parsed.error = run().err();
    parsed
}

fn run_grid<const N: usize>(
    chain: &mut Chain<N, N>,
    case: &DominoCase,
    writer: &mut DominoWriter,
) -> (String, String) {
    // Waves never take a fast path, so a second chain that uses them checks `run`.
    let mut plain = chain.clone();
    while plain.advance().unwrap() {}
    chain.run().unwrap();
    assert_eq!(chain.text(), plain.text());
    (String::from_utf8(writer.answer(chain).concat()).unwrap(), format!("{case:?}"))
}

fn check_swap(case: &DiamondCase) -> (String, String) {
    assert_eq!(case.is_legal(), case.board().check(case.swap()).is_legal());
    (case.answer_line().into(), format!("{}{} @{}", case.board(), case.swap(), case.line()))
}

pub fn domino(chunks: &[&[u8]]) -> Parsed {
    domino_within::<{ capacity(64, 64) }>(chunks)
}

/// With a chain of capacity `N`.
pub fn domino_within<const N: usize>(chunks: &[&[u8]]) -> Parsed {
    let (mut chain, mut writer) = (Chain::<N, N>::new(), DominoWriter::new());
    drive(Parser::domino(&mut chain, MAX_SIDE), chunks, |case, parser| {
        run_grid(parser.chain(), &case, &mut writer)
    })
}

pub fn diamond(chunks: &[&[u8]]) -> Parsed {
    drive(Parser::diamond(), chunks, |case, _| check_swap(&case))
}

/// It also checks that a packed chain gives the same.
pub fn mixed(chunks: &[&[u8]]) -> Parsed {
    let (mut chain, mut writer) =
        (Chain::<{ capacity(64, 64) }, { capacity(64, 64) }>::new(), DominoWriter::new());
    let parsed = drive(Parser::mixed(&mut chain, MAX_SIDE), chunks, |case, parser| match case {
        MixedCase::Domino(case) => run_grid(parser.chain(), &case, &mut writer),
        MixedCase::Diamond(case) => check_swap(&case),
    });
    assert_eq!(packed(chunks), parsed);
    parsed
}

fn packed(chunks: &[&[u8]]) -> Parsed {
    let mut chain = PackedChain::<{ packed_capacity(64, 64) }, { capacity(64, 64) }>::new();
    let mut writer = DominoWriter::new();
    drive(Parser::mixed(&mut chain, MAX_SIDE), chunks, |case, parser| match case {
        MixedCase::Domino(case) => {
            parser.chain().run().unwrap();
            let answer = [writer.gap(), &text_of(parser.chain())].concat();
            (String::from_utf8(answer).unwrap(), format!("{case:?}"))
        }
        MixedCase::Diamond(case) => check_swap(&case),
    })
}

/// A chain's text, read in pieces of an odd length, which start in both halves of a byte.
pub fn text_of<L: Layout>(chain: &ChainView<L>) -> Vec<u8> {
    let (mut text, mut buffer) = (Vec::new(), [0; 7]);
    while let piece @ [_, ..] = chain.read_text(text.len(), &mut buffer) {
        text.extend(piece);
    }
    text
}

/// Parses `input` whole, after checking that a cut at any one place gives the same.
pub fn split_everywhere(problem: Problem, input: &[u8]) -> Parsed {
    let whole = whole_and_bytewise(problem, input);
    for cut in 0..input.len() {
        let (head, tail) = input.split_at(cut);
        assert_eq!(problem(&[head, tail]), whole, "cut at {cut} of {}", input.escape_ascii());
    }
    whole
}

/// Parses `input` whole, after checking that byte by byte gives the same.
pub fn whole_and_bytewise(problem: Problem, input: &[u8]) -> Parsed {
    let whole = problem(&[input]);
    let bytes: Vec<_> = input.chunks(1).collect();
    assert_eq!(whole, problem(&bytes), "on {}", input.escape_ascii());
    whole
}
