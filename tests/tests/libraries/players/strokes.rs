//! Fingers, which miss and slip. One stroke is at most one act, and it is the one that was meant.

use embedded_graphics::pixelcolor::{BinaryColor, Rgb565};
use embedded_graphics::prelude::{DrawTarget, Point};
use gridfall_app::Command::{self, *};
use gridfall_app::{Handheld, Micros, Mode, Note, Page};
use gridfall_core::Direction::{self, *};
use gridfall_core::Pos;
use gridfall_core::diamond::{Outcome, Swap};
use gridfall_tests::Dice;
use gridfall_tests::modes::{board, push_commands, pushes, wins};
use gridfall_tests::screen::Screen;

use super::on_host::handheld::Counter;

/// A touch screen with no keys.
struct Glass {
    handheld: Handheld,
    /// The top left of the board, and its side, in pixels.
    corner: Point,
    width: i32,
    now: Micros,
    notes: Vec<Note>,
}

/// One display for each size of gem: 8, 13, 24 and 36 pixels.
fn each_size() -> [Glass; 4] {
    let colour = |width, height| Counter::<Rgb565>::new(width, height);
    [
        Glass::new(&Counter::<BinaryColor>::new(128, 64), Point::new(0, 0), 8),
        Glass::new(&colour(128, 128), Point::new(12, 16), 13),
        medium(),
        Glass::new(&colour(480, 320), Point::new(5, 16), 36),
    ]
}

fn medium() -> Glass {
    Glass::new(&Screen::default(), Point::new(24, 31), 24)
}

impl Glass {
    fn new(display: &impl DrawTarget, corner: Point, gem: i32) -> Self {
        let handheld = Handheld::for_keys(&[], display).unwrap();
        Self { handheld, corner, width: 8 * gem, now: 0, notes: Vec::new() }
    }

    fn give(&mut self, commands: &[Command]) {
        commands.iter().for_each(|&command| self.handheld.command(command, self.now, drop));
    }

    /// Time passes with no call at all, as it does for a loop that sleeps until an event.
    fn sleep(&mut self, ms: u32) {
        self.now += 1000 * ms;
    }

    fn wait(&mut self, ms: u32) {
        self.now += 1000 * ms;
        self.handheld.read_keys(|_| false, self.now, drop);
    }

    fn cell(&self) -> i32 {
        self.width / self.handheld.view().side as i32
    }

    fn top_left(&self, pos: Pos) -> Point {
        let margin = self.width % self.handheld.view().side as i32 / 2;
        self.corner
            + Point::new_equal(margin)
            + Point::new(pos.col as i32, pos.row as i32) * self.cell()
    }

    fn middle(&self, pos: Pos) -> Point {
        self.top_left(pos) + Point::new_equal(self.cell() / 2)
    }

    fn anywhere_in(&self, pos: Pos, dice: &mut Dice) -> Point {
        let mut offset = || dice.below(self.cell() as usize) as i32;
        self.top_left(pos) + Point::new(offset(), offset())
    }

    fn slide(&mut self, points: &[Point]) {
        for &point in points {
            self.handheld.touch(Some(point), self.now, |note| self.notes.push(note));
        }
    }

    /// Returns all that was logged since the last lift.
    fn lift(&mut self) -> Vec<Note> {
        self.handheld.touch(None, self.now, |note| self.notes.push(note));
        std::mem::take(&mut self.notes)
    }

    fn stroke(&mut self, points: &[Point]) -> Vec<Note> {
        self.slide(points);
        assert_eq!(self.notes, [], "nothing acts before the finger lifts");
        self.lift()
    }

    fn tap(&mut self, pos: Pos) -> Vec<Note> {
        self.stroke(&[self.middle(pos)])
    }

    fn find(&mut self, words: &str) -> Point {
        let mut display = Screen::default();
        self.handheld.redraw();
        while self.handheld.update(|_| false, &mut display, self.now, drop).unwrap().has_drawn {}
        display.find(words).unwrap_or_else(|| panic!("no {words:?}"))
    }

    fn tap_on(&mut self, words: &str) {
        let point = self.find(words);
        self.sleep(600);
        self.stroke(&[point]);
    }

    /// From 0.8 to 2 cells that way, up to `degrees` askew, and shaky on the way.
    fn rough_drag(
        &self,
        from: Point,
        way: Direction,
        degrees: usize,
        dice: &mut Dice,
    ) -> Vec<Point> {
        let askew = dice.below(2 * degrees + 1) as f32 - degrees as f32;
        let angle = (180.0 + 45.0 * way as usize as f32 + askew).to_radians();
        let length = (80 + dice.below(120)) as f32 / 100.0 * self.cell() as f32;
        let at = |part: f32| {
            let far = part * length;
            from + Point::new(
                (far * angle.cos()).round() as i32,
                (far * angle.sin()).round() as i32,
            )
        };
        let mut shake = || dice.below(5) as i32 - 2;
        let middle = [0.2, 0.5, 0.8].map(|part| at(part) + Point::new(shake(), shake()));
        [&[from][..], &middle, &[at(1.0)]].concat()
    }
}

fn swap_in(notes: &[Note]) -> Option<Swap> {
    match notes {
        [] => None,
        [Note::Did(Outcome::Tried(swap, _))] => Some(*swap),
        _ => panic!("{notes:?}"),
    }
}

#[test]
fn a_rough_drag_swaps_the_gem_under_it_the_way_it_went_whatever_was_held() {
    let mut dice = Dice::new(29);
    for mut glass in each_size() {
        for _ in 0..300 {
            glass.give(&[Deal(Mode::Levels, 1), Skip]);
            let (from, way) =
                (Pos::new(dice.below(8), dice.below(8)), dice.pick(&[North, East, South, West]));
            if dice.below(2) == 0 {
                glass.give(&[Point(from.step(dice.pick(&[North, East, South, West])))]);
            }
            let path = glass.rough_drag(glass.anywhere_in(from, &mut dice), way, 35, &mut dice);
            assert_eq!(swap_in(&glass.stroke(&path)), Some(Swap(from, from.step(way))), "{path:?}");
        }
    }
}

#[test]
fn a_rough_drag_pushes_a_domino_the_way_that_its_arrow_showed() {
    let mut dice = Dice::new(30);
    for mut glass in each_size() {
        for _ in 0..300 {
            glass.give(&[Deal(Mode::Dominoes, 1)]);
            let dominoes = Vec::from_iter(glass.handheld.view().pieces().map(|piece| piece.pos));
            let (from, way) = (dice.pick(&dominoes), dice.pick(&Direction::ALL));
            let path = glass.rough_drag(glass.anywhere_in(from, &mut dice), way, 15, &mut dice);
            glass.slide(&path);
            let view = glass.handheld.view();
            assert_eq!((view.cursor, view.cell(from).arrow), (from, Some(way)));
            assert_eq!(glass.lift(), [Note::Pushed(from, way)], "{path:?}");
        }
    }
}

#[test]
fn a_tap_that_slips_four_pixels_is_a_tap_where_it_landed() {
    let mut dice = Dice::new(31);
    for mut glass in each_size() {
        for mode in [Mode::Levels, Mode::Dominoes].repeat(150) {
            glass.give(&[Deal(mode, 1), Skip]);
            let pos = dice.pick(&Vec::from_iter(glass.handheld.view().pieces())).pos;
            let from = glass.anywhere_in(pos, &mut dice);
            let slip = Point::new(dice.below(9) as i32 - 4, dice.below(9) as i32 - 4);
            assert_eq!(glass.stroke(&[from, from + slip]), []);
            assert!(glass.handheld.view().cursor == pos && glass.handheld.view().aim.is_some());
        }
    }
}

#[test]
fn a_stroke_from_just_below_the_board_buys_nothing_and_moves_the_gem_above() {
    for mut glass in each_size() {
        for col in 0..8 {
            glass.give(&[Deal(Mode::Levels, 1), Skip]);
            let pos = Pos::new(7, col);
            let from = Point::new(glass.middle(pos).x, glass.corner.y + glass.width + 1);
            assert_eq!(glass.stroke(&[from]), []);
            let notes = glass.stroke(&[from, from - Point::new(0, glass.cell())]);
            assert_eq!(swap_in(&notes), Some(Swap(pos, pos.step(North))));
        }
    }
}

#[test]
fn a_keys_name_acts_only_when_the_finger_lifts_on_it() {
    let mut glass = medium();
    glass.give(&[Deal(Mode::Levels, 1), Skip]);
    let hint = glass.find("hint");
    glass.sleep(600);
    assert_eq!(glass.stroke(&[hint, hint - Point::new(0, 40)]), []);
    assert!(matches!(glass.stroke(&[hint])[..], [Note::Did(Outcome::Hinted(_))]));
}

#[test]
fn a_slow_drag_shows_its_move_and_comes_to_nothing_if_it_returns_or_is_lost() {
    let endings: [fn(&mut Glass, Point); 3] = [
        |glass, start| glass.slide(&[start]),
        |glass, _| glass.handheld.cancel_touch(),
        |glass, start| {
            glass.wait(2000);
            assert!(glass.handheld.is_resting());
            glass.slide(&[start + Point::new(0, 50)]);
        },
    ];
    for mode in [Mode::Levels, Mode::Dominoes] {
        for ending in endings {
            let mut glass = medium();
            glass.handheld.rest_after(1_000_000, 0);
            glass.give(&[Deal(mode, 1), Skip]);
            let pos = glass.handheld.view().cursor;
            let start = glass.middle(pos);
            glass.slide(&[start, start + Point::new(glass.cell(), 0)]);
            let view = glass.handheld.view();
            let leans = view.pieces().any(|piece| piece.pos == pos && piece.right > 0);
            assert!(view.aim == Some(East) && (leans || view.cell(pos).arrow.is_some()));

            ending(&mut glass, start);
            assert_eq!((glass.lift(), glass.handheld.view().aim), (vec![], None));
            assert!(glass.handheld.view().pieces().all(|piece| piece.right == 0));
        }
    }
}

#[test]
fn a_tap_beside_a_held_domino_turns_it_and_only_a_second_pushes() {
    for way in Direction::ALL {
        let mut glass = medium();
        glass.give(&[Deal(Mode::Dominoes, 1)]);
        let is_inside = |pos: &Pos| (1..3).contains(&pos.row) && (1..3).contains(&pos.col);
        let pos = glass.handheld.view().pieces().map(|piece| piece.pos).find(is_inside).unwrap();
        glass.tap(pos);
        assert_eq!((glass.tap(pos.step(way)), glass.handheld.view().aim), (vec![], Some(way)));
        assert_eq!(glass.tap(pos.step(way)), [Note::Pushed(pos, way)]);
    }
}

#[test]
fn a_swipe_on_a_level_just_won_only_goes_on() {
    let mut glass = medium();
    glass.give(&[Deal(Mode::Dominoes, 1)]);
    let win = pushes(&glass.handheld.view()).into_iter().find(wins).unwrap();
    for cell in 0..16 {
        glass.give(&[&[Deal(Mode::Dominoes, 1)], &push_commands(&win)[..], &[Skip]].concat());
        glass.sleep(600);
        let from = glass.middle(Pos::new(cell / 4, cell % 4));
        assert_eq!(glass.stroke(&[from, from + Point::new(50, 0)]), [Note::Level(2)]);
    }

    glass.give(&[Deal(Mode::Levels, 1), Skip]);
    while glass.handheld.view().banner().is_none() {
        let Swap(from, to) = board::<8>(&glass.handheld.view()).hint().unwrap();
        glass.give(&[Point(from), Point(to), Skip]);
    }
    let from = glass.middle(Pos::new(3, 3));
    glass.sleep(600);
    assert_eq!(glass.stroke(&[from, from + Point::new(24, 0)]), [Note::Level(2)]);
    assert_eq!(glass.handheld.view().moves_left, Some(12));
}

#[test]
fn a_finger_alone_enters_a_seed_gets_the_help_and_answers_the_question() {
    let mut glass = medium();
    for words in ["Seed", "4", "2", "7", "<", "use it", "Levels"] {
        glass.tap_on(words);
    }
    assert_eq!((glass.handheld.view().page, glass.handheld.view().seed), (Page::Help, Some(42)));
    glass.sleep(600);
    assert_eq!((glass.stroke(&[Point::new(99, 99)]), glass.handheld.view().aim), (vec![], None));
    glass.wait(1000);
    ["hint", "menu", "restart", "Tap here"].into_iter().for_each(|words| glass.tap_on(words));

    let [no, yes] = ["No, keep it", "Yes, give it up"].map(|words| glass.find(words));
    assert!(yes.y - no.y >= 32, "they are {} pixels apart", yes.y - no.y);
    // The first finger lands too soon, though it lifts late enough.
    for page in [Page::Question, Page::Board] {
        glass.slide(&[yes + Point::new(0, 12)]);
        glass.wait(1000);
        glass.lift();
        assert_eq!(glass.handheld.view().page, page);
    }
    assert_eq!(glass.handheld.view().moves_left, Some(12));
}

#[test]
fn a_tap_that_comes_after_a_long_sleep_answers_the_question() {
    for (words, moves_left) in [("No, keep it", 11), ("Yes, give it up", 12)] {
        let mut glass = medium();
        glass.give(&[Deal(Mode::Levels, 1), Hint, NewGame]);
        let choice = glass.find(words);
        glass.sleep(3000);
        glass.stroke(&[choice]);
        let view = glass.handheld.view();
        assert_eq!((view.page, view.moves_left), (Page::Board, Some(moves_left)));
    }
}

#[test]
fn a_double_tap_is_one_tap_whatever_takes_the_place_of_its_words() {
    let mut dice = Dice::new(40);
    let dominoes = gridfall_tests::modes::Player::dealt(Mode::Dominoes, 1);
    let (wins, misses): (Vec<_>, _) = pushes(&dominoes.view()).into_iter().partition(wins);
    let after = |push| [&[Deal(Mode::Dominoes, 1)], &push_commands(push)[..], &[Skip]].concat();
    for (commands, words) in [
        (vec![Deal(Mode::Dominoes, 1), Select], "cancel"),
        (after(&wins[0]), "next level"),
        (after(&misses[0]), "try again"),
        (vec![Deal(Mode::Blast, 1), Skip], "go on"),
        (vec![], "Levels"),
    ] {
        for _ in 0..5 {
            let [mut once, mut twice] = [medium(), medium()];
            for glass in [&mut once, &mut twice] {
                glass.give(&commands);
                glass.tap_on(words);
            }
            let mut scout = medium();
            scout.give(&commands);
            let near = scout.find(words) + Point::new(dice.below(9) as i32 - 4, 0);
            twice.sleep(60 + dice.below(400) as u32);
            assert_eq!(twice.stroke(&[near]), [], "{words}");
            let seen = |glass: &Glass| {
                let view = glass.handheld.view();
                (view.page, view.hint, view.goal, view.banner(), view.level)
            };
            assert_eq!(seen(&twice), seen(&once), "{words}");
        }
    }
}

#[test]
fn the_keypad_takes_no_touch_that_has_brought_it() {
    let mut with_keypad = medium();
    with_keypad.give(&[Digit(0)]);
    let seven = with_keypad.find("7");
    let handheld = Handheld::for_keys(super::on_host::handheld::NINE, &Screen::default()).unwrap();
    let mut glass = Glass { handheld, ..medium() };
    glass.give(&[Digit(0)]);
    let before = glass.handheld.view().lines();
    glass.sleep(600);
    for has_changed in [false, true] {
        glass.stroke(&[seven]);
        assert_eq!(glass.handheld.view().lines() != before, has_changed);
    }
}

#[test]
fn a_few_pixels_across_an_edge_and_back_swap_nothing() {
    let mut dice = Dice::new(41);
    for mut glass in each_size() {
        for _ in 0..100 {
            glass.give(&[Deal(Mode::Levels, 1), Skip]);
            let pos = Pos::new(dice.below(8), dice.below(7));
            let edge = Point::new(glass.top_left(pos.step(East)).x, glass.middle(pos).y);
            let left = edge - Point::new(1 + dice.below(2) as i32, 0);
            let right = edge + Point::new(dice.below(3) as i32, 0);
            assert_eq!(glass.stroke(&[left, right]), []);
            glass.sleep(dice.below(800) as u32);
            assert_eq!(glass.stroke(&[right, left]), []);
        }
    }
}

#[test]
fn a_short_drag_that_starts_under_the_bottom_row_buys_nothing() {
    let mut dice = Dice::new(42);
    for mut glass in each_size() {
        for _ in 0..300 {
            glass.give(&[Deal(Mode::Levels, 1), Skip]);
            glass.sleep(600);
            let below = Point::new(dice.below(glass.width as usize) as i32, dice.below(16) as i32);
            let from = glass.corner + Point::new(0, glass.width) + below;
            let (down, right) = dice.pick(&[North, East, West]).delta();
            let notes =
                glass.stroke(&[from, from + Point::new(right, down) * (5 + dice.below(5) as i32)]);
            assert!(!matches!(notes[..], [Note::Did(Outcome::Hinted(_))]), "from {from}");
        }
    }
}

#[test]
fn a_tap_during_a_chain_skips_it_and_picks_nothing_up() {
    let mut glass = medium();
    glass.give(&[Deal(Mode::Classic, 1), Skip]);
    let Swap(from, to) = board::<8>(&glass.handheld.view()).hint().unwrap();
    glass.give(&[Point(from), Point(to)]);
    glass.wait(200);
    glass.tap(Pos::new(5, 5));
    assert!(!glass.handheld.view().is_moving && glass.handheld.view().aim.is_none());
}

#[test]
fn the_price_of_a_hint_is_shown_while_a_gem_is_held() {
    let mut glass = medium();
    glass.handheld =
        Handheld::for_keys(super::on_host::handheld::NINE, &Screen::default()).unwrap();
    glass.give(&[Deal(Mode::Levels, 1), Select, Hint]);
    assert!(glass.find("-1 move").y > glass.width && glass.handheld.view().aim.is_some());
}

#[test]
fn a_tap_on_a_far_cell_aims_a_held_domino_the_nearest_way() {
    for (down, right, way) in [(0, 3, East), (1, 3, East), (2, 3, SouthEast), (3, 1, South)] {
        let mut glass = medium();
        glass.give(&[Deal(Mode::Dominoes, 42), Select]);
        let held = glass.handheld.view().cursor;
        glass.tap(Pos::new(held.row + down, held.col + right));
        assert_eq!((glass.handheld.view().cursor, glass.handheld.view().aim), (held, Some(way)));
    }
}
