//! What a front end draws.

use super::game::{Home, Play, Stake};
use super::navigation::{Navigation, Place};
use super::{Award, KeyUse, Message, Micros, Mode, Page, Piece, Words};
use crate::diamond::Verdict;
use crate::{Direction, Pos};

/// The game at one moment.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct View<'a> {
    /// Changes whenever anything else here may have, but for `age`.
    pub revision: u32,
    /// What fills the display. All but the board and a grid have [`lines`](Self::lines).
    pub page: Page,
    /// Which game.
    pub mode: Mode,
    /// Whether the player has turned the sound off.
    pub is_muted: bool,
    /// How long this motion, rest or page of gems has lasted. A key starts a rest anew.
    pub age: Micros,
    /// Whether pieces are on the move.
    pub is_moving: bool,
    /// The board's rows, and its columns: at most 8.
    pub side: usize,
    /// The score.
    pub score: u32,
    /// The mode's best score, if it keeps one.
    pub best: Option<u32>,
    /// From 1, or 0 in a mode with no levels.
    pub level: u8,
    /// The level's points so far, and those that it asks for.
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
    /// Whether this game has set the mode's best score.
    pub is_new_best: bool,
    /// How long it is until a tick will change this view: 0 while pieces move, and `None`
    /// if only a command will.
    pub due_in: Option<Micros>,
    /// Whether this game is saved.
    pub is_kept: bool,
    /// Whether the last save has failed, which the player should be told.
    pub is_saving_failed: bool,
    /// Whether it is made for 25 LEDs, and for a speaker beside them.
    pub is_on_leds: bool,
    awards: [Option<Award>; 2],
    pub(super) game: Option<&'a dyn Play>,
    pub(super) around: Surroundings<'a>,
}

/// What a view has from the mid-end, and not from the game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Surroundings<'a> {
    pub revision: u32,
    pub now: Micros,
    pub mode: Mode,
    pub is_muted: bool,
    pub is_saving_failed: bool,
    pub is_new_best: bool,
    pub navigation: &'a Navigation,
    pub bests: &'a [u32; Mode::COUNT],
    /// Whether the mode that is chosen on the title page has a game in progress.
    pub is_chosen_going: bool,
}

impl<'a> View<'a> {
    pub(super) fn new(game: Option<&'a dyn Play>, around: Surroundings<'a>) -> Self {
        let moment = game.map(Play::moment).unwrap_or_default();
        let mode = around.mode;
        let score = game.map_or(0, Play::score);
        let since = match around.navigation.place {
            Place::Help { since, .. } => since,
            _ => moment.since,
        };
        // An alarm that has passed is more than half the counter ahead.
        let until = |alarm: Micros| alarm.wrapping_sub(around.now).cast_signed().max(0) as Micros;
        Self {
            revision: around.revision,
            page: around.navigation.page(moment.shows_result),
            mode,
            is_muted: around.is_muted,
            age: around.now.wrapping_sub(since),
            is_moving: moment.is_moving,
            side: moment.side,
            score,
            best: mode.is_kept().then_some(around.bests[mode as usize]),
            level: moment.level,
            progress: moment.progress,
            moves_left: moment.moves_left,
            seed: moment.seed,
            cursor: moment.cursor,
            aim: moment.aim,
            hint: moment.hint,
            verdict: moment.verdict,
            is_swapping: moment.is_swapping,
            message: moment.message,
            targets: moment.targets,
            is_new_best: around.is_new_best && score == around.bests[mode as usize],
            due_in: if moment.is_moving { Some(0) } else { moment.alarm.map(until) },
            awards: moment.awards,
            is_kept: mode.is_kept(),
            is_saving_failed: around.is_saving_failed,
            is_on_leds: mode.about().home == Home::Leds,
            game,
            around,
        }
    }

    /// Every piece, in the reading order of their cells.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        let side = self.side;
        let cells = (0..side).flat_map(move |row| (0..side).map(move |col| Pos::new(row, col)));
        cells.filter_map(|pos| self.game?.piece(pos, self.age))
    }

    /// What goes beside the board, apart from the score: up to three lines, such as `Level 2`.
    pub fn facts(&self) -> impl Iterator<Item = Words> + use<> {
        self.game.map(Play::facts).unwrap_or_default().into_iter()
    }

    /// Points that have just been made. They go by themselves.
    pub fn awards(&self) -> impl Iterator<Item = Award> + use<> {
        self.awards.into_iter().flatten()
    }

    /// Two lines to show over the board, just after a level is won.
    pub fn banner(&self) -> Option<[Words; 2]> {
        self.game?.banner()
    }

    /// The other modes of the title page in which the player has never scored.
    pub fn untried_modes(&self) -> impl Iterator<Item = Mode> {
        let is_untried = |mode: Mode| mode.is_kept() && self.around.bests[mode as usize] == 0;
        Mode::offered().filter(move |&mode| mode.name() != self.mode.name() && is_untried(mode))
    }

    /// What the keys do on the board now.
    pub fn keys(&self) -> impl Iterator<Item = KeyUse> + use<> {
        self.game.map(Play::keys).unwrap_or_default().into_iter()
    }

    pub(super) fn stake(&self) -> Stake {
        self.game.map_or(Stake::Ended, Play::stake)
    }
}
