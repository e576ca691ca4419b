//! Blast: levels with holes, frost and special gems. `rules` has what happens on its board, and
//! this file the levels' moves and scores, how it all looks, and its bytes.

mod rules;
mod words;

use core::fmt::{self, Write};

use rules::{Content, LAST_LEVEL, POINTS_A_SPARE_MOVE, Position, Power, lesson, moves_at};

use crate::Pos;
use crate::diamond::{Swap, Verdict};
use crate::play::{
    About, Art, Effects, Figure, Goal, Ground, Lesson, Look, Mode, Round, Rules, Standing, Status,
    Undo,
};
use crate::save::{Error, Reader, Writer, require};

/// Levels with frost to thaw, holes and special gems. It needs a display with colour.
pub type Blast = Round<BlastRules>;

/// More than a level's moves can score at fifty waves each. 99 times this fits a `u32`.
const MOST_POINTS_A_LEVEL: u32 = 27_000_000;

/// One try at a level.
#[derive(Clone, Debug)]
pub struct BlastRules {
    seed: u32,
    level: u8,
    score_at_start: u32,
    frost_at_start: u8,
    moves_left: u8,
    /// The two gems that were swapped last.
    swapped: Option<[Content; 2]>,
    position: Position,
}

impl BlastRules {
    fn new(seed: u32, level: u8, score_at_start: u32) -> Self {
        let position = Position::deal(seed, level);
        let (frost_at_start, moves_left) = (position.frost.count() as u8, moves_at(level));
        Self { seed, level, score_at_start, frost_at_start, moves_left, swapped: None, position }
    }

    fn is_won(&self) -> bool {
        self.position.frost.count() == 0
    }

    fn bonus(&self) -> u32 {
        POINTS_A_SPARE_MOVE * u32::from(self.moves_left)
    }

    /// Names a pair as it goes off, and shows the gems that a prism turns into special ones.
    fn show_pair(pair: [Content; 2], effects: &mut Effects) {
        effects.words = words::name_of_pair(pair);
        if let [Content::Prism, special @ Content::Special(gem, _)]
        | [special @ Content::Special(gem, _), Content::Prism] = pair
        {
            effects.turn = figure(special).map(|special| [Figure::Gem(gem), special]);
        }
    }
}

impl Rules for BlastRules {
    const ABOUT: About = About {
        art: Art::SpecialGems,
        undo: Undo::WholeLevel,
        last_level: LAST_LEVEL,
        can_retry: true,
        ..About::new(Mode::Blast, "Frost and special gems", words::HELP)
    };

    fn deal(seed: u32) -> Option<Self> {
        Some(Self::new(seed, 1, 0))
    }

    fn check(&self, swap: Swap) -> Verdict {
        match self.position.board.check(swap) {
            Verdict::NoRun if self.position.allows(swap) => Verdict::Allowed,
            verdict => verdict,
        }
    }

    fn swap(&mut self, swap: Swap) {
        let board = &self.position.board;
        self.swapped = board.get(swap.0).zip(board.get(swap.1)).map(Into::into);
        self.position.start(swap);
    }

    fn wave(&mut self, effects: &mut Effects) {
        let wave = self.position.next_wave();
        if !self.position.play(&wave, &mut |event| effects.record(event)) {
            if self.is_won() {
                self.position.points += self.bonus();
            } else if self.moves_left > 0 {
                effects.has_shuffled = self.position.shuffle_if_stuck();
            }
            return;
        }
        if let (1, Some(pair)) = (effects.number, self.swapped) {
            Self::show_pair(pair, effects);
        }
        effects.strikes = wave.strikes;
    }

    fn hint(&self) -> Option<Swap> {
        self.position.hint()
    }

    fn status(&self) -> Status {
        let all = u32::from(self.frost_at_start);
        let thawed = all - self.position.frost.count();
        Status {
            score: self.score_at_start + self.position.points,
            level: self.level,
            goal: Some(Goal { name: "Thawed", count: thawed, needed: Some(all) }),
            moves_left: Some(self.moves_left),
            seed: Some(self.seed),
            standing: if self.is_won() { Standing::Won } else { Standing::Playing },
        }
    }

    fn look(&self, pos: Pos) -> Look {
        let Some(figure) = self.position.board.get(pos).and_then(figure) else { return Look::HOLE };
        let ground = self.position.frost.contains(pos).then_some(Ground::Frost);
        Look { figure: Some(figure), ground }
    }

    /// The seed and the level decide the board, and the round adds the swaps.
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&self.seed.to_le_bytes());
        writer.put(&self.score_at_start.to_le_bytes());
        writer.put(&[self.level, self.moves_left]);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let seed = u32::from_le_bytes(reader.take()?);
        let score = u32::from_le_bytes(reader.take()?);
        let [level, moves_left] = reader.take()?;
        require((1..=LAST_LEVEL).contains(&level) && moves_left <= moves_at(level))?;
        require(score <= MOST_POINTS_A_LEVEL * u32::from(level - 1))?;
        Ok(Self { moves_left, ..Self::new(seed, level, score) })
    }

    fn set_moves_left(&mut self, moves: u8) {
        self.moves_left = moves;
    }

    fn start_level(&mut self, level: u8) {
        let score = if level == self.level { self.score_at_start } else { self.status().score };
        *self = Self::new(self.seed, level, score);
    }

    fn remark(&self, words: &mut dyn Write) -> fmt::Result {
        if self.is_won() {
            write!(words, "Move bonus +{}", self.bonus())
        } else {
            write!(words, "{} frost left", self.position.frost.count())
        }
    }

    fn lesson(&self) -> Option<Lesson> {
        let lesson = lesson(self.level)?;
        match moves_at(self.level) - self.moves_left {
            0 => {
                let words = words::LESSONS[usize::from(self.level) - 1];
                Some(Lesson { words, swap: lesson.swap() })
            }
            1 => {
                let mut gems = self.position.board.gems().as_flattened().iter();
                let words = gems.find_map(|&gem| words::how_to_use(gem, self.level))?;
                Some(Lesson { words, swap: None })
            }
            _ => None,
        }
    }
}

const fn figure(content: Content) -> Option<Figure> {
    Some(match content {
        Content::Hole => return None,
        Content::Plain(gem) => Figure::Gem(gem),
        Content::Special(gem, Power::Row) => Figure::RowBeam(gem),
        Content::Special(gem, Power::Column) => Figure::ColumnBeam(gem),
        Content::Special(gem, Power::Bomb) => Figure::Bomb(gem),
        Content::Prism => Figure::Prism,
    })
}
