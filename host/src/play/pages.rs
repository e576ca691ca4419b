//! Each page of a view, laid out for the window.

use gridfall_core::diamond::Gem;
use gridfall_core::play::{
    Banner, Command, Figure, Goal, Message, Mode, Mood, Page, PageLine, View,
};

use super::canvas::{At, Canvas, LARGEST, PLAIN, Pen, Place};
use super::keys::key_name;
use super::labels::{self, Label, flow};
use super::marks::{GOLD, NIGHT, WHITE};
use super::pixels::BOARD;
use super::{characters, pixels, sprites};

const LEAST_WIDTH: i32 = 32;
/// The first row under the board in characters.
const FOOT: i32 = 11;

const TEXT: Pen = (Some(253), Some(NIGHT));
const HEADING: Pen = (Some(GOLD), Some(NIGHT));
const BANNER: Pen = (Some(NIGHT), Some(GOLD));
// These read on a light terminal and on a dark one.
const GOOD: Pen = (Some(34), None);
const BAD: Pen = (Some(196), None);
const QUIET: Pen = (Some(244), None);

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Pixels,
    Glyphs,
    Ascii,
}

/// With `was_repeat`, it says that the last key was taken for a repeat, and ignored.
pub fn draw(view: &View, (width, height): (u16, u16), colour: bool, was_repeat: bool) -> Canvas {
    // A terminal that does not know its size says 0.
    let is_known = width > 0 && height > 0;
    let mut canvas = Canvas::new(if is_known { (width.into(), height.into()) } else { LARGEST });
    let key_rows = match canvas.width {
        80.. => 1,
        48.. => 2,
        _ => 3,
    };
    let least = (canvas.width.max(LEAST_WIDTH), FOOT + 2 + key_rows);
    let style = match colour {
        false => Style::Ascii,
        true if (canvas.width, canvas.height) == LARGEST => Style::Pixels,
        true => Style::Glyphs,
    };
    if canvas.width < least.0 || canvas.height < least.1 {
        canvas.is_playable = false;
        let need = format!("Need {}x{}", least.0, least.1);
        flow(&mut canvas, (0, 0), &["Window too small", &need, "Q: quit"].map(Label::plain));
    } else if matches!(view.page, Page::Board | Page::GameOver | Page::Question) {
        game(&mut canvas, view, style, was_repeat);
    } else {
        let size = (canvas.width, canvas.height - 1);
        panel(&mut canvas, &view.lines(), (0, 0), size, style);
        flow(&mut canvas, (0, size.1), &labels::keys_off_the_board(view));
    }
    canvas
}

fn game(canvas: &mut Canvas, view: &View, style: Style, was_repeat: bool) {
    let score = format!("Score {}", view.score);
    canvas.write((0, 0), PLAIN, &score);
    let mut top = Vec::from_iter(view.seed.map(|seed| Label::new(format!(" Seed {seed}"), QUIET)));
    let left = score.len() as i32 + 2;
    if view.is_saving_failed {
        top.push(Label::new("Not saving: quit to see why", BAD));
        if left + labels::len_of_row(&top) > canvas.width {
            top = vec![Label::new(" Not saving", BAD)];
        }
    }
    flow(canvas, (left, 0), &top);
    let (place, message_row) = match style {
        Style::Pixels => (roomy(canvas, view), 2 + BOARD.1),
        Style::Glyphs | Style::Ascii => (tight(canvas, view, style), FOOT + 1),
    };
    let repeat = was_repeat.then(|| Label::new("Key held? Wait, or press another", BAD));
    if view.page != Page::Board {
        // The page may fill the window, so this takes the place of the score.
        flow(canvas, (0, 0), repeat.as_slice());
        return;
    }
    canvas.board = Some(place);
    let message = repeat.or_else(|| message(view, canvas.width, style));
    let message =
        message.or_else(|| welcome(view, canvas.width).filter(|_| view.banner().is_none()));
    flow(canvas, (0, message_row), message.as_slice());
}

fn facts(view: &View) -> Vec<Label> {
    let best = view.best.map(|best| Label::plain(format_args!("Best {best}")));
    let facts =
        view.facts().map(|fact| Label::new(&fact, if fact.is_urgent { BAD } else { PLAIN }));
    facts.chain(best).collect()
}

/// The board in pixels, with the facts and the keys beside it, and any page over it.
fn roomy(canvas: &mut Canvas, view: &View) -> Place {
    const TOP: i32 = 2;
    const BAR: usize = 20;
    let place = pixels::board(canvas, view, (0, TOP));
    let mut column = vec![Label::plain(view.mode.name().to_uppercase()), Label::plain("")];
    column.extend(facts(view));
    if let Some(Goal { count, needed: Some(needed), .. }) = view.goal {
        let done = BAR * count.min(needed) as usize / needed.max(1) as usize;
        let bar = Label::new("█".repeat(done) + &"░".repeat(BAR - done), GOOD);
        // Under the last fact, which is the goal.
        column.insert(2 + view.facts().count(), bar);
    }
    for (label, y) in column.iter().zip(TOP..) {
        label.draw(canvas, (BOARD.0 + 3, y));
    }

    let keys = match view.page {
        Page::Board => labels::keys(view, false),
        _ => labels::keys_off_the_board(view),
    };
    for (label, y) in keys.iter().zip(TOP + BOARD.1 - keys.len() as i32..) {
        label.draw(canvas, (BOARD.0 + 3, y));
    }
    if view.page == Page::Board {
        awards(canvas, view, place);
        banner(canvas, view, TOP);
    } else {
        let lines = view.lines();
        let size = (LEAST_WIDTH, lines.len() as i32);
        panel(
            canvas,
            &lines,
            ((BOARD.0 - size.0) / 2, TOP + (BOARD.1 - size.1) / 2),
            size,
            Style::Pixels,
        );
    }
    place
}

/// The board in characters, with the facts above it, and the keys or a page below.
fn tight(canvas: &mut Canvas, view: &View, style: Style) -> Place {
    let mut facts = facts(view);
    if labels::len_of_row(&facts) > canvas.width {
        // The best score, and then the level, can wait for a wider window.
        facts.pop();
        facts.drain(..usize::from(labels::len_of_row(&facts) > canvas.width));
    }
    flow(canvas, (0, 1), &facts);
    let place = characters::board(canvas, view, (3, 3), style == Style::Glyphs);
    if view.page == Page::Board {
        let mut keys = labels::keys(view, false);
        if FOOT + 2 + labels::rows_needed(&keys, canvas.width) > canvas.height {
            keys = labels::keys(view, true);
        }
        flow(canvas, (0, FOOT + 2), &keys);
        // A character has no room for points, so what earns a cheer goes under the board.
        if let Some(banner) = view.banner() {
            let lines = banner.lines.map(|line| Label::new(line, pen_of(banner.mood)));
            flow(canvas, (0, FOOT), &lines);
        } else if let Some(bonus) = view.awards().find(|award| award.is_bonus()) {
            Label::new(bonus, BANNER).draw(canvas, (0, FOOT));
        }
    } else {
        let lines = view.lines();
        let mut all = Vec::from_iter(lines.iter().flat_map(|line| labels_of(line, style)));
        all.iter_mut().for_each(|label| label.pen = PLAIN);
        all.extend(labels::keys_off_the_board(view));
        // If there is no room below the board, they cover its last rows.
        let top = FOOT.min(canvas.height - labels::rows_needed(&all, canvas.width));
        for y in top..FOOT {
            canvas.write((0, y), PLAIN, &" ".repeat(LEAST_WIDTH as usize));
        }
        flow(canvas, (0, top), &all);
    }
    place
}

fn awards(canvas: &mut Canvas, view: &View, Place { corner, tile }: Place) {
    for award in view.awards() {
        let pen = if award.is_bonus() { BANNER } else { (Some(WHITE), Some(NIGHT)) };
        let label = Label::new(format_args!(" {award} "), pen);
        let middle = corner.0 + award.pos().col as i32 * tile.0 + tile.0 / 2;
        let y = corner.1 + (award.pos().row as i32 * tile.1 + tile.1 / 2) / 2;
        label.draw(canvas, ((middle - label.len() / 2).clamp(0, BOARD.0 - label.len()), y));
    }
}

fn pen_of(mood: Mood) -> Pen {
    match mood {
        Mood::Win => BANNER,
        Mood::Loss => (Some(WHITE), Some(124)),
        Mood::Lesson => (Some(NIGHT), Some(253)),
    }
}

/// Over the board whose first row is `top`.
fn banner(canvas: &mut Canvas, view: &View, top: i32) {
    const WIDTH: usize = 24;
    let Some(Banner { lines: [first, second], mood }) = view.banner() else { return };
    let top = top + if mood == Mood::Lesson { BOARD.1 - 4 } else { BOARD.1 / 2 - 2 };
    for (text, y) in ["", &first, &second, ""].into_iter().zip(top..) {
        canvas.write(((BOARD.0 - WIDTH as i32) / 2, y), pen_of(mood), &format!("{text:^WIDTH$}"));
    }
}

/// The message. A verdict's reason names letters, rows and columns, so it is given only
/// where the board shows those.
fn message(view: &View, width: i32, style: Style) -> Option<Label> {
    let message = view.message?;
    let mut text = message.to_string();
    let is_verdict = matches!(message, Message::Legal { .. } | Message::Illegal);
    if let Some(verdict) = view.verdict.filter(|_| is_verdict)
        && (style == Style::Ascii || !verdict.is_legal())
    {
        let reasoned = format!("{message} ({verdict})");
        if reasoned.len() as i32 <= width {
            text = reasoned;
        }
    }
    Some(Label::new(text, if message.is_good() { GOOD } else { BAD }))
}

/// For a player who has not seen all the modes: the longest pointer that fits.
fn welcome(view: &View, width: i32) -> Option<Label> {
    let mut others = Vec::from_iter(view.untried_modes().map(Mode::name)).join(", ");
    if let Some(comma) = others.rfind(',') {
        others.replace_range(comma..=comma, " and");
    }
    let rules = (view.best == Some(0)).then_some("New here? Press ? for the rules.".to_owned());
    let modes = (!others.is_empty()).then(|| format!("Press T for {others}."));
    let both = rules.as_ref().zip(modes.as_ref()).map(|(rules, modes)| format!("{rules} {modes}"));
    let text =
        [both, rules, modes].into_iter().flatten().find(|text| text.len() as i32 <= width)?;
    Some(Label::new(text, QUIET))
}

fn labels_of(line: &PageLine, style: Style) -> Vec<Label> {
    match line {
        PageLine::Logo(text) | PageLine::Heading(text) => vec![Label::new(text, HEADING)],
        PageLine::Large(text) | PageLine::Small(text) => vec![Label::new(text, TEXT)],
        PageLine::Choice(row, text, is_chosen) => {
            let (mark, pen) = if *is_chosen { ('>', BANNER) } else { (' ', TEXT) };
            vec![Label {
                text: format!("{mark} {text}  "),
                pen,
                command: Some(Command::Choose(*row)),
            }]
        }
        PageLine::Keys(keys) => {
            keys.iter().filter_map(|&(key, does)| Label::key(key, does, TEXT)).collect()
        }
        PageLine::Prompt(verb) => {
            let text = format!("Press {} to {verb}", key_name(Command::Select).unwrap_or_default());
            vec![Label { text, pen: HEADING, command: Some(Command::Select) }]
        }
        PageLine::Gems => {
            let label = |figure| {
                let pen = (Some(sprites::colour_of(figure)), TEXT.1);
                Label::new(sprites::glyph(figure, style != Style::Ascii), pen)
            };
            Gem::ALL.map(Figure::Gem).map(label).into()
        }
        PageLine::Keypad => vec![Label::new("or type them", TEXT)],
        PageLine::Gap | PageLine::Picture(_) => Vec::new(),
    }
}

/// Lines in the middle of a box. One too low for them all loses its gaps.
fn panel(
    canvas: &mut Canvas,
    lines: &[PageLine],
    (left, top): At,
    (width, height): (i32, i32),
    style: Style,
) {
    let rows = |line: &PageLine| match (line, style) {
        (PageLine::Gems, Style::Pixels) => 1 + pixels::rows_of(1),
        (PageLine::Picture(sketch), Style::Pixels) => pixels::rows_of(sketch.size().0),
        (PageLine::Picture(sketch), _) => sketch.size().0 as i32,
        _ => 1,
    };
    let mut lines = Vec::from_iter(lines);
    if lines.iter().copied().map(rows).sum::<i32>() > height {
        lines.retain(|&line| *line != PageLine::Gap);
    }
    for y in top..top + height {
        canvas.write((left, y), TEXT, &" ".repeat(width as usize));
    }
    let mut y = top + (height - lines.iter().copied().map(rows).sum::<i32>()) / 2;
    let middle = left + width / 2;
    for line in lines {
        match (line, style) {
            (PageLine::Gems, Style::Pixels) => pixels::gems(canvas, (middle, y + 1)),
            (PageLine::Picture(sketch), Style::Pixels) => {
                pixels::sketch(canvas, sketch, (middle, y))
            }
            (PageLine::Picture(sketch), _) => {
                characters::sketch(canvas, sketch, (middle, y), style == Style::Glyphs)
            }
            _ => {
                let labels = labels_of(line, style);
                flow(canvas, (middle - labels::len_of_row(&labels) / 2, y), &labels);
            }
        }
        y += rows(line);
    }
}
