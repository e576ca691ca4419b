//! The DomiNo Grid suite.
//!
//! No input has more than a few large grids or a few hundred small ones, so that a right
//! program in a slow language is in time.

use gridfall_core::Direction::{self, *};
use gridfall_core::Pos;
use gridfall_core::judge::strict::MAX_SIDE;

use super::{Recipe, tree};
use crate::args::Shape;
use crate::case::{Case, Grid};
use crate::failure::Result;
use crate::random::{self, Dice};

const LAST: usize = MAX_SIDE - 1;
const LARGEST: (usize, usize) = (MAX_SIDE, MAX_SIDE);
const CORNER: Pos = Pos::new(0, 0);

pub(super) const RECIPES: &[Recipe] = &[
    ("one-cell", |_| cases([full((1, 1), CORNER, East)])),
    ("directions", |_| cases([(1, 1), (3, 3), (2, 4), (4, 2)].into_iter().flat_map(every_push))),
    ("small", |dice| Ok(random(dice, 300, 8))),
    ("mixed-sizes", |dice| Ok(random(dice, 100, 60))),
    ("one-row", |_| cases(line((1, MAX_SIDE)))),
    ("one-column", |_| cases(line((MAX_SIDE, 1)))),
    ("edges", |_| cases([(5, 9), (9, 5), LARGEST].into_iter().flat_map(edges))),
    ("large-then-small", large_then_small),
    ("not-square", |dice| grown(dice, &[(7, MAX_SIDE), (MAX_SIDE, 7), (LAST, 260), (260, LAST)])),
    ("most-fallen", |_| cases([full(LARGEST, Pos::new(MAX_SIDE / 2, MAX_SIDE / 2), East)])),
    ("widest-wave", |_| cases([widest_wave()])),
    ("most-waves", |_| cases([snake(), spiral()])),
    ("largest", |dice| grown(dice, &[LARGEST; 3])),
];

fn cases(grids: impl IntoIterator<Item = Grid>) -> Result<Vec<Case>> {
    Ok(grids.into_iter().map(Case::Domino).collect())
}

/// Grids of any shape up to `side`, from sparse to as full as they can be.
pub(super) fn random(dice: &mut Dice, count: usize, side: usize) -> Vec<Case> {
    let mut grid = || {
        let side = dice.pick(&[side, side, side / 2]);
        let size = (1 + dice.below(side), 1 + dice.below(side));
        let push = (Pos::new(dice.below(size.0), dice.below(size.1)), dice.pick(&Direction::ALL));
        let density = dice.pick(&[40, 60, 75, 90, 100]);
        Grid::new(size, push, |_| dice.below(100) < density).untied()
    };
    (0..count).map(|_| Case::Domino(grid())).collect()
}

fn grown(dice: &mut Dice, sizes: &[(usize, usize)]) -> Result<Vec<Case>> {
    let shapes = sizes.iter().map(|&(rows, cols)| Shape { rows, cols, density: 60 });
    shapes.map(|shape| random::domino::case(dice, &shape)).collect()
}

fn full(size: (usize, usize), pos: Pos, direction: Direction) -> Grid {
    Grid::new(size, (pos, direction), |_| true).untied()
}

fn every_push(size @ (rows, cols): (usize, usize)) -> impl Iterator<Item = Grid> {
    let cells = (0..rows * cols).map(move |i| Pos::new(i / cols, i % cols));
    cells.flat_map(move |pos| Direction::ALL.map(|way| full(size, pos, way)))
}

/// Pushed every way, at both ends and in the middle.
fn line(size @ (rows, cols): (usize, usize)) -> impl Iterator<Item = Grid> {
    let cells = [CORNER, Pos::new(rows / 2, cols / 2), Pos::new(rows - 1, cols - 1)];
    cells.into_iter().flat_map(move |pos| Direction::ALL.map(|way| full(size, pos, way)))
}

/// First dominoes that stay standing, and then fallen ones, lie just outside each next grid.
fn large_then_small(_: &mut Dice) -> Result<Vec<Case>> {
    let sizes = [(60, 90), (40, 30), (9, 20), (5, 5), (2, 3), (1, 1)];
    let small = || sizes.map(|size| full(size, CORNER, SouthEast));
    let large = |way| [full(LARGEST, CORNER, way)];
    cases(large(NorthWest).into_iter().chain(small()).chain(large(SouthEast)).chain(small()))
}

/// One line of dominoes from the top left corner. Each leg is a direction and a length.
/// The cell at each turn is left out, since a chain turns only 45 degrees at a time.
fn track(size: (usize, usize), legs: &[(Direction, usize)]) -> Grid {
    let (mut grid, mut pos) = (Grid::new(size, (CORNER, legs[0].0), |_| false), CORNER);
    for &(way, len) in legs {
        for step in 1..=len {
            pos = pos.step(way);
            grid.cells[pos.row][pos.col] = step < len;
        }
    }
    grid
}

/// Round all four edges, each way.
fn edges(size @ (rows, cols): (usize, usize)) -> [Grid; 2] {
    let (down, across) = (rows - 1, cols - 1);
    [
        track(size, &[(East, across), (South, down), (West, across), (North, down - 1)]),
        track(size, &[(South, down), (East, across), (North, down), (West, across - 1)]),
    ]
}

/// To and fro along every third row, which is the tightest turn.
fn snake() -> Grid {
    let legs = [(East, LAST), (South, 3), (West, LAST), (South, 3)].into_iter().cycle();
    track(LARGEST, &Vec::from_iter(legs.take(2 * (LAST / 3) + 1)))
}

/// It never turns back, so it can take every second row and column.
fn spiral() -> Grid {
    let lengths = (3..=LAST).rev().step_by(2).flat_map(|len| [len; 2]);
    let ways = [East, South, West, North].into_iter().cycle();
    track(LARGEST, &Vec::from_iter(ways.zip([LAST].into_iter().chain(lengths))))
}

fn widest_wave() -> Grid {
    let mut cells = vec![vec![false; MAX_SIDE]; MAX_SIDE];
    let push =
        tree::plant(tree::JUDGES_LEVELS, MAX_SIDE, &mut |pos| cells[pos.row][pos.col] = true);
    Grid { cells, push }
}
