//! The part of a grid that is shown.

use std::ops::Range;

use crate::args::{Crop, Span};
use crate::failure::{Failure, Result};

/// The rows and the columns, counted from 0, that `crop` leaves of a grid of this shape.
pub(super) fn apply(crop: &Crop, rows: usize, cols: usize) -> Result<[Range<usize>; 2]> {
    let within = |span: &Option<Span>, len: usize, name: &str| match span {
        None => Ok(0..len),
        Some(span) if *span.start() <= len => Ok(span.start() - 1..len.min(*span.end())),
        Some(span) => Err(Failure::Other(format!(
            "there is no {name} {}: the grid is {rows}x{cols}",
            span.start()
        ))),
    };
    Ok([within(&crop.rows, rows, "row")?, within(&crop.cols, cols, "column")?])
}
