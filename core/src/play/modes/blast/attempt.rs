//! One try at a level, and its part of a save.
//!
//! A level and its swaps decide its board. So neither a save nor undo stores one: both deal the
//! level again, and replay the swaps.

use super::rules::{
    Content, LAST_LEVEL, MOST_MOVES, POINTS_A_SPARE_MOVE, Position, SIDE, WAYS, Wave, lesson,
    moves_at,
};
use crate::Pos;
use crate::diamond::{Event, Swap};
use crate::save::{Error, Reader, Writer, require};

/// More than a level's moves can score at fifty waves each. 99 times this fits a `u32`.
const MOST_POINTS_A_LEVEL: u32 = 27_000_000;

/// What an attempt starts from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Start {
    pub seed: u32,
    pub level: u8,
    pub score: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Attempt {
    pub start: Start,
    pub position: Position,
    pub moves_left: u8,
    pub frost_at_start: u8,
    /// Those that were not undone, as `encode` gives them.
    swaps: heapless::Vec<u8, { MOST_MOVES as usize }, u8>,
    bought_hint: Option<Swap>,
    is_mid_move: bool,
}

impl Attempt {
    pub(super) fn new(start: Start) -> Self {
        let position = Position::deal(start.seed, start.level);
        Self {
            start,
            moves_left: moves_at(start.level),
            frost_at_start: position.frost.count() as u8,
            position,
            swaps: heapless::Vec::new(),
            bought_hint: None,
            is_mid_move: false,
        }
    }

    pub(super) const fn score(&self) -> u32 {
        self.start.score + self.position.points
    }

    pub(super) fn is_untouched(&self) -> bool {
        self.moves_left == moves_at(self.start.level)
    }

    pub(super) const fn is_won(&self) -> bool {
        !self.is_mid_move && self.position.frost.count() == 0
    }

    pub(super) const fn is_over(&self) -> bool {
        self.is_won() || !self.is_mid_move && self.moves_left == 0
    }

    /// Once it is over: the next level, or this one again. Nothing follows the last.
    pub(super) fn sequel(&self) -> Option<Start> {
        if !self.is_won() {
            return Some(self.start);
        }
        let level = self.start.level + 1;
        (level <= LAST_LEVEL).then_some(Start { level, score: self.score(), ..self.start })
    }

    /// The marked swap. That of a lesson is free.
    pub(super) fn hint(&self) -> Option<Swap> {
        if self.is_untouched() { lesson(self.start.level)?.swap() } else { self.bought_hint }
    }

    pub(super) fn buy_hint(&mut self) {
        self.moves_left -= 1;
        self.bought_hint = self.position.hint();
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.swaps.is_empty()
    }

    pub(super) fn undo(&mut self) {
        self.moves_left -= 1;
        self.bought_hint = None;
        self.swaps.pop();
        self.position = Position::deal(self.start.seed, self.start.level);
        for &byte in &self.swaps {
            self.position.play(decode(byte));
        }
    }

    /// Makes a swap that is allowed. Its waves wait for [`step`](Self::step).
    pub(super) fn start_move(&mut self, swap: Swap) {
        self.moves_left -= 1;
        self.bought_hint = None;
        self.swaps.extend([encode(swap)]);
        self.position.start(swap);
        self.is_mid_move = true;
    }

    pub(super) fn step(&mut self, on_event: &mut dyn FnMut(Event<Content>)) -> Option<Wave> {
        self.position.step(on_event)
    }

    /// Call it when `step` has no more waves. Returns whether the board was shuffled.
    pub(super) fn end_move(&mut self) -> bool {
        self.is_mid_move = false;
        if self.is_won() {
            self.position.points += self.bonus();
        }
        !self.is_over() && self.position.shuffle_if_stuck()
    }

    pub(super) fn bonus(&self) -> u32 {
        POINTS_A_SPARE_MOVE * u32::from(self.moves_left)
    }

    /// A copy in which the move under way has played out.
    pub(super) fn settled(&self) -> Self {
        let mut attempt = self.clone();
        if attempt.is_mid_move {
            while attempt.step(&mut drop).is_some() {}
            attempt.end_move();
        }
        attempt
    }

    /// One that is over is saved as its sequel.
    pub(super) fn write(&self, writer: &mut Writer<'_>) {
        let mut put = |start: Start, moves_left: u8, has_hint: bool, swaps: &[u8]| {
            writer.put(&start.seed.to_le_bytes());
            writer.put(&start.score.to_le_bytes());
            writer.put(&[start.level, moves_left, has_hint.into(), swaps.len() as u8]);
            writer.put(swaps);
        };
        if !self.is_over() {
            put(self.start, self.moves_left, self.bought_hint.is_some(), &self.swaps);
        } else if let Some(start) = self.sequel() {
            put(start, moves_at(start.level), false, &[]);
        }
    }

    pub(super) fn read(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let (seed, score) = (reader.word()?, reader.word()?);
        let [level, moves_left] = reader.take()?;
        let (has_hint, count) = (reader.flag()?, reader.byte()?);
        require((1..=LAST_LEVEL).contains(&level) && moves_left > 0)?;
        require(score <= MOST_POINTS_A_LEVEL * u32::from(level - 1))?;
        let spent = u32::from(count) + u32::from(has_hint);
        require(spent + u32::from(moves_left) <= moves_at(level).into())?;

        let mut attempt = Self::new(Start { seed, level, score });
        for &byte in reader.part(count.into())?.rest() {
            require(attempt.position.allows(decode(byte)))?;
            attempt.position.play(decode(byte));
            attempt.swaps.extend([byte]);
            require(!attempt.is_won())?;
        }
        attempt.moves_left = moves_left;
        if has_hint {
            attempt.bought_hint = attempt.position.hint();
        }
        Ok(attempt)
    }
}

/// Four times the moved gem's cell in reading order, and then its way.
fn encode(Swap(from, to): Swap) -> u8 {
    let way = WAYS.iter().position(|&way| from.step(way) == to).unwrap_or_default();
    (4 * (SIDE * from.row + from.col) + way) as u8
}

fn decode(byte: u8) -> Swap {
    let (cell, way) = (usize::from(byte / 4), usize::from(byte % 4));
    let from = Pos::new(cell / SIDE, cell % SIDE);
    Swap(from, from.step(WAYS[way]))
}
