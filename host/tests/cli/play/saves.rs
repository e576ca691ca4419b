//! The save's file.

use std::fs;

use gridfall_tests::saves::sealed;

use super::{Home, LETTERS, give_up, play_a_move, quit, say_yes, wait_for_game};

#[test]
fn a_game_is_saved_at_each_move_and_a_seed_replaces_it_only_after_a_yes() {
    let home = Home::new();
    let (mut pty, game) = play_a_move(&home);
    pty.signal("KILL");
    pty.wait_for_end();

    let mut pty = home.play(&["--seed", "7"]);
    pty.wait_for("You gave a seed");
    quit(pty);
    let mut pty = home.play(&LETTERS[2..]);
    wait_for_game(&mut pty, &game);
    quit(pty);

    let mut pty = home.play(&["--seed", "7"]);
    say_yes(&mut pty);
    pty.wait_for("Score 0   Seed 7");
    quit(pty);
    let saved = home.saved();
    assert_eq!((saved.view().seed, saved.view().best), (Some(7), Some(game.score())));
}

fn home_with(bytes: &[u8]) -> Home {
    let home = Home::new();
    fs::create_dir(home.save().parent().unwrap()).unwrap();
    fs::write(home.save(), bytes).unwrap();
    home
}

#[test]
fn a_damaged_file_is_kept_and_named() {
    for bytes in [&b"GF\x01"[..], b""] {
        let home = home_with(bytes);
        let left = quit(play_a_move(&home).0);
        assert!(left.contains(home.save().to_str().unwrap()) && left.contains("damaged"), "{left}");
        assert_eq!(fs::read(home.save()).unwrap(), bytes);
    }
}

#[test]
fn a_newer_file_is_replaced_only_after_a_yes() {
    let newer = sealed(b"GF\x09\x02");
    let home = home_with(&newer);
    let mut pty = home.play(&LETTERS);
    pty.wait_for("Replace the save?");
    pty.type_keys(" ");
    pty.wait_for("Not saving");
    assert!(quit(pty).contains("newer") && fs::read(home.save()).unwrap() == newer);

    let mut pty = home.play(&LETTERS);
    say_yes(&mut pty);
    pty.wait_for("Arrows: move");
    quit(pty);
    assert_eq!(home.saved().view().seed, Some(2003));
}

#[test]
fn a_folder_that_cannot_be_written_is_a_warning() {
    // A folder where a file should be, since permissions do not stop root.
    let home = Home::new();
    fs::create_dir_all(home.save().with_extension("lock")).unwrap();
    let mut pty = home.play(&LETTERS);
    pty.wait_for("Not saving");
    let warning = format!("not saved: cannot write {}", home.save().display());
    assert!(quit(pty).contains(&warning));
}

#[test]
fn a_window_that_was_left_open_takes_the_game_of_another_and_drops_its_key() {
    let home = Home::new();
    let (mut first, game) = play_a_move(&home);
    let mut second = home.play(&LETTERS[2..]);
    wait_for_game(&mut second, &game);
    give_up(&mut second);
    assert!(!quit(second).contains("not saved"));

    first.type_keys("u");
    first.wait_for("Played elsewhere");
    first.wait_for("Score 0 ");
    quit(first);
    let saved = home.saved();
    assert!(saved.view().seed != Some(2003) && saved.view().best == Some(game.score()));
}

#[test]
fn no_message_hides_a_failure_and_it_ends_with_its_cause() {
    let home = Home::new();
    let obstacle = home.save().with_extension("lock");
    fs::create_dir_all(&obstacle).unwrap();
    let (mut pty, game) = play_a_move(&home);
    pty.wait_for("Ok!");
    assert!(pty.screen().contents().contains("Not saving"));
    fs::remove_dir(obstacle).unwrap();
    pty.wait_until(|screen| !screen.contains("Not saving"));
    assert_eq!(home.saved().view().score, game.score());
}

#[test]
fn a_save_that_is_a_symbolic_link_stays_one() {
    // The second time, the link leads to a file that is there.
    let home = Home::new();
    fs::create_dir(home.save().parent().unwrap()).unwrap();
    std::os::unix::fs::symlink("../elsewhere.sav", home.save()).unwrap();
    let (pty, game) = play_a_move(&home);
    quit(pty);
    quit(home.play(&LETTERS[2..]));
    assert!(home.save().is_symlink() && home.0.path().join("elsewhere.sav").is_file());
    assert_eq!(home.saved().view().score, game.score());
}

#[test]
fn a_paste_is_no_keys_but_may_be_a_seed() {
    let home = Home::new();
    let (mut pty, game) = play_a_move(&home);
    assert!(pty.screen().bracketed_paste());
    pty.type_keys("\x1b[200~run it, quick\x1b[201~t\x1b[200~ 4242\n\x1b[201~");
    pty.wait_for("0000004242");
    quit(pty);
    assert_eq!(home.saved().view().score, game.score());
}
