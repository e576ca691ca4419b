//! Match-3 with every kind of tile, on vectors: a window of three at a time, and a tile's
//! fall a cell at a time.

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
}

impl Piece {
    pub fn plain(id: usize, colour: u8) -> Self {
        Self { id, colour: Some(colour), gravity: Gravity::Falls, can_swap: true }
    }

    /// A plain tile, or `odd` times in a hundred one with random properties.
    pub fn any(dice: &mut Dice, id: usize, colours: usize, odd: usize) -> Self {
        let plain = Self::plain(id, dice.below(colours) as u8);
        if dice.below(100) >= odd {
            return plain;
        }
        let gravity = dice.pick(&[Gravity::Falls, Gravity::Fixed, Gravity::Hole]);
        let (colour, can_swap) = (dice.pick(&[plain.colour, None]), dice.pick(&[true, false]));
        Self { id, colour, gravity, can_swap }
    }

    /// From a picture: a digit is a colour, `.` a hole, `#` fixed and `o` a stone that falls.
    pub fn drawn(symbol: u8) -> Self {
        let odd = |gravity| Self { id: 0, colour: None, gravity, can_swap: false };
        match symbol {
            b'.' => odd(Gravity::Hole),
            b'#' => odd(Gravity::Fixed),
            b'o' => odd(Gravity::Falls),
            digit => Self::plain(0, digit - b'0'),
        }
    }

    pub fn is_hole(self) -> bool {
        self.gravity == Gravity::Hole
    }

    pub fn is_loose(self) -> bool {
        self.gravity == Gravity::Falls && self.can_swap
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

/// Every three cells in a line that have one colour.
fn threes(grid: &Grid) -> Vec<[Cell; 3]> {
    let colour = |cell| tile(grid, cell)?.colour;
    let windows = |(r, c)| [[(r, c), (r, c + 1), (r, c + 2)], [(r, c), (r + 1, c), (r + 2, c)]];
    let is_alike = |&[a, b, c]: &[Cell; 3]| {
        colour(a).is_some() && colour(a) == colour(b) && colour(a) == colour(c)
    };
    cells(grid).into_iter().flat_map(windows).filter(is_alike).collect()
}

/// The unions of the sets that overlap, ordered by their first cells.
fn join(sets: impl Iterator<Item = BTreeSet<Cell>>) -> Vec<BTreeSet<Cell>> {
    let mut joined: Vec<BTreeSet<Cell>> = Vec::new();
    for mut set in sets {
        let (touching, apart): (Vec<_>, _) =
            joined.into_iter().partition(|other| !other.is_disjoint(&set));
        set.extend(touching.into_iter().flatten());
        joined = apart;
        joined.push(set);
    }
    joined.sort();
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
    let (across, down): (Vec<_>, _) = threes(grid).into_iter().partition(|[a, b, _]| a.0 == b.0);
    let [across, down] = [across, down].map(|threes| join(threes.into_iter().map(BTreeSet::from)));
    let mut runs = [across, down].concat();
    // A run across comes before a run down from the same cell, as its second cell does.
    runs.sort();
    let describe = |cells: BTreeSet<Cell>| {
        let own = Vec::from_iter(runs.iter().filter(|run| run.is_subset(&cells)));
        let most = own.iter().map(|run| run.len()).max().unwrap();
        let longest =
            Vec::from_iter(own.iter().find(|run| run.len() == most).unwrap().iter().copied());
        let is_shared = |cell: &Cell| own.iter().filter(|run| run.contains(cell)).count() > 1;
        let crossing = cells.iter().copied().find(is_shared);
        let colour = tile(grid, longest[0]).unwrap().colour.unwrap();
        Match { cells: Vec::from_iter(cells), colour, longest, crossing }
    };
    join(runs.iter().cloned()).into_iter().map(describe).collect()
}

pub fn can_swap(grid: &Grid, a: Cell, b: Cell) -> bool {
    [a, b].iter().all(|&cell| tile(grid, cell).is_some_and(|piece| piece.can_swap))
}

/// The cells that are in a run once `a` and `b` are swapped.
pub fn matched_after(grid: &Grid, a: Cell, b: Cell) -> BTreeSet<Cell> {
    let mut after = grid.clone();
    (after[a.0][a.1], after[b.0][b.1]) = (grid[b.0][b.1], grid[a.0][a.1]);
    threes(&after).into_iter().flatten().collect()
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
