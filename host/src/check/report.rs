//! What went wrong, on which input, and why our answer is right.

use gridfall_core::domino::Cell;
use gridfall_core::judge::{Format, Parser, strict};
use gridfall_core::{Direction, Pos};

use super::diff;
use super::shrink::{self, Shrunk};
use super::verdict::{Trial, Verdict};
use crate::args::{Check, Problem};
use crate::case::{self, Case};
use crate::failure::{Failure, Result, printable};
use crate::output::Output;
use crate::show::{self, Waves};
use crate::storage;

/// The most that is quoted of the input, and of standard error.
const LINES: usize = 40;
const COLUMNS: usize = 160;
/// A grid with a longer side is not drawn.
const DRAWN_SIDE: usize = 20;

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn size(cases: &[Case]) -> String {
    format!("{}, {}", count(cases.len(), "case"), count(case::input(cases).len(), "byte"))
}

pub fn write(check: &Check, name: &str, shrunk: &Shrunk, output: &mut Output) -> Result {
    let Trial { cases, expected, ran, verdict: Some(verdict) } = &shrunk.trial else {
        return Ok(());
    };
    match verdict {
        Verdict::WrongAnswer => writeln!(output, "Wrong answer on {name}."),
        Verdict::Layout(fault) => writeln!(output, "Layout only on {name}: {fault}."),
        Verdict::TimeLimit => {
            let seconds = check.time_limit.as_secs_f64();
            writeln!(output, "Time limit on {name}: still running after {seconds} s.")
        }
        Verdict::OutputLimit => writeln!(output, "Output limit on {name}: far too much output."),
        Verdict::Crash(status) => writeln!(output, "Crash on {name}: {status}."),
    }?;
    if shrunk.needs_company {
        writeln!(output, "Each case passes alone, so the fault is in going from one to the next.")?;
    }

    let input = case::input(cases);
    write!(output, "\nInput ({}", size(cases))?;
    if input.len() < shrunk.first_len {
        write!(output, ", shrunk from {}", shrunk.first_len)?;
    }
    if !shrunk.is_finished {
        write!(output, "; shrinking stopped after {} s", shrink::TIME.as_secs())?;
    }
    writeln!(output, "):")?;
    if quote(input.lines(), output)? && check.save.is_none() {
        writeln!(output, "--save FILE writes all of it.")?;
    }

    let at = shrunk.trial.first_difference();
    if ran.stdout == *expected {
        writeln!(output, "\nThe output was right.")?;
    } else {
        writeln!(output, "\nOutput, with differences marked ^:")?;
        diff::write(expected, &ran.stdout, at, output)?;
    }
    if !ran.stderr.is_empty() {
        let stderr = String::from_utf8_lossy(&ran.stderr);
        writeln!(output, "\nThe end of its standard error:")?;
        quote(stderr.lines().skip(stderr.lines().count().saturating_sub(LINES)), output)?;
    }
    if at.0 < expected.len() && !matches!(verdict, Verdict::Layout(_)) {
        explain(check, &input, diff::locate(expected, at.0), output)?;
    }
    Ok(())
}

/// Writes as much as is fit to read, and tells whether there was more.
fn quote<'a>(mut lines: impl Iterator<Item = &'a str>, output: &mut Output) -> Result<bool> {
    let mut is_cut = false;
    for line in lines.by_ref().take(LINES) {
        let text: String = line.chars().take(COLUMNS).map(printable).collect();
        let is_long = line.chars().count() > COLUMNS;
        writeln!(output, "{text}{}", if is_long { "..." } else { "" })?;
        is_cut |= is_long;
    }
    lines.next().map_or(Ok(is_cut), |_| writeln!(output, "...").map(|()| true))
}

/// Shows the case whose answer has this line and column of our output.
fn explain(check: &Check, input: &str, at: (usize, usize), output: &mut Output) -> Result {
    let ((mut line, col), mut input, colour) = (at, input.as_bytes(), check.colour.is_on());
    let mut chain = storage::chain();
    let (mut dominoes, mut diamonds) =
        (Parser::domino(&mut chain, strict::MAX_SIDE), Parser::diamond());
    for number in 1.. {
        let heading = format!("\nWhy case {number} has the expected answer:");
        if let Problem::Diamond = check.problem {
            let case = next(&mut diamonds, &mut input)?;
            if number > line {
                writeln!(output, "{heading}")?;
                return show::diamond::write(&case, colour, output);
            }
            continue;
        }
        let (case, chain) = (next(&mut dominoes, &mut input)?, dominoes.chain());
        if line > chain.rows() {
            line -= chain.rows() + 1;
            continue;
        }
        writeln!(output, "{heading}")?;
        let waves = Waves::trace(chain)?;
        if waves.chain.rows().max(waves.chain.cols()) <= DRAWN_SIDE {
            show::domino::write_grid(&waves, colour, output)?;
        }
        show::domino::write_summary(&case, &waves, output)?;
        let pos = Pos::new(line, col);
        return writeln!(output, "At {pos}, {}.", fate(&waves, pos));
    }
    Ok(())
}

fn next<F: Format>(parser: &mut Parser<F>, input: &mut &[u8]) -> Result<F::Case> {
    parser.feed(input).map_err(Failure::other)?.ok_or(Failure::other("a case is missing"))
}

fn fate(waves: &Waves<'_>, pos: Pos) -> String {
    let traced = waves.at(pos);
    let way = match traced.cell {
        Cell::Empty => return "there is no domino".to_owned(),
        Cell::Standing => return "no falling domino hits this one, so it stands".to_owned(),
        Cell::Fallen(way) => way,
    };
    let (letter, wave) = (char::from(way.letter()), traced.wave);
    if wave == 1 {
        return format!("the domino is pushed {letter}");
    }
    let from = pos.step(Direction::ALL[(way as usize + 4) % 8]);
    format!("the domino is first hit from {from}, so it falls {letter} in wave {wave}")
}
