//! The lines that come along when a sample is pasted: `Sample Input 2:`, `Output` and
//! the like.

use super::lexer::Token;

const WORDS: &[u8] = b"SAMPLE INPUT OUTPUT ";
const INPUT: u8 = 7;
const OUTPUT: u8 = 13;

/// A heading that is partly read: where in `WORDS` its next letter is.
#[derive(Clone, Copy, Debug)]
pub struct Heading(u8);

impl Heading {
    pub fn start(token: Token) -> Option<Self> {
        let starts = |&at: &u8| token.ascii() == Some(WORDS[usize::from(at)]);
        [0, INPUT, OUTPUT].into_iter().find(starts).map(|at| Self(at + 1))
    }

    pub const fn is_of_output(self) -> bool {
        self.0 > OUTPUT
    }

    /// Whether the heading's line is over, or `None` if `token` does not fit.
    pub fn take(&mut self, token: Token) -> Option<bool> {
        match (WORDS[usize::from(self.0)], token) {
            (b' ', Token::Blank) => {}
            (b' ', _) if self.0 < INPUT => {
                *self = Self::start(token).filter(|next| next.0 > INPUT)?
            }
            (b' ', Token::LineEnd) => return Some(true),
            (b' ', Token::Char('0'..='9' | '#' | ':')) => {}
            (letter, _) => self.0 += (token.ascii()? == letter).then_some(1)?,
        }
        Some(false)
    }
}
