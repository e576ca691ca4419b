//! A cursor on a match-3 board, and the gem that it holds.

use super::{Input, Swap};
use crate::{Direction, Pos};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cursor {
    pub pos: Pos,
    /// Where the gem under it aims, while that is held.
    pub aim: Option<Direction>,
}

impl Cursor {
    pub(crate) const fn at(pos: Pos) -> Self {
        Self { pos, aim: None }
    }

    /// Acts on `input`, on a board of these rows and columns, and returns the swap that it asks
    /// for. A hint or an undo is for the caller to act on.
    pub(crate) fn input(
        &mut self,
        input: Input,
        (rows, cols): (usize, usize),
        has_gem: &dyn Fn(Pos) -> bool,
    ) -> Option<Swap> {
        match (input, self.aim) {
            (Input::Move(way), Some(_)) | (Input::Confirm, Some(way)) => {
                self.aim = None;
                return Some(Swap(self.pos, self.pos.step(way)));
            }
            (Input::Move(way), None) => self.pos = self.pos.step_round(way, rows, cols),
            (Input::Select, None) if has_gem(self.pos) => self.turn(Direction::West, has_gem),
            (Input::Select | Input::Cancel, _) => self.aim = None,
            (Input::Turn, Some(way)) => self.turn(way, has_gem),
            (Input::Turn | Input::Confirm | Input::Hint | Input::Undo, _) => {}
        }
        None
    }

    /// Aims at the next neighbour, clockwise from `last`.
    fn turn(&mut self, last: Direction, has_gem: &dyn Fn(Pos) -> bool) {
        let quarter_turns = (1..=4).map(|turns| Direction::ALL[(last as usize + 2 * turns) % 8]);
        self.aim = { quarter_turns }.find(|&way| has_gem(self.pos.step(way)));
    }
}
