//! One game of Diamond as time passes: the swap, each wave, and the end.

use super::motion::{Motion, Phase};
use super::{Log, Micros, Note, Page, View};
use crate::diamond::{Board, Game, Input, Outcome, Session};

#[derive(Clone, Debug)]
pub(super) struct Round<const SIDE: usize, const UNDO: usize> {
    session: Session<SIDE, SIDE, UNDO>,
    motion: Motion,
    /// The board before the last wave.
    before: Board<SIDE, SIDE>,
}

impl<const SIDE: usize, const UNDO: usize> Round<SIDE, UNDO> {
    pub fn at_rest(game: Game<SIDE, SIDE, UNDO>) -> Self {
        let before = *game.board();
        Self { session: Session::new(game), motion: Motion::new(Phase::Still, 0), before }
    }

    pub fn dealt(game: Game<SIDE, SIDE, UNDO>, now: Micros) -> Self {
        Self { motion: Motion::new(Phase::Deal, now), ..Self::at_rest(game) }
    }

    pub const fn session(&self) -> &Session<SIDE, SIDE, UNDO> {
        &self.session
    }

    pub fn is_moving(&self) -> bool {
        !matches!(self.motion.phase, Phase::Still | Phase::Over)
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.motion.phase, Phase::LastLook | Phase::Over)
    }

    pub fn page(&self) -> Page {
        if self.motion.phase == Phase::Over { Page::GameOver } else { Page::Board }
    }

    pub fn input(&mut self, input: Input, now: Micros, log: Log<'_>) {
        let Some(outcome) = self.session.input(input) else { return };
        log(Note::Did(outcome));
        let phase = match outcome {
            Outcome::Tried(swap, verdict) if verdict.is_legal() => Phase::Swap(swap),
            Outcome::Tried(swap, _) if !self.has_ended() => Phase::Refusal(swap),
            Outcome::Undone => self.come_to_rest(log),
            _ => return,
        };
        self.motion = Motion::new(phase, now);
    }

    pub fn tick(&mut self, now: Micros, log: Log<'_>) {
        if self.motion.is_due(now) {
            self.next_phase(now, log);
        }
    }

    /// Jumps to the end of the move.
    pub fn skip(&mut self, now: Micros, log: Log<'_>) {
        while self.is_moving() && !self.has_ended() {
            self.next_phase(now, log);
        }
    }

    fn next_phase(&mut self, now: Micros, log: Log<'_>) {
        self.motion.phase = match self.motion.phase {
            Phase::Swap(_) | Phase::Fall => {
                (self.motion, self.before) =
                    (Motion::new(Phase::Clear, now), *self.session.game().board());
                match self.session.step(|event| self.motion.record(event)) {
                    Some(_) => Phase::Clear,
                    None => self.come_to_rest(log),
                }
            }
            Phase::Clear => Phase::Fall,
            Phase::LastLook | Phase::Over => Phase::Over,
            Phase::Still | Phase::Deal | Phase::Refusal(_) => Phase::Still,
        };
        self.motion.since = now;
    }

    fn come_to_rest(&self, log: Log<'_>) -> Phase {
        log(Note::Score(self.session.game().score()));
        if !self.session.game().is_over() {
            return Phase::Still;
        }
        log(Note::GameOver);
        Phase::LastLook
    }

    pub fn view(&self, now: Micros) -> View<'_> {
        let (session, game) = (&self.session, self.session.game());
        let board = if self.motion.phase == Phase::Clear { &self.before } else { game.board() };
        View {
            revision: 0,
            page: self.page(),
            is_moving: self.is_moving(),
            side: SIDE,
            score: game.score(),
            seed: game.seed(),
            cursor: session.cursor(),
            aim: session.aim(),
            hint: session.hint(),
            verdict: session.verdict(),
            gems: board.gems().as_flattened(),
            motion: &self.motion,
            now,
        }
    }
}
