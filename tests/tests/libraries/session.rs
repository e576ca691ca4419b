//! The cursor and selection state machine.

use gridfall_core::Direction::*;
use gridfall_core::Pos;
use gridfall_core::diamond::Input::*;
use gridfall_core::diamond::{Board, Game, Input, Outcome, Session, Swap, Verdict};

fn session() -> Session<3, 4> {
    let board = Board::from_letters([b"RRGR", b"GBYB", b"WPOW"]).unwrap();
    Session::new(Game::from_board(board, 1, 7).unwrap())
}

fn give(session: &mut Session<3, 4>, inputs: &[Input]) -> Option<Outcome> {
    inputs.iter().fold(None, |_, &input| session.input(input))
}

#[test]
fn the_cursor_wraps_within_its_row_and_column() {
    let mut session = session();
    for (way, row, col) in [(West, 0, 3), (North, 2, 3), (East, 2, 0), (South, 0, 0), (East, 0, 1)]
    {
        assert_eq!((session.input(Move(way)), session.cursor()), (None, Pos::new(row, col)));
    }
}

#[test]
fn a_held_gem_aims_only_at_cells_on_the_board() {
    let mut session = session();
    let mut aims = |inputs: &[Input]| -> Vec<_> {
        inputs.iter().filter_map(|&input| (session.input(input), session.aim()).1).collect()
    };
    assert_eq!(aims(&[Turn, Confirm, Select, Turn, Turn, Cancel]), [East, South, East]);
    let inside = aims(&[Move(SouthEast), Select, Turn, Turn, Turn, Turn, Select]);
    assert_eq!(inside, [North, East, South, West, North]);
}

#[test]
fn an_illegal_swap_puts_the_gem_down_and_keeps_the_hint() {
    let mut session = session();
    let outcome = give(&mut session, &[Hint, Select, Move(North)]);
    assert!(matches!(outcome, Some(Outcome::Tried(_, Verdict::OffBoard))));
    assert_eq!((session.aim(), session.cursor()), (None, Pos::new(0, 0)));
    assert!(session.hint().is_some() && session.verdict() == Some(Verdict::OffBoard));
}

#[test]
fn hint_swap_and_undo() {
    let (mut session, best) = (session(), Swap(Pos::new(0, 2), Pos::new(0, 3)));
    let start = session.game().clone();
    assert_eq!(give(&mut session, &[Undo]), None);
    assert_eq!(give(&mut session, &[Hint]), Some(Outcome::Hinted(best)));
    let outcome = give(&mut session, &[Move(East), Move(East), Select, Confirm]);
    assert_eq!(outcome, Some(Outcome::Tried(best, start.board().check(best))));
    assert_eq!((session.hint(), session.game().score()), (None, 0));
    assert_eq!(session.step(|_| ()).unwrap().points(), 30);
    assert_eq!(give(&mut session, &[Select, Undo]), Some(Outcome::Undone));
    assert_eq!((session.game(), session.verdict(), session.aim()), (&start, None, None));
}

#[test]
fn a_keys_commands_play_a_session() {
    use gridfall_core::play::Command;

    let mut session = session();
    for command in [Command::Move(East), Command::Repeat(East), Command::Title, Command::Select] {
        assert_eq!(session.command(command), None);
    }
    assert_eq!(session.command(Command::Repeat(East)), None, "a repeat never swaps");
    let outcome = session.command(Command::Move(East));
    assert!(matches!(outcome, Some(Outcome::Tried(_, verdict)) if verdict.is_legal()));
}
