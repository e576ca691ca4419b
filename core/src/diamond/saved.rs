//! A game as bytes.

use super::dealer::Dealer;
use super::{Board, Game, Gem};
use crate::save::{self, ENVELOPE_LEN, Error, Kind, Reader, Writer};

impl<const ROWS: usize, const COLS: usize, const UNDO: usize> Game<ROWS, COLS, UNDO> {
    /// The bytes that [`save`](Self::save) writes.
    pub const SAVE_LEN: usize = ENVELOPE_LEN + Self::RECORD_LEN;
    pub(crate) const RECORD_LEN: usize = 22 + (ROWS * COLS).div_ceil(2);
    const SHAPE: [u8; 4] = {
        assert!(ROWS <= 0xffff && COLS <= 0xffff, "a saved board's side is at most 65,535");
        (ROWS as u32 | (COLS as u32) << 16).to_le_bytes()
    };

    /// Writes the board, score, seed and random state into the first
    /// [`SAVE_LEN`](Self::SAVE_LEN) of `bytes`, as they will be once any move under way
    /// has ended. What undo could take back is not saved. See [`save`] for an example.
    pub fn save(&self, bytes: &mut [u8]) -> Result<(), Error> {
        let (bytes, mut game) =
            (bytes.get_mut(..Self::SAVE_LEN).ok_or(Error::NoRoom)?, self.clone());
        game.settle();
        save::write(bytes, Kind::Game, |writer| game.write(writer));
        Ok(())
    }

    /// The game in exactly the bytes that [`save`](Self::save) wrote.
    pub fn restore(bytes: &[u8]) -> Result<Self, Error> {
        save::read(bytes, Kind::Game, Self::read)
    }

    /// For a game at rest.
    pub(crate) fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&Self::SHAPE);
        writer.optional(4, self.seed(), |seed, writer| writer.put(&seed.to_le_bytes()));
        writer.put(&self.score().to_le_bytes());
        self.now.dealer.write(writer);
        for pair in self.board().gems().as_flattened().chunks(2) {
            writer.put(&[pair.iter().rfold(0, |byte, &gem| byte << 4 | gem as u8)]);
        }
    }

    #[inline(never)]
    pub(crate) fn read(reader: &mut Reader<'_>) -> Option<Self> {
        reader.take().filter(|&shape| shape == Self::SHAPE)?;
        let (seed, score) = (reader.optional(4, Reader::word)?, reader.word()?);
        let dealer = Dealer::read(reader)?;
        // A given board may have had any gems, and runs until its first move.
        let kinds = &Gem::ALL[..if seed.is_some() { dealer.colours } else { Gem::ALL.len() }];
        let mut board = Board::new([[Gem::Red; COLS]; ROWS]);
        for pair in board.gems.as_flattened_mut().chunks_mut(2) {
            let mut byte = usize::from(reader.byte()?);
            for gem in pair {
                (*gem, byte) = (*kinds.get(byte & 15)?, byte >> 4);
            }
            (byte == 0).then_some(())?;
        }
        let may_have_runs = seed.is_none() && score == 0;
        let is_at_rest = may_have_runs || !board.has_run();
        let mut game = Self::starting(board, dealer, seed);
        game.now.score = score;
        (is_at_rest && (score % 10 == 0 || score == u32::MAX)).then_some(game)
    }
}
