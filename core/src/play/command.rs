//! What a player can ask for, whatever the keys.

use super::Mode;
use crate::{Direction, Pos};

/// One of the two buttons of a board that has no others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Button {
    /// The left one.
    A,
    /// The right one.
    B,
}

/// What a key means. What that does depends on the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Command {
    /// Moves the cursor, or swaps a held gem that way.
    Move(Direction),
    /// The key of a `Move` is still down. It moves the cursor again, but never swaps.
    Repeat(Direction),
    /// Starts a game, or picks a gem up or puts it down.
    Select,
    /// Puts a held gem down.
    Cancel,
    /// Marks the best move.
    Hint,
    /// Takes back a move.
    Undo,
    /// Deals a game from the clock, after asking if one is in progress.
    NewGame,
    /// Deals this mode's game of this seed, without asking.
    Deal(Mode, u32),
    /// Goes on with this mode's game or, if it has none, deals that of this seed.
    Resume(Mode, u32),
    /// Opens the title page, or leaves it.
    Title,
    /// A click on a cell: picks its piece, or swaps a held gem with it. A held domino turns
    /// towards it, and a second click there pushes.
    Point(Pos),
    /// A click on a [`PageLine::Choice`](super::PageLine::Choice).
    Choose(u8),
    /// Types a digit, from 0 to 9, of a seed.
    Digit(u8),
    /// Takes the last one back.
    Erase,
    /// Ends what is moving, for a front end that shows no motion.
    Skip,
    /// A steps right, and B down. With a gem held, A aims it and B swaps.
    Tap(Button),
    /// A picks a gem up or puts it down. B is a hint, or a new game if no move is left.
    /// On the LEDs, it swaps the way that a tap steps.
    Hold(Button),
    /// On two buttons, goes to the next mode that has a game.
    Switch,
    /// Turns the sound off, or on again.
    Mute,
    /// `Cancel` while a piece is held, and otherwise `Title`, for a board with one key for both.
    Back,
    /// Opens the page of help for the game in play or, at the title, for the chosen one.
    Help,
    /// A pointer is dragging the piece in this cell this way, which the view shows. With no
    /// way, the pointer has come back or was lost, and the piece is put down.
    Drag(Pos, Option<Direction>),
    /// That pointer has lifted, and makes the move that was shown. A game that was waiting for
    /// a key only goes on.
    Release,
    /// Goes to this mode's game, as a link does. If the link has a seed and another game is
    /// going, it asks first.
    Request(Mode, Option<u32>),
    /// Starts the level again without asking, in a mode that allows that.
    Retry,
    /// The four direction keys together, where a page names them. It does nothing.
    Directions,
}
