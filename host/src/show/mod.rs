//! `gridfall show`: why a case has its answer.

mod crop;
pub(crate) mod diamond;
pub(crate) mod domino;
mod gif;
mod json;
mod waves;

use std::num::NonZero;
use std::ops::ControlFlow::{Break, Continue};
use std::slice;

use gridfall_core::judge::{Format, Parser};

use crate::args::{Crop, Selection, Show};
use crate::destination::Destination;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::source::Source;
use crate::storage::{self, MAX_SIDE};
pub(crate) use waves::Waves;

pub(crate) fn run(command: &Show) -> Result {
    match command {
        Show::Domino { selection, gif, force, crop } => {
            let input = slice::from_ref(&selection.path);
            let destination = |path| Destination::for_option("--gif", path, *force, input, &[]);
            let gif = gif.as_deref().map(destination).transpose()?;
            dominoes(selection, gif.as_ref(), crop)
        }
        Show::Diamond(selection) => {
            let colour = selection.colour.is_on();
            each_chosen(selection, selection.case, Parser::diamond(), |number, case, _, output| {
                write_heading(selection, selection.case, number, output)?;
                if selection.json {
                    return json::diamond(number, &case, output);
                }
                diamond::write(&case, colour, output)
            })
        }
    }
}

fn dominoes(selection: &Selection, gif: Option<&Destination>, crop: &Crop) -> Result {
    let (mut chain, colour) = (storage::chain(), selection.colour.is_on());
    let chosen = selection.case.or(gif.and(NonZero::new(1)));
    each_chosen(
        selection,
        chosen,
        Parser::domino(&mut chain, MAX_SIDE),
        |number, case, parser, output| {
            if gif.is_none_or(|file| !file.is_stdout()) {
                write_heading(selection, chosen, number, output)?;
            }
            let mut waves = Waves::trace(parser.chain())?;
            waves.shown = crop::apply(crop, waves.chain.rows(), waves.chain.cols())?;
            match gif {
                _ if selection.json => return json::domino(number, &case, &waves, output),
                Some(file) if file.is_stdout() => return gif::write(&waves, file),
                Some(file) => gif::write(&waves, file)?,
                None => domino::write_grid(&waves, colour, output)?,
            }
            domino::write_summary(&case, &waves, output)
        },
    )
}

fn write_heading(
    selection: &Selection,
    chosen: Option<NonZero<u64>>,
    number: u64,
    output: &mut Output,
) -> Result {
    let gap = if chosen.is_none() && number > 1 { "\n" } else { "" };
    if selection.json { Ok(()) } else { writeln!(output, "{gap}Case {number}") }
}

/// Shows every case, or only the `chosen` one.
fn each_chosen<F: Format>(
    selection: &Selection,
    chosen: Option<NonZero<u64>>,
    mut parser: Parser<F>,
    mut show: impl FnMut(u64, F::Case, &mut Parser<F>, &mut Output) -> Result,
) -> Result {
    let (source, chosen, mut number) =
        (Source::open(&selection.path)?, chosen.map(NonZero::get), 0);
    let name = source.name().to_owned();
    Output::in_colour(|output| {
        source.for_each_case(&mut parser, output, |case, parser, output| {
            number += 1;
            if chosen.is_some_and(|chosen| chosen != number) {
                return Ok(Continue(()));
            }
            show(number, case, parser, output)?;
            Ok(if chosen.is_some() { Break(()) } else { Continue(()) })
        })
    })?;
    match chosen.filter(|&chosen| chosen > number) {
        Some(chosen) => {
            Err(Failure::Other(format!("there is no case {chosen}: {name} has {number}")))
        }
        None => Ok(()),
    }
}
