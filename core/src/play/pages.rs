//! What each page says, but for the board.

use super::action::Reason;
use super::game::Stake;
use super::navigation::Place;
use super::question::{NO, Question, Subject, YES};
use super::seed::{SEED_DIGITS, SeedEntry};
use super::words::words;
use super::{Command, Message, Mode, Page, PageLine, PageLines, View};
use crate::Direction;

const RIGHT: Command = Command::Move(Direction::East);

impl View<'_> {
    /// From the top, as a list that derefs to a slice of [`PageLine`]. The board's own page has
    /// none.
    pub fn lines(&self) -> PageLines {
        if let Some(question) = self.navigation.question {
            return self.question(question);
        }
        match self.navigation.place {
            Place::Title => self.title(),
            Place::Seed(entry) => seed_entry(entry),
            Place::Help { mode, is_over_game, .. } => self.help(mode, is_over_game),
            Place::Game if self.page == Page::GameOver => self.result(),
            Place::Game | Place::Grid => PageLines::new(),
        }
    }

    // The pages are not inlined, so that they take turns with the same stack.
    #[inline(never)]
    fn title(&self) -> PageLines {
        let navigation = self.navigation;
        let name = PageLine::Heading(words!("G R I D F A L L"));
        let mut lines = PageLines::from_iter([PageLine::Gap, name, PageLine::Gems, PageLine::Gap]);
        for (mode, row) in self.modes().zip(0..) {
            let best = match self.games.best(mode).shown {
                best @ ..10_000_000 => words!("best {best}"),
                best => words!("{best}"),
            };
            let text = words!("{:8}{best:>12}", mode.name());
            lines.extend([PageLine::Choice(row, text, navigation.chosen() == Some(mode))]);
        }
        let seed = navigation.seed.map_or(words!("any"), |seed| words!("{seed}"));
        let is_going = self.games.stake(navigation.mode) != Stake::Ended;
        let about = match self.games.slot(navigation.mode) {
            _ if self.message == Some(Message::PlayedElsewhere) => {
                words!("{}", Message::PlayedElsewhere)
            }
            _ if navigation.is_on_seed_row => words!("Replay or share a game"),
            _ if is_going => {
                let game = View::new(self.games, navigation.mode, navigation, 0);
                words!("In play, seed {}", game.seed.unwrap_or_default())
            }
            slot => words!("{}", slot.and_then(|slot| slot.about().blurb).unwrap_or_default()),
        };
        let (keys, verb): (&[_], _) = match navigation.chosen() {
            None if navigation.seed.is_some() => (&[(RIGHT, "any seed")], "enter"),
            None => (&[], "enter"),
            Some(_) if !is_going => (&[(Command::Help, "how to play")], "play"),
            Some(_) if navigation.seed.is_some() => (&[(Command::Help, "how to play")], "restart"),
            Some(_) if navigation.wants_new => {
                (&[(Command::Help, "rules"), (RIGHT, "resume")], "restart")
            }
            Some(_) => (&[(Command::Help, "rules"), (RIGHT, "restart")], "resume"),
        };
        let seed_row = self.modes().count() as u8;
        lines.extend([
            PageLine::Choice(seed_row, words!("Seed{seed:>16}"), navigation.is_on_seed_row),
            PageLine::Gap,
            PageLine::Small(about),
            PageLine::Prompt(verb),
            PageLine::Gap,
            PageLine::Keys(keys),
        ]);
        lines
    }

    #[inline(never)]
    fn question(&self, Question { subject, row, .. }: Question) -> PageLines {
        let (heading, text, [no, yes]) = match subject {
            Subject::GiveUp(order) => {
                let reason = match order.reason {
                    Reason::Restart => words!("You asked to restart"),
                    Reason::Seed => words!("You gave a seed"),
                    Reason::Link => words!("A link has a new seed"),
                };
                let game = match self.level {
                    0 => words!("{}", self.mode.name()),
                    level => words!("{}, level {level}", self.mode.name()),
                };
                let text = [game, words!("Score {}", self.score), reason];
                ("Give up this game?", text, ["No, keep it", "Yes, give it up"])
            }
            Subject::Overwrite => {
                let text = ["It holds more than", "can be read here.", "Saving loses games."];
                let text = text.map(|line| words!("{line}"));
                ("Replace the save?", text, ["No, do not save", "Yes, replace it"])
            }
            Subject::TwoGames(rival) => {
                let own = self.games.get(rival.mode).map_or(0, |game| game.score());
                let text = [
                    words!("Two games of {}", rival.mode.name()),
                    words!("Saved: score {}", rival.score),
                    words!("Here: score {own}"),
                ];
                ("Keep which game?", text, ["The saved one", "The one here"])
            }
        };
        let mut lines =
            PageLines::from_iter([PageLine::Gap, PageLine::Heading(words!("{heading}"))]);
        lines.extend(text.map(PageLine::Small));
        lines.extend([
            PageLine::Gap,
            PageLine::Choice(NO, words!("{no:^15}"), row == NO),
            PageLine::Choice(YES, words!("{yes:^15}"), row == YES),
            PageLine::Gap,
        ]);
        lines
    }

    #[inline(never)]
    fn result(&self) -> PageLines {
        let Some(game) = self.game() else { return PageLines::new() };
        let mut lines = game.result();
        let _ = lines.insert(0, PageLine::Gap);
        lines.extend([PageLine::Gap, PageLine::Large(words!("Score {}", self.score))]);
        let is_new_best = self.games.best(self.mode).is_new && self.best == Some(self.score);
        match self.best {
            Some(_) if is_new_best => lines.extend([PageLine::Heading(words!("New best!"))]),
            Some(best) => lines.extend([PageLine::Small(words!("Best {best}"))]),
            None => {}
        }
        lines.extend(self.seed.map(|seed| PageLine::Small(words!("Seed {seed}"))));
        lines.extend([PageLine::Gap]);
        let works = |command| self.keys().any(|key| key.command == Some(command));
        if works(Command::Select) {
            lines.extend([PageLine::Keys(&[(Command::Select, "play again")])]);
        }
        if works(Command::Undo) {
            lines.extend([PageLine::Keys(&[(Command::Undo, "undo"), (Command::Title, "menu")])]);
        } else {
            lines.extend([PageLine::Keys(&[(Command::Title, "menu")])]);
        }
        lines.extend([PageLine::Gap]);
        lines
    }

    #[inline(never)]
    fn help(&self, mode: Mode, is_over_game: bool) -> PageLines {
        let mut lines = PageLines::from_iter([PageLine::Heading(words!("{}", mode.name()))]);
        if let Some(slot) = self.games.slot(mode) {
            let help = &slot.about().help;
            lines.extend([PageLine::Gap, PageLine::Picture(help.picture), PageLine::Gap]);
            lines.extend(help.text.iter().map(|line| PageLine::Small(words!("{line}"))));
        }
        let keys: &[_] =
            if is_over_game { &[(Command::Select, "play")] } else { &[(Command::Select, "back")] };
        lines.extend([PageLine::Gap, PageLine::Keys(keys)]);
        lines
    }
}

#[inline(never)]
fn seed_entry(entry: SeedEntry) -> PageLines {
    let (left, right) = (entry.cursor, SEED_DIGITS - 1 - entry.cursor);
    let [first, second] = match entry.seed() {
        Some(_) => [words!("The same seed always"), words!("gives the same game")],
        None => [words!("That is too large."), words!("At most {}", u32::MAX)],
    };
    PageLines::from_iter([
        PageLine::Gap,
        PageLine::Heading(words!("Seed")),
        PageLine::Small(first),
        PageLine::Small(second),
        PageLine::Gap,
        PageLine::Large(entry.text()),
        PageLine::Large(words!("{:left$}^{:right$}", "", "")),
        PageLine::Keys(&[(Command::DIRECTIONS, "set digits")]),
        PageLine::Keypad,
        PageLine::Gap,
        PageLine::Keys(&[(Command::Select, "use it"), (Command::Cancel, "back")]),
        PageLine::Gap,
    ])
}
