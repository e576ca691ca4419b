//! The pages that are made of the mid-end's lines.

use core::fmt::Write;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use gridfall_core::Pos;
use gridfall_core::diamond::Gem;
use gridfall_core::play::{Command, Figure, PageLine, Piece, Words};

use super::board::{Board, add_sketch, size_of_sketch};
use super::palette::{GOLD, NIGHT, PALE, RIM, WHITE};
use super::phrase::{KeyNames, Phrases, add_row, width_of_row};
use super::plan::{Font, Plan, centred, size_of_text};
use super::scene::{Cells, Scene, Shape};

/// The most characters that a line has.
const LONGEST_LINE: usize = 21;

/// What a page gives up to fit, from the least to the most. Each includes those before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Squeeze {
    Nothing,
    SmallText,
    NoOrnament,
    AllSmall,
    /// The picture goes beside the lines, and the first heading goes.
    Sideways,
}

pub(super) struct Sheet<'a> {
    scene: &'a mut Scene,
    plan: &'a Plan,
    names: &'a KeyNames,
    lines: &'a [PageLine],
    squeeze: Squeeze,
    /// The most height that is added to a line for a finger's sake.
    padding: u32,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(
        scene: &'a mut Scene,
        plan: &'a Plan,
        names: &'a KeyNames,
        lines: &'a [PageLine],
    ) -> Self {
        let mut sheet = Self { scene, plan, names, lines, squeeze: Squeeze::Nothing, padding: 0 };
        let is_too_wide = |line: &PageLine| match line {
            PageLine::Small(text) => {
                size_of_text(plan.scale.text, text.len()).width > plan.used.size.width
            }
            _ => false,
        };
        if lines.iter().any(is_too_wide) {
            sheet.squeeze = Squeeze::SmallText;
        }
        for squeeze in
            [Squeeze::SmallText, Squeeze::NoOrnament, Squeeze::AllSmall, Squeeze::Sideways]
        {
            if sheet.total_height() > plan.used.size.height {
                sheet.squeeze = squeeze;
            }
        }
        // The lines that take a touch share most of what is spare.
        let spare = plan.used.size.height.saturating_sub(sheet.total_height());
        let targets: u32 = lines.iter().map(|line| sheet.rows_of_targets(line)).sum();
        sheet.padding = spare * 3 / 4 / targets.max(1);
        sheet
    }

    /// Over all of the display.
    pub(super) fn fill_page(mut self) {
        self.add_lines(self.plan.used);
    }

    /// In a box over the board, so that the game is seen round it.
    pub(super) fn fill_panel(mut self) {
        let Plan { scale, used, board, .. } = self.plan;
        let gaps = self.gaps();
        let width = size_of_text(scale.text, LONGEST_LINE).width + 4 * scale.rim;
        let size = Size::new(width, self.total_height() + (1 + gaps) * scale.tile / 4);
        let panel = centred(*used, size.component_min(used.size));
        let panel = covering_slivers(panel, board.offset(scale.rim as i32), scale.tile as i32);
        if !self.plan.is_colour {
            self.scene.items.clear();
            self.add_lines(*used);
            return;
        }
        self.scene.add(panel, Shape::Fill(NIGHT));
        self.scene.add(panel, Shape::Frame(RIM, scale.rim.max(1) as u8));
        self.add_lines(panel);
    }

    fn font(&self, line: &PageLine) -> Font {
        let scale = self.plan.scale;
        match line {
            _ if self.squeeze >= Squeeze::AllSmall => scale.small,
            PageLine::Logo(_) | PageLine::Heading(_) | PageLine::Large(_) | PageLine::Prompt(_) => {
                scale.large
            }
            PageLine::Choice(..) => scale.choice,
            _ if self.squeeze >= Squeeze::SmallText => scale.small,
            _ => scale.text,
        }
    }

    fn height(&self, index: usize) -> u32 {
        let line = &self.lines[index];
        let text = self.font(line).character_size.height;
        let padded =
            |height: u32| (height + self.padding).min(self.plan.finger_height()).max(height);
        let is_first = self.lines[..index].iter().all(|line| matches!(line, PageLine::Gap));
        match line {
            PageLine::Logo(_) | PageLine::Heading(_)
                if is_first && self.squeeze == Squeeze::Sideways =>
            {
                0
            }
            PageLine::Logo(_) | PageLine::Heading(_) | PageLine::Large(_) | PageLine::Small(_) => {
                text
            }
            PageLine::Choice(..) if self.squeeze < Squeeze::AllSmall => padded(text + 2),
            PageLine::Keys(_) if self.rows_of_targets(line) == 0 => text,
            PageLine::Choice(..) | PageLine::Prompt(_) | PageLine::Keys(_) => padded(text),
            PageLine::Keypad => padded(text) * self.rows_of_targets(line),
            PageLine::Gems if self.squeeze < Squeeze::NoOrnament => self.plan.scale.tile + 2,
            PageLine::Picture(sketch) if self.squeeze < Squeeze::Sideways => {
                size_of_sketch(self.plan, sketch).height
            }
            // A gap has only what is spare, and what does not fit is left out.
            PageLine::Gap | PageLine::Gems | PageLine::Picture(_) => 0,
        }
    }

    /// How many rows of this line take a touch.
    fn rows_of_targets(&self, line: &PageLine) -> u32 {
        match line {
            PageLine::Keys([(Command::Directions, _)]) => 0,
            PageLine::Choice(..) | PageLine::Prompt(_) | PageLine::Keys(_) => 1,
            PageLine::Keypad if !self.names.has_keypad => 0,
            PageLine::Keypad if self.squeeze >= Squeeze::AllSmall => 1,
            PageLine::Keypad => 2,
            _ => 0,
        }
    }

    fn gaps(&self) -> u32 {
        self.lines.iter().filter(|line| matches!(line, PageLine::Gap)).count() as u32
    }

    fn total_height(&self) -> u32 {
        (0..self.lines.len()).map(|index| self.height(index)).sum()
    }

    /// One under another, with what is spare shared among the gaps and the two ends.
    fn add_lines(&mut self, mut area: Rectangle) {
        if self.squeeze == Squeeze::Sideways {
            area = self.add_picture_beside(area);
        }
        let gaps = self.gaps();
        let gap = area.size.height.saturating_sub(self.total_height()) / (gaps + 1);
        let mut top = gap / 2;
        for (index, line) in self.lines.iter().enumerate() {
            let height = self.height(index);
            if height > 0 {
                let size = Size::new(area.size.width, height);
                self.add_line(line, Rectangle::new(area.top_left + Size::new(0, top), size));
            }
            top += if matches!(line, PageLine::Gap) { gap } else { height };
        }
    }

    /// Returns what is left of `area`.
    fn add_picture_beside(&mut self, area: Rectangle) -> Rectangle {
        for line in self.lines {
            if let PageLine::Picture(sketch) = line {
                let size = size_of_sketch(self.plan, sketch);
                let column = Rectangle::new(area.top_left, Size::new(size.width, area.size.height));
                add_sketch(self.scene, self.plan, sketch, centred(column, size).top_left);
                let taken = Size::new(size.width + 1, 0);
                return Rectangle::new(area.top_left + taken, area.size - taken);
            }
        }
        area
    }

    fn add_line(&mut self, line: &PageLine, row: Rectangle) {
        let font = self.font(line);
        match line {
            PageLine::Logo(text) | PageLine::Heading(text) => self.add_text(text, font, GOLD, row),
            PageLine::Large(text) => self.add_text(text, font, WHITE, row),
            PageLine::Small(text) => self.add_text(text, font, PALE, row),
            PageLine::Choice(number, text, is_chosen) => {
                // The highlight reaches a character beyond the words, if there is room.
                let width = size_of_text(font, text.len() + 2).width.min(row.size.width);
                let bar = centred(row, Size::new(width, row.size.height));
                if *is_chosen {
                    self.scene.add(bar, Shape::Fill(GOLD));
                }
                self.add_text(text, font, if *is_chosen { NIGHT } else { WHITE }, row);
                self.scene.add_button(row, Command::Choose(*number));
            }
            PageLine::Prompt(verb) => {
                let mut text = Words::new();
                let _ = match self.names.of(Command::Select).unwrap_or_default() {
                    "" => write!(text, "Tap here to {verb}"),
                    key => write!(text, "Press {key} to {verb}"),
                };
                self.add_text(&text, font, WHITE, row);
                self.scene.add_button(row, Command::Select);
            }
            PageLine::Keys(keys) => {
                let mut phrases = Phrases::default();
                keys.iter().for_each(|(command, does)| phrases.add_key(self.names, *command, does));
                let fits = width_of_row(&phrases, font) <= row.size.width;
                add_row(self.scene, &phrases, if fits { font } else { self.plan.scale.small }, row);
            }
            PageLine::Gems => self.add_gems(row),
            PageLine::Picture(sketch) => {
                let corner = centred(row, size_of_sketch(self.plan, sketch)).top_left;
                add_sketch(self.scene, self.plan, sketch, corner);
            }
            PageLine::Keypad => self.add_keypad(self.rows_of_targets(line), font, row),
            PageLine::Gap => {}
        }
    }

    /// In the middle of `row`, and in the smallest font if it would not fit otherwise.
    fn add_text(&mut self, text: &str, mut font: Font, ink: Rgb565, row: Rectangle) {
        if size_of_text(font, text.len()).width > row.size.width {
            font = self.plan.scale.small;
        }
        self.scene.write(centred(row, size_of_text(font, text.len())).top_left, font, ink, text);
    }

    fn add_keypad(&mut self, rows: u32, font: Font, area: Rectangle) {
        const LABELS: [&str; 11] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "<"];
        let columns = (LABELS.len() as u32).div_ceil(rows);
        let width = (area.size.width / columns).min(2 * self.plan.scale.tile);
        let size = Size::new(width, area.size.height / rows);
        let corner = centred(area, Size::new(width * columns, area.size.height)).top_left;
        for (label, i) in LABELS.into_iter().zip(0..) {
            let offset = Size::new(i % columns, i / columns).component_mul(size);
            let button = Rectangle::new(corner + offset, size);
            if rows > 1 {
                self.scene.add(button.offset(-1), Shape::Frame(RIM, 1));
            }
            self.add_text(label, font, GOLD, button);
            let command = if i < 10 { Command::Digit(i as u8) } else { Command::Erase };
            self.scene.add_button(button, command);
        }
    }

    fn add_gems(&mut self, row: Rectangle) {
        let size = row.size.height;
        let area = centred(row, Size::new(Gem::ALL.len() as u32 * size, size));
        let cells = Cells { area, size };
        let mut board = Board { scene: self.scene, plan: self.plan, cells };
        for (col, gem) in Gem::ALL.into_iter().enumerate() {
            board.add_figure(Figure::Gem(gem), cells.of(Pos::new(0, col)), Piece::CELL);
        }
    }
}

/// `panel`, grown over any strip of `board` beside it that is too narrow to show a gem.
fn covering_slivers(panel: Rectangle, board: Rectangle, gem: i32) -> Rectangle {
    let (mut start, mut end) = (panel.top_left, panel.top_left + panel.size);
    let (board_start, board_end) = (board.top_left, board.top_left + board.size);
    let cover = |edge: &mut i32, goal: i32, outward: i32| {
        if (0..gem).contains(&((goal - *edge) * outward)) {
            *edge = goal;
        }
    };
    cover(&mut start.x, board_start.x, -1);
    cover(&mut start.y, board_start.y, -1);
    cover(&mut end.x, board_end.x, 1);
    cover(&mut end.y, board_end.y, 1);
    Rectangle::with_corners(start, end - Point::new(1, 1))
}
