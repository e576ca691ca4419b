//! Each page of a view, laid out for the window.

use gridfall_core::diamond::Gem;
use gridfall_core::play::{Command, Figure, Line, Message, Page, View};

use super::board::{self, NIGHT, Pixels, TILE};
use super::canvas::{At, Canvas, PLAIN, Pen};
use super::controls::key_name;
use super::sprites::Sprite;

const LEAST_WIDTH: i32 = 32;
/// What the board in pixels needs, with the words round it.
const ROOMY: (i32, i32) = (80, 24);
/// The columns and rows of the largest board in pixels.
const BOARD: (i32, i32) = (8 * TILE.0, 4 * TILE.1);
/// The first row under the board in characters.
const FOOT: i32 = 11;

const TEXT: Pen = (Some(253), Some(NIGHT));
const GOLD: Pen = (Some(220), Some(NIGHT));
const CHOSEN: Pen = (GOLD.1, GOLD.0);
// These read on a light terminal and on a dark one.
const GOOD: Pen = (Some(34), None);
const BAD: Pen = (Some(196), None);

/// Words that stay together, and what a click on them does.
struct Label(String, Pen, Option<Command>);

impl Label {
    fn plain(text: impl ToString) -> Self {
        Self(text.to_string(), PLAIN, None)
    }

    fn key(command: Command, does: &str, pen: Pen) -> Option<Self> {
        let click = Some(command).filter(|command| !matches!(command, Command::Move(_)));
        Some(Self(format!("{}: {does}", key_name(command)?), pen, click))
    }

    fn len(&self) -> i32 {
        self.0.chars().count() as i32
    }
}

pub fn draw(view: &View, (width, height): (u16, u16), colour: bool, is_unsaved: bool) -> Canvas {
    // A terminal that does not know its size says 0.
    let mut canvas = match (width, height) {
        (0, _) | (_, 0) => Canvas::new(ROOMY.0 as u16, ROOMY.1 as u16),
        _ => Canvas::new(width, height),
    };
    let help_rows = match canvas.width {
        80.. => 1,
        48.. => 2,
        _ => 3,
    };
    let least = (canvas.width.max(LEAST_WIDTH), FOOT + 2 + help_rows);
    let is_roomy = colour && canvas.width >= ROOMY.0 && canvas.height >= ROOMY.1;
    if canvas.width < least.0 || canvas.height < least.1 {
        canvas.is_playable = false;
        let need = format!("Need {}x{}", least.0, least.1);
        flow(&mut canvas, (0, 0), ["Window too small", &need, "Q: quit"].map(Label::plain));
    } else if matches!(view.page, Page::Title | Page::Seed) {
        let width = if is_roomy { ROOMY.0 } else { LEAST_WIDTH };
        let size = (width, canvas.height.min(ROOMY.1) - 1);
        panel(&mut canvas, &view.lines(), (0, 0), size);
        flow(&mut canvas, (0, size.1), [Label::plain("0-9: seed"), Label::plain("Q: quit")]);
    } else {
        let seed = view.seed.map(|seed| format!("   Seed {seed}")).unwrap_or_default();
        canvas.write((0, 0), PLAIN, &format!("Score {}{seed}", view.score));
        let foot =
            if is_roomy { roomy(&mut canvas, view) } else { tight(&mut canvas, view, colour) };
        if view.page == Page::Board {
            let warning =
                is_unsaved.then(|| Label("Not saving: quit to see why".into(), BAD, None));
            let news = news(view, canvas.width).or(warning);
            flow(&mut canvas, (0, foot), news);
            flow(&mut canvas, (0, foot + 1), help(view));
        } else {
            canvas.board = None;
        }
    }
    canvas
}

/// The board in pixels, with the status beside it and a page over it. Returns the next row.
fn roomy(canvas: &mut Canvas, view: &View) -> i32 {
    let (margin, foot) = (8 - view.side as i32, 2 + BOARD.1);
    let corner = (margin * TILE.0 / 2, 2 + margin * TILE.1 / 4);
    canvas.board = Some(board::in_pixels(canvas, view, corner));
    let bar = |(points, goal): (u32, u32)| {
        let full = (20 * u64::from(points) / u64::from(goal.max(1))).min(20) as usize;
        "█".repeat(full) + &"░".repeat(20 - full)
    };
    let status = [
        Some(view.mode.name().to_uppercase()),
        view.best.map(|best| format!("Best {best}")),
        (view.level > 0).then(|| format!("Level {}", view.level)),
        view.progress.map(|(points, goal)| format!("Points {points}/{goal}")),
        view.progress.map(bar),
        view.moves_left.map(|moves| format!("Moves left {moves}")),
    ];
    for (text, row) in status.into_iter().flatten().zip(1..) {
        canvas.write((BOARD.0 + 3, 2 * row), PLAIN, &text);
    }
    if view.page != Page::Board {
        let (lines, width) = (view.lines(), 4 * TILE.0);
        let height = lines.len() as i32;
        panel(canvas, &lines, ((BOARD.0 - width) / 2, 2 + (BOARD.1 - height) / 2), (width, height));
        canvas.write((0, foot + 1), PLAIN, "Q: quit");
    }
    foot
}

/// The board in characters, with the status above it and a page below. Returns a free row.
fn tight(canvas: &mut Canvas, view: &View, colour: bool) -> i32 {
    let [points, level] = view.status();
    let status = [view.progress.map(|_| points), Some(level).filter(|level| !level.is_empty())];
    let best = view.best.map(|best| Label::plain(format_args!("Best {best}")));
    flow(canvas, (0, 1), status.into_iter().flatten().map(Label::plain).chain(best));
    canvas.board = Some(board::in_characters(canvas, view, (3, 3), colour));
    if view.page != Page::Board {
        let lines = view.lines();
        let labels = lines.iter().flat_map(labels).map(|label| Label(label.0, PLAIN, label.2));
        flow(canvas, (0, FOOT), labels.chain([Label::plain("Q: quit")]));
    }
    FOOT + 1
}

/// The message, with the reason for a verdict if there is room.
fn news(view: &View, width: i32) -> Option<Label> {
    let message = view.message?;
    let is_verdict = matches!(message, Message::Legal { .. } | Message::Illegal);
    let reasoned = view.verdict.filter(|_| is_verdict).map(|why| format!("{message} ({why})"));
    let text = reasoned.filter(|text| text.len() as i32 <= width).unwrap_or(message.to_string());
    Some(Label(text, if message.is_good() { GOOD } else { BAD }, None))
}

fn help(view: &View) -> impl Iterator<Item = Label> {
    let own = view.keys().map(|key| match key.command {
        Some(command) => Label::key(command, key.does, PLAIN),
        None => Some(Label::plain(format_args!("Arrows: {}", key.does))),
    });
    let shared = [(Command::NewGame, "new game"), (Command::Title, "title")];
    let shared = shared.map(|(command, does)| Label::key(command, does, PLAIN));
    own.chain(shared).flatten().chain([Label::plain("Q: quit")])
}

fn labels(line: &Line) -> Vec<Label> {
    match line {
        Line::Heading(text) => vec![Label(text.to_string(), GOLD, None)],
        Line::Large(text) | Line::Small(text) => vec![Label(text.to_string(), TEXT, None)],
        Line::Choice(row, text, is_chosen) => {
            let (mark, pen) = if *is_chosen { ('>', CHOSEN) } else { (' ', TEXT) };
            vec![Label(format!("{mark} {text}  "), pen, Some(Command::Choose(*row)))]
        }
        Line::Keys(keys) => {
            keys.iter().filter_map(|&(key, does)| Label::key(key, does, TEXT)).collect()
        }
        Line::Prompt(verb) => {
            let key = key_name(Command::Select).unwrap_or_default();
            vec![Label(format!("Press {key} to {verb}"), GOLD, Some(Command::Select))]
        }
        Line::Gems => {
            let sprites = Gem::ALL.map(|gem| Sprite::of(Figure::Gem(gem)));
            sprites.map(|it| Label(it.glyph.into(), (Some(it.colour()), TEXT.1), None)).into()
        }
        _ => Vec::new(),
    }
}

/// Lines in the middle of a box. One too low for them all loses its gaps.
fn panel(canvas: &mut Canvas, lines: &[Line], (left, top): At, (width, height): (i32, i32)) {
    let rows = |line: &Line| match line {
        Line::Gap => i32::from(lines.len() as i32 <= height),
        Line::Gems if width >= ROOMY.0 => 4,
        _ => 1,
    };
    (top..top + height).for_each(|y| canvas.write((left, y), TEXT, &" ".repeat(width as usize)));
    let mut y = top + (height - lines.iter().map(rows).sum::<i32>()) / 2;
    for line in lines {
        if rows(line) > 1 {
            let count = Gem::ALL.len() as i32;
            let mut pixels = Pixels::new(count, 1);
            for (gem, i) in Gem::ALL.into_iter().zip(0..) {
                pixels.figure((i * TILE.0, 0), Figure::Gem(gem), None);
            }
            pixels.draw(canvas, (left + (width - count * TILE.0) / 2, y + 1));
        } else {
            let labels = labels(line);
            let len = labels.iter().map(|label| label.len() + 2).sum::<i32>() - 2;
            flow(canvas, (left + (width - len) / 2, y), labels);
        }
        y += rows(line);
    }
}

/// Labels one after another, on as many rows as they need.
fn flow(canvas: &mut Canvas, (left, mut y): At, labels: impl IntoIterator<Item = Label>) {
    let mut x = left;
    for label in labels {
        if x > left && x + label.len() > canvas.width {
            (x, y) = (left, y + 1);
        }
        canvas.write((x, y), label.1, &label.0);
        label.2.into_iter().for_each(|click| canvas.add_button((x, y), label.len(), click));
        x += label.len() + 2;
    }
}
