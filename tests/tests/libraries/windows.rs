//! Windows that share one save, on storage that fails. No stored progress is lost but by a yes.

use std::collections::HashMap;

use gridfall_core::Direction::East;
use gridfall_core::play::Command::{self, *};
use gridfall_core::play::{Message, Mode, Page};
use gridfall_tests::modes::Player;
use gridfall_tests::saves::sealed;
use gridfall_tests::{Dice, rounds};

#[derive(Default)]
struct Storage {
    bytes: Option<Vec<u8>>,
    refuses_reads: bool,
    refuses_writes: bool,
}

impl Storage {
    /// One turn of a front end's loop.
    fn around(&mut self, window: &mut Player, act: impl FnOnce(&mut Player)) {
        if self.refuses_reads {
            act(window);
            return window.midend.set_saving_failed(true);
        }
        let empty = Player::default().midend.save().to_vec();
        let _ = window.midend.merge(self.bytes.as_ref().unwrap_or(&empty));
        act(window);
        if let Some(save) = window.midend.take_save() {
            if !self.refuses_writes {
                self.bytes = Some(save.to_vec());
            }
            window.midend.set_saving_failed(self.refuses_writes);
        }
    }

    fn give(&mut self, window: &mut Player, commands: &[Command]) {
        commands.iter().for_each(|&command| self.around(window, |it| it.give(&[command])));
    }

    fn wait(&mut self, window: &mut Player, ms: u32) {
        self.around(window, |it| it.wait(ms));
    }

    fn play(&mut self, window: &mut Player) {
        self.around(window, Player::play_best);
    }

    fn open(&mut self, mode: Mode, seed: u32) -> Player {
        let mut window = Player::default();
        if let (Some(bytes), false) = (&self.bytes, self.refuses_reads) {
            window.midend.load(bytes).unwrap();
        }
        self.give(&mut window, &[Resume(mode, seed), Skip]);
        window
    }

    /// What a window that opened now would show of this mode.
    fn seen(&self, mode: Mode) -> String {
        Self { bytes: self.bytes.clone(), ..Self::default() }.open(mode, 0).seen()
    }
}

fn page_of(window: &Player) -> String {
    format!("{:?}", window.view().lines())
}

#[test]
fn a_window_that_was_left_open_takes_the_stored_game_and_drops_its_key() {
    let acts: [&[Command]; 4] =
        [&[Mute], &[Hint], &[Request(Mode::Blast, Some(1))], &[Select, Move(East)]];
    for commands in acts {
        let mut storage = Storage::default();
        let mut first = storage.open(Mode::Blast, 1);
        storage.play(&mut first);
        let mut second = storage.open(Mode::Blast, 0);
        while second.view().level < 3 {
            storage.play(&mut second);
        }
        storage.give(&mut first, commands);
        assert_eq!(first.view().message, Some(Message::PlayedElsewhere));
        assert_eq!([first.seen(), storage.seen(Mode::Blast)], [second.seen(), second.seen()]);

        storage.wait(&mut first, 1000);
        storage.play(&mut first);
        assert!(first.view().score > second.view().score, "later keys count");
    }
}

#[test]
fn playing_again_from_an_old_result_replaces_no_game() {
    let mut storage = Storage::default();
    let mut first = storage.open(Mode::Levels, 0);
    while !first.view().has_ended {
        storage.play(&mut first);
    }
    storage.wait(&mut first, 1000);
    let mut second = storage.open(Mode::Levels, 5);
    storage.play(&mut second);
    storage.give(&mut first, &[Select, Skip]);
    assert_eq!([first.seen(), storage.seen(Mode::Levels)], [second.seen(), second.seen()]);
}

#[test]
fn a_game_that_has_ended_elsewhere_leaves_the_title_page() {
    let mut storage = Storage::default();
    let (mut first, mut second) = (storage.open(Mode::Levels, 0), storage.open(Mode::Levels, 0));
    while !second.view().has_ended {
        storage.play(&mut second);
    }
    storage.give(&mut first, &[Select]);
    assert!(first.view().page == Page::Title && page_of(&first).contains("Played elsewhere"));
}

#[test]
fn a_deal_gives_way_to_a_game_that_could_not_be_read_at_first() {
    let mut storage = Storage::default();
    let mut earlier = storage.open(Mode::Classic, 1);
    storage.play(&mut earlier);
    storage.refuses_reads = true;
    let mut window = storage.open(Mode::Classic, 2);
    assert!(window.view().is_saving_failed && window.view().seed == Some(2));
    storage.refuses_reads = false;
    storage.wait(&mut window, 1000);
    assert_eq!([window.seen(), storage.seen(Mode::Classic)], [earlier.seen(), earlier.seen()]);
    assert!(!window.view().is_saving_failed);
}

#[test]
fn two_games_that_each_have_moves_of_their_own_are_put_to_the_player() {
    for keeps_own in [false, true] {
        let mut storage = Storage::default();
        let (mut first, mut second) =
            (storage.open(Mode::Levels, 1), storage.open(Mode::Levels, 1));
        storage.refuses_writes = true;
        storage.play(&mut first);
        storage.refuses_writes = false;
        (0..2).for_each(|_| storage.play(&mut second));
        let scores = [second.view().score, first.view().score];

        // Neither answer can come unread, and there is no third.
        storage.give(&mut first, &[Select, Choose(1), Cancel]);
        storage.wait(&mut first, 1000);
        storage.give(&mut first, &[Cancel]);
        for words in [format!("Saved: score {}", scores[0]), format!("Here: score {}", scores[1])] {
            assert!(page_of(&first).contains(&words), "{}", page_of(&first));
        }
        storage.give(&mut first, &[Choose(keeps_own.into())]);
        assert_eq!(first.view().due_in, Some(0));
        storage.give(&mut first, &[Skip]);
        let view = first.view();
        assert_eq!((view.page, view.score), (Page::Board, scores[usize::from(keeps_own)]));
        assert!(!view.is_saving_failed && storage.seen(Mode::Levels) == first.seen());
    }
}

#[test]
fn a_failed_save_is_tried_again_by_the_clock_and_ever_more_rarely() {
    let mut storage = Storage { refuses_writes: true, ..Storage::default() };
    let mut window = storage.open(Mode::Dominoes, 1);
    let mut pauses = Vec::new();
    for _ in 0..12 {
        let pause = window.view().due_in.unwrap();
        pauses.push(pause / 1_000_000);
        window.now = window.now.wrapping_add(pause - 10_000);
        storage.wait(&mut window, 10);
    }
    assert_eq!(pauses, [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 512, 512]);
    storage.refuses_writes = false;
    storage.play(&mut window);
    assert!(!window.view().is_saving_failed, "a move does not wait for the clock");
}

#[test]
fn a_save_that_is_deleted_is_written_again() {
    let mut storage = Storage::default();
    let mut window = storage.open(Mode::Classic, 1);
    storage.play(&mut window);
    storage.bytes = None;
    storage.wait(&mut window, 10);
    assert!(window.view().score > 0 && storage.seen(Mode::Classic) == window.seen());
}

#[test]
fn a_refusal_to_overwrite_ends_once_that_save_has_gone() {
    let newer = Some(sealed(b"GF\x03\x02"));
    let (mut storage, mut window) =
        (Storage { bytes: newer.clone(), ..Storage::default() }, Player::default());
    storage.give(&mut window, &[Cancel, Select]);
    assert!(window.view().is_saving_failed && storage.bytes == newer);
    storage.bytes = None;
    storage.give(&mut window, &[Skip]);
    assert!(!window.view().is_saving_failed && storage.seen(Mode::Classic) == window.seen());
}

/// The bytes of each mode's game in a save, read as the manual describes them.
fn games_in(save: &[u8]) -> HashMap<u8, Vec<u8>> {
    let (mut games, mut rest) = (HashMap::new(), &save[8..save.len() - 4]);
    while let [tag, len, more @ ..] = rest {
        let (record, later) = more.split_at(usize::from(*len));
        games.insert(*tag, record[4..].to_vec());
        rest = later;
    }
    games
}

/// The model knows nothing of checksums or of merging. For each window it holds the forms that
/// each mode's game has had there, and the stored games that the player has agreed to give up. A
/// write may replace a game that has a score only if it is one of those.
#[test]
fn no_stored_progress_is_lost_to_any_mix_of_windows_and_faults_but_by_a_yes() {
    const MODES: [(Mode, u8); 4] =
        [(Mode::Classic, 0), (Mode::Levels, 1), (Mode::Dominoes, 2), (Mode::Blast, 5)];
    let (mut dice, mut questions, mut replaced) = (Dice::new(35), 0, 0);
    for _ in 0..rounds(40) {
        let mut storage = Storage::default();
        let mut windows = <[Player; 2]>::default();
        let mut known = <[HashMap<u8, Vec<Vec<u8>>>; 2]>::default();
        let (mode, tag) = dice.pick(&MODES);
        for _ in 0..150 {
            let nth = dice.below(2);
            let (window, known) = (&mut windows[nth], known[nth].entry(tag).or_default());
            (storage.refuses_reads, storage.refuses_writes) =
                (dice.below(6) == 0, dice.below(4) == 0);
            let game_of = |save: &[u8]| games_in(save).remove(&tag).unwrap_or_default();
            let before = storage.bytes.as_deref().map(game_of).unwrap_or_default();
            let stored =
                Storage { bytes: storage.bytes.clone(), ..Storage::default() }.open(mode, 0);

            let act = dice.below(10);
            let pause = dice.pick(&[0, 1000, 1000]);
            storage.around(window, |window| {
                let own = game_of(&window.midend.clone().save());
                // A game that gives way to another takes its past with it.
                if window.view().message == Some(Message::PlayedElsewhere) && own == before {
                    known.clear();
                }
                known.push(own);
                window.wait(pause);
                let is_about_two =
                    page_of(window).contains(&format!("Saved: score {}", stored.view().score));
                let can_play = window.view().page == Page::Board && !window.view().has_ended;
                match act {
                    _ if window.view().page == Page::Question => {
                        questions += usize::from(is_about_two);
                        if is_about_two && act % 2 == 1 {
                            known.push(before.clone());
                        }
                        window.give(&[Choose(act as u8 % 2)]);
                    }
                    0 => window.give(&[NewGame]),
                    1 => window.give(&[Mute]),
                    2 => window.give(&[Hint, Undo]),
                    3.. if can_play && window.view().keys().count() > 1 => window.play_best(),
                    _ => window.give(&[Resume(mode, act as u32), Skip, Select, Skip, Cancel]),
                }
            });

            let after = storage.bytes.as_deref().map(game_of).unwrap_or_default();
            if after != before && stored.view().score > 0 {
                assert!(known.contains(&before), "{mode:?} lost {} points", stored.view().score);
                replaced += 1;
            }
            let best = Storage { bytes: storage.bytes.clone(), ..Storage::default() }.open(mode, 0);
            assert!(best.view().best >= stored.view().best);
        }
    }
    assert!(questions > rounds(40) && replaced > rounds(400), "{questions} {replaced}");
}
