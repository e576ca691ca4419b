//! One round of play for every match-3 mode: the cursor, the drag, the prices and the phases.

mod history;
mod inputs;
mod rules;
mod table;
mod words;

use rules::NOW;
pub use rules::{Lesson, Rules};
use table::Table;

use super::game::{Game, Ledger, Play, Saved, Stake};
use super::list::{Modes, Summary};
use super::stage::Stage;
use super::words::{KeyUses, PageLines};
use super::{About, Art, Banner, Cell, Command, Log, Status, View};
use crate::save::{Error, Reader, Writer};

/// The match-3 mode with the rules `R`, to put in a list of [`Modes`]. It holds that mode's game
/// and its best score. [`Classic`](super::Classic) is one.
#[derive(Clone, Debug)]
pub struct Round<R> {
    ledger: Ledger,
    table: Option<Table<[R; 3]>>,
}

impl<R> Default for Round<R> {
    fn default() -> Self {
        Self { ledger: Ledger::default(), table: None }
    }
}

#[expect(private_interfaces, reason = "it is hidden")]
impl<R: Rules> Modes for Round<R> {
    const SUMMARY: Summary = Summary::of(&R::ABOUT);
}

impl<R: Rules> Game for Round<R> {
    fn about(&self) -> &'static About {
        &R::ABOUT
    }

    fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    fn ledger_mut(&mut self) -> &mut Ledger {
        &mut self.ledger
    }

    fn play(&self) -> Option<&dyn Play> {
        Some(self.table.as_ref()?)
    }

    fn play_mut(&mut self) -> Option<&mut dyn Play> {
        Some(self.table.as_mut()?)
    }

    fn deal(&mut self, seed: u32, stage: &mut Stage) -> bool {
        let rules = match &self.table {
            Some(Table { rules: [now, ..], .. }) if R::ABOUT.is_received => {
                let mut again = now.clone();
                again.start_level(0);
                Some(again)
            }
            _ => R::deal(seed),
        };
        let Some(rules) = rules else { return false };
        Table::place(&mut self.table, &rules).begin();
        stage.is_slow = R::ABOUT.art == Art::Leds;
        stage.start_deal(R::ABOUT.side);
        true
    }
}

impl<R: Rules> Saved for Round<R> {
    fn write(&mut self, writer: &mut Writer<'_>) -> u32 {
        let Some(table) = &mut self.table else { return 0 };
        let now = table.rules[NOW].clone();
        let score = table.any_mut().play_out_and_write(writer);
        table.rules[NOW] = now;
        score
    }

    fn read(&mut self, mut saved: Reader<'_>) {
        if Table::read(&mut self.table, &mut saved).is_err() {
            self.table = None;
        }
    }

    fn inspect(&mut self, saved: &mut Reader<'_>) -> Result<(Stake, u32), Error> {
        // At power-on the mode's own place is free, which spares a small chip's stack.
        match &mut self.table {
            free @ None => Self::inspect_in(free, saved),
            Some(_) => Self::inspect_on_stack(saved),
        }
    }
}

impl<R: Rules> Round<R> {
    #[inline(never)]
    fn inspect_on_stack(saved: &mut Reader<'_>) -> Result<(Stake, u32), Error> {
        Self::inspect_in(&mut None, saved)
    }

    fn inspect_in(
        free: &mut Option<Table<[R; 3]>>,
        saved: &mut Reader<'_>,
    ) -> Result<(Stake, u32), Error> {
        let result = Table::read(free, saved).map(|table| (table.stake(), table.status.score));
        *free = None;
        result
    }
}

/// Each method passes on to the table's own, which is compiled once for all modes.
impl<R: Rules> Play for Table<[R; 3]> {
    fn status(&self) -> Status {
        self.status
    }

    fn stake(&self) -> Stake {
        self.any().stake()
    }

    fn command(&mut self, command: Command, stage: &mut Stage, log: Log<'_>) {
        self.any_mut().command(command, stage, log);
    }

    fn tick(&mut self, stage: &mut Stage, log: Log<'_>) {
        self.any_mut().tick(stage, log);
    }

    fn finish_move(&mut self, stage: &mut Stage, log: Log<'_>) {
        self.any_mut().finish_move(stage, log);
    }

    fn describe(&self, view: &mut View<'_>) {
        self.any().describe(view);
    }

    fn fill(&self, cell: &mut Cell, stage: &Stage) {
        self.any().fill(cell, stage);
    }

    fn banner(&self, _stage: &Stage) -> Option<Banner> {
        self.any().banner()
    }

    fn keys(&self, keys: &mut KeyUses) {
        self.any().keys(keys);
    }

    fn result(&self, lines: &mut PageLines) {
        self.any().result(lines);
    }
}
