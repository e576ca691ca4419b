//! What must hold for any bytes that are offered as a save.

use gridfall_core::diamond::Game;
use gridfall_core::play::{Command, Midend, Mode, Page};

use crate::diamond::{legal_moves, matched, to_rows};
use crate::modes::{OnLeds, Player, board, pushes, wins};

/// The CRC-32 of zip, a bit at a time.
pub fn checksum(bytes: &[u8]) -> u32 {
    let mut sum = u32::MAX;
    for &byte in bytes {
        sum ^= u32::from(byte);
        for _ in 0..8 {
            sum = if sum & 1 == 1 { sum >> 1 ^ 0xedb8_8320 } else { sum >> 1 };
        }
    }
    !sum
}

/// The body of a mid-end's save, with its length put right, and its checksum.
pub fn resealed(body: &[u8]) -> Vec<u8> {
    sealed(&[&body[..4], &(body.len() as u16 + 4).to_le_bytes(), &body[6..]].concat())
}

/// `body` with its checksum, so that it gets past that.
pub fn sealed(body: &[u8]) -> Vec<u8> {
    [body, &checksum(body).to_le_bytes()].concat()
}

/// If the bytes load at all, they are of games that can be played, and save as they were.
/// Returns whether they did.
pub fn load_is_safe(bytes: &[u8]) -> bool {
    let game = <Game>::restore(bytes);
    if let Ok(game) = &game {
        let mut again = [0; <Game>::SAVE_LEN];
        game.save(&mut again).unwrap();
        assert!(
            again == bytes && (game.seed().is_none() || matched(&to_rows(game.board())).is_empty())
        );
    }

    let mut on_leds = Midend::<OnLeds>::new();
    if on_leds.load(bytes).is_ok() {
        on_leds.command(Command::Resume(Mode::Leds, 0), 0, &mut drop);
        let rows = to_rows(&board::<5>(&on_leds.view()));
        assert!(matched(&rows).is_empty() && rows.concat().iter().all(|gem| b"ROY".contains(gem)));
    }

    let mut player = Player::default();
    if player.midend.load(bytes).is_err() {
        assert_eq!(player.midend.save(), Player::default().midend.save(), "nothing has changed");
        return game.is_ok();
    }
    if player.view().page == Page::Question {
        player.say_yes();
    }
    for mode in [Mode::Classic, Mode::Levels, Mode::Dominoes] {
        player.give(&[Command::Resume(mode, 0), Command::Skip]);
        let view = player.view();
        assert!(view.page == Page::Board && view.moves_left != Some(0));
        if mode == Mode::Dominoes {
            assert!(pushes(&view).iter().any(wins));
        } else {
            let rows = to_rows(&board::<8>(&view));
            assert!(matched(&rows).is_empty() && !legal_moves(&rows).is_empty());
        }
        player.play_best();
    }
    <Midend>::new().load(&player.midend.save()).unwrap();
    true
}
