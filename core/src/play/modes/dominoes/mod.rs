//! Dominoes: one push must topple them all.

mod level;

use level::{Level, LevelChain, count_standing};

use crate::diamond::{Outcome, Swap};
use crate::domino::{Cell, hits};
use crate::play::game::{Game, Ledger, Play, Saved, Stake};
use crate::play::list::{Modes, Summary};
use crate::play::stage::{self, Stage};
use crate::play::words::{KeyUses, PageLines, words};
use crate::play::{
    About, Art, Banner, Command, Figure, Goal, Help, KeyUse, Log, Look, Message, Micros, Mode,
    Mood, Note, Piece, Price, Sketch, Status, View,
};
use crate::save::{Error, Reader, Writer, require};
use crate::{Direction, Pos, play};

const HELP: Help = Help {
    picture: Sketch {
        rows: &[".X.", ">..", ".XX"],
        key: &[('X', Look::of(Figure::Standing)), ('>', Look::of(Figure::Aimed(Direction::East)))],
        held: Some((Pos::new(1, 0), Direction::East)),
    },
    text: &[
        "Push or drag one to",
        "topple all. It hits",
        "the 3 cells ahead,",
        "which fall outward.",
        "A first hit counts.",
        "10 points a domino;",
        "less with each try.",
    ],
};
const ABOUT: About =
    About { art: Art::Dominoes, ..About::new(Mode::Dominoes, "One push topples all", &[HELP]) };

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

/// With the hint, this is all that a save holds. The grid follows from it.
#[derive(Clone, Copy, Debug)]
struct Progress {
    seed: u32,
    level: u8,
    /// Failed pushes and hints, on this level.
    misses: u8,
    score: u32,
}

/// One push must topple every domino.
#[derive(Clone, Debug, Default)]
pub struct Dominoes {
    ledger: Ledger,
    puzzle: Option<Puzzle>,
}

#[expect(private_interfaces, reason = "it is hidden")]
impl Modes for Dominoes {
    const SUMMARY: Summary = Summary::of(&ABOUT);
}

impl Game for Dominoes {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    fn ledger_mut(&mut self) -> &mut Ledger {
        &mut self.ledger
    }

    fn play(&self) -> Option<&dyn Play> {
        Some(self.puzzle.as_ref()?)
    }

    fn play_mut(&mut self) -> Option<&mut dyn Play> {
        Some(self.puzzle.as_mut()?)
    }

    fn deal(&mut self, seed: u32, _stage: &mut Stage) -> bool {
        self.puzzle = Some(Puzzle::at(Progress { seed, level: 1, misses: 0, score: 0 }));
        true
    }
}

impl Saved for Dominoes {
    fn write(&mut self, writer: &mut Writer<'_>) -> u32 {
        let Some(mut game) = self.puzzle.clone() else { return 0 };
        while game.phase == Phase::Falling {
            game.next_wave();
        }
        let (progress, is_hinted) = match game.phase {
            Phase::Solved => (game.next_level(), false),
            _ => (Some(game.progress), game.is_hinted),
        };
        if let Some(Progress { seed, level, misses, score }) = progress {
            writer.put(&seed.to_le_bytes());
            writer.put(&score.to_le_bytes());
            writer.put(&[level, misses, is_hinted.into()]);
        }
        game.progress.score
    }

    fn read(&mut self, mut saved: Reader<'_>) {
        self.puzzle = Puzzle::read(&mut saved).ok();
    }

    fn inspect(&mut self, saved: &mut Reader<'_>) -> Result<(Stake, u32), Error> {
        Puzzle::read(saved).map(|puzzle| (puzzle.stake(), puzzle.progress.score))
    }
}

#[derive(Clone, Debug)]
struct Puzzle {
    progress: Progress,
    level: Level,
    chain: LevelChain,
    cursor: Pos,
    is_hinted: bool,
    /// Whether the last command was a click or a drag that aimed the held domino.
    is_pointed: bool,
    phase: Phase,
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

    fn hint(&mut self, stage: &mut Stage, log: Log<'_>) {
        stage.tell(Some(Message::PaidForHint(self.price_of_hint())));
        log(Note::Did(Outcome::Hinted(Swap(self.level.start, self.level.start))));
        self.is_hinted = true;
        stage.has_changes = true;
        self.miss();
    }

    fn pick(&mut self, pos: Pos) {
        self.cursor = pos;
        self.phase =
            if self.level.has(pos) { Phase::Aiming(Direction::East) } else { Phase::Choosing };
    }

    /// Turns a held domino towards a cell, or pushes it if the last click did that. Otherwise it
    /// puts the domino down, or picks one.
    fn point(&mut self, pos: Pos, was_pointed: bool, stage: &mut Stage, log: Log<'_>) {
        // The casts turn a cell over the top or left edge into a negative one.
        let down = (pos.row as i32).saturating_sub(self.cursor.row as i32);
        let right = (pos.col as i32).saturating_sub(self.cursor.col as i32);
        match (self.phase, Direction::nearest(down, right, true)) {
            (Phase::Aiming(aim), Some(way)) if was_pointed && way == aim => {
                self.push(way, stage, log);
            }
            (Phase::Aiming(_), Some(way)) => self.aim_by_pointer(self.cursor, way),
            (Phase::Aiming(_), None) => self.phase = Phase::Choosing,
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

    fn push(&mut self, way: Direction, stage: &mut Stage, log: Log<'_>) {
        if self.chain.push(self.cursor, way).is_ok() {
            log(Note::Pushed(self.cursor, way));
            self.phase = Phase::Falling;
            stage.tell(None);
            stage.start(stage::Phase::Fall);
            stage.has_changes = true;
        }
    }

    /// Lets the next wave fall or, if there is none, judges the push.
    fn next_wave(&mut self) {
        if self.chain.advance() == Ok(true) {
            return;
        }
        match count_standing(&self.chain) {
            0 => {
                self.phase = Phase::Solved;
                self.progress.score += self.worth();
            }
            standing => {
                self.phase = Phase::Missed(standing as u8);
                self.miss();
            }
        }
    }

    fn show_next_wave(&mut self, stage: &mut Stage, log: Log<'_>) {
        self.next_wave();
        stage.start(if self.phase == Phase::Falling {
            stage::Phase::Fall
        } else {
            stage::Phase::Still
        });
        if self.phase == Phase::Solved {
            stage.tell(Some(Message::Solved { points: self.worth() }));
            log(Note::Score(self.progress.score));
        }
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Error> {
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
    fn status(&self) -> Status {
        let Progress { seed, level, score, .. } = self.progress;
        let goal = Some(Goal { name: "Worth", count: self.worth(), needed: None });
        Status { score, level, goal, seed: Some(seed), ..Status::default() }
    }

    fn command(&mut self, command: Command, stage: &mut Stage, log: Log<'_>) {
        let was_pointed = core::mem::take(&mut self.is_pointed);
        match (self.phase, command) {
            (Phase::Falling | Phase::Missed(_) | Phase::Solved, Command::Drag(..)) => {}
            (Phase::Falling, Command::Move(_)) => {}
            (Phase::Falling, _) => self.finish_move(stage, log),
            (Phase::Solved, Command::Select | Command::Point(_) | Command::Release) => {
                if let Some(progress) = self.next_level() {
                    log(Note::Level(progress.level));
                    *self = Self::at(progress);
                    stage.clear();
                }
            }
            (Phase::Solved, _) => {}
            (Phase::Missed(_), _) => {
                self.chain = self.level.standing();
                self.phase = Phase::Choosing;
            }
            (_, Command::Hint) if !self.is_hinted => self.hint(stage, log),
            (_, Command::Point(pos)) => self.point(pos, was_pointed, stage, log),
            (_, Command::Drag(pos, Some(way))) => self.aim_by_pointer(pos, way),
            (_, Command::Drag(_, None)) if was_pointed => self.phase = Phase::Choosing,
            (Phase::Aiming(aim), Command::Release) if was_pointed => self.push(aim, stage, log),
            (Phase::Choosing, Command::Move(way)) => {
                self.cursor = self.cursor.step_round(way, self.level.side, self.level.side);
            }
            (Phase::Choosing, Command::Select) => self.pick(self.cursor),
            (Phase::Aiming(aim), Command::Move(way)) => self.phase = Phase::Aiming(steer(aim, way)),
            (Phase::Aiming(aim), Command::Select) => self.push(aim, stage, log),
            (Phase::Aiming(_), Command::Cancel) => self.phase = Phase::Choosing,
            (Phase::Choosing | Phase::Aiming(_), _) => {}
        }
    }

    fn tick(&mut self, stage: &mut Stage, log: Log<'_>) {
        if stage.age() >= WAVE_TIME {
            self.show_next_wave(stage, log);
        }
    }

    fn finish_move(&mut self, stage: &mut Stage, log: Log<'_>) {
        while self.phase == Phase::Falling {
            self.show_next_wave(stage, log);
        }
    }

    fn stake(&self) -> Stake {
        let is_first_try = self.progress.level == 1 && self.progress.misses == 0;
        match self.phase {
            Phase::Solved if self.next_level().is_none() => Stake::Ended,
            Phase::Choosing | Phase::Aiming(_) if is_first_try => Stake::Untouched,
            _ => Stake::Progress,
        }
    }

    fn describe(&self, view: &mut View<'_>) {
        view.side = self.level.side;
        view.has_diagonals = true;
        view.cursor = self.cursor;
        view.has_cursor = matches!(self.phase, Phase::Choosing | Phase::Aiming(_));
        view.hint = self.is_hinted.then_some([self.level.start; 2]);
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

    fn fill(&self, cell: &mut play::Cell, stage: &Stage) {
        let pos = cell.pos;
        let figure = match (self.chain.get(pos), self.phase) {
            (None | Some(Cell::Empty), _) => return,
            (Some(Cell::Fallen(way)), _) => Figure::Fallen(way),
            (Some(Cell::Standing), Phase::Aiming(way)) if pos == self.cursor => Figure::Aimed(way),
            (Some(Cell::Standing), Phase::Missed(_)) => Figure::Missed,
            (Some(Cell::Standing), _) => Figure::Standing,
        };
        let piece = cell.piece.insert(Piece::at_rest(figure, pos));
        if matches!(figure, Figure::Fallen(_)) && self.chain.wave().any(|fall| fall.pos == pos) {
            piece.toppling =
                Some(stage.age().min(WAVE_TIME) as i32 * Piece::CELL / WAVE_TIME as i32);
        }
    }

    /// It goes by itself, so that the fallen dominoes can be seen.
    fn banner(&self, stage: &Stage) -> Option<Banner> {
        let Some(Message::Solved { points }) = stage.message else { return None };
        Some(Banner { lines: [words!("All down!"), words!("+{points} points")], mood: Mood::Win })
    }

    fn keys(&self, keys: &mut KeyUses) {
        match self.phase {
            Phase::Choosing => {
                keys.add(Command::Directions, "move");
                keys.add(Command::Select, "pick");
            }
            Phase::Aiming(_) => {
                keys.add(Command::Directions, "aim");
                keys.0.extend([KeyUse {
                    command: Command::Select,
                    does: "push",
                    price: None,
                    spends: true,
                }]);
                keys.add(Command::Cancel, "cancel");
            }
            Phase::Falling => {}
            Phase::Missed(_) => keys.add(Command::Select, "try again"),
            Phase::Solved if self.next_level().is_some() => keys.add(Command::Select, "next level"),
            Phase::Solved => keys.add(Command::Select, "play again"),
        }
        if matches!(self.phase, Phase::Choosing | Phase::Aiming(_)) && !self.is_hinted {
            keys.add_at(Command::Hint, "hint", Some(self.price_of_hint()));
        }
    }

    fn result(&self, lines: &mut PageLines) {
        lines.all_levels_won(LAST_LEVEL);
    }
}
