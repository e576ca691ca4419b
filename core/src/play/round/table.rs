//! A match-3 game in play: what each command does to it, and how a move goes from phase to phase.

use super::Rules;
use super::history::{MOST_SWAPS, Swaps};
use super::inputs::{input_of_point, inputs_of};
use super::rules::{AnyRules, Moment};
use crate::diamond::{Cursor, Input, Outcome, Swap, Verdict};
use crate::play::game::Stake;
use crate::play::stage::{Phase, Stage, slide};
use crate::play::{
    About, Art, Award, Cell, Command, Effects, Log, Message, Note, Piece, Price, Standing, Status,
    Undo, View,
};
use crate::{Direction, Pos};

#[derive(Clone, Debug)]
pub(super) struct Table<R: ?Sized = dyn AnyRules> {
    pub about: &'static About,
    /// That of the rules, but still playing while a move is under way.
    pub status: Status,
    pub cursor: Cursor,
    grip: Grip,
    /// The hint that was asked for, until the board changes.
    pub hint: Option<Swap>,
    verdict: Option<Verdict>,
    pub swaps: Swaps,
    /// While a move is under way, how many waves it has had.
    pub waves: Option<u32>,
    /// Whether a lesson is over the board.
    pub is_teaching: bool,
    /// It stays so after an undo, which would otherwise leave the game with no stake.
    pub has_played: bool,
    pub rules: R,
}

/// What the last command came from.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Grip {
    Keys,
    /// With two buttons, a held gem swaps with the one that it aims at, so that one is marked.
    Buttons,
    /// A pointer is dragging the held gem, which leans the way that it aims.
    Drag,
}

impl<R: Rules> Table<[R; 3]> {
    /// Puts a new table in `place`. Call [`begin`](Table::begin) next.
    #[inline(never)]
    pub(super) fn place<'a>(place: &'a mut Option<Self>, rules: &R) -> &'a mut Table {
        place.insert(Self {
            about: &R::ABOUT,
            status: Status::default(),
            cursor: Cursor::at(Pos::new(0, 0)),
            grip: Grip::Keys,
            hint: None,
            verdict: None,
            swaps: Swaps::new(),
            waves: None,
            is_teaching: false,
            has_played: false,
            rules: [rules.clone(), rules.clone(), rules.clone()],
        })
    }

    pub(super) fn any(&self) -> &Table {
        self
    }

    pub(super) fn any_mut(&mut self) -> &mut Table {
        self
    }
}

impl Table {
    /// Takes up the game as the rules have it, at the start of a level or from a save.
    pub(super) fn begin(&mut self) {
        self.update_status();
        debug_assert!(
            self.about.undo != Undo::WholeLevel || self.status.moves_left <= Some(MOST_SWAPS as u8),
            "with `Undo::WholeLevel`, a level has at most 32 moves"
        );
        self.is_teaching = self.rules.lesson().is_some();
        self.cursor = Cursor::at(self.marked().map_or(self.cursor.pos, |swap| swap.0));
    }

    #[inline(never)]
    fn update_status(&mut self) {
        self.status = status_at_rest(&self.rules);
        if self.waves.is_some() {
            self.status.standing = Standing::Playing;
        }
    }

    /// The level that comes next, if this one is won or lost and the game goes on.
    #[inline(never)]
    pub(super) fn next_level(&self, status: &Status) -> Option<u8> {
        match status.standing {
            Standing::Won if status.level < self.about.last_level => Some(status.level + 1),
            Standing::Lost if self.about.can_retry => Some(status.level),
            _ => None,
        }
    }

    #[inline(never)]
    pub(super) fn has_ended(&self) -> bool {
        self.status.standing != Standing::Playing && self.next_level(&self.status).is_none()
    }

    /// Whether a banner is up, which a key only takes away.
    pub(super) fn is_waiting(&self) -> bool {
        self.is_teaching || self.next_level(&self.status).is_some()
    }

    pub(super) fn stake(&self) -> Stake {
        if self.has_ended() {
            Stake::Ended
        } else if self.has_played {
            Stake::Progress
        } else {
            Stake::Untouched
        }
    }

    /// Of a hint or an undo.
    pub(super) fn price(&self) -> Option<Price> {
        self.status.moves_left.map(|_| Price::Move)
    }

    /// Where help costs a move, the last move cannot buy any.
    pub(super) fn can_afford_help(&self) -> bool {
        self.status.moves_left.is_none_or(|moves| moves > 1)
    }

    /// Only an undo that is free can bring back a game that has ended.
    pub(super) fn can_undo(&self) -> bool {
        !self.swaps.is_empty() && (!self.has_ended() || self.price().is_none())
    }

    /// The swap that is marked, by a hint or by a lesson.
    #[inline(never)]
    pub(super) fn marked(&self) -> Option<Swap> {
        self.hint.or_else(|| self.rules.lesson()?.swap)
    }

    fn is_on_board(&self, pos: Pos) -> bool {
        pos.row < self.about.side && pos.col < self.about.side
    }

    fn has_gem(&self, pos: Pos) -> bool {
        self.is_on_board(pos) && self.rules.look(Moment::Now, pos).figure.is_some()
    }

    pub(super) fn command(&mut self, command: Command, stage: &mut Stage, log: Log<'_>) {
        let is_button = matches!(command, Command::Tap(_) | Command::Hold(_));
        let grip = if is_button { Grip::Buttons } else { Grip::Keys };
        let was_dragged = core::mem::replace(&mut self.grip, grip) == Grip::Drag;
        // The gesture that skips to a banner must not also take it away.
        let has_seen_banner = self.is_waiting() && !was_dragged;
        let is_held = self.cursor.aim.is_some();
        let inputs = inputs_of(command, is_held, self.about.art);
        if is_held || !matches!(inputs[0], Some(Input::Move(_))) {
            // A quick player does not wait for the picture, but does act on the true board.
            self.finish_move(stage, log);
        }

        match command {
            Command::Retry if self.about.can_retry => {
                self.start_level(self.status.level, stage, log);
            }
            Command::Drag(..) if self.is_waiting() && !has_seen_banner => self.grip = Grip::Drag,
            _ if self.is_waiting() && !has_seen_banner => {}
            _ if self.is_waiting() => self.go_on(command, stage, log),
            // Two buttons have no result page, and go on checking swaps on a board with no move.
            _ if self.has_ended() && !is_button && !matches!(command, Command::Undo) => {}
            _ if self.has_ended() && self.price().is_some() => {}
            Command::Point(pos) if self.is_on_board(pos) => {
                let input = input_of_point(self.cursor.pos, is_held, pos);
                if input == Input::Select {
                    self.cursor = Cursor::at(pos);
                }
                self.input(input, stage, log);
            }
            Command::Drag(pos, Some(way)) if self.has_gem(pos) => {
                (self.cursor, self.grip) = (Cursor { pos, aim: Some(way) }, Grip::Drag);
            }
            Command::Drag(_, None) if was_dragged => self.cursor.aim = None,
            Command::Release if was_dragged => self.input(Input::Confirm, stage, log),
            _ => inputs.into_iter().flatten().for_each(|input| self.input(input, stage, log)),
        }
    }

    /// A command under a banner.
    fn go_on(&mut self, command: Command, stage: &mut Stage, log: Log<'_>) {
        match (command, self.next_level(&self.status)) {
            (Command::Drag(..), _) => {}
            (Command::Select | Command::Point(_) | Command::Release, Some(level)) => {
                self.start_level(level, stage, log);
            }
            _ => self.is_teaching = false,
        }
    }

    fn start_level(&mut self, level: u8, stage: &mut Stage, log: Log<'_>) {
        log(Note::Level(level));
        self.rules.start_level(level);
        self.rules.copy(Moment::Now, Moment::Start);
        self.swaps.clear();
        (self.hint, self.verdict) = (None, None);
        self.begin();
        stage.has_changes = true;
        stage.tell(None);
        stage.start_deal(self.about.side);
    }

    fn input(&mut self, input: Input, stage: &mut Stage, log: Log<'_>) {
        if !stage.is_moving() {
            // A key starts the pause anew, and ends a count of moves that hides the board.
            stage.since = stage.now;
            stage.message.take_if(|message| matches!(message, Message::MovesLeft(_)));
        }
        let (mut cursor, side) = (self.cursor, self.about.side);
        let swap = cursor.input(input, (side, side), &|pos| self.has_gem(pos));
        self.cursor = cursor;
        match (input, swap) {
            (_, Some(swap)) => self.try_swap(swap, stage, log),
            (Input::Hint, _) => self.give_hint(stage, log),
            (Input::Undo, _) if self.can_undo() => self.undo(stage, log),
            _ => {}
        }
    }

    fn try_swap(&mut self, swap: Swap, stage: &mut Stage, log: Log<'_>) {
        let verdict = self.rules.check(swap);
        self.verdict = Some(verdict);
        log(Note::Did(Outcome::Tried(swap, verdict)));
        stage.is_slow = self.about.art == Art::Leds;
        if verdict.is_legal() {
            self.remember(swap);
            self.rules.swap(swap);
            (self.hint, self.waves) = (None, Some(0));
            self.spend_move(stage);
            // A swap with no run may have a name, which its first wave gives.
            stage.tell((verdict != Verdict::Allowed).then_some(Message::Legal { waves: 0 }));
            stage.start_swap(swap);
        } else if !self.has_ended() {
            stage.tell(Some(Message::Illegal));
            stage.start(Phase::Refusal(swap));
        }
    }

    fn give_hint(&mut self, stage: &mut Stage, log: Log<'_>) {
        if self.marked().is_none() {
            if !self.can_afford_help() {
                return stage.tell(Some(Message::NoSpareMove));
            }
            self.hint = self.rules.hint();
            if let (Some(_), Some(price)) = (self.hint, self.price()) {
                self.spend_move(stage);
                stage.tell(Some(Message::PaidForHint(price)));
            }
        }
        if let Some(swap) = self.marked() {
            log(Note::Did(Outcome::Hinted(swap)));
        }
    }

    fn undo(&mut self, stage: &mut Stage, log: Log<'_>) {
        if self.moves_if_undone().is_some_and(|moves| moves <= 1) {
            return stage.tell(Some(Message::NoSpareMove));
        }
        self.take_back();
        (self.cursor.aim, self.hint, self.verdict) = (None, None, None);
        self.spend_move(stage);
        stage.tell(self.price().map(Message::PaidForUndo));
        stage.start(Phase::Still);
        log(Note::Did(Outcome::Undone));
        log(Note::Score(self.status.score));
    }

    /// For anything that changes the game. An undo does not give back the move undone.
    fn spend_move(&mut self, stage: &mut Stage) {
        if let Some(moves) = self.status.moves_left {
            self.rules.set_moves_left(moves.saturating_sub(1));
            debug_assert!(
                self.rules.status().moves_left == Some(moves.saturating_sub(1)),
                "a mode that counts moves must implement `set_moves_left`"
            );
        }
        self.update_status();
        self.has_played = true;
        stage.has_changes = true;
    }

    pub(super) fn tick(&mut self, stage: &mut Stage, log: Log<'_>) {
        if stage.is_phase_over() {
            self.next_phase(stage, log);
        }
    }

    pub(super) fn finish_move(&mut self, stage: &mut Stage, log: Log<'_>) {
        while stage.is_moving() && stage.phase != Phase::LastLook {
            self.next_phase(stage, log);
        }
    }

    fn next_phase(&mut self, stage: &mut Stage, log: Log<'_>) {
        match stage.phase {
            Phase::Swap(_) | Phase::Fall => while !self.next_wave(stage, log) {},
            Phase::Clear { .. } => stage.start(Phase::Fall),
            _ => stage.start(Phase::Still),
        }
    }

    /// Plays a wave or ends the move, and tells whether that is to be shown.
    fn next_wave(&mut self, stage: &mut Stage, log: Log<'_>) -> bool {
        let (number, score) = (self.waves.unwrap_or(0) + 1, self.status.score);
        self.rules.copy(Moment::Now, Moment::BeforeWave);
        stage.effects = Effects::default();
        stage.effects.number = number;
        self.rules.wave(&mut stage.effects);
        let cleared = stage.effects.cleared.len();
        if cleared == 0 {
            self.come_to_rest(stage, log);
            return true;
        }
        self.waves = Some(number);
        self.update_status();

        let (points, bonus) = (self.status.score.saturating_sub(score), stage.effects.bonus);
        if let Some(words) = stage.effects.words {
            stage.message = Some(Message::Named(words));
        } else if !matches!(stage.message, Some(Message::Named(_))) {
            stage.message = Some(Message::Wave { points, number });
        }
        let middle = stage.effects.cleared.cells().nth(cleared / 2).unwrap_or_default();
        stage.awards[0] = Some(Award::new(middle, points.saturating_sub(bonus), None));
        if bonus > 0 {
            let way = if middle.row > 0 { Direction::North } else { Direction::South };
            stage.awards[1] = Some(Award::new(middle.step(way), bonus, Some(cleared as u8)));
        }
        // On LEDs, the player's own swap is slow enough to follow. What chance does next scores
        // nothing, and can go on for twenty waves.
        let is_on_leds = self.about.art == Art::Leds;
        stage.is_slow = stage.effects.turn.is_some() || is_on_leds && number == 1;
        stage.start_wave();
        !is_on_leds || number <= 2
    }

    fn come_to_rest(&mut self, stage: &mut Stage, log: Log<'_>) {
        let waves = self.waves.take().unwrap_or(0);
        self.update_status();
        log(Note::Score(self.status.score));
        self.is_teaching = self.rules.lesson().is_some() && !self.is_waiting() && !self.has_ended();
        stage.message = match (stage.message, self.status.moves_left) {
            (_, Some(moves @ 1..)) if self.about.art == Art::Leds => {
                Some(Message::MovesLeft(moves))
            }
            (named @ Some(Message::Named(_)), _) => named,
            _ => Some(Message::Legal { waves }),
        };
        if self.has_ended() {
            log(Note::GameOver);
            stage.awards = [None; 2];
            stage.start(Phase::LastLook);
        } else if self.next_level(&self.status).is_some() {
            stage.tell(None);
            stage.start(Phase::Still);
        } else if stage.effects.has_shuffled {
            stage.message = Some(Message::Shuffled);
            stage.start_deal(self.about.side);
        } else {
            stage.start(Phase::Still);
        }
    }

    pub(super) fn describe(&self, view: &mut View<'_>) {
        let Cursor { pos, aim } = self.cursor;
        view.cursor = pos;
        view.has_cursor = !self.is_waiting() && (!self.has_ended() || self.grip == Grip::Buttons);
        view.aim = aim;
        view.targets = aim.filter(|_| self.grip == Grip::Buttons).map(|way| [pos.step(way); 3]);
        view.hint = self.marked().map(|Swap(a, b)| [a, b]);
        view.verdict = self.verdict;
    }

    pub(super) fn fill(&self, cell: &mut Cell, stage: &Stage) {
        let before = self.rules.look(Moment::BeforeWave, cell.pos);
        stage.fill(cell, before, &|pos| self.rules.look(Moment::Now, pos));
        // A gem that is being dragged and its neighbour lean towards each other.
        if let (Grip::Drag, Some(way), Some(piece)) = (self.grip, self.cursor.aim, &mut cell.piece)
        {
            let from = self.cursor.pos;
            let far = if cell.pos == from { Piece::CELL / 3 } else { Piece::CELL / 6 };
            slide(piece, Swap(from, from.step(way)), far);
        }
    }
}

/// The status of a game with no move under way.
pub(super) fn status_at_rest(rules: &dyn AnyRules) -> Status {
    let mut status = rules.status();
    if status.standing == Standing::Playing && status.moves_left == Some(0) {
        status.standing = Standing::Lost;
    }
    status
}
