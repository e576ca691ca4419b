//! The mid-end: what commands mean, and where gems are as time passes.

use gridfall_core::Pos;
use gridfall_core::diamond::{Game, Gem, Swap};
use gridfall_core::play::{Command, Figure, Micros, Midend, Mode, Note, Page, Piece};
use gridfall_tests::diamond::{self as model, to_rows};
use gridfall_tests::moves;

fn gem(piece: &Piece) -> Gem {
    let Figure::Gem(gem) = piece.figure else { panic!("{piece:?}") };
    gem
}

#[derive(Default)]
struct Table {
    midend: Midend,
    now: Micros,
    cursor: Pos,
    log: Vec<Note>,
}

impl Table {
    fn dealt(seed: u32) -> Self {
        let mut table = Self::default();
        table.give(Command::Deal(Mode::Classic, seed));
        table.wait(500);
        table
    }

    fn give(&mut self, command: Command) {
        self.midend.command(command, self.now, &mut |note| self.log.push(note));
    }

    fn swap(&mut self, swap: Swap) {
        moves::commands(&mut self.cursor, swap).into_iter().for_each(|command| self.give(command));
    }

    fn wait(&mut self, ms: u32) {
        for _ in 0..ms / 10 {
            self.now += 10_000;
            self.midend.tick(self.now, &mut |note| self.log.push(note));
        }
    }

    fn pieces(&self) -> Vec<Piece> {
        self.midend.view().pieces().collect()
    }
}

#[test]
fn a_move_slides_then_clears_the_models_cells_then_lands_the_rest() {
    for seed in 0..30 {
        let (mut table, mut game): (_, Game) = (Table::dealt(seed), Game::standard(seed));
        let swap @ Swap(a, b) = game.board().hint().unwrap();
        let swapped = to_rows(&game.board().swapped(swap).unwrap());
        // Where each gem looks to be, in cells.
        let seen = |table: &Table| -> Vec<_> {
            let at = |cell: usize, by: i32| (cell as i32 * Piece::CELL + by + 128).div_euclid(256);
            let place =
                |p: &Piece| (at(p.pos.row, p.down), at(p.pos.col, p.right), gem(p).letter());
            let mut seen: Vec<_> = table.pieces().iter().map(place).collect();
            seen.sort();
            seen
        };
        let before = seen(&table);

        table.swap(swap);
        assert_eq!(seen(&table), before, "a swap starts from where the gems were");
        table.wait(70);
        let halfway = |piece: &&Piece| (piece.down + piece.right).abs() == Piece::CELL / 2;
        assert!(table.pieces().iter().filter(halfway).map(|piece| piece.pos).eq([a, b]));

        table.wait(150);
        let fading = table.pieces().into_iter().filter(|piece| piece.fading.is_some());
        assert!(fading.map(|piece| (piece.pos.row, piece.pos.col)).eq(model::matched(&swapped)));
        let mut kept = seen(&table);
        kept.retain(|&(row, col, _)| !model::matched(&swapped).contains(&(row as _, col as _)));

        table.wait(100);
        let on_board: Vec<_> = seen(&table).into_iter().filter(|&(row, ..)| row >= 0).collect();
        assert_eq!(on_board, kept, "a fall starts from where the gems were");

        table.wait(20_000);
        game.play(swap);
        assert!(table.pieces().iter().all(|p| (p.down, p.right, p.fading) == (0, 0, None)));
        assert!(table.pieces().iter().map(gem).eq(game.board().gems().concat()));
        assert_eq!(table.log.last(), Some(&Note::Score(game.score())));
    }
}

#[test]
fn the_view_keeps_its_revision_only_while_nothing_changes() {
    let mut table = Table::dealt(1);
    let still = table.midend.view().revision;
    table.wait(1000);
    assert_eq!(table.midend.view().revision, still);
    table.give(Command::Hint);
    assert_ne!(table.midend.view().revision, still);
}

#[test]
fn no_key_in_the_last_move_loses_the_result() {
    for command in [Command::Select, Command::Hint, Command::Cancel, Command::Skip] {
        let mut table = Table::dealt(2003);
        moves::to_the_end(&Game::standard(2003)).into_iter().for_each(|swap| table.swap(swap));
        table.give(command);
        table.give(command);
        table.wait(1000);
        assert_eq!(table.midend.view().page, Page::GameOver, "{command:?}");
        assert_eq!(table.log.last(), Some(&Note::GameOver));
    }
}
