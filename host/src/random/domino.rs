//! Grids with long chains and no tie.
//!
//! A random grid nearly always has a tie, so the chain is grown first. Each cell
//! is decided when it is first hit, and one that two dominoes hit at once is left
//! empty. The cells that are never hit then make up the density.

use gridfall_core::domino::plots::{Plot, strike};
use gridfall_core::{Direction, Pos};

use super::Dice;
use crate::args::Shape;
use crate::case::{Case, Grid};
use crate::failure::{Failure, Result};
use crate::storage;

/// Pushes tried, if none topples a third of the dominoes. The best is used.
const TRIES: usize = 8;
/// The chance in percent that a cell hit once has a domino...
const GROWTH: usize = 70;
/// ...unless the next wave has fewer than this, when it always has.
const THIN_WAVE: usize = 2;

struct Plan {
    plots: Vec<Plot>,
    push: (Pos, Direction),
    fallen: usize,
}

pub(crate) fn case(dice: &mut Dice, shape: &Shape) -> Result<Case> {
    let (rows, cols) = (shape.rows, shape.cols);
    let dominoes = (rows * cols * usize::from(shape.density)).div_ceil(100);
    let mut best = grow(dice, shape, dominoes)?;
    for _ in 1..TRIES {
        if 3 * best.fallen < dominoes {
            best = std::cmp::max_by_key(best, grow(dice, shape, dominoes)?, |plan| plan.fallen);
        }
    }

    let mut wanted = dominoes - best.fallen;
    let mut undecided = best.plots.iter().filter(|&&plot| plot == Plot::Undecided).count();
    Ok(Case::Domino(Grid::new((rows, cols), best.push, |pos| {
        let plot = best.plots[pos.row * cols + pos.col];
        if plot != Plot::Undecided {
            return plot == Plot::Domino;
        }
        let is_placed = dice.below(undecided) < wanted;
        (undecided, wanted) = (undecided - 1, wanted - usize::from(is_placed));
        is_placed
    })))
}

/// Grows a chain until it dies, or has used up the dominoes or the gaps.
fn grow(dice: &mut Dice, &Shape { rows, cols, .. }: &Shape, dominoes: usize) -> Result<Plan> {
    let index = |pos: Pos| pos.row * cols + pos.col;
    let push = (Pos::new(dice.below(rows), dice.below(cols)), dice.pick(&Direction::ALL));
    let mut plots = storage::filled(Plot::Undecided, rows * cols).map_err(Failure::other)?;
    plots[index(push.0)] = Plot::Domino;
    let (mut wave, mut fallen, mut decided) = (vec![push], 1, 1);
    // Some must stay standing, or a solver that topples too many would pass.
    let most = dominoes - dominoes / 4;
    while !wave.is_empty() {
        let mut hit = Vec::new();
        strike(&wave, &mut plots, cols, &mut hit);
        wave.clear();
        decided += hit.len();
        // Ending the chain takes a wall of gaps, so it must end while there are enough.
        let has_gaps = decided - fallen <= rows * cols - dominoes;
        while !hit.is_empty() {
            let (pos, way) = hit.swap_remove(dice.below(hit.len()));
            let is_wanted = wave.len() < THIN_WAVE || dice.below(100) < GROWTH;
            let plot = &mut plots[index(pos)];
            if *plot == Plot::HitOnce && has_gaps && fallen < most && is_wanted {
                (*plot, fallen) = (Plot::Domino, fallen + 1);
                wave.push((pos, way));
            } else {
                *plot = Plot::Empty;
            }
        }
    }
    Ok(Plan { plots, push, fallen })
}
