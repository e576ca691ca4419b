//! A game: board, score, random state and undo.

use super::dealer::Dealer;
use super::planes::Planes;
use super::{Board, DealError, Event, Swap, Verdict};

/// One round of clearing within a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Wave {
    /// 1 for the runs that the swap made, and so on.
    pub number: u32,
    /// How many gems went.
    pub cleared: u32,
}

impl Wave {
    /// What it scores: for each gem, 10 times the wave's number.
    #[inline]
    pub const fn points(&self) -> u32 {
        self.cleared.saturating_mul(self.number).saturating_mul(10)
    }
}

/// All that undo brings back. The dealer is part of it, so undo cannot reroll.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Position<const ROWS: usize, const COLS: usize> {
    board: Board<ROWS, COLS>,
    pub dealer: Dealer,
    pub score: u32,
}

impl<const ROWS: usize, const COLS: usize> Position<ROWS, COLS> {
    /// Plays and scores wave `number`, unless the board has no run.
    fn play_wave(&mut self, number: u32, on_event: &mut dyn FnMut(Event)) -> Option<Wave> {
        let Self { board, dealer, score } = self;
        let mut wave = Wave { number, cleared: 0 };
        // These are the cells of `matches`, which a chip need not spend flash on grouping.
        let mut gaps = board.clear(board.cells_in_threes().iter(), |event| {
            wave.cleared += 1;
            on_event(event);
        });
        board.fall(&mut gaps, &mut *on_event);
        board.refill(gaps, |_| dealer.any(), on_event);
        *score = score.saturating_add(wave.points());
        (wave.cleared > 0).then_some(wave)
    }
}

/// A game of Diamond that can undo its last `UNDO` moves.
///
/// A seed and a list of moves give the same game on every machine and in every release.
///
/// ```
/// use gridfall_core::diamond::Game;
///
/// let mut game = Game::<6, 9>::deal(2003, 5)?;
/// let swap = game.board().hint().unwrap();
/// assert!(game.start(swap).is_legal());
/// while let Some(wave) = game.step(|event| println!("{event:?}")) {
///     println!("wave {} scores {}", wave.number, wave.points());
/// }
/// assert!(game.score() >= 30);
/// # Ok::<(), gridfall_core::diamond::DealError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Game<const ROWS: usize = 8, const COLS: usize = 8, const UNDO: usize = 16> {
    pub(super) now: Position<ROWS, COLS>,
    /// The number of the wave to come, while a move is under way.
    next_wave: Option<u32>,
    seed: Option<u32>,
    /// A ring, since a `Deque` cannot have a capacity of 0. The next goes at `newest + 1`.
    history: [Option<Position<ROWS, COLS>>; UNDO],
    newest: usize,
}

impl Game {
    /// The game of the boards and the terminal: 8x8, with seven colours.
    ///
    /// ```
    /// let game = gridfall_core::diamond::Game::new(1);
    /// assert!(!game.is_over());
    /// ```
    pub fn new(seed: u32) -> Self {
        Self::standard(seed)
    }
}

impl<const UNDO: usize> Game<8, 8, UNDO> {
    /// [`Game::new`] with any depth of undo, which the type must give:
    /// `Game::<8, 8, 4>::standard(1)`.
    pub fn standard(seed: u32) -> Self {
        let mut dealer = Dealer::with_all_colours(seed);
        Self::starting(dealer.deal(), dealer, Some(seed))
    }
}

impl<const ROWS: usize, const COLS: usize, const UNDO: usize> Game<ROWS, COLS, UNDO> {
    /// Deals a board of 3 to 7 `colours` with no run and a legal move, in bounded time.
    ///
    /// # Errors
    ///
    /// If there are too few or too many colours, or no board of this size has a move.
    pub fn deal(seed: u32, colours: usize) -> Result<Self, DealError> {
        let mut dealer = Dealer::new(seed, colours)?;
        let game = Self::starting(dealer.deal(), dealer, Some(seed));
        if game.is_over() { Err(DealError::TooSmall) } else { Ok(game) }
    }

    /// Starts from `board` as it is, and draws new gems of `colours` from `seed`.
    /// Runs already on it clear with the first legal swap.
    ///
    /// Name the type, as for [`deal`](Self::deal): `Game::<8, 8>::from_board(board, 1, 7)`.
    ///
    /// # Errors
    ///
    /// If there are too few or too many colours.
    pub fn from_board(
        board: Board<ROWS, COLS>,
        seed: u32,
        colours: usize,
    ) -> Result<Self, DealError> {
        Ok(Self::starting(board, Dealer::new(seed, colours)?, None))
    }

    pub(super) const fn starting(
        board: Board<ROWS, COLS>,
        dealer: Dealer,
        seed: Option<u32>,
    ) -> Self {
        let now = Position { board, dealer, score: 0 };
        Self { now, next_wave: None, seed, history: [None; UNDO], newest: 0 }
    }

    /// The board. Between the steps of a move it is full, and may hold runs.
    pub const fn board(&self) -> &Board<ROWS, COLS> {
        &self.now.board
    }

    /// The score, which stops at `u32::MAX`.
    pub const fn score(&self) -> u32 {
        self.now.score
    }

    /// The seed that deals this game, or `None` if it began from a given board.
    pub const fn seed(&self) -> Option<u32> {
        self.seed
    }

    /// Whether no move is under way and none is legal.
    pub fn is_over(&self) -> bool {
        self.next_wave.is_none() && !self.now.board.has_move()
    }

    /// Plays a whole move. An illegal swap changes nothing.
    pub fn play(&mut self, swap: Swap) -> Verdict {
        self.settle();
        let verdict = self.swap_if_legal(swap);
        self.settle();
        verdict
    }

    /// Whether the swap is legal on the board as it is now.
    // Not inlined, so that a firmware has one copy of the check.
    #[inline(never)]
    pub fn check(&self, swap: Swap) -> Verdict {
        self.now.board.check(swap)
    }

    /// Makes the swap if it is legal, and leaves its waves to [`step`](Self::step).
    /// A move still under way is settled first.
    pub fn start(&mut self, swap: Swap) -> Verdict {
        // By steps, so that a game that shows every wave does not also link the quick way.
        while self.step(|_| ()).is_some() {}
        self.swap_if_legal(swap)
    }

    fn swap_if_legal(&mut self, swap: Swap) -> Verdict {
        let verdict = self.check(swap);
        if verdict.is_legal()
            && let Some(board) = self.now.board.swapped(swap)
        {
            self.newest = if self.newest + 1 < UNDO { self.newest + 1 } else { 0 };
            if let Some(place) = self.history.get_mut(self.newest) {
                *place = Some(self.now);
            }
            (self.now.board, self.next_wave) = (board, Some(1));
        }
        verdict
    }

    /// Plays the move's next wave and tells `on_event` what it does to each cell.
    /// `None` ends the move.
    pub fn step(&mut self, mut on_event: impl FnMut(Event)) -> Option<Wave> {
        let wave = self.now.play_wave(self.next_wave.take()?, &mut on_event)?;
        self.next_wave = Some(wave.number.saturating_add(1));
        Some(wave)
    }

    /// Plays what is left of the move under way.
    pub fn settle(&mut self) {
        let Some(mut number) = self.next_wave else { return };
        let Position { board, dealer, score } = &mut self.now;
        if let Some(mut planes) = Planes::of(board) {
            while let cleared @ 1.. = planes.wave(dealer) {
                *score = score.saturating_add(Wave { number, cleared }.points());
                number = number.saturating_add(1);
            }
            planes.store(board);
            self.next_wave = None;
        } else {
            while self.step(|_| ()).is_some() {}
        }
    }

    /// How many colours it deals.
    pub const fn colours(&self) -> usize {
        self.now.dealer.colours
    }

    /// Adds points of a mode's own, which undo takes back with their move.
    pub const fn award(&mut self, points: u32) {
        self.now.score = self.now.score.saturating_add(points);
    }

    /// Moves the gems about, until there is a legal move and no run.
    pub fn shuffle(&mut self) {
        self.now.dealer.shuffle(&mut self.now.board);
    }

    /// Takes back the last move, finished or not, and tells whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(before) = self.history.get_mut(self.newest).and_then(Option::take) else {
            return false;
        };
        self.newest = self.newest.checked_sub(1).unwrap_or(UNDO - 1);
        (self.now, self.next_wave) = (before, None);
        true
    }
}
