//! `--port`: each case goes to a board in clean form, and the board's answer is written if it
//! agrees with this computer's.

use std::collections::VecDeque;

use gridfall_core::Pos;
use gridfall_core::judge::{DiamondCase, DominoCase};

use super::Solver;
use super::connection::{Connection, Fault};
use crate::case::{Case, DIAMOND_ANSWERS, is_answer_cell};
use crate::failure::{Failure, Result, printable_text};
use crate::output::{Flush, Output};
use crate::storage::Chain;

/// Diamond cases that may await their answers: enough to keep the line busy, and
/// few enough for a micro:bit's queue to hold them all. Grids go one at a time.
const WINDOW: usize = 8;

pub(super) struct Remote<'a> {
    port: String,
    connection: Connection,
    output: &'a mut Output,
    /// The name and the right answer of each Diamond case that the board has yet to answer.
    awaited: VecDeque<(String, &'static str)>,
}

impl<'a> Remote<'a> {
    pub(super) fn open(path: &str, output: &'a mut Output) -> Result<Self> {
        let port = printable_text(path);
        let connection = Connection::open(path)
            .map_err(|cause| Failure::Other(format!("cannot open {port}: {cause}")))?;
        let mut remote = Self { port, connection, output, awaited: VecDeque::new() };
        remote.connection.greet().map_err(|fault| remote.fail(fault, "the greeting"))?;
        Ok(remote)
    }

    fn await_verdicts(&mut self, leave: usize) -> Result {
        while self.awaited.len() > leave
            && let Some((case, expected)) = self.awaited.pop_front()
        {
            let line =
                self.connection.receive(|line| DIAMOND_ANSWERS.map(str::as_bytes).contains(&line));
            let line = line.map_err(|fault| self.fail(fault, &case))?;
            if line != expected.as_bytes() {
                let got = String::from_utf8_lossy(line.trim_ascii_end());
                let difference = format!("expected \"{}\", got \"{got}\"", expected.trim_end());
                return Err(self.fail(Fault::Wrong(difference), &case));
            }
            self.output.write(&line)?;
            self.output.flush()?;
        }
        Ok(())
    }

    /// No later answer is wanted after this.
    fn fail(&mut self, fault: Fault, case: &str) -> Failure {
        self.awaited.clear();
        let port = &self.port;
        Failure::Other(match fault {
            Fault::Silent => format!("the board on {port} did not answer {case}"),
            Fault::Lost(cause) => format!("lost the board on {port} during {case}: {cause}"),
            Fault::Refused(cause) => format!("the board on {port} refused {case}: {cause}"),
            Fault::Garbled(line) => {
                format!("the board on {port} sent \"{line}\", which is no answer to {case}")
            }
            Fault::Wrong(how) => format!("the board on {port} is wrong about {case}: {how}"),
        })
    }
}

impl Flush for Remote<'_> {
    fn flush(&mut self) -> Result {
        self.await_verdicts(0)
    }
}

impl Solver for Remote<'_> {
    fn domino(&mut self, file: &str, case: DominoCase, chain: &mut Chain, gap: &[u8]) -> Result {
        let (rows, cols) = (chain.rows(), chain.cols());
        let name = format!("the {rows}x{cols} grid at {file}:{}", case.line);
        let answer =
            topple(&mut self.connection, case, chain).map_err(|fault| self.fail(fault, &name))?;
        chain.run().map_err(Failure::other)?;
        let expected = chain.text();
        if let Some(at) = expected.iter().zip(&answer).position(|(ours, theirs)| ours != theirs) {
            let pos = Pos::new(at / (cols + 1), at % (cols + 1));
            let (expected, got) = (char::from(expected[at]), char::from(answer[at]));
            let difference = format!("expected '{expected}' at {pos}, got '{got}'");
            return Err(self.fail(Fault::Wrong(difference), &name));
        }
        self.output.write(gap)?;
        self.output.write(&answer)?;
        self.output.flush()
    }

    fn diamond(&mut self, file: &str, case: &DiamondCase) -> Result {
        self.await_verdicts(WINDOW - 1)?;
        let text = Case::Diamond(case.board(), case.swap()).to_string();
        let name = format!("the case at {file}:{}", case.line());
        if let Err(fault) = self.connection.send(text.as_bytes()) {
            self.flush()?;
            return Err(self.fail(fault, &name));
        }
        self.awaited.push_back((name, case.answer_line()));
        Ok(())
    }
}

/// The board's answer to a chain that is pushed and not yet run.
fn topple(
    connection: &mut Connection,
    case: DominoCase,
    chain: &Chain,
) -> std::result::Result<Vec<u8>, Fault> {
    let (rows, cols, push) = (chain.rows(), chain.cols(), case.direction.letter());
    connection.allow_for(rows * cols);
    connection.send(format!("{rows} {cols}\n").as_bytes())?;
    for row in chain.text().chunks(cols + 1) {
        // A grid too large is refused at its first line, and the rest could take minutes.
        connection.check_refusal()?;
        connection.send(&Vec::from_iter(row.iter().map(|&c| if c == push { b'X' } else { c })))?;
    }
    let (row, col) = (case.pos.row + 1, case.pos.col + 1);
    connection.send(format!("{row} {col} {}\n", char::from(push)).as_bytes())?;

    let is_row =
        |line: &[u8]| line.len() == cols + 1 && line[..cols].iter().copied().all(is_answer_cell);
    let mut answer = Vec::new();
    for _ in 0..rows {
        answer.extend(connection.receive(is_row)?);
    }
    Ok(answer)
}
