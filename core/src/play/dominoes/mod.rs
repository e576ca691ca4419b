//! The domino puzzle: one push must topple them all.

mod grid;

pub(super) use grid::Dominoes;
use grid::{Grid, standing};

use super::rules::LAST_LEVEL;
use super::view::Cells;
use super::{Command, Log, Message, Micros, Note, Page, Table, View};
use crate::diamond::{Outcome, Swap};
use crate::save::{Reader, Writer};
use crate::{Direction, Pos};

const WAVE_TIME: Micros = 160_000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Choosing,
    Aiming(Direction),
    /// Since the last wave fell.
    Falling(Micros),
    /// With this many left standing.
    Fallen(u8),
}

/// All that a save holds. The grid follows from it.
#[derive(Clone, Copy, Debug)]
struct Progress {
    seed: u32,
    level: u8,
    /// Failed pushes and hints, on this level.
    misses: u8,
    score: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Puzzle {
    progress: Progress,
    grid: Grid,
    chain: Dominoes,
    cursor: Pos,
    is_hinted: bool,
    phase: Phase,
}

impl Puzzle {
    pub const RECORD_LEN: usize = 10;

    pub fn deal(seed: u32) -> Self {
        Self::at(Progress { seed, level: 1, misses: 0, score: 0 })
    }

    #[inline(never)]
    fn at(progress: Progress) -> Self {
        let mut chain = Dominoes::new();
        let grid = Grid::new(progress.seed, progress.level, &mut chain);
        grid.stand(&mut chain);
        let (cursor, phase) = (Pos::default(), Phase::Choosing);
        Self { progress, grid, chain, cursor, is_hinted: false, phase }
    }

    /// Writes the game as it will be after any push, unless that is its end. Returns its
    /// score then.
    #[inline(always)]
    pub fn write(puzzle: Option<&Self>, writer: &mut Writer<'_>) -> u32 {
        let mut puzzle = puzzle.cloned();
        puzzle.iter_mut().for_each(|puzzle| puzzle.skip(&mut drop));
        let next =
            |p: &Self| if p.phase == Phase::Fallen(0) { p.next_level() } else { Some(p.progress) };
        writer.optional(Self::RECORD_LEN, puzzle.as_ref().and_then(next), |progress, writer| {
            writer.put(&progress.seed.to_le_bytes());
            writer.put(&progress.score.to_le_bytes());
            writer.put(&[progress.level, progress.misses]);
        });
        puzzle.map_or(0, |puzzle| puzzle.progress.score)
    }

    pub fn read(reader: &mut Reader<'_>) -> Option<Option<Self>> {
        reader.optional(Self::RECORD_LEN, |reader| {
            let (seed, score, [level, misses]) = (reader.word()?, reader.word()?, reader.take()?);
            let is_possible =
                (1..=LAST_LEVEL).contains(&level) && score <= 300 * (u32::from(level) - 1);
            is_possible.then(|| Self::at(Progress { seed, level, misses, score }))
        })
    }

    fn next_level(&self) -> Option<Progress> {
        let level = self.progress.level + 1;
        (level <= LAST_LEVEL).then_some(Progress { level, misses: 0, ..self.progress })
    }

    /// Ten a domino, shared among the tries that it took.
    const fn points(&self) -> u32 {
        10 * self.grid.dominoes.count() as u32 / (1 + self.progress.misses as u32)
    }

    const fn miss(&mut self) {
        self.progress.misses = self.progress.misses.saturating_add(1);
    }

    fn pick(&mut self, pos: Pos) {
        let is_domino = self.grid.dominoes.has(pos);
        self.cursor = pos;
        self.phase = if is_domino { Phase::Aiming(Direction::East) } else { Phase::Choosing };
    }

    fn push(&mut self, way: Direction, now: Micros, log: Log<'_>) {
        if self.chain.push(self.cursor, way).is_ok() {
            log(Note::Pushed(self.cursor, way));
            self.phase = Phase::Falling(now);
        }
    }

    fn next_wave(&mut self, now: Micros, log: Log<'_>) {
        if self.chain.advance() == Ok(true) {
            self.phase = Phase::Falling(now);
            return;
        }
        self.phase = Phase::Fallen(standing(&self.chain) as u8);
        if self.phase == Phase::Fallen(0) {
            self.progress.score += self.points();
            log(Note::Score(self.progress.score));
        } else {
            self.miss();
        }
    }

    fn skip(&mut self, log: Log<'_>) {
        while let Phase::Falling(since) = self.phase {
            self.next_wave(since, log);
        }
    }
}

/// `aim`, turned an eighth towards `way`, or right round if that is behind it.
fn steer(aim: Direction, way: Direction) -> Direction {
    let eighths = match (8 + way as usize - aim as usize) % 8 {
        turn @ (0 | 4) => turn,
        1..4 => 1,
        _ => 7,
    };
    Direction::ALL[(aim as usize + eighths) % 8]
}

impl Table for Puzzle {
    fn command(&mut self, command: Command, now: Micros, log: Log<'_>) {
        let side = self.grid.side;
        match (self.phase, command) {
            (Phase::Falling(_), Command::Move(_)) => {}
            (Phase::Falling(_), _) => self.skip(log),
            (Phase::Fallen(0), Command::Select | Command::Point(_)) => {
                if let Some(progress) = self.next_level() {
                    log(Note::Level(progress.level));
                    *self = Self::at(progress);
                }
            }
            (Phase::Fallen(0), _) | (_, Command::Skip) => {}
            (Phase::Fallen(_), _) => {
                self.grid.stand(&mut self.chain);
                self.phase = Phase::Choosing;
            }
            (_, Command::Hint) if !self.is_hinted => {
                log(Note::Did(Outcome::Hinted(Swap(self.grid.start, self.grid.start))));
                self.is_hinted = true;
                self.miss();
            }
            (Phase::Choosing, Command::Move(way)) => {
                self.cursor = self.cursor.step_round(way, side, side)
            }
            (Phase::Choosing, Command::Select) => self.pick(self.cursor),
            (Phase::Aiming(aim), Command::Move(way)) => self.phase = Phase::Aiming(steer(aim, way)),
            (Phase::Aiming(aim), Command::Select) => self.push(aim, now, log),
            (Phase::Aiming(_), Command::Cancel) => self.phase = Phase::Choosing,
            (phase, Command::Point(pos)) => {
                let way = Direction::ALL.into_iter().find(|&way| self.cursor.step(way) == pos);
                match (phase, way) {
                    (Phase::Aiming(_), Some(way)) => self.push(way, now, log),
                    (Phase::Aiming(_), None) if pos == self.cursor => self.phase = Phase::Choosing,
                    _ if pos.row < side && pos.col < side => self.pick(pos),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    fn tick(&mut self, now: Micros, log: Log<'_>) -> bool {
        let is_due =
            matches!(self.phase, Phase::Falling(since) if now.wrapping_sub(since) >= WAVE_TIME);
        if is_due {
            self.next_wave(now, log);
        }
        is_due
    }

    fn stake(&self) -> Option<bool> {
        let has_ended = self.phase == Phase::Fallen(0) && self.next_level().is_none();
        (!has_ended).then_some(self.progress.score > 0)
    }

    fn view(&self, _: Micros) -> View<'_> {
        let (aim, message) = match self.phase {
            Phase::Aiming(aim) => (Some(aim), None),
            Phase::Fallen(0) => (None, Some(Message::Solved { points: self.points() })),
            Phase::Fallen(standing) => (None, Some(Message::Standing(standing))),
            _ => (None, None),
        };
        View {
            page: if self.stake().is_some() { Page::Board } else { Page::GameOver },
            is_moving: matches!(self.phase, Phase::Falling(_)),
            side: self.grid.side,
            score: self.progress.score,
            level: self.progress.level,
            seed: Some(self.progress.seed),
            cursor: self.cursor,
            aim,
            hint: self.is_hinted.then_some([self.grid.start; 2]),
            message,
            cells: Cells::Dominoes(&self.chain),
            ..View::EMPTY
        }
    }
}
