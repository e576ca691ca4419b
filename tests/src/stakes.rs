//! A referee who sees only the log and the view, and objects when a game is lost.

use std::collections::HashMap;

use gridfall_core::diamond::Outcome;
use gridfall_core::play::{Mode, Note, Page, View};

/// A game with moves behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Stake {
    seed: Option<u32>,
    /// When it was last seen at rest.
    score: u32,
}

#[derive(Default)]
pub struct Referee {
    stakes: HashMap<String, Stake>,
    playing: String,
    /// The mode that the question on screen names, with its score.
    asked_about: Option<String>,
    pub games_given_up: usize,
}

fn key(mode: Mode) -> String {
    format!("{mode:?}")
}

impl Referee {
    /// Call it before each thing that the player does.
    pub fn before(&mut self, view: &View) {
        self.playing = key(view.mode);
        self.asked_about = (view.page == Page::Question).then(|| key(view.mode));
        if view.page == Page::Question {
            let question = format!("{:?}", view.lines());
            assert!(question.contains(view.mode.name()), "{question}");
            assert!(question.contains(&format!("Score {}\"", view.score)), "{question}");
        }
    }

    /// A received board is not saved, and nor are moves that were all undone. `view` is
    /// the first after the save is loaded.
    pub fn power_cycle(&mut self, view: &View) {
        self.playing = key(view.mode);
        self.stakes.retain(|mode, stake| *mode != key(Mode::Received) && stake.score > 0);
        self.asked_about = None;
    }

    /// Call it with what that logged, once the game is at rest.
    pub fn after(&mut self, was_yes: bool, notes: &[Note], view: &View) {
        let mut has_played = false;
        for &note in notes {
            match note {
                Note::Playing(mode) => self.playing = key(mode),
                Note::BoardReceived => {
                    self.playing = key(Mode::Received);
                    self.stakes.remove(&self.playing);
                }
                Note::Seed(_) => {
                    if let Some(lost) = self.stakes.remove(&self.playing) {
                        let was_asked = self.asked_about.as_ref() == Some(&self.playing);
                        assert!(was_asked && was_yes, "{lost:?} was dealt over: {notes:?}");
                        self.games_given_up += 1;
                    }
                }
                Note::Did(Outcome::Tried(_, verdict)) => has_played |= verdict.is_legal(),
                Note::Did(Outcome::Undone) | Note::Pushed(..) => has_played = true,
                Note::GameOver => {
                    self.stakes.remove(&self.playing);
                    has_played = false;
                }
                _ => {}
            }
        }
        let seen = Stake { seed: view.seed, score: view.score };
        if has_played {
            self.stakes.insert(key(view.mode), seen);
        } else if let Some(&stake) = self.stakes.get(&key(view.mode)) {
            assert_eq!(seen, stake, "{:?} is not as it was left: {notes:?}", view.mode);
        }
    }
}
