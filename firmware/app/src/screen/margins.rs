//! The words that go with the board: how the game stands, what has happened, and its keys.

use embedded_graphics::geometry::AnchorY;
use embedded_graphics::mono_font::ascii::FONT_6X10;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use gridfall_core::play::{Command, Goal, Message, View};

use super::palette::{BAD, GOOD, NIGHT, PALE, PROGRESS, WHITE};
use super::phrase::{KeyNames, Phrase, add_row, width_of_row};
use super::plan::{Font, Margins, Plan, size_of_text};
use super::scene::{Scene, Shape};

const NOT_SAVING: &str = "Not saving";

type Phrases = heapless::Vec<Phrase, 6>;

// Not inlined, so that the other pages make no room for its phrases. One list of those is lent
// from function to function, since each copy would take 600 bytes of stack.
#[inline(never)]
pub(super) fn add(scene: &mut Scene, plan: &Plan, names: &KeyNames, view: &View<'_>) {
    let (font, phrases) = (plan.scale.small, &mut Phrases::new());
    list_facts(phrases, view);
    match plan.margins {
        Margins::Stacked { header, footer } => {
            add_header(scene, plan, header, phrases, view.goal);
            let fits = |phrases: &[Phrase]| width_of_row(phrases, font) <= footer.size.width;
            choose(phrases, names, view, &fits);
            add_row(scene, phrases, font, footer);
        }
        Margins::Beside(column) => {
            let below = add_column(scene, phrases, font, 0, column);
            let fits = |phrases: &[Phrase]| height_of(phrases, font, below) <= below.size.height;
            choose(phrases, names, view, &fits);
            // They stand at the foot of the column, as far apart as suits a finger.
            let spare = below.size.height.saturating_sub(height_of(phrases, font, below));
            let count = phrases.len().max(1) as u32;
            let wanted = plan.finger_height().saturating_sub(font.character_size.height);
            let padding = wanted.min(spare / (count + 1));
            let above = Size::new(0, spare - padding * count);
            let foot = Rectangle::new(below.top_left + above, below.size - above);
            add_column(scene, phrases, font, padding, foot);
        }
    }
}

/// At most four, of which the best score is the first to give way, and then the level.
#[inline(never)]
fn list_facts(phrases: &mut Phrases, view: &View<'_>) {
    let mut facts = view.facts();
    if view.is_saving_failed {
        let _ = phrases.push(Phrase::plain(&NOT_SAVING, BAD));
        if view.facts().count() > 2 {
            facts.next();
        }
    }
    for fact in facts {
        let _ = phrases.push(Phrase::plain(&fact, if fact.is_urgent { BAD } else { WHITE }));
    }
    let _ = phrases.push(Phrase::plain(&format_args!("Score {}", view.score), WHITE));
    if let Some(best) = view.best {
        let _ = phrases.push(Phrase::plain(&format_args!("Best {best}"), PALE));
    }
    phrases.truncate(4);
}

/// A page with no game on it has its own two phrases.
pub(super) fn add_own(scene: &mut Scene, plan: &Plan, fact: Phrase, key: Phrase) {
    let font = plan.scale.small;
    match plan.margins {
        Margins::Stacked { header, footer } => {
            add_row(scene, &[fact], plan.scale.large, header);
            add_row(scene, &[key], font, footer);
        }
        Margins::Beside(column) => _ = add_column(scene, &[fact, key], font, 0, column),
    }
}

/// A page with no margins says in its corner that moves are not being saved.
pub(super) fn add_warning(scene: &mut Scene, plan: &Plan) {
    let font = if plan.scale.rim > 0 { &FONT_6X10 } else { plan.scale.small };
    let corner = plan.used.top_left;
    scene.add(
        Rectangle::new(corner, size_of_text(font, NOT_SAVING.len()) + Size::new(2, 0)),
        Shape::Fill(BAD),
    );
    scene.write(corner + Size::new(1, 0), font, NIGHT, NOT_SAVING);
}

/// How many of the keys are named.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    /// Only those with a price, if any has one.
    Priced,
    /// Those of the game, less the directions that only move the cursor.
    Own,
    WithMenu,
    All,
}

/// Makes `phrases` as much as `fits` of the message and the keys.
fn choose(
    phrases: &mut Phrases,
    names: &KeyNames,
    view: &View<'_>,
    fits: &dyn Fn(&[Phrase]) -> bool,
) {
    phrases.clear();
    if let Some(message) = view.message {
        let _ = phrases.push(Phrase::plain(&message, if message.is_good() { GOOD } else { BAD }));
    }
    let message_len = phrases.len();
    for detail in [Detail::All, Detail::WithMenu, Detail::Own] {
        list_keys(phrases, names, view, detail);
        if fits(phrases) {
            return;
        }
        phrases.truncate(message_len);
    }
    // A message goes by itself, and so comes first, unless the game waits for a key. Good news
    // also gives way to the keys of a piece that is held, but a price never does.
    let is_good = view.message.is_some_and(Message::is_good);
    let is_waiting = view.aim.is_some() && is_good || view.keys().count() == 1;
    if message_len > 0 && !is_waiting {
        return;
    }
    phrases.clear();
    list_keys(phrases, names, view, Detail::Priced);
    while phrases.len() > 1 && !fits(phrases) {
        phrases.pop();
    }
}

fn list_keys(phrases: &mut Phrases, names: &KeyNames, view: &View<'_>, detail: Detail) {
    let is_held = view.aim.is_some();
    // A finger moves and picks by itself, but may want to push by name.
    let is_done_by_finger = names.of(Command::Select) == Some("")
        && view.keys().any(|key| key.command == Command::Directions);
    let mut keys = heapless::Vec::<_, 4>::from_iter(view.keys().filter(|key| match key.command {
        _ if names.of(key.command).is_none() => false,
        Command::Directions => is_held || detail == Detail::All,
        Command::Select => key.spends || !is_done_by_finger,
        // A held piece wants its own keys, and help can wait.
        Command::Hint | Command::Undo => !is_held,
        _ => true,
    }));
    if detail == Detail::Priced && keys.iter().any(|key| key.price.is_some()) {
        keys.retain(|key| key.price.is_some());
    }

    for (i, key) in keys.iter().enumerate() {
        // There is no room to say a price twice.
        let shares_price = detail < Detail::All
            && key.price.is_some()
            && keys.get(i + 1).is_some_and(|next| next.price == key.price);
        let or = if shares_price { " or" } else { "" };
        let Some(mut phrase) = Phrase::key(names, key.command, &format_args!("{}{or}", key.does))
        else {
            continue;
        };
        if let Some(price) = key.price.filter(|_| !shares_price) {
            phrase.append(&price, BAD);
        }
        let _ = phrases.push(phrase);
    }
    // With no keys, this is the only way to the menu.
    let is_for_touch = names.of(Command::Title) == Some("");
    if (detail >= Detail::WithMenu || is_for_touch)
        && view.aim.is_none()
        && let Some(phrase) = Phrase::key(names, Command::Title, &"menu")
    {
        let _ = phrases.push(phrase);
    }
}

/// Two facts to a row, one at each side. Two alone get a larger font, if that fits.
fn add_header(
    scene: &mut Scene,
    plan: &Plan,
    header: Rectangle,
    facts: &[Phrase],
    goal: Option<Goal>,
) {
    let scale = plan.scale;
    let width = plan.board.size.width + 2 * scale.rim;
    let is_large = facts.len() <= 2 && width_of_row(facts, scale.large) <= header.size.width;
    let font = if is_large { scale.large } else { scale.small };
    // As wide as the board, or as the words need with a clear gap between two numbers.
    let widest = facts.chunks(2).map(|pair| width_of_row(pair, font)).max().unwrap_or(0);
    let widest = widest + 2 * font.character_size.width;
    let size = Size::new(
        widest.max(width).min(header.size.width),
        header.size.height / facts.len().div_ceil(2) as u32,
    );
    let mut row =
        Rectangle::new(header.top_left + Size::new((header.size.width - size.width) / 2, 0), size);
    for (i, pair) in facts.chunks(2).enumerate() {
        if let (1, Some(Goal { count, needed: Some(needed), .. })) = (i, goal) {
            let done = size.width.saturating_mul(count.min(needed)) / needed.max(1);
            scene.add(
                Rectangle::new(row.top_left, Size::new(done, size.height)),
                Shape::Fill(PROGRESS),
            );
        }
        for (fact, is_right) in pair.iter().zip([false, true]) {
            let width = fact.width(font);
            let left = if is_right { size.width.saturating_sub(width) } else { 0 };
            let place =
                Rectangle::new(row.top_left + Size::new(left, 0), Size::new(width, size.height));
            add_row(scene, core::slice::from_ref(fact), font, place);
        }
        row.top_left.y += size.height as i32;
    }
}

/// A phrase under another. Returns what is left of the column.
fn add_column(
    scene: &mut Scene,
    phrases: &[Phrase],
    font: Font,
    padding: u32,
    mut column: Rectangle,
) -> Rectangle {
    for phrase in phrases {
        let words = Rectangle::new(column.top_left + Size::new(0, padding / 2), column.size);
        let height = Size::new(0, phrase.add(scene, font, words) + leading(font) + padding);
        phrase.add_button(scene, column.resized_height(height.height, AnchorY::Top));
        column = Rectangle::new(column.top_left + height, column.size.saturating_sub(height));
    }
    column
}

fn height_of(phrases: &[Phrase], font: Font, column: Rectangle) -> u32 {
    phrases.iter().map(|phrase| phrase.height(font, column.size.width) + leading(font)).sum()
}

/// The space between two phrases of a column. The smallest font has none to spare.
fn leading(font: Font) -> u32 {
    (font.character_size.height - 8) / 2
}
