//! Blast's rules, on boards that no seed gives.
//!
//! They are private to the core, so they are compiled here again. That also proves that they
//! use nothing of the engine but what any other crate could.

use gridfall_core::{Direction, Pos, diamond, play, save};

#[path = "../../../core/src/play/modes/blast/rules/mod.rs"]
#[allow(dead_code, unused_imports, reason = "some of it is only for the pictures")]
mod rules;

mod balance;
mod chains;
mod levels;
#[allow(clippy::duplicate_mod, reason = "it has Blast's rules again, inside the mode")]
mod modes;
mod tables;

use diamond::{Gem, Random};
use gridfall_tests::blast::{Cell, Kind, Model};
use rules::{Content, Grid, Position, Power, Wave};

/// Plays the move's next wave, if it has one.
fn step(position: &mut Position) -> Option<Wave> {
    let wave = position.next_wave();
    position.play(&wave, &mut drop).then_some(wave)
}

fn model_of(position: &Position) -> Model {
    let cell = |content| match content {
        Content::Hole => Cell::HOLE,
        Content::Prism => Cell::PRISM,
        Content::Plain(gem) => Cell::gem(gem, Kind::Plain),
        Content::Special(gem, Power::Row) => Cell::gem(gem, Kind::Row),
        Content::Special(gem, Power::Column) => Cell::gem(gem, Kind::Column),
        Content::Special(gem, Power::Bomb) => Cell::gem(gem, Kind::Bomb),
    };
    let mut frost = [[false; 8]; 8];
    position.frost.cells().for_each(|pos| frost[pos.row][pos.col] = true);
    Model { cells: position.board.gems().map(|row| row.map(cell)), frost }
}

fn position_of(model: &Model, random: Random) -> Position {
    let content = |cell: Cell| {
        let gem = || Gem::ALL.into_iter().find(|gem| gem.letter() == cell.colour).unwrap();
        match cell.kind {
            Kind::Hole => Content::Hole,
            Kind::Prism => Content::Prism,
            Kind::Plain => Content::Plain(gem()),
            Kind::Row => Content::Special(gem(), Power::Row),
            Kind::Column => Content::Special(gem(), Power::Column),
            Kind::Bomb => Content::Special(gem(), Power::Bomb),
        }
    };
    let frost = Grid::cells().filter(|pos| model.frost[pos.row][pos.col]).collect();
    Position::new(Grid::new(model.cells.map(|row| row.map(content))), frost, random)
}
