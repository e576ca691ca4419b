//! What a front end draws.

use super::game::{Play, Stake};
use super::list::Games;
use super::navigation::{Navigation, Place};
use super::{Award, Flare, Ground, KeyUse, Message, Micros, Mode, Page, Piece, Words};
use crate::diamond::Verdict;
use crate::{Direction, Pos};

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
    /// The mode's best score, if the mode is saved.
    pub best: Option<u32>,
    /// From 1, or 0 in a mode with no levels.
    pub level: u8,
    /// How much of the level's goal is reached, and the whole of it: points, or cells of frost.
    pub progress: Option<(u32, u32)>,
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
    /// The three cells that a held domino will hit. Some may be off the board.
    pub targets: Option<[Pos; 3]>,
    /// How long it is until a tick will change this view: 0 while pieces move, and `None`
    /// if only a command will.
    pub due_in: Option<Micros>,
    /// Whether moves are not being saved, which the player should be told.
    pub is_saving_failed: bool,
    /// Whether it is made for 25 LEDs, and for a speaker beside them.
    pub is_on_leds: bool,
    /// Whether a held piece can aim in eight directions, and not just four.
    pub(super) has_diagonals: bool,
    pub(super) awards: [Option<Award>; 2],
    now: Micros,
    pub(super) games: &'a dyn Games,
    pub(super) navigation: &'a Navigation,
}

impl<'a> View<'a> {
    /// The mid-end then fills in its own fields.
    pub(super) fn new(
        games: &'a dyn Games,
        mode: Mode,
        navigation: &'a Navigation,
        now: Micros,
    ) -> Self {
        let mut view = Self {
            revision: 0,
            page: Page::Board,
            mode,
            is_muted: false,
            age: 0,
            is_moving: false,
            has_ended: true,
            side: 0,
            score: 0,
            best: None,
            level: 0,
            progress: None,
            moves_left: None,
            seed: None,
            cursor: Pos::default(),
            aim: None,
            hint: None,
            verdict: None,
            is_swapping: false,
            message: None,
            targets: None,
            due_in: None,
            is_saving_failed: false,
            is_on_leds: mode == Mode::Leds,
            has_diagonals: false,
            awards: [None; 2],
            now,
            games,
            navigation,
        };
        view.best = mode.is_saved().then_some(games.best(mode).shown);
        if let Some(game) = view.game() {
            view.score = game.score();
            view.is_moving = game.is_moving();
            view.has_ended = game.stake() == Stake::Ended;
            game.describe(&mut view);
        }
        if view.is_moving {
            view.due_in = Some(0);
        }
        view.page = navigation.page().unwrap_or(view.page);
        if let Place::Help { since, .. } = navigation.place {
            view.age = now.wrapping_sub(since);
        }
        view
    }

    /// A game tells when its motion or pause began, and when it will next change by itself.
    pub(super) fn set_times(&mut self, since: Micros, alarm: Option<Micros>) {
        self.age = self.now.wrapping_sub(since);
        // An alarm that has passed is more than half the counter ahead.
        self.due_in =
            alarm.map(|alarm| alarm.wrapping_sub(self.now).cast_signed().max(0) as Micros);
    }

    /// Every piece, in the reading order of their cells.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        let (side, game) = (self.side, self.game());
        let cells = (0..side).flat_map(move |row| (0..side).map(move |col| Pos::new(row, col)));
        cells.filter_map(move |pos| game?.piece(pos, self.age))
    }

    /// The frost or the hole in this cell, if it has either.
    pub fn ground(&self, pos: Pos) -> Option<Ground> {
        self.scenery(pos).0
    }

    /// The blast that is passing over this cell, if one is.
    pub fn flare(&self, pos: Pos) -> Option<Flare> {
        self.scenery(pos).1
    }

    fn scenery(&self, pos: Pos) -> (Option<Ground>, Option<Flare>) {
        match self.game() {
            Some(game) if pos.row < self.side && pos.col < self.side => game.scenery(pos, self.age),
            _ => (None, None),
        }
    }

    /// What goes beside the board, apart from the score: up to three lines, such as `Level 2`.
    pub fn facts(&self) -> impl Iterator<Item = Words> + use<> {
        self.game().map(Play::facts).unwrap_or_default().into_iter()
    }

    /// Points that have just been made. They go by themselves.
    pub fn awards(&self) -> impl Iterator<Item = Award> + use<> {
        self.awards.into_iter().flatten()
    }

    /// Two lines to show over the board, for a level that is won or lost, or that has a lesson.
    pub fn banner(&self) -> Option<[Words; 2]> {
        self.game()?.banner()
    }

    /// The modes of the title page, from the top.
    pub fn modes(&self) -> impl Iterator<Item = Mode> {
        self.games.offered(self.navigation.has_colour)
    }

    /// The other modes of the title page in which the player has never scored.
    pub fn untried_modes(&self) -> impl Iterator<Item = Mode> {
        self.modes().filter(|&mode| mode != self.mode && self.games.best(mode).shown == 0)
    }

    /// What the keys do on the board now.
    pub fn keys(&self) -> impl Iterator<Item = KeyUse> + use<> {
        self.game().map(Play::keys).unwrap_or_default().into_iter()
    }

    /// Whether a question has only just come on screen. A finger that lands now was meant for the
    /// page before, however late it lifts.
    pub fn is_too_soon_to_answer(&self) -> bool {
        self.navigation.question.is_some_and(|question| !question.is_read(self.now))
    }

    /// The way that a drag this far down and to the right moves a piece: the nearest of those
    /// that the game has.
    pub fn way_of_drag(&self, down: i32, right: i32) -> Option<Direction> {
        let (height, width) = (u64::from(down.unsigned_abs()), u64::from(right.unsigned_abs()));
        // The tangent of a sixteenth of a turn is about two fifths.
        let is_diagonal = self.has_diagonals && 5 * height.min(width) > 2 * height.max(width);
        let step = if is_diagonal {
            (down.signum(), right.signum())
        } else if height > width {
            (down.signum(), 0)
        } else {
            (0, right.signum())
        };
        Direction::ALL.into_iter().find(|way| way.delta() == step)
    }

    pub(super) fn game(&self) -> Option<&'a dyn Play> {
        self.games.get(self.mode)
    }
}
