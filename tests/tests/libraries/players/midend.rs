//! The mid-end: what commands mean, and where gems are as time passes.

use gridfall_core::diamond::{Game, Gem, Swap};
use gridfall_core::play::{Command, Figure, Mode, Note, Page, Piece};
use gridfall_tests::diamond::{self as model, to_rows};
use gridfall_tests::modes::Player;
use gridfall_tests::moves;

fn gem(piece: &Piece) -> Gem {
    let Figure::Gem(gem) = piece.figure else { panic!("{piece:?}") };
    gem
}

fn pieces(player: &Player) -> Vec<Piece> {
    player.view().pieces().collect()
}

#[test]
fn a_move_slides_then_clears_the_models_cells_then_lands_the_rest() {
    for seed in 0..30 {
        let (mut player, mut game): (_, Game) =
            (Player::dealt(Mode::Classic, seed), Game::standard(seed));
        let swap @ Swap(a, b) = game.board().hint().unwrap();
        let swapped = to_rows(&game.board().swapped(swap).unwrap());
        // Where each gem looks to be, in cells.
        let seen = |player: &Player| -> Vec<_> {
            let at = |cell: usize, by: i32| (cell as i32 * Piece::CELL + by + 128).div_euclid(256);
            let place =
                |p: &Piece| (at(p.pos.row, p.down), at(p.pos.col, p.right), gem(p).letter());
            let mut seen: Vec<_> = pieces(player).iter().map(place).collect();
            seen.sort();
            seen
        };
        let before = seen(&player);

        player.start_swap(swap);
        assert_eq!(seen(&player), before, "a swap starts from where the gems were");
        player.wait(70);
        let halfway = |piece: &&Piece| (piece.down + piece.right).abs() == Piece::CELL / 2;
        assert!(pieces(&player).iter().filter(halfway).map(|piece| piece.pos).eq([a, b]));

        player.wait(150);
        let fading = pieces(&player).into_iter().filter(|piece| piece.fading.is_some());
        assert!(fading.map(|piece| (piece.pos.row, piece.pos.col)).eq(model::matched(&swapped)));
        let mut kept = seen(&player);
        kept.retain(|&(row, col, _)| !model::matched(&swapped).contains(&(row as _, col as _)));

        player.wait(100);
        let on_board: Vec<_> = seen(&player).into_iter().filter(|&(row, ..)| row >= 0).collect();
        assert_eq!(on_board, kept, "a fall starts from where the gems were");

        player.wait(20_000);
        game.play(swap);
        assert!(pieces(&player).iter().all(|p| (p.down, p.right, p.fading) == (0, 0, None)));
        assert!(pieces(&player).iter().map(gem).eq(game.board().gems().concat()));
        assert_eq!(player.log.last(), Some(&Note::Score(game.score())));
    }
}

#[test]
fn the_view_keeps_its_revision_only_while_nothing_changes() {
    let mut player = Player::dealt(Mode::Classic, 1);
    let still = player.view().revision;
    player.wait(1000);
    assert_eq!(player.view().revision, still);
    player.give(&[Command::Hint]);
    assert_ne!(player.view().revision, still);
}

#[test]
fn no_key_in_the_last_move_loses_the_result() {
    for command in [Command::Select, Command::Hint, Command::Cancel, Command::Skip] {
        let mut player = Player::dealt(Mode::Classic, 2003);
        moves::to_the_end(&Game::standard(2003))
            .into_iter()
            .for_each(|swap| player.start_swap(swap));
        player.give(&[command]);
        player.give(&[command]);
        player.wait(1000);
        assert_eq!(player.view().page, Page::GameOver, "{command:?}");
        assert_eq!(player.log.last(), Some(&Note::GameOver));
    }
}
