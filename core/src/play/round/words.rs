//! What a match-3 game says: its keys, its banners and its result.

use super::Table;
use crate::play::words::{KeyUses, PageLines, all_levels_won, words};
use crate::play::{Art, Banner, Command, KeyUse, Mood, PageLine, Standing, Words};

impl Table {
    pub(super) fn keys(&self) -> KeyUses {
        let select = |does| KeyUse::new(Command::Select, does);
        let directions = |does| KeyUse::new(Command::Directions, does);
        let mut keys = KeyUses::new();
        match self.status.standing {
            _ if self.has_ended() && !self.has_played => {}
            _ if self.has_ended() => keys.extend([select("play again")]),
            Standing::Won => keys.extend([select("next level")]),
            Standing::Lost => keys.extend([select("try again")]),
            _ if self.is_teaching => keys.extend([select("go on")]),
            _ if self.cursor.aim.is_some() => keys.extend([directions("swap"), select("put down")]),
            _ => keys.extend([directions("move"), select("pick")]),
        }
        if self.is_waiting() || !self.can_afford_help() {
            return keys;
        }
        if self.marked().is_none() && !self.has_ended() && self.about.art != Art::Leds {
            keys.extend([KeyUse::new(Command::Hint, "hint").at(self.price())]);
        }
        if self.can_undo() {
            keys.extend([KeyUse::new(Command::Undo, "undo").at(self.price())]);
        }
        keys
    }

    pub(super) fn banner(&self) -> Option<Banner> {
        if self.is_teaching {
            let lines = self.rules.lesson()?.words.map(|line| words!("{line}"));
            return Some(Banner { lines, mood: Mood::Lesson });
        }
        self.next_level(self.status)?;
        let (heading, mood) = match self.status.standing {
            Standing::Won => (words!("Level {} won!", self.status.level), Mood::Win),
            _ => (self.cause_of_loss(), Mood::Loss),
        };
        let [remark, _] = self.remark();
        Some(Banner { lines: [heading, remark], mood })
    }

    pub(super) fn result(&self) -> PageLines {
        if !self.has_played {
            let lines = [words!("This board has"), words!("no legal move")];
            return PageLines::from_iter(lines.map(PageLine::Heading));
        }
        if self.status.standing == Standing::Won {
            return all_levels_won(self.about.last_level);
        }
        let mut lines = PageLines::from_iter([PageLine::Heading(self.cause_of_loss())]);
        lines
            .extend(self.remark().into_iter().filter(|line| !line.is_empty()).map(PageLine::Small));
        lines
    }

    fn cause_of_loss(&self) -> Words {
        match self.status.moves_left {
            Some(0) => words!("Out of moves"),
            _ => words!("No moves left"),
        }
    }

    fn remark(&self) -> [Words; 2] {
        let mut text = heapless::String::<50, u8>::new();
        let _ = self.rules.remark(&mut text);
        let (first, second) = text.split_once('\n').unwrap_or((&text, ""));
        [words!("{first}"), words!("{second}")]
    }
}
