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
        if let Some(question) = self.navigation.question {
            return self.question(question);
        }
        match self.navigation.place {
            Place::Title => self.title(),
            Place::Seed(entry) => seed_entry(entry),
            Place::Help { mode, page, is_over_game, .. } => self.help(mode, page, is_over_game),
            Place::Game if self.page == Page::GameOver => self.result(),
            Place::Game | Place::Grid => PageLines::new(),
        }
    }

    // The pages are not inlined, so that they take turns with the same stack.
    #[inline(never)]
    fn title(&self) -> PageLines {
        let navigation = self.navigation;
        let is_kept = |game: &&dyn Game| {
            game.about().art == Art::SpecialGems && !navigation.has_colour && game.play().is_some()
        };
        let kept = self.games.all().find(is_kept);
        let top = match kept {
            Some(game) => PageLine::Small(words!("{} needs colour.", game.about().mode.name())),
            None => PageLine::Logo(words!("G R I D F A L L")),
        };
        let mut lines = PageLines::from_iter([PageLine::Gap, top]);
        lines.extend(kept.map(|_| PageLine::Small(words!("Its game is kept."))));
        // With many modes, there is no room for ornament.
        if self.modes().count() <= 5 {
            lines.extend([PageLine::Gems, PageLine::Gap]);
        }
        for (mode, row) in self.modes().zip(0..) {
            let text = self.games.get(mode).map(row_of).unwrap_or_default();
            let _ = lines.push(PageLine::Choice(row, text, navigation.chosen() == Some(mode)));
        }
        let seed = navigation.seed.map_or(words!("any"), |seed| words!("{seed}"));
        let game = self.games.get(navigation.mode);
        let is_going = game.is_some_and(|game| game.stake() != Stake::Ended);
        let about = match game {
            _ if self.message == Some(Message::PlayedElsewhere) => {
                words!("{}", Message::PlayedElsewhere)
            }
            Some(game) if !navigation.is_on_seed_row => match game.status().seed {
                Some(seed) if is_going => words!("In play, seed {seed}"),
                _ => words!("{}", game.about().blurb),
            },
            _ => words!("Replay or share a game"),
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
        let seed = words!("Seed{seed:>16}");
        lines.extend([PageLine::Choice(seed_row, seed, navigation.is_on_seed_row), PageLine::Gap]);
        lines.extend(kept.is_none().then_some(PageLine::Small(about)));
        lines.extend([PageLine::Prompt(verb), PageLine::Gap, PageLine::Keys(keys)]);
        lines
    }

    #[inline(never)]
    fn question(&self, Question { subject, row, .. }: Question) -> PageLines {
        let (heading, text, [no, yes]) = match subject {
            Subject::GiveUp { order, .. } => {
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
                let yes = if self.level > 1 { "Back to level 1" } else { "Yes, give it up" };
                ("Give up this game?", text, ["No, keep it", yes])
            }
            Subject::Overwrite => {
                let text = ["It holds more than", "can be read here.", "Saving loses games."];
                let text = text.map(|line| words!("{line}"));
                ("Replace the save?", text, ["No, do not save", "Yes, replace it"])
            }
            Subject::TwoGames(rival) => {
                let own = self.games.get(rival.mode).map_or(0, |game| game.status().score);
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
        ]);
        if let Subject::GiveUp { can_retry: true, .. } = subject {
            lines.extend([PageLine::Choice(RETRY, words!("Try level again"), row == RETRY)]);
        }
        lines.extend([PageLine::Gap]);
        lines
    }

    #[inline(never)]
    fn result(&self) -> PageLines {
        let Some(game) = self.play() else { return PageLines::new() };
        let mut lines = game.result();
        let _ = lines.insert(0, PageLine::Gap);
        lines.extend([PageLine::Gap, PageLine::Large(words!("Score {}", self.score))]);
        let is_new_best = self.games.get(self.mode).is_some_and(|game| game.ledger().is_best_new)
            && self.best == Some(self.score);
        match self.best {
            Some(_) if is_new_best => lines.extend([PageLine::Heading(words!("New best!"))]),
            Some(best) => lines.extend([PageLine::Small(words!("Best {best}"))]),
            None => {}
        }
        lines.extend(self.seed.map(|seed| PageLine::Small(words!("Seed {seed}"))));
        lines.extend([PageLine::Gap]);
        let works = |command| self.keys().any(|key| key.command == command);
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
    fn help(&self, mode: Mode, page: u8, is_over_game: bool) -> PageLines {
        let pages = self.games.get(mode).map_or(&[][..], |game| game.about().help);
        let mut lines = PageLines::from_iter([PageLine::Heading(words!("{}", mode.name()))]);
        if let Some(help) = pages.get(usize::from(page)) {
            lines.extend([PageLine::Gap, PageLine::Picture(help.picture), PageLine::Gap]);
            lines.extend(help.text.iter().take(10).map(|line| PageLine::Small(words!("{line}"))));
        }
        let keys: &[_] = if usize::from(page) + 1 < pages.len() {
            &[(Command::Select, "more")]
        } else if is_over_game {
            &[(Command::Select, "play")]
        } else {
            &[(Command::Select, "back")]
        };
        lines.extend([PageLine::Gap, PageLine::Keys(keys)]);
        lines
    }
}

/// A mode's row of the title page: its name, the level that it has reached, and its best score.
fn row_of(game: &dyn Game) -> Words {
    const WIDTH: usize = 20;
    let (name, best) = (game.about().mode.name(), game.ledger().shown_best);
    let left = match game.status().level {
        level @ 2.. if game.stake() != Stake::Ended => words!("{name} L{level}"),
        _ => words!("{name}"),
    };
    let mut right = words!("best {best}");
    if left.len() + right.len() >= WIDTH {
        right = words!("{best}");
    }
    words!("{left}{right:>0$}", WIDTH - left.len())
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
        PageLine::Keys(&[(Command::Directions, "set digits")]),
        PageLine::Keypad,
        PageLine::Gap,
        PageLine::Keys(&[(Command::Select, "use it"), (Command::Cancel, "back")]),
        PageLine::Gap,
    ])
}
