//! What is on the board only for the moment: pieces on the move, and words that go by themselves.
//! Only the game in play has any of that, so the mid-end has one stage for all of its modes.

use super::{Award, Cell, Figure, Flare, LONGEST_SIDE, Look, Message, Micros, Piece, Spread};
use crate::Pos;
use crate::diamond::{Event, Swap};

/// How long a message stays once the board is at rest.
pub(super) const MESSAGE_TIME: Micros = 1_500_000;
/// How long points stay over the board once it is at rest, and the marks of a skipped move.
const AWARD_TIME: Micros = 700_000;

const SWAP_MS: i32 = 140;
const CLEAR_MS: i32 = 180;
/// How long a beam takes to cross a cell.
const STEP_MS: i32 = 40;
/// How long gems are shown that have turned into others, before they go off.
const TURN_MS: i32 = 300;
/// A gem falls `ms * ms / GRAVITY`: one row in 140 ms, and eight in 400.
const GRAVITY: i32 = 76;
/// How long the last board stays before the result covers it.
const LAST_LOOK_MS: i32 = 900;
/// No phase lasts longer.
const LONGEST_MS: u32 = 12_000;

/// Where a wave of [`Rules`](super::Rules) says what it does, so that it can be shown.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    /// The round gives the wave's number here. A move's first is 1.
    pub number: u32,
    /// How many of its points are for skill. They are shown apart from the rest.
    pub bonus: u32,
    /// Up to 24 characters to say of this move, in place of "Ok!".
    pub words: Option<&'static str>,
    /// Every piece like the first turns into the second, before anything is cleared.
    pub turn: Option<[Figure; 2]>,
    /// Whether it has shuffled the board, which is then seen to be dealt again.
    pub has_shuffled: bool,
    /// By row and column, when and how a cleared cell goes. By default it goes at once.
    pub strikes: [[Strike; LONGEST_SIDE]; LONGEST_SIDE],
    pub(super) cleared: CellSet,
    /// How many rows the piece now in each cell fell to get there.
    drops: [[u8; LONGEST_SIDE]; LONGEST_SIDE],
    refilled: CellSet,
}

/// When and how a cell is cleared.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strike {
    /// The flare that passes over it, if any does.
    pub spread: Option<Spread>,
    /// How long after the wave's start. A beam crosses a cell in one step, and a ring in two.
    pub step: u8,
    /// How many rows below, and columns to the right of, the cell where the flare began.
    pub offset: [i8; 2],
}

impl Effects {
    /// Pass it every event of [`Board::clear`](crate::diamond::Board::clear), `fall` and `refill`.
    /// A tile that you set in a cleared cell needs no event, and is seen to grow there.
    ///
    /// # Panics
    ///
    /// If the board has more than eight rows or columns.
    pub fn record<T>(&mut self, event: Event<T>) {
        match event {
            Event::Cleared { pos, .. } => self.cleared.insert(pos),
            Event::Fell { from, to, .. } => self.drops[to.row][to.col] = (to.row - from.row) as u8,
            Event::Appeared { pos, drop, .. } => {
                self.drops[pos.row][pos.col] = drop as u8;
                self.refilled.insert(pos);
            }
        }
    }

    /// Where the piece has landed that the wave made in this cleared cell, if it made one.
    fn landing_of_made(&self, Pos { row, col }: Pos) -> Option<Pos> {
        let came_from_there = |pos: &Pos| {
            usize::from(self.drops[pos.row][col]) == pos.row - row && !self.refilled.contains(*pos)
        };
        (row..LONGEST_SIDE).map(|below| Pos::new(below, col)).find(came_from_there)
    }

    /// When the cells of this step are struck.
    fn ms_of_step(&self, step: u8) -> i32 {
        STEP_MS * i32::from(step) + if self.turn.is_some() { TURN_MS } else { 0 }
    }
}

/// A bit a cell, and a byte a row.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CellSet([u8; LONGEST_SIDE]);

impl CellSet {
    const fn insert(&mut self, pos: Pos) {
        self.0[pos.row] |= 1 << pos.col;
    }

    const fn contains(&self, pos: Pos) -> bool {
        self.0[pos.row] & 1 << pos.col != 0
    }

    /// In reading order.
    pub(super) fn cells(self) -> impl Iterator<Item = Pos> {
        let rows = (0..LONGEST_SIDE).filter(move |&row| self.0[row] != 0);
        let all = rows.flat_map(|row| (0..LONGEST_SIDE).map(move |col| Pos::new(row, col)));
        all.filter(move |&pos| self.contains(pos))
    }

    pub(super) const fn len(self) -> usize {
        u64::from_le_bytes(self.0).count_ones() as usize
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Phase {
    #[default]
    Still,
    Deal,
    Swap(Swap),
    /// An illegal swap: half way there, and back.
    Refusal(Swap),
    /// The cleared pieces go, on the board as it was before the wave. Any that it makes then grow.
    Clear {
        grow_at_ms: i32,
        ends_at_ms: i32,
    },
    Fall,
    /// The game has ended, and its last board is still in view.
    LastLook,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Stage {
    pub now: Micros,
    pub phase: Phase,
    /// When the phase began.
    pub since: Micros,
    pub is_slow: bool,
    /// Those of the last wave.
    pub effects: Effects,
    pub message: Option<Message>,
    /// The last wave's points, and the swap's bonus.
    pub awards: [Option<Award>; 2],
    /// What the last move has cleared, and whether that is marked because the move was skipped.
    cleared: CellSet,
    pub marks_cleared: bool,
    /// Since when the message, the awards and those marks have stood still.
    noticed_at: Micros,
    /// Whether a save would now differ from the last.
    pub has_changes: bool,
}

impl Stage {
    /// Makes it ready for another game.
    pub(super) fn clear(&mut self) {
        (self.cleared, self.is_slow) = (CellSet::default(), false);
        self.tell(None);
        self.start(Phase::Still);
    }

    pub(super) const fn start(&mut self, phase: Phase) {
        self.phase = phase;
        self.since = self.now;
        self.noticed_at = self.now;
    }

    /// Lets a whole board of this many rows fall into place.
    pub(super) const fn start_deal(&mut self, rows: usize) {
        self.effects.drops = [[rows as u8; LONGEST_SIDE]; LONGEST_SIDE];
        self.start(Phase::Deal);
    }

    pub(super) fn start_swap(&mut self, swap: Swap) {
        self.cleared = CellSet::default();
        self.start(Phase::Swap(swap));
    }

    /// Starts to show the wave whose effects have just been recorded.
    pub(super) fn start_wave(&mut self) {
        let (mut last_step, mut makes_any) = (0, false);
        for pos in self.effects.cleared.cells() {
            self.cleared.insert(pos);
            last_step = last_step.max(self.effects.strikes[pos.row][pos.col].step);
            makes_any |= self.effects.landing_of_made(pos).is_some();
        }
        let grow_at_ms = self.effects.ms_of_step(last_step) + CLEAR_MS;
        let ends_at_ms = grow_at_ms + if makes_any { CLEAR_MS } else { 0 };
        self.start(Phase::Clear { grow_at_ms, ends_at_ms });
    }

    /// Takes away all that was shown for a moment, and shows this.
    pub(super) const fn tell(&mut self, message: Option<Message>) {
        (self.message, self.awards, self.marks_cleared) = (message, [None; 2], false);
        self.noticed_at = self.now;
    }

    pub(super) fn is_moving(&self) -> bool {
        self.phase != Phase::Still
    }

    /// Whether a legal swap or its waves are being shown.
    pub(super) const fn is_mid_move(&self) -> bool {
        matches!(self.phase, Phase::Swap(_) | Phase::Clear { .. } | Phase::Fall)
    }

    /// Whether a blast or a piece that grows is being shown, which points would hide.
    pub(super) const fn is_busy(&self) -> bool {
        matches!(self.phase, Phase::Clear { ends_at_ms, .. } if ends_at_ms > CLEAR_MS)
    }

    pub(super) const fn age(&self) -> Micros {
        self.now.wrapping_sub(self.since)
    }

    pub(super) const fn is_marked_as_cleared(&self, pos: Pos) -> bool {
        self.marks_cleared && self.cleared.contains(pos)
    }

    /// How long it is until something will move or go by itself.
    pub(super) fn due_in(&self) -> Option<Micros> {
        let pause = self.now.wrapping_sub(self.noticed_at);
        if self.is_moving() {
            Some(0)
        } else if self.awards[0].is_some() || self.marks_cleared {
            Some(AWARD_TIME.saturating_sub(pause))
        } else {
            self.message.map(|_| MESSAGE_TIME.saturating_sub(pause))
        }
    }

    /// On a board at rest, takes away what has had its time. Tells whether there was any.
    pub(super) fn expire(&mut self) -> bool {
        if self.due_in() != Some(0) {
            return false;
        }
        (self.awards, self.marks_cleared) = ([None; 2], false);
        if self.due_in() == Some(0) {
            self.message = None;
        }
        true
    }

    /// The time in this phase, as it would be at the usual pace.
    fn ms(&self) -> i32 {
        let micros_a_ms = if self.is_slow && self.phase != Phase::LastLook { 2500 } else { 1000 };
        (self.age() / micros_a_ms).min(LONGEST_MS) as i32
    }

    pub(super) fn is_phase_over(&self) -> bool {
        let ms = self.ms();
        match self.phase {
            Phase::Still => false,
            Phase::Swap(_) => ms >= SWAP_MS,
            Phase::Refusal(_) => ms >= 2 * SWAP_MS,
            Phase::Clear { ends_at_ms, .. } => ms >= ends_at_ms,
            Phase::Deal | Phase::Fall => {
                self.effects.drops.as_flattened().iter().all(|&rows| lift(rows, ms) == 0)
            }
            Phase::LastLook => ms >= LAST_LOOK_MS,
        }
    }

    /// Fills in a cell of a board of gems, which looked like `before` until the last wave.
    pub(super) fn fill(&self, cell: &mut Cell, before: Look, look_now: &dyn Fn(Pos) -> Look) {
        let (pos, ms, look) = (cell.pos, self.ms(), look_now(cell.pos));
        cell.ground = look.ground;
        cell.piece = look.figure.map(|figure| Piece::at_rest(figure, pos));
        match (self.phase, &mut cell.piece) {
            (Phase::Clear { grow_at_ms, .. }, _) => {
                self.fill_while_clearing(cell, before, ms);
                if ms >= grow_at_ms
                    && self.effects.cleared.contains(pos)
                    && let Some(made) = self.effects.landing_of_made(pos)
                {
                    cell.piece = look_now(made).figure.map(|it| growing(it, pos, ms - grow_at_ms));
                }
            }
            (Phase::Swap(swap), Some(piece)) => {
                slide(piece, swap, Piece::CELL * (SWAP_MS - ms).max(0) / SWAP_MS);
            }
            (Phase::Refusal(swap), Some(piece)) => {
                slide(piece, swap, Piece::CELL * ms.min(2 * SWAP_MS - ms).max(0) / (2 * SWAP_MS));
            }
            (Phase::Deal | Phase::Fall, Some(piece)) => {
                piece.down = -lift(self.effects.drops[pos.row][pos.col], ms);
            }
            _ => {}
        }
    }

    fn fill_while_clearing(&self, cell: &mut Cell, before: Look, ms: i32) {
        let pos = cell.pos;
        cell.piece = match (before.figure, self.effects.turn) {
            (Some(old), Some([from, to])) if old == from => Some(growing(to, pos, ms)),
            (old, _) => old.map(|old| Piece::at_rest(old, pos)),
        };
        let strike = self.effects.strikes[pos.row][pos.col];
        let since = ms - self.effects.ms_of_step(strike.step);
        match &mut cell.piece {
            _ if since < 0 || !self.effects.cleared.contains(pos) => cell.ground = before.ground,
            Some(piece) if since < CLEAR_MS => {
                piece.fading = Some(Piece::CELL * (CLEAR_MS - since) / CLEAR_MS);
                cell.flare = strike.spread.map(|spread| flare(spread, strike.offset, since));
            }
            _ => cell.piece = None,
        }
    }
}

/// A piece that began to grow this long ago.
fn growing(figure: Figure, pos: Pos, ms: i32) -> Piece {
    let fading = (ms < CLEAR_MS).then_some(Piece::CELL * ms / CLEAR_MS);
    Piece { fading, ..Piece::at_rest(figure, pos) }
}

/// Moves a piece that is in one of the swap's cells this far towards the other.
pub(super) fn slide(piece: &mut Piece, Swap(a, b): Swap, far: i32) {
    let far = far * (i32::from(piece.pos == a) - i32::from(piece.pos == b));
    // The casts turn a cell over the top or left edge into -1.
    piece.down = far * (b.row as i32 - a.row as i32);
    piece.right = far * (b.col as i32 - a.col as i32);
}

/// How far above its cell a gem still is, `ms` into a fall of `rows`.
fn lift(rows: u8, ms: i32) -> i32 {
    if rows == 0 { 0 } else { (i32::from(rows) * Piece::CELL - ms * ms / GRAVITY).max(0) }
}

/// A flare, `ms` after it came to the near edge of its cell.
fn flare(spread: Spread, offset: [i8; 2], ms: i32) -> Flare {
    let cells = i32::from(offset[0].unsigned_abs().max(offset[1].unsigned_abs()));
    let ms_a_cell = if spread == Spread::Ring { 2 * STEP_MS } else { STEP_MS };
    let reach = cells * Piece::CELL - Piece::CELL / 2 + Piece::CELL * ms / ms_a_cell;
    let strength = Piece::CELL - Piece::CELL * ms / CLEAR_MS;
    Flare { spread, offset, reach: reach as i16, strength: strength as i16 }
}
