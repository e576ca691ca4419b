//! Dominoes: one push must topple them all.

mod level;

use level::{Level, LevelChain, count_standing};

use crate::diamond::{Outcome, Swap};
use crate::domino::{Cell, hits};
use crate::play::game::{About, Help, MESSAGE_TIME, Play, Stake};
use crate::play::words::{Facts, KeyUses, all_levels_won, words};
use crate::play::{
    Command, Figure, KeyUse, Log, Message, Micros, Note, Page, PageLines, Piece, Price, Sketch,
    View, Words,
};
use crate::save::{Error, Reader, Writer, require};
use crate::{Direction, Pos};

pub(super) const ABOUT: About = About {
    blurb: Some("One push topples all"),
    help: Help {
        picture: Sketch {
            rows: &[b".X.", b"X..", b".XX"],
            held: Pos::new(1, 0),
            aim: Direction::East,
            targets: &[Pos::new(0, 1), Pos::new(1, 1), Pos::new(2, 1)],
        },
        text: &[
            "Topple all with one",
            "push. Each hits the",
            "3 cells ahead. One",
            "hit by two follows",
            "the earlier hit.",
            "10 points a domino;",
            "less with each try.",
        ],
    },
};
pub(super) const RULES: () = ();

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

/// What is shown for a moment, and goes by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Notice {
    Paid(Price),
    Cheer,
}

/// With the hint, this is all that a save holds. The grid follows from it.
#[derive(Clone, Copy, Debug)]
struct Progress {
    seed: u32,
    level: u8,
    /// Failed pushes and hints, on this level.
    misses: u8,
    score: u32,
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    progress: Progress,
    level: Level,
    chain: LevelChain,
    cursor: Pos,
    is_hinted: bool,
    /// Whether the last command was a click or a drag that aimed the held domino.
    is_pointed: bool,
    phase: Phase,
    notice: Option<Notice>,
    /// When the last wave fell, or the notice came.
    since: Micros,
    has_changes: bool,
}

impl Puzzle {
    fn at(progress: Progress) -> Self {
        let level = Level::new(progress.seed, progress.level);
        Self {
            progress,
            level,
            chain: level.standing(),
            cursor: level.dominoes().next().unwrap_or_default(),
            is_hinted: false,
            is_pointed: false,
            phase: Phase::Choosing,
            notice: None,
            since: 0,
            has_changes: false,
        }
    }

    fn next_level(&self) -> Option<Progress> {
        let level = self.progress.level + 1;
        (level <= LAST_LEVEL).then_some(Progress { level, misses: 0, ..self.progress })
    }

    /// The level's points, shared among the tries that it has taken.
    fn worth(&self) -> u32 {
        self.worth_after(self.progress.misses)
    }

    fn worth_after(&self, misses: u8) -> u32 {
        POINTS_A_DOMINO * self.level.count() as u32 / (1 + u32::from(misses))
    }

    fn price_of_hint(&self) -> Price {
        let after = self.worth_after(self.progress.misses.saturating_add(1));
        Price::Points((self.worth() - after) as u16)
    }

    fn miss(&mut self) {
        self.progress.misses = self.progress.misses.saturating_add(1);
    }

    fn hint(&mut self, now: Micros, log: Log<'_>) {
        self.notice = Some(Notice::Paid(self.price_of_hint()));
        self.since = now;
        log(Note::Did(Outcome::Hinted(Swap(self.level.start, self.level.start))));
        self.is_hinted = true;
        self.has_changes = true;
        self.miss();
    }

    fn pick(&mut self, pos: Pos) {
        self.cursor = pos;
        self.phase =
            if self.level.has(pos) { Phase::Aiming(Direction::East) } else { Phase::Choosing };
    }

    /// Turns a held domino towards a neighbour, or pushes it if the last click did that.
    /// Otherwise it puts the domino down, or picks another.
    fn point(&mut self, pos: Pos, was_pointed: bool, now: Micros, log: Log<'_>) {
        let is_held = matches!(self.phase, Phase::Aiming(_));
        match Direction::ALL.into_iter().find(|&way| self.cursor.step(way) == pos) {
            Some(way) if was_pointed && self.phase == Phase::Aiming(way) => {
                self.push(way, now, log);
            }
            Some(way) if is_held => self.aim_by_pointer(self.cursor, way),
            None if is_held && pos == self.cursor => self.phase = Phase::Choosing,
            _ if self.is_on_grid(pos) => self.pick(pos),
            _ => {}
        }
    }

    fn aim_by_pointer(&mut self, pos: Pos, way: Direction) {
        if self.is_on_grid(pos) && self.level.has(pos) {
            self.cursor = pos;
            self.phase = Phase::Aiming(way);
            self.is_pointed = true;
        }
    }

    fn is_on_grid(&self, pos: Pos) -> bool {
        pos.row < self.level.side && pos.col < self.level.side
    }

    fn push(&mut self, way: Direction, now: Micros, log: Log<'_>) {
        if self.chain.push(self.cursor, way).is_ok() {
            log(Note::Pushed(self.cursor, way));
            self.phase = Phase::Falling;
            self.notice = None;
            self.since = now;
            self.has_changes = true;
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
                self.notice = Some(Notice::Cheer);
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

/// `aim`, turned an eighth towards `way`, and clockwise if that is right behind it.
fn steer(aim: Direction, way: Direction) -> Direction {
    let eighths = match (8 + way as usize - aim as usize) % 8 {
        0 => 0,
        1..=4 => 1,
        _ => 7,
    };
    Direction::ALL[(aim as usize + eighths) % 8]
}

impl Play for Puzzle {
    type Rules = ();

    fn deal((): (), seed: u32, _now: Micros) -> Option<Self> {
        Some(Self::at(Progress { seed, level: 1, misses: 0, score: 0 }))
    }

    fn command(&mut self, command: Command, now: Micros, log: Log<'_>) {
        let was_pointed = core::mem::take(&mut self.is_pointed);
        match (self.phase, command) {
            (Phase::Falling | Phase::Missed(_) | Phase::Solved, Command::Drag(..)) => {}
            (Phase::Falling, Command::Move(_)) => {}
            (Phase::Falling, _) => self.skip(now, log),
            (Phase::Solved, Command::Select | Command::Point(_) | Command::Release) => {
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
            (_, Command::Hint) if !self.is_hinted => self.hint(now, log),
            (_, Command::Point(pos)) => self.point(pos, was_pointed, now, log),
            (_, Command::Drag(pos, Some(way))) => self.aim_by_pointer(pos, way),
            (_, Command::Drag(_, None)) if was_pointed => self.phase = Phase::Choosing,
            (Phase::Aiming(aim), Command::Release) if was_pointed => self.push(aim, now, log),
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
        let age = now.wrapping_sub(self.since);
        if self.phase != Phase::Falling {
            return self.notice.take_if(|_| age >= MESSAGE_TIME).is_some();
        }
        if age >= WAVE_TIME {
            self.next_wave(now, log);
        }
        true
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

    fn is_moving(&self) -> bool {
        self.phase == Phase::Falling
    }

    fn describe(&self, view: &mut View<'_>) {
        view.page = if self.stake() == Stake::Ended { Page::GameOver } else { Page::Board };
        view.set_times(self.since, self.notice.map(|_| self.since.wrapping_add(MESSAGE_TIME)));
        view.side = self.level.side;
        view.has_diagonals = true;
        view.level = self.progress.level;
        view.seed = Some(self.progress.seed);
        view.cursor = self.cursor;
        view.hint = self.is_hinted.then_some([self.level.start; 2]);
        if let Some(Notice::Paid(price)) = self.notice {
            view.message = Some(Message::PaidForHint(price));
        }
        match self.phase {
            Phase::Choosing | Phase::Falling => {}
            Phase::Aiming(aim) => {
                view.aim = Some(aim);
                view.targets = Some(hits(aim).map(|way| self.cursor.step(way)));
            }
            Phase::Missed(standing) => view.message = Some(Message::Standing(standing)),
            Phase::Solved => view.message = Some(Message::Solved { points: self.worth() }),
        }
    }

    fn piece(&self, pos: Pos, age: Micros) -> Option<Piece> {
        let figure = match (self.chain.get(pos)?, self.phase) {
            (Cell::Empty, _) => return None,
            (Cell::Fallen(way), _) => Figure::Fallen(way),
            (Cell::Standing, Phase::Aiming(way)) if pos == self.cursor => Figure::Aimed(way),
            (Cell::Standing, Phase::Missed(_)) => Figure::Missed,
            (Cell::Standing, _) => Figure::Standing,
        };
        let mut piece = Piece::at_rest(figure, pos);
        if matches!(figure, Figure::Fallen(_)) && self.chain.wave().any(|fall| fall.pos == pos) {
            piece.toppling = Some(age.min(WAVE_TIME) as i32 * Piece::CELL / WAVE_TIME as i32);
        }
        Some(piece)
    }

    fn facts(&self) -> Facts {
        let Progress { level, seed, .. } = self.progress;
        let worth = words!("Worth {}", self.worth());
        Facts::from_iter([words!("Level {level}"), worth, words!("Seed {seed}")])
    }

    fn banner(&self) -> Option<[Words; 2]> {
        let is_cheering = self.notice == Some(Notice::Cheer);
        is_cheering.then(|| [words!("All down!"), words!("+{} points", self.worth())])
    }

    fn keys(&self) -> KeyUses {
        let select = |does| KeyUse::new(Command::Select, does);
        let mut keys = KeyUses::new();
        match self.phase {
            Phase::Choosing => keys.extend([KeyUse::directions("move"), select("pick")]),
            Phase::Aiming(_) => {
                let cancel = KeyUse::new(Command::Cancel, "cancel");
                keys.extend([KeyUse::directions("aim"), select("push"), cancel]);
            }
            Phase::Falling => {}
            Phase::Missed(_) => keys.extend([select("try again")]),
            Phase::Solved if self.next_level().is_some() => keys.extend([select("next level")]),
            Phase::Solved => keys.extend([select("play again")]),
        }
        if matches!(self.phase, Phase::Choosing | Phase::Aiming(_)) && !self.is_hinted {
            keys.extend([KeyUse::new(Command::Hint, "hint").at(Some(self.price_of_hint()))]);
        }
        keys
    }

    fn result(&self) -> PageLines {
        all_levels_won(LAST_LEVEL)
    }

    fn take_changes(&mut self) -> bool {
        core::mem::take(&mut self.has_changes)
    }

    fn settled_score(&self) -> u32 {
        self.settled().score()
    }

    fn write(&self, writer: &mut Writer<'_>) {
        let game = self.settled();
        let (progress, is_hinted) = match game.phase {
            Phase::Solved => (game.next_level(), false),
            _ => (Some(game.progress), game.is_hinted),
        };
        if let Some(Progress { seed, level, misses, score }) = progress {
            writer.put(&seed.to_le_bytes());
            writer.put(&score.to_le_bytes());
            writer.put(&[level, misses, is_hinted.into()]);
        }
    }

    fn read((): (), reader: &mut Reader<'_>) -> Result<Self, Error> {
        let seed = reader.word()?;
        let score = reader.word()?;
        let [level, misses] = reader.take()?;
        // Version 1 ends before this.
        let is_hinted = !reader.is_empty() && reader.flag()?;
        require((1..=LAST_LEVEL).contains(&level))?;
        require(score <= POINTS_A_DOMINO * level::MOST_DOMINOES as u32 * u32::from(level - 1))?;
        Ok(Self { is_hinted, ..Self::at(Progress { seed, level, misses, score }) })
    }
}
