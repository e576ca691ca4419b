//! Blast: levels with holes, frost and special gems. This file has the player's side of it.

mod attempt;
mod clearing;
mod rules;

use attempt::{Attempt, Start};
use clearing::{Clearing, figure};
use rules::{Content, LAST_LEVEL, SIDE, WAYS, lesson};

use crate::diamond::{Input, Outcome, Swap, Verdict};
use crate::play::game::{About, Help, Play, Stake};
use crate::play::gems::{
    Motion, Notices, Pace, Phase, add_help_keys, classic_inputs, input_of_point, swap_keys,
};
use crate::play::words::{Facts, KeyUses, all_levels_won, moves_in_words, words};
use crate::play::{
    Award, Command, Flare, Ground, KeyUse, Log, Message, Micros, Note, Page, PageLines, Piece,
    Price, Sketch, View, Words,
};
use crate::save::{Error, Reader, Writer};
use crate::{Direction, Pos};

pub(super) const ABOUT: About = About {
    blurb: Some("Frost and special gems"),
    help: Help {
        // Three matches, each with the special gem that it leaves. No gem is held.
        picture: Sketch {
            rows: &[b"@BB.RR-R", b"B.......", b"B..GG*GG"],
            held: Pos::new(SIDE, SIDE),
            aim: Direction::North,
            targets: &[],
        },
        text: &[
            "Match gems on frost",
            "to thaw it all.",
            "4: beam, one line",
            "L or T: bomb, 3x3",
            "5: prism, a colour",
            "Match one, or swap",
            "two, to fire them.",
        ],
    },
};
pub(super) const RULES: () = ();

#[derive(Clone, Debug)]
pub struct Game {
    attempt: Attempt,
    /// Its phase is `Over` while a level that is won or lost waits for a key.
    motion: Motion,
    /// The wave on show, in the phase `Clear`.
    clearing: Option<Clearing>,
    notices: Notices,
    cursor: Pos,
    aim: Option<Direction>,
    verdict: Option<Verdict>,
    /// Whether the level's lesson is over the board.
    is_teaching: bool,
    /// Whether a pointer is dragging the held gem, or was dragging when the level ended.
    is_dragged: bool,
    has_changes: bool,
}

impl Game {
    /// Its gems fall into place.
    fn new(attempt: Attempt, now: Micros) -> Self {
        Self {
            motion: Motion::deal(SIDE as u8, now, Pace::Usual),
            clearing: None,
            notices: Notices::new(None, now),
            cursor: attempt.hint().map_or(Pos::new(SIDE / 2, SIDE / 2), |swap| swap.0),
            aim: None,
            verdict: None,
            is_teaching: attempt.is_untouched() && lesson(attempt.start.level).is_some(),
            is_dragged: false,
            has_changes: false,
            attempt,
        }
    }

    fn is_waiting(&self) -> bool {
        self.motion.phase == Phase::Over
    }

    fn has_gem(&self, pos: Pos) -> bool {
        !matches!(self.attempt.position.board.get(pos), None | Some(Content::Hole))
    }

    fn input(&mut self, input: Input, now: Micros, log: Log<'_>) {
        self.is_teaching = false;
        match (input, self.aim) {
            (Input::Move(way), Some(_)) | (Input::Confirm, Some(way)) => self.swap(way, now, log),
            (Input::Move(way), None) => self.cursor = self.cursor.step_round(way, SIDE, SIDE),
            (Input::Select, None) if self.has_gem(self.cursor) => self.turn(Direction::West),
            (Input::Select | Input::Cancel, _) => self.aim = None,
            (Input::Turn, Some(way)) => self.turn(way),
            (Input::Hint, _) => {
                if self.attempt.hint().is_none() && self.pay(Message::PaidForHint, now) {
                    self.attempt.buy_hint();
                }
                if let Some(swap) = self.attempt.hint() {
                    log(Note::Did(Outcome::Hinted(swap)));
                }
            }
            (Input::Undo, _) if self.attempt.can_undo() && self.pay(Message::PaidForUndo, now) => {
                self.attempt.undo();
                (self.aim, self.verdict) = (None, None);
                log(Note::Did(Outcome::Undone));
                log(Note::Score(self.score()));
            }
            (Input::Turn | Input::Confirm | Input::Undo, _) => {}
        }
    }

    /// Aims the gem under the cursor at its next neighbour, clockwise from `last`.
    fn turn(&mut self, last: Direction) {
        let mut ahead = WAYS.into_iter().chain(WAYS).skip_while(|&way| way != last).skip(1);
        self.aim = ahead.find(|&way| self.has_gem(self.cursor.step(way)));
    }

    /// Says that help has cost a move, or that the last move cannot buy any. Returns which.
    fn pay(&mut self, paid: fn(Price) -> Message, now: Micros) -> bool {
        let can_pay = self.attempt.moves_left > 1;
        let message = if can_pay { paid(Price::Move) } else { Message::NoSpareMove };
        self.notices = Notices::new(Some(message), now);
        self.has_changes |= can_pay;
        can_pay
    }

    fn swap(&mut self, way: Direction, now: Micros, log: Log<'_>) {
        let swap = Swap(self.cursor, self.cursor.step(way));
        let position = &self.attempt.position;
        let (verdict, is_allowed) = (position.board.check(swap), position.allows(swap));
        // The engine's verdict knows nothing of special gems.
        self.verdict = (verdict.is_legal() == is_allowed).then_some(verdict);
        log(self.verdict.map_or(Note::Combined(swap), |it| Note::Did(Outcome::Tried(swap, it))));
        self.aim = None;
        if is_allowed {
            self.attempt.start_move(swap);
            self.has_changes = true;
            self.notices = Notices::new(Some(Message::Legal { waves: 0 }), now);
            self.motion.start(Phase::Swap(swap), now);
        } else {
            self.notices = Notices::new(Some(Message::Illegal), now);
            self.motion.start(Phase::Refusal(swap), now);
        }
    }

    /// A command on a board that is in play.
    fn act(&mut self, command: Command, was_dragged: bool, now: Micros, log: Log<'_>) {
        match command {
            // The lesson hides the board, so a click or a swipe on it is only meant to go on.
            Command::Point(_) | Command::Release if self.is_teaching => self.is_teaching = false,
            Command::Point(pos) if pos.row < SIDE && pos.col < SIDE => {
                let input = input_of_point(self.cursor, self.aim.is_some(), pos);
                if input == Input::Select {
                    (self.cursor, self.aim) = (pos, None);
                }
                self.input(input, now, log);
            }
            Command::Drag(pos, Some(way)) if !self.is_teaching && self.has_gem(pos) => {
                (self.cursor, self.aim, self.is_dragged) = (pos, Some(way), true);
            }
            Command::Drag(_, None) if was_dragged => self.aim = None,
            Command::Release if was_dragged => self.input(Input::Confirm, now, log),
            _ => {
                for input in classic_inputs(command, self.aim.is_some()) {
                    self.input(input, now, log);
                }
            }
        }
    }

    fn next_phase(&mut self, now: Micros, log: Log<'_>) {
        let phase = match self.motion.phase {
            Phase::Swap(_) | Phase::Fall => self.next_wave(log),
            Phase::Clear => {
                self.clearing = None;
                // Any sooner, the points would hide the blast.
                if let Some(Message::Wave { points, .. }) = self.notices.message {
                    let award = Award::new(self.motion.middle_of_cleared(), points, None);
                    self.notices.awards[0] = Some(award);
                }
                Phase::Fall
            }
            Phase::Still | Phase::Deal | Phase::Refusal(_) => Phase::Still,
            Phase::LastLook | Phase::Over => Phase::Over,
        };
        self.motion.start(phase, now);
        self.notices.since = now;
    }

    fn next_wave(&mut self, log: Log<'_>) -> Phase {
        let (frost, score) = (self.attempt.position.frost, self.score());
        self.motion.forget_wave();
        let Some(wave) = self.attempt.step(&mut |event| self.motion.record(event)) else {
            return self.come_to_rest(log);
        };
        self.clearing = Some(Clearing::new(wave, frost));
        let (points, number) = (self.score() - score, self.attempt.position.waves);
        self.notices = Notices::new(Some(Message::Wave { points, number }), 0);
        Phase::Clear
    }

    fn come_to_rest(&mut self, log: Log<'_>) -> Phase {
        let is_shuffled = self.attempt.end_move();
        log(Note::Score(self.score()));
        if self.attempt.is_over() {
            if self.attempt.sequel().is_none() {
                log(Note::GameOver);
            }
            self.notices = Notices::new(None, 0);
            Phase::Over
        } else if is_shuffled {
            self.notices.message = Some(Message::Shuffled);
            self.motion = Motion::deal(SIDE as u8, 0, Pace::Usual);
            Phase::Deal
        } else {
            self.notices.message = Some(Message::Legal { waves: self.attempt.position.waves });
            Phase::Still
        }
    }
}

impl Play for Game {
    type Rules = ();

    fn deal((): (), seed: u32, now: Micros) -> Option<Self> {
        Some(Self::new(Attempt::new(Start { seed, level: 1, score: 0 }), now))
    }

    fn command(&mut self, command: Command, now: Micros, log: Log<'_>) {
        // The gesture that skips to the end of a level must not also leave it.
        let was_dragged = core::mem::take(&mut self.is_dragged);
        let may_go_on = self.is_waiting() && !was_dragged;
        if !matches!(classic_inputs(command, false)[..], [Input::Move(_)]) || self.aim.is_some() {
            // A quick player does not wait for the picture, but does act on the true board.
            while self.is_moving() {
                self.next_phase(now, log);
            }
        }
        if !self.is_waiting() {
            return self.act(command, was_dragged, now, log);
        }
        match (command, self.attempt.sequel()) {
            (Command::Drag(_, Some(_)), _) => self.is_dragged = !may_go_on,
            (Command::Select | Command::Point(_) | Command::Release, Some(start)) if may_go_on => {
                log(Note::Level(start.level));
                *self = Self::new(Attempt::new(start), now);
            }
            _ => {}
        }
    }

    fn tick(&mut self, now: Micros, log: Log<'_>) -> bool {
        if !self.is_moving() {
            return self.notices.expire(now);
        }
        let is_due = match &self.clearing {
            Some(clearing) => now.wrapping_sub(self.motion.since) >= clearing.duration(),
            None => self.motion.is_due(now),
        };
        if is_due {
            self.next_phase(now, log);
        }
        true
    }

    fn stake(&self) -> Stake {
        if self.attempt.sequel().is_none() {
            Stake::Ended
        } else if self.attempt.start.level == 1 && self.attempt.is_untouched() {
            Stake::Untouched
        } else {
            Stake::Progress
        }
    }

    fn score(&self) -> u32 {
        self.attempt.score()
    }

    fn is_moving(&self) -> bool {
        self.motion.is_moving()
    }

    fn describe(&self, view: &mut View<'_>) {
        let Attempt { start, position, moves_left, frost_at_start, .. } = &self.attempt;
        let frost = u32::from(*frost_at_start);
        view.page = if self.stake() == Stake::Ended { Page::GameOver } else { Page::Board };
        view.set_times(self.motion.since, self.notices.alarm());
        view.side = SIDE;
        view.level = start.level;
        view.progress = Some((frost - position.frost.count(), frost));
        view.moves_left = Some(*moves_left);
        view.seed = Some(start.seed);
        view.cursor = self.cursor;
        view.aim = self.aim;
        view.hint = self.attempt.hint().map(|Swap(a, b)| [a, b]);
        view.awards = self.notices.awards;
        view.verdict = self.verdict;
        view.is_swapping = matches!(self.motion.phase, Phase::Swap(_) | Phase::Refusal(_));
        view.message = self.notices.message;
    }

    fn piece(&self, pos: Pos, age: Micros) -> Option<Piece> {
        if let Some(clearing) = &self.clearing {
            return clearing.piece(&self.motion, pos, age);
        }
        let piece = self.motion.piece(figure(self.attempt.position.board.get(pos)?)?, pos, age);
        match self.aim {
            Some(way) if self.is_dragged => Some(piece.leaning(self.cursor, way)),
            _ => Some(piece),
        }
    }

    fn scenery(&self, pos: Pos, age: Micros) -> (Option<Ground>, Option<Flare>) {
        if !self.has_gem(pos) {
            return (Some(Ground::Hole), None);
        }
        let (has_frost, flare) = match &self.clearing {
            Some(clearing) => (clearing.has_frost(pos, age), clearing.flare(pos, age)),
            None => (self.attempt.position.frost.contains(pos), None),
        };
        (has_frost.then_some(Ground::Frost), flare)
    }

    fn facts(&self) -> Facts {
        let Attempt { start, position, moves_left, .. } = &self.attempt;
        let frost = words!("Frost {}", position.frost.count());
        Facts::from_iter([words!("Level {}", start.level), moves_in_words(*moves_left), frost])
    }

    fn banner(&self) -> Option<[Words; 2]> {
        let Attempt { start, position, moves_left, .. } = &self.attempt;
        if self.is_teaching {
            Some(lesson(start.level)?.words.map(|line| words!("{line}")))
        } else if self.attempt.is_won() {
            let bonus = words!("{moves_left} spare: +{}", self.attempt.bonus());
            Some([words!("Level {} won!", start.level), bonus])
        } else if self.attempt.is_over() {
            Some([words!("Out of moves"), words!("{} frost left", position.frost.count())])
        } else {
            None
        }
    }

    fn keys(&self) -> KeyUses {
        if self.is_waiting() {
            let does = match self.attempt.sequel() {
                None => "play again",
                Some(_) if self.attempt.is_won() => "next level",
                Some(_) => "try again",
            };
            return KeyUses::from_iter([KeyUse::new(Command::Select, does)]);
        }
        let (mut keys, attempt) = (swap_keys(self.aim.is_some()), &self.attempt);
        if attempt.moves_left > 1 {
            add_help_keys(
                &mut keys,
                attempt.hint().is_none(),
                attempt.can_undo(),
                Some(Price::Move),
            );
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
        self.attempt.settled().score()
    }

    fn write(&self, writer: &mut Writer<'_>) {
        self.attempt.settled().write(writer);
    }

    fn read((): (), reader: &mut Reader<'_>) -> Result<Self, Error> {
        Ok(Self::new(Attempt::read(reader)?, 0))
    }
}
