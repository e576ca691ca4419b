//! Signals, job control, and windows that shrink or close.

use gridfall_core::diamond::Game;
use gridfall_tests::pty::{Pty, close_on, in_shell};

use super::{Home, LETTERS, first_move, quit, wait_for_game};

#[test]
fn a_signal_loses_no_move_and_restores_the_terminal() {
    for signal in ["TERM", "INT", "QUIT", "HUP"] {
        let (home, (keys, game)) = (Home::new(), first_move());
        let mut pty = Pty::spawn(&in_shell(r#"ulimit -c 0; exec "$@""#, &home.command(&LETTERS)));
        pty.wait_for("Q: quit");
        pty.type_keys(&keys);
        wait_for_game(&mut pty, &game);
        pty.signal(signal);
        assert_eq!(pty.finish_restored() == 0, signal == "HUP", "{signal}");
        assert_eq!(home.saved().view().score, game.score(), "{signal}");
    }
}

#[test]
fn ctrl_z_suspends_and_fg_redraws() {
    let home = Home::new();
    let script = r#"set -m; "$@"; echo At the shell; read line; fg"#;
    let mut pty = Pty::spawn(&in_shell(script, &home.command(&LETTERS)));
    pty.wait_for("Q: quit");
    pty.type_keys("\x1a");
    pty.wait_for("At the shell");
    pty.assert_restored();
    pty.type_keys("\n");
    wait_for_game(&mut pty, &Game::standard(2003));
    assert!(pty.screen().alternate_screen());
    quit(pty);
}

#[test]
fn closing_the_terminal_ends_the_game_even_with_sighup_ignored() {
    // In the second the shell stays, so the game is sent no signal at all.
    for script in [r#"trap "" HUP; exec "$@""#, r#"trap "" HUP; "$@"; exit $?"#] {
        let home = Home::new();
        // On a still page, so that no failed write tells the game.
        let steps = ["Q: quit", "t", "0-9: seed"];
        assert_eq!(close_on(&in_shell(script, &home.command(&LETTERS)), steps), 0);
        assert_eq!(home.saved().view().seed, Some(2003));
    }
}

#[test]
fn the_picture_fits_the_window_or_says_that_it_cannot() {
    let home = Home::new();
    let mut pty = home.play(&["--seed", "2003"]);
    for (small, (cols, rows)) in [((80, 10), (80, 14)), ((24, 24), (32, 16)), ((20, 3), (48, 15))] {
        pty.resize(small.0, small.1);
        pty.wait_until(|screen| {
            screen.starts_with("Window too small") && !screen.contains("Score")
        });
        pty.resize(cols, rows);
        pty.wait_until(|screen| {
            let gems = screen.matches(['■', '▲', '✖', '✚', '▼', '◆', '○']).count();
            screen.starts_with("Score 0   Seed 2003\n") && gems == 64 && screen.ends_with("Q: quit")
        });
        pty.type_keys("t");
        pty.wait_until(|screen| {
            ["G R I D", "Press Space", "0-9"].iter().all(|it| screen.contains(it))
        });
        pty.type_keys("t");
        pty.wait_for("T: menu");
    }
    pty.resize(80, 24);
    pty.wait_for("▄");
}
