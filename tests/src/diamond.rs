//! Diamond on vectors, by looking at every window of three.

use alloc::string::{String, ToString};
use alloc::{collections::BTreeSet, format, vec::Vec};

use gridfall_core::diamond::Board;

use crate::{Dice, lines};

pub type Cell = (usize, usize);
pub type Rows = Vec<Vec<u8>>;

pub const LETTERS: &[u8; 7] = b"ROYGBPW";

pub fn random_rows(dice: &mut Dice, rows: usize, cols: usize, colours: usize) -> Rows {
    (0..rows).map(|_| (0..cols).map(|_| dice.pick(&LETTERS[..colours])).collect()).collect()
}

/// An 8x8 board on which no swap is legal.
pub fn with_no_move() -> Rows {
    (0..8).map(|row| (0..8).map(|col| LETTERS[(2 * row + col) % 7]).collect()).collect()
}

pub fn to_board<const R: usize, const C: usize>(rows: &Rows) -> Board<R, C> {
    Board::from_letters(core::array::from_fn(|row| rows[row][..].try_into().unwrap())).unwrap()
}

pub fn to_rows<const R: usize, const C: usize>(board: &Board<R, C>) -> Rows {
    board.to_string().lines().map(Vec::from).collect()
}

pub fn cells(rows: &Rows) -> Vec<Cell> {
    (0..rows.len()).flat_map(|row| (0..rows[0].len()).map(move |col| (row, col))).collect()
}

/// Every cell that is one of three equal gems in a line.
pub fn matched(rows: &Rows) -> BTreeSet<Cell> {
    let get = |(row, col): Cell| rows.get(row)?.get(col);
    let windows = |(r, c)| [[(r, c), (r, c + 1), (r, c + 2)], [(r, c), (r + 1, c), (r + 2, c)]];
    let is_run = |&[a, b, c]: &[Cell; 3]| get(a) == get(b) && get(a) == get(c);
    cells(rows).into_iter().flat_map(windows).filter(is_run).flatten().collect()
}

pub fn swapped(rows: &Rows, a: Cell, b: Cell) -> Rows {
    let mut after = rows.clone();
    (after[a.0][a.1], after[b.0][b.1]) = (rows[b.0][b.1], rows[a.0][a.1]);
    after
}

pub fn are_neighbours(a: Cell, b: Cell) -> bool {
    matches!((a.0.abs_diff(b.0), a.1.abs_diff(b.1)), (0, 1) | (1, 0))
}

pub fn is_legal(rows: &Rows, a: Cell, b: Cell) -> bool {
    are_neighbours(a, b) && matched(&swapped(rows, a, b)).iter().any(|&at| at == a || at == b)
}

#[derive(Clone, Debug)]
pub struct Case {
    pub rows: Rows,
    pub a: Cell,
    pub b: Cell,
}

impl Case {
    /// Any board, runs and all, with a swap that is mostly of neighbours.
    pub fn any(dice: &mut Dice) -> Self {
        let colours = 3 + dice.below(5);
        let rows = random_rows(dice, 8, 8, colours);
        let anywhere = dice.below(8) == 0;
        loop {
            let [a, b] = [(); 2].map(|()| (dice.below(8), dice.below(8)));
            if anywhere || are_neighbours(a, b) {
                return Self { rows, a, b };
            }
        }
    }

    pub fn input(&self) -> String {
        let (a, b) = (self.a, self.b);
        format!("{}{} {} {} {}\n", lines(&self.rows), a.0 + 1, a.1 + 1, b.0 + 1, b.1 + 1)
    }
}

/// The judge's input and output for these cases.
pub fn judge(cases: &[Case]) -> (String, String) {
    let answer = |c: &Case| if is_legal(&c.rows, c.a, c.b) { "Ok!\n" } else { "Illegal move!\n" };
    (cases.iter().map(Case::input).collect(), cases.iter().map(answer).collect())
}

/// Every legal swap once, in no particular order.
pub fn legal_moves(rows: &Rows) -> BTreeSet<(Cell, Cell)> {
    let all = cells(rows);
    let pairs = all.iter().flat_map(|&a| all.iter().map(move |&b| (a, b)));
    pairs.filter(|&(a, b)| a < b && is_legal(rows, a, b)).collect()
}

/// The board once its runs have gone and the rest has landed, with 0 for a hole.
pub fn collapsed(rows: &Rows) -> Rows {
    let (gone, mut after) = (matched(rows), rows.clone());
    for col in 0..rows[0].len() {
        let kept = (0..rows.len()).filter(|&row| !gone.contains(&(row, col)));
        let mut kept: Vec<_> = kept.map(|row| rows[row][col]).collect();
        after.iter_mut().rev().for_each(|row| row[col] = kept.pop().unwrap_or(0));
    }
    after
}
