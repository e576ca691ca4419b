//! DomiNo Grid on vectors, a whole wave at a time.

// Only an input is shared with the command's suite. The model below owes it nothing.
#[path = "../../host/src/suite/tree.rs"]
mod tree;

use alloc::{collections::BTreeSet, format, string::String, vec, vec::Vec};

use gridfall_core::domino::{ChainView, Layout};
use gridfall_core::{Direction, Pos};

use crate::{Dice, lines};

pub type Cell = (usize, usize);

#[derive(Clone, Debug)]
pub struct Case {
    pub grid: Vec<Vec<u8>>,
    pub push: Cell,
    pub direction: u8,
}

pub struct Outcome {
    pub text: String,
    pub waves: Vec<Vec<Cell>>,
    pub ties: BTreeSet<Cell>,
    pub peak_queue: usize,
}

fn hits(direction: u8) -> &'static [u8; 3] {
    match direction {
        b'W' => b"VWJ",
        b'V' => b"NVW",
        b'N' => b"YNV",
        b'Y' => b"NYE",
        b'E' => b"YEQ",
        b'Q' => b"EQS",
        b'S' => b"SJQ",
        _ => b"WJS",
    }
}

fn neighbour((row, col): Cell, direction: u8) -> Option<Cell> {
    let at = b"VNYW.EJSQ".iter().position(|&letter| letter == direction)?;
    Some(((row + at / 3).checked_sub(1)?, (col + at % 3).checked_sub(1)?))
}

impl Case {
    /// A grid with `fill` percent dominoes, pushed anywhere.
    pub fn random(dice: &mut Dice, rows: usize, cols: usize, fill: usize) -> Self {
        let mut cell = || if dice.below(100) < fill { b'X' } else { b'.' };
        let mut grid: Vec<Vec<u8>> =
            (0..rows).map(|_| (0..cols).map(|_| cell()).collect()).collect();
        let push = (dice.below(rows), dice.below(cols));
        grid[push.0][push.1] = b'X';
        Self { grid, push, direction: dice.pick(b"WVNYEQSJ") }
    }

    /// A grid of any shape up to `side`, from sparse to full.
    pub fn any(dice: &mut Dice, side: usize) -> Self {
        let (rows, cols) = (1 + dice.below(side), 1 + dice.below(side));
        let fill = dice.pick(&[30, 50, 60, 70, 85, 100]);
        Self::random(dice, rows, cols, fill)
    }

    /// An H-tree with rounded forks, whose `2^levels` tips all fall in one wave.
    pub fn branching(levels: u32) -> Self {
        Self::tree(levels, 10 << levels.div_ceil(2))
    }

    /// A grid of the judge's full size, 500x500, with no tie and a wave of 8,192.
    pub fn wide_wave() -> Self {
        Self::tree(tree::JUDGES_LEVELS, 500)
    }

    fn tree(levels: u32, side: usize) -> Self {
        let mut grid = vec![vec![b'.'; side]; side];
        let (pos, direction) = tree::plant(levels, side, &mut |pos| grid[pos.row][pos.col] = b'X');
        Self { grid, push: (pos.row, pos.col), direction: direction.letter() }
    }

    pub fn input(&self) -> String {
        let (rows, cols, (row, col)) = (self.grid.len(), self.grid[0].len(), self.push);
        let direction = char::from(self.direction);
        format!("{rows} {cols}\n{}{} {} {direction}\n", lines(&self.grid), row + 1, col + 1)
    }

    /// Sets the grid up in `chain`, and pushes.
    pub fn load<L: Layout>(&self, chain: &mut ChainView<L>) {
        chain.reset(self.grid.len(), self.grid[0].len()).unwrap();
        for (row, cells) in self.grid.iter().enumerate() {
            for col in (0..cells.len()).filter(|&col| cells[col] == b'X') {
                chain.place(Pos::new(row, col)).unwrap();
            }
        }
        let direction = Direction::from_letter(self.direction).unwrap();
        chain.push(Pos::new(self.push.0, self.push.1), direction).unwrap();
    }

    pub fn solve(&self) -> Outcome {
        let mut grid = self.grid.clone();
        grid[self.push.0][self.push.1] = self.direction;
        let (mut waves, mut ties, mut peak_queue) = (Vec::new(), BTreeSet::new(), 1);
        let mut wave = vec![self.push];
        while !wave.is_empty() {
            let mut next = Vec::new();
            for (done, &from) in wave.iter().enumerate() {
                for &direction in hits(grid[from.0][from.1]) {
                    let Some(to) = neighbour(from, direction) else { continue };
                    if next.contains(&to) {
                        ties.insert(to);
                    } else if grid.get(to.0).and_then(|row| row.get(to.1)) == Some(&b'X') {
                        grid[to.0][to.1] = direction;
                        next.push(to);
                    }
                }
                peak_queue = peak_queue.max(wave.len() - done - 1 + next.len());
            }
            waves.push(core::mem::replace(&mut wave, next));
        }
        Outcome { text: lines(&grid), waves, ties, peak_queue }
    }
}

/// The judge's input and output for these cases.
pub fn judge(cases: &[Case]) -> (String, String) {
    let answers: Vec<_> = cases.iter().map(|case| case.solve().text).collect();
    (cases.iter().map(Case::input).collect(), answers.join("\n"))
}
