//! What each page says, but for the board.

use super::game::Play;
use super::navigation::{Navigation, Place, SEED_DIGITS, SeedEntry};
use super::words::words;
use super::{Command, Line, Lines, Mode, Page, View, Words};
use crate::Direction;

const RIGHT: Command = Command::Move(Direction::East);

impl View<'_> {
    /// From the top, as a list that derefs to a slice of [`Line`]. The board's own page has none.
    pub fn lines(&self) -> Lines {
        match self.around.navigation.place {
            Place::Title => self.title(),
            Place::Seed(entry) => seed_entry(entry),
            Place::Question(_) => self.question(),
            Place::Help { mode, .. } => help(mode),
            Place::Game if self.page == Page::GameOver => self.result(),
            Place::Game | Place::Grid => Lines::new(),
        }
    }

    fn title(&self) -> Lines {
        let navigation = self.around.navigation;
        let name = Line::Heading(words!("G R I D F A L L"));
        let mut lines = Lines::from_iter([Line::Gap, name, Line::Gems, Line::Gap]);
        for (mode, row) in Mode::offered().zip(0..) {
            let best = match self.around.bests[mode as usize] {
                _ if !mode.is_kept() => Words::new(),
                best @ ..10_000_000 => words!("best {best}"),
                best => words!("{best}"),
            };
            let text = words!("{:8}{best:>12}", mode.name());
            lines.extend([Line::Choice(row, text, row == navigation.row)]);
        }
        let seed = navigation.seed.map_or(words!("any"), |seed| words!("{seed}"));
        let is_going = self.around.is_chosen_going;
        let (about, keys, verb): (_, &[_], _) = match navigation.chosen() {
            None if navigation.seed.is_some() => {
                ("Same seed, same game", &[(RIGHT, "any seed")], "enter")
            }
            None => ("Same seed, same game", &[], "enter"),
            Some(mode) if !is_going => {
                (mode.about().blurb.unwrap_or_default(), &[(Command::Help, "how to play")], "play")
            }
            Some(_) if navigation.seed.is_some() => {
                ("A game is in progress", &[(Command::Help, "how to play")], "restart")
            }
            Some(_) if navigation.wants_new => {
                ("A game is in progress", &[(Command::Help, "rules"), (RIGHT, "resume")], "restart")
            }
            Some(_) => {
                ("A game is in progress", &[(Command::Help, "rules"), (RIGHT, "restart")], "resume")
            }
        };
        let seed_row = Navigation::seed_row();
        lines.extend([
            Line::Choice(seed_row, words!("Seed{seed:>16}"), navigation.row == seed_row),
            Line::Gap,
            Line::Small(words!("{about}")),
            Line::Prompt(verb),
            Line::Gap,
            Line::Keys(keys),
        ]);
        lines
    }

    fn question(&self) -> Lines {
        let name = self.mode.name();
        Lines::from_iter([
            Line::Gap,
            Line::Heading(words!("Give up")),
            Line::Heading(words!("this game?")),
            Line::Small(if self.is_kept { words!("{name}") } else { words!("{name}, not saved") }),
            Line::Small(words!("Score {}", self.score)),
            Line::Gap,
            Line::Keys(&[(Command::Select, "yes")]),
            Line::Small(words!("Other keys: no")),
            Line::Gap,
        ])
    }

    fn result(&self) -> Lines {
        let mut lines = Lines::from_iter([Line::Gap]);
        lines.extend(self.game.map(Play::result).unwrap_or_default());
        lines.extend([Line::Gap, Line::Large(words!("Score {}", self.score))]);
        match self.best {
            Some(_) if self.is_new_best => lines.extend([Line::Heading(words!("New best!"))]),
            Some(best) => lines.extend([Line::Small(words!("Best {best}"))]),
            None => {}
        }
        lines.extend(self.seed.map(|seed| Line::Small(words!("Seed {seed}"))));
        lines.extend([Line::Gap]);
        let works = |command| self.keys().any(|key| key.command == Some(command));
        if works(Command::Select) {
            lines.extend([Line::Keys(&[(Command::Select, "play again")])]);
        }
        if works(Command::Undo) {
            lines.extend([Line::Keys(&[(Command::Undo, "undo"), (Command::Title, "menu")])]);
        } else {
            lines.extend([Line::Keys(&[(Command::Title, "menu")])]);
        }
        lines.extend([Line::Gap]);
        lines
    }
}

fn help(mode: Mode) -> Lines {
    let help = &mode.about().help;
    let heading = Line::Heading(words!("{}", mode.name()));
    let mut lines = Lines::from_iter([heading, Line::Gap, Line::Picture(help.picture), Line::Gap]);
    lines.extend(help.text.iter().map(|line| Line::Small(words!("{line}"))));
    lines.extend([Line::Gap, Line::Keys(&[(Command::Select, "back")])]);
    lines
}

fn seed_entry(SeedEntry { number, digit }: SeedEntry) -> Lines {
    let width = usize::from(SEED_DIGITS);
    let right = usize::from(digit);
    let left = width - 1 - right;
    let advice = match u32::try_from(number) {
        Ok(_) => words!("Up, down: this digit"),
        Err(_) => words!("At most {}", u32::MAX),
    };
    Lines::from_iter([
        Line::Gap,
        Line::Heading(words!("Seed")),
        Line::Gap,
        Line::Large(words!("{number:0width$}")),
        Line::Large(words!("{:left$}^{:right$}", "", "")),
        Line::Small(advice),
        Line::Small(words!("Left, right: another")),
        Line::Gap,
        Line::Keys(&[(Command::Select, "use it"), (Command::Cancel, "back")]),
        Line::Gap,
    ])
}
