//! What each page says, but for the board.

use super::game::{Game, Stake};
use super::navigation::{Place, Reason};
use super::question::{NO, Question, RETRY, Subject, YES};
use super::seed::{SEED_DIGITS, SeedEntry};
use super::words::{PageLines, words};
use super::{Art, Command, Message, Mode, Page, PageLine, View, Words};
use crate::Direction;

const RIGHT: Command = Command::Move(Direction::East);

impl View<'_> {
    /// From the top, as a list that derefs to a slice. The board's own page has none.
    pub fn lines(&self) -> heapless::Vec<PageLine, 16, u8> {
        let mut lines = PageLines::default();
        match (&self.navigation.question, &self.navigation.place) {
            (Some(question), _) => self.question(&mut lines, question),
            (None, Place::Title) => self.title(&mut lines),
            (None, Place::Seed(entry)) => seed_entry(&mut lines, entry),
            (None, &Place::Help { mode, page, is_over_game, .. }) => {
                self.help(&mut lines, mode, page.into(), is_over_game);
            }
            (None, Place::Game) if self.page == Page::GameOver => self.result(&mut lines),
            (None, Place::Game | Place::Grid) => {}
        }
        lines.0
    }

    fn title(&self, lines: &mut PageLines) {
        let navigation = self.navigation;
        let is_kept = |game: &&dyn Game| {
            game.about().art == Art::SpecialGems && !navigation.has_colour && game.play().is_some()
        };
        let kept = self.games.all().find(is_kept);
        lines.gap();
        if let Some(game) = kept {
            lines.small(format_args!("{} needs colour.", game.about().mode.name()));
            lines.small(format_args!("Its game is kept."));
        } else {
            lines.text(PageLine::Logo, format_args!("G R I D F A L L"));
        }
        let seed_row = self.modes().count() as u8;
        // With many modes, there is no room for ornament.
        if seed_row <= 5 {
            lines.add(&PageLine::Gems);
            lines.gap();
        }
        for (mode, row) in self.modes().zip(0..) {
            if let Some(game) = self.games.get(mode) {
                add_row(lines, game, row, navigation.chosen() == Some(mode));
            }
        }
        let is_on_seed_row = navigation.is_on_seed_row;
        match navigation.seed {
            Some(seed) => lines.choice(seed_row, is_on_seed_row, format_args!("Seed{seed:>16}")),
            None => lines.choice(seed_row, is_on_seed_row, format_args!("Seed{:>16}", "any")),
        }
        lines.gap();

        let game = self.games.get(navigation.mode).filter(|_| !is_on_seed_row);
        let is_going = game.is_some_and(|game| game.stake() != Stake::Ended);
        match game {
            _ if kept.is_some() => {}
            _ if matches!(self.message, Some(Message::PlayedElsewhere)) => {
                lines.small(format_args!("{}", Message::PlayedElsewhere));
            }
            Some(game) => match game.status().seed {
                Some(seed) if is_going => lines.small(format_args!("In play, seed {seed}")),
                _ => lines.small(format_args!("{}", game.about().blurb)),
            },
            None => lines.small(format_args!("Replay or share a game")),
        }
        let (keys, verb): (&[_], _) = match game {
            None if navigation.seed.is_some() => (&[(RIGHT, "any seed")], "enter"),
            None => (&[], "enter"),
            Some(_) if !is_going => (&[(Command::Help, "how to play")], "play"),
            Some(_) if navigation.seed.is_some() => (&[(Command::Help, "how to play")], "restart"),
            Some(_) if navigation.wants_new => {
                (&[(Command::Help, "rules"), (RIGHT, "resume")], "restart")
            }
            Some(_) => (&[(Command::Help, "rules"), (RIGHT, "restart")], "resume"),
        };
        lines.add(&PageLine::Prompt(verb));
        lines.gap();
        lines.keys(keys);
    }

    fn question(&self, lines: &mut PageLines, &Question { subject, row, .. }: &Question) {
        lines.gap();
        let choices: &[_] = match subject {
            Subject::GiveUp { order, can_retry } => {
                lines.heading(format_args!("Give up this game?"));
                match self.level {
                    0 => lines.small(format_args!("{}", self.mode.name())),
                    level => lines.small(format_args!("{}, level {level}", self.mode.name())),
                }
                lines.small(format_args!("Score {}", self.score));
                lines.small(match order.reason {
                    Reason::Restart => format_args!("You asked to restart"),
                    Reason::Seed => format_args!("You gave a seed"),
                    Reason::Link => format_args!("A link has a new seed"),
                });
                let all = match self.level {
                    ..2 => &["No, keep it", "Yes, give it up", "Try level again"],
                    _ => &["No, keep it", "Back to level 1", "Try level again"],
                };
                if can_retry { all } else { &all[..2] }
            }
            Subject::Overwrite => {
                lines.heading(format_args!("Replace the save?"));
                lines.paragraph(&[
                    "It holds more than",
                    "can be read here.",
                    "Saving loses games.",
                ]);
                &["No, do not save", "Yes, replace it"]
            }
            Subject::TwoGames(rival) => {
                let own = self.games.get(rival.mode).map_or(0, |game| game.status().score);
                lines.heading(format_args!("Keep which game?"));
                lines.small(format_args!("Two games of {}", rival.mode.name()));
                lines.small(format_args!("Saved: score {}", rival.score));
                lines.small(format_args!("Here: score {own}"));
                &["The saved one", "The one here"]
            }
        };
        lines.gap();
        for (choice, number) in choices.iter().zip([NO, YES, RETRY]) {
            lines.choice(number, row == number, format_args!("{choice:^15}"));
        }
        lines.gap();
    }

    fn result(&self, lines: &mut PageLines) {
        let Some(game) = self.games.get(self.mode) else { return };
        let Some(play) = game.play() else { return };
        lines.gap();
        play.result(lines);
        lines.gap();
        lines.text(PageLine::Large, format_args!("Score {}", self.score));
        match self.best {
            Some(best) if best == self.score && game.ledger().is_best_new => {
                lines.heading(format_args!("New best!"));
            }
            Some(best) => lines.small(format_args!("Best {best}")),
            None => {}
        }
        if let Some(seed) = self.seed {
            lines.small(format_args!("Seed {seed}"));
        }
        lines.gap();
        let mut last: &[_] = &[(Command::Title, "menu")];
        for key in self.keys() {
            match key.command {
                Command::Select => lines.keys(&[(Command::Select, "play again")]),
                Command::Undo => last = &[(Command::Undo, "undo"), (Command::Title, "menu")],
                _ => {}
            }
        }
        lines.keys(last);
        lines.gap();
    }

    fn help(&self, lines: &mut PageLines, mode: Mode, page: usize, is_over_game: bool) {
        let pages = self.games.get(mode).map_or(&[][..], |game| game.about().help);
        lines.heading(format_args!("{}", mode.name()));
        if let Some(help) = pages.get(page) {
            lines.gap();
            lines.add(&PageLine::Picture(&help.picture));
            lines.gap();
            lines.paragraph(help.text.get(..10).unwrap_or(help.text));
        }
        lines.gap();
        lines.keys(if page + 1 < pages.len() {
            &[(Command::Select, "more")]
        } else if is_over_game {
            &[(Command::Select, "play")]
        } else {
            &[(Command::Select, "back")]
        });
    }
}

/// A mode's row of the title page: its name, the level that it has reached, and its best score.
fn add_row(lines: &mut PageLines, game: &dyn Game, row: u8, is_chosen: bool) {
    const WIDTH: usize = 20;
    let (name, best) = (game.about().mode.name(), game.ledger().shown_best);
    let left: Words = match game.status().level {
        level @ 2.. if game.stake() != Stake::Ended => words!("{name} L{level}"),
        _ => words!("{name}"),
    };
    let mut right = words!("best {best}");
    if left.len() + right.len() >= WIDTH {
        right = words!("{best}");
    }
    lines.choice(row, is_chosen, format_args!("{left}{right:>0$}", WIDTH - left.len()));
}

fn seed_entry(lines: &mut PageLines, entry: &SeedEntry) {
    lines.gap();
    lines.heading(format_args!("Seed"));
    lines.paragraph(match entry.seed() {
        Some(_) => &["The same seed always", "gives the same game"],
        None => &["That is too large.", "At most 4294967295"],
    });
    lines.gap();
    let (left, right) = (entry.cursor, SEED_DIGITS - 1 - entry.cursor);
    lines.text(PageLine::Large, format_args!("{}", entry.text()));
    lines.text(PageLine::Large, format_args!("{:left$}^{:right$}", "", ""));
    lines.keys(&[(Command::Directions, "set digits")]);
    lines.add(&PageLine::Keypad);
    lines.gap();
    lines.keys(&[(Command::Select, "use it"), (Command::Cancel, "back")]);
    lines.gap();
}
