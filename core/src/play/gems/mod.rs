//! One game of gems as time passes: the swap, each wave, and the end. A mode of gems
//! gives only its [`Rules`].

mod inputs;
mod motion;
mod notices;
mod record;
mod rules;
mod tally;

pub(super) use inputs::{Inputs, add_help_keys, classic_inputs, input_of_point, swap_keys};
pub(super) use motion::{CLEAR_TIME, Motion, Pace, Phase};
pub(super) use notices::Notices;
pub(super) use rules::{Counts, Rules};
use tally::Tally;

use super::game::{Play, Stake};
use super::words::{Facts, KeyUses, words};
use super::{
    Award, Command, Figure, KeyUse, Log, Message, Micros, Note, Page, PageLine, PageLines, Piece,
    Price, View, Words,
};
use crate::diamond::{Board, Game, Input, Outcome, Session, Swap, Wave};
use crate::save::{Error, Reader, Writer};
use crate::{Direction, Pos};

#[derive(Clone, Debug)]
pub struct Round<const SIDE: usize, const UNDO: usize> {
    session: Session<SIDE, SIDE, UNDO>,
    tally: Tally,
    motion: Motion,
    /// The waves that this move has had so far.
    waves: u32,
    /// The board before the last of them, which is shown while its runs clear.
    before_wave: Board<SIDE, SIDE>,
    notices: Notices,
    is_cheering: bool,
    /// Whether a pointer is dragging the held gem, which then leans the way that it aims.
    is_dragged: bool,
    /// It stays so after an undo, which would otherwise leave the game with no stake.
    has_played: bool,
    has_changes: bool,
}

impl<const SIDE: usize, const UNDO: usize> Round<SIDE, UNDO> {
    /// Its gems fall into place.
    // Not inlined, so that it is built where it is wanted, with no copy on a small stack.
    #[inline(never)]
    fn new(game: Game<SIDE, SIDE, UNDO>, tally: Tally, hint: Option<Swap>, now: Micros) -> Self {
        let Tally { rules, counts } = tally;
        Self {
            before_wave: *game.board(),
            has_played: game.score() > 0 || counts != rules.counts_at_start(),
            session: Session::with_hint(game, hint),
            tally,
            motion: Motion::deal(SIDE as u8, now, rules.pace(0)),
            waves: 0,
            notices: Notices::new(None, now),
            is_cheering: false,
            is_dragged: false,
            has_changes: false,
        }
    }

    pub(super) fn starting(
        game: Game<SIDE, SIDE, UNDO>,
        rules: &'static dyn Rules,
        now: Micros,
    ) -> Self {
        Self::new(game, Tally { rules, counts: rules.counts_at_start() }, None, now)
    }

    fn has_ended(&self) -> bool {
        matches!(self.motion.phase, Phase::LastLook | Phase::Over)
    }

    fn is_held(&self) -> bool {
        self.session.aim().is_some()
    }

    /// Of a hint or an undo.
    fn price(&self) -> Option<Price> {
        self.tally.moves_left().map(|_| Price::Move)
    }

    /// Where help costs a move, the last move cannot buy any.
    fn can_afford_help(&self) -> bool {
        self.tally.moves_left().is_none_or(|moves| moves > 1)
    }

    /// The game and its tally as they will be once the move under way has played out.
    fn settled(&self) -> (Game<SIDE, SIDE, 1>, Tally) {
        let (mut game, mut tally) = (self.session.game().without_history(), self.tally);
        if matches!(self.motion.phase, Phase::Swap(_) | Phase::Clear | Phase::Fall) {
            while let Some(wave) = game.step(|_| ()) {
                tally.count(&mut game, wave);
            }
            tally.end_move(&mut game);
        }
        (game, tally)
    }

    fn input(&mut self, input: Input, now: Micros, log: Log<'_>) {
        let is_new_hint = input == Input::Hint && self.session.hint().is_none();
        let is_undo = input == Input::Undo && self.session.game().can_undo();
        if (is_new_hint || is_undo) && !self.can_afford_help() {
            if !self.has_ended() {
                self.notices.message = Some(Message::NoSpareMove);
                self.notices.since = now;
            }
            return;
        }
        if self.motion.phase == Phase::Still {
            self.motion.start(Phase::Still, now);
            // It hides the board, so any key ends it.
            self.notices.message.take_if(|message| matches!(message, Message::MovesLeft(_)));
        }
        let Some(outcome) = self.session.input(input) else { return };
        log(Note::Did(outcome));
        self.notices.awards = [None; 2];
        self.is_cheering = false;
        self.notices.since = now;
        self.motion.pace = self.tally.rules.pace(0);
        match outcome {
            Outcome::Tried(swap, verdict) if verdict.is_legal() => {
                self.make_move();
                self.waves = 0;
                self.notices.message = Some(Message::Legal { waves: 0 });
                self.motion.start(Phase::Swap(swap), now);
            }
            Outcome::Tried(swap, _) if !self.has_ended() => {
                self.notices.message = Some(Message::Illegal);
                self.motion.start(Phase::Refusal(swap), now);
            }
            Outcome::Hinted(_) if is_new_hint && self.price().is_some() => {
                self.make_move();
                self.notices.message = self.price().map(Message::PaidForHint);
            }
            Outcome::Undone => {
                self.make_move();
                self.notices.message = self.price().map(Message::PaidForUndo);
                let phase = self.come_to_rest(log);
                self.motion.start(phase, now);
            }
            Outcome::Tried(..) | Outcome::Hinted(_) => {}
        }
    }

    /// For anything that changes the game.
    fn make_move(&mut self) {
        self.tally.counts.moves_left = self.tally.counts.moves_left.saturating_sub(1);
        self.has_played = true;
        self.has_changes = true;
    }

    /// Swaps a held gem with a neighbour, puts it down, or picks another up.
    fn point(&mut self, pos: Pos, now: Micros, log: Log<'_>) {
        let input = input_of_point(self.session.cursor(), self.is_held(), pos);
        if input == Input::Select {
            self.session.put_cursor(pos, None);
        }
        self.input(input, now, log);
    }

    fn drag(&mut self, pos: Pos, way: Option<Direction>, was_dragged: bool) {
        match way {
            // The banner hides the board, so a swipe over it is only meant to go on.
            Some(way) if !self.is_cheering && pos.row < SIDE && pos.col < SIDE => {
                self.session.put_cursor(pos, Some(way));
                self.is_dragged = true;
            }
            None if was_dragged => self.session.put_cursor(self.session.cursor(), None),
            _ => {}
        }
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
        self.notices.since = now;
    }

    /// Plays waves up to the next that is shown.
    fn next_wave(&mut self, log: Log<'_>) -> Phase {
        loop {
            self.before_wave = *self.session.game().board();
            self.motion.forget_wave();
            let Some(wave) = self.session.step(|event| self.motion.record(event)) else {
                self.notices.message = Some(Message::Legal { waves: self.waves });
                return self.come_to_rest(log);
            };
            self.count(wave);
            self.motion.pace = self.tally.rules.pace(wave.number);
            if self.motion.pace != Pace::Unseen {
                return Phase::Clear;
            }
        }
    }

    fn count(&mut self, wave: Wave) {
        let bonus = self.tally.count(self.session.game_mut(), wave);
        self.waves = wave.number;
        self.notices.message =
            Some(Message::Wave { points: wave.points() + bonus, number: wave.number });

        let middle = self.motion.middle_of_cleared();
        self.notices.awards[0] = Some(Award::new(middle, wave.points(), None));
        if bonus > 0 {
            let beside =
                middle.step(if middle.row > 0 { Direction::North } else { Direction::South });
            self.notices.awards[1] = Some(Award::new(beside, bonus, Some(wave.cleared as u8)));
        }
    }

    /// Returns the phase that follows a move or an undo.
    fn come_to_rest(&mut self, log: Log<'_>) -> Phase {
        log(Note::Score(self.score()));
        let level = self.tally.counts.level;
        if let Some(message) = self.tally.end_move(self.session.game_mut()) {
            self.notices.message = Some(message);
        }
        self.is_cheering = self.tally.counts.level > level;
        if self.is_cheering {
            log(Note::Level(self.tally.counts.level));
        }
        if self.notices.message == Some(Message::Shuffled) {
            self.motion = Motion::deal(SIDE as u8, 0, self.tally.rules.pace(0));
            Phase::Deal
        } else if self.tally.is_over(self.session.game()) {
            log(Note::GameOver);
            self.notices.awards = [None; 2];
            Phase::LastLook
        } else {
            Phase::Still
        }
    }

    /// Two buttons have no result page, and go on checking swaps on a board with no move.
    fn is_allowed_after_the_end(&self, command: Command) -> bool {
        match command {
            Command::Undo => true,
            Command::Tap(_) | Command::Hold(_) => self.tally.moves_left().is_none(),
            _ => false,
        }
    }
}

impl<const SIDE: usize, const UNDO: usize> Play for Round<SIDE, UNDO> {
    type Rules = &'static dyn Rules;

    fn deal(rules: Self::Rules, seed: u32, now: Micros) -> Option<Self> {
        let game = Game::deal(seed, rules.colours()).ok()?;
        Some(Self::starting(game, rules, now))
    }

    fn command(&mut self, command: Command, now: Micros, log: Log<'_>) {
        let was_dragged = core::mem::take(&mut self.is_dragged);
        let inputs = self.tally.rules.inputs(command, self.is_held());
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
            Command::Drag(pos, way) => self.drag(pos, way, was_dragged),
            Command::Release if was_dragged => self.input(Input::Confirm, now, log),
            Command::Release => self.is_cheering = false,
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
        let has_changed = self.notices.expire(now);
        if self.notices.message.is_none() {
            self.is_cheering = false;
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
        self.tally.score(self.session.game())
    }

    fn is_moving(&self) -> bool {
        self.motion.is_moving()
    }

    fn describe(&self, view: &mut View<'_>) {
        let phase = self.motion.phase;
        view.page = if phase == Phase::Over { Page::GameOver } else { Page::Board };
        view.set_times(self.motion.since, self.notices.alarm());
        view.side = SIDE;
        view.level = self.tally.counts.level;
        view.progress = self.tally.rules.progress(self.tally.counts, self.score());
        view.moves_left = self.tally.moves_left();
        view.seed = self.session.game().seed();
        view.cursor = self.session.cursor();
        view.aim = self.session.aim();
        view.hint = self.session.hint().map(|Swap(a, b)| [a, b]);
        view.awards = self.notices.awards;
        view.verdict = self.session.verdict();
        view.is_swapping = matches!(phase, Phase::Swap(_) | Phase::Refusal(_));
        view.message = self.notices.message;
    }

    fn piece(&self, pos: Pos, age: Micros) -> Option<Piece> {
        let is_clearing = self.motion.phase == Phase::Clear;
        let board = if is_clearing { &self.before_wave } else { self.session.game().board() };
        let piece = self.motion.piece(Figure::Gem(board.get(pos)?), pos, age);
        match self.session.aim() {
            Some(way) if self.is_dragged => Some(piece.leaning(self.session.cursor(), way)),
            _ => Some(piece),
        }
    }

    fn facts(&self) -> Facts {
        self.tally.rules.facts(self.tally.counts, self.score())
    }

    fn banner(&self) -> Option<[Words; 2]> {
        if self.is_cheering { self.tally.rules.cheer(self.tally.counts) } else { None }
    }

    fn keys(&self) -> KeyUses {
        let mut keys = KeyUses::new();
        if !self.has_ended() {
            keys = swap_keys(self.is_held());
        } else if self.has_played {
            let _ = keys.push(KeyUse::new(Command::Select, "play again"));
        }
        if self.can_afford_help() {
            let has_key = |command| !self.tally.rules.inputs(command, false).is_empty();
            let can_hint =
                self.session.hint().is_none() && !self.has_ended() && has_key(Command::Hint);
            let can_undo = self.session.game().can_undo() && has_key(Command::Undo);
            add_help_keys(&mut keys, can_hint, can_undo, self.price());
        }
        keys
    }

    fn result(&self) -> PageLines {
        if self.has_played {
            return self.tally.rules.result(self.tally.counts, self.score());
        }
        let lines = [words!("This board has"), words!("no legal move")];
        PageLines::from_iter(lines.map(PageLine::Heading))
    }

    fn take_changes(&mut self) -> bool {
        core::mem::take(&mut self.has_changes)
    }

    fn settled_score(&self) -> u32 {
        let (game, tally) = self.settled();
        tally.score(&game)
    }

    fn write(&self, writer: &mut Writer<'_>) {
        self.write_record(writer);
    }

    fn read(rules: Self::Rules, reader: &mut Reader<'_>) -> Result<Self, Error> {
        Self::read_record(rules, reader)
    }
}
