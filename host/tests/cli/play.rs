mod saves;
mod terminal;

use std::path::PathBuf;
use std::process::Command;

use gridfall_core::Pos;
use gridfall_core::diamond::{Game, Swap};
use gridfall_core::play::{self, Midend, Mode};
use gridfall_tests::blast::save_at;
use gridfall_tests::console::board_on;
use gridfall_tests::modes::{board, push_commands, pushes, wins};
use gridfall_tests::moves;
use gridfall_tests::pty::Pty;
use tempfile::TempDir;

use crate::common::{command, run};

const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";

const LETTERS: [&str; 4] = ["--seed", "2003", "--color", "never"];

/// A state folder of one test's own.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut play = command(&["play"]);
        play.args(args).env("XDG_STATE_HOME", self.0.path());
        play
    }

    /// Returns once the first picture is whole.
    fn play(&self, args: &[&str]) -> Pty {
        let mut pty = Pty::spawn(&self.command(args));
        pty.wait_for("Q: quit");
        pty
    }

    fn save(&self) -> PathBuf {
        self.0.path().join("gridfall/save")
    }

    fn saved(&self) -> Midend {
        let mut midend = Midend::new();
        midend.load(&std::fs::read(self.save()).unwrap()).unwrap();
        midend
    }
}

/// Returns what is left on the screen, with wrapped lines joined.
fn quit(mut pty: Pty) -> String {
    pty.type_keys("q");
    assert_eq!(pty.finish_restored(), 0);
    pty.screen().contents()
}

/// The keys of a first move of seed 2003, and the game after it.
fn first_move() -> (String, Game) {
    let mut game = Game::standard(2003);
    let swap @ Swap(from, to) = game.board().hint().unwrap();
    game.play(swap);
    let way = if from.row == to.row { RIGHT } else { DOWN };
    (format!("{}{} {way}", DOWN.repeat(from.row), RIGHT.repeat(from.col)), game)
}

fn play_a_move(home: &Home) -> (Pty, Game) {
    let (mut pty, (keys, game)) = (home.play(&LETTERS), first_move());
    pty.type_keys(&keys);
    wait_for_game(&mut pty, &game);
    (pty, game)
}

fn give_up(pty: &mut Pty) {
    pty.type_keys("n");
    pty.wait_for("this game?");
    say_yes(pty);
    pty.wait_for("Score 0 ");
}

fn say_yes(pty: &mut Pty) {
    // A yes counts only once there has been time to read the question.
    std::thread::sleep(std::time::Duration::from_millis(900));
    pty.type_keys("y");
}

/// The left button goes down at one column and row, and up at another.
fn drag(pty: &mut Pty, from: (usize, usize), to: (usize, usize)) {
    for ((x, y), action) in [(from, 'M'), (to, 'm')] {
        pty.type_keys(&format!("\x1b[<0;{};{}{action}", x + 1, y + 1));
    }
}

fn click_on(pty: &mut Pty, text: &str) {
    pty.wait_for(text);
    // A click does nothing on words that have only just appeared.
    std::thread::sleep(std::time::Duration::from_millis(600));
    let rows = pty.screen().rows(0, 80).enumerate();
    let at = { rows }.find_map(|(y, row)| Some((row[..row.find(text)?].chars().count(), y)));
    drag(pty, at.unwrap(), at.unwrap());
}

fn in_letters(pos: Pos) -> (usize, usize) {
    (4 + 3 * pos.col, 3 + pos.row)
}

/// A 4x4 grid is in the middle of the place for 8x8.
fn in_small_grid(pos: Pos) -> (usize, usize) {
    in_letters(Pos::new(pos.row.wrapping_add(2), pos.col.wrapping_add(2)))
}

fn in_pixels(pos: Pos) -> (usize, usize) {
    (3 + 7 * pos.col, 3 + 5 * pos.row / 2)
}

fn wait_for_game(pty: &mut Pty, game: &Game) {
    let top = format!("Score {}   Seed 2003", game.score());
    pty.wait_until(|screen| {
        screen.starts_with(&top) && board_on(screen) == game.board().to_string()
    });
}

#[test]
fn a_whole_game_is_the_engines() {
    let home = Home::new();
    let mut pty = home.play(&LETTERS);
    let (mut game, mut cursor) = (Game::standard(2003), Pos::default());
    wait_for_game(&mut pty, &game);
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
    let home = Home::new();
    let mut pty = home.play(&LETTERS);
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

#[test]
fn clicks_and_drags_swap_on_either_board() {
    for (colour, at) in [("never", in_letters as fn(Pos) -> _), ("always", in_pixels)] {
        let (home, mut game) = (Home::new(), <Game>::standard(2003));
        let mut pty = home.play(&["--seed", "2003", "--color", colour]);
        for turn in 0..3 {
            let swap = game.board().hint().unwrap();
            let (from, to) = (at(swap.0), at(swap.1));
            // Two clicks, a drag, and a drag of a gem that is held.
            if turn != 1 {
                drag(&mut pty, from, from);
            }
            drag(&mut pty, if turn == 0 { to } else { from }, to);
            game.play(swap);
            // A click during the chain would only skip it.
            pty.type_keys("\x1b");
            pty.wait_for(&format!("Score {} ", game.score()));
            pty.wait_for_quiet();
        }
        quit(pty);
        assert_eq!(board::<8>(&home.saved().view()), *game.board());
    }
}

#[test]
fn each_kind_of_gem_has_its_own_colour_and_shape() {
    let (home, game) = (Home::new(), <Game>::standard(2003));
    let mut pty = home.play(&["--seed", "2003"]);
    // A key that is no arrow ends the deal's fall.
    pty.type_keys(" ");
    pty.wait_for("Arrows: swap");
    pty.wait_for_quiet();
    let pixel = |x: usize, y: usize| {
        let cell = pty.screen().cell(2 + y as u16 / 2, x as u16).unwrap();
        if y.is_multiple_of(2) { cell.bgcolor() } else { cell.fgcolor() }
    };
    let pictures = (game.board().gems().as_flattened().iter().zip(0..)).map(|(gem, i)| {
        let (x, y) = (7 * (i % 8) + 1, 5 * (i / 8));
        let shape = (0..20).map(|i| pixel(x + i % 5, y + i / 5) != pixel(x, y + 4));
        let shape: Vec<_> = shape.collect();
        let first = shape.iter().position(|&is_inked| is_inked).unwrap();
        (gem, pixel(x + first, y), shape)
    });
    let pictures: Vec<_> = pictures.collect();
    for (one, other) in
        pictures.iter().flat_map(|one| pictures.iter().map(move |other| (one, other)))
    {
        assert_eq!(one.0 == other.0, one.2 == other.2, "{one:?} {other:?}");
        assert_eq!(one.0 == other.0, one.1 == other.1, "{one:?} {other:?}");
    }
}

#[test]
fn the_title_takes_a_seed_and_a_drag_topples_the_dominoes() {
    let home = Home::new();
    let mut pty = home.play(&LETTERS);
    pty.type_keys("t129\x7f8\x083");
    pty.wait_for("0000000123");
    pty.type_keys("\r");
    click_on(&mut pty, "Dominoes");
    pty.wait_for("topple all");
    pty.type_keys("x");
    pty.wait_for("Score 0   Seed 123\nLevel 1");

    let mut dealt: Midend = Midend::new();
    dealt.command(play::Command::Deal(Mode::Dominoes, 123), 0, &mut drop);
    let win = pushes(&dealt.view()).into_iter().find(wins).unwrap();
    let [play::Command::Drag(from, Some(way)), _] = push_commands(&win) else { unreachable!() };
    let to = from.step(way);
    drag(&mut pty, in_small_grid(from), in_small_grid(to));
    pty.wait_for("All down");
    click_on(&mut pty, "next level");
    pty.wait_for("Level 2");
    assert!(quit(pty).contains("at level 2 of Dominoes. Seed 123"));
    home.play(&[]).wait_for("DOMINOES");
}

#[test]
fn with_no_colour_blast_marks_frost_holes_and_each_special_gem() {
    let home = Home::new();
    std::fs::create_dir_all(home.save().parent().unwrap()).unwrap();
    std::fs::write(home.save(), save_at(1, 6)).unwrap();
    let mut pty = home.play(&["--color", "never"]);
    pty.wait_for("Swap two specials");
    pty.type_keys(" ");
    // The lesson's beam lies on frost and is marked, and the cursor is on its bomb.
    pty.wait_until(|screen| {
        assert!(screen.is_ascii(), "{screen}");
        ["*b-~r", "[Y@", "\n 7    "].iter().all(|cells| screen.contains(cells))
    });
    pty.type_keys("?");
    pty.wait_for("~g  .  R- .  B@ .  X%");
    pty.type_keys("xxx \x1b[A");
    pty.wait_for("31 moves left");
    assert!(quit(pty).contains("at level 6 of Blast. Seed 1"));
}

#[test]
fn giving_up_asks_first() {
    let home = Home::new();
    let (mut pty, game) = play_a_move(&home);
    pty.type_keys("n");
    pty.wait_for("this game?");
    pty.type_keys(" ");
    pty.wait_for("Arrows: move");
    wait_for_game(&mut pty, &game);
    give_up(&mut pty);
}

#[test]
fn a_click_answers_a_question_that_has_waited_with_nothing_to_draw() {
    let home = Home::new();
    let (mut pty, _) = play_a_move(&home);
    pty.wait_for("Press T");
    pty.type_keys("n");
    std::thread::sleep(std::time::Duration::from_millis(400));
    click_on(&mut pty, "Yes, give it up");
    pty.wait_for("Score 0 ");
}

#[test]
fn with_no_colour_every_page_is_ascii() {
    let home = Home::new();
    let mut pty = home.play(&LETTERS);
    for (keys, words) in [
        ("", "New here? Press ? for the rules. Press T for Levels, Dominoes and Blast."),
        ("?", "Swap two gems"),
        ("xt", "G R I D"),
        ("\x1b[B\x1b[B?", "3 cells ahead"),
        ("x x ", "Space: push"),
        ("\r", "Level 1"),
        ("n", "this game?"),
        ("\rt4", "0000000004"),
    ] {
        pty.type_keys(keys);
        pty.wait_until(|screen| {
            assert!(screen.is_ascii(), "{screen}");
            screen.contains(words)
        });
    }
}

#[test]
fn in_pictures_a_verdict_names_no_letter_and_a_hint_outlasts_16_colours() {
    let (home, (keys, _)) = (Home::new(), first_move());
    let mut pty = home.play(&["--seed", "2003"]);
    pty.type_keys("h");
    pty.wait_until(|screen| !screen.contains("H: hint"));
    pty.wait_for_quiet();
    // The Linux console keeps a ground's channel only from the cube's fifth step up.
    let (x, y) = in_pixels(<Game>::standard(2003).board().hint().unwrap().1);
    let edge = format!("{:?}", pty.screen().cell(y as u16, x as u16 - 3).unwrap().bgcolor());
    let number: u8 = edge.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap();
    assert!((16..232).contains(&number) && (number - 16) % 6 >= 4, "{edge}");

    pty.type_keys(&keys);
    pty.wait_for("Ok!");
    pty.wait_until(|screen| screen.contains("\nOk!") && screen.contains("U: undo"));
    assert!(!pty.screen().contents().contains("column"));
}

#[test]
fn a_large_window_has_the_game_in_its_middle_and_takes_clicks_there() {
    let home = Home::new();
    let mut pty = home.play(&["--seed", "2003"]);
    pty.resize(120, 40);
    pty.wait_for(&format!("{}{:20}Score 0", "\n".repeat(8), ""));
    let mut game = <Game>::standard(2003);
    let swap = game.board().hint().unwrap();
    let [from, to] = [swap.0, swap.1].map(in_pixels).map(|(x, y)| (x + 20, y + 8));
    drag(&mut pty, from, to);
    game.play(swap);
    pty.wait_for(&format!("Score {} ", game.score()));
}
