//! One run of the program, judged.

use std::process::ExitStatus;

use super::program::{End, Program, Ran};
use crate::case::{self, Case};
use crate::failure::Result;

/// Output may be twice as long as ours, and this much more.
const SPARE_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    WrongAnswer,
    /// Only white space differs, first in this way.
    Layout(&'static str),
    TimeLimit,
    OutputLimit,
    Crash(ExitStatus),
}

pub struct Trial {
    pub cases: Vec<Case>,
    pub expected: Vec<u8>,
    pub ran: Ran,
    /// `None` if the program is right.
    pub verdict: Option<Verdict>,
}

impl Trial {
    pub fn run(program: &Program, cases: Vec<Case>) -> Result<Self> {
        let expected = case::answer(&cases)?;
        let mut ran = program.run(&case::input(&cases), 2 * expected.len() + SPARE_BYTES)?;
        if cfg!(windows) {
            // There, a right program's `\n` comes out as CRLF.
            ran.stdout = String::from_utf8_lossy(&ran.stdout).replace("\r\n", "\n").into();
        }
        let ink = |text| <[u8]>::iter(text).filter(|byte| !byte.is_ascii_whitespace());
        let verdict = match ran.end {
            End::OutOfTime => Some(Verdict::TimeLimit),
            End::Flooded => Some(Verdict::OutputLimit),
            End::Exited(status) if !status.success() => Some(Verdict::Crash(status)),
            _ if ran.stdout == expected => None,
            _ if ink(&ran.stdout).eq(ink(&expected)) => {
                Some(Verdict::Layout(layout_fault(&expected, &ran.stdout)))
            }
            _ => Some(Verdict::WrongAnswer),
        };
        Ok(Self { cases, expected, ran, verdict })
    }

    /// The byte of our output, and of the program's, where they first differ. Unless the fault
    /// is one of layout, this passes over white space, to point at a wrong answer.
    pub fn first_difference(&self) -> (usize, usize) {
        let counts = |byte: &u8| {
            matches!(self.verdict, Some(Verdict::Layout(_))) || !byte.is_ascii_whitespace()
        };
        let [mut ours, mut theirs] = [&self.expected, &self.ran.stdout]
            .map(|text| text.iter().enumerate().filter(|(_, byte)| counts(byte)));
        loop {
            match (ours.next(), theirs.next()) {
                (Some((_, a)), Some((_, b))) if a == b => {}
                (a, b) => {
                    return (
                        a.map_or(self.expected.len(), |(at, _)| at),
                        b.map_or(self.ran.stdout.len(), |(at, _)| at),
                    );
                }
            }
        }
    }
}

fn layout_fault(ours: &[u8], theirs: &[u8]) -> &'static str {
    let same = ours.iter().zip(theirs).take_while(|(a, b)| a == b).count();
    let starts_line = same == 0 || ours[same - 1] == b'\n';
    match (ours.get(same), theirs.get(same)) {
        (_, Some(b'\r')) => "a line ends with CR, not LF alone",
        (None, Some(b'\n')) => "a blank line after the last case",
        (None, _) => "blanks after the last line",
        (_, None) => "no newline after the last line",
        (_, Some(b'\n')) if same == 0 => "a blank line before the first case",
        (_, Some(b'\n')) if starts_line => "a blank line too many",
        (_, Some(b'\n')) => "a line is broken in two",
        (Some(b'\n'), Some(b' ' | b'\t')) => "a blank at the end of a line",
        (_, Some(b' ' | b'\t')) => "a stray blank in a line",
        (Some(b'\n'), _) if starts_line => "no blank line between cases",
        (Some(b'\n'), _) => "no newline at the end of a line",
        _ => "a space is missing",
    }
}
