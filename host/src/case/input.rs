//! Many cases, held as the judge's text.

use std::ops::Range;

use gridfall_core::judge::strict::MAX_SIDE;
use gridfall_core::judge::{DiamondCase, DominoCase, DominoWriter, Format, Parser};

use super::{Case, Grid};
use crate::args::Problem;
use crate::failure::{Failure, Result};
use crate::storage::{self, Chain};

/// Strict input. It may be as large as a user's file, so all that copies it can fail for lack
/// of memory, and it is not `Clone`.
pub(crate) struct Input {
    problem: Problem,
    text: Vec<u8>,
    /// Where each case starts in `text`.
    starts: Vec<usize>,
}

impl Input {
    pub(crate) fn empty(problem: Problem) -> Self {
        Self { problem, text: Vec::new(), starts: Vec::new() }
    }

    pub(crate) fn of(problem: Problem, cases: &[Case]) -> Result<Self> {
        let mut input = Self::empty(problem);
        for case in cases {
            input.push(case.to_string().as_bytes())?;
        }
        Ok(input)
    }

    /// Adds one case, given as strict text.
    pub(crate) fn push(&mut self, case: &[u8]) -> Result {
        storage::append(&mut self.starts, &[self.text.len()])?;
        storage::append(&mut self.text, case)
    }

    /// A copy with only the cases whose indices `is_kept` accepts.
    pub(crate) fn filtered(&self, is_kept: impl Fn(usize) -> bool) -> Result<Self> {
        let mut kept = Self::empty(self.problem);
        for index in self.indices().filter(|&index| is_kept(index)) {
            kept.push(self.case(index))?;
        }
        Ok(kept)
    }

    pub(crate) fn problem(&self) -> Problem {
        self.problem
    }

    pub(crate) fn text(&self) -> &[u8] {
        &self.text
    }

    pub(crate) fn case_count(&self) -> usize {
        self.starts.len()
    }

    pub(crate) fn indices(&self) -> Range<usize> {
        0..self.case_count()
    }

    /// The text of one case.
    pub(crate) fn case(&self, index: usize) -> &[u8] {
        let end = self.starts.get(index + 1).copied().unwrap_or(self.text.len());
        &self.text[self.starts[index]..end]
    }

    pub(crate) fn diamond(&self, index: usize) -> Result<DiamondCase> {
        self.parse(index, Parser::diamond())
    }

    /// Sets a DomiNo Grid case up in `chain`, and pushes.
    pub(crate) fn load(&self, index: usize, chain: &mut Chain) -> Result<DominoCase> {
        self.parse(index, Parser::domino(chain, MAX_SIDE))
    }

    pub(crate) fn grid(&self, index: usize) -> Result<Grid> {
        let mut chain = storage::chain();
        let case = self.load(index, &mut chain)?;
        Ok(Grid::parsed(&case, &chain))
    }

    fn parse<F: Format>(&self, index: usize, mut parser: Parser<F>) -> Result<F::Case> {
        let case = parser.feed(&mut self.case(index)).map_err(Failure::other)?;
        case.ok_or_else(|| Failure::other("a case is cut short"))
    }

    /// The judge's output.
    pub(crate) fn answer(&self) -> Result<Vec<u8>> {
        let mut answer = Vec::new();
        let (mut chain, mut writer) = (storage::chain(), DominoWriter::new());
        for index in self.indices() {
            match self.problem {
                Problem::Diamond => {
                    storage::append(&mut answer, self.diamond(index)?.answer_line().as_bytes())?;
                }
                Problem::Domino => {
                    self.load(index, &mut chain)?;
                    chain.run().map_err(Failure::other)?;
                    storage::append(&mut answer, writer.gap())?;
                    storage::append(&mut answer, chain.text())?;
                }
            }
        }
        Ok(answer)
    }
}
