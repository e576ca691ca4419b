//! All that there is to draw, so that a front end works nothing out.

use core::fmt;

use super::game::{Play, Stake};
use super::list::Games;
use super::navigation::{Navigation, Place};
use super::stage::{Phase, Stage};
use super::words::{KeyUses, format};
use super::{
    Art, Award, Banner, Cell, Command, Fact, Flare, Goal, Ground, KeyUse, Mark, Message, Micros,
    Mode, Page, Piece,
};
use crate::diamond::Verdict;
use crate::{Direction, Pos};

/// With no more moves than this left, their count stands out.
const FEW_MOVES: u8 = 3;

/// The game at one moment.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct View<'a> {
    /// Redraw when this changes.
    pub revision: u32,
    /// What fills the display. All but the board and a grid have [`lines`](Self::lines).
    pub page: Page,
    /// Which game.
    pub mode: Mode,
    /// Whether the player has turned the sound off.
    pub is_muted: bool,
    /// How long this motion, pause or page of help has lasted. A key starts a pause anew.
    pub age: Micros,
    /// Whether pieces are on the move.
    pub is_moving: bool,
    /// Whether the game has ended, though its result may not be on screen yet.
    pub has_ended: bool,
    /// The board's rows, and its columns: at most 8.
    pub side: usize,
    /// The score.
    pub score: u32,
    /// The mode's best score. There is none for a received board, which is not saved.
    pub best: Option<u32>,
    /// From 1, or 0 in a mode with no levels.
    pub level: u8,
    /// What the level asks for, or another count of the mode's.
    pub goal: Option<Goal>,
    /// In a mode that counts them.
    pub moves_left: Option<u8>,
    /// The seed, unless the board was received.
    pub seed: Option<u32>,
    /// The cell under the cursor.
    pub cursor: Pos,
    /// Where the piece under the cursor aims, while it is held.
    pub aim: Option<Direction>,
    /// The marked cells, which may be one and the same.
    pub hint: Option<[Pos; 2]>,
    /// The verdict on the last swap.
    pub verdict: Option<Verdict>,
    /// Whether that swap is being shown.
    pub is_swapping: bool,
    /// What has just happened. It goes by itself.
    pub message: Option<Message>,
    /// How long it is until a tick has work to do: 0 while pieces move, and `None` if only a
    /// command will change this view.
    pub due_in: Option<Micros>,
    /// Whether moves are not being saved, which the player should be told.
    pub is_saving_failed: bool,
    /// Whether it is made for 25 LEDs, and for a speaker beside them.
    pub is_on_leds: bool,
    /// While the game waits for a single key, there is nothing to point at.
    pub(super) has_cursor: bool,
    /// The cells that the held piece aims at. Some may be off the board.
    pub(super) targets: Option<[Pos; 3]>,
    /// Whether a held piece can aim in eight directions, and so needs an arrow.
    pub(super) has_diagonals: bool,
    /// Whether the words that a tap can act on have only just appeared.
    pub(super) has_new_words: bool,
    pub(super) games: &'a dyn Games,
    pub(super) navigation: &'a Navigation,
    stage: &'a Stage,
}

impl<'a> View<'a> {
    /// The mid-end then fills in its own fields.
    pub(super) fn new(
        games: &'a dyn Games,
        mode: Mode,
        navigation: &'a Navigation,
        stage: &'a Stage,
    ) -> Self {
        let game = games.get(mode);
        let (about, play) = (game.map(|game| game.about()), game.and_then(|game| game.play()));
        let status = play.map(Play::status).unwrap_or_default();
        let has_ended = play.is_none_or(|play| play.stake() == Stake::Ended);
        let has_result = has_ended && !stage.is_moving();
        let mut view = Self {
            revision: 0,
            page: navigation.page().unwrap_or(if has_result {
                Page::GameOver
            } else {
                Page::Board
            }),
            mode,
            is_muted: false,
            age: stage.age(),
            is_moving: stage.is_moving(),
            has_ended,
            side: play.and(about).map_or(0, |about| about.side),
            score: status.score,
            best: game.filter(|it| !it.about().is_received).map(|it| it.ledger().shown_best),
            level: status.level,
            goal: status.goal,
            moves_left: status.moves_left,
            seed: status.seed,
            cursor: Pos::default(),
            aim: None,
            hint: None,
            verdict: None,
            is_swapping: matches!(stage.phase, Phase::Swap(_) | Phase::Refusal(_)),
            message: stage.message,
            due_in: None,
            is_saving_failed: false,
            is_on_leds: about.is_some_and(|about| about.art == Art::Leds),
            has_cursor: false,
            targets: None,
            has_diagonals: false,
            has_new_words: false,
            games,
            navigation,
            stage,
        };
        if let Some(play) = play {
            play.describe(&mut view);
        }
        if let Place::Help { since, .. } = navigation.place {
            view.age = stage.now.wrapping_sub(since);
        }
        view
    }

    /// Every cell of the board, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let (side, play) = (self.side, self.play());
        let all = (0..side).flat_map(move |row| (0..side).map(move |col| Pos::new(row, col)));
        all.map(move |pos| self.cell_of(play, pos))
    }

    /// One cell. Off the board, it is empty.
    pub fn cell(&self, pos: Pos) -> Cell {
        if pos.row < self.side && pos.col < self.side {
            self.cell_of(self.play(), pos)
        } else {
            Cell::empty(pos)
        }
    }

    #[inline(never)]
    fn cell_of(&self, play: Option<&dyn Play>, pos: Pos) -> Cell {
        let mut cell = Cell::empty(pos);
        if let Some(play) = play {
            play.fill(&mut cell, self.stage);
        }
        // Two buttons go on playing a board that has no move, and have no other page for it.
        if !matches!(self.page, Page::Board | Page::GameOver) {
            return cell;
        }
        cell.is_hinted = self.hint.is_some_and(|cells| cells.contains(&pos));
        if self.has_cursor && pos == self.cursor {
            cell.mark = if self.aim.is_some() { Mark::Held } else { Mark::Cursor };
            cell.arrow = self.aim.filter(|_| self.has_diagonals);
        } else if self.targets.is_some_and(|cells| cells.contains(&pos)) {
            cell.mark = Mark::Target;
        } else if self.stage.is_marked_as_cleared(pos) {
            cell.mark = Mark::Cleared;
        }
        cell
    }

    /// Every piece, in the reading order of their cells.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.cells().filter_map(|cell| cell.piece)
    }

    /// The frost or the hole in this cell, if it has either.
    pub fn ground(&self, pos: Pos) -> Option<Ground> {
        self.cell(pos).ground
    }

    /// The blast that is passing over this cell, if one is.
    pub fn flare(&self, pos: Pos) -> Option<Flare> {
        self.cell(pos).flare
    }

    /// What goes beside the board, apart from the scores: up to three lines, such as `Level 2`.
    pub fn facts(&self) -> impl Iterator<Item = Fact> + use<> {
        let mut facts = heapless::Vec::<_, 3, u8>::new();
        self.list_facts(&mut facts);
        facts.into_iter()
    }

    #[inline(never)]
    fn list_facts(&self, facts: &mut heapless::Vec<Fact, 3, u8>) {
        #[inline(never)]
        fn add(facts: &mut heapless::Vec<Fact, 3, u8>, text: fmt::Arguments<'_>, is_urgent: bool) {
            let _ = facts.push(Fact { words: format(text), is_urgent });
        }

        if self.best.is_none() {
            add(facts, format_args!("{}", self.mode.name()), false);
            add(facts, format_args!("Not saved"), false);
        }
        if self.level > 0 {
            add(facts, format_args!("Level {}", self.level), false);
        }
        match self.moves_left {
            Some(1) => add(facts, format_args!("Last move"), true),
            Some(moves) => add(facts, format_args!("{moves} moves left"), moves <= FEW_MOVES),
            None => {}
        }
        if let Some(goal) = self.goal {
            add(facts, format_args!("{goal}"), false);
        }
    }

    /// Points that have just been made. They go by themselves.
    pub fn awards(&self) -> impl Iterator<Item = Award> + use<> {
        let must_wait = self.stage.is_busy();
        self.stage.awards.into_iter().flatten().filter(move |_| !must_wait)
    }

    /// What to show over the board, for a level that is won or lost, or that has a lesson.
    pub fn banner(&self) -> Option<Banner> {
        self.play()?.banner(self.stage)
    }

    /// The modes of the title page, from the top.
    pub fn modes(&self) -> impl Iterator<Item = Mode> {
        self.games.offered(self.navigation.has_colour)
    }

    /// The other modes of the title page in which the player has never scored.
    pub fn untried_modes(&self) -> impl Iterator<Item = Mode> {
        let is_untried = |mode| self.games.get(mode).is_some_and(|it| it.ledger().shown_best == 0);
        self.modes().filter(move |&mode| mode != self.mode && is_untried(mode))
    }

    /// The mode and the seed for a link to the game that the player is looking at: the one on
    /// the board or, among the menus, the chosen one. A mode with no game has no seed.
    pub fn link(&self) -> (Mode, Option<u32>) {
        let Navigation { place, mode, seed, .. } = *self.navigation;
        match place {
            Place::Title | Place::Seed(_) | Place::Help { is_over_game: false, .. } => {
                let going = self.games.get(mode).filter(|game| game.stake() != Stake::Ended);
                (mode, seed.or(going.and_then(|game| game.status().seed)))
            }
            _ => (self.mode, self.seed),
        }
    }

    /// What the keys do on the board now.
    #[inline(never)]
    pub fn keys(&self) -> impl Iterator<Item = KeyUse> + use<> {
        let mut keys = KeyUses::default();
        if let Some(play) = self.play() {
            play.keys(&mut keys);
        }
        keys.0.into_iter()
    }

    /// What a tap does that begins now, on something that gives `command`. It does nothing on
    /// words that have only just appeared, and on pieces that are moving it only skips ahead.
    pub fn tap(&self, command: Command) -> Option<Command> {
        match command {
            Command::Point(_) if self.stage.is_mid_move() => Some(Command::Skip),
            Command::Point(_) if self.has_cursor => Some(command),
            _ => (!self.has_new_words).then_some(command),
        }
    }

    /// The way that a drag this far down and to the right moves a piece: the nearest of those
    /// that the game has.
    pub fn way_of_drag(&self, down: i32, right: i32) -> Option<Direction> {
        Direction::nearest(down, right, self.has_diagonals)
    }

    pub(super) fn play(&self) -> Option<&'a dyn Play> {
        self.games.get(self.mode)?.play()
    }
}
