//! A naive model of Blast, from the rules in `docs/games.md`, and players who use it.

use std::cmp::Reverse;
use std::fmt;

use gridfall_core::Pos;
use gridfall_core::diamond::{Gem, Swap};
use gridfall_core::play::{Figure, Ground, View};

use crate::saves::resealed;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Hole,
    Plain,
    Row,
    Column,
    Bomb,
    Prism,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    /// A gem's letter, or 0.
    pub colour: u8,
    pub kind: Kind,
}

impl Cell {
    pub const HOLE: Self = Self { colour: 0, kind: Kind::Hole };
    pub const PRISM: Self = Self { colour: 0, kind: Kind::Prism };

    pub fn gem(gem: Gem, kind: Kind) -> Self {
        Self { colour: gem.letter(), kind }
    }

    pub fn is_special(self) -> bool {
        !matches!(self.kind, Kind::Hole | Kind::Plain)
    }
}

pub const COLOURS: &[u8; 6] = b"ROYGBP";

type At = (usize, usize);
pub type Marks = [[bool; 8]; 8];

pub fn all() -> impl Iterator<Item = At> {
    (0..64).map(|i| (i / 8, i % 8))
}

pub fn count(marks: &Marks) -> usize {
    marks.as_flattened().iter().filter(|&&is_marked| is_marked).count()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Model {
    pub cells: [[Cell; 8]; 8],
    pub frost: Marks,
}

/// What a wave does before anything falls.
pub struct Effect {
    pub cleared: Marks,
    pub made: Vec<(At, Cell)>,
    pub thawed: usize,
}

/// Whether a beam or a bomb at `from` clears `to`.
fn reaches(kind: Kind, from: At, to: At) -> bool {
    match kind {
        Kind::Row => from.0 == to.0,
        Kind::Column => from.1 == to.1,
        Kind::Bomb => from.0.abs_diff(to.0) <= 1 && from.1.abs_diff(to.1) <= 1,
        Kind::Hole | Kind::Plain | Kind::Prism => false,
    }
}

/// A save at the start of this level, with no score. It is laid out as `docs/saves.md` says.
pub fn save_at(seed: u32, level: u8) -> Vec<u8> {
    let moves = 52_u8.saturating_sub(level).clamp(24, 32);
    let record = [&[5, 16, 0, 0, 0, 0], &seed.to_le_bytes()[..], &[0; 4], &[level, moves, 0, 0]];
    resealed(&[b"GF\x02\x02\0\0\x05\0", &record.concat()[..]].concat())
}

impl Model {
    pub fn in_view(view: &View) -> Self {
        let mut model = Self { cells: [[Cell::HOLE; 8]; 8], frost: [[false; 8]; 8] };
        for piece in view.pieces() {
            let Pos { row, col } = piece.pos;
            model.frost[row][col] = view.ground(piece.pos) == Some(Ground::Frost);
            model.cells[row][col] = match piece.figure {
                Figure::Gem(gem) => Cell::gem(gem, Kind::Plain),
                Figure::RowBeam(gem) => Cell::gem(gem, Kind::Row),
                Figure::ColumnBeam(gem) => Cell::gem(gem, Kind::Column),
                Figure::Bomb(gem) => Cell::gem(gem, Kind::Bomb),
                Figure::Prism => Cell::PRISM,
                other => panic!("Blast has no {other}"),
            };
        }
        model
    }

    fn at(&self, (row, col): At) -> Cell {
        self.cells[row][col]
    }

    /// Those across, and then those down.
    fn runs(&self) -> Vec<Vec<At>> {
        let mut runs = Vec::new();
        for i in 0..16 {
            let line: [At; 8] = std::array::from_fn(|j| if i < 8 { (i, j) } else { (j, i - 8) });
            let alike = line.chunk_by(|&a, &b| self.at(a).colour == self.at(b).colour);
            let long = alike.filter(|run| run.len() >= 3 && self.at(run[0]).colour != 0);
            runs.extend(long.map(<[At]>::to_vec));
        }
        runs
    }

    pub fn has_run(&self) -> bool {
        !self.runs().is_empty()
    }

    pub fn swapped(mut self, Swap(a, b): Swap) -> Self {
        (self.cells[a.row][a.col], self.cells[b.row][b.col]) =
            (self.cells[b.row][b.col], self.cells[a.row][a.col]);
        self
    }

    fn is_combination(&self, Swap(a, b): Swap) -> bool {
        let pair = [a, b].map(|pos| self.cells[pos.row][pos.col]);
        pair.contains(&Cell::PRISM) || pair.iter().all(|cell| cell.is_special())
    }

    fn is_in_run(&self, Pos { row, col }: Pos) -> bool {
        let colour = self.cells[row][col].colour;
        let across = |first: usize| (first..first + 3).all(|i| self.cells[row][i].colour == colour);
        let down = |first: usize| (first..first + 3).all(|i| self.cells[i][col].colour == colour);
        (col.saturating_sub(2)..=col.min(5)).any(across)
            || (row.saturating_sub(2)..=row.min(5)).any(down)
    }

    /// Every legal swap, both ways round.
    pub fn moves(&self) -> Vec<Swap> {
        let mut moves = Vec::new();
        for (row, col) in all() {
            for other in
                [(row, col + 1), (row + 1, col)].into_iter().filter(|at| at.0.max(at.1) < 8)
            {
                let swap = Swap(Pos::new(row, col), Pos::new(other.0, other.1));
                let after = self.swapped(swap);
                if ![self.at((row, col)), self.at(other)].contains(&Cell::HOLE)
                    && (self.is_combination(swap)
                        || after.is_in_run(swap.0)
                        || after.is_in_run(swap.1))
                {
                    moves.extend([swap, Swap(swap.1, swap.0)]);
                }
            }
        }
        moves
    }

    /// The special gems that the matches earn.
    fn earned(&self, swapped: &[At]) -> Vec<(At, Cell)> {
        let mut matches: Vec<Vec<Vec<At>>> = Vec::new();
        for run in self.runs() {
            let touches = |runs: &Vec<Vec<At>>| runs.concat().iter().any(|at| run.contains(at));
            let (joined, apart): (Vec<_>, _) = matches.into_iter().partition(touches);
            matches = apart;
            matches.push([joined.concat(), vec![run]].concat());
        }
        let mut made = Vec::new();
        for runs in matches {
            let (cells, first) = (runs.concat(), &runs[0]);
            let colour = self.at(first[0]).colour;
            let special = if runs.iter().any(|run| run.len() >= 5) {
                Cell::PRISM
            } else if runs.len() > 1 {
                Cell { colour, kind: Kind::Bomb }
            } else if first.len() == 4 {
                Cell {
                    colour,
                    kind: if first[0].0 == first[1].0 { Kind::Row } else { Kind::Column },
                }
            } else {
                continue;
            };
            let on_swap = all().find(|at| swapped.contains(at) && cells.contains(at));
            let crossing = all().find(|at| cells.iter().filter(|&cell| cell == at).count() == 2);
            made.push((on_swap.or(crossing).unwrap_or(first[first.len() / 2]), special));
        }
        made
    }

    fn commonest(&self) -> u8 {
        let count = |&colour: &u8| all().filter(|&at| self.at(at).colour == colour).count();
        COLOURS.iter().rev().copied().max_by_key(count).unwrap()
    }

    /// Whether the combination of the gems at `other` and `landed` clears `to`.
    fn combination_reaches(&self, [other, landed]: [At; 2], to: At) -> bool {
        let pair = [self.at(other), self.at(landed)];
        let have = |kind| pair.iter().filter(|cell| cell.kind == kind).count();
        let (rows, cols) = (landed.0.abs_diff(to.0), landed.1.abs_diff(to.1));
        match (have(Kind::Prism), have(Kind::Bomb)) {
            (2, _) => true,
            (1, _) => {
                let Cell { colour, kind } = pair[usize::from(pair[0] == Cell::PRISM)];
                let mut alike = all().filter(|&at| self.at(at).colour == colour);
                to == other || to == landed || alike.any(|at| at == to || reaches(kind, at, to))
            }
            (_, 2) => rows <= 2 && cols <= 2,
            (_, 1) => rows <= 1 || cols <= 1,
            _ => rows == 0 || cols == 0,
        }
    }

    /// The next wave, which is the first of a move if `swap` has just been made.
    pub fn effect(&self, swap: Option<Swap>) -> Effect {
        let swapped = swap.map(|Swap(a, b)| [(a.row, a.col), (b.row, b.col)]);
        let (mut cleared, mut spent) = ([[false; 8]; 8], Vec::new());
        self.runs().concat().into_iter().for_each(|(row, col)| cleared[row][col] = true);
        if let Some(pair) = swapped.filter(|_| self.is_combination(swap.unwrap())) {
            spent.extend(pair);
            all().for_each(|to| cleared[to.0][to.1] |= self.combination_reaches(pair, to));
        }
        while let Some(from) = all()
            .find(|&at| cleared[at.0][at.1] && self.at(at).is_special() && !spent.contains(&at))
        {
            spent.push(from);
            let kind = self.at(from).kind;
            let colour = (kind == Kind::Prism).then(|| self.commonest());
            for to in all() {
                cleared[to.0][to.1] |=
                    reaches(kind, from, to) || Some(self.at(to).colour) == colour;
            }
        }
        all().for_each(|at| cleared[at.0][at.1] &= self.at(at) != Cell::HOLE);
        let thawed = all().filter(|&(row, col)| cleared[row][col] && self.frost[row][col]).count();
        Effect { cleared, made: self.earned(swapped.as_ref().map_or(&[], |pair| pair)), thawed }
    }

    /// Lets the gems fall, and fills up in reading order with the colours that `new` gives.
    pub fn apply(&mut self, effect: &Effect, mut new: impl FnMut() -> u8) {
        let mut cells = self.cells.map(|row| row.map(Some));
        for (row, col) in all().filter(|&(row, col)| effect.cleared[row][col]) {
            self.frost[row][col] = false;
            cells[row][col] = effect.made.iter().find(|it| it.0 == (row, col)).map(|it| it.1);
        }
        #[expect(clippy::needless_range_loop, reason = "it indexes each row, and not `cells`")]
        for col in 0..8 {
            let rows = Vec::from_iter((0..8).filter(|&row| self.cells[row][col] != Cell::HOLE));
            let mut gems = Vec::from_iter(rows.iter().filter_map(|&row| cells[row][col]));
            rows.iter().rev().for_each(|&row| cells[row][col] = gems.pop());
        }
        let mut new_gem = || Cell { colour: new(), kind: Kind::Plain };
        self.cells = cells.map(|row| row.map(|cell| cell.unwrap_or_else(&mut new_gem)));
    }

    /// Plays a whole move, and returns its points and how many special gems it made.
    pub fn play(&mut self, swap: Swap, mut new: impl FnMut() -> u8) -> (usize, usize) {
        *self = self.swapped(swap);
        let (mut points, mut made) = (0, 0);
        for wave in 1.. {
            let effect = self.effect((wave == 1).then_some(swap));
            if count(&effect.cleared) == 0 {
                break;
            }
            points += 10 * wave * count(&effect.cleared) + 50 * effect.thawed;
            made += effect.made.len();
            self.apply(&effect, &mut new);
        }
        (points, made)
    }

    /// The frost that a swap's first wave thaws, the frost whose gem it clears or lets fall, and
    /// the gems that it clears.
    pub fn gain(&self, swap: Swap) -> (usize, usize, usize) {
        let effect = self.swapped(swap).effect(Some(swap));
        let is_stirred = |(row, col): At| (row..8).any(|below| effect.cleared[below][col]);
        let stirred = all().filter(|&at| self.frost[at.0][at.1] && is_stirred(at)).count();
        (effect.thawed, stirred, count(&effect.cleared))
    }

    /// The first swap with the most [`gain`](Self::gain).
    pub fn greedy(&self) -> Swap {
        self.moves().into_iter().min_by_key(|&swap| Reverse(self.gain(swap))).unwrap()
    }
}

/// A row a line. A cell is its letter, the mark of its kind, and `~` for frost.
impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cells, frost) in self.cells.iter().zip(self.frost) {
            let text = |(cell, has_frost): (&Cell, bool)| {
                let letter = if cell.colour == 0 { '.' } else { cell.colour.into() };
                let kind = char::from(b". -|@*"[cell.kind as usize]);
                format!("{letter}{kind}{}", if has_frost { '~' } else { ' ' })
            };
            writeln!(f, "{}", String::from_iter(cells.iter().zip(frost).map(text)).trim_end())?;
        }
        Ok(())
    }
}
