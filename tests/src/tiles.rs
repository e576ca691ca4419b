//! Match-3 with every kind of tile, on vectors: a line from every cell, and a tile's fall a
//! cell at a time.

use std::collections::BTreeSet;

use gridfall_core::diamond::{Board, Gravity, Tile};

use crate::Dice;
use crate::diamond::{Cell, are_neighbours};

/// A tile with any mix of properties, and a number by which to follow it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub id: usize,
    pub colour: Option<u8>,
    pub gravity: Gravity,
    pub can_swap: bool,
    pub is_wild: bool,
    pub outlives_deal: bool,
}

impl Tile for Piece {
    type Colour = u8;

    fn colour(self) -> Option<u8> {
        self.colour
    }

    fn gravity(self) -> Gravity {
        self.gravity
    }

    fn can_swap(self) -> bool {
        self.can_swap
    }

    fn is_wild(self) -> bool {
        self.is_wild
    }

    fn outlives_deal(self) -> bool {
        self.outlives_deal
    }
}

impl Piece {
    pub fn plain(id: usize, colour: u8) -> Self {
        Self {
            id,
            colour: Some(colour),
            gravity: Gravity::Falls,
            can_swap: true,
            is_wild: false,
            outlives_deal: false,
        }
    }

    /// A plain tile, or `odd` times in a hundred one with random properties.
    pub fn any(dice: &mut Dice, id: usize, colours: usize, odd: usize) -> Self {
        let plain = Self::plain(id, dice.below(colours) as u8);
        if dice.below(100) >= odd {
            return plain;
        }
        let gravity = dice.pick(&[Gravity::Falls, Gravity::Fixed, Gravity::Hole]);
        let (colour, can_swap) = (dice.pick(&[plain.colour, None]), dice.pick(&[true, false]));
        Self { colour, gravity, can_swap, outlives_deal: dice.below(2) == 0, ..plain }
    }

    /// The same tile, which is made wild `wild` times in a hundred.
    pub fn or_wild(self, dice: &mut Dice, wild: usize) -> Self {
        Self { is_wild: dice.below(100) < wild, ..self }
    }

    /// From a picture: a digit is a colour, `*` wild, `.` a hole, `#` fixed and `o` a stone that
    /// falls.
    pub fn drawn(symbol: u8) -> Self {
        let odd = |gravity| Self { colour: None, gravity, can_swap: false, ..Self::plain(0, 0) };
        match symbol {
            b'.' => odd(Gravity::Hole),
            b'#' => odd(Gravity::Fixed),
            b'o' => odd(Gravity::Falls),
            b'*' => Self { colour: None, is_wild: true, ..Self::plain(0, 0) },
            digit => Self::plain(0, digit - b'0'),
        }
    }

    pub fn is_hole(self) -> bool {
        self.gravity == Gravity::Hole
    }

    pub fn is_loose(self) -> bool {
        self.gravity == Gravity::Falls && self.can_swap && !self.outlives_deal
    }
}

/// `None` is a gap.
pub type Grid = Vec<Vec<Option<Piece>>>;

pub fn to_grid<const R: usize, const C: usize>(board: &Board<R, C, Piece>) -> Grid {
    board.gems().iter().map(|row| row.map(Some).to_vec()).collect()
}

pub fn drawn<const R: usize, const C: usize>(rows: [&[u8; C]; R]) -> Board<R, C, Piece> {
    Board::new(rows.map(|row| row.map(Piece::drawn)))
}

pub fn cells(grid: &Grid) -> Vec<Cell> {
    (0..grid.len()).flat_map(|row| (0..grid[0].len()).map(move |col| (row, col))).collect()
}

fn tile(grid: &Grid, (row, col): Cell) -> Option<Piece> {
    grid.get(row)?.get(col)?.filter(|piece| !piece.is_hole())
}

/// The colour and the length of the longest line from `start` that has one colour and may have
/// wild tiles, if that is three or more.
fn line(grid: &Grid, start: Cell, (down, right): Cell) -> Option<(u8, usize)> {
    let (mut colour, mut len) = (None, 0);
    while let Some(piece) = tile(grid, (start.0 + len * down, start.1 + len * right)) {
        match piece.colour {
            _ if piece.is_wild => {}
            Some(own) if colour.is_none_or(|colour| colour == own) => colour = Some(own),
            _ => break,
        }
        len += 1;
    }
    Some((colour?, len)).filter(|_| len >= 3)
}

/// The colour and cells of each such line that is not part of an earlier one, in the reading order
/// of their starts and across before down.
pub fn runs(grid: &Grid) -> Vec<(u8, BTreeSet<Cell>)> {
    let mut runs: Vec<(u8, BTreeSet<Cell>)> = Vec::new();
    for (row, col) in cells(grid) {
        for (down, right) in [(0, 1), (1, 0)] {
            let Some((colour, len)) = line(grid, (row, col), (down, right)) else { continue };
            let nth = |n| (row + n * down, col + n * right);
            let has_it =
                |run: &BTreeSet<Cell>| run.contains(&nth(len - 1)) && run.contains(&nth(0));
            if !runs.iter().rev().any(|(_, earlier)| has_it(earlier)) {
                runs.push((colour, (0..len).map(nth).collect()));
            }
        }
    }
    runs
}

/// The unions of the sets that overlap.
fn join(sets: impl Iterator<Item = BTreeSet<Cell>>) -> Vec<BTreeSet<Cell>> {
    let mut joined: Vec<BTreeSet<Cell>> = Vec::new();
    for mut set in sets {
        let (touching, apart): (Vec<_>, _) =
            joined.into_iter().partition(|other| !other.is_disjoint(&set));
        set.extend(touching.into_iter().flatten());
        joined = apart;
        joined.push(set);
    }
    joined
}

#[derive(Debug, PartialEq)]
pub struct Match {
    pub cells: Vec<Cell>,
    pub colour: u8,
    pub longest: Vec<Cell>,
    pub crossing: Option<Cell>,
}

pub fn matches(grid: &Grid) -> Vec<Match> {
    let (runs, mut matches) = (runs(grid), Vec::new());
    for colour in BTreeSet::from_iter(runs.iter().map(|run| run.0)) {
        let runs = Vec::from_iter(runs.iter().filter(|run| run.0 == colour).map(|run| &run.1));
        for cells in join(runs.iter().copied().cloned()) {
            let own = Vec::from_iter(runs.iter().filter(|run| run.is_subset(&cells)));
            let most = own.iter().map(|run| run.len()).max().unwrap();
            let longest =
                Vec::from_iter(own.iter().find(|run| run.len() == most).unwrap().iter().copied());
            let is_shared = |cell: &Cell| own.iter().filter(|run| run.contains(cell)).count() > 1;
            let crossing = cells.iter().copied().find(is_shared);
            matches.push(Match { cells: Vec::from_iter(cells), colour, longest, crossing });
        }
    }
    let is_tame = |&cell: &Cell| !tile(grid, cell).unwrap().is_wild;
    matches.sort_by_key(|found| found.cells.iter().copied().find(is_tame));
    matches
}

pub fn can_swap(grid: &Grid, a: Cell, b: Cell) -> bool {
    [a, b].iter().all(|&cell| tile(grid, cell).is_some_and(|piece| piece.can_swap))
}

/// The cells that are in a run once `a` and `b` are swapped.
pub fn matched_after(grid: &Grid, a: Cell, b: Cell) -> Vec<Cell> {
    let mut after = grid.clone();
    (after[a.0][a.1], after[b.0][b.1]) = (grid[b.0][b.1], grid[a.0][a.1]);
    let mut is_matched = vec![vec![false; grid[0].len()]; grid.len()];
    for (row, col) in cells(grid) {
        for (down, right) in [(0, 1), (1, 0)] {
            let len = line(&after, (row, col), (down, right)).map_or(0, |(_, len)| len);
            (0..len).for_each(|n| is_matched[row + n * down][col + n * right] = true);
        }
    }
    cells(grid).into_iter().filter(|&(row, col)| is_matched[row][col]).collect()
}

pub fn is_legal(grid: &Grid, a: Cell, b: Cell) -> bool {
    are_neighbours(a, b)
        && can_swap(grid, a, b)
        && matched_after(grid, a, b).iter().any(|&cell| cell == a || cell == b)
}

/// Moves one tile at a time into the next cell under it that is no hole, until none can move.
pub fn fall(grid: &mut Grid) {
    let mut has_moved = true;
    while std::mem::take(&mut has_moved) {
        for (row, col) in cells(grid) {
            let below = (row + 1..grid.len()).find(|&r| !grid[r][col].is_some_and(Piece::is_hole));
            if grid[row][col].is_some_and(|piece| piece.gravity == Gravity::Falls)
                && let Some(below) = below
                && grid[below][col].is_none()
            {
                grid[below][col] = grid[row][col].take();
                has_moved = true;
            }
        }
    }
}
