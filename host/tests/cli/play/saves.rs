//! The save's file.

use std::fs;

use gridfall_core::save::checksum;

use super::{Home, LETTERS, give_up, play_a_move, quit, wait_for_game};

#[test]
fn a_game_is_saved_at_each_move_and_outlasts_one_of_another_seed() {
    let home = Home::new();
    let (mut pty, game) = play_a_move(&home);
    pty.signal("KILL");
    pty.wait_for_end();

    let left = quit(home.play(&["--seed", "7"]));
    assert!(left.contains("seed 7 was not saved") && left.contains("play --seed 7"), "{left}");
    wait_for_game(&mut home.play(&LETTERS[2..]), &game);
}

#[test]
fn a_damaged_or_newer_file_is_kept_and_named() {
    let newer = [*b"GF\x09\x02", checksum(b"GF\x09\x02").to_le_bytes()].concat();
    for (bytes, cause) in [(&b"GF\x01"[..], "damaged"), (b"", "damaged"), (&newer, "newer")] {
        let home = Home::new();
        fs::create_dir(home.save().parent().unwrap()).unwrap();
        fs::write(home.save(), bytes).unwrap();
        let left = quit(play_a_move(&home).0);
        assert!(left.contains(home.save().to_str().unwrap()) && left.contains(cause), "{left}");
        assert_eq!(fs::read(home.save()).unwrap(), bytes);
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_a_warning() {
    // Folders where files should be, since permissions do not stop root.
    for obstacle in ["lock", "new"] {
        let home = Home::new();
        fs::create_dir_all(home.save().with_extension(obstacle)).unwrap();
        let mut pty = home.play(&LETTERS);
        pty.wait_for("Not saving");
        let warning = format!("not saved: cannot write {}", home.save().display());
        assert!(quit(pty).contains(&warning));
    }
}

#[test]
fn a_second_game_leaves_the_save_to_the_first() {
    let home = Home::new();
    let (first, game) = play_a_move(&home);
    let mut second = home.play(&LETTERS[2..]);
    wait_for_game(&mut second, &game);
    quit(first);
    give_up(&mut second);
    assert!(quit(second).contains("another game is using it"));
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
