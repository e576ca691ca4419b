//! The lines that come along when a sample is pasted: `Sample Input 2:`, `Output` and
//! the like.

use super::lexer::Token;

const WORDS: &[u8] = b"SAMPLE INPUT OUTPUT ";
const INPUT: u8 = 7;
const OUTPUT: u8 = 13;

/// A heading that is partly read: where in `WORDS` its next letter is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Heading(u8);

impl Heading {
    pub(super) fn start(token: Token) -> Option<Self> {
        let starts = |&at: &u8| token.ascii() == Some(WORDS[usize::from(at)]);
        [0, INPUT, OUTPUT].into_iter().find(starts).map(|at| Self(at + 1))
    }

    pub(super) fn take(&mut self, token: Token) -> Reading {
        let is_after_sample = self.0 < INPUT;
        match (WORDS[usize::from(self.0)], token) {
            (b' ', Token::Blank) => {}
            (b' ', _) if is_after_sample => match Self::start(token) {
                Some(second_word) if second_word.0 > INPUT => *self = second_word,
                _ => return Reading::NoHeading,
            },
            (b' ', Token::LineEnd) if self.0 > OUTPUT => return Reading::OfOutput,
            (b' ', Token::LineEnd) => return Reading::OfInput,
            (b' ', Token::Char('0'..='9' | '#' | ':')) => {}
            (letter, _) if token.ascii() == Some(letter) => self.0 += 1,
            _ => return Reading::NoHeading,
        }
        Reading::Unfinished
    }
}

/// What a line is, as far as it has been read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    Unfinished,
    /// A whole heading, with its line end.
    OfInput,
    OfOutput,
    NoHeading,
}
