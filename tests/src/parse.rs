//! The core's parsers driven over chunks, with all that they return as a value.

use gridfall_core::Pos;
use gridfall_core::domino::{Cell, Chain, capacity};
use gridfall_core::judge::{DominoCase, DominoWriter, Error, Format, Parser};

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

type Grid = Chain<{ capacity(64, 64) }, { capacity(64, 64) }>;

fn copy_pushed(from: &Grid, to: &mut Grid, case: &DominoCase) {
    to.reset(from.rows(), from.cols()).unwrap();
    for pos in (0..from.rows() * from.cols()).map(|i| Pos::new(i / from.cols(), i % from.cols())) {
        if from.get(pos) != Some(Cell::Empty) {
            to.place(pos).unwrap();
        }
    }
    to.push(case.pos, case.direction).unwrap();
}

pub fn domino(chunks: &[&[u8]]) -> Parsed {
    let (mut chain, mut plain) = (Grid::new(), Grid::new());
    let mut writer = DominoWriter::new();
    drive(Parser::domino(&mut chain, MAX_SIDE), chunks, |case, parser| {
        // Waves never take a fast path, so a second chain that uses them checks `run`.
        copy_pushed(parser.chain(), &mut plain, &case);
        while plain.advance().unwrap() {}
        parser.chain().run().unwrap();
        assert_eq!(parser.chain().text(), plain.text());
        (String::from_utf8(writer.answer(parser.chain()).concat()).unwrap(), format!("{case:?}"))
    })
}

pub fn diamond(chunks: &[&[u8]]) -> Parsed {
    drive(Parser::diamond(), chunks, |case, _| {
        assert_eq!(case.is_legal(), case.board().check(case.swap()).is_legal());
        (case.answer_line().into(), format!("{}{} @{}", case.board(), case.swap(), case.line()))
    })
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
