use gridfall_core::Pos;
use gridfall_core::diamond::{Game, Swap};
use gridfall_tests::console::board_on;
use gridfall_tests::moves;
use gridfall_tests::pty::Pty;

use crate::common::{command, run};

const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";

fn wait_for_game(pty: &mut Pty, game: &Game) {
    let top = format!("Score {}   Seed 2003\n", game.score());
    pty.wait_until(|screen| {
        screen.starts_with(&top) && board_on(screen) == game.board().to_string()
    });
}

#[test]
fn a_whole_game_is_the_engines() {
    let mut pty = Pty::spawn(&command(&["play", "--seed", "2003"]));
    let (mut game, mut cursor) = (Game::standard(2003), Pos::default());
    wait_for_game(&mut pty, &game);
    pty.wait_for("Q: quit");
    pty.type_keys("h");
    pty.wait_for("*");

    for swap @ Swap(from, to) in [moves::illegal(&game)].into_iter().chain(moves::to_the_end(&game))
    {
        pty.type_keys(&DOWN.repeat((from.row + 8 - cursor.row) % 8));
        pty.type_keys(&RIGHT.repeat((from.col + 8 - cursor.col) % 8));
        pty.type_keys(" ");
        pty.wait_for("Arrows: swap");
        pty.type_keys(if from.row == to.row { RIGHT } else { DOWN });
        // With its reason, in a picture that has the gem put down: not the last move's words.
        let verdict = game.play(swap);
        let words = format!("\n{} ({verdict})\n", verdict.answer());
        pty.wait_until(|screen| screen.contains(&words) && !screen.contains("Arrows: swap"));
        wait_for_game(&mut pty, &game);
        cursor = from;
    }
    pty.wait_for("No moves left");
    pty.type_keys("u");
    assert!(game.undo());
    wait_for_game(&mut pty, &game);

    pty.type_keys("q");
    assert_eq!(pty.finish_restored(), 0);
    let farewell =
        format!("Score {}. For this game again: gridfall play --seed 2003", game.score());
    assert_eq!(pty.screen().contents().trim(), farewell);
}

#[test]
fn a_new_game_has_a_new_seed_and_ctrl_c_restores_the_terminal() {
    let mut pty = Pty::spawn(&command(&["play", "--seed", "2003"]));
    pty.wait_for("Q: quit");
    assert!(pty.screen().alternate_screen());
    pty.type_keys("n");
    pty.wait_until(|screen| !screen.contains("Seed 2003\n"));
    pty.type_keys("\x03");
    assert_eq!(pty.finish_restored(), 0);
}

#[test]
fn no_terminal_is_a_clear_error() {
    let ran = run(&["play"], "q");
    assert!(ran.status == 1 && ran.stdout.is_empty() && ran.stderr.contains("needs a terminal"));
}
