//! A round's part of a save.

use super::{Counts, Round, Rules, Tally};
use crate::diamond::Game;
use crate::save::{Error, Reader, Writer, require};

impl<const SIDE: usize, const UNDO: usize> Round<SIDE, UNDO> {
    /// It writes nothing if the game has ended, or will with the move under way.
    pub(super) fn write_record(&self, writer: &mut Writer<'_>) {
        let (game, tally) = self.settled();
        if tally.is_over(&game) {
            return;
        }
        game.write(writer);
        writer.put(&[tally.counts.level, tally.counts.moves_left]);
        writer.put(&tally.counts.points.to_le_bytes());
        let has_bought_hint = self.session.hint().is_some() && self.price().is_some();
        writer.put(&[has_bought_hint.into()]);
    }

    pub(super) fn read_record(
        rules: &'static dyn Rules,
        reader: &mut Reader<'_>,
    ) -> Result<Self, Error> {
        let game = Game::read(reader)?;
        let [level, moves_left] = reader.take()?;
        let counts = Counts { level, moves_left, points: reader.word()? };
        // Version 1 ends before this.
        let has_bought_hint = !reader.is_empty() && reader.flag()?;
        require(rules.is_possible(counts, game.score()))?;
        require(game.seed().is_some() && game.colours() == rules.colours() && !game.is_over())?;

        let hint = if has_bought_hint { game.board().hint() } else { None };
        Ok(Self::new(game, Tally { rules, counts }, hint, 0))
    }
}
