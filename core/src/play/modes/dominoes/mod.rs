//! Dominoes: one push must topple them all.

mod level;

use level::{Level, LevelChain, count_standing};

use crate::diamond::{Outcome, Swap};
use crate::domino::Cell;
use crate::play::game::{About, Home, Moment, Play, Stake};
use crate::play::words::{KeyUses, words};
use crate::play::{Command, Figure, KeyUse, Line, Lines, Log, Message, Micros, Note, Piece, Words};
use crate::save::{Error, Reader, Writer, require};
use crate::{Direction, Pos};

pub(super) const ABOUT: About = About {
    name: "Dominoes",
    blurb: Some("One push topples all"),
    home: Home::Screen,
    record_len: Some(10),
};

const LAST_LEVEL: u8 = 99;
const POINTS_A_DOMINO: u32 = 10;
const WAVE_TIME: Micros = 160_000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Choosing,
    Aiming(Direction),
    Falling,
    /// The push has left this many standing.
    Missed(u8),
    Solved,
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
pub(in crate::play) struct Dominoes {
    progress: Progress,
    level: Level,
    chain: LevelChain,
    cursor: Pos,
    is_hinted: bool,
    phase: Phase,
    /// When the last wave fell.
    since: Micros,
    has_news: bool,
}

impl Dominoes {
    fn at(progress: Progress) -> Self {
        let level = Level::new(progress.seed, progress.level);
        Self {
            progress,
            level,
            chain: level.standing(),
            cursor: Pos::default(),
            is_hinted: false,
            phase: Phase::Choosing,
            since: 0,
            has_news: false,
        }
    }

    fn next_level(&self) -> Option<Progress> {
        let level = self.progress.level + 1;
        (level <= LAST_LEVEL).then_some(Progress { level, misses: 0, ..self.progress })
    }

    /// The level's points, shared among the tries that it has taken.
    fn worth(&self) -> u32 {
        POINTS_A_DOMINO * self.level.count() as u32 / (1 + u32::from(self.progress.misses))
    }

    fn miss(&mut self) {
        self.progress.misses = self.progress.misses.saturating_add(1);
    }

    fn hint(&mut self, log: Log<'_>) {
        log(Note::Did(Outcome::Hinted(Swap(self.level.start, self.level.start))));
        self.is_hinted = true;
        self.has_news = true;
        self.miss();
    }

    fn pick(&mut self, pos: Pos) {
        self.cursor = pos;
        self.phase =
            if self.level.has(pos) { Phase::Aiming(Direction::East) } else { Phase::Choosing };
    }

    /// Pushes a held domino towards a neighbour, puts it down, or picks another.
    fn point(&mut self, pos: Pos, now: Micros, log: Log<'_>) {
        let is_held = matches!(self.phase, Phase::Aiming(_));
        match Direction::ALL.into_iter().find(|&way| self.cursor.step(way) == pos) {
            Some(way) if is_held => self.push(way, now, log),
            None if is_held && pos == self.cursor => self.phase = Phase::Choosing,
            _ if pos.row < self.level.side && pos.col < self.level.side => self.pick(pos),
            _ => {}
        }
    }

    fn push(&mut self, way: Direction, now: Micros, log: Log<'_>) {
        if self.chain.push(self.cursor, way).is_ok() {
            log(Note::Pushed(self.cursor, way));
            self.phase = Phase::Falling;
            self.since = now;
            self.has_news = true;
        }
    }

    fn next_wave(&mut self, now: Micros, log: Log<'_>) {
        self.since = now;
        if self.chain.advance() == Ok(true) {
            return;
        }
        match count_standing(&self.chain) {
            0 => {
                self.phase = Phase::Solved;
                self.progress.score += self.worth();
                log(Note::Score(self.progress.score));
            }
            standing => {
                self.phase = Phase::Missed(standing as u8);
                self.miss();
            }
        }
    }

    /// Jumps to the end of the fall.
    fn skip(&mut self, now: Micros, log: Log<'_>) {
        while self.phase == Phase::Falling {
            self.next_wave(now, log);
        }
    }

    /// A copy in which any fall has ended.
    fn settled(&self) -> Self {
        let mut game = self.clone();
        game.skip(0, &mut drop);
        game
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

impl Play for Dominoes {
    fn deal(seed: u32, _now: Micros) -> Option<Self> {
        Some(Self::at(Progress { seed, level: 1, misses: 0, score: 0 }))
    }

    fn command(&mut self, command: Command, now: Micros, log: Log<'_>) {
        match (self.phase, command) {
            (Phase::Falling, Command::Move(_)) => {}
            (Phase::Falling, _) => self.skip(now, log),
            (Phase::Solved, Command::Select | Command::Point(_)) => {
                if let Some(progress) = self.next_level() {
                    log(Note::Level(progress.level));
                    *self = Self::at(progress);
                }
            }
            (Phase::Solved, _) | (_, Command::Skip) => {}
            (Phase::Missed(_), _) => {
                self.chain = self.level.standing();
                self.phase = Phase::Choosing;
            }
            (_, Command::Hint) if !self.is_hinted => self.hint(log),
            (_, Command::Point(pos)) => self.point(pos, now, log),
            (Phase::Choosing, Command::Move(way)) => {
                self.cursor = self.cursor.step_round(way, self.level.side, self.level.side);
            }
            (Phase::Choosing, Command::Select) => self.pick(self.cursor),
            (Phase::Aiming(aim), Command::Move(way)) => self.phase = Phase::Aiming(steer(aim, way)),
            (Phase::Aiming(aim), Command::Select) => self.push(aim, now, log),
            (Phase::Aiming(_), Command::Cancel) => self.phase = Phase::Choosing,
            (Phase::Choosing | Phase::Aiming(_), _) => {}
        }
    }

    fn tick(&mut self, now: Micros, log: Log<'_>) -> bool {
        let is_due = self.phase == Phase::Falling && now.wrapping_sub(self.since) >= WAVE_TIME;
        if is_due {
            self.next_wave(now, log);
        }
        is_due
    }

    fn stake(&self) -> Stake {
        let is_first_try = self.progress.level == 1 && self.progress.misses == 0;
        match self.phase {
            Phase::Solved if self.next_level().is_none() => Stake::Ended,
            Phase::Choosing | Phase::Aiming(_) if is_first_try => Stake::Untouched,
            _ => Stake::Progress,
        }
    }

    fn score(&self) -> u32 {
        self.progress.score
    }

    fn moment(&self) -> Moment {
        let mut moment = Moment {
            shows_result: self.stake() == Stake::Ended,
            since: self.since,
            side: self.level.side,
            level: self.progress.level,
            seed: Some(self.progress.seed),
            cursor: self.cursor,
            hint: self.is_hinted.then_some([self.level.start; 2]),
            ..Moment::default()
        };
        match self.phase {
            Phase::Choosing => {}
            Phase::Aiming(aim) => moment.aim = Some(aim),
            Phase::Falling => moment.is_moving = true,
            Phase::Missed(standing) => moment.message = Some(Message::Standing(standing)),
            Phase::Solved => moment.message = Some(Message::Solved { points: self.worth() }),
        }
        moment
    }

    fn piece(&self, pos: Pos, _age: Micros) -> Option<Piece> {
        let figure = match (self.chain.get(pos)?, self.phase) {
            (Cell::Empty, _) => return None,
            (Cell::Fallen(way), _) => Figure::Fallen(way),
            (Cell::Standing, Phase::Aiming(way)) if pos == self.cursor => Figure::Aimed(way),
            (Cell::Standing, Phase::Missed(_)) => Figure::Missed,
            (Cell::Standing, _) => Figure::Standing,
        };
        Some(Piece::at_rest(figure, pos))
    }

    fn status(&self) -> [Words; 2] {
        [words!("{}", self.progress.score), words!("Level {}", self.progress.level)]
    }

    fn keys(&self) -> KeyUses {
        let select = |does| KeyUse::new(Command::Select, does);
        let hint = KeyUse::new(Command::Hint, "hint");
        match self.phase {
            Phase::Choosing | Phase::Falling => {
                KeyUses::from_iter([KeyUse::directions("move"), select("pick"), hint])
            }
            Phase::Aiming(_) => {
                let back = KeyUse::new(Command::Cancel, "back");
                KeyUses::from_iter([KeyUse::directions("aim"), select("push"), back, hint])
            }
            Phase::Missed(_) => KeyUses::from_iter([select("try again")]),
            Phase::Solved => KeyUses::from_iter([select("next level")]),
        }
    }

    fn result(&self) -> Lines {
        Lines::from_iter([Line::Heading(words!("Reached level {}", self.progress.level))])
    }

    fn take_news(&mut self) -> bool {
        core::mem::take(&mut self.has_news)
    }

    fn settled_score(&self) -> u32 {
        self.settled().score()
    }

    fn write(&self, writer: &mut Writer<'_>) {
        let game = self.settled();
        let progress = match game.phase {
            Phase::Solved => game.next_level(),
            _ => Some(game.progress),
        };
        if let Some(Progress { seed, level, misses, score }) = progress {
            let mut record = writer.present();
            record.put(&seed.to_le_bytes());
            record.put(&score.to_le_bytes());
            record.put(&[level, misses]);
        }
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let seed = reader.word()?;
        let score = reader.word()?;
        let [level, misses] = reader.take()?;
        require((1..=LAST_LEVEL).contains(&level))?;
        require(score <= POINTS_A_DOMINO * level::MOST_DOMINOES as u32 * u32::from(level - 1))?;
        Ok(Self::at(Progress { seed, level, misses, score }))
    }
}
