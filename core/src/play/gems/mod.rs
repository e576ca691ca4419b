//! One game of gems as time passes: the swap, each wave, and the end. A mode of gems
//! gives only its [`Rules`].

mod motion;
mod rules;

pub(super) use motion::Pace;
use motion::{Motion, Phase};
pub(super) use rules::{Counts, Inputs, Rules, classic_inputs};

use super::game::{MESSAGE_TIME, Moment, Play, Stake};
use super::words::{Facts, KeyUses, words};
use super::{Award, Command, KeyUse, Line, Lines, Log, Message, Micros, Note, Piece, Price, Words};
use crate::diamond::{self, Board, Game, Input, Outcome, Session, Swap, Wave};
use crate::save::{Error, Reader, Writer, require};
use crate::{Direction, Pos};

/// How long points stay over the board once it is at rest.
const AWARD_TIME: Micros = 700_000;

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
    /// The last wave's points, and the swap's bonus.
    awards: [Option<Award>; 2],
    is_cheering: bool,
    /// Since when those have stood still.
    last_moved: Micros,
    /// It stays so after an undo, which would otherwise leave the game with no stake.
    has_played: bool,
    has_news: bool,
}

impl<R: Rules<SIDE>, const SIDE: usize, const UNDO: usize> Round<R, SIDE, UNDO> {
    /// Its gems fall into place.
    // Not inlined, so that it is built where it is wanted, with no copy on a small stack.
    #[inline(never)]
    pub(super) fn new(game: Game<SIDE, SIDE, UNDO>, rules: R, now: Micros) -> Self {
        Self {
            before_wave: *game.board(),
            has_played: game.score() > 0 || rules.moves_left() != R::AT_START.moves_left(),
            session: Session::new(game),
            rules,
            motion: Motion::deal(SIDE as u8, now, R::pace(0)),
            waves: 0,
            message: None,
            awards: [None; 2],
            is_cheering: false,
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

    /// Of a hint or an undo.
    fn price(&self) -> Option<Price> {
        self.rules.moves_left().map(|_| Price::Move)
    }

    /// Where help costs a move, the last move cannot buy any.
    fn can_afford_help(&self) -> bool {
        self.rules.moves_left().is_none_or(|moves| moves > 1)
    }

    /// Shows `look` a copy in which the move under way has played out.
    // The copy is lent, because to return it would take a small chip's stack twice over.
    fn once_settled<T>(&self, look: impl FnOnce(&Self) -> T) -> T {
        let mut round = self.clone();
        round.skip(0, &mut drop);
        look(&round)
    }

    fn input(&mut self, input: Input, now: Micros, log: Log<'_>) {
        let is_new_hint = input == Input::Hint && self.session.hint().is_none();
        if (is_new_hint || input == Input::Undo) && !self.can_afford_help() {
            return;
        }
        if self.motion.phase == Phase::Still {
            self.motion.start(Phase::Still, now);
            // It hides the board, so any key ends it.
            self.message.take_if(|message| matches!(message, Message::MovesLeft(_)));
        }
        let Some(outcome) = self.session.input(input) else { return };
        log(Note::Did(outcome));
        self.awards = [None; 2];
        self.is_cheering = false;
        self.last_moved = now;
        self.motion.pace = R::pace(0);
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
            Outcome::Hinted(_) if is_new_hint && self.price().is_some() => {
                self.make_move();
                self.message = self.price().map(Message::PaidForHint);
            }
            Outcome::Undone => {
                self.make_move();
                self.message = self.price().map(Message::PaidForUndo);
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

    /// Plays waves up to the next that is shown.
    fn next_wave(&mut self, log: Log<'_>) -> Phase {
        loop {
            self.before_wave = *self.session.game().board();
            self.motion.forget_wave();
            let Some(wave) = self.session.step(|event| self.motion.record(event)) else {
                self.message = Some(Message::Legal { waves: self.waves });
                return self.come_to_rest(log);
            };
            self.count(wave);
            self.motion.pace = R::pace(wave.number);
            if self.motion.pace != Pace::Unseen {
                return Phase::Clear;
            }
        }
    }

    fn count(&mut self, wave: Wave) {
        let bonus = self.rules.count(wave);
        self.session.game_mut().award(bonus);
        self.waves = wave.number;
        self.message = Some(Message::Wave { points: wave.points() + bonus, number: wave.number });

        let middle = self.motion.middle_of_cleared();
        self.awards[0] = Some(Award::new(middle, wave.points(), None));
        if bonus > 0 {
            let beside =
                middle.step(if middle.row > 0 { Direction::North } else { Direction::South });
            self.awards[1] = Some(Award::new(beside, bonus, Some(wave.cleared as u8)));
        }
    }

    /// Returns the phase that follows a move or an undo.
    fn come_to_rest(&mut self, log: Log<'_>) -> Phase {
        log(Note::Score(self.score()));
        let level = self.rules.level();
        if let Some(message) = self.rules.come_to_rest(self.session.game_mut(), log) {
            self.message = Some(message);
        }
        self.is_cheering = self.rules.level() > level;
        if self.message == Some(Message::Shuffled) {
            self.motion = Motion::deal(SIDE as u8, 0, R::pace(0));
            Phase::Deal
        } else if self.rules.moves_left() == Some(0) || self.session.game().is_over() {
            log(Note::GameOver);
            self.awards = [None; 2];
            Phase::LastLook
        } else {
            Phase::Still
        }
    }

    /// When the next thing that is on show will go by itself.
    fn alarm(&self) -> Option<Micros> {
        if self.awards[0].is_some() {
            Some(self.last_moved.wrapping_add(AWARD_TIME))
        } else {
            self.message.map(|_| self.last_moved.wrapping_add(MESSAGE_TIME))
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
        let rest = now.wrapping_sub(self.last_moved);
        let mut has_changed = false;
        if rest >= AWARD_TIME && self.awards[0].is_some() {
            self.awards = [None; 2];
            has_changed = true;
        }
        if rest >= MESSAGE_TIME && self.message.is_some() {
            self.message = None;
            self.is_cheering = false;
            has_changed = true;
        }
        has_changed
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
            alarm: self.alarm(),
            is_moving: self.is_moving(),
            side: SIDE,
            level: self.rules.level(),
            progress: self.rules.progress(self.score()),
            moves_left: self.rules.moves_left(),
            seed: self.session.game().seed(),
            cursor: self.session.cursor(),
            aim: self.session.aim(),
            hint: self.session.hint().map(|Swap(a, b)| [a, b]),
            targets: None,
            awards: self.awards,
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

    fn facts(&self) -> Facts {
        self.rules.facts(self.score())
    }

    fn banner(&self) -> Option<[Words; 2]> {
        if self.is_cheering { self.rules.cheer() } else { None }
    }

    fn keys(&self) -> KeyUses {
        let mut keys = KeyUses::new();
        if self.has_ended() {
            keys.extend(self.has_played.then_some(KeyUse::new(Command::Select, "play again")));
        } else if self.is_held() {
            keys.extend([KeyUse::directions("swap"), KeyUse::new(Command::Select, "put down")]);
        } else {
            keys.extend([KeyUse::directions("move"), KeyUse::new(Command::Select, "pick")]);
        }
        let can_hint = self.session.hint().is_none() && !self.has_ended();
        let help = [
            (Command::Hint, "hint", can_hint),
            (Command::Undo, "undo", self.session.game().can_undo()),
        ];
        for (command, does, is_possible) in help {
            if is_possible && self.can_afford_help() && !R::inputs(command, false).is_empty() {
                keys.extend([KeyUse::new(command, does).at(self.price())]);
            }
        }
        keys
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
        self.once_settled(Self::score)
    }

    fn write(&self, writer: &mut Writer<'_>) {
        self.once_settled(|round| {
            if !round.has_ended() {
                let mut record = writer.present();
                round.session.game().write(&mut record);
                round.rules.counts().write(&mut record);
            }
        });
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let game = Game::read(reader)?;
        let rules = R::from_counts(Counts::read(reader)?, game.score())?;
        require(game.seed().is_some() && game.colours() == R::COLOURS && !game.is_over())?;
        Ok(Self::new(game, rules, 0))
    }
}
