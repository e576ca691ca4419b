//! The part of a grid that is shown.

use std::num::NonZero;
use std::ops::{Range, RangeInclusive};

use crate::failure::{Failure, Result};

type Span = RangeInclusive<usize>;

#[derive(clap::Args)]
pub struct Crop {
    /// Show only these rows, counted from 1
    #[arg(long, value_name = "FIRST-LAST", value_parser = span)]
    rows: Option<Span>,
    /// Show only these columns
    #[arg(long, value_name = "FIRST-LAST", value_parser = span)]
    cols: Option<Span>,
}

fn span(text: &str) -> std::result::Result<Span, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match [first, last].map(|number| number.trim().parse().map(NonZero::get)) {
        [Ok(first), Ok(last)] if first <= last => Ok(first..=last),
        _ => Err("expected a number from 1, or two in order such as 10-40"),
    }
}

impl Crop {
    /// The rows and the columns, counted from 0, that it leaves of a grid of this shape.
    pub fn of(&self, rows: usize, cols: usize) -> Result<[Range<usize>; 2]> {
        let within = |span: &Option<Span>, len: usize, name: &str| match span {
            None => Ok(0..len),
            Some(span) if *span.start() <= len => Ok(span.start() - 1..len.min(*span.end())),
            Some(span) => Err(Failure::Other(format!(
                "there is no {name} {}: the grid is {rows}x{cols}",
                span.start()
            ))),
        };
        Ok([within(&self.rows, rows, "row")?, within(&self.cols, cols, "column")?])
    }
}
