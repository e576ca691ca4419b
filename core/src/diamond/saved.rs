//! A game as bytes.

use super::dealer::Dealer;
use super::{Board, Game, Gem};
use crate::save::{self, ENVELOPE_LEN, Error, Kind, Reader, Writer, require};

impl<const ROWS: usize, const COLS: usize, const UNDO: usize> Game<ROWS, COLS, UNDO> {
    /// The bytes that [`save`](Self::save) writes. Two gems share one.
    pub const SAVE_LEN: usize = ENVELOPE_LEN + 22 + (ROWS * COLS).div_ceil(2);
    const SHAPE: [u8; 4] = {
        assert!(ROWS <= 0xffff && COLS <= 0xffff, "a saved board's side is at most 65,535");
        (ROWS as u32 | (COLS as u32) << 16).to_le_bytes()
    };

    /// Writes the board, score, seed and random state into the first
    /// [`SAVE_LEN`](Self::SAVE_LEN) of `bytes`, as they will be once any move under way
    /// has ended. What undo could take back is not saved. See [`save`] for an example.
    ///
    /// # Errors
    ///
    /// [`Error::NoRoom`] if `bytes` is shorter than that.
    pub fn save(&self, bytes: &mut [u8]) -> Result<(), Error> {
        let bytes = bytes.get_mut(..Self::SAVE_LEN).ok_or(Error::NoRoom)?;
        let mut game = self.clone();
        game.settle();
        save::write(bytes, Kind::Game, &mut |writer| game.write(writer)).map(drop)
    }

    /// The game in exactly the bytes that [`save`](Self::save) wrote.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, are from a newer release, or hold a game of another size
    /// or one that cannot be.
    pub fn restore(bytes: &[u8]) -> Result<Self, Error> {
        let (_, mut reader) = save::open(bytes, Kind::Game)?;
        let game = Self::read(&mut reader)?;
        reader.finish()?;
        Ok(game)
    }

    /// The contents of a save alone, for the record of a [mode](crate::play::Rules) that is built
    /// on this game. No move may be under way.
    pub fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&Self::SHAPE);
        writer.put(&[self.seed().is_some().into()]);
        writer.put(&self.seed().unwrap_or(0).to_le_bytes());
        writer.put(&self.score().to_le_bytes());
        self.now.dealer.write(writer);
        for pair in self.board().gems().as_flattened().chunks(2) {
            let second = pair.get(1).map_or(0, |&gem| gem as u8);
            writer.put(&[second << 4 | pair[0] as u8]);
        }
    }

    /// Reads what [`write`](Self::write) wrote.
    ///
    /// # Errors
    ///
    /// If the bytes hold a game of another size, or one that cannot be.
    // Not inlined, so that its scratch leaves a small chip's stack.
    #[inline(never)]
    pub fn read(reader: &mut Reader<'_>) -> Result<Self, Error> {
        require(reader.take()? == Self::SHAPE)?;
        let seed = match reader.optional(4)? {
            Some(mut field) => Some(field.word()?),
            None => None,
        };
        let score = reader.word()?;
        require(score % 10 == 0 || score == u32::MAX)?;
        let dealer = Dealer::read(reader)?;

        // A given board may have had any gems, and runs until its first move.
        let kinds = if seed.is_some() { &Gem::ALL[..dealer.colours] } else { &Gem::ALL };
        let may_have_runs = seed.is_none() && score == 0;
        let mut board = Board::new([[Gem::Red; COLS]; ROWS]);
        for pair in board.gems.as_flattened_mut().chunks_mut(2) {
            let mut byte = usize::from(reader.byte()?);
            for gem in pair {
                *gem = *kinds.get(byte & 0xf).ok_or(Error::Unfit)?;
                byte >>= 4;
            }
            require(byte == 0)?;
        }
        require(may_have_runs || !board.has_run())?;

        let mut game = Self::starting(board, dealer, seed);
        game.now.score = score;
        Ok(game)
    }
}
