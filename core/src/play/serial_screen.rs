//! A view as the text that a board with two buttons sends to its serial terminal.

use core::fmt::Display;

use super::game::Stake;
use super::{Figure, View, buttons};
use crate::diamond::{Board, Gem, Sheet};

impl View<'_> {
    /// A whole ANSI screen for a player with two buttons, in the form of
    /// [`Session::draw`](crate::diamond::Session::draw). Only gems on 8x8 have one.
    pub fn serial_screen(&self) -> Option<impl Display + use<>> {
        let mut gems = [[Gem::Red; 8]; 8];
        if self.side != gems.len() {
            return None;
        }
        for piece in self.pieces() {
            let Figure::Gem(gem) = piece.figure else { return None };
            gems[piece.pos.row][piece.pos.col] = gem;
        }
        Some(Sheet {
            board: Board::new(gems),
            score: self.score,
            seed: self.seed,
            cursor: self.cursor,
            is_held: self.aim.is_some(),
            target: self.aim.map(|way| self.cursor.step(way)),
            hint: self.hint,
            verdict: self.verdict,
            is_over: self.stake() == Stake::Ended,
            help: buttons::help(self.mode, self.stake(), self.aim.is_some()),
            colour: true,
        })
    }
}
