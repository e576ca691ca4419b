//! What a match-3 game says: its keys, its banners and its result.

use core::fmt::{self, Write};

use super::Table;
use crate::play::words::{KeyUses, PageLines, words};
use crate::play::{Art, Banner, Command, Mood, Standing, Words};

impl Table {
    pub(super) fn keys(&self, keys: &mut KeyUses) {
        let (has_ended, is_waiting) = (self.has_ended(), self.is_waiting());
        let is_held = self.cursor.aim.is_some();
        if !has_ended && !is_waiting {
            keys.add(Command::Directions, if is_held { "swap" } else { "move" });
        }
        let select = match self.status.standing {
            _ if has_ended && !self.has_played => return,
            _ if has_ended => "play again",
            Standing::Won => "next level",
            Standing::Lost => "try again",
            _ if self.is_teaching => "go on",
            _ if is_held => "put down",
            _ => "pick",
        };
        keys.add(Command::Select, select);
        if is_waiting || !self.can_afford_help() {
            return;
        }
        if self.marked().is_none() && !has_ended && self.about.art != Art::Leds {
            keys.add_at(Command::Hint, "hint", self.price());
        }
        if self.can_undo() {
            keys.add_at(Command::Undo, "undo", self.price());
        }
    }

    pub(super) fn banner(&self) -> Option<Banner> {
        if self.is_teaching {
            let lines = self.rules.lesson()?.words.map(|line| words!("{line}"));
            return Some(Banner { lines, mood: Mood::Lesson });
        }
        self.next_level(&self.status)?;
        let (heading, mood) = match self.status.standing {
            Standing::Won => (words!("Level {} won!", self.status.level), Mood::Win),
            _ => (words!("{}", self.cause_of_loss()), Mood::Loss),
        };
        let [remark, _] = self.remark().0;
        Some(Banner { lines: [heading, remark], mood })
    }

    pub(super) fn result(&self, lines: &mut PageLines) {
        if !self.has_played {
            lines.heading(format_args!("This board has"));
            lines.heading(format_args!("no legal move"));
        } else if self.status.standing == Standing::Won {
            lines.all_levels_won(self.about.last_level);
        } else {
            lines.heading(format_args!("{}", self.cause_of_loss()));
            for line in self.remark().0.iter().filter(|line| !line.is_empty()) {
                lines.small(format_args!("{line}"));
            }
        }
    }

    const fn cause_of_loss(&self) -> &'static str {
        match self.status.moves_left {
            Some(0) => "Out of moves",
            Some(_) => "You lost",
            None => "No moves left",
        }
    }

    fn remark(&self) -> TwoLines {
        let mut lines = TwoLines::default();
        let _ = self.rules.remark(&mut lines);
        lines
    }
}

/// The lines, and the index of the one that is being written.
#[derive(Default)]
struct TwoLines([Words; 2], usize);

impl Write for TwoLines {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            match self.0.get_mut(self.1) {
                _ if byte == b'\n' => self.1 += 1,
                Some(line) => _ = line.write_char(byte.into()),
                None => break,
            }
        }
        Ok(())
    }
}
