//! A mode of a user's own gets all that ours do.

#[path = "../../../../firmware/app/examples/own_game.rs"]
#[expect(dead_code, reason = "its `main` is for `cargo run`")]
mod example;

use embedded_graphics::pixelcolor::{BinaryColor, Rgb565, Rgb888};
use example::{Harvest, Orchard};
use gridfall_app::Handheld;
use gridfall_core::Pos;
use gridfall_core::diamond::{Swap, Verdict};
use gridfall_core::play::Command::{self, *};
use gridfall_core::play::{About, Classic, Effects, Look, Midend, Mode, Modes, Page, Round};
use gridfall_core::play::{Lesson, Rules, Status};
use gridfall_core::save::{Error, Reader, Writer};
use gridfall_tests::picture::Picture;

use super::on_host::handheld::NINE;
use super::pictures::Colour;

const ORCHARD: Mode = Harvest::ABOUT.mode;

fn give(midend: &mut Midend<impl Modes>, commands: &[Command]) {
    commands.iter().for_each(|&command| midend.command(command, 0, &mut drop));
}

/// Follows a hint that a copy has paid for.
fn play(midend: &mut Midend<(Classic, Orchard)>) {
    let mut copy = midend.clone();
    give(&mut copy, &[Hint]);
    let [from, to] = copy.view().hint.unwrap();
    give(midend, &[Point(from), Point(to), Skip]);
}

fn seen(midend: &Midend<impl Modes>) -> String {
    let view = midend.view();
    format!("{:?}", (Vec::from_iter(view.pieces()), view.score, view.goal))
}

#[test]
fn it_has_hints_undo_a_best_score_saves_and_an_end() {
    let mut midend = Midend::<(Classic, Orchard)>::new();
    assert!(midend.view().modes().eq([Mode::Classic, ORCHARD]));
    give(&mut midend, &[Choose(1), Skip]);
    let mut past = Vec::new();
    for _ in 0..3 {
        past.push(seen(&midend));
        play(&mut midend);
    }
    let best = midend.view().best;
    give(&mut midend, &[Undo, Undo, Hint]);
    assert_eq!((&seen(&midend), midend.view().moves_left), (&past[1], Some(15 - 6)));

    let mut woken = Midend::<(Classic, Orchard)>::new();
    woken.load(&midend.save()).unwrap();
    give(&mut woken, &[Select]);
    let view = woken.view();
    assert_eq!((&seen(&woken), view.hint, view.best), (&past[1], midend.view().hint, best));

    while !woken.view().has_ended && woken.view().moves_left > Some(1) {
        play(&mut woken);
    }
    woken.tick(1_000_000, &mut drop);
    assert!(format!("{:?}", woken.view().lines()).contains("You won!"));

    let mut without = <Midend>::new();
    without.load(&midend.save()).unwrap();
    assert_eq!(without.view().page, Page::Question, "a device that lacks it asks first");
}

fn pages<C: Colour>(width: usize, height: usize) -> Picture<C>
where
    Rgb888: From<C>,
{
    let mut display = Picture::<C>::new(width, height);
    let mut handheld = Handheld::<(Classic, Orchard)>::with_modes(NINE, &display).unwrap();
    let script: [&[Command]; 3] =
        [&[Move(gridfall_core::Direction::South)], &[Select], &[Select, Hint]];
    Picture::sheet(&script.map(|commands| {
        commands.iter().for_each(|&command| handheld.command(command, 7, drop));
        while handheld.update(|_| false, &mut display, 7, drop).unwrap().has_drawn {}
        display.clone()
    }))
}

#[test]
fn its_pictures_work_at_each_size_and_in_one_colour() {
    pages::<BinaryColor>(128, 64).assert_is_reference("own-128x64");
    for (width, height) in [(128, 128), (240, 240), (320, 480)] {
        pages::<Rgb565>(width, height).assert_is_reference(&format!("own-{width}x{height}"));
    }
}

/// A game that is nothing but this many bytes.
#[derive(Clone)]
struct Bulky<const TAG: u8, const LEN: usize>;

impl<const TAG: u8, const LEN: usize> Rules for Bulky<TAG, LEN> {
    const ABOUT: About = About::new(Mode::new(TAG, "Bulky"), "", &[]);

    fn deal(seed: u32) -> Option<Self> {
        (seed != 13).then_some(Self)
    }

    fn check(&self, _: Swap) -> Verdict {
        Verdict::NoRun
    }

    fn swap(&mut self, _: Swap) {}

    fn wave(&mut self, _: &mut Effects) {}

    fn hint(&self) -> Option<Swap> {
        None
    }

    fn status(&self) -> Status {
        Status::default()
    }

    fn look(&self, _: Pos) -> Look {
        Look::HOLE
    }

    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&[0; LEN]);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Error> {
        reader.take::<LEN>().map(|_| Self)
    }
}

#[test]
fn a_save_that_would_not_fit_is_a_failure_that_the_player_sees() {
    let mut midend = Midend::<(Round<Bulky<128, 250>>, Round<Bulky<129, 250>>)>::new();
    give(&mut midend, &[Choose(0)]);
    assert_eq!(midend.clone().load(&midend.take_save().unwrap()), Ok(()));
    give(&mut midend, &[Title, Choose(1)]);
    assert!(midend.take_save().is_none() && midend.view().is_saving_failed);

    let mut midend = Midend::<Round<Bulky<128, 251>>>::new();
    give(&mut midend, &[Choose(0)]);
    assert!(midend.take_save().is_none() && midend.view().is_saving_failed);
}

#[test]
fn a_seed_that_gives_no_game_leads_to_the_title() {
    let mut midend = Midend::<Round<Bulky<128, 1>>>::new();
    give(&mut midend, &[Deal(Bulky::<128, 1>::ABOUT.mode, 13)]);
    assert_eq!(midend.view().page, Page::Title);
}

#[test]
fn a_record_that_its_mode_now_refuses_costs_no_other_game() {
    let mut before = Midend::<(Classic, Round<Bulky<128, 1>>)>::new();
    give(&mut before, &[Choose(1), Deal(Mode::Classic, 5), Skip]);
    let mut after = Midend::<(Classic, Round<Bulky<128, 9>>)>::new();
    assert_eq!(after.load(&before.save()), Ok(()));
    assert_eq!(after.view().page, Page::Question);
    give(&mut after, &[Resume(Mode::Classic, 6)]);
    assert_eq!(after.view().seed, Some(5));
}

/// Any swap is allowed. It scores `POINTS` for each move left, wins three moves and has a lesson.
#[derive(Clone, Default)]
struct Generous<const POINTS: u32> {
    score: u32,
    moves: u8,
    has_swapped: bool,
}

impl<const POINTS: u32> Rules for Generous<POINTS> {
    const ABOUT: About = About::new(Mode::new(128, "Generous"), "", &[]);

    fn deal(_: u32) -> Option<Self> {
        Some(Self { moves: 10, ..Self::default() })
    }

    fn check(&self, _: Swap) -> Verdict {
        Verdict::Allowed
    }

    fn swap(&mut self, _: Swap) {
        self.has_swapped = true;
    }

    fn wave(&mut self, _: &mut Effects) {
        self.score += POINTS * u32::from(self.moves);
        self.moves += 3;
    }

    fn hint(&self) -> Option<Swap> {
        None
    }

    fn status(&self) -> Status {
        Status { score: self.score, moves_left: Some(self.moves), ..Status::default() }
    }

    fn look(&self, _: Pos) -> Look {
        Look::of(gridfall_core::play::Figure::Prism)
    }

    fn write(&self, _: &mut Writer<'_>) {}

    fn read(_: &mut Reader<'_>) -> Result<Self, Error> {
        Self::deal(0).ok_or(Error::Unfit)
    }

    fn set_moves_left(&mut self, moves: u8) {
        self.moves = moves;
    }

    fn lesson(&self) -> Option<Lesson> {
        self.has_swapped.then_some(Lesson { words: ["Well", "done"], swap: None })
    }
}

const GENEROUS: Mode = Generous::<0>::ABOUT.mode;
const A_SWAP: [Command; 3] = [Skip, Point(Pos::new(0, 0)), Point(Pos::new(0, 1))];

#[test]
fn undo_is_true_to_rules_that_read_and_change_the_moves_left() {
    let mut midend = Midend::<Round<Generous<1>>>::new();
    give(&mut midend, &[Deal(GENEROUS, 0)]);
    for (score, moves) in [(9, 12), (9 + 11, 14)] {
        give(&mut midend, &A_SWAP);
        give(&mut midend, &[Skip, Cancel]);
        assert_eq!((midend.view().score, midend.view().moves_left), (score, Some(moves)));
    }
    give(&mut midend, &[Undo]);
    assert_eq!((midend.view().score, midend.view().moves_left), (9, Some(10)));
}

#[test]
fn an_undo_in_mid_move_leaves_the_lesson_to_be_read() {
    let mut midend = Midend::<Round<Generous<1>>>::new();
    give(&mut midend, &[Deal(GENEROUS, 0)]);
    give(&mut midend, &A_SWAP);
    give(&mut midend, &[Undo]);
    assert!(midend.view().banner().is_some());
}

#[test]
fn a_game_with_moves_and_no_score_is_asked_about_after_a_save() {
    let [mut midend, mut woken] = [(); 2].map(|()| Midend::<Round<Generous<0>>>::new());
    give(&mut midend, &[Request(GENEROUS, Some(5))]);
    assert_eq!(midend.view().page, Page::Board, "a game that was just dealt is not asked about");
    give(&mut midend, &A_SWAP);
    woken.load(&midend.save()).unwrap();
    give(&mut woken, &[Select, NewGame]);
    assert_eq!(woken.view().page, Page::Question);
}
