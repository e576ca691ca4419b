//! One game of gems as time passes: the swap, each wave, and the end. A mode of gems
//! gives only its [`Rules`].

mod motion;
mod rules;

use motion::{Motion, Phase};
pub(super) use rules::{Counts, Inputs, Rules, classic_inputs};

use super::game::{Moment, Play, Stake};
use super::words::{KeyUses, words};
use super::{Command, KeyUse, Line, Lines, Log, Message, Micros, Note, Piece, Words};
use crate::diamond::{self, Board, Game, Input, Outcome, Session, Swap};
use crate::save::{Error, Reader, Writer, require};
use crate::{Direction, Pos};

/// How long a message stays once the board is at rest.
const MESSAGE_TIME: Micros = 1_500_000;

/// The bytes that a game on `side` by `side` cells takes in a save.
pub(super) const fn record_len(side: usize) -> usize {
    diamond::record_len(side, side) + Counts::LEN
}

#[derive(Clone, Debug)]
pub(super) struct Round<R, const SIDE: usize, const UNDO: usize> {
    session: Session<SIDE, SIDE, UNDO>,
    rules: R,
    motion: Motion,
    /// The waves that this move has had so far.
    waves: u32,
    /// The board before the last of them, which is shown while its runs clear.
    before_wave: Board<SIDE, SIDE>,
    message: Option<Message>,
    last_moved: Micros,
    /// It stays so after an undo, which would otherwise leave the game with no stake.
    has_played: bool,
    has_news: bool,
}

impl<R: Rules<SIDE>, const SIDE: usize, const UNDO: usize> Round<R, SIDE, UNDO> {
    /// Its gems fall into place.
    pub(super) fn new(game: Game<SIDE, SIDE, UNDO>, rules: R, now: Micros) -> Self {
        Self {
            before_wave: *game.board(),
            has_played: game.score() > 0 || rules.moves_left() != R::AT_START.moves_left(),
            session: Session::new(game),
            rules,
            motion: Motion::deal(SIDE as u8, now, R::SLOWNESS),
            waves: 0,
            message: None,
            last_moved: now,
            has_news: false,
        }
    }

    pub(super) const fn session(&self) -> &Session<SIDE, SIDE, UNDO> {
        &self.session
    }

    fn is_moving(&self) -> bool {
        !matches!(self.motion.phase, Phase::Still | Phase::Over)
    }

    fn has_ended(&self) -> bool {
        matches!(self.motion.phase, Phase::LastLook | Phase::Over)
    }

    fn is_held(&self) -> bool {
        self.session.aim().is_some()
    }

    /// Where help costs a move, the last move cannot buy any.
    fn can_afford_help(&self) -> bool {
        self.rules.moves_left().is_none_or(|moves| moves > 1)
    }

    /// A copy in which the move under way has played out.
    fn settled(&self) -> Self {
        let mut round = self.clone();
        round.skip(0, &mut drop);
        round
    }

    fn input(&mut self, input: Input, now: Micros, log: Log<'_>) {
        let is_new_hint = input == Input::Hint && self.session.hint().is_none();
        if (is_new_hint || input == Input::Undo) && !self.can_afford_help() {
            return;
        }
        if self.motion.phase == Phase::Still {
            self.motion.start(Phase::Still, now);
        }
        let Some(outcome) = self.session.input(input) else { return };
        log(Note::Did(outcome));
        match outcome {
            Outcome::Tried(swap, verdict) if verdict.is_legal() => {
                self.make_move();
                self.waves = 0;
                self.message = Some(Message::Legal { waves: 0 });
                self.motion.start(Phase::Swap(swap), now);
            }
            Outcome::Tried(swap, _) if !self.has_ended() => {
                self.message = Some(Message::Illegal);
                self.motion.start(Phase::Refusal(swap), now);
            }
            Outcome::Hinted(_) if is_new_hint && self.rules.moves_left().is_some() => {
                self.make_move();
            }
            Outcome::Undone => {
                self.make_move();
                self.message = None;
                let phase = self.come_to_rest(log);
                self.motion.start(phase, now);
            }
            Outcome::Tried(..) | Outcome::Hinted(_) => {}
        }
    }

    /// For anything that changes the game.
    fn make_move(&mut self) {
        self.rules.spend_move();
        self.has_played = true;
        self.has_news = true;
    }

    /// Swaps a held gem with a neighbour, puts it down, or picks another up.
    fn point(&mut self, pos: Pos, now: Micros, log: Log<'_>) {
        let cursor = self.session.cursor();
        let sides = [Direction::West, Direction::North, Direction::East, Direction::South];
        let input = match sides.into_iter().find(|&way| cursor.step(way) == pos) {
            Some(way) if self.is_held() => Input::Move(way),
            None if self.is_held() && pos == cursor => Input::Cancel,
            _ => {
                self.session.put_cursor(pos);
                Input::Select
            }
        };
        self.input(input, now, log);
    }

    /// Jumps to the end of the move.
    fn skip(&mut self, now: Micros, log: Log<'_>) {
        while self.is_moving() && !self.has_ended() {
            self.next_phase(now, log);
        }
    }

    fn next_phase(&mut self, now: Micros, log: Log<'_>) {
        let phase = match self.motion.phase {
            Phase::Swap(_) | Phase::Fall => self.next_wave(log),
            Phase::Clear => Phase::Fall,
            // Only a received board can start with no move.
            Phase::Deal if self.session.game().is_over() => Phase::LastLook,
            Phase::Still | Phase::Deal | Phase::Refusal(_) => Phase::Still,
            Phase::LastLook | Phase::Over => Phase::Over,
        };
        self.motion.start(phase, now);
        self.last_moved = now;
    }

    fn next_wave(&mut self, log: Log<'_>) -> Phase {
        self.before_wave = *self.session.game().board();
        self.motion.forget_wave();
        let Some(wave) = self.session.step(|event| self.motion.record(event)) else {
            self.message = Some(Message::Legal { waves: self.waves });
            return self.come_to_rest(log);
        };
        let bonus = self.rules.count(wave);
        self.session.game_mut().award(bonus);
        self.waves = wave.number;
        self.message = Some(Message::Wave { points: wave.points() + bonus, number: wave.number });
        Phase::Clear
    }

    /// Returns the phase that follows a move or an undo.
    fn come_to_rest(&mut self, log: Log<'_>) -> Phase {
        log(Note::Score(self.score()));
        if let Some(message) = self.rules.come_to_rest(self.session.game_mut(), log) {
            self.message = Some(message);
        }
        if self.message == Some(Message::Shuffled) {
            self.motion = Motion::deal(SIDE as u8, 0, R::SLOWNESS);
            Phase::Deal
        } else if self.rules.moves_left() == Some(0) || self.session.game().is_over() {
            log(Note::GameOver);
            Phase::LastLook
        } else {
            Phase::Still
        }
    }

    /// Two buttons have no result page, and go on checking swaps on a board with no move.
    fn is_allowed_after_the_end(&self, command: Command) -> bool {
        match command {
            Command::Undo => true,
            Command::Tap(_) | Command::Hold(_) => self.rules.moves_left().is_none(),
            _ => false,
        }
    }
}

impl<R: Rules<SIDE>, const SIDE: usize, const UNDO: usize> Play for Round<R, SIDE, UNDO> {
    fn deal(seed: u32, now: Micros) -> Option<Self> {
        Some(Self::new(Game::deal(seed, R::COLOURS).ok()?, R::AT_START, now))
    }

    fn start_over(&mut self, now: Micros) -> bool {
        let Some(game) = self.rules.first_game() else { return false };
        *self = Self::new(game, self.rules, now);
        true
    }

    fn command(&mut self, command: Command, now: Micros, log: Log<'_>) {
        let inputs = R::inputs(command, self.is_held());
        let only_moves_cursor = matches!(inputs[..], [Input::Move(_)]) && !self.is_held();
        if !only_moves_cursor {
            // A quick player does not wait for the picture, but does act on the true board.
            self.skip(now, log);
        }
        if self.has_ended() && !self.is_allowed_after_the_end(command) {
            return;
        }
        match command {
            Command::Point(pos) if pos.row < SIDE && pos.col < SIDE => self.point(pos, now, log),
            _ => {
                for input in inputs {
                    self.input(input, now, log);
                }
            }
        }
    }

    fn tick(&mut self, now: Micros, log: Log<'_>) -> bool {
        if self.is_moving() {
            if self.motion.is_due(now) {
                self.next_phase(now, log);
            }
            return true;
        }
        let has_faded = self.message.is_some() && now.wrapping_sub(self.last_moved) >= MESSAGE_TIME;
        if has_faded {
            self.message = None;
        }
        has_faded
    }

    fn stake(&self) -> Stake {
        if self.has_ended() {
            Stake::Ended
        } else if self.has_played {
            Stake::Progress
        } else {
            Stake::Untouched
        }
    }

    fn score(&self) -> u32 {
        self.rules.score(self.session.game().score())
    }

    fn moment(&self) -> Moment {
        let phase = self.motion.phase;
        Moment {
            shows_result: phase == Phase::Over,
            since: self.motion.since,
            is_moving: self.is_moving(),
            side: SIDE,
            level: self.rules.level(),
            progress: self.rules.progress(self.score()),
            moves_left: self.rules.moves_left(),
            seed: self.session.game().seed(),
            cursor: self.session.cursor(),
            aim: self.session.aim(),
            hint: self.session.hint().map(|Swap(a, b)| [a, b]),
            verdict: self.session.verdict(),
            is_swapping: matches!(phase, Phase::Swap(_) | Phase::Refusal(_)),
            message: self.message,
        }
    }

    fn piece(&self, pos: Pos, age: Micros) -> Option<Piece> {
        let is_clearing = self.motion.phase == Phase::Clear;
        let board = if is_clearing { &self.before_wave } else { self.session.game().board() };
        Some(self.motion.piece(board.get(pos)?, pos, age))
    }

    fn status(&self) -> [Words; 2] {
        self.rules.status(self.score())
    }

    fn keys(&self) -> KeyUses {
        let (directions, select) =
            if self.is_held() { ("swap", "put down") } else { ("move", "pick up") };
        KeyUses::from_iter([
            KeyUse::directions(directions),
            KeyUse::new(Command::Select, select),
            KeyUse::new(Command::Hint, "hint"),
            KeyUse::new(Command::Undo, "undo"),
        ])
    }

    fn result(&self) -> Lines {
        if self.has_played {
            return self.rules.result(self.score());
        }
        let lines = [words!("This board has"), words!("no legal move")];
        Lines::from_iter(lines.map(Line::Heading))
    }

    fn take_news(&mut self) -> bool {
        core::mem::take(&mut self.has_news)
    }

    fn settled_score(&self) -> u32 {
        self.settled().score()
    }

    fn write(&self, writer: &mut Writer<'_>) {
        let round = self.settled();
        if !round.has_ended() {
            let mut record = writer.present();
            round.session.game().write(&mut record);
            round.rules.counts().write(&mut record);
        }
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let game = Game::read(reader)?;
        let rules = R::from_counts(Counts::read(reader)?, game.score())?;
        require(game.seed().is_some() && game.colours() == R::COLOURS && !game.is_over())?;
        Ok(Self::new(game, rules, 0))
    }
}
