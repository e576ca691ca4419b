//! The `Sample Input` or `Input` line that comes along when a sample is pasted.

use super::lexer::{Location, Token};

const WORDS: &[u8] = b"SAMPLEINPUT:";
const SECOND_WORD: usize = 6;
const COLON: usize = WORDS.len() - 1;

/// A heading that is partly read.
#[derive(Clone, Copy, Debug)]
pub struct Heading {
    /// Its first letter, which is the fault if this is no heading after all.
    pub first: (Token, Location),
    matched: usize,
}

impl Heading {
    /// No case of either problem starts with one of these letters.
    pub fn start(token: Token, at: Location) -> Option<Self> {
        let word = [0, SECOND_WORD].into_iter().find(|&i| token.ascii() == Some(WORDS[i]))?;
        Some(Self { first: (token, at), matched: word + 1 })
    }

    /// Whether the heading's line is over, or `None` if `token` does not fit.
    pub fn take(&mut self, token: Token) -> Option<bool> {
        let is_whole = self.matched >= COLON;
        match token {
            Token::LineEnd => is_whole.then_some(true),
            Token::Blank => (is_whole || self.matched == SECOND_WORD).then_some(false),
            _ if token.ascii()? == *WORDS.get(self.matched)? => {
                self.matched += 1;
                Some(false)
            }
            _ => None,
        }
    }
}
