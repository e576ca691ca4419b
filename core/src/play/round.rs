//! One game of Diamond as time passes: the swap, each wave, and the end.

use super::motion::{Motion, Phase};
use super::rules::Rules;
use super::{Button, Command, Log, Micros, Note, Page, Table, View};
use crate::Direction;
use crate::diamond::{Board, Game, Input, Outcome, Session, Wave};

#[derive(Clone, Debug)]
pub(super) struct Round<const SIDE: usize, const UNDO: usize> {
    pub session: Session<SIDE, SIDE, UNDO>,
    rules: Rules,
    motion: Motion,
    /// The wave that is playing, and the board before it.
    wave: Option<(Wave, Board<SIDE, SIDE>)>,
}

impl<const SIDE: usize, const UNDO: usize> Round<SIDE, UNDO> {
    /// Its gems fall into place.
    pub fn new(game: Game<SIDE, SIDE, UNDO>, rules: Rules, now: Micros) -> Self {
        let motion = Motion::deal(SIDE as u8, now, rules.slowness());
        Self { session: Session::new(game), rules, motion, wave: None }
    }

    fn has_ended(&self) -> bool {
        matches!(self.motion.phase, Phase::LastLook | Phase::Over)
    }

    fn input(&mut self, input: Input, now: Micros, log: Log<'_>) {
        let phase = match self.session.input(input).inspect(|&outcome| log(Note::Did(outcome))) {
            Some(Outcome::Tried(swap, verdict)) if verdict.is_legal() => Phase::Swap(swap),
            Some(Outcome::Tried(swap, _)) if !self.has_ended() => Phase::Refusal(swap),
            Some(Outcome::Undone) => self.come_to_rest(log),
            _ if self.motion.phase == Phase::Still => Phase::Still,
            _ => return,
        };
        self.motion.start(phase, now);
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
            Phase::LastLook | Phase::Over => Phase::Over,
            Phase::Still | Phase::Deal | Phase::Refusal(_) => Phase::Still,
        };
        self.motion.start(phase, now);
    }

    fn next_wave(&mut self, log: Log<'_>) -> Phase {
        let before = *self.session.game().board();
        self.motion.forget_wave();
        self.wave = self.session.step(|event| self.motion.record(event)).map(|wave| (wave, before));
        let Some((wave, _)) = self.wave else { return self.come_to_rest(log) };
        self.rules.count(wave);
        Phase::Clear
    }

    fn come_to_rest(&self, log: Log<'_>) -> Phase {
        log(Note::Score(self.rules.score(self.session.game().score())));
        if !self.session.game().is_over() && self.rules.moves_left() != Some(0) {
            return Phase::Still;
        }
        log(Note::GameOver);
        Phase::LastLook
    }
}

impl<const SIDE: usize, const UNDO: usize> Table for Round<SIDE, UNDO> {
    fn command(&mut self, command: Command, now: Micros, log: Log<'_>) {
        let (is_held, is_on_leds) =
            (self.session.aim().is_some(), matches!(self.rules, Rules::Leds { .. }));
        let input = command.input(is_held);
        if is_held || !matches!(input, Some(Input::Move(_))) {
            // A quick player does not wait for the picture, but does act on the true board.
            self.skip(now, log);
        }
        // The console has no page to go to, and its buttons may go on trying swaps.
        let is_on_console = matches!(command, Command::Tap(_) | Command::Hold(_)) && !is_on_leds;
        if self.has_ended() && !is_on_console && (input != Some(Input::Undo) || is_on_leds) {
            return;
        }
        match (command, input) {
            (Command::Hold(button), _) if is_on_leds => {
                let way = if button == Button::A { Direction::East } else { Direction::South };
                self.input(Input::Select, now, log);
                self.input(Input::Move(way), now, log);
            }
            (_, Some(input)) => self.input(input, now, log),
            (_, None) => {}
        }
    }

    fn tick(&mut self, now: Micros, log: Log<'_>) {
        if self.motion.is_due(now) {
            self.next_phase(now, log);
        }
    }

    fn is_moving(&self) -> bool {
        !matches!(self.motion.phase, Phase::Still | Phase::Over)
    }

    fn view(&self, now: Micros) -> View<'_> {
        let (session, game, phase) = (&self.session, self.session.game(), self.motion.phase);
        let before = self.wave.as_ref().filter(|_| phase == Phase::Clear).map(|pair| &pair.1);
        View {
            page: if phase == Phase::Over { Page::GameOver } else { Page::Board },
            is_moving: self.is_moving(),
            age: now.wrapping_sub(self.motion.since),
            side: SIDE,
            score: self.rules.score(game.score()),
            moves_left: self.rules.moves_left(),
            seed: game.seed(),
            cursor: session.cursor(),
            aim: session.aim(),
            hint: session.hint(),
            verdict: session.verdict(),
            is_swapping: matches!(phase, Phase::Swap(_) | Phase::Refusal(_)),
            wave: self.wave.map(|pair| pair.0),
            gems: before.unwrap_or(game.board()).gems().as_flattened(),
            motion: &self.motion,
            ..View::TITLE
        }
    }
}
