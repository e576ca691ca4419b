//! The words that go with the board: how the game stands, what has happened, and its keys.

use embedded_graphics::geometry::AnchorY;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use gridfall_core::play::{Command, Goal, KeyUse, Message, View};

use super::palette::{BAD, GOOD, NIGHT, PALE, PROGRESS, WHITE};
use super::phrase::{KeyNames, Phrase, Phrases, add_row, width_of_row};
use super::plan::{Font, Margins, Plan, size_of_text};
use super::scene::{Scene, Shape};

const NOT_SAVING: &str = "Not saving";

// Not inlined, so that the other pages make no room for its phrases. One list of those is lent
// from function to function, since each copy would take 600 bytes of stack.
#[inline(never)]
pub(super) fn add(scene: &mut Scene, plan: &Plan, names: &KeyNames, view: &View<'_>) {
    let (font, phrases) = (plan.scale.small, &mut Phrases::default());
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
    if view.is_saving_failed {
        phrases.add_plain(&NOT_SAVING, BAD);
    }
    let gives_way = view.is_saving_failed && view.level > 0;
    for fact in view.facts().skip(gives_way.into()) {
        phrases.add_plain(&fact, if fact.is_urgent { BAD } else { WHITE });
    }
    phrases.add_plain(&format_args!("Score {}", view.score), WHITE);
    if let Some(best) = view.best {
        phrases.add_plain(&format_args!("Best {best}"), PALE);
    }
    phrases.0.truncate(4);
}

/// A page with no game on it has its own two phrases.
pub(super) fn add_own(scene: &mut Scene, plan: &Plan, fact_and_key: &[Phrase]) {
    let font = plan.scale.small;
    match plan.margins {
        Margins::Stacked { header, footer } => {
            add_row(scene, &fact_and_key[..1], plan.scale.large, header);
            add_row(scene, &fact_and_key[1..], font, footer);
        }
        Margins::Beside(column) => _ = add_column(scene, fact_and_key, font, 0, column),
    }
}

/// A page with no margins says in its corner that moves are not being saved.
pub(super) fn add_warning(scene: &mut Scene, plan: &Plan) {
    let font = plan.scale.small;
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
    phrases.0.clear();
    if let Some(message) = view.message {
        phrases.add_plain(&message, if message.is_good() { GOOD } else { BAD });
    }
    let (keys, is_held) = (heapless::Vec::<_, 4>::from_iter(view.keys()), view.aim.is_some());
    let message_len = phrases.len();
    for detail in [Detail::All, Detail::WithMenu, Detail::Own] {
        list_keys(phrases, names, &keys, is_held, detail);
        if fits(phrases) {
            return;
        }
        phrases.0.truncate(message_len);
    }
    // A message goes by itself, and so comes first, unless the game waits for a key. Good news
    // also gives way to the keys of a piece that is held, but a price never does.
    let is_good = view.message.is_some_and(Message::is_good);
    let is_waiting = is_held && is_good || keys.len() == 1;
    if message_len > 0 && !is_waiting {
        return;
    }
    phrases.0.clear();
    list_keys(phrases, names, &keys, is_held, Detail::Priced);
    while phrases.len() > 1 && !fits(phrases) {
        phrases.0.pop();
    }
}

fn list_keys(
    phrases: &mut Phrases,
    names: &KeyNames,
    keys: &[KeyUse],
    is_held: bool,
    detail: Detail,
) {
    // A finger moves and picks by itself, but may want to push by name.
    let is_done_by_finger = names.of(Command::Select) == Some("")
        && keys.iter().any(|key| matches!(key.command, Command::Directions));
    let is_listed = |key: &KeyUse| match key.command {
        _ if names.of(key.command).is_none() => false,
        Command::Directions => is_held || detail == Detail::All,
        Command::Select => key.spends || !is_done_by_finger,
        // A held piece wants its own keys, and help can wait.
        Command::Hint | Command::Undo => !is_held,
        _ => true,
    };
    let mut prices_left = keys.iter().filter(|key| is_listed(key) && key.price.is_some()).count();
    let only_priced = detail == Detail::Priced && prices_left > 0;
    for key in keys.iter().filter(|key| is_listed(key) && (key.price.is_some() || !only_priced)) {
        prices_left -= usize::from(key.price.is_some());
        match key.price {
            // A hint and an undo cost the same, and there is no room to say that twice.
            Some(_) if prices_left > 0 && detail < Detail::All => {
                phrases.add_key(names, key.command, &format_args!("{} or", key.does));
            }
            Some(price) => {
                phrases.add_key(names, key.command, &key.does);
                phrases.append(&price, BAD);
            }
            None => phrases.add_key(names, key.command, &key.does),
        }
    }
    // With no keys, this is the only way to the menu.
    let is_for_touch = names.of(Command::Title) == Some("");
    if (detail >= Detail::WithMenu || is_for_touch) && !is_held {
        phrases.add_key(names, Command::Title, &"menu");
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
