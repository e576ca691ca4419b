//! Growing a grid with no tie, by following its push and deciding each cell as it is
//! first hit. The puzzle's levels and the command's test data are made so.

use super::hits;
use crate::{Direction, Pos};

/// A cell of a grid that is being grown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plot {
    /// Nothing has hit it.
    Undecided,
    /// One domino of the last wave has, so it may have a domino.
    HitOnce,
    /// It has none.
    Empty,
    /// It has one.
    Domino,
}

/// Lets `wave` hit `plots`, which are rows of `cols`. Each undecided plot that it hits is
/// added to `hit`, in order, with the way that a domino there would fall. One that is hit
/// twice would be a tie, and is left empty.
pub fn strike(
    wave: &[(Pos, Direction)],
    plots: &mut [Plot],
    cols: usize,
    hit: &mut impl Extend<(Pos, Direction)>,
) {
    let rows = plots.len() / cols;
    for &(from, falling) in wave {
        for way in hits(falling) {
            let pos = from.step(way);
            if pos.row >= rows || pos.col >= cols {
                continue;
            }
            let plot = &mut plots[pos.row * cols + pos.col];
            match plot {
                Plot::Undecided => {
                    *plot = Plot::HitOnce;
                    hit.extend([(pos, way)]);
                }
                Plot::HitOnce => *plot = Plot::Empty,
                Plot::Empty | Plot::Domino => {}
            }
        }
    }
}
